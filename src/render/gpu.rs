//! Opens a graphics adapter, for programs that have no device of their own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::profile::in_wgpu;
use crate::{Error, Result};

/// No wait for the GPU lasts longer than this.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// An adapter with its device and queue. A clone shares them.
///
/// Give threads clones of one: NVIDIA's Linux driver can crash if they open and close their own at the same time.
#[derive(Clone, Debug)]
pub struct Gpu {
    #[cfg_attr(not(any(test, feature = "window")), expect(dead_code, reason = "only a window makes surfaces"))]
    pub(crate) instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first error, which wgpu would otherwise turn into a panic.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The fastest adapter, or the software one where there is no GPU that has wgpu's default limits.
    pub fn new() -> Result<Self> {
        Self::open(Self::instance(), None, false)
    }

    /// The software adapter, which draws the same picture on every machine that has the same version of it.
    pub fn software() -> Result<Self> {
        Self::open(Self::instance(), None, true)
    }

    pub(crate) fn instance() -> wgpu::Instance {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // The only indirect arguments are our compute pass's own, and checking them costs a pass of its own.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let mut descriptor = descriptor.with_env();
        descriptor.flags.remove(wgpu::InstanceFlags::STRICT_WEBGPU_COMPLIANCE);
        wgpu::Instance::new(descriptor)
    }

    pub(crate) fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>, software: bool) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            force_fallback_adapter: software,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Self::no_adapter(software))?;
        if !software && !wgpu::Limits::default().check_limits(&adapter.limits()) {
            return Self::open(instance, surface, true);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|cause| Error::Gpu(format!("{} cannot be used: {cause}", adapter.get_info().name)))?;
        let fault = Arc::new(OnceLock::new());
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |cause: wgpu::Error| drop(on_error.set(cause.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(on_loss.set(format!("the device was lost. {cause}"))));
        Ok(Self { instance, adapter, device, queue, fault })
    }

    pub(crate) fn no_adapter(software: bool) -> Error {
        Error::Gpu(format!(
            "no {}graphics adapter was found. Install your GPU's Vulkan driver, or Mesa's software one \
             (libvulkan1 and mesa-vulkan-drivers on Debian and Ubuntu)",
            if software { "software " } else { "" }
        ))
    }

    /// The adapter.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Waits until all submitted work is done, and reports any error that the device has had.
    pub fn finish(&self) -> Result<()> {
        let waited = wait(&self.device);
        self.check().and(waited)
    }

    /// Whether the device has failed. A lost one may say so only when it is polled, as it is here.
    #[cfg(feature = "window")]
    pub(crate) fn has_failed(&self) -> bool {
        if self.check().is_ok()
            && let Err(cause) = poll(&self.device, wgpu::PollType::Poll)
        {
            drop(self.fault.set(cause.to_string()));
        }
        self.check().is_err()
    }

    /// Fails for good once the device is lost or has had an error.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |cause| Err(Error::Gpu(format!("the GPU failed: {cause}"))))
    }
}

pub(super) fn wait(device: &wgpu::Device) -> Result<()> {
    poll(device, wgpu::PollType::Wait { submission_index: None, timeout: Some(PATIENCE) })
}

fn poll(device: &wgpu::Device, kind: wgpu::PollType) -> Result<()> {
    // wgpu returns only a timeout. If the driver reports a lost device, it calls the callback for that and then panics.
    let polled = in_wgpu(|| catch_unwind(AssertUnwindSafe(|| device.poll(kind))));
    polled
        .map_err(|_| Error::Gpu("the GPU's driver failed".to_owned()))?
        .map(drop)
        .map_err(|cause| Error::Gpu(format!("the GPU did not answer: {cause}")))
}
