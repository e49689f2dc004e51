//! Everything about a frame that is not in the map.

use std::ops::{Bound, Range, RangeBounds};
use std::time::Duration;

use super::{Camera, ScreenPos};
use crate::map::{Color, Layer, LayerId, Presence, Reality, TileMap, TilePos, WorldPos};
use crate::render::{LightQuality, Lighting};

/// A round part of the map. Its edge is lit, except on the screen's layers and on dynamic tiles that parallax fixes
/// to the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its middle.
    pub center: WorldPos,
    /// Its radius in the map's pixels.
    pub radius: f64,
}

/// A picture of how the frame is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// The frame itself.
    #[default]
    Off,
    /// Brighter where more quads cover a pixel.
    Overdraw,
    /// The frame, with a line around each chunk of cells.
    Chunks,
}

/// How to look at a map. Changing any of it uploads no tile data.
///
/// ```
/// use twinscape::map::{Reality, WorldPos};
/// use twinscape::render::{Camera, Circle, View};
///
/// let hero = WorldPos::new(80.0, 40.0);
/// let mut view = View::new(Camera::new(hero, [640, 360])).in_reality(Reality::B);
/// view.lens = Some(Circle { center: hero, radius: 120.0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// What is in view.
    pub camera: Camera,
    /// The reality shown.
    pub reality: Reality,
    /// The clock for animated tiles. It wraps after 2³² ms, about 50 days.
    pub time: Duration,
    /// Outside this circle the other reality still shows. Grow it after a switch.
    pub ripple: Option<Circle>,
    /// Inside this circle the other reality shows.
    pub lens: Option<Circle>,
    /// Whether layers scroll at their own speeds.
    pub parallax: bool,
    /// What [`Renderer::render`](crate::render::Renderer::render) clears the target to.
    pub background: Color,
    /// Multiplies the whole picture, as far as it is opaque.
    pub tint: Color,
    /// Is laid over the whole picture. Raise its alpha to fade out.
    pub fade: Color,
    /// Turns light and shadow on.
    pub light: Option<Lighting>,
    /// Shows how the frame is drawn.
    pub debug: DebugView,
    /// The corner and size of the part of the camera's picture that the target holds, if not all.
    pub(crate) part: Option<([u32; 2], [u32; 2])>,
    /// Where the picture begins in the target, if it is an inset.
    pub(crate) inset: Option<[u32; 2]>,
    /// The indices of the layers that are drawn.
    pub(crate) first_layer: usize,
    pub(crate) end_layer: usize,
}

impl View {
    /// Reality A at time 0 through `camera`, with parallax, on a transparent background.
    pub const fn new(camera: Camera) -> Self {
        Self {
            camera,
            reality: Reality::A,
            time: Duration::ZERO,
            ripple: None,
            lens: None,
            parallax: true,
            background: Color::TRANSPARENT,
            light: None,
            debug: DebugView::Off,
            tint: Color::WHITE,
            fade: Color::TRANSPARENT,
            part: None,
            inset: None,
            first_layer: 0,
            end_layer: usize::MAX,
        }
    }

    /// The whole map at zoom 1 without parallax, as its editor exports it.
    pub fn whole(map: &TileMap) -> Self {
        let bounds = map.bounds();
        let size = [bounds.width(), bounds.height()].map(|side| side.ceil() as u32);
        let center = WorldPos::new(bounds.min.x + f64::from(size[0]) / 2.0, bounds.min.y + f64::from(size[1]) / 2.0);
        Self { parallax: false, ..Self::new(Camera::new(center, size)) }
    }

    /// The same view of another reality.
    pub const fn in_reality(self, reality: Reality) -> Self {
        Self { reality, ..self }
    }

    /// The same view with the map's and the program's [lights](crate::map::Light). See [`Lighting`] for an example.
    pub const fn lit(self, quality: LightQuality) -> Self {
        Self { light: Some(Lighting::new(quality)), ..self }
    }

    /// The same view with only these layers, such as `..hud` for a minimap.
    pub fn only_layers(self, layers: impl RangeBounds<LayerId>) -> Self {
        let indices = layer_indices(layers);
        Self { first_layer: indices.start, end_layer: indices.end, ..self }
    }

    /// The same view as an inset, such as a minimap or one player's half. It is rendered over what the target holds,
    /// background and all, with its top left corner at this pixel. Its [`ScreenPos`]es still count from its own corner.
    pub const fn at(self, corner: [u32; 2]) -> Self {
        Self { inset: Some(corner), ..self }
    }

    /// The point of `layer`, in its own pixels, that this view draws at `point`.
    pub fn layer_from_screen(&self, layer: &Layer, point: ScreenPos) -> WorldPos {
        WorldPos::at(self.camera.place(layer, self.parallax).layer_from_screen(point.vec()))
    }

    /// The cell of `layer` that this view draws at `point`.
    pub fn cell_at(&self, layer: &Layer, point: ScreenPos) -> TilePos {
        layer.grid().cell_at(self.layer_from_screen(layer, point))
    }

    pub(super) fn clear_color(&self) -> Color {
        if self.debug == DebugView::Overdraw { Color::BLACK } else { self.background }
    }

    pub(super) fn includes(&self, layer: LayerId) -> bool {
        (self.first_layer..self.end_layer).contains(&layer.index())
    }

    pub(in crate::render) fn realities_shown(&self) -> Presence {
        if self.ripple.is_some() || self.lens.is_some() { Presence::Both } else { Presence::Only(self.reality) }
    }

    /// The corner and size of what the target holds of the camera's picture.
    pub(in crate::render) fn target_area(&self) -> ([u32; 2], [u32; 2]) {
        self.part.unwrap_or(([0; 2], self.camera.size))
    }
}

pub(super) fn layer_indices(layers: impl RangeBounds<LayerId>) -> Range<usize> {
    let start = match layers.start_bound() {
        Bound::Included(layer) => layer.index(),
        Bound::Excluded(layer) => layer.index() + 1,
        Bound::Unbounded => 0,
    };
    let end = match layers.end_bound() {
        Bound::Included(layer) => layer.index() + 1,
        Bound::Excluded(layer) => layer.index(),
        Bound::Unbounded => usize::MAX,
    };
    start..end
}
