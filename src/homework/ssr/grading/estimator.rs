//! The bounce's Monte Carlo estimator, in its right form and its usual wrong ones.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use strum::VariantArray;

use super::direct::Model;
use crate::homework::FindingId;
use crate::homework::ssr::examiner::{LightingRecord, MarchedRay};
use crate::homework::ssr::surface::SurfaceSample;
use crate::settings::Sampling;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Pdf {
    Right,
    Missing,
    OfTheOtherSampler,
    Multiplied,
}

/// One surface's albedo counts once more, and with it its 1/π and its cosine, up to so many `factors` in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    pub is_at_hit: bool,
    factors: usize,
}

/// What becomes of the rays' sum.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Average {
    Right,
    Missing,
    OverHits,
    DividedEachTurn,
    DividedEachHit,
    AddedEachTurn,
    DividedAndAddedEachTurn,
}

/// Which values are read at the wrong end of the ray.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WrongPoint {
    pub own_shadow: bool,
    pub own_normal: bool,
    pub own_albedo: bool,
    /// The hit's albedo stands for the pixel's.
    pub hits_albedo: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimator {
    pub sampling: Sampling,
    at_hit: Model,
    cosines: i32,
    pub pdf: Pdf,
    pub repeat: Option<Repeat>,
    pub average: Average,
    pub point: WrongPoint,
    gain: f32,
    /// What their BRDF has for 1/π.
    brdf_scale: f32,
}

impl Estimator {
    /// An estimator with the same faults as the student's direct light, and no others.
    pub fn like(direct: Model, sampling: Sampling) -> Self {
        Self {
            sampling,
            at_hit: Model { gain: 1.0, ..direct },
            cosines: 1,
            pdf: Pdf::Right,
            repeat: None,
            average: Average::Right,
            point: WrongPoint::default(),
            gain: direct.gain.powi(2),
            brdf_scale: direct.gain / PI,
        }
    }

    pub fn all(direct: Model, sampling: Sampling) -> Vec<Self> {
        let mut all = vec![Self::like(direct, sampling)];
        let mut vary = |count: usize, change: &dyn Fn(&mut Self, usize)| {
            let varied = |(mut estimator, way)| {
                change(&mut estimator, way);
                estimator
            };
            all = all.iter().flat_map(|&estimator| (0..count).map(move |way| (estimator, way))).map(varied).collect();
            // With more, false mistakes together can pass for one that we do not know.
            all.retain(|estimator| estimator.mistakes(&direct).len() <= 3);
        };
        vary(3, &|it, way| it.cosines = way as i32);
        vary(3, &|it, way| it.at_hit.cosines = way as i32);
        vary(2, &|it, way| it.at_hit.has_shadow = way == 0);
        vary(Pdf::VARIANTS.len(), &|it, way| it.pdf = Pdf::VARIANTS[way]);
        vary(Average::VARIANTS.len(), &|it, way| it.average = Average::VARIANTS[way]);
        vary(5, &|it, way| it.gain = [direct.gain.powi(2), direct.gain, 1.0, PI, PI * PI][way]);
        vary(9, &|it, way| {
            let [own_shadow, own_normal, own_albedo, hits_albedo] = [1, 2, 4, 8].map(|bit| way & bit != 0);
            it.point = WrongPoint { own_shadow, own_normal, own_albedo, hits_albedo };
        });
        vary(7, &|it, way| it.repeat = (way > 0).then_some(Repeat { is_at_hit: way > 3, factors: way % 3 + 1 }));
        all
    }

    /// The light that one ray brings, before its angle and its pdf count.
    pub fn carried(&self, record: &LightingRecord, ray: &MarchedRay) -> Vec3 {
        let at = |is_own| if is_own { record.surface } else { ray.lands_on };
        let lit = SurfaceSample {
            albedo: at(self.point.own_albedo).albedo,
            visibility: at(self.point.own_shadow).visibility,
            ..at(self.point.own_normal)
        };
        self.gain * at(!self.point.hits_albedo).albedo.powf(self.at_hit.albedo_power) / PI * self.at_hit.light(&lit)
    }

    /// What the rays in these slots add to a pixel, while all others miss.
    pub fn bounce(&self, record: &LightingRecord, slots: &[usize]) -> Vec3 {
        let estimates = slots.iter().enumerate().map(|(place, &slot)| {
            let ray = &record.rays[slot];
            let cosine = ray.direction.dot(record.surface.normal).max(1e-6);
            let pdf = match (self.pdf, self.sampling == Sampling::Cosine) {
                (Pdf::Missing, _) => 1.0,
                (Pdf::Multiplied, true) => PI / cosine,
                (Pdf::Multiplied, false) => TAU,
                (Pdf::Right, true) | (Pdf::OfTheOtherSampler, false) => cosine / PI,
                _ => 1.0 / TAU,
            };
            let (count, turns_left) = (record.samples as f32, (record.samples - record.sample_in(slot)) as i32);
            let weight = match self.average {
                Average::Right => 1.0 / count,
                Average::Missing => 1.0,
                Average::OverHits => 1.0 / slots.len() as f32,
                Average::DividedEachTurn => count.powi(-turns_left),
                Average::DividedEachHit => count.powi(place as i32 - slots.len() as i32),
                Average::AddedEachTurn => turns_left as f32 / count,
                Average::DividedAndAddedEachTurn => (1..=turns_left.min(24)).map(|turns| count.powi(-turns)).sum(),
            };
            let repeated = self.repeat.map_or(Vec3::ONE, |Repeat { is_at_hit, factors }| {
                let (albedo, cosine) = if is_at_hit {
                    (ray.lands_on.albedo, ray.lands_on.sun_cosine)
                } else {
                    (record.surface.albedo, cosine)
                };
                albedo * [1.0, self.brdf_scale, cosine * self.brdf_scale][factors - 1]
            });
            weight * cosine.powi(self.cosines) / pdf * repeated * self.carried(record, ray)
        });
        estimates.sum()
    }

    /// The mistakes that the student's direct light does not account for.
    pub fn mistakes(&self, direct: &Model) -> Vec<FindingId> {
        let cosines = |count: i32| match count {
            0 if direct.cosines != 0 => Some(FindingId::MissingCosine),
            2 if direct.cosines != 2 => Some(FindingId::DoubleCosine),
            _ => None,
        };
        let is_inherited = [0, 1, 2].iter().any(|&power| (self.gain / direct.gain.powi(power) - 1.0).abs() < 0.02);
        let pdf = match self.pdf {
            Pdf::Right => None,
            Pdf::Missing => Some(FindingId::MissingPdf),
            Pdf::OfTheOtherSampler | Pdf::Multiplied => Some(FindingId::WrongPdf),
        };
        let average = match self.average {
            Average::Right => None,
            Average::Missing => Some(FindingId::MissingAverage),
            Average::OverHits => Some(FindingId::AverageOfHits),
            _ => Some(FindingId::AverageInLoop),
        };
        let shadow = (direct.has_shadow && !self.at_hit.has_shadow).then_some(FindingId::MissingShadow);
        let point = (self.point != WrongPoint::default()).then_some(FindingId::WrongPoint);
        let pi = (!is_inherited).then_some(FindingId::MissingPi);
        let repeat = self.repeat.map(|_| FindingId::DoubleAlbedo);
        let ids = [cosines(self.cosines), cosines(self.at_hit.cosines), shadow, point, pi, repeat, pdf, average];
        let mut ids: Vec<_> = ids.into_iter().flatten().collect();
        ids.dedup();
        ids
    }

    /// Several forms can give the same numbers. The likeliest has the fewest mistakes, and is most like their direct light.
    pub fn unlikeliness(&self, direct: &Model) -> (usize, usize) {
        let departures = [
            self.cosines != direct.cosines,
            self.at_hit.cosines != direct.cosines,
            (self.gain / direct.gain.powi(2) - 1.0).abs() > 0.02,
        ];
        (self.mistakes(direct).len(), departures.into_iter().filter(|&departs| departs).count())
    }
}
