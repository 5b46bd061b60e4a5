//! Floor and goals with no boxes yet: what the generator varies.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::draft::{Area, Draft, Point};
use crate::sokoban::Level;

/// The share of a fresh room's squares that are walls.
const WALL_SHARE: f64 = 0.22;

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// Always connected.
    pub floor: BTreeSet<Point>,
    pub goals: BTreeSet<Point>,
}

impl Room {
    /// The area around the draft's player, or else the largest that its walls enclose.
    pub fn drawn(draft: &Draft) -> Option<Self> {
        let (bounds, player) = (draft.bounds(), draft.find("@+").next());
        let open = bounds.grown(1).points().filter(|&point| draft.symbol(point) != '#');
        let enclosed =
            regions(open.collect()).filter(|it| it.iter().all(|&point| bounds.contains(point)));
        let floor = enclosed
            .filter(|it| player.is_none_or(|player| it.contains(&player)))
            .max_by_key(BTreeSet::len)?;
        Some(Self { goals: draft.find(".*+").filter(|goal| floor.contains(goal)).collect(), floor })
    }

    pub fn scattered(inside: Area, random: &mut impl Rng) -> Self {
        let floor = inside.points().filter(|_| !random.random_bool(WALL_SHARE)).collect();
        Self { floor, goals: BTreeSet::new() }.connected()
    }

    /// With a wall more or less, or both.
    pub fn with_other_walls(mut self, inside: Area, random: &mut impl Rng) -> Self {
        let points: Vec<Point> = inside.points().collect();
        for _ in 0..random.random_range(1..=2) {
            let point = *points.choose(random).expect("an area is never empty");
            if !self.floor.remove(&point) {
                self.floor.insert(point);
            }
        }
        self.connected()
    }

    pub fn without_a_goal(mut self, random: &mut impl Rng) -> Self {
        let goals: Vec<Point> = self.goals.iter().copied().collect();
        if let Some(goal) = goals.choose(random) {
            self.goals.remove(goal);
        }
        self
    }

    /// With goals added at random until there are `count`, as far as the floor allows.
    pub fn with_goals(mut self, count: usize, random: &mut impl Rng) -> Self {
        let mut free: Vec<Point> = self.floor.difference(&self.goals).copied().collect();
        while self.goals.len() < count && !free.is_empty() {
            self.goals.insert(free.swap_remove(random.random_range(0..free.len())));
        }
        self
    }

    fn connected(self) -> Self {
        let floor = regions(self.floor).max_by_key(BTreeSet::len).unwrap_or_default();
        Self { goals: &self.goals & &floor, floor }
    }

    /// The room with a box on each goal. Its walls are those that were `drawn`, or else just those
    /// that it needs.
    pub fn solved(&self, drawn: Option<&Draft>) -> Option<Level> {
        let around = |&point: &Point| Area::of(point).grown(1).points();
        let walls: Vec<Point> = match drawn {
            Some(draft) => draft.find("#").collect(),
            None => self.floor.iter().flat_map(around).collect(),
        };
        let walls = walls.into_iter().filter(|point| !self.floor.contains(point));
        let mut symbols: BTreeMap<Point, char> = walls.map(|point| (point, '#')).collect();
        symbols.extend(self.goals.iter().map(|&goal| (goal, '*')));
        symbols.insert(*self.floor.difference(&self.goals).next()?, '@');
        Draft(symbols).level().ok()
    }
}

/// The connected parts of `points`.
fn regions(mut points: BTreeSet<Point>) -> impl Iterator<Item = BTreeSet<Point>> {
    std::iter::from_fn(move || {
        let region = points.first()?.region(|point| points.contains(&point));
        points = &points - &region;
        Some(region)
    })
}
