//! Reading a file or a paste in an alphabet that the user chooses. A file's is remembered.

use std::path::{Path, PathBuf};

use engine::reading::is_unprintable;
use engine::sokoban::format::Alphabet;
use engine::{Collection, ReadError};

use crate::store::file;
use crate::window::session::{DocumentSource, Notice, Session};
use crate::window::text;

/// The text whose symbols are to be named.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    File(PathBuf),
    Paste(String),
    OpenCollection,
}

/// What is being read, and how it comes out.
#[derive(Clone, Debug, PartialEq)]
pub struct SymbolChoice {
    source: DocumentSource,
    bytes: Vec<u8>,
    pub symbols: [char; 7],
    pub preview: Result<Collection, String>,
}

impl SymbolChoice {
    pub fn new(subject: Subject, session: &mut Session) -> Option<Self> {
        let (source, bytes, known) = match subject {
            Subject::File(path) => {
                let bytes = file::read(&path).map_err(|it| session.tell(Notice::error(it))).ok()?;
                (DocumentSource::File(path.clone()), bytes, recall(&path, session))
            }
            Subject::Paste(text) => {
                (DocumentSource::Text(msg!("Pasted").into()), text.into(), None)
            }
            Subject::OpenCollection => {
                let subject = match session.path() {
                    Some(path) => Subject::File(path.to_owned()),
                    None => Subject::Paste(session.document()?.collection().to_text()),
                };
                return Self::new(subject, session);
            }
        };
        let symbols = known.unwrap_or(Alphabet::USUAL).0;
        Some(Self { preview: read(&bytes, symbols), source, bytes, symbols })
    }

    /// Returns whether the text can be read with these symbols.
    pub fn choose(&mut self, symbols: [char; 7]) -> bool {
        (self.symbols, self.preview) = (symbols, read(&self.bytes, symbols));
        self.preview.is_ok()
    }

    pub fn accept(self, session: &mut Session) {
        let Ok(collection) = self.preview else { return };
        if let DocumentSource::File(path) = &self.source {
            remember(path, Some(Alphabet(self.symbols)), session);
        }
        session.open(self.source, collection);
    }

    /// The start of the text, to read its symbols off.
    pub fn opening(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(2000)]);
        text.replace("], ", "],\n").replace(|symbol| is_unprintable(symbol) && symbol != '\n', "")
    }
}

fn read(bytes: &[u8], symbols: [char; 7]) -> Result<Collection, String> {
    let alphabet = String::from_iter(symbols).parse::<Alphabet>().map_err(text::of)?;
    Collection::read_in(bytes, Some(alphabet)).map_err(|error| match error {
        ReadError::UnknownSymbol { symbol, line } => unknown_symbol(symbol, line),
        error => text::of(error),
    })
}

/// The reader's own message would advise naming the symbols, which the user is doing.
pub fn unknown_symbol(symbol: char, line: usize) -> String {
    let cause = tr!("unknown symbol {symbol}", symbol = format!("{symbol:?}"));
    tr!("line {line}: {cause}", line, cause)
}

fn key_of(path: &Path) -> Option<String> {
    Some(format!("symbols of {}", DocumentSource::File(path.to_owned()).key()?))
}

pub fn recall(path: &Path, session: &mut Session) -> Option<Alphabet> {
    session.library.recall::<String>(&key_of(path)?)?.parse().ok()
}

pub fn remember(path: &Path, symbols: Option<Alphabet>, session: &mut Session) {
    if let Some(key) = key_of(path).filter(|_| recall(path, session) != symbols) {
        session.library.remember(&key, &symbols.map(|it| it.to_string()));
    }
}
