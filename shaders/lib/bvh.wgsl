// Tracing a ray through the real triangles, with no ray-tracing hardware.
//
// The triangles sit in a tree of boxes, stored so that a box's children follow it. A ray that
// misses a box skips to the node after all its descendants, so the walk needs no stack.

struct BvhNode {
    low: vec3f,
    skip: u32,
    high: vec3f,
    triangles: u32, // the first one's index times 16, plus their count; 0 above the leaves
}

struct Triangle {
    corner: vec3f,
    look: u32, // see LOOK_ below
    edge_1: vec3f,
    alpha_cutoff: f32,
    edge_2: vec3f,
    object: u32,
}

struct TriangleShading {
    uv: array<vec2f, 3>,
    colour: array<vec2u, 3>, // the material's times the vertex's, as four 16-bit fractions
    normal: array<u32, 3>, // ten bits a part; 0 for flat shading
    material: u32,
}

struct Geometry {
    unchanging: vec4f, // see `Frame`
    node_count: u32,
    tile_side: u32,
    nudge: f32, // a length that clears rounding in the scene's positions
}

@group(0) @binding(70) var<uniform> geometry: Geometry;
@group(0) @binding(71) var<storage, read> bvh: array<BvhNode>;
@group(0) @binding(72) var<storage, read> triangles: array<Triangle>;
@group(0) @binding(73) var<storage, read> triangle_shading: array<TriangleShading>;
// Every base-colour texture, reduced to one square tile.
@group(0) @binding(74) var tiles: texture_2d_array<f32>;

// Each material's mean emission and metalness.
@group(0) @binding(75) var material_table: texture_2d<f32>;

const LOOK_TWO_SIDED = 1u;
const LOOK_WRAP_U = 1u; // the bit at which each field starts
const LOOK_WRAP_V = 3u;
const LOOK_TILE = 5u; // 0 without a texture, else its tile + 1

const NO_OBJECT = 0xffffffffu;

// False while the tree is being built, and for a scene that is too large for one.
fn has_triangles() -> bool {
    return geometry.node_count > 0u;
}

struct TriangleHit {
    found: bool,
    distance: f32,
    triangle: u32,
    weights: vec2f, // of the second and third corners
}

struct Query {
    reach: f32,
    backs_are_solid: bool, // of one-sided triangles
    any_will_do: bool,
    is_logged: bool,
}

// A bake is of the scene without its movable object.
override IS_BAKING: bool = false;

// The tree holds the movable object where it began, so a second walk meets it with a shifted ray.
fn trace_triangles(origin: vec3f, direction: vec3f, query: Query) -> TriangleHit {
    let is_apart = IS_BAKING || any(frame.shading.movable_shift != vec3f(0.0));
    var nearest = TriangleHit(false, query.reach, 0u, vec2f(0.0));
    for (var walk = 0; walk < 1 + i32(is_apart && !IS_BAKING); walk++) {
        let wanted = Wanted(select(EVERY_MATERIAL, frame.shading.movable, is_apart), walk == 1);
        nearest = walk_tree(origin - f32(walk) * frame.shading.movable_shift, direction, query, wanted, nearest);
    }
    return nearest;
}

// Only this material's triangles, or only the others.
struct Wanted {
    material: u32,
    is_it: bool,
}

fn walk_tree(origin: vec3f, direction: vec3f, query: Query, wanted: Wanted, so_far: TriangleHit) -> TriangleHit {
    let per_direction = reciprocal(direction);
    var nearest = so_far;
    var index = 0u;
    while index < geometry.node_count && !(nearest.found && query.any_will_do) {
        var leaf = 0u;
        while index < geometry.node_count && leaf == 0u {
            let node = bvh[index];
            let span = box_crossing(origin, per_direction, node.low, node.high);
            // The slack keeps rounding from losing a flat box.
            let is_entered = span.x <= min(span.y, nearest.distance) * 1.00001;
            index = select(node.skip, index + 1u, is_entered);
            leaf = select(0u, node.triangles, is_entered);
            if query.is_logged && is_entered {
                record_point(origin, direction, span.x, FINDING_BOX);
            }
        }
        for (var triangle = leaf / 16u; triangle < leaf / 16u + leaf % 16u; triangle++) {
            let hit = meet_triangle(origin, direction, triangle, query.backs_are_solid);
            if hit.found && hit.distance < nearest.distance && !is_cut_away(hit)
                && (triangle_shading[triangle].material == wanted.material) == wanted.is_it {
                nearest = hit;
            }
        }
    }
    return nearest;
}

// Solves origin + distance · direction = corner + u · edge_1 + v · edge_2 by Cramer's rule.
fn meet_triangle(origin: vec3f, direction: vec3f, index: u32, backs_are_solid: bool) -> TriangleHit {
    const SEAM = 1e-5; // so that no ray slips between two triangles
    let triangle = triangles[index];
    let normal = cross(triangle.edge_1, triangle.edge_2);
    let facing = -dot(direction, normal);
    let offset = origin - triangle.corner;
    let swept = cross(offset, direction);
    let weights = vec2f(dot(triangle.edge_2, swept), -dot(triangle.edge_1, swept)) / facing;
    let distance = dot(offset, normal) / facing;
    let is_solid = facing > 0.0 || (facing < 0.0 && (backs_are_solid || (triangle.look & LOOK_TWO_SIDED) != 0u));
    let is_within = min(weights.x, weights.y) >= -SEAM && weights.x + weights.y <= 1.0 + SEAM;
    return TriangleHit(is_solid && is_within && distance > 0.0, distance, index, weights);
}

fn is_cut_away(hit: TriangleHit) -> bool {
    let cutoff = triangles[hit.triangle].alpha_cutoff;
    return cutoff > 0.0 && colour_of_hit(hit).a < cutoff;
}

fn object_of(hit: TriangleHit) -> u32 {
    return triangles[hit.triangle].object;
}

fn corner_weights(hit: TriangleHit) -> vec3f {
    return vec3f(1.0 - hit.weights.x - hit.weights.y, hit.weights);
}

// Linear albedo, and alpha.
fn colour_of_hit(hit: TriangleHit) -> vec4f {
    let shading = triangle_shading[hit.triangle];
    let colours = mat3x4f(unpack_colour(shading.colour[0]), unpack_colour(shading.colour[1]), unpack_colour(shading.colour[2]));
    let uv = mat3x2f(shading.uv[0], shading.uv[1], shading.uv[2]) * corner_weights(hit);
    return colours * corner_weights(hit) * tile_texel(triangles[hit.triangle].look, uv);
}

fn finish_of_hit(hit: TriangleHit, albedo: vec3f) -> Finish {
    let index = triangle_shading[hit.triangle].material;
    let width = textureDimensions(material_table).x;
    let entry = textureLoad(material_table, vec2u(index % width, index / width), 0);
    return in_use(Finish(1.0, entry.a, 1.0, 0.0, 1.0, entry.rgb, index), albedo);
}

fn unpack_colour(bits: vec2u) -> vec4f {
    return vec4f(unpack2x16unorm(bits.x), unpack2x16unorm(bits.y));
}

fn tile_texel(look: u32, uv: vec2f) -> vec4f {
    if look >> LOOK_TILE == 0u {
        return vec4f(1.0);
    }
    let tile = (look >> LOOK_TILE) - 1u;
    let per_row = textureDimensions(tiles).x / geometry.tile_side;
    let within = vec2f(wrapped(uv.x, extractBits(look, LOOK_WRAP_U, 2u)), wrapped(uv.y, extractBits(look, LOOK_WRAP_V, 2u)));
    let texel = min(vec2u(within * f32(geometry.tile_side)), vec2u(geometry.tile_side - 1u));
    let corner = vec2u(tile % per_row, tile / per_row % per_row) * geometry.tile_side;
    return textureLoad(tiles, corner + texel, tile / (per_row * per_row), 0);
}

fn wrapped(coordinate: f32, wrap: u32) -> f32 {
    switch wrap {
        case WRAP_CLAMP: { return saturate(coordinate); }
        case WRAP_MIRROR: { return 1.0 - abs(2.0 * fract(0.5 * coordinate) - 1.0); }
        default: { return fract(coordinate); }
    }
}

// The flat triangle's normal, on the side that a ray along `direction` arrives at.
fn face_normal_of_hit(hit: TriangleHit, direction: vec3f) -> vec3f {
    let triangle = triangles[hit.triangle];
    let normal = normalize(cross(normalize(triangle.edge_1), normalize(triangle.edge_2)));
    return faceForward(normal, direction, normal);
}

// Smoothed, but not bent by a normal map.
fn normal_of_hit(hit: TriangleHit, face_normal: vec3f) -> vec3f {
    let packed = triangle_shading[hit.triangle].normal;
    let sum = mat3x3f(unpack_ten_bits(packed[0]), unpack_ten_bits(packed[1]), unpack_ten_bits(packed[2])) * corner_weights(hit);
    return select(face_normal, normalize(faceForward(sum, -face_normal, sum)), length(sum) > 1.0);
}

fn unpack_ten_bits(bits: u32) -> vec3f {
    return vec3f(vec3i(vec3u(bits << 22u, bits << 12u, bits << 2u)) >> vec3u(22u));
}

// The nearest triangle that the camera draws along a sight line, short of a depth.
fn seen_along(sight: vec3f, depth: f32) -> TriangleHit {
    return trace_triangles(frame.camera.position + frame.camera.near * sight, sight, Query(depth - frame.camera.near, false, false, false));
}

// Logs a point on a traced ray, with what the depth buffer holds there for comparison.
fn record_point(origin: vec3f, direction: vec3f, distance: f32, finding: u32) {
    var step: Step;
    if RECORDING {
        let point = project(origin + distance * direction);
        let depth = select(0.0, depth_at(pixel_under(point.xy)), point.z > 0.0 && is_on_screen(point.xy));
        step = Step(point.xy, distance, point.z, depth, depth, finding, PURPOSE_ADVANCE, 0u);
    }
    record_step(step);
}
