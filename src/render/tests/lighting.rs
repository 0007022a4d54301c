use std::f32::consts::PI;

use glam::{DVec3, Vec3, vec3};
use strum::VariantArray;

use crate::scene::builtin::builder::SceneBuilder;
use crate::settings::BuiltIn;
use crate::testing::{Layer, change, engine, load, pixel_of, staged};

#[test]
fn a_balls_channels_and_direct_light_follow_their_formulas() {
    let (albedo, to_sun) = (vec3(0.8, 0.5, 0.1), vec3(0.6, 0.64, 0.48));
    let mut builder = SceneBuilder::default();
    builder.ball("ball", albedo, Vec3::ZERO, 1.0);
    let scene = staged(builder, [0.0, 0.0, 4.0], [0.0; 3], (-3.0 * to_sun).as_dvec3().into());
    let mut engine = engine(scene, (61, 47), &["light.radiance=[1,2,3]", "passes.indirect=false"], 1);
    let [depth, position, normal, direct] =
        ["depth", "position", "normal", "direct"].map(|view| Layer::of(&mut engine, view));

    let covered: Vec<_> = position.pixels().filter(|(pixel, _)| depth.at(*pixel).x > 0.0).collect();
    let radius_in_pixels = 23.5 / 25_f32.to_radians().tan() / 15_f32.sqrt();
    assert!((covered.len() as f32 / (PI * radius_in_pixels.powi(2)) - 1.0).abs() < 0.03);
    for (pixel, point) in covered {
        assert_eq!(pixel_of(&engine, point), pixel);
        assert!((point.length() - 1.0).abs() < 4e-3 && (depth.at(pixel).x - (4.0 - point.z)).abs() < 1e-4);
        // On the very outline, the far side of a two-sided surface may win the depth test.
        assert!(normal.at(pixel).abs_diff_eq(point, 0.01) || point.z < 0.3, "{} at {point}", normal.at(pixel));
        let cosine = normal.at(pixel).dot(to_sun);
        // On the last facets before the terminator, the facet's own shadow is real.
        if !(0.0..0.1).contains(&cosine) && point.z >= 0.3 {
            assert!(direct.at(pixel).abs_diff_eq(albedo / PI * cosine.max(0.0) * vec3(1.0, 2.0, 3.0), 1e-3), "{pixel}");
        }
    }
}

#[test]
fn a_blocks_shadow_has_no_acne_and_touches_the_block_at_any_scale_and_sun() {
    for scale in [1e-3, 1.0, 1e3_f32] {
        let mut builder = SceneBuilder::default();
        builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 3.0 * scale, Vec3::X * 3.0 * scale);
        builder.block("block", Vec3::ONE, [-0.5 * scale, 0.0, -0.5 * scale], [0.5 * scale, scale, 0.5 * scale]);
        let scene = staged(builder, (DVec3::new(2.0, 3.0, 2.5) * f64::from(scale)).into(), [0.0; 3], [0.0, -1.0, 0.0]);
        let mut engine = engine(scene, (240, 160), &["passes.indirect=false"], 1);
        let position = Layer::of(&mut engine, "position");

        for (filter, to_sun) in [
            ("hard", vec3(-0.5, 1.0, -0.2)),
            ("pcf", vec3(-0.5, 1.0, -0.2)),
            ("hard", vec3(-1.0, 0.2, -0.6)),
            ("pcf", vec3(-1.0, 0.2, -0.6)),
        ] {
            change(&mut engine, &[&format!("shadow.filter={filter}"), &format!("light.direction={}", -to_sun)], 1);
            // Whether the way to the sun passes through the block, grown or shrunk by a margin.
            let blocked = |point: Vec3, margin: f32| {
                let [a, b] = [vec3(-0.5, 0.0, -0.5) - margin, vec3(0.5, 1.0, 0.5) + margin]
                    .map(|corner| (corner - point) / to_sun);
                a.min(b).max_element().max(0.0) < a.max(b).min_element()
            };
            let mut shadowed = 0;
            for (pixel, visibility) in Layer::of(&mut engine, "visibility").pixels() {
                let point = position.at(pixel) / scale;
                let on_floor = point != Vec3::ZERO && point.y.abs() < 1e-3;
                if on_floor && blocked(point, 0.015) == blocked(point + Vec3::Y * 0.016, -0.015) {
                    let expected = f32::from(!blocked(point, 0.015));
                    assert!((visibility.x - expected).abs() < 1e-4, "{filter} at scale {scale}, {point}: {visibility}");
                    shadowed += usize::from(expected == 0.0);
                }
            }
            assert!(shadowed > 400);
        }
        change(&mut engine, &["passes.shadow=false"], 1);
        assert!(
            Layer::of(&mut engine, "visibility")
                .pixels()
                .all(|(pixel, value)| value.x == f32::from(position.at(pixel) != Vec3::ZERO))
        );
    }
}

#[test]
fn a_card_with_the_sun_behind_it_is_in_its_own_shadow() {
    let mut builder = SceneBuilder::default();
    builder.panel("card", Vec3::ONE, Vec3::ZERO, Vec3::X, Vec3::Y);
    let mut engine = engine(staged(builder, [0.0, 0.0, 4.0], [0.0; 3], [0.0, -1.0, 1.0]), (16, 16), &[], 1);
    assert_eq!(Layer::of(&mut engine, "visibility").sum(), 0.0);
    change(&mut engine, &["light.direction=[0,-1,-1]"], 1);
    assert_eq!(Layer::of(&mut engine, "visibility").at(pixel_of(&engine, [0.0; 3])).x, 1.0);
}

#[test]
fn pcf_softens_an_edge_that_hard_leaves_sharp() {
    let mut engine =
        engine(load("cube2").unwrap().0, (160, 90), &["shadow.resolution=128", "passes.indirect=false"], 1);
    let mut partly_lit = |filter| {
        change(&mut engine, &[filter], 1);
        Layer::of(&mut engine, "visibility").pixels().filter(|(_, value)| value.x > 0.05 && value.x < 0.95).count()
    };
    assert_eq!(partly_lit("shadow.filter=hard"), 0);
    assert!(partly_lit("shadow.filter=pcf") > 30);
}

#[test]
fn every_scene_of_bounce_light_opens_lit_with_a_pixel_whose_rays_find_light() {
    for &name in BuiltIn::VARIANTS
        .iter()
        .filter(|&&name| ![BuiltIn::Ball, BuiltIn::Pole, BuiltIn::Spheres, BuiltIn::Furnace].contains(&name))
    {
        let (scene, _) = load(name.to_string()).unwrap();
        let focus = scene.opening.focus;
        let mut engine = engine(scene, (96, 72), &["indirect.samples=64"], 1);
        let direct = Layer::of(&mut engine, "direct");
        let sunlit = direct.pixels().filter(|(_, light)| light.max_element() > 0.0).count() as f32 / (96.0 * 72.0);
        assert!(if name == BuiltIn::Cave { (0.01..0.15).contains(&sunlit) } else { sunlit > 0.15 }, "{name}: {sunlit}");
        let rays = engine.trace(pixel_of(&engine, focus), 0).unwrap().rays;
        let finding_light = rays.iter().filter(|ray| ray.radiance != Vec3::ZERO).count();
        assert!(finding_light >= 4, "{name}: {finding_light} of 64");
    }
}

#[test]
fn in_a_white_furnace_a_white_ball_gives_back_what_it_gets_unless_a_mistake_is_on() {
    let furnace = ["environment.map=white", "light.radiance=0"];
    let mut engine = engine(load("ball").unwrap().0, (96, 72), &furnace, 8);
    let channels = Layer::of(&mut engine, "albedo").sum();
    let cases: [(&[&str], f32); 6] = [
        (&[], 1.0),
        (&["indirect.miss=environment"], 1.0),
        (&["indirect.sampling=uniform", "march.method=raytraced"], 1.0),
        (&["mistakes.no_pdf=true"], 0.5 / PI),
        (&["mistakes.no_pdf=false", "mistakes.no_pi=true"], PI),
        (&["passes.indirect=false"], PI),
    ];
    for (assignments, expected) in cases {
        change(&mut engine, assignments, 8);
        let mean = Layer::of(&mut engine, "final").sum() / channels;
        assert!((mean / expected - 1.0).abs() < 0.01, "{assignments:?}: {mean}");
    }
}
