//! Task 2. Their march is sent along our directions: in the corner, where every hit can be found, and in the room,
//! where there are things to pass behind and edges to cross.

use std::collections::HashSet;

use glam::IVec2;

use super::examples::in_scene;
use crate::homework::FindingId;
use crate::homework::grading::diagnostic::{Diagnostic, not_judged, not_written};
use crate::homework::grading::statistics::{median, plainest, share};
use crate::homework::ssr::causes::MarchPart;
use crate::homework::ssr::examiner::MarchRecord;
use crate::settings::BuiltIn;
use crate::trace::{Outcome, format_number, percent};

/// The homework's scenes are a few units across, as ours are, so lengths here are absolute.
const NEAR_ENOUGH: f32 = 0.4;
/// A shorter reach loses most of the bounced light, and fails. A longer one that loses some gets advice.
const LEAST_REACH: f32 = 1.25;

/// Some of the rays in one scene.
struct Rays<'a>(BuiltIn, Vec<&'a MarchRecord>);

impl<'a> Rays<'a> {
    fn only(&self, test: impl Fn(&MarchRecord) -> bool) -> Self {
        Self(self.0, self.1.iter().copied().filter(|ray| test(ray)).collect())
    }

    fn share(&self, test: impl Fn(&MarchRecord) -> bool) -> f64 {
        share(&self.1, |ray| test(ray))
    }

    fn median(&self, read: impl Fn(&MarchRecord) -> f32) -> f32 {
        median(self.1.iter().map(|ray| read(ray))).unwrap_or(0.0)
    }

    /// A finding that these rays show. One that `main` itself cast can be traced in the window.
    fn show(&self, id: FindingId, evidence: String, strength: impl Fn(&MarchRecord) -> f32) -> Diagnostic {
        let own = self.only(MarchRecord::kept_its_direction);
        let ray = plainest(if own.1.is_empty() { &self.1 } else { &own.1 }, |ray| strength(ray));
        Diagnostic::new(
            id,
            evidence,
            ray.map(|ray| in_scene(self.0, ray.pixel, ray.kept_its_direction().then_some(ray.call))),
        )
    }
}

fn has_wall_in_sight(ray: &MarchRecord) -> bool {
    ray.true_distance > 0.15
}

fn error(ray: &MarchRecord) -> f32 {
    (ray.distance - ray.true_distance).hypot(ray.off_ray)
}

fn is_right(ray: &MarchRecord) -> bool {
    ray.is_hit() && !ray.met_own_surface() && error(ray) < NEAR_ENOUGH
}

/// The pixels whose own first ray their march follows to the right hit.
pub fn right_first_hits(rays: &[MarchRecord]) -> HashSet<IVec2> {
    rays.iter()
        .filter(|ray| ray.kept_its_direction() && is_right(ray) && error(ray) < 0.15)
        .map(|ray| ray.pixel)
        .collect()
}

/// One that stops behind an object has done so by choice.
fn gave_up(ray: &MarchRecord) -> bool {
    !ray.is_hit()
        && ray.gap < 0.0
        && ray.outcome == Outcome::OutOfSteps as u32
        && ray.reads > 0
        && ray.distance + 0.02 < ray.true_distance
}

pub fn judge(corner: &[MarchRecord], room: &[MarchRecord]) -> Vec<Diagnostic> {
    if corner.iter().chain(room).all(|ray| ray.reads == 0) {
        return vec![not_written(tr!("Its march reads no depth yet."))];
    }
    let all = Rays(BuiltIn::Corner, corner.iter().collect());
    let (inward, corner) = (all.only(MarchRecord::goes_inward), all.only(|ray| !ray.goes_inward()));
    let whole_room = Rays(BuiltIn::Room, room.iter().collect());
    if let Some(fault) =
        unset_hits(&corner).or_else(|| unset_hits(&whole_room)).or_else(|| main_fault(&corner, &inward))
    {
        return vec![fault];
    }
    let room = Rays(BuiltIn::Room, room.iter().filter(|ray| !ray.goes_inward() && !ray.met_own_surface()).collect());
    let must_hit = corner.only(|ray| has_wall_in_sight(ray) && !ray.met_own_surface());
    let mut diagnostics: Vec<_> =
        [reach(&must_hit, &room), stride(&must_hit), self_hits(&corner)].into_iter().flatten().collect();
    let is_short = diagnostics.iter().any(|diagnostic| diagnostic.id == FindingId::TooFewSteps);
    if diagnostics.iter().all(|diagnostic| diagnostic.advice)
        && let Some(fault) = unexplained(&corner.only(|ray| !(is_short && gave_up(ray))))
    {
        return vec![fault];
    }
    // A march that fails shows the other symptoms for that reason alone.
    if diagnostics.iter().any(|diagnostic| !diagnostic.advice) {
        diagnostics.retain(|diagnostic| !diagnostic.advice);
    } else {
        diagnostics.extend(missing_tests(&room));
    }
    diagnostics
}

fn unset_hits(rays: &Rays) -> Option<Diagnostic> {
    let hits = rays.only(MarchRecord::is_hit);
    let part =
        Some(hits.share(MarchRecord::hit_is_unset)).filter(|&part| part > 0.1 && 50 * hits.1.len() >= rays.1.len())?;
    let evidence =
        tr!("%{share} of its hits are reported at (0, 0, 0), wherever the march stopped.", share = percent(part));
    Some(hits.only(MarchRecord::hit_is_unset).show(FindingId::UnsetHit, evidence, |ray| ray.true_distance))
}

/// The part of a march that a finding leads to. For one with no name, its example ray's symptoms tell.
pub fn faulty_part(id: FindingId, ray: &MarchRecord) -> MarchPart {
    match id {
        FindingId::StalledMarch | FindingId::BackwardMarch => MarchPart::Advance,
        FindingId::StepTooLong => MarchPart::StepLength,
        FindingId::TooFewSteps => MarchPart::Reach,
        FindingId::UnsetHit => MarchPart::Hit,
        FindingId::ReversedDepthTest | FindingId::SelfHit => MarchPart::DepthTest,
        _ if ray.stray > 2.0 || ray.leaves_bracket() => MarchPart::Advance,
        _ if ray.first_read > NEAR_ENOUGH && ray.first_read > 4.0 * ray.later_stride => MarchPart::Start,
        _ if ray.is_hit() && (ray.distance - ray.last_read).hypot(ray.off_ray) > NEAR_ENOUGH => MarchPart::Hit,
        _ if gave_up(ray) => MarchPart::Reach,
        _ => MarchPart::DepthTest,
    }
}

/// One that leaves nothing else to judge.
fn main_fault(rays: &Rays, inward: &Rays) -> Option<Diagnostic> {
    let (reading, hits) = (rays.only(|ray| ray.reads > 0), rays.only(MarchRecord::is_hit));
    let (is_rare, by_truth) = (|count: usize| 50 * count < rays.1.len(), |ray: &MarchRecord| ray.true_distance);
    if hits.share(MarchRecord::hit_is_uv) > 0.8 && !is_rare(hits.1.len()) {
        return Some(not_judged(tr!(
            "Its march gives a place on the screen, and the grader needs the hit in world space."
        )));
    }
    let stays = |ray: &MarchRecord| ray.reads == 1 && ray.last_read.abs() < 1e-3 && ray.stray < 2.0;
    if reading.share(stays) > 0.95 && is_rare(hits.1.len()) {
        return Some(reading.show(
            FindingId::StalledMarch,
            tr!("It reads the depth only at the point where the ray starts."),
            by_truth,
        ));
    }
    if reading.share(|ray| ray.last_read < -1e-3 && ray.stray < 2.0) > 0.8 {
        return Some(reading.show(FindingId::BackwardMarch, tr!("Its steps lie behind the ray's origin."), by_truth));
    }
    let stops_in_front = rays.share(|ray| ray.is_hit() && ray.reads <= 2 && ray.gap < 1e-4 && ray.stray < 2.0);
    if stops_in_front > 0.7 && inward.share(|ray| ray.is_hit() && ray.gap > 1e-3) < 0.05 {
        let evidence = tr!(
            "%{share} of the rays hit at once, in front of the scene, and rays behind it do not.",
            share = percent(stops_in_front)
        );
        return Some(hits.show(FindingId::ReversedDepthTest, evidence, by_truth));
    }
    None
}

/// A short reach is named only if the march is sound as far as it goes.
fn reach(corner: &Rays, room: &Rays) -> Option<Diagnostic> {
    let light = |rays: &Rays| rays.1.iter().map(|ray| f64::from(ray.true_light)).sum::<f64>();
    let losses = [corner, room].map(|rays| (light(&rays.only(gave_up)) / light(rays).max(1e-9), rays.only(gave_up)));
    let (loss, short) = losses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (reach, rest) = (short.median(|ray| ray.distance), corner.only(|ray| !gave_up(ray)));
    let is_sound = short.median(|ray| ray.stray) < 2.0 && short.median(|ray| ray.stride) < 0.35 && reach > 0.0;
    let is_sound = is_sound && (rest.1.len() < corner.1.len() / 5 || rest.share(is_right) > 0.6);
    let evidence = tr!(
        "Rays give up after about %{reach}, which loses %{share} of the bounced light in `%{scene}`. A reach under %{least} fails.",
        reach = format_number(reach),
        least = LEAST_REACH,
        share = percent(loss),
        scene = short.0
    );
    let finding = short.show(FindingId::TooFewSteps, evidence, |ray| ray.true_light);
    (is_sound && loss > 0.1).then_some(Diagnostic { advice: reach >= LEAST_REACH, ..finding })
}

fn stride(must_hit: &Rays) -> Option<Diagnostic> {
    let (stride, late) = (must_hit.median(|ray| ray.stride), must_hit.only(MarchRecord::is_hit).median(error));
    let missed = must_hit.share(|ray| !ray.is_hit());
    // A march that halves its steps lands well, and is forgiven more misses.
    let is_coarse = stride >= 0.35 && (late > 0.175 || missed > if late < 0.11 { 0.4 } else { 0.15 });
    let is_notable = is_coarse || (stride > 0.2 && late > 0.11) || (stride >= 0.35 && missed > 0.15);
    if let Some(fault) = lost_way(must_hit).filter(|_| is_coarse || (stride >= 0.35 && missed > 0.25)) {
        return Some(fault);
    }
    let (stride_text, share) = (format_number(stride), percent(missed));
    let evidence = match missed > 0.95 {
        true => tr!("Steps are %{stride} long, so nearly every surface is missed.", stride = stride_text),
        false => tr!(
            "Steps are %{stride} long. Hits land %{late} from the surface, and %{share} of them are missed.",
            stride = stride_text,
            late = format_number(late),
            share
        ),
    };
    let finding = must_hit.show(FindingId::StepTooLong, evidence, |ray| if ray.is_hit() { error(ray) } else { late });
    (is_notable && must_hit.median(|ray| ray.stray) < 2.0).then_some(Diagnostic { advice: !is_coarse, ..finding })
}

/// Two faults that leave a long way between reads and miss surfaces, though the steps are not to blame.
fn lost_way(must_hit: &Rays) -> Option<Diagnostic> {
    let going_on = must_hit.only(|ray| ray.reads > 1);
    let first = going_on.median(|ray| ray.first_read);
    let (evidence, wrong) = match going_on.share(MarchRecord::leaves_bracket) {
        part @ 0.15.. => (
            tr!(
                "%{share} of the rays go back to before a point that they had found in front of the scene.",
                share = percent(part)
            ),
            going_on.only(|ray| ray.leaves_bracket() && !is_right(ray)),
        ),
        _ if going_on.share(|ray| ray.first_read > 4.0 * ray.later_stride) > 0.9 => (
            tr!("Its first step goes %{first} along the ray, past whatever is nearer.", first = format_number(first)),
            must_hit.only(|ray| ray.true_distance < ray.first_read),
        ),
        _ => return None,
    };
    Some(wrong.show(FindingId::Unexplained, evidence, |ray| ray.true_light))
}

/// Nearly every march has a few. More are advice. When it is most of them, the picture shows no bounce to speak of.
fn self_hits(rays: &Rays) -> Option<Diagnostic> {
    let part = Some(rays.share(MarchRecord::met_own_surface)).filter(|&part| part >= 0.05)?;
    let evidence = tr!("%{share} of the rays stop on the flat surface that they left.", share = percent(part));
    let finding = rays.only(MarchRecord::met_own_surface).show(FindingId::SelfHit, evidence, |ray| ray.true_light);
    Some(Diagnostic { advice: part < 0.6, ..finding })
}

/// None only if it finds most of what there is to find, and little else.
fn unexplained(rays: &Rays) -> Option<Diagnostic> {
    let rays = rays.only(|ray| !ray.met_own_surface());
    let (must_hit, free) = (rays.only(has_wall_in_sight), rays.only(|ray| ray.true_distance == 0.0));
    let is_invented = |ray: &MarchRecord| ray.is_hit() && (!ray.hit_off_screen() || ray.hit_is_unset());
    let (evidence, wrong) = match (must_hit.share(is_right), free.share(is_invented)) {
        (0.0, _) => (tr!("No ray with a wall in sight finds it."), must_hit),
        (right @ ..0.6, _) => (
            tr!("Only %{share} of the rays with a wall in sight find it.", share = percent(right)),
            must_hit.only(|ray| !is_right(ray)),
        ),
        (_, invented @ 0.3..) => (
            tr!("%{share} of the rays that meet nothing report a hit.", share = percent(invented)),
            free.only(is_invented),
        ),
        _ => return None,
    };
    Some(wrong.show(
        FindingId::Unexplained,
        tr!("It is wrong in a way that we do not know. %{evidence}", evidence),
        |ray| ray.true_light,
    ))
}

/// The tests that the homework does not ask for.
fn missing_tests(room: &Rays) -> Vec<Diagnostic> {
    let advise = |id, rays: &Rays, test: &dyn Fn(&MarchRecord) -> bool, least: f64, evidence: fn(String) -> String| {
        let part = Some(rays.share(test)).filter(|&part| part > least && rays.1.len() >= 10)?;
        Some(rays.only(test).show(id, evidence(percent(part)), |ray| ray.light_there))
    };
    let far_behind = room.only(|ray| ray.first_far_behind > 0.0 && ray.facing < 0.0);
    let stops_there =
        |ray: &MarchRecord| ray.is_hit() && (ray.last_read - ray.first_far_behind).abs() <= 1.5 * ray.stride;
    // `main` may be the one that turns such hits down.
    let main_takes_light = room.1.iter().any(|ray| ray.took_light());
    let from_behind = |ray: &MarchRecord| {
        let is_taken = (ray.took_light() && ray.kept_its_direction()) || !main_takes_light;
        ray.is_hit() && !ray.hit_off_screen() && ray.facing > 0.2 && ray.light_there > 0.0 && is_taken
    };
    let advice = [
        advise(FindingId::NoThickness, &far_behind, &stops_there, 0.5, |share| {
            tr!("%{share} of the rays that pass more than 1.5 behind an object count as hitting it.", share)
        }),
        advise(FindingId::UncheckedEdge, room, &MarchRecord::hit_off_screen, 0.002, |share| {
            tr!("%{share} of the rays hit something off screen or behind the camera.", share)
        }),
        advise(FindingId::BackFace, room, &from_behind, 0.0005, |share| {
            tr!("%{share} of the rays take light from a surface that faces away from them.", share)
        }),
    ];
    advice.into_iter().flatten().collect()
}
