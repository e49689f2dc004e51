//! Everything about a frame that is not in the map.

use std::time::Duration;

use super::Camera;
use crate::map::{Color, Reality, TileMap, WorldPos};

/// A round part of the map. Its edge is lit, except on dynamic tiles of a layer that is fixed to the view.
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
    /// What [`Renderer::render`](super::Renderer::render) clears the target to.
    pub background: Color,
    /// Shows how the frame is drawn.
    pub debug: DebugView,
    /// The corner and size of the part of the camera's picture that the target holds, if not all.
    pub(crate) part: Option<([u32; 2], [u32; 2])>,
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
            debug: DebugView::Off,
            part: None,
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
}
