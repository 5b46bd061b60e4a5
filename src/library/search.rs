//! Finding levels by the words of their titles, authors and collections.

use rusqlite::{Connection, Params, Statement};

use super::CollectionId;
use super::database::Fault;
use super::progress::LOOSE_PUZZLES;
use super::shelf::{self, Header};

pub(super) const WORDS_OF_LEVELS: &str =
    "SELECT title, author FROM level WHERE collection = ? ORDER BY position";

/// A level that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub collection: CollectionId,
    pub collection_name: String,
    /// Its index among the collection's entries, from 0.
    pub position: usize,
    pub title: Option<String>,
    /// Its own, or else the collection's.
    pub author: Option<String>,
}

/// What was typed into a search box: words that must all be found, in any order and letter case.
#[derive(Clone, Debug)]
pub(crate) struct SearchWords(Vec<String>);

impl SearchWords {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(|word| fold([word])).collect())
    }

    /// Whether each word is part of one of the `texts`, or is the number of the level at `index`.
    pub fn match_level<'a>(&self, index: usize, texts: impl IntoIterator<Item = &'a str>) -> bool {
        self.0.is_empty() || {
            let texts = fold(texts);
            self.0.iter().all(|word| texts.contains(word) || word.parse() == Ok(index + 1))
        }
    }

    /// The words that are part of none of the `texts`.
    pub fn lacking_in<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts = fold(texts);
        Self(self.0.iter().filter(|&word| !texts.contains(word)).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The `texts` as lines, without letter case or the full width in which Japanese keyboards type
/// letters and digits. No word has a line end in it, so none is found across two texts.
fn fold<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut folded = String::with_capacity(64);
    for text in texts {
        folded.extend((!folded.is_empty()).then_some('\n'));
        if text.is_ascii() {
            folded.push_str(text);
            continue;
        }
        for symbol in text.chars() {
            match symbol {
                _ if symbol.is_ascii() => folded.push(symbol),
                '！'..='～' => {
                    folded.push(char::from(b'!' + (symbol as u32 - '！' as u32) as u8))
                }
                // Going by way of capitals makes one of "ß" and "ss", and of the two small sigmas.
                _ => folded.extend(symbol.to_uppercase().flat_map(char::to_lowercase)),
            }
        }
    }
    folded.make_ascii_lowercase();
    folded
}

/// Carries out [`Library::search`](super::Library::search).
pub(super) fn find(connection: &Connection, text: &str, limit: usize) -> Result<Vec<Found>, Fault> {
    let mut search = Search { words: SearchWords::new(text), limit, found: Vec::new() };
    if search.words.is_empty() {
        return Ok(Vec::new());
    }
    let mut levels = connection.prepare_cached(WORDS_OF_LEVELS)?;
    for header in shelf::headers_by_name(connection)? {
        search.look_through(&header, &mut levels, [header.number])?;
    }
    let (name, author, byline) = Default::default();
    let loose = Header { number: 0, id: CollectionId::LOOSE, name, author, byline };
    let query =
        format!("SELECT title, author FROM puzzle WHERE id IN ({LOOSE_PUZZLES}) ORDER BY id");
    search.look_through(&loose, &mut connection.prepare(&query)?, [])?;
    Ok(search.found)
}

struct Search {
    words: SearchWords,
    limit: usize,
    found: Vec<Found>,
}

impl Search {
    /// With these `values`, `levels` gives the title and the author of each level of `header`.
    fn look_through(
        &mut self,
        header: &Header,
        levels: &mut Statement<'_>,
        values: impl Params,
    ) -> Result<(), Fault> {
        let words = self.words.lacking_in(
            [&header.name, &header.byline].into_iter().chain(&header.author).map(String::as_str),
        );
        let (mut rows, mut position) = (levels.query(values)?, 0);
        while self.found.len() < self.limit
            && let Some(row) = rows.next()?
        {
            let text =
                |column| row.get_ref(column)?.as_str_or_null().map_err(rusqlite::Error::from);
            let (title, author) = (text(0)?, text(1)?);
            if words.match_level(position, title.into_iter().chain(author)) {
                let (collection, collection_name) = (header.id, header.name.clone());
                let title = title.map(str::to_owned);
                let author = author.or(header.author.as_deref()).map(str::to_owned);
                self.found.push(Found { collection, collection_name, position, title, author });
            }
            position += 1;
        }
        Ok(())
    }
}
