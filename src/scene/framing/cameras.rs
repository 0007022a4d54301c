//! Places to look at a model from: all round it, and within any room in it.

use glam::{DVec3, Vec3, vec3};

use super::preview::{ASPECT, Preview};
use super::{Candidate, MIN_COVERAGE, Search, heading, percentile};
use crate::scene::proxy::Hit;
use crate::scene::{Camera, Role};

const OUTSIDE_FOV: f64 = 45.0;
const INSIDE_FOV: f64 = 60.0;
const DOORWAY_FOV: f64 = 40.0;
/// How many points of the subject's bounds are tried for a room, and how many of those that are in one are kept.
const ROOM_PROBES: u32 = 64;
const STANDPOINTS: usize = 8;

/// Cameras all round, above and below, each at three distances.
pub fn outside(search: &Search, preference: f32) -> Vec<Candidate> {
    let (scene, bounds) = (search.scene, search.scene.subject.padded(search.scene.proxy.tolerance));
    let triangles = scene.proxy.triangles.iter().filter(|it| scene.objects[it.object as usize].role == Role::Subject);
    let points = triangles.step_by(1 + scene.proxy.triangles.len() / 3000).flat_map(|triangle| triangle.corners);
    let points: Vec<_> = points.filter(|&point| bounds.contains(point)).map(|it| scene.world_from_local(it)).collect();
    if points.is_empty() {
        return Vec::new();
    }
    // glTF models face +Z.
    let around = [
        (30.0, 1.0),
        (-30.0, 0.95),
        (65.0, 0.8),
        (-65.0, 0.8),
        (115.0, 0.6),
        (-115.0, 0.6),
        (155.0, 0.6),
        (-155.0, 0.6),
    ];
    let level = around.map(|(azimuth, prior)| (azimuth, 20.0, prior));
    let raised = around.map(|(azimuth, prior)| (azimuth, 48.0, 0.55 * prior));
    // From low down, the undersides that the ground lights come into sight.
    let low =
        around.map(|(azimuth, prior)| (azimuth + 12.0, 6.0, 0.9 * prior)).into_iter().filter(|_| search.has_ground);
    let below = [(15.0, -55.0, 0.25)].into_iter().filter(|_| !search.has_ground);
    let angles = level.into_iter().chain(raised).chain(low).chain(below);
    let fitted = |margin: f64, closeness: f32| {
        let (points, angles) = (&points, angles.clone());
        angles.map(move |(azimuth, elevation, prior)| Candidate {
            camera: Camera::around(points, -heading(azimuth, elevation), OUTSIDE_FOV, ASPECT, margin),
            preference: preference * prior * closeness,
            is_inside: false,
        })
    };
    let whole: Vec<_> = fitted(1.12, 1.0).collect();
    if whole.iter().all(|it| Preview::sketch(search, it.camera).subject() < MIN_COVERAGE) {
        return whole.into_iter().map(|it| close_in(search, it, points[points.len() / 3])).collect();
    }
    // A model that is cut off looks worse than a place that is.
    let cropped = if search.has_ground { 0.35 } else { 0.65 };
    whole.into_iter().chain(fitted(0.8, cropped)).chain(fitted(0.55, cropped * cropped)).collect()
}

/// A model of small parts far apart is specks when seen whole, so show a part of it instead.
fn close_in(search: &Search, whole: Candidate, part: DVec3) -> Candidate {
    let back = whole.camera.position - whole.camera.target;
    let mut closer = (1..16).map(|halvings| Camera::new(part + back * 0.5_f64.powi(halvings), part, OUTSIDE_FOV));
    let camera = closer.find(|&camera| Preview::sketch(search, camera).subject() >= 2.0 * MIN_COVERAGE);
    Candidate { camera: camera.unwrap_or(whole.camera), ..whole }
}

/// Whether the model brings something to stand on, or is itself flat.
pub fn has_floor(search: &Search) -> bool {
    let (subject, size) = (search.scene.subject, search.scene.subject.max - search.scene.subject.min);
    let places =
        (0..64).map(|index| subject.min + size * vec3((index % 8) as f32 + 0.5, 1.2, (index / 8) as f32 + 0.5) / 8.0);
    let is_floor =
        |hit: Hit| hit.normal.y > 0.95 && (!hit.is_back || !search.scene.is_on_subject(&hit) || is_sheet(search, &hit));
    let floor = places.filter(|&place| solid_hit(search, place, Vec3::NEG_Y).is_some_and(is_floor));
    // A base that the model covers does not show.
    let open = floor.clone().filter(|&place| solid_hit(search, place, Vec3::Y).is_none());
    size.y < 0.02 * size.x.min(size.z) || (floor.count() > 48 && open.count() > 16)
}

/// A floor that is wound the wrong way has open air over it, which the bottom of a solid has not.
fn is_sheet(search: &Search, hit: &Hit) -> bool {
    solid_hit(search, hit.position + search.scene.proxy.tolerance * hit.normal, Vec3::Y).is_none()
}

/// Either side of any surface but a dome's.
fn solid_hit(Search { scene, hidden, .. }: &Search, origin: Vec3, direction: Vec3) -> Option<Hit> {
    scene.cast(origin, direction, f32::MAX, |it| !hidden[it.object] && scene.objects[it.object].role != Role::Dome)
}

/// From within the model, if much of it is a room: a level floor, with upright walls around.
pub fn inside(search: &Search) -> Vec<Candidate> {
    let (scene, subject) = (search.scene, search.scene.subject);
    // Roberts's low-discrepancy sequence, from the middle.
    let place = |index: u32| (0.5 + index as f32 * vec3(0.819_172_5, 0.671_043_6, 0.549_700_5)).fract();
    let probes = (0..ROOM_PROBES).map(|index| subject.min + (0.08 + 0.84 * place(index)) * (subject.max - subject.min));
    let mut standpoints: Vec<_> = probes.filter_map(|point| standpoint(search, point)).collect();
    if standpoints.len() < ROOM_PROBES as usize / 6 {
        return Vec::new();
    }
    // The middle stays if it is one, and after it those with the most room.
    standpoints[1..].sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut candidates = Vec::new();
    // A room with one side open is best seen through that side, from a little above its middle.
    for way in [DVec3::NEG_Z, DVec3::Z, DVec3::NEG_X, DVec3::X] {
        let is_open = |(eye, _): &&(Vec3, f32)| solid_hit(search, *eye, -way.as_vec3()).is_none();
        if 2 * standpoints.iter().filter(is_open).count() > standpoints.len() {
            let camera = doorway(search, scene.world_from_local(subject.centre()), (way - 0.08 * DVec3::Y).normalize());
            candidates.push(Candidate { camera, preference: 3.6, is_inside: true });
        }
    }
    for &(eye, _) in standpoints.iter().take(STANDPOINTS) {
        for eighth in 0..8_u8 {
            let way = heading(45.0 * f64::from(eighth), 0.0);
            let reach = |way: DVec3| solid_hit(search, eye, way.as_vec3()).map(|hit| f64::from(hit.distance));
            let (eye, ahead) = (scene.world_from_local(eye), reach(way).unwrap_or(0.3 * scene.subject_size()));
            let (camera, prior) = match reach(-way) {
                Some(behind) => {
                    let target = eye + 0.4 * ahead * way;
                    let position = eye - 0.8 * behind * way + 0.03 * (behind + ahead) * DVec3::Y;
                    (Camera::new(position, target, INSIDE_FOV), ((behind + ahead) / scene.subject_size()).sqrt())
                }

                None => (doorway(search, eye, way), 0.7),
            };
            candidates.push(Candidate { camera, preference: 1.3 * prior as f32, is_inside: true });
        }
    }
    candidates
}

/// Where a room is open: as far back as it still fills the picture.
fn doorway(search: &Search, eye: DVec3, way: DVec3) -> Camera {
    let cameras = (1..=28)
        .map(|step| Camera::new(eye - 0.04 * f64::from(step) * search.scene.subject_size() * way, eye, DOORWAY_FOV));
    let filled = cameras.clone().take_while(|&camera| Preview::new(search, camera, 12).subject() >= 0.82).last();
    filled.unwrap_or(Camera::new(eye - 0.04 * search.scene.subject_size() * way, eye, INSIDE_FOV))
}

/// The place for an eye over this point's floor, and how far the walls are from it. None if it is in no room.
fn standpoint(search: &Search, point: Vec3) -> Option<(Vec3, f32)> {
    let (subject, size) = (search.scene.subject, search.scene.subject.max - search.scene.subject.min);
    let floor = solid_hit(search, point, Vec3::NEG_Y).filter(|hit| hit.normal.y > 0.98)?;
    let headroom = solid_hit(search, point, Vec3::Y).map_or(subject.max.y, |hit| hit.position.y) - floor.position.y;
    let around = |eye: Vec3| -> Vec<Hit> {
        let ways = (0..12).map(|twelfth| heading(30.0 * f64::from(twelfth) + 7.0, 0.0).as_vec3());
        ways.filter_map(|way| solid_hit(search, eye, way)).filter(|hit| search.scene.is_on_subject(hit)).collect()
    };
    let space = percentile(around(floor.position + 0.5 * headroom * Vec3::Y).iter().map(|hit| hit.distance), 0.5);
    let eye = floor.position + (0.5 * headroom).min(space) * Vec3::Y;
    let walls = around(eye);
    // From within a solid, all that shows is the backs of its faces, and perhaps the floor that it stands on.
    let ways =
        (0..64).map(|index| heading(137.5 * f64::from(index), (f64::from(index) / 48.0 - 0.99).asin().to_degrees()));
    let seen = ways.filter_map(|way| solid_hit(search, eye, way.as_vec3()));
    let fronts = seen.filter(|hit| !hit.is_back && hit.position.y > floor.position.y + 0.02 * headroom).count();
    let upright = walls.iter().filter(|hit| hit.normal.y.abs() < 0.15).count();
    (walls.len() >= 8 && upright >= 6 && fronts >= 2 && space > 0.1 * size.x.min(size.z) && headroom > 0.1 * size.y)
        .then_some((eye, space))
}
