//! What the program costs while nothing moves, and how an animation's memory grows. It reads Linux's `/proc`.

#[path = "../tests/support/display.rs"]
mod display;

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use display::Display;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_twinscape");
const SECONDS: u64 = 5;

/// The CPU time of all its threads, in hundredths of a second.
fn cpu_time(child: &Child) -> Outcome<u64> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
    Ok(stat.split(' ').skip(13).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>()?)
}

/// Its peak resident memory so far, in kB.
fn peak_memory(child: &Child) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

fn main() -> Outcome<()> {
    let display = Display::start();
    let folder = tempfile::tempdir()?;
    let start = |arguments: &str| {
        let mut command = display.command(PROGRAM);
        command.args(arguments.split(' ')).current_dir(&folder).env("TWINSCAPE_HOME", folder.path());
        command.stdout(Stdio::null()).spawn()
    };
    start("levels --export game")?.wait()?;
    let still = r#"<map orientation="orthogonal" width="40" height="23" tilewidth="16" tileheight="16">
        <imagelayer><image source="game/art/grove-sky-a.png"/></imagelayer></map>"#;
    std::fs::write(folder.path().join("still.tmx"), still)?;

    for (arguments, minimised) in [("view still.tmx", false), ("view game/levels/title.tmx", false), ("play 3", true)] {
        let mut child = start(arguments)?;
        sleep(Duration::from_secs(3));
        if minimised {
            display.command("xdotool").args(["search", "--name", "Twinscape", "windowunmap", "--sync"]).status()?;
        }
        let before = cpu_time(&child)?;
        sleep(Duration::from_secs(SECONDS));
        let percent = (cpu_time(&child)? - before) as f64 / SECONDS as f64;
        assert!(child.try_wait()?.is_none(), "{arguments} has ended");
        println!("{arguments}{}: {percent:.1}% of a core", if minimised { ", minimised" } else { "" });
        child.kill().and_then(|()| child.wait())?;
    }

    let peak_for = |ticks: u32| -> Outcome<f64> {
        std::fs::write(folder.path().join("walk.txt"), format!("{ticks} right"))?;
        let mut child = start("play 2 --headless --script walk.txt --animation walk.png")?;
        let mut peak = 0;
        while let Some(so_far) = peak_memory(&child) {
            peak = so_far;
            sleep(Duration::from_millis(5));
        }
        assert!(child.wait()?.success());
        Ok(peak as f64 / 1024.0)
    };
    let short = peak_for(60)?;
    println!("an animation of 60 ticks: {short:.0} MiB; of 1,200: {:.2}x the memory", peak_for(1200)? / short);
    Ok(())
}
