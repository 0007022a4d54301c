//! Stylised shading: bands, hatching, and outlines from the GBuffer (Saito and Takahashi 1990). `shading.model = "toon"`
//! turns it on. The light is Lambert's, and one pass after it does the rest.

use encase::ShaderSize;
use glam::{Vec2, Vec3};

use crate::gpu::{Commands, Readback, decode, gpu_struct, uniform};
use crate::render::core::probe::Probe;
use crate::render::inputs::FrameInputs;
use crate::render::lights::white_radiance;
use crate::render::technique::Technique;
use crate::render::view::encoding::Encoding;
use crate::render::view::{Channels, View, ViewGroup};
use crate::settings::{Model, Settings};
use crate::trace::{Neighbour, Pixel, PixelStyle};

const MODULE: &str = "techniques/toon/style_pass";
/// The height of a picture for each pixel of a line's width, while that is on auto.
const ROWS_A_PIXEL_OF_WIDTH: f32 = 400.0;

const STYLE: View =
    View { group: ViewGroup::Technique, applies: Settings::is_stylised, space: "from 0 to 1", ..View::SHARE };

pub const TECHNIQUE: Technique = Technique {
    views: &[
        View {
            name: "tone",
            label: "Tone",
            source: "techniques::toon::style::tone_at",
            help: "How brightly the sun and the lamps light each pixel, whatever its albedo.",
            ..STYLE
        },
        View {
            name: "bands",
            label: "Bands of light",
            source: "techniques::toon::style::banded_tone_at",
            help: "The tone, cut into a few bands.",
            ..STYLE
        },
        View {
            name: "edges",
            label: "Edges",
            source: "techniques::toon::style::edge_colour_at",
            encoding: Encoding::Gamma,
            parts: Channels::Colour,
            unit: "orange for depth, blue for the normal",
            space: "linear RGB",
            help: "Which test made each pixel an edge: a jump in depth is orange, and a jump in the normal is blue.",
            ..STYLE
        },
        View {
            name: "ink",
            label: "Ink",
            source: "techniques::toon::style::paper_at",
            unit: "share that is not inked",
            help: "The outlines and the hatching, on white.",
            ..STYLE
        },
    ],
    declare: |declarations| _ = declarations.structure::<StyleRecord>(),
    warm_up: |settings| vec![Settings { shading_model: Model::Toon, ..settings.clone() }],
    automatic_length: |key, inputs| (key == "toon.line_width").then(|| automatic_width(inputs).into()),
};

fn automatic_width(inputs: &FrameInputs) -> f32 {
    (inputs.size.height as f32 / ROWS_A_PIXEL_OF_WIDTH).round().max(1.0)
}

uniform! {
    ToonUniform (inputs: &FrameInputs) {
        let settings = &inputs.settings;
    } {
        bands: f32 = settings.toon_bands as f32,
        full_irradiance: f32 = std::f32::consts::PI * white_radiance(inputs),
        hatches: u32 = settings.toon_hatching.into(),
        outlines: u32 = settings.toon_outlines.into(),
        line_width: f32 = settings.toon_line_width.map_or(automatic_width(inputs), |width| width as f32),
        depth_jump: f32 = settings.toon_depth_jump as f32,
        crease_angle: f32 = settings.toon_crease_angle as f32,
    }
}

gpu_struct! {
    /// [`Neighbour`] explains the fields.
    struct NeighbourRecord {
        normal: Vec3,
        depth: f32,
        jump: f32,
        angle: f32,
        is_depth_edge: u32,
        is_crease: u32,
    }

    struct StyleRecord {
        neighbours: [NeighbourRecord; 9],
        edges: Vec2,
        tone: f32,
        band: f32,
        hatching: f32,
    }
}

pub fn stylise(commands: &mut Commands, inputs: &FrameInputs) {
    let style = commands.fill(&commands.gpu.kernel(MODULE, "main", &[]), inputs.size, "style_out", &[]);
    commands.output("style_texture", style);
}

/// For the shaders that add up the final picture.
pub fn overrides(settings: &Settings) -> Option<(&'static str, u32)> {
    settings.is_stylised().then_some(("IS_STYLISED", 1))
}

/// None over the background.
pub fn probe(mut commands: Commands, pixel: Pixel) -> Readback<Option<PixelStyle>> {
    let (gpu, record) = (commands.gpu, commands.gpu.storage("style", StyleRecord::SHADER_SIZE.get()));
    let own = [Probe::of(pixel).bind(gpu), ("styled", (&record).into())];
    commands.dispatch(&gpu.kernel(MODULE, "record_style", &[]), [1], &own);
    Readback::of_buffers(commands, &[&record], |bytes| {
        let StyleRecord { neighbours, edges, tone, band, hatching } = decode(bytes);
        let neighbours = neighbours.map(|NeighbourRecord { normal, depth, jump, angle, is_depth_edge, is_crease }| {
            let (is_depth_edge, is_crease) = (is_depth_edge != 0, is_crease != 0);
            (depth > 0.0).then_some(Neighbour { normal, depth, jump, angle, is_depth_edge, is_crease })
        });
        let (is_depth_edge, is_crease, band) = (edges.x > 0.0, edges.y > 0.0, band as u32 + 1);
        neighbours[4].map(|_| PixelStyle { neighbours, is_depth_edge, is_crease, tone, band, hatching })
    })
}
