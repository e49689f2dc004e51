//! `twinscape bench`: what a frame of each scene costs.

use std::path::PathBuf;

use super::{Adapter, say};
use crate::bench::workload::Times;
use crate::bench::{self, Report};
use twinscape::ErrorContext;
use twinscape::{Error, Result};

#[derive(clap::Args)]
pub struct Bench {
    /// floor, screen, overview, edits, switch, huge, dynamic, million, swarm, swarm-million, crowd, crowd-unsorted, kept,
    /// kept-pushed, isometric, layered, views or game [default: all]
    scene: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Frames to measure, after ten that are not (ten times as many for the game)
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Save a frame, to compare with another renderer's
    #[arg(long, value_name = "PNG", requires = "scene")]
    picture: Option<PathBuf>,
}

impl Bench {
    pub(super) fn run(self, adapter: Adapter) -> Result<()> {
        let mut reports: Vec<Report> = Vec::new();
        for name in self.scene.as_deref().map_or_else(|| bench::scene_names().collect(), |name| vec![name]) {
            let report = match bench::measure(name, self.frames, adapter, self.picture.as_deref()) {
                Err(Error::Platform(cause)) if self.scene.is_none() => {
                    complain!("warning: scene \"{name}\" was left out: {cause}");
                    continue;
                }
                other => other?,
            };
            if !self.json {
                if reports.is_empty() {
                    say(&report.adapter)?;
                    say(
                        "scene           frame ms      99%    worst   CPU ms  own allocs  wgpu allocs  uploaded B    GPU bytes",
                    )?;
                }
                let Report { scene, own_allocations: own, wgpu_allocations: wgpu, uploaded_bytes, gpu_bytes, .. } =
                    report;
                let Times { frame_ms, cpu_ms, p99_frame_ms, worst_frame_ms } = report.times;
                say(format!(
                    "{scene:<15}{frame_ms:>9.2}{p99_frame_ms:>9.2}{worst_frame_ms:>9.2}{cpu_ms:>9.3}\
                     {own:>12}{wgpu:>13}{uploaded_bytes:>12}{gpu_bytes:>13}"
                ))?;
            }
            reports.push(report);
        }
        if self.json {
            say(serde_json::to_string(&reports).within("the results")?)?;
        }
        Ok(())
    }
}
