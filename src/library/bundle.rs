//! A whole library in one file. Notes say which collection each level is in, so `.sok` text can be
//! a bundle as well as a JSON archive, and a reader that knows nothing of bundles still opens it.

use std::collections::HashMap;

use engine::reading::title;
use engine::{Collection, Entry};

/// Among a level's notes, names its collection. Schema 1 kept this line with each puzzle.
const HOME: &str = "Collection: ";
/// In the header, names a collection. The lines with the other three keys are about the last one named.
const INCLUDES: &str = "Includes collection:";
/// Only if it differs from the name, as it does where two collections have one title.
const TITLE: &str = "Its title:";
const AUTHOR: &str = "Its author:";
const NOTE: &str = "Its note:";

/// The collection that a puzzle with these `notes` came from.
pub(crate) fn home_collection(notes: &str) -> Option<&str> {
    notes.lines().find_map(|line| line.strip_prefix(HOME))
}

/// Takes the line that names a level's collection out of its `notes`, and returns the name.
pub(super) fn take_home(notes: &mut String) -> Option<String> {
    let mut lines: Vec<&str> = notes.lines().collect();
    let place = lines.iter().position(|line| line.starts_with(HOME))?;
    let name = title(&lines.remove(place)[HOME.len()..])?;
    *notes = lines.join("\n");
    Some(name)
}

#[derive(Default)]
pub(super) struct Bundle {
    /// Each under a name that no other has.
    pub collections: Vec<(String, Collection)>,
    pub loose: Vec<Entry>,
}

impl Bundle {
    pub fn pack(self) -> Collection {
        let (mut header, mut entries) = (Vec::new(), Vec::new());
        for (name, collection) in self.collections {
            let Collection { title, author, notes, entries: own, .. } = collection;
            header.push(format!("{INCLUDES} {name}"));
            header.extend(
                title.filter(|title| *title != name).map(|title| format!("{TITLE} {title}")),
            );
            header.extend(author.iter().map(|author| format!("{AUTHOR} {author}")));
            header.extend(notes.lines().map(|line| format!("{NOTE} {line}").trim_end().to_owned()));
            entries.extend(own.into_iter().map(|entry| Entry {
                notes: format!("{HOME}{name}\n{}", entry.notes).trim_end().to_owned(),
                author: entry.author.clone().or_else(|| author.clone()),
                ..entry
            }));
        }
        entries.extend(self.loose);
        Collection { notes: header.join("\n"), ..Collection::archive(entries) }
    }

    /// Whether `file` is a bundle, or an archive of a library of schema 1, which had no header.
    pub fn is_one(file: &Collection) -> bool {
        let has_homes = || file.entries.iter().any(|entry| home_collection(&entry.notes).is_some());
        file.title.is_none()
            && file.author.is_none()
            && (file.notes.starts_with(INCLUDES)
                || file.notes.is_empty() && file.is_archive && has_homes())
    }

    pub fn unpack(file: Collection) -> Self {
        let mut bundle = Self { collections: read_header(&file.notes), loose: Vec::new() };
        let mut places: HashMap<String, usize> =
            bundle.collections.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        for mut entry in file.entries {
            let is_listed = |name: &str| file.notes.is_empty() || places.contains_key(name.trim());
            let has_home = home_collection(&entry.notes).is_some_and(is_listed);
            let Some(name) = has_home.then(|| take_home(&mut entry.notes)).flatten() else {
                bundle.loose.push(entry);
                continue;
            };
            let place = *places.entry(name).or_insert_with_key(|name| {
                bundle.collections.push(empty_collection(name));
                bundle.collections.len() - 1
            });
            let (_, home) = &mut bundle.collections[place];
            entry.author.take_if(|own| Some(&*own) == home.author.as_ref());
            home.entries.push(entry);
        }
        bundle
    }
}

fn empty_collection(name: &str) -> (String, Collection) {
    (name.to_owned(), Collection { title: Some(name.to_owned()), ..Collection::default() })
}

fn read_header(notes: &str) -> Vec<(String, Collection)> {
    let mut collections = Vec::new();
    for line in notes.lines() {
        let value = |key: &str| line.strip_prefix(key).map(|it| it.strip_prefix(' ').unwrap_or(it));
        if let Some(name) = value(INCLUDES) {
            collections.push(empty_collection(name.trim()));
        } else if let Some((_, last)) = collections.last_mut() {
            if let Some(text) = value(TITLE) {
                last.title = title(text);
            } else if let Some(text) = value(AUTHOR) {
                last.author = title(text);
            } else if let Some(text) = value(NOTE) {
                last.notes.extend((!last.notes.is_empty()).then_some('\n'));
                last.notes += text;
            }
        }
    }
    collections
}
