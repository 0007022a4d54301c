//! Follows one pixel's first paths again, and logs their vertices.

use strum::{VariantArray, VariantNames};

use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::scene::Camera;
use crate::trace::{Path, PathEvent, PathVertex};

const LOGGED_PATHS: u32 = 32;
const LOGGED_VERTICES: usize = 24;

gpu_struct! {
    /// [`PathVertex`] explains the fields.
    struct VertexRecord {
        position: Vec3,
        event: u32,
        throughput: Vec3,
        object: u32,
        light_so_far: Vec3,
    }

    struct PathRecord {
        vertices: [VertexRecord; LOGGED_VERTICES],
        count: u32,
    }
}

pub(super) fn declare(declarations: &mut Declarations) {
    declarations
        .structure::<PathRecord>()
        .variants("PATH_EVENT", <PathEvent as VariantNames>::VARIANTS)
        .constant("LOGGED_VERTICES", format!("{LOGGED_VERTICES}u"));
}

/// The background has no paths.
pub fn paths(mut commands: Commands, inputs: &FrameInputs, pixel: Pixel) -> Readback<Vec<Path>> {
    let (gpu, inputs) = (commands.gpu, inputs.clone());
    let log = gpu.storage("path log", u64::from(LOGGED_PATHS) * PathRecord::SHADER_SIZE.get());
    let own = [Probe::of(pixel).bind(gpu), ("path_log", (&log).into())];
    commands.dispatch(&gpu.kernel(super::MODULE, "record_paths", &[("RECORDING", 1)]), [LOGGED_PATHS], &own);
    Readback::of_buffers(commands, &[&log], move |bytes| {
        let vertex = |record: &VertexRecord| PathVertex {
            position: inputs.scene.data.world_from_local(record.position),
            event: <PathEvent as VariantArray>::VARIANTS[record.event as usize],
            object: inputs.tracing.name_of(record.object),
            throughput: record.throughput,
            light_so_far: record.light_so_far,
        };
        let path = |record: &PathRecord| Path {
            camera: Camera::of(&inputs.settings).position,
            vertices: record.vertices.iter().take(record.count as usize).map(vertex).collect(),
        };
        decode::<Vec<PathRecord>>(bytes).iter().filter(|record| record.count > 0).map(path).collect()
    })
}

/// Traces enough paths from one pixel to tell its true light. The buffer holds what each brings.
pub fn trace_from(mut commands: Commands, inputs: &FrameInputs, pixel: Pixel) -> wgpu::Buffer {
    const PATHS: u32 = 2048;
    let gpu = commands.gpu;
    let paths = gpu.storage("pixel's paths", u64::from(PATHS) * 2 * Vec4::SHADER_SIZE.get());
    let kernel =
        gpu.kernel(super::MODULE, "trace_from_pixel", &[("PLAIN_RAYS", inputs.settings.has_plain_rays().into())]);
    commands.dispatch(&kernel, [PATHS], &[Probe::of(pixel).bind(gpu), ("pixel_paths", (&paths).into())]);
    commands.submit();
    paths
}
