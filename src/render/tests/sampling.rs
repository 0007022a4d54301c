use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use super::evaluate;
use crate::gpu::Commands;
use crate::testing::gpu;

const RINGS: usize = 10;
const SECTORS: usize = 20;
/// Chi-square with 199 degrees of freedom passes this once in a thousand.
const CRITICAL: f32 = 266.4;

/// Directions, each with the pdf that the shader claims for it.
fn draw(sampling: &str, sequence: &str, normal: Vec3) -> Vec<Vec4> {
    let Vec3 { x, y, z } = normal;
    let body = format!(
        "let random = random_pair(SEQUENCE_{sequence}, vec2i(i32(i % 5u), 3), i / 5u);
        let drawn = sample_direction(SAMPLING_{sampling}, vec3f({x}, {y}, {z}), vec3f(), random);
        return vec4f(drawn.direction, drawn.pdf);"
    );
    evaluate(Commands::new(&gpu(), Vec::new()), &body, 100_000).into_iter().map(Vec4::from).collect()
}

/// Against a pdf that is linear in cos θ, over bins of equal solid angle.
fn chi_square(samples: &[Vec4], normal: Vec3, pdf: fn(f32) -> f32) -> f32 {
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let mut counts = [[0.0; SECTORS]; RINGS];
    for direction in samples.iter().map(|sample| sample.truncate()) {
        let turn = direction.dot(bitangent).atan2(direction.dot(tangent)) / TAU + 0.5;
        counts[((direction.dot(normal) * RINGS as f32) as usize).min(RINGS - 1)]
            [(turn * SECTORS as f32) as usize % SECTORS] += 1.0;
    }
    let ring = |(ring, counts): (usize, &[f32; SECTORS])| {
        let expected = samples.len() as f32 * pdf((ring as f32 + 0.5) / RINGS as f32) * TAU / (RINGS * SECTORS) as f32;
        counts.iter().map(|count| (count - expected).powi(2) / expected).sum::<f32>()
    };
    counts.iter().enumerate().map(ring).sum()
}

#[test]
fn each_sampler_follows_its_pdf_and_not_the_other_one() {
    let [cosine, uniform]: [fn(f32) -> f32; 2] = [|cos| cos / PI, |_| 1.0 / TAU];
    for (sampling, pdf, other) in [("COSINE", cosine, uniform), ("UNIFORM", uniform, cosine)] {
        for (sequence, normal) in [("WHITE", Vec3::NEG_Y), ("WHITE", Vec3::X), ("SOBOL", Vec3::new(0.48, 0.6, -0.64))] {
            let samples = draw(sampling, sequence, normal);
            for sample in &samples {
                let cos = sample.truncate().dot(normal);
                assert!(
                    cos > -1e-5
                        && (sample.truncate().length() - 1.0).abs() < 1e-3
                        && (sample.w - pdf(cos)).abs() < 1e-4
                );
            }
            let fit = chi_square(&samples, normal, pdf);
            assert!(fit < CRITICAL, "{sampling} with {sequence}: {fit}");
            assert!(chi_square(&samples, normal, other) > 10.0 * CRITICAL);
        }
    }
}

#[test]
fn the_first_64_sobol_points_fill_every_grid_of_64_cells() {
    let points = evaluate(
        Commands::new(&gpu(), Vec::new()),
        "return vec4f(random_pair(SEQUENCE_SOBOL, vec2i(i32(i / 64u), 9), i % 64u), 0, 0);",
        256,
    );
    assert_ne!(points[..64], points[64..128], "each pixel has its own points");
    for (pixel, columns) in points.chunks(64).flat_map(|pixel| [1, 2, 4, 8, 16, 32, 64].map(|columns| (pixel, columns)))
    {
        let cell = |point: &[f32; 4]| ((point[0] * columns as f32) as u32, (point[1] * (64 / columns) as f32) as u32);
        assert_eq!(pixel.iter().map(cell).collect::<std::collections::HashSet<_>>().len(), 64);
    }
}

#[test]
fn the_homework_generator_collapses_at_its_known_rate() {
    let body = "let pixel = vec2i(vec2u(i % 200u, i / 200u));
        return vec4f(random_pair(SEQUENCE_HOMEWORK, pixel, 7u).y, random_pair(SEQUENCE_HOMEWORK, pixel, 31u).y,
            random_pair(SEQUENCE_HOMEWORK, pixel, 127u).y, 0);";
    let draws = evaluate(Commands::new(&gpu(), Vec::new()), body, 20_000);
    for (column, expected) in [0.08, 0.27, 0.81].into_iter().enumerate() {
        let stuck = draws.iter().filter(|draw| draw[column] < 1e-6).count() as f32 / draws.len() as f32;
        assert!((stuck - expected).abs() < 0.05, "{stuck} against {expected}");
    }
}
