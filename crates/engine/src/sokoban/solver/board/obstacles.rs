//! Which sides of a box the player can walk between, found without walking.
//!
//! The board is flat, so a box cuts the floor in two exactly when it closes a loop of obstacles.
//! With walls and boxes sorted into clusters that touch, the eight squares around a box tell
//! whether it does.

use super::grid::{Grid, Sq};
use crate::sokoban::Direction;

/// A set of the four sides of a square: bit `d` is the side in direction `d`.
pub(crate) type Sides = u8;

/// The directions in a set of sides.
#[inline]
pub(crate) fn each_side(mut sides: Sides) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let side = (sides != 0).then(|| Direction::ALL[sides.trailing_zeros() as usize % 4]);
        sides &= sides.wrapping_sub(1);
        side
    })
}

/// The stretches of free squares in the ring around a square that touch one of its sides.
#[derive(Clone, Copy)]
struct Gaps {
    count: u8,
    sides: [Sides; 4],
    /// The place in the ring of the obstacle that ends each gap.
    ends: [u8; 4],
}

/// Indexed by the blocked places of the ring.
static GAPS: [Gaps; 256] = {
    let mut table = [Gaps { count: 0, sides: [0; 4], ends: [0; 4] }; 256];
    table[0] = Gaps { count: 1, sides: [0b1111, 0, 0, 0], ends: [0; 4] };
    let mut blocked = 1_usize;
    while blocked < 256 {
        let gaps = &mut table[blocked];
        let (mut turn, mut sides) = (1, 0);
        while turn <= 8 {
            let place = (blocked.trailing_zeros() + turn) % 8;
            if blocked >> place & 1 == 0 {
                sides |= if place.is_multiple_of(2) { 1 << (place / 2) } else { 0 };
            } else if sides != 0 {
                gaps.sides[gaps.count as usize] = sides;
                gaps.ends[gaps.count as usize] = place as u8;
                gaps.count += 1;
                sides = 0;
            }
            turn += 1;
        }
        blocked += 1;
    }
    table
};

/// Whether a box amid the `blocked` places of its ring may keep the player from walking round it.
#[inline]
pub(crate) fn may_cut(blocked: u8) -> bool {
    GAPS[usize::from(blocked)].count > 1
}

/// What a box on some square does to the floor around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cut {
    /// The free sides, in groups that the player can walk within. Unused groups are empty.
    pub groups: [Sides; 4],
    /// The change in the number of regions.
    pub regions: i8,
    /// The number of ways round an island of wall that the box closes.
    pub loops: i8,
}

impl Cut {
    /// The sides that the player can walk to from any of `sides`.
    #[inline]
    pub fn joined(&self, sides: Sides) -> Sides {
        self.groups.iter().fold(0, |all, &group| if group & sides != 0 { all | group } else { all })
    }
}

/// The walls and some boxes, in clusters.
#[derive(Clone, Debug)]
pub(crate) struct Obstacles {
    /// For each square, the blocked places of its ring.
    blocked: Vec<u8>,
    /// For each square, the places of its ring that clustering looks at: one wall of each island,
    /// and half of the floor, since the box on the other end looks at the other half.
    links: Vec<u8>,
    boxes: Vec<Sq>,
    /// A union-find forest over squares and then islands. A root is the highest of its cluster,
    /// so it is an island if the cluster has one.
    parent: Vec<Sq>,
    clustered: bool,
}

impl Obstacles {
    /// The walls alone.
    pub fn new(grid: &Grid) -> Self {
        let is_wall = |next: Sq| next as usize >= grid.len();
        let masks = |keep: &dyn Fn(&[Sq; 8], usize) -> bool| {
            let mask = |ring| (0..8).filter(|&at| keep(ring, at)).map(|at| 1 << at).sum::<u8>();
            (0..grid.len() as Sq).map(|square| mask(grid.ring(square))).collect()
        };
        Self {
            blocked: masks(&|ring, at| is_wall(ring[at])),
            links: masks(&|ring, at| match is_wall(ring[at]) {
                true => !ring[..at].contains(&ring[at]),
                false => at < 4,
            }),
            boxes: Vec::new(),
            parent: vec![0; grid.len() + grid.islands],
            clustered: false,
        }
    }

    pub fn set_boxes(&mut self, grid: &Grid, boxes: impl Iterator<Item = Sq>) {
        while let Some(square) = self.boxes.pop() {
            self.toggle(grid, square);
        }
        boxes.for_each(|square| self.add(grid, square));
    }

    pub fn add(&mut self, grid: &Grid, square: Sq) {
        self.boxes.push(square);
        self.toggle(grid, square);
    }

    pub fn remove(&mut self, grid: &Grid, square: Sq) {
        if let Some(index) = self.boxes.iter().position(|&other| other == square) {
            self.boxes.swap_remove(index);
            self.toggle(grid, square);
        }
    }

    /// Whether the clusters are sure to stay as they are without the box on `square`, of which the
    /// player can walk to the `reached` sides. They do if the box ends a chain, or lies on a loop
    /// that parts its two open sides.
    #[inline]
    pub fn is_dispensable(&self, square: Sq, reached: Sides) -> bool {
        let Gaps { count, sides, .. } = GAPS[usize::from(self.around(square))];
        count < 2 || count == 2 && (reached & sides[0] == 0) != (reached & sides[1] == 0)
    }

    /// Takes away a [dispensable](Self::is_dispensable) box, or puts it back, and keeps the clusters.
    #[inline]
    pub fn toggle_dispensable(&mut self, grid: &Grid, square: Sq) {
        let clustered = self.clustered;
        self.toggle(grid, square);
        self.clustered = clustered;
    }

    #[inline]
    fn toggle(&mut self, grid: &Grid, square: Sq) {
        for (place, &next) in grid.ring(square).iter().enumerate() {
            if let Some(blocked) = self.blocked.get_mut(next as usize) {
                *blocked ^= 1 << (place ^ 4);
            }
        }
        self.clustered = false;
    }

    /// The blocked places of the ring around `square`.
    #[inline]
    pub fn around(&self, square: Sq) -> u8 {
        self.blocked[square as usize]
    }

    /// Whether the neighbour of `square` in `direction` is free.
    #[inline]
    pub fn is_open(&self, square: Sq, direction: Direction) -> bool {
        self.around(square) >> (2 * direction as u8) & 1 == 0
    }

    /// What one more box, on the free `square`, would do.
    #[inline]
    pub fn cut(&mut self, grid: &Grid, square: Sq) -> Cut {
        let gaps = &GAPS[usize::from(self.around(square))];
        if gaps.count < 2 {
            return Cut { groups: gaps.sides, regions: gaps.count as i8 - 1, loops: 0 };
        }
        self.cut_between(grid, square, gaps)
    }

    fn cut_between(&mut self, grid: &Grid, square: Sq, gaps: &Gaps) -> Cut {
        if !self.clustered {
            self.cluster(grid);
        }
        let mut cut = Cut::default();
        cut.groups[0] = gaps.sides.iter().fold(0, |all, sides| all | sides);
        let mut roots = [0; 4];
        let mut anchored = 0;
        for gap in 0..usize::from(gaps.count) {
            roots[gap] = self.root(grid.ring(square)[usize::from(gaps.ends[gap])]);
            let Some(earlier) = roots[..gap].iter().rposition(|&root| root == roots[gap]) else {
                anchored += i8::from(roots[gap] as usize >= grid.len());
                continue;
            };
            // The gaps between two obstacles of one cluster are fenced in.
            let fenced = gaps.sides[earlier + 1..=gap].iter().fold(0, |all, sides| all | sides);
            cut.regions += 1;
            cut.groups[cut.regions as usize] = cut.groups[0] & fenced;
            cut.groups[0] &= !fenced;
        }
        cut.loops = (anchored - 1).max(0);
        cut
    }

    /// The number of ways round an island that the boxes close.
    pub fn closed_loops(&mut self, grid: &Grid) -> usize {
        self.cluster(grid);
        (grid.len()..self.parent.len())
            .filter(|&island| self.parent[island] as usize != island)
            .count()
    }

    fn cluster(&mut self, grid: &Grid) {
        for island in grid.len()..self.parent.len() {
            self.parent[island] = island as Sq;
        }
        for &square in &self.boxes {
            self.parent[square as usize] = square;
        }
        for index in 0..self.boxes.len() {
            let square = self.boxes[index];
            let mut places = self.links[square as usize] & self.around(square);
            let mut own = self.root(square);
            while places != 0 {
                let other = self.root(grid.ring(square)[places.trailing_zeros() as usize % 8]);
                self.parent[own.min(other) as usize] = own.max(other);
                own = own.max(other);
                places &= places - 1;
            }
        }
        self.clustered = true;
    }

    #[inline]
    fn root(&mut self, start: Sq) -> Sq {
        let mut root = self.parent[start as usize];
        while self.parent[root as usize] != root {
            root = self.parent[root as usize];
        }
        self.parent[start as usize] = root;
        root
    }
}
