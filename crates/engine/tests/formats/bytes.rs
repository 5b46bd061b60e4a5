//! Encodings and line ends.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::*;

fn check(bytes: &[u8], title: &str) {
    let collection = Collection::read(bytes).unwrap();
    assert_eq!((puzzles(&collection), titles(&collection)), (vec![Some(level(HALL))], vec![title]));
}

#[test]
fn unicode_is_read() {
    let text = format!("{HALL}\nTitle: Grüße 迷路");
    let marked = format!("\u{feff}{text}");
    check(text.as_bytes(), "Grüße 迷路");
    check(marked.as_bytes(), "Grüße 迷路");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        check(&utf16(&marked), "Grüße 迷路");
        assert!(refusal(utf16(&text)).contains("no byte order mark"));
        let answer = level(HALL).read_answer(&utf16("rRR"));
        assert!(answer.unwrap_err().to_string().contains("no byte order mark"));
    }
}

#[test]
fn a_stray_byte_in_utf8_spoils_no_board_or_solution() {
    for title in ["Noël", "Склад", "小さな部屋"] {
        let text = format!("{HALL}\nTitle: {title}\n\nSolution\nrRR\nCosts 3");
        let collection = Collection::read(&[text.as_bytes(), b"\xa3"].concat()).unwrap();
        assert_eq!(puzzles(&collection), [Some(level(HALL))]);
        assert_eq!(lists(&collection.entries[0]), ["rRR"]);
    }
}

#[test]
fn legacy_code_pages_are_recognised() {
    for (encoding, title) in [
        (WINDOWS_1252, "Entrepôt d’été"),
        (WINDOWS_1251, "Маленький склад"),
        (GBK, "推箱子的第一关"),
        (SHIFT_JIS, "ちいさな倉庫"),
    ] {
        check(&encoding.encode(&format!("{title}\n{HALL}")).0, title);
    }
    check(&WINDOWS_1252.encode(&HALL.replace(' ', "\u{a0}")).0, "-");
}

#[test]
fn every_line_end_counts_one_line() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        check(format!("Name\n{HALL}\n").replace('\n', end).as_bytes(), "Name");
        let broken = read(&"a\nb\n####\n#@.#\n####".replace('\n', end));
        assert_eq!(broken.entries[0].puzzle.clone().unwrap_err().line, 3, "{end:?}");
    }
}

#[test]
fn files_joined_with_their_marks_are_one_collection() {
    assert_eq!(read("\u{feff}{A}\n\n\u{feff}{A}").entries, read("{A}\n\n{A}").entries);
}

#[test]
fn an_archive_is_named_as_one() {
    assert!(refusal(b"PK\x03\x04\x14\0").contains("unpack"));
}
