//! Fits the table of linearly transformed cosines (Heitz et al. 2016) that area lamps are shaded with:
//!
//!     cargo run --release --example fit-ltc -- assets/ltc.bin
//!
//! The table has 32 rows of roughness r from 0 to 1, and 32 columns of √(1 − n·v) from 0 to 1. An entry is eight
//! little-endian floats: the four free parts of the inverse matrix, the split sum's scale and offset, and two zeros.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};

const SIDE: usize = 32;
/// Along each side of the square of random numbers.
const STRATA: usize = 24;

/// The specular lobe of `cook_torrance` in `shaders/core/microfacets.wgsl` times the cosine, with F = 1.
struct Lobe {
    to_eye: DVec3,
    alpha: f64,
}

impl Lobe {
    /// Its value, and the pdf of [`Self::sample`].
    fn evaluate(&self, to_light: DVec3) -> (f64, f64) {
        let (half, squared, k) = ((to_light + self.to_eye).normalize(), self.alpha.powi(2), self.alpha / 2.0);
        let distribution = squared / (PI * (half.z * half.z * (squared - 1.0) + 1.0).powi(2));
        let masking = |cosine: f64| cosine / (cosine * (1.0 - k) + k);
        let value = distribution * masking(to_light.z.max(0.0)) * masking(self.to_eye.z) / (4.0 * self.to_eye.z);
        (value, distribution * half.z.abs() / (4.0 * half.dot(self.to_eye).abs()))
    }

    fn sample(&self, random: DVec2) -> DVec3 {
        let slope = DVec2::from_angle(TAU * random.y) * self.alpha * (random.x / (1.0 - random.x)).sqrt();
        (-self.to_eye).reflect(slope.extend(1.0).normalize())
    }
}

fn strata() -> impl Iterator<Item = DVec2> {
    (0..STRATA * STRATA).map(|index| (dvec2((index % STRATA) as f64, (index / STRATA) as f64) + 0.5) / STRATA as f64)
}

/// The logarithms of two widths, a shear, and a tilt in the plane of the eye.
type Shape = [f64; 4];

fn matrix([along, across, shear, tilt]: Shape) -> DMat3 {
    DMat3::from_rotation_y(tilt)
        * DMat3::from_cols(DVec3::X * along.exp(), DVec3::Y * across.exp(), dvec3(shear, 0.0, 1.0))
}

/// The integral of the absolute difference from the lobe, by multiple importance sampling of both.
fn error(lobe: &Lobe, albedo: f64, shape: Shape) -> f64 {
    let matrix = matrix(shape);
    let (inverse, determinant) = (matrix.inverse(), matrix.determinant().abs());
    let difference = |direction: DVec3| {
        let (original, (value, pdf)) = (inverse * direction, lobe.evaluate(direction));
        let fitted = original.z.max(0.0) / (PI * determinant * original.length_squared().powi(2));
        (value / albedo - fitted).abs() / (pdf + fitted)
    };
    let cosine = |random: DVec2| (DVec2::from_angle(TAU * random.y) * random.x.sqrt()).extend((1.0 - random.x).sqrt());
    strata().map(|random| difference(lobe.sample(random)) + difference((matrix * cosine(random)).normalize())).sum()
}

/// Compass search: try a step each way along each parameter, and halve the steps when none helps.
fn minimise(mut best: Shape, mut steps: Shape, error: impl Fn(Shape) -> f64) -> Shape {
    let mut least = error(best);
    for _ in 0..7 {
        for _ in 0..40 {
            let before = least;
            for (index, sign) in (0..4).flat_map(|index| [(index, 1.0), (index, -1.0)]).filter(|it| steps[it.0] > 0.0) {
                let mut tried = best;
                tried[index] += sign * steps[index];
                let found = error(tried);
                if found < least {
                    (best, least) = (tried, found);
                }
            }
            if least > before * 0.9999 {
                break;
            }
        }
        steps = steps.map(|step| step / 2.0);
    }
    best
}

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).ok_or(std::io::Error::other("name the file to write"))?;
    let mut table = Vec::new();
    for row in 0..SIDE {
        let alpha = (row as f64 / (SIDE - 1) as f64).max(0.04).powi(2);
        let (mut shape, mut last_tilt) = ([(2.0 * alpha).min(1.0).ln(), (2.0 * alpha).min(1.0).ln(), 0.0, 0.0], 0.0);
        for column in 0..SIDE {
            let cosine = (1.0 - (column as f64 / (SIDE - 1) as f64).powi(2)).max(0.02);
            let lobe = Lobe { to_eye: dvec3((1.0 - cosine * cosine).sqrt(), 0.0, cosine), alpha };
            let (mut albedo, mut offset, mut mean) = (0.0, 0.0, DVec3::ZERO);
            for direction in strata().map(|random| lobe.sample(random)) {
                let (value, pdf) = lobe.evaluate(direction);
                let weight = value / pdf / (STRATA * STRATA) as f64;
                let fresnel = (1.0 - (direction + lobe.to_eye).normalize().dot(lobe.to_eye)).powi(5);
                (albedo, offset, mean) = (albedo + weight, offset + weight * fresnel, mean + weight * direction);
            }
            // Each fit starts from the last, turned as the lobe has turned. Head on, the lobe is round.
            let tilt = mean.x.atan2(mean.z);
            shape[3] += tilt - std::mem::replace(&mut last_tilt, tilt);
            let aside = if column == 0 { 0.0 } else { 0.1 * alpha };
            shape = minimise(shape, [0.1, 0.1, aside, aside], |shape| error(&lobe, albedo, shape));
            let inverse = matrix(shape).inverse();
            let DMat3 { x_axis, z_axis, .. } = inverse * inverse.y_axis.y.recip();
            table.extend([x_axis.x, x_axis.z, z_axis.x, z_axis.z, albedo - offset, offset, 0.0, 0.0]);
        }
    }
    std::fs::write(path, table.iter().flat_map(|&part| (part as f32).to_le_bytes()).collect::<Vec<_>>())
}
