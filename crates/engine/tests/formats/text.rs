//! The many habits of text collections.

use pushturn_engine::ReadError;

use crate::*;

#[test]
fn every_spelling_of_a_board_gives_the_same_level() {
    for text in [
        "--###_\n###@#_\n#--$#_\n#-#-##\n#---.#\n######",
        "  ###\n###p#\n#  b#\n# # ##\n#   .#\n######",
        "2-3#|3#@#|#2-$#|2(#-)##|#3-.#|2(3#)|",
        "2-3#|3#@#\n#  $#\n# # ##|\n#3-.#|6#",
        "\t  ###\n\t###@#  \n\t#  $#\t\n\t# # ##\n\t#   .#\n\t######",
        "> >   ###\n> > ###@#\n> > #  $#\n> > # # ##\n> > #   .#\n> > ######\n> >",
        "\u{a0}\u{a0}###\n###@#\n#\u{a0} $#\n# # ##\n#   .#\n######",
        "  ###\n###@#\n:: a remark\n#  $#\n# # ##\n#   .#\n######",
        "------\n{B}\n______",
        "```text\n{B}\n```",
        "[Level 1]\n{B}",
        "<b>Bold</b>\n{B}",
    ] {
        assert_eq!(puzzles(&read(text)), [Some(level(STEP))], "{text}");
    }
}

#[test]
fn boards_are_told_from_what_surrounds_them() {
    for text in [
        "{A}\n \t\n{B}",
        "{A}\0{B}\x1a",
        "{A}\n\x0c{B}",
        "{A}\n::::::::\n{B}",
        "#1\n{A}\n#2\n{B}",
        "1.\n{A}\n2.\n{B}",
        "{A}\n### Second level ###\n{B}",
        ":: 5#|#@$.#|5#\n{A}\n\n{B}",
        "############\n# My set.  #\n############\n\n{A}\n\n{B}",
        "{A}\nComment:\nA draft:\n\n{B}\n\nComment-End:\n\n{B}",
        "{A}\ncomment:\n{A}\nCOMMENT_END\n{B}",
        "Comment:\n{A}\nComment:\nwords\nComment-End:\n{B}\nComment:",
    ] {
        let collection = read(text);
        assert_eq!(puzzles(&collection), [Some(level(HALL)), Some(level(STEP))], "{text}");
        assert_survives_saving(&collection);
    }
}

#[test]
fn ornaments_and_empty_rows_stay_in_their_board() {
    let collection = read("* . *\n2-|\n ## $\n-\n{A}");
    assert_eq!(puzzles(&collection), [Some(level(&format!("* . *\n\n ## $\n\n{HALL}")))]);
    assert!(collection.entries[0].warnings[0].to_string().contains("row 1, column 3"));
    assert_survives_saving(&collection);
}

#[test]
fn titles_are_found_wherever_the_file_keeps_them() {
    for (text, expected) in [
        ("{A}\n\n{B}", ["-", "-"]),
        ("Notes\nMore notes\n\nOne\n\n{A}\nA remark.\n\nTwo\n{B}", ["One", "Two"]),
        ("; 0\n{A}\n; 1\n{B}", ["0", "1"]),
        ("12\n{A}\nPb\n{B}", ["12", "Pb"]),
        ("One\n=====\n{A}\n\n=====\nTwo\n-----\n{B}", ["One", "Two"]),
        ("One\n\n{A}\nTwo\n\n{B}", ["One", "Two"]),
        ("Title: Set\n\n; 1\n{A}\nTITLE:a: b\n\n; 2\n{B}\ntitle :  Two", ["a: b", "Two"]),
        ("Title: Set\n\n; 1\n{A}\n\n; 2\n{B}", ["1", "2"]),
        (";Title: One\n;Author: X\n{A}\n\n;Title: Two\n;Author: Y\n{B}", ["One", "Two"]),
        ("Title: One\n\n{A}\n\nTitle: Two\n\n{B}", ["One", "Two"]),
        ("Title: One\n{A}\nTitle: Two\n{B}", ["One", "Two"]),
        ("{A}\nTitle: One\n\n{B}", ["One", "-"]),
        ("; Mine\n; in May\n\n{A}\n; One\n\n{B}\n; Two", ["One", "Two"]),
        ("One\n{A}\n~\nTwo\n{B}\n~", ["One", "Two"]),
        ("{A}\n; 7\n\n{B}\n; 8", ["7", "8"]),
        ("; 7\n'A name'\n\n{A}\n\n; 8\nnot quoted\n{B}", ["A name", "8"]),
        ("1\n{A}\nAuthor: X\n2\n{B}", ["1", "2"]),
        ("{A}\n\nAuthor: X\n\n{B}", ["-", "-"]),
        ("Dull\n{A}\n\nLulu\n\n{B}", ["Dull", "Lulu"]),
        ("{A}\n\nrRR\n\n{B}", ["-", "-"]),
        ("{A}\nTitle: \x1b[2J\x07a\u{9b}\u{202e}b\n\n{B}", ["[2J a  b", "-"]),
    ] {
        let collection = read(text);
        assert_eq!(titles(&collection), expected, "{text}");
        assert_survives_saving(&collection);
    }
}

#[test]
fn the_header_names_the_collection_and_its_author() {
    for key in ["Title", "Collection", "Set"] {
        let text = format!("{key}: Yard\nAuthor: X\nDate: May\n\n{{A}}\nAuthor: Y\nID: 4\n\n{{B}}");
        let collection = read(&text);
        assert_eq!((collection.title.as_deref(), &*collection.notes), (Some("Yard"), "Date: May"));
        let authors = [0, 1].map(|index| collection.author_of(&collection.entries[index]));
        assert_eq!(authors, [Some("Y"), Some("X")]);
        assert_eq!(collection.entries[0].notes, "ID: 4");
    }
}

#[test]
fn a_broken_level_keeps_its_place_title_and_line() {
    for (board, reason, line) in [
        ("#####\n#@$ #\n#####", "differ in number: 1 and 0", 6),
        ("#####\n#@$.\n#####", "do not enclose", 7),
        ("#####\n @$. \n#####", "do not enclose", 7),
        ("######\n#@$. #\n# X  #\n#  & #\n######", "unknown symbol 'X'", 8),
        ("{A}\n{A}", "2 players", 6),
        ("5#|#@$.#|5", "nothing after it", 6),
        ("5#\n#@$0-.#\n5#", "count is zero", 7),
        ("2(5#|#@$.#|5#", "parentheses", 6),
        ("1001#|#@$.#|5#", "larger than 1000 by 1000", 6),
        ("5#|#@$.#|999(#|)", "larger than 1000 by 1000", 6),
        ("{A}\nGame: Hexoban", "Hexoban", 6),
    ] {
        let collection = read(&format!("{{A}}\n\nBad\n{board}\n\nGood\n{{B}}"));
        assert_eq!(puzzles(&collection), [Some(level(HALL)), None, Some(level(STEP))], "{board}");
        assert_eq!(titles(&collection), ["-", "Bad", "Good"]);
        let invalid = collection.entries[1].puzzle.clone().unwrap_err();
        assert!(
            invalid.reason.to_string().contains(reason) && invalid.line == line,
            "{board}: {invalid}"
        );
        assert_survives_saving(&collection);
    }
}

#[test]
fn move_lists_are_kept_whatever_their_form() {
    let collection = read(
        "{A}\n\nSolution 3/2\nr\nRR\n\nFound on a train\n\nAda\nr2r\n\nSaved game\nrR*R\n\n\
         Backwards\n[rrrr]LL\n\nSolution: rrr\nSolution:\n\nu\n\n\
         Typo\nrlrlrlrlrlrlrlrlrlrl\nrlrlrlrlrlxlrlrlrlrl\nrrr\n\nLast\n{B}",
    );
    let entry = &collection.entries[0];
    assert_eq!(lists(entry), ["rRR", "rRR", "rR", "?", "rRR", "u", "?"]);
    assert_eq!(entry.solutions[0].notes, "Found on a train");
    assert_eq!(entry.solutions[1].title.as_deref(), Some("Ada"));
    assert!(matches!(entry.solutions[6].moves(), Err(ReadError::Illegal(31, _))));
    assert_eq!(titles(&collection), ["-", "Last"]);
    let text = collection.to_text();
    for (list, name) in [("rRR", "Ada"), ("rR*R", "Saved game"), ("[rrrr]LL", "Backwards")] {
        assert!(text.contains(&format!("\n{list}\nSolution name: {name}\n")), "{text}");
    }
    assert_survives_saving(&collection);
}

#[test]
fn an_answer_is_read_from_any_text_that_has_it() {
    let hall = level(HALL);
    let collection = format!("{STEP}\n\nSolution\nd\n\n{HALL}\n\nLong\nrlrrr\n\nShort\nrrr");
    for text in ["rrr", "3R\r\n", "> Solution\n> r\n> RR", r#"{"solution":"rRR"}"#, &collection] {
        let moves = hall.read_answer(text.as_bytes()).unwrap();
        assert_eq!(hall.write_answer(&moves), "rRR", "{text}");
    }
    assert!(matches!(hall.read_answer(b"rrx"), Err(ReadError::Illegal(3, _))));
    for text in ["", "no moves here", STEP] {
        assert!(matches!(hall.read_answer(text.as_bytes()), Err(ReadError::NotFound(_))), "{text}");
    }
}

#[test]
fn oddities_are_warned_of() {
    for (text, warning) in
        [("#########\n#@$.\t#\n#########", "tab"), ("####\n#@*#\n####", "restored")]
    {
        assert!(read(text).entries[0].warnings[0].to_string().contains(warning), "{text}");
    }
}

#[test]
fn text_with_no_board_says_so() {
    assert!(refusal("# Plans\n\n#######\n\n* 3 boxes @ $1.").contains("no Sokoban level"));
    assert!(refusal(" \n").contains("empty"));
    assert!(refusal("Old\nWWWWW\nW@*.W\nWWWWW").contains("line 2: unknown symbol 'W'"));
}
