//! The other ways to the bounce. `doctor` holds each against a formula too.

use glam::Vec3;

use crate::engine::{Engine, compare};
use crate::platform::{Progress, block_on};
use crate::render::frame::RECIPE;
use crate::render::techniques::prt;
use crate::render::{CONTENDERS, Contender, Needs};
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, gpu, inputs, load, patch, pixel_of, shrink, staged};
use crate::trace::{Outcome, Verdict};

const RSM: &str = "indirect.technique=rsm";
const CONES: &str = "indirect.technique=voxels";
const HYBRID: &str = "indirect.miss=raytraced";

pub fn assignment(contender: &Contender) -> String {
    format!("{}={}", contender.setting.0, contender.setting.1)
}

/// The assignments come after [`shrink`], so they may ask for more.
pub fn small(scene: &str, size: (u32, u32), assignments: &[&str], frames: u32) -> Engine {
    let mut inputs = inputs(&gpu(), load(scene).unwrap().0, size, assignments);
    shrink(&mut inputs.settings);
    inputs.settings = patch(assignments).over(inputs.settings);
    Engine::new(&gpu(), inputs, frames)
}

/// A white floor whose only light bounces off a sunlit wall behind the camera. A screen may stand between them.
fn lit_from_behind(has_screen: bool, assignments: &[&str]) -> Engine {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.panel("wall", Vec3::ONE, Vec3::new(0.0, 1.5, 2.0), Vec3::Y * 0.5, Vec3::X * 2.0);
    if has_screen {
        builder.block("screen", Vec3::ZERO, [-2.0, 0.0, 0.5], [2.0, 1.0, 0.9]);
    }
    let scene = staged(builder, [0.0, 1.0, 0.0], [0.0, 0.0, -0.01], [0.0, 0.0, 1.0]);
    engine(scene, (32, 32), assignments, 64)
}

/// A technique's light from behind the camera as a share of the true light: in the open, and behind the screen.
pub fn shares_of_light_from_behind(assignments: &[&str]) -> [f32; 2] {
    let light = |has_screen, assignments| Layer::of(&mut lit_from_behind(has_screen, assignments), "indirect").sum();
    let truth = light(false, &["march.method=raytraced"]);
    [false, true].map(|has_screen| light(has_screen, assignments) / truth)
}

#[test]
fn each_brings_light_from_behind_the_camera_and_all_but_the_rsm_let_a_screen_block_it() {
    assert!(shares_of_light_from_behind(&["march.method=hiz"])[0] < 0.01);
    assert!(shares_of_light_from_behind(&["march.method=raytraced"])[1] < 0.1);
    for (choice, slack) in [(RSM, 0.04), (CONES, 0.4), ("indirect.miss=voxels", 0.2), (HYBRID, 0.01)] {
        let [open, screened] = shares_of_light_from_behind(&[choice, "rsm.size=128", "voxels.cells=32"]);
        assert!((open - 1.0).abs() < slack, "{choice}: {open}");
        assert!(if choice == RSM { screened > 0.95 } else { screened < 0.5 }, "{choice}: {screened}");
    }
    let mut engine = lit_from_behind(true, &[RSM, "rsm.size=128"]);
    engine.prepare().unwrap();
    let rays = (0..16).flat_map(|frame| engine.trace(crate::trace::Pixel(16, 16), frame).unwrap().rays);
    let verdicts: Vec<_> = rays.filter(|ray| ray.texel.is_some()).map(|ray| ray.verdict).collect();
    assert!(!verdicts.is_empty() && verdicts.iter().all(|&it| it == Some(Verdict::FalseHit)), "{verdicts:?}");
}

#[test]
fn every_kind_of_lamp_has_a_reflective_shadow_map_that_gives_the_true_bounce_where_nothing_blocks() {
    for lamp in [
        "kind = 'point'",
        "kind = 'spot', angle = 50",
        "kind = 'area', size = [0.1, 0.1]",
        "kind = 'point', range = 1.5",
    ] {
        let lamps =
            format!("lamps.list=[{{ {lamp}, position = [0, 0.7, 0], direction = [-1, -1, -0.5], intensity = 4 }}]");
        for sun in ["light.radiance=0", "light.radiance=0.02"] {
            let [found, truth] = ["indirect.technique=rsm", "march.method=raytraced"].map(|choice| {
                Layer::of(&mut small("corner", (64, 48), &[&lamps, sun, choice, "rsm.size=128"], 32), "indirect").sum()
            });
            assert!((found / truth - 1.0).abs() < 0.05, "{lamp}, {sun}: {found} {truth}");
        }
    }
}

#[test]
fn a_pixels_trace_adds_up_to_its_texel() {
    for choice in CONTENDERS.iter().filter(|it| !it.is_for_the_sky()).map(|it| assignment(it)) {
        let mut engine =
            small("room", (64, 48), &[&choice, "indirect.samples=8", "rsm.size=128", "voxels.cells=32"], 1);
        let picture = Layer::of(&mut engine, "indirect");
        for pixel in [[-0.3, 0.0, 0.15], [0.0, 2.0, -2.0]].map(|point| pixel_of(&engine, point)) {
            let (trace, texel) = (engine.trace(pixel, 0).unwrap(), picture.at(pixel));
            assert!(trace.indirect().abs_diff_eq(texel, 1e-4) && texel != Vec3::ZERO, "{choice}: {texel}");
            for ray in trace.rays.iter().filter(|_| engine.inputs().settings.is_hybrid()) {
                assert_eq!(ray.hand_over().is_none(), matches!(ray.outcome, Outcome::Hit | Outcome::Escaped));
            }
        }
    }
}

#[test]
fn a_precomputation_is_kept_until_one_of_its_own_inputs_changes() {
    let precomputations = || RECIPE.iter().filter(|pass| pass.precomputation().is_some());
    let all_done = |engine: &Engine| precomputations().map(|pass| engine.renderer().count(pass)).collect::<Vec<_>>();
    for choice in CONTENDERS.iter().map(|it| assignment(it)) {
        let mut engine = small("corner", (64, 48), &[&choice, "environment.map=sky"], 1);
        engine.finish(drop).unwrap();
        let done = all_done(&engine);
        // Voxels hold the sky's light, so they follow its turn.
        let turn = (!choice.contains("voxels")).then_some("environment.rotation=90");
        for harmless in ["camera.position=[2, 2, 3]", "picture.exposure=1", "voxels.cones=4"].into_iter().chain(turn) {
            change(&mut engine, &[harmless], 1);
            assert!(engine.precomputation().is_none() && all_done(&engine) == done, "{choice:?} {harmless}");
        }
        let changes = [
            "light.direction=[-1, -2, -1]",
            "objects.hidden=['the red wall']",
            "shading.glow=1",
            "environment.rotation=20",
        ];
        for assignment in changes {
            change(&mut engine, &[assignment], 1);
            let mut fresh = Engine::new(&gpu(), engine.inputs().clone(), 1);
            assert!(Layer::of(&mut engine, "final").0 == Layer::of(&mut fresh, "final").0, "{choice:?} {assignment}");
        }
    }
}

#[test]
fn transfer_follows_a_turning_sky_as_the_ray_tracer_does_and_its_dot_product_is_the_texel() {
    let mut engine = small(
        "corner",
        (64, 48),
        &["environment.map=sky", "environment.transfer=bounced", "transfer.cells=16", "transfer.rays=128"],
        1,
    );
    for turn in ["environment.rotation=0", "environment.rotation=130"] {
        change(&mut engine, &[turn], 1);
        let [found, truth] = ["transfer", "true-transfer"].map(|view| Layer::of(&mut engine, view));
        let error: f32 = found.pixels().map(|(pixel, light)| (light - truth.at(pixel)).abs().element_sum()).sum();
        assert!(error < 0.08 * truth.sum(), "{turn}: {}", error / truth.sum());
        let pixel = pixel_of(&engine, [-0.7, 0.0, 0.2]);
        let transfer = engine.renderer().probe(prt::probe, pixel).unwrap().wait(engine.gpu()).unwrap();
        assert!((0.8 * transfer.dot_product()).abs_diff_eq(found.at(pixel), 2e-3));
    }
}

#[test]
fn the_comparison_has_every_technique_and_finds_the_hybrid_better_than_the_march() {
    let inputs = small("room", (48, 32), &["environment.map=sky", RSM], 1).inputs().clone();
    let mut rows = Vec::new();
    block_on(compare(&gpu(), &inputs, &Progress::default(), |row| rows.push(row))).unwrap();
    assert!(rows.iter().map(|row| row.technique).eq(CONTENDERS.iter().map(|it| it.name)));
    let error = |name| rows.iter().find(|row| row.technique == name).unwrap().error.unwrap();
    assert!(error("hybrid-raytraced") < 0.6 * error("screen") && rows.iter().all(|row| row.bytes > 0));

    let untraced = crate::render::FrameInputs { tracing: Default::default(), ..inputs };
    assert!(untraced.can_meet(Needs::RAYS).is_err());
}

#[test]
fn a_wall_that_is_lit_on_its_far_side_gives_the_rsm_no_light() {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::X * 2.0);
    builder.block("wall", Vec3::ONE, [-2.0, 0.0, 2.0], [2.0, 2.0, 2.2]);
    let scene = staged(builder, [0.0, 1.0, 0.0], [0.0, 0.0, -0.01], [0.0, 0.0, 1.0]);
    let mut engine = engine(scene, (32, 32), &["rsm.size=128", RSM], 4);
    let facing = Layer::of(&mut engine, "indirect").sum();
    change(&mut engine, &["light.direction=[0, 0, -1]"], 4);
    assert!(facing > 0.0 && Layer::of(&mut engine, "indirect").sum() < 1e-3 * facing);
}

#[test]
fn a_slopes_own_voxels_hardly_light_it() {
    let mut builder = SceneBuilder::default();
    builder.panel("slope", Vec3::ONE, Vec3::ZERO, Vec3::Z * 2.0, Vec3::new(2.0, 0.6, 0.0));
    builder.block("post", Vec3::ZERO, [1.8, -1.3, 1.8], [2.0, 2.0, 2.0]);
    let scene = staged(builder, [0.0, 1.0, 0.0], [0.0, 0.0, -0.01], [0.0, -1.0, 0.0]);
    let mut engine = engine(scene, (32, 32), &["voxels.cells=32", CONES], 1);
    let [bounce, direct] = ["indirect", "direct"].map(|view| Layer::of(&mut engine, view).sum());
    assert!(bounce < 0.015 * direct, "{bounce} of {direct}");
}

#[test]
fn a_hybrid_hands_over_a_ray_that_passes_behind_a_card_and_takes_no_light_from_its_front() {
    let mut engine = engine(super::card_before_a_wall(), (80, 80), &[HYBRID, "indirect.samples=32"], 1);
    let pixel = pixel_of(&engine, [0.75, 0.0, 0.0]);
    let rays = engine.trace(pixel, 0).unwrap().rays;
    assert!(rays.iter().any(|ray| ray.outcome == Outcome::Behind && ray.hand_over().is_some()));
    assert_eq!(Layer::of(&mut engine, "indirect").at(pixel), Vec3::ZERO);
}
