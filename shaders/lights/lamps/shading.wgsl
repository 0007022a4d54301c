// One lamp's light on one pixel.

import package::core::brdf::lambert_brdf;
import package::core::frame::{PI, frame};
import package::core::gbuffer::{depth_at, position_at};
import package::core::material::Surface;
import package::core::sampling::world_from_local;
import package::core::spaces::{centre_of, pixel_width, view_ray};
import package::generated::LampTerms;
import package::lights::environment::environment::{ambient_albedo, coat_transmission};
import package::lights::lamps::lamp::{height_over_lamp, is_area_lamp, lamp_crossing, lamps, punctual_irradiance};
import package::lights::lamps::ltc::{LtcLobe, form_factor, ltc_lobe, vector_form_factor};
import package::lights::lamps::shadow_map::{coloured_visibility, lamp_visibility};
import package::materials::kulla_conty::lobe::multiple_scattering_albedo;
import package::materials::shading_model::{surface_brdf, tabled_coat, tabled_f0};

// Compiles highlights out, under Lambert's model.
override IS_SHINY: bool = true;

struct ShadedPixel {
    pixel: vec2i,
    position: vec3f,
    surface: Surface,
    base: LtcLobe,
    coat: LtcLobe,
}

fn shaded_pixel(pixel: vec2i, surface: Surface) -> ShadedPixel {
    var shaded = ShadedPixel(pixel, position_at(pixel), surface, LtcLobe(), LtcLobe());
    if IS_SHINY {
        shaded.base = ltc_lobe(surface, surface.material.roughness, tabled_f0(surface));
        shaded.base.albedo *= coat_transmission(surface);
        shaded.coat = ltc_lobe(surface, surface.material.coat_roughness, vec3f(0.04));
        shaded.coat.albedo *= tabled_coat(surface);
    }
    return shaded;
}

// How near to a lamp's plane a pixel must be to lie in it.
fn plane_tolerance(pixel: vec2i) -> f32 {
    return 0.1 * pixel_width(depth_at(pixel));
}

// f · cos θ · E · V. An area lamp has no one θ, so its E is summed over the lamp with the cosine in it.
fn lamp_terms(index: u32, shaded: ShadedPixel) -> LampTerms {
    let surface = shaded.surface;
    var terms = LampTerms(vec3f(0.0), 1.0, vec3f(0.0), lamp_visibility(index, shaded.pixel), vec3f(0.0), lamps[index].number);
    var brdf = lambert_brdf(surface.albedo);
    if is_area_lamp(index) {
        let radiance = lamps[index].colour * f32(height_over_lamp(index, shaded.position) > plane_tolerance(shaded.pixel));
        terms.irradiance = PI * radiance * form_factor(index, shaded.position, transpose(world_from_local(surface.normal)));
        if IS_SHINY {
            brdf = ambient_albedo(surface) / PI;
            terms.specular = radiance * (corrected_highlight(index, shaded) + area_highlight(index, shaded.position, shaded.coat));
            terms.specular += multiple_scattering_albedo(surface) * coat_transmission(surface) * terms.irradiance / PI;
        }
    } else {
        let offset = lamps[index].position - shaded.position;
        let direction = offset / max(length(offset), 1e-15);
        terms.irradiance = punctual_irradiance(index, shaded.position);
        terms.cosine = max(dot(surface.normal, direction), 0.0);
        if IS_SHINY {
            let lobes = surface_brdf(surface, direction, true);
            brdf = lobes.diffuse;
            terms.specular = lobes.specular * terms.cosine * terms.irradiance;
        }
    }
    let visibility = coloured_visibility(index, shaded.pixel, terms.visibility);
    terms.diffuse = brdf * terms.cosine * terms.irradiance * visibility;
    terms.specular *= visibility;
    return terms;
}

fn area_highlight(index: u32, position: vec3f, lobe: LtcLobe) -> vec3f {
    return lobe.albedo * form_factor(index, position, lobe.to_cosine);
}

// No bent cosine has quite the lobe's shape, least of all at a graze. So its integral is scaled by how the true BRDF
// compares with it toward the lamp's middle. The more of the lobe the lamp covers, the less one direction says.
fn corrected_highlight(index: u32, shaded: ShadedPixel) -> vec3f {
    let bend = shaded.base.to_cosine;
    let toward = vector_form_factor(index, shaded.position, bend);
    let unbent = toward * mat3x3f(cross(bend[1], bend[2]), cross(bend[2], bend[0]), cross(bend[0], bend[1]));
    let direction = normalize(unbent * sign(determinant(bend)) / max(toward.z, 1e-20));
    let bent = bend * direction;
    let fitted = shaded.base.albedo * bent.z / PI * abs(determinant(bend)) / (dot(bent, bent) * dot(bent, bent));
    let lobes = surface_brdf(shaded.surface, direction, false);
    let exact = (lobes.specular - lobes.multiple - lobes.coat) * max(dot(shaded.surface.normal, direction), 0.0);
    let ratio = mix(clamp(exact / max(fitted, vec3f(1e-20)), vec3f(0.0), vec3f(4.0)), vec3f(1.0), saturate(length(toward)));
    return select(vec3f(0.0), shaded.base.albedo * toward.z * ratio, toward.z > 1e-12);
}

// An area lamp's own light, where the camera sees it at or before a pixel's surface.
fn lamp_glow(index: u32, pixel: vec2i) -> vec3f {
    let lamp = &lamps[index];
    let side = sign(dot(frame.camera.position - lamp.position, lamp.view.forward));
    let is_behind_surface = side * dot(position_at(pixel) - lamp.position, lamp.view.forward) > plane_tolerance(pixel);
    let is_in_line = lamp_crossing(index, frame.camera.position, view_ray(centre_of(pixel))) > 0.0;
    return select(vec3f(0.0), lamp.colour, is_in_line && !is_behind_surface);
}
