use super::*;
use crate::settings::{SPECS, Settings, Shape, Spec, Value};
use crate::testing::{Layer, change, engine, load};

fn corner(assignments: &[&str], frames: u32) -> Engine {
    engine(load("corner").unwrap().0, (48, 27), assignments, frames)
}

#[test]
fn accumulation_stops_at_its_goal_and_restarts_only_when_rays_would_differ() {
    let mut engine = corner(&["indirect.samples=2"], 3);
    engine.finish(drop).unwrap();
    assert_eq!((engine.rays_done(), engine.advance(u64::MAX)), (6, 0));

    change(&mut engine, &["picture.exposure=2", "passes.direct=false"], 3);
    assert!(engine.is_converged());
    for assignment in ["camera.fov=30", "light.direction=[0,-1,0]", "march.lift=false", "shadow.filter=hard"] {
        change(&mut engine, &[assignment], 3);
        assert_eq!(engine.rays_done(), 0, "{assignment}");
        engine.finish(drop).unwrap();
    }
}

#[test]
fn a_change_of_any_setting_gives_the_picture_that_a_fresh_start_would() {
    let lavish = [
        "shading.model=cook-torrance",
        "environment.map=sky",
        "occlusion.method=ssao",
        "fog.mode=linear",
        "march.method=linear",
        "shadow.filter=pcss",
        "movable.material=1",
    ];
    for start in [&[][..], &lavish] {
        let mut changed =
            engine(load("railing").unwrap().0, (48, 27), &[start, &["shadow.resolution=128"]].concat(), 2);
        let first = changed.inputs().clone();
        for spec in SPECS.iter().filter(|spec| spec.invalidates != Stage::Scene) {
            changed.set_inputs(first.clone(), 2);
            changed.finish(drop).unwrap();
            let mut inputs = first.clone();
            inputs.settings.apply(spec.key, &another_value(spec, &first.settings)).unwrap();
            changed.set_inputs(inputs.clone(), 2);
            let mut fresh = Engine::new(changed.gpu(), inputs, 2);
            assert!(Layer::of(&mut changed, "final").0 == Layer::of(&mut fresh, "final").0, "{}", spec.key);
        }
    }
}

fn another_value(spec: &Spec, settings: &Settings) -> Value {
    let (now, (low, high)) = ((spec.get)(settings), spec.range);
    let candidates: Vec<Value> = match spec.shape {
        Shape::Switch => vec![true.into(), false.into()],
        Shape::Choice(words) | Shape::Source(words, _) => words.iter().map(|&word| word.into()).collect(),
        Shape::Count | Shape::Index => vec![(low + 1.0).into(), low.into()],
        Shape::Point | Shape::Direction | Shape::Colour => vec![vec![0.3, 0.9, 0.6].into()],
        Shape::Variable => vec!["uv".into()],
        Shape::Uniforms => vec!["uMode=2".into()],
        Shape::Lamps => vec![toml::Value::Array(vec![toml::toml! { kind = "point" position = [0, 1, 1] }.into()])],
        Shape::Names => vec![vec!["the ball"].into()],
        Shape::Size => vec!["9x9".into()],
        _ => vec![0.3_f64.clamp(low, high).into(), high.into()],
    };
    let differs = |value: &Value| {
        let mut other = settings.clone();
        other.apply(spec.key, value).is_ok() && (spec.get)(&other) != now
    };
    candidates.into_iter().find(differs).unwrap()
}

#[test]
fn accumulating_averages_the_frames_and_without_it_only_the_last_counts() {
    let mut engine = corner(&[], 3);
    let accumulated = Layer::of(&mut engine, "indirect");
    let frames = [1, 2, 3].map(|frames| {
        change(&mut engine, &["passes.accumulate=false"], frames);
        Layer::of(&mut engine, "indirect")
    });
    assert!(frames[0].0 != frames[1].0 && accumulated.sum() > 0.0);
    for (pixel, value) in accumulated.pixels() {
        assert!(value.abs_diff_eq(frames.iter().map(|frame| frame.at(pixel)).sum::<glam::Vec3>() / 3.0, 1e-6));
    }
}

#[test]
fn final_is_the_sum_of_the_passes_that_are_on() {
    let mut engine = corner(&[], 2);
    let [both, direct, indirect] = ["final", "direct", "indirect-denoised"].map(|view| Layer::of(&mut engine, view));
    assert!(both.pixels().all(|(pixel, value)| value.abs_diff_eq(direct.at(pixel) + indirect.at(pixel), 1e-6)));
    change(&mut engine, &["passes.direct=false"], 2);
    assert!(Layer::of(&mut engine, "final").0 == indirect.0);
    change(&mut engine, &["passes.direct=true", "passes.indirect=false"], 2);
    assert!(Layer::of(&mut engine, "final").0 == direct.0);
}
