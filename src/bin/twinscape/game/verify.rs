//! Proves that a level can be won, and only by its idea.

use super::rules::Stage;
use super::rules::components::Ability;
use super::rules::layout::{Kind, Layout};
use super::{Act, Level};
use twinscape::Result;
use twinscape::files;
use twinscape::sim::{Script, Simulation};

/// Plays a script until it ends or the level is won, leaving out the actions in `muted`.
pub fn play(mut stage: Stage, script: &Script<Act>, muted: &[Act]) -> Stage {
    let mut events = Vec::new();
    while stage.ticks < script.length() && !stage.progress().won {
        events.clear();
        events.extend(script.events_after(stage.ticks).filter(|own| !muted.contains(&own.event.action)));
        stage.step(&events);
    }
    stage
}

/// The mechanics that a level can be about, each with its ability if it is one.
pub fn features() -> impl Iterator<Item = (&'static str, Ability)> {
    let others = ["jump", "run", "reality", "possess", "stack", "carry", "switch", "plate"];
    let abilities = Ability::NAMED.into_iter().filter(|(_, ability)| *ability != Ability::None);
    others.map(|name| (name, Ability::None)).into_iter().chain(abilities)
}

/// The layout with a mechanic taken out, and the actions that go with it.
pub fn without(feature: &str, layout: &Layout) -> Result<(Layout, Vec<Act>)> {
    let (name, ability) = files::choose("feature", feature, features().map(|named| (named.0, named)))?;
    let mut layout = layout.clone();
    let mut muted = Vec::new();
    match name {
        "jump" => muted.push(Act::Jump),
        "reality" => muted.push(Act::Switch),
        "possess" => muted.extend(Act::POSSESS.into_iter().chain([Act::Next, Act::Previous])),
        "run" => layout.tuning.run_speed = layout.tuning.walk_speed,
        "stack" => layout.tuning.stacking = 0,
        "carry" => layout.tuning.carrying = 0,
        _ => {}
    }
    for thing in &mut layout.things {
        match (&mut thing.kind, name) {
            (Kind::Switch { targets }, "switch") | (Kind::Plate { targets }, "plate") => targets.clear(),
            (Kind::Node { abilities }, _) => {
                *abilities = abilities.map(|given| if given == ability { Ability::None } else { given })
            }
            _ => {}
        }
    }
    Ok((layout, muted))
}

/// Whether holding right and jumping, at any of several rhythms, wins within a minute.
pub fn is_won_by_hopping(layout: &Layout) -> Result<bool> {
    let start = Stage::without_history(layout)?;
    for (held, rest) in [(1, 1), (8, 4), (16, 2), (30, 1), (25, 20), (20, 45)] {
        let hops = format!("{held} right jump\n{rest} right\n").repeat(3600 / (held + rest));
        if play(start.fork(), &hops.parse()?, &[]).progress().won {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Checks that `solution` wins, and fails without each featured mechanic. Returns the won stage.
pub fn verify(level: &Level, solution: &Script<Act>, may_be_trivial: bool) -> Result<Stage> {
    let stage = play(Stage::begin(&level.layout)?, solution, &[]);
    if !stage.progress().won {
        bail!("its solution does not win");
    }
    if level.features.is_empty() {
        bail!("its map has no \"features\" property");
    }
    for feature in &level.features {
        let (layout, muted) = without(feature, &level.layout)?;
        if play(Stage::begin(&layout)?, solution, &muted).progress().won {
            bail!("its solution wins without \"{feature}\"");
        }
    }
    if !may_be_trivial && is_won_by_hopping(&level.layout)? {
        bail!("holding right and jumping wins it");
    }
    Ok(stage)
}
