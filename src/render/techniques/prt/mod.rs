//! Precomputed radiance transfer (Sloan et al. 2002): points on the surfaces learn once how the sky's light reaches them,
//! and the sky can then turn for the price of a dot product. `environment.transfer` turns it on. The precomputation
//! traces `transfer.rays` paths from each point.

mod views;

use encase::ShaderSize;
use glam::Vec3;

use crate::gpu::{Commands, Readback, decode, gpu_struct, uniform};
use crate::render::core::batch::RayBatch;
use crate::render::core::grid::Grid;
use crate::render::core::probe::Probe;
use crate::render::inputs::FrameInputs;
use crate::render::needs::Needs;
use crate::render::precomputation::{Precomputation, bind_step};
use crate::render::technique::Technique;
use crate::settings::{BuiltInEnvironment, EnvironmentSource, Settings, Size, Transfer};
use crate::trace::{Pixel, PixelTransfer};

const SHADING: &str = "techniques/prt/shading_pass";
const PLACING_STEPS: u32 = 18;
const RAYS_A_STEP: u32 = 4;
/// There is room for this many layers of points through the grid.
const MOST_LAYERS: u32 = 32;
const TRUE_RAYS: u32 = 128;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations
            .structure::<TransferPoint>()
            .structure::<TransferRecord>()
            .constant("PLACING_STEPS", format!("{PLACING_STEPS}u"))
            .constant("TRANSFER_RAYS_A_STEP", format!("{RAYS_A_STEP}u"));
    },
    warm_up: |settings| {
        vec![Settings {
            environment_map: EnvironmentSource::BuiltIn(BuiltInEnvironment::White),
            environment_transfer: Transfer::Bounced,
            transfer_cells: 6,
            transfer_rays: RAYS_A_STEP,
            ..settings.clone()
        }]
    },
    ..Technique::EMPTY
};

/// It does not follow `movable.shift`, since nothing may move under PRT.
pub const POINTS: Precomputation = Precomputation {
    name: "transfer-points",
    label: "Precomputing the transfer",
    chosen_by: |_| "environment.transfer",
    is_chosen: Settings::has_transfer,
    needs: Needs::RAYS,
    reads: &[&["objects.", "shadow.two_sided", "transfer.", "environment.transfer"]],
    steps: |inputs| PLACING_STEPS + inputs.settings.transfer_rays.div_ceil(RAYS_A_STEP),
    step_cost: |inputs| u64::from(RAYS_A_STEP * most_points(inputs)) * inputs.traced_ray_cost() / 2,
    step: precompute,
};

pub const TRUTH: Precomputation = Precomputation {
    name: "true-transfer",
    label: "Tracing the sky's true light",
    needs: Needs::RAYS.union(Needs::TRUE_TRANSFER),
    reads: &[],
    steps: |inputs| TRUE_RAYS * bands(inputs).len() as u32,
    step_cost: |inputs| 2 * inputs.traced_ray_cost() * RayBatch::rays_in(&bands(inputs)[..1], inputs.size),
    step: trace_truth,
    ..POINTS
};

gpu_struct! {
    struct TransferPoint {
        position: Vec3,
        /// The share of its rays that met no surface from behind.
        validity: f32,
        normal: Vec3,
        seed: u32,
        /// What a white matte surface reflects there, under the present sky.
        light: Vec3,
        transfer: [Vec3; 9],
    }

    struct TransferRecord {
        transfer: [Vec3; 9],
        sky: [Vec3; 9],
    }
}

uniform! {
    TransferUniform (inputs: &FrameInputs) {} {
        #[shader(align(16))]
        grid: Grid = grid(inputs),
        mode: u32 = inputs.settings.environment_transfer as u32,
    }
}

fn grid(inputs: &FrameInputs) -> Grid {
    Grid::around(inputs.volume(), inputs.settings.transfer_cells)
}

fn most_points(inputs: &FrameInputs) -> u32 {
    MOST_LAYERS * inputs.settings.transfer_cells.pow(2)
}

fn precompute(commands: &mut Commands, inputs: &FrameInputs, step: u32) {
    let (gpu, grid, module) = (commands.gpu, grid(inputs), "techniques/prt/precomputation_pass");
    if step == 0 {
        commands.output_buffer("transfer_points", u64::from(most_points(inputs)) * TransferPoint::SHADER_SIZE.get());
        commands.output_buffer("transfer_slots", 6 * 4 * grid.cells());
        commands.output_buffer("point_count", 4);
    }
    let (own, unmoved) = ([bind_step(gpu, step)], [("UNMOVED", 1)]);
    if step < PLACING_STEPS {
        commands.dispatch(&gpu.kernel(module, "place_points", &unmoved), grid.columns(), &own);
    } else {
        commands.dispatch(&gpu.kernel(module, "project_transfer", &unmoved), [most_points(inputs)], &own);
    }
}

/// Lights the picture by the points, as far as they have come.
pub fn shade(commands: &mut Commands, inputs: &FrameInputs) {
    let kernel = |entry| commands.gpu.kernel(SHADING, entry, &[]);
    let [turn, light, blend] = ["turn_sky", "light_points", "blend_points"].map(kernel);
    commands.output_buffer("turned_sky", <[Vec3; 9]>::SHADER_SIZE.get());
    commands.dispatch(&turn, [1], &[]);
    commands.dispatch(&light, [most_points(inputs)], &[]);
    let blended = commands.fill(&blend, inputs.size, "transfer_out", &[]);
    commands.output("transfer_texture", blended);
}

fn size_of_coefficients(inputs: &FrameInputs) -> Size {
    Size::new(inputs.size.width.next_multiple_of(3), inputs.size.height.next_multiple_of(3))
}

pub fn draw_coefficients(commands: &mut Commands, inputs: &FrameInputs) {
    let kernel = commands.gpu.kernel(SHADING, "draw_coefficients", &[]);
    let drawn = commands.fill(&kernel, size_of_coefficients(inputs), "coefficients_out", &[]);
    commands.output("transfer_coefficients", drawn);
}

fn bands(inputs: &FrameInputs) -> Vec<RayBatch> {
    RayBatch::covering(inputs.size, 4 * inputs.traced_ray_cost()).collect()
}

fn trace_truth(commands: &mut Commands, inputs: &FrameInputs, step: u32) {
    if step == 0 {
        commands.output_buffer("true_sky_light", 16 * u64::from(inputs.size.area()));
    }
    let bands = bands(inputs);
    let (ray_number, band) = (step / bands.len() as u32, bands[step as usize % bands.len()]);
    let kernel = commands.gpu.kernel("techniques/prt/truth_pass", "main", &[]);
    RayBatch { ray_number, rays_so_far: ray_number, ..band }.dispatch(commands, &kernel, inputs.size.width, &[]);
}

/// Once the picture has been shaded.
pub fn probe(mut commands: Commands, pixel: Pixel) -> Readback<PixelTransfer> {
    let (gpu, log) = (commands.gpu, commands.gpu.storage("transfer log", TransferRecord::SHADER_SIZE.get()));
    let own = [Probe::of(pixel).bind(gpu), ("transfer_log", (&log).into())];
    commands.dispatch(&gpu.kernel(SHADING, "record_transfer", &[]), [9], &own);
    Readback::of_buffers(commands, &[&log], |bytes| {
        let TransferRecord { transfer, sky } = decode(bytes);
        PixelTransfer { transfer, sky }
    })
}
