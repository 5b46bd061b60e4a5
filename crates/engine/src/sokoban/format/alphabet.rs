//! The symbols in which programs draw their boards.

use std::fmt;
use std::str::FromStr;

/// A symbol for each of [`Alphabet::SQUARES`]. A space always means floor, so a space in any
/// other place says that the alphabet has no symbol for that square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet(pub [char; 7]);

impl Alphabet {
    pub const SQUARES: [&str; 7] = [
        msg!("wall"),
        msg!("floor"),
        msg!("goal"),
        msg!("box"),
        msg!("box on goal"),
        msg!("player"),
        msg!("player on goal"),
    ];

    pub const USUAL: Self = Self(['#', ' ', '.', '$', '*', '@', '+']);

    /// Digits are left out, since programs disagree on what they mean.
    pub const KNOWN: [Self; 9] = [
        Self(['#', ' ', '.', 'B', '*', '@', '+']),
        Self(['#', ' ', '.', 'B', 'X', '&', ' ']),
        Self(['#', ' ', 'X', 'O', '=', 'p', 'P']),
        Self(['X', ' ', '.', '*', '&', '@', '+']),
        Self(['H', '_', '.', '$', '*', 'a', 'x']),
        Self(['+', '-', 'X', '@', '$', '*', '%']),
        Self(['#', ' ', '?', '$', '*', '@', '+']),
        Self(['#', '_', 'O', 'X', '√', 'P', 'S']),
        Self(['#', '.', 'O', '*', '@', 'P', ' ']),
    ];

    /// The usual symbol for `symbol`, if it stands for a square.
    pub(super) fn usual(self, symbol: char) -> Option<char> {
        match self.0.iter().position(|&own| own == symbol && own != ' ') {
            Some(index) => Some(Self::USUAL.0[index]),
            None => is_floor(symbol).then_some(' '),
        }
    }

    pub(super) fn translate(self, row: &str) -> Option<String> {
        row.chars().map(|symbol| self.usual(symbol)).collect()
    }
}

pub(super) fn is_floor(symbol: char) -> bool {
    matches!(symbol, ' ' | '-' | '_' | '\t' | '\u{a0}')
}

/// Whether `symbol` is a goal, a box or a player, in the usual symbols or their letters.
pub(super) fn is_piece(symbol: char) -> bool {
    matches!(symbol, '.' | '$' | '*' | '@' | '+' | 'b' | 'B' | 'p' | 'P')
}

pub(super) fn is_usual(symbol: char) -> bool {
    Alphabet::USUAL.usual(symbol).is_some()
}

impl fmt::Display for Alphabet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_iter(self.0))
    }
}

/// Why a text names no alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphabetError {
    NotSeven,
    NoWall,
    UsedTwice(char),
}

error_messages!(AlphabetError {
    Self::NotSeven => message!(
        "expected seven characters: wall, floor, goal, box, box on goal, player, player on goal"
    ),
    Self::NoWall => message!("the wall needs a symbol"),
    Self::UsedTwice(symbol) => {
        message!("{symbol} stands for two kinds of square", symbol = format!("{symbol:?}"))
    },
});

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        let symbols = <[char; 7]>::try_from(text.chars().collect::<Vec<_>>());
        let symbols = symbols.or(Err(AlphabetError::NotSeven))?;
        let twice = (1..7).find(|&at| symbols[at] != ' ' && symbols[..at].contains(&symbols[at]));
        match twice {
            _ if symbols[0] == ' ' => Err(AlphabetError::NoWall),
            Some(at) => Err(AlphabetError::UsedTwice(symbols[at])),
            None => Ok(Self(symbols)),
        }
    }
}
