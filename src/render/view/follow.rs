//! A camera that follows something.

use std::time::Duration;

use glam::DVec2;

use super::Camera;
use super::camera::unturned;
use crate::map::{WorldPos, WorldRect};

/// Radians a second across and down. They share no small factor, so the path does not repeat.
const SHAKE_SPEEDS: DVec2 = DVec2::new(71.0, 93.0);
/// How far a pixel-exact picture may stay from its exact place, in pixels of the target.
const MOST_HELD: f64 = 1.5;

/// Moves a camera after a target. Call [`Self::step`] for each tick and [`Self::camera_at`] for each frame.
///
/// ```
/// use std::time::Duration;
/// use twinscape::{map::WorldPos, render::*};
///
/// let mut follow = Follow::new(Camera::new(WorldPos::new(0.0, 0.0), [640, 360]));
/// follow.dead_zone = [24.0, 16.0];
/// follow.step(WorldPos::new(100.0, 10.0), Duration::from_millis(16));
/// assert_eq!(follow.camera_at(1.0).center, WorldPos::new(76.0, 0.0));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Follow {
    /// The camera after the last step. Keep its size, zoom and the rest up to date; the steps set its centre.
    pub camera: Camera,
    /// How far across and down the target may be from the middle before the camera moves, in the map's pixels.
    pub dead_zone: [f64; 2],
    /// It aims at where the target will be this much later, but at most a quarter of the view ahead.
    pub look_ahead: Duration,
    /// In this time it covers 63% of the way. With none it keeps up at once.
    pub lag: Duration,
    /// It shows nothing outside this, except while it shakes. A smaller area than the view is centred.
    pub bounds: Option<WorldRect>,
    /// The target and the centre before the last step.
    earlier: [DVec2; 2],
    target: DVec2,
    lead: DVec2,
    shake: Shake,
    /// The last frame's exact centre and the one shown, in pixels of the target.
    shown: Option<[DVec2; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    pixels: f64,
    length: Duration,
    left: Duration,
}

impl Shake {
    fn strength(&self) -> f64 {
        if self.left.is_zero() { 0.0 } else { self.pixels * self.left.div_duration_f64(self.length) }
    }
}

impl Follow {
    /// It starts on the camera's centre, and keeps its target exactly in the middle.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            dead_zone: [0.0; 2],
            look_ahead: Duration::ZERO,
            lag: Duration::ZERO,
            bounds: None,
            earlier: [camera.center.vec(); 2],
            target: camera.center.vec(),
            lead: DVec2::ZERO,
            shake: Shake::default(),
            shown: None,
        }
    }

    /// Moves on by `elapsed`, in which the target has come to this place. A place that is not finite is ignored.
    pub fn step(&mut self, target: WorldPos, elapsed: Duration) {
        let center = self.camera.center.vec();
        self.earlier = [self.target, center];
        self.shake.left = self.shake.left.saturating_sub(elapsed);
        if !target.vec().is_finite() || elapsed.is_zero() {
            return;
        }
        let share = |lag: Duration| 1.0 - (-elapsed.div_duration_f64(lag)).exp();
        let moved = target.vec() - std::mem::replace(&mut self.target, target.vec());
        let most = self.half_view() / 2.0;
        let lead = (moved * self.look_ahead.div_duration_f64(elapsed)).max(-most).min(most);
        self.lead = self.lead.lerp(lead, share(self.look_ahead));
        let focus = self.target + self.lead;
        let slack = DVec2::from(self.dead_zone).max(DVec2::ZERO);
        let wanted = self.bounded(center.max(focus - slack).min(focus + slack));
        self.camera.center = WorldPos::at(self.bounded(center + (wanted - center) * share(self.lag)));
    }

    /// Jumps to a target, as after a teleport or a change of scene.
    pub fn cut(&mut self, target: WorldPos) {
        if target.vec().is_finite() {
            self.target = target.vec();
            self.camera.center = WorldPos::at(self.bounded(self.target));
            self.earlier = [self.target, self.camera.center.vec()];
            self.lead = DVec2::ZERO;
            self.shown = None;
        }
    }

    /// Shakes by up to this many of the map's pixels, dying down over `length`, unless it already shakes harder.
    pub fn shake(&mut self, pixels: f64, length: Duration) {
        if pixels.is_finite() && pixels >= self.shake.strength() {
            self.shake = Shake { pixels, length, left: length };
        }
    }

    /// The camera for a frame that lies `fraction` of the way through the last step.
    ///
    /// If it is [pixel-exact](Camera::pixel_exact), the picture steps together with a sprite that is drawn at the
    /// target, so that neither of them jitters. Move that sprite between ticks by the same fraction.
    pub fn camera_at(&mut self, fraction: f64) -> Camera {
        let [earlier_target, earlier_center] = self.earlier;
        let between = |from: DVec2, to: DVec2| from + (to - from) * fraction;
        let center = between(earlier_center, self.camera.center.vec());
        let phase = SHAKE_SPEEDS * self.shake.left.as_secs_f64();
        let shake = phase.map(f64::sin) * self.shake.strength();
        let steady =
            if self.camera.pixel_exact { self.in_step(between(earlier_target, self.target), center) } else { center };
        Camera { center: WorldPos::at(steady + shake), ..self.camera }
    }

    /// Rounding the target and the centre apart would make their difference flicker. This rounds the difference, and
    /// then keeps the picture from stepping against its own way.
    fn in_step(&mut self, target: DVec2, center: DVec2) -> DVec2 {
        let Camera { zoom, .. } = self.camera;
        let turn = self.camera.turn();
        let on_screen = |point: DVec2| turn.rotate(point) * zoom;
        let whole = |point: DVec2| (point + 0.5).floor();
        let exact = on_screen(center);
        // Sprites are kept to a sixteenth of a pixel. The small term keeps a steady half from being rounded both ways.
        let mut shown = whole(on_screen((target * 16.0).map(f64::round_ties_even) / 16.0))
            - whole(on_screen(target - center) + 1e-4);
        if let Some([last_exact, last_shown]) = self.shown {
            let held =
                DVec2::select(((shown - last_shown) * (exact - last_exact)).cmpgt(DVec2::ZERO), shown, last_shown);
            shown = DVec2::select((held - exact).abs().cmple(DVec2::splat(MOST_HELD)), held, shown);
        }
        self.shown = Some([exact, shown]);
        self.bounded(unturned(turn, shown + (self.camera.extent() / 2.0).fract()) / zoom)
    }

    fn half_view(&self) -> DVec2 {
        self.camera.place_world().frustum(self.camera.extent()).reach()
    }

    fn bounded(&self, center: DVec2) -> DVec2 {
        self.bounds.map_or(center, |bounds| {
            let room = ((bounds.max.vec() - bounds.min.vec()) / 2.0 - self.half_view()).max(DVec2::ZERO);
            center.max(bounds.center().vec() - room).min(bounds.center().vec() + room)
        })
    }
}
