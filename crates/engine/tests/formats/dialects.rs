//! The alphabets and wrappings of other programs.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use pushturn_engine::{Monitor, Options, Status};
use serde_json::json;

use crate::properties::{any_level, config};
use crate::*;

type Boards = [Vec<String>];

const ALPHABETS: [&str; 6] = ["# .B*@+", "# .BX&?", "# XO=pP", "X .*&@+", "H_.$*ax", "+-X@$*%"];

fn rows(puzzle: &Puzzle) -> Vec<String> {
    let Puzzle::Sokoban(level) = puzzle else { panic!("no level") };
    level.rows(level.start())
}

fn spelt(boards: &Boards, alphabet: &str) -> Vec<Vec<String>> {
    let symbol = |usual| alphabet.chars().nth("# .$*@+".find(usual).unwrap()).unwrap();
    let row = |row: &String| row.chars().map(symbol).collect();
    boards.iter().map(|rows| rows.iter().map(row).collect()).collect()
}

fn each_row(
    boards: &Boards,
    above: &str,
    below: &str,
    write: impl Fn(usize, &str) -> String,
) -> String {
    let board = |rows: &Vec<String>| {
        let rows: String = rows.iter().enumerate().map(|(y, row)| write(y, row) + "\n").collect();
        format!("{above}{rows}{below}\n")
    };
    boards.iter().map(board).collect()
}

fn plain(boards: &Boards) -> String {
    each_row(boards, "", "", |_, row| row.to_owned())
}

fn separated(boards: &Boards, separator: &str) -> String {
    each_row(boards, "", "", |_, row| {
        row.chars().map(String::from).collect::<Vec<_>>().join(separator)
    })
}

fn coordinates(rows: &[String]) -> String {
    let places = |symbols: &str| {
        let squares = rows
            .iter()
            .zip(1..)
            .flat_map(|(row, y)| row.chars().zip(1..).map(move |(it, x)| (it, y, x)));
        squares
            .filter(|it| symbols.contains(it.0))
            .map(|(_, y, x)| format!(" {y} {x}"))
            .collect::<Vec<_>>()
    };
    let lists =
        ["#", "$*", ".*+"].map(places).map(|list| format!("{}{}\n", list.len(), list.concat()));
    format!("{} {}\n{}{}\n", rows[0].len(), rows.len(), lists.concat(), places("@+").concat())
}

fn in_every_dialect(boards: &Boards) -> Vec<String> {
    let grid =
        |rows: &Vec<String>| rows.iter().map(|row| row.chars().collect()).collect::<Vec<Vec<_>>>();
    let named = |rows: &Vec<String>| json!({"name": "A level", "map": rows.join("\n")});
    let tags = |rows: &Vec<String>| {
        format!(
            "<Level>{}</Level>",
            rows.iter().map(|row| format!("<L>{row}</L>")).collect::<String>()
        )
    };
    let wrapped = [
        each_row(boards, "   0123456\n", "", |y, row| format!("{y:2} {row}")),
        each_row(boards, "", "", |y, row| format!("{}|{row}|{0}", y + 1)),
        each_row(&spelt(boards, ALPHABETS[4]), "[soko=7,6]\n", "[/soko]\n", |_, row| {
            row.to_owned()
        }),
        separated(boards, " "),
        separated(boards, ","),
        separated(&spelt(boards, ALPHABETS[5]), " "),
        json!(boards).to_string(),
        format!("{:#}", json!({"levels": boards.iter().map(grid).collect::<Vec<_>>()})),
        json!(boards.iter().map(named).collect::<Vec<_>>()).to_string(),
        format!("levels = {boards:?}").replace('"', "'"),
        boards.iter().map(|rows| coordinates(rows)).collect(),
        format!(
            "<SokobanLevels><Description>a <3 b{}</Description>{}</SokobanLevels>",
            "<br><p>".repeat(40),
            boards.iter().map(tags).collect::<String>()
        ),
    ];
    ALPHABETS.iter().map(|it| plain(&spelt(boards, it))).chain(wrapped).collect()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn levels_are_read_back_from_every_dialect(levels in vec(any_level(), 1..4)) {
        let boards: Vec<_> = levels.iter().map(rows).collect();
        let expected: Vec<_> = levels.into_iter().map(Some).collect();
        for text in in_every_dialect(&boards) {
            prop_assert_eq!(&puzzles(&read(&text)), &expected, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn damage_to_one_level_changes_no_other(
        levels in vec(any_level(), 3),
        (alphabet, level, row, column) in any::<(Index, Index, Index, Index)>(),
        damage in "[ -~é]?",
    ) {
        let alphabet = alphabet.get(&["# .$*@+", "# .$*@+", "# XO=pP", "X .*&@+"]);
        let mut boards = spelt(&levels.iter().map(rows).collect::<Vec<_>>(), alphabet);
        let level = level.index(3);
        let row = row.get_mut(&mut boards[level]);
        let column = column.index(row.len());
        row.replace_range(column..=column, &damage);
        let text = plain(&boards);
        let found = puzzles(&read(&text));
        prop_assert_eq!(found.len(), 3, "{}", text);
        for other in (0..3).filter(|&other| other != level) {
            prop_assert_eq!(found[other].as_ref(), Some(&levels[other]), "{}", text);
        }
    }
}

#[test]
fn a_board_in_unknown_symbols_keeps_its_place_and_is_saved_as_written() {
    for board in [
        "#######\n# k  g#\n#mkz g#\n#######",
        "WWWWWW\nWab-cW\nW----W\nWWWWWW",
        "111111\n142031\n111111",
    ] {
        let collection = read(&format!("{{A}}\n\nOdd\n{board}\n\n{{B}}"));
        assert_eq!(puzzles(&collection), [Some(level(HALL)), None, Some(level(STEP))], "{board}");
        assert!(collection.to_text().contains(&format!("{board}\nTitle: Odd")));
        assert_survives_saving(&collection);
    }
    assert!(refusal("111111\n142031\n111111").contains("--symbols"));
}

#[test]
fn a_guess_is_told_and_never_ends_in_unsolvable() {
    // Here X is the box, which the known alphabet takes for the goal.
    let collection = read("#######\n#p X O#\n#######");
    assert!(collection.warnings[0].to_string().contains("# XO=pP"), "{:?}", collection.warnings);
    let puzzle = collection.entries[0].puzzle.as_ref().unwrap();
    let outcome = puzzle.solve(&puzzle.start(), &Options::default(), &Monitor::new()).unwrap();
    assert!(
        outcome.status == Status::Exhausted
            && outcome.message.unwrap().to_string().contains("--symbols")
    );
}

#[test]
fn one_slip_among_sound_levels_is_not_taken_for_an_alphabet() {
    assert_eq!(puzzles(&read("{A}\n\n#######\n#@ B .#\n#######\n\n{B}"))[1], None);
}

#[test]
fn a_tall_numbered_board_is_read_however_its_numbers_are_aligned() {
    let shaft = format!("###\n#@#\n#$#\n{}#.#\n###", "# #\n".repeat(7));
    let boards = [shaft.lines().map(str::to_owned).collect()];
    let styles: [fn(usize, &str) -> String; 3] = [
        |y, row| format!("{y:>2} {row}"),
        |y, row| format!("{y:<2} {row}"),
        |y, row| format!("{y}: {row}"),
    ];
    for style in styles {
        let collection = read(&each_row(&boards, "Shaft\n   012\n", "", style));
        assert_eq!(
            (puzzles(&collection), titles(&collection)),
            (vec![Some(level(&shaft))], vec!["Shaft"])
        );
    }
}
