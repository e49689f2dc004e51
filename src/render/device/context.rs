//! The shared state of one device.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::bindings::BindGroupLayouts;
use super::gpu::{at_once, frame_label};
use super::pipelines::Pipelines;
use super::records::RUN;
use super::shaders::Sources;
use super::texture;
use super::upload::{StagingPool, Uploader};
use crate::profile::{WgpuEdge, zone};
use crate::{Error, Result};

/// What all maps and views on one device share: shaders, pipelines and staging memory. A clone shares them too.
///
/// See [`ViewRenderer`](crate::render::ViewRenderer) for an example. After a device is lost, make a new context and new
/// parts on it.
#[derive(Clone)]
pub struct RenderContext(pub(in crate::render) Arc<Shared>);

pub struct Shared {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub layouts: BindGroupLayouts,
    pub nearest: wgpu::Sampler,
    pub linear: wgpu::Sampler,
    /// Two triangles for each quad of a run.
    pub indices: wgpu::Buffer,
    /// Is bound where there is no light map.
    pub no_light: wgpu::TextureView,
    pipelines: Mutex<Pipelines>,
    staging: StagingPool,
}

impl RenderContext {
    /// A context for a device that has wgpu's default limits. It needs no optional feature.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let layouts = BindGroupLayouts::new(device);
        let quads: Vec<u16> =
            (0..RUN as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
        let indices = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quad indices"),
            size: size_of_val(&quads[..]) as u64,
            usage: wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        queue.write_buffer(&indices, 0, bytemuck::cast_slice(&quads));
        Self(Arc::new(Shared {
            device: device.clone(),
            queue: queue.clone(),
            nearest: texture::sampler(device, "nearest", wgpu::FilterMode::Nearest, wgpu::AddressMode::ClampToEdge),
            linear: texture::sampler(device, "linear", wgpu::FilterMode::Linear, wgpu::AddressMode::ClampToEdge),
            indices,
            no_light: texture::light_map(device, "no light", [1; 3]),
            pipelines: Mutex::new(Pipelines::new(device, &layouts, Sources::embedded())),
            staging: StagingPool::default(),
            layouts,
        }))
    }

    /// Lets `record` prepare and draw any number of views, with any passes of its own, and submits all that at once.
    /// If it fails, nothing is drawn.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<T>) -> Result<T> {
        let edge = WgpuEdge::enter();
        let mut encoder =
            self.0.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: frame_label("frame") });
        // This has wgpu size its tables of resources once, so that its allocations do not depend on which buffer is newest.
        encoder.transition_resources([].into_iter(), [].into_iter());
        let recorded = edge.outside(|| record(&mut encoder))?;
        let _zone = zone("submit");
        self.0.queue.submit([encoder.finish()]);
        Ok(recorded)
    }

    /// Replaces the shaders with those in a copy of this crate's `shaders` folder. If any is broken, the old ones stay.
    ///
    /// It is for working on the shaders. Their files, names and bindings are private, so the copy must be of this version.
    pub fn reload_shaders(&self, folder: impl AsRef<Path>) -> Result<()> {
        let sources = Sources::read(folder.as_ref())?;
        let mut pipelines = self.pipelines();
        let scope = self.0.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let mut fresh = Pipelines::new(&self.0.device, &self.0.layouts, sources);
        fresh.build_like(&pipelines);
        match at_once(scope.pop())? {
            Some(cause) => return Err(Error::file(folder, cause)),
            None => *pipelines = fresh,
        }
        Ok(())
    }

    pub(in crate::render) fn pipelines(&self) -> MutexGuard<'_, Pipelines> {
        self.0.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::render) fn uploader(&self) -> Uploader<'_> {
        Uploader::new(&self.0.device, &self.0.queue, &self.0.staging)
    }
}

impl std::fmt::Debug for RenderContext {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("RenderContext").finish_non_exhaustive()
    }
}
