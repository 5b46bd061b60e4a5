//! Where a collection came from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::library::{CollectionId, origin_of_file};
use crate::store::file;
use crate::window::text::translate;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DocumentSource {
    File(PathBuf),
    /// By its name.
    Sample(String),
    /// One of those on the shelf.
    Collection(CollectionId),
    /// Pasted, generated or fetched, and what it is called.
    Text(String),
    /// Made in the window, and kept by the library under this number until it is saved.
    Unsaved(usize),
}

impl DocumentSource {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file::name(path),
            Self::Sample(name) | Self::Text(name) => translate(name).to_owned(),
            // Each of the others has a title, which is its name.
            Self::Collection(_) => tr!("Other puzzles").to_owned(),
            Self::Unsaved(number) => tr!("Untitled {number}", number),
        }
    }

    pub fn absolute(&self) -> Self {
        match self {
            Self::File(path) => Self::File(std::path::absolute(path).unwrap_or(path.clone())),
            source => source.clone(),
        }
    }

    /// What the library knows a file or a sample by, once it is on the shelf.
    pub fn origin(&self) -> Option<String> {
        match self {
            Self::File(path) if !file::is_stream(path) => Some(origin_of_file(path)),
            Self::Sample(name) => Some(name.clone()),
            _ => None,
        }
    }

    /// The key of its memos in the library. A path that is not Unicode has none.
    pub fn key(&self) -> Option<String> {
        serde_json::to_string(&self.absolute()).ok()
    }
}
