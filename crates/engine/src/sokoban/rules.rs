//! The plain rules, written to be obviously right: every solver's answer is replayed here.

use super::{Direction, Level, Position, Square};

/// What a legal move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Walk,
    Push,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The player would walk into the wall on this square.
    Wall(Square),
    /// The box on this square has a wall or another box behind it.
    BlockedBox(Square),
}

error_messages!(IllegalMove {
    Self::Wall(square) => message!("the player walks into the wall at {square}", square),
    Self::BlockedBox(square) => message!("the box at {square} is blocked", square),
});

impl Level {
    /// Makes one move. An illegal move leaves `position` as it was.
    pub fn apply(
        &self,
        position: &mut Position,
        direction: Direction,
    ) -> Result<Step, IllegalMove> {
        let next = position.player.step(direction);
        if !self.is_floor(next) {
            return Err(IllegalMove::Wall(next));
        }
        let step = if position.has_box(next) { Step::Push } else { Step::Walk };
        if step == Step::Push {
            let beyond = next.step(direction);
            if !self.is_floor(beyond) || position.has_box(beyond) {
                return Err(IllegalMove::BlockedBox(next));
            }
            position.move_box(next, beyond);
        }
        position.player = next;
        Ok(step)
    }

    /// Undoes a `step` that went in `direction`, if the position could have come about so.
    pub fn take_back(&self, position: &mut Position, direction: Direction, step: Step) -> bool {
        let (here, pushed) = (position.player, position.player.step(direction));
        let before = here.step(direction.opposite());
        let is_possible = self.is_floor(before)
            && !position.has_box(before)
            && (step == Step::Walk || position.has_box(pushed));
        if is_possible {
            position.player = before;
            if step == Step::Push {
                position.move_box(pushed, here);
            }
        }
        is_possible
    }

    /// Whether every box stands on a goal.
    pub fn is_solved(&self, position: &Position) -> bool {
        position.boxes == self.goals()
    }

    /// Whether `position` could occur on this level's floor.
    pub fn fits(&self, position: &Position) -> bool {
        position.boxes.len() == self.goals().len()
            && self.is_floor(position.player)
            && position.boxes.iter().all(|&square| self.is_floor(square))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    const YARD: &str = "########\n#      #\n# $.$  #\n# .@*$ #\n#  $.. #\n#      #\n########";

    #[test]
    fn boxes_stay_sorted_and_an_illegal_move_changes_nothing() {
        let level: Level = YARD.parse().unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..50 {
            let mut position = level.start().clone();
            for _ in 0..100 {
                let direction = *Direction::ALL.choose(&mut random).unwrap();
                let before = position.clone();
                let result = level.apply(&mut position, direction);
                assert!(position.boxes().is_sorted() && level.fits(&position));
                assert_eq!(position == before, result.is_err());
            }
        }
    }

    #[test]
    fn two_boxes_in_a_row_do_not_move() {
        let level: Level = YARD.parse().unwrap();
        let result = level.apply(&mut level.start().clone(), Direction::Right);
        assert_eq!(result, Err(IllegalMove::BlockedBox(Square::new(4, 3))));
    }
}
