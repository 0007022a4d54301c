//! Holds the compiler against Chromium in both directions, on seeded mutations of whole shaders.
//!
//! `BOUNCELAB_WEBGL_MUTANTS` says how many there are, and `BOUNCELAB_SEED` chooses others.

use std::process::Command;

use super::*;
use crate::glsl::highlight;
use crate::testing::count_in;

const SHADERS: [&str; 4] = [
    include_str!("../../../assets/shaders/starter.glsl"),
    include_str!("../../../tests/shaders/conformance-100.glsl"),
    include_str!("../../../tests/shaders/conformance-300.glsl"),
    include_str!("../../../tests/shaders/modern.glsl"),
];
/// What students bring from C and from desktop GLSL.
const FOREIGN: &str = "while do switch const uniform varying in out inout highp flat uint uvec2 mat2x3 int float bool void \
    struct return break 0 1 2 1.0f 1u % & << ^^ ++ += == ? ; , [2] [] round inverse texture texture2D textureLod \
    texture2DLod texelFetch dFdx max abs mod gl_FragColor gl_FragData gl_FragDepth gl_FragCoord half input sample a__b";

/// The homework's own context is WebGL 1, to which a student may add any extension.
const PAGE: &str = "<script>
    const contexts = ['webgl', 'webgl2'].map((kind) => document.createElement('canvas').getContext(kind));
    contexts[0].getSupportedExtensions().forEach((name) => contexts[0].getExtension(name));
    const logs = SHADERS.map((text) => {
        const gl = contexts[Number(/#version\\s+300/.test(text))], shader = gl.createShader(gl.FRAGMENT_SHADER);
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
        gl.deleteShader(shader);
        return log;
    });
    document.documentElement.textContent = `BEGIN${encodeURIComponent(JSON.stringify(logs))}END`;
</script>";

/// Chromium's error for each shader that it refuses.
fn errors_in_chromium(shaders: &[String]) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let listed = serde_json::to_string(shaders).unwrap().replace('<', "\\u003c");
    std::fs::write(&page, format!("<meta charset=utf-8>{}", PAGE.replace("SHADERS", &listed))).unwrap();
    let output = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
        .args(["--headless", "--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(page)
        .output()
        .expect("this test needs Chromium");
    let dumped = String::from_utf8(output.stdout).unwrap();
    let logs = dumped.split_once("BEGIN").and_then(|(_, rest)| rest.rsplit_once("END")).unwrap().0;
    serde_json::from_str(&percent_encoding::percent_decode_str(logs).decode_utf8_lossy()).unwrap()
}

/// Replaces, removes, inserts or swaps a token, or removes or repeats a line.
fn mutant(text: &str, random: &mut fastrand::Rng) -> String {
    let mut pieces: Vec<_> = highlight(text).map(|(piece, _)| piece).collect();
    let solid: Vec<_> =
        (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty() && !pieces[at].starts_with("//")).collect();
    let [target, other] = [(); 2].map(|()| solid[random.usize(..solid.len())]);
    let is_word = |piece: &str| piece.starts_with(char::is_alphanumeric);
    let alike: Vec<_> = solid
        .iter()
        .filter(|&&at| at.abs_diff(target) < 150 && is_word(pieces[at]) == is_word(pieces[target]))
        .collect();
    let foreign = random.choice(FOREIGN.split(' ').collect::<Vec<_>>()).unwrap();
    let inserted = format!("{foreign} {}", pieces[target]);
    match random.usize(..10) {
        0..4 => pieces[target] = pieces[*random.choice(alike).unwrap()],
        4 => pieces[target] = foreign,
        5 => pieces[target] = &inserted,
        6 => pieces[target] = "",
        7 => pieces.swap(target, other),
        way => {
            let mut lines: Vec<_> = text.lines().collect();
            let [from, to] = [(); 2].map(|()| random.usize(..lines.len()));
            if way == 8 {
                _ = lines.remove(from)
            } else {
                lines.insert(to, lines[from])
            }
            return lines.join("\n");
        }
    }
    pieces.concat()
}

#[test]
#[ignore = "it needs Chromium, so scripts/test-web runs it"]
fn chromium_accepts_and_refuses_the_same_shaders() {
    let mut random = fastrand::Rng::with_seed(count_in("BOUNCELAB_SEED", 1) as u64);
    let small: Vec<_> = webgl::cases().map(|(text, _)| text).collect();
    let originals: Vec<_> = SHADERS.into_iter().map(String::from).chain(small.iter().cloned()).collect();
    let mut shaders: Vec<_> = originals.iter().map(|text| (text.as_str(), text.clone())).collect();
    for number in 0..count_in("BOUNCELAB_WEBGL_MUTANTS", 4000) {
        let text = SHADERS.get(number % 6).copied().unwrap_or_else(|| random.choice(&small).unwrap());
        shaders.push((text, mutant(text, &mut random)));
    }
    let errors = errors_in_chromium(&shaders.iter().map(|(_, text)| text.clone()).collect::<Vec<_>>());
    let disagreements = shaders.iter().zip(&errors).filter_map(|((original, text), theirs)| {
        let ours = objection(text);
        let changed = text.lines().zip(original.lines()).find(|(new, old)| new != old).map_or(text.as_str(), |it| it.0);
        let theirs = theirs.as_ref().map(|log| log.lines().find(|line| line.contains("ERROR")).unwrap_or(log));
        (ours.is_some() != theirs.is_some()).then(|| format!("{changed:.200}\n    we: {ours:?}, Chromium: {theirs:?}"))
    });
    let disagreements: Vec<_> = disagreements.collect();
    let accepted = errors.iter().filter(|error| error.is_none()).count();
    println!("Chromium accepts {accepted} of {} shaders", errors.len());
    assert!(disagreements.is_empty(), "{} differ:\n{}", disagreements.len(), disagreements.join("\n"));
    assert!(errors[..SHADERS.len()].iter().all(Option::is_none) && accepted > shaders.len() / 20, "{:?}", &errors[..4]);
}
