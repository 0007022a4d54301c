//! An author's own pictures.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{ImageReader, ImageResult, RgbaImage};

use crate::platform::files;

const MAX_SIDE: u32 = 2048;
const MAX_BYTES: u64 = 32 << 20;

fn read<T>(path: &Path, decode: impl FnOnce(ImageReader<Cursor<Vec<u8>>>) -> ImageResult<T>) -> Result<T> {
    let read = || {
        let length = files::length(path).with_context(|| tr!("cannot open it"))?;
        ensure!(length.is_some_and(|bytes| bytes <= MAX_BYTES), tr!("a lesson's picture is a file of up to 32 MiB"));
        Ok(decode(ImageReader::new(Cursor::new(files::read(path)?)).with_guessed_format()?)?)
    };
    read().with_context(|| path.display().to_string())
}

/// Whether it starts as a picture does.
pub fn check(path: &Path) -> Result<()> {
    read(path, ImageReader::into_dimensions).map(drop)
}

pub fn read_image(path: &Path) -> Result<RgbaImage> {
    let image = read(path, ImageReader::decode)?;
    let is_large = image.width().max(image.height()) > MAX_SIDE;
    Ok(if is_large { image.thumbnail(MAX_SIDE, MAX_SIDE) } else { image }.into_rgba8())
}
