//! Decoding PNG, JPEG, WebP and KTX2 images to 8-bit RGBA, by what they are and not by their label.

use std::borrow::Cow;
use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::document::item;
use super::{Import, limits};
use crate::platform::IS_BROWSER;

pub fn decode(import: &Import, index: usize) -> Result<RgbaImage> {
    let json = item(&import.document.images, "image", index)?;
    let file = json.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
    let place = match file {
        Some(file) => tr!("image %{index} (%{file})", index, file = format!("{file:.200}")),
        None => tr!("image %{index}", index),
    };
    let bytes = match (&json.uri, json.buffer_view) {
        (_, Some(view)) => import.buffers.view(view.value()).map(Cow::Borrowed),
        (Some(uri), None) => import.files.fetch(uri, import.budget).map(Cow::Owned),
        (None, None) => Err(anyhow!(tr!("it has neither a URI nor a buffer view"))),
    };
    let bytes = bytes.with_context(|| tr!("image %{index}", index))?;
    let image =
        if bytes.starts_with(b"\xabKTX 20") { decode_ktx2(import, &bytes) } else { decode_common(import, &bytes) };
    let image = image.with_context(|| place.clone())?;

    let (width, height) = (image.width(), image.height());
    if width.max(height) <= limits::TEXTURE_SIDE {
        return Ok(image.into_rgba8());
    }
    let reduced = image.thumbnail_exact(width.div_ceil(2), height.div_ceil(2));
    import.note(tr!("The %{width}×%{height} %{place} is halved to fit the GPU.", width, height, place));
    Ok(reduced.into_rgba8())
}

fn admit(import: &Import, (width, height): (u32, u32)) -> Result<()> {
    ensure!(width.min(height) > 0, tr!("it has no pixels"));
    ensure!(
        width.max(height) <= limits::IMAGE_SIDE,
        tr!(
            "at %{width}×%{height} it is over the limit of %{most} pixels a side",
            width,
            height,
            most = limits::IMAGE_SIDE
        )
    );
    // Images shrink as they pile up, so a browser's smaller budget need not hold them whole.
    import.budget.spend(width as usize * height as usize, if IS_BROWSER { 1 } else { 4 })
}

/// Halves the largest images until all fit in so many bytes. Says whether it had to.
pub fn reduce_to_fit(images: &mut [RgbaImage], bytes: usize) -> bool {
    let mut has_reduced = false;
    while images.iter().map(|image| image.len()).sum::<usize>() > bytes
        && let Some(largest) = images.iter_mut().max_by_key(|image| image.len()).filter(|image| image.len() > 4)
    {
        *largest = image::imageops::thumbnail(largest, largest.width().div_ceil(2), largest.height().div_ceil(2));
        has_reduced = true;
    }
    has_reduced
}

fn decode_common(import: &Import, bytes: &[u8]) -> Result<DynamicImage> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    ensure!(reader.format().is_some(), tr!("it is not a PNG, JPEG, WebP or KTX2 image"));
    let decoder = reader.into_decoder().map_err(|error| anyhow!("{error}"))?;
    admit(import, decoder.dimensions())?;
    DynamicImage::from_decoder(decoder).map_err(|error| anyhow!("{error}"))
}

fn decode_ktx2(import: &Import, bytes: &[u8]) -> Result<DynamicImage> {
    let damaged = |error: basisu::Error| {
        anyhow!(tr!("it is not a Basis Universal KTX2 image, or is damaged (%{error})", error = format!("{error:?}")))
    };
    let transcoder = basisu::Transcoder::new(bytes).map_err(damaged)?;
    let (width, height) = transcoder.base_dimensions();
    admit(import, (width, height))?;
    let texels = transcoder.transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE).map_err(damaged)?;
    Ok(RgbaImage::from_raw(width, height, texels)
        .with_context(|| tr!("it has fewer pixels than its header says"))?
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_images_are_reduced_first_and_keep_their_colour() {
        let mut images = [64, 8, 32].map(|side| RgbaImage::from_pixel(side, side, [10, 20, 30, 255].into()));
        assert!(!reduce_to_fit(&mut images, 1 << 20) && reduce_to_fit(&mut images, 4 * (2 * 32 * 32 + 64)));
        assert_eq!(images.each_ref().map(RgbaImage::width), [32, 8, 32]);
        assert!(images[0].pixels().all(|texel| texel.0 == [10, 20, 30, 255]));
    }
}
