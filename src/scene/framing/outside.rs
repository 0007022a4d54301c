//! Shots from all round a model.

use glam::{DVec3, Vec3, vec3};

use super::preview::{ASPECT, Preview};
use super::score::MIN_COVERAGE;
use super::{OTHER_SIDE, Setup, Shot, heading};
use crate::scene::proxy::Hit;
use crate::scene::{Camera, Role};

pub const FOV: f64 = 45.0;
/// Each of these tables has degrees or a size, and the preference for it. Models face +Z, which is azimuth 0.
const AZIMUTHS: [(f64, f32); 4] = [(30.0, 1.0), (65.0, 0.8), (115.0, 0.6), (155.0, 0.6)];
const ELEVATIONS: [(f64, f32); 2] = [(20.0, 1.0), (48.0, 0.55)];
/// From low down, the undersides that a ground lights come into sight.
const OVER_A_GROUND: (f64, f32) = (6.0, 0.9);
const FROM_BELOW: (f64, f32) = (-55.0, 0.25);
/// The picture's size, as a multiple of the subject's. Each closer one cuts more off.
const MARGINS: [f64; 3] = [1.12, 0.8, 0.55];
/// A model that is cut off looks worse than a place that is.
const CROPPED_MODEL: f32 = 0.35;
const CROPPED_PLACE: f32 = 0.65;
const MAX_FITTED_TRIANGLES: usize = 3000;

pub fn shots(setup: &Setup) -> Vec<Shot> {
    let (scene, bounds) = (setup.scene, setup.scene.subject.padded(setup.scene.proxy.tolerance));
    let triangles = scene.proxy.triangles.iter().filter(|it| scene.objects[it.object as usize].role == Role::Subject);
    let points = triangles.step_by(1 + scene.proxy.triangles.len() / MAX_FITTED_TRIANGLES).flat_map(|it| it.corners);
    let points: Vec<_> = points.filter(|&point| bounds.contains(point)).map(|it| scene.world_from_local(it)).collect();
    if points.is_empty() {
        return Vec::new();
    }
    let (further, cropped) =
        if setup.has_ground { (OVER_A_GROUND, CROPPED_MODEL) } else { (FROM_BELOW, CROPPED_PLACE) };
    let fitted = |closeness: usize| {
        let mut shots = Vec::new();
        for (elevation, for_elevation) in ELEVATIONS.into_iter().chain([further]) {
            for (azimuth, for_azimuth) in
                AZIMUTHS.into_iter().flat_map(|(turn, it)| [(turn, it), (-turn, OTHER_SIDE * it)])
            {
                let camera = Camera::around(&points, -heading(azimuth, elevation), FOV, ASPECT, MARGINS[closeness]);
                let preference = for_azimuth * for_elevation * cropped.powi(closeness as i32);
                shots.push(Shot { camera, preference, is_inside: false });
            }
        }
        shots
    };
    let whole = fitted(0);
    if whole.iter().all(|shot| Preview::sketch(setup, shot.camera).subject_share() < MIN_COVERAGE) {
        return whole.into_iter().map(|shot| close_in(setup, shot, points[points.len() / 3])).collect();
    }
    whole.into_iter().chain((1..MARGINS.len()).flat_map(fitted)).collect()
}

/// A model of small parts far apart is specks when seen whole, so this shows one part of it.
fn close_in(setup: &Setup, whole: Shot, part: DVec3) -> Shot {
    let back = whole.camera.position - whole.camera.target;
    let mut closer = (1..16).map(|halvings| Camera::new(part + back * 0.5_f64.powi(halvings), part, FOV));
    let camera = closer.find(|&camera| Preview::sketch(setup, camera).subject_share() >= 2.0 * MIN_COVERAGE);
    Shot { camera: camera.unwrap_or(whole.camera), ..whole }
}

/// Whether the model brings something to stand on, or is itself flat.
pub fn has_floor(setup: &Setup) -> bool {
    const SIDE: usize = 8;
    let (scene, subject) = (setup.scene, setup.scene.subject);
    let places = (0..SIDE * SIDE).map(|index| {
        subject.min + subject.size() * vec3((index % SIDE) as f32 + 0.5, 1.2, (index / SIDE) as f32 + 0.5) / SIDE as f32
    });
    let below = |place: Vec3| setup.solid_hit(place.with_y(subject.min.y + scene.proxy.tolerance), Vec3::NEG_Y);
    let over_surroundings = places.clone().filter(|&place| below(place).is_some_and(|hit| !scene.is_on_subject(&hit)));

    // A floor that is wound the wrong way has open air over it, which the bottom of a solid has not.
    let is_sheet = |hit: &Hit| setup.solid_hit(hit.position + scene.proxy.tolerance * hit.normal, Vec3::Y).is_none();
    let is_floor = |hit: Hit| hit.is_level() && (!hit.is_back || !scene.is_on_subject(&hit) || is_sheet(&hit));
    let over_floor = places.filter(|&place| setup.solid_hit(place, Vec3::NEG_Y).is_some_and(is_floor));
    // A base that the model covers does not show.
    let in_the_open = over_floor.clone().filter(|&place| setup.solid_hit(place, Vec3::Y).is_none());
    let quarters = |count: usize| 4 * count / (SIDE * SIDE);
    subject.is_flat()
        || quarters(over_surroundings.count()) >= 2
        || (quarters(over_floor.count()) >= 3 && quarters(in_the_open.count()) >= 1)
}
