// Tiled shading (Olsson and Assarsson 2011): each tile of the picture has a bit for each lamp that may reach it, and
// its pixels look at those lamps alone.

import package::core::frame::frame;
import package::generated::LAMP_TILE;

@optional var<storage, read_write> lamp_tiles: array<u32>;

// Where a tile's bits start.
fn tile_start(pixel: vec2i) -> u32 {
    let tile = vec2u(pixel) / LAMP_TILE;
    return (tile.y * ((u32(frame.camera.size.x) + LAMP_TILE - 1u) / LAMP_TILE) + tile.x) * tile_words();
}

fn tile_words() -> u32 {
    return (frame.lamps.count + 31u) / 32u;
}

// The first of a pixel's lamps from this index on, or else their count.
fn next_lamp(pixel: vec2i, index: u32) -> u32 {
    var found = frame.lamps.count;
    var mask = 0xffffffffu << (index % 32u);
    for (var word = index / 32u; word < tile_words() && found == frame.lamps.count; word++) {
        let bits = lamp_tiles[tile_start(pixel) + word] & mask;
        found = select(found, 32u * word + firstTrailingBit(bits), bits != 0u);
        mask = 0xffffffffu;
    }
    return found;
}

fn lamps_in_tile(pixel: vec2i) -> f32 {
    var count = 0u;
    for (var word = 0u; word < tile_words(); word++) {
        count += countOneBits(lamp_tiles[tile_start(pixel) + word]);
    }
    return f32(count);
}
