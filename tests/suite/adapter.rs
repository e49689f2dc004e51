//! The adapter that tests draw on. The library's own tests compile this file too.

use crate::render::{Gpu, wgpu};

/// True unless `TWINSCAPE_TEST_GPU=1` asks for a real GPU. Then it fails if there is none.
pub fn is_software() -> bool {
    if std::env::var_os("TWINSCAPE_TEST_GPU").is_none() {
        return true;
    }
    let kind = Gpu::new().unwrap().adapter().get_info().device_type;
    assert_ne!(kind, wgpu::DeviceType::Cpu, "TWINSCAPE_TEST_GPU needs a GPU");
    false
}

/// A new device.
pub fn open() -> Gpu {
    if is_software() { Gpu::software() } else { Gpu::new() }.unwrap()
}
