//! What a frame cost.

use std::time::Duration;

/// Counts for the frame last prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Cells and stamps that were handed to the GPU.
    pub visible_tiles: u64,
    /// Dynamic tiles that were handed to the GPU, which then culls them.
    pub dynamic_tiles: u64,
    /// The map's and the program's lights that reached the view, in each reality that it shows.
    pub lights: u64,
    /// Draw calls.
    pub draws: u64,
    /// All bytes uploaded.
    pub uploaded_bytes: u64,
    /// Those of them that were static tile data: cells, stamps, looks and pictures.
    pub uploaded_tile_bytes: u64,
    /// The size of the view's and its map's buffers and textures, without staging memory.
    pub gpu_bytes: u64,
    /// The GPU's times a few frames ago. See [`Renderer::time_passes`](super::Renderer::time_passes).
    pub gpu_times: Option<GpuTimes>,
}

/// How long the GPU worked on a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuTimes {
    /// Scattering edits and rebuilding dynamic tiles.
    pub compute: Duration,
    /// What lies between that and drawing: the light maps, and layers whose blend mode reads what is behind them.
    pub light: Duration,
    /// Drawing.
    pub render: Duration,
}

impl FrameStats {
    /// Sends the counts to Tracy, if it is built in.
    pub(super) fn plot(&self) {
        #[cfg(feature = "tracy")]
        if let Some(client) = tracy_client::Client::running() {
            use tracy_client::plot_name;
            client.plot(plot_name!("visible tiles"), self.visible_tiles as f64);
            client.plot(plot_name!("dynamic instances"), self.dynamic_tiles as f64);
            client.plot(plot_name!("lights"), self.lights as f64);
            client.plot(plot_name!("draws"), self.draws as f64);
            client.plot(plot_name!("uploaded bytes"), self.uploaded_bytes as f64);
        }
    }
}
