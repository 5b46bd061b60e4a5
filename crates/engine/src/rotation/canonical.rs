//! What a board is, apart from its labels and from which side is up. A mirror image is another
//! puzzle, since ops turn clockwise.

use rustc_hash::FxHashMap;

use super::{Board, Op};

/// A board's identity, which also converts its ops to and from *scripts*: text that means the same
/// on every copy of the board. A script has `x,y,n` for each clockwise op, such as `1,0,2 0,0,3`.
#[derive(Debug)]
pub struct Canonical {
    pub key: String,
    size: usize,
    /// The clockwise quarter turns that bring the board to its key.
    turns: usize,
}

impl Canonical {
    pub fn of(board: &Board) -> Self {
        let (size, mut board) = (board.size(), board.clone());
        let pictures = (0..4).map(|turns| {
            let labels = relabelled(&board);
            board.apply(Op::new(0, 0, size)).expect("the whole board is a square");
            (labels, turns)
        });
        let (labels, turns) = pictures.min().expect("there are four");
        let labels: Vec<String> = labels.iter().map(usize::to_string).collect();
        Self { key: labels.join(" "), size, turns }
    }

    /// The script of legal `ops`.
    pub fn script(&self, ops: &[Op]) -> String {
        let turned = ops.iter().flat_map(|&op| self.turned(op, self.turns).as_clockwise());
        turned.map(|Op { x, y, n, .. }| format!("{x},{y},{n}")).collect::<Vec<_>>().join(" ")
    }

    pub fn ops(&self, script: &str) -> Option<Vec<Op>> {
        let op = |text: &str| {
            let mut numbers = text.split(',').map(|number| number.parse::<u8>().map(usize::from));
            let [x, y, n] = [(); 3].map(|()| numbers.next()?.ok());
            let op = Op::new(x?, y?, n?);
            (op.x.max(op.y) + op.n <= self.size).then(|| self.turned(op, 4 - self.turns))
        };
        script.split_whitespace().map(op).collect()
    }

    fn turned(&self, op: Op, turns: usize) -> Op {
        (0..turns).fold(op, |op, _| Op { x: self.size - op.y - op.n, y: op.x, ..op })
    }
}

/// The values row by row, numbered in the order in which they first occur.
fn relabelled(board: &Board) -> Vec<usize> {
    let mut labels = FxHashMap::default();
    let label = |&value: &u32| {
        let next = labels.len();
        *labels.entry(value).or_insert(next)
    };
    board.rows().flatten().map(label).collect()
}
