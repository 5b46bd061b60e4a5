//! A playable level: walls, goals and where everything starts.

use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{Direction, Position, Square};

/// Why a board is not a playable level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelError {
    /// A side is longer than [`Level::MAX_SIDE`].
    TooLarge,
    /// A character stands for no square.
    UnknownSymbol(char, Square),
    NoPlayer,
    SeveralPlayers(usize),
    /// The player could walk off the board at this square.
    NotEnclosed(Square),
    NoBox,
    /// The play area holds this many boxes and this many goals.
    UnequalCounts(usize, usize),
}

error_messages!(LevelError {
    Self::TooLarge => message!("the board is larger than {side} by {side} squares", side = Level::MAX_SIDE),
    Self::UnknownSymbol(symbol, square) => {
        message!("unknown symbol {symbol} at {square}", symbol = format!("{symbol:?}"), square)
    },
    Self::NoPlayer => message!("there is no player"),
    Self::SeveralPlayers(count) => message!(
        "there are {count} players (a Multiban level, or two boards with no line between them)",
        count
    ),
    Self::NotEnclosed(square) => {
        message!("the walls do not enclose the level: the player can leave at {square}", square)
    },
    Self::NoBox => message!("there is no box that the player can reach"),
    Self::UnequalCounts(boxes, goals) => {
        message!("boxes and goals differ in number: {boxes} and {goals}", boxes, goals)
    },
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Tile {
    wall: bool,
    goal: bool,
    /// In the play area.
    floor: bool,
}

/// Whether a level's symbols were guessed. Comparing and hashing levels ignores this.
#[derive(Clone, Copy, Debug, Eq)]
struct Guessed(bool);

impl PartialEq for Guessed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Guessed {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// An enclosed board with one player and as many goals as boxes.
///
/// The *play area* is where the player could walk if there were no boxes. Boxes and goals outside
/// it are ornaments: kept and drawn, but not counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    width: u16,
    height: u16,
    tiles: Vec<Tile>,
    goals: Vec<Square>,
    ornament_boxes: Vec<Square>,
    start: Position,
    guessed: Guessed,
}

impl Level {
    /// The most squares that a side may have.
    pub const MAX_SIDE: usize = 1000;

    /// Builds a level from rows of `#@+$*.` and floor (space, `-` or `_`).
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, LevelError> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        if width.max(rows.len()) > Self::MAX_SIDE {
            return Err(LevelError::TooLarge);
        }
        let mut tiles = vec![Tile::default(); width * rows.len()];
        let (mut players, mut boxes) = (Vec::new(), Vec::new());
        for (y, row) in rows.iter().enumerate() {
            for (x, symbol) in row.as_ref().chars().enumerate() {
                let square = Square::new(x as u16, y as u16);
                match symbol {
                    '@' | '+' => players.push(square),
                    '$' | '*' => boxes.push(square),
                    '#' | '.' | ' ' | '-' | '_' => {}
                    _ => return Err(LevelError::UnknownSymbol(symbol, square)),
                }
                let goal = matches!(symbol, '.' | '*' | '+');
                tiles[y * width + x] = Tile { wall: symbol == '#', goal, floor: false };
            }
        }
        let player = match players[..] {
            [] => return Err(LevelError::NoPlayer),
            [player] => player,
            _ => return Err(LevelError::SeveralPlayers(players.len())),
        };
        let mut level = Self {
            width: width as u16,
            height: rows.len() as u16,
            tiles,
            goals: Vec::new(),
            ornament_boxes: Vec::new(),
            start: Position::new(player, Vec::new()),
            guessed: Guessed(false),
        };
        level.mark_play_area(player)?;
        let (boxes, ornaments): (Vec<_>, _) = boxes.iter().partition(|&&at| level.is_floor(at));
        level.goals = level.floor().filter(|&square| level.is_goal(square)).collect();
        if boxes.len() != level.goals.len() {
            return Err(LevelError::UnequalCounts(boxes.len(), level.goals.len()));
        } else if boxes.is_empty() {
            return Err(LevelError::NoBox);
        }
        level.ornament_boxes = ornaments;
        level.start = Position::new(player, boxes);
        Ok(level)
    }

    pub(crate) fn guessed(self) -> Self {
        Self { guessed: Guessed(true), ..self }
    }

    pub(crate) fn is_guessed(&self) -> bool {
        self.guessed.0
    }

    fn mark_play_area(&mut self, player: Square) -> Result<(), LevelError> {
        let mut pending = vec![player];
        while let Some(square) = pending.pop() {
            for next in Direction::ALL.map(|direction| square.step(direction)) {
                let tile = self.tile(next).ok_or(LevelError::NotEnclosed(square))?;
                if !tile.wall && !tile.floor {
                    let index = self.index(next);
                    self.tiles[index].floor = true;
                    pending.push(next);
                }
            }
        }
        Ok(())
    }

    /// The place of `square` in reading order.
    pub(super) fn index(&self, square: Square) -> usize {
        usize::from(square.y) * usize::from(self.width) + usize::from(square.x)
    }

    fn tile(&self, square: Square) -> Option<Tile> {
        (square.x < self.width && square.y < self.height).then(|| self.tiles[self.index(square)])
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    pub fn is_wall(&self, square: Square) -> bool {
        self.tile(square).is_some_and(|tile| tile.wall)
    }

    /// Whether `square` is in the play area.
    pub fn is_floor(&self, square: Square) -> bool {
        self.tile(square).is_some_and(|tile| tile.floor)
    }

    /// Whether `square` is marked as a goal, in the play area or as an ornament.
    pub fn is_goal(&self, square: Square) -> bool {
        self.tile(square).is_some_and(|tile| tile.goal)
    }

    /// The goals in the play area, in reading order.
    pub fn goals(&self) -> &[Square] {
        &self.goals
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The boxes outside the play area, in reading order.
    pub fn ornament_boxes(&self) -> &[Square] {
        &self.ornament_boxes
    }

    /// Every square of the board, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Square::new(x, y)))
    }

    /// The play area, in reading order.
    pub fn floor(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self.is_floor(square))
    }

    /// The board with `position` on it, in the usual symbols and without trailing spaces.
    pub fn rows(&self, position: &Position) -> Vec<String> {
        let symbol = |square: Square| {
            let has_box =
                position.has_box(square) || self.ornament_boxes.binary_search(&square).is_ok();
            let (off_goal, on_goal) = match square {
                _ if self.is_wall(square) => ('#', '#'),
                _ if has_box => ('$', '*'),
                _ if square == position.player() => ('@', '+'),
                _ => (' ', '.'),
            };
            if self.is_goal(square) { on_goal } else { off_goal }
        };
        let row = |y: u16| (0..self.width).map(|x| symbol(Square::new(x, y))).collect::<String>();
        (0..self.height).map(|y| row(y).trim_end().to_owned()).collect()
    }
}

/// Reads one plain board, a row to a line.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::from_rows(&text.lines().collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unplayable_boards_are_refused_with_the_cause() {
        for (board, error) in [
            ("#####\n# $.#\n#####", LevelError::NoPlayer),
            ("######\n#@$.@#\n######", LevelError::SeveralPlayers(2)),
            ("#####\n#@$. \n#####", LevelError::NotEnclosed(Square::new(4, 1))),
            ("######\n#@$#.#\n######", LevelError::UnequalCounts(1, 0)),
            ("#####\n#@#*#\n#####", LevelError::NoBox),
            ("#####\n#@X.#\n#####", LevelError::UnknownSymbol('X', Square::new(2, 1))),
        ] {
            assert_eq!(board.parse::<Level>(), Err(error), "{board}");
        }
    }

    #[test]
    fn ornaments_are_kept_but_not_counted() {
        let rows = ["*####", "#@$.#", " ### $"];
        let level = Level::from_rows(&rows).unwrap();
        assert_eq!((level.start().boxes().len(), level.goals().len()), (1, 1));
        assert_eq!(level.rows(level.start()), rows);
    }
}
