// Lists each tile's lamps: those whose light meets the box around the tile's surfaces.

import package::core::frame::frame;
import package::core::gbuffer::{has_surface, position_at};
import package::core::spaces::{centre_of, is_on_screen, pixel_under};
import package::generated::{INFINITELY_FAR, LAMP_SPOT, LAMP_TILE};
import package::lights::lamps::lamp::lamps;
import package::lights::lamps::tiles::{lamp_tiles, tile_start, tile_words};

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let corner = vec2i(id.xy * LAMP_TILE);
    if !is_on_screen(centre_of(corner)) {
        return;
    }
    var low = vec3f(INFINITELY_FAR);
    var high = -low;
    for (var index = 0u; index < LAMP_TILE * LAMP_TILE; index++) {
        let pixel = pixel_under(centre_of(corner + vec2i(vec2u(index % LAMP_TILE, index / LAMP_TILE))));
        low = select(low, min(low, position_at(pixel)), has_surface(pixel));
        high = select(high, max(high, position_at(pixel)), has_surface(pixel));
    }
    for (var word = 0u; word < tile_words(); word++) {
        var bits = 0u;
        for (var index = 32u * word; index < min(32u * word + 32u, frame.lamps.count) && low.x <= high.x; index++) {
            bits |= u32(may_reach(index, low, high)) << (index % 32u);
        }
        lamp_tiles[tile_start(corner) + word] = bits;
    }
}

// Its range is held against the box, and a spot's cone against the ball around the box.
fn may_reach(index: u32, low: vec3f, high: vec3f) -> bool {
    let lamp = &lamps[index];
    let is_in_range = distance(clamp(lamp.position, low, high), lamp.position) * lamp.inverse_range < 1.0;
    let offset = 0.5 * (low + high) - lamp.position;
    let cosine = -lamp.cone_offset / max(lamp.cone_scale, 1e-6);
    let beside_cone = cosine * length(cross(offset, lamp.view.forward)) - sqrt(saturate(1.0 - cosine * cosine)) * dot(offset, lamp.view.forward);
    return is_in_range && (lamp.kind != LAMP_SPOT || beside_cone <= 0.5 * distance(low, high));
}
