//! Takes a box straight to each goal in turn, as a person does in an open hall.
//!
//! It rates no positions and looks at few boxes, so a level of a thousand boxes takes a moment. It
//! gives up as soon as a box would have to be parked, and proves nothing.

mod fill_order;

use std::cmp::Reverse;
use std::sync::Arc;

use self::fill_order::FillOrder;
use crate::search::{Budget, Figure};
use crate::sokoban::solver::board::{Board, BoxPaths, MacroMove, Sides, Sq, State, Way, Words};
use crate::sokoban::solver::strategy::{End, Strategy, StrategyReport, TURN};

/// The regions that are tried as the one where the player ends, largest first.
const LAST_REGIONS: usize = 3;
/// The boxes that are tried for one goal.
const CANDIDATES: usize = 32;

pub(crate) struct Packer<W> {
    board: Arc<Board<W>>,
    /// The solved positions that have yet to be tried, the next one last.
    endings: Vec<State<W>>,
    run: Option<Run<W>>,
}

/// One pass through a fill order.
struct Run<W> {
    /// It keeps the goals that are still to be filled.
    order: FillOrder,
    state: State<W>,
    /// The boxes that are not packed yet, each after its urgency.
    spare: Vec<(Reverse<u32>, Sq)>,
    paths: BoxPaths,
    moves: Vec<MacroMove>,
    work: u64,
}

impl<W: Words> Packer<W> {
    pub fn new(board: Arc<Board<W>>) -> Self {
        let mut endings: Vec<State<W>> = Vec::new();
        for reach in board.regions(&board.floor - &board.goals) {
            endings.push(State { boxes: board.goals.clone(), reach });
            endings.sort_by_cached_key(|ending| ending.reach.count());
            endings.drain(..endings.len().saturating_sub(LAST_REGIONS));
        }
        Self { board, endings, run: None }
    }

    /// Starts a run or fills one goal, and returns the work done.
    fn step(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let Some(run) = &mut self.run else {
            let ending = self.endings.pop().ok_or(End::GaveUp)?;
            let (order, work) = FillOrder::new(&self.board, ending.reach, budget)?;
            self.run = order.map(|order| Run::new(&self.board, order));
            return Ok(work);
        };
        let Some((goal, sides)) = run.order.goals.pop() else {
            return Err(End::Solved(std::mem::take(&mut run.moves)));
        };
        let is_filled = run.fill(&self.board, goal, sides);
        let work = std::mem::take(&mut run.work);
        budget.monitor.add_nodes(1);
        self.run.take_if(|_| !is_filled);
        Ok(work)
    }
}

impl<W: Words> Run<W> {
    fn new(board: &Board<W>, order: FillOrder) -> Self {
        let grid = &board.grid;
        // A box is pushed from beside it, so it has to leave before the squares around it close.
        let urgency = |square: Sq| {
            let around =
                grid.ring(square).iter().filter_map(|&at| order.open_until.get(at as usize));
            Reverse(around.copied().max().unwrap_or(0))
        };
        let spare = grid.boxes.iter().map(|&square| (urgency(square), square)).collect();
        let mut paths = BoxPaths::new(board, Way::Push);
        paths.obstacles.set_boxes(grid, grid.boxes.iter().copied());
        Self { order, state: board.start.clone(), spare, paths, moves: Vec::new(), work: 0 }
    }

    /// Brings the most urgent or else the nearest box that has a way to `goal`, with the player
    /// ending on one of `sides`. Says whether there was one.
    fn fill(&mut self, board: &Board<W>, goal: Sq, sides: Sides) -> bool {
        self.work += 10 * self.spare.len() as u64;
        let packed = if self.state.boxes.has(goal) {
            Some(goal)
        } else {
            let movable = board.all_movable(Way::Push, &self.state);
            let spare = self.spare.iter().filter(|&&(_, square)| movable.has(square));
            let mut candidates: Vec<_> =
                spare.map(|&(urgency, at)| (urgency, board.grid.distance(at, goal), at)).collect();
            candidates.sort_unstable();
            let mut squares = candidates.into_iter().map(|(.., square)| square).take(CANDIDATES);
            squares.find(|&from| self.bring(board, from, goal, sides))
        };
        self.spare.retain(|&(_, square)| Some(square) != packed);
        packed.is_some()
    }

    fn bring(&mut self, board: &Board<W>, from: Sq, to: Sq, sides: Sides) -> bool {
        let grid = &board.grid;
        let mut open = &board.live - &self.state.boxes;
        open.insert(from);
        self.paths.obstacles.remove(grid, from);
        let start = (from, board.sides_in(&self.state.reach, from));
        let arrival = self.paths.search_for(grid, start, &open, (to, sides));
        self.paths.obstacles.add(grid, if arrival.is_some() { to } else { from });
        self.work += 10 * grid.boxes.len() as u64 + 40 * self.paths.places.len() as u64;
        let Some(side) = arrival else { return false };
        let macro_move = MacroMove { from, to, player: grid.next(to, side) };
        self.state = board.state(self.state.boxes.moved(from, to), macro_move.player);
        self.moves.push(macro_move);
        self.work += 2 * board.flood_work();
        true
    }
}

impl<W: Words> Strategy for Packer<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let mut work = 0;
        while work < TURN {
            work += self.step(budget)?;
        }
        Ok(work)
    }

    fn bytes(&self) -> usize {
        // The marks, places and exits of one search for a path, and the order.
        const BYTES_PER_SQUARE: usize = 80;
        self.board.grid.len() * BYTES_PER_SQUARE
    }

    fn report(&self) -> Option<StrategyReport> {
        let Run { order, state, .. } = self.run.as_ref()?;
        let count = self.board.grid.boxes.len();
        Some(StrategyReport {
            name: msg!("Straight to the goals"),
            activity: msg!("Taking one box after another straight to a goal"),
            figures: vec![Figure::out_of(msg!("boxes in place"), count - order.goals.len(), count)],
            boxes: state.boxes.iter().collect(),
            player: state.player(),
            sampled_boxes: Vec::new(),
        })
    }
}
