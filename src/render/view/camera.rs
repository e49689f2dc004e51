//! The camera: which part of the map a target shows.

use glam::DVec2;

use crate::Result;
use crate::error::bail;
use crate::map::{Layer, TilePos, WorldPos, WorldRect};

/// A point in the target's pixels, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPos {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down.
    pub y: f64,
}

impl ScreenPos {
    /// The point at (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(crate) fn vec(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }
}

/// A view onto the map, exact at any distance from the origin.
///
/// Below a zoom of 1 the picture moves by whole pixels of the target, so that panning cannot shimmer.
///
/// ```
/// use twinscape::map::WorldPos;
/// use twinscape::render::{Camera, ScreenPos};
///
/// let mut camera = Camera::new(WorldPos::new(1000.0, 500.0), [640, 360]);
/// let pointer = ScreenPos::new(20.0, 30.0);
/// assert_eq!(camera.world_from_screen(pointer), WorldPos::new(700.0, 350.0));
/// camera.zoom_at(pointer, 2.0);
/// assert_eq!(camera.world_from_screen(pointer), WorldPos::new(700.0, 350.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the target.
    pub center: WorldPos,
    /// Pixels of the target for each pixel of the map.
    pub zoom: f64,
    /// The target's width and height in pixels.
    pub size: [u32; 2],
}

/// Where a layer's pixels fall on the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub origin: DVec2,
    pub zoom: f64,
}

impl Placement {
    pub fn layer_from_screen(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.zoom
    }
}

impl Camera {
    /// The least and the greatest zoom.
    pub const ZOOM_RANGE: std::ops::RangeInclusive<f64> = 1.0 / 4096.0..=1024.0;

    /// A camera at zoom 1.
    pub const fn new(center: WorldPos, size: [u32; 2]) -> Self {
        Self { center, zoom: 1.0, size }
    }

    /// A camera that just shows all of `area`.
    pub fn fitting(area: WorldRect, size: [u32; 2]) -> Self {
        let zoom = (f64::from(size[0]) / area.width()).min(f64::from(size[1]) / area.height());
        Self { center: area.center(), zoom: Self::allowed(zoom), size }
    }

    /// Where a point of the map appears.
    pub fn screen_from_world(&self, point: WorldPos) -> ScreenPos {
        let screen = self.origin() + point.vec() * self.zoom;
        ScreenPos::new(screen.x, screen.y)
    }

    /// The point of the map that appears at `point`.
    pub fn world_from_screen(&self, point: ScreenPos) -> WorldPos {
        WorldPos::at((point.vec() - self.origin()) / self.zoom)
    }

    /// The cell of `layer` that appears at `point`, with the layer's offset and parallax. A camera cannot know that its
    /// view is drawn without parallax, so pick with [`View::cell_at`](super::View::cell_at).
    pub fn cell_at(&self, layer: &Layer, point: ScreenPos) -> TilePos {
        layer.grid().cell_at(WorldPos::at(self.place(layer, true).layer_from_screen(point.vec())))
    }

    /// Multiplies the zoom, keeping what is at `point` where it is.
    pub fn zoom_at(&mut self, point: ScreenPos, factor: f64) {
        let from_middle = point.vec() - self.extent() / 2.0;
        let zoom = Self::allowed(self.zoom * factor);
        self.center = WorldPos::at(self.center.vec() + from_middle / self.zoom - from_middle / zoom);
        self.zoom = zoom;
    }

    fn allowed(zoom: f64) -> f64 {
        zoom.max(*Self::ZOOM_RANGE.start()).min(*Self::ZOOM_RANGE.end())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if !Self::ZOOM_RANGE.contains(&self.zoom) {
            bail!("the zoom is {}; it must be from 1/4096 to 1024", self.zoom);
        }
        if !self.center.vec().is_finite() || self.size.contains(&0) {
            bail!("the camera needs a finite centre and a size of at least 1x1");
        }
        Ok(())
    }

    pub(crate) fn extent(&self) -> DVec2 {
        DVec2::new(self.size[0].into(), self.size[1].into())
    }

    fn snapped(&self, screen: DVec2) -> DVec2 {
        if self.zoom < 1.0 { (screen + 0.5).floor() } else { screen }
    }

    fn origin(&self) -> DVec2 {
        self.snapped(self.extent() / 2.0 - self.center.vec() * self.zoom)
    }

    pub(crate) fn place(&self, layer: &Layer, parallax: bool) -> Placement {
        let (factor, scale) = if parallax { (layer.parallax.into(), layer.parallax_scale) } else { (DVec2::ONE, 1.0) };
        let lag = (self.center.vec() - layer.parallax_origin.vec()) * (1.0 - factor);
        Placement {
            origin: self.origin()
                + (layer.offset.vec() + layer.scaled_offset * (scale - 1.0)) * self.zoom
                + self.snapped(lag * self.zoom),
            zoom: self.zoom * scale,
        }
    }
}
