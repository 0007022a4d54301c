//! Records the cross-section of each ray in a probe's log.

use glam::IVec2;

use crate::render::core::uniforms::INFINITELY_FAR;
use crate::render::prelude::*;
use crate::scene::Camera;
use crate::trace::{ScreenLine, Section, SectionPoint};

gpu_struct! {
    struct LineRecord as SectionLine {
        start: Vec2,
        screen_direction: Vec2,
        inverse_depth: f32,
        inverse_depth_slope: f32,
        points: u32,
    }

    struct PointRecord as SectionPoint {
        pixel: IVec2,
        ray_depth: f32,
        scene_depth: f32,
        back_depth: f32,
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    declarations.structure::<LineRecord>().structure::<PointRecord>();
}

/// Gives the buffers of lines and of points, for a `ray_log` of so many rays.
pub fn record(commands: &mut Commands, inputs: &FrameInputs, rays: u32, log: &[(&str, Resource)]) -> [wgpu::Buffer; 2] {
    let (gpu, max_points) = (commands.gpu, rays * (inputs.size.width + inputs.size.height));
    let lines = gpu.storage("section lines", LineRecord::SHADER_SIZE.get() * u64::from(rays));
    let points = gpu.storage("section points", PointRecord::SHADER_SIZE.get() * u64::from(max_points));
    let own = [log, &[("section_lines", (&lines).into()), ("section_points", (&points).into())]].concat();
    commands.dispatch(&gpu.kernel("techniques/ssgi/section", "record_section", &[]), [rays], &own);
    [lines, points]
}

pub fn interpret(inputs: &FrameInputs, lines: &[u8], points: &[u8]) -> Vec<Section> {
    let lines = decode::<Vec<LineRecord>>(lines);
    let parts = points.chunks(points.len() / lines.len());
    let section = |(line, points): (LineRecord, &[u8])| {
        let LineRecord { start, screen_direction, inverse_depth, inverse_depth_slope, points: count } = line;
        let line = ScreenLine { start, screen_direction, inverse_depth, inverse_depth_slope };
        let records = points.chunks(PointRecord::SHADER_SIZE.get() as usize).take(count as usize);
        Section {
            points: records.filter(|_| line.is_sound()).map(|bytes| decode::<PointRecord>(bytes).interpret()).collect(),
            line,
            picture: inputs.size,
            focal_length: Camera::of(&inputs.settings).focal_length(inputs.size) as f32,
            counts_cells_from_below: inputs.custom_shader().is_some(),
        }
    };
    lines.into_iter().zip(parts).map(section).collect()
}

impl PointRecord {
    fn interpret(self) -> SectionPoint {
        SectionPoint {
            pixel: Pixel(self.pixel.x as u32, self.pixel.y as u32),
            ray_depth: self.ray_depth,
            scene_depth: Some(self.scene_depth).filter(|&depth| depth > 0.0),
            back_depth: Some(self.back_depth).filter(|&back| f64::from(back) < INFINITELY_FAR / 2.0),
        }
    }
}
