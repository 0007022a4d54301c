//! How good a first picture is. The score is a product of five merits, each from 0 to 1, so that one bad merit spoils
//! it. Coverage, variety and clearance need no light, and choose the finalists. Exposure and bounce choose among those
//! and among their lights.

use std::collections::HashMap;
use std::hash::Hash;

use super::Shot;
use super::preview::{Pixel, Preview};
use super::transport::Picture;

/// A subject that covers less of the picture than this is a speck.
pub const MIN_COVERAGE: f32 = 0.03;

// A merit is full once its measure reaches these. All but the faces are shares of the picture, or of its light.
const GOAL_SUBJECT_OUTSIDE: f32 = 0.12;
const GOAL_SUBJECT_INSIDE: f32 = 0.92;
const GOAL_COVERED: f32 = 0.58;
const GOAL_FACES: f32 = 150.0;
const GOAL_LIT: f32 = 0.35;
const GOAL_BOUNCE: f32 = 0.15;

/// Variety falls once more than this share of the subject faces one way.
const MAX_FACING: f32 = 0.45;
/// What is nearer than this share of the far walls' distance blocks the view.
const BLOCKING_DISTANCE: f32 = 0.2;
/// Parallel faces are told apart if they lie this share of the viewing distance apart.
const FACE_SPACING: f32 = 0.04;
/// Radiance below this fades into black, and irradiance above that counts as lit.
const BLACK: f32 = 0.03;
const LIT: f32 = 0.25;
const WASHED_OUT: f32 = 1.5;

/// Why a picture is no use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Empty,
    Flat,
    Black,
    NoBounce,
}

impl Fault {
    pub fn of(preview: &Preview, picture: &Picture) -> Option<Self> {
        let distance = preview.distance(0.5);
        let faults = [
            (Self::Empty, preview.subject_share() < 0.3 * MIN_COVERAGE),
            (Self::Flat, largest_share(preview.pixels.iter(), |pixel| face(pixel, distance)) > 0.95),
            (Self::Black, black_share(preview, picture) > 0.9),
            (Self::NoBounce, picture.bounce_share() < 0.02 * GOAL_BOUNCE),
        ];
        faults.into_iter().find(|(_, has_it)| *has_it).map(|(fault, _)| fault)
    }

    pub fn note(self, camera: &str) -> String {
        let fault = match self {
            Self::Empty => tr!("sees little of the model"),
            Self::Flat => tr!("sees only one flat surface"),
            Self::Black => tr!("gives a black picture"),
            Self::NoBounce => tr!("shows no bounced light"),
        };
        tr!("The file's camera “%{camera}” %{fault}, so another view opens. It is in the Scene menu.", camera, fault)
    }
}

/// From 0 at nothing to 1 at the goal and beyond.
pub fn reaching(measure: f32, goal: f32) -> f32 {
    (measure / goal).min(1.0)
}

/// The part of the score that needs no light.
pub fn composition(preview: &Preview, shot: &Shot) -> f32 {
    let clearance = if shot.is_inside { clearance(preview) } else { 1.0 };
    shot.preference * coverage(preview, shot) * variety(preview) * clearance
}

/// The rest of the score. It is never 0, so that the best of bad pictures can still be told.
pub fn lighting(preview: &Preview, picture: &Picture) -> f32 {
    const FLOOR: f32 = 0.01;
    let washed_out = mean_over_subject(preview, |index| f32::from(picture.radiance(index).max_element() > WASHED_OUT));
    let legible = (1.0 - black_share(preview, picture)) * (1.0 - washed_out);
    let exposure = legible.powi(3) * reaching(lit_share(preview, picture), GOAL_LIT);
    exposure.max(FLOOR * FLOOR) * reaching(picture.bounce_share(), GOAL_BOUNCE).powf(0.75).max(FLOOR)
}

/// A room should fill the picture. A model should be large in it, and stand on something.
fn coverage(preview: &Preview, shot: &Shot) -> f32 {
    let subject = preview.subject_share();
    if shot.is_inside {
        return reaching(subject, GOAL_SUBJECT_INSIDE).powi(4);
    }
    subject.sqrt() * reaching(subject, GOAL_SUBJECT_OUTSIDE) * reaching(preview.covered_share(), GOAL_COVERED).powi(2)
}

/// Viewpoint entropy (Vázquez and others 2001) counts the faces in sight, and counts a small one for less.
fn variety(preview: &Preview) -> f32 {
    let distance = preview.distance(0.5);
    let shares = shares(preview.on_subject(), |pixel| face(pixel, distance));
    let faces = shares.iter().map(|share| -share * share.ln()).sum::<f32>().exp();
    let facing = largest_share(preview.on_subject(), |pixel| pixel.hit.normal.round().as_ivec3());
    reaching(faces, GOAL_FACES).powf(0.4) * reaching(MAX_FACING, facing).powi(2)
}

/// Nothing should stand right before the lens, and the backs of walls are seldom meant to be seen.
fn clearance(preview: &Preview) -> f32 {
    let (near, count) = (BLOCKING_DISTANCE * preview.distance(0.8), preview.on_subject().count().max(1) as f32);
    let share =
        |holds: &dyn Fn(&Pixel) -> bool| preview.on_subject().filter(|pixel| holds(pixel)).count() as f32 / count;
    (1.0 - share(&|pixel| pixel.hit.distance < near)).powi(3) * (1.0 - 0.5 * share(&|pixel| pixel.hit.is_back))
}

/// The share of the subject that has direct light, which every lesson starts from.
pub fn lit_share(preview: &Preview, picture: &Picture) -> f32 {
    mean_over_subject(preview, |index| f32::from(picture.irradiance[index].max_element() > LIT))
}

/// What is black in any light is no fault of this one.
fn black_share(preview: &Preview, picture: &Picture) -> f32 {
    let black =
        |index: usize| BLACK.min(0.15 * preview.pixels[index].surface.albedo.max_element()).max(f32::MIN_POSITIVE);
    mean_over_subject(preview, |index| {
        1.0 - reaching(picture.radiance(index).max_element() + f32::MIN_POSITIVE, black(index))
    })
}

fn mean_over_subject(preview: &Preview, of_pixel: impl Fn(usize) -> f32) -> f32 {
    let on_subject = (0..preview.pixels.len()).filter(|&index| preview.pixels[index].is_subject);
    on_subject.clone().map(of_pixel).sum::<f32>() / on_subject.count().max(1) as f32
}

/// What the pixels of one flat face share: their material, and roughly their plane.
fn face(pixel: &Pixel, distance: f32) -> impl Eq + Hash + use<> {
    let height = pixel.hit.normal.dot(pixel.hit.position) / (FACE_SPACING * distance);
    (pixel.surface.material, (3.0 * pixel.hit.normal).round().as_ivec3(), height.round() as i32)
}

/// Of each group of pixels with the same key, from the smallest up.
fn shares<'a, K: Eq + Hash>(pixels: impl Iterator<Item = &'a Pixel>, key: impl Fn(&Pixel) -> K) -> Vec<f32> {
    let mut counts = HashMap::<K, u32>::new();
    pixels.for_each(|pixel| *counts.entry(key(pixel)).or_default() += 1);
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_unstable();
    let total: u32 = counts.iter().sum();
    counts.into_iter().map(|count| count as f32 / total as f32).collect()
}

fn largest_share<'a, K: Eq + Hash>(pixels: impl Iterator<Item = &'a Pixel>, key: impl Fn(&Pixel) -> K) -> f32 {
    shares(pixels, key).last().copied().unwrap_or(0.0)
}
