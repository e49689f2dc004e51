//! The adapter that tests draw on. The library's own tests compile this file too.

use crate::render::{Gpu, wgpu};

/// A new device on a real GPU, if `TWINSCAPE_TEST_GPU=1` asks for one. Then it fails if there is none.
fn real_if_asked() -> Option<Gpu> {
    std::env::var_os("TWINSCAPE_TEST_GPU")?;
    let gpu = Gpu::new().unwrap();
    assert_ne!(gpu.adapter().get_info().device_type, wgpu::DeviceType::Cpu, "TWINSCAPE_TEST_GPU needs a GPU");
    Some(gpu)
}

/// For a window, which opens a device of its own.
#[allow(dead_code, reason = "only the library's window tests call it")]
pub fn is_software() -> bool {
    real_if_asked().is_none()
}

/// A new device.
pub fn open() -> Gpu {
    real_if_asked().unwrap_or_else(|| Gpu::software().unwrap())
}
