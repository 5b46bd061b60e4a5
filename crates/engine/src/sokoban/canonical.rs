//! What a level is, apart from how a file draws it: its play area, with the player's whole region
//! in place of the player, in the least of its eight orientations.

use super::walk::walk;
use super::{Direction, Level, Position, Square, Step, lurd};

/// One of the eight ways to turn or mirror the rectangle around a play area.
#[derive(Clone, Copy, Debug)]
struct Orientation {
    corner: Square,
    width: u16,
    height: u16,
    mirrors_x: bool,
    mirrors_y: bool,
    transposes: bool,
}

impl Orientation {
    fn all(level: &Level) -> impl Iterator<Item = Self> + use<> {
        let player = level.start().player();
        let (corner, far) = level.floor().fold((player, player), |(near, far), Square { x, y }| {
            (Square::new(near.x.min(x), near.y.min(y)), Square::new(far.x.max(x), far.y.max(y)))
        });
        let (width, height) = (far.x - corner.x + 1, far.y - corner.y + 1);
        (0..8).map(move |bits| {
            let [mirrors_x, mirrors_y, transposes] = [1, 2, 4].map(|bit| bits & bit != 0);
            Self { corner, width, height, mirrors_x, mirrors_y, transposes }
        })
    }

    /// Columns and rows, once turned.
    fn size(self) -> (u16, u16) {
        self.transposed((self.width, self.height))
    }

    fn transposed<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.transposes { (y, x) } else { (x, y) }
    }

    fn mirrored(self, (x, y): (u16, u16)) -> (u16, u16) {
        let x = if self.mirrors_x { self.width - 1 - x } else { x };
        (x, if self.mirrors_y { self.height - 1 - y } else { y })
    }

    fn turn(self, square: Square) -> (u16, u16) {
        self.transposed(self.mirrored((square.x - self.corner.x, square.y - self.corner.y)))
    }

    fn turn_back(self, place: (u16, u16)) -> Square {
        let (x, y) = self.mirrored(self.transposed(place));
        Square::new(x + self.corner.x, y + self.corner.y)
    }

    /// Where each of [`Direction::ALL`] points, once turned.
    fn directions(self) -> [Direction; 4] {
        Direction::ALL.map(|direction| {
            let is_mirrored = [self.mirrors_x, self.mirrors_y][direction as usize % 2];
            let mirrored = if is_mirrored { direction.opposite() } else { direction };
            Direction::ALL[mirrored as usize ^ usize::from(self.transposes)]
        })
    }
}

/// A level's identity, which also converts its moves to and from *scripts*: text that means the
/// same on every copy of the level. A script is the player's square and LURD, such as `0,2 rrUL`.
#[derive(Debug)]
pub struct Canonical {
    pub key: String,
    orientation: Orientation,
}

impl Canonical {
    pub fn of(level: &Level) -> Self {
        let symbols = &symbols(level);
        let picture = |orientation: Orientation| {
            let (columns, rows) = orientation.size();
            (0..rows).flat_map(move |y| {
                let row = (0..columns).map(move |x| orientation.turn_back((x, y)));
                row.map(move |square| symbols[level.index(square)]).chain([b'|'])
            })
        };
        let player = |orientation: Orientation| orientation.turn(level.start().player());
        let orientation = Orientation::all(level)
            .min_by(|&a, &b| picture(a).cmp(picture(b)).then(player(a).cmp(&player(b))))
            .expect("there are eight");
        Self { key: picture(orientation).map(char::from).collect(), orientation }
    }

    /// The script of legal `moves` from the start.
    pub fn script(&self, level: &Level, moves: &[Direction]) -> String {
        self.opening(level) + &self.letters(level, level.start(), moves)
    }

    /// How each script begins that was made on a copy with the player on the same square.
    pub fn opening(&self, level: &Level) -> String {
        self.write_square(level.start().player()) + " "
    }

    /// The moves of `script`. If its player starts elsewhere, a shortest walk leads to its first
    /// push.
    pub fn moves(&self, level: &Level, script: &str) -> Option<Vec<Direction>> {
        let (start, letters) = script.split_once(' ')?;
        let (start, mut moves) = (self.read_square(start)?, self.read_letters(letters)?);
        if start != level.start().player() {
            let opening = letters.bytes().take_while(u8::is_ascii_lowercase).count();
            let end = moves[..opening].iter().fold(start, |square, &way| square.step(way));
            moves.splice(..opening, walk(level, level.start(), end)?);
        }
        Some(moves)
    }

    /// The script of `moves` from any `position`: the boxes' squares follow the player's.
    pub fn script_from(&self, level: &Level, position: &Position, moves: &[Direction]) -> String {
        let squares = [position.player()].into_iter().chain(position.boxes().iter().copied());
        let squares: String = squares.map(|square| self.write_square(square) + " ").collect();
        squares + &self.letters(level, position, moves)
    }

    pub fn position_and_moves(&self, script: &str) -> Option<(Position, Vec<Direction>)> {
        let (squares, letters) = script.rsplit_once(' ')?;
        let mut squares = squares.split(' ').map(|square| self.read_square(square));
        let position = Position::new(squares.next()??, squares.collect::<Option<_>>()?);
        Some((position, self.read_letters(letters)?))
    }

    fn write_square(&self, square: Square) -> String {
        let (x, y) = self.orientation.turn(square);
        format!("{x},{y}")
    }

    fn read_square(&self, text: &str) -> Option<Square> {
        let ((x, y), (columns, rows)) = (text.split_once(',')?, self.orientation.size());
        let (x, y): (u16, u16) = (x.parse().ok()?, y.parse().ok()?);
        (x < columns && y < rows).then(|| self.orientation.turn_back((x, y)))
    }

    fn letters(&self, level: &Level, start: &Position, moves: &[Direction]) -> String {
        let (turned, mut position) = (self.orientation.directions(), start.clone());
        let letter = |&direction: &Direction| {
            let step = level.apply(&mut position, direction).unwrap_or(Step::Walk);
            lurd::letter(turned[direction as usize], step)
        };
        moves.iter().map(letter).collect()
    }

    fn read_letters(&self, letters: &str) -> Option<Vec<Direction>> {
        let turned = self.orientation.directions();
        let turn_back = |way| Direction::ALL.into_iter().find(|&own| turned[own as usize] == way);
        letters.chars().map(|letter| turn_back(lurd::direction(letter)?)).collect()
    }
}

/// The moves and the pushes of a script.
pub fn length(script: &str) -> (usize, usize) {
    let letters = script.split_once(' ').unwrap_or_default().1;
    (letters.len(), letters.bytes().filter(u8::is_ascii_uppercase).count())
}

/// The board row by row, with a player on each square that the player can walk to.
fn symbols(level: &Level) -> Vec<u8> {
    let ground = |at: Square| if level.is_goal(at) { b'.' } else { b'-' };
    let mut symbols: Vec<u8> =
        level.squares().map(|at| if level.is_floor(at) { ground(at) } else { b'#' }).collect();
    for &square in level.start().boxes() {
        symbols[level.index(square)] = if level.is_goal(square) { b'*' } else { b'$' };
    }
    let mut pending = vec![level.start().player()];
    while let Some(square) = pending.pop() {
        let symbol = &mut symbols[level.index(square)];
        if matches!(symbol, b'-' | b'.') {
            *symbol = if *symbol == b'.' { b'+' } else { b'@' };
            pending.extend(Direction::ALL.map(|direction| square.step(direction)));
        }
    }
    symbols
}
