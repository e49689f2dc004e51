//! Files that people keep: read with limits, written whole or not at all, and never destroyed.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::Context;
use crate::{Error, Result, text, version};

/// No settings, bindings, save or script comes near this size.
const MOST_TEXT_BYTES: u64 = 4 << 20;

/// The folder for settings and saves: `TWINSCAPE_HOME`, or the platform's usual place.
pub(crate) fn home() -> PathBuf {
    let chosen = std::env::var_os("TWINSCAPE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("twinscape"))
}

/// Reads a file from disk, refusing what is too large or is no ordinary file.
pub(crate) fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path).in_file(path)?;
    if !metadata.is_file() {
        return Err(Error::file(path, "not a file"));
    }
    if metadata.len() > most {
        return Err(Error::file(path, format!("larger than the limit of {most} bytes")));
    }
    std::fs::read(path).in_file(path)
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, MOST_TEXT_BYTES)
}

/// A file's text, with every kind of line end as `\n`.
pub(crate) fn read_text_up_to(path: &Path, most: u64) -> Result<String> {
    Ok(text::decode(&read(path, most)?).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Lets `write` fill a new file, and only then puts that at `path`. A crash at any moment leaves the old or the new.
pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut File::create(path).in_file(path)?);
    }
    let real = path.canonicalize().unwrap_or(path.to_owned());
    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().suffix(".part").make_in(real.with_file_name("."), create).in_file(path)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all().in_file(path)?;
    draft.persist(real).map(drop).map_err(|failure| Error::file(path, failure.error))
}

/// Makes the folders that a file is to lie in.
pub(crate) fn make_folder_for(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).in_file(path)
}

pub(crate) fn write_text(path: &Path, content: &str) -> Result<()> {
    make_folder_for(path)?;
    replace(path, |file| file.write_all(content.as_bytes()).in_file(path))
}

/// Moves a file that cannot be read out of the way, and returns where to. One from a version after `known` is refused.
pub(crate) fn set_aside(path: &Path, known: u64) -> Result<PathBuf> {
    // A newer file may be larger than any of ours.
    let bytes = read(path, 64 * MOST_TEXT_BYTES)?;
    if let Some(stated) = version::stated_in_toml(&text::decode(&bytes)) {
        version::refuse_newer(stated, known).in_file(path)?;
    }
    let numbered = |count: u32| {
        path.with_added_extension(if count == 1 { "damaged".to_owned() } else { format!("damaged{count}") })
    };
    let free = (1..u32::MAX).map(numbered).find(|candidate| !candidate.exists()).unwrap_or_default();
    std::fs::rename(path, &free).in_file(path)?;
    Ok(free)
}
