use glam::{Quat, Vec3};

use crate::engine::Engine;
use crate::render::{DisplayTarget, Resampling, Source, Tone};
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, staged};

/// A white card, turned by so many radians, before a dark wall.
fn card(turn: f32, side: u32) -> Engine {
    let (mut builder, turn) = (SceneBuilder::default(), Quat::from_rotation_z(turn));
    builder.panel("wall", Vec3::splat(0.05), Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0);
    builder.panel("card", Vec3::ONE, Vec3::Z, turn * Vec3::X * 0.9, turn * Vec3::Y * 0.9);
    let scene = staged(builder, [0.0, 0.0, 4.0], [0.0; 3], [0.0, 0.0, -1.0]);
    engine(scene, (side, side), &["passes.indirect=false", "passes.shadow=false"], 1)
}

fn shown(engine: &Engine, view: &str, resampling: Resampling) -> image::RgbaImage {
    let whole = DisplayTarget::whole(Source::Live(view.parse().unwrap()), Tone::default(), engine.inputs());
    engine.renderer().capture(&DisplayTarget { resampling, ..whole }).wait(engine.gpu()).unwrap()
}

#[test]
fn smoothing_at_least_halves_an_outlines_squared_error_against_64_samples_a_pixel() {
    for turn in [0.1, 0.35, 1.2] {
        let (engine, fine) = (card(turn, 64), Layer::of(&mut card(turn, 512), "final").0);
        let error = |resampling| -> f32 {
            let off = |(x, y, colour): (u32, u32, &image::Rgba<u8>)| {
                let expected =
                    (0..64).map(|sample| fine.get_pixel(8 * x + sample % 8, 8 * y + sample / 8)[0]).sum::<f32>() / 64.0;
                ((f32::from(colour[0]) / 255.0).powf(2.2) - expected).powi(2)
            };
            shown(&engine, "final", resampling).enumerate_pixels().map(off).sum()
        };
        let [jagged, smooth] = [Resampling::Exact, Resampling::Antialiased].map(error);
        assert!(smooth < 0.5 * jagged, "at {turn}: {smooth} against {jagged}");
    }
}

#[test]
fn raw_values_other_views_and_a_square_corner_are_not_smoothed() {
    let is_exact =
        |engine: &Engine, view| shown(engine, view, Resampling::Antialiased) == shown(engine, view, Resampling::Exact);
    let mut engine = card(0.35, 64);
    assert!(is_exact(&engine, "albedo") && !is_exact(&engine, "final") && is_exact(&card(0.0, 64), "final"));
    let values = Layer::of(&mut engine, "final").0;
    change(&mut engine, &["picture.antialias=false"], 1);
    assert!(is_exact(&engine, "final") && Layer::of(&mut engine, "final").0 == values);
}
