//! The pictures of the open step, which are read in the background.

use std::path::{Path, PathBuf};

use egui::TextureHandle;
use image::RgbaImage;

use crate::app::prelude::*;
use crate::app::ui::widgets::texture;
use crate::lesson::{Page, read_image};
use crate::platform::{Job, files};

#[derive(Default)]
pub struct Images {
    read: Vec<(PathBuf, Result<TextureHandle>)>,
    reading: Option<(PathBuf, Job<RgbaImage>)>,
}

impl Images {
    fn find(&self, path: &Path) -> Option<&Result<TextureHandle>> {
        self.read.iter().find(|(known, _)| known == path).map(|(_, image)| image)
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn update(&mut self, page: &Page, context: &egui::Context) -> Result<()> {
        if let Some(image) = self.reading.as_mut().and_then(|(_, job)| job.poll()) {
            self.read.extend(self.reading.take().map(|(path, _)| (path, image.map(|image| texture(context, &image)))));
        }
        let mut paths = page.blocks.iter().filter_map(|block| block.image());
        if let Some(path) = paths.find(|path| self.reading.is_none() && self.find(path).is_none()) {
            let own = path.to_owned();
            let job = Job::start(async move |_| {
                files::fetch(&own).await;
                read_image(&own)
            })?;
            self.reading = Some((path.into(), job));
        }
        Ok(())
    }

    pub fn show(&self, ui: &mut Ui, path: &Path) {
        match self.find(path) {
            // Diagrams with a clear background are drawn for white paper.
            Some(Ok(texture)) => {
                let image = egui::Image::new(texture).max_width(ui.available_width()).max_height(420.0);
                ui.vertical_centered(|ui| {
                    ui.add(image.bg_fill(Color32::WHITE).corner_radius(4).alt_text(tr!("A picture")))
                });
            }
            Some(Err(error)) => hint(ui, &format!("⚠ {error:#}")),
            None => hint(ui, "…"),
        }
    }
}
