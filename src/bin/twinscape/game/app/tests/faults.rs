use super::*;
use crate::support::window::{resize, screenshot, set_hint};
use twinscape::sim::Simulation;

/// After a fault in mid-level the state and the picture are the same, frames are shown, and keys still work.
fn survives(fault: impl FnOnce(&mut Rig)) {
    let mut rig = Rig::on_level("two-of-us");
    rig.x("keydown d, key r, keyup d");
    let hash = rig.app.stage().hash();
    let picture = rig.app.picture().unwrap();
    fault(&mut rig);
    (0..3).for_each(|_| _ = rig.app.frame(Duration::ZERO).unwrap());
    assert_eq!(rig.app.stage().hash(), hash);
    assert_eq!(rig.app.picture().unwrap(), picture);
    let x = rig.agent_x();
    rig.x("mousemove 640 360, keydown d, key space");
    assert!(rig.agent_x() > x && rig.app.picture().unwrap() != picture);
}

/// The last column in which the display does not show the game's picture at twice its size, away from the pointer.
fn last_covered_column(rig: &Rig) -> Option<u32> {
    let shown = screenshot();
    let picture = rig.app.picture().unwrap();
    (0..1280).rfind(|&x| (0..640).any(|y| shown.pixel(x, y) != picture.pixel(x / 2, y / 2)))
}

#[test]
fn play_goes_on_after_wgpu_has_refused_a_call() {
    if has_own_display() {
        survives(|rig| {
            let usage = wgpu::BufferUsages::empty();
            let unusable = wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false };
            drop(rig.app.gpu().device().create_buffer(&unusable));
        });
    }
}

#[test]
fn play_goes_on_after_the_device_is_destroyed() {
    if has_own_display() {
        survives(|rig| {
            for _ in 0..2 {
                rig.app.gpu().device().destroy();
                (0..3).for_each(|_| _ = rig.app.frame(Duration::ZERO).unwrap());
            }
            assert_eq!(last_covered_column(rig), None);
        });
    }
}

#[test]
fn play_goes_on_through_a_storm_of_resizes() {
    if has_own_display() {
        survives(|rig| {
            let mut random = fastrand::Rng::with_seed(3);
            let sizes: Vec<[u32; 2]> = (0..40).map(|_| [random.u32(1..900), random.u32(1..600)]).collect();
            for (index, size) in sizes.into_iter().chain([[0, 0], [1, 1], [9000, 2], [1280, 720]]).enumerate() {
                resize(size);
                if index % 3 != 1 {
                    rig.app.frame(Duration::ZERO).unwrap();
                }
            }
            rig.app.window.set_fullscreen(true).unwrap();
            rig.app.frame(Duration::ZERO).unwrap();
            rig.app.window.set_fullscreen(false).unwrap();
        });
    }
}

#[test]
fn a_minimised_game_pauses_shows_nothing_and_comes_back_as_it_was() {
    if has_own_display() {
        let mut rig = Rig::on_level("two-of-us");
        rig.x("keydown d, key r, search --name Twinscape windowunmap --sync, keyup d");
        let hash = rig.app.stage().hash();
        let x = rig.agent_x();
        rig.frames(10);
        assert_eq!((rig.page(), rig.app.window.frame(|_| Ok(())).unwrap()), (Some(Page::Pause), false));
        rig.x("search --name Twinscape windowmap --sync windowfocus --sync");
        assert_eq!((rig.app.stage().hash(), rig.app.window.frame(|_| Ok(())).unwrap()), (hash, true));
        rig.x("key Escape, keydown d, key space");
        assert!(rig.page().is_none() && rig.agent_x() > x);
    }
}

#[test]
fn play_goes_on_when_the_desktop_changes_its_scale() {
    if has_own_display() {
        let settings = tempfile::NamedTempFile::new().unwrap();
        let set_scale =
            |scale: u32| std::fs::write(settings.path(), format!("Gdk/WindowScalingFactor {scale}\n")).unwrap();
        set_scale(1);
        let mut desktop = std::process::Command::new("xsettingsd")
            .arg("-c")
            .arg(settings.path())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = std::io::BufRead::lines(std::io::BufReader::new(desktop.stderr.take().unwrap()));
        assert!(said.any(|line| line.unwrap().contains("Took ownership")));
        survives(|rig| {
            set_scale(2);
            let hang_up = format!("kill -HUP {}", desktop.id());
            assert!(std::process::Command::new("sh").args(["-c", &hang_up]).status().unwrap().success());
            assert!((0..100).any(|_| rig.app.frame(Duration::ZERO).is_ok() && rig.app.window.scale() == 2.0));
        });
        desktop.kill().and_then(|()| desktop.wait()).unwrap();
    }
}

#[test]
fn a_device_that_fails_every_time_ends_the_game_with_its_error() {
    if has_own_display() {
        let mut window = Rig::on_level("first-light").app.window;
        let outcomes = (0..10).map(|_| {
            window.gpu().device().destroy();
            window.frame(|_| Ok(())).and_then(|_| window.recover())
        });
        let outcomes: Vec<_> = outcomes.collect();
        assert!(
            outcomes[0] == Ok(true) && matches!(outcomes[9], Err(ref lost) if lost.is_device_lost()),
            "{outcomes:?}"
        );
    }
}

#[test]
fn on_a_dense_screen_the_picture_is_the_same_and_the_overlay_is_scaled() {
    if has_own_display() {
        let usual = Rig::on_level("first-light").app.picture().unwrap();
        set_hint("SDL_VIDEO_X11_SCALING_FACTOR", "2");
        let mut rig = Rig::on_level("first-light");
        assert_eq!((rig.app.window.scale(), rig.app.picture().unwrap()), (2.0, usual));
        rig.x("key F1");
        std::thread::sleep(Duration::from_millis(300));
        rig.frames(3);
        // It is about 370 points wide.
        assert!(last_covered_column(&rig).is_some_and(|edge| (700..860).contains(&edge)));
        // The overlay is taller than this screen's 360 points, so it stands at the top. Unscaled, this is "Overdraw".
        rig.click_overlay([200, 102]);
        assert!(rig.app.overlay.boxes);
    }
}

#[test]
fn with_no_audio_device_the_game_runs_silent() {
    if has_own_display() {
        set_hint("SDL_AUDIO_DRIVER", "none-such");
        survives(|_| {});
    }
}
