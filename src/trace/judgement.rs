//! A ray's verdict in plain words, and the setting to blame for it.

use super::{Fate, Finding, Outcome, Purpose, Ray, TrueHit, Truth, Verdict, format_number};
use crate::settings::{BounceTechnique, Cause, Key, Length, MarchMethod, Preset, Settings};

impl From<Cause> for Verdict {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::FalseHit => Self::FalseHit,
            Cause::OffScreen => Self::OffScreen,
            Cause::Hidden => Self::Hidden,
            Cause::GaveUp => Self::GaveUp,
            Cause::SteppedOver => Self::SteppedOver,
        }
    }
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::RightHit => "correct hit",
            Self::RightMiss => "correct miss",
            Self::FalseHit => "false hit",
            Self::OffScreen => "off screen",
            Self::Hidden => "hidden",
            Self::GaveUp => "gave up",
            Self::SteppedOver => "stepped over",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::RightHit => "The march hit the surface that the ray really meets.",
            Self::RightMiss => "The march found nothing, and there was nothing to find.",
            Self::FalseHit => "The march took light from a surface that the ray does not meet there.",
            Self::OffScreen => "The ray meets a surface outside the frame, which the GBuffer does not hold.",
            Self::Hidden => "The ray meets a surface that is covered, or that faces away from the camera.",
            Self::GaveUp => "The march ran out of steps before it reached a surface in plain sight.",
            Self::SteppedOver => "The ray meets a surface in plain sight, and the march missed it.",
        }
    }
}

impl Fate {
    pub fn label(self) -> &'static str {
        match self {
            Self::Visible => "a surface in sight",
            Self::OffScreen => "one off screen",
            Self::Hidden => "a hidden one",
            Self::Escaped => "nothing",
        }
    }
}

/// What a verdict comes to for one ray.
pub struct Judgement {
    pub sentence: String,
    /// A setting that would change the verdict.
    pub blame: Option<Key>,
}

impl Ray {
    /// The ray's judgement, or None without the ray tracer.
    pub fn judgement(&self, settings: &Settings) -> Option<Judgement> {
        if settings.has_shader() {
            // Its story is that of the homework's march, and no setting of ours is to blame.
            let homework = Preset::Homework.patch().over(Settings::default());
            return self.judgement(&homework).map(|judgement| Judgement { blame: None, ..judgement });
        }
        let truth = self.truth.as_ref().filter(|_| self.direction.is_finite())?;
        let target = tr!(truth.hit.as_ref().map_or("nothing", |hit| hit.object.as_str()));
        let distance = format_number(truth.hit.as_ref().map_or(0.0, |hit| hit.distance));
        if self.technique != BounceTechnique::Screen || self.hand_over().is_some() {
            let sentence = match (self.technique, self.verdict) {
                (technique, _) if !technique.casts_rays() => return None,
                (BounceTechnique::Rsm, _) if self.texel.is_none() => return None,
                (BounceTechnique::Rsm, Some(Verdict::FalseHit)) => {
                    tr!("Blocked: %{target} really stands in the way, %{distance} from the pixel.", target, distance)
                }
                (BounceTechnique::Rsm, _) => tr!("Open: nothing stands between the pixel and that texel."),
                _ if truth.hit.is_none() => tr!("In truth: a ray this way meets nothing."),
                _ => tr!("In truth: a ray this way meets %{target}, %{distance} away.", target, distance),
            };
            return Some(Judgement { sentence, blame: None });
        }
        let verdict = self.verdict?;
        let (story, blame) = match verdict {
            Verdict::RightHit if truth.is_metal && settings.march_method != MarchMethod::Raytraced => (
                tr!(
                    "the ray really meets %{target} there, but that is a metal, and a march takes it for matte paint",
                    target
                ),
                None,
            ),
            Verdict::RightHit => {
                (tr!("the ray really meets %{target} there, %{distance} away", target, distance), None)
            }
            Verdict::RightMiss => (tr!("the ray really meets nothing"), None),
            Verdict::FalseHit => self.false_hit(truth, settings),
            Verdict::OffScreen => {
                (tr!("the ray really meets %{target}, %{distance} away and outside the frame", target, distance), None)
            }
            Verdict::Hidden => (
                tr!(
                    "the ray really meets %{target}, %{distance} away, where the camera cannot see it",
                    target,
                    distance
                ),
                None,
            ),
            Verdict::GaveUp if self.distance < 0.0 => {
                (tr!("the march went backward, but %{target} is in sight %{distance} ahead", target, distance), None)
            }
            Verdict::GaveUp => {
                let reach = format_number(self.distance);
                (
                    tr!("the march went %{reach}, but %{target} is in sight %{distance} away", reach, target, distance),
                    Some(Key::MarchSteps),
                )
            }
            Verdict::SteppedOver => self.stepped_over(truth.hit.as_ref()?, settings),
        };
        let label = tr!(verdict.label());
        let mut letters = label.chars();
        let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Some(Judgement { sentence: tr!("%{name}: %{story}.", name, story), blame })
    }

    fn false_hit(&self, truth: &Truth, settings: &Settings) -> (String, Option<Key>) {
        let stopped_at = self.stopped_at.as_deref().unwrap_or("the background");
        let (taken, target) = (tr!(stopped_at), truth.hit.as_ref().map(|hit| self.name_beside_the_stop(hit)));
        let is_same_object = truth.hit.as_ref().is_some_and(|hit| hit.object == stopped_at);
        let last = self.steps.last();
        let gap = last.and_then(|step| Some(step.depth_past(step.slab?))).unwrap_or(0.0);
        let thickness = if settings.march_thickness_test { Key::MarchThickness } else { Key::MarchThicknessTest };
        let is_linear = settings.march_method == MarchMethod::Linear;
        let is_thin = !is_linear && settings.march_thickness_test && settings.march_thickness == Length::Auto;
        let is_same_place =
            |hit: &TrueHit| hit.object == stopped_at && (hit.distance / self.distance - 1.0).abs() < 0.25;

        match &truth.hit {
            Some(hit) if is_thin && truth.fate == Fate::Visible && is_same_place(hit) => {
                let apart = format_number((hit.distance - self.distance).abs());
                let story = tr!(
                    "the ray skims %{taken}, and the depth buffer's steps caught it %{apart} from where it really lands",
                    taken,
                    apart
                );
                (story, None)
            }
            Some(hit) if is_same_object && hit.distance < self.distance => {
                let apart = format_number(self.distance - hit.distance);
                match truth.fate {
                    Fate::Visible => (
                        tr!(
                            "the ray meets %{taken}, but the march noticed only %{apart} later, at another pixel",
                            taken,
                            apart
                        ),
                        Some(missed_by(settings)),
                    ),
                    _ => (
                        tr!(
                            "the ray meets %{taken} %{apart} sooner, at a part that the camera cannot see",
                            taken,
                            apart
                        ),
                        None,
                    ),
                }
            }
            Some(hit) if hit.distance < self.distance => {
                let target = tr!(&hit.object);
                match truth.fate {
                    Fate::Visible => (
                        tr!("the march went through %{target} and took light from %{taken}", target, taken),
                        Some(missed_by(settings)),
                    ),
                    _ => (
                        tr!(
                            "the ray was stopped by %{target}, out of the camera's sight, before it reached %{taken}",
                            target,
                            taken
                        ),
                        None,
                    ),
                }
            }
            _ if last.is_some_and(|step| step.scene_depth.is_none() && step.slab.is_some()) => {
                let story = match truth.hit.as_ref().map(|hit| tr!(&hit.object)) {
                    Some(target) => tr!(
                        "the march read the border's pixel from off screen, and the ray really went on to %{target}",
                        target
                    ),
                    None => tr!("the march read the border's pixel from off screen, and the ray really meets nothing"),
                };
                (story, Some(Key::MarchEdgeTest))
            }
            _ if is_linear && !settings.march_lift && self.left_its_own_surface() => {
                let story = match target {
                    Some(target) => tr!(
                        "the march hit the surface that it started on, and the ray really went on to %{target}",
                        target
                    ),
                    None => tr!("the march hit the surface that it started on, and the ray really meets nothing"),
                };
                (story, Some(Key::MarchLift))
            }
            _ if self.stopped_at.is_none() => {
                (tr!("the march took the background for a surface"), is_linear.then_some(Key::MarchBackground))
            }
            // It reached the front, as a correct hit does, but a pixel reaches past the true outline.
            _ if gap <= 0.0 => {
                let story = match target {
                    Some(target) => tr!(
                        "the ray only grazed %{taken}, within a pixel, and really went on to %{target}",
                        taken,
                        target
                    ),
                    None => tr!("the ray only grazed %{taken}, within a pixel, and really meets nothing", taken),
                };
                (story, None)
            }
            _ => {
                let gap = format_number(gap);
                let story = match target {
                    Some(_) if is_same_object => tr!(
                        "the ray was %{gap} behind the visible side of %{taken}, and really meets it further on",
                        gap,
                        taken
                    ),
                    Some(target) => tr!(
                        "the ray passed %{gap} behind %{taken}, and really went on to %{target}",
                        gap,
                        taken,
                        target
                    ),
                    None => tr!("the ray passed %{gap} behind %{taken}, and really meets nothing", gap, taken),
                };
                (story, Some(thickness))
            }
        }
    }

    /// For a sentence that has already named the object where the march stopped.
    fn name_beside_the_stop(&self, hit: &TrueHit) -> String {
        if self.stopped_at.as_ref() == Some(&hit.object) { tr!("another part of it") } else { tr!(&hit.object) }
    }

    fn left_its_own_surface(&self) -> bool {
        self.steps
            .iter()
            .filter(|step| step.purpose == Purpose::Advance && step.distance > 1e-3 * self.distance)
            .count()
            <= 1
    }

    fn stepped_over(&self, hit: &TrueHit, settings: &Settings) -> (String, Option<Key>) {
        let (target, distance) = (tr!(&hit.object), format_number(hit.distance));
        if self.outcome == Outcome::BackFace && hit.distance > self.distance {
            let target = self.name_beside_the_stop(hit);
            let obstacle = tr!(self.stopped_at.as_deref().unwrap_or("a surface"));
            return (
                tr!("the ray only passed close behind %{obstacle}, and really went on to %{target}", obstacle, target),
                Some(Key::MarchThickness),
            );
        }
        let went_behind = self.steps.iter().any(|step| step.finding == Finding::Behind);
        let blame = (went_behind || settings.march_method == MarchMethod::Linear).then(|| missed_by(settings));
        (tr!("the march missed %{target}, which is in sight %{distance} away", target, distance), blame)
    }
}

/// The setting that lets a march go through a surface.
fn missed_by(settings: &Settings) -> Key {
    if settings.march_method == MarchMethod::Linear { Key::MarchStep } else { Key::MarchThickness }
}
