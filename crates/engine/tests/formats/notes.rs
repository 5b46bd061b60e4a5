//! Banners, tables and rulers in the notes are not levels, and broken levels are not banners.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::{any_level, config};
use crate::*;

const WORDS: [&str; 24] = [
    "Part",
    "Bonus",
    "levels",
    "by Bob",
    "HARD",
    "Top",
    "BOX",
    "pub",
    "Dull",
    "URL",
    "(easy)",
    "Set",
    "2",
    "2024",
    "1-10",
    "v1.0",
    "No. 5",
    "#3",
    "$5",
    "me@home.org",
    "***",
    "II",
    "第一章",
    "Übung",
];
const CELLS: [&str; 14] =
    ["#", "a", "b", "P", "1", "11", "230", "1.5", "-", "*", "Moves", "Pushes", "#2", "yes"];

fn any_banner() -> impl Strategy<Value = String> {
    let text = vec(select(&WORDS[..]), 1..4).prop_map(|words| words.join(" "));
    let sides = ["#", "##", "*", "**", "=", "+", "@", "$", "%", ".", "~", "/", "X", "█"];
    // The first line always has a word: a frame around `***` alone is a level with no player.
    let first =
        (select(&WORDS[..12]), text.clone()).prop_map(|(word, text)| format!("{word} {text}"));
    let first = prop_oneof![select(&WORDS[..12]).prop_map(str::to_owned), first];
    (select(sides.to_vec()), first, vec(text, 0..3), 1..4_usize, any::<(bool, bool)>()).prop_map(
        |(side, first, others, padding, (is_centred, is_airy))| {
            let air = is_airy.then(String::new);
            let lines: Vec<_> =
                air.clone().into_iter().chain([first]).chain(others).chain(air).collect();
            let width = lines.iter().map(|line| line.chars().count()).max().unwrap() + 2 * padding;
            let edge =
                side.chars().next().unwrap().to_string().repeat(width + 2 * side.chars().count());
            let framed = lines.iter().map(|line| match is_centred {
                true => format!("{side}{line:^width$}{side}\n"),
                false => format!("{side}{:width$}{side}\n", format!(" {line}")),
            });
            format!("{edge}\n{}{edge}", framed.collect::<String>())
        },
    )
}

fn any_table() -> impl Strategy<Value = String> {
    let rows = (2..5_usize).prop_flat_map(|width| vec(vec(select(&CELLS[..]), width), 2..6));
    (rows, select(vec!["|-", "+-", "+="]), any::<(bool, bool)>()).prop_map(
        |(rows, rule, (is_aligned, is_boxed))| {
            let (joint, stroke) = rule.split_at(1);
            let width = if is_aligned { 6 } else { 1 };
            let rule = (joint.to_owned() + &stroke.repeat(width + 2)).repeat(rows[0].len()) + joint;
            let row = |cells: &Vec<&str>| {
                cells.iter().map(|cell| format!("| {cell:width$} ")).collect::<String>() + "|"
            };
            let mut lines: Vec<_> = rows.iter().map(row).collect();
            lines.insert(1, rule.clone());
            if is_boxed {
                lines.insert(0, rule.clone());
                lines.push(rule);
            }
            lines.join("\n")
        },
    )
}

fn any_ruler() -> impl Strategy<Value = String> {
    let patterns =
        ["#", "*", "-", "=", ".", "-=", "#*", "# ", "* ", "+-", "#.", "|....", "1234567890"];
    let line = (select(patterns.to_vec()), 4..20_usize).prop_map(|(it, count)| it.repeat(count));
    (line.clone(), line, 1..5_usize)
        .prop_map(|(outer, inner, height)| [&*outer, &inner].repeat(2)[..height].join("\n"))
}

/// A paragraph of notes, bare or behind comment marks.
fn any_drawing() -> impl Strategy<Value = String> {
    let drawing = prop_oneof![3 => any_banner(), 2 => any_table(), 1 => any_ruler()];
    (drawing, select(vec!["", "", "  ", "; ", ";", "// "]))
        .prop_map(|(drawing, mark)| drawing.lines().map(|line| format!("{mark}{line}\n")).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 100, ..config(1000) })]

    #[test]
    fn drawings_in_the_notes_change_no_level_number_or_solution(
        header in any_drawing(),
        levels in vec((any_level(), any::<bool>(), [any_drawing(), any_drawing(), any_drawing()]), 1..4),
    ) {
        let mut texts = ["Collection: Yard\n\n".to_owned(), format!("Collection: Yard\n{header}\n")];
        for (number, (puzzle, is_broken, drawings)) in levels.iter().enumerate() {
            let Puzzle::Sokoban(level) = puzzle else { unreachable!() };
            let board = level.rows(level.start()).join("\n");
            let board = if *is_broken { board.replace('@', " ") } else { board };
            for (text, [notes, comment, below]) in texts.iter_mut().zip([&Default::default(), drawings]) {
                *text += &format!(
                    "{board}\nTitle: Room {number}\n{notes}\nComment:\n{comment}Comment-End:\n\n\
                     Solution\n{}\n{below}\n",
                    "lurd".repeat(number + 1)
                );
            }
        }
        let [plain, drawn] = texts.each_ref().map(|text| read(text));
        let facts = |collection: &Collection| {
            let moves = |entry: &Entry| entry.solutions.iter().map(Solution::moves).collect();
            let moves: Vec<Vec<_>> = collection.entries.iter().map(moves).collect();
            (puzzles(collection), titles(collection).join("|"), moves)
        };
        prop_assert_eq!(plain.entries.len(), levels.len());
        prop_assert!(facts(&drawn) == facts(&plain), "{}", texts[1]);
        prop_assert!(drawn.to_text().contains(header.lines().next().unwrap().trim()), "{}", texts[1]);
        assert_survives_saving(&drawn);
    }
}

#[test]
fn a_banner_or_table_that_touches_a_board_is_no_part_of_it() {
    for drawing in [
        "#########\n# Set 2 #\n#########",
        "*********\n* Bonus *\n*********",
        "| 1 | 2 |\n|---|---|\n| 3 | 4 |",
    ] {
        let collection = read(&format!("{drawing}\n{{A}}\n{drawing}\n\n{{B}}"));
        assert_eq!(puzzles(&collection), [Some(level(HALL)), Some(level(STEP))], "{drawing}");
        assert!(collection.to_text().contains(drawing.lines().last().unwrap()));
    }
}

#[test]
fn large_letters_and_framed_numbers_are_notes() {
    for drawing in [
        "#  # ###\n####  #\n#  # ###\n........",
        "#..#.###\n####..#.\n#..#.###",
        "########\n# 1.25 #\n########",
        "********\n* 2024 *\n* 1-10 *\n********",
        "# | Time\n--|-----\n1 | 2.5",
    ] {
        let collection = read(&format!("{{A}}\n\n{drawing}\n\n{{B}}"));
        assert_eq!(puzzles(&collection), [Some(level(HALL)), Some(level(STEP))], "{drawing}");
    }
}

#[test]
fn a_broken_level_is_no_banner() {
    for board in [
        "######\n# $ .#\n######",
        "######\n#  * #\n######",
        "######\n# @  #\n######",
        "######\n# $ .\n######",
        "############\n#@ $ . oops#\n############",
        "#######\n#@ $ .#  the easy one\n#######",
        "########\n#  #  o#\n# aob  #\n#k#  x #\n########",
        "########\n#  #  g#\n# 2  1 #\n########",
    ] {
        let collection = read(&format!("{{A}}\n\n{board}\n\n{{B}}"));
        assert_eq!(puzzles(&collection), [Some(level(HALL)), None, Some(level(STEP))], "{board}");
    }
}
