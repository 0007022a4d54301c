mod errors;
mod recording;

use glam::Vec3;

use crate::engine::Engine;
use crate::homework::ssr::Program;
use crate::homework::{Submission, mystery};
use crate::settings::Uniforms;
use crate::testing::{Layer, engine, load};
use crate::trace::{Outcome, Pixel, Verdict};

const CONFORMANCE: [&str; 2] = [
    include_str!("../../../../tests/shaders/conformance-100.glsl"),
    include_str!("../../../../tests/shaders/conformance-300.glsl"),
];

fn translate(text: &str) -> Result<Program, String> {
    Submission::new("mine.glsl", text).translate().map_err(|error| format!("{error:#}"))
}

fn running(text: &str, size: (u32, u32), setting: &str) -> Engine {
    let file = tempfile::Builder::new().suffix(".glsl").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    engine(load("room").unwrap().0, size, &[&format!("shader={}", file.path().display()), setting], 1)
}

/// What the shader wrote at the middle of the picture.
fn colour(text: &str, setting: &str) -> Vec3 {
    Layer::of(&mut running(text, (9, 9), setting), "direct").at(Pixel(4, 4)).powf(1.0 / 2.2)
}

#[test]
fn every_check_that_holds_in_chromium_holds_here() {
    let failing_line = |text: &str| colour(text, "uniforms=[]").dot(Vec3::new(256.0, 16.0, -1.0)).round() as i32 + 1;
    assert_eq!(CONFORMANCE.map(failing_line), [0, 0]);
    let line = CONFORMANCE[1].lines().position(|line| line.contains("sum == 325")).unwrap() + 1;
    assert_eq!(failing_line(&CONFORMANCE[1].replace("sum == 325", "sum == 0")), line as i32);
}

#[test]
fn a_texel_of_the_pyramid_is_the_nearest_depth_under_it_at_a_size_that_is_no_power_of_two() {
    let text = "#version 300 es
        uniform sampler2D uGDepth, uLevels[4]; uniform vec2 uResolution; out vec4 colour;
        void main() {
          ivec2 size = textureSize(uLevels[3], 0), cell = min(ivec2(gl_FragCoord.xy) / 8, size - 1);
          ivec2 end = 8 * cell + 8 + ivec2(equal(cell, size - 1)) * (ivec2(uResolution) % 8);
          float nearest = 1000.0;
          for (int y = 8 * cell.y; y < end.y; y++) for (int x = 8 * cell.x; x < end.x; x++) {
            float depth = texelFetch(uGDepth, ivec2(x, y), 0).x;
            if (depth > 0.0) nearest = min(nearest, depth);
          }
          vec2 uv = (vec2(cell) + 0.5) / vec2(size);
          vec3 read = vec3(texelFetch(uLevels[3], cell, 0).x, textureLod(uGDepth, uv, 3.0).x, texture(uLevels[3], uv).x);
          colour = vec4(vec3(lessThan(read, vec3(1.001 * nearest))) * vec3(greaterThan(read, vec3(0.3 * nearest))), 1.0);
        }";
    let mut engine = running(text, (77, 45), "uniforms=[]");
    let [drawn, depth] = ["direct", "depth"].map(|view| Layer::of(&mut engine, view));
    assert!(drawn.pixels().all(|(pixel, light)| light.min_element() > 0.99 || depth.at(pixel).x == 0.0));
}

#[test]
fn a_table_of_250_points_can_be_read_copied_and_changed() {
    let points: Vec<_> = (0..250).map(|index| format!("vec3({index}.0, -1.0, 0.5)")).collect();
    let text = format!(
        "const vec3 TABLE[] = vec3[]({}); void main() {{ vec3 points[250] = TABLE; int i = int(gl_FragCoord.x);
         points[i].y += 101.0; gl_FragColor = vec4(TABLE[50 * i].x, points[i].y, points[i + 1].z, 1.0) / 250.0; }}",
        points.join(", ")
    );
    assert!(colour(&text, "uniforms=[]").abs_diff_eq(Vec3::new(0.8, 0.4, 0.002), 1e-3));
}

#[test]
fn the_frameworks_matrices_agree_with_its_varyings() {
    let text =
        "uniform mat4 uModelMatrix, uViewMatrix, uProjectionMatrix; uniform sampler2D uGDepth; varying vec4 vPosWorld;
        void main() {
          vec4 view = uViewMatrix * uModelMatrix * vPosWorld, clip = uProjectionMatrix * view;
          vec2 uv = 0.5 + 0.5 * clip.xy / clip.w;
          gl_FragColor = vec4(uv, -0.5 * view.z / texture2D(uGDepth, uv).x, 1.0);
        }";
    let drawn = Layer::of(&mut running(text, (20, 10), "uniforms=[]"), "direct").at(Pixel(14, 7)).powf(1.0 / 2.2);
    assert!(drawn.abs_diff_eq(Vec3::new(14.5 / 20.0, 2.5 / 10.0, 0.5), 1e-3), "{drawn}");
}

#[test]
fn a_uniform_gets_the_users_numbers_or_an_input_and_else_is_named_with_what_it_gets() {
    let text = "uniform float uTime, uUnused; uniform vec2 uResolution; uniform ivec2 uPair; uniform sampler2D uMap;
        void main() { gl_FragColor = vec4(uTime, float(uPair.y) / uResolution.x, texture2D(uMap, vec2(0.5)).x / 20.0, 1.0); }";
    let notes = translate(text).unwrap().notes;
    assert!(notes.len() == 4 && notes[0].contains("`uTime` is not supplied") && notes[1].contains("size"), "{notes:?}");
    let depth = Layer::of(&mut running(text, (9, 9), "uniforms=[]"), "depth").at(Pixel(4, 4)).x;
    let drawn = colour(text, "uniforms=['uTime=0.25', 'uPair=[1, 3]', 'uMap=uGDepth']");
    assert!(drawn.abs_diff_eq(Vec3::new(0.25, 3.0 / 9.0, depth / 20.0), 1e-3), "{drawn}");

    let with = |assignment| Submission::new("", text).with_uniforms(&Uniforms::parse([assignment])?).translate();
    let refused = [
        ("uTime=uGDepth", "It can be: width, height, numbers"),
        ("uMap=1", "the name of an input"),
        ("uPair=1,2,3", "2 numbers, not 3"),
        ("uPair=0.5", "cannot hold 0.5"),
        ("uTime=1e99", "not a number"),
        ("uTime", "NAME=VALUE"),
    ];
    refused
        .iter()
        .for_each(|(given, cause)| assert!(format!("{:#}", with(given).unwrap_err()).contains(cause), "{given}"));
    assert!(with("uTme=1").unwrap().notes.last().unwrap().contains("no such uniform"));
}

#[test]
fn a_right_shader_draws_our_picture_and_its_trace_adds_up_to_its_texel() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.glsl");
    std::fs::write(&file, mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 6")).unwrap();
    let shader = format!("shader={}", file.display());
    let mut engine =
        engine(load("corner").unwrap().0, (320, 180), &[&shader, "passes.accumulate=false", "light.radiance=2"], 2);
    let [theirs, ours, indirect, depth] =
        ["final", "ours", "indirect", "depth"].map(|view| Layer::of(&mut engine, view));
    assert!((theirs.sum() / ours.sum() - 1.0).abs() < 0.01 && indirect.sum() > 0.05 * ours.sum());
    let mut right_hits = 0;
    for pixel in (0..6).map(|step| Pixel(140 + 7 * step, 112)) {
        let trace = engine.trace(pixel, 1).unwrap();
        assert!(trace.rays.len() == 6 && trace.indirect().abs_diff_eq(indirect.at(pixel), 1e-5));
        for ray in &trace.rays {
            assert!((ray.pdf.unwrap() - ray.cos_theta / std::f32::consts::PI).abs() < 1e-3);
            for (number, step) in (1_u8..).zip(&ray.steps) {
                assert!((step.distance - 0.04 * f32::from(number)).abs() < 2e-3, "{step:?}");
                assert_eq!(
                    step.scene_depth.unwrap_or(0.0),
                    depth.at(Pixel(step.pixel.x as u32, step.pixel.y as u32)).x
                );
            }
            right_hits += usize::from(ray.outcome == Outcome::Hit && ray.verdict == Some(Verdict::RightHit));
        }
    }
    // About a quarter of these 36 rays meet a wall, as the shader's own random numbers have it.
    assert!(right_hits >= 8, "{right_hits}");
}

#[test]
fn a_shader_that_reads_nothing_and_marches_no_ray_draws_its_colour() {
    let file = tempfile::Builder::new().suffix(".glsl").tempfile().unwrap();
    std::fs::write(&file, "void main() { gl_FragColor = vec4(0.5); }").unwrap();
    let mut engine = engine(load("corner").unwrap().0, (32, 18), &[&format!("shader={}", file.path().display())], 1);
    assert!((Layer::of(&mut engine, "ours").sum() > 0.0) && engine.trace(Pixel(16, 12), 0).unwrap().rays.is_empty());
    assert!((Layer::of(&mut engine, "final").at(Pixel(16, 12)).x - 0.5_f32.powf(2.2)).abs() < 1e-4);
}

#[test]
fn a_derivative_is_the_difference_to_the_neighbour_in_the_pixels_block() {
    let text = "void main() { vec2 p = gl_FragCoord.xy; gl_FragColor = vec4(dFdx(p.x * p.x), dFdy(p.y * p.y), fwidth(p.x - 2.0 * p.y), 20.0) / 20.0; }";
    let drawn = Layer::of(&mut running(text, (10, 10), "uniforms=[]"), "direct");
    // From below, the pixels' centres are (4.5, 6.5) and (5.5, 7.5), which share a block.
    for pixel in [Pixel(4, 3), Pixel(5, 2)] {
        assert!((20.0 * drawn.at(pixel).powf(1.0 / 2.2)).abs_diff_eq(Vec3::new(10.0, 14.0, 3.0), 1e-2));
    }
    let text = "varying vec4 vPosWorld; void main() { gl_FragColor = vec4(abs(normalize(cross(dFdx(vPosWorld.xyz), dFdy(vPosWorld.xyz)))), 1.0); }";
    let mut engine = running(text, (160, 90), "uniforms=[]");
    let [drawn, normal] = ["direct", "normal"].map(|view| Layer::of(&mut engine, view).at(Pixel(80, 70)));
    assert!(drawn.powf(1.0 / 2.2).abs_diff_eq(normal.abs(), 1e-2), "{drawn}");
}

#[test]
fn a_rays_light_is_compared_before_the_clamp_and_the_rays_still_add_up_to_the_texel() {
    let text = mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 8");
    let [dim, mut bright] = ["light.radiance=1", "light.radiance=30"].map(|sun| running(&text, (160, 90), sun));
    let [unclamped, trace] = [&dim, &bright].map(|engine| engine.trace(Pixel(80, 70), 0).unwrap());
    assert!(trace.rays.iter().any(|ray| ray.clamped_away.max_element() > 0.1));
    for (ray, dimmer) in trace.rays.iter().zip(&unclamped.rays) {
        assert!(ray.contribution.abs_diff_eq(30.0 * dimmer.contribution, 0.01) && !ray.differs_from_expected());
    }
    assert!(trace.indirect().abs_diff_eq(Layer::of(&mut bright, "indirect").at(Pixel(80, 70)), 1e-4));
}

#[test]
fn a_ray_into_its_own_floor_and_a_hit_far_past_the_wall_are_false_hits() {
    let hits = |edits: [(&str, &str); 2]| {
        let text = edits
            .iter()
            .fold(mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 64"), |text, (from, to)| text.replace(from, to));
        let text = text.replace("dot(dir, GetGBufferNormalWorld(uv)) < 0.0", "true");
        let rays = running(&text, (160, 90), "uniforms=[]").trace(Pixel(100, 84), 0).unwrap().rays;
        Vec::from_iter(rays.into_iter().filter(|ray| ray.outcome == Outcome::Hit))
    };
    let inward = hits([("mat3(b1, b2, n)", "mat3(b1, b2, -n)"), ("0.02 * n", "0.0 * n")]);
    let mut late = hits([("STEP = 0.04", "STEP = 1.2"), ("THICKNESS = 0.25", "THICKNESS = 99.0")]);
    late.retain(|ray| {
        ray.truth.as_ref().and_then(|truth| truth.hit.as_ref()).is_some_and(|hit| hit.distance + 0.5 < ray.distance)
    });
    for rays in [inward, late] {
        let verdicts = Vec::from_iter(rays.iter().map(|ray| ray.verdict));
        assert!(verdicts.len() > 2 && verdicts.iter().all(|&it| it == Some(Verdict::FalseHit)), "{verdicts:?}");
    }
}
