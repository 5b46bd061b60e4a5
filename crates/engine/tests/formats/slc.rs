//! SLC XML.

use crate::*;

const ROWS: &str = "<L>#######</L><L>#@ $ .#</L><L>#######</L>";

fn document(levels: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='ISO-8859-2'?>\n\
         <!DOCTYPE SokobanLevels SYSTEM 'absent.dtd' [<!ENTITY own 'expanded'>]>\n\
         <SokobanLevels><Title>Salt &amp; pepper</Title>\n\
         <Description><![CDATA[1 < 2]]> & more</Description><Url>http://example.org/</Url>\n\
         <LevelCollection Copyright='X'>\n{levels}\n</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn text_attributes_and_rows_are_read_as_written() {
    let rows: String = STEP.lines().map(|row| format!("<L>{row}</L>\r\n")).collect();
    let collection = read(&document(&format!(
        "<Level Id='&lt;&#233;&gt;' Width='1' Copyright='Y'>{}<L/></Level>\n\
         <!-- <Level>{ROWS}</Level> --><Level Id='&own;'><L>*</L><L></L>{ROWS}</Level>",
        rows.replace('@', "&#x40;")
    )));
    let expected = [level(STEP), level(&format!("*\n\n{HALL}"))];
    assert_eq!(puzzles(&collection), expected.map(Some));
    assert_eq!(titles(&collection), ["<é>", "&own;"]);
    assert_eq!(collection.title.as_deref(), Some("Salt & pepper"));
    assert_eq!(collection.notes, "1 < 2 & more\nUrl: http://example.org/");
    let authors = [0, 1].map(|index| collection.author_of(&collection.entries[index]));
    assert_eq!(authors, [Some("Y"), Some("X")]);
    assert_survives_saving(&collection);
}

#[test]
fn the_bytes_tell_the_encoding_whatever_is_declared() {
    let text = document(&format!("<Level Id='Łódź'>{ROWS}</Level>"));
    for bytes in [encoding_rs::ISO_8859_2.encode(&text).0, text.as_bytes().into()] {
        assert_eq!(titles(&Collection::read(&bytes).unwrap()), ["Łódź"]);
    }
}

#[test]
fn broken_levels_keep_their_places_even_when_saved() {
    let levels = format!("<Level Id='a'/>\n<Level><L>words</L></Level><Level>{ROWS}</Level>");
    let collection = read(&document(&levels));
    assert_eq!(puzzles(&collection), [None, None, Some(level(HALL))]);
    assert_eq!(collection.entries[1].puzzle.clone().unwrap_err().line, 7);
    assert_survives_saving(&collection);
}

#[test]
fn a_file_that_breaks_off_keeps_its_finished_levels() {
    let text = document(&format!("<Level>{ROWS}</Level><Level Id='cut'>{ROWS}</Level>"));
    for cut in [text.find("cut").unwrap(), text.rfind("</Level>").unwrap()] {
        let collection = read(&text[..cut]);
        assert_eq!(puzzles(&collection), [Some(level(HALL))]);
        assert!(collection.warnings[0].to_string().contains("breaks off"));
    }
    assert!(refusal(&text[..text.find("</Level>").unwrap()]).contains("breaks off"));
    assert!(refusal("<?xml version='1.0'?><Puzzles/>").contains("not an SLC collection"));
}
