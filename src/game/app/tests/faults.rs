use super::*;
use crate::platform::tests::{lose_surface, resize, set_hint};
use crate::sim::Simulation;

/// After a fault in mid-level the state and the picture are the same, frames are shown, and keys still work.
fn survives(fault: impl FnOnce(&mut Rig)) {
    let mut rig = Rig::on_level("two-of-us");
    rig.x("keydown d, key r, keyup d");
    let before = (rig.app.stage().hash(), rig.app.picture().unwrap());
    fault(&mut rig);
    (0..3).for_each(|_| _ = rig.app.frame(Duration::ZERO).unwrap());
    assert_eq!((rig.app.stage().hash(), rig.app.picture().unwrap()), before);
    let (x, picture) = (rig.agent_x(), before.1);
    rig.x("mousemove 640 360, keydown d, key space");
    assert!(rig.agent_x() > x && rig.app.picture().unwrap() != picture);
}

#[test]
fn play_goes_on_after_the_device_is_destroyed() {
    if has_own_display() {
        survives(|rig| {
            for _ in 0..2 {
                rig.app.gpu().device().destroy();
                (0..3).for_each(|_| _ = rig.app.frame(Duration::ZERO).unwrap());
            }
        });
    }
}

#[test]
fn play_goes_on_after_the_surface_is_lost() {
    if has_own_display() {
        survives(|rig| lose_surface(&mut rig.app.window));
    }
}

#[test]
fn play_goes_on_through_a_storm_of_resizes_which_outdate_the_surface() {
    if has_own_display() {
        survives(|rig| {
            let mut random = fastrand::Rng::with_seed(3);
            let sizes: Vec<[u32; 2]> = (0..40).map(|_| [random.u32(1..900), random.u32(1..600)]).collect();
            for (index, size) in sizes.into_iter().chain([[0, 0], [1, 1], [9000, 2], [1280, 720]]).enumerate() {
                resize(&mut rig.app.window, size);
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
fn on_a_dense_screen_the_picture_is_the_same_and_the_overlay_is_scaled() {
    if has_own_display() {
        let usual = Rig::on_level("first-light").app.picture().unwrap();
        set_hint("SDL_VIDEO_X11_SCALING_FACTOR", "2");
        let mut rig = Rig::on_level("first-light");
        assert_eq!((rig.app.window.scale(), rig.app.picture().unwrap()), (2.0, usual));
        rig.x("key F1");
    }
}

#[test]
fn with_no_audio_device_the_game_runs_silent() {
    if has_own_display() {
        set_hint("SDL_AUDIO_DRIVER", "none-such");
        survives(|_| {});
    }
}
