//! A file's first picture: one that shows its subject, well exposed, with a bounce to look at.
//!
//! Bounds alone cannot tell a closed room from a box, or a card's face from its back. So this draws coarse previews of
//! the scene's proxy from many cameras, lights the best few in many ways, and keeps those with the highest scores.

mod cameras;
mod lighting;
mod preview;

use glam::{DVec3, Vec3, dvec3};

use super::{Camera, Opening, Role, Scene};
use crate::settings::Settings;
use lighting::Trial;
use preview::Preview;

/// A file's own camera is of no use unless the subject covers this share of its picture.
const MIN_COVERAGE: f32 = 0.03;
/// How many cameras are tried under every light.
const FINALISTS: usize = 10;
const RUNNERS_UP: usize = 4;

/// A scene as it is to be shown.
struct Search<'a> {
    scene: &'a Scene,
    has_ground: bool,
    hidden: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Candidate {
    camera: Camera,
    /// Scales its score.
    preference: f32,
    is_inside: bool,
}

pub fn choose_opening(scene: &mut Scene) {
    aim_file_cameras(scene);
    let mut trials = best_trials(scene).into_iter();
    let Some(first) = trials.next() else {
        let middle = scene.world_from_local(scene.subject.centre());
        let camera = Camera::new(middle + 1.5 * scene.subject_size() * heading(25.0, 20.0), middle, 45.0);
        scene.opening = Opening { camera, focus: middle, ..Opening::default() };
        return;
    };
    let cameras = &scene.catalogue.cameras;
    if !cameras.is_empty() && cameras.iter().all(|(_, camera)| *camera != first.camera) {
        scene.notes.push(tr!("The file's cameras see little of the model. They are in the Scene menu."));
    }
    if let Some(dome) = scene.objects.iter().find(|object| object.role == Role::Dome) {
        scene.notes.push(tr!("%{name} is taken for a sky dome, which lets the sun through.", name = dome.name));
    }
    scene.automatic_strength = first.lamp_strength;
    scene.runners_up = trials.take(RUNNERS_UP).map(|trial| trial.opening(scene)).collect();
    scene.opening = first.opening(scene);
}

/// The best first.
fn best_trials(scene: &Scene) -> Vec<Trial> {
    let search = |has_ground| Search {
        scene,
        has_ground,
        hidden: scene.hidden(&Settings { objects_ground: has_ground, ..Settings::default() }),
    };
    let inside = cameras::inside(&search(false));
    let is_lone = !cameras::has_floor(&search(false));
    let outside = cameras::outside(&search(is_lone), if inside.is_empty() { 1.0 } else { 0.2 });

    let own = scene.catalogue.cameras.iter().take(16).map(|(_, camera)| *camera);
    let own = own.map(|camera| Candidate { camera, preference: 1.0, is_inside: !inside.is_empty() });
    let own = own.clone().find(|it| Preview::sketch(&search(false), it.camera).subject() >= MIN_COVERAGE);
    let is_above = |it: Candidate| scene.local_from_world(it.camera.position).y > scene.subject.min.y;
    let own =
        own.map(|candidate| lighting::best(&search(is_lone && inside.is_empty() && is_above(candidate)), candidate));

    let searches = [search(is_lone), search(false)];
    let search = |candidate: &Candidate| &searches[usize::from(candidate.is_inside)];
    let candidates = inside.into_iter().chain(outside);
    let mut ranked: Vec<_> = candidates.map(|it| (Preview::sketch(search(&it), it.camera).merit(&it), it)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut finalists = Vec::<Candidate>::new();
    for (_, candidate) in ranked.into_iter().filter(|(merit, _)| *merit > 0.0) {
        // The last place is kept for a view from outside.
        let is_crowded = finalists.iter().filter(|it| it.is_inside).count() + 1 >= FINALISTS && candidate.is_inside;
        if finalists.len() < FINALISTS && !is_crowded && !finalists.iter().any(|it| is_alike(scene, it, &candidate)) {
            finalists.push(candidate);
        }
    }
    let mut trials: Vec<_> =
        finalists.into_iter().map(|candidate| lighting::best(search(&candidate), candidate)).collect();
    trials.sort_by(|a, b| b.score.total_cmp(&a.score));
    own.into_iter().chain(trials).collect()
}

fn is_alike(scene: &Scene, a: &Candidate, b: &Candidate) -> bool {
    let is_near = !a.is_inside || a.camera.position.distance(b.camera.position) < 0.25 * scene.subject_size();
    a.is_inside == b.is_inside && is_near && a.camera.lens().forward.dot(b.camera.lens().forward) > 0.91
}

/// A glTF camera has a direction but no target. Give it one near the subject's middle, to orbit.
fn aim_file_cameras(scene: &mut Scene) {
    let (middle, size) = (scene.world_from_local(scene.subject.centre()), scene.subject_size());
    for (_, camera) in &mut scene.catalogue.cameras {
        let forward = camera.lens().forward;
        camera.target = camera.position + forward * (middle - camera.position).dot(forward).max(0.1 * size);
    }
}

/// A unit vector, by degrees round from +Z toward +X and up from level.
fn heading(azimuth: f64, elevation: f64) -> DVec3 {
    let ((x, z), (y, level)) = (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    dvec3(x * level, y, z * level)
}

/// The value that this share of them lie below. 0 if there are none.
fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((share * values.len() as f32) as usize).or(values.last()).copied().unwrap_or(0.0)
}

fn mean_of_parts(colour: Vec3) -> f32 {
    colour.element_sum() / 3.0
}
