//! A sandstone cave, carved from a distance field. The sun comes in through holes in the roof,
//! and nearly all that the camera sees is lit by the bounce.
//!
//! The field's axes are the homework camera's: x to its right, y up, z toward it, with the
//! camera at x = z = 0.

use fast_surface_nets::ndshape::{RuntimeShape, Shape};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{DVec3, FloatExt, Mat3, Vec3, Vec3Swizzles, dvec3, vec2, vec3};

use super::builder::SceneBuilder;
use crate::scene::{Camera, Material, Scene, Sun, Vertex};

const CAMERA: Camera = Camera::new(dvec3(4.18927, 1.0313, 2.07331), dvec3(2.92191, 0.98, 1.55037), 75.0);
const SUN: Sun = Sun { direction: dvec3(0.39048811, -0.89896828, 0.19843153), irradiance: DVec3::splat(20.0) };

const GRID_MIN: Vec3 = vec3(-5.6, -1.4, -12.6);
const GRID_MAX: Vec3 = vec3(6.0, 6.6, 1.8);
const CELL: f32 = 0.05;
/// The most that noise moves the wall. Further from it than this, the noise is not evaluated.
const ROUGHNESS: f32 = 0.62;

/// Ellipsoids of air, as centre and radii.
const CHAMBERS: [(Vec3, Vec3); 5] = [
    (vec3(-0.2, 1.4, -5.0), vec3(4.5, 2.7, 3.2)),
    (vec3(0.0, 1.2, -1.4), vec3(2.8, 1.75, 2.4)),
    (vec3(-0.9, 2.6, -6.8), vec3(2.2, 1.9, 2.0)),
    (vec3(2.7, 0.9, -7.6), vec3(1.25, 1.7, 2.0)),
    (vec3(3.2, 1.0, -10.0), vec3(2.0, 2.0, 1.8)),
];
/// Where each shaft of sunlight lands, and its radius.
const SHAFTS: [(Vec3, f32); 3] =
    [(vec3(-0.75, -0.6, -4.1), 1.4), (vec3(3.3, -0.5, -8.4), 1.15), (vec3(1.75, -0.4, -4.9), 0.55)];
/// Columns from floor to roof, as a place and the radius at the waist.
const COLUMNS: [(f32, f32, f32); 3] = [(-3.0, -4.5, 0.16), (2.6, -3.3, 0.2), (1.15, -6.4, 0.13)];
/// Dripstones, as their tip and whether they hang (1) or stand (−1).
const DRIPSTONES: [(Vec3, f32); 10] = [
    (vec3(1.2, 1.95, -3.4), 1.0),
    (vec3(1.9, 2.3, -4.9), 1.0),
    (vec3(0.55, 2.3, -2.9), 1.0),
    (vec3(-1.75, 1.85, -2.9), 1.0),
    (vec3(-1.15, 2.3, -2.9), 1.0),
    (vec3(3.2, 1.7, -5.3), 1.0),
    (vec3(1.45, 0.45, -4.2), -1.0),
    (vec3(-1.75, 0.65, -2.7), -1.0),
    (vec3(-1.3, 0.1, -2.45), -1.0),
    (vec3(1.1, 0.0, -3.7), -1.0),
];
/// Fallen rock, as centre and radii.
const BOULDERS: [(Vec3, Vec3); 2] =
    [(vec3(0.15, -0.5, -3.7), vec3(0.36, 0.3, 0.3)), (vec3(-0.85, -0.55, -3.5), vec3(0.22, 0.2, 0.2))];
/// The tops of the terraced slopes that the sun lands on.
const SUMMIT: Vec3 = vec3(-1.3, 2.0, -8.6);
const FAR_SUMMIT: Vec3 = vec3(3.9, 1.5, -11.6);
/// The beds of sandstone, from one to the next.
const BEDS: [Vec3; 7] = [
    vec3(0.90, 0.40, 0.17),
    vec3(0.94, 0.62, 0.33),
    vec3(0.76, 0.25, 0.13),
    vec3(0.92, 0.48, 0.21),
    vec3(0.95, 0.72, 0.47),
    vec3(0.86, 0.35, 0.15),
    vec3(0.66, 0.25, 0.20),
];
const SAND: Vec3 = vec3(0.93, 0.76, 0.55);
const DEEP_ROCK: Vec3 = vec3(0.22, 0.62, 0.82);

pub fn cave() -> Scene {
    let lens = CAMERA.lens();
    let right = lens.right.as_vec3();
    let axes = Mat3::from_cols(right, Vec3::Y, right.cross(Vec3::Y));
    let world_from_field = |point: Vec3| CAMERA.position.as_vec3().with_y(0.0) + axes * point;
    let rock = Rock::new(axes.transpose() * -SUN.direction.as_vec3());

    let surface = rock.surface();
    let vertex = |(cell, normal): (&[f32; 3], &[f32; 3])| {
        let (point, normal) = (GRID_MIN + Vec3::from(*cell) * CELL, Vec3::from(*normal).normalize_or_zero());
        let colour = rock.albedo(point, normal).extend(1.0);
        Vertex::at(world_from_field(point)).with_normal(axes * normal).with_colour(colour)
    };
    let vertices: Vec<_> = surface.positions.iter().zip(&surface.normals).map(vertex).collect();

    let mut builder = SceneBuilder::default();
    // One-sided, so that a camera that backs out through the wall still sees in.
    let material = Material { two_sided: false, ..Material::matte(Vec3::ONE) };
    builder.add("the rock", material.clone(), &vertices, surface.indices.as_chunks().0);
    for strip in rock.lid() {
        builder.add(
            "the rock",
            material.clone(),
            &strip.map(|corner| Vertex::at(world_from_field(corner))),
            &[[0, 1, 2], [0, 2, 3]],
        );
    }
    let mut scene = builder.finish(CAMERA, SUN, world_from_field(vec3(-1.6, 2.2, -2.9)).as_dvec3());
    // Exposed for the bounce, as an eye in a cave would be.
    scene.opening.exposure = 1.0;
    scene
}

struct Rock {
    to_sun: Vec3,
    swell: FastNoiseLite,
    grain: FastNoiseLite,
}

impl Rock {
    fn new(to_sun: Vec3) -> Self {
        let noise = |seed, frequency, octaves| {
            let mut noise = FastNoiseLite::with_seed(seed);
            noise.set_frequency(Some(frequency));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        Self { to_sun, swell: noise(7, 0.36, 2), grain: noise(11, 1.7, 2) }
    }

    fn surface(&self) -> SurfaceNetsBuffer {
        let cells = ((GRID_MAX - GRID_MIN) / CELL).as_uvec3();
        let grid = RuntimeShape::<u32, 3>::new(cells.to_array());
        let mut field = Vec::with_capacity(grid.usize());
        for row in 0..cells.y * cells.z {
            let start = GRID_MIN + vec3(0.0, (row % cells.y) as f32, (row / cells.y) as f32) * CELL;
            let mut column = 0;
            while column < cells.x {
                let (air, clearance) = self.air(start + Vec3::X * (column as f32 * CELL));
                // Far from the wall only the sign matters, and it holds for a run of cells.
                let run = ((clearance / CELL) as u32).clamp(1, cells.x - column);
                field.extend(std::iter::repeat_n(air, run as usize));
                column += run;
            }
        }
        let mut surface = SurfaceNetsBuffer::default();
        surface_nets(&field, &grid, [0; 3], (cells - 1).to_array(), &mut surface);
        surface
    }

    /// Strips of a level sheet over the cave, facing down, with gaps for the shafts. The walls
    /// are a skin with no thickness, and alone would let a shadow map's filter leak sun onto
    /// every ledge.
    fn lid(&self) -> Vec<[Vec3; 4]> {
        const PITCH: f32 = 0.2;
        let height = GRID_MAX.y - 0.3;
        let overhang = self.to_sun * (height - GRID_MIN.y) / self.to_sun.y;
        let (min, max) = (GRID_MIN.min(GRID_MIN + overhang), GRID_MAX.max(GRID_MAX + overhang));
        let places =
            |from: f32, to: f32| (0..((to - from) / PITCH) as u32).map(move |index| from + PITCH * index as f32);
        let mut strips = Vec::new();
        for z in places(min.z, max.z) {
            let row: Vec<_> = places(min.x, max.x)
                .map(|x| (x, self.air(vec3(x + PITCH / 2.0, height, z + PITCH / 2.0)).0 < -PITCH))
                .collect();
            for run in row.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
                let (left, right) = (run[0].0, run[run.len() - 1].0 + PITCH);
                strips.push(
                    [(left, z), (right, z), (right, z + PITCH), (left, z + PITCH)].map(|(x, z)| vec3(x, height, z)),
                );
            }
        }
        strips
    }

    /// Roughly the distance to the rock, negative inside it, and a distance that is surely clear.
    fn air(&self, point: Vec3) -> (f32, f32) {
        let hollow = self.hollow(point);
        let formations = formations(point);
        let ground = (terraces(point, 1.0) - 0.2).min(0.8 * (point.y - 0.2));
        let clearance = (hollow.abs() - ROUGHNESS).min(formations - 0.3).min(ground);
        if clearance > 0.0 || hollow < -ROUGHNESS {
            return (hollow, clearance.max(-hollow - ROUGHNESS));
        }
        let swell = sample(&self.swell, point);
        let bed = bed_height(point, swell);
        let ledges = 0.05 * (bed * 7.0).sin() + 0.028 * (bed * 19.0 + 1.0).sin();
        let grain = 0.03 * sample(&self.grain, point * vec3(1.0, 1.8, 1.0));
        let walls = hollow + 0.36 * swell + ledges;
        // Dished, so that the floor too can see the patch of sun.
        let floor = point.y + 0.8 + 0.1 * swell - 0.07 * point.xz().distance_squared(vec2(-0.2, -4.4)).min(9.0);
        let floor = blend(floor, terraces(point, swell), 0.3);
        let rock = blend(blend(walls, floor, 0.4), formations + 0.08 * swell + 0.35 * ledges, 0.25);
        (rock + grain, 0.0)
    }

    /// The smooth shape of the air, before any detail.
    fn hollow(&self, point: Vec3) -> f32 {
        let chambers = CHAMBERS.iter().map(|&(centre, radii)| ellipsoid(point - centre, radii));
        let shafts = SHAFTS.iter().map(|&(foot, radius)| {
            let height = (point - foot).dot(self.to_sun).max(radius + 0.6);
            point.distance(foot + self.to_sun * height) - radius
        });
        -chambers.chain(shafts).fold(f32::MAX, |a, b| blend(a, b, 0.5))
    }

    fn albedo(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let swell = sample(&self.swell, point);
        let bed = (bed_height(point, swell) * 5.2).rem_euclid(BEDS.len() as f32);
        let (lower, upper) = (BEDS[bed as usize % BEDS.len()], BEDS[(bed as usize + 1) % BEDS.len()]);
        let stone = lower.lerp(upper, ease(0.3, 0.7, bed.fract()));
        let stone = stone.lerp(DEEP_ROCK, ease(6.2, 8.0, -point.z) * ease(1.0, 1.9, point.x));
        let sandiness = ease(0.55, 0.9, normal.y) * (1.0 - ease(0.0, 0.6, point.y));
        stone.lerp(SAND, sandiness) * (0.94 + 0.1 * sample(&self.grain, point * 2.0))
    }
}

/// The distance to cones of stone that fall in steps.
fn terraces(point: Vec3, swell: f32) -> f32 {
    let cone = |summit: Vec3| summit.y - 0.6 * point.xz().distance(summit.xz());
    let height = cone(SUMMIT).max(cone(FAR_SUMMIT)) + 0.4 * swell;
    0.7 * (point.y - height - 0.05 * (height * 19.0).sin())
}

/// The distance to the nearest column, dripstone or boulder.
fn formations(point: Vec3) -> f32 {
    let columns = COLUMNS.iter().map(|&(x, z, waist)| {
        0.8 * (point.xz().distance(vec2(x, z)) - waist - 0.13 * (point.y - 1.1).powi(2).min(5.0))
    });
    let dripstones = DRIPSTONES.iter().map(|&(tip, way)| {
        let rise = ((point.y - tip.y) * way).clamp(0.0, 1.8);
        point.distance(tip + Vec3::Y * rise * way) - 0.04 - 0.11 * rise - 0.04 * rise * rise
    });
    let boulders = BOULDERS.iter().map(|&(centre, radii)| ellipsoid(point - centre, radii));
    columns.chain(dripstones).chain(boulders).fold(f32::MAX, f32::min)
}

/// Height across the beds, which tilt and wave.
fn bed_height(point: Vec3, swell: f32) -> f32 {
    point.y + 0.14 * point.x + 0.06 * point.z + 0.22 * swell
}

fn sample(noise: &FastNoiseLite, point: Vec3) -> f32 {
    noise.get_noise_3d(point.x, point.y, point.z)
}

fn ellipsoid(offset: Vec3, radii: Vec3) -> f32 {
    ((offset / radii).length() - 1.0) * radii.min_element()
}

/// The lesser of two distances, with the crease between them rounded over `width`.
fn blend(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = f32::inverse_lerp(from, to, value).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
