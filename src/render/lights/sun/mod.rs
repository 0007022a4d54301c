//! The sun: a directional light, with a shadow map (Williams 1978) and four ways to filter it.

pub mod cascades;
pub mod frustum;
pub mod shadow_map;

mod views;

use glam::Mat4;
use strum::VariantArray;

use crate::render::prelude::*;
use crate::scene::Lens;
use crate::settings::ShadowFilter;
use cascades::{Cascades, MAX_CASCADES};
use frustum::ShadowFrustum;

const BIAS_IN_TEXELS: f32 = 0.5;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations
            .constant("CASCADE_BLEND", cascades::BLEND)
            .constant("MAX_MOMENT_CELLS", format!("{}.0", shadow_map::MAX_MOMENT_CELLS));
    },
    automatic_value: |key, inputs| (key == Key::ShadowBias).then(|| automatic_bias(inputs)),
    warm_up: |settings| {
        let with = |shadow_filter, shadow_kernel| Settings {
            shadow_filter,
            shadow_kernel,
            shadow_second_depth: true,
            ..settings.clone()
        };
        let filters = ShadowFilter::VARIANTS
            .iter()
            .map(|&filter| with(filter, 4))
            .chain([ShadowFilter::Pcf, ShadowFilter::Sdf].map(|filter| with(filter, 3)));
        filters.flat_map(|it| [1, 2].map(|count| Settings { shadow_cascades: Some(count), ..it.clone() })).collect()
    },
    uniforms: &[FrameField::of::<SunUniform>("sun")],
    ..Technique::EMPTY
};

/// Each filter gets a pipeline of its own, and so does PCF's default kernel. PCF stands in for a distance field.
pub(super) fn filter_overrides(settings: &Settings) -> [(&'static str, u32); 2] {
    let filter = if settings.shadow_filter == ShadowFilter::Sdf { ShadowFilter::Pcf } else { settings.shadow_filter };
    let is_unrolled = filter == ShadowFilter::Pcf && settings.shadow_kernel == 4;
    [("SHADOW_FILTER", filter as u32), ("KERNEL_IS_4", is_unrolled.into())]
}

fn automatic_bias(inputs: &FrameInputs) -> f64 {
    (BIAS_IN_TEXELS * Cascades::of(inputs).frusta[0].texel_width).into()
}

gpu_struct! {
    struct Cascade {
        /// To the shadow map: x and y in texels, z from 0 to 1 away from the sun.
        map_from_world: Mat4,
        /// The corner of the cascade's square of the texture.
        corner: Vec2,
        texel_width: f32,
        /// The length that the map's 0 to 1 stands for.
        depth_span: f32,
        bias: f32,
        /// The depth from the camera at which its slice ends.
        end: f32,
    }
}

uniform! {
    SunUniform (inputs: &FrameInputs) {
        let (settings, (frusta, side)) = (&inputs.settings, Cascades::with_ends(inputs));
        let bias = |amount: f64| if settings.shadow_second_depth { 0.0 } else { amount as f32 };
        let cascade = |index: usize| {
            let (ShadowFrustum { map_from_world, texel_width, depth_span }, end) = frusta[index.min(frusta.len() - 1)];
            let bias = bias(settings.shadow_bias.or((BIAS_IN_TEXELS * texel_width).into()));
            Cascade { map_from_world, corner: cascades::corner(index, side), texel_width, depth_span, bias, end }
        };
    } {
        cascades: [Cascade; MAX_CASCADES] = std::array::from_fn(cascade),
        to_sun: Vec3 = -Lens::along(settings.light_direction).forward.as_vec3(),
        /// The side of one cascade's map, and next that of the whole texture.
        side: f32 = side as f32,
        irradiance: Vec3 = settings.light_radiance.as_vec3(),
        resolution: f32 = (side * frusta.len().min(2) as u32) as f32,
        dome_blocks: u32 = settings.shadow_dome.into(),
        slope_bias: f32 = bias(settings.shadow_slope_bias),
        /// The offset along the normal, in texels.
        normal_offset: f32 = bias(settings.shadow_normal_offset),
        crease_clearance: f32 = if settings.shadow_second_depth { 0.0 } else { settings.crease_clearance() },
        kernel: f32 = settings.shadow_kernel as f32,
        tan_radius: f32 = frustum::tan_radius(settings),
        casts_shadows: u32 = settings.passes_shadow.into(),
        /// The length of the direction as it was typed, which is how a student's shader gets it.
        direction_length: f32 = settings.light_direction.length() as f32,
    }
}
