// The two numbers in [0, 1) behind each ray. They depend only on the pixel and on the ray's
// number, frame × samples + sample, so any ray can be cast again later to trace it.

fn random_pair(sequence: u32, pixel: vec2i, ray_number: u32) -> vec2f {
    let seed = pixel_seed(pixel);
    switch sequence {
        case SEQUENCE_WHITE: { return white_pair(seed, ray_number); }
        case SEQUENCE_HOMEWORK: { return homework_pair(seed, ray_number); }
        default: { return sobol_pair(seed, ray_number); }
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
    let index = scramble(ray_number, seed);
    // The first coordinate mirrors the index's bits. The second multiplies them by Pascal's
    // triangle modulo 2 first, which takes five shifts because the triangle repeats itself.
    var pascal = index;
    pascal ^= (pascal >> 1u) & 0x55555555u;
    pascal ^= (pascal >> 2u) & 0x33333333u;
    pascal ^= (pascal >> 4u) & 0x0f0f0f0fu;
    pascal ^= (pascal >> 8u) & 0x00ff00ffu;
    pascal ^= pascal >> 16u;
    let x = scramble(reverseBits(index), hash(seed + 1u));
    let y = scramble(reverseBits(pascal), hash(seed + 2u));
    return fraction_of(vec2u(x, y));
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
