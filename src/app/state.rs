//! What the user has chosen.

use std::sync::Arc;

use anyhow::Result;

use super::selection::Selection;
use crate::render::{Extent, GpuScene, Needs, Shot, Tracing, VIEWS, View};
use crate::scene::Camera;
use crate::settings::{Cause, SceneSource, Settings, Size};
use crate::trace::{PixelTrace, Ray};

pub struct State {
    pub scene: Arc<GpuScene>,
    pub tracing: Tracing,
    pub settings: Settings,
    pub view: &'static View,
    /// The room that the picture has, in screen pixels.
    pub viewport: Size,
    pub selection: Selection,
    pub show_rays: bool,
    /// Whether the Explain panel is in front of the settings.
    pub explaining: bool,
    pub shelf: Shelf,
    pub notice: Option<Notice>,
    pub sheet: Option<Sheet>,
}

#[derive(Debug)]
pub enum Notice {
    Done(String),
    Failed(String),
}

/// The thumbnails on show. The truth costs several times what the picture does, so it is worked
/// out only while something shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Buffers,
    Truth,
}

impl Shelf {
    pub fn of(view: &View) -> Self {
        if view.needs >= Needs::Audit || view.extent == Extent::Cells { Self::Truth } else { Self::Buffers }
    }

    /// The final picture leads every shelf.
    pub fn views(self) -> impl Iterator<Item = &'static View> {
        VIEWS.iter().filter(move |view| view.index() == 0 || Self::of(view) == self)
    }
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
            tracing: Tracing::NotYet,
            explaining: false,
            shelf: Shelf::Buffers,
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
        Shot {
            scene: self.scene.clone(),
            tracing: self.tracing.clone(),
            settings: self.settings.clone(),
            size: self.picture_size(),
        }
    }

    /// Goes back to a shot that worked, with nothing on show that takes more memory than it must.
    pub fn retreat_to(&mut self, Shot { scene, tracing, settings, .. }: Shot) {
        (self.scene, self.tracing, self.settings) = (scene, tracing, settings);
        (self.view, self.shelf, self.explaining) = (&VIEWS[0], Shelf::Buffers, false);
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

    pub fn needs(&self) -> Needs {
        let shown = self.shelf.views().chain([self.view]).map(|view| view.needs);
        shown.chain(self.explaining.then_some(Needs::Truth)).max().unwrap_or(Needs::Rays)
    }

    /// The cause whose pixels are lit up, if one is.
    pub fn cause(&self) -> Option<Cause> {
        (self.view.name == "cause").then_some(self.settings.picture_cause)
    }

    /// The ray that is current: the chosen one, or else the most telling.
    pub fn ray<'a>(&self, trace: &'a PixelTrace) -> Option<&'a Ray> {
        self.selection.ray(trace, self.cause().map(Into::into))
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
