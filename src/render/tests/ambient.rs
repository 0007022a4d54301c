use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use image::Rgb32FImage;

use super::card_before_a_wall;
use crate::scene::read_environment;
use crate::settings::Model;
use crate::testing::{Layer, change, engine, load, pixel_of, sum_at};
use crate::trace::Pixel;

fn direction(x: u32, y: u32) -> Vec3 {
    let (phi, theta) = (TAU * ((x as f32 + 0.5) / 100.0 - 0.5), PI * (y as f32 + 0.5) / 50.0);
    vec3(theta.sin() * phi.sin(), theta.cos(), -theta.sin() * phi.cos())
}

#[test]
fn nine_harmonics_give_the_brute_force_integral_however_the_map_is_turned() {
    let light = |way: Vec3| {
        vec3(4.0 * way.x.max(0.0), 1.0 + way.y * way.z, 9.0 * way.dot(vec3(0.0, 0.6, 0.8)).max(0.0).powi(2))
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.hdr");
    Rgb32FImage::from_fn(100, 50, |x, y| light(direction(x, y)).to_array().into()).save(&file).unwrap();
    let mut engine = engine(load("ball").unwrap().0, (24, 18), &[&format!("environment.map={}", file.display())], 1);
    for degrees in [0.0, 70.0_f32] {
        change(&mut engine, &[&format!("environment.rotation={degrees}"), "environment.strength=0.5"], 1);
        let [normals, reflected] = ["normal", "environment"].map(|view| Layer::of(&mut engine, view));
        let turn = glam::Quat::from_rotation_y(degrees.to_radians());
        for (pixel, normal) in normals.pixels().filter(|(_, normal)| *normal != Vec3::ZERO) {
            let patch = |way: Vec3| light(way) * (turn * way).dot(normal).max(0.0) * (1.0 - way.y * way.y).sqrt();
            let expected =
                0.5 * (0..5000).map(|cell| patch(direction(cell % 100, cell / 100))).sum::<Vec3>() * TAU / 5000.0;
            assert!(reflected.at(pixel).abs_diff_eq(expected, 0.05), "{} against {expected}", reflected.at(pixel));
        }
    }
}

#[test]
fn the_split_sum_gives_what_rays_do_in_a_white_furnace() {
    let furnace = ["shading.model=cook-torrance", "shading.metalness=1", "environment.map=white", "light.radiance=0"];
    let mut engine = engine(load("ball").unwrap().0, (48, 36), &furnace, 1);
    for roughness in ["shading.roughness=0.2", "shading.roughness=0.8"] {
        change(&mut engine, &[roughness, "indirect.miss=environment", "march.method=raytraced"], 32);
        let [table, rays] = ["environment", "indirect"].map(|view| Layer::of(&mut engine, view).sum());
        assert!((table / rays - 1.0).abs() < 0.02, "{roughness}: {table} against {rays}");
    }
}

#[test]
fn a_map_that_is_damaged_oversized_or_of_another_shape_is_refused_by_name_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let header = |size: &str| format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{size}\n");
    let cases = [
        ("junk".into(), "damaged"),
        (header("-Y 8 +X 16"), "damaged"),
        (header("-Y 50000 +X 100000"), "8192x4096 at most"),
        (header("-Y 8 +X 8"), "twice as wide"),
    ];
    for (text, cause) in cases {
        std::fs::write(folder.path().join("bad.hdr"), text).unwrap();
        let message = format!("{:#}", read_environment(&folder.path().join("bad.hdr")).unwrap_err());
        assert!(message.contains("bad.hdr: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_bake_gives_the_ray_traced_picture_and_goes_stale_with_the_sun() {
    let assignments = ["baked.mode=indirect", "baked.resolution=64", "baked.rays=64", "march.method=raytraced"];
    let mut engine = engine(load("corner").unwrap().0, (64, 36), &assignments, 128);
    let [baked, traced] = ["baked", "indirect"].map(|view| Layer::of(&mut engine, view));
    let error =
        baked.pixels().map(|(pixel, light)| (light - traced.at(pixel)).abs().element_sum()).sum::<f32>() / traced.sum();
    assert!(error < 0.08 && (baked.sum() / traced.sum() - 1.0).abs() < 0.03, "{error}");

    let with_live_sun = Layer::of(&mut engine, "final").sum();
    change(&mut engine, &["baked.mode=subtractive"], 1);
    assert!((Layer::of(&mut engine, "final").sum() / with_live_sun - 1.0).abs() < 0.02);
    let stale = |engine: &crate::engine::Engine| {
        engine.inputs().asset::<crate::render::Bake>().unwrap().stale_by(engine.inputs()).count()
    };
    assert_eq!(stale(&engine), 0);
    change(&mut engine, &["baked.mode=indirect", "light.direction=[0,-1,0]"], 1);
    assert!(stale(&engine) == 1 && Layer::of(&mut engine, "baked").0 == baked.0);
}

#[test]
fn a_lightmap_of_few_rays_has_little_noise() {
    let baked = |rays: &str| {
        let assignments = ["baked.mode=indirect", "baked.resolution=64", rays];
        Layer::of(&mut engine(load("corner").unwrap().0, (64, 48), &assignments, 1), "baked")
    };
    let [few, many] = ["baked.rays=6", "baked.rays=192"].map(baked);
    let error =
        few.pixels().map(|(pixel, light)| (light - many.at(pixel)).abs().element_sum()).sum::<f32>() / many.sum();
    assert!(error < 0.07, "{error}");
}

#[test]
fn the_movable_block_takes_the_probes_and_its_live_shadow_follows_it_over_the_lightmap() {
    let assignments = ["baked.mode=subtractive", "baked.resolution=128", "baked.rays=32", "march.method=raytraced"];
    let mut engine = engine(load("pole").unwrap().0, (120, 90), &assignments, 64);
    let [side, here, there] =
        [[-1.85, 0.4, 1.5], [-1.25, 0.0, 1.5], [0.25, 0.0, 2.3]].map(|point| pixel_of(&engine, point));
    // The bake lacks the block's shadow, so its side gets a little more than it truly does.
    let ratio = Layer::of(&mut engine, "baked").at(side).x / Layer::of(&mut engine, "indirect").at(side).x;
    assert!((0.9..2.2).contains(&ratio), "{ratio}");
    for (shift, dark, lit) in [("[0,0,0]", here, there), ("[1.5,0,0.8]", there, here)] {
        change(&mut engine, &[&format!("movable.shift={shift}"), "passes.indirect=false"], 1);
        let [picture, truth] = ["final", "true-visibility"].map(|view| Layer::of(&mut engine, view));
        assert!(picture.at(dark).abs_diff_eq(Vec3::splat(0.8 * 0.08), 0.01) && picture.at(lit).x > 0.6, "{shift}");
        assert_eq!([dark, lit].map(|pixel| truth.at(pixel).x), [0.0, 1.0]);
    }
}

#[test]
fn ssao_is_1_in_the_open_and_about_a_half_in_a_crease_and_ssdo_bleeds_the_walls_colour() {
    let mut engine =
        engine(load("corner").unwrap().0, (160, 90), &["occlusion.method=ssdo", "occlusion.radius=0.6"], 1);
    let [ssao, ssdo] = ["ssao", "ssdo"].map(|view| Layer::of(&mut engine, view));
    let [open, crease] = [[0.5, 0.0, 0.5], [-0.96, 0.0, 0.2]].map(|point| pixel_of(&engine, point));
    assert!(ssao.at(open).x == 1.0 && (0.4..0.75).contains(&ssao.at(crease).x), "{}", ssao.at(crease));
    assert!(ssdo.at(open) == Vec3::ZERO && ssdo.at(crease).x > 4.0 * ssdo.at(crease).z);
}

#[test]
fn ssao_dims_the_environments_light_and_not_the_suns() {
    let assignments = ["occlusion.method=ssao", "environment.map=white", "passes.indirect=false"];
    let mut engine = engine(load("corner").unwrap().0, (64, 36), &assignments, 1);
    let [picture, direct, albedo, ssao] =
        ["final", "direct", "albedo", "ssao"].map(|view| Layer::of(&mut engine, view));
    let surfaces: Vec<_> = albedo.pixels().filter(|(_, albedo)| *albedo != Vec3::ZERO).collect();
    assert!(surfaces.iter().any(|(pixel, _)| ssao.at(*pixel).x < 0.8));
    for (pixel, albedo) in surfaces {
        assert!(picture.at(pixel).abs_diff_eq(direct.at(pixel) + ssao.at(pixel) * albedo, 0.01), "{pixel}");
    }
}

#[test]
fn a_card_far_in_front_of_a_wall_gives_it_no_ssao_halo() {
    let mut engine = engine(card_before_a_wall(), (48, 48), &["occlusion.method=ssao", "occlusion.radius=0.5"], 1);
    assert!(Layer::of(&mut engine, "ssao").pixels().all(|(_, open)| open.x == 1.0));
}

#[test]
fn a_pixels_terms_add_up_to_its_texel() {
    let assignments = ["baked.mode=indirect", "baked.resolution=32", "baked.rays=2", "shading.clear_coat=0.5"];
    let mut engine = engine(load("spheres").unwrap().0, (66, 50), &assignments, 3);
    let variants: [&[&str]; 6] = [
        &["fog.mode=exp2", "lamps.list=[{ kind = 'point', position = [0, 3, 3] }]"],
        &["baked.mode=subtractive", "occlusion.method=ssao"],
        &["baked.mode=off", "fog.mode=linear", "shading.model=blinn-phong"],
        &["environment.transfer=shadowed", "transfer.cells=8", "transfer.rays=4"],
        &["indirect.miss=environment", "shading.model=cook-torrance", "passes.direct=false"],
        &["occlusion.method=ssdo", "fog.mode=none", "passes.direct=true"],
    ];
    let models: Vec<_> =
        <Model as strum::VariantNames>::VARIANTS.iter().map(|model| format!("shading.model={model}")).collect();
    let models: Vec<_> = models.iter().map(|model| ["fog.mode=exp", model]).collect();
    let mut seen = [false; <crate::settings::Term as strum::EnumCount>::COUNT];
    for variant in variants.into_iter().chain(models.iter().map(|it| &it[..])) {
        change(&mut engine, variant, 3);
        let picture = Layer::of(&mut engine, "final");
        for pixel in [[0.0, 1.42, 0.42], [-1.0, 0.0, 1.5], [3.67, 0.5, 0.9]].map(|point| pixel_of(&engine, point)) {
            let sum = sum_at(&engine, pixel).unwrap();
            assert!(sum.total().abs_diff_eq(picture.at(pixel), 1e-4), "{variant:?} at {pixel}");
            seen.iter_mut().zip(sum.terms).for_each(|(seen, term)| *seen |= term != Vec3::ZERO);
        }
    }
    assert!(!seen.contains(&false) && sum_at(&engine, Pixel(0, 0)).is_none());
}

#[test]
fn each_fog_follows_its_formula() {
    let assignments = ["passes.indirect=false", "fog.density=0.2", "fog.start=3", "fog.end=5", "fog.color=0.5"];
    let mut engine = engine(load("corner").unwrap().0, (48, 27), &assignments, 1);
    let [clear, depths] = ["final", "depth"].map(|view| Layer::of(&mut engine, view));
    for mode in ["linear", "exp", "exp2"] {
        change(&mut engine, &[&format!("fog.mode={mode}")], 1);
        for (pixel, light) in Layer::of(&mut engine, "final").pixels().filter(|(pixel, _)| depths.at(*pixel).x > 0.0) {
            let z = depths.at(pixel).x;
            let kept = if mode == "linear" {
                ((5.0 - z) / 2.0).clamp(0.0, 1.0)
            } else {
                (-(0.2 * z).powi(mode.len() as i32 - 2)).exp()
            };
            assert!(light.abs_diff_eq(Vec3::splat(0.5).lerp(clear.at(pixel), kept), 1e-4), "{mode}");
        }
    }
}

#[test]
fn a_baked_white_ball_under_a_white_sky_is_white_even_where_its_nearest_probes_lie_inside_it() {
    let assignments = ["environment.map=white", "light.radiance=0", "baked.mode=indirect"];
    let mut engine = engine(load("ball").unwrap().0, (100, 60), &assignments, 1);
    let [picture, depth] = ["final", "depth"].map(|view| Layer::of(&mut engine, view));
    for (pixel, light) in picture.pixels().filter(|&(pixel, _)| depth.at(pixel).x > 0.0) {
        assert!(light.abs_diff_eq(Vec3::ONE, 0.05), "{pixel}: {light}");
    }
}
