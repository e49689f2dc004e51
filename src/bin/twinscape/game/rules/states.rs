//! Decides each agent's state from its intent. The state machine has the last word on every change.

use super::Scope;
use super::collision::Obstacles;
use super::components::*;
use super::devices::tree_in_reach;
use super::tuning::Tuning;
use twinscape::sim::StateMachine;

pub fn machine() -> StateMachine<State> {
    use State::*;
    let ground = [Idle, Walk, Run];
    let air = [Jump, Fall];
    StateMachine::default()
        .allow(ground, [Idle, Walk, Run, Jump, Fall, Dash, Chop, Lost])
        .allow(air, [Idle, Walk, Run, Jump, Fall, Dash, Lost])
        .allow([Dash], [Fall, Lost])
        .allow([Chop], [Idle, Lost])
}

pub fn decide(scope: &Scope) {
    let resources = scope.resources;
    let reality = super::reality::current(scope);
    let mut obstacles = Obstacles::default();
    obstacles.read(scope);
    let tuning = &resources.layout.tuning;
    let machine = &resources.rules.machine;
    for (agent, body, intent, animation) in &mut scope.query::<(&mut Agent, &mut Body, &Intent, &Animation)>() {
        count_down(agent, body, intent, tuning);
        match agent.state {
            State::Dash if agent.dash == 0 => {
                machine.enter(&mut agent.state, State::Fall);
                body.speed[0] = i32::from(agent.facing) * tuning.run_speed;
            }
            State::Chop if animation.ended => drop(machine.enter(&mut agent.state, State::Idle)),
            State::Dash | State::Chop | State::Lost => continue,
            _ => {}
        }
        let ability = agent.ability(reality);
        let can_dash = intent.ability && ability == Ability::Dash && !agent.dash_spent && agent.dash_rest == 0;
        let on_ledge =
            body.grounded && obstacles.space(&resources.layout, reality, ability).wall(body.area.moved(0, 1)).is_none();

        if can_dash
            && intent.gesture == Gesture::Vault
            && agent.coyote > 0
            && machine.enter(&mut agent.state, intent.gesture_state)
        {
            jump(agent, body, tuning.jump_speed, Cue::Dash);
            body.speed[0] = i32::from(agent.facing) * tuning.vault_speed;
            body.can_cut = false;
            agent.dash_spent = true;
        } else if can_dash && machine.enter(&mut agent.state, State::Dash) {
            agent.dash = tuning.dash_ticks;
            agent.dash_rest = tuning.dash_rest_ticks;
            agent.dash_spent = true;
            agent.cues |= Cue::Dash.bit();
        } else if (intent.ability || intent.interact)
            && ability == Ability::Axe
            && body.grounded
            && faces_tree(scope, agent, body)
        {
            machine.enter(&mut agent.state, State::Chop);
        } else if intent.jump && intent.down_held && on_ledge {
            body.dropping = true;
            agent.jump_buffer = 0;
            agent.coyote = 0;
        } else if agent.jump_buffer > 0 && agent.coyote > 0 && machine.enter(&mut agent.state, State::Jump) {
            jump(agent, body, tuning.jump_speed, Cue::Jump);
        } else if intent.jump
            && ability == Ability::DoubleJump
            && !agent.air_jump_spent
            && machine.enter(&mut agent.state, State::Jump)
        {
            jump(agent, body, tuning.double_jump_speed, Cue::DoubleJump);
            agent.air_jump_spent = true;
        } else {
            let next = match (body.grounded, intent.direction) {
                (false, _) if body.speed[1] < 0 => State::Jump,
                (false, _) => State::Fall,
                (true, 0) => State::Idle,
                (true, _) if agent.running || intent.run_held => State::Run,
                (true, _) => State::Walk,
            };
            machine.enter(&mut agent.state, next);
        }
    }
}

fn faces_tree(scope: &Scope, agent: &Agent, body: &Body) -> bool {
    let reality = super::reality::current(scope);
    scope.query::<(&Tree, &Place)>().iter().any(|(tree, place)| tree_in_reach(tree, place, agent, body, reality))
}

fn count_down(agent: &mut Agent, body: &Body, intent: &Intent, tuning: &Tuning) {
    for timer in
        [&mut agent.coyote, &mut agent.jump_buffer, &mut agent.run_memory, &mut agent.dash, &mut agent.dash_rest]
    {
        *timer = (*timer - 1).max(0);
    }
    if body.grounded {
        agent.coyote = tuning.coyote_ticks + 1;
        agent.air_jump_spent = false;
        agent.dash_spent &= agent.state == State::Dash;
    }
    if intent.jump {
        agent.jump_buffer = tuning.jump_buffer_ticks;
    }
    if intent.direction != 0 || intent.gesture == Gesture::Run {
        agent.run_memory = tuning.run_memory_ticks + 1;
    }
    agent.running = (agent.running || intent.gesture == Gesture::Run) && agent.run_memory > 0;
}

fn jump(agent: &mut Agent, body: &mut Body, speed: i32, cue: Cue) {
    body.speed[1] = -speed;
    body.remainder[1] = 0;
    body.can_cut = true;
    body.grounded = false;
    agent.coyote = 0;
    agent.jump_buffer = 0;
    agent.cues |= cue.bit();
}
