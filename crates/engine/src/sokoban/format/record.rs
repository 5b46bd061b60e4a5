//! What the readers return.

use super::alphabet::Alphabet;
use super::caption::Caption;
use super::picture::Invalid;
use crate::message::Message;
use crate::sokoban::Level;

#[derive(Debug, Default)]
pub(crate) struct LevelFile {
    pub caption: Caption,
    pub records: Vec<LevelRecord>,
    /// The alphabets that fit best where the usual one failed. If there is just one, it was used.
    pub fitting: Vec<Alphabet>,
    /// Whether its boards were found in a file of another kind.
    pub is_foreign: bool,
    pub warnings: Vec<Message>,
}

/// One board and everything that the file says about it.
#[derive(Debug)]
pub(crate) struct LevelRecord {
    pub caption: Caption,
    pub level: Result<Level, Invalid>,
    pub lists: Vec<MoveList>,
    pub warnings: Vec<Message>,
}

/// A stored solution or saved game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveList {
    pub heading: Option<String>,
    /// Its lines as written. They are expanded only when someone asks for the moves.
    pub text: String,
    pub notes: String,
}
