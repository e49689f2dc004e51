//! What each target does with its bytes. Any error is fine; a panic, a hang or too much memory is a finding.

macro_rules! bail {
    ($($message:tt)*) => { return Err(twinscape::Error::Invalid(format!($($message)*))) };
}

#[path = "../src/bin/twinscape/game/mod.rs"]
mod game;

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use game::rules::Stage;
use game::rules::layout::Layout;
use game::share::Shared;
use game::{Act, Level};
use twinscape::input::Bindings;
use twinscape::map::Loader;
use twinscape::sim::{Playback, Recording, Script, Tick};

const PICTURE: &[u8] = include_bytes!("../tests/fixtures/v1/block.png");

/// The map comes first. What follows a null stands for each tileset, template or level that it names.
fn load(loader: Loader, name: &'static str, bytes: &[u8]) {
    let parts: Vec<Vec<u8>> = bytes.splitn(2, |&byte| byte == 0).map(<[u8]>::to_vec).collect();
    let read = move |path: &Path| match path.extension().and_then(|ending| ending.to_str()) {
        _ if path == name => Ok(parts[0].clone()),
        Some("png") => Ok(PICTURE.to_vec()),
        _ => parts.get(1).cloned().ok_or(std::io::ErrorKind::NotFound.into()),
    };
    let Ok(map) = loader.reader(read).load(name) else { return };
    map.bounds();
    map.lights().count();
    if Level::is_meant(&map) {
        drop(Level::from_map(map, name).and_then(|mut level| level.dress()));
    }
}

pub fn tiled(bytes: &[u8]) {
    load(Loader::new(), if bytes.starts_with(b"{") { "map.tmj" } else { "map.tmx" }, bytes);
}

pub fn ldtk(bytes: &[u8]) {
    load(Loader::new().retile(bytes.len() % 2 == 0), "map.ldtk", bytes);
}

pub fn script(bytes: &[u8]) {
    if let Ok(script) = String::from_utf8_lossy(bytes).parse::<Script<Act>>() {
        assert!(script.lines().all(|(_, end)| end <= script.length()));
    }
}

pub fn recording(bytes: &[u8]) {
    let parsed = Recording::<Act, Layout>::parse(&String::from_utf8_lossy(bytes));
    if let Ok(mut playback) = parsed.and_then(Playback::<Stage>::new) {
        drop(playback.seek(Tick(60)));
    }
}

/// What is read must be written so that it reads the same.
pub fn bindings(bytes: &[u8]) {
    static DEFAULTS: LazyLock<Bindings<Act>> = LazyLock::new(|| game::controls::defaults().unwrap());
    let defaults = &*DEFAULTS;
    if let Ok(read) = defaults.with_toml(&String::from_utf8_lossy(bytes)) {
        let written = read.to_toml(defaults);
        assert_eq!(defaults.with_toml(&written).unwrap().to_toml(defaults), written);
    }
}

/// JSON is first packed with a right checksum, which no mutation would hit on.
pub fn code(bytes: &[u8]) {
    let mut typed = String::from_utf8_lossy(bytes).into_owned();
    if typed.starts_with('{') {
        let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
        let packed = packer.write_all(bytes).and_then(|()| packer.finish()).unwrap();
        let mut sum = flate2::Crc::new();
        sum.update(&packed);
        let whole = [&sum.sum().to_be_bytes()[..], &packed].concat();
        typed = format!("twinscape1-{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(whole));
    }
    game::share::is_meant(&typed);
    if let Ok(shared) = typed.parse::<Shared>() {
        assert_eq!(shared.to_string().parse::<Shared>().unwrap(), shared);
        drop(shared.proven_level().and_then(|mut level| level.dress()));
    }
}
