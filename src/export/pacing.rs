//! Which instants of a solution an animation shows, and for how long.

use std::ops::{Range, RangeInclusive};

/// Many viewers slow a GIF down that has more frames a second.
const MAX_FRAME_RATE: f64 = 25.0;
const MAX_FRAMES: usize = 1000;
/// With no speed given, a long solution is played fast enough to take this many seconds.
const LONGEST_DEFAULT: f64 = 40.0;

/// The part of a solution to animate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clip {
    /// Places in the list of moves, from 0.
    pub moves: Range<usize>,
    /// Moves a second.
    pub speed: Option<f64>,
}

impl Clip {
    pub const SPEEDS: RangeInclusive<f64> = 0.1..=10_000.0;

    /// `smooth` is the number of frames that make one move smooth.
    pub fn speed(&self, smooth: usize) -> f64 {
        let natural = MAX_FRAME_RATE / smooth as f64;
        self.speed.unwrap_or(natural.max(self.moves.len() as f64 / LONGEST_DEFAULT))
    }
}

pub(super) struct Pacing {
    /// Where the playhead stands in each frame.
    pub playheads: Vec<f64>,
    /// How long a frame stays, in hundredths of a second.
    pub delay: u16,
}

impl Pacing {
    /// Moves get fewer than `smooth` frames to keep within `affordable` frames in all. With too few
    /// to look like motion they get one, and past the most frames some are skipped.
    pub fn new(clip: &Clip, smooth: usize, affordable: usize) -> Self {
        let (Range { start, end }, speed) = (clip.moves.clone(), clip.speed(smooth));
        let count = clip.moves.len().max(1);
        let each =
            ((MAX_FRAME_RATE / speed + 1e-6) as usize).min(affordable.min(MAX_FRAMES) / count);
        let each = if 3 * each < smooth { 1 } else { each.min(smooth) };
        let stride = count.div_ceil(MAX_FRAMES).max((speed / MAX_FRAME_RATE).ceil() as usize);
        let frames = (start * each..end * each).step_by(stride).chain([end * each]);
        let delay = (100.0 * stride as f64 / (speed * each as f64)).round() as u16;
        Self { playheads: frames.map(|frame| frame as f64 / each as f64).collect(), delay }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of frames, the last playhead, and the delay.
    fn pace(moves: Range<usize>, speed: Option<f64>, affordable: usize) -> (usize, f64, u16) {
        let Pacing { playheads, delay } = Pacing::new(&Clip { moves, speed }, 12, affordable);
        (playheads.len(), playheads[playheads.len() - 1], delay)
    }

    #[test]
    fn moves_get_the_frames_that_their_speed_and_the_size_of_the_file_allow() {
        assert_eq!(pace(5..15, None, 1000), (121, 15.0, 4));
        assert_eq!(pace(5..15, None, 60), (61, 15.0, 8));
        assert_eq!(pace(5..15, Some(0.5), 1000), (121, 15.0, 17));
        assert_eq!(pace(0..280, None, 1000), (281, 280.0, 14));
        assert_eq!(pace(0..280, Some(100.0), 1000), (71, 280.0, 4));
        assert_eq!(pace(0..5001, Some(10.0), 1000), (835, 5001.0, 60));
        assert_eq!(pace(0..0, None, 0), (1, 0.0, 48));
    }
}
