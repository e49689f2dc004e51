//! Moves agents by their state, one pixel at a time, so that no speed can carry one through a wall.

use super::collision::{Obstacles, Space};
use super::components::*;
use super::tuning::{SUBPIXELS, Tuning};
use super::{MOST_AGENTS, Scope};

/// A landing slower than this makes no sound or dust.
const SOFT_LANDING: i32 = 400;

/// The action system: turns state and facing into speed.
pub fn accelerate(scope: &Scope) {
    let tuning = &scope.resources.layout.tuning;
    for (agent, intent, body) in &mut scope.query::<(&Agent, &Intent, &mut Body)>() {
        let facing = i32::from(agent.facing);
        let wanted = match agent.state {
            State::Dash => {
                body.speed = [facing * tuning.dash_speed, 0];
                continue;
            }
            State::Lost => {
                body.speed = [0; 2];
                continue;
            }
            State::Idle | State::Chop => 0,
            State::Walk => tuning.walk_speed,
            State::Run => tuning.run_speed,
            State::Jump | State::Fall if intent.direction == 0 => 0,
            State::Jump | State::Fall if agent.running || intent.run_held => tuning.run_speed,
            State::Jump | State::Fall => tuning.walk_speed,
        };
        let change = match body.grounded {
            true => tuning.ground_acceleration,
            false if wanted > 0 && body.speed[0] * facing > wanted => tuning.overspeed_drag,
            false => tuning.air_acceleration,
        };
        body.speed[0] += (wanted * facing - body.speed[0]).clamp(-change, change);
        body.speed[1] = (body.speed[1] + gravity(body, intent, tuning)).min(tuning.fall_speed);
    }
}

fn gravity(body: &Body, intent: &Intent, tuning: &Tuning) -> i32 {
    if body.speed[1] < 0 && body.can_cut && !intent.jump_held {
        tuning.cut_gravity
    } else if intent.jump_held && body.speed[1].abs() < tuning.apex_speed {
        tuning.gravity / 2
    } else {
        tuning.gravity
    }
}

/// Agents pass through each other, but stand on each other's heads, and the lower carries the upper.
pub fn travel(scope: &Scope) {
    let resources = scope.resources;
    let reality = super::reality::current(scope);
    let mut obstacles = Obstacles::default();
    obstacles.read(scope);
    let tuning = &resources.layout.tuning;
    let mut before = [Rect::default(); MOST_AGENTS];
    let mut order = std::array::from_fn::<usize, MOST_AGENTS, _>(|index| index);
    for (area, &id) in before.iter_mut().zip(resources.agents.iter()) {
        *area = scope.get::<&Body>(id).map(|body| body.area).unwrap_or_default();
    }
    // Lowest first, so that a carrier has moved before those on it.
    let order = &mut order[..resources.agents.len()];
    order.sort_unstable_by_key(|&index| (-before[index].y, index));
    let mut now = before;
    for &index in &*order {
        let agent = scope.get::<&mut Agent>(resources.agents[index]);
        let body = scope.get::<&mut Body>(resources.agents[index]);
        let Some((mut agent, mut body)) = agent.zip(body).filter(|(agent, _)| agent.state != State::Lost) else {
            continue;
        };
        let space = obstacles.space(&resources.layout, reality, agent.ability(reality));
        let heads = if tuning.stacking == 1 { &now[..resources.agents.len()] } else { &[] };
        let mut moving = MovingBody { space, heads, corner: tuning.corner_pixels, body: &mut body };

        let carrier = (0..heads.len()).find(|&other| stands_on(before[index], before[other]));
        if let Some(other) = carrier.filter(|_| moving.body.grounded && !moving.body.dropping && tuning.carrying == 1) {
            let [x, y] = [now[other].x - before[other].x, now[other].y - before[other].y];
            // One that also stands on something fixed is lifted, but not dragged off it.
            if y < 0 || !moving.on_ground() {
                moving.across(x);
                moving.up_or_down(y);
            }
        }
        // A head that has risen into one who was above it catches them.
        let own = moving.body.area;
        let risen =
            (0..heads.len()).filter(|&other| before[other].y > before[index].bottom() && now[other].overlaps(&own));
        if let Some(top) = risen.map(|other| now[other].y).min().filter(|_| moving.body.speed[1] >= 0) {
            moving.up_or_down(top - own.bottom());
        }
        if agent.ability(reality) == Ability::WaterWalk && moving.space.in_water(moving.body.area) {
            moving.body.speed[1] = moving.body.speed[1].min(-tuning.float_speed);
        }
        let falling = moving.body.speed[1];
        moving.advance();
        if moving.body.grounded && falling > SOFT_LANDING {
            agent.cues |= Cue::Land.bit();
        }
        now[index] = body.area;
    }
}

fn stands_on(upper: Rect, lower: Rect) -> bool {
    upper.bottom() == lower.y && upper.moved(0, 1).overlaps(&lower)
}

struct MovingBody<'a> {
    space: Space<'a>,
    heads: &'a [Rect],
    corner: i32,
    body: &'a mut Body,
}

impl MovingBody<'_> {
    fn advance(&mut self) {
        for axis in [0, 1] {
            let total = self.body.remainder[axis] + self.body.speed[axis];
            self.body.remainder[axis] = total % SUBPIXELS;
            if !(if axis == 0 { self.across(total / SUBPIXELS) } else { self.up_or_down(total / SUBPIXELS) }) {
                self.body.speed[axis] = 0;
                self.body.remainder[axis] = 0;
            }
        }
        self.body.grounded = self.body.speed[1] >= 0 && self.supported();
        if self.body.grounded {
            self.body.speed[1] = 0;
            self.body.remainder[1] = 0;
            self.body.can_cut = false;
            self.body.dropping = false;
        }
    }

    fn is_free(&self, x: i32, y: i32) -> bool {
        self.space.wall(self.body.area.moved(x, y)).is_none()
    }

    fn on_ground(&self) -> bool {
        !self.is_free(0, 1) || self.space.ledge_under(self.body.area, self.body.dropping)
    }

    fn supported(&self) -> bool {
        self.on_ground() || (!self.body.dropping && self.heads.iter().any(|&head| stands_on(self.body.area, head)))
    }

    /// Takes the first of the nudges that is free both by itself and with the step.
    fn step(&mut self, [x, y]: [i32; 2], mut nudges: impl Iterator<Item = [i32; 2]>) -> bool {
        let clear =
            |[aside_x, aside_y]: &[i32; 2]| self.is_free(*aside_x, *aside_y) && self.is_free(x + aside_x, y + aside_y);
        let found = if self.is_free(x, y) { Some([0, 0]) } else { nudges.find(clear) };
        if let Some([aside_x, aside_y]) = found {
            self.body.area = self.body.area.moved(x + aside_x, y + aside_y);
        }
        found.is_some()
    }

    /// These return false if something stopped the move.
    fn across(&mut self, pixels: i32) -> bool {
        let reach = self.corner.min(super::CELL / 2);
        let reach = if self.body.speed[1] < 0 { 0 } else { reach };
        (0..pixels.abs()).all(|_| self.step([pixels.signum(), 0], (1..=reach).flat_map(|by| [[0, -by], [0, by]])))
    }

    fn up_or_down(&mut self, pixels: i32) -> bool {
        let reach = self.corner.min(super::CELL / 2);
        let heading = self.body.speed[0].signum();
        (0..pixels.abs()).all(|_| {
            if pixels < 0 {
                let nudges = (1..=reach).flat_map(|by| [[by, 0], [-by, 0]]).filter(|[x, _]| x * heading >= 0);
                return self.step([0, -1], nudges);
            }
            let falls = !self.supported();
            self.body.area.y += i32::from(falls);
            self.body.dropping = false;
            falls
        })
    }
}
