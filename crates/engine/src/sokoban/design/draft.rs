//! A board that is being drawn. It has no edges, and need not be a playable level.

use std::collections::{BTreeMap, BTreeSet};

use crate::sokoban::{Direction, Level, LevelError};

/// A place in a draft, which may grow to the left and upwards too. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    pub fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.moved(dx.into(), dy.into())
    }

    /// The points that are connected to this one through points that `belongs` accepts.
    pub fn region(self, belongs: impl Fn(Self) -> bool) -> BTreeSet<Self> {
        let (mut region, mut pending) = (BTreeSet::new(), vec![self]);
        while let Some(point) = pending.pop() {
            if belongs(point) && region.insert(point) {
                pending.extend(Direction::ALL.map(|direction| point.step(direction)));
            }
        }
        region
    }
}

/// A rectangle, with both corners in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    pub fn of(point: Point) -> Self {
        Self { min: point, max: point }
    }

    pub fn including(self, Point { x, y }: Point) -> Self {
        let min = Point::new(self.min.x.min(x), self.min.y.min(y));
        let max = Point::new(self.max.x.max(x), self.max.y.max(y));
        Self { min, max }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.moved(-margin, -margin), max: self.max.moved(margin, margin) }
    }

    pub fn contains(self, point: Point) -> bool {
        self.including(point) == self
    }

    /// Columns and rows.
    pub fn size(self) -> (i32, i32) {
        (self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    pub fn longer_side(self) -> usize {
        self.size().0.max(self.size().1) as usize
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }
}

/// Each point that is not bare floor, with its usual symbol. A symbol that stands for nothing is
/// kept until it is painted over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft(pub(super) BTreeMap<Point, char>);

impl Draft {
    /// Reads one plain board, a row to a line.
    pub fn read(picture: &str) -> Self {
        let rows = picture.lines().zip(0..);
        let symbols = rows
            .flat_map(|(row, y)| row.chars().zip(0..).map(move |(it, x)| (Point::new(x, y), it)));
        Self(symbols.filter(|(_, symbol)| !matches!(symbol, ' ' | '-' | '_')).collect())
    }

    pub fn symbol(&self, point: Point) -> char {
        self.0.get(&point).copied().unwrap_or(' ')
    }

    pub fn symbols(&self) -> impl Iterator<Item = (Point, char)> {
        self.0.iter().map(|(&point, &symbol)| (point, symbol))
    }

    /// The points that have one of these `symbols`.
    pub fn find(&self, symbols: &str) -> impl Iterator<Item = Point> {
        self.symbols().filter(|&(_, symbol)| symbols.contains(symbol)).map(|(point, _)| point)
    }

    pub fn bounds(&self) -> Area {
        let first = self.0.keys().next().copied().unwrap_or_default();
        self.0.keys().copied().fold(Area::of(first), Area::including)
    }

    pub fn rows(&self, Area { min, max }: Area) -> Vec<String> {
        let row = |y| (min.x..=max.x).map(|x| self.symbol(Point::new(x, y))).collect();
        (min.y..=max.y).map(row).collect()
    }

    /// Its squares count from the corner of the [`bounds`](Self::bounds).
    pub fn level(&self) -> Result<Level, LevelError> {
        Level::from_rows(&self.rows(self.bounds()))
    }
}
