//! Figures about pictures that have been read back.

use anyhow::Result;
use glam::{DVec3, Vec3, Vec4};
use image::buffer::ConvertBuffer;
use image::{RgbImage, Rgba32FImage, RgbaImage};

use crate::scene::exposing_factor;

const BINS: usize = 64;

const METERED_PIXELS: usize = 10_000;

/// Statistics of the pixels that show something. Those that are not finite are counted and otherwise left out.
#[derive(Debug)]
pub struct Statistics {
    pub finite: usize,
    pub least: Vec3,
    pub mean: Vec3,
    pub most: Vec3,
    /// The mean of all parts, without their signs.
    pub mean_size: f32,
    /// The stops that would expose them well, in steps of a quarter. None if they are black.
    pub exposure: Option<f32>,
    /// How many pixels are NaN, infinite and negative.
    pub invalid: [usize; 3],
    /// Pixels, for each of the three parts, in equal bins across [`Self::span`].
    pub histogram: [[u32; BINS]; 3],
}

fn shown(image: &Rgba32FImage) -> impl Iterator<Item = Vec3> + Clone {
    image.pixels().filter(|pixel| pixel[3] > 0.0).map(|pixel| Vec4::from(pixel.0).truncate())
}

impl Statistics {
    pub fn of(image: &Rgba32FImage) -> Self {
        let (mut finite, mut invalid) = (0, [0; 3]);
        let mut least = Vec3::MAX;
        let mut most = Vec3::MIN;
        let mut sum = DVec3::ZERO;
        for value in shown(image) {
            if value.is_finite() {
                (finite, least, most, sum) = (finite + 1, least.min(value), most.max(value), sum + value.as_dvec3());
                invalid[2] += usize::from(value.min_element() < 0.0);
            } else {
                invalid[usize::from(!value.is_nan())] += 1;
            }
        }
        if finite == 0 {
            (least, most) = (Vec3::ZERO, Vec3::ZERO);
        }
        let mean = (sum / finite.max(1) as f64).as_vec3();
        let sizes = shown(image).filter(|value| value.is_finite()).map(|value| f64::from(value.abs().element_sum()));
        let mean_size = (sizes.sum::<f64>() / (3 * finite.max(1)) as f64) as f32;
        let metered = shown(image).filter(|value| value.is_finite()).step_by(1 + finite / METERED_PIXELS);
        let levels: Vec<_> = metered.map(Vec3::max_element).collect();
        let exposure = exposing_factor(levels.iter().copied()).map(|factor| (4.0 * factor.log2() as f32).round() / 4.0);
        let mut statistics =
            Self { finite, least, mean, most, mean_size, exposure, invalid, histogram: [[0; BINS]; 3] };
        let [low, high] = statistics.span();
        for value in shown(image).filter(|value| value.is_finite()) {
            for (bins, part) in statistics.histogram.iter_mut().zip(value.as_dvec3().to_array()) {
                bins[(((part - low) / (high - low) * BINS as f64) as usize).min(BINS - 1)] += 1;
            }
        }
        statistics
    }

    /// From the least part of any pixel to the greatest, and never empty.
    pub fn span(&self) -> [f64; 2] {
        let [low, high] = [self.least.min_element(), self.most.max_element()].map(f64::from);
        [low, if high > low { high } else { low + low.abs().max(1.0) }]
    }
}

/// How far apart two pictures of one size are.
#[derive(Debug)]
pub struct ImageError {
    /// The RMSE of the raw values, over the pixels that either picture shows.
    pub rmse: f64,
    /// The mean of NVIDIA's perceptual error between the two as displayed, from 0 to 1.
    pub flip: f64,
}

impl ImageError {
    pub fn of([first, second]: [Rgba32FImage; 2], displayed: [RgbaImage; 2]) -> Result<Self> {
        let pairs = first.pixels().zip(second.pixels()).filter(|(a, b)| a[3] > 0.0 || b[3] > 0.0);
        let errors = pairs.map(|(a, b)| (Vec4::from(a.0) - Vec4::from(b.0)).truncate().as_dvec3().length_squared());
        let (count, sum) = errors.fold((0.0_f64, 0.0), |(count, sum), error| (count + 3.0, sum + error));

        let [test, reference] = displayed.map(|image| {
            let image: RgbImage = image.convert();
            flip_rs::RgbImage::new(image.width() as _, image.height() as _, image.into_raw())
        });
        let flip = flip_rs::ldr_flip(&reference?, &test?, flip_rs::DEFAULT_PPD)?.statistics().mean;
        Ok(Self { rmse: (sum / count.max(1.0)).sqrt(), flip: flip.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(values: &[[f32; 4]]) -> Rgba32FImage {
        Rgba32FImage::from_raw(values.len() as u32, 1, values.concat()).unwrap()
    }

    #[test]
    fn statistics_leave_out_the_background_and_count_what_is_not_a_number() {
        let (nan, infinity) = ([f32::NAN, 0.0, f32::INFINITY, 1.0], [0.0, f32::NEG_INFINITY, 0.0, 1.0]);
        let found = Statistics::of(&row(&[
            [1.0, 2.0, 3.0, 1.0],
            [-1.0, 4.0, 7.0, 1.0],
            [9.0, 9.0, 9.0, 0.0],
            nan,
            nan,
            infinity,
        ]));
        assert_eq!(
            (found.least, found.mean, found.most),
            ([-1.0, 2.0, 3.0].into(), [0.0, 3.0, 5.0].into(), [1.0, 4.0, 7.0].into())
        );
        assert_eq!((found.finite, found.invalid), (2, [2, 1, 1]));
        assert_eq!([found.histogram[0][0], found.histogram[0][BINS / 4], found.histogram[2][BINS - 1]], [1; 3]);
    }

    #[test]
    fn likeness_is_zero_for_twins_and_grows_with_the_difference() {
        let grey = |level| RgbaImage::from_pixel(8, 8, [level, level, level, 255].into());
        let [low, high] = [1.0, 4.0].map(|level| row(&[[level, level, level, 1.0], [0.0; 4]]));
        let same = ImageError::of([low.clone(), low.clone()], [grey(90), grey(90)]).unwrap();
        let [near, far] =
            [100, 200].map(|level| ImageError::of([low.clone(), high.clone()], [grey(90), grey(level)]).unwrap());
        assert_eq!((same.rmse, same.flip, near.rmse), (0.0, 0.0, 3.0));
        assert!(0.0 < near.flip && near.flip < far.flip && far.flip <= 1.0);
    }
}
