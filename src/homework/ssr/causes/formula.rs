//! Which of a run's values a right solution could hold too. Right code multiplies the formula's factors in any order,
//! so each of its colours is a product of some of them, or a sum of such products over the rays so far.

use std::f32::consts::FRAC_1_PI;

use glam::{Vec2, Vec3};

use crate::homework::ssr::run::{Call, Run};
use crate::homework::ssr::surface::SurfaceSample;

/// Their numbers and ours come from the same textures, so only rounding and a short π lie between them.
const TOLERANCE: f32 = 0.003;
/// Later hits of a run are not looked at.
const MAX_HITS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Albedo,
    Pi,
    Cosine,
    Irradiance,
    Visibility,
    Pdf,
    Average,
}

use Factor::*;

const DIRECT: [Factor; 5] = [Albedo, Pi, Cosine, Irradiance, Visibility];
/// The hit's direct light, and then the pixel's reflection of it.
const BOUNCE: [Factor; 10] = [Albedo, Pi, Cosine, Irradiance, Visibility, Albedo, Pi, Cosine, Pdf, Average];

/// The tables are indexed by a set of factors, with a bit for each.
struct Hit<'a> {
    march: &'a Call,
    products: Vec<Vec3>,
    /// Over this hit and the earlier ones.
    sums: Vec<Vec3>,
}

pub struct Formula<'a> {
    pub(super) run: &'a Run,
    /// The direct light that the bounce is added to.
    base: Vec3,
    direct: Vec<Vec3>,
    hits: Vec<Hit<'a>>,
}

fn products(factors: &[Vec3]) -> Vec<Vec3> {
    let times =
        |known: Vec<Vec3>, factor: &Vec3| known.iter().copied().chain(known.iter().map(|it| it * factor)).collect();
    factors.iter().fold(vec![Vec3::ONE], times)
}

/// Whether a colour is `base + part`, which a clamp may have cut.
fn is_sum(found: Vec3, base: Vec3, part: Vec3) -> bool {
    let is_near = |expected: Vec3| (found - expected).abs().cmple(TOLERANCE * part + 1e-4 * base + 1e-9).all();
    is_near(base + part) || (is_near((base + part).min(Vec3::ONE)) && found.min_element() < 1.0)
}

/// The factors that the fullest of these sets lacks.
fn lacking(sets: impl Iterator<Item = usize>, factors: &[Factor]) -> Option<Vec<Factor>> {
    let fullest = sets.max_by_key(|set| set.count_ones())?;
    Some((0..factors.len()).filter(|bit| fullest >> bit & 1 == 0).map(|bit| factors[bit]).collect())
}

impl<'a> Formula<'a> {
    /// `base` is their own direct light where the bounce is in question, and else the right one. `count` is the number
    /// of rays that they should average over, and `pdf` gives a ray's.
    pub fn new(run: &'a Run, base: Vec3, count: u32, pdf: impl Fn(&Call) -> f32) -> Self {
        let lit = |it: &SurfaceSample| {
            [it.albedo, Vec3::splat(FRAC_1_PI), Vec3::splat(it.sun_cosine), run.irradiance, Vec3::splat(it.visibility)]
        };
        let mut hits: Vec<Hit> = Vec::new();
        for march in run.marches().filter(|march| march.is_sample() && march.yours().is_some()).take(MAX_HITS) {
            let numbers =
                [FRAC_1_PI, march.cosine.max(0.0), pdf(march).max(1e-9).recip(), (count.max(1) as f32).recip()];
            let products =
                products(&[&lit(&march.lands_on)[..], &[run.surface.albedo], &numbers.map(Vec3::splat)].concat());
            let earlier = |set: usize| hits.last().map_or(Vec3::ZERO, |last| last.sums[set]);
            let sums = products.iter().enumerate().map(|(set, product)| earlier(set) + product).collect();
            hits.push(Hit { march, products, sums });
        }
        Self { run, base, direct: products(&lit(&run.surface)), hits }
    }

    /// The factors that their direct light lacks, if it is a product of the others.
    pub(super) fn lacking_in_direct(&self, theirs: Vec3) -> Option<Vec<Factor>> {
        let sets = (0..self.direct.len()).filter(|&set| is_sum(theirs, Vec3::ZERO, self.direct[set]));
        lacking(sets, &DIRECT)
    }

    /// The same for the bounce in an entry's light, or in the colour that encodes it.
    pub(super) fn lacking_in_bounce(&self, entry: usize) -> Option<Vec<Factor>> {
        let (light, last) = (self.run.vector(entry)?, self.hits_around(entry).find(|hit| hit.march.entry() <= entry)?);
        let holds = |&set: &usize| {
            let is_total = [light, light.powf(2.2)].into_iter().any(|it| is_sum(it, self.base, last.sums[set]));
            is_total || is_sum(light, Vec3::ZERO, last.sums[set])
        };
        lacking((0..last.sums.len()).filter(holds), &BOUNCE)
    }

    /// Whether a right solution could hold this value here. One that is no float, or is made of numbers in the text
    /// alone, says nothing either way, and passes.
    pub(super) fn is_right(&self, entry: usize) -> bool {
        let run = self.run;
        if run.is_constant(entry) {
            return true;
        }
        match (run.vector(entry), run.number(entry), run.value(entry)) {
            (Some(vector), ..) => {
                let is_output = run.value(entry).len() == 4 || run.site(entry).is_colour;
                self.is_light(entry, vector)
                    || (is_output && self.is_light(entry, vector.powf(2.2)))
                    || (!run.site(entry).is_colour && self.is_geometry(entry, vector))
            }
            (_, Some(number), _) => {
                number == 0.0 || [number, number.recip()].into_iter().any(|it| self.is_light(entry, Vec3::splat(it)))
            }
            (.., &[u, v]) => {
                let mut points = self.hits_around(entry).map(|hit| hit.march.uv).chain([run.surface.uv]);
                points.any(|uv| run.is_same_point(uv, Vec2::new(u as f32, v as f32)))
            }
            _ => true,
        }
    }

    /// The last hit before an entry, and the next: a ray's weight may be worked out before its march.
    fn hits_around(&self, entry: usize) -> impl Iterator<Item = &Hit<'a>> {
        let next = self.hits.partition_point(|hit| hit.march.entry() <= entry);
        self.hits.iter().take(next + 1).skip(next.saturating_sub(1))
    }

    fn is_light(&self, entry: usize, light: Vec3) -> bool {
        let is_product = |products: &[Vec3]| products.iter().any(|&it| is_sum(light, Vec3::ZERO, it));
        let is_summed = |sums: &[Vec3]| {
            sums.iter().any(|&sum| {
                [Vec3::ZERO, self.base, self.run.expected_direct()].into_iter().any(|base| is_sum(light, base, sum))
            })
        };
        let is_before_any_light = self.hits.first().is_some_and(|first| entry < first.march.entry());
        is_product(&self.direct)
            || (is_before_any_light && is_summed(&[Vec3::ZERO]))
            || self.hits_around(entry).any(|hit| is_product(&hit.products) || is_summed(&hit.sums))
    }

    fn is_geometry(&self, entry: usize, vector: Vec3) -> bool {
        let (run, here) = (self.run, &self.run.surface);
        let to_camera = run.camera - here.position;
        let (mut points, mut ways) =
            (vec![here.position, run.camera], vec![here.normal, run.to_sun, to_camera, -to_camera]);
        for Hit { march, .. } in self.hits_around(entry) {
            let there = &march.lands_on;
            points.extend([there.position, march.origin, march.yours().unwrap_or_default()]);
            ways.extend([there.normal, march.direction, -march.direction, run.camera - there.position]);
        }
        points.iter().any(|point| point.distance(vector) < 0.01)
            || ways.iter().any(|way| way.normalize().dot(vector.normalize()) > 0.9995)
    }
}
