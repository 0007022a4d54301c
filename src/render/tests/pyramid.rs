use glam::Vec3;

use crate::engine::Engine;
use crate::scene::Camera;
use crate::scene::builtin::builder::SceneBuilder;
use crate::settings::{Size, TOP_PYRAMID_LEVEL};
use crate::testing::{Layer, change, engine, load, staged};
use crate::trace::{Outcome, Pixel};

const CAMERA: Camera = Camera::new(glam::DVec3::ZERO, glam::DVec3::NEG_Z, 50.0);

/// A depth buffer of random tilted cards, from one pixel wide to most of the picture, with holes.
fn random_depths(size: (u32, u32), seed: u64) -> Engine {
    let (mut random, mut builder) = (fastrand::Rng::with_seed(seed), SceneBuilder::default());
    let pixel = (CAMERA.spread() / f64::from(size.1)) as f32;
    for _ in 0..300 {
        let mut signed = || Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        let ([x, y, z], half_u, half_v, reach) = (signed().to_array(), signed(), signed(), signed().x);
        let (depth, reach) = (4.0 + 1.5 * z, pixel * (1.0 + 0.25 * size.1 as f32 * reach.powi(2)));
        let centre = Vec3::new(0.5 * x * pixel * size.0 as f32, 0.5 * y * pixel * size.1 as f32, -1.0) * depth;
        builder.panel("card", signed().abs() * 0.9 + 0.1, centre, half_u * reach * depth, half_v * reach * depth);
    }
    engine(
        staged(builder, [0.0; 3], [0.0, 0.0, -1.0], [0.2, -0.3, -1.0]),
        size,
        &["indirect.sampling=uniform", "passes.shadow=false"],
        1,
    )
}

#[test]
fn hiz_ends_on_the_pixel_that_dda_does_at_odd_sizes() {
    let (mut hits, mut hits_toward_camera) = (0, 0);
    for (seed, size) in (0..).zip([(1, 1), (5, 3), (67, 41), (129, 127), (301, 19), (23, 259)]) {
        let mut engine = random_depths(size, seed);
        for thickness in ["march.thickness=auto", "march.thickness=0.4", "march.thickness_test=false"] {
            let mut run = |method| {
                change(&mut engine, &[thickness, method, "indirect.samples=32"], 1);
                let mut random = fastrand::Rng::with_seed(seed);
                let pixels = (0..12).map(|_| Pixel(random.u32(..size.0), random.u32(..size.1)));
                let rays: Vec<_> = pixels.flat_map(|pixel| engine.trace(pixel, 0).unwrap().rays).collect();
                change(&mut engine, &["indirect.samples=1"], 1);
                (rays, Layer::of(&mut engine, "indirect"))
            };
            let ((hiz, hiz_picture), (dda, dda_picture)) = (run("march.method=hiz"), run("march.method=dda"));
            for (hiz, dda) in hiz.iter().zip(&dda) {
                assert_eq!((hiz.outcome, hiz.hit_pixel), (dda.outcome, dda.hit_pixel), "{size:?} with {thickness}");
                hits += usize::from(hiz.outcome == Outcome::Hit);
                hits_toward_camera += usize::from(hiz.outcome == Outcome::Hit && hiz.direction.z > 0.0);
            }
            // A ray through a pixel's very corner may round to either neighbour.
            let different = hiz_picture.pixels().filter(|(pixel, light)| *light != dda_picture.at(*pixel)).count();
            assert!(
                different <= Size::new(size.0, size.1).area() as usize / 5000,
                "{size:?} with {thickness}: {different}"
            );
        }
    }
    assert!(hits > 500 && hits_toward_camera > 100, "{hits}, {hits_toward_camera}");
}

#[test]
fn dda_visits_each_pixel_under_the_ray_once_and_hiz_takes_far_fewer_steps() {
    let mut engine = engine(load("room").unwrap().0, (640, 360), &["indirect.samples=32", "march.method=dda"], 1);
    let steps = |engine: &Engine| {
        engine.trace(Pixel(300, 200), 0).unwrap().rays.into_iter().map(|ray| ray.steps).collect::<Vec<_>>()
    };
    let dda = steps(&engine);
    for walk in &dda {
        let reads = &walk[..walk.len() - 1];
        assert!(reads.windows(2).all(|pair| (pair[1].pixel - pair[0].pixel).abs().element_sum() == 1));
    }
    change(&mut engine, &["march.method=hiz"], 1);
    assert!(4 * steps(&engine).concat().len() < dda.concat().len());
}

#[test]
fn each_cell_holds_the_nearest_depth_under_it() {
    let mut engine = random_depths((131, 77), 9);
    let depth = Layer::of(&mut engine, "depth");
    for level in 0..=TOP_PYRAMID_LEVEL {
        change(&mut engine, &[&format!("picture.pyramid_level={level}")], 1);
        let mut nearest = std::collections::HashMap::new();
        for (Pixel(x, y), depth) in depth.pixels().filter(|(_, depth)| depth.x > 0.0) {
            let known = nearest.entry((x >> level, y >> level)).or_insert(depth.x);
            *known = known.min(depth.x);
        }
        for (Pixel(x, y), shown) in Layer::of(&mut engine, "pyramid").pixels() {
            assert!((shown.x - nearest.get(&(x >> level, y >> level)).unwrap_or(&0.0)).abs() < 1e-5, "level {level}");
        }
    }
}
