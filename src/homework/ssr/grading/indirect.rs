//! Task 3. Our march answers four of their rays, and what those add is fitted with the estimator and its wrong forms.
//! A fault that their direct light has too is expected here, and not reported again.

use std::collections::HashSet;

use glam::{IVec2, Vec3};

use super::direct::{Model, agrees};
use super::estimator::{Average, Estimator, Pdf, WrongPoint};
use super::examples::in_room;
use super::sampling;
use crate::homework::grading::diagnostic::{Diagnostic, not_judged, not_written};
use crate::homework::grading::statistics::{factor, median, plainest, share};
use crate::homework::ssr::examiner::{LightingRecord, MarchedRay};
use crate::homework::{Example, FindingId};
use crate::settings::Sampling;
use crate::trace::{digits, percent};

/// The light that the rays in some slots added to a pixel.
struct Observation<'a> {
    record: &'a LightingRecord,
    slots: Vec<usize>,
    added: Vec3,
    /// What the pixel had left before its colour was clamped.
    headroom: Vec3,
}

impl Observation<'_> {
    fn expected(&self, estimator: &Estimator) -> Vec3 {
        estimator.bounce(self.record, &self.slots).min(self.headroom)
    }

    fn ray(&self) -> &MarchedRay {
        &self.record.rays[self.slots[0]]
    }
}

/// `found` holds the pixels whose first ray's hit their own march finds too.
pub fn judge(records: &[LightingRecord], direct: Option<Model>, found: &HashSet<IVec2>) -> Vec<Diagnostic> {
    if let Some(fault) = sampling::judge(records) {
        return vec![fault];
    }
    let sound: Vec<_> = records.iter().filter(|it| !it.has_nan()).collect();
    let mut diagnostics = judge_light(&sound, direct, found);
    diagnostics.extend(sampling::repetition(records).or_else(|| sampling::shared_seed(&sound)));
    diagnostics
}

/// Observations of single rays, and of several together. Rays that graze, or hit at once, turn rounding into a large error.
fn observe<'a>(records: &[&'a LightingRecord], model: &Model) -> [Vec<Observation<'a>>; 2] {
    let (mut single, mut joint) = (Vec::new(), Vec::new());
    for &record in records {
        let direct = model.decode(record.direct);
        let seen =
            |slots, lit| Observation { record, slots, added: model.decode(lit) - direct, headroom: 1.0 - direct };
        let is_plain = |slot: &usize| {
            record.rays[*slot].distance > 0.3 && record.rays[*slot].direction.dot(record.surface.normal) > 0.1
        };
        let faces_sun = |slot: &usize| record.rays[*slot].lands_on.sun_cosine > 0.05;
        let hits: Vec<_> = (0..4).filter(|&slot| record.rays[slot].distance > 0.0).collect();
        single.extend(
            hits.iter().copied().filter(is_plain).filter(faces_sun).map(|slot| seen(vec![slot], record.rays[slot].lit)),
        );
        // A further bounce draws random numbers, which changes the later rays.
        if hits.len() > 1
            && !record.casts_from_hits()
            && hits.iter().all(is_plain)
            && hits.iter().any(|&slot| record.rays[slot].lands_on.visibility > 0.0)
        {
            joint.push(seen(hits, record.lit));
        }
    }
    [single, joint].map(|all| {
        let spacing = all.len() / 400 + 1;
        all.into_iter().step_by(spacing).collect()
    })
}

fn judge_light(records: &[&LightingRecord], direct: Option<Model>, found: &HashSet<IVec2>) -> Vec<Diagnostic> {
    let (model, sampling) = (direct.unwrap_or(Model::RIGHT), sampling::recognise(records.iter().copied()));
    let [single, joint] = observe(records, &model);
    let blocked = || vec![not_judged(tr!("It cannot be judged until the direct light is right."))];
    if single.len() < 50 {
        return blocked();
    }
    if single.iter().all(|it| it.added.abs().max_element() < 1e-7) {
        // The code may be there, and wrong.
        let right = Estimator::like(model, Sampling::Cosine);
        let example = example(&single, &joint, &right, None, FindingId::NotWritten, found);
        let unwritten = not_written(tr!("Its rays add no light yet.")).shown_at(example);
        return if direct.is_some() { vec![unwritten] } else { blocked() };
    }
    let fits = |estimator: &Estimator| {
        [&single, &joint].iter().all(|seen| {
            seen.iter().filter(|it| !agrees(it.added, it.expected(estimator))).nth(seen.len() / 16).is_none()
        })
    };
    // The forms that we know all cast as many rays from every pixel.
    let rays = records.iter().map(|it| it.samples).max().unwrap_or(1);
    let known = sampling.filter(|_| share(records, |it| it.samples == rays) > 0.85);
    let right = Estimator::like(model, sampling.unwrap_or(Sampling::Cosine));
    let fitting: Vec<_> = match known {
        Some(_) if fits(&right) => vec![right],
        Some(sampling) => Estimator::all(model, sampling).into_iter().filter(fits).collect(),
        None => Vec::new(),
    };
    let example = |estimator: Option<&Estimator>, id| example(&single, &joint, &right, estimator, id, found);
    let (brightness, unevenness) = against_ours(records, &model);
    let unexplained = |evidence: String, example| {
        vec![Diagnostic::new(
            FindingId::Unexplained,
            tr!("It is wrong in a way that we do not know. %{evidence}", evidence),
            example,
        )]
    };
    // Skipping rays is fine where the others make up for them.
    if let (part @ ..0.85, ..0.88) = (share(records, |it| it.samples > 0), brightness) {
        let idle = plainest(records.iter().filter(|it| it.samples == 0), |it| it.our_bounce.element_sum());
        let evidence =
            tr!("Only %{share} of the pixels cast rays, though all get bounced light.", share = percent(part));
        return unexplained(evidence, idle.map(|it| in_room(it, None)));
    }
    let Some(likeliest) = fitting.iter().min_by_key(|estimator| estimator.unlikeliness(&model)) else {
        return match symptom(&single, &joint, &right, &model, (brightness, unevenness)) {
            None => Vec::new(),
            Some(_) if direct.is_none() => blocked(),
            Some(evidence) => unexplained(evidence, example(None, FindingId::Unexplained)),
        };
    };
    let ids = likeliest.mistakes(&model);
    let mut rivals = fitting
        .iter()
        .filter(|it| it.unlikeliness(&model) == likeliest.unlikeliness(&model))
        .map(|it| it.mistakes(&model));
    if let Some(other) = rivals.find(|other| *other != ids) {
        let sum_of = |ids: &[FindingId]| ids.iter().map(FindingId::to_string).collect::<Vec<_>>().join(" + ");
        let evidence =
            tr!("The numbers fit either `%{one}` or `%{other}`.", one = sum_of(&ids), other = sum_of(&other));
        return vec![Diagnostic::new(
            FindingId::Unexplained,
            format!("{evidence} {}", in_all(brightness)),
            example(None, FindingId::Unexplained),
        )];
    }
    ids.into_iter()
        .map(|id| Diagnostic::new(id, evidence(id, likeliest, brightness, rays), example(Some(likeliest), id)))
        .collect()
}

/// What is wrong with an estimator that we do not know. Whatever its sampler, a right one gives each ray its hit's
/// colour and a weight that goes by its angle, adds the rays up, and has the right amount of light in the right place.
fn symptom(
    single: &[Observation],
    joint: &[Observation],
    right: &Estimator,
    model: &Model,
    (brightness, unevenness): (f32, f32),
) -> Option<String> {
    let carried = |it: &Observation| right.carried(it.record, it.ray());
    let weight = |it: &Observation| (it.added.y / carried(it).y.max(1e-9)).max(0.0);
    let miscoloured = share(single, |it| !agrees(it.added, weight(it) * carried(it)));
    let alone = |it: &Observation, slot: usize| model.decode(it.record.rays[slot].lit) - model.decode(it.record.direct);
    let unsummed = share(joint, |it| {
        !agrees(it.added, it.slots.iter().map(|&slot| alone(it, slot)).sum::<Vec3>().min(it.headroom))
    });
    let lit = single.iter().filter(|it| carried(it).y > 0.0);
    let mut by_angle: Vec<_> = lit.map(|it| (it.ray().direction.dot(it.record.surface.normal), weight(it))).collect();
    by_angle.sort_by(|a, b| a.0.total_cmp(&b.0));
    let neighbours: Vec<_> = by_angle.windows(2).map(|pair| (pair[0].1, pair[1].1)).collect();
    let is_erratic = share(&neighbours, |(a, b)| (a - b).abs() > 0.1 * a.max(*b)) > 0.25;
    let ratio = median(single.iter().map(|it| it.added.y / it.expected(right).y)).unwrap_or(1.0);
    let is_constant =
        share(single, |it| agrees(it.added / ratio, it.expected(right))) > 0.9 && (brightness - 1.0).abs() >= 0.12;
    Some(match () {
        () if unsummed > 0.1 => tr!("When several rays hit, the pixel does not get the sum of what each brings alone."),
        () if is_constant => {
            tr!("Each ray adds %{times} times what it should.", times = factor(ratio))
        }
        () if (brightness - 1.0).abs() >= 0.12 => in_all(brightness),
        () if miscoloured > 0.1 => {
            tr!("%{share} of the rays bring a colour that their hit does not have.", share = percent(miscoloured))
        }
        () if is_erratic => tr!("Rays that leave at the same angle count for different shares of their hits' light."),
        () if unevenness >= 0.2 => {
            tr!(
                "The bounce is right in all, but %{share} of it is in the wrong place.",
                share = percent(unevenness.into())
            )
        }
        () => return None,
    })
}

/// Their bounce over ours with the same direct light, and the share of it that lies on the wrong sides of the room.
fn against_ours(records: &[&LightingRecord], model: &Model) -> (f32, f32) {
    let mut sides = [[0.0; 2]; 6];
    for it in records {
        let (normal, slots) = (it.surface.normal, it.samples.min(4));
        let axis = normal.abs().max_position();
        let [theirs, ours] = &mut sides[2 * axis + usize::from(normal[axis] < 0.0)];
        let added =
            it.rays[..slots as usize].iter().map(|ray| (model.decode(ray.lit) - model.decode(it.direct)).element_sum());
        *theirs += added.sum::<f32>() * it.samples as f32 / slots.max(1) as f32;
        *ours += it.our_bounce.element_sum() * model.gain.powi(2);
    }
    let total = |read: fn(&[f32; 2]) -> f32| sides.iter().map(read).sum::<f32>();
    let expected = total(|side| side[1]).max(1e-9);
    (total(|side| side[0]) / expected, total(|side| (side[0] - side[1]).abs()) / expected)
}

/// A ray that adds far from what it should. The first of a run is the same whatever `SAMPLE_NUM` is. It is named only
/// if their own march finds its hit, since it would otherwise look right in the window.
fn example<'a>(
    single: &'a [Observation<'a>],
    joint: &'a [Observation<'a>],
    right: &Estimator,
    fitted: Option<&Estimator>,
    id: FindingId,
    found: &HashSet<IVec2>,
) -> Option<Example> {
    let needs_several =
        fitted.is_some_and(|it| matches!(it.average, Average::DividedEachHit)) && id == FindingId::AverageInLoop;
    let shows_it =
        |it: &&Observation| it.slots[0] == 0 && (id != FindingId::MissingShadow || it.ray().lands_on.visibility == 0.0);
    let is_wrong = |it: &&Observation| !agrees(it.added, it.expected(right));
    let [first, second] = if needs_several { [joint, single] } else { [single, joint] };
    let wrong = |seen: &'a [Observation<'a>]| Vec::from_iter(seen.iter().filter(shows_it).filter(is_wrong));
    let wrong = Some(wrong(first)).filter(|wrong| 16 * wrong.len() > first.len() / 4).unwrap_or_else(|| wrong(second));
    let error = |it: &&Observation| (it.added - it.expected(right)).abs().element_sum();
    let in_sight = plainest(wrong.iter().copied().filter(|it| found.contains(&it.record.pixel)), error);
    in_sight.map(|it| in_room(it.record, Some(0))).or_else(|| plainest(wrong, error).map(|it| in_room(it.record, None)))
}

fn in_all(brightness: f32) -> String {
    match brightness {
        ..-0.005 => tr!("Its rays take light away."),
        0.005..1e4 => tr!("In all, the bounce is %{times} times what it should be.", times = digits(brightness, 2)),
        1e4.. => tr!("The bounce is far too bright."),
        _ => tr!("Its rays add next to no light."),
    }
}

fn evidence(id: FindingId, estimator: &Estimator, brightness: f32, rays: u32) -> String {
    let what = match id {
        FindingId::MissingPi => tr!("One of the bounce's two reflections lacks its 1/π."),
        FindingId::MissingShadow => tr!("Rays take sunlight from surfaces that are in shadow."),
        FindingId::MissingCosine => tr!("A cosine is missing, where the ray starts or where it lands."),
        FindingId::DoubleCosine => tr!("A cosine counts twice, where the ray starts or where it lands."),
        FindingId::MissingPdf => tr!("Each ray adds its pdf times what it should."),
        FindingId::WrongPdf if estimator.pdf == Pdf::Multiplied && estimator.sampling == Sampling::Uniform => {
            return tr!("Each ray adds 1/(2π)² times what it should, as it does when the pdf multiplies.");
        }
        FindingId::WrongPdf if estimator.pdf == Pdf::Multiplied => {
            tr!("Each ray adds its pdf squared times what it should, as it does when the pdf multiplies.")
        }
        FindingId::DoubleAlbedo if estimator.repeat.is_some_and(|repeat| repeat.is_at_hit) => {
            tr!("The albedo of the surface that a ray hits counts twice.")
        }
        FindingId::DoubleAlbedo => tr!("The pixel's own albedo counts twice in its bounce."),
        FindingId::WrongPdf => tr!("Each ray is divided by the other sampler's pdf."),
        FindingId::WrongPoint => return wrong_point(estimator.point),
        FindingId::MissingAverage => {
            return tr!("With SAMPLE_NUM at %{rays}, each ray adds %{rays} times its share.", rays);
        }
        FindingId::AverageInLoop => {
            return tr!("With SAMPLE_NUM at %{rays}, the first ray and the last do not count alike.", rays);
        }
        FindingId::AverageOfHits => return tr!("The sum is divided by the number of hits."),
        _ => return in_all(brightness),
    };
    if estimator.average == Average::Right { format!("{what} {}", in_all(brightness)) } else { what }
}

fn wrong_point(WrongPoint { own_shadow, own_normal, own_albedo, hits_albedo }: WrongPoint) -> String {
    if hits_albedo {
        return tr!("The pixel reflects the ray's light with the hit's albedo, in place of its own.");
    }
    let values = [(own_shadow, tr!("shadow")), (own_normal, tr!("normal")), (own_albedo, tr!("albedo"))];
    let values: Vec<_> = values.into_iter().filter(|(is_own, _)| *is_own).map(|(_, name)| name).collect();
    tr!("The hit is lit with values of the pixel that cast the ray: %{values}.", values = values.join(", "))
}
