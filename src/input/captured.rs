//! What a context that captures devices, such as a debug GUI's, took.

use super::Event;

const ROOM: usize = 1024;

/// What a capturing context took during one tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Captured {
    /// The events in order: the first 1,024, and after those only releases, in place of older events.
    pub events: Vec<Event>,
    /// The characters typed.
    pub text: String,
    /// How far the pointer moved in all.
    pub motion: [f32; 2],
}

impl Captured {
    pub(super) fn new() -> Self {
        Self { events: Vec::with_capacity(ROOM), text: String::with_capacity(ROOM), motion: [0.0; 2] }
    }

    pub(super) fn clear(&mut self) {
        self.events.clear();
        self.text.clear();
        self.motion = [0.0; 2];
    }

    pub(super) fn take(&mut self, event: Event) {
        let is_release = |event: &Event| matches!(event, Event::Key { down: false, .. } | Event::MouseButton(_, false));
        if self.events.len() == ROOM && is_release(&event) {
            self.events.remove(self.events.iter().position(|old| !is_release(old)).unwrap_or(0));
        }
        if self.events.len() < ROOM {
            self.events.push(event);
        }
        match event {
            Event::Text(letter) if self.text.len() + letter.len_utf8() <= ROOM => self.text.push(letter),
            Event::MouseMotion { delta, .. } => self.motion = [self.motion[0] + delta[0], self.motion[1] + delta[1]],
            _ => {}
        }
    }
}
