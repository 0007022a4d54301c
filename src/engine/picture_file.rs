//! Writing a view as PNG or EXR.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use exr::math::Vec2;
use exr::prelude::{Image, SpecificChannels, Text, WritableImage};
use image::{DynamicImage, ImageFormat, Pixel, Rgb32FImage, Rgba32FImage, RgbaImage};

use crate::settings::Size;
use crate::state::write_whole;

/// One image from its bands, top to bottom.
pub fn stack(size: Size, bands: impl IntoIterator<Item = Result<Rgba32FImage>>) -> Result<Rgb32FImage> {
    let (mut whole, mut top) = (Rgb32FImage::new(size.width, size.height), 0);
    for band in bands {
        let band = band?;
        band.enumerate_pixels().for_each(|(x, y, value)| whole.put_pixel(x, top + y, value.to_rgb()));
        top += band.height();
    }
    Ok(whole)
}

pub fn write_png(path: &Path, picture: RgbaImage) -> Result<()> {
    write_whole(path, &encode_png(picture)?)
}

pub fn encode_png(picture: RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture).into_rgb8().write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

pub fn write_exr(path: &Path, values: &Rgb32FImage, comments: Option<&str>) -> Result<()> {
    let channels = SpecificChannels::rgb(|Vec2(x, y): Vec2<usize>| {
        let [r, g, b] = values.get_pixel(x as u32, y as u32).0;
        (r, g, b)
    });
    let mut image = Image::from_channels((values.width() as usize, values.height() as usize), channels);
    image.layer_data.attributes.comments = comments.map(|text| Text::from_slice_unchecked(text.as_bytes()));
    let mut bytes = Cursor::new(Vec::new());
    image.write().to_buffered(&mut bytes)?;
    write_whole(path, bytes.get_ref())
}
