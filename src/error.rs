//! The crate's one error type.

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// Everything that can go wrong. Each message is written to be shown to a person as it is.
///
/// ```
/// use twinscape::map::{Image, TileMap};
/// use twinscape::{Error, Limit};
///
/// let lost = TileMap::open("no such map.tmx").unwrap_err();
/// assert!(matches!(lost, Error::File { path, missing: true, .. } if path.ends_with("no such map.tmx")));
/// let vast = Image::from_rgba(100_000, 1, Vec::new()).unwrap_err();
/// assert_eq!(vast.limit(), Some(Limit::ImageSide));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, unreadable, broken or past a limit.
    #[error("{via}{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
    #[non_exhaustive]
    File {
        /// The file at fault, which may be one that the opened file refers to.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
        /// Whether it, or the folder that it was to be written into, does not exist.
        missing: bool,
        /// What led to it, such as `cave.tmx: tileset "rock": `. Empty if it was opened directly.
        via: String,
        /// The line of a [material](crate::map::Material) that is at fault, counted from 1.
        line: Option<usize>,
    },
    /// A cell lies outside a finite map.
    #[error("cell ({x}, {y}) is outside the map")]
    #[non_exhaustive]
    OutsideMap {
        /// The cell's column.
        x: i32,
        /// The cell's row.
        y: i32,
    },
    /// A value makes no sense, or is past a [limit](Self::limit).
    #[error("{0}")]
    Invalid(String),
    /// There is no usable graphics adapter, wgpu refused a call, or the device [was lost](Self::is_device_lost).
    #[error("{0}")]
    Gpu(String),
    /// The window system failed.
    #[error("{0}")]
    Platform(String),
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

// Programs build and match `Invalid` and `Gpu` as plain text, so those can gain no field. A limit and a lost device are
// known by these words instead, which only this file writes and reads.
const PAST_LIMIT: &str = " is past the limit of ";
const DEVICE_LOST: &str = "the GPU's device was lost";

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident = $unit:literal,)*) => {
        /// A limit that input can be past. See [`Error::limit`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Limit { $($(#[$doc])* $name,)* }

        impl Limit {
            fn unit(self) -> &'static str {
                match self { $(Self::$name => $unit,)* }
            }

            fn with_unit(unit: &str) -> Option<Self> {
                match unit { $($unit => Some(Self::$name),)* _ => None }
            }
        }
    };
}

limits! {
    /// [`limits::CELLS`](crate::map::limits::CELLS).
    Cells = "cells",
    /// [`limits::COORDINATE`](crate::map::limits::COORDINATE), as a map's width or height.
    Coordinate = "cells a side",
    /// [`limits::TILE_SIDE`](crate::map::limits::TILE_SIDE).
    TileSide = "pixels for a tile's side",
    /// [`limits::IMAGE_SIDE`](crate::map::limits::IMAGE_SIDE).
    ImageSide = "pixels for an image's side",
    /// [`limits::IMAGE_PIXELS`](crate::map::limits::IMAGE_PIXELS).
    ImagePixels = "pixels of images",
    /// [`limits::TILES`](crate::map::limits::TILES).
    Tiles = "distinct tiles and frames",
    /// [`limits::LAYERS`](crate::map::limits::LAYERS).
    Layers = "layers",
    /// [`limits::NESTING`](crate::map::limits::NESTING), or the depth of JSON values.
    Nesting = "levels of nesting",
    /// The size of a file, such as [`limits::FILE_BYTES`](crate::map::limits::FILE_BYTES).
    FileBytes = "bytes",
    /// The length of a script or a recording.
    Ticks = "ticks",
    /// The width or height of a picture that is written to a file.
    PictureSide = "pixels for a picture's side",
    /// The pixels of a picture that is written to a file.
    PicturePixels = "pixels in a picture",
    /// What one frame can show. Zoom in.
    TilesInView = "tiles in view; zoom in",
    /// [`limits::LIGHTS`](crate::map::limits::LIGHTS).
    Lights = "lights in view",
    /// The edges of walls that one frame's lights must be tested against.
    ShadowEdges = "edges of shadows in view; zoom in, or use fewer or smaller lights",
    /// The size of a buffer on this device, which bounds the tiles, stamps and dynamic tiles.
    DeviceBuffer = "bytes in a buffer of this device",
    /// The size of a texture on this device.
    DeviceTextureSide = "pixels for a texture's side on this device",
    /// The pages of a texture on this device, which bound the pictures and cells.
    DeviceTexturePages = "texture pages on this device",
    /// The size of a compute dispatch on this device, which bounds the dynamic tiles and their layers.
    DeviceWorkgroups = "workgroups on this device",
}

impl Limit {
    /// Fails if `found` is more than `most`. `subject` names what is too large, in the singular.
    pub(crate) fn check<N: PartialOrd + Display>(self, found: N, most: N, subject: impl Display) -> Result<()> {
        if found > most { Err(self.error(most, subject)) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn error(self, most: impl Display, subject: impl Display) -> Error {
        Error::Invalid(format!("{subject}{PAST_LIMIT}{most} {}", self.unit()))
    }
}

impl Error {
    /// An [`Error::File`]. If `cause` already is one, that file stays the one at fault, and `path` is what led to it.
    /// A lost device is no fault of the file, and is returned as it is.
    pub fn file(path: impl AsRef<Path>, cause: impl Display + 'static) -> Self {
        let path = path.as_ref();
        let any: &dyn Any = &cause;
        if let Some(inner) =
            any.downcast_ref::<Self>().filter(|it| matches!(it, Self::File { .. }) || it.is_device_lost())
        {
            return Self::within(path.display(), inner.clone());
        }
        let missing = any.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::NotFound);
        Self::File { path: path.to_owned(), cause: cause.to_string(), missing, via: String::new(), line: None }
    }

    pub(crate) fn within(part: impl Display, cause: impl Display + 'static) -> Self {
        match (&cause as &dyn Any).downcast_ref::<Self>().cloned() {
            Some(Self::File { path, cause, missing, via, line }) => {
                Self::File { path, cause, missing, via: format!("{part}: {via}"), line }
            }
            Some(lost) if lost.is_device_lost() => lost,
            _ => Self::Invalid(format!("{part}: {cause}")),
        }
    }

    /// The same error, followed by what to do about it.
    pub(crate) fn advising(mut self, advice: &str) -> Self {
        if let Self::Invalid(message) | Self::File { cause: message, .. } = &mut self {
            *message = format!("{message}; {advice}");
        }
        self
    }

    pub(crate) fn device_lost(cause: impl Display) -> Self {
        Self::Gpu(format!("{DEVICE_LOST} ({cause})"))
    }

    /// The limit that the input was past, if that is what went wrong.
    pub fn limit(&self) -> Option<Limit> {
        let (Self::Invalid(message) | Self::File { cause: message, .. }) = self else { return None };
        let (_, amount) = message.rsplit_once(PAST_LIMIT)?;
        Limit::with_unit(amount.split_once(' ')?.1)
    }

    /// Whether the GPU's device is gone for good. Open a new one, and rebuild what was on the old.
    pub fn is_device_lost(&self) -> bool {
        matches!(self, Self::Gpu(message) if message.starts_with(DEVICE_LOST))
    }
}

/// Returns an [`Error::Invalid`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::Error::Invalid(format!($($message)*))) };
}
pub(crate) use bail;

/// Turns any error into an [`Error`] that says where it arose.
///
/// ```
/// use twinscape::ErrorContext;
///
/// let error = "fast".parse::<u32>().within("line 3").in_file("hero.txt").unwrap_err();
/// assert!(error.to_string().starts_with("hero.txt: line 3: "));
/// ```
pub trait ErrorContext<T>: sealed::Sealed {
    /// Names the file in which it arose, as [`Error::file`] does.
    fn in_file(self, path: impl AsRef<Path>) -> Result<T>;
    /// Names the part of a file, such as a layer.
    fn within(self, part: impl Display) -> Result<T>;
}

mod sealed {
    pub trait Sealed {}
    impl<T, E> Sealed for Result<T, E> {}
}

impl<T, E: Display + 'static> ErrorContext<T> for Result<T, E> {
    fn in_file(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::file(path, cause))
    }

    fn within(self, part: impl Display) -> Result<T> {
        self.map_err(|cause| Error::within(part, cause))
    }
}
