//! `twinscape info`: what this machine offers.

use super::{Adapter, say};
use twinscape::Result;

pub(super) fn run(adapter: Adapter) -> Result<()> {
    say(format!("twinscape {}", env!("CARGO_PKG_VERSION")))?;
    say(format!("settings and saves: {}", super::home().display()))?;
    let gamepads: Result<Vec<String>> = with_window!({ twinscape::platform::gamepad_names() });
    let listed = |names: Vec<String>| if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    say(format!("gamepads: {}", gamepads.map_or_else(|cause| cause.to_string(), listed)))?;

    let gpu = adapter.open()?;
    let about = gpu.adapter().get_info();
    let limits = gpu.device().limits();
    say(format!("adapter: {} ({:?})", about.name, about.device_type))?;
    say(format!("back end: {:?}, {} {}", about.backend, about.driver, about.driver_info))?;
    say(format!(
        "limits in use: textures of {} px, {} array layers, storage buffers of {} MiB",
        limits.max_texture_dimension_2d,
        limits.max_texture_array_layers,
        limits.max_storage_buffer_binding_size >> 20
    ))?;
    say(format!("timestamp queries: {}", gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY)))?;
    Ok(())
}
