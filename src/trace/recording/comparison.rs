//! A student's numbers beside those that a right solution gives for the same arguments.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Call, Recording, Role, SiteKind};
use crate::trace::{PixelTrace, Ray, Surface, figure, figures};

/// Marches differ in their steps and their thickness, so two hits count as one within this share of the ray's length,
/// kept between these two distances.
const NEAR_HIT: (f32, [f32; 2]) = (0.2, [0.1, 0.3]);

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Direct,
    /// What a function of this name returned.
    Result(Role, String),
    /// A function's name, and a parameter's.
    Argument(String, String),
    /// Of a ray, with the normal.
    Cosine,
    Contribution,
    RayCount,
}

/// From the least to the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Agrees,
    /// The numbers differ, but the pixel's light is right.
    Harmless,
    /// A right march is approximate too, so this is only a lead.
    Suspect,
    Differs,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub subject: Subject,
    /// Counted through all runs.
    pub ray: Option<u32>,
    /// The one whose line is to be looked at.
    pub entry: usize,
    /// Of the call, for a function's result.
    called_on: Option<usize>,
    /// Each is empty for a march that misses.
    pub yours: Vec<f32>,
    pub expected: Vec<f32>,
    pub agreement: Agreement,
    /// What the expected value is, in words and numbers.
    pub reason: String,
}

impl Comparison {
    pub fn title(&self) -> String {
        match &self.subject {
            Subject::Direct => tr!("Direct light"),
            Subject::Result(_, function) => function.clone(),
            Subject::Argument(function, name) => tr!("%{name} given to %{function}", name, function),
            Subject::Cosine => tr!("The ray's cos θ"),
            Subject::Contribution => tr!("The ray's contribution"),
            Subject::RayCount => tr!("Rays cast"),
        }
    }

    /// Tells the calls of one function apart.
    pub fn title_in_list(&self) -> String {
        self.called_on.map_or(self.title(), |line| format!("{} :{line}", self.title()))
    }

    /// Yours, and the expected.
    pub fn figures(&self) -> [String; 2] {
        [&self.yours, &self.expected].map(|numbers| match numbers[..] {
            [] => tr!("no hit"),
            [x, y, z] if self.subject == Subject::Direct || x != y || y != z => figures(Vec3::new(x, y, z)),
            [x, _, _] => figure(x),
            _ => numbers.iter().map(|&number| figure(number)).collect::<Vec<_>>().join(", "),
        })
    }

    pub fn is_colour(&self) -> bool {
        use Subject::*;
        matches!(self.subject, Direct | Contribution | Result(Role::Diffuse | Role::Light, _))
    }
}

/// The earliest of the most telling.
pub fn first_difference(comparisons: &[Comparison]) -> Option<&Comparison> {
    comparisons.iter().rev().filter(|it| it.agreement >= Agreement::Suspect).max_by_key(|it| it.agreement)
}

pub(super) fn agrees(yours: Vec3, expected: Vec3) -> bool {
    (yours - expected).abs().cmple(0.02 * expected.abs().max(yours.abs()) + 2e-4).all() && yours.is_finite()
}

fn agreement(is_right: bool) -> Agreement {
    if is_right { Agreement::Agrees } else { Agreement::Differs }
}

impl Ray {
    pub fn differs_from_expected(&self) -> bool {
        self.expected.is_some_and(|expected| !agrees(self.contribution, expected))
    }
}

/// What a reflection's terms must be asked about.
#[derive(Clone, Copy)]
struct Reflection {
    uv: Vec2,
    /// Where its light comes from.
    wi: Vec3,
}

struct Comparer<'a> {
    recording: &'a Recording,
    trace: &'a PixelTrace,
    spans: Vec<Range<usize>>,
    /// The function that applies the cosine. None if the caller does.
    cosine_in: Option<Role>,
    /// Each with the entry that puts it in order.
    found: Vec<(usize, Comparison)>,
}

impl Recording {
    /// In the order of the run. Only the trace's rays have their contributions compared.
    pub fn compare(&self, trace: &PixelTrace) -> Vec<Comparison> {
        if self.len() == 0 {
            return Vec::new();
        }
        let cosine_in = [Role::Diffuse, Role::Light].into_iter().find(|&role| self.applies_cosine(role));
        let mut comparer = Comparer { recording: self, trace, spans: self.ray_spans(), cosine_in, found: Vec::new() };
        comparer.direct_light();
        comparer.rays();
        let light_is_right = comparer.found.iter().all(|(_, it)| it.agreement < Agreement::Differs);
        self.calls.iter().filter(|call| call.role != Role::March).for_each(|call| comparer.term(call, light_is_right));
        comparer.found.sort_by_key(|(time, _)| *time);
        comparer.found.into_iter().map(|(_, comparison)| comparison).collect()
    }

    /// By the calls that can tell. If they fit neither way, it is taken to be in `EvalDiffuse`, as is usual.
    fn applies_cosine(&self, role: Role) -> bool {
        let calls = self.calls.iter().filter(|call| call.role == role);
        let fits = |call: &Call, cosine: f32| {
            agrees(call.yours.unwrap_or_default(), call.expected.unwrap_or_default() * cosine)
        };
        let votes: i32 =
            calls.map(|call| i32::from(fits(call, call.cosine.max(0.0))) - i32::from(fits(call, 1.0))).sum();
        votes > 0 || (votes == 0 && role == Role::Diffuse)
    }
}

impl Comparer<'_> {
    fn add(
        &mut self,
        subject: Subject,
        [time, entry]: [usize; 2],
        numbers: [&[f32]; 2],
        agreement: Agreement,
        reason: String,
    ) {
        let ray = self.spans.iter().position(|span| span.contains(&time)).filter(|_| subject != Subject::Direct);
        let (ray, [yours, expected]) = (ray.map(|index| self.number_of(index)), numbers.map(Vec::from));
        let called_on = matches!(subject, Subject::Result(..)).then(|| self.recording.site(time).line);
        self.found.push((time, Comparison { subject, ray, entry, called_on, yours, expected, agreement, reason }));
    }

    fn number_of(&self, ray: usize) -> u32 {
        self.recording.run * self.trace.rays_per_run.max(1) + ray as u32
    }

    fn own_uv(&self) -> Vec2 {
        let downward = self.trace.pixel.centre() / self.trace.size.as_vec2();
        Vec2::new(downward.x, 1.0 - downward.y)
    }

    fn expected_direct(&self) -> Vec3 {
        let light = |it: &Surface| it.albedo / PI * it.sun_cosine * it.irradiance * it.visibility;
        self.trace.surface.as_ref().map_or(Vec3::ZERO, light).min(Vec3::ONE)
    }

    /// Of the whole run.
    fn expected_light(&self) -> Vec3 {
        let count = self.trace.rays_per_run.max(1);
        let rays = self.trace.rays.iter().filter(|ray| ray.number / count == self.recording.run);
        self.expected_direct() + rays.filter_map(|ray| ray.expected).sum::<Vec3>() / count as f32
    }

    fn direct_light(&mut self) {
        let (recording, yours, expected) = (self.recording, self.trace.direct(), self.expected_direct());
        let is_right = agrees(yours, expected);
        // Without a loop, a ray's span is all of `main`.
        let is_looped = |span: &&Range<usize>| recording.site(span.start).kind == SiteKind::Turn;
        let is_outside = |entry: &usize| !self.spans.iter().filter(is_looped).any(|span| span.contains(entry));
        let calls: Vec<_> = recording.calls.iter().filter(|call| is_outside(&call.entry)).collect();
        let (entry, remark) = recording.blame_direct((0..recording.len()).filter(is_outside), yours, expected);
        if !is_right {
            self.arguments(&calls, Reflection { uv: self.own_uv(), wi: recording.sun }, None, true);
        }
        let reason = tr!(
            "ρ/π · cos θ · E · V, as the Pixel panel works it out. Yours is your colour when every ray misses, with its gamma undone."
        );
        self.add(
            Subject::Direct,
            [entry; 2],
            [yours.as_ref(), expected.as_ref()],
            agreement(is_right),
            reason + &remark,
        );
    }

    fn rays(&mut self) {
        let (recording, trace) = (self.recording, self.trace);
        for (index, march) in recording.marches().enumerate() {
            self.march(march);
            let ray = trace.rays.iter().find(|ray| ray.number == self.number_of(index));
            if let Some(ray) = ray.filter(|_| march.is_sample) {
                self.contribution(march, self.spans[index].clone(), ray);
            }
        }
        let (cast, due) = (self.spans.len() as f32, trace.rays_per_run.max(1) as f32);
        if cast < due && !recording.is_cut_short {
            let is_choice = |&entry: &usize| matches!(recording.site(entry).kind, SiteKind::Jump | SiteKind::Branch);
            let entry = (0..recording.len()).filter(|&entry| recording.depth(entry) == 1).rfind(is_choice);
            // Skipping rays at random is a right way to save time.
            let agreement = if cast == 0.0 { Agreement::Suspect } else { Agreement::Differs };
            let reason =
                tr!("Every surface gets bounced light, and each of its rays counts, whatever the others have found.");
            self.add(
                Subject::RayCount,
                [entry.unwrap_or(recording.len() - 1); 2],
                [&[cast], &[due]],
                agreement,
                reason,
            );
        }
    }

    fn march(&mut self, march: &Call) {
        let (recording, inside) = (self.recording, self.recording.inside(march.entry));
        if march.is_sample && (march.cosine < -0.01 || march.cosine.is_nan()) {
            let reason = tr!("A ray must leave its surface, so cos θ with the normal must be at least 0.");
            let made = recording.first_holding(0..inside.start, march.direction).unwrap_or(march.entry);
            self.add(Subject::Cosine, [inside.start, made], [&[march.cosine], &[0.0]], Agreement::Differs, reason);
        }
        let origin = self.trace.surface.as_ref().map_or(Vec3::ZERO, |surface| surface.position.as_vec3());
        let (share, [least, most]) = NEAR_HIT;
        let tolerance = march.expected.map_or(most, |hit| (share * hit.distance(origin)).max(least).min(most));
        let is_alike = match (march.yours, march.expected) {
            (Some(yours), Some(expected)) => yours.distance(expected) < tolerance,
            (yours, expected) => yours == expected,
        };
        let subject = Subject::Result(Role::March, recording.site(march.entry).name.clone());
        let hits = [&march.yours, &march.expected].map(|hit| hit.as_ref().map_or(&[][..], |hit| hit.as_ref()));
        let reason = tr!(
            "Where Bounce Lab's own march hits, along the same ray. A hit within %{tolerance} counts as the same. A right march differs on a few rays, but not on most.",
            tolerance = figure(tolerance)
        );
        let agreement = if is_alike { Agreement::Agrees } else { Agreement::Suspect };
        self.add(subject, [march.entry, recording.blame_march(march, inside)], hits, agreement, reason);
    }

    fn contribution(&mut self, march: &Call, span: Range<usize>, ray: &Ray) {
        let (recording, Some((expected, surface))) = (self.recording, ray.expected.zip(self.trace.surface.as_ref()))
        else {
            return;
        };
        let calls: Vec<_> = recording.calls.iter().filter(|call| span.contains(&call.entry)).collect();
        if ray.differs_from_expected() && march.yours.is_some() {
            let here = Reflection { uv: self.own_uv(), wi: march.direction };
            let there = Reflection { uv: march.uv, wi: recording.sun };
            self.arguments(&calls, there, Some(here), true);
            self.arguments(&calls, here, Some(there), false);
        }
        let reason = match march.yours {
            None => tr!("A ray that misses brings no light."),
            Some(_) => tr!(
                "ρ/π · cos θ / pdf · Lᵢ = (%{albedo})/π · %{cosine} / %{pdf} · (%{light}), where Lᵢ is the direct light at your hit. Yours is what the ray adds to your colour, times the number of rays.",
                albedo = figures(surface.albedo),
                cosine = figure(ray.cos_theta),
                pdf = ray.pdf_figure(),
                light = figures(ray.radiance)
            ),
        };
        let count = self.trace.rays_per_run.max(1) as f32;
        let unclamped = ray.pdf.map_or(expected, |pdf| surface.albedo / PI * ray.cos_theta / pdf * ray.radiance);
        let reason = match expected != Vec3::ZERO && !agrees(unclamped, expected) {
            true => {
                format!("{reason} {}", tr!("A colour stops at 1, which hides part of this. A darker pixel shows more."))
            }
            false => reason,
        };
        let (entry, remark) =
            recording.blame_ray(march, span.clone(), [ray.contribution, expected], count, self.expected_light());
        let numbers = [ray.contribution.as_ref(), expected.as_ref()].map(|numbers| &numbers[..]);
        self.add(
            Subject::Contribution,
            [span.end - 1, entry],
            numbers,
            agreement(!ray.differs_from_expected()),
            reason + &remark,
        );
    }

    /// Looks among the calls for those that a reflection needs, and reports the one that asks about something else.
    fn arguments(&mut self, calls: &[&Call], due: Reflection, other: Option<Reflection>, is_sunlit: bool) {
        let (size, has_cosine) = (self.trace.size.as_vec2(), self.cosine_in == Some(Role::Diffuse));
        let is_at = |call: &Call, it: Reflection| ((call.uv - it.uv) * size).length() < 1.5;
        let is_along = |call: &Call, it: Reflection| {
            call.role == Role::Light || !has_cosine || call.direction.normalize().dot(it.wi.normalize()) > 0.999
        };
        let serves = |call: &Call, it| is_at(call, it) && is_along(call, it);
        for role in [Role::Diffuse].into_iter().chain(is_sunlit.then_some(Role::Light)) {
            let mut free: Vec<_> = calls.iter().filter(|call| call.role == role).collect();
            if free.iter().any(|call| serves(call, due)) {
                continue;
            }
            let taken = free.iter().position(|call| role == Role::Diffuse && other.is_some_and(|it| serves(call, it)));
            taken.inspect(|&index| _ = free.remove(index));
            let nearest = free.iter().find(|call| is_at(call, due)).or(free.iter().find(|call| is_along(call, due)));
            let Some(call) = nearest.or(free.first()) else { continue };
            let (place, numbers, reason): (_, [&[f32]; 2], _) = match is_at(call, due) {
                true if is_sunlit => (
                    0,
                    [call.direction.as_ref(), due.wi.as_ref()],
                    tr!("The light that this surface reflects comes from the sun."),
                ),
                true => (
                    0,
                    [call.direction.as_ref(), due.wi.as_ref()],
                    tr!("The light that this surface reflects comes along the ray."),
                ),
                false if is_sunlit && other.is_some() => (
                    2,
                    [call.uv.as_ref(), due.uv.as_ref()],
                    tr!("This term belongs to the point that the ray has hit."),
                ),
                false => (2, [call.uv.as_ref(), due.uv.as_ref()], tr!("This term belongs to the pixel itself.")),
            };
            let parameter = self.recording.arguments(call.entry).take(place + 1).last();
            let name = |entry| self.recording.site(entry).name.clone();
            let subject = Subject::Argument(name(call.entry), parameter.map(name).unwrap_or_default());
            self.add(subject, [call.entry - 1, call.entry], numbers, Agreement::Differs, reason);
        }
    }

    fn term(&mut self, call: &Call, light_is_right: bool) {
        let (yours, plain) = (call.yours.unwrap_or_default(), call.expected.unwrap_or_default());
        let (has_cosine, slanted) = (self.cosine_in == Some(call.role), plain * call.cosine.max(0.0));
        let expected = if has_cosine { slanted } else { plain };
        let agreement = match agrees(yours, expected) || (call.cosine <= 0.0 && yours == Vec3::ZERO) {
            false if light_is_right => Agreement::Harmless,
            is_right => agreement(is_right),
        };
        let term = if call.role == Role::Diffuse { "ρ/π" } else { "E · V" };
        let reason = match has_cosine {
            true => tr!(
                "%{term} · cos θ, with cos θ = %{cosine}. If you apply the cosine elsewhere, it is %{other}.",
                term,
                cosine = figure(call.cosine.max(0.0)),
                other = figures(plain)
            ),
            false => tr!(
                "%{term}. If the cosine is applied here and nowhere else, it is %{other}.",
                term,
                other = figures(slanted)
            ),
        };
        let subject = Subject::Result(call.role, self.recording.site(call.entry).name.clone());
        self.add(subject, [call.entry, call.entry - 1], [yours.as_ref(), expected.as_ref()], agreement, reason);
    }
}
