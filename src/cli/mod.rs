//! The commands of the `twinscape` program. This is no part of the library's interface.

/// Runs a block that needs the `window` feature, or says that this build has none.
macro_rules! with_window {
    ($block:block) => {{
        #[cfg(feature = "window")]
        $block
        #[cfg(not(feature = "window"))]
        Err(crate::Error::Platform("this build has no window; build it with the default features".to_owned()))
    }};
}

mod bench;
mod check;
mod info;
mod levels;
mod play;
mod render;
mod replay;
mod view;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::Result;
use crate::map::{Loader, Reality};
use crate::render::Gpu;

/// A puzzle platformer in two realities, and the tile renderer that it runs on. With no command, starts the game.
#[derive(Parser)]
#[command(name = "twinscape", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    adapter: Adapter,
}

#[derive(Subcommand)]
enum Command {
    /// Play one level
    Play(play::Play),
    /// Play a recording
    Replay(replay::Replay),
    /// List the campaign's levels
    Levels(levels::Levels),
    /// Open a window on any Tiled or LDtk map
    View(view::View),
    /// Draw a Tiled or LDtk map into a PNG file
    Render(render::Render),
    /// Load maps without a GPU, and list mistakes and what would not be drawn
    Check(check::Check),
    /// Measure the benchmark scenes
    Bench(bench::Bench),
    /// Show the adapter, its limits, the gamepads and the folders
    Info,
}

#[derive(Args, Clone, Copy)]
struct Adapter {
    /// Draw on the software adapter even where there is a GPU
    #[arg(long, global = true)]
    software: bool,
}

impl Adapter {
    #[cfg(feature = "window")]
    fn app(self, opening: crate::game::app::Opening) -> Result<crate::game::app::App> {
        crate::game::app::App::new(opening, crate::store::home(), self.software)
    }

    fn open(self) -> Result<Gpu> {
        Gpu::open(Gpu::instance(), None, self.software)
    }
}

/// A map to look at.
#[derive(Args)]
struct Subject {
    /// A Tiled map or world, or an LDtk project
    map: PathBuf,
    /// Only this LDtk level or world, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The reality to show
    #[arg(long, value_name = "a|b", default_value = "a")]
    reality: Reality,
}

impl Subject {
    fn loader(&self) -> Loader {
        match &self.level {
            Some(level) => Loader::new().level(level),
            None => Loader::new(),
        }
    }
}

/// Refuses to write a file that the same command reads.
fn keep_inputs<'a>(output: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        return Err(crate::Error::file(output, "this command reads it, and will not write over it"));
    }
    Ok(())
}

/// Prints a line. A reader that has gone away, as `head` does, is no reason to panic.
fn say(line: impl std::fmt::Display) {
    use std::io::Write;
    drop(writeln!(std::io::stdout(), "{line}"));
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let Arguments { command, adapter } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) => {
            drop(usage.print());
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    #[cfg(feature = "tracy")]
    let _client = tracy_client::Client::start();
    let outcome = match command {
        None => with_window!({ adapter.app(crate::game::app::Opening::Title).and_then(|mut app| app.run()) }),
        Some(Command::Replay(replay)) => replay.run(adapter),
        Some(Command::View(view)) => view.run(adapter),
        Some(Command::Bench(bench)) => bench.run(adapter),
        Some(Command::Info) => info::run(adapter),
        Some(Command::Play(play)) => play.run(adapter),
        Some(Command::Levels(levels)) => levels.run(),
        Some(Command::Render(render)) => render.run(adapter),
        Some(Command::Check(check)) => check.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}
