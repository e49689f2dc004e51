use std::collections::HashSet;

use glam::IVec2;

use super::*;
use crate::game::app::demonstration::Demonstration;
use crate::game::app::saves::BestTimes;
use crate::game::app::session::Scene;
use crate::game::journey::JOURNEY;
use crate::game::present::Ghost;
use crate::game::scenery::CHAPTERS;
use crate::game::{campaign, verify};
use twinscape::sim::Simulation;

fn stop(name: &str) -> &'static crate::game::journey::Stop {
    JOURNEY.stop(name).unwrap()
}

fn played(name: &str, script: &str) -> Stage {
    verify::play(Stage::begin(&Level::find(name).unwrap().layout).unwrap(), &script.parse().unwrap(), &[])
}

#[test]
fn a_level_won_in_the_first_release_stays_won_and_open_and_keeps_its_time() {
    for entry in campaign::entries().take(24) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("progress.toml"), format!("version = 1\n[best_ticks]\n{} = 61", entry.name))
            .unwrap();
        let mut saves = Saves::open(folder.path().to_owned());
        let stop = stop(entry.name);
        let times = world_map::times(stop, &saves.best_times).unwrap();
        assert!(saves.best_times.is_won(stop) && saves.best_times.is_open(stop) && times.contains("Best 0:01.01"));
        assert_eq!(times.contains("earlier version"), stop.revision > 0);
        saves.save_time(&stop.key(stop.revision), 900);
        let reopened = Saves::open(folder.path().to_owned()).best_times;
        assert_eq!(
            (reopened.best(entry.name), reopened.present(stop)),
            (Some(61), Some(if stop.revision > 0 { 900 } else { 61 }))
        );
    }
}

#[test]
fn the_main_path_alone_leads_to_the_end_and_four_directions_reach_every_open_stop() {
    let mut best_times = BestTimes::default();
    for next in JOURNEY.main_path() {
        assert_eq!(best_times.next(), Some(next));
        assert_eq!(JOURNEY.main_path().filter(|stop| best_times.is_open(stop)).count(), (next.rank + 2).min(24));
        let open = || JOURNEY.stops().filter(|stop| best_times.is_open(stop));
        for start in open() {
            let mut reached = HashSet::from([&start.name]);
            let mut left = vec![start];
            while let Some(from) = left.pop() {
                let steps =
                    [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|way| world_map::towards(from, way, open()));
                left.extend(steps.into_iter().flatten().filter(|stop| reached.insert(&stop.name)));
            }
            assert_eq!(reached.len(), open().count(), "from {}", start.name);
        }
        best_times.add(&next.key(next.revision), 5);
    }
    assert!(best_times.next().is_some_and(|stop| stop.is_optional() && best_times.is_open(stop)));
}

#[test]
fn a_ghost_leaves_out_what_was_rewound_and_retried() {
    let layout = Level::find("assets/levels/template.tmx").unwrap().layout;
    let ghost = |script: &str| Ghost::of(&layout, &script.parse().unwrap()).unwrap();
    let clean = ghost("80 right\n1 interact\n200 right");
    let messy = ghost("50 left\n1 retry\n40 right\n30 jump\n30 rewind right\n40 right\n1 interact\n200 right");
    assert!(
        clean.at(150).is_some()
            && (0..400).all(|clock| clean.at(clock).map(|(_, at)| at) == messy.at(clock).map(|(_, at)| at))
    );
    assert_eq!(ghost("80 right").at(5), None);
}

#[test]
fn asking_for_the_next_part_again_and_again_leads_through_every_level() {
    for entry in campaign::entries() {
        let solution = entry.solution().unwrap();
        let mut player = Stage::begin(&entry.load().unwrap().layout).unwrap();
        for _ in 0..30 {
            let mut shown = Demonstration::new(&solution, &player).unwrap();
            assert!(
                shown.stage.ticks >= player.ticks || !player.is_at_rest(),
                "{} goes back at {}",
                entry.name,
                player.ticks
            );
            while shown.tick() {}
            player = shown.stage;
            if player.progress().won {
                break;
            }
        }
        assert!(player.progress().won, "{}", entry.name);
    }
    let fresh = Demonstration::new(
        &campaign::find("two-of-us").unwrap().solution().unwrap(),
        &played("two-of-us", "5 left\n900"),
    );
    assert!(fresh.unwrap().stage.ticks.0 < 60);
}

#[test]
fn each_chapters_two_arrangements_are_as_long_and_as_loud_do_not_clip_and_loop_without_a_click() {
    let heard = |name: String| {
        let mut mixer = twinscape::sound::Mixer::new(22_050);
        mixer.play(&sound::load(&name).unwrap(), 1.0);
        let mut frames = vec![[0.0; 2]; 70 * 22_050];
        mixer.fill(&mut frames);
        frames.truncate(frames.iter().rposition(|frame| frame[0] != 0.0).unwrap() + 1);
        frames.into_iter().map(|[left, _]| left).collect::<Vec<f32>>()
    };
    let mut starts = HashSet::new();
    for chapter in CHAPTERS {
        let both = ["a", "b"].map(|reality| heard(format!("{chapter}_{reality}")));
        assert!(both[0].len() > 45 * 22_050 && both[0].len().abs_diff(both[1].len()) < 3, "{chapter}");
        for tune in both {
            let decibels = 10.0 * (tune.iter().map(|&it| f64::from(it * it)).sum::<f64>() / tune.len() as f64).log10();
            let usual_step = tune.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f32>() / tune.len() as f32;
            assert!(
                (-27.0..-22.0).contains(&decibels) && tune.iter().all(|it| it.abs() < 0.36),
                "{chapter} {decibels}"
            );
            assert!((tune[0] - tune[tune.len() - 1]).abs() < 3.0 * usual_step, "{chapter}");
            assert!(starts.insert(tune[5000..5009].iter().map(|it| it.to_bits()).collect::<Vec<_>>()));
        }
    }
}

#[test]
fn keys_alone_skip_the_opening_ask_for_hints_win_race_the_ghost_and_cross_the_map() {
    if !has_own_display() {
        return;
    }
    let mut rig = Rig::new(StartScreen::Title);
    rig.x("key Return");
    assert_eq!(rig.app.session.caption(), JOURNEY.opening.first().map(String::as_str));
    rig.x("key space");
    assert_eq!(rig.page(), Some(Page::Story(0)));
    rig.x("key Return, key Escape, key Down, key Down, key Return, key Down, key Return");
    assert_eq!((rig.page(), rig.app.session.hints_given), (Some(Page::Hints), 2));
    let hash = rig.app.stage().hash();
    rig.x("key Return");
    while rig.page() == Some(Page::Ghost) {
        rig.app.frame(TICK * 8).unwrap();
    }
    assert!(rig.app.session.demonstration.as_ref().unwrap().stage.ticks.0 > 200 && rig.app.stage().hash() == hash);

    rig.x("key Escape, key Escape, key r, keydown d");
    while rig.page().is_none() {
        assert!(rig.app.stage().ticks.0 < 3000);
        for step in ["keydown space", "keyup space"] {
            run("xdotool", step);
            rig.app.frame(TICK * 8).unwrap();
        }
    }
    let clock = rig.app.stage().progress().clock;
    rig.x("keyup d, key Return");
    assert_eq!(rig.app.world_map.as_ref().map(|map| map.focus.rank), Some(1));
    rig.x("key Left, key Return");
    let ghost = &rig.app.session.presenter.ghost;
    assert!(rig.page().is_none() && ghost.at(clock).is_some() && ghost.at(clock + 1).is_none());
    rig.app.adjust(Setting::Ghost, 0).unwrap();
    assert_eq!(rig.app.session.presenter.ghost.at(1), None);
}

#[test]
fn the_opening_ends_by_itself_and_the_ending_by_letting_the_day_go() {
    if !has_own_display() {
        return;
    }
    let mut rig = Rig::new(StartScreen::Title);
    rig.app.play_scene(Scene::Opening).unwrap();
    let frames = (0..100).take_while(|_| rig.app.frame(TICK * 8).is_ok() && rig.app.session.scene.is_some()).count();
    assert!((40..80).contains(&frames) && rig.app.session.stop == JOURNEY.main_path().next());

    rig.app.play_scene(Scene::Ending).unwrap();
    rig.x("keydown d");
    while rig.agent_x() < 300 {
        assert!(rig.app.stage().ticks.0 < 3000);
        for step in ["keydown space", "keyup space"] {
            run("xdotool", step);
            rig.app.frame(TICK * 8).unwrap();
        }
    }
    rig.x("keyup d, key r");
    assert!((0..60).any(|_| rig.app.frame(TICK * 8).is_ok() && rig.page() == Some(Page::Credits)));
}

#[test]
fn the_pause_menu_lists_every_control_and_a_pad_has_all_but_the_numbers() {
    let listed: String = menus::control_card::ROWS.map(|(_, text)| text).concat().replace("how_to_run", "run");
    let bindings = crate::game::controls::defaults().unwrap();
    use twinscape::input::{Action, Device};
    for &action in Act::ALL.iter().filter(|action| action.is_played() && !Act::POSSESS.contains(action)) {
        assert!(listed.contains(&format!("{{{}}}", action.name())), "{action:?}");
        assert!(
            [Device::Keyboard, Device::Gamepad].iter().all(|&it| bindings.command(0, action).on(it).next().is_some())
        );
    }
}

#[test]
fn a_version_1_ghost_opens_and_only_a_better_run_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("ghosts")).unwrap();
    let saved = std::fs::read_to_string("tests/fixtures/v1/ghost.toml").unwrap();
    std::fs::write(
        folder.path().join("ghosts/x.toml"),
        format!("\u{feff}{}", saved.to_uppercase().replace('\n', "\r\n")),
    )
    .unwrap();
    let mut saves = Saves::open(folder.path().to_owned());
    for (ticks, wanted) in [(999, 281), (9, 7)] {
        saves.save_run("x", ticks, "3 left\n4 2:jump\n");
        assert_eq!((saves.best_run("x").unwrap().length().0, saves.messages.len()), (wanted, 0));
    }
}
