//! Stylised shading: bands, hatching, and outlines from the GBuffer (Saito and Takahashi 1990). `shading.model = "toon"`
//! turns it on. The light is Lambert's, and one pass after it does the rest.

#[cfg(test)]
mod tests;

use crate::render::core::probe::Probe;
use crate::render::lights;
use crate::render::lights::white_radiance;
use crate::render::prelude::*;
use crate::render::view::Channels;
use crate::settings::Model;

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
    declare: |declarations| _ = declarations.structure::<PixelStyle>(),
    warm_up: |settings| vec![Settings { shading_model: Model::Toon, ..settings.clone() }],
    automatic_value: |key, inputs| (key == Key::ToonLineWidth).then(|| automatic_width(inputs).into()),
    uniforms: &[FrameField::of::<ToonUniform>("toon")],
    composite_override: |settings| settings.is_stylised().then_some(("IS_STYLISED", 1)),
    warm_up_probe: |commands, inputs, pixel| drop(probe(commands, inputs, pixel)),
    cases: &[Case::new(
        "Stylised shading",
        "bands",
        Expected::Formula(|point| Vec3::splat(if point.is_on_floor() { 0.825 } else { 1.0 })),
        0.01,
    )
    .with(&[(Key::ShadingModel, "toon"), (Key::ToonBands, "5")])],
    ..Technique::EMPTY
};

pub static PASS: Pass =
    Pass::new("style", Work::Timed(stylise), &[Input::Output(&lights::DIRECT), Input::Settings(Group::Toon)])
        .when(|inputs| inputs.settings.is_stylised());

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
    /// A pixel beside the chosen one. Its depth is 0 over the background.
    pub struct Neighbour as NeighbourRecord {
        pub normal: Vec3,
        pub depth: f32,
        /// How far it lies behind the chosen pixel's plane, as a share of that pixel's depth.
        pub jump: f32,
        /// The angle between the two normals, in degrees.
        pub angle: f32,
        pub is_depth_edge: u32,
        pub is_crease: u32,
    }

    /// How stylised shading drew one pixel.
    pub struct PixelStyle as StyleRecord {
        /// The 3 × 3 pixels around it, row by row. Only the four beside it are tested.
        pub neighbours: [Neighbour; 9],
        edges: Vec2,
        pub tone: f32,
        /// The darkest band is 0.
        pub band: f32,
        /// The share of the pixel that strokes cover.
        pub hatching: f32,
    }
}

impl PixelStyle {
    pub fn is_depth_edge(&self) -> bool {
        self.edges.x > 0.0
    }

    pub fn is_crease(&self) -> bool {
        self.edges.y > 0.0
    }
}

fn stylise(commands: &mut Commands, inputs: &FrameInputs) {
    let style = commands.fill(&commands.gpu.kernel(MODULE, "main", &[]), inputs.size, "style_out", &[]);
    commands.output("style_texture", style);
}

/// Gives None unless the picture is stylised. The answer is None over the background.
pub fn probe(mut commands: Commands, _: &FrameInputs, pixel: Pixel) -> Option<Readback<Option<PixelStyle>>> {
    commands.find("style_texture")?;
    let (gpu, record) = (commands.gpu, commands.gpu.storage("style", PixelStyle::SHADER_SIZE.get()));
    let own = [Probe::of(pixel).bind(gpu), ("styled", (&record).into())];
    commands.dispatch(&gpu.kernel(MODULE, "record_style", &[]), [1], &own);
    Some(Readback::of_buffers(commands, &[&record], |bytes| {
        Some(decode::<PixelStyle>(bytes)).filter(|style| style.neighbours[4].depth > 0.0)
    }))
}
