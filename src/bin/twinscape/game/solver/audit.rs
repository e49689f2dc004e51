//! Looks for ways to win a level without its idea, and for parts of it that no way needs.

use twinscape::Result;
use twinscape::sim::{Script, Simulation};

use super::{Budget, Report, Verdict, solve};
use crate::game::rules::REACH;
use crate::game::rules::Stage;
use crate::game::rules::components::{Agent, Body, Cue, Gate, Sensor, Tree};
use crate::game::rules::layout::{Kind, Layout, Thing};
use crate::game::{Act, Level, verify};

pub struct Audit {
    /// The search without each of the level's features.
    pub searches: Vec<(String, Report)>,
    /// The things that none of the solutions touches: the author's, or else the search's own, and those without a feature.
    pub untouched: Vec<Thing>,
}

/// Each search gets the whole `budget`. `progress` is told which one runs, and its states so far.
pub fn audit(
    level: &Level,
    solution: Option<&Script<Act>>,
    budget: Budget,
    mut progress: impl FnMut(&str, u64),
) -> Result<Audit> {
    let mut touched = vec![false; level.layout.things.len()];
    solution.map_or(Ok(()), |script| mark_touched(&level.layout, script, &mut touched))?;
    let mut searches = Vec::new();
    for feature in level.features.iter().map(Some).chain(solution.is_none().then_some(None)) {
        let whole = || Ok((level.layout.clone(), Vec::new()));
        let (layout, muted) = feature.map_or_else(whole, |feature| verify::without(feature, &level.layout))?;
        let report =
            solve(&layout, &muted, budget, |states| progress(feature.map_or("nothing", String::as_str), states))?;
        if let Verdict::Won { script, .. } = &report.verdict {
            mark_touched(&layout, &script.parse()?, &mut touched)?;
        }
        searches.extend(feature.map(|feature| (feature.clone(), report)));
    }
    let is_solved = touched.contains(&true);
    let things = level.layout.things.iter().zip(touched);
    let untouched = things.filter(|(thing, touched)| is_solved && !touched && !matches!(thing.kind, Kind::Sign { .. }));
    Ok(Audit { searches, untouched: untouched.map(|(thing, _)| thing.clone()).collect() })
}

/// A device counts once it has been worked, and a door, water or goal also once an agent has met it.
fn mark_touched(layout: &Layout, script: &Script<Act>, touched: &mut [bool]) -> Result<()> {
    let mut stage = Stage::without_history(&Layout { players: script.players(), ..layout.clone() })?;
    while stage.ticks < script.length() && !stage.progress().won {
        stage.step(&script.events_after(stage.ticks).collect::<Vec<_>>());
        let reality = stage.progress().reality();
        let mut agents = stage.world.query::<(&Agent, &Body)>();
        for ((thing, &id), touched) in layout.things.iter().zip(&*stage.resources.things).zip(&mut *touched) {
            let mut is_met = |cues: u32, reach: i32| {
                let is_near = |body: &Body| thing.area.overlaps(&body.area.widened(reach).moved(0, 1));
                thing.presence.includes(reality)
                    && agents.iter().any(|(agent, body)| agent.cues & cues == cues && is_near(body))
            };
            *touched |= match thing.kind {
                Kind::Switch { .. } | Kind::Plate { .. } => stage.get::<Sensor>(id).on,
                Kind::Node { .. } => is_met(Cue::Node.bit(), REACH),
                Kind::Tree => stage.get::<Tree>(id).fallen != 0,
                Kind::Door { .. } => stage.get::<Gate>(id).open != stage.get::<Gate>(id).open_at_rest || is_met(0, 1),
                // Water that nothing works is scenery or a hazard, which a solution is meant to keep out of.
                Kind::Water { .. } => {
                    let is_wired =
                        layout.things.iter().any(|it| it.kind.targets().iter().any(|&at| layout.things[at] == *thing));
                    !is_wired || stage.get::<Gate>(id).open != stage.get::<Gate>(id).open_at_rest
                }
                Kind::Agent { .. } => true,
                Kind::Goal | Kind::Sign { .. } => is_met(0, 0),
            };
        }
    }
    Ok(())
}
