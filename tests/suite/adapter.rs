//! The adapter that tests draw on. The library's own tests compile this file too.

use crate::render::{Gpu, wgpu};

/// A new device on the software adapter, or with `TWINSCAPE_TEST_GPU=1` on a real GPU.
pub fn open() -> Gpu {
    if std::env::var_os("TWINSCAPE_TEST_GPU").is_none() {
        return Gpu::software().unwrap();
    }
    let gpu = Gpu::new().unwrap();
    assert_ne!(gpu.adapter().get_info().device_type, wgpu::DeviceType::Cpu, "TWINSCAPE_TEST_GPU needs a GPU");
    gpu
}
