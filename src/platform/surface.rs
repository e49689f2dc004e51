//! A window's wgpu surface, kept in step with its size.

use wgpu::{CurrentSurfaceTexture, TextureFormat};

use super::IN_BROWSER;
use super::backend::Shell;
use crate::profile::{WgpuEdge, zone};
use crate::render::{Gpu, frame_label};
use crate::{Error, Result};

pub(super) struct Surface {
    /// The next frame, if it has been asked for ahead of its drawing. Before `surface`, so that it is dropped first.
    next: Option<CurrentSurfaceTexture>,
    surface: wgpu::Surface<'static>,
    pub gpu: Gpu,
    /// The format of the views handed out. It is not sRGB if that can be helped, so that blending stays in gamma space.
    pub format: TextureFormat,
    config: wgpu::SurfaceConfiguration,
    /// Whether the swapchain must be made again before the next frame.
    stale: bool,
}

pub(super) enum Outcome {
    Shown,
    Skipped,
    /// It must be replaced, for this reason.
    Lost(Error),
}

impl Surface {
    /// The caller must drop this before `shell`. It keeps `gpu` if there is one.
    pub async fn new(shell: &Shell, gpu: Option<Gpu>, software: bool) -> Result<Self> {
        let surface = shell.surface(software)?;
        let gpu = match gpu {
            Some(gpu) => gpu,
            None => Gpu::request(Some(&surface), software).await?,
        };
        let formats = surface.get_capabilities(gpu.adapter()).formats;
        let mut plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        // A browser lists its own format first, and pays for the other with a copy.
        plain.sort_by_key(|format| IN_BROWSER && formats.first() != Some(format));
        let preferred = plain.into_iter().find(|format| formats.contains(format));
        let Some(mut config) = surface.get_default_config(gpu.adapter(), 1, 1) else {
            return Err(Error::Gpu(format!("{} cannot show pictures in this window", gpu.name())));
        };
        config.format = preferred.unwrap_or(config.format);
        let has_views =
            gpu.adapter().get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::SURFACE_VIEW_FORMATS);
        let format = if has_views { config.format.remove_srgb_suffix() } else { config.format };
        config.view_formats.extend((format != config.format).then_some(format));
        Ok(Self { next: None, surface, gpu, format, config, stale: true })
    }

    pub fn wait_for_turn(&mut self) {
        self.stale |= std::mem::replace(&mut self.config.desired_maximum_frame_latency, 1) != 1;
        let _edge = WgpuEdge::enter();
        // The frame reports whatever fails here.
        if !self.stale && self.next.is_none() && self.gpu.wait().is_ok() {
            self.next = Some(self.acquire());
        }
    }

    fn acquire(&self) -> CurrentSurfaceTexture {
        let _zone = zone("wait for the surface");
        self.surface.get_current_texture()
    }

    pub fn frame(
        &mut self,
        size: [u32; 2],
        vsync: bool,
        draw: impl FnOnce(&wgpu::TextureView) -> Result<()>,
    ) -> Result<Outcome> {
        // Every surface has `Fifo`, and `AutoNoVsync` falls back to it. `AutoVsync` would tear on a late frame.
        let mode = if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        let edge = WgpuEdge::enter();
        if self.stale || size != [self.config.width, self.config.height] || mode != self.config.present_mode {
            [self.config.width, self.config.height] = size;
            self.config.present_mode = mode;
            self.stale = true;
            self.next = None;
            let configured = self.gpu.scoped(|| {
                self.surface.configure(self.gpu.device(), &self.config);
                // On a lost device that fails in silence, and asking an unconfigured surface for a frame panics.
                self.gpu.wait()
            });
            if let Err(cause) = configured {
                return Ok(Outcome::Lost(cause));
            }
        }
        self.gpu.check_lost()?;
        let acquired = self.next.take().unwrap_or_else(|| self.acquire());
        let is_outdated = matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        self.stale = is_outdated;
        let frame = match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Lost => return Ok(Outcome::lost()),
            _ => return Ok(Outcome::Skipped),
        };
        let descriptor = wgpu::TextureViewDescriptor {
            label: frame_label("window"),
            format: Some(self.format),
            ..Default::default()
        };
        let view = frame.texture.create_view(&descriptor);
        // On Vulkan, wgpu does not give back a frame that is dropped, so the swapchain would run out. A new one has all.
        self.stale = true;
        edge.outside(|| draw(&view))?;
        self.stale = is_outdated;
        let _zone = zone("present");
        self.gpu.queue().present(frame);
        Ok(Outcome::Shown)
    }
}

impl Outcome {
    pub fn lost() -> Self {
        Self::Lost(Error::Gpu("the window's surface was lost".to_owned()))
    }
}
