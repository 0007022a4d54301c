//! Disney's principled BRDF (Burley 2012). `shading.model = "disney"` turns it on. Its further parameters take one more
//! channel of the GBuffer.

use wgpu::CompareFunction;

use crate::render::core::gbuffer;
use crate::render::pass::BRDF;
use crate::render::prelude::*;
use crate::render::self_test::stage::Point;
use crate::render::view::Channels;
use crate::settings::Model;

pub const TECHNIQUE: Technique = Technique {
    views: &[
        View {
            name: "principled",
            label: "Principled",
            source: "core::principled::principled_shares_at",
            applies: Settings::is_principled,
            parts: Channels::Colour,
            unit: "sheen, specular, anisotropy",
            help: "Three of Disney's parameters: sheen in red, specular in green and anisotropy in blue.",
            ..View::MATERIAL
        },
        View {
            name: "tangent",
            label: "Tangent",
            source: "core::principled::tangent_at",
            applies: Settings::is_principled,
            range: Range::Between(-1.0, 1.0),
            parts: Channels::Vector,
            unit: "unit vector",
            space: "world space",
            help: "The direction along which an anisotropic highlight stretches.",
            ..View::MATERIAL
        },
    ],
    warm_up: |settings| vec![Settings { shading_model: Model::Disney, ..settings.clone() }],
    uniforms: &[FrameField::of::<DisneyUniform>("disney")],
    cases: &[Case::new("Disney's BRDF", "direct", Expected::Formula(Point::rough_disney_diffuse), 0.02)
        .with(&[(Key::ShadingModel, "disney"), (Key::DisneySpecular, "0")])],
    ..Technique::EMPTY
};

pub static PARAMETERS: Pass = Pass::new(
    "principled",
    Work::Timed(draw_parameters),
    &[Input::Output(&gbuffer::MATERIALS), BRDF, Input::Settings(Group::Disney)],
)
.when(|inputs| inputs.settings.is_principled());

// Each is below 0 where the material's own counts.
uniform! {
    DisneyUniform (inputs: &FrameInputs) {
        let settings = &inputs.settings;
        let or_own = |value: Option<f64>| value.unwrap_or(-1.0) as f32;
    } {
        subsurface: f32 = or_own(settings.disney_subsurface),
        specular: f32 = or_own(settings.disney_specular),
        specular_tint: f32 = or_own(settings.disney_specular_tint),
        anisotropy: f32 = or_own(settings.disney_anisotropy),
        sheen: f32 = or_own(settings.disney_sheen),
        sheen_tint: f32 = or_own(settings.disney_sheen_tint),
        coat_gloss: f32 = or_own(settings.disney_coat_gloss),
    }
}

fn draw_parameters(commands: &mut Commands, inputs: &FrameInputs) {
    let pass = gbuffer::redraw_into(commands, inputs, "principled_texture", TextureFormat::Rgba32Uint);
    gbuffer::draw_scene(pass, inputs, gbuffer::describing("materials/disney/parameters_pass", CompareFunction::Equal));
}
