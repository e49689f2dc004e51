//! Snapshot tests: compare a picture with a PNG that is kept with the tests.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::map::{Color, Image, TileMap};
use crate::render::{Capture, DynamicTiles, Gpu, View};
use crate::{Error, Result};

/// A reference picture on disk.
///
/// A failed check leaves `NAME.new.png` and `NAME.diff.png` beside `NAME.png`. With the environment variable
/// `TWINSCAPE_UPDATE_SNAPSHOTS=1`, it replaces the reference and passes; references that match are left alone.
///
/// ```
/// # use twinscape::{map::TileMap, render::{Snapshot, View}};
/// # let folder = tempfile::tempdir().unwrap();
/// # let reference = folder.path().join("cave.png");
/// # let map = TileMap::finite(Default::default(), 2, 2)?;
/// # Snapshot::new(&reference).update(true).check_map(&map, &View::whole(&map))?;
/// Snapshot::new(reference).check_map(&map, &View::whole(&map))?;
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot {
    path: PathBuf,
    channel: u8,
    pixels: usize,
    update: bool,
}

impl Snapshot {
    /// The reference at `path`. No pixel may differ from it by more than 2 of 255 in a premultiplied channel.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let update = std::env::var_os("TWINSCAPE_UPDATE_SNAPSHOTS").is_some_and(|value| value == "1");
        Self { path: path.into(), channel: 2, pixels: 0, update }
    }

    /// Lets up to `pixels` pixels differ by more than `channel`.
    pub fn tolerate(self, channel: u8, pixels: usize) -> Self {
        Self { channel, pixels, ..self }
    }

    /// Decides whether a failing reference is replaced, whatever the environment says.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Draws a map on the software adapter and checks the picture.
    pub fn check_map(&self, map: &TileMap, view: &View) -> Result<()> {
        // Opening a device takes longer than drawing a small map.
        static SOFTWARE: LazyLock<Result<Gpu>> = LazyLock::new(Gpu::software);
        self.check(&Capture::new(&SOFTWARE.clone()?).picture(map, &DynamicTiles::new(), view)?)
    }

    /// Checks any picture.
    pub fn check(&self, picture: &Image) -> Result<()> {
        let [new, difference] = ["new.png", "diff.png"].map(|ending| self.path.with_extension(ending));
        for stale in [&new, &difference] {
            drop(std::fs::remove_file(stale));
        }
        let size = |image: &Image| (image.width(), image.height());
        let fault = match Image::open(&self.path) {
            Err(Error::File { cause, .. }) => cause,
            Err(other) => return Err(other),
            Ok(reference) if size(&reference) != size(picture) => {
                format!("the picture's size is {:?}, not {:?}", size(picture), size(&reference))
            }
            Ok(reference) => {
                let (wrong, marked) = compare(&reference, picture, self.channel)?;
                if wrong <= self.pixels {
                    return Ok(());
                }
                if !self.update {
                    marked.save(&difference)?;
                }
                format!("{wrong} pixels differ, marked in {}", difference.display())
            }
        };
        crate::files::disk::make_folder_for(&self.path)?;
        if self.update {
            return picture.save(&self.path);
        }
        picture.save(&new)?;
        Err(Error::file(
            &self.path,
            format!("{fault}. If {} is right, set TWINSCAPE_UPDATE_SNAPSHOTS=1", new.display()),
        ))
    }
}

/// How many pixels differ, and the reference dimmed with those in magenta.
pub fn compare(reference: &Image, picture: &Image, tolerance: u8) -> Result<(usize, Image)> {
    let mut wrong = 0;
    let marked = Image::from_fn(reference.width(), reference.height(), |x, y| {
        let wanted = reference.premultiplied(x, y);
        let found = picture.premultiplied(x, y);
        if wanted.iter().zip(found).all(|(wanted, found)| wanted.abs_diff(found) <= tolerance) {
            return Color::rgb(wanted[0] / 4, wanted[1] / 4, wanted[2] / 4);
        }
        wrong += 1;
        Color::rgb(255, 0, 255)
    })?;
    Ok((wrong, marked))
}
