//! Files that people keep: read with limits, written whole or not at all, and never destroyed.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::{text, version};
use crate::error::ErrorContext;
use crate::{Error, Limit, Result};

/// No settings, bindings, save or script comes near this size.
const MOST_TEXT_BYTES: u64 = 4 << 20;

/// What keeps files where there is no disk. It has no folders, and each write is whole.
pub(crate) struct Store {
    pub read: fn(&Path) -> io::Result<Vec<u8>>,
    pub write: fn(&Path, &[u8]) -> io::Result<()>,
}

/// A platform that has no disk sets this.
pub(crate) static STORE: OnceLock<Store> = OnceLock::new();

pub(crate) fn exists(path: &Path) -> bool {
    STORE.get().map_or_else(|| path.exists(), |store| (store.read)(path).is_ok())
}

/// Reads a file, refusing what is too large or is no ordinary file.
pub(crate) fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    if let Some(store) = STORE.get() {
        return (store.read)(path).in_file(path);
    }
    let metadata = std::fs::metadata(path).in_file(path)?;
    if !metadata.is_file() {
        return Err(Error::file(path, "not a file"));
    }
    Limit::FileBytes.check(metadata.len(), most, "its size").in_file(path)?;
    std::fs::read(path).in_file(path)
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, MOST_TEXT_BYTES)
}

/// A file's text, with every kind of line end as `\n`.
pub(crate) fn read_text_up_to(path: &Path, most: u64) -> Result<String> {
    Ok(text::decode(&read(path, most)?).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Lets `write` fill a new file, and only then puts that at `path`. An error or a crash leaves the old file or the new.
///
/// ```
/// use twinscape::{ErrorContext, files};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("save.txt");
/// files::write_atomically(&path, |file| writeln!(file, "level 3").in_file(&path))?;
/// # assert_eq!(std::fs::read_to_string(path).unwrap(), "level 3\n");
/// # Ok::<(), twinscape::Error>(())
/// ```
pub fn write_atomically(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let path = path.as_ref();
    if let Some(store) = STORE.get() {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        return (store.write)(path, &bytes).in_file(path);
    }
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut File::create(path).in_file(path)?);
    }
    let real = path.canonicalize().unwrap_or(path.to_owned());
    let create = |draft: &Path| File::create_new(draft);
    let mut drafts = drafts();
    let mut draft = tempfile::Builder::new().suffix(".part").make_in(real.with_file_name("."), create).in_file(path)?;
    drafts.retain(|earlier| earlier.exists());
    drafts.push(draft.path().to_owned());
    drop(drafts);
    write(draft.as_file_mut())?;
    if let Ok(old) = real.metadata() {
        // Not every file system has permissions.
        drop(draft.as_file().set_permissions(old.permissions()));
    }
    draft.as_file().sync_all().in_file(path)?;
    draft.persist(real).map(drop).map_err(|failure| Error::file(path, failure.error))
}

/// The files that [`write_atomically`] is filling, and some that it has finished with.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process, and leaves nothing of the writes that are under way. Call it from the thread that handles Ctrl-C.
pub fn abandon_writes_and_exit(code: i32) -> ! {
    // The lock is held to the end, so that no write can begin.
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(std::fs::remove_file(draft)));
    std::process::exit(code)
}

/// Makes the folders that a file is to lie in.
pub(crate) fn make_folder_for(path: &Path) -> Result<()> {
    path.parent().filter(|_| STORE.get().is_none()).map_or(Ok(()), std::fs::create_dir_all).in_file(path)
}

/// Keeps other programs from taking the same lock until the result is dropped. It is on a file that ends in `.lock`.
pub(crate) fn lock(path: &Path) -> Result<Option<File>> {
    if STORE.get().is_some() {
        return Ok(None);
    }
    make_folder_for(path)?;
    // Windows locks no file that is open only for appending.
    let lock = File::options().read(true).create(true).append(true).open(path.with_extension("lock")).in_file(path)?;
    // Some network file systems have no locks, and saving without one is better than not saving.
    drop(lock.lock());
    Ok(Some(lock))
}

pub(crate) fn write_text(path: &Path, content: &str) -> Result<()> {
    make_folder_for(path)?;
    write_atomically(path, |file| file.write_all(content.as_bytes()).in_file(path))
}

/// Copies a file that cannot be read to a free name, which it returns. One from a version after `known` is refused.
pub(crate) fn copy_aside(path: &Path, known: u64) -> Result<PathBuf> {
    // A newer file may be larger than any of ours.
    let bytes = read(path, 64 * MOST_TEXT_BYTES)?;
    if let Some(stated) = version::stated_in_toml(&text::decode(&bytes)) {
        version::refuse_newer(stated, known, "Twinscape").in_file(path)?;
    }
    let numbered = |count: u32| {
        path.with_added_extension(if count == 1 { "damaged".to_owned() } else { format!("damaged{count}") })
    };
    let free = (1..u32::MAX).map(numbered).find(|candidate| !exists(candidate)).unwrap_or_default();
    write_atomically(&free, |file| file.write_all(&bytes).in_file(&free))?;
    Ok(free)
}
