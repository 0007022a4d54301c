use super::*;
use crate::debugger::Stepping;
use crate::homework::ssr::submission::FAULTS;
use crate::homework::{Agreement, Run, first_difference};
use crate::testing::change;

const SIZE: (u32, u32) = (160, 90);
/// Pixels on the lit floor of `room`, and in the shade.
const PIXELS: [Pixel; 3] = [Pixel(80, 70), Pixel(52, 42), Pixel(100, 60)];

fn record(engine: &Engine, pixel: Pixel) -> Run {
    Run::all_of_frame(engine, pixel, 0).unwrap().remove(0)
}

fn values_of(recording: &Run, name: &str) -> Vec<(usize, Vec<f64>)> {
    let entries = recording.entries_where(|site| site.is_variable() && site.name == name);
    entries.into_iter().map(|entry| (recording.site(entry).line, recording.value(entry).into())).collect()
}

const SMALL: &str = "int twice(int k, out vec4 rest) {
      rest = vec4(1, 2, 3, k);
      return 2 * k;
    }
    void main() {
      vec4 v; int sum = -1;
      for (int i = 0; i < 3; i++) {
        if (i == 1) continue;
        sum += twice(i, v);
      }
      v.zx = vec2(7.0, 8.0);
      if (sum < 0) {
        sum = 0;
      }
      float zero = v.y - 2.0;
      gl_FragColor = vec4(1.0 / zero);
    }";

#[test]
fn each_assignment_is_recorded_at_its_line_and_stepping_follows_the_order_of_the_run() {
    let recording = record(&running(SMALL, (9, 9), "uniforms=[]"), Pixel(4, 4));
    assert_eq!(values_of(&recording, "sum"), [(6, vec![-1.0]), (9, vec![-1.0]), (9, vec![3.0])]);
    assert_eq!(values_of(&recording, "v")[1..], [(9, vec![1.0, 2.0, 3.0, 2.0]), (11, vec![8.0, 2.0, 7.0, 2.0])]);
    assert_eq!(recording.first_nan().map(|(_, maker)| recording.site(maker).line), Some(16));

    let lines = |from, stepping| -> Vec<_> {
        let stops = std::iter::successors(Some(from), |&cursor| recording.step(cursor, stepping));
        stops.map(|entry| recording.site(entry).line).collect()
    };
    let over = [5, 6, 7, 8, 9, 7, 8, 7, 8, 9, 7, 11, 12, 15, 16];
    assert_eq!(lines(0, Stepping::Over), over);
    assert!(lines(recording.len() - 1, Stepping::BackOver).into_iter().rev().eq(over));
    assert_eq!(lines(0, Stepping::Into)[..9], [5, 6, 7, 8, 1, 2, 3, 9, 7]);
    assert_eq!(lines(recording.next_on_line(2, 0).unwrap(), Stepping::Out), [2, 9]);
}

#[test]
fn a_recording_past_its_limit_says_so() {
    let text = "void main() { mat4 m = mat4(1.0); for (int i = 0; i < 40000; i++) { m *= 1.0; m += 0.0; } gl_FragColor = m[0]; }";
    let recording = record(&running(text, (1, 1), "uniforms=[]"), Pixel(0, 0));
    let values = values_of(&recording, "m");
    assert!(recording.is_cut_short && values.len() > 60_000 && values.iter().all(|(_, value)| value[15] == 1.0));
}

#[test]
fn recording_changes_no_pixel() {
    let text = mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 3");
    let mut engine = running(&text, SIZE, "picture.variable=gl_FragColor");
    let [direct, indirect] = ["direct", "indirect"].map(|view| Layer::of(&mut engine, view));
    let recorded = values_of(&record(&engine, PIXELS[0]), "gl_FragColor").remove(0).1;
    let colours = Layer::of(&mut engine, "variable");
    assert!(indirect.sum() > 10.0 && Layer::of(&mut engine, "indirect").0 == indirect.0);
    assert!(colours.at(PIXELS[0]).as_dvec3().abs_diff_eq(glam::DVec3::from_slice(&recorded), 1e-6));
    assert!(colours.pixels().all(|(pixel, it)| it.powf(2.2).abs_diff_eq(direct.at(pixel) + indirect.at(pixel), 1e-5)));

    change(&mut engine, &["picture.variable=n"], 1);
    let [normals, ours] = ["variable", "normal"].map(|view| Layer::of(&mut engine, view));
    assert!(normals.0 == ours.0);
}

#[test]
fn every_check_that_holds_in_chromium_holds_while_it_is_recorded() {
    for text in CONFORMANCE {
        let engine = running(text, (9, 9), "uniforms=[]");
        let recording = record(&engine, Pixel(4, 4));
        let last = *recording.entries_where(|site| site.is_variable()).last().unwrap();
        assert!(recording.vector(last).unwrap().abs_diff_eq(colour(text, "uniforms=[]"), 1e-4));
    }
}

#[test]
fn the_recorded_rays_and_steps_are_the_traces() {
    let engine = running(&mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 5"), SIZE, "uniforms=[]");
    let (trace, recording) = (engine.trace(PIXELS[0], 0).unwrap(), record(&engine, PIXELS[0]));
    let behind = recording.sites.iter().position(|site| site.name == "behind").unwrap();
    assert_eq!(recording.marches().count(), 5);
    for (index, (ray, march)) in trace.rays.iter().zip(recording.marches()).enumerate() {
        assert!(
            ray.direction.abs_diff_eq(march.direction, 1e-5) && ray.steps.len() == recording.step_spans(index).len()
        );
        for (number, step) in ray.steps.iter().enumerate().take(ray.steps.len().saturating_sub(1)) {
            let cursor = recording.end_of_step(index, number).unwrap();
            assert_eq!(recording.ray_and_step(cursor), Some((index, Some(number))));
            let value = recording.value(recording.current(behind, cursor).unwrap())[0] as f32;
            assert!((value - (step.ray_depth - step.scene_depth.unwrap_or(1000.0))).abs() < 1e-2, "{value} {step:?}");
        }
    }
}

/// The line of the most telling first difference among some pixels, if it is at least so telling.
fn blamed(edits: &[(&str, &str)], least: Agreement) -> Option<String> {
    let text = edits.iter().fold(mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 12"), |text, (right, wrong)| {
        assert!(text.contains(right), "{right}");
        text.replace(right, wrong)
    });
    let engine = running(&text, SIZE, "light.radiance=1");
    let found = PIXELS.into_iter().rev().filter_map(|pixel| {
        let recording = record(&engine, pixel);
        let comparisons = recording.compare(&engine.trace(pixel, 0).unwrap());
        first_difference(&comparisons).map(|it| (it.agreement, recording.site(it.entry).line))
    });
    let (_, line) = found.filter(|it| it.0 >= least).max_by_key(|it| it.0)?;
    text.lines().nth(line - 1).map(|line| line.trim().into())
}

#[test]
fn a_right_shader_has_no_difference_wherever_its_cosine_is() {
    let cosine = (" * max(dot(wi, GetGBufferNormalWorld(uv)), 0.0)", "");
    let for_ray = ("/ pdf", "* dot(dir, n) / pdf");
    let in_light = (
        "return uLightRadiance",
        "return max(dot(normalize(uLightDir), GetGBufferNormalWorld(uv)), 0.0) * uLightRadiance",
    );
    let at_hit = ("Light(there)", "Light(there) * max(dot(wi, GetGBufferNormalWorld(there)), 0.0)");
    let at_pixel = ("Light(uv) +", "Light(uv) * max(dot(wi, n), 0.0) +");
    for edits in [&[][..], &[cosine, for_ray, in_light], &[cosine, for_ray, at_hit, at_pixel]] {
        assert_eq!(blamed(edits, Agreement::Differs), None, "{edits:?}");
    }
}

#[test]
fn the_first_difference_is_on_the_faulty_line() {
    let faults: [(&[_], _); 10] = [
        (&[("(uv) * INV_PI", "(uv)")], "return GetGBufferDiffuse"),
        (&[("return uLightRadiance *", "return 0.6 * uLightRadiance *")], "return 0.6"),
        (FAULTS[0], "gl_FragColor ="),
        (FAULTS[4], "found = Eval"),
        (&[("Light(there)", "Light(uv)")], "found = Eval"),
        (&[("EvalDiffuse(dir, wo, uv)", "EvalDiffuse(wi, wo, uv)")], "vec3 weight ="),
        (&[("weight * found", "weight * found.bgr * 0.5")], "bounce +="),
        (&[(" / float(SAMPLE_NUM)", "")], "vec3 light ="),
        (&[("mat3(b1, b2, n) * ", "")], "vec3 dir ="),
        (&[("length(dir);", "1.0; if (found != vec3(0.0)) break;")], "bounce +="),
    ];
    let blamed = faults.map(|(edits, start)| (blamed(edits, Agreement::Differs).unwrap_or_default(), start));
    assert!(blamed.iter().all(|(line, start)| line.starts_with(start)), "{blamed:#?}");
}

#[test]
fn a_march_that_passes_a_surface_is_suspected_at_its_depth_test() {
    let line = blamed(&[("THICKNESS = 0.25", "THICKNESS = 0.0")], Agreement::Suspect).unwrap();
    assert!(line.starts_with("if (behind"), "{line}");
}
