//! What a single move makes and breaks.

use std::collections::BTreeSet;

use super::{Move, Puzzle, State};

/// Pairs go by their value, and filled goals by their place among the level's goals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub made: Vec<u32>,
    pub broken: Vec<u32>,
    /// The pairs, or the boxes on goals, afterwards.
    pub placed: usize,
}

impl Puzzle {
    /// The effect of each of `moves` from `state`, up to the first illegal one.
    pub fn effects(&self, mut state: State, moves: &[Move]) -> impl Iterator<Item = Effect> {
        let mut before = self.placed_items(&state);
        moves.iter().map_while(move |&step| {
            if !self.apply(&mut state, step).ok()? {
                return Some(Effect { placed: before.len(), ..Effect::default() });
            }
            let after = self.placed_items(&state);
            let made = after.difference(&before).copied().collect();
            let broken = before.difference(&after).copied().collect();
            before = after;
            Some(Effect { made, broken, placed: before.len() })
        })
    }

    fn placed_items(&self, state: &State) -> BTreeSet<u32> {
        match (self, state) {
            (Self::Sokoban(level), State::Sokoban(position)) => {
                let goals = (0..).zip(level.goals());
                goals.filter(|&(_, &goal)| position.has_box(goal)).map(|(place, _)| place).collect()
            }
            (_, State::Rotation(board)) => board.paired_values().collect(),
            _ => BTreeSet::new(),
        }
    }
}
