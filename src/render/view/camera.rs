//! The camera: which part of the map a target shows.

use glam::DVec2;

use super::frustum::Frustum;
use crate::Result;
use crate::error::bail;
use crate::map::{Layer, TilePos, WorldPos, WorldRect, tile};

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
    /// Turns the picture clockwise around its middle, in degrees.
    pub rotation: f64,
    /// Moves the picture by whole pixels of the target at every zoom, so that all of it steps at once. Use it with a
    /// whole zoom, and with [`Follow`](super::Follow) to keep a sprite steady.
    pub pixel_exact: bool,
    /// Pixels of the target for each pixel of a layer that is [on the screen](Layer::on_screen).
    pub screen_zoom: f64,
}

/// Where a layer's pixels fall on the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub origin: DVec2,
    pub zoom: f64,
    pub turn: DVec2,
}

impl Placement {
    pub fn layer_from_screen(&self, point: DVec2) -> DVec2 {
        unturned(self.turn, point - self.origin) / self.zoom
    }

    pub fn screen_from_layer(&self, point: DVec2) -> DVec2 {
        self.origin + self.turn.rotate(point) * self.zoom
    }

    /// What a target of this size shows.
    pub fn frustum(&self, size: DVec2) -> Frustum {
        Frustum { center: self.layer_from_screen(size / 2.0), half: size / 2.0 / self.zoom, turn: self.turn }
    }
}

pub(super) fn unturned(turn: DVec2, point: DVec2) -> DVec2 {
    DVec2::new(turn.x, -turn.y).rotate(point)
}

impl Camera {
    /// The least and the greatest zoom.
    pub const ZOOM_RANGE: std::ops::RangeInclusive<f64> = 1.0 / 4096.0..=1024.0;

    /// A camera at zoom 1.
    pub const fn new(center: WorldPos, size: [u32; 2]) -> Self {
        Self { center, zoom: 1.0, size, rotation: 0.0, pixel_exact: false, screen_zoom: 1.0 }
    }

    /// A camera that just shows all of `area`.
    pub fn fitting(area: WorldRect, size: [u32; 2]) -> Self {
        let mut camera = Self::new(area.center(), size);
        camera.fit(area);
        camera
    }

    /// Sets the centre and the zoom so that it just shows all of `area`, at its present size and rotation.
    pub fn fit(&mut self, area: WorldRect) {
        let half = DVec2::new(area.width(), area.height()) / 2.0;
        let turned = Frustum { center: DVec2::ZERO, half, turn: self.turn() }.reach() * 2.0;
        self.center = area.center();
        self.zoom = Self::allowed((self.extent().x / turned.x).min(self.extent().y / turned.y));
    }

    /// The box around all that it sees of the map.
    pub fn world_rect(&self) -> WorldRect {
        self.place_world().frustum(self.extent()).area()
    }

    /// The whole target, in the pixels of a layer that is [on the screen](Layer::on_screen).
    pub fn screen_rect(&self) -> WorldRect {
        WorldRect::new(DVec2::ZERO, self.extent() / self.screen_zoom)
    }

    /// Where a point of the map appears.
    pub fn screen_from_world(&self, point: WorldPos) -> ScreenPos {
        let screen = self.place_world().screen_from_layer(point.vec());
        ScreenPos::new(screen.x, screen.y)
    }

    /// The point of the map that appears at `point`.
    pub fn world_from_screen(&self, point: ScreenPos) -> WorldPos {
        WorldPos::at(self.place_world().layer_from_screen(point.vec()))
    }

    /// The cell of `layer` that appears at `point`, with the layer's offset and parallax. A camera cannot know that its
    /// view is drawn without parallax, so pick with [`View::cell_at`](super::View::cell_at).
    pub fn cell_at(&self, layer: &Layer, point: ScreenPos) -> TilePos {
        layer.grid().cell_at(WorldPos::at(self.place(layer, true).layer_from_screen(point.vec())))
    }

    /// Multiplies the zoom, keeping what is at `point` where it is.
    pub fn zoom_at(&mut self, point: ScreenPos, factor: f64) {
        let from_middle = unturned(self.turn(), point.vec() - self.extent() / 2.0);
        let zoom = Self::allowed(self.zoom * factor);
        self.center = WorldPos::at(self.center.vec() + from_middle / self.zoom - from_middle / zoom);
        self.zoom = zoom;
    }

    fn allowed(zoom: f64) -> f64 {
        zoom.max(*Self::ZOOM_RANGE.start()).min(*Self::ZOOM_RANGE.end())
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (name, zoom) in [("zoom", self.zoom), ("screen zoom", self.screen_zoom)] {
            if !Self::ZOOM_RANGE.contains(&zoom) {
                bail!("the {name} is {zoom}; it must be from 1/4096 to 1024");
            }
        }
        if !self.rotation.is_finite() {
            bail!("the rotation is {}; it must be a number of degrees", self.rotation);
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
        if self.zoom < 1.0 || self.pixel_exact { (screen + 0.5).floor() } else { screen }
    }

    pub(super) fn turn(&self) -> DVec2 {
        tile::turn(self.rotation)
    }

    pub(in crate::render) fn place_world(&self) -> Placement {
        let turn = self.turn();
        Placement {
            origin: self.snapped(self.extent() / 2.0 - turn.rotate(self.center.vec()) * self.zoom),
            zoom: self.zoom,
            turn,
        }
    }

    pub(crate) fn place(&self, layer: &Layer, parallax: bool) -> Placement {
        if layer.on_screen {
            return Placement { origin: layer.offset.vec() * self.screen_zoom, zoom: self.screen_zoom, turn: DVec2::X };
        }
        let world = self.place_world();
        let (factor, scale) = if parallax { (layer.parallax.into(), layer.parallax_scale) } else { (DVec2::ONE, 1.0) };
        let lag = (self.center.vec() - layer.parallax_origin.vec()) * (1.0 - factor);
        let unlagged = world.screen_from_layer(layer.offset.vec() + layer.scaled_offset * (scale - 1.0));
        Placement {
            origin: unlagged + self.snapped(world.turn.rotate(lag) * self.zoom),
            zoom: self.zoom * scale,
            ..world
        }
    }
}
