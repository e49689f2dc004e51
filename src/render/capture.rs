//! Draws into pictures in memory or on disk, of any size.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::{DynamicTiles, Gpu, Renderer, View, buffer};
use crate::error::{Context, bail};
use crate::map::{Image, TileMap};
use crate::{Error, Result};

/// A large picture is drawn in parts of at most this size, and written band by band.
const PART: [u32; 2] = [4096, 512];
/// The largest picture that is written: a side, and all its pixels.
const MOST_SIDE: u32 = 1 << 18;
const MOST_PIXELS: u64 = 1 << 34;

/// A texture that can be drawn into, sampled and read back.
#[derive(Debug)]
pub(crate) struct Offscreen {
    pub view: wgpu::TextureView,
}

impl Offscreen {
    /// The order of channels that windows have. Mesa's software adapter draws it several times faster than RGBA.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::TEXTURE_BINDING;
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        Self { view: buffer::texture(gpu.device(), size, Self::FORMAT, usage).create_view(&Default::default()) }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Image> {
        let [width, height] = self.size();
        let texture = self.view.texture();
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = read_back(gpu, u64::from(stride) * u64::from(height), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        })?;
        let mut rgba = bytes.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect::<Vec<_>>().concat();
        for pixel in rgba.as_chunks_mut().0 {
            let [b, g, r, a] = *pixel;
            let straight = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
            *pixel = if matches!(a, 0 | 255) { [r, g, b, a] } else { [straight(r), straight(g), straight(b), a] };
        }
        Image::from_rgba(width, height, rgba)
    }
}

/// Lets `copy` fill a buffer of `size` bytes, and waits for them.
pub(super) fn read_back(
    gpu: &Gpu,
    size: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>> {
    let buffer = buffer::create(gpu.device(), size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    copy(&mut encoder, &buffer);
    gpu.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu.finish()?;
    // Another thread that shares the device may be the one that runs the callback.
    drop(mapped.recv_timeout(super::gpu::PATIENCE));
    let bytes =
        buffer.get_mapped_range(..).map_err(|cause| Error::Gpu(format!("reading from the GPU failed: {cause}")))?;
    Ok(bytes.to_vec())
}

/// A renderer that needs no window.
#[derive(Debug)]
pub struct Capture {
    gpu: Gpu,
    pub(crate) renderer: Renderer,
    target: Offscreen,
}

impl Capture {
    /// A capture on `gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        let renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
        Self { gpu: gpu.clone(), renderer, target: Offscreen::new(gpu, [1, 1]) }
    }

    /// Draws a frame and returns it.
    pub fn picture(&mut self, map: &TileMap, dynamic: &DynamicTiles, view: &View) -> Result<Image> {
        let [width, height] = view.camera.size;
        Image::check_size(width, height)?;
        let mut rgba = Vec::new();
        self.bands(map, dynamic, view, |band| {
            rgba.extend_from_slice(band);
            Ok(())
        })?;
        Image::from_rgba(width, height, rgba)
    }

    /// Draws a frame into a PNG file, without ever holding all of it. `progress` gets the rows done so far. A failure
    /// leaves what was at `path` as it was.
    pub fn save(
        &mut self,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(u32),
    ) -> Result<()> {
        let path = path.as_ref();
        let [width, height] = view.camera.size;
        view.camera.check()?;
        if width.max(height) > MOST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
            bail!("a picture of {width}x{height} is past the limits of {MOST_SIDE} a side and {MOST_PIXELS} pixels");
        }
        crate::store::replace(path, |file| {
            let mut encoder = png::Encoder::new(BufWriter::new(file), width, height);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header().in_file(path)?;
            let mut stream = writer.stream_writer().in_file(path)?;
            let mut rows = 0;
            self.bands(map, dynamic, view, |band| {
                rows += (band.len() / (width as usize * 4)) as u32;
                progress(rows);
                stream.write_all(band).in_file(path)
            })?;
            stream.finish().in_file(path)?;
            writer.finish().in_file(path)
        })
    }

    /// What the part last drawn cost.
    pub fn stats(&self) -> super::FrameStats {
        self.renderer.stats()
    }

    fn bands(
        &mut self,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
        mut take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let [width, height] = view.camera.size;
        let stride = width as usize * 4;
        let mut band = Vec::new();
        for top in (0..height).step_by(PART[1] as usize) {
            let rows = PART[1].min(height - top);
            band.resize(stride * rows as usize, 0);
            for left in (0..width).step_by(PART[0] as usize) {
                let size = [PART[0].min(width - left), rows];
                if self.target.size() != size {
                    self.target = Offscreen::new(&self.gpu, size);
                }
                self.renderer.render(
                    &self.target.view,
                    map,
                    dynamic,
                    &View { part: Some(([left, top], size)), ..*view },
                )?;
                let part = self.target.read(&self.gpu)?;
                for (row, drawn) in band.chunks_mut(stride).zip(part.rgba().chunks(size[0] as usize * 4)) {
                    row[left as usize * 4..][..drawn.len()].copy_from_slice(drawn);
                }
            }
            take(&band)?;
        }
        Ok(())
    }
}
