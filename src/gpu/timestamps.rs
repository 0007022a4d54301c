//! The timestamps of a device, and the span of passes that a pair of them times.

use std::sync::atomic::{AtomicU32, Ordering};

/// Far more than are ever on their way through the GPU at once.
const PAIRS: u32 = 128;

/// One query set, used round and round: Metal loses the device once it has more than 32 sets.
pub struct TimestampRing {
    queries: wgpu::QuerySet,
    pairs_taken: AtomicU32,
}

/// Passes that are timed together. Each stamps its end over the last one's, since none knows that it is the last.
pub struct Span {
    pub name: &'static str,
    /// What its time is multiplied by.
    pub factor: f64,
    pub queries: wgpu::QuerySet,
    /// The index of its beginning. That of its end is the next.
    pub first: u32,
    pub has_begun: bool,
    pub is_open: bool,
}

impl TimestampRing {
    /// Gives None if the adapter has no timestamps.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let set = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * PAIRS };
        let has_them = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_them.then(|| Self { queries: device.create_query_set(&set), pairs_taken: 0.into() })
    }

    pub fn span(&self, name: &'static str, factor: f64) -> Span {
        let first = 2 * (self.pairs_taken.fetch_add(1, Ordering::Relaxed) % PAIRS);
        Span { name, factor, queries: self.queries.clone(), first, has_begun: false, is_open: true }
    }
}

impl Span {
    /// The query set, and where in it the next pass is to stamp its beginning and its end.
    pub fn next_pass(&mut self) -> Option<(&wgpu::QuerySet, Option<u32>, Option<u32>)> {
        self.is_open.then(|| {
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            (&self.queries, is_first.then_some(self.first), Some(self.first + 1))
        })
    }
}
