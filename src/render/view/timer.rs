//! Times the compute and render passes with timestamp queries, read back some frames later without stalling.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use crate::render::GpuTimes;
use crate::render::device::{buffer, gpu};

/// The start and end of each of the two passes.
const TIMESTAMPS: u32 = 4;
const BYTES: u64 = TIMESTAMPS as u64 * 8;
const FREE: u8 = 0;
const PENDING: u8 = 1;
const READY: u8 = 2;

/// A slot's way to the GPU and back. It ends when this is dropped, which also happens if it is never submitted.
struct Readback {
    state: Arc<AtomicU8>,
    outcome: u8,
}

impl Readback {
    fn finish(&mut self, is_mapped: bool) {
        self.outcome = if is_mapped { READY } else { FREE };
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        self.state.store(self.outcome, Ordering::Release);
    }
}

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    /// While all are in readback, frames go untimed.
    slots: [(wgpu::Buffer, Arc<AtomicU8>); 4],
    sent: usize,
    read: usize,
    pub latest: Option<GpuTimes>,
    #[cfg(feature = "tracy")]
    tracy: Option<tracy_client::GpuContext>,
}

impl Timer {
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        use wgpu::BufferUsages as Usage;
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("pass times"), ty: wgpu::QueryType::Timestamp, count: TIMESTAMPS };
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&descriptor),
            resolved: buffer::create(device, "resolved pass times", BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            slots: std::array::from_fn(|_| {
                (buffer::create(device, "pass times to read", BYTES, Usage::MAP_READ | Usage::COPY_DST), Arc::default())
            }),
            sent: 0,
            read: 0,
            latest: None,
            #[cfg(feature = "tracy")]
            tracy: None,
        })
    }

    pub fn compute_writes(&self) -> wgpu::ComputePassTimestampWrites<'_> {
        let query_set = &self.queries;
        wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        }
    }

    pub fn render_writes(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        let query_set = &self.queries;
        wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(2),
            end_of_pass_write_index: Some(3),
        }
    }

    /// Has this frame's timestamps copied out once `encoder` is submitted.
    pub fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.sent - self.read == self.slots.len() {
            return;
        }
        let (buffer, state) = &self.slots[self.sent % self.slots.len()];
        self.sent += 1;
        state.store(PENDING, Ordering::Relaxed);
        let mut readback = Readback { state: state.clone(), outcome: FREE };
        let mapped = move |result: Result<(), _>| readback.finish(result.is_ok());
        encoder.resolve_query_set(&self.queries, 0..TIMESTAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, buffer, 0, BYTES);
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., mapped);
    }

    /// Takes the timestamps that have arrived.
    pub fn collect(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) {
        // Tracy aligns the two clocks by the first timestamp, so that one is waited for.
        if cfg!(feature = "tracy") && self.read == 0 && self.sent > 0 {
            drop(gpu::wait(device));
        }
        while self.read < self.sent {
            let (buffer, state) = &self.slots[self.read % self.slots.len()];
            let timestamps = match state.load(Ordering::Acquire) {
                PENDING => return,
                READY => {
                    let timestamps =
                        buffer.get_mapped_range(..).map(|bytes| bytemuck::pod_read_unaligned::<[u64; 4]>(&bytes));
                    buffer.unmap();
                    timestamps.ok()
                }
                _ => None,
            };
            self.read += 1;
            if let Some(timestamps) = timestamps {
                self.report(timestamps, queue.get_timestamp_period());
            }
        }
    }

    fn report(&mut self, timestamps: [u64; 4], nanoseconds: f32) {
        let [compute_start, compute_end, render_start, render_end] = timestamps;
        let length = |start: u64, end: u64| {
            Duration::from_nanos((end.saturating_sub(start) as f64 * f64::from(nanoseconds)) as u64)
        };
        self.latest = Some(GpuTimes {
            compute: length(compute_start, compute_end),
            light: length(compute_end, render_start),
            render: length(render_start, render_end),
        });
        #[cfg(feature = "tracy")]
        {
            if let (None, Some(client)) = (&self.tracy, tracy_client::Client::running()) {
                let kind = tracy_client::GpuContextType::Invalid;
                self.tracy = client.new_gpu_context(Some("wgpu"), kind, render_end as i64, nanoseconds).ok();
            }
            let Some(context) = &self.tracy else { return };
            for (name, timestamps) in ["compute pass", "light", "render pass"].into_iter().zip(timestamps.windows(2)) {
                if let Ok(mut span) = context.span_alloc(name, name, file!(), line!()) {
                    span.end_zone();
                    span.upload_timestamp_start(timestamps[0] as i64);
                    span.upload_timestamp_end(timestamps[1] as i64);
                }
            }
        }
    }
}
