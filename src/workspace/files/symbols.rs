//! Reading a file or a paste in an alphabet that the user chooses. A file's is remembered.

use std::path::Path;

use crate::collection::Collection;
use crate::reading::is_unprintable;
use crate::sokoban::format::Alphabet;
use crate::store::{FileError, file};
use crate::workspace::{Document, DocumentSource, Notice, Workspace};

/// What is being read, and how it comes out.
#[derive(Debug)]
pub(crate) struct SymbolChoice {
    source: DocumentSource,
    bytes: Vec<u8>,
    pub symbols: [char; 7],
    pub preview: Result<Collection, String>,
}

impl SymbolChoice {
    fn choose(&mut self, symbols: [char; 7]) {
        let read = |alphabet: Alphabet| {
            Collection::read_in(&self.bytes, Some(alphabet)).map_err(|it| it.to_string())
        };
        (self.symbols, self.preview) = (symbols, String::from_iter(symbols).parse().and_then(read));
    }

    /// The start of the text, to read its symbols off.
    pub fn opening(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(2000)]);
        text.replace("], ", "],\n").replace(|symbol| is_unprintable(symbol) && symbol != '\n', "")
    }
}

fn symbols_key(path: &Path) -> Option<String> {
    Some(format!("symbols of {}", DocumentSource::File(path.to_owned()).key()?))
}

impl Workspace {
    pub fn symbol_choice(&self) -> Option<&SymbolChoice> {
        self.symbol_choice.as_ref()
    }

    pub(in crate::workspace) fn symbols_of(&mut self, path: &Path) -> Option<Alphabet> {
        self.recall::<String>(&symbols_key(path)?)?.parse().ok()
    }

    pub(in crate::workspace) fn remember_symbols(
        &mut self,
        path: &Path,
        symbols: Option<Alphabet>,
    ) {
        if let Some(key) = symbols_key(path).filter(|_| self.symbols_of(path) != symbols) {
            self.remember(&key, &symbols.map(|it| it.to_string()));
            self.flush_library();
        }
    }

    /// For the file at `path`, or else the paste that failed, or else the open collection.
    pub(in crate::workspace) fn ask_for_symbols(&mut self, path: Option<&Path>) {
        let pasted =
            |text: String| Ok((DocumentSource::Text(msg!("Pasted").into()), text.into_bytes()));
        let of_file = |path: &Path| Ok((DocumentSource::File(path.to_owned()), file::read(path)?));
        let read: Result<_, FileError> = match (path, self.rejected.take(), &self.document) {
            (Some(path), ..) => of_file(path),
            (None, Some(rejected), _) => pasted(rejected.text),
            (None, None, Some(open)) => {
                open.path().map_or_else(|| pasted(open.collection().to_text()), of_file)
            }
            (None, None, None) => return,
        };
        match read {
            Ok((source, bytes)) => {
                let chosen = if let DocumentSource::File(path) = &source {
                    self.symbols_of(path)
                } else {
                    None
                };
                let symbols = chosen.unwrap_or(Alphabet::USUAL).0;
                let choice = SymbolChoice { source, bytes, symbols, preview: Err(String::new()) };
                self.symbol_choice.insert(choice).choose(symbols);
            }
            Err(error) => self.tell(Notice::error(error)),
        }
    }

    pub(in crate::workspace) fn try_symbols(&mut self, symbols: [char; 7]) {
        self.symbol_choice.iter_mut().for_each(|choice| choice.choose(symbols));
    }

    pub(in crate::workspace) fn accept_symbols(&mut self) {
        let Some(SymbolChoice { source, symbols, preview: Ok(collection), .. }) =
            self.symbol_choice.take()
        else {
            return;
        };
        if let DocumentSource::File(path) = &source {
            self.remember_symbols(path, Some(Alphabet(symbols)));
        }
        self.replace(Document::new(source, collection));
    }
}
