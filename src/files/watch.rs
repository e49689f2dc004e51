//! Notices when files are saved, by looking at them a few times a second. That also catches editors that save by
//! renaming, and files that are still missing.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use web_time::Instant;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

type Fingerprint = Option<(SystemTime, u64)>;

/// Tells when any of some files has been saved, made or removed.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("cave.tmx");
/// let mut watcher = twinscape::files::Watcher::new([&path]);
/// std::fs::write(&path, "<map/>").unwrap();
/// while !watcher.changed() {
///     std::thread::sleep(std::time::Duration::from_millis(16));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    files: Vec<(PathBuf, Fingerprint)>,
    last_poll: Instant,
    /// A change is reported once the files have been still for one poll, so that half a save is not loaded.
    was_changing: bool,
}

fn fingerprint(path: &Path) -> Fingerprint {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watcher {
    /// Watches these files from how they are now. [`Loader::files`](crate::map::Loader::files) lists a map's.
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let files = files.into_iter().map(|path| (path.as_ref().to_owned(), fingerprint(path.as_ref()))).collect();
        Self { files, last_poll: Instant::now(), was_changing: false }
    }

    /// True once for each save, within half a second of it. It is cheap enough to ask in every frame.
    pub fn changed(&mut self) -> bool {
        if self.last_poll.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.last_poll = Instant::now();
        let mut changing = false;
        for (path, known) in &mut self.files {
            changing |= std::mem::replace(known, fingerprint(path)) != *known;
        }
        std::mem::replace(&mut self.was_changing, changing) && !changing
    }
}
