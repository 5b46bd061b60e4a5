//! What the editor's tools do to a draft.

use super::draft::{Area, Draft, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Wall,
    Goal,
    Box,
    Player,
    Floor,
}

impl Point {
    /// A straight line of points from here to `end`, both included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) = (end.x - self.x, end.y - self.y);
        let steps = dx.abs().max(dy.abs());
        let part = move |whole: i32, step: i32| {
            (f64::from(whole * step) / f64::from(steps.max(1))).round() as i32
        };
        (0..=steps).map(move |step| self.moved(part(dx, step), part(dy, step)))
    }
}

impl Draft {
    /// Goals go under boxes and the player, and those go onto goals. There stays one player.
    pub fn paint(&mut self, point: Point, brush: Brush) {
        if brush == Brush::Player {
            self.0.retain(|_, symbol| *symbol != '@');
            self.0.values_mut().filter(|symbol| **symbol == '+').for_each(|symbol| *symbol = '.');
        }
        let symbol = match (brush, self.0.remove(&point)) {
            (Brush::Floor, _) => return,
            (Brush::Wall, _) => '#',
            (Brush::Goal, Some('$' | '*')) | (Brush::Box, Some('.' | '*' | '+')) => '*',
            (Brush::Goal, Some('@' | '+')) | (Brush::Player, Some('.' | '*')) => '+',
            (Brush::Goal, _) => '.',
            (Brush::Box, _) => '$',
            (Brush::Player, _) => '@',
        };
        self.0.insert(point, symbol);
    }

    /// Paints the squares around `point` that are like it, as far as `limit`.
    pub fn fill(&mut self, point: Point, brush: Brush, limit: Area) {
        let is_alike =
            |other: Point| limit.contains(other) && self.symbol(other) == self.symbol(point);
        match brush {
            Brush::Player => self.paint(point, brush),
            _ => point.region(is_alike).into_iter().for_each(|point| self.paint(point, brush)),
        }
    }

    /// Cuts out `area`.
    pub fn take(&mut self, area: Area) -> Self {
        Self(self.0.extract_if(.., |&point, _| area.contains(point)).collect())
    }

    pub fn put(&mut self, part: Self) {
        self.0.extend(part.0);
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self(self.symbols().map(|(point, symbol)| (map(point), symbol)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brushes_combine_with_goals_and_leave_one_player() {
        let mut draft = Draft::read("+$.#.");
        for (x, brush) in [(1, Brush::Goal), (2, Brush::Box), (3, Brush::Floor), (4, Brush::Player)]
        {
            draft.paint(Point::new(x, 0), brush);
        }
        draft.paint(Point::new(-2, 0), Brush::Wall);
        assert_eq!(draft.rows(draft.bounds()), ["# .** +"]);
    }

    #[test]
    fn a_fill_stops_at_other_squares_and_at_its_limit() {
        let mut draft = Draft::read("####\n#  # #\n# ####");
        draft.fill(Point::new(1, 1), Brush::Goal, draft.bounds());
        assert_eq!(draft.rows(draft.bounds()), ["####  ", "#..# #", "#.####"]);
    }
}
