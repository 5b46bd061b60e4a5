//! Holds the catalog against the messages in the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::catalog::{self, JAPANESE};
use super::{Language, counted};

#[derive(Default)]
struct Source {
    /// Each message, and its plural if it counts something.
    messages: BTreeMap<String, Option<String>>,
    /// Text in the window's code that looks like a message but is not marked as one.
    unmarked: Vec<String>,
    /// Messages whose `{names}` differ from the values that they are given.
    misfilled: Vec<String>,
}

fn names(message: &str) -> BTreeSet<String> {
    let inside = message.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    inside
        .filter(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'))
        .map(String::from)
        .collect()
}

fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

impl Source {
    fn read() -> Self {
        let (mut source, root) = (Self::default(), Path::new(env!("CARGO_MANIFEST_DIR")));
        let folders = ["src", "crates/engine/src"].map(|it| walkdir::WalkDir::new(root.join(it)));
        for entry in folders.into_iter().flatten().map(Result::unwrap) {
            let path = entry.path().strip_prefix(root).unwrap().with_extension("");
            let is_in = |parts: &[&str]| path.iter().any(|part| parts.iter().any(|it| part == *it));
            if entry.path().extension() == Some("rs".as_ref()) && !is_in(&["tests", "cli"]) {
                let text = std::fs::read_to_string(entry.path()).unwrap();
                let code = text.split("mod tests {").next().unwrap();
                source.scan(code.parse().unwrap(), "", is_in(&["window"]) && !is_in(&["text"]));
            }
        }
        source
    }

    /// `caller` is the function or macro whose arguments the tokens are.
    fn scan(&mut self, tokens: TokenStream, caller: &str, is_window: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        if let ("tr" | "message", Some(message)) = (caller, tokens.first().and_then(string)) {
            let values = tokens.windows(2).filter(|pair| is_mark(&pair[0], ','));
            if names(&message) != values.map(|pair| pair[1].to_string()).collect() {
                self.misfilled.push(message);
            }
        }
        for (index, token) in tokens.iter().enumerate() {
            let before = tokens[..index].iter().rfind(|it| !is_mark(it, '!'));
            match (token, string(token)) {
                (TokenTree::Group(attribute), _) if before.is_some_and(|it| is_mark(it, '#')) => {
                    self.scan(attribute.stream(), "", false);
                }
                (TokenTree::Group(group), _) => {
                    let name = before.map(TokenTree::to_string).unwrap_or_default();
                    let inherits = ["actions", "counted"].contains(&caller);
                    self.scan(group.stream(), if inherits { caller } else { &name }, is_window);
                }
                (_, Some(text)) => self.take(text, caller, is_window),
                _ => {}
            }
        }
    }

    fn take(&mut self, text: String, caller: &str, is_window: bool) {
        let is_sentence =
            matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && !text.starts_with("Alt+");
        match caller {
            "tr" | "message" | "msg" | "actions" => _ = self.messages.insert(text, None),
            "counted" | "noun" => {
                let plural = counted(2, text.clone().leak()).replace('2', "{count}");
                self.messages.insert(format!("{{count}} {text}"), Some(plural));
            }
            _ if is_window && is_sentence => self.unmarked.push(text),
            _ => {}
        }
    }
}

#[test]
fn the_catalog_has_every_message_and_no_other() {
    let (wanted, catalog) = (Source::read().messages, catalog::read(JAPANESE));
    let missing = wanted.iter().filter(|(message, _)| !catalog.contains_key(*message));
    let entries = missing.map(|(message, plural)| match plural {
        Some(plural) => format!("msgid {message:?}\nmsgid_plural {plural:?}\nmsgstr[0] \"\"\n\n"),
        None => format!("msgid {message:?}\nmsgstr \"\"\n\n"),
    });
    let entries: String = entries.collect();
    assert!(entries.is_empty(), "locales/ja.po lacks:\n\n{entries}");
    let unused: Vec<_> = catalog.keys().filter(|message| !wanted.contains_key(*message)).collect();
    assert!(unused.is_empty(), "nothing uses {unused:#?}");
}

#[test]
fn the_window_marks_its_text_and_fills_it_in() {
    let Source { unmarked, misfilled, .. } = Source::read();
    assert!(unmarked.is_empty(), "neither tr! nor msg! marks {unmarked:#?}");
    assert!(misfilled.is_empty(), "the values do not match {misfilled:#?}");
}

#[test]
fn a_translation_keeps_the_values_of_its_message() {
    for (message, translation) in catalog::read(JAPANESE) {
        assert_eq!(names(&translation), names(&message), "{message}");
    }
}

#[test]
fn the_chosen_language_gives_the_words_and_their_order() {
    assert_eq!([counted(1, "box"), counted(2, "box")], ["1 box", "2 boxes"]);
    Language::Japanese.choose();
    assert_eq!([counted(1, "box"), counted(2, "box")], ["箱1個", "箱2個"]);
    assert_eq!(tr!("Level {number}", number = 3), "レベル 3");
}

#[test]
fn the_first_known_locale_decides() {
    let preferred =
        |list: &str| Language::preferred(&Vec::from_iter(list.split(' ').map(String::from)));
    for (locales, language) in [
        ("ja-JP en-US", Language::Japanese),
        ("vi-VN ja", Language::Japanese),
        ("en-GB ja-JP", Language::English),
        ("C ja-JP", Language::English),
        ("jam-JM", Language::English),
    ] {
        assert_eq!(preferred(locales), language, "{locales}");
    }
}
