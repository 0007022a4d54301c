//! Each fault is made on one line of a right shader, and the grade must lead back to that line.

use super::*;

/// The place of the changed line among the findings' lines.
fn rank(grader: &Grader, right: &str, wrong: &str) -> Option<usize> {
    let changed = 1 + right.lines().zip(wrong.lines()).position(|(right, wrong)| right != wrong).unwrap();
    let grade = grade(grader, wrong);
    grade
        .tasks
        .iter()
        .flat_map(|task| &task.findings)
        .filter_map(|it| it.lines.iter().position(|&line| line == changed))
        .min()
}

#[test]
fn the_faulty_line_comes_first_whether_or_not_its_mistake_has_a_name() {
    let faults = [
        ("(uv) * INV_PI", "(uv)"),
        ("normalize(uLightDir)", "normalize(-uLightDir)"),
        ("return uLightRadiance *", "return uLightRadiance.bgr *"),
        ("weight * found", "weight * found / (1.0 + distance(hit, start))"),
        ("weight * found", "weight * found * 0.5"),
        ("(dir, wo, uv) / pdf", "(dir, wo, uv) * pdf"),
        ("(dir, wo, uv) / pdf", "(wi, wo, uv) / pdf"),
        ("bounce += weight", "bounce = weight"),
        (" / float(SAMPLE_NUM)", ""),
        ("mat3(b1, b2, n)", "mat3(b1, n, b2)"),
        ("LocalBasis(n, b1, b2);", "LocalBasis(wo, b1, b2);"),
        ("InitRand(gl_FragCoord.xy)", "0.5"),
        ("vPosWorld.xyz + 0.02 * n", "uCameraPos"),
        ("STEP = 0.04", "STEP = 0.9"),
        ("STEPS = 150", "STEPS = 12"),
        ("ori + float(i)", "ori - float(i)"),
        FAULTS[0][0],
    ];
    let (grader, right) = (grader(), mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 3"));
    let ranks = faults.map(|fault| (fault.1, rank(&grader, &right, &edited(&right, &[fault]))));
    assert!(ranks.iter().all(|(_, rank)| *rank == Some(0)), "{ranks:?}");
}

#[test]
fn a_brdf_that_counts_twice_leads_to_both_places_and_a_multiplied_pdf_is_named_by_its_factor() {
    let grader = grader();
    let in_light =
        ("return uLightRadiance *", "return EvalDiffuse(normalize(uLightDir), vec3(0.0), uv) * uLightRadiance *");
    let text = edited(&mystery(0), &[in_light, ("EvalDiffuse(wi, wo, uv) * ", "")]);
    let grade = self::grade(&grader, &text);
    let lines = grade.findings().flat_map(|it| &it.lines).map(|line| text.lines().nth(line - 1).unwrap().trim());
    assert!(lines.zip(["found =", "return EvalDiffuse"]).filter(|(line, start)| line.starts_with(start)).count() == 2);

    let multiplied =
        edited(&mystery(0), &[("* SampleHemisphereCos", "* SampleHemisphereUniform"), (" / pdf", " * pdf")]);
    assert!(self::grade(&grader, &multiplied).findings().any(|it| it.message.contains("1/(2π)²")));
}

#[test]
fn the_ray_that_a_finding_names_is_wrong_in_the_window_too() {
    // This march misses most of what ours finds.
    let text = edited(&mystery(0), &[(" / pdf", ""), ("STEPS = 150", "STEPS = 35")]);
    let file = tempfile::Builder::new().suffix(".glsl").tempfile().unwrap();
    std::fs::write(&file, &text).unwrap();
    let grade = grade(&grader(), &text);
    let Example { scene, size, pixel, ray } = grade.tasks[2].findings[0].example().unwrap();
    let shader = format!("shader={}", file.path().display());
    let trace = engine(load(scene).unwrap().0, (size.width, size.height), &[&shader], 1).trace(pixel, 0).unwrap();
    assert!(trace.rays[ray.unwrap() as usize].differs_from_expected());
}
