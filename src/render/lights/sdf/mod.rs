//! Distance-field shadows: a sphere trace (Hart 1996) toward the sun, through a grid of distances to the nearest
//! surface. `shadow.filter = "sdf"` turns them on. The field is built once, and serves any sun.

pub mod probe;

use wgpu::FilterMode;

use crate::render::core::grid::Grid;
use crate::render::pass::TRACED_VOLUME;
use crate::render::precomputation::{Precomputation, bind_step};
use crate::render::prelude::*;
use crate::render::self_test::{FROM_BEHIND, WIDE_SUN};

const STEPS: u32 = 15;
/// How many slices the `distance-field` view has, across and down.
const SLICES: [u32; 2] = [3, 2];
const RIM_RAYS: u32 = 8;

pub const TECHNIQUE: Technique = Technique {
    views: &[
        View {
            name: "distance-field",
            label: "Distance field",
            source: "lights::sdf::field::field_slice_at",
            covers: None,
            group: ViewGroup::Shadows,
            applies: Settings::has_distance_field,
            extent: Extent::Atlas(|inputs| {
                let counts = 4 * grid(inputs).counts.as_uvec3();
                Size::new(SLICES[0] * counts.x, SLICES[1] * counts.z)
            }),
            range: Range::UpTo(|inputs| 0.2 * inputs.volume().diagonal()),
            encoding: Encoding::RootRamp,
            unit: "scene units",
            space: "seen from above",
            help: "Six level slices through the distance field, from the lowest to the highest. It is darkest at a surface.",
            ..View::SHARE
        },
        View {
            name: "spheres",
            label: "Spheres",
            source: "lights::sdf::sphere_trace::spheres_at",
            group: ViewGroup::Shadows,
            applies: Settings::has_distance_field,
            range: Range::Between(0.0, 200.0),
            encoding: Encoding::RootRamp,
            unit: "steps",
            space: "of all the pixel's traces",
            help: "How many times each pixel reads the distance field. Rays that graze a surface take the most steps.",
            ..View::SHARE
        },
    ],
    declare: |declarations| {
        probe::declare(declarations);
        declarations
            .constant("SDF_SLICES", format!("vec2i({}, {})", SLICES[0], SLICES[1]))
            .constant("RIM_RAYS", format!("{RIM_RAYS}u"));
    },
    uniforms: &[FrameField::of::<SdfUniform>("sdf")],
    warm_up_probe: |commands, inputs, pixel| drop(probe::sphere_trace(commands, inputs, pixel)),
    cases: &[Case::new("Distance field", "visibility", Expected::View("true-visibility"), 0.06).with(&[
        FROM_BEHIND,
        WIDE_SUN,
        (Key::ShadowFilter, "sdf"),
        (Key::SdfCells, "48"),
    ])],
    ..Technique::EMPTY
};

pub static FIELD: Pass = Pass {
    name: "distance-field",
    is_chosen: |inputs| inputs.settings.has_distance_field(),
    needs: Needs::empty(),
    reads: &[TRACED_VOLUME, Input::Setting(Key::SdfCells)],
    work: Work::Steps(Precomputation {
        label: "Building the distance field",
        chosen_by: |_| Key::ShadowFilter,
        steps: |_| STEPS,
        step_cost: |inputs| 4 * grid(inputs).cells() / u64::from(STEPS) * inputs.traced_ray_cost(),
        step: fill_layers,
    }),
};

impl FrameInputs {
    /// Whether the field gives the chosen light's shadow. Lamps keep their maps.
    pub fn traces_spheres(&self) -> bool {
        self.settings.has_distance_field() && self.chosen_lamp().is_none()
    }
}

fn grid(inputs: &FrameInputs) -> Grid {
    Grid::around(inputs.volume(), inputs.settings.sdf_cells)
}

uniform! {
    SdfUniform (inputs: &FrameInputs) {} {
        #[shader(align(16))]
        grid: Grid = grid(inputs),
        finds_inner_half: u32 = inputs.settings.sdf_inner_half.into(),
    }
}

/// The field gets the name that shadows read it by only once it is whole.
fn fill_layers(commands: &mut Commands, inputs: &FrameInputs, step: u32) {
    let (gpu, grid) = (commands.gpu, grid(inputs));
    let counts = grid.counts.as_uvec3();
    if step == 0 {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        commands.output("field_out", gpu.texture("distance field", grid.shape(1), format, usage));
        commands.output_buffer("nearest_triangles", 4 * u64::from(counts.x * counts.y));
    }
    let kernel = gpu.kernel("lights/sdf/field_pass", "fill_layer", &[]);
    for layer in step * counts.z / STEPS..(step + 1) * counts.z / STEPS {
        commands.dispatch(&kernel, [counts.x, counts.y], &[bind_step(gpu, layer)]);
    }
    if step + 1 == STEPS {
        let filter = FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        commands.output("distance_sampler", Resource::Sampler(gpu.device.create_sampler(&sampler)));
        commands.output("distance_field", commands.texture("field_out"));
    }
}
