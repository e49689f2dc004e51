//! Input systems: they read the players' actions, and write minds, intents and facing.

use super::components::{Agent, Cue, Gesture, Intent, Mind, Progress, State};
use super::tuning::Tuning;
use super::{MOST_PLAYERS, Resources, Scope};
use crate::game::Act;
use twinscape::Result;
use twinscape::input::{ActionEvent, Combo, Combos};
use twinscape::sim::{System, Systems};

pub fn systems() -> Systems<Resources> {
    System::new::<(&mut Mind, &mut Progress, &mut Agent)>("possess", possess)
        >> System::new::<(&Mind, &mut Agent, &mut Intent)>("intend", intend)
}

pub fn combos(tuning: &Tuning) -> Result<Combos<Act, Gesture, State>> {
    let down = ActionEvent::down;
    let up = ActionEvent::up;
    let window = tuning.combo_ticks as u64;
    Combos::new([Act::Left, Act::Right].into_iter().flat_map(|forward| {
        [
            Combo::new([down(forward), up(forward), down(forward)], window, Gesture::Run, State::Run),
            Combo::new([down(Act::Down), down(forward), down(Act::Ability)], window, Gesture::Vault, State::Jump),
        ]
    }))
}

/// Also begins the tick: the last one's cues are over.
fn possess(scope: &Scope) {
    let resources = scope.resources;
    scope.query::<&mut Agent>().iter().for_each(|agent| agent.cues = 0);
    scope.query::<&mut Progress>().iter().for_each(|progress| progress.cues = 0);

    let count = resources.agents.len() as u8;
    for (player, &id) in resources.minds.iter().enumerate() {
        let taken = resources
            .minds
            .get((player + 1) % MOST_PLAYERS)
            .and_then(|&other| scope.get::<&Mind>(other))
            .map(|other| other.agent);
        let Some(mut mind) = scope.get::<&mut Mind>(id) else { continue };
        let actions = &resources.players[player].actions;
        mind.wants_switch = actions.just_pressed(Act::Switch);

        let free = |number: &u8| *number <= count && Some(*number) != taken;
        let around = |step: u8| (1..=count).map(|turn| (mind.agent + count - 1 + turn * step) % count + 1).find(free);
        let asked = (1..).zip(Act::POSSESS).find(|(_, action)| actions.just_pressed(*action)).map(|(number, _)| number);
        let chosen = match (actions.just_pressed(Act::Next), actions.just_pressed(Act::Previous)) {
            (true, false) => around(1),
            (false, true) => around(count - 1),
            _ => asked.filter(free),
        };
        if let Some(number) = chosen.filter(|&number| number != mind.agent) {
            mind.agent = number;
            if let Some(mut agent) = scope.get::<&mut Agent>(resources.agents[usize::from(number) - 1]) {
                agent.cues |= Cue::Possess.bit();
            }
        }
    }
}

fn intend(scope: &Scope) {
    for (agent, intent) in &mut scope.query::<(&mut Agent, &mut Intent)>() {
        let mind = scope.query::<&Mind>().iter().find(|mind| mind.agent == agent.number).copied();
        let Some(player) = mind.map(|mind| &scope.resources.players[usize::from(mind.player)]) else {
            *intent = Intent::default();
            continue;
        };
        let actions = &player.actions;
        let wanted = |(gesture, _): &(Gesture, State)| *gesture != Gesture::Run || !actions.active(Act::Steady);
        let (gesture, gesture_state) = player.gesture.filter(wanted).unwrap_or_default();
        *intent = Intent {
            direction: i8::from(actions.active(Act::Right)) - i8::from(actions.active(Act::Left)),

            jump: actions.just_pressed(Act::Jump),
            jump_held: actions.active(Act::Jump),
            down_held: actions.active(Act::Down),
            run_held: actions.active(Act::Run),
            interact: actions.just_pressed(Act::Interact),
            ability: actions.just_pressed(Act::Ability),
            gesture,
            gesture_state,
            padding: [0; 3],
        };
        if intent.direction != 0 && !matches!(agent.state, State::Dash | State::Chop | State::Lost) {
            agent.facing = intent.direction;
        }
    }
}
