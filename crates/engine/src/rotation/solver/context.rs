//! What the searches of one board share: the limits, the best answer so far, and what is proved.
//! It runs none of those searches.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::beam::History;
use super::board::{PackedBoard, PackedOp};
use super::simd::Instructions;
use crate::options::{Metric, Options};
use crate::outcome::{Find, Footprint, Observer, Outcome};
use crate::rotation::{Board, Op};
use crate::search::{Budget, Figure, Stop};

/// A shuffled board has about two pairs by chance. One with this many was made some other way.
const MIN_SCRAMBLE_PAIRS: usize = 8;
/// How many of a layer's ops stand for all in its footprint.
const SAMPLED_OPS: usize = 256;
const SHOW_EVERY: Duration = Duration::from_millis(100);

pub struct SearchContext<'a> {
    pub board: &'a Board,
    pub start: PackedBoard,
    pub budget: Budget<'a>,
    pub instructions: Instructions,
    pub nlimit: usize,
    pub fixed_width: Option<usize>,
    pub seed: u64,
    /// No answer within `nlimit` has fewer ops than this.
    pub lower_bound: usize,
    max_ops: usize,
    best: Option<Vec<Op>>,
    /// Of the allowed lists of ops, the one that leaves the fewest pairs unmade, and that number.
    most_pairs: (Vec<Op>, usize),
    observer: Observer<'a, Board, Op>,
    next_showing: Duration,
}

impl<'a> SearchContext<'a> {
    pub fn new(
        board: &'a Board,
        options: &Options,
        budget: Budget<'a>,
        observer: Observer<'a, Board, Op>,
    ) -> Self {
        Self {
            board,
            start: PackedBoard::new(board),
            budget,
            instructions: Instructions::from_environment(),
            nlimit: options.nlimit.unwrap_or(usize::MAX).min(board.size()),
            fixed_width: options.width.map(NonZeroUsize::get),
            seed: options.seed,
            lower_bound: usize::from(!board.is_solved()),
            max_ops: options.depth.unwrap_or(usize::MAX),
            best: None,
            most_pairs: (Vec::new(), board.max_pairs() - board.pairs()),
            observer,
            next_showing: Duration::ZERO,
        }
    }

    pub fn looks_shuffled(&self) -> bool {
        self.board.pairs() < MIN_SCRAMBLE_PAIRS
    }

    /// The shortest complete answer so far, in clockwise ops. It may be longer than is allowed.
    pub fn best(&self) -> &[Op] {
        self.best.as_deref().unwrap_or_default()
    }

    /// The most ops that a new answer may have to be of use.
    pub fn longest_useful(&self) -> usize {
        self.best().len().saturating_sub(1).min(self.max_ops)
    }

    /// Whether the best answer has more ops than are allowed, so that pairs are what counts.
    pub fn is_too_long(&self) -> bool {
        self.best().len() > self.max_ops
    }

    /// The best answer or, if that is too long, the allowed ops that make the most pairs.
    pub fn best_allowed(&self) -> &[Op] {
        if self.is_too_long() { &self.most_pairs.0 } else { self.best() }
    }

    /// Whether it is proved that no complete answer is both allowed and shorter than the best.
    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.best().len() || self.lower_bound > self.max_ops
    }

    /// Keeps a complete answer if it is the shortest yet, and says whether it was.
    pub fn offer(&mut self, answer: Vec<Op>) -> bool {
        if self.best.as_ref().is_some_and(|best| best.len() <= answer.len()) {
            return false;
        }
        let figure = Figure::new(msg!("ops"), answer.len());
        self.budget.monitor.report(msg!("Best answer"), vec![figure]);
        if answer.len() <= self.max_ops {
            (self.observer)(Find::Answer(answer.clone()));
        } else {
            self.offer_start(&answer);
        }
        self.best = Some(answer);
        true
    }

    /// Keeps an allowed start of `ops` if it makes the most pairs yet, or as many with fewer ops.
    pub fn offer_start(&mut self, ops: &[Op]) {
        let mut board = self.start.clone();
        for (length, &op) in (1..=self.max_ops).zip(ops) {
            board = board.after(PackedOp::pack(op), self.instructions);
            if (board.unmade(), length) < (self.most_pairs.1, self.most_pairs.0.len()) {
                self.most_pairs = (ops[..length].to_vec(), board.unmade());
            }
        }
    }

    /// The packed board after `ops`.
    pub fn packed_after(&self, ops: &[Op]) -> PackedBoard {
        PackedBoard::new(&self.board_after(ops.iter().copied()))
    }

    fn board_after(&self, ops: impl IntoIterator<Item = Op>) -> Board {
        let mut board = self.board.clone();
        for op in ops {
            board.apply(op).expect("the searches choose only squares on the board");
        }
        board
    }

    /// Shows where a beam that started after `prefix` has got to.
    pub fn show_beam(&mut self, prefix: &[Op], history: &History, width: usize) {
        let line = prefix.iter().chain(&history.best.ops).copied();
        let counts =
            [(msg!("ops deep"), prefix.len() + history.depth()), (msg!("boards wide"), width)];
        self.show(msg!("Beam"), line, &counts, history.latest_ops(SAMPLED_OPS));
    }

    /// Shows the board after `line`, a search's `counts` and where the ops that it is `trying`
    /// fall, unless something was shown just now.
    pub fn show(
        &mut self,
        search: &'static str,
        line: impl IntoIterator<Item = Op>,
        counts: &[(&'static str, usize)],
        trying: impl Iterator<Item = Op>,
    ) {
        if self.budget.elapsed() < self.next_showing {
            return;
        }
        self.next_showing = self.budget.elapsed() + SHOW_EVERY;
        let board = self.board_after(line);
        let mut figures = vec![Figure::out_of(msg!("pairs"), board.pairs(), board.max_pairs())];
        figures.extend(counts.iter().map(|&(name, count)| Figure::new(name, count)));
        self.budget.monitor.set_headline(figures[0]);
        self.budget.monitor.report(search, figures);
        (self.observer)(Find::Position(board));
        (self.observer)(Find::Footprint(footprint(self.board.size(), trying)));
    }

    pub fn outcome(self) -> Outcome<Op> {
        let (length, max_ops) = (self.best().len(), self.max_ops);
        let ops = self.best_allowed().to_vec();
        if self.is_too_long() {
            let outcome = match self.budget.check() {
                Err(Stop::Cancelled) => Stop::Cancelled.into(),
                _ => Outcome::exhausted(message!(
                    "no answer of at most {max_ops} ops was found; the best has {length}",
                    max_ops,
                    length
                )),
            };
            outcome.with_moves(ops)
        } else if self.bound_on_any_answer() >= length {
            Outcome::proved(ops, Metric::Ops)
        } else {
            Outcome::solved(ops)
        }
    }

    /// The outcome of a search for a proof that `stop` ended.
    pub fn unproved(self, stop: Stop) -> Outcome<Op> {
        let (lower_bound, best) = (self.bound_on_any_answer(), Some(self.best().len()));
        Outcome::unproved(stop, Metric::Ops, lower_bound, best)
            .with_moves(self.best_allowed().to_vec())
    }

    /// A search among small squares says nothing of answers that turn larger ones.
    fn bound_on_any_answer(&self) -> usize {
        // The whole board is the one square that a shortest answer never needs.
        let is_unrestricted = self.nlimit + 1 >= self.board.size();
        if is_unrestricted { self.lower_bound } else { self.lower_bound.min(1) }
    }
}

/// How many of `ops` turn each cell.
fn footprint(size: usize, ops: impl Iterator<Item = Op>) -> Footprint {
    let mut counts = vec![0; size * size];
    for Op { x, y, n, .. } in ops {
        for row in counts.chunks_mut(size).skip(y).take(n) {
            row[x..x + n].iter_mut().for_each(|count| *count += 1);
        }
    }
    let cells = (0..size as u16).flat_map(|y| (0..size as u16).map(move |x| (x, y)));
    let heat = cells.zip(counts).filter(|&(_, count)| count > 0).collect();
    Footprint { heat, new_deadlocks: Vec::new() }
}
