//! An egui screen that is a texture.

use std::sync::Arc;

use eframe::egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use egui::RawInput;
use egui::epaint::ClippedShape;
use egui::mutex::RwLock;
use image::RgbaImage;

use crate::app::prelude::*;
use crate::app::ui::fonts;
use crate::app::ui::placement::to_egui;
use crate::app::ui::theme::Theme;
use crate::gpu::{Commands, Gpu, Readback};
use crate::render::Canvas;

pub struct Offscreen {
    pub context: egui::Context,
    pub renderer: Arc<RwLock<Renderer>>,
    gpu: Gpu,
    canvas: Canvas,
    pub pixels_per_point: f32,
}

impl Offscreen {
    /// The screen is scaled so that it has at least `least` points each way.
    #[cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "eframe's type"))]
    pub fn new(gpu: &Gpu, size: Size, least: Vec2, theme: Theme) -> Self {
        let context = egui::Context::default();
        fonts::install(&context);
        theme::install(&context);
        theme.apply(&context);
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let renderer =
            Renderer::new(&gpu.device, Canvas::FORMAT, RendererOptions { dithering: false, ..Default::default() });
        let pixels_per_point = (to_egui(size.as_vec2()) / least).min_elem().clamp(0.25, 16.0);
        Self {
            context,
            renderer: Arc::new(RwLock::new(renderer)),
            gpu: gpu.clone(),
            canvas: Canvas::new(gpu, size),
            pixels_per_point,
        }
    }

    /// The screen's size in points.
    pub fn size(&self) -> Vec2 {
        to_egui(self.canvas.size.as_vec2()) / self.pixels_per_point
    }

    pub fn run(&self, show: impl FnMut(&mut Ui)) -> Vec<ClippedShape> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size()));
        let mut input = RawInput { screen_rect, max_texture_side: Some(4096), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(self.pixels_per_point);
        let (mut output, mut renderer) = (self.context.run_ui(input, show), self.renderer.write());
        for (id, images) in output.textures_delta.set.drain() {
            images.iter().for_each(|image| renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, image));
        }
        output.textures_delta.free.drain().for_each(|id| renderer.free_texture(&id));
        output.shapes
    }

    pub async fn rasterise(&self, shapes: Vec<ClippedShape>) -> Result<RgbaImage> {
        let (Self { gpu, canvas, pixels_per_point, .. }, mut commands) = (self, Commands::new(&self.gpu, Vec::new()));
        let screen = ScreenDescriptor {
            size_in_pixels: [canvas.size.width, canvas.size.height],
            pixels_per_point: *pixels_per_point,
        };
        let meshes = self.context.tessellate(shapes, *pixels_per_point);
        self.renderer.write().update_buffers(&gpu.device, &gpu.queue, &mut commands.encoder, &meshes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let target =
            wgpu::RenderPassColorAttachment { view: &canvas.texture, resolve_target: None, depth_slice: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        self.renderer.read().render(&mut commands.encoder.begin_render_pass(&pass).forget_lifetime(), &meshes, &screen);
        Readback::of_texture(commands, canvas.texture.texture()).fetch(gpu).await
    }
}
