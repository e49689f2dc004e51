//! The adapter that tests draw on, under Vulkan's validation.

use std::sync::{Mutex, Once};

use twinscape::render::{Gpu, wgpu};

/// What wgpu and the Vulkan validation layer complain of, from every test in this program.
struct Complaints(Mutex<Vec<String>>);
static COMPLAINTS: Complaints = Complaints(Mutex::new(Vec::new()));

impl log::Log for Complaints {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let text = record.args().to_string();
        // Debian 12's layer predates WGSL's number in SPIR-V's list of source languages, which only debug info names.
        let too_old = text.contains("Invalid source language operand: 10");
        let faulted = record.level() <= log::Level::Warn && text.contains("VALIDATION") && !too_old;
        if faulted || text.contains("unable to find layer") {
            self.0.lock().unwrap().push(text);
        }
    }

    fn flush(&self) {}
}

pub fn complaints() -> Vec<String> {
    COMPLAINTS.0.lock().unwrap().clone()
}

/// wgpu decides what to pass on from the validation layer when the process's instance is made.
fn listen_to_validation() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        log::set_logger(&COMPLAINTS).unwrap();
        log::set_max_level(log::LevelFilter::Debug);
        Gpu::instance();
        log::set_max_level(log::LevelFilter::Warn);
    });
}

/// A new device on a real GPU, if `TWINSCAPE_TEST_GPU=1` asks for one. Then it fails if there is none.
fn real_if_asked() -> Option<Gpu> {
    std::env::var_os("TWINSCAPE_TEST_GPU")?;
    let gpu = Gpu::new().unwrap();
    assert_ne!(gpu.adapter().get_info().device_type, wgpu::DeviceType::Cpu, "TWINSCAPE_TEST_GPU needs a GPU");
    Some(gpu)
}

/// For a window, which opens a device of its own.
pub fn is_software() -> bool {
    real_if_asked().is_none()
}

/// A new device.
pub fn open() -> Gpu {
    listen_to_validation();
    real_if_asked().unwrap_or_else(|| Gpu::software().unwrap())
}
