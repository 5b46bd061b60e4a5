//! The measures by which players compare solutions once moves and pushes are equal.

use super::{Direction, Level, Square, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SecondaryMetrics {
    /// Runs of pushes of one box in one direction.
    pub box_lines: usize,
    /// Pushes of another box than the last one pushed, the first included.
    pub box_changes: usize,
    /// Runs of pushes with no walk between them.
    pub pushing_sessions: usize,
}

impl SecondaryMetrics {
    /// Of the `moves` before the first illegal one.
    pub fn of(level: &Level, moves: &[Direction]) -> Self {
        let (mut metrics, mut position) = (Self::default(), level.start().clone());
        let (mut last_box, mut last_push): (Option<Square>, Option<Direction>) = (None, None);
        for &direction in moves {
            match level.apply(&mut position, direction) {
                Ok(Step::Push) => {
                    metrics.box_lines += usize::from(last_push != Some(direction));
                    metrics.box_changes += usize::from(last_box != Some(position.player()));
                    metrics.pushing_sessions += usize::from(last_push.is_none());
                    last_box = Some(position.player().step(direction));
                    last_push = Some(direction);
                }
                Ok(Step::Walk) => last_push = None,
                Err(_) => break,
            }
        }
        metrics
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::lurd;

    #[test]
    fn lines_changes_and_sessions_are_told_apart() {
        let level = "#######\n#@$   #\n#  $ .#\n#    .#\n#     #\n#######".parse().unwrap();
        let of = |moves| {
            let metrics = SecondaryMetrics::of(&level, &lurd::read(moves).unwrap());
            [metrics.box_lines, metrics.box_changes, metrics.pushing_sessions]
        };
        assert_eq!(of("RR"), [1, 1, 1]);
        assert_eq!(of("RlrR"), [2, 1, 2], "a walk ends a line");
        assert_eq!(of("RRD"), [2, 2, 1]);
        assert_eq!(of("RRDldRRuluR"), [4, 3, 3]);
    }
}
