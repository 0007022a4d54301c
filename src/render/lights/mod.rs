//! The lights and their shadows. Shading asks a light for its direction, its irradiance and its visibility
//! (`shaders/lights/light.wgsl`), and nothing outside this folder knows what kind of light answers.

pub mod environment;
pub mod lamps;
pub mod light_maps;
pub mod sampled;
pub mod sdf;
pub mod shadow_test;
pub mod sun;
pub mod traced;
mod views;

use super::core::gbuffer;
use super::materials::{disney, kulla_conty};
use super::reference::Tracing;
use crate::render::pass::{BRDF, LAMPS};
use crate::render::prelude::*;
use environment::map::Environment;
use sampled::SampledLight;
use sun::cascades::Cascades;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        shadow_test::declare(declarations);
        declarations.structure::<sampled::LightFilter>().constant("SHADOW_RAYS", format!("{}u", traced::SHADOW_RAYS));
    },
    uniforms: &[FrameField::of::<light_maps::LightMapsUniform>("light_maps")],
    warm_up_probe: |commands, inputs, pixel| drop(shadow_test::shadow_test(commands, inputs, pixel)),
    ..Technique::EMPTY
};

pub static VISIBILITY: Pass = Pass::new(
    "visibility",
    Work::Timed(find_visibility),
    &[
        Input::Output(&gbuffer::PASS),
        Input::Output(&sun::shadow_map::PASS),
        Input::Output(&sdf::FIELD),
        Input::Settings(Group::Light),
        Input::Settings(Group::Shadow),
        Input::Setting(Key::SdfInnerHalf),
    ],
);

pub static DIRECT: Pass = Pass::new(
    "direct",
    Work::Timed(light_surfaces),
    &[
        Input::Output(&VISIBILITY),
        Input::Output(&lamps::shading::PASS),
        Input::Output(&environment::sky::PASS),
        SURFACES,
        LAMPS,
    ],
);

pub static SAMPLED: [&SampledLight; 3] =
    [&lamps::shadow_maps::SOFT_LIGHT, &lamps::traced_shadows::LIGHT, &environment::sky::LIGHT];

impl FrameInputs {
    /// Says which light shines through walls, if any does because the scene cannot be ray traced.
    pub fn leaks_without_tracer(&self) -> Option<String> {
        let Tracing::Off(reason) = &self.tracing else { return None };
        (self.settings.occludes_sky() || self.has_traced_lamps())
            .then(|| tr!("Nothing blocks the sky, or the lamps that have no shadow map, because %{reason}.", reason))
    }
}

/// What shading reads of the surfaces that the camera sees.
const SURFACES: Input = Input::All(&[
    Input::Output(&gbuffer::MATERIALS),
    Input::Output(&disney::PARAMETERS),
    Input::Output(&kulla_conty::TABLE),
    BRDF,
]);

/// The size of the chosen light's shadow map.
pub fn shadow_map_size(inputs: &FrameInputs) -> Size {
    if inputs.chosen_lamp().is_some() {
        return lamps::shadow_maps::size(inputs);
    }
    let side = Cascades::of(inputs).texture_side();
    Size::new(side, side)
}

/// About the deepest that it holds.
fn shadow_map_depth(inputs: &FrameInputs) -> f32 {
    let frusta = Cascades::of(inputs).frusta;
    inputs
        .chosen_lamp()
        .map_or(frusta[(frusta.len() - 1) / 2].depth_span, |_| 0.7 * inputs.scene.data.subject.diagonal())
}

/// Fills the GBuffer's visibility channel from the shadow map, or from the distance field once that is built.
fn find_visibility(commands: &mut Commands, inputs: &FrameInputs) {
    let (size, usage) = (inputs.size, TextureUsages::STORAGE_BINDING);
    let visibility = commands.output_texture("visibility_texture", size, TextureFormat::R32Float, usage);
    let choices = [
        ("HAS_CASCADES", (Cascades::of(inputs).frusta.len() > 1).into()),
        ("HAS_DISTANCE_FIELD", inputs.settings.has_distance_field().into()),
    ];
    let kernel = commands.gpu.kernel(
        "lights/visibility_pass",
        "main",
        &[&sun::filter_overrides(&inputs.settings)[..], &choices].concat(),
    );
    commands.dispatch(&kernel, [size.width, size.height], &[("visibility_out", visibility.into())]);
}

/// Works out each pixel's direct light: what the camera sees, and what a ray that hits the pixel brings back.
fn light_surfaces(commands: &mut Commands, inputs: &FrameInputs) {
    let (size, gpu) = (inputs.size, commands.gpu);
    let direct =
        commands.output_texture("direct_texture", size, TextureFormat::Rgba32Float, TextureUsages::STORAGE_BINDING);
    let own = [("direct_out", (&direct).into())];
    let radiance = if inputs.settings.is_shiny() || inputs.has_emission() || inputs.traced_sky().diffuse {
        commands.fill(&gpu.kernel("lights/direct_pass", "glossy", &[]), size, "radiance_out", &own)
    } else {
        let kernel = gpu.kernel("lights/direct_pass", "matte", &[("HAS_LAMPS", inputs.has_lamps().into())]);
        commands.dispatch(&kernel, [size.width, size.height], &own);
        direct.clone()
    };
    commands.output("shown_direct", direct);
    commands.output("radiance_texture", radiance);
}

/// What a white surface that faces the light reflects. Views of errors are scaled to it.
pub fn white_radiance(inputs: &FrameInputs) -> f32 {
    let irradiance = (inputs.settings.light_radiance.element_sum() / 3.0).max(lamps::typical_irradiance(inputs));
    (irradiance / std::f64::consts::PI).clamp(1e-6, 1e18) as f32
}

/// Roughly, for choosing a range of numbers.
pub fn brightest_light(inputs: &FrameInputs) -> f64 {
    let settings = &inputs.settings;
    let sky = inputs.asset::<Environment>().map_or(0.0, |map| f64::from(map.mean) * settings.environment_strength);
    let emission = f64::from(settings.is_shiny()) * settings.shading_glow
        + inputs.scene.data.lamp_strength(settings) * f64::from(inputs.scene.brightest_emission);
    (settings.light_radiance.max_element() + lamps::typical_irradiance(inputs) + sky + emission).clamp(1e-12, 1e18)
}
