//! Where a collection came from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::store::file;
use crate::window::text::translate;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DocumentSource {
    File(PathBuf),
    /// By its name.
    Sample(String),
    Library,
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
            Self::Library => tr!("Library").to_owned(),
            Self::Unsaved(number) => tr!("Untitled {number}", number),
        }
    }

    pub fn absolute(&self) -> Self {
        match self {
            Self::File(path) => Self::File(std::path::absolute(path).unwrap_or(path.clone())),
            source => source.clone(),
        }
    }

    /// The key of its memos in the library. A path that is not Unicode has none.
    pub fn key(&self) -> Option<String> {
        serde_json::to_string(&self.absolute()).ok()
    }
}
