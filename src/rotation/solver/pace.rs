//! Chooses each layer's width so that a beam reaches its answer just as its time runs out.

use std::time::{Duration, Instant};

/// Narrower beams wander, most of all over the last pairs. Those layers are quick, and the reserve
/// pays for them.
const LEAST_WIDTH: usize = 2;
const LEAST_TAIL_WIDTH: usize = 32;
const TAIL_LAYERS: f64 = 25.0;
/// A beam that runs out of time has nothing to show. So it plans for this many layers more than it
/// expects, and to end early by a share of its time, up to what a narrow beam needs to finish.
const SPARE_LAYERS: f64 = 4.0;
const RESERVE_SHARE: f64 = 0.2;
const MAX_RESERVE: Duration = Duration::from_millis(60);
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
            deadline: Instant::now() + time - time.mul_f64(RESERVE_SHARE).min(MAX_RESERVE),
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
                ((left / (layers + SPARE_LAYERS) * clock.boards / clock.seconds) as usize)
                    .max(if layers < TAIL_LAYERS { LEAST_TAIL_WIDTH } else { LEAST_WIDTH })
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

/// How many times [`expected_ops`] a beam of this width takes.
pub fn clumsiness(width: usize) -> f64 {
    0.8 + 1.35 / (width as f64 + 3.0).ln()
}

/// A fit to the solver's own answers at width 1000. The last pairs cost several ops each.
pub fn expected_ops(size: usize, unmade: usize) -> f64 {
    let share = unmade as f64 / (size * size / 2) as f64;
    0.207 * (size as f64).powf(2.27) * share.powf(0.85) * (1.3 - 0.3 * share * share)
}
