//! Comparing the picture with an image file, such as a screenshot of a student's homework.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use image::{ImageReader, Limits, RgbaImage};

use crate::app::prelude::*;
use crate::platform::{Job, files};
use crate::render::{Layer, Pin, VIEWS};
use crate::state::has_extension;

pub const EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
const MAX_SIDE: u32 = 4096;

pub fn is_one(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn open(path: PathBuf, cx: &ActionContext) -> Result<Job<Arc<Pin>>> {
    let (gpu, settings) = (cx.engine.gpu().clone(), cx.session.settings.clone());
    Job::start(async move |_| {
        files::fetch(&path).await;
        let image = read(&path).with_context(|| {
            tr!(
                "%{file}: cannot read it as an image of up to %{most} pixels a side",
                file = path.display(),
                most = MAX_SIDE
            )
        })?;
        let layer = gpu.guarded(async { Ok(Layer::of_image(&gpu, &image)) }).await?;
        let file = Some(path.file_name().unwrap_or_default().to_string_lossy().into());
        Ok(Arc::new(Pin {
            layer,
            view: &VIEWS[0],
            settings,
            size: Size::new(image.width(), image.height()),
            rays: 0,
            file,
        }))
    })
}

fn read(path: &Path) -> Result<RgbaImage> {
    let (mut reader, mut limits) = (ImageReader::new(files::open(path)?).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
