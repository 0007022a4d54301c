use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::engine::Engine;
use crate::render::lights;
use crate::scene::builtin::builder::SceneBuilder;
use crate::scene::{PbrParameters, Scene};
use crate::settings::Key;
use crate::testing::{Layer, change, engine, load, pixel_of, staged};
use crate::trace::ShadowVerdict;

const EYE: Vec3 = vec3(0.0, 2.0, 4.0);
const PANEL: &str = "lamps.list=[{kind='area', position=[0, 1, -1], direction=[0, -1, 1], size=[1, 0.6], intensity=5}]";

/// A white floor, and a card over its middle if there is to be a shadow.
fn floor(has_card: bool) -> Scene {
    let mut builder = SceneBuilder::default();
    builder.pbr = Some(PbrParameters { roughness: 1.0, ..PbrParameters::default() });
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    if has_card {
        builder.panel("card", Vec3::ONE, Vec3::Y * 0.5, Vec3::Z * 0.3, Vec3::X * 0.3);
    }
    staged(builder, EYE.as_dvec3().into(), [0.0; 3], [0.0, -1.0, 0.0])
}

fn lit(scene: Scene, assignments: &[&str], frames: u32) -> Engine {
    engine(scene, (64, 48), &[&["light.radiance=0", "passes.indirect=false"], assignments].concat(), frames)
}

/// The summed difference from a formula of the position, as a share of that formula's sum.
fn error(engine: &mut Engine, view: &str, expected: impl Fn(Vec3) -> f32) -> f32 {
    let [found, position, depth] = [view, "position", "depth"].map(|view| Layer::of(engine, view));
    let pairs = found
        .pixels()
        .filter(|(pixel, _)| depth.at(*pixel).x > 0.0)
        .map(|(pixel, it)| (it.x, expected(position.at(pixel))));
    let (wrong, whole) = pairs
        .fold((0.0, 0.0), |(wrong, whole), (found, expected)| (wrong + (found - expected).abs(), whole + expected));
    wrong / whole
}

/// The sum over 24 × 24 points of [`PANEL`] of a BRDF times their irradiance on the floor.
fn over_the_panel(point: Vec3, brdf: impl Fn(Vec3) -> f32) -> f32 {
    let (normal, up) = (vec3(0.0, -1.0, 1.0).normalize(), vec3(0.0, 1.0, 1.0).normalize());
    let light = |index: u32| {
        let [u, v] = [index % 24, index / 24].map(|cell| (cell as f32 + 0.5) / 24.0 - 0.5);
        let (toward, distance) = (vec3(u, 1.0, -1.0) + 0.6 * v * up - point).normalize_and_length();
        brdf(toward) * 5.0 * 0.6 / 576.0 * toward.y * (-toward.dot(normal)).max(0.0) / (distance * distance)
    };
    (0..576).map(light).sum()
}

#[test]
fn a_point_and_a_spot_follow_gltfs_range_and_cone() {
    let list = "lamps.list=[{kind='point', position=[-1, 1, 0], intensity=2, range=2}, {kind='spot', position=[1, 1.5, 0], intensity=3, angle=40}]";
    let expected = |point: Vec3| {
        let [(to_point, near), (to_spot, far)] =
            [vec3(-1.0, 1.0, 0.0), vec3(1.0, 1.5, 0.0)].map(|it| (it - point).normalize_and_length());
        let [inner, outer] = [30_f32, 40.0].map(|angle| angle.to_radians().cos());
        let cone = ((to_spot.y - outer) / (inner - outer)).clamp(0.0, 1.0).powi(2);
        (2.0 * (1.0 - (near / 2.0).powi(4)).max(0.0) * to_point.y / (near * near)
            + 3.0 * cone * to_spot.y / (far * far))
            / PI
    };
    assert!(error(&mut lit(floor(false), &[list], 1), "direct", expected) < 1e-3);
}

#[test]
fn an_area_lamps_light_and_its_highlight_are_the_integrals_over_it() {
    let mut engine = lit(floor(false), &[PANEL], 1);
    assert!(error(&mut engine, "direct", |point| over_the_panel(point, |_| 1.0 / PI)) < 0.005);
    for roughness in [0.25_f32, 0.5, 0.9] {
        change(
            &mut engine,
            &["shading.model=cook-torrance", "shading.metalness=1", &format!("shading.roughness={roughness}")],
            1,
        );
        let (alpha, k) = (roughness * roughness, roughness * roughness / 2.0);
        let highlight = |point: Vec3| {
            let to_eye = (EYE - point).normalize();
            over_the_panel(point, |to_light| {
                let spread = (to_light + to_eye).normalize().y.powi(2) * (alpha * alpha - 1.0) + 1.0;
                alpha * alpha
                    / (PI * spread * spread)
                    / (4.0 * (to_light.y * (1.0 - k) + k) * (to_eye.y * (1.0 - k) + k))
            })
        };
        let wrong = error(&mut engine, "direct", highlight);
        assert!(wrong < 0.08, "{roughness}: {wrong}");
    }
}

#[test]
fn a_lamp_that_dips_below_the_horizon_lights_with_the_part_above_it() {
    let standing = |middle: f32, height: f32| {
        let list = format!(
            "lamps.list=[{{kind='area', position=[0, {middle}, -2.5], direction=[0, 0, 1], size=[2, {height}]}}]"
        );
        Layer::of(&mut lit(floor(false), &[&list, "passes.shadow=false"], 1), "direct").sum()
    };
    assert!((standing(0.0, 2.0) / standing(0.5, 1.0) - 1.0).abs() < 1e-3);
}

#[test]
fn every_kind_of_lamp_casts_the_shadow_that_rays_find_and_its_test_says_so() {
    for (kind, place, most) in
        [("point", "1.2, 0.9, 0.3", 0.015), ("spot", "0.2, 2, 0", 0.015), ("area", "0, 2, 0", 0.02)]
    {
        let list = format!("lamps.list=[{{kind='{kind}', position=[{place}], angle=54}}]");
        let mut engine = lit(floor(true), &[&list], 48);
        let [found, truth, light] = ["visibility", "true-visibility", "lamps"].map(|view| Layer::of(&mut engine, view));
        let reached: Vec<_> = light
            .pixels()
            .filter(|(pixel, it)| it.x > 0.0 || truth.at(*pixel).x < 1.0 && found.at(*pixel).x > 0.0)
            .collect();
        let wrong = reached.iter().map(|(pixel, _)| (found.at(*pixel).x - truth.at(*pixel).x).abs()).sum::<f32>()
            / reached.len() as f32;
        let penumbra = found.pixels().filter(|(_, it)| (0.2..0.8).contains(&it.x)).count();
        assert!(wrong < most && (kind == "area") == (penumbra > 20), "{kind}: {wrong}, {penumbra}");

        let pixel = pixel_of(&engine, if kind == "point" { [-1.5, 0.0, -0.35] } else { [0.0; 3] });
        let test =
            engine.renderer().probe(lights::shadow_test::shadow_test, pixel).wait(engine.gpu()).unwrap().unwrap();
        assert_eq!(
            (test.lamp, test.verdict, test.visibility),
            (Some(1), Some(ShadowVerdict::Right), found.at(pixel).x)
        );
        assert!(test.visibility < 0.1 && test.truth.unwrap().blocker.unwrap().0 == "card", "{kind}");
    }
}

#[test]
fn culling_loses_no_light_of_many_lamps_and_leaves_each_tile_a_few() {
    let places: Vec<_> =
        (0..100).map(|index| vec3((index % 10) as f32 * 0.4 - 1.8, 0.1, (index / 10) as f32 * 0.4 - 1.8)).collect();
    let entries: Vec<_> = places.iter().map(|place| format!("{{kind='point', position={place}, range=0.3}}")).collect();
    let mut engine =
        engine(floor(false), (256, 192), &["light.radiance=0", &format!("lamps.list=[{}]", entries.join(","))], 1);
    let expected = |point: Vec3| {
        let each = places.iter().map(|place| place.distance(point));
        each.map(|distance| (1.0 - (distance / 0.3).powi(4)).max(0.0) * 0.1 / distance.powi(3) / PI).sum()
    };
    assert!(error(&mut engine, "direct", expected) < 2e-3);
    assert!(Layer::of(&mut engine, "lamp-tiles").0.iter().all(|&count| count < 25.0));
    let casting = engine.inputs().lamp_shadows().iter().filter(|it| it.1 == crate::render::LampShadow::Hard).count();
    assert_eq!(casting, 8);
}

#[test]
fn lamps_feed_the_march_the_ray_tracer_and_the_bake_alike_and_a_trace_adds_up() {
    let list = "lamps.list=[{kind='point', position=[0, 1, 0]}, {kind='area', position=[0.3, 1.4, 0.3], size=[0.4, 0.4], intensity=9}]";
    let mut engine =
        engine(load("corner").unwrap().0, (48, 36), &[list, "baked.mode=indirect", "baked.resolution=32"], 48);
    let [marched, baked, direct] = ["indirect", "baked", "direct"].map(|view| Layer::of(&mut engine, view));
    let pixel = pixel_of(&engine, [-0.5, 0.0, 0.2]);
    let surface = engine.trace(pixel, 0).unwrap().surface.unwrap();
    let rows = surface.sunlight + surface.lamps.iter().map(|lamp| lamp.direct).sum::<Vec3>();
    assert!(surface.lamps.len() == 2 && rows.abs_diff_eq(direct.at(pixel), 1e-5));

    change(&mut engine, &["march.method=raytraced"], 48);
    let traced = Layer::of(&mut engine, "indirect").sum();
    change(&mut engine, &["lamps.strength=0"], 48);
    assert!(Layer::of(&mut engine, "indirect").sum() < 0.75 * traced);
    assert!(
        [marched.sum(), baked.sum()].iter().all(|sum| (sum / traced - 1.0).abs() < 0.06),
        "{} {} {traced}",
        marched.sum(),
        baked.sum()
    );
}

#[test]
fn cascades_keep_a_shadow_sharp_on_a_vast_floor_and_automatic_values_keep_to_what_is_in_sight() {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 500.0, Vec3::X * 500.0);
    (-4..=4).for_each(|bar| {
        builder.block("bars", Vec3::ONE, [bar as f32 * 0.4, 0.0, 0.0], [bar as f32 * 0.4 + 0.1, 1.0, 0.1])
    });
    let mut engine = engine(
        staged(builder, [0.0, 1.5, 4.0], [0.0, 0.3, 0.0], [0.3, -0.6, 0.7]),
        (96, 72),
        &["passes.indirect=false"],
        1,
    );
    let wrong =
        |engine: &mut Engine| Layer::of(engine, "visibility-error").0.iter().filter(|error| error.abs() > 0.4).count();
    let cascaded = wrong(&mut engine);
    assert!((0.02..0.1).contains(&engine.inputs().automatic_value(Key::MarchStep).unwrap()));
    change(&mut engine, &["shadow.cascades=1"], 1);
    let single = wrong(&mut engine);
    assert!(10 * cascaded < single, "{cascaded} {single}");
}

#[test]
fn a_hidden_object_is_not_drawn_casts_no_shadow_and_stops_no_ray() {
    let views = ["depth", "visibility", "true-visibility", "indirect"];
    let [hidden, absent] =
        [(true, "objects.hidden=['card']"), (false, "objects.hidden=[]")].map(|(has_card, hidden)| {
            let mut engine = engine(floor(has_card), (48, 36), &[hidden, "march.method=raytraced"], 2);
            views.map(|view| Layer::of(&mut engine, view).sum())
        });
    assert_eq!(hidden, absent);
}

#[test]
fn the_sun_and_its_rays_agree_on_which_side_of_a_one_sided_surface_blocks() {
    for (along, visibility) in [(Vec3::Z, 0.0), (Vec3::NEG_Z, 1.0)] {
        let mut builder = SceneBuilder::default();
        builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z, Vec3::X);
        builder.panel("roof", Vec3::ONE, Vec3::Y * 3.0, along * 2.0, Vec3::X * 2.0);
        let mut scene = staged(builder, EYE.as_dvec3().into(), [0.0; 3], [0.0, -1.0, 0.0]);
        scene.materials.iter_mut().for_each(|material| material.two_sided = false);
        let mut engine = engine(scene, (32, 24), &["shadow.two_sided=false"], 1);
        let pixel = pixel_of(&engine, [0.0; 3]);
        assert_eq!(
            ["visibility", "true-visibility"].map(|view| Layer::of(&mut engine, view).at(pixel).x),
            [visibility; 2]
        );
    }
}
