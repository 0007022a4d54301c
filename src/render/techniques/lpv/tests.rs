use glam::Vec3;

use super::probe::cells;
use crate::engine::Engine;
use crate::render::tests::techniques::{shares_of_light_from_behind, small};
use crate::testing::{Layer, change, gpu, pixel_of};

const LPV: [&str; 3] = ["indirect.technique=lpv", "lpv.cells=16", "rsm.size=128"];

#[test]
fn light_comes_from_behind_the_camera_and_a_screen_blocks_it() {
    let [open, screened] = shares_of_light_from_behind(&LPV);
    // A grid of only 16 cells brings 42% too much here, since it moves the light by up to half a cell.
    assert!((open - 1.0).abs() < 0.45 && screened < 0.4, "{open} {screened}");
}

#[test]
fn a_pixels_cells_add_up_to_its_texel() {
    let mut engine = small("room", (64, 48), &LPV, 1);
    let picture = Layer::of(&mut engine, "indirect");
    for pixel in [[-0.3, 0.0, 0.15], [0.0, 2.0, -2.0]].map(|point| pixel_of(&engine, point)) {
        let cells = engine.renderer().probe(cells, pixel).unwrap().wait(engine.gpu()).unwrap();
        let light: Vec3 = cells.iter().map(|cell| cell.weight * cell.light).sum();
        let albedo = engine.trace(pixel, 0).unwrap().surface.unwrap().albedo;
        assert!((albedo * light).abs_diff_eq(picture.at(pixel), 1e-4) && light != Vec3::ZERO);
    }
}

#[test]
fn fewer_steps_start_again_and_more_go_on() {
    let mut engine = small("corner", (64, 48), &LPV, 1);
    engine.finish(drop).unwrap();
    for (steps, steps_kept) in [("lpv.steps=3", 0), ("lpv.steps=5", 4)] {
        change(&mut engine, &[steps], 1);
        assert_eq!(engine.renderer().count(&super::VOLUME), steps_kept);
        let mut fresh = Engine::new(&gpu(), engine.inputs().clone(), 1);
        assert!(Layer::of(&mut engine, "final").0 == Layer::of(&mut fresh, "final").0, "{steps}");
    }
}
