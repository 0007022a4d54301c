//! Point, spot and area lamps: a scene's own, with the user's changes and additions.

use std::borrow::Cow;
use std::f64::consts::PI;

use glam::{DVec2, DVec3, dvec2};
use serde::{Deserialize, Serialize};

use super::{Lens, Scene};
use crate::settings::{LampEntry, LampKind, MAX_LAMPS, Settings};

/// The most corners of an area lamp's outline.
pub const MAX_CORNERS: usize = 16;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Lamp {
    /// The lamp's name in the file, which is empty for one of the user's.
    pub name: String,
    pub kind: LampKind,
    pub is_on: bool,
    pub position: DVec3,
    /// The way that a spot points, or an area lamp faces.
    pub direction: DVec3,
    pub colour: DVec3,
    /// The irradiance at distance 1, or an area lamp's radiance.
    pub intensity: f64,
    pub range: Option<f64>,
    /// From a spot's axis to where it starts to fade and to where it ends, in degrees.
    pub cone: [f64; 2],
    /// A convex polygon about `position`, along the right and up of [`Self::lens`].
    pub outline: Vec<DVec2>,
    pub two_sided: bool,
}

impl Lamp {
    pub fn new(kind: LampKind) -> Self {
        Self {
            name: String::new(),
            kind,
            is_on: true,
            position: DVec3::ZERO,
            direction: DVec3::NEG_Y,
            colour: DVec3::ONE,
            intensity: 1.0,
            range: None,
            cone: [30.0, 40.0],
            outline: if kind == LampKind::Area { rectangle(DVec2::ONE) } else { Vec::new() },
            two_sided: false,
        }
    }

    fn with(mut self, entry: &LampEntry) -> Self {
        self.is_on = entry.on.unwrap_or(self.is_on);
        self.position = entry.position.unwrap_or(self.position);
        self.direction = entry.direction.map_or(self.direction, DVec3::normalize);
        self.colour = entry.color.unwrap_or(self.colour);
        self.intensity = entry.intensity.unwrap_or(self.intensity);
        self.range = entry.range.or(self.range).filter(|&range| range > 0.0);
        self.cone = entry.angle.map_or(self.cone, |outer| [outer * self.cone[0] / self.cone[1], outer]);
        if let Some(size) = entry.size.filter(|_| self.is_area()) {
            self.outline = rectangle(size);
        }
        self
    }

    pub fn is_area(&self) -> bool {
        self.kind == LampKind::Area
    }

    pub fn lens(&self) -> Lens {
        Lens::along(self.direction)
    }

    /// The outline's corners in the world.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        let Lens { right, up, .. } = self.lens();
        self.outline.iter().map(move |corner| self.position + right * corner.x + up * corner.y)
    }

    /// The outline's width and height.
    pub fn size(&self) -> DVec2 {
        let (low, high) = self
            .outline
            .iter()
            .fold((DVec2::ZERO, DVec2::ZERO), |(low, high), &corner| (low.min(corner), high.max(corner)));
        high - low
    }

    /// The triangles that the outline's first corner makes with its other edges, each with its area.
    fn fan(&self) -> impl Iterator<Item = ([DVec2; 3], f64)> {
        let triangles = self.outline.windows(2).skip(1).map(|edge| [self.outline[0], edge[0], edge[1]]);
        triangles.map(|[a, b, c]| ([a, b, c], 0.5 * (b - a).perp_dot(c - a).abs()))
    }

    pub fn area(&self) -> f64 {
        self.fan().map(|(_, area)| area).sum()
    }

    /// Spreads pairs of numbers from 0 to 1 evenly over the lamp.
    pub fn point_at(&self, random: DVec2) -> DVec3 {
        let (lens, mut left) = (self.lens(), random.x * self.area());
        for ([a, b, c], area) in self.fan() {
            if left < area {
                let point = a.lerp(b.lerp(c, random.y), (left / area).sqrt());
                return self.position + lens.right * point.x + lens.up * point.y;
            }
            left -= area;
        }
        self.position
    }

    /// About how much light it gives off in all.
    pub fn power(&self) -> f64 {
        let spread = match self.kind {
            LampKind::Point => 4.0 * PI,
            LampKind::Spot => 2.0 * PI * (1.0 - self.cone[1].to_radians().cos()),
            LampKind::Area => PI * self.area() * (1.0 + f64::from(self.two_sided)),
        };
        spread * self.intensity * self.colour.max_element()
    }

    /// Roughly, on a surface that faces the lamp from this offset. An area lamp counts as a disc.
    pub fn irradiance_at(&self, offset: DVec3) -> f64 {
        let (squared, ahead) = (offset.length_squared().max(1e-30), offset.normalize_or_zero().dot(self.direction));
        let window = self.range.map_or(1.0, |range| (1.0 - (squared / (range * range)).powi(2)).max(0.0));
        let [inner, outer] = self.cone.map(|angle| angle.to_radians().cos());
        self.intensity
            * match self.kind {
                LampKind::Point => window / squared,
                LampKind::Spot => {
                    ((ahead - outer) / (inner - outer).max(1e-4)).clamp(0.0, 1.0).powi(2) * window / squared
                }
                LampKind::Area => {
                    let facing = if self.two_sided { ahead.abs() } else { ahead.max(0.0) };
                    facing * self.area() / (squared + self.area() / PI)
                }
            }
    }

    /// Straight ahead of it, at a distance that is usual in a scene of this size.
    pub fn typical_irradiance(&self, scene_size: f64) -> f64 {
        let distance = (0.25 * scene_size).min(0.5 * self.range.unwrap_or(f64::MAX));
        self.colour.max_element() * self.irradiance_at(distance * self.direction)
    }

    /// `number` counts from 1.
    pub fn label(&self, number: usize) -> String {
        match self.kind {
            _ if !self.name.is_empty() => format!("{number} {}", self.name),
            LampKind::Point => tr!("%{number} Point lamp", number),
            LampKind::Spot => tr!("%{number} Spot lamp", number),
            LampKind::Area => tr!("%{number} Area lamp", number),
        }
    }
}

fn rectangle(size: DVec2) -> Vec<DVec2> {
    [dvec2(-0.5, -0.5), dvec2(0.5, -0.5), dvec2(0.5, 0.5), dvec2(-0.5, 0.5)].map(|corner| corner * size).into()
}

impl Scene {
    /// The scene's own lamps and then the user's, whether they are on or not.
    pub fn lamps_under<'a>(&'a self, settings: &'a Settings) -> impl Iterator<Item = Cow<'a, Lamp>> {
        let own = (1..).zip(&self.lamps).map(|(number, lamp)| {
            let changes = settings.lamps_list.iter().filter(|entry| entry.lamp == Some(number));
            changes.fold(Cow::Borrowed(lamp), |lamp, entry| Cow::Owned(lamp.into_owned().with(entry)))
        });
        let added = settings.lamps_list.iter().filter_map(|entry| Some(Cow::Owned(Lamp::new(entry.kind?).with(entry))));
        own.chain(added).take(MAX_LAMPS)
    }

    /// What every lamp's intensity is multiplied by. A student's shader knows of no lamps.
    pub fn lamp_strength(&self, settings: &Settings) -> f64 {
        if settings.has_shader() { 0.0 } else { settings.lamps_strength.unwrap_or(self.automatic_strength) }
    }

    /// The lamps that give light, each with its number.
    pub fn lit_lamps<'a>(&'a self, settings: &'a Settings) -> impl Iterator<Item = (usize, Cow<'a, Lamp>)> {
        let count = if self.lamp_strength(settings) > 0.0 { MAX_LAMPS } else { 0 };
        (1..=count).zip(self.lamps_under(settings)).filter(|(_, lamp)| lamp.is_on && lamp.power() > 0.0)
    }

    /// The number of the lamp whose shadows are on show. None is the sun.
    pub fn chosen_lamp(&self, settings: &Settings) -> Option<usize> {
        let mut numbers = self.lit_lamps(settings).map(|(number, _)| number);
        match settings.lamps_chosen {
            Some(chosen) => numbers.find(|&number| number == chosen as usize),
            None => numbers.next().filter(|_| settings.light_radiance == DVec3::ZERO),
        }
    }
}
