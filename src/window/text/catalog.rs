//! The languages, their gettext catalogs, and which of them is chosen.

use std::collections::HashMap;
use std::sync::LazyLock;

use parking_lot::Mutex;
use polib::message::MessageView;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

pub(super) const JAPANESE: &str = include_str!("../../../locales/ja.po");

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// In itself, so that its speakers find it from any other.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Japanese => "日本語",
        }
    }

    /// The first of `locales`, such as `ja-JP`, that is one of ours.
    pub fn preferred(locales: &[String]) -> Self {
        let known = |locale: &String| match locale.split('-').next()? {
            "en" | "C" => Some(Self::English),
            "ja" => Some(Self::Japanese),
            _ => None,
        };
        locales.iter().find_map(known).unwrap_or(Self::English)
    }

    /// For all text that is made from now on, by any thread.
    pub fn choose(self) {
        with_chosen(|chosen| *chosen = self);
    }
}

#[cfg(not(test))]
fn with_chosen<R>(act: impl FnOnce(&mut Language) -> R) -> R {
    static CHOSEN: Mutex<Language> = Mutex::new(Language::English);
    act(&mut CHOSEN.lock())
}

/// Tests share a process, so there each thread has a language of its own.
#[cfg(test)]
fn with_chosen<R>(act: impl FnOnce(&mut Language) -> R) -> R {
    thread_local!(static CHOSEN: Mutex<Language> = const { Mutex::new(Language::English) });
    CHOSEN.with(|chosen| act(&mut chosen.lock()))
}

/// Of plural forms it takes the first, which in Japanese is the only one.
pub(super) fn read(catalog: &str) -> HashMap<String, String> {
    let catalog = polib::po_file::parse_from_reader(catalog.as_bytes()).expect("a test reads it");
    let entry = |message: &dyn MessageView| {
        let translation =
            message.msgstr().ok().or_else(|| Some(message.msgstr_plural().ok()?.first()?))?;
        Some((message.msgid().to_owned(), translation.to_owned()))
    };
    catalog.messages().filter(|message| message.is_translated()).filter_map(entry).collect()
}

pub(super) fn look_up(message: &str) -> Option<&'static str> {
    static TO_JAPANESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| read(JAPANESE));
    match with_chosen(|chosen| *chosen) {
        Language::English => None,
        Language::Japanese => TO_JAPANESE.get(message).map(String::as_str),
    }
}
