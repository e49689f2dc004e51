use super::*;
use crate::game::campaign;
use crate::support::window::{VirtualPad, set_hint};
use twinscape::input::PadButton;
use twinscape::sim::{Recording, Simulation};

/// What wgpu allocates for a presented frame with a compute pass and two render passes, pinned so that it cannot creep.
const WGPU_BUDGET: u64 = 130;
/// The same with the light map's pass and uploads.
const LIT_WGPU_BUDGET: u64 = 175;

#[test]
fn a_pad_alone_plays_from_the_title_screen_to_a_saved_best_time() {
    if has_own_display() {
        let mut rig = Rig::new(StartScreen::Title);
        let pad = VirtualPad::attach("pad");
        let tap = |rig: &mut Rig, button: PadButton, ticks: u32| {
            for down in [true, false] {
                pad.set(button, down);
                rig.app.frame(TICK * ticks).unwrap();
            }
        };
        rig.frames(2);
        (0..3).for_each(|_| tap(&mut rig, PadButton::South, 1));
        assert_eq!((rig.page(), rig.app.session.stop.map(|stop| stop.rank)), (None, Some(0)));
        tap(&mut rig, PadButton::RightShoulder, 1);
        assert_eq!(rig.app.captions.label(0, Act::Switch), "RB");
        pad.lean(1.0);
        while rig.page().is_none() {
            assert!(rig.app.stage().ticks.0 < 3000);
            tap(&mut rig, PadButton::South, 8);
        }
        assert_eq!(rig.page(), Some(Page::Won(None)));
        assert!(rig.file("progress.toml").contains(&format!("first-light = {}", rig.app.stage().progress().clock)));
        tap(&mut rig, PadButton::South, 1);
        assert_eq!(rig.page(), Some(Page::Map));
        tap(&mut rig, PadButton::South, 1);
        assert_eq!(rig.app.session.stop.map(|stop| stop.rank), Some(1));
        drop(pad);
        rig.frames(2);
        assert_eq!(rig.page(), Some(Page::Pause));
    }
}

#[test]
fn the_steady_game_frame_allocates_nothing_in_our_code() {
    let steps_and_budgets = [(1, WGPU_BUDGET), (2, LIT_WGPU_BUDGET)];
    for (steps, budget) in has_own_display().then_some(steps_and_budgets).into_iter().flatten() {
        let entry = campaign::find("all-of-us").unwrap();
        let recording = tempfile::NamedTempFile::new().unwrap();
        let level = Box::new(entry.load().unwrap());
        let script = Some(entry.solution().unwrap());
        let mut rig = Rig::new(StartScreen::Level { level, script, record: Some(recording.path()) });
        (0..steps).for_each(|_| rig.app.adjust(Setting::Light, 1).unwrap());
        rig.frames(2);
        assert_eq!(rig.app.stats().lights > 0, budget == LIT_WGPU_BUDGET);
        let mut wgpu = Vec::new();
        while rig.app.running {
            // Waiting keeps wgpu's count from depending on how many frames happen to be in flight.
            let (allocations, shown) =
                Allocations::during(|| rig.app.frame(TICK * 5).and_then(|_| rig.app.gpu().finish()));
            shown.unwrap();
            assert_eq!(allocations.own, 0, "at tick {}", rig.app.stage().ticks);
            wgpu.push(allocations.wgpu);
        }
        wgpu.sort_unstable();
        assert!(rig.app.stage().progress().won && (1..=budget).contains(&wgpu[wgpu.len() / 2]), "{wgpu:?}");
    }
}

#[test]
fn a_recording_made_with_keys_pauses_rewinds_and_retries_plays_back_and_seeks() {
    if has_own_display() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut rig = Rig::new(StartScreen::Level {
            level: Box::new(Level::find("1").unwrap()),
            script: None,
            record: Some(file.path()),
        });
        rig.x("keydown d, key space, key Escape, keyup d, key Escape");
        rig.frames(30);
        let still = rig.agent_x();
        rig.frames(5);
        assert_eq!(rig.agent_x(), still, "a key that went up during the pause is up");
        rig.x("key r, keydown z, keyup z, key t, keydown a");
        rig.app.session.finish_recording().unwrap();
        let hash = rig.app.stage().hash();
        let length = rig.app.stage().ticks;
        let playback = Playback::new(Recording::open(file.path()).unwrap()).unwrap();
        rig.app.begin(Session::replay(playback).unwrap()).unwrap();
        rig.x("keyup a, key space");
        let paused_at = rig.app.stage().ticks.0;
        rig.x("key Right, key Right, key Left");
        assert_eq!(rig.app.stage().ticks.0, paused_at + 1);
        rig.x("key Up");
        assert_eq!((rig.app.stage().hash(), rig.app.stage().ticks), (hash, length));
    }
}

#[test]
fn on_azerty_keys_work_by_place_and_hints_show_the_layouts_letters() {
    if has_own_display() {
        run("setxkbmap", "fr");
        let mut rig = Rig::on_level("two-of-us");
        run("xdotool", "key Shift_L");
        run("setxkbmap", "fr");
        let start = rig.agent_x();
        // X key codes: 11 and 10 lie where 2 and 1 do on QWERTY, and 38, 40 and 25 where A, D and W do.
        rig.x("key 11, key 10, keydown 40, keyup 40");
        let right = rig.agent_x();
        rig.x("keydown 38, keydown 25");
        rig.frames(9);
        let body = rig.app.stage().get::<Body>(rig.app.stage().resources.agents[0]);
        assert!(right > start && body.speed[0] < 0 && !body.grounded);
        assert_eq!(
            [Act::Left, Act::Possess1, Act::Peek].map(|action| rig.app.captions.label(0, action)),
            ["Q", "&", "A"]
        );
    }
}

#[test]
fn the_overlay_takes_keys_text_and_pointer_from_the_game_until_it_gives_them_back() {
    if has_own_display() {
        let mut rig = Rig::on_level("first-light");
        let start = rig.agent_x();
        let boxes = [60, 107];
        let entities = [60, 547];
        let filter = [100, 568];
        rig.x("key F1, keydown d, keyup d");
        [boxes, entities, filter].into_iter().for_each(|place| rig.click_overlay(place));
        rig.x("type wadx, key BackSpace");
        assert_eq!((rig.agent_x(), rig.app.overlay.boxes, rig.app.overlay.filter.as_str()), (start, true, "wad"));
        rig.x("key F1, keydown d, keyup d");
        rig.click_overlay(boxes);
        assert_eq!(
            (rig.agent_x() > start, rig.app.overlay.boxes, rig.app.overlay.filter.as_str()),
            (true, true, "wad")
        );
        assert!(rig.app.stats().gpu_times.is_some_and(|times| times.render > Duration::ZERO));
    }
}

#[test]
fn the_mouse_alone_changes_an_option_and_a_clash_is_swapped_or_refused() {
    if has_own_display() {
        let mut rig = Rig::new(StartScreen::Title);
        rig.x("mousemove 640 372, click 1");
        assert_eq!(rig.page(), Some(Page::Options));
        rig.x("mousemove 724 172, click 1");
        assert!(rig.file("settings.toml").contains("music_volume = 60"));
        rig.x("click 4, click 4, key Return, key Down, key Down, key Return, key d");
        assert_eq!(rig.page(), Some(Page::Clash));
        rig.x("key Return");
        assert!(
            rig.file("bindings.toml").contains("left = [\"d\", \"left\",")
                && rig.file("bindings.toml").contains("right = [\"a\", \"right\",")
        );
        rig.x("key Return, key F1, key Return");
        assert!(rig.app.saves.messages[0].contains("locked"), "{:?}", rig.app.saves.messages);
        rig.x("click 3, click 3");
        assert_eq!(rig.page(), Some(Page::Title));
    }
}

#[test]
fn a_level_file_is_reloaded_when_saved_and_a_broken_save_keeps_it_running() {
    if has_own_display() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.tmx");
        let assets = format!("\"{}/assets/", env!("CARGO_MANIFEST_DIR"));
        let template = std::fs::read_to_string("assets/levels/template.tmx").unwrap().replace("\"../", &assets);
        std::fs::write(&path, &template).unwrap();
        let mut rig = Rig::on_level(path.to_str().unwrap());
        let mut after_saving = |name: &str, content: &str| {
            std::fs::write(folder.path().join(name), content).unwrap();
            for _ in 0..3 {
                std::thread::sleep(Duration::from_millis(220));
                rig.frames(1);
            }
            (rig.app.session.last_error.clone().unwrap_or_default(), rig.app.session.presenter.title.clone())
        };
        assert!(
            matches!(after_saving("mine.tmx", &template[..900]), (error, title) if error.contains("mine.tmx") && title == "Template")
        );
        assert_eq!(
            after_saving("mine.tmx", &template.replace("Template", "Mended")),
            (String::new(), "Mended".to_owned())
        );

        let needs_more = template.replace(
            "</map>",
            r#"<tileset firstgid="9000" source="more.tsx"/><objectgroup><object gid="9000"/></objectgroup></map>"#,
        );
        assert!(after_saving("mine.tmx", &needs_more).0.contains("more.tsx"));
        let more = r#"<tileset name="more" tilewidth="16" tileheight="16"/>"#;
        assert_eq!(after_saving("more.tsx", more), (String::new(), "Template".to_owned()));
    }
}

/// What the audio device is given in the second after `keys`, with one of the two volumes at 0.
fn heard(music: f32, keys: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    set_hint("SDL_AUDIO_DRIVER", "disk");
    set_hint("SDL_AUDIO_DISK_OUTPUT_FILE", file.path().to_str().unwrap());
    let mut rig = Rig::on_level("first-light");
    rig.app.sound.set_volumes(music, 1.0 - music);
    rig.frames(60);
    std::thread::sleep(Duration::from_secs(1));
    let before = file.as_file().metadata().unwrap().len() as usize;
    rig.x(keys);
    std::thread::sleep(Duration::from_secs(1));
    drop(rig);
    std::fs::read(file.path()).unwrap().split_off(before)
}

#[test]
fn music_and_cues_reach_the_audio_device() {
    if has_own_display() {
        let sounding = |music, keys| heard(music, keys).iter().filter(|&&byte| byte != 0).count();
        assert!(sounding(1.0, "key c") > 10_000);
        assert!(sounding(0.0, "key r") > 10_000);
        assert_eq!(sounding(0.0, "key c"), 0);
    }
}

#[test]
fn a_pause_does_not_repeat_the_last_ticks_particles() {
    if has_own_display() {
        let mut rig = Rig::on_level("first-light");
        rig.frames(30);
        run("xdotool", "keydown space");
        rig.frames(1);
        rig.app.open(Page::Pause).unwrap();
        let at_first = rig.app.frame(Duration::ZERO).map(|_| rig.app.stats().dynamic_tiles).unwrap();
        rig.frames(90);
        assert!(rig.app.stats().dynamic_tiles < at_first, "the dust of the jump has settled");
    }
}

#[test]
fn escape_cancels_the_prompt_for_a_control_and_leaves_the_menu_open() {
    if has_own_display() {
        let mut rig = Rig::on_level("first-light");
        let before = rig.app.input.bindings().clone();
        rig.app.open(Page::Controls).and_then(|()| rig.app.open(Page::Prompt(Act::Jump))).unwrap();
        rig.x("key Escape");
        assert_eq!(rig.page(), Some(Page::Controls));
        assert_eq!(rig.app.input.bindings().command(0, Act::Jump), before.command(0, Act::Jump));
    }
}
