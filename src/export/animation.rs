//! A solution, or a part of one, as a GIF.

use color_quant::NeuQuant;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::pacing::{Clip, Pacing};
use super::raster::{Bitmap, Rgb};
use super::{ExportError, Look, Renderer};
use crate::timeline::Timeline;

/// Moves are animated less smoothly to keep the file near this, which most sites take.
const BYTES_BUDGET: usize = 6_000_000;
/// The moves from which the size of a frame is estimated.
const SAMPLED_MOVES: usize = 24;
/// The frames that a thread makes at a time.
const BATCH: usize = 24;
/// How long the first and the last frame stay at least, in hundredths of a second.
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 250;
/// The colour index that means "as in the frame before".
const UNCHANGED: u8 = 255;

/// Plays a `clip` that lies within the timeline. `progress` hears which share is done, and says whether
/// to go on.
pub(crate) fn gif(
    timeline: Timeline,
    look: Look<'_>,
    clip: &Clip,
    mut progress: impl FnMut(f32) -> bool,
) -> Result<Vec<u8>, ExportError> {
    let smooth = timeline.puzzle().game().frames_per_move;
    let playheads = Pacing::new(clip, smooth, usize::MAX).playheads;
    let new_renderer = || Renderer::new(timeline.clone(), look);
    let mut first = new_renderer();
    let samples = playheads.iter().step_by(playheads.len() / 12 + 1).chain(playheads.last());
    let colors = color_table(samples.map(|&playhead| first.render(playhead)));
    let pacing = Pacing::new(clip, smooth, BYTES_BUDGET / frame_bytes(&mut first, clip, &colors));
    let playheads = &pacing.playheads;

    let Bitmap { width, height, .. } = first.render(0.0);
    let table = &colors.color_map_rgb();
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, table)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut renderers = vec![first];
    let threads = rayon::current_num_threads().min(playheads.len().div_ceil(BATCH));
    renderers.resize_with(threads, new_renderer);
    for done in (0..playheads.len()).step_by(threads * BATCH) {
        if !progress(done as f32 / playheads.len() as f32) {
            return Err(ExportError::Stopped);
        }
        let batches = renderers.par_iter_mut().enumerate().flat_map_iter(|(index, renderer)| {
            batch(renderer, &pacing, done + index * BATCH, &colors)
        });
        for frame in batches.collect::<Vec<_>>() {
            encoder.write_lzw_pre_encoded_frame(&frame)?;
        }
    }
    Ok(encoder.into_inner()?)
}

/// A batch of compressed frames, from the one numbered `first` on.
fn batch(
    renderer: &mut Renderer<'_>,
    Pacing { playheads, delay }: &Pacing,
    first: usize,
    colors: &NeuQuant,
) -> Vec<gif::Frame<'static>> {
    let mut known = FxHashMap::default();
    let mut index_of =
        |color| *known.entry(color).or_insert_with(|| colors.index_of(&opaque(color)) as u8);
    let before = first.checked_sub(1).and_then(|index| playheads.get(index));
    let mut shown = before.map(|&playhead| renderer.render(playhead));
    let mut frames = Vec::new();
    for (index, &playhead) in playheads.iter().enumerate().skip(first).take(BATCH) {
        let picture = renderer.render(playhead);
        let delay = match index {
            0 => FIRST_DELAY.max(*delay),
            _ if index + 1 == playheads.len() => LAST_DELAY.max(*delay),
            _ => *delay,
        };
        let mut frame = gif::Frame { delay, ..change(shown.as_ref(), &picture, &mut index_of) };
        frame.make_lzw_pre_encoded();
        frames.push(frame);
        shown = Some(picture);
    }
    frames
}

/// About how large a frame in the middle of a move is.
fn frame_bytes(renderer: &mut Renderer<'_>, clip: &Clip, colors: &NeuQuant) -> usize {
    let sampled = clip.moves.clone().step_by(clip.moves.len() / SAMPLED_MOVES + 1);
    let sizes = sampled.clone().map(|done| {
        let pacing = Pacing { playheads: vec![done as f64 + 0.4, done as f64 + 0.6], delay: 0 };
        batch(renderer, &pacing, 1, colors)[0].buffer.len()
    });
    1 + sizes.sum::<usize>() / sampled.len().max(1)
}

/// The smallest frame that turns `shown` into `picture`.
fn change(
    shown: Option<&Bitmap>,
    picture: &Bitmap,
    mut index_of: impl FnMut(Rgb) -> u8,
) -> gif::Frame<'static> {
    let width = picture.width;
    let differs = |at: usize| shown.is_none_or(|shown| shown.pixels[at] != picture.pixels[at]);
    let (left, top, right, bottom) = (0..picture.pixels.len())
        .filter(|&at| differs(at))
        .map(|at| (at % width, at / width, at % width, at / width))
        .reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3))
        .unwrap_or_default();
    let indices = (top..=bottom)
        .flat_map(|y| y * width + left..=y * width + right)
        .map(|at| if differs(at) { index_of(picture.pixels[at]) } else { UNCHANGED });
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

/// One colour table for all frames. Boards are mostly flat colour, so it saves time to learn from
/// only the start of each run of equal pixels.
fn color_table(pictures: impl Iterator<Item = Bitmap>) -> NeuQuant {
    let mut pixels = Vec::new();
    for picture in pictures {
        let runs = picture.pixels.chunk_by(|a, b| a == b);
        pixels.extend(runs.flat_map(|run| run.iter().copied().take(4)).flat_map(opaque));
    }
    NeuQuant::new(10, UNCHANGED.into(), &pixels)
}

fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}
