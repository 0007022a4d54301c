//! Light propagation volumes (Kaplanyan and Dachsbacher 2010): the reflective shadow map's lamps go into a grid, and
//! their light spreads from cell to cell. `indirect.technique = "lpv"` turns it on. Once the light has spread, a picture
//! is one lookup a pixel, with no noise.

pub mod probe;
#[cfg(test)]
mod tests;

use super::rsm;
use crate::gpu::{RasterPass, RasterState};
use crate::render::Contender;
use crate::render::core::grid::Grid;
use crate::render::estimator::Estimator;
use crate::render::precomputation::Precomputation;
use crate::render::prelude::*;
use crate::settings::BounceTechnique;

pub const TECHNIQUE: Technique = Technique {
    views: &[View {
        name: "lpv",
        label: "LPV slices",
        source: "techniques::lpv::volume::slice_radiance_at",
        covers: Some("techniques::lpv::volume::is_in_a_slice"),
        group: ViewGroup::Technique,
        applies: Settings::has_lpv,
        extent: Extent::Atlas(size_of_slices),
        needs: Needs::RAYS,
        range: Range::Exposed(0.25),
        help: "The mean light in each cell. Each square is one level slice of the grid, seen from above, and the lowest comes first.",
        ..View::LIGHT
    }],
    declare: |declarations| _ = declarations.structure::<probe::Cell>(),
    automatic_value: |key, inputs| {
        (key == Key::LpvSteps)
            .then(|| Settings { lpv_steps: None, ..inputs.settings.clone() }.propagation_steps().into())
    },
    warm_up: |settings| {
        vec![Settings { indirect_technique: BounceTechnique::Lpv, rsm_size: 12, lpv_cells: 6, ..settings.clone() }]
    },
    uniforms: &[FrameField::of::<LpvUniform>("lpv")],
    estimators: &[Estimator {
        reads: &[Input::Output(&VOLUME), Input::Setting(Key::LpvSteps)],
        ..Estimator::new(Settings::has_lpv, "lpv::volume::gather_lpv")
    }],
    draw_outside: draw_cells,
    warm_up_probe: |commands, inputs, pixel| drop(probe::cells(commands, inputs, pixel)),
    contenders: &[Contender {
        passes: &[&rsm::MAP, &VOLUME],
        resets: &[Key::LpvSteps],
        shorten: |settings| settings.lpv_steps = Some(1),
        ..Contender::new("lpv", "LPV", (Key::IndirectTechnique, "lpv"))
    }],
    cases: &[Case::of_bounce("Light propagation volume", 0.3)
        .with(&[(Key::IndirectTechnique, "lpv"), (Key::LpvCells, "16")])],
    ..Technique::EMPTY
};

/// The first step is the injection.
pub static VOLUME: Pass = Pass {
    name: "lpv",
    is_chosen: |inputs| inputs.settings.passes_indirect && inputs.settings.has_lpv(),
    needs: Needs::RAYS,
    reads: &[Input::Output(&rsm::MAP), Input::Setting(Key::LpvCells), Input::Setting(Key::LpvBlocking)],
    work: Work::Steps(Precomputation {
        label: "Spreading the light",
        chosen_by: |_| Key::IndirectTechnique,
        steps: |inputs| 1 + inputs.settings.propagation_steps(),
        step_cost: |inputs| 2 * grid(inputs).cells(),
        step: |commands, inputs, step| if step == 0 { inject(commands, inputs) } else { propagate(commands, inputs) },
    }),
};

fn grid(inputs: &FrameInputs) -> Grid {
    Grid::around(inputs.volume(), inputs.settings.lpv_cells)
}

fn slices_a_row(grid: &Grid) -> u32 {
    (1.6 * f64::from(grid.counts.y * grid.counts.z) / f64::from(grid.counts.x)).sqrt().ceil() as u32
}

fn size_of_slices(inputs: &FrameInputs) -> Size {
    let (counts, columns) = (grid(inputs).counts.as_uvec3(), slices_a_row(&grid(inputs)));
    Size::new(columns * (counts.x + 1) - 1, counts.y.div_ceil(columns) * (counts.z + 1) - 1)
}

uniform! {
    LpvUniform (inputs: &FrameInputs) {
        let all_flux: f64 = inputs.mapped_lights().iter().map(|light| light.flux).sum();
    } {
        #[shader(align(16))]
        grid: Grid = grid(inputs),
        /// All the light together fits an `i32`.
        flux_unit: f32 = (all_flux / f64::from(1 << 28)).clamp(1e-30, 1e30) as f32,
        blocks: u32 = inputs.settings.lpv_blocking.into(),
        slices_a_row: i32 = slices_a_row(&grid(inputs)) as i32,
    }
}

fn inject(commands: &mut Commands, inputs: &FrameInputs) {
    let gpu = commands.gpu;
    let grid = grid(inputs);
    let map = rsm::size(inputs);
    let texture = |name, copies, format| gpu.texture(name, grid.shape(copies), format, TextureUsages::STORAGE_BINDING);
    for name in ["lpv_front", "lpv_sum", "spare_front", "spare_sum"] {
        commands.output(name, texture(name, 3, TextureFormat::Rgba32Float));
    }
    commands.output("lpv_blockers", texture("lpv_blockers", 1, TextureFormat::R32Uint));
    let own = [
        ("injected", gpu.storage("injected", 48 * grid.cells()).into()),
        ("front_out", commands.texture("lpv_front").into()),
        ("sum_out", commands.texture("lpv_sum").into()),
        ("blockers_out", commands.texture("lpv_blockers").into()),
    ];
    let [inject, start] = ["inject", "start"].map(|entry| gpu.kernel("techniques/lpv/injection_pass", entry, &[]));
    commands.dispatch(&inject, [map.width, map.height], &own);
    commands.dispatch(&start, grid.counts.as_uvec3().to_array(), &own);
}

/// It writes to the spare textures, and the two pairs then change names.
fn propagate(commands: &mut Commands, inputs: &FrameInputs) {
    let [front, sum, spare_front, spare_sum, blockers] =
        ["lpv_front", "lpv_sum", "spare_front", "spare_sum", "lpv_blockers"].map(|name| commands.texture(name));
    let (kernel, counts) =
        (commands.gpu.kernel("techniques/lpv/propagation_pass", "main", &[]), grid(inputs).counts.as_uvec3());
    let own = [("front_out", (&spare_front).into()), ("sum_out", (&spare_sum).into())];
    commands.dispatch(&kernel, [counts.x, counts.y, 3 * counts.z], &own);
    let renamed = [("lpv_front", spare_front), ("lpv_sum", spare_sum), ("spare_front", front), ("spare_sum", sum)];
    renamed.into_iter().chain([("lpv_blockers", blockers)]).for_each(|(name, texture)| commands.output(name, texture));
}

/// Draws a dot for each cell.
fn draw_cells(pass: &mut RasterPass, inputs: &FrameInputs, solid: RasterState, own: &[(&str, Resource)]) {
    if (VOLUME.is_chosen)(inputs) {
        let module = "techniques/lpv/outside_pass";
        let state = RasterState { module, vertex: "cell_square", fragment: Some("cell_dot"), ..solid };
        pass.draw(state, 6 * grid(inputs).cells() as u32, own);
    }
}
