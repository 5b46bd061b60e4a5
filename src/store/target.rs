//! What a path to be written really names, once its symbolic links are followed.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    /// The absolute path of a file, which need not exist yet.
    File(PathBuf),
    Stream(Stream),
}

/// Something that can be added to but not replaced.
pub(super) enum Stream {
    StandardOutput,
    StandardError,
    /// Another open descriptor. A file behind it belongs to whoever opened it.
    Descriptor(PathBuf),
    /// A device or a pipe.
    Device(PathBuf),
}

impl Target {
    /// Follows one link at a time, since the last may dangle or be a descriptor.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut place = std::path::absolute(path)?;
        // Windows keeps NUL and its pipes here, and asking about a pipe would connect to it.
        if cfg!(windows) && place.to_string_lossy().starts_with(r"\\.\") {
            return Ok(Self::Stream(Stream::Device(place)));
        }
        let is_device = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
        for _ in 0..=MAX_LINKS {
            if let Some(stream) = Stream::of_descriptor(&place) {
                return Ok(Self::Stream(stream));
            }
            match fs::read_link(&place) {
                Ok(next) => place = place.with_file_name(next),
                Err(_) if is_device => return Ok(Self::Stream(Stream::Device(path.to_owned()))),
                Err(_) => return Ok(Self::File(place)),
            }
        }
        Err(io::Error::other(message!("its symbolic links go round in a circle")))
    }
}

impl Stream {
    fn of_descriptor(path: &Path) -> Option<Self> {
        let folder = fs::canonicalize(path.parent()?).ok()?;
        let is_own = folder == Path::new("/dev/fd")
            || fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
        let lists_descriptors = folder.ends_with("fd") && (is_own || folder.starts_with("/proc"));
        lists_descriptors.then(|| match path.file_name().and_then(|name| name.to_str()) {
            Some("1") if is_own => Self::StandardOutput,
            Some("2") if is_own => Self::StandardError,
            _ => Self::Descriptor(path.to_owned()),
        })
    }

    /// Does not open it: a pipe's reader would take the closing for the end.
    pub fn check_writable(&self) -> io::Result<()> {
        match self {
            // A descriptor's own permissions say how it was opened.
            Self::Descriptor(path) if fs::symlink_metadata(path)?.permissions().readonly() => {
                Err(io::Error::other(message!("it is open for reading only")))
            }
            _ => Ok(()),
        }
    }

    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        self.check_writable()?;
        let mut stream: Box<dyn Write> = match self {
            // Opened again, a file would have a second position, and later output would land on
            // ours.
            Self::StandardOutput => Box::new(io::stdout().lock()),
            Self::StandardError => Box::new(io::stderr().lock()),
            Self::Descriptor(path) => Box::new(OpenOptions::new().append(true).open(path)?),
            Self::Device(path) => Box::new(OpenOptions::new().write(true).open(path)?),
        };
        stream.write_all(bytes)?;
        stream.flush()
    }
}
