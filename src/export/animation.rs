//! A whole solution as a GIF.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::raster::{Bitmap, Rgb};
use super::{ExportError, Look, Renderer};

use crate::timeline::Timeline;

/// Long solutions get fewer frames for each move, and then skip moves, to stay within this.
const MAX_FRAMES: usize = 1000;
/// The frames that a thread makes at a time.
const BATCH: usize = 24;
/// How long frames stay, in hundredths of a second.
const FRAME_DELAY: u16 = 4;
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 250;
/// The colour index that means "as in the frame before".
const UNCHANGED: u8 = 255;

/// Plays the timeline from start to end. `progress` hears which share is done, and may stop it.
pub(crate) fn gif(
    timeline: Timeline,
    look: Look,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Vec<u8>, ExportError> {
    let playheads = playheads(&timeline);
    let new_maker =
        || FrameMaker { renderer: Renderer::new(&timeline, look), timeline: timeline.clone() };
    let mut first = new_maker();
    let samples = playheads.iter().step_by(playheads.len() / 12 + 1).chain(playheads.last());
    let colors = Colors::common_in(samples.map(|&playhead| first.render(playhead)));

    let Bitmap { width, height, .. } = first.render(0.0);
    let table = colors.table.as_flattened();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, table)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut makers = vec![first];
    let threads = rayon::current_num_threads().min(playheads.len().div_ceil(BATCH));
    makers.resize_with(threads, new_maker);
    for done in (0..playheads.len()).step_by(threads * BATCH) {
        if progress(done as f32 / playheads.len() as f32).is_break() {
            return Err(ExportError::Stopped);
        }
        let batches = makers.par_iter_mut().enumerate().flat_map_iter(|(index, maker)| {
            maker.batch(&playheads, done + index * BATCH, colors.clone())
        });
        for frame in batches.collect::<Vec<_>>() {
            encoder.write_lzw_pre_encoded_frame(&frame)?;
        }
    }
    Ok(encoder.into_inner()?)
}

/// What one thread needs to make frames.
struct FrameMaker {
    renderer: Renderer,
    timeline: Timeline,
}

impl FrameMaker {
    fn render(&mut self, playhead: f64) -> Bitmap {
        self.timeline.seek(playhead);
        self.renderer.render(&self.timeline)
    }

    /// A batch of compressed frames, from the one numbered `first` on.
    fn batch(
        &mut self,
        playheads: &[f64],
        first: usize,
        mut colors: Colors,
    ) -> Vec<gif::Frame<'static>> {
        let before = first.checked_sub(1).and_then(|index| playheads.get(index));
        let mut shown = before.map(|&playhead| self.render(playhead));
        let mut frames = Vec::new();
        for (index, &playhead) in playheads.iter().enumerate().skip(first).take(BATCH) {
            let picture = self.render(playhead);
            let delay = match index {
                0 => FIRST_DELAY,
                _ if index + 1 == playheads.len() => LAST_DELAY,
                _ => FRAME_DELAY,
            };
            let mut frame = gif::Frame { delay, ..change(shown.as_ref(), &picture, &mut colors) };
            frame.make_lzw_pre_encoded();
            frames.push(frame);
            shown = Some(picture);
        }
        frames
    }
}

/// Where the playhead stands in each frame.
fn playheads(timeline: &Timeline) -> Vec<f64> {
    let moves = timeline.len();
    let smooth = timeline.puzzle().game().frames_per_move;
    match MAX_FRAMES / moves.max(1) {
        0 => (0..=MAX_FRAMES).map(|frame| (frame * moves / MAX_FRAMES) as f64).collect(),
        room => {
            let each = room.min(smooth);
            (0..=moves * each).map(|frame| frame as f64 / each as f64).collect()
        }
    }
}

/// The smallest frame that turns `shown` into `picture`.
fn change(shown: Option<&Bitmap>, picture: &Bitmap, colors: &mut Colors) -> gif::Frame<'static> {
    let width = picture.width;
    let differs = |at: usize| shown.is_none_or(|shown| shown.pixels[at] != picture.pixels[at]);
    let (left, top, right, bottom) = (0..picture.pixels.len())
        .filter(|&at| differs(at))
        .map(|at| (at % width, at / width, at % width, at / width))
        .reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3))
        .unwrap_or_default();
    let indices = (top..=bottom)
        .flat_map(|y| y * width + left..=y * width + right)
        .map(|at| if differs(at) { colors.nearest(picture.pixels[at]) } else { UNCHANGED });
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        transparent: Some(UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: indices.collect(),
        ..gif::Frame::default()
    }
}

/// One colour table for all frames. Boards are mostly flat colour, so picking the commonest colours
/// keeps those exact, which a quantiser made for photographs would not.
#[derive(Clone)]
struct Colors {
    table: Vec<Rgb>,
    known: FxHashMap<Rgb, u8>,
}

impl Colors {
    /// The first colours may be near twins; later ones must add something new.
    const EXACT: usize = 32;
    const LEAST_DISTANCE: u32 = 100;

    fn common_in(pictures: impl Iterator<Item = Bitmap>) -> Self {
        let mut counts = FxHashMap::<Rgb, usize>::default();
        for picture in pictures {
            for run in picture.pixels.chunk_by(|a, b| a == b) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
        let mut table: Vec<Rgb> = Vec::new();
        for (color, _) in counts {
            let is_new = || table.iter().all(|&old| distance(old, color) >= Self::LEAST_DISTANCE);
            if table.len() < Self::EXACT || (table.len() < UNCHANGED.into() && is_new()) {
                table.push(color);
            }
        }
        table.resize(256, table[0]);
        Self { table, known: FxHashMap::default() }
    }

    fn nearest(&mut self, color: Rgb) -> u8 {
        *self.known.entry(color).or_insert_with(|| {
            let distance = |&index: &u8| distance(self.table[usize::from(index)], color);
            (0..UNCHANGED).min_by_key(distance).unwrap_or(0)
        })
    }
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
