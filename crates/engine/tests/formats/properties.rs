//! Seeded properties: what is written is read back, and no input panics a reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use pushturn_engine::Move;
use pushturn_engine::rotation::{Board, Op};
use pushturn_engine::sokoban::Direction;

use crate::*;

const SAMPLES: [&str; 6] = [
    "Set: S\n\n; 1\n'a'\n#######\n#@ $ .#\n#######\nComment:\nx\nComment-End:\n\nSolution\nr2(R)\n",
    "Title: t\n*-*\n-\n2(3#)#|#p-b-.#|7#\n:: h\n\n> Dull\n> #####\n> #+$ #\n> #####\n",
    "<?xml version='1.0'?><SokobanLevels><Title>&lt;</Title><Level Id='a'><L>#####</L>\
     <L>#@$.#</L><L>#####</L></Level></SokobanLevels>",
    r#"{"field":{"size":4,"entities":[[0,0,1,1],[2,2,3,3],[4,4,5,5],[6,6,7,7]]},"ops":[0,0,2]}"#,
    r#"{"direction":"cw","ops":[{"x":0,"y":1,"n":2},{"x":1,"y":1,"n":3}]}"#,
    "4\n0,0,1,1\n2,2,3,3\n4,4,5,5\n6,6,7,7\n",
];

/// Lines that each mean something to the text reader.
const FRAGMENTS: [&str; 40] = [
    "",
    "",
    HALL,
    HALL,
    STEP,
    "5#|#@$.#|5#",
    "####",
    "#@x.#",
    "* *",
    "--",
    "; 3",
    ";",
    "12",
    "Name",
    "'Name'",
    "Dull",
    "rRR",
    "r*l",
    "Solution",
    "Solution: rr",
    "Title: T",
    "Author: A",
    "Comment:",
    "Comment-End:",
    ":: hidden",
    "> quoted",
    ">",
    "(~)",
    "=====",
    "Level 2",
    "Set: S",
    "Notes-End:",
    "::note rr",
    "::title",
    "::title Lulu",
    "~",
    "[soko=5,3]",
    "WWWWW\nWabcW\nWWWWW",
    "1 #####\n2 #@$.#\n3 #####",
    "123",
];

fn check_readers(bytes: &[u8]) {
    if let Ok(collection) = Collection::read(bytes) {
        assert_survives_saving(&collection);
    }
    for puzzle in [level(HALL), rotation::board()] {
        if let Ok(moves) = puzzle.read_answer(bytes) {
            puzzle.play(&mut puzzle.start(), &moves).ok();
        }
    }
}

/// A walled room with a player, and boxes that each have a goal.
pub fn any_level() -> impl Strategy<Value = Puzzle> {
    (1..4_usize, 0..3_usize)
        .prop_flat_map(|(boxes, finished)| {
            let pieces = ["@", &"$.".repeat(boxes), &"*".repeat(finished)].concat();
            Just(format!("{pieces:20}").into_bytes()).prop_shuffle()
        })
        .prop_map(|inside| {
            let rows = inside.chunks(5).map(|row| format!("#{}#\n", str::from_utf8(row).unwrap()));
            level(&format!("#######\n{}#######", rows.collect::<String>()))
        })
}

fn any_name() -> impl Strategy<Value = Option<String>> {
    proptest::option::of("[#@$.rUé箱:;|0-9]([ -~]{0,12}[!-~])?")
}

/// Free text, strewn with lines that mean something to the reader.
fn any_notes() -> impl Strategy<Value = String> {
    let line = prop_oneof![select(&FRAGMENTS[..]).prop_map(str::to_owned), "[ -~é箱]{0,12}"];
    vec(line, 0..5).prop_map(|lines| {
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        lines.join("\n").trim_matches('\n').to_owned()
    })
}

fn any_entry() -> impl Strategy<Value = Entry> {
    let moves = vec(select(&Direction::ALL[..]).prop_map(Move::Sokoban), 0..150);
    let lists = vec((moves, any_name(), any_notes()), 0..3);
    (any_level(), any_name(), any_name(), any_notes(), lists).prop_map(
        |(puzzle, title, author, notes, lists)| {
            let mut entry = Entry::new(puzzle);
            (entry.title, entry.author, entry.notes) = (title, author, notes);
            for (moves, title, notes) in lists {
                if entry.add_solution(&moves) {
                    let solution = entry.solutions.last_mut().unwrap();
                    (solution.title, solution.notes) = (title, notes);
                }
            }
            entry
        },
    )
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_written_collection_is_read_back(
        header in (any_name(), any_name(), any_notes()),
        entries in vec(any_entry(), 1..4),
    ) {
        let mut collection = Collection::default();
        (collection.title, collection.author, collection.notes) = header;
        collection.entries = entries;
        assert_survives_saving(&collection);
    }

    #[test]
    fn reading_saving_and_reading_gives_the_same_collection(
        levels in vec((any_notes(), "\n\n?", select(&[HALL, STEP][..]), "\n\n?", any_notes()), 1..4),
    ) {
        let level = |(above, gap, board, next_gap, below)| {
            format!("{above}{gap}{board}{next_gap}{below}\n")
        };
        check_readers(levels.into_iter().map(level).collect::<String>().as_bytes());
    }

    #[test]
    fn a_written_board_and_its_ops_are_read_back(
        values in (2..=12_u32).prop_flat_map(|half| {
            Just((0..4 * half * half).map(|cell| cell / 2).collect::<Vec<_>>()).prop_shuffle()
        }),
        ops in vec((0..24_usize, 0..24_usize, 0..25_usize), 0..20),
    ) {
        let rows: Vec<_> = values.chunks(values.len().isqrt()).collect();
        let puzzle = Puzzle::from(Board::from_rows(&rows).unwrap());
        let moves: Vec<_> = ops.iter().map(|&(x, y, n)| Move::Rotation(Op::new(x, y, n))).collect();
        prop_assert_eq!(puzzle.read_answer(puzzle.write_answer(&moves).as_bytes()), Ok(moves));
        assert_survives_saving(&Entry::new(puzzle).into());
    }

    #[test]
    fn any_order_of_lines_survives_saving(lines in vec(select(&FRAGMENTS[..]), 0..16)) {
        check_readers(lines.join("\n").as_bytes());
    }

    #[test]
    fn arbitrary_bytes_panic_no_reader(bytes in vec(any::<u8>(), 0..200)) {
        check_readers(&bytes);
    }

    #[test]
    fn mutated_files_panic_no_reader(
        sample in select(&SAMPLES[..]),
        edits in vec((any::<Index>(), 0..3_usize, "[\\x00-\\x7fé]{0,2}"), 1..5),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed), inserted.into_bytes());
        }
        check_readers(&bytes);
    }
}
