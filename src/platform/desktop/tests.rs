//! Tests on real SDL events and a real surface.

use crate::Error;
use crate::input::*;
use crate::map::{Grid, TileMap};
use crate::platform::*;
use crate::render::{DynamicTiles, View};
use crate::support::adapter;
use crate::support::window::{VirtualPad, has_own_display};

fn open_window() -> Window {
    Window::open(&WindowOptions { software: adapter::is_software(), ..WindowOptions::new("test", [320, 200]) }).unwrap()
}

crate::actions! {
    enum Move { Right = "right", Jump = "jump" }
}

struct Rig {
    window: Window,
    input: Input<Move>,
}

impl Rig {
    fn new() -> Self {
        let mut bindings = Bindings::new(2);
        for player in 0..2 {
            bindings.bind(player, Move::Jump, Control::Button(PadButton::South)).bind(
                player,
                Move::Right,
                Control::Axis(PadAxis::LeftStickRight),
            );
        }
        let window = open_window();
        Self { window, input: Input::new(bindings) }
    }

    /// Whether each player is jumping after a tick.
    fn tick(&mut self) -> [bool; 2] {
        self.window.poll(|event| {
            if let WindowEvent::Input(event) = event {
                self.input.push(event);
            }
        });
        self.input.tick();
        [0, 1].map(|player| self.input.actions(player).active(Move::Jump))
    }
}

#[test]
fn a_pad_attached_before_the_start_works_whatever_its_id() {
    if has_own_display() {
        let sdl = sdl3::init().unwrap();
        let _joysticks = sdl.joystick().unwrap();
        drop(VirtualPad::attach("earlier"));
        let pad = VirtualPad::attach("pad");
        let mut rig = Rig::new();
        rig.tick();
        pad.set(PadButton::South, true);
        assert_eq!(rig.tick(), [true, false]);
        assert!(rig.input.pads(0).all(|(id, _)| id.0 > 1));
    }
}

#[test]
fn each_pad_moves_its_own_player_and_returns_to_them_after_being_removed() {
    if has_own_display() {
        let mut rig = Rig::new();
        let [first, second] = ["first", "second"].map(VirtualPad::attach);
        rig.tick();
        second.set(PadButton::South, true);
        assert_eq!(rig.tick(), [false, true]);
        drop((first, second));
        assert_eq!((rig.tick(), rig.input.interrupted()), ([false, false], true));
        let second = VirtualPad::attach("second");
        rig.tick();
        second.set(PadButton::South, true);
        assert_eq!(rig.tick(), [false, true]);
    }
}

#[test]
fn a_stick_that_trembles_at_the_dead_zone_is_one_press() {
    if has_own_display() {
        let mut rig = Rig::new();
        let mut events = Vec::new();
        let pad = VirtualPad::attach("pad");
        rig.tick();
        for lean in [0.3, 0.4, 0.31, 0.39, 0.28, 0.42, 0.33, 0.6] {
            pad.lean(lean);
            rig.tick();
            events.extend_from_slice(rig.input.events(0));
        }
        assert_eq!(events, [ActionEvent::down(Move::Right)]);
        assert!((0.4..0.6).contains(&rig.input.actions(0).value(Move::Right)));
    }
}

/// Whether a frame of a map is shown, on the device that the window has had all along.
fn shows_a_frame(window: &mut Window) -> bool {
    let map = TileMap::finite(Grid::default(), 1, 1).unwrap();
    assert_eq!(window.recover(), Ok(false));
    let mut renderer = window.renderer();
    window.frame(|target| renderer.render(target, &map, &DynamicTiles::new(), &View::whole(&map))).unwrap()
}

#[test]
fn a_surface_that_is_gone_is_replaced() {
    if has_own_display() {
        let mut window = open_window();
        for _ in 0..10 {
            window.surface = None;
            assert_eq!([shows_a_frame(&mut window), shows_a_frame(&mut window)], [false, true]);
        }
    }
}

/// X11 has no windows of zero size, as Windows does while one is minimised, so this asks for such frames directly.
#[test]
fn a_frame_of_no_size_is_skipped() {
    if has_own_display() {
        let mut window = open_window();
        let shown =
            [[0, 0], [0, 200], [320, 0], [320, 200]].map(|size| window.frame_of_size(size, |_| Ok(())).unwrap());
        assert_eq!(shown, [false, false, false, true]);
    }
}

#[test]
fn the_frame_after_any_number_of_failed_ones_is_shown() {
    if has_own_display() {
        let mut window = open_window();
        let failure = Error::Invalid("mine".to_owned());
        // More than a swapchain has images.
        for _ in 0..12 {
            assert_eq!(window.frame(|_| Err(failure.clone())), Err(failure.clone()));
        }
        assert!(shows_a_frame(&mut window));
    }
}

#[test]
fn a_hosts_mistake_comes_back_from_its_frame_and_the_device_stays() {
    if has_own_display() {
        let mut window = open_window();
        let device = window.gpu().device().clone();
        let usage = wgpu::BufferUsages::empty();
        let unusable = wgpu::BufferDescriptor { label: Some("mine"), size: 4, usage, mapped_at_creation: false };
        for _ in 0..10 {
            let mistake = window.frame(|_| {
                drop(device.create_buffer(&unusable));
                Ok(())
            });
            assert!(mistake.is_err_and(|cause| cause.to_string().contains("'mine'") && !cause.is_device_lost()));
            assert!(shows_a_frame(&mut window));
        }
    }
}
