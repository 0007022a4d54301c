//! What the grader can say: each mistake's hint, and the lesson step that explains it.

use glam::IVec2;
use serde::Serialize;

use crate::settings::{BuiltIn, Size};
use crate::trace::Pixel;

pub const NOT_WRITTEN: &str = "not-written";
pub const NOT_JUDGED: &str = "not-judged";
pub const UNEXPLAINED: &str = "unexplained";

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub id: &'static str,
    /// The evidence.
    pub message: String,
    pub hint: String,
    /// Advice fails no task.
    pub advice: bool,
    pub scene: Option<String>,
    pub size: Option<Size>,
    pub pixel: Option<Pixel>,
    pub lesson: Option<&'static str>,
    /// Counted from 1.
    pub step: Option<usize>,
}

impl Remark {
    pub(super) fn new(id: &'static str, message: String, scene: BuiltIn, pixel: IVec2) -> Self {
        let (lesson, step, hint) = match id {
            "missing-pi" => {
                ("pi", 4, tr!("How much light would a white surface of yours give back, over all directions?"))
            }
            "missing-shadow" => ("passes", 3, tr!("One of the five GBuffer channels says whether the sun gets there.")),
            "missing-cosine" => ("pi", 1, tr!("What happens to a beam that lands at a slant?")),
            "double-cosine" => ("pi", 1, tr!("Follow one cosine from `main` down. Who else applies it?")),
            "missing-pdf" => ("cosine", 2, tr!("The sampler gives you a second value. What is it for?")),
            "wrong-pdf" => {
                ("cosine", 3, tr!("Does the number that you divide by belong to the sampler that you call?"))
            }
            "missing-average" => ("cosine", 2, tr!("Should more rays make a picture brighter, or only smoother?")),
            "average-of-hits" => ("cosine", 2, tr!("A ray that misses is a sample too. What does it count for?")),
            "local-direction" => ("cosine", 5, tr!("Which way is up for the sampler, and which for the surface?")),
            "wrong-basis" => ("cosine", 5, tr!("Where should the sample (0, 0, 1) point once it is turned?")),
            "self-hit" => ("bugs", 3, tr!("How far is the ray from its own surface at the first depth test?")),
            "no-thickness" => ("march", 6, tr!("Is a ray that is far behind a surface inside it?")),
            "unchecked-edge" => ("bugs", 6, tr!("What does a texture give for a coordinate outside 0 to 1?")),
            "back-face" => ("bugs", 4, tr!("Which side of that surface did the ray reach, and which side is lit?")),
            "step-too-long" => ("march", 4, tr!("Compare a step with the things in the scene.")),
            "too-few-steps" => {
                ("march", 5, tr!("Multiply the step by the number of steps, and compare that with the scene."))
            }
            "double-gamma" => ("bugs", 2, tr!("Count the times that a colour is encoded and decoded on its way.")),
            "missing-gamma" => ("bugs", 2, tr!("A screen does not show light as it is. What did the starter do last?")),
            "nan" => ("bugs", 5, tr!("Look for a division by zero, and try it with this pixel's normal.")),
            "unnormalised-light" => ("passes", 4, tr!("A dot product is a cosine only for two vectors of length 1.")),
            "stuck-generator" => {
                ("noise", 3, tr!("This is the course's own generator. Fewer rays over more frames avoid it."))
            }
            _ => ("bugs", 1, tr!("Wipe your picture against ours, and trace this pixel.")),
        };
        let is_advice =
            ["self-hit", "no-thickness", "unchecked-edge", "back-face", "unnormalised-light", "stuck-generator"];
        Self {
            id,
            message,
            hint,
            advice: is_advice.contains(&id),
            scene: Some(scene.to_string()),
            size: Some(super::SIZE),
            pixel: Some(Pixel(pixel.x as u32, pixel.y as u32)),
            lesson: Some(lesson),
            step: Some(step),
        }
    }
}

fn plain(id: &'static str, message: String, advice: bool) -> Remark {
    Remark { id, message, hint: String::new(), advice, scene: None, size: None, pixel: None, lesson: None, step: None }
}

pub(super) fn not_written(message: String) -> Remark {
    plain(NOT_WRITTEN, message, false)
}

pub(super) fn not_judged(message: String) -> Remark {
    plain(NOT_JUDGED, message, true)
}
