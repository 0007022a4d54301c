// Disney's parameters, from those of glTF's extensions and the user's overrides.

import package::core::frame::frame;
import package::core::material::{Material, is_overridden};
import package::core::principled::Principled;

// glTF gives a colour where Disney has a strength and a tint toward the base colour.
fn strength_and_tint(colour: vec3f) -> vec2f {
    let most = max(colour.r, max(colour.g, colour.b));
    return vec2f(most, (most - min(colour.r, min(colour.g, colour.b))) / max(most, 1e-6));
}

// `&&` would be a branch, and a long run of branches stalls SwiftShader's compiler.
fn or_own(material: Material, setting: f32, own: f32) -> f32 {
    return select(own, setting, is_overridden(material) & (setting >= 0.0));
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
