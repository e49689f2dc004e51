//! Measures the benchmark scenes. `docs/performance.md` has the method.

pub mod scene;
pub mod workload;

use std::path::Path;

use crate::cli::Adapter;
use scene::Scene;
use twinscape::Result;
use twinscape::files;
use twinscape::profile::{self, Allocations};
use twinscape::render::{FrameStats, Gpu, Offscreen, RenderContext, Scaling, Upscaler};
use workload::{PICTURE_FRAME, SCREEN, Times, Timings, WARM_UP, WORKLOADS, Workload};

/// What one frame of a scene costs. The counts are medians.
#[derive(serde::Serialize)]
pub struct Report {
    pub scene: &'static str,
    pub adapter: String,
    #[serde(flatten)]
    pub times: Times,
    pub own_allocations: u64,
    pub wgpu_allocations: u64,
    pub uploaded_bytes: u64,
    pub gpu_bytes: u64,
    pub uploaded_tile_bytes: u64,
    pub draws: u64,
}

pub fn scene_names() -> impl Iterator<Item = &'static str> {
    ["floor"]
        .into_iter()
        .chain(WORKLOADS.map(|workload| workload.name))
        .chain(["game", "game-lit"].into_iter().filter(|_| cfg!(feature = "window")))
}

#[derive(Default)]
struct Samples {
    timings: Timings,
    counts: Vec<(Allocations, FrameStats)>,
}

impl Samples {
    fn take(&mut self, frame: u32, work: impl FnOnce() -> Result<FrameStats>) -> Result<Allocations> {
        let (allocations, stats) = self.timings.time(frame, || Allocations::during(work));
        let stats = stats?;
        self.counts.extend((frame >= WARM_UP).then_some((allocations, stats)));
        Ok(allocations)
    }

    fn report(self, scene: &'static str, gpu: &Gpu) -> Report {
        let median = |count: fn(&(Allocations, FrameStats)) -> u64| {
            let mut counts: Vec<u64> = self.counts.iter().map(count).collect();
            counts.sort_unstable();
            counts.get(counts.len() / 2).copied().unwrap_or(0)
        };
        Report {
            scene,
            adapter: gpu.name(),
            times: self.timings.summary(),
            own_allocations: median(|(allocations, _)| allocations.own),
            wgpu_allocations: median(|(allocations, _)| allocations.wgpu),
            uploaded_bytes: median(|(_, stats)| stats.uploaded_bytes),
            gpu_bytes: median(|(_, stats)| stats.gpu_bytes),
            uploaded_tile_bytes: median(|(_, stats)| stats.uploaded_tile_bytes),
            draws: median(|(_, stats)| stats.draws),
        }
    }
}

/// `picture` gets the frame that is compared with the peers'.
pub fn measure(name: &str, frames: u32, adapter: Adapter, picture: Option<&Path>) -> Result<Report> {
    let name = files::choose("scene", name, scene_names().map(|name| (name, name)))?;
    #[cfg(feature = "window")]
    if name.starts_with("game") {
        return game(name, frames, adapter.software);
    }
    let gpu = adapter.open()?;
    let mut samples = Samples::default();
    let Some(workload) = Workload::named(name) else {
        return floor(&gpu, frames);
    };
    let mut scene = Scene::new(&gpu, workload)?;
    for frame in 0..WARM_UP + frames {
        scene.simulate(frame);
        profile::end_frame(samples.take(frame, || scene.draw())?);
        if let Some(path) = picture.filter(|_| frame == PICTURE_FRAME) {
            scene.target.read()?.save(path)?;
        }
    }
    Ok(samples.report(name, &gpu))
}

/// One opaque textured quad over the whole screen: no renderer that fills the screen can be much faster.
fn floor(gpu: &Gpu, frames: u32) -> Result<Report> {
    let picture = Offscreen::new(gpu.device(), gpu.queue(), SCREEN)?;
    let target = Offscreen::new(gpu.device(), gpu.queue(), SCREEN)?;
    let quad = Upscaler::new(&picture, Offscreen::FORMAT, Scaling::Whole);
    let context = RenderContext::new(gpu.device(), gpu.queue());
    let mut stats = FrameStats::default();
    stats.draws = 1;
    let mut samples = Samples::default();
    for frame in 0..WARM_UP + frames {
        samples.take(frame, || {
            context.submit(|encoder| {
                quad.draw(encoder, target.view());
                Ok(())
            })?;
            gpu.finish().map(|()| stats)
        })?;
    }
    Ok(samples.report("floor", gpu))
}

/// The last level, played by its solution in a real window without vsync, one tick a frame, unlit or at low quality.
#[cfg(feature = "window")]
fn game(name: &'static str, frames: u32, software: bool) -> Result<Report> {
    use crate::game::app::{App, StartScreen};
    use twinscape::ErrorContext;

    let entry = crate::game::campaign::find("all-of-us")?;
    let start_screen =
        StartScreen::Level { level: Box::new(entry.load()?), script: Some(entry.solution()?), record: None };
    let home = tempfile::tempdir().in_file(std::env::temp_dir())?;
    let light = if name == "game" { "off" } else { "low" };
    let settings = home.path().join("settings.toml");
    std::fs::write(
        &settings,
        format!("version = 2\nvsync = false\nmusic_volume = 0\neffects_volume = 0\nlight = \"{light}\"\n"),
    )
    .in_file(&settings)?;
    let mut app = App::new(start_screen, home.path().to_owned(), software)?;
    let mut samples = Samples::default();
    for frame in 0..WARM_UP + frames * 10 {
        samples.take(frame, || {
            app.frame(std::time::Duration::from_nanos(16_666_667))?;
            app.gpu().finish().map(|()| app.stats())
        })?;
        if !app.is_running() {
            break;
        }
    }
    Ok(samples.report(name, app.gpu()))
}
