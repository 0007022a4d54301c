//! Equirectangular environment maps: a plain sky, or a file.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Vec3, vec3};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb32FImage};

use crate::platform::files;

const MAX_WIDTH: u32 = 8192;

/// Blue overhead, pale at the horizon and warm to one side, over dark ground.
pub fn sky() -> Rgb32FImage {
    const WIDTH: u32 = 512;
    Rgb32FImage::from_fn(WIDTH, WIDTH / 2, |x, y| {
        let (height, side) =
            ((TAU * (y as f32 + 0.5) / WIDTH as f32).cos(), (TAU * x as f32 / WIDTH as f32 - 0.25 * PI).cos());
        let horizon = vec3(0.62, 0.7, 0.8).lerp(vec3(1.15, 0.9, 0.65), side.max(0.0).powi(2));
        let above = vec3(0.12, 0.27, 0.66).lerp(horizon, (1.0 - height.abs()).powi(4));
        let ground = vec3(0.1, 0.09, 0.075).lerp(0.3 * horizon, (1.0 - height.abs()).powi(12));
        ground.lerp(above, (0.5 + 40.0 * height).clamp(0.0, 1.0)).to_array().into()
    })
}

/// Values that are no light, such as NaN, count as 0.
pub fn read_environment(path: &Path) -> Result<Rgb32FImage> {
    let read = || {
        let mut reader = ImageReader::new(files::open(path).with_context(|| tr!("cannot open it"))?);
        // The extension counts only if the first bytes name no format.
        if let Ok(format) = ImageFormat::from_path(path) {
            reader.set_format(format);
        }
        let mut reader = reader.with_guessed_format().with_context(|| tr!("cannot open it"))?;
        reader.no_limits();
        let unreadable = || tr!("it is damaged, or is no .hdr or .exr picture");
        let decoder = reader.into_decoder().with_context(unreadable)?;
        let (width, height) = decoder.dimensions();
        ensure!(
            width <= MAX_WIDTH && height <= MAX_WIDTH / 2,
            tr!("it is %{width}x%{height}, and a map may be 8192x4096 at most", width, height)
        );
        ensure!(
            height > 0 && width.abs_diff(2 * height) <= 1 + width / 50,
            tr!("it is %{width}x%{height}, but an equirectangular map is twice as wide as it is high", width, height)
        );
        ensure!(matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F), unreadable());
        let mut image = DynamicImage::from_decoder(decoder).with_context(unreadable)?.into_rgb32f();
        for pixel in image.pixels_mut() {
            pixel.0 = Vec3::from(pixel.0).map(|part| if part.is_finite() { part.clamp(0.0, 1e9) } else { 0.0 }).into();
        }
        Ok(image)
    };
    read().with_context(|| path.display().to_string())
}
