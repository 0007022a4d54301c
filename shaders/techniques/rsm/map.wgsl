// A reflective shadow map, or RSM (Dachsbacher and Stamminger 2005): what each light sees. Every texel is a small lamp.

import package::core::frame::frame;
import package::core::gbuffer::unpack_normal;
import package::core::optional::{load_clamped, load_clamped_bits};

// A tile for each light, three to a row. The position's bits, and the packed normal.
@optional var rsm_surfaces: texture_2d<u32>;
// The flux that the texel reflects, and the area of the surface under it.
@optional var rsm_fluxes: texture_2d<f32>;

// A virtual point light.
struct Vpl {
    position: vec3f,
    normal: vec3f,
    flux: vec3f,
    area: f32, // 0 where the light sees nothing
}

fn vpl_at(texel: vec2i) -> Vpl {
    let surface = load_clamped_bits(rsm_surfaces, texel);
    let flux = load_clamped(rsm_fluxes, texel);
    return Vpl(bitcast<vec3f>(surface.xyz), unpack_normal(surface.w), flux.rgb, flux.a);
}

fn corner_of_map(map: u32) -> vec2i {
    return vec2i(vec2u(map % 3u, map / 3u)) * frame.rsm.side;
}

// The rest are views.
fn has_vpl(texel: vec2i) -> bool {
    return vpl_at(texel).area > 0.0;
}

// Divided by the texel's area across the sunlight, so that it looks the same at any size.
fn vpl_flux_at(texel: vec2i) -> vec3f {
    let width = frame.light_maps.sun_width / f32(frame.rsm.side);
    return vpl_at(texel).flux / (width * width);
}

fn vpl_normal_at(texel: vec2i) -> vec3f {
    return vpl_at(texel).normal;
}

fn vpl_position_at(texel: vec2i) -> vec3f {
    return vpl_at(texel).position + frame.camera.scene_origin;
}
