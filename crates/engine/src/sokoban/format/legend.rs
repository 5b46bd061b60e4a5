//! The alphabet that a file states, as in `* = Crate` or `#: wall, O: target, X: box`.

use super::alphabet::Alphabet;

/// The most bytes in one entry of a legend.
const MAX_ENTRY: usize = 60;

const WALLS: [&str; 1] = ["wall"];
const FLOORS: [&str; 5] = ["floor", "background", "empty", "free", "space"];
const GOALS: [&str; 5] = ["goal", "target", "storage", "dock", "destination"];
const BOXES: [&str; 4] = ["box", "crate", "stone", "block"];
const PLAYERS: [&str; 6] = ["player", "agent", "pusher", "worker", "keeper", "robot"];

/// The alphabet, if `text` names at least the wall, the goal, the box and the player.
pub(super) fn alphabet(text: &str) -> Option<Alphabet> {
    let mut symbols = [' '; 7];
    let entries = text.split(['\n', ',', ';']).filter(|entry| entry.len() <= MAX_ENTRY);
    for (symbol, square) in entries.filter_map(entry) {
        if symbols[square] == ' ' && !symbols.contains(&symbol) {
            symbols[square] = symbol;
        }
    }
    // PuzzleScript pays no heed to case.
    let wall = symbols[0];
    let is_drawn = |symbol: char| {
        let is_row = |line: &&str| line.matches(wall).count() > 1 && !line.trim().contains(' ');
        text.lines().filter(is_row).any(|row| row.contains(symbol))
    };
    let as_drawn = |symbol: char| {
        let other = [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()];
        let other = other.into_iter().find(|it| !symbols.contains(it));
        other.filter(|&other| !is_drawn(symbol) && is_drawn(other)).unwrap_or(symbol)
    };
    let is_enough = [0, 2, 3, 5].iter().all(|&square| symbols[square] != ' ');
    is_enough.then(|| Alphabet(symbols.map(as_drawn)))
}

/// The symbol that `text` explains, and its square as a place in [`Alphabet::SQUARES`].
fn entry(text: &str) -> Option<(char, usize)> {
    let symbol = |side: &str| {
        let word = side.split_whitespace().next_back()?;
        word.trim_matches(['"', '\'', '`']).parse::<char>().ok()
    };
    let sides = text.rsplit_once(['=', ':']).or_else(|| text.rsplit_once(" - "));
    let (left, right) =
        sides.or_else(|| text.trim_start().split_once(' ').filter(|it| it.0 != "a"))?;
    let symbol_first = || symbol(left).zip(square(right));
    symbol_first().or_else(|| symbol(right).zip(square(left)))
}

fn square(meaning: &str) -> Option<usize> {
    let meaning = meaning.to_lowercase();
    let names = |words: &[&str]| words.iter().any(|word| meaning.contains(word));
    Some(match (names(&PLAYERS), names(&BOXES), names(&GOALS)) {
        _ if names(&WALLS) => 0,
        (false, false, false) => names(&FLOORS).then_some(1)?,
        (false, false, true) => 2,
        (false, true, is_on_goal) => 3 + usize::from(is_on_goal),
        (true, _, is_on_goal) => 5 + usize::from(is_on_goal),
    })
}
