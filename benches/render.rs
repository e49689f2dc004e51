//! `twinscape render` against Tiled's `tmxrasterizer`, start to finish. The arguments are that program and any maps; one
//! of 256×256 cells is added. Tiled cannot read LDtk, so it gets those maps as `twinscape convert` saves them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use twinscape::map::{Color, Image};
use twinscape::render::Gpu;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_twinscape");
const ROUNDS: usize = 9;

fn milliseconds(command: &mut Command) -> Outcome<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    assert!(status.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn large_map(folder: &Path) -> Outcome<PathBuf> {
    let mut random = fastrand::Rng::with_seed(1);
    Image::from_fn(128, 128, |x, y| Color::rgb(x as u8 * 2, y as u8 * 2, random.u8(..4) * 40))?
        .save(folder.join("tiles.png"))?;
    let ids: Vec<String> = (0..256 * 256).map(|_| random.u8(1..=64).to_string()).collect();
    let document = format!(
        r#"<map version="1.10" orientation="orthogonal" width="256" height="256" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer width="256" height="256"><data encoding="csv">{}</data></layer></map>"#,
        ids.join(",")
    );
    let path = folder.join("256x256.tmx");
    std::fs::write(&path, document)?;
    Ok(path)
}

fn main() -> Outcome<()> {
    let mut arguments = std::env::args_os().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from);
    let rasterizer = arguments.next().unwrap_or("tmxrasterizer".into());
    let folder = tempfile::tempdir()?;
    let start = Instant::now();
    let adapter = Gpu::new()?.name();
    println!("opening {adapter} takes {:.0} ms, whatever the map", start.elapsed().as_secs_f64() * 1e3);
    let picture = folder.path().join("picture.png");
    for map in arguments.chain([large_map(folder.path())?]) {
        let mut for_tiled = map.clone();
        if map.extension().is_some_and(|extension| extension == "ldtk") {
            for_tiled = folder.path().join("converted.tmx");
            milliseconds(Command::new(PROGRAM).arg("convert").arg(&map).arg("-o").arg(&for_tiled))?;
        }
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let ours = milliseconds(Command::new(PROGRAM).arg("render").arg(&map).arg("-o").arg(&picture))?;
            let theirs = milliseconds(Command::new(&rasterizer).arg(&for_tiled).arg(&picture))?;
            rounds.push([ours / theirs, ours]);
        }
        rounds.sort_by(|one, other| one[0].total_cmp(&other[0]));
        let [ratio, ours] = rounds[ROUNDS / 2];
        println!("{ratio:.2} of tmxrasterizer's time (target 1), {ours:4.0} ms: {}", map.display());
    }
    Ok(())
}
