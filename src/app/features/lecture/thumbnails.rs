//! A small picture of each bookmark, drawn one at a time while the Bookmarks panel is in sight.

use egui::TextureHandle;
use image::RgbaImage;

use crate::app::prelude::*;
use crate::app::services::stills::{self, LoadedScene};
use crate::app::ui::widgets::texture;
use crate::gpu::Gpu;
use crate::platform::{Job, Progress};
use crate::render::{DisplayTarget, Source, VIEWS};
use crate::state::{Bookmark, Snapshot};

const AREA: u32 = 200 * 112;
const FRAMES: u32 = 4;

#[derive(Default)]
pub struct Thumbnails {
    /// Each state's thumbnail, or None if it cannot be drawn. Visiting the bookmark says why.
    drawn: Vec<(Snapshot, Option<TextureHandle>)>,
    drawing: Option<(Snapshot, Job<(LoadedScene, RgbaImage)>)>,
}

impl Thumbnails {
    pub fn of(&self, bookmark: &Bookmark) -> Option<&TextureHandle> {
        self.drawn.iter().find(|(snapshot, _)| *snapshot == bookmark.snapshot)?.1.as_ref()
    }

    pub fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    pub fn update(&mut self, bookmarks: &[Bookmark], is_in_sight: bool, cx: &ActionContext) -> Result<()> {
        let mut last_scene = None;
        if let Some(drawn) = self.drawing.as_mut().and_then(|(_, job)| job.poll()) {
            let image;
            (last_scene, image) = drawn.ok().unzip();
            self.drawn.retain(|(snapshot, _)| bookmarks.iter().any(|bookmark| bookmark.snapshot == *snapshot));
            self.drawn
                .extend(self.drawing.take().map(|(snapshot, _)| (snapshot, image.map(|it| texture(cx.egui, &it)))));
        }
        let has_a_picture =
            cx.loader.progress().is_none() && (cx.engine.rays_in_picture() > 0 || cx.engine.is_converged());
        let is_missing = |bookmark: &&Bookmark| self.drawn.iter().all(|(snapshot, _)| *snapshot != bookmark.snapshot);
        if is_in_sight
            && has_a_picture
            && self.drawing.is_none()
            && let Some(bookmark) = bookmarks.iter().find(is_missing)
        {
            let (gpu, snapshot) = (cx.engine.gpu().clone(), bookmark.framed());
            let names_a_scene = snapshot.settings.entries().iter().any(|(spec, _)| spec.key == Key::Scene);
            let scene = last_scene.filter(|scene| names_a_scene && scene.settings_for(&snapshot.settings).is_some());
            let scene = scene.unwrap_or_else(|| cx.session.loaded_scene());
            let job = Job::start(async move |progress| gpu.guarded(draw(&gpu, scene, &snapshot, progress)).await)?;
            self.drawing = Some((bookmark.snapshot.clone(), job));
        }
        Ok(())
    }
}

async fn draw(
    gpu: &Gpu,
    scene: LoadedScene,
    snapshot: &Snapshot,
    progress: &Progress,
) -> Result<(LoadedScene, RgbaImage)> {
    let (scene, settings) = scene.open(gpu, &snapshot.settings, progress).await?;
    let (size, view) = (settings.picture_size.or(Size::DEFAULT), snapshot.view_state.view.unwrap_or(&VIEWS[0]));
    let inputs = scene.inputs(gpu, settings, size.with_area_at_most(AREA)).await?;
    let engine = stills::finished(gpu, inputs, FRAMES, view.needs, progress).await?;
    let target = DisplayTarget::whole(Source::Live(view), snapshot.view_state.tone, engine.inputs());
    let image = engine.renderer().capture(&target).fetch(gpu).await?;
    let Size { width, height } = target.crop.size.with_area_at_most(AREA);
    Ok((scene, image::imageops::thumbnail(&image, width, height)))
}
