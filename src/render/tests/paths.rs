//! The path tracer, against pictures whose whole light has a closed form.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::engine::Engine;
use crate::scene::builtin::builder::SceneBuilder;
use crate::scene::{PbrParameters, Scene};
use crate::testing::{Layer, change, engine, load, pixel_of, staged};
use crate::trace::{GapCause, PathEvent, Pixel};

pub(super) fn mean(engine: &mut Engine, view: &str) -> Vec3 {
    let [picture, depth] = [view, "depth"].map(|view| Layer::of(engine, view));
    let covered: Vec<_> = picture.pixels().filter(|(pixel, _)| depth.at(*pixel).x > 0.0).map(|(_, it)| it).collect();
    covered.iter().sum::<Vec3>() / covered.len() as f32
}

fn assert_close(found: Vec3, expected: Vec3, share: f32) {
    assert!((found - expected).abs().cmple(share * expected).all(), "{found} against {expected}");
}

/// Seen from inside.
fn glowing_ball(albedo: Vec3) -> Scene {
    let mut builder = SceneBuilder::default();
    builder.pbr = Some(PbrParameters { roughness: 1.0, emission: Vec3::ONE, ..PbrParameters::default() });
    builder.ball("shell", albedo, Vec3::ZERO, 1.0);
    staged(builder, [0.0, 0.0, 0.5], [0.0; 3], [0.0, -1.0, 0.0])
}

#[test]
fn inside_a_glowing_ball_every_bounce_adds_its_term_of_the_geometric_series() {
    let albedo = vec3(0.2, 0.5, 0.8);
    let mut engine = engine(glowing_ball(albedo), (32, 24), &["march.method=raytraced"], 16);
    assert_close(mean(&mut engine, "final"), 1.0 + albedo, 0.005);
    assert_close(mean(&mut engine, "path-traced"), (1.0 - albedo).recip(), 0.02);

    engine.set_needs(crate::render::Needs::all());
    engine.finish(drop).unwrap();
    let gap = engine.renderer().gap().wait(engine.gpu()).unwrap().unwrap();
    let further = f64::from((albedo * albedo / (1.0 - albedo)).element_sum() / 3.0);
    for (index, light) in gap.causes.into_iter().enumerate() {
        let expected = if index == GapCause::FurtherBounces as usize { -further } else { 0.0 };
        assert!((light - expected).abs() < 0.03 * further, "{gap:?}");
    }
}

#[test]
fn a_paths_vertices_carry_the_albedos_product_and_its_paths_average_to_the_pixel() {
    let mut engine = engine(glowing_ball(Vec3::splat(0.5)), (16, 12), &[], 32);
    let (pixel, picture) = (Pixel(5, 7), Layer::of(&mut engine, "path-traced"));
    let paths = engine.renderer().paths(pixel).wait(engine.gpu()).unwrap();
    assert_close(paths.iter().map(|path| path.light()).sum::<Vec3>() / 32.0, picture.at(pixel), 1e-3);
    for (index, vertex) in paths[0].vertices.iter().enumerate().take(4) {
        assert_close(vertex.throughput, Vec3::splat(0.5_f32.powi(index as i32)), 1e-3);
        assert!(vertex.event == PathEvent::Scattered && (vertex.position.length() - 1.0).abs() < 0.01);
    }
}

#[test]
fn no_setting_of_a_technique_changes_the_path_traced_picture() {
    let mut engine = engine(load("corner").unwrap().0, (24, 18), &[], 2);
    let truth = Layer::of(&mut engine, "path-traced");
    let shortcuts = [
        "passes.shadow=false",
        "mistakes.no_pi=true",
        "indirect.sampling=mirror",
        "indirect.bounces=3",
        "fog.mode=exp",
    ];
    change(&mut engine, &shortcuts, 2);
    assert!(truth.sum() > 0.0 && Layer::of(&mut engine, "path-traced").0 == truth.0);
}

#[test]
fn on_an_open_floor_it_gives_the_direct_light_of_every_kind_of_lamp_under_every_model() {
    let lamps = "lamps.list=[{kind='area', position=[0, 1, -1], direction=[0, -1, 1], size=[1, 0.6], intensity=5}, {kind='point', position=[1, 1, 0]}]";
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::splat(0.8), Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    let mut engine = engine(staged(builder, [0.0, 2.0, 4.0], [0.0; 3], [0.3, -1.0, 0.2]), (48, 36), &[lamps], 32);
    for model in ["lambert", "cook-torrance", "disney"] {
        change(&mut engine, &[&format!("shading.model={model}"), "shading.roughness=0.4", "shading.metalness=1"], 32);
        assert_close(mean(&mut engine, "path-traced"), mean(&mut engine, "direct"), 0.04);
    }
}

#[test]
fn a_traced_ray_sees_what_a_mirror_mirrors_and_a_march_owns_up_to_taking_it_for_paint() {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z, Vec3::X);
    // The ray goes from the floor to the mirror, and on to a green light above the picture.
    builder.pbr = Some(PbrParameters { roughness: 1.0, emission: Vec3::Y, ..PbrParameters::default() });
    builder.panel("light", Vec3::ZERO, vec3(0.0, 3.0, 2.0), Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.pbr = Some(PbrParameters { metalness: 1.0, ..PbrParameters::default() });
    builder.panel("mirror", Vec3::ONE, vec3(0.0, 1.0, -2.0), Vec3::X, Vec3::Y * 0.5);
    let scene = staged(builder, [0.0, 2.0, 4.0], [0.0; 3], [0.8, -0.2, -0.5]);
    let engine = engine(scene, (161, 121), &["indirect.sampling=mirror", "shading.model=cook-torrance"], 1);
    let ray = engine.trace(pixel_of(&engine, [0.0; 3]), 0).unwrap().rays.remove(0);
    assert!(ray.radiance.x > 1.0 / PI && ray.judgement(&engine.inputs().settings).unwrap().sentence.contains("metal"));
    // What is left in red is the sun's widened highlight, which lies in all three channels.
    let truth = ray.truth.unwrap().contribution;
    assert!((truth.y - truth.x - 1.0).abs() < 0.02 && truth.x < 0.1, "{truth}");
}
