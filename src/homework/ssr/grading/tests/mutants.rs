//! Correct solutions, changed mechanically. The judge of a mutant is its picture, which the grader never sees.
//!
//! `BOUNCELAB_MUTANTS=600` tries them all, and `BOUNCELAB_SEED` another few.

use std::ops::Range;

use glam::Vec3;

use super::*;
use crate::testing::{Layer, engine, load};

const SIZE: (u32, u32) = (192, 108);
const BLOCK: u32 = 36;

/// Each is a stretch of the text, and what takes its place.
fn mutations(text: &str) -> Vec<(Range<usize>, String)> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for piece in text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)) {
        let line = &text.as_bytes()[..start].rsplit(|&byte| byte == b'\n').next().unwrap();
        if !piece[0].is_ascii_whitespace() && !line.windows(2).any(|pair| pair == b"//") {
            pieces.push((start, String::from_utf8_lossy(piece)));
        }
        start += piece.len();
    }
    let changes = pieces.windows(5).flat_map(|window| {
        let words: [&str; 5] = std::array::from_fn(|index| &*window[index].1);
        let (length, replacement) = match words {
            ["+", ..] => (1, "-".into()),
            ["-", ..] => (1, "+".into()),
            ["<", ..] => (1, ">".into()),
            [">", ..] => (1, "<".into()),
            ["*" | "/", _, next, ..] if next != "(" => (2, String::new()),
            ["*", ..] => (1, "/".into()),
            ["/", ..] => (1, "*".into()),
            ["(" | ",", a, ",", b, ")" | ","] if a != b => (4, format!("{}{b}, {a}", words[0])),
            ["true", ..] => (1, "false".into()),
            ["false", ..] => (1, "true".into()),
            [number, ..] if number.parse::<f32>().is_ok_and(|value| value > 0.0) => {
                (1, if number.contains(['.', 'e']) { "0.0" } else { "0" }.into())
            }
            _ => return None,
        };
        Some((window[0].0..window[length - 1].0 + words[length - 1].len(), replacement))
    });
    changes.collect()
}

/// The direct light and the bounce in `room`, each summed over blocks to average the noise away.
fn picture(text: &str) -> [Vec<Vec3>; 2] {
    let file = tempfile::Builder::new().suffix(".glsl").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let settings = [&*format!("shader={}", file.path().display()), "light.radiance=1", "shadow.resolution=512"];
    let mut engine = engine(load("room").unwrap().0, SIZE, &settings, 3);
    ["direct", "indirect"].map(|view| {
        let mut blocks = vec![Vec3::ZERO; 18];
        for (pixel, light) in Layer::of(&mut engine, view).pixels().filter(|(_, light)| !light.is_nan()) {
            blocks[(pixel.0 / BLOCK + 6 * (pixel.1 / BLOCK)) as usize] += light;
        }
        blocks
    })
}

fn difference(mutant: &[Vec3], right: &[Vec3]) -> f32 {
    let apart: f32 = mutant.iter().zip(right).map(|(a, b)| (*a - *b).abs().element_sum()).sum();
    apart / right.iter().sum::<Vec3>().element_sum()
}

#[test]
fn a_mutant_whose_picture_is_clearly_wrong_fails_and_one_whose_picture_is_unchanged_passes() {
    let number_in = |variable, default| std::env::var(variable).map_or(default, |number| number.parse().unwrap());
    let (count, mut random) =
        (number_in("BOUNCELAB_MUTANTS", 6), fastrand::Rng::with_seed(number_in("BOUNCELAB_SEED", 1)));
    let grader = block_on(Grader::new(&gpu())).unwrap();
    let (mut misjudged, mut tally) = (Vec::new(), [0; 3]);
    for right in
        [mystery(0).replace("SAMPLE_NUM 1", "SAMPLE_NUM 2"), MODERN.replace("SAMPLE_NUM = 1", "SAMPLE_NUM = 2")]
    {
        let (expected, mut mutations) = (picture(&right), mutations(&right));
        random.shuffle(&mut mutations);
        let mutants = mutations.into_iter().map(|(range, replacement)| {
            let line = right[..range.start].lines().count();
            (line, [&right[..range.start], &replacement, &right[range.end..]].concat())
        });
        for (line, text) in
            mutants.filter(|(_, text)| Submission::new("", text).translate().is_ok()).take(count as usize / 2)
        {
            // A loop that is cut off fails with an error.
            let Ok(grade) = block_on(grader.grade(&Submission::new("", &text))) else { continue };
            let drawn = picture(&text);
            let [direct, bounce] = [0, 1].map(|layer| difference(&drawn[layer], &expected[layer]));
            let (is_wrong, is_unchanged) = (direct > 0.1 || bounce > 0.5, direct < 1e-3 && bounce < 0.02);
            tally[usize::from(is_wrong) + 2 * usize::from(is_unchanged)] += 1;
            if (is_wrong && grade.passes()) || (is_unchanged && !grade.passes()) {
                let findings: Vec<_> = grade.findings().map(|it| &it.message).collect();
                misjudged.push(format!(
                    "{}: off by {direct} and {bounce}, {findings:?}",
                    text.lines().nth(line - 1).unwrap()
                ));
            }
        }
    }
    println!("{} mutants are clearly wrong, {} unchanged and {} between", tally[1], tally[2], tally[0]);
    assert!(misjudged.is_empty() && tally[1] > 0, "{}", misjudged.join("\n"));
}
