//! Reads SLC, the XML form of a collection. No DTD is loaded and no entity that a file defines
//! is expanded.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::alphabet::Alphabet;
use super::caption::{self, Caption};
use super::levels::{self, RawLevel};
use super::record::LevelFile;
use crate::message::Describe;
use crate::reading::{self, Limit, ReadError, one_line};
use crate::sokoban::Level;

/// Whether `text` is XML, and so not a text collection.
pub(crate) fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("<?xml") || text.starts_with('<') && text.contains("<L>")
}

pub fn read(text: &str, symbols: Option<Alphabet>) -> Result<LevelFile, ReadError> {
    Limit::XML_TAGS.check(text.bytes().filter(|&byte| byte == b'<').count())?;
    let text = &*without_html(text);
    let mut reader = Reader::from_str(text);
    // Titles and descriptions have bare `&` and stray tags in them.
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;
    let mut parts = Parts { line: 1, ..Parts::default() };
    let (mut counted, mut depth) = (0, 0_usize);
    let breakage = loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        parts.line += text.as_bytes()[counted..position].iter().filter(|&&b| b == b'\n').count();
        counted = position;
        match event {
            Ok(Event::Start(tag)) => {
                depth += 1;
                Limit::NESTING.check(depth)?;
                parts.open(&tag);
            }
            Ok(Event::End(tag)) => {
                let is_root = tag.local_name().as_ref() == "SokobanLevels";
                depth = if is_root { 0 } else { depth.saturating_sub(1) };
                parts.close(tag.local_name().as_ref())?;
            }
            Ok(Event::Text(text)) => parts.text += &text,
            Ok(Event::CData(text)) => parts.text += &text,
            Ok(Event::GeneralRef(reference)) => parts.text += &resolve(&reference),
            Ok(Event::Eof) => break (depth > 0).then(|| message!("the file ends early")),
            Ok(_) => {}
            Err(error) => break Some(one_line(&error.to_string()).describe()),
        }
    };
    let line = parts.line;
    let breakage =
        breakage.map(|cause| message!("line {line}: the XML breaks off: {cause}", line, cause));
    if parts.done.is_empty() {
        let cause = message!("this XML is not an SLC collection: it has no <Level> element");
        return Err(breakage.map_or(ReadError::NotFound(cause), ReadError::Malformed));
    }
    let warning = breakage.map(|cause| message!("{cause}; earlier levels were kept", cause));
    let file = levels::judge_file(tidy(parts.collection), parts.done, symbols)?;
    Ok(LevelFile { warnings: Vec::from_iter(warning), ..file })
}

/// Removes the HTML tags in descriptions, which are seldom valid XML. A tag that starts a line
/// becomes a line break.
fn without_html(text: &str) -> String {
    let mut parts = text.split("<Description>");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        plain += "<Description>";
        let description = part.split_once("</Description>");
        let Some((html, rest)) = description.filter(|it| !it.0.contains("<![CDATA[")) else {
            plain += part;
            continue;
        };
        let mut pieces = html.split('<');
        plain += pieces.next().unwrap_or_default();
        for piece in pieces {
            let is_tag =
                piece.starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it));
            plain.extend(match piece.split_once('>').filter(|it| is_tag && !it.0.contains('@')) {
                Some((tag, words)) => {
                    let name =
                        tag.split([' ', '/']).next().unwrap_or_default().to_ascii_lowercase();
                    [if ["br", "p", "li"].contains(&&*name) { "&#10;" } else { "" }, words]
                }
                None => ["&lt;", piece],
            });
        }
        plain.extend(["</Description>", rest]);
    }
    plain
}

fn resolve(reference: &BytesRef<'_>) -> String {
    match (reference.resolve_char_ref(), resolve_predefined_entity(reference)) {
        (Ok(Some(symbol)), _) => symbol.to_string(),
        (_, Some(text)) => text.to_owned(),
        _ => format!("&{};", &**reference),
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found = attributes.find(|found| found.key.as_ref().eq_ignore_ascii_case(name))?;
    reading::title(&found.normalized_value(XmlVersion::Implicit1_0).unwrap_or(found.value.clone()))
}

/// What has been read so far.
#[derive(Default)]
struct Parts {
    line: usize,
    /// The text of the element being read.
    text: String,
    collection: Caption,
    /// The level being read, with its first line.
    level: Option<(RawLevel, usize)>,
    done: Vec<RawLevel>,
}

impl Parts {
    fn open(&mut self, tag: &BytesStart<'_>) {
        match tag.local_name().as_ref() {
            "LevelCollection" => self.collection.author = attribute(tag, "Copyright"),
            "Level" => {
                let (title, author) = (attribute(tag, "Id"), attribute(tag, "Copyright"));
                let caption = Caption { title, author, notes: String::new() };
                self.level = Some((RawLevel { caption, ..RawLevel::default() }, self.line));
            }
            "L" | "Title" | "Description" | "Email" | "Url" => self.text.clear(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) -> Result<(), ReadError> {
        let caption = self.level.as_mut().map_or(&mut self.collection, |it| &mut it.0.caption);
        match name {
            "Title" => caption.title = reading::title(&self.text).or(caption.title.take()),
            "Description" => caption.notes += &format!("{}\n", self.text.trim()),
            "Email" | "Url" if !self.text.trim().is_empty() => {
                caption.notes += &format!("{name}: {}\n", self.text.trim());
            }
            // One row too many is enough to make the level invalid.
            "L" if let Some((level, _)) = &mut self.level
                && level.rows.len() <= Level::MAX_SIDE =>
            {
                level.rows.push((self.text.trim_end().to_owned(), self.line));
            }
            "Level" if let Some((mut level, line)) = self.level.take() => {
                if level.rows.is_empty() {
                    level.rows.push((String::new(), line));
                }
                self.done.push(RawLevel { caption: tidy(level.caption), ..level });
                Limit::LEVELS.check(self.done.len())?;
            }
            _ => return Ok(()),
        }
        self.text.clear();
        Ok(())
    }
}

fn tidy(caption: Caption) -> Caption {
    Caption { notes: caption::tidy_notes(caption.notes.lines()), ..caption }
}
