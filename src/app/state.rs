//! What the user has chosen.

use std::sync::Arc;

use anyhow::Result;

use super::selection::Selection;
use crate::render::{GpuScene, Shot, VIEWS, View};
use crate::scene::Camera;
use crate::settings::{SceneSource, Settings, Size};

pub struct State {
    pub scene: Arc<GpuScene>,
    pub settings: Settings,
    pub view: &'static View,
    /// The room that the picture has, in screen pixels.
    pub viewport: Size,
    pub selection: Selection,
    pub show_rays: bool,
    pub notice: Option<Notice>,
    pub sheet: Option<Sheet>,
}

#[derive(Debug)]
pub enum Notice {
    Done(String),
    Failed(String),
}

/// A small window over the panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Keys,
    Notes,
    About,
}

impl State {
    pub fn new(scene: Arc<GpuScene>) -> Self {
        Self {
            scene,
            settings: Settings::default(),
            view: &VIEWS[0],
            viewport: Size::new(64, 36),
            selection: Selection::default(),
            show_rays: true,
            notice: None,
            sheet: None,
        }
    }

    pub fn shot(&self) -> Shot {
        Shot { scene: self.scene.clone(), settings: self.settings.clone(), size: self.picture_size() }
    }

    /// On a large or dense screen the picture is stretched rather than cast at every pixel.
    pub fn picture_size(&self) -> Size {
        const MOST_PIXELS: f64 = 1920.0 * 1080.0;
        let Size { width, height } = self.viewport;
        let scale = (MOST_PIXELS / f64::from(width) / f64::from(height)).sqrt().min(1.0);
        let side = |pixels: u32| ((f64::from(pixels) * scale) as u32).max(1);
        self.settings.picture_size.or(Size::new(side(width), side(height)))
    }

    /// Without accumulation the picture stays on its first frame, so that it matches the trace.
    pub fn frames(&self) -> u32 {
        if self.settings.passes_accumulate { self.settings.picture_frames } else { 1 }
    }

    pub fn scene_name(&self) -> String {
        match &self.settings.scene {
            SceneSource::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            built_in => built_in.to_string(),
        }
    }

    /// Chooses the pixel that the scene recommends, or the middle one if that is out of sight.
    pub fn pick_focus(&mut self) {
        let offset = Camera::of(&self.settings).project(self.scene.data.opening.focus);
        self.selection = Selection::at(offset.filter(|offset| offset.abs().max_element() < 0.5).unwrap_or_default());
    }

    pub fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.notice = Some(Notice::Failed(format!("{error:#}")));
        }
    }
}
