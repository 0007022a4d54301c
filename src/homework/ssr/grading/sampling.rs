//! The first half of task 3: whether `main` casts rays, and where they go.

use glam::Vec3;

use super::examples::in_room;
use crate::homework::FindingId;
use crate::homework::grading::diagnostic::{Diagnostic, not_written};
use crate::homework::grading::statistics::{median, plainest, share};
use crate::homework::ssr::examiner::LightingRecord;
use crate::settings::Sampling;
use crate::trace::{format_number, percent};

/// A fault that leaves nothing to say about the rays' light.
pub fn judge(records: &[LightingRecord]) -> Option<Diagnostic> {
    let casting: Vec<_> = records.iter().filter(|it| it.samples > 0).collect();
    // A sample falls along the sun or the mirror direction now and then, and the other way round.
    let casting_share = casting.len() as f64 / records.len().max(1) as f64;
    if casting_share < 0.02 {
        return Some(not_written(match share(records, LightingRecord::casts_mirror_ray) > 0.5 {
            true => tr!("`main` casts only the mirror check's ray so far."),
            false => tr!("`main` casts no rays for the bounce yet."),
        }));
    }
    let has_nan = |it: &&LightingRecord| it.has_nan() && !it.terms.is_nan();
    if let part @ 0.01.. = share(&casting, has_nan) {
        let example = plainest(casting.iter().copied().filter(has_nan), |_| 0.0).map(|it| in_room(it, Some(0)));
        return Some(Diagnostic::new(
            FindingId::Nan,
            tr!("%{share} of the pixels are not a number.", share = percent(part)),
            example,
        ));
    }
    let sound: Vec<_> = casting.into_iter().filter(|it| !it.has_nan()).collect();
    origins(&sound).or_else(|| taken_for_points(&sound)).or_else(|| directions(&sound))
}

fn origins(records: &[&LightingRecord]) -> Option<Diagnostic> {
    let is_far = share(records, |it| it.starts_far_away()) > 0.5;
    let error = median(records.iter().map(|it| it.origin_error)).filter(|_| is_far)?;
    let example = plainest(records, |it| it.origin_error).map(|it| in_room(it, Some(0)));
    Some(Diagnostic::new(
        FindingId::Unexplained,
        tr!("Its rays start about %{error} away from their pixel's surface.", error = format_number(error)),
        example,
    ))
}

/// A unit vector that is taken for a point lies within 1 of the world's origin. So does the line of each such ray.
fn taken_for_points(records: &[&LightingRecord]) -> Option<Diagnostic> {
    let far: Vec<_> = records.iter().copied().filter(|it| it.surface.position.length() > 1.8).collect();
    let passes_the_origin = |it: &&LightingRecord| it.surface.position.cross(it.rays[0].direction).length() < 1.05;
    let evidence = tr!("Every ray lies on a line that passes near the world's origin, wherever its pixel is.");
    let example = plainest(&far, |it| it.surface.position.length()).map(|it| in_room(it, Some(0)));
    (far.len() > 100 && share(&far, passes_the_origin) > 0.97)
        .then(|| Diagnostic::new(FindingId::DirectionAsPoint, evidence, example))
}

/// Many rays that are spread evenly give bands in place of noise, which is a choice. A few give a wrong picture.
pub fn shared_seed(records: &[&LightingRecord]) -> Option<Diagnostic> {
    let floor: Vec<_> = records.iter().copied().filter(|it| it.surface.normal.y > 0.999 && it.samples > 0).collect();
    let middle = floor.get(floor.len() / 2)?;
    let is_the_same = |it: &&LightingRecord| it.rays[0].direction.abs_diff_eq(middle.rays[0].direction, 0.01);
    let evidence = tr!("Every pixel of the floor casts the same rays.");
    let finding = Diagnostic::new(FindingId::SharedSeed, evidence, Some(in_room(middle, Some(0))));
    let advice = middle.samples >= 16 && middle.sectors.count_ones() >= 10;
    (floor.len() > 100 && share(&floor, is_the_same) > 0.9).then_some(Diagnostic { advice, ..finding })
}

fn directions(records: &[&LightingRecord]) -> Option<Diagnostic> {
    let cosine = |it: &LightingRecord| it.rays[0].direction.dot(it.surface.normal);
    let deepest =
        || plainest(records.iter().filter(|it| cosine(it) < -0.02), |it| -cosine(it)).map(|it| in_room(it, Some(0)));
    let facing =
        |axis: Vec3| -> Vec<_> { records.iter().copied().filter(|it| it.surface.normal.dot(axis) > 0.999).collect() };
    let (floor, back_wall) = (facing(Vec3::Y), facing(Vec3::Z));
    let tilted: Vec<_> = records.iter().filter(|it| it.surface.normal.z < 0.5).collect();
    let is_around_z = tilted.len() > 100 && share(&tilted, |it| it.rays[0].direction.z > -1e-3) > 0.995;
    // Rays that all go one way may have a positive z by chance.
    let is_spread = |axis: Vec3| (0.2..0.8).contains(&share(&floor, |it| it.rays[0].direction.dot(axis) > 0.0));
    if is_around_z && is_spread(Vec3::X) && is_spread(Vec3::Y) {
        let evidence = tr!("Every ray goes toward the world's +Z, whichever way its surface faces.");
        return Some(Diagnostic::new(FindingId::LocalDirection, evidence, deepest()));
    }
    let (uneven, below) =
        (unevenness(&floor).or_else(|| unevenness(&back_wall)), share(records, |it| cosine(it) < -0.02));
    // Sampling the whole sphere wastes half of the rays, but is no mistake.
    let is_sphere = uneven.is_none() && (0.45..0.55).contains(&below);
    if below > 0.03 && !is_sphere {
        let evidence = tr!("%{share} of the rays go into their own surface.", share = percent(below));
        return Some(Diagnostic::new(FindingId::WrongBasis, evidence, deepest()));
    }
    shared_seed(records).map_or(uneven, |shared| Some(shared).filter(|shared| !shared.advice))
}

/// Of pixels that all face one way, so that they share their sectors.
fn unevenness(flat: &[&LightingRecord]) -> Option<Diagnostic> {
    let shares: Vec<_> = (0..16).map(|sector| share(flat, |it| it.sectors >> sector & 1 != 0)).collect();
    let empty = shares.iter().filter(|&&part| part < 0.06 * shares.iter().copied().fold(0.0, f64::max)).count();
    let evidence = tr!("Of 16 parts of the hemisphere, %{empty} get next to no rays.", empty);
    let example = flat.get(flat.len() / 2).map(|it| in_room(it, Some(0)));
    (flat.len() > 300 && empty >= 2).then(|| Diagnostic::new(FindingId::UnevenDirections, evidence, example))
}

pub fn repetition(records: &[LightingRecord]) -> Option<Diagnostic> {
    // The course's generator takes hundreds of rays to get stuck everywhere.
    if share(records, |it| it.repeats_its_ray() && it.samples <= 64) > 0.95 {
        let example = records.get(records.len() / 2).map(|it| in_room(it, Some(1)));
        return Some(Diagnostic::new(FindingId::RepeatedRay, tr!("All the rays of a pixel go the same way."), example));
    }
    let is_stuck = |it: &LightingRecord| it.repeats_its_ray() && it.samples >= 8;
    let part = Some(share(records, is_stuck)).filter(|&part| part >= 0.02)?;
    let evidence =
        tr!("By their last ray, %{share} of the pixels cast the same one again and again.", share = percent(part));
    let example = plainest(records.iter().filter(|it| is_stuck(it)), |_| 0.0).map(|it| in_room(it, Some(3)));
    Some(Diagnostic::new(FindingId::StuckGenerator, evidence, example))
}

/// Which of the homework's two samplers their directions come from, if either.
pub fn recognise<'a>(records: impl IntoIterator<Item = &'a LightingRecord>) -> Option<Sampling> {
    let records: Vec<_> = records.into_iter().filter(|it| it.samples > 0 && !it.has_nan()).collect();
    // A generator that gets stuck spoils the later rays. Otherwise all count, since they may be stratified.
    let is_stuck = share(&records, |it| it.repeats_its_ray()) >= 0.02;
    let cosine =
        |it: &&LightingRecord| if is_stuck { it.rays[0].direction.dot(it.surface.normal) } else { it.mean_cosine };
    let mean = records.iter().map(cosine).sum::<f32>() / records.len() as f32;
    // The means are 2/3 and 1/2, but the first number from the course's generator leans toward 0.
    let samplers = [(Sampling::Cosine, 0.68), (Sampling::Uniform, 0.485)];
    samplers.into_iter().find(|(_, expected)| (mean - expected).abs() < 0.06).map(|(sampling, _)| sampling)
}
