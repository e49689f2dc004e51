//! Opens a graphics adapter, for programs that have no device of their own.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::profile::WgpuEdge;
use crate::{Error, Result};

/// No wait for the GPU lasts longer than this.
pub const WAIT_LIMIT: Duration = Duration::from_secs(60);

/// An adapter with its device and queue. A clone shares them.
///
/// A call that wgpu refuses does not panic on this device. Unless an error scope takes it, it is written to stderr and
/// returned once by the next [`Self::finish`] or window frame, and the device goes on. Only a lost device is final.
///
/// ```
/// use twinscape::render::{Gpu, wgpu};
///
/// let gpu = Gpu::software()?;
/// let usage = wgpu::BufferUsages::empty();
/// let unusable = wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false };
/// let _buffer = gpu.device().create_buffer(&unusable);
/// assert!(gpu.finish().is_err_and(|mistake| !mistake.is_device_lost()));
/// assert!(gpu.finish().is_ok());
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    faults: Arc<Faults>,
    can_wait: bool,
}

#[derive(Debug, Default)]
struct Faults {
    lost: OnceLock<Error>,
    uncaptured: Mutex<UncapturedErrors>,
}

#[derive(Debug, Default)]
struct UncapturedErrors {
    /// The first since one was last returned. Later ones are mostly its consequences.
    pending: Option<String>,
    /// So that a mistake in every frame is written once.
    last_logged: String,
}

impl Faults {
    fn uncaptured(&self) -> MutexGuard<'_, UncapturedErrors> {
        self.uncaptured.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, error: &wgpu::Error) {
        let mut errors = self.uncaptured();
        if errors.pending.is_some() || self.lost.get().is_some() {
            return;
        }
        let message = error.to_string();
        if errors.last_logged != message {
            drop(writeln!(std::io::stderr(), "wgpu: {message}"));
            errors.last_logged.clone_from(&message);
        }
        errors.pending = Some(message);
    }
}

impl Gpu {
    /// The fastest adapter, or the software one where there is no GPU that has wgpu's default limits. In a browser
    /// this fails, and only a window has one.
    pub fn new() -> Result<Self> {
        at_once(Self::request(None, false))?
    }

    /// The software adapter, which draws the same picture on every machine that has the same version of it.
    pub fn software() -> Result<Self> {
        at_once(Self::request(None, true))?
    }

    /// The instance that every `Gpu` of this process is on, for making surfaces. It is never dropped: NVIDIA's Linux
    /// driver can crash when threads open and close instances at the same time.
    pub fn instance() -> &'static wgpu::Instance {
        static INSTANCE: LazyLock<wgpu::Instance> = LazyLock::new(|| {
            let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
            // The only indirect arguments are our compute pass's own, and checking them costs a pass of its own.
            descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
            // Wine's Direct3D 12 passes for a fast GPU, and then cannot compile shaders.
            if cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some() {
                descriptor.backends.remove(wgpu::Backends::DX12);
            }
            let mut descriptor = descriptor.with_env();
            descriptor.flags.remove(wgpu::InstanceFlags::STRICT_WEBGPU_COMPLIANCE);
            wgpu::Instance::new(descriptor)
        });
        &INSTANCE
    }

    pub(crate) async fn request(surface: Option<&wgpu::Surface<'_>>, software: bool) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            force_fallback_adapter: software,
            compatible_surface: surface,
            ..Default::default()
        };
        let mut adapter = Self::instance().request_adapter(&options).await.map_err(|_| Self::no_adapter(software))?;
        if !software && !wgpu::Limits::default().check_limits(&adapter.limits()) {
            let options = wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..options };
            adapter = Self::instance().request_adapter(&options).await.map_err(|_| Self::no_adapter(true))?;
        }
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("twinscape"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|cause| Error::Gpu(format!("{} cannot be used: {cause}", adapter.get_info().name)))?;
        let faults = Arc::<Faults>::default();
        let on_error = faults.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.note(&error)));
        let on_loss = faults.clone();
        device.set_device_lost_callback(move |reason, message| {
            drop(on_loss.lost.set(Error::device_lost(format!("{reason:?} {message}").trim_end())));
        });
        Ok(Self { can_wait: can_wait(&device), adapter, device, queue, faults })
    }

    pub(crate) fn no_adapter(software: bool) -> Error {
        let advice = match std::env::consts::OS {
            "linux" => {
                "Install your GPU's Vulkan driver, or Mesa's software one \
                 (libvulkan1 and mesa-vulkan-drivers on Debian and Ubuntu)"
            }
            _ => "It takes a current graphics driver, and in a browser hardware acceleration",
        };
        Error::Gpu(format!("no {}graphics adapter was found. {advice}", if software { "software " } else { "" }))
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

    /// Waits until all submitted work is done. It reports a lost device, or else the first error since the last report.
    pub fn finish(&self) -> Result<()> {
        self.wait()?;
        self.take_error()
    }

    /// Fails for good once the device is known to be lost.
    pub(crate) fn check_lost(&self) -> Result<()> {
        self.faults.lost.get().cloned().map_or(Ok(()), Err)
    }

    /// Waits for all submitted work. A lost device may say so only then.
    pub(crate) fn wait(&self) -> Result<()> {
        let waited = wait(&self.device);
        if let Err(cause) = &waited
            && cause.is_device_lost()
        {
            drop(self.faults.lost.set(cause.clone()));
        }
        self.check_lost().and(waited)
    }

    /// The first error that no scope has taken since the last call.
    pub(crate) fn take_error(&self) -> Result<()> {
        self.faults.uncaptured().pending.take().map_or(Ok(()), |message| Err(refusal(message)))
    }

    /// Runs our own calls to wgpu and returns their errors, leaving a host's for the host.
    pub(crate) fn scoped<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        if !self.can_wait {
            // The errors arrive later, as uncaptured ones.
            return work();
        }
        let edge = WgpuEdge::enter();
        let scopes = [Validation, OutOfMemory, Internal].map(|filter| self.device.push_error_scope(filter));
        let result = edge.outside(work);
        let errors = scopes.into_iter().rev().filter_map(|scope| at_once(scope.pop()).ok().flatten());
        let result = errors.reduce(|first, _| first).map_or(result, |error| Err(refusal(error)));
        // Calls on a lost device fail in many ways, and the loss is the cause of all.
        if result.is_err() { self.wait() } else { self.check_lost() }.and(result)
    }
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::Gpu(format!("wgpu refused a call: {cause}"))
}

/// A browser answers only once the program has returned to it.
pub fn can_wait(device: &wgpu::Device) -> bool {
    device.adapter_info().backend != wgpu::Backend::BrowserWebGpu
}

/// The result of a future that waits only for wgpu, which has its answers ready everywhere but in a browser.
pub fn at_once<T>(future: impl Future<Output = T>) -> Result<T> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Ok(value),
        Poll::Pending => Err(cannot_wait()),
    }
}

pub fn cannot_wait() -> Error {
    Error::Gpu("this would wait for the GPU, which a page cannot do".to_owned())
}

pub fn wait(device: &wgpu::Device) -> Result<()> {
    let kind = wgpu::PollType::Wait { submission_index: None, timeout: Some(WAIT_LIMIT) };
    let _edge = WgpuEdge::enter();
    // wgpu returns only a timeout. If the driver reports a lost device, it calls the callback for that and then panics.
    catch_unwind(AssertUnwindSafe(|| device.poll(kind)))
        .map_err(|_| Error::device_lost("its driver failed"))?
        .map(drop)
        .map_err(|cause| Error::Gpu(format!("the GPU did not answer: {cause}")))
}

/// The label of something that is made anew in every frame: an encoder, a pass or a window's view. Each costs wgpu
/// allocations, so they follow its debug flag, which is on in debug builds and wherever `WGPU_DEBUG=1`.
pub fn frame_label(label: &str) -> Option<&str> {
    static DEBUG: LazyLock<bool> =
        LazyLock::new(|| wgpu::InstanceFlags::from_build_config().with_env().contains(wgpu::InstanceFlags::DEBUG));
    DEBUG.then_some(label)
}
