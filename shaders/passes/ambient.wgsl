// Adds up the light that needs no marched ray, once, so that each new picture only reads it.

@group(0) @binding(100) var ambient_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) && has_surface(pixel) {
        let terms = ambient_terms(pixel);
        textureStore(ambient_out, pixel, vec4f(terms.emission + terms.diffuse + terms.specular + terms.baked, f32(terms.has_the_sun)));
    }
}
