//! How long passes take, by the GPU's own timestamps.

use std::collections::BTreeMap;

use super::{Commands, Readback};

const MOST_LAPS: u32 = 2;

/// The stretches of one command buffer that are being timed.
pub struct Laps {
    queries: wgpu::QuerySet,
    /// Each one's name, and what its time is multiplied by.
    names: Vec<(&'static str, f64)>,
}

impl Commands<'_> {
    /// Times the work, if the adapter can.
    pub fn timed<T>(&mut self, name: &'static str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.timed_part(name, 1.0, work)
    }

    /// The same for work that is only this share of its pass.
    pub fn timed_part<T>(&mut self, name: &'static str, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let device = &self.gpu.device;
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return work(self);
        }
        let set = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 4 * MOST_LAPS };
        let laps = self.laps.get_or_insert_with(|| Laps { queries: device.create_query_set(&set), names: Vec::new() });
        let (queries, first) = (laps.queries.clone(), 4 * laps.names.len() as u32);
        laps.names.push((name, share.recip()));
        self.stamp(&queries, first);
        let done = work(self);
        self.stamp(&queries, first + 2);
        done
    }

    /// WebGPU takes a timestamp only at a pass's end or beginning, so this is an empty pass. Its first stamp counts;
    /// software Vulkan would put off taking that one until the second is asked for.
    fn stamp(&mut self, query_set: &wgpu::QuerySet, index: u32) {
        let writes = wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(index),
            end_of_pass_write_index: Some(index + 1),
        };
        self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes: Some(writes) });
    }
}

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
        let Some(Laps { queries, names }) = commands.laps.take() else { return commands.submit() };
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let stamps = commands.gpu.buffer("timestamps", 32 * names.len() as u64, usage);
        commands.encoder.resolve_query_set(&queries, 0..4 * names.len() as u32, &stamps, 0);
        let milliseconds_a_tick = 1e-6 * f64::from(commands.gpu.queue.get_timestamp_period());
        self.pending.push(Some(Readback::of_buffers(commands, &[&stamps], move |bytes| {
            let time = |((name, factor), [start, _, end, _]): ((_, f64), [u64; 4])| {
                (name, end.saturating_sub(start) as f64 * milliseconds_a_tick * factor)
            };
            names.into_iter().zip(bytemuck::pod_collect_to_vec(bytes)).map(time).collect()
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
