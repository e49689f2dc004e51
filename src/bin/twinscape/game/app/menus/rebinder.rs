//! The state of the controls menu: whose controls are shown, and the change that waits for an answer.

use crate::game::Act;
use crate::game::rules::RATE;
use twinscape::Result;
use twinscape::input::{Bindings, Clash, Control, ControlPrompt, Device, Input, Rebinding};

const PATIENCE_TICKS: u32 = 5 * RATE;

#[derive(Default)]
pub struct Rebinder {
    pub player: usize,
    pub on_pad: bool,
    prompt: ControlPrompt,
    waited: u32,
    pending: Option<Rebinding<Act>>,
}

pub enum Answer {
    Waiting,
    GaveUp,
    Clashes,
    Done(Bindings<Act>),
}

impl Rebinder {
    pub fn ask(&mut self) {
        self.prompt = ControlPrompt::default();
        self.waited = 0;
        self.pending = None;
    }

    /// The control that is pressed takes the place of the action's first one on that device. Escape cancels.
    pub fn listen(&mut self, input: &Input<Act>, action: Act) -> Result<Answer> {
        self.waited += 1;
        let Some(chord) = self.prompt.poll(input) else {
            return Ok(if self.waited > PATIENCE_TICKS { Answer::GaveUp } else { Answer::Waiting });
        };
        if chord.trigger() == Control::Key("escape".parse()?) {
            return Ok(Answer::GaveUp);
        }
        self.on_pad = chord.device() == Device::Gamepad;
        let mut change = Rebinding::new(input.bindings());
        let command = input.bindings().command(self.player, action);
        if command.chords.contains(&chord) {
            return Ok(Answer::GaveUp);
        }
        change.replace(self.player, action, command.on(chord.device()).next(), Some(chord))?;
        if change.clashes().is_empty() {
            return change.finish().map(Answer::Done);
        }
        self.pending = Some(change);
        Ok(Answer::Clashes)
    }

    pub fn clashes(&self) -> Vec<Clash<Act>> {
        self.pending.iter().flat_map(Rebinding::clashes).collect()
    }

    pub fn swap(&mut self) -> Result<Option<Bindings<Act>>> {
        self.pending.take().map(|mut change| change.swap().and_then(|()| change.finish())).transpose()
    }
}
