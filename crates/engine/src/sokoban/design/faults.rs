//! Why a draft is no level, and where.

use std::collections::{BTreeMap, VecDeque};

use super::draft::{Draft, Point};
use crate::message::{Describe, Message, counted};
use crate::sokoban::{Direction, LevelError, Square};

impl Draft {
    /// Where `squares` of its [`level`](Self::level) are.
    pub fn points_of(&self, squares: &[Square]) -> Vec<Point> {
        let corner = self.bounds().min;
        squares.iter().map(|square| corner.moved(square.x.into(), square.y.into())).collect()
    }

    /// What is wrong, in a designer's words, and the points that show it.
    pub fn explain(&self, error: &LevelError) -> (Message, Vec<Point>) {
        let (player, bounds) = (self.find("@+").next().unwrap_or_default(), self.bounds());
        match *error {
            LevelError::NotEnclosed(_) => {
                (message!("The player can walk out"), self.way_out(player))
            }
            LevelError::SeveralPlayers(count) => {
                (message!("There are {count} players", count), self.find("@+").collect())
            }
            LevelError::UnknownSymbol(symbol, square) => (
                message!("{symbol} stands for no square", symbol = format!("{symbol:?}")),
                self.points_of(&[square]),
            ),
            LevelError::UnequalCounts(boxes, goals) => {
                let inside =
                    player.region(|point| bounds.contains(point) && self.symbol(point) != '#');
                let surplus = self.find(if boxes > goals { "$" } else { ".+" });
                let (boxes, goals) = (counted(boxes, "box"), counted(goals, "goal"));
                let text = message!("The player's area has {boxes} and {goals}", boxes, goals);
                (text, surplus.filter(|point| inside.contains(point)).collect())
            }
            LevelError::NoBox => (error.describe(), self.find("$*").collect()),
            LevelError::NoPlayer | LevelError::TooLarge => (error.describe(), Vec::new()),
        }
    }

    /// A shortest walk from `start` to beyond the walls, which leads through the gap.
    fn way_out(&self, start: Point) -> Vec<Point> {
        let (bounds, mut came_from) = (self.bounds(), BTreeMap::from([(start, None)]));
        let mut queue = VecDeque::from([start]);
        while let Some(point) = queue.pop_front() {
            if !bounds.contains(point) {
                return std::iter::successors(Some(point), |point| came_from[point]).collect();
            }
            for next in Direction::ALL.map(|direction| point.step(direction)) {
                if self.symbol(next) != '#' && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(point));
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_is_marked_where_it_is() {
        for (rows, words, marked) in [
            ("#####|#@$.#|## ##", "walk out", &[(2, 3), (2, 2), (2, 1), (1, 1)][..]),
            ("######|#@$.+#|######", "2 players", &[(1, 1), (4, 1)]),
            ("########|#@$*#.$#|########", "2 boxes and 1 goal", &[(2, 1)]),
            ("|  #####|  #@X.#|  #####", "'X'", &[(4, 2)]),
        ] {
            let draft = Draft::read(&rows.replace('|', "\n"));
            let (text, points) = draft.explain(&draft.level().unwrap_err());
            assert!(text.to_string().contains(words), "{text}");
            assert_eq!(points.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>(), marked);
        }
    }
}
