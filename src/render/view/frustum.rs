//! The rectangle that a camera sees, which may lie at any angle in a layer.

use std::ops::Range;

use glam::DVec2;

use crate::map::WorldRect;

/// In a layer's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub center: DVec2,
    /// Along the screen's axes.
    pub half: DVec2,
    /// Rotates the layer's directions into the screen's.
    pub turn: DVec2,
}

impl Frustum {
    /// Whether its edges cross the layer's axes.
    pub fn is_slanted(&self) -> bool {
        self.turn.element_product() != 0.0
    }

    /// The half size of the box around one of this half size, after turning it either way.
    fn boxed(&self, half: DVec2) -> DVec2 {
        half * self.turn.x.abs() + DVec2::new(half.y, half.x) * self.turn.y.abs()
    }

    /// How far it reaches from its centre, along the layer's axes.
    pub fn reach(&self) -> DVec2 {
        self.boxed(self.half)
    }

    /// The box around it.
    pub fn area(&self) -> WorldRect {
        WorldRect::new(self.center - self.reach(), self.center + self.reach())
    }

    /// Where a point must be for a box from `low` to `high` around it to reach into view.
    pub fn reached_by(&self, low: DVec2, high: DVec2) -> Self {
        Self { center: self.center - low.midpoint(high), half: self.half + self.boxed((high - low) / 2.0), ..*self }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.turn.rotate(point - self.center).abs().cmplt(self.half).all()
    }

    /// Whether no edge of its own parts it from `rect`. It is exact for one that overlaps its [area](Self::area).
    pub fn touches(&self, rect: WorldRect) -> bool {
        self.reached_by(rect.min.vec(), rect.max.vec()).contains(DVec2::ZERO)
    }

    /// Which of `count` points it holds, that go from `first` in equal steps.
    pub fn span(&self, first: DVec2, step: DVec2, count: i32) -> Range<i32> {
        let first = self.turn.rotate(first - self.center);
        let step = self.turn.rotate(step);
        // Along an axis without a step these are infinite, which is right on either side of the edge.
        let [one, other] = [-self.half, self.half].map(|edge| (edge - first) / step);
        let enters = one.min(other).max_element().ceil().max(0.0);
        enters as i32..(one.max(other).min_element().floor() + 1.0).min(count.into()) as i32
    }

    /// A slightly larger one, which stays the same while this one moves a little.
    pub fn coarse(&self) -> Self {
        let quantum = f64::from(((self.half.max_element() / 16.0) as u32).clamp(32, 1 << 30).next_power_of_two());
        let half = ((self.half / quantum).ceil() + 1.0) * quantum;
        Self { center: (self.center / quantum).round() * quantum, half, ..*self }
    }
}
