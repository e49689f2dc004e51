//! Lowers the light's quality while frames are late.

use std::time::Duration;

use twinscape::render::LightQuality;

/// Best first.
const STEPS: [Option<LightQuality>; 4] =
    [Some(LightQuality::High), Some(LightQuality::Medium), Some(LightQuality::Low), None];
/// Frames that take longer than this on average are fewer than 58 a second.
const LATE: Duration = Duration::from_micros(17_250);
/// No frame counts for more than this, so that one stall, for loading or for a shader, does not decide.
const LONGEST: Duration = Duration::from_millis(35);
const WATCHED: Duration = Duration::from_millis(1000);
/// A lower quality is worth it only if frames take at most this share of their time without it.
const WORTHWHILE: f64 = 0.9;

pub struct AutoLight {
    step: usize,
    /// The mean frame of each step that has been too slow.
    means: [Option<Duration>; STEPS.len()],
    watched: Duration,
    frames: u32,
}

impl AutoLight {
    pub fn new(is_software: bool) -> Self {
        Self { step: if is_software { 2 } else { 0 }, means: [None; _], watched: Duration::ZERO, frames: 0 }
    }

    pub fn quality(&self) -> Option<LightQuality> {
        STEPS[self.step]
    }

    /// Tries the next better quality again, as another level may afford it.
    pub fn retry(&mut self) {
        self.step -= usize::from(self.means[self.step.saturating_sub(1)].is_some() && self.step > 0);
        self.means = [None; _];
    }

    pub fn watch(&mut self, frame: Duration) {
        if self.means[STEPS.len() - 1].is_some() {
            return;
        }
        self.watched += frame.min(LONGEST);
        self.frames += 1;
        if self.watched < WATCHED {
            return;
        }
        let mean = std::mem::take(&mut self.watched) / std::mem::take(&mut self.frames);
        if mean > LATE {
            self.means[self.step] = Some(mean);
            // If even no light is late, as on a display of 50 Hz, the best quality that is not much slower stays.
            let is_as_quick = |other: &Option<Duration>| other.is_some_and(|other| other.mul_f64(WORTHWHILE) < mean);
            let kept = self.means.iter().position(is_as_quick).filter(|_| self.quality().is_none());
            self.step = kept.unwrap_or(self.step + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quality after ten seconds, where a frame takes so many milliseconds at each step.
    fn settled(light: &mut AutoLight, milliseconds: [u64; 4]) -> Option<LightQuality> {
        (0..600).for_each(|_| light.watch(Duration::from_millis(milliseconds[light.step])));
        light.quality()
    }

    #[test]
    fn the_quality_falls_only_as_far_as_helps_and_is_tried_again_on_the_next_level() {
        let from_the_best = |milliseconds| settled(&mut AutoLight::new(false), milliseconds);
        assert_eq!(from_the_best([16; 4]), Some(LightQuality::High));
        assert_eq!(from_the_best([40, 25, 16, 16]), Some(LightQuality::Low));
        assert_eq!(from_the_best([60, 40, 25, 16]), None);
        assert_eq!(from_the_best([20; 4]), Some(LightQuality::High));
        assert_eq!(from_the_best([60, 30, 21, 20]), Some(LightQuality::Low));
        assert_eq!(from_the_best([900, 16, 16, 16]), Some(LightQuality::Medium));

        let mut light = AutoLight::new(true);
        assert_eq!(settled(&mut light, [60, 40, 25, 16]), None);
        light.retry();
        assert_eq!(settled(&mut light, [60, 40, 16, 16]), Some(LightQuality::Low));
    }
}
