//! The commands of the `twinscape` program.

/// Runs a block that needs the `window` feature, or says that this build has none.
macro_rules! with_window {
    ($block:block) => {{
        #[cfg(feature = "window")]
        $block
        #[cfg(not(feature = "window"))]
        Err(twinscape::Error::Platform("this build has no window; build it with the default features".to_owned()))
    }};
}

mod bench;
mod check;
#[cfg(windows)]
mod console;
mod convert;
mod export;
mod info;
mod levels;
mod play;
mod render;
mod replay;
mod share;
mod solve;
mod view;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::game::Level;
use crate::layer_material::LayerMaterial;
use twinscape::map::{Loader, Reality, TileMap};
use twinscape::render::{Gpu, LightQuality, Lighting};
use twinscape::{ErrorContext, Result};

/// A puzzle platformer in two realities, and the tile renderer that it runs on. With no command, starts the game.
#[derive(Parser)]
#[command(name = "twinscape", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    adapter: Adapter,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play one level
    Play(play::Play),
    /// Play a recording
    Replay(replay::Replay),
    /// List the campaign's levels
    Levels(levels::Levels),
    /// Search for a way to win a level
    Solve(solve::Solve),
    /// Print a level and a script that wins it as one line of text, which `play` takes
    Share(share::Share),
    /// Open a window on any Tiled or LDtk map
    View(view::ViewArgs),
    /// Draw a Tiled or LDtk map into a PNG file
    Render(render::Render),
    /// Save a Tiled or LDtk map as a .tmx or .tmj file
    Convert(convert::Convert),
    /// Load maps without a GPU, and list every mistake, lost file and stale id
    Check(check::Check),
    /// Measure the benchmark scenes
    Bench(bench::Bench),
    /// Show the adapter, its limits, the gamepads and the folders
    Info,
}

#[derive(Args, Clone, Copy)]
pub struct Adapter {
    /// Draw on the software adapter even where there is a GPU
    #[arg(long, global = true)]
    pub software: bool,
}

impl Adapter {
    #[cfg(feature = "window")]
    fn app(self, start_screen: crate::game::app::StartScreen) -> Result<crate::game::app::App> {
        crate::game::app::App::new(start_screen, home(), self.software)
    }

    pub fn open(self) -> Result<Gpu> {
        if self.software { Gpu::software() } else { Gpu::new() }
    }
}

/// A map to load.
#[derive(Args)]
struct MapArgs {
    /// A Tiled map or world, or an LDtk project
    map: PathBuf,
    /// Only this LDtk level or world, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Run LDtk's auto-layer rules instead of using the stored tiles
    #[arg(long)]
    retile: bool,
}

/// How to show a map.
#[derive(Args)]
struct ShowArgs {
    /// The reality to show
    #[arg(long, value_name = "a|b", default_value = "a")]
    reality: Reality,
    /// Turn the picture clockwise about its centre
    #[arg(long, value_name = "DEG", default_value_t = 0.0, allow_negative_numbers = true, value_parser = degrees)]
    rotation: f64,
    /// Shade the layers or the group of this name with a WGSL file; may be given again
    #[arg(long = "material", value_name = "LAYER=FILE")]
    materials: Vec<LayerMaterial>,
    /// Show the map's lights and shadows
    #[arg(long)]
    lit: bool,
    /// How finely light is worked out [default: high for a picture, and medium in a window]
    #[arg(long, value_name = "low|medium|high", requires = "lit", value_parser = light_quality)]
    light_quality: Option<LightQuality>,
}

impl ShowArgs {
    /// Drawing would find the same mistakes, but knows no file to name.
    fn check_light(&self, map: &TileMap) -> Result<()> {
        let ambients = map.sections().iter().map(|section| section.ambient(self.reality).map(drop));
        ambients.chain(map.lights().map(|light| light.map(drop))).take_while(|_| self.lit).collect()
    }

    fn light(&self, usual: LightQuality) -> Option<Lighting> {
        self.lit.then(|| Lighting::new(self.light_quality.unwrap_or(usual)))
    }
}

fn light_quality(typed: &str) -> Result<LightQuality> {
    let named = [("low", LightQuality::Low), ("medium", LightQuality::Medium), ("high", LightQuality::High)];
    twinscape::files::choose("quality", typed, named)
}

fn degrees(typed: &str) -> Result<f64> {
    match typed.trim().trim_end_matches('°').parse::<f64>() {
        Ok(degrees) if degrees.is_finite() => Ok(degrees),
        _ => bail!("write it as a number of degrees, such as 45 or -22.5"),
    }
}

impl MapArgs {
    fn loader(&self) -> Loader {
        self.level.iter().fold(Loader::new().retile(self.retile), Loader::level)
    }
}

/// The folder for settings and saves: `TWINSCAPE_HOME`, or the platform's usual place.
fn home() -> PathBuf {
    let chosen = std::env::var_os("TWINSCAPE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("twinscape"))
}

/// Opens a level, and prints its warnings.
fn find_level(typed: &str) -> Result<Level> {
    let level = Level::find(typed)?;
    level.warnings().iter().for_each(|lint| complain!("warning: {}: {lint}", level.name()));
    Ok(level)
}

/// Refuses to write a file that the same command reads.
fn keep_inputs<'a>(output: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        return Err(twinscape::Error::file(output, "this command reads it, and will not write over it"));
    }
    Ok(())
}

fn say(line: impl std::fmt::Display) -> Result<()> {
    printed(writeln!(io::stdout(), "{line}"))
}

/// If that fails, there is nowhere left to say so.
pub fn complain(line: std::fmt::Arguments) {
    drop(writeln!(io::stderr(), "{line}"));
}

/// A reader that has gone away, as `head` does, is no error.
fn printed(outcome: io::Result<()>) -> Result<()> {
    outcome
        .or_else(|cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
        .within("stdout")
}

/// For commands that write files and have no window, which would take these signals itself.
fn leave_no_drafts_when_interrupted() {
    let interrupted = Arc::new(AtomicBool::new(false));
    // A hang-up is left alone, since `nohup` may have chosen to ignore it.
    for signal in [SIGINT, SIGTERM] {
        drop(signal_hook::flag::register(signal, interrupted.clone()));
    }
    std::thread::spawn(move || {
        while !interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(20));
        }
        twinscape::files::abandon_writes_and_exit(130)
    });
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    let Arguments { command, adapter } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => return exit_code(printed(help.print())),
        Err(usage) => {
            drop(usage.print());
            return ExitCode::FAILURE;
        }
    };
    #[cfg(feature = "tracy")]
    let _client = tracy_client::Client::start();
    let outcome = match command {
        None => with_window!({
            adapter.app(crate::game::app::StartScreen::Title).and_then(|mut app| pollster::block_on(app.run()))
        }),
        Some(CliCommand::Replay(replay)) => replay.run(adapter),
        Some(CliCommand::View(view)) => view.run(adapter),
        Some(CliCommand::Bench(bench)) => bench.run(adapter),
        Some(CliCommand::Info) => info::run(adapter),
        Some(CliCommand::Play(play)) => play.run(adapter),
        Some(CliCommand::Levels(levels)) => levels.run(),
        Some(CliCommand::Solve(solve)) => solve.run(),
        Some(CliCommand::Share(share)) => share.run(),
        Some(CliCommand::Render(render)) => render.run(adapter),
        Some(CliCommand::Convert(convert)) => convert.run(),
        Some(CliCommand::Check(check)) => check.run(),
    };
    exit_code(outcome)
}

fn exit_code(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            complain!("error: {cause}");
            #[cfg(windows)]
            console::show_if_unseen(&cause);
            ExitCode::FAILURE
        }
    }
}
