//! The adapter that tests draw on. The library's own tests compile this file too.

use crate::render::{Gpu, wgpu};

/// True unless `TWINSCAPE_TEST_GPU=1` asks for a real GPU.
pub fn is_software() -> bool {
    std::env::var_os("TWINSCAPE_TEST_GPU").is_none()
}

/// A new device.
pub fn open() -> Gpu {
    if is_software() {
        return Gpu::software().unwrap();
    }
    let gpu = Gpu::new().unwrap();
    assert_ne!(gpu.adapter().get_info().device_type, wgpu::DeviceType::Cpu, "TWINSCAPE_TEST_GPU needs a GPU");
    gpu
}
