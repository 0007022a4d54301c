use glam::{Vec3, vec3};

use super::evaluate;
use crate::engine::Engine;
use crate::render::lights;
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, pixel_of, staged};

/// The sun is overhead, and the edge of a roof runs along x = 0, two units over the floor. The camera is under the roof.
fn under_a_roof(assignments: &[&str]) -> Engine {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.panel("roof", Vec3::ONE, vec3(-1.0, 2.0, 0.0), Vec3::Z * 2.0, Vec3::X);
    let scene = staged(builder, [0.0, 1.5, 0.5], [0.0; 3], [0.0, -1.0, 0.0]);
    let own = ["shadow.filter=sdf", "sdf.cells=64", "light.angle=16", "passes.indirect=false"];
    let mut engine = engine(scene, (160, 120), &[&own, assignments].concat(), 1);
    engine.finish(drop).unwrap();
    engine
}

#[test]
fn the_field_holds_the_distance_to_the_nearest_triangle() {
    let body = "let point = vec3f(white_pair(1u, i) * vec2f(3.0, 2.0) - vec2f(1.5, 0.0), 0.3); return vec4f(point, field_distance(point));";
    for [x, y, _, found] in evaluate(under_a_roof(&[]).renderer().commands(), body, 512) {
        let expected = y.min(x.max(0.0).hypot(2.0 - y));
        assert!((found - expected).abs() < 0.035 + 0.03 * expected, "{found} against {expected} at {x}, {y}");
    }
}

#[test]
fn a_straight_edge_hides_the_share_of_the_sun_that_lies_behind_it() {
    let mut engine = under_a_roof(&[]);
    let (visibility, radius) = (Layer::of(&mut engine, "visibility"), 2.0 * 8_f32.to_radians().tan());
    for offset in [-1.3, -0.5, 0.2, 0.6, 1.3_f32] {
        let (pixel, sine) = (pixel_of(&engine, [f64::from(offset * radius), 0.0, 0.0]), offset.clamp(-1.0, 1.0));
        let expected = 0.5 + (sine * (1.0 - sine * sine).sqrt() + sine.asin()) / std::f32::consts::PI;
        assert!(
            (visibility.at(pixel).x - expected).abs() < 0.07,
            "{offset}: {} against {expected}",
            visibility.at(pixel).x
        );

        let trace = engine
            .renderer()
            .probe(lights::sdf::probe::sphere_trace, pixel)
            .unwrap()
            .wait(engine.gpu())
            .unwrap()
            .unwrap();
        assert!((trace.visibility - visibility.at(pixel).x).abs() < 1e-4);
        assert!(trace.spheres.windows(2).all(|pair| pair[1].distance >= pair[0].distance + pair[0].radius - 1e-5));
    }
    change(&mut engine, &["sdf.inner_half=false"], 1);
    let inside = pixel_of(&engine, [f64::from(-0.5 * radius), 0.0, 0.0]);
    assert_eq!(Layer::of(&mut engine, "visibility").at(inside).x, 0.0);
}

#[test]
fn the_field_serves_any_sun_and_is_built_again_when_an_object_goes() {
    let mut engine = under_a_roof(&[]);
    let shaded = pixel_of(&engine, [-0.6, 0.0, 0.0]);
    change(&mut engine, &["light.direction=[0, -1, 0.1]"], 1);
    assert!(engine.precomputation().is_none() && Layer::of(&mut engine, "visibility").at(shaded).x == 0.0);
    change(&mut engine, &["objects.hidden=['roof']"], 1);
    assert!(engine.precomputation().is_some() && Layer::of(&mut engine, "visibility").at(shaded).x == 1.0);
}
