//! The views as textures that egui can paint, redrawn only when they have changed.

use eframe::egui_wgpu::RenderState;
use egui::TextureId;

use super::state::State;
use crate::engine::{Engine, Revision};
use crate::render::{Canvas, Needs, VIEWS, View};
use crate::settings::Size;

const THUMBNAIL_ROOM: Size = Size::new(208, 144);

pub struct Picture {
    pub id: TextureId,
    canvas: Canvas,
    drawn: Option<(&'static View, Revision)>,
}

impl Picture {
    pub fn size(&self) -> egui::Vec2 {
        egui::vec2(self.canvas.size.width as f32, self.canvas.size.height as f32)
    }
}

pub struct Pictures {
    egui: RenderState,
    /// The large picture, then a thumbnail for each row of the view table.
    slots: Vec<Option<Picture>>,
}

impl Pictures {
    pub fn new(egui: RenderState) -> Self {
        Self { egui, slots: (0..=VIEWS.len()).map(|_| None).collect() }
    }

    pub fn large(&self) -> Option<&Picture> {
        self.slots[0].as_ref()
    }

    pub fn thumbnail(&self, view: &View) -> Option<&Picture> {
        self.slots[1 + view.index()].as_ref()
    }

    /// A view that is not on show, or cannot be worked out for now, has no picture.
    pub fn refresh(&mut self, engine: &Engine, state: &State) {
        let wanted = [(state.view, state.viewport)].into_iter().chain(VIEWS.iter().map(|view| (view, THUMBNAIL_ROOM)));
        let mut stale = Vec::new();
        for (place, (slot, (view, room))) in self.slots.iter_mut().zip(wanted).enumerate() {
            let is_on_show = place == 0 || state.shelf.views().any(|shown| shown == view);
            // The ray tracer's picture is still worth showing, as direct light, while it gets ready.
            let is_wanted = is_on_show && (view.needs < Needs::Audit || engine.shot().can_meet(view.needs).is_ok());
            let size = shrunk_to_fit(view.size(engine.shot()), room);
            let mut renderer = self.egui.renderer.write();
            if let Some(outgrown) = slot.take_if(|picture| picture.canvas.size != size || !is_wanted) {
                renderer.free_texture(&outgrown.id);
            }
            if !is_wanted {
                continue;
            }
            let picture = slot.get_or_insert_with(|| {
                let canvas = Canvas::new(engine.gpu(), size);
                // Magnified pixels stay square, since each can be clicked.
                let sampler = wgpu::SamplerDescriptor { min_filter: wgpu::FilterMode::Linear, ..Default::default() };
                let id =
                    renderer.register_native_texture_with_sampler_options(&self.egui.device, &canvas.texture, sampler);
                Picture { id, canvas, drawn: None }
            });
            let now = Some((view, engine.revision_of(view)));
            if std::mem::replace(&mut picture.drawn, now) != now {
                stale.push((view, &picture.canvas));
            }
        }
        if !stale.is_empty() {
            engine.renderer().show(stale);
        }
    }
}

fn shrunk_to_fit(size: Size, room: Size) -> Size {
    let (width, height) = (f64::from(size.width), f64::from(size.height));
    let scale = (f64::from(room.width) / width).min(f64::from(room.height) / height).min(1.0);
    Size::new(((width * scale).round() as u32).max(1), ((height * scale).round() as u32).max(1))
}
