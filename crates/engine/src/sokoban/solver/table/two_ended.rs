//! The states of a search that grows from both ends, and the way through where the ends meet.

use super::store::{Id, StateStore};
use crate::search::ancestors;
use crate::sokoban::solver::board::{Bitboard, Grid, Sq, Way, Words};

pub(crate) struct TwoEndedStore {
    pub store: StateStore,
    /// For each state, the way that found it and its parent, which for a root is itself.
    origins: Vec<(Way, Id)>,
}

pub(crate) enum Reached {
    New(Id),
    /// By the same end before.
    Again,
    /// By the other end before. Holds the states from the start to the goals.
    Met(Vec<Id>),
}

impl TwoEndedStore {
    pub fn new(grid: &Grid) -> Self {
        Self { store: StateStore::new(grid), origins: Vec::new() }
    }

    /// The two ends must have no root in common.
    pub fn add_root<W: Words>(&mut self, way: Way, boxes: &Bitboard<W>, player: Sq) -> Id {
        let (id, _) = self.store.insert(boxes, player);
        self.origins.push((way, id));
        id
    }

    #[inline]
    pub fn add_child<W: Words>(&mut self, parent: Id, boxes: &Bitboard<W>, player: Sq) -> Reached {
        let (way, (id, is_new)) =
            (self.origins[parent as usize].0, self.store.insert(boxes, player));
        if is_new {
            self.origins.push((way, parent));
            return Reached::New(id);
        } else if self.origins[id as usize].0 == way {
            return Reached::Again;
        }
        let (pushed, pulled) = if way == Way::Push { (parent, id) } else { (id, parent) };
        let mut path: Vec<Id> = ancestors(pushed, |id| self.parent(id)).collect();
        path.reverse();
        path.extend(ancestors(pulled, |id| self.parent(id)));
        Reached::Met(path)
    }

    pub fn parent(&self, id: Id) -> Id {
        self.origins[id as usize].1
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + size_of_val(&self.origins[..])
    }
}
