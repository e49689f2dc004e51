//! The crate's one error type.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Everything that can go wrong. Each message is written to be shown to a person as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, unreadable, broken or past a limit.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file at fault.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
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
    /// A value makes no sense, or is past a documented limit.
    #[error("{0}")]
    Invalid(String),
    /// There is no usable graphics adapter, or it failed.
    #[error("{0}")]
    Gpu(String),
    /// The window system failed.
    #[error("{0}")]
    Platform(String),
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::File { path: path.as_ref().to_owned(), cause: cause.to_string() }
    }
}

/// Returns an [`Error::Invalid`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::Error::Invalid(format!($($message)*))) };
}
pub(crate) use bail;

/// Says where an error arose.
pub(crate) trait Context<T> {
    /// Names the file in which it arose.
    fn in_file(self, path: impl AsRef<Path>) -> Result<T>;
    /// Names the part of a file, such as a layer.
    fn within(self, part: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn in_file(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::file(path, cause))
    }

    fn within(self, part: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Invalid(format!("{part}: {cause}")))
    }
}
