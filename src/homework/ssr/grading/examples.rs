//! Where a finding can be seen in the grader's own scenes.

use glam::IVec2;

use crate::homework::grading::Example;
use crate::homework::ssr::examiner::LightingRecord;
use crate::settings::{BuiltIn, Size};
use crate::trace::Pixel;

/// Pixels as fine as the homework's, since a march's biases are tuned to them.
pub const SIZE: Size = Size::DEFAULT;

pub fn in_scene(scene: BuiltIn, pixel: IVec2, ray: Option<u32>) -> Example {
    Example { scene: scene.to_string(), size: SIZE, pixel: Pixel(pixel.x as u32, pixel.y as u32), ray }
}

/// `slot` is one of the record's rays.
pub fn in_room(record: &LightingRecord, slot: Option<usize>) -> Example {
    in_scene(BuiltIn::Room, record.pixel, slot.map(|slot| record.rays[slot].call))
}
