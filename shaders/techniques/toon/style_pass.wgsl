// Works out each pixel's banded light and its ink, and records how one pixel came by them.

import package::core::brdf::lambert_brdf;
import package::core::frame::{brightness, frame};
import package::core::gbuffer::{albedo_at, has_surface};
import package::core::probe::probe;
import package::core::spaces::{centre_of, is_on_screen};
import package::generated::StyleRecord;
import package::techniques::toon::style::{
    band_at, banded_tone_at, compare_neighbour, edges_at, hatching_at, ink_at, tone_at, toon_irradiance_at
};

var style_out: texture_storage_2d<rgba32float, write>;
var<storage, read_write> styled: StyleRecord;

// A band keeps the light's colour. The darkest has none to keep.
fn banded_light(pixel: vec2i) -> vec3f {
    let irradiance = toon_irradiance_at(pixel);
    let colour = select(vec3f(1.0), irradiance / brightness(irradiance), band_at(pixel) > 0.0);
    let tone = banded_tone_at(pixel);
    return lambert_brdf(albedo_at(pixel)) * colour * tone * tone * frame.toon.full_irradiance;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) && has_surface(pixel) {
        textureStore(style_out, pixel, vec4f(banded_light(pixel), ink_at(pixel)));
    }
}

@compute @workgroup_size(9)
fn record_style(@builtin(local_invocation_index) index: u32) {
    styled.neighbours[index] = compare_neighbour(probe.pixel, i32(index));
    if index == 0u {
        styled.edges = edges_at(probe.pixel);
        styled.tone = tone_at(probe.pixel);
        styled.band = band_at(probe.pixel);
        styled.hatching = hatching_at(probe.pixel);
    }
}
