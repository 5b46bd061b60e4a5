//! Works out an alphabet that nobody has named, from the rule that a level has one player and as
//! many boxes as goals.

use std::collections::BTreeMap;

use super::alphabet::{Alphabet, is_floor};
use super::levels::Rows;
use super::separators::without_separators;

const FLOOR: usize = 1;
const GOAL: usize = 2;
const BOX: usize = 3;
const BOX_ON_GOAL: usize = 4;
const PLAYER: usize = 5;
const PLAYER_ON_GOAL: usize = 6;

/// How often each symbol occurs in one board.
type Census = BTreeMap<char, usize>;

/// The alphabets with `#` walls in which all of `boards` have the right numbers of pieces.
pub(super) fn alphabets(boards: &[&Rows<'_>]) -> Vec<Alphabet> {
    let squares_of = |rows: &&Rows<'_>| {
        without_separators(rows)
            .unwrap_or_else(|| rows.iter().map(|row| row.0.to_owned()).collect())
    };
    let boards: Vec<Vec<String>> = boards.iter().map(squares_of).collect();
    let censuses: Vec<Census> = boards.iter().map(|rows| census(rows)).collect();
    let mut symbols: Vec<char> = censuses.iter().flat_map(Census::keys).copied().collect();
    symbols.sort_unstable();
    symbols.dedup();
    let has_floor =
        boards.iter().flatten().any(|row| row.trim_matches(is_floor).contains(is_floor));
    let mut alphabets = vec![['#', ' ', ' ', ' ', ' ', ' ', ' ']];
    for symbol in symbols {
        let placed = |alphabet: [char; 7]| {
            let vacant = squares(symbol, has_floor).iter().filter(move |&&it| alphabet[it] == ' ');
            vacant.map(move |&square| {
                let mut alphabet = alphabet;
                alphabet[square] = symbol;
                alphabet
            })
        };
        alphabets = alphabets.into_iter().flat_map(placed).collect();
    }
    // A stray symbol in a board that is whole without it is a slip, and not a box on a goal.
    let is_needed = |alphabet: &[char; 7]| {
        [GOAL, BOX, PLAYER].iter().any(|&it| ![' ', Alphabet::USUAL.0[it]].contains(&alphabet[it]))
    };
    alphabets.retain(|it| is_needed(it) && censuses.iter().all(|census| adds_up(it, census)));
    alphabets.into_iter().map(Alphabet).collect()
}

fn census(rows: &[String]) -> Census {
    let mut census = Census::new();
    for symbol in rows.iter().flat_map(|row| row.chars()) {
        if symbol != '#' && !is_floor(symbol) {
            *census.entry(symbol).or_default() += 1;
        }
    }
    census
}

/// What `symbol` could stand for. The usual symbols and telling initials keep their meaning.
fn squares(symbol: char, has_floor: bool) -> &'static [usize] {
    match symbol.to_ascii_lowercase() {
        '.' if has_floor => &[GOAL],
        '.' => &[FLOOR, GOAL],
        '$' => &[BOX],
        '*' => &[BOX_ON_GOAL],
        '@' => &[PLAYER],
        '+' => &[PLAYER_ON_GOAL],
        'b' | 'c' => &[BOX, BOX_ON_GOAL],
        'g' | 't' => &[GOAL],
        'p' => &[PLAYER, PLAYER_ON_GOAL],
        // These are run-length notation, and programs disagree on digits.
        '0'..='9' | '(' | ')' | '|' => &[],
        _ => &[GOAL, BOX, BOX_ON_GOAL, PLAYER, PLAYER_ON_GOAL],
    }
}

fn adds_up(alphabet: &[char; 7], census: &Census) -> bool {
    let count = |square: usize| census.get(&alphabet[square]).copied().unwrap_or(0);
    count(PLAYER) + count(PLAYER_ON_GOAL) == 1
        && count(BOX) == count(GOAL) + count(PLAYER_ON_GOAL)
        && count(BOX) > 0
}
