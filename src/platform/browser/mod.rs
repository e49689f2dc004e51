//! The back end for a page. The scripts beside these files deal with the browser.

mod page;
mod shell;
mod speaker;

pub use page::run;
pub use shell::{Shell, gamepad_names};
pub use speaker::Speaker;
