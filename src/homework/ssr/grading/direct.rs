//! Task 1. Their picture with every ray missing is fitted with ρ/π · cos θ · E · V and its usual wrong forms.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use strum::VariantArray;

use super::examples::in_room;
use crate::homework::grading::diagnostic::{Diagnostic, not_judged, not_written};
use crate::homework::grading::statistics::{factor, median, plainest, share};
use crate::homework::ssr::examiner::LightingRecord;
use crate::homework::ssr::surface::SurfaceSample;
use crate::homework::{Example, FindingId};
use crate::trace::{format_number, percent};

/// The sun is so dim that little is clamped, even under several mistakes.
pub const IRRADIANCE: DVec3 = DVec3::new(0.12, 0.1, 0.08);

/// How they encode light for the screen.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Gamma {
    Homework,
    Square,
    Srgb,
    Twice,
    Never,
}

/// One way to compute direct light.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub gamma: Gamma,
    /// 1 unless the albedo is left encoded, or counts twice.
    pub albedo_power: f32,
    pub cosines: i32,
    pub has_shadow: bool,
    /// Times the right amount.
    pub gain: f32,
}

impl Model {
    pub const RIGHT: Self = Self { gamma: Gamma::Homework, albedo_power: 1.0, cosines: 1, has_shadow: true, gain: 1.0 };

    /// The light that they had, from their colour as the homework's gamma decodes it.
    pub fn decode(&self, shown: Vec3) -> Vec3 {
        match self.gamma {
            Gamma::Homework => shown,
            Gamma::Square => shown.powf(2.0 / 2.2),
            Gamma::Twice => shown.powf(2.2),
            Gamma::Never => shown.powf(1.0 / 2.2),
            Gamma::Srgb => {
                shown.powf(1.0 / 2.2).map(|v| if v < 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) })
            }
        }
    }

    pub fn light(&self, surface: &SurfaceSample) -> Vec3 {
        let visibility = if self.has_shadow { surface.visibility } else { 1.0 };
        let brdf = surface.albedo.powf(self.albedo_power) / PI;
        self.gain * brdf * surface.sun_cosine.powi(self.cosines) * IRRADIANCE.as_vec3() * visibility
    }
}

pub fn agrees(found: Vec3, expected: Vec3) -> bool {
    (found - expected).abs().cmple(0.035 * expected + 2e-5).all()
}

/// The form that fits nearly every pixel, if one does.
fn fit(seen: &[(Vec3, &LightingRecord)]) -> Option<Model> {
    let forms = Gamma::VARIANTS.iter().flat_map(|&gamma| [1.0, 1.0 / 2.2, 2.0].map(|power| (gamma, power)));
    let forms =
        forms.flat_map(|form| [1, 0, 2].map(|cosines| (form, cosines))).flat_map(|form| [(form, true), (form, false)]);
    let mut models = forms.filter_map(|(((gamma, albedo_power), cosines), has_shadow)| {
        let model = Model { gamma, albedo_power, cosines, has_shadow, gain: 1.0 };
        let gain = median(seen.iter().map(|(shown, it)| model.decode(*shown).y / model.light(&it.surface).y))?;
        // With a free gain, two or three false mistakes together can pass for a BRDF that we do not know.
        let is_plain = (gamma, albedo_power, cosines, has_shadow) == (Gamma::Homework, 1.0, 1, true);
        let gains = if albedo_power == 2.0 { [1.0, 1.0 / PI] } else { [1.0, PI] };
        let is_known = gains.iter().any(|known| (gain / known - 1.0).abs() < 0.05);
        Some(Model { gain, ..model }).filter(|_| is_known || (is_plain && gain > 1e-3))
    });
    models.find(|model| share(seen, |(shown, it)| agrees(model.decode(*shown), model.light(&it.surface))) > 0.97)
}

pub fn judge(records: &[LightingRecord], has_terms: bool) -> (Option<Model>, Vec<Diagnostic>) {
    let has_nan = |it: &LightingRecord| it.terms.is_nan() || (it.samples == 0 && it.has_nan());
    if let part @ 0.01.. = share(records, has_nan) {
        let example = plainest(records.iter().filter(|it| has_nan(it)), |_| 0.0).map(|it| in_room(it, None));
        return (
            None,
            vec![Diagnostic::new(
                FindingId::Nan,
                tr!("%{share} of the pixels are not a number.", share = percent(part)),
                example,
            )],
        );
    }
    let facing: Vec<_> = records.iter().filter(|it| it.surface.sun_cosine > 0.05 && !it.direct.is_nan()).collect();
    let sample = |read: fn(&LightingRecord) -> Vec3| -> Vec<_> {
        facing.iter().step_by(facing.len() / 900 + 1).map(|&record| (read(record), record)).collect()
    };
    let (drawn, terms) = (sample(|it| it.direct), sample(|it| it.terms));
    let is_black = |seen: &[(Vec3, _)]| seen.iter().all(|(light, _)| light.max_element() < 1e-7);
    let is_albedo = share(&drawn, |(light, it)| agrees(*light, it.surface.albedo)) > 0.9;
    let is_unlit = is_black(&drawn) || is_albedo;
    let left_out = || {
        not_written(tr!("`main` draws the bounce, but does not add the direct light."))
            .shown_at(sunlit_example(records))
    };
    if is_unlit && (!has_terms || is_black(&terms)) {
        let has_bounce = share(records, |it| it.lit.element_sum() > it.direct.element_sum() + 1e-6) > 0.05;
        return (
            None,
            vec![if has_bounce { left_out() } else { not_written(tr!("No sunlight reaches its picture yet.")) }],
        );
    }
    // `main` may be drawing something else for now, such as the mirror check.
    let seen = if is_unlit { &terms } else { &drawn };
    let Some(model) = fit(seen) else { return (None, unexplained(seen).into_iter().collect()) };
    let casts = |test: fn(&LightingRecord) -> bool| share(records, test) > 0.3;
    let diagnostic = match () {
        () if is_unlit && model.cosines == 0 => {
            return (
                None,
                vec![not_judged(tr!("`main` does not draw direct light, so the cosine may still be to come."))],
            );
        }
        () if is_unlit && casts(|it| it.samples > 0) => left_out(),
        () if !model.has_shadow && casts(LightingRecord::casts_sun_ray) => {
            not_judged(tr!("Its shadows come from rays toward the sun, which the grader makes miss."))
        }
        () => return (Some(model), mistakes(&model, &facing)),
    };
    (Some(model), vec![diagnostic])
}

fn is_sunlit(record: &LightingRecord) -> bool {
    record.surface.visibility == 1.0 && record.surface.sun_cosine > 0.05
}

fn sunlit_example(records: &[LightingRecord]) -> Option<Example> {
    plainest(records.iter().filter(|it| is_sunlit(it)), |it| it.surface.sun_cosine).map(|it| in_room(it, None))
}

/// `reversed` has their light when they are told that the sun lies the other way.
pub fn reversed_light(records: &[LightingRecord], reversed: &[LightingRecord]) -> Option<Diagnostic> {
    let lit_share = |records: &[LightingRecord]| {
        share(&Vec::from_iter(records.iter().filter(|it| is_sunlit(it))), |it| it.direct.max_element() > 1e-6)
    };
    let evidence = || tr!("Surfaces that face the sun are black. They light up when `uLightDir` is turned round.");
    (lit_share(records) < 0.05 && lit_share(reversed) > 0.95)
        .then(|| Diagnostic::new(FindingId::ReversedLight, evidence(), sunlit_example(records)))
}

/// Whether all is right but the number that stands for cos θ. `tilted` has their light when they are told of the sun
/// `other_sun`, under which a falloff with distance, say, would stay the same multiple of the right light.
pub fn wrong_cosine(records: &[LightingRecord], tilted: &[LightingRecord], other_sun: Vec3) -> Option<Diagnostic> {
    let in_place_of_cosine = |it: &LightingRecord| it.direct / Model { cosines: 0, ..Model::RIGHT }.light(&it.surface);
    let lit: Vec<_> = records.iter().filter(|it| is_sunlit(it)).collect();
    let is_like_a_cosine = |it: &&LightingRecord| {
        let number = in_place_of_cosine(it);
        agrees(number, Vec3::splat(number.y)) && number.y < 1.03
    };
    let pairs = tilted.iter().filter_map(|other| Some((*lit.iter().find(|it| it.pixel == other.pixel)?, other)));
    let changes: Vec<_> = pairs
        .map(|(it, other)| {
            let before = in_place_of_cosine(it).y / it.surface.sun_cosine;
            (in_place_of_cosine(other).y / it.surface.normal.dot(other_sun) / before - 1.0).abs()
        })
        .collect();
    let is_wrong = share(&lit, is_like_a_cosine) > 0.97 && share(&changes, |&change| change > 0.02) > 0.2;
    let worst = plainest(lit, |it| (in_place_of_cosine(it).y - it.surface.sun_cosine).abs()).filter(|_| is_wrong)?;
    let evidence = tr!(
        "At this pixel cos θ between the sun and the normal is %{expected}, and it uses %{found} instead.",
        expected = format_number(worst.surface.sun_cosine),
        found = format_number(in_place_of_cosine(worst).y)
    );
    Some(Diagnostic::new(FindingId::WrongCosine, evidence, Some(in_room(worst, None))))
}

fn unexplained(seen: &[(Vec3, &LightingRecord)]) -> Option<Diagnostic> {
    let error = |(light, it): &&(Vec3, &LightingRecord)| (*light - Model::RIGHT.light(&it.surface)).abs();
    let wrong = seen.iter().filter(|(light, it)| !agrees(*light, Model::RIGHT.light(&it.surface)));
    let worst = plainest(wrong, |it| error(it).element_sum())?;
    let ((light, record), channel) = (worst, error(&worst).max_position());
    let evidence = match Model::RIGHT.light(&record.surface)[channel] {
        0.0 => tr!("It draws light on surfaces that the sun does not reach."),
        _ if light[channel] < 1e-6 => tr!("It leaves surfaces black that the sun reaches."),
        expected => {
            tr!(
                "At this pixel it is %{times} times as bright as it should be.",
                times = format_number(light[channel] / expected)
            )
        }
    };
    let message = tr!("It is wrong in a way that we do not know. %{evidence}", evidence);
    Some(Diagnostic::new(FindingId::Unexplained, message, Some(in_room(record, None))))
}

fn mistakes(model: &Model, facing: &[&LightingRecord]) -> Vec<Diagnostic> {
    let lit = |it: &&LightingRecord| it.surface.visibility == 1.0;
    let slanted = |it: &&LightingRecord| lit(it) && it.surface.sun_cosine < 0.45;
    let mut diagnostics = Vec::new();
    let mut note = |id, message, test: &dyn Fn(&&LightingRecord) -> bool| {
        let example = plainest(facing.iter().copied().filter(test), |it| it.surface.albedo.element_sum());
        diagnostics.push(Diagnostic::new(id, message, example.map(|it| in_room(it, None))));
    };
    if model.albedo_power == 2.0 {
        note(FindingId::DoubleAlbedo, tr!("Its light goes by the square of the albedo."), &lit);
        return diagnostics;
    }
    let times = format_number(model.gain);
    if (model.gain / PI - 1.0).abs() < 0.05 {
        note(FindingId::MissingPi, tr!("It is %{times} times too bright at every angle.", times), &lit);
    } else if (model.gain - 1.0).abs() > 0.05 {
        note(
            FindingId::Unexplained,
            tr!("It is %{times} times as bright as it should be, at every angle.", times = factor(model.gain)),
            &lit,
        );
    }
    match model.cosines {
        0 => note(
            FindingId::MissingCosine,
            tr!("A surface at a slant to the sun is as bright as one that faces it."),
            &slanted,
        ),
        2 => note(FindingId::DoubleCosine, tr!("Light falls off as the square of cos θ."), &slanted),
        _ => {}
    }
    if !model.has_shadow {
        note(FindingId::MissingShadow, tr!("Surfaces in shadow get full sunlight."), &|it| {
            it.surface.visibility == 0.0
        });
    }
    if model.gamma == Gamma::Twice {
        note(FindingId::DoubleGamma, tr!("Its colours are the light to the power 1/4.84 instead of 1/2.2."), &lit);
    } else if model.albedo_power != 1.0 {
        note(
            FindingId::DoubleGamma,
            tr!("The albedo is used as it is stored, to the power 1/2.2, and then encoded again."),
            &lit,
        );
    } else if model.gamma == Gamma::Never {
        note(FindingId::MissingGamma, tr!("Its colours are linear light, so the picture is too dark."), &lit);
    }
    diagnostics
}
