//! What a single move makes and breaks.

use std::collections::BTreeSet;

use super::{Move, Puzzle, State};

/// A pair is named by its value, and a filled goal by its place among the level's goals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub made: Vec<u32>,
    pub broken: Vec<u32>,
    /// The pairs, or the boxes on goals, afterwards.
    pub placed: usize,
}

impl Effect {
    /// The effect of each of `moves` from `state`, up to the first illegal one.
    pub fn of_each(
        puzzle: &Puzzle,
        mut state: State,
        moves: &[Move],
    ) -> impl Iterator<Item = Self> {
        let mut before = Self::placed_items(puzzle, &state);
        moves.iter().map_while(move |&step| {
            if !puzzle.apply(&mut state, step).ok()? {
                return Some(Effect { placed: before.len(), ..Effect::default() });
            }
            let after = Self::placed_items(puzzle, &state);
            let made = after.difference(&before).copied().collect();
            let broken = before.difference(&after).copied().collect();
            before = after;
            Some(Effect { made, broken, placed: before.len() })
        })
    }

    fn placed_items(puzzle: &Puzzle, state: &State) -> BTreeSet<u32> {
        match (puzzle, state) {
            (Puzzle::Sokoban(level), State::Sokoban(position)) => {
                let goals = (0..).zip(level.goals());
                goals.filter(|&(_, &goal)| position.has_box(goal)).map(|(place, _)| place).collect()
            }
            (_, State::Rotation(board)) => board.paired_values().collect(),
            _ => BTreeSet::new(),
        }
    }
}
