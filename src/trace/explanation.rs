//! Where a whole picture's rays and light went.

use strum::EnumCount;

use super::{Fate, Outcome, Pixel, Verdict};

/// Arrays are indexed by their enum. Rays are shares of all that were cast. Light is bounce light,
/// as a mean over the pixels that have a surface and over red, green and blue.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub fates: [f64; Fate::COUNT],
    pub outcomes: [f64; Outcome::COUNT],
    pub verdicts: [f64; Verdict::COUNT],
    /// The mean number of steps of a ray.
    pub steps: f64,
    pub true_light: f64,
    /// The true light, less all that was lost, plus all that was invented.
    pub marched_light: f64,
    pub lost: [f64; Verdict::COUNT],
    pub invented: [f64; Verdict::COUNT],
    /// Each pixel's difference from the truth, without its sign.
    pub error: f64,
    /// The pixel that each verdict harms most.
    pub worst: [Option<Pixel>; Verdict::COUNT],
}

impl Explanation {
    /// An amount of light as a share of the true bounce. None if there is no true bounce to share.
    pub fn of_truth(&self, light: f64) -> Option<f64> {
        (self.true_light > 0.0).then(|| light / self.true_light)
    }
}
