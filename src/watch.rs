//! Notices when files are saved, by looking at them a few times a second. That also catches editors that save by
//! renaming, and files that are still missing.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const EVERY: Duration = Duration::from_millis(200);

type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    looked: Instant,
    /// A change is reported once the files have been still for one look, so that half a save is not loaded.
    stirred: bool,
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let files = files.into_iter().map(|path| (path.as_ref().to_owned(), stamp(path.as_ref()))).collect();
        Self { files, looked: Instant::now(), stirred: false }
    }

    pub fn changed(&mut self) -> bool {
        if self.looked.elapsed() < EVERY {
            return false;
        }
        self.looked = Instant::now();
        let mut stirring = false;
        for (path, known) in &mut self.files {
            stirring |= std::mem::replace(known, stamp(path)) != *known;
        }
        std::mem::replace(&mut self.stirred, stirring) && !stirring
    }
}
