//! A move list as a file holds it, with its title and notes.

use super::provenance::SNAPSHOT;
use crate::puzzle::{Move, from_ops, read_lurd};
use crate::reading::{ReadError, excerpt};
use crate::rotation::Op;
use crate::rotation::format::write_ops;
use crate::sokoban::format::{Misspelt, write};
use crate::sokoban::lurd;

/// A move list that is stored with a puzzle. Only a replay tells whether it solves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Its heading in the file.
    pub title: Option<String>,
    /// The text below it.
    pub notes: String,
    pub(super) notation: Notation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// As written, so that saved games and backward lists survive saving.
    Lurd(String),
    Ops(Vec<Op>),
    /// Moves as words, of which one is no direction.
    Misspelt(Misspelt),
}

impl Solution {
    /// The moves, unless the list is malformed, too long, or played backwards.
    pub fn moves(&self) -> Result<Vec<Move>, ReadError> {
        match &self.notation {
            Notation::Lurd(text) => read_lurd(text),
            Notation::Ops(ops) => Ok(from_ops(ops.iter().copied())),
            Notation::Misspelt(Misspelt { step, word }) => {
                let reason = message!("{word} is not a direction", word = excerpt(word));
                Err(ReadError::Illegal(*step, reason))
            }
        }
    }

    /// A saved game together with the moves that it has undone, if there are any.
    pub fn with_undone_moves(&self) -> Option<Self> {
        let Notation::Lurd(text) = &self.notation else { return None };
        let (made, undone) = text.split_once('*').filter(|it| it.1.contains(lurd::is_letter))?;
        Some(Self { notation: Notation::Lurd([made, undone].concat()), ..self.clone() })
    }

    /// Its moves, without regard to case and line ends.
    pub(super) fn plain_text(&self) -> String {
        match &self.notation {
            Notation::Lurd(text) => text.split_whitespace().collect::<String>().to_lowercase(),
            Notation::Ops(ops) => write_ops(ops),
            Notation::Misspelt(misspelt) => misspelt.word.clone(),
        }
    }

    /// Whether it is marked as a position to come back to, and so is no attempt at a solution.
    pub fn is_snapshot(&self) -> bool {
        self.notes.lines().any(|line| line == SNAPSHOT)
    }

    /// Whether this has the moves of `other`, however spelt, and what its title and notes say.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let has_title =
            other.title.as_deref().is_none_or(write::is_usual_heading) || other.title == self.title;
        has_title
            && (other.notes.is_empty() || other.notes == self.notes)
            && (self.notation == other.notation
                || self.moves().is_ok_and(|own| other.moves() == Ok(own)))
    }
}
