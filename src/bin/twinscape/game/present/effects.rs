//! What is only for the eye: particles, the ripple, the lens and the mark of a refused switch.

use glam::{DVec2, IVec2};

use super::agents::COLORS;
use super::painter::{ALARM, GOLD, PAPER, Painter};
use super::{Accessibility, middle, possessed, world_pos};
use crate::game::rules::components::*;
use crate::game::rules::{CELL, Stage};
use twinscape::map::{Color, Reality};
use twinscape::render::Circle;

/// The oldest particle makes way for the next.
const PARTICLES: usize = 256;
pub const RIPPLE_TICKS: f64 = 26.0;
const RIPPLE_REACH: f64 = 760.0;
const LENS_RADIUS: f64 = 120.0;
const REFUSAL_TICKS: u32 = 100;
const WATER: Color = Color::rgb(150, 215, 255);

#[derive(Clone, Copy)]
struct Particle {
    place: DVec2,
    speed: DVec2,
    gravity: f64,
    age: usize,
    life: usize,
    color: Color,
    spark: bool,
}

/// A handful of particles.
#[derive(Clone, Copy)]
struct Burst {
    count: usize,
    speed: f64,
    gravity: f64,
    spark: bool,
}

const DUST: Burst = Burst { count: 5, speed: 0.6, gravity: -0.01, spark: false };
const SPARKS: Burst = Burst { count: 14, speed: 1.6, gravity: 0.02, spark: true };
const DEBRIS: Burst = Burst { count: 20, speed: 2.2, gravity: 0.12, spark: false };

pub struct Effects {
    particles: [Option<Particle>; PARTICLES],
    next: usize,
    answered: twinscape::sim::Tick,
    random: fastrand::Rng,
    reality: Reality,
    /// Its middle, and its age in ticks.
    ripple: Option<(DVec2, f64)>,
    /// Whose lens it is, and how wide.
    lens: (usize, f64),
    /// Ticks for which the last refusal still shows.
    pub refusal: u32,
}

impl Effects {
    pub fn new(stage: &Stage) -> Self {
        let random = fastrand::Rng::with_seed(1);
        let reality = stage.progress().reality();
        Self {
            particles: [None; PARTICLES],
            next: 0,
            answered: stage.ticks,
            random,
            reality,
            ripple: None,
            lens: (0, 0.0),
            refusal: 0,
        }
    }

    /// Returns whether something has happened that shakes the camera.
    pub fn tick(&mut self, stage: &Stage, accessibility: Accessibility) -> bool {
        for slot in &mut self.particles {
            *slot = slot.filter(|particle| particle.age + 1 < particle.life).map(|particle| Particle {
                place: particle.place + particle.speed,
                speed: particle.speed * 0.95 + DVec2::Y * particle.gravity,
                age: particle.age + 1,
                ..particle
            });
        }

        self.refusal = self.refusal.saturating_sub(1);
        self.ripple = self.ripple.map(|(center, age)| (center, age + 1.0)).filter(|(_, age)| *age < RIPPLE_TICKS);
        let progress = stage.progress();
        if std::mem::replace(&mut self.reality, progress.reality()) != progress.reality() {
            let source = possessed(stage).max_by_key(|(mind, ..)| mind.wants_switch);
            self.ripple = source
                .filter(|_| !accessibility.reduced_motion && stage.advanced)
                .map(|(_, _, area)| (middle(area), 1.0));
            self.refusal = 0;
        }
        let peeker = possessed(stage).find(|(mind, ..)| {
            stage.resources.players[usize::from(mind.player)].actions.active(crate::game::Act::Peek)
        });
        let (index, wanted) = peeker.map_or((self.lens.0, 0.0), |(_, index, _)| (index, LENS_RADIUS));
        self.lens =
            (index, if accessibility.reduced_motion { wanted } else { self.lens.1 + (wanted - self.lens.1) * 0.3 });
        // While the stage is paused, it keeps the cues of its last tick.
        std::mem::replace(&mut self.answered, stage.ticks) != stage.ticks
            && stage.advanced
            && self.answer_cues(stage, &progress, accessibility)
    }

    fn answer_cues(&mut self, stage: &Stage, progress: &Progress, accessibility: Accessibility) -> bool {
        let mut shake = progress.cues & (Cue::Refuse.bit() | Cue::Chop.bit()) != 0;
        if progress.cues & Cue::Refuse.bit() != 0 {
            self.refusal = REFUSAL_TICKS;
        }
        let sparks = if accessibility.reduced_flashes { Burst { spark: false, count: 6, ..SPARKS } } else { SPARKS };
        for (agent, body) in &mut stage.world.query::<(&Agent, &Body)>() {
            let center = middle(body.area);
            let color = COLORS[usize::from(agent.number) - 1];
            let feet = center + DVec2::Y * 7.0;
            let has = |cue: Cue| (agent.cues | progress.cues & Cue::Win.bit()) & cue.bit() != 0;
            let bursts = [
                (has(Cue::Jump) || has(Cue::Land), DUST, feet, PAPER),
                (
                    agent.state == State::Run && progress.clock.is_multiple_of(7),
                    Burst { count: 1, ..DUST },
                    feet,
                    PAPER,
                ),
                (agent.state == State::Dash, Burst { count: 2, ..DUST }, center, color),
                (has(Cue::DoubleJump), Burst { count: 8, ..sparks }, feet, PAPER),
                (has(Cue::Possess), sparks, center, color),
                (has(Cue::Node) || has(Cue::Win), sparks, center, GOLD),
                (has(Cue::Splash), DEBRIS, center, WATER),
                (has(Cue::Lost), sparks, center, ALARM),
                (
                    agent.state == State::Chop && progress.cues & Cue::Chop.bit() != 0,
                    DEBRIS,
                    center + DVec2::X * f64::from(agent.facing) * 14.0,
                    Color::rgb(190, 130, 80),
                ),
            ];
            bursts
                .into_iter()
                .filter(|(due, ..)| *due)
                .for_each(|(_, burst, place, color)| self.emit(burst, place, color));
            shake |= has(Cue::Lost);
        }
        shake && !accessibility.reduced_motion
    }

    fn emit(&mut self, Burst { count, speed, gravity, spark }: Burst, place: DVec2, color: Color) {
        for _ in 0..count {
            let heading =
                DVec2::from_angle(self.random.f64() * std::f64::consts::TAU) * speed * (0.4 + self.random.f64());
            let speed = if spark { heading } else { DVec2::new(heading.x, -heading.y.abs() * 0.7) };
            self.particles[self.next] =
                Some(Particle { place, speed, gravity, age: 0, life: self.random.usize(16..32), color, spark });
            self.next = (self.next + 1) % PARTICLES;
        }
    }

    pub fn draw(&self, painter: &mut Painter, stage: &Stage, accessibility: Accessibility) {
        for particle in self.particles.iter().flatten() {
            let strip = if particle.spark { &painter.sprites.spark } else { &painter.sprites.dust };
            let sprite = strip[particle.age * strip.len() / particle.life];
            painter.tinted(sprite, particle.place.round().as_ivec2() - sprite.size / 2, particle.color);
        }
        if self.refusal > 0 {
            let dimmed = !accessibility.reduced_flashes && self.refusal / 12 % 2 == 1;
            let area = stage.progress().obstruction;
            let color = ALARM.with_alpha(if dimmed { 130 } else { 230 });
            for (x, y) in (0..area.height / CELL).flat_map(|y| (0..area.width / CELL).map(move |x| (x, y))) {
                painter.tinted(painter.sprites.blocked, [area.x + x * CELL, area.y + y * CELL], color);
            }
            painter.outline(area, ALARM);
        }
    }

    /// It starts fast, so that the ground under an agent is never out of date for long.
    pub fn ripple(&self, fraction: f64) -> Option<Circle> {
        let circle = |(center, age): (DVec2, f64)| Circle {
            center: world_pos(center),
            radius: RIPPLE_REACH * (age + fraction) / RIPPLE_TICKS,
        };
        self.ripple.map(circle)
    }

    pub fn lens(&self, corners: &[IVec2]) -> Option<Circle> {
        let (index, radius) = self.lens;
        (radius > 4.0).then(|| Circle { center: world_pos((corners[index] + IVec2::new(6, 8)).as_dvec2()), radius })
    }
}
