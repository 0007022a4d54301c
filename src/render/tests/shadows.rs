use glam::{Vec3, vec3};
use strum::VariantArray;

use crate::engine::Engine;
use crate::render::{Cascades, lights};
use crate::scene::builtin::builder::SceneBuilder;
use crate::settings::BuiltIn;
use crate::testing::{Layer, change, engine, load, pixel_of, staged};
use crate::trace::{Pixel, ShadowTest, ShadowVerdict};

fn test_at(engine: &Engine, pixel: Pixel) -> Option<ShadowTest> {
    engine.renderer().probe(lights::shadow_test::shadow_test, pixel).wait(engine.gpu()).unwrap()
}

fn pole(assignments: &[&str]) -> Engine {
    engine(load("pole").unwrap().0, (160, 120), &[&["passes.indirect=false"], assignments].concat(), 1)
}

#[test]
fn the_recorded_taps_give_the_texels_visibility() {
    let mut engine = pole(&["light.angle=8", "shadow.resolution=256", "shadow.kernel=5"]);
    for filter in ["hard", "pcf", "pcss", "vssm"] {
        change(&mut engine, &[&format!("shadow.filter={filter}")], 1);
        let [visibility, map] = ["visibility", "shadow-map"].map(|view| Layer::of(&mut engine, view));
        let partly_lit = visibility.pixels().filter(|(_, value)| value.x > 0.0 && value.x < 1.0).step_by(25).take(12);
        let pixels = partly_lit.chain(visibility.pixels().step_by(397));
        let tests: Vec<_> =
            pixels.filter_map(|(pixel, expected)| Some((test_at(&engine, pixel)?, expected.x))).collect();
        assert!(tests.len() > 15);
        for (test, expected) in tests {
            let found = match test.moments {
                Some(moments) => moments.variance / (moments.variance + (test.depth - moments.mean).max(0.0).powi(2)),
                None => 1.0 - test.taps.iter().filter(|tap| !tap.lit).map(|tap| tap.weight).sum::<f32>(),
            };
            assert!((found - expected).abs() < 2e-3, "{filter}: {found} against {expected}");
            let stored =
                |texel: glam::IVec2| map.at(Pixel::under(texel.as_vec2(), crate::settings::Size::new(256, 256))).x;
            assert!(test.taps.iter().all(|tap| [0.0, tap.stored_depth].contains(&stored(tap.texel))));
        }
    }
}

#[test]
fn a_penumbra_behind_a_straight_edge_is_as_the_suns_disc_gives_it_at_three_distances() {
    for height in [0.5, 1.0, 2.0_f32] {
        let mut builder = SceneBuilder::default();
        builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
        builder.panel("roof", Vec3::ONE, vec3(-1.0, height, 0.0), Vec3::Z * 2.0, Vec3::X);
        let scene = staged(builder, [0.0, 0.45, 0.0], [0.0; 3], [0.0, -1.0, 0.0]);
        let mut engine = engine(scene, (60, 30), &["passes.indirect=false", "shadow.filter=pcss", "light.angle=10"], 1);
        let [position, pcss, truth] =
            ["position", "visibility", "true-visibility"].map(|view| Layer::of(&mut engine, view));
        for (pixel, point) in position.pixels() {
            // The share of a disc that lies to one side of a chord.
            let chord = (point.x / (height * 5_f32.to_radians().tan())).clamp(-1.0, 1.0);
            let expected = 0.5 + (chord.asin() + chord * (1.0 - chord * chord).sqrt()) / std::f32::consts::PI;
            let [pcss, truth] = [&pcss, &truth].map(|layer| layer.at(pixel).x);
            assert!(
                (pcss - expected).abs() < 0.06 && (truth - expected).abs() < 0.08,
                "{height} at {point}: {pcss}, {truth}, {expected}"
            );
        }
    }
}

#[test]
fn each_bias_runs_from_acne_to_a_detached_shadow_and_vssm_leaks_under_two_blockers() {
    use ShadowVerdict::*;
    let open = [2.5, 0.0, 1.9];
    let at_the_block = [-1.42, 0.0, 1.25];
    let under_both = [1.6, 0.0, 0.33];
    let cases: [(&[&str], _, _); 12] = [
        (&[], open, Right),
        (&[], at_the_block, Right),
        (&["shadow.bias=-0.05"], open, Acne),
        (&["shadow.slope_bias=-20"], open, Acne),
        (&["shadow.normal_offset=-5"], open, Acne),
        (&["shadow.bias=1"], at_the_block, Detached),
        (&["shadow.slope_bias=400", "shadow.resolution=512"], at_the_block, Detached),
        (&["shadow.normal_offset=100", "shadow.resolution=512"], at_the_block, Detached),
        (&["shadow.second_depth=true", "shadow.bias=-0.05"], open, Right),
        (&["shadow.second_depth=true", "shadow.bias=1"], at_the_block, Right),
        (&["shadow.filter=pcss", "light.angle=4"], under_both, Right),
        (&["shadow.filter=vssm", "light.angle=4"], under_both, Leaked),
    ];
    for (assignments, point, verdict) in cases {
        let engine = pole(assignments);
        assert_eq!(test_at(&engine, pixel_of(&engine, point)).unwrap().verdict, Some(verdict), "{assignments:?}");
    }
}

#[test]
fn the_defaults_are_close_to_the_truth_in_every_built_in_scene_and_under_a_low_sun() {
    for name in BuiltIn::VARIANTS.iter().map(BuiltIn::to_string) {
        let mut engine = engine(load(&name).unwrap().0, (64, 48), &["passes.indirect=false"], 1);
        for sun in [&[][..], &["light.direction=[-0.6,-0.15,-0.8]"]] {
            change(&mut engine, sun, 24);
            let wrong = Layer::of(&mut engine, "visibility-error").0.iter().filter(|error| error.abs() > 0.3).count();
            assert!(wrong < 3 * 64 * 48 / 60, "{name} with {sun:?}: {wrong}");
        }
    }
}

#[test]
fn the_map_closes_in_on_what_is_in_sight_and_its_texels_stay_put_as_the_camera_moves() {
    let mut engine = pole(&[]);
    let (whole, mut places) = (Cascades::of(engine.inputs()).frusta[0], Vec::new());
    for step in 0..6 {
        let x = -1.6 + 0.13 * f64::from(step);
        change(&mut engine, &[&format!("camera.position=[{x},0.9,2.2]"), &format!("camera.target=[{x},0,1.9]")], 1);
        let fitted = Cascades::of(engine.inputs()).frusta[0];
        assert!(fitted.texel_width < 0.3 * whole.texel_width);
        for (_, point) in Layer::of(&mut engine, "position").pixels().filter(|(_, point)| *point != Vec3::ZERO) {
            let texel = fitted.map_from_world.transform_point3(point).truncate();
            assert!(texel.min_element() > 0.0 && texel.max_element() < 2048.0);
        }
        places.push(fitted.map_from_world.transform_point3(Vec3::ZERO).truncate());
    }
    let shifts: Vec<_> = places.iter().map(|place| place - places[0]).collect();
    assert!(
        shifts.iter().all(|shift| shift.abs_diff_eq(shift.round(), 0.01)) && shifts[5].length() > 1.0,
        "{shifts:?}"
    );
}
