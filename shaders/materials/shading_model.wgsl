// The BRDF that `shading.model` chooses.

import package::core::brdf::lambert_brdf;
import package::core::frame::frame;
import package::core::material::Surface;
import package::core::microfacets::{Lobes, blinn_phong, cook_torrance, f0_of, two_lobes};
import package::core::ray::PLAIN_RAYS;
import package::generated::{MODEL_BLINN_PHONG, MODEL_COOK_TORRANCE, MODEL_DISNEY};
import package::materials::disney::brdf::{disney_brdf, disney_f0};
import package::materials::kulla_conty::lobe::multiple_scattering;

// Disney's has a clear coat of its own. The others get a second, colourless lobe, which dims what lies beneath it.
fn surface_brdf(surface: Surface, to_light: vec3f, is_punctual: bool) -> Lobes {
    if frame.shading.model == MODEL_DISNEY {
        return disney_brdf(surface, to_light);
    }
    var base = two_lobes(lambert_brdf(surface.albedo), vec3f(0.0), 0.0, 1.0, vec3f(0.0));
    if frame.shading.model == MODEL_BLINN_PHONG {
        base = blinn_phong(surface, to_light);
    } else if frame.shading.model == MODEL_COOK_TORRANCE {
        base = cook_torrance(surface, to_light, surface.material.roughness, f0_of(surface), is_punctual);
        base.multiple = multiple_scattering(surface, to_light, is_punctual);
    }
    let coat = cook_torrance(surface, to_light, surface.material.coat_roughness, vec3f(0.04), is_punctual);
    let let_through = 1.0 - surface.material.coat * coat.fresnel;
    base.coat = surface.material.coat * coat.specular;
    base.diffuse *= let_through;
    base.multiple *= let_through;
    base.specular = base.specular * let_through + base.multiple + base.coat;
    return base;
}

// All its lobes together.
fn whole_brdf(surface: Surface, to_light: vec3f, is_punctual: bool) -> vec3f {
    if PLAIN_RAYS {
        return lambert_brdf(surface.albedo);
    }
    let lobes = surface_brdf(surface, to_light, is_punctual);
    return lobes.diffuse + lobes.specular;
}

// The environment and area lamps are looked up in tables of Cook and Torrance's lobes. They take these from the model.
fn tabled_f0(surface: Surface) -> vec3f {
    return select(f0_of(surface), disney_f0(surface), frame.shading.model == MODEL_DISNEY);
}

fn tabled_coat(surface: Surface) -> f32 {
    return surface.material.coat * select(1.0, 0.25, frame.shading.model == MODEL_DISNEY);
}
