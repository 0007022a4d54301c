//! How long passes take, by the GPU's own timestamps.

use std::collections::BTreeMap;

use super::commands::Commands;
use super::readback::Readback;
use super::timestamps::Span;

/// Milliseconds, by the pass's name.
pub type PassTimes = BTreeMap<&'static str, f64>;

#[derive(Default)]
pub struct Stopwatch {
    pending: Vec<Option<Readback<PassTimes>>>,
    latest: PassTimes,
}

impl Stopwatch {
    pub fn submit(&mut self, mut commands: Commands) {
        self.latest();
        let Some(Span { name, factor, queries, first, has_begun: true, .. }) = commands.span.take() else {
            return commands.submit();
        };
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let stamps = commands.gpu.buffer("timestamps", (2 * wgpu::QUERY_SIZE).into(), usage);
        commands.encoder.resolve_query_set(&queries, first..first + 2, &stamps, 0);
        let milliseconds_a_tick = 1e-6 * f64::from(commands.gpu.queue.get_timestamp_period());
        self.pending.push(Some(Readback::of_buffers(commands, &[&stamps], move |bytes| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(bytes);
            // A stamp that the driver did not take reads 0.
            let ticks = end.checked_sub(start).filter(|_| start > 0);
            ticks.map(|ticks| (name, ticks as f64 * milliseconds_a_tick * factor)).into_iter().collect()
        })));
    }

    /// Each pass's last run, of those whose times have arrived.
    pub fn latest(&mut self) -> &PassTimes {
        self.pending.retain_mut(|slot| {
            // A failed readback means a lost device, which `Gpu::check` reports.
            self.latest.extend(Readback::take_if_ready(slot).and_then(Result::ok).unwrap_or_default());
            slot.is_some()
        });
        &self.latest
    }
}
