//! A file's first picture: one that shows its subject, well exposed, with a bounce to look at.
//!
//! Bounds alone cannot tell a closed room from a box, so the picture is found by trying. `inside` and `outside` propose
//! shots, `preview` draws each in a few hundred pixels, and `lighting` lights the best few in several ways. `score`
//! judges cameras and lights alike. The file's own camera wins, unless its picture has a fault that ours has not.

mod inside;
mod lighting;
mod outside;
mod preview;
mod score;
mod transport;

use glam::{DVec3, Vec3, dvec3};

use super::proxy::{Hit, offsets_over_view};
use super::{Camera, Opening, Role, Scene};
use crate::settings::Settings;
use lighting::Trial;
use preview::Preview;

/// How many of our shots are tried under every light, and how many of the file's.
const FINALISTS: usize = 10;
const FILE_CAMERAS: usize = 6;
const RUNNERS_UP: usize = 4;
/// Two shots are alike if their directions have this cosine, and they stand within this share of the subject's size.
const ALIKE_COSINE: f64 = 0.91;
const ALIKE_DISTANCE: f64 = 0.2;
/// Of two mirrored choices, the second is preferred this much less, so that rounding does not choose between them.
const OTHER_SIDE: f32 = 0.97;

/// A scene with its added ground shown or hidden.
struct Setup<'a> {
    scene: &'a Scene,
    has_ground: bool,
    hidden: Vec<bool>,
}

impl<'a> Setup<'a> {
    fn new(scene: &'a Scene, has_ground: bool) -> Self {
        Self {
            scene,
            has_ground,
            hidden: scene.hidden(&Settings { objects_ground: has_ground, ..Settings::default() }),
        }
    }

    /// Either side of any surface but a dome's.
    fn solid_hit(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let Self { scene, hidden, .. } = self;
        scene.cast(origin, direction, f32::MAX, |it| !hidden[it.object] && scene.objects[it.object].role != Role::Dome)
    }
}

#[derive(Clone, Copy)]
struct Shot {
    camera: Camera,
    /// Scales its score.
    preference: f32,
    is_inside: bool,
}

pub fn choose_opening(scene: &mut Scene) {
    complete_file_cameras(scene);
    let (own, ours) = trials(scene);
    let fault_of =
        |trial: &Trial| trial.fault.filter(|&fault| ours.first().is_some_and(|best| best.fault != Some(fault)));
    let kept = own.iter().position(|trial| fault_of(trial).is_none());
    scene.camera_note = own.first().and_then(fault_of).map(|fault| fault.note(&scene.catalogue.cameras[0].0));
    scene.notes.extend(scene.camera_note.clone());
    if let Some(dome) = scene.objects.iter().find(|object| object.role == Role::Dome) {
        scene.notes.push(tr!("%{name} is taken for a sky dome, which lets the sun through.", name = dome.name));
    }

    let mut ranked: Vec<_> = kept.map(|index| &own[index]).into_iter().chain(&ours).collect();
    let Some(&first) = ranked.first() else {
        let middle = scene.world_from_local(scene.subject.centre());
        let camera = Camera::new(middle + 1.5 * scene.subject_size() * heading(25.0, 20.0), middle, outside::FOV);
        scene.opening = Opening { camera, focus: middle, ..Opening::default() };
        return;
    };
    // The views always offer both the inside and the outside.
    if let Some(other_side) = ranked.iter().position(|trial| trial.shot.is_inside != first.shot.is_inside) {
        ranked.swap(other_side, other_side.min(RUNNERS_UP));
    }
    scene.automatic_strength = first.strength;
    scene.runners_up = ranked[1..].iter().take(RUNNERS_UP).map(|trial| trial.opening(scene)).collect();
    scene.opening = first.opening(scene);
}

/// Those of the file's cameras in their order, up to the first without a fault, and ours from the best down.
fn trials(scene: &Scene) -> (Vec<Trial>, Vec<Trial>) {
    let bare = Setup::new(scene, false);
    let inside = inside::shots(&bare);
    let outdoors = Setup::new(scene, !outside::has_floor(&bare));
    let setup = |shot: &Shot| if shot.is_inside { &bare } else { &outdoors };

    let mut own = Vec::<Trial>::new();
    for &(_, camera) in scene.catalogue.cameras.iter().take(FILE_CAMERAS) {
        let eye = scene.local_from_world(camera.position);
        let shot = Shot { camera, preference: 1.0, is_inside: !inside.is_empty() && scene.subject.contains(eye) };
        let sees_ground = inside.is_empty() && eye.y > scene.subject.min.y;
        own.push(lighting::best(if sees_ground { &outdoors } else { &bare }, shot));
        if own.last().is_some_and(|trial| trial.fault.is_none()) {
            break;
        }
    }

    let shots = inside.into_iter().chain(outside::shots(&outdoors));
    let mut ranked: Vec<_> =
        shots.map(|shot| (score::composition(&Preview::sketch(setup(&shot), shot.camera), &shot), shot)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut finalists = Vec::<Shot>::new();
    for (_, shot) in ranked.into_iter().filter(|(score, _)| *score > 0.0) {
        // Two places are kept for the other side of the walls.
        let has_room = finalists.iter().filter(|it| it.is_inside == shot.is_inside).count() + 2 < FINALISTS;
        if finalists.len() < FINALISTS && has_room && !finalists.iter().any(|it| is_alike(scene, it, &shot)) {
            finalists.push(shot);
        }
    }
    let mut ours: Vec<_> = finalists.into_iter().map(|shot| lighting::best(setup(&shot), shot)).collect();
    ours.sort_by(|a, b| b.score.total_cmp(&a.score));
    (own, ours)
}

fn is_alike(scene: &Scene, a: &Shot, b: &Shot) -> bool {
    let is_near = !a.is_inside || a.camera.position.distance(b.camera.position) < ALIKE_DISTANCE * scene.subject_size();
    a.is_inside == b.is_inside && is_near && a.camera.lens().forward.dot(b.camera.lens().forward) > ALIKE_COSINE
}

/// A glTF camera has no target to orbit, so it gets one near the subject's middle. It always has a near plane, which is
/// kept only if it cuts something away, because the automatic one lets the user move in closer.
fn complete_file_cameras(scene: &mut Scene) {
    const MAX_TESTED: usize = 256;
    let (middle, hidden) = (scene.world_from_local(scene.subject.centre()), scene.hidden(&Settings::default()));
    let mut cameras = std::mem::take(&mut scene.catalogue.cameras);
    for (index, (_, camera)) in cameras.iter_mut().enumerate() {
        let (forward, uncut) = (camera.lens().forward, Camera { near: None, ..*camera });
        let depth =
            |offset| Some(f64::from(scene.seen_at(&uncut, offset, &hidden)?.distance) / uncut.ray(offset).length());
        camera.near = camera
            .near
            .filter(|&near| index >= MAX_TESTED || offsets_over_view().filter_map(depth).any(|it| it < near));
        let min_distance = camera.near.unwrap_or(0.0) + 0.1 * scene.subject_size();
        camera.target = camera.position + forward * (middle - camera.position).dot(forward).max(min_distance);
    }
    scene.catalogue.cameras = cameras;
}

/// A unit vector, by degrees round from +Z toward +X and up from level.
fn heading(azimuth: f64, elevation: f64) -> DVec3 {
    let ((x, z), (y, level)) = (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    dvec3(x * level, y, z * level)
}
