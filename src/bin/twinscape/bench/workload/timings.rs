//! Times frames.

use std::time::Instant;

pub const WARM_UP: u32 = 10;
/// Pictures are compared at this frame.
pub const PICTURE_FRAME: u32 = WARM_UP - 1;

/// In milliseconds. The first two are medians.
#[derive(serde::Serialize)]
pub struct Times {
    pub frame_ms: f64,
    pub cpu_ms: f64,
    pub p99_frame_ms: f64,
    pub worst_frame_ms: f64,
}

/// For each frame, the time on the clock and this thread's own CPU time.
#[derive(Default)]
pub struct Timings([Vec<f64>; 2]);

impl Timings {
    /// Times one frame, unless it is part of the warm-up. `work` must wait for the GPU.
    pub fn time<T>(&mut self, frame: u32, work: impl FnOnce() -> T) -> T {
        let clock = Instant::now();
        let cpu = cpu_time::ThreadTime::now();
        let result = work();
        let times = [clock.elapsed(), cpu.elapsed()];
        if frame >= WARM_UP {
            self.0.iter_mut().zip(times).for_each(|(list, time)| list.push(time.as_secs_f64() * 1000.0));
        }
        result
    }

    pub fn summary(self) -> Times {
        let [mut clock, mut cpu] = self.0;
        Times {
            frame_ms: percentile(&mut clock, 50),
            cpu_ms: percentile(&mut cpu, 50),
            p99_frame_ms: percentile(&mut clock, 99),
            worst_frame_ms: percentile(&mut clock, 100),
        }
    }

    /// What a peer prints.
    pub fn json(self, adapter: Option<&str>) -> serde_json::Value {
        let mut row = serde_json::json!(self.summary());
        row["adapter"] = adapter.into();
        vec![row].into()
    }
}

/// To three decimals.
pub fn percentile(list: &mut [f64], percent: usize) -> f64 {
    list.sort_by(f64::total_cmp);
    let found = list.get(list.len() * percent / 100).or(list.last());
    (found.unwrap_or(&0.0) * 1000.0).round() / 1000.0
}
