//! Turns glTF's glass into what the renderer knows: a share of glass for each material, and an alpha for each texel.

use image::{Rgba, RgbaImage};

use crate::scene::{Material, Texture};

/// Metal is never glass, and a bulb that glows evenly is to be seen.
pub fn add_glass(material: &mut Material, factor: f32, texture: Option<Texture>, images: &mut Vec<RgbaImage>) {
    let metal = material.pbr.metalness * material.pbr.metal_roughness_texture.map_or(1.0, |it| it.mean(images, 1.0).z);
    let factor = if material.glows() { 0.0 } else { factor.clamp(0.0, 1.0) };
    let lies_like = |a: Texture, b: Texture| (a.uv_set, a.transform) == (b.uv_set, b.transform);
    match texture.filter(|_| factor > 0.0) {
        Some(glass) if material.base_colour_texture.is_none_or(|base| lies_like(base, glass)) => {
            fold_into_alpha(material, factor, glass, images)
        }
        other => {
            material.transmission =
                factor * (1.0 - metal).clamp(0.0, 1.0) * other.map_or(1.0, |it| it.mean(images, 1.0).x)
        }
    }
}

/// Where a texture says which parts are glass, those become holes in a blended copy of the base colour.
fn fold_into_alpha(material: &mut Material, factor: f32, glass: Texture, images: &mut Vec<RgbaImage>) {
    let base = material.base_colour_texture;
    let (width, height) = images[base.unwrap_or(glass).image].dimensions();
    let texel = |texture: Texture, x: u32, y: u32| {
        let image = &images[texture.image];
        image.get_pixel(x * image.width() / width, y * image.height() / height).0
    };
    let folded = RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = base.map_or([u8::MAX; 4], |base| texel(base, x, y));
        let alpha = material.base_colour.w * f32::from(alpha) / 255.0;
        let solid = material.coverage(alpha) * (255.0 - factor * f32::from(texel(glass, x, y)[0]));
        Rgba([red, green, blue, solid.round() as u8])
    });
    material.base_colour_texture = Some(Texture { image: images.len(), ..base.unwrap_or(glass) });
    (material.base_colour.w, material.alpha_cutoff, material.is_blended) = (1.0, None, true);
    images.push(folded);
}

/// A model made wholly of glass would vanish, so that is made solid. Says whether it was.
pub fn keep_in_sight(materials: &mut [Material], images: &[RgbaImage]) -> bool {
    let peak_alpha = |material: &Material| {
        let texels = material.base_colour_texture.and_then(|it| images[it.image].pixels().map(|texel| texel[3]).max());
        material.base_colour.w * texels.map_or(1.0, |alpha| f32::from(alpha) / 255.0)
    };
    let is_unseen =
        |it: &Material| it.alpha_cutoff.is_none() && !it.is_drawn_with(it.base_colour.with_w(peak_alpha(it)));
    let would_vanish = !materials.is_empty() && materials.iter().all(is_unseen);
    for material in materials.iter_mut().filter(|_| would_vanish) {
        material.alpha_cutoff = material.is_blended.then(|| 0.5 * peak_alpha(material));
        (material.is_blended, material.transmission) = (false, 0.0);
    }
    would_vanish
}
