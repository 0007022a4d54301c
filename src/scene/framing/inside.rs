//! Shots from within a model's rooms, halls and streets. Such a place is a level floor with upright walls around it.

use glam::{DVec3, Vec3};

use super::preview::Preview;
use super::score::reaching;
use super::{Setup, Shot, heading};
use crate::scene::exposure::percentile;
use crate::scene::proxy::{Hit, ProxyTriangle};
use crate::scene::{Camera, Role, area_vector};

const FOV: f64 = 60.0;
/// How many points of the floors are tried, and how many of those that lie in a room get cameras.
const FLOOR_SAMPLES: usize = 160;
const STANDPOINTS: usize = 14;
const HEADINGS: u8 = 8;
/// Of so many level rays from an eye in a room, two thirds meet the subject and half meet an upright wall.
const WALL_RAYS: u8 = 12;
const MAX_WALL_TILT: f32 = 0.06;
/// The cosine between two normals of one flat wall.
const SAME_WALL: f32 = 0.999;
/// A room's walls are at least this share of the subject's width away, and it has this share of its height.
const MIN_SPACE: f32 = 0.02;
const MIN_HEADROOM: f32 = 0.04;
/// The inside is preferred by this much, if at least this share of the subject's ground plan is rooms.
const PREFERENCE: f32 = 8.0;
const INDOOR_SHARE: f32 = 0.3;
/// The camera stands this share of the way back to the wall, and a little higher for each length of its view.
const STEP_BACK: f64 = 0.8;
const RISE: f64 = 0.03;
/// A room with an open side is seen through that side, from where it still fills this share of the picture.
const OPEN_SIDE_FOV: f64 = 40.0;
const OPEN_SIDE_COVERAGE: f32 = 0.82;
const OPEN_SIDE_PREFERENCE: f32 = 1.3;

#[derive(Clone, Copy)]
struct Standpoint {
    eye: Vec3,
    /// The median distance to the walls.
    space: f32,
    headroom: f32,
}

pub fn shots(setup: &Setup) -> Vec<Shot> {
    let (scene, (floors, area_of_each)) = (setup.scene, floor_samples(setup));
    let rooms: Vec<_> = floors.iter().filter_map(|&point| standpoint(setup, point)).collect();
    let indoor_share =
        rooms.len() as f32 * area_of_each / (scene.subject.size().x * scene.subject.size().z).max(f32::MIN_POSITIVE);
    let preference = PREFERENCE * reaching(indoor_share, INDOOR_SHARE).powi(3);
    let mut shots = Vec::new();
    for way in [DVec3::NEG_Z, DVec3::Z, DVec3::NEG_X, DVec3::X] {
        if 2 * rooms.iter().filter(|it| setup.solid_hit(it.eye, -way.as_vec3()).is_none()).count() > rooms.len() {
            let (middle, way) = (scene.world_from_local(scene.subject.centre()), way - 2.0 * RISE * DVec3::Y);
            let camera = through_open_side(setup, middle, way.normalize());
            shots.push(Shot { camera, preference: OPEN_SIDE_PREFERENCE * preference, is_inside: true });
        }
    }
    let widest = rooms.iter().map(|room| room.space).fold(0.0, f32::max);
    for standpoint in spread_out(rooms) {
        let reach = |way: DVec3| setup.solid_hit(standpoint.eye, way.as_vec3()).map(|hit| f64::from(hit.distance));
        let (eye, space) = (scene.world_from_local(standpoint.eye), f64::from(standpoint.space));
        for way in (0..HEADINGS).map(|index| heading(360.0 * f64::from(index) / f64::from(HEADINGS), 0.0)) {
            let (ahead, behind) = (reach(way).unwrap_or(space), reach(-way).unwrap_or(0.0));
            // Any further back, the camera would have left by a door or a window.
            let behind = behind.min(2.0 * space);
            let position = eye - STEP_BACK * behind * way;
            let rise = (RISE * (behind + ahead)).min(0.25 * f64::from(standpoint.headroom));
            let camera = Camera::new(position + rise * DVec3::Y, eye + 0.5 * ahead * way, FOV);
            // A long view of a wide room shows more of the place.
            let shown = reaching((behind + ahead) as f32, scene.subject.diagonal()) * standpoint.space / widest;
            shots.push(Shot { camera, preference: preference * shown.sqrt(), is_inside: true });
        }
    }
    shots
}

/// Points just over the subject's level triangles, spread by area, and the area that each stands for.
fn floor_samples(Setup { scene, .. }: &Setup) -> (Vec<Vec3>, f32) {
    let area = |triangle: &ProxyTriangle| {
        let area = area_vector(triangle.corners);
        let two_sided = scene.materials.get(triangle.material as usize).is_some_and(|it| it.two_sided);
        let upward = if two_sided { area.y.abs() } else { area.y };
        let is_floor = scene.objects[triangle.object as usize].role == Role::Subject && upward > 0.9 * area.length();
        // A vast floor counts for no more than the subject's own footprint.
        if is_floor { upward.min(f64::from(scene.subject.size().x * scene.subject.size().z)) } else { 0.0 }
    };
    let spacing = scene.proxy.triangles.iter().map(area).sum::<f64>() / FLOOR_SAMPLES as f64;
    let (mut samples, mut owed, mut random) = (Vec::new(), 0.5 * spacing, fastrand::Rng::with_seed(0));
    for triangle in &scene.proxy.triangles {
        owed += area(triangle);
        while owed > spacing && samples.len() < FLOOR_SAMPLES {
            let [a, b, c] = triangle.corners;
            let point = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt());
            let within = scene.subject.min + scene.subject.size() * Vec3::new(random.f32(), 0.0, random.f32());
            let is_beside = !scene.subject.contains(point.with_y(scene.subject.min.y));
            samples
                .push(if is_beside { within.with_y(point.y) } else { point } + 2.0 * scene.proxy.tolerance * Vec3::Y);
            owed -= spacing;
        }
    }
    (samples, spacing as f32)
}

/// None if the point is in no room.
fn standpoint(setup: &Setup, point: Vec3) -> Option<Standpoint> {
    let (scene, size) = (setup.scene, setup.scene.subject.size());
    let floor = setup.solid_hit(point, Vec3::NEG_Y).filter(Hit::is_level)?.position;
    let headroom = setup.solid_hit(point, Vec3::Y).map_or(scene.subject.max.y, |hit| hit.position.y) - floor.y;
    let around = |eye: Vec3, elevation: f64| -> Vec<Hit> {
        // The offset keeps the rays off the seams of a room that lies along the axes.
        let ways =
            (0..WALL_RAYS).map(|index| heading(360.0 * (f64::from(index) + 0.23) / f64::from(WALL_RAYS), elevation));
        ways.filter_map(|way| setup.solid_hit(eye, way.as_vec3())).filter(|hit| scene.is_on_subject(hit)).collect()
    };
    let median = |walls: &[Hit]| percentile(walls.iter().map(|hit| hit.distance), 0.5);
    // Under the open sky the headroom says nothing, and the eye goes by the walls of the street.
    let eye = floor
        + (0.5 * headroom).min(0.7 * median(&around(floor + 0.2 * headroom * Vec3::Y, 0.0)).max(0.15 * headroom))
            * Vec3::Y;
    let walls = around(eye, 0.0);
    let (space, upright) = (median(&walls), walls.iter().filter(|hit| hit.normal.y.abs() < MAX_WALL_TILT).count());
    let is_enclosed = 3 * walls.len() >= 2 * usize::from(WALL_RAYS) && 2 * upright >= usize::from(WALL_RAYS);
    let is_roomy = space > MIN_SPACE * size.x.min(size.z) && headroom > MIN_HEADROOM * size.y;
    // From within a solid, all that shows is the backs of its faces, and perhaps the floor that it stands on.
    let is_front = |hit: &Hit| !hit.is_back && hit.position.y > floor.y + MIN_HEADROOM * headroom;
    let fronts =
        || [0.0, -12.0, -25.0, -45.0].into_iter().flat_map(|it| around(eye, it)).filter(is_front).take(2).count();
    // A building may be wound inside out, but then its walls are flat, which the hollow of a figure is not.
    let flat = walls.windows(2).filter(|pair| pair[0].normal.dot(pair[1].normal) > SAME_WALL).count();
    let is_built = 2 * walls.iter().filter(|hit| hit.is_back).count() < walls.len() || 2 * flat >= walls.len();
    (is_enclosed && is_roomy && is_built && fronts() == 2).then_some(Standpoint { eye, space, headroom })
}

/// The roomiest standpoints that keep away from each other.
fn spread_out(mut standpoints: Vec<Standpoint>) -> Vec<Standpoint> {
    standpoints.sort_by(|a, b| (b.space * b.headroom).total_cmp(&(a.space * a.headroom)));
    let mut kept = Vec::<Standpoint>::new();
    for standpoint in standpoints {
        if kept.len() < STANDPOINTS && kept.iter().all(|it| it.eye.distance(standpoint.eye) > 0.5 * it.space) {
            kept.push(standpoint);
        }
    }
    kept
}

fn through_open_side(setup: &Setup, target: DVec3, way: DVec3) -> Camera {
    const STEPS: u8 = 25;
    let back = |step: u8| target - f64::from(step) / f64::from(STEPS) * setup.scene.subject_size() * way;
    let cameras = (1..=STEPS).map(|step| Camera::new(back(step), target, OPEN_SIDE_FOV));
    let filled = cameras.take_while(|&camera| Preview::sketch(setup, camera).subject_share() >= OPEN_SIDE_COVERAGE);
    filled.last().unwrap_or(Camera::new(back(1), target, FOV))
}
