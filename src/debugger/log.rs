//! The log that `shaders/debugger/recorder.wgsl` writes, and reading it into a [`Recording`].

use std::sync::Arc;

use super::recording::Recording;
use crate::glsl::Site;
use crate::gpu::{Declarations, Gpu};

/// The log's length. Each element has up to three numbers, so a larger value takes several.
pub const MAX_VALUES: u32 = 500_000;
/// These stand in place of a site's number: more numbers of the last value, and a mark of the host's.
const CONTINUED: u32 = u32::MAX - 2;
const MARK: u32 = u32::MAX - 1;

/// Three numbers' bits, and their site.
type Element = [u32; 4];

pub fn declare(declarations: &mut Declarations) {
    for (name, value) in [("MAX_VALUES", MAX_VALUES), ("SITE_CONTINUED", CONTINUED), ("SITE_MARK", MARK)] {
        declarations.constant(name, format!("{value}u"));
    }
}

pub fn value_log(gpu: &Gpu) -> wgpu::Buffer {
    gpu.storage("value log", u64::from(MAX_VALUES + 1) * size_of::<Element>() as u64)
}

impl Recording {
    /// `count` is the number of elements that the run has tried to log.
    pub fn from_log(sites: Arc<[Site]>, log: &[u8], count: u32) -> Self {
        let log: Vec<Element> =
            bytemuck::pod_collect_to_vec(&log[..size_of::<Element>() * count.min(MAX_VALUES) as usize]);
        let mut recording = Self::new(sites);
        recording.is_cut_short = count > MAX_VALUES;
        let mut bits = Vec::new();
        for value in log.chunk_by(|_, next| next[3] == CONTINUED) {
            bits.clear();
            bits.extend(value.iter().flat_map(|element| &element[..3]));
            let site = value[0][3];
            // The limit may have cut the last value in two.
            let is_whole = recording.sites.get(site as usize).is_some_and(|site| site.scalars.len() <= bits.len());
            if site == MARK {
                recording.marks.push(recording.len());
            } else if is_whole {
                recording.push(site as usize, &bits);
            }
        }
        recording
    }
}
