use glam::Vec3;

use super::{Particle, probe};
use crate::engine::Engine;
use crate::scene::builtin::builder::SceneBuilder;
use crate::testing::{Layer, change, engine, staged};
use crate::trace::{Fate, Pixel};

/// The fountain stands on a floor that fills the picture. A screen near the camera may hide half of that.
fn fountain(has_screen: bool) -> Engine {
    let mut builder = SceneBuilder::default();
    builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0);
    if has_screen {
        builder.panel("screen", Vec3::ONE, Vec3::new(-1.0, 3.5, 2.0), Vec3::Z * 1.5, Vec3::X);
    }
    engine(staged(builder, [0.0, 4.0, 2.0], [0.0; 3], [0.0, -1.0, 0.0]), (160, 120), &["particles.enabled=true"], 1)
}

fn all(engine: &Engine) -> Vec<Particle> {
    engine.renderer().probe(probe, Pixel(0, 0)).unwrap().wait(engine.gpu()).unwrap()
}

#[test]
fn they_bounce_off_a_floor_in_sight_and_fall_through_a_hidden_one() {
    let open = all(&fountain(false));
    assert!(open.iter().all(|it| it.position.y > 0.0 && it.fell_through().is_none()));
    assert!(open.iter().filter(|it| it.bounces > 0).count() > open.len() / 3);

    let screened = all(&fountain(true));
    assert!(screened.iter().all(|it| (it.position.y < 0.0) == it.fell_through().is_some()));
    let fallen: Vec<_> = screened.iter().filter_map(|it| Some((it.position.x, it.fell_through()?))).collect();
    assert!(fallen.len() > 50 && fallen.iter().all(|&(x, fate)| x < 0.0 && fate == Fate::Hidden), "{fallen:?}");
}

#[test]
fn a_frame_is_the_same_however_it_is_reached_and_changes_no_light() {
    let mut engine = fountain(false);
    let (first, light) = (all(&engine), Layer::of(&mut engine, "final").0);
    let heights = [61, 62, 63].map(|frame| {
        change(&mut engine, &[&format!("particles.frame={frame}")], 1);
        assert!(engine.is_converged());
        all(&engine).iter().map(|it| it.position.y).collect::<Vec<_>>()
    });
    // In free flight, every particle has the same acceleration.
    let flying = (0..first.len()).filter(|&index| first[index].age < 20);
    let pulls: Vec<_> = flying.map(|index| heights[0][index] - 2.0 * heights[1][index] + heights[2][index]).collect();
    assert!(pulls[0] < 0.0 && pulls.iter().all(|pull| (pull / pulls[0] - 1.0).abs() < 0.01), "{pulls:?}");
    change(&mut engine, &["particles.frame=60"], 1);
    assert!(all(&engine) == first && Layer::of(&mut engine, "final").0 == light);
}

#[test]
fn soft_particles_fade_where_they_near_the_floor() {
    let mut engine = fountain(false);
    change(&mut engine, &["particles.size=4"], 1);
    let soft = Layer::of(&mut engine, "particles").sum();
    change(&mut engine, &["particles.soft=false"], 1);
    assert!((0.3..0.99).contains(&(soft / Layer::of(&mut engine, "particles").sum())));
}

#[test]
fn a_bounce_gives_back_three_fifths_of_the_speed() {
    let mut engine = fountain(false);
    let [falling, landing, bounced, rising] = [60, 61, 62, 63].map(|frame| {
        change(&mut engine, &[&format!("particles.frame={frame}")], 1);
        all(&engine)
    });
    let climb = |before: &[Particle], after: &[Particle], at: usize| after[at].position.y - before[at].position.y;
    let first_bounces = (0..falling.len()).filter(|&at| (landing[at].bounces, bounced[at].bounces) == (0, 1));
    let shares: Vec<_> =
        first_bounces.map(|at| -climb(&bounced, &rising, at) / climb(&falling, &landing, at)).collect();
    assert!(!shares.is_empty() && shares.iter().all(|share| (share - 0.6).abs() < 0.03), "{shares:?}");
}
