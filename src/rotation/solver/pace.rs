//! Chooses each layer's width so that a beam reaches its answer just as its time runs out.

use std::time::{Duration, Instant};

/// Narrower beams wander.
const LEAST_WIDTH: usize = 4;
/// Assumed until the first layers have been timed, for one core.
const FIRST_GUESS: f64 = 50e-6;

pub enum Pace {
    Fixed(usize),
    Timed(Clock),
}

pub struct Clock {
    deadline: Instant,
    /// Recent layers' seconds and boards; older ones fade.
    seconds: f64,
    boards: f64,
}

impl Pace {
    pub fn within(time: Duration) -> Self {
        let seconds = FIRST_GUESS / rayon::current_num_threads() as f64;
        Self::Timed(Clock {
            deadline: Instant::now() + time,
            seconds: 16.0 * seconds,
            boards: 16.0,
        })
    }

    /// The next layer's width, such that it and the `layers` after it get equal shares of the time.
    pub fn width(&self, layers: f64) -> usize {
        match self {
            Self::Fixed(width) => *width,
            Self::Timed(clock) => {
                let left = clock.deadline.saturating_duration_since(Instant::now()).as_secs_f64();
                ((left / (layers + 1.0) * clock.boards / clock.seconds) as usize).max(LEAST_WIDTH)
            }
        }
    }

    /// Notes that expanding a layer of `boards` took `time`.
    pub fn note(&mut self, boards: usize, time: Duration) {
        if let Self::Timed(clock) = self {
            clock.seconds = 0.7 * clock.seconds + time.as_secs_f64();
            clock.boards = 0.7 * clock.boards + boards as f64;
        }
    }
}

/// A fit to the solver's own answers. The last pairs cost several ops each.
pub fn expected_ops(size: usize, unmade: usize) -> f64 {
    let unmade = unmade as f64;
    (0.8 * unmade + 4.0 * unmade.sqrt()) * (size as f64 / 24.0).powf(0.6)
}
