//! Lists the files of `assets/` for embedding, so that a new level needs no change to the code.

use std::fmt::Write;
use std::path::{Path, PathBuf};

fn files_under(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { files_under(&path, found)? } else { found.push(path) }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=assets");
    let mut files = Vec::new();
    files_under(Path::new("assets"), &mut files)?;
    files.sort();
    let mut table = String::from("&[\n");
    for path in files.iter().map(|path| path.to_string_lossy().replace('\\', "/")) {
        writeln!(table, "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("assets.rs"), table + "]")?)
}
