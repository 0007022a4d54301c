// The two numbers in [0, 1) behind each ray. They depend only on the pixel and on the ray's
// number, frame × samples + sample, so any ray can be cast again later to trace it.

fn random_pair(sequence: u32, pixel: vec2i, ray_number: u32) -> vec2f {
    let seed = pixel_seed(pixel);
    switch sequence {
        case SEQUENCE_WHITE: { return white_pair(seed, ray_number); }
        case SEQUENCE_HOMEWORK: { return homework_pair(seed, ray_number); }
        default: { return dealt_pair(pixel, ray_number); }
    }
}

fn pixel_seed(pixel: vec2i) -> u32 {
    return hash(u32(pixel.x) + hash(u32(pixel.y)));
}

// For the later bounces of a path that starts with this ray.
fn path_seed(pixel: vec2i, ray_number: u32) -> u32 {
    return hash(pixel_seed(pixel) + ray_number);
}

// One step of a PCG generator: every input bit stirs every output bit.
fn hash(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let mixed = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (mixed >> 22u) ^ mixed;
}

// The top 24 bits, which is all that an f32 holds exactly.
fn fraction_of(bits: vec2u) -> vec2f {
    return vec2f(bits >> vec2u(8u)) / 16777216.0;
}

// Each pair ignores the ones before it, so they clump and leave gaps.
fn white_pair(seed: u32, ray_number: u32) -> vec2f {
    let first = hash(seed ^ hash(ray_number));
    return fraction_of(vec2u(first, hash(first + seed)));
}

// Each pair lands in a gap that the ones before it left. Scrambling gives every pixel its own
// points without spoiling their spread (Burley 2020).
fn sobol_pair(seed: u32, ray_number: u32) -> vec2f {
    let point = sobol_point(ray_number);
    return fraction_of(vec2u(scramble(point.x, seed), scramble(point.y, hash(seed))));
}

fn sobol_point(index: u32) -> vec2u {
    // The first coordinate mirrors the index's bits. The second multiplies them by Pascal's
    // triangle modulo 2 first, which takes five shifts because the triangle repeats itself.
    var pascal = index;
    pascal ^= (pascal >> 1u) & 0x55555555u;
    pascal ^= (pascal >> 2u) & 0x33333333u;
    pascal ^= (pascal >> 4u) & 0x0f0f0f0fu;
    pascal ^= (pascal >> 8u) & 0x00ff00ffu;
    pascal ^= pascal >> 16u;
    return reverseBits(vec2u(index, pascal));
}

// Sobol points that also spread across pixels. The square is cut into 16×16 cells, and each of a
// block's 8×8 pixels moves its points to other cells, so that neighbours fill each other's gaps.
// A filter that averages them sees the whole hemisphere evenly.
fn dealt_pair(pixel: vec2i, ray_number: u32) -> vec2f {
    // The move for each bit of the seat, x and y in turn, as a hex digit across and one down. A
    // search chose them for the least error over 2×2, 4×4 and 8×8 pixels with 1 to 16 rays each.
    const MOVES = array(0x80u,0x3au,0x59u,0x04u,0x1bu,0x09u);
    let seat = (vec2u(pixel) & vec2u(7u)) ^ shuffle_of(vec2u(pixel) >> vec2u(3u));
    let moves = ((seat & vec2u(1u)) * vec2u(MOVES[0], MOVES[1]))
        ^ (((seat >> vec2u(1u)) & vec2u(1u)) * vec2u(MOVES[2], MOVES[3]))
        ^ ((seat >> vec2u(2u)) * vec2u(MOVES[4], MOVES[5]));
    let cell = (sobol_point(ray_number) >> vec2u(28u)) ^ ((vec2u(moves.x ^ moves.y) >> vec2u(4u, 0u)) & vec2u(15u));
    let within = fract(16.0 * sobol_pair(pixel_seed(pixel), ray_number));
    return (vec2f(cell) + within) / 16.0;
}

// Each block seats its pixels in another order, or their pattern would repeat.
fn shuffle_of(block: vec2u) -> vec2u {
    let bits = pixel_seed(vec2i(block));
    return vec2u(bits, bits >> 3u) & vec2u(7u);
}

// Flips each bit by a hash of the bits above it: halves are swapped, then quarters, and so on.
fn scramble(bits: u32, seed: u32) -> u32 {
    // A product carries only upward, so work on the mirror image.
    var mirrored = reverseBits(bits) + seed;
    mirrored ^= mirrored * 0x6c50b47cu;
    mirrored ^= mirrored * 0xb82f1e52u;
    mirrored ^= mirrored * 0xc7afe638u;
    mirrored ^= mirrored * 0x8d22f6e6u;
    return reverseBits(mirrored);
}

// Replaying a stream costs a step a draw, so it starts again after this many rays. All but a
// few pixels have collapsed long before.
const HOMEWORK_STREAM_RAYS = 4096u;

// The homework's generator keeps one float. Zero maps to zero, and small values shrink toward
// it, so one pixel after another gets stuck casting the same ray for ever.
fn homework_pair(seed: u32, ray_number: u32) -> vec2f {
    var state = fraction_of(vec2u(seed)).x;
    for (var ray = 0u; ray < ray_number % HOMEWORK_STREAM_RAYS && state != 0.0; ray++) {
        state = homework_step(homework_step(state));
    }
    let first = homework_step(state);
    return fract(vec2f(first, homework_step(first)));
}

fn homework_step(state: f32) -> f32 {
    let small = fract(0.1031 * state);
    let grown = small * (small + 33.33);
    // The limit is never reached. It stops compilers from folding the 2 into the next step's
    // 0.1031, which would round differently and give another stream.
    return min(2.0 * grown * grown, 4096.0);
}
