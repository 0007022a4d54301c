//! Textures that panels request as they draw. Each is redrawn only when it has changed, and what no
//! panel requests is neither kept nor worked out.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use eframe::egui_wgpu::RenderState;
use egui::{Id, TextureId};
use wgpu::FilterMode;

use crate::engine::{Engine, Revision};
use crate::gpu::{Gpu, budget};
use crate::render::{Canvas, DisplayTarget, Needs, OutsideCamera};
use crate::settings::Size;

#[derive(Clone, PartialEq)]
pub enum Subject {
    DisplayTarget(DisplayTarget),
    Outside(OutsideCamera),
}

struct Picture {
    id: TextureId,
    canvas: Canvas,
    is_smooth: bool,
    requested: Option<Subject>,
    drawn: Option<(Subject, Revision)>,
}

pub struct Pictures {
    gpu: Gpu,
    egui: RenderState,
    pictures: RefCell<HashMap<Id, Picture>>,
    needs_so_far: Cell<Needs>,
    needs: Needs,
    has_drawn: bool,
}

impl Pictures {
    pub fn new(gpu: &Gpu, egui: RenderState) -> Self {
        Self {
            gpu: gpu.clone(),
            egui,
            pictures: RefCell::default(),
            needs_so_far: Cell::new(Needs::RAYS),
            needs: Needs::RAYS,
            has_drawn: false,
        }
    }

    /// The texture is ready by the time that egui paints this frame. Unless it `is_smooth`, its magnified pixels stay square.
    pub fn request(&self, place: Id, subject: Subject, size: Size, is_smooth: bool) -> TextureId {
        if let Subject::DisplayTarget(display_target) = &subject {
            self.need(display_target.source.needs());
        }
        let (mut pictures, mut renderer) = (self.pictures.borrow_mut(), self.egui.renderer.write());
        if let Some(outgrown) =
            pictures.get(&place).filter(|picture| (picture.canvas.size, picture.is_smooth) != (size, is_smooth))
        {
            renderer.free_texture(&outgrown.id);
            pictures.remove(&place);
        }
        let picture = pictures.entry(place).or_insert_with(|| {
            let canvas = Canvas::new(&self.gpu, size);
            let mag_filter = if is_smooth { FilterMode::Linear } else { FilterMode::Nearest };
            let sampler = wgpu::SamplerDescriptor { min_filter: FilterMode::Linear, mag_filter, ..Default::default() };
            let id = renderer.register_native_texture_with_sampler_options(&self.gpu.device, &canvas.texture, sampler);
            Picture { id, canvas, is_smooth, requested: None, drawn: None }
        });
        picture.requested = Some(subject);
        picture.id
    }

    /// For a panel that shows the results of this work without a picture of them.
    pub fn need(&self, needs: Needs) {
        self.needs_so_far.set(self.needs_so_far.get() | needs);
    }

    /// The most that the last frame's panels needed.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    pub fn draw_requested(&mut self, engine: &Engine) {
        self.needs = self.needs_so_far.replace(Needs::RAYS);
        // Each view has a shader to compile, so the small ones may have to wait for a later frame.
        let largest = self.pictures.get_mut().values().map(|picture| picture.canvas.size.area()).max();
        let is_first = !std::mem::replace(&mut self.has_drawn, true);
        self.pictures.get_mut().retain(|_, picture| {
            let Some(subject) = picture.requested.take() else {
                self.egui.renderer.write().free_texture(&picture.id);
                return false;
            };
            let needs = if let Subject::DisplayTarget(display_target) = &subject {
                display_target.source.needs()
            } else {
                Needs::empty()
            };
            let now = (subject, engine.revision(needs));
            let may_draw = Some(picture.canvas.size.area()) == largest || !(is_first || budget::is_spent());
            if picture.drawn.as_ref() != Some(&now) && may_draw {
                match &now.0 {
                    Subject::DisplayTarget(display_target) => engine.renderer().show(display_target, &picture.canvas),
                    Subject::Outside(outside_camera) => engine.renderer().show_outside(outside_camera, &picture.canvas),
                }
                picture.drawn = Some(now);
            }
            true
        });
    }
}
