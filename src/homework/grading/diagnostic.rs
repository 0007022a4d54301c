//! What the grader says about one finding.

use glam::IVec2;
use serde::Serialize;

use super::hints::Hint;
use crate::homework::examiner::LightingRecord;
use crate::settings::{BuiltIn, Size};
use crate::trace::Pixel;

pub const NOT_WRITTEN: &str = "not-written";
pub const NOT_JUDGED: &str = "not-judged";
/// Pixels as fine as the homework's, since a march's biases are tuned to them.
pub const SIZE: Size = Size::DEFAULT;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Diagnostic {
    pub id: &'static str,
    /// The evidence.
    pub message: String,
    pub hint: String,
    /// Advice fails no task.
    pub advice: bool,
    pub scene: Option<String>,
    pub size: Option<Size>,
    pub pixel: Option<Pixel>,
    /// Counted from 0.
    pub ray: Option<u32>,
    pub lesson: Option<&'static str>,
    /// Counted from 1.
    pub step: Option<usize>,
}

/// Where a finding is plain to see.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub scene: String,
    pub size: Size,
    pub pixel: Pixel,
    pub ray: Option<u32>,
}

impl Example {
    pub(super) fn new(scene: BuiltIn, pixel: IVec2, ray: Option<u32>) -> Self {
        Self { scene: scene.to_string(), size: SIZE, pixel: Pixel(pixel.x as u32, pixel.y as u32), ray }
    }

    /// `slot` is one of the record's rays.
    pub(super) fn in_room(record: &LightingRecord, slot: Option<usize>) -> Self {
        Self::new(BuiltIn::Room, record.pixel, slot.map(|slot| record.rays[slot].call))
    }
}

impl Diagnostic {
    pub(super) fn new(id: &'static str, message: String, example: Option<Example>) -> Self {
        let hint = Hint::of(id);
        let (lesson, step) = (Some(hint.step.0), hint.step_number());
        Self { id, message, hint: tr!(hint.question), advice: hint.advice, lesson, step, ..Self::default() }
            .shown_at(example)
    }

    pub(super) fn shown_at(self, example: Option<Example>) -> Self {
        let Some(Example { scene, size, pixel, ray }) = example else { return self };
        Self { scene: Some(scene), size: Some(size), pixel: Some(pixel), ray, ..self }
    }

    pub fn title(&self) -> String {
        tr!(Hint::of(self.id).title)
    }

    pub fn example(&self) -> Option<Example> {
        Some(Example { scene: self.scene.clone()?, size: self.size?, pixel: self.pixel?, ray: self.ray })
    }

    /// Whether it tells of a mistake or gives advice, and is not only the reason for a status.
    pub fn is_named(&self) -> bool {
        self.lesson.is_some()
    }
}

pub(super) fn not_written(message: String) -> Diagnostic {
    Diagnostic { id: NOT_WRITTEN, message, ..Diagnostic::default() }
}

pub(super) fn not_judged(message: String) -> Diagnostic {
    Diagnostic { id: NOT_JUDGED, message, advice: true, ..Diagnostic::default() }
}
