//! Numbers the states that a search has seen. States are packed, and compared whole.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::sokoban::solver::board::{Bitboard, Board, Grid, MacroMove, Sq, State, Words, key};

/// A state's number, counted from 0 in the order of arrival.
pub(crate) type Id = u32;

/// The hash table is split into this many, so that growing one never pauses the search for long.
const SHARDS: usize = 64;
const SAMPLES: usize = 16;

/// A set of (boxes, player) in flat memory, which is quick to free.
#[derive(Debug)]
pub(crate) struct StateStore {
    /// The words of each state's boxes.
    width: usize,
    boxes: Vec<u64>,
    players: Vec<Sq>,
    /// Each entry keeps half of its hash, so that growing a table reads no state.
    shards: Vec<HashTable<(Id, u32)>>,
}

impl StateStore {
    pub fn new(grid: &Grid) -> Self {
        let shards = vec![HashTable::new(); SHARDS];
        Self { width: grid.len().div_ceil(64), boxes: Vec::new(), players: Vec::new(), shards }
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert<W: Words>(&mut self, boxes: &Bitboard<W>, player: Sq) -> (Id, bool) {
        let words = &boxes.words()[..self.width];
        let hash = key(words, player);
        let (shard, half) = (hash as usize % SHARDS, (hash >> 32) as u32);
        let spread = |half: u32| u64::from(half) << 32 | u64::from(half);
        let is_same = |&(id, other): &(Id, u32)| {
            other == half
                && self.players[id as usize] == player
                && self.boxes[id as usize * self.width..].iter().zip(words).all(|(a, b)| a == b)
        };
        match self.shards[shard].entry(spread(half), is_same, |&(_, half)| spread(half)) {
            Entry::Occupied(known) => (known.get().0, false),
            Entry::Vacant(place) => {
                let id = self.players.len() as Id;
                place.insert((id, half));
                self.boxes.extend(words.iter().copied());
                self.players.push(player);
                (id, true)
            }
        }
    }

    #[inline]
    pub fn boxes<W: Words>(&self, id: Id) -> Bitboard<W> {
        Bitboard::from_words(&self.boxes[id as usize * self.width..][..self.width])
    }

    #[inline]
    pub fn player(&self, id: Id) -> Sq {
        self.players[id as usize]
    }

    #[inline]
    pub fn state<W: Words>(&self, board: &Board<W>, id: Id) -> State<W> {
        board.state(self.boxes(id), self.player(id))
    }

    /// The pushes along `path`, in which each state is one push from the last.
    pub fn pushes<W: Words>(&self, path: &[Id]) -> Vec<MacroMove> {
        let push = |pair: &[Id]| {
            let (before, after) = (self.boxes::<W>(pair[0]), self.boxes::<W>(pair[1]));
            let (from, to) = ((&before - &after).first()?, (after - &before).first()?);
            Some(MacroMove { from, to, player: from })
        };
        path.windows(2).filter_map(push).collect()
    }

    /// The boxes of a few states, evenly spread over the order of arrival.
    pub fn sample<W: Words>(&self) -> Vec<Sq> {
        let ids = (0..self.players.len()).rev().step_by(self.players.len() / SAMPLES + 1);
        ids.flat_map(|id| self.boxes::<W>(id as Id).iter().collect::<Vec<_>>()).collect()
    }

    /// The memory in use. A store that is about to run out of numbers claims all there is.
    pub fn bytes(&self) -> usize {
        if self.players.len() > Id::MAX as usize / 2 {
            return usize::MAX / 16;
        }
        let tables: usize = self.shards.iter().map(HashTable::allocation_size).sum();
        tables + size_of_val(&self.boxes[..]) + size_of_val(&self.players[..])
    }
}

/// Files `node` for state `id` among `nodes`, which has one for each earlier state, unless that state
/// already has one as cheap. Says whether it did.
#[inline]
pub(crate) fn keep_cheaper<N, C: Ord>(
    nodes: &mut Vec<N>,
    id: Id,
    node: N,
    cost: impl Fn(&N) -> C,
) -> bool {
    match nodes.get_mut(id as usize) {
        None => nodes.push(node),
        Some(known) if cost(&node) < cost(known) => *known = node,
        Some(_) => return false,
    }
    true
}
