//! Turns any row of the view table into screen colours, or reads its raw values.

use encase::ShaderType;
use glam::{IVec2, Vec3, Vec4};
use image::Rgb32FImage;
use wgpu::TextureUsages;

use crate::gpu::{Commands, Gpu, Kernel, Kernels, Readback, Resource};
use crate::render::targets::Targets;
use crate::render::{Shot, View, views};
use crate::settings::Size;
use crate::trace::{Pixel, Verdict};

/// A texture that a view is drawn into, ready for the screen or a PNG.
pub struct Canvas {
    pub size: Size,
    pub texture: wgpu::TextureView,
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        Self { size, texture: gpu.texture("canvas", size, wgpu::TextureFormat::Rgba8Unorm, usage) }
    }
}

#[derive(ShaderType)]
struct Display {
    low: Vec3,
    high: Vec3,
    corner: IVec2,
    region: IVec2,
    with_direct: u32,
    pyramid_level: u32,
    cause: u32,
    ramp: [Vec4; 5],
}

fn uniform(gpu: &Gpu, shot: &Shot, view: &View, corner: Pixel, region: Size) -> (&'static str, Resource) {
    let (low, high) = view.range.ends(shot);
    let display = Display {
        low,
        high,
        corner: corner.as_ivec2(),
        region: IVec2::new(region.width as i32, region.height as i32),
        with_direct: shot.settings.passes_direct.into(),
        pyramid_level: shot.settings.picture_pyramid_level,
        cause: Verdict::from(shot.settings.picture_cause) as u32,
        ramp: view
            .encoding
            .stops(shot)
            .unwrap_or_default()
            .map(|stop| Vec3::from(stop.map(f32::from)).extend(0.0) / 255.0),
    };
    ("display", Resource::Buffer(gpu.uniform(&display)))
}

pub struct DisplayPass {
    draw: Kernels,
    read_values: Kernels,
    measure_depths: Kernel,
}

impl DisplayPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = pass_shader!(gpu, "display", &views::wgsl());
        let kernels = |entry| shader.kernels(entry, "VIEW", &[]);
        Self {
            draw: kernels("draw"),
            read_values: kernels("read_values"),
            measure_depths: shader.kernel(gpu, "measure_depths", &[]),
        }
    }

    /// Finds the picture's nearest and farthest depths, which the depth view is scaled to.
    pub fn measure_depths(&self, commands: &mut Commands, targets: &Targets) {
        commands.encoder.clear_buffer(&targets.depth_extremes, 0, None);
        commands.dispatch(&self.measure_depths, [targets.size.height, 1], &[]);
    }

    pub fn draw(&self, commands: &mut Commands, shot: &Shot, view: &View, canvas: &Canvas) {
        let whole = uniform(commands.gpu, shot, view, Pixel(0, 0), view.size(shot));
        commands.dispatch(
            &self.draw.get(commands.gpu, view.index() as u32),
            [canvas.size.width, canvas.size.height],
            &[whole, ("picture_out", (&canvas.texture).into())],
        );
    }

    pub fn read(
        &self,
        mut commands: Commands,
        shot: &Shot,
        view: &View,
        corner: Pixel,
        region: Size,
    ) -> Readback<Rgb32FImage> {
        let values = commands.gpu.storage("values", 16 * u64::from(region.area()));
        let own = [uniform(commands.gpu, shot, view, corner, region), ("values_out", (&values).into())];
        commands.dispatch(
            &self.read_values.get(commands.gpu, view.index() as u32),
            [region.width, region.height],
            &own,
        );
        Readback::of_buffers(commands, &[&values], move |bytes| {
            let texel =
                |x, y| bytemuck::pod_read_unaligned::<[f32; 3]>(&bytes[16 * (y * region.width + x) as usize..][..12]);
            Rgb32FImage::from_fn(region.width, region.height, |x, y| texel(x, y).into())
        })
    }
}
