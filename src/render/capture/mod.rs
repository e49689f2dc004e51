//! Draws into pictures in memory or on disk, of any size.

mod snapshot;

use std::io::{BufWriter, Write};
use std::path::Path;

use super::device::readback::Readback;
use super::{DynamicTiles, Gpu, Offscreen, Renderer, View};
use crate::error::ErrorContext;
use crate::map::{Image, TileMap};
use crate::{Limit, Result};
pub use snapshot::Snapshot;
#[cfg(test)]
pub(super) use snapshot::compare;

/// A large picture is drawn in parts of at most this size, and written band by band.
const PART: [u32; 2] = [4096, 512];
/// The largest picture that is written: a side, and all its pixels.
const MOST_SIDE: u32 = 1 << 18;
const MOST_PIXELS: u64 = 1 << 34;

/// A renderer that needs no window.
///
/// ```
/// use twinscape::map::TileMap;
/// use twinscape::render::{Capture, DynamicTiles, Gpu, View};
///
/// let map = TileMap::open("assets/levels/template.tmx")?;
/// let picture = Capture::new(&Gpu::new()?).picture(&map, &DynamicTiles::new(), &View::whole(&map))?;
/// assert_eq!(picture.width(), 640);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug)]
pub struct Capture {
    gpu: Gpu,
    pub(super) renderer: Renderer,
    target: Option<Offscreen>,
}

impl Capture {
    /// A capture on `gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
        renderer.view.rehearses = false;
        Self { gpu: gpu.clone(), renderer, target: None }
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
        let subject = format_args!("a picture of {width}x{height}");
        Limit::PictureSide.check(width.max(height), MOST_SIDE, subject)?;
        Limit::PicturePixels.check(u64::from(width) * u64::from(height), MOST_PIXELS, subject)?;
        crate::files::disk::write_atomically(path, |file| {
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

    /// Submits the drawing of one part, and its copy.
    fn start_part(&mut self, map: &TileMap, dynamic: &DynamicTiles, view: &View, size: [u32; 2]) -> Result<Readback> {
        self.gpu.scoped(|| {
            let kept = self.target.take().filter(|target| target.size() == size);
            let target = kept.map_or_else(|| Offscreen::new(self.gpu.device(), self.gpu.queue(), size), Ok)?;
            self.renderer.render(target.view(), map, dynamic, view)?;
            Ok(self.target.insert(target).start_reading())
        })
    }

    /// `take` gets a band while the GPU draws the start of the next.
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
            for left in (0..width).step_by(PART[0] as usize) {
                let size = [PART[0].min(width - left), rows];
                let part = View { part: Some(([left, top], size)), inset: None, ..*view };
                let drawn = self.start_part(map, dynamic, &part, size)?;
                if left == 0 && top > 0 {
                    take(&band)?;
                }
                band.resize(stride * rows as usize, 0);
                self.gpu
                    .scoped(|| drawn.into_rgba(band.chunks_mut(stride).map(|row| &mut row[left as usize * 4..])))?;
            }
        }
        take(&band)
    }
}
