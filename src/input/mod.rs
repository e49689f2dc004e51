//! Turns device events into actions, one tick at a time, without losing a press. It knows no SDL type.
//!
//! ```
//! use twinscape::input::*;
//!
//! twinscape::actions! {
//!     enum Move { Left = "left", Jump = "jump" }
//! }
//!
//! let mut bindings = Bindings::new(1);
//! bindings.bind(0, Move::Jump, "space".parse::<Chord>()?);
//! let mut input = Input::new(bindings);
//!
//! // A tap that begins and ends between two ticks still counts.
//! input.push(Event::key("space".parse()?, true));
//! input.push(Event::key("space".parse()?, false));
//! input.tick();
//! assert!(input.actions(0).just_pressed(Move::Jump));
//! # Ok::<(), twinscape::Error>(())
//! ```

mod action;
mod bindings;
mod captured;
mod combo;
mod context;
mod control;
mod devices;
mod event;
mod event_store;
mod key;
mod listeners;
mod pads;
mod player;
mod router;
mod state;

pub use action::{Action, ActionEvent, ActionSet};
pub use bindings::{Bindings, Chord, Clash, Command, ControlPrompt, Opposites, Rebinding};
pub use captured::Captured;
pub use combo::{Combo, ComboBuffer, Combos};
pub use context::{Consume, Context};
pub use control::{Control, Device, MouseButton, PadAxis, PadButton, PadStyle};
pub use devices::DeviceState;
pub use event::{Event, InputEvent, PadId};
pub use event_store::{Cursor, EventStore};
pub use key::Key;
pub use listeners::{Changes, ListenerId, Listeners, Trigger};
pub use router::Input;
pub use state::{ActionState, Phase};
