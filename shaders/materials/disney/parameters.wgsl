// Disney's parameters, from those of glTF's extensions and the user's overrides.

import package::core::frame::frame;
import package::core::material::Material;
import package::core::principled::Principled;
import package::generated::EVERY_MATERIAL;

// glTF gives a colour where Disney has a strength and a tint toward the base colour.
fn strength_and_tint(colour: vec3f) -> vec2f {
    let most = max(colour.r, max(colour.g, colour.b));
    return vec2f(most, (most - min(colour.r, min(colour.g, colour.b))) / max(most, 1e-6));
}

fn or_own(material: Material, setting: f32, own: f32) -> f32 {
    let is_overridden = frame.shading.overridden == EVERY_MATERIAL || frame.shading.overridden == material.index;
    return select(own, setting, is_overridden && setting >= 0.0);
}

fn principled_of(material: Material, sheen_colour: vec3f, specular_colour: vec3f, anisotropy: f32, tangent: vec3f) -> Principled {
    let sheen = strength_and_tint(sheen_colour);
    let specular = strength_and_tint(specular_colour);
    return Principled(
        or_own(material, frame.disney.subsurface, 0.0),
        or_own(material, frame.disney.specular, 0.5 * specular.x),
        or_own(material, frame.disney.specular_tint, specular.y),
        or_own(material, frame.disney.anisotropy, anisotropy),
        or_own(material, frame.disney.sheen, sheen.x),
        or_own(material, frame.disney.sheen_tint, sheen.y),
        or_own(material, frame.disney.coat_gloss, 1.0 - material.coat_roughness),
        tangent,
    );
}
