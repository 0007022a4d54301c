//! The sky as a light with shadows.

use std::f32::consts::PI;

use glam::Vec3;
use image::Rgb32FImage;

use super::paths::mean;
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, load, pixel_of, staged};

#[test]
fn no_sky_enters_a_closed_room_under_any_technique_or_model() {
    let mut builder = SceneBuilder::default();
    builder.block("room", Vec3::splat(0.8), [-1.0; 3], [1.0; 3]);
    let scene = staged(builder, [0.5, 0.2, 0.8], [0.0; 3], [0.0, -1.0, 0.0]);
    let mut engine = engine(scene, (24, 18), &["environment.map=white", "light.radiance=0", "voxels.cells=8"], 2);
    for choice in
        ["indirect.miss=black", "indirect.miss=raytraced", "indirect.technique=voxels", "shading.model=cook-torrance"]
    {
        change(&mut engine, &[choice], 2);
        assert!(mean(&mut engine, "final").x < 1e-3, "{choice}");
    }
    change(&mut engine, &["environment.occlusion=false"], 2);
    assert!(mean(&mut engine, "final").x > 0.7);
}

#[test]
fn a_roof_takes_its_form_factor_of_the_sky_from_the_floor() {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.panel("roof", Vec3::ZERO, Vec3::Y, Vec3::Z, Vec3::X);
    let scene = staged(builder, [0.0, 0.6, 1.0], [0.0; 3], [0.0, -1.0, 0.0]);
    let mut engine = engine(scene, (64, 48), &["environment.map=white", "light.radiance=0"], 48);
    let hidden = 4.0 / PI * 0.5_f32.sqrt() * 0.5_f32.sqrt().atan();
    let found = Layer::of(&mut engine, "sky").at(pixel_of(&engine, [0.0; 3])).x;
    assert!((found - (1.0 - hidden)).abs() < 0.02, "{found}");
}

#[test]
fn a_small_bright_patch_of_a_turned_sky_is_found_with_few_rays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.exr");
    Rgb32FImage::from_fn(256, 128, |x, y| [if (x, y) == (40, 30) { 5000.0 } else { 0.1 }; 3].into())
        .save(&file)
        .unwrap();
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    let lit = [&format!("environment.map={}", file.display()), "environment.rotation=70", "light.radiance=0"];
    let mut engine = engine(staged(builder, [0.0, 2.0, 4.0], [0.0; 3], [0.0, -1.0, 0.0]), (48, 36), &lit, 16);
    let theta = PI * 30.5 / 128.0;
    let expected = 0.1 + 5000.0 * (PI / 128.0).powi(2) * theta.sin() * theta.cos() / PI;
    for view in ["sky", "path-traced"] {
        let found = mean(&mut engine, view).x;
        assert!((found / expected - 1.0).abs() < 0.04, "{view}: {found} against {expected}");
    }
}

#[test]
fn the_sky_bounces_and_with_traced_rays_the_picture_is_the_path_tracers() {
    let settings = ["environment.map=sky", "light.radiance=0", "passes.denoise=false"];
    let mut engine = engine(load("corner").unwrap().0, (48, 36), &settings, 32);
    let marched = mean(&mut engine, "indirect");
    change(&mut engine, &["march.method=raytraced"], 32);
    let traced = mean(&mut engine, "indirect");
    assert!(traced.x > 0.0 && marched.abs_diff_eq(traced, 0.06 * traced.max_element()), "{marched} {traced}");
    change(&mut engine, &["indirect.bounces=8"], 32);
    let [picture, truth] = ["final", "path-traced"].map(|view| mean(&mut engine, view));
    assert!(picture.abs_diff_eq(truth, 0.015 * truth.max_element()), "{picture} {truth}");
}
