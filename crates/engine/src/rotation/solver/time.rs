//! The time manager chooses each layer's width so that a beam reaches its answer just as its time
//! runs out. It knows boards only by their counts.

use std::time::{Duration, Instant};

/// Narrower beams wander, most of all over the last pairs. Those layers are quick, and the reserve
/// pays for them.
const MIN_WIDTH: usize = 2;
const MIN_TAIL_WIDTH: usize = 48;
const TAIL_LAYERS: f64 = 25.0;
/// A beam that runs out of time has nothing to show. So it plans for this many layers more than it
/// expects, and to end early by a share of its time, up to what a narrow beam needs to finish.
const SPARE_LAYERS: f64 = 4.0;
const RESERVE_SHARE: f64 = 0.2;
const MAX_RESERVE: Duration = Duration::from_millis(60);
/// Assumed until the first layers have been timed, for one core.
const INITIAL_SECONDS_PER_BOARD: f64 = 25e-6;

/// A time at which a beam pauses, so that another search can run.
#[derive(Clone, Copy)]
pub struct Pause {
    pub start: Instant,
    pub length: Duration,
}

pub enum TimeManager {
    FixedWidth(usize),
    /// `seconds` and `boards` are decaying sums over the recent layers.
    Timed {
        deadline: Instant,
        seconds: f64,
        boards: f64,
        /// Those still to come, the next one last.
        pauses: Vec<Pause>,
    },
}

impl TimeManager {
    pub fn within(time: Duration) -> Self {
        Self::with_pauses(time, Vec::new())
    }

    /// The `pauses` are part of the `time`.
    pub fn with_pauses(time: Duration, mut pauses: Vec<Pause>) -> Self {
        pauses.sort_by_key(|pause| std::cmp::Reverse(pause.start));
        let seconds = INITIAL_SECONDS_PER_BOARD / rayon::current_num_threads() as f64;
        let deadline = Instant::now() + time - time.mul_f64(RESERVE_SHARE).min(MAX_RESERVE);
        Self::Timed { deadline, seconds: 16.0 * seconds, boards: 16.0, pauses }
    }

    /// The next layer's width, such that it and the `layers` after it get equal shares of the time.
    pub fn width(&self, layers: f64) -> usize {
        match *self {
            Self::FixedWidth(width) => width,
            Self::Timed { deadline, seconds, boards, ref pauses } => {
                let paused: Duration = pauses.iter().map(|pause| pause.length).sum();
                let left =
                    deadline.saturating_duration_since(Instant::now() + paused).as_secs_f64();
                ((left / (layers + SPARE_LAYERS) * boards / seconds) as usize)
                    .max(if layers < TAIL_LAYERS { MIN_TAIL_WIDTH } else { MIN_WIDTH })
            }
        }
    }

    /// The length of the next pause, once it is due.
    pub fn take_pause(&mut self) -> Option<Duration> {
        let Self::Timed { pauses, .. } = self else { return None };
        pauses.pop_if(|pause| pause.start <= Instant::now()).map(|pause| pause.length)
    }

    /// Notes that expanding a layer of `width` boards took `time`.
    pub fn note(&mut self, width: usize, time: Duration) {
        if let Self::Timed { seconds, boards, .. } = self {
            *seconds = 0.7 * *seconds + time.as_secs_f64();
            *boards = 0.7 * *boards + width as f64;
        }
    }
}

/// How many times [`expected_ops`] a beam of this width takes.
pub fn length_factor(width: usize) -> f64 {
    0.8 + 1.35 / (width as f64 + 3.0).ln()
}

/// A fit to the solver's own answers at width 1000. The last pairs cost several ops each.
pub fn expected_ops(size: usize, unmade: usize) -> f64 {
    let share = unmade as f64 / (size * size / 2) as f64;
    0.207 * (size as f64).powf(2.27) * share.powf(0.85) * (1.3 - 0.3 * share * share)
}
