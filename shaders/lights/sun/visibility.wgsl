// The share of the sun that reaches a pixel, by the chosen filter.

import package::core::frame::{frame, is_on};
import package::core::gbuffer::face_normal_at;
import package::generated::{SHADOW_FILTER_HARD, SHADOW_FILTER_PCF, SHADOW_FILTER_PCSS, SHADOW_FILTER_VSSM};
import package::lights::sun::shadow_map::{
    cascade, cascade_at, choose_cascade, percentage_closer, shadow_tap, sun_receiver
};
import package::lights::sun::soft_shadow::{percentage_closer_soft, variance_soft};
import package::lights::sun::sun::sun_cosine;

// Each filter gets a pipeline of its own.
override SHADOW_FILTER: u32 = SHADOW_FILTER_PCF;

// Compiles the choice of a cascade out, while there is only one.
override HAS_CASCADES: bool = true;

// Where two cascades meet they are blended, so that no seam shows.
fn sun_visibility(pixel: vec2i) -> f32 {
    if !HAS_CASCADES {
        choose_cascade(0u);
        return cascade_visibility(pixel);
    }
    let place = cascade_at(pixel);
    var visibility = 0.0;
    for (var index = floor(place); index <= ceil(place); index += 1.0) {
        choose_cascade(u32(index));
        visibility += (1.0 - abs(place - index)) * cascade_visibility(pixel);
    }
    return visibility;
}

fn cascade_visibility(pixel: vec2i) -> f32 {
    if !is_on(frame.sun.casts_shadows) {
        return 1.0;
    }
    // A surface that faces away is in its own shadow, however thin it is.
    if sun_cosine(face_normal_at(pixel)) == 0.0 {
        return 0.0;
    }
    let receiver = sun_receiver(pixel);
    // Only a sky dome lies beside the map.
    if any(abs(receiver.texel - cascade.corner - 0.5 * frame.sun.side) > vec2f(0.5 * frame.sun.side + abs(frame.sun.normal_offset))) {
        return 1.0;
    }
    switch SHADOW_FILTER {
        case SHADOW_FILTER_HARD: { return f32(shadow_tap(receiver, receiver.texel, 1.0).gap <= 0.0); }
        case SHADOW_FILTER_PCSS: { return percentage_closer_soft(receiver); }
        case SHADOW_FILTER_VSSM: { return variance_soft(receiver); }
        default: { return percentage_closer(receiver); }
    }
}
