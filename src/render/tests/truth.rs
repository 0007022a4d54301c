use glam::{DVec3, Vec3, vec3};

use super::evaluate;
use crate::engine::Engine;
use crate::platform::{Progress, block_on};
use crate::render::{GpuScene, Needs, Tracing};
use crate::scene::builtin::builder::SceneBuilder;
use crate::scene::{Material, Vertex};
use crate::settings::Key;
use crate::testing::{Layer, change, engine, load, pixel_of, staged};
use crate::trace::{Fate, Outcome, Pixel, Ray, Verdict};

fn random_point(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0))
}

/// By the plane's equation and three edge tests, which is not how the shader does it.
fn brute_force(triangles: &[[DVec3; 3]], origin: DVec3, direction: DVec3) -> Option<f64> {
    let distance = |&[a, b, c]: &[DVec3; 3]| {
        let normal = (b - a).cross(c - a);
        let distance = (a - origin).dot(normal) / direction.dot(normal);
        let point = origin + distance * direction;
        let is_inside =
            [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
        (distance > 0.0 && is_inside).then_some(distance)
    };
    triangles.iter().filter_map(distance).min_by(f64::total_cmp)
}

#[test]
fn the_tree_walk_finds_what_brute_force_finds() {
    let mut random = fastrand::Rng::with_seed(3);
    for (count, scale) in [(1, 1.0), (600, 1e-3), (600, 1e3)] {
        let mut triangle = |index: usize| {
            let centre = random_point(&mut random);
            // Every third lies flat, so that its box has no height.
            let spread = vec3(1.0, f32::from(!index.is_multiple_of(3)), 1.0) * if count == 1 { 2.0 } else { 0.2 };
            [(); 3].map(|()| (centre + spread * random_point(&mut random)) * scale)
        };
        let triangles: Vec<[Vec3; 3]> = (0..count).map(&mut triangle).collect();
        let mut builder = SceneBuilder::default();
        triangles.iter().for_each(|corners| {
            builder.add("shard", Material::matte(Vec3::ONE), &corners.map(Vertex::at), &[[0, 1, 2]])
        });
        let engine = engine(staged(builder, [0.0, 0.0, 1.0], [0.0; 3], [0.0, -1.0, 0.0]), (1, 1), &[], 1);

        // Even results are a ray's origin; odd ones are its direction and the distance to its hit.
        let body = format!(
            "let a = white_pair(1u, i / 2u); let b = white_pair(2u, i / 2u); let c = white_pair(3u, i / 2u);
            let origin = (2.0 * vec3f(a, b.x) - 1.0) * {scale:?};
            let direction = select(normalize(vec3f(b.y, c) - 0.5), vec3f(0.0, -1.0, 0.0), i / 2u % 8u == 0u);
            let hit = trace_triangles(origin, direction, TraceOptions(INFINITELY_FAR, true, false, false, false, 0u, TRANSLUCENCY_SOLID));
            return select(vec4f(direction, select(-1.0, hit.distance, hit.found)), vec4f(origin, 0.0), i % 2u == 0u);"
        );
        let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(|corner| corner.as_dvec3())).collect();
        let mut hits = 0;
        for pair in evaluate(engine.renderer().commands(), &body, 2048).chunks(2) {
            let [origin, direction] = [pair[0], pair[1]].map(|part| Vec3::from_slice(&part).as_dvec3());
            let expected = brute_force(&triangles, origin, direction).unwrap_or(-1.0);
            assert!((f64::from(pair[1][3]) - expected).abs() <= 1e-3 * f64::from(scale), "{pair:?} against {expected}");
            hits += usize::from(expected > 0.0);
        }
        assert!(hits > if count == 1 { 10 } else { 300 }, "{hits}");
    }
}

/// A floor whose middle mirrors the camera's view up and away along (0, 1, −2), and cards in its path.
fn mirror(cards: &[(&str, [f32; 3], [f32; 2])], assignments: &[&str]) -> (Engine, Ray) {
    let mut builder = SceneBuilder::default();
    builder.panel("the floor", Vec3::splat(0.5), Vec3::ZERO, Vec3::Z, Vec3::X);
    for &(name, centre, [half_width, half_height]) in cards {
        builder.panel(name, Vec3::ONE, centre.into(), Vec3::X * half_width, Vec3::Y * half_height);
    }
    let assignments = [&["indirect.sampling=mirror"], assignments].concat();
    let engine = engine(staged(builder, [0.0, 2.0, 4.0], [0.0; 3], [0.0, -1.0, -1.0]), (161, 121), &assignments, 1);
    let ray = engine.trace(pixel_of(&engine, [0.0; 3]), 0).unwrap().rays.remove(0);
    (engine, ray)
}

const WALL: (&str, [f32; 3], [f32; 2]) = ("the wall", [0.0, 1.0, -2.0], [1.0, 0.5]);
/// In front of the ray, as the camera sees it, halfway to the wall.
const BAR: (&str, [f32; 3], [f32; 2]) = ("the bar", [0.0, 0.8, 0.0], [1.0, 0.05]);

#[test]
fn each_verdict_is_given_where_the_geometry_says() {
    let high_wall = ("the high wall", [0.0, 4.0, -8.0], [1.0, 1.0]);
    let screen = ("the screen", [0.0, 1.5, 1.0], [0.3, 0.1]);
    let linear = "march.method=linear";
    let cases: [(&[_], &[&str], _, &str, _); 8] = [
        (&[WALL, BAR], &[], Verdict::RightHit, "really meets the wall", None),
        (&[BAR], &[], Verdict::RightMiss, "really meets nothing", None),
        (
            &[WALL, BAR],
            &["march.thickness=5"],
            Verdict::FalseHit,
            "behind the bar, and really went on to the wall",
            Some("march.thickness"),
        ),
        (
            &[BAR],
            &[linear, "march.thickness_test=false"],
            Verdict::FalseHit,
            "behind the bar, and really meets nothing",
            Some("march.thickness_test"),
        ),
        (&[high_wall], &[], Verdict::OffScreen, "the high wall, 8.9", None),
        (&[WALL, screen], &[], Verdict::Hidden, "the wall, 2.2", None),
        (
            &[WALL],
            &[linear, "march.step=0.1", "march.steps=10"],
            Verdict::GaveUp,
            "went 1, but the wall",
            Some("march.steps"),
        ),
        (&[WALL], &[linear, "march.step=1.7"], Verdict::SteppedOver, "missed the wall", Some("march.step")),
    ];
    for (cards, assignments, verdict, words, blame) in cases {
        let (mut engine, ray) = mirror(cards, assignments);
        let judgement = ray.judgement(&engine.inputs().settings).unwrap();
        assert_eq!((ray.verdict, judgement.blame.map(Key::name)), (Some(verdict), blame), "{}", judgement.sentence);
        assert!(judgement.sentence.contains(words), "{}", judgement.sentence);

        let shown = Layer::of(&mut engine, "verdict").at(pixel_of(&engine, [0.0; 3])).powf(1.0 / 2.2) * 255.0;
        assert!(shown.abs_diff_eq(verdict.shade().map(f32::from).into(), 0.5), "{verdict:?}");
    }
}

#[test]
fn a_hit_is_right_within_two_pixels_of_the_true_one_and_false_from_three() {
    let engine = engine(load("railing").unwrap().0, (96, 54), &["indirect.samples=256", "march.thickness=1"], 1);
    let mut seen = [0; 4];
    for ray in (0..8).flat_map(|index| engine.trace(Pixel(24 + 6 * index, 40), 0).unwrap().rays) {
        let true_hit = ray.truth.filter(|truth| truth.fate == Fate::Visible).and_then(|truth| truth.hit);
        let (Outcome::Hit, Some(marched), Some(hit)) = (ray.outcome, ray.hit_pixel, true_hit) else { continue };
        let apart = (hit.screen.floor() - marched.centre().floor()).abs().max_element() as usize;
        assert_eq!(ray.verdict, Some(if apart <= 2 { Verdict::RightHit } else { Verdict::FalseHit }), "{apart}");
        seen.get_mut(apart).into_iter().for_each(|count| *count += 1);
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn the_ray_tracer_brings_back_hidden_light_unless_a_real_shadow_falls_on_it() {
    let screen = ("the screen", [0.0, 1.5, 1.0], [0.3, 0.1]);
    let (_, ray) = mirror(&[WALL, screen], &["march.method=raytraced"]);
    let hit = ray.truth.as_ref().unwrap().hit.as_ref().unwrap();
    assert!(
        hit.position.abs_diff_eq(DVec3::new(0.0, 1.0, -2.0), 0.03) && ray.truth.as_ref().unwrap().fate == Fate::Hidden
    );
    assert!(ray.contribution.abs_diff_eq(Vec3::splat(0.5 * 2.0 * 0.5_f32.sqrt() / std::f32::consts::PI), 1e-3));

    let awning = ("the awning", [0.0, 3.0, 0.0], [1.0, 0.3]);
    assert_eq!(mirror(&[WALL, awning], &["march.method=raytraced"]).1.contribution, Vec3::ZERO);
}

#[test]
fn the_explanation_adds_up_and_agrees_with_the_views() {
    let mut engine = engine(load("room").unwrap().0, (70, 45), &["passes.denoise=false"], 6);
    let [error, reference, picture, indirect, depth, steps] =
        ["error", "reference", "final", "indirect", "depth", "steps"].map(|view| Layer::of(&mut engine, view));
    let told = engine.renderer().explain().wait(engine.gpu()).unwrap().unwrap();
    let near = |a: f64, b: f64| assert!((a - b).abs() < 1e-4 * b.abs().max(1e-2), "{a} against {b}");
    for shares in [&told.fates[..], &told.verdicts, &told.outcomes] {
        near(shares.iter().sum(), 1.0);
    }
    near(told.true_light - told.lost.iter().sum::<f64>() + told.invented.iter().sum::<f64>(), told.marched_light);
    let channels = 3.0 * depth.pixels().filter(|(_, depth)| depth.x > 0.0).count() as f64;
    near(f64::from(indirect.sum()) / channels, told.marched_light);
    near(f64::from(steps.sum()) / channels, told.steps);
    near(error.0.iter().map(|error| f64::from(error.abs())).sum::<f64>() / channels, told.error);
    assert!(error.pixels().all(|(pixel, error)| error.abs_diff_eq(picture.at(pixel) - reference.at(pixel), 1e-5)));

    change(&mut engine, &["picture.cause=off-screen"], 6);
    let (harm, worst) = (Layer::of(&mut engine, "cause"), told.worst[Verdict::OffScreen as usize].unwrap());
    assert!(harm.pixels().all(|(_, value)| value.x <= harm.at(worst).x));
    assert!((0..6).any(|frame| engine.trace(worst, frame).unwrap().rays[0].verdict == Some(Verdict::OffScreen)));

    change(&mut engine, &["march.method=raytraced"], 6);
    assert!(
        Layer::of(&mut engine, "final").pixels().all(|(pixel, value)| value.abs_diff_eq(reference.at(pixel), 1e-4))
    );
}

#[test]
fn where_the_camera_sees_everything_further_bounces_agree_between_the_march_and_the_truth() {
    let mut engine = engine(load("corner").unwrap().0, (96, 54), &[], 48);
    let totals = ["hiz", "raytraced"].map(|method| {
        [1, 2, 4].map(|bounces| {
            change(&mut engine, &[&format!("march.method={method}"), &format!("indirect.bounces={bounces}")], 48);
            Layer::of(&mut engine, "indirect").sum()
        })
    });
    let [marched, traced] = totals;
    assert!(traced[1] > 1.1 * traced[0] && traced[2] > 1.01 * traced[1], "{traced:?}");
    assert!((0..3).all(|i| (marched[i] / traced[i] - 1.0).abs() < 0.03), "{totals:?}");
}

#[test]
fn without_the_ray_tracer_the_truth_says_why_and_all_else_works() {
    let mut engine = engine(load("corner").unwrap().0, (48, 27), &[], 2);
    let mut inputs = engine.inputs().clone();
    let mut builder = SceneBuilder::default();
    builder.add("heap", Material::matte(Vec3::ONE), &Vec3::AXES.map(Vertex::at), &vec![[0, 1, 2]; 2_000_001]);
    let heap =
        block_on(GpuScene::upload(engine.gpu(), staged(builder, [1.0; 3], [0.0; 3], [1.0; 3]), &Progress::default()))
            .unwrap();
    inputs.tracing = block_on(Tracing::prepare(engine.gpu(), &heap, &Progress::default()));
    engine.set_inputs(inputs, 2);

    let reason = engine.inputs().can_meet(Needs::TRUTH).unwrap_err().to_string();
    assert!(reason.contains("2000001 triangles") && reason.contains("at most 2000000"), "{reason}");
    assert!(Layer::of(&mut engine, "steps").sum() > 0.0 && Layer::of(&mut engine, "indirect").sum() > 0.0);
    assert_eq!(engine.trace(pixel_of(&engine, [0.0; 3]), 0).unwrap().rays[0].verdict, None);
}

#[test]
fn the_reference_is_denoised_as_the_final_picture_of_the_same_traced_rays_is() {
    for model in ["lambert", "cook-torrance"] {
        let assignments = [&format!("shading.model={model}"), "shading.roughness=0.2", "march.method=raytraced"];
        let mut engine = engine(load("room").unwrap().0, (64, 48), &assignments, 4);
        let traced = Layer::of(&mut engine, "final");
        change(&mut engine, &["march.method=hiz"], 4);
        let off = |engine: &mut _| {
            let reference = Layer::of(engine, "reference");
            reference.pixels().map(|(pixel, light)| (light - traced.at(pixel)).abs().element_sum()).sum::<f32>()
                / traced.sum()
        };
        assert!(off(&mut engine) < 2e-3, "{model}");
        change(&mut engine, &["passes.denoise=false"], 4);
        assert!(off(&mut engine) > 0.03, "{model}");
    }
}

#[test]
fn no_verdict_names_one_object_twice_or_gives_a_negative_length() {
    let (mut random, mut same_object) = (fastrand::Rng::with_seed(3), 0);
    for variant in [&[][..], &["march.thickness=0.5"], &["march.method=linear", "march.step=0.3", "march.refine=false"]]
    {
        let engine = engine(load("room").unwrap().0, (96, 72), &[variant, &["indirect.samples=32"]].concat(), 1);
        for ray in (0..40).flat_map(|_| engine.trace(Pixel(random.u32(..96), random.u32(..72)), 0).unwrap().rays) {
            let sentence = ray.judgement(&engine.inputs().settings).unwrap().sentence;
            let object = ray.true_hit().map_or("?", |hit| &hit.object);
            assert!(sentence.matches(object).count() < 2 && !sentence.contains(" -"), "{sentence}");
            same_object +=
                usize::from(ray.verdict == Some(Verdict::FalseHit) && ray.stopped_at.as_deref() == Some(object));
        }
    }
    assert!(same_object > 20, "{same_object}");
}
