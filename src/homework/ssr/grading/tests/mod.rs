mod causes;
mod mutants;

use super::*;
use crate::homework::ssr::submission::FAULTS;
use crate::homework::{Example, Status};
use crate::homework::{STARTER, mystery};
use crate::platform::block_on;
use crate::settings::Uniforms;
use crate::testing::{engine, gpu, load};
use crate::trace::Outcome;

const MODERN: &str = include_str!("../../../../../tests/shaders/modern.glsl");

/// Pieces of a shader's text, and what replaces each.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn grader() -> Grader {
    block_on(Grader::new(&gpu())).unwrap()
}

fn edited(text: &str, edits: Edits) -> String {
    edits.iter().fold(text.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

fn grade(grader: &Grader, text: &str) -> Grade {
    block_on(grader.grade(&Submission::new("test.glsl", text))).unwrap()
}

fn statuses(grade: &Grade) -> [Status; 3] {
    std::array::from_fn(|task| grade.tasks[task].status)
}

/// Each mistake must be the only finding. One in brackets is advice, and an empty one is no mistake.
fn each_is_named_alone(right: &str, mistakes: &[(&str, Edits)]) {
    let (grader, mut wrong) = (grader(), Vec::new());
    for &(id, edits) in mistakes {
        let grade = grade(&grader, &edited(right, edits));
        let found: String =
            grade.findings().map(|it| if it.advice { format!("({})", it.id) } else { it.id.to_string() }).collect();
        let failed = grade.tasks.iter().filter(|task| task.status == Status::Failed).count();
        let has_lines = grade.findings().all(|it| it.advice || (1..=3).contains(&it.lines.len()));
        // The bounce cannot be judged after a fault in the direct light that fits none of our forms.
        let may_block = ["reversed-light", "wrong-cosine"].contains(&id);
        let is_wrong = usize::from(id.starts_with(char::is_alphabetic));
        if found != id || !has_lines || failed != is_wrong || (grade.tasks_passed() != 3 - is_wrong && !may_block) {
            let said = grade.tasks.iter().flat_map(|task| &task.findings).map(|it| (it.id, &it.message, &it.lines));
            wrong.push(format!("{id} {edits:?}: {:?}", said.collect::<Vec<_>>()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_mistake_in_the_lighting_is_named_in_a_classic_shader() {
    let cosine = "max(dot(wi, GetGBufferNormalWorld(uv)), 0.0)";
    let turned = "mat3(b1, b2, n) * SampleHemisphereCos(state, pdf)";
    each_is_named_alone(
        &mystery(0),
        &[
            ("", &[]),
            ("missing-pi", &[("(uv) * INV_PI", "(uv)")]),
            ("missing-shadow", &[(" * GetGBufferuShadow(uv)", "")]),
            ("missing-cosine", &[(cosine, "1.0")]),
            ("double-cosine", &[(cosine, &format!("{cosine} * {cosine}"))]),
            ("missing-pdf", &[(" / pdf", "")]),
            ("wrong-pdf", &[(" / pdf", " * 2.0 * M_PI")]),
            ("missing-average", &[(" / float(SAMPLE_NUM)", "")]),
            ("average-in-loop", &[(" / float(SAMPLE_NUM)", ""), ("length(dir);", "1.0; bounce /= float(SAMPLE_NUM);")]),
            ("wrong-point", &[("EvalDirectionalLight(there)", "EvalDirectionalLight(uv)")]),
            ("wrong-point", &[("-dir, there)", "-dir, uv)")]),
            ("local-direction", &[("mat3(b1, b2, n) * ", "")]),
            ("wrong-basis", &[(turned, "SampleHemisphereCos(state, pdf) * mat3(b1, b2, n)")]),
            ("uneven-directions", &[("2.0 * M_PI * turns", "M_PI * turns")]),
            ("double-gamma", FAULTS[0]),
            ("nan", FAULTS[3]),
            ("unexplained", &[("return uLightRadiance *", "return 0.6 * uLightRadiance *")]),
            ("unexplained", &[("weight * found", "weight * found.bgr")]),
            ("wrong-cosine", FAULTS[4]),
            ("unexplained", &[("SAMPLE_NUM 1", "SAMPLE_NUM 8"), ("length(dir);", "1.0; if (hit != vec3(0.0)) break;")]),
            ("shared-seed", &[("InitRand(gl_FragCoord.xy)", "7.0")]),
            ("wrong-pdf", &[(" / pdf", " * pdf")]),
            ("reversed-light", &[("normalize(uLightDir)", "normalize(-uLightDir)")]),
            ("wrong-cosine", &[(cosine, "(0.5 + 0.5 * dot(wi, GetGBufferNormalWorld(uv)))")]),
            ("double-albedo", &[("weight * found", "weight * found * GetGBufferDiffuse(uv)")]),
            ("direction-as-point", &[("vec3 weight", "dir = normalize(dir - start); vec3 weight")]),
            ("(repeated-ray)", &[("Cos(inout float state", "Cos(float state")]),
        ],
    );
}

#[test]
fn each_mistake_in_the_march_is_named_in_a_classic_shader() {
    let (test, faces) = ("behind > 0.0", "dot(dir, GetGBufferNormalWorld(uv)) < 0.0");
    each_is_named_alone(
        &mystery(0),
        &[
            // A few in a hundred, which nearly every right solution has.
            ("", &[("0.02 * n", "0.0 * n"), ("int i = 1;", "int i = 0;")]),
            ("self-hit", FAULTS[1]),
            ("(no-thickness)", &[("THICKNESS = 0.25", "THICKNESS = 1e9")]),
            ("(unchecked-edge)", &[("uv != clamp(uv, 0.0, 1.0) || GetDepth(hitPos) <= 0.0", "false")]),
            ("(back-face)", &[(faces, "true")]),
            ("step-too-long", &[("STEP = 0.04", "STEP = 0.8")]),
            ("too-few-steps", &[("STEPS = 150", "STEPS = 15")]),
            ("(too-few-steps)", &[("STEPS = 150", "STEPS = 400"), ("STEP = 0.04", "STEP = 0.005")]),
            ("(too-few-steps)", &[("STEPS = 150", "STEPS = 40"), ("STEP = 0.04", "STEP = 0.05")]),
            ("unexplained", &[("ori + float(i)", "ori + 2.0 * dir + float(i)"), ("STEP = 0.04", "STEP = 0.005")]),
            (
                "unset-hit",
                &[(
                    "    if (behind > 0.0",
                    "    if (behind >= THICKNESS) { hitPos = vec3(0.0); return true; } if (behind > 0.0",
                )],
            ),
            ("stalled-march", &[("STEP = 0.04", "STEP = 0.0")]),
            ("backward-march", &[("ori + float(i)", "ori - float(i)")]),
            ("reversed-depth-test", &[(test, "behind < 0.0"), (faces, "true")]),
            ("unset-hit", &[("out vec3 hitPos) {", "out vec3 unused) { vec3 hitPos;")]),
            ("unexplained", &[("THICKNESS = 0.25", "THICKNESS = 0.0")]),
        ],
    );
}

#[test]
fn each_mistake_is_named_in_a_modern_shader() {
    let slant = "max(0.0, dot(t.normal, way))";
    let helper = "abs(n.x) > 0.5 ? vec3(n.y, -n.x, 0.0) : vec3(0.0, n.z, -n.y)";
    each_is_named_alone(
        &format!("\u{feff}{}", MODERN.replace('\n', "\r\n")),
        &[
            ("", &[]),
            ("missing-pi", &[(" / PI", "")]),
            ("missing-shadow", &[(" * FETCH(uGShadow).x", "")]),
            ("missing-cosine", &[(" * slant(here, way)", "")]),
            ("double-cosine", &[(slant, &format!("pow({slant}, 2.0)"))]),
            ("missing-pdf", &[(" * (2.0 * PI)", "")]),
            ("missing-average", &[(" / float(SAMPLE_NUM)", "")]),
            ("local-direction", &[("local.x * t + local.y * cross(n, t) + local.z * n", "local")]),
            ("(self-hit)", &[(" + 0.015 * n", ""), ("far = 0.0", "far = 0.001 - stride")]),
            ("(no-thickness)", &[(" || behind > slab", "")]),
            ("(unchecked-edge)", &[("s.z < 0.0 || any(greaterThan(abs(s.xy - 0.5), vec2(0.5)))", "false")]),
            ("(back-face)", &[("if (dot(there.normal, way) < 0.0) ", "")]),
            ("step-too-long", &[("stride = 0.08", "stride = 1.0")]),
            ("unexplained", &[("(near + far)", "(near - far)")]),
            ("too-few-steps", &[("far < 6.0", "far < 0.7")]),
            ("double-gamma", &[("pow(FETCH(uGDiffuse).rgb, vec3(2.2))", "FETCH(uGDiffuse).rgb")]),
            ("nan", &[(helper, "vec3(1.0, 1.0, -(n.x + n.y) / n.z)")]),
        ],
    );
}

#[test]
fn a_harmless_rewrite_passes_with_no_advice() {
    let (basis, hit) = ("  LocalBasis(n, b1, b2);", "vec2 there = GetScreenCoordinate(hit);");
    let wrapper = "bool Trace(vec3 a, vec3 b, out vec3 c, out vec2 uv) { bool is = RayMarch(a, b, c); uv = GetScreenCoordinate(c); return is; }";
    let stratified = "float z = (float(i) + Rand1(state)) / float(SAMPLE_NUM); pdf = 0.5 * INV_PI; vec3 dir = mat3(b1, b2, n) * AroundZ(z, Rand1(state));";
    let steeper = "float z = pow(Rand1(state), 0.25); pdf = 2.0 * z * z * z * INV_PI; vec3 dir = mat3(b1, b2, n) * AroundZ(z, Rand1(state));";
    let sample = "vec3 dir = mat3(b1, b2, n) * SampleHemisphereCos(state, pdf);";
    each_is_named_alone(
        &mystery(0),
        &[
            ("", &[(basis, &format!("{basis} RayMarch(start, reflect(-wo, n), hit); RayMarch(start, wi, hit);"))]),
            (
                "",
                &[(
                    hit,
                    &format!(
                        "{hit} vec3 blocker; if (RayMarch(hit, wi, blocker) && distance(hit, blocker) < 0.01) continue;"
                    ),
                )],
            ),
            (
                "",
                &[
                    ("void main", &format!("{wrapper} void main")),
                    ("RayMarch(start, dir, hit)", "Trace(start, dir, hit, there)"),
                    (hit, ""),
                    ("float pdf;", "float pdf; vec2 there;"),
                ],
            ),
            (
                "",
                &[
                    ("varying mat4 vWorldToScreen", "uniform mat4 uViewMatrix, uProjectionMatrix"),
                    ("vWorldToScreen", "uProjectionMatrix * uViewMatrix"),
                ],
            ),
            ("", &[("SAMPLE_NUM 1", "SAMPLE_NUM 12"), (sample, stratified)]),
            ("", &[(sample, steeper)]),
            (
                "",
                &[
                    ("0.02 * n", "0.08 * n"),
                    (hit, &format!("{hit} weight = EvalDiffuse(normalize(hit - start), wo, uv) / pdf;")),
                ],
            ),
            (
                "",
                &[(
                    hit,
                    &format!(
                        "{hit} vec3 further; if (RayMarch(hit, mat3(b1, b2, n) * SampleHemisphereCos(state, pdf), further)) bounce += 0.01;"
                    ),
                )],
            ),
            (
                "",
                &[
                    ("SAMPLE_NUM 1", "SAMPLE_NUM 2"),
                    (sample, &format!("if (Rand1(state) < 0.5) continue; {sample} pdf *= 0.5;")),
                ],
            ),
            ("", &[(sample, "pdf = 0.25 * INV_PI; vec3 dir = AroundZ(2.0 * Rand1(state) - 1.0, Rand1(state));")]),
            ("", &[(sample, &format!("if (Rand1(state) < 0.7) continue; {sample} pdf *= 0.3;"))]),
            (
                "",
                &[("float(i) * STEP * dir", "float(i) * dir"), ("RayMarch(start, dir,", "RayMarch(start, STEP * dir,")],
            ),
            ("", &[("float(SAMPLE_NUM)", "1.0"), ("weight * found", "weight * found / float(SAMPLE_NUM)")]),
            (
                "",
                &[
                    ("varying vec4", "uniform float uTime; varying vec4"),
                    ("gl_FragCoord.xy", "gl_FragCoord.xy + uTime"),
                ],
            ),
        ],
    );
}

#[test]
fn a_shader_that_webgl_refuses_fails_every_task_at_its_line_and_its_other_faults_are_still_found() {
    let text = edited(&mystery(0), &[("clamp(uv, 0.0, 1.0)", "clamp(uv, 0, 1)"), (" / pdf", "")]);
    let (grade, line) = (grade(&grader(), &text), text.lines().position(|line| line.contains("0, 1)")).unwrap() + 1);
    assert_eq!(statuses(&grade), [Status::Failed; 3]);
    assert_eq!(Vec::from_iter(grade.findings().map(|it| it.id)), [FindingId::WebglRefuses, FindingId::MissingPdf]);
    assert_eq!(grade.refusal().unwrap().lines, [line]);
}

#[test]
fn a_task_that_depends_on_a_uniform_is_judged_only_once_that_is_supplied() {
    use Status::*;
    let grader = grader();
    let cases: [(Edits, _, _); 3] = [
        (&[("const float STEP = 0.04", "uniform float STEP")], "STEP=0.04", [Passed, NotJudged, Passed]),
        (&[("uGShadow", "uVisible")], "uVisible=uGShadow", [NotJudged, Passed, NotJudged]),
        (
            &[("const int STEPS", "uniform int uMode; const int STEPS"), ("bounce +=", "if (uMode == 2) bounce +=")],
            "uMode=2",
            [Passed, Passed, NotJudged],
        ),
    ];
    for (edits, assignment, without) in cases {
        let submission = Submission::new("test.glsl", &edited(&mystery(0), edits));
        assert_eq!(statuses(&block_on(grader.grade(&submission)).unwrap()), without, "{assignment}");
        let supplied =
            block_on(grader.grade(&submission.with_uniforms(&Uniforms::parse([assignment]).unwrap()))).unwrap();
        assert!(supplied.passes() && supplied.notes.is_empty(), "{assignment}");
    }
}

#[test]
fn the_example_of_a_short_reach_is_a_ray_that_gives_up_before_a_lit_surface() {
    let (file, basis) = (tempfile::Builder::new().suffix(".glsl").tempfile().unwrap(), "  LocalBasis(n, b1, b2);");
    let text =
        edited(&mystery(0), &[("STEPS = 150", "STEPS = 15"), (basis, &format!("{basis} RayMarch(start, wi, hit);"))]);
    std::fs::write(&file, &text).unwrap();
    let grade = grade(&grader(), &text);
    let Example { scene, size, pixel, ray } = grade.findings().next().unwrap().example().unwrap();
    let engine =
        engine(load(scene).unwrap().0, (size.width, size.height), &[&format!("shader={}", file.path().display())], 1);
    let trace = engine.trace(pixel, 0).unwrap();
    let shown = &trace.rays[ray.unwrap() as usize];
    assert!(
        ray == Some(1)
            && shown.outcome == Outcome::OutOfSteps
            && shown.truth.as_ref().unwrap().contribution != glam::Vec3::ZERO
    );
}

#[test]
fn what_main_leaves_out_is_not_yet_written_and_an_endless_loop_is_refused_by_its_line() {
    use Status::*;
    let grader = grader();
    assert_eq!(statuses(&grade(&grader, STARTER)), [NotWritten; 3]);
    let mirror =
        edited(&mystery(0), &[("mat3(b1, b2, n) * SampleHemisphereCos(state, pdf)", "reflect(-wo, n); pdf = 1.0")]);
    assert_eq!(statuses(&grade(&grader, &mirror)), [Passed, Passed, NotWritten]);
    let bounce_alone = edited(&mystery(0), &[("EvalDiffuse(wi, wo, uv) * EvalDirectionalLight(uv) + ", "")]);
    assert_eq!(statuses(&grade(&grader, &bounce_alone)), [NotWritten, Passed, Passed]);

    let by_uv = edited(
        &mystery(0),
        &[("return dot(dir", "hitPos.xy = uv; return dot(dir"), ("GetScreenCoordinate(hit);", "hit.xy;")],
    );
    assert_eq!(statuses(&grade(&grader, &by_uv)), [Passed, NotJudged, NotJudged]);

    let endless = Submission::new("mine.glsl", &MODERN.replace("++k", "k += 0"));
    let line = MODERN.lines().position(|line| line.contains("++k")).unwrap() + 1;
    let error = block_on(grader.grade(&endless)).unwrap_err().to_string();
    assert!(error.starts_with(&format!("mine.glsl: line {line}: this loop was cut off")), "{error}");
}

#[test]
fn a_shader_that_takes_too_many_derivatives_is_refused() {
    let text = "void main() { for (int i = 0; i < 33; i++) gl_FragColor.x += dFdx(gl_FragCoord.x); }";
    let error = block_on(grader().grade(&Submission::new("mine.glsl", text))).unwrap_err();
    assert!(error.to_string().contains("at most 32 derivatives"), "{error}");
}
