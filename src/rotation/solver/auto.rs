//! The plan behind `auto` and `optimal`: which search runs when, and for how long.

use std::time::{Duration, Instant};

use super::beam::{Beam, Setup};
use super::exact::{self, Exact};
use super::model::Model;
use super::pace::{self, Pace};
use super::quest::Quest;
use super::unscramble::Unscrambler;
use crate::rotation::Op;
use crate::search::{Figure, Stop};

/// The shares of the time that go to passes before the main one, so that there is a good answer
/// early. Together they cost the final answer less than one op.
const EARLY_PASSES: [f64; 2] = [1.0 / 300.0, 1.0 / 25.0];
/// Layers without a record after which a beam counts as stuck.
const PATIENCE: usize = 24;
/// Kept free for giving memory back and writing the answer.
const MARGIN: Duration = Duration::from_millis(5);

/// Shortens the quest's answer until the time is up or it is proved shortest. With a fixed width
/// it makes one pass instead, and then does not depend on the clock.
pub fn improve(quest: &mut Quest<'_>) {
    // Whichever limit ends the search, the best answer so far is the result.
    let _ = match quest.fixed_width {
        Some(width) => improve_once(quest, width),
        None => improve_by_the_clock(quest),
    };
}

/// Raises the lower bound until it meets an answer.
pub fn prove(quest: &mut Quest<'_>) -> Result<(), Stop> {
    prove_within(quest, 0.01)?;
    // A good answer saves the last and by far the longest round of the exhaustive search.
    match improve_once(quest, quest.fixed_width.unwrap_or(1000)) {
        Ok(()) | Err(Stop::Memory) => prove_within(quest, f64::INFINITY),
        Err(stop) => Err(stop),
    }
}

fn improve_once(quest: &mut Quest<'_>, width: usize) -> Result<(), Stop> {
    prove_within(quest, 0.002)?;
    if let Some(opening) = Unscrambler::new(quest).search(quest, width.isqrt(), Duration::MAX)? {
        pass(quest, opening, Pace::Fixed(width), 0)?;
    }
    pass(quest, Vec::new(), Pace::Fixed(width), 0)?;
    prove_if_within(quest, 0.05)
}

fn improve_by_the_clock(quest: &mut Quest<'_>) -> Result<(), Stop> {
    let time = quest.budget.remaining();
    prove_within(quest, (time.as_secs_f64() / 50.0).min(0.002))?;
    // A scramble that is partly undone may leave the beam far less to do.
    let (mut unscrambler, mut openings) = (Unscrambler::new(quest), Vec::new());
    let shortest_useful_pass =
        100e-6 * pace::expected_ops(quest.board.size(), quest.start.unmade());
    for (round, share) in (1..).zip(EARLY_PASSES) {
        let opening = unscrambler.search(quest, usize::MAX, time.mul_f64(3.0 * share))?;
        if time.as_secs_f64() * share > shortest_useful_pass {
            for ops in opening.iter().cloned().chain([Vec::new()]) {
                pass(quest, ops, Pace::within(time.mul_f64(share)), round)?;
            }
        }
        openings.extend(opening);
        prove_if_affordable(quest)?;
    }
    if !openings.is_empty()
        && let Some(opening) = unscrambler.search(quest, usize::MAX, time / 2)?
    {
        pass(quest, opening.clone(), Pace::within(time.mul_f64(EARLY_PASSES[1])), 0)?;
        openings.push(opening);
    }
    drop(unscrambler);
    // The main pass keeps the opening that has given the best answer, if one has.
    let tails = openings.iter().filter_map(|opening| quest.best().strip_prefix(&opening[..]));
    let mut longest_tail = tails.map(<[Op]>::len).min().unwrap_or(usize::MAX);
    // Time is left after the main pass only if it finished early or memory held its width down.
    // Then ever later parts of the best answer are searched again.
    for round in 0.. {
        let left = quest.budget.remaining().saturating_sub(MARGIN);
        if quest.is_settled() || (left.is_zero() && round > 0) {
            break;
        }
        let (started, length) = (Instant::now(), quest.best().len());
        let tail = longest_tail.min(length);
        pass(quest, quest.best()[..length - tail].to_vec(), Pace::within(left), 3 * round)?;
        prove_if_affordable(quest)?;
        let affordable = quest.budget.remaining().div_duration_f64(started.elapsed());
        longest_tail = ((tail as f64 * affordable) as usize).max(12);
    }
    Ok(())
}

/// Runs the learned beam from the position after `ops`.
fn pass(quest: &mut Quest<'_>, mut ops: Vec<Op>, mut pace: Pace, round: u64) -> Result<(), Stop> {
    if quest.is_settled() {
        return Ok(());
    }
    quest.budget.monitor.set_phase(if ops.is_empty() {
        "Searching"
    } else {
        "Searching the tail again"
    });
    // Where the beam gets stuck the finisher takes over, wider and more daring at each setback.
    for setbacks in 0..8 {
        let model =
            if setbacks == 0 { Model::embedded(quest.board.size()) } else { Model::finisher() };
        let setup = Setup {
            model: &model,
            instructions: quest.instructions,
            nlimit: quest.nlimit,
            seed: (quest.seed ^ round << 32 ^ setbacks << 56).wrapping_mul(0xD6E8_FEB8_6659_FD93),
            noise: if round < 3 { 0.05 } else { 0.5 } + setbacks as f32 / 4.0,
            is_daring: setbacks > 0 || !quest.looks_shuffled(),
        };
        let mut beam = Beam::new(&quest.packed_after(&ops), setup, quest.budget);
        let is_stuck = drive(quest, &ops, &mut beam, &mut pace, setbacks as usize)?;
        let (unmade, path) = beam.record();
        ops.extend(path.iter().map(|spin| spin.op()));
        if unmade == 0 {
            quest.offer(ops);
            break;
        } else if !is_stuck {
            break;
        }
    }
    Ok(())
}

/// Advances `beam` until it has an answer or can no longer beat the best. Says whether it got stuck
/// before either.
fn drive(
    quest: &mut Quest<'_>,
    prefix: &[Op],
    beam: &mut Beam<'_>,
    pace: &mut Pace,
    setbacks: usize,
) -> Result<bool, Stop> {
    let (least_width, patience) =
        if setbacks == 0 { (1, PATIENCE) } else { (16 << setbacks, 4 * PATIENCE) };
    loop {
        let max_layers = quest.longest_useful().saturating_sub(prefix.len() + beam.depth());
        let (unmade, path) = beam.record();
        if unmade == 0 || max_layers == 0 {
            return Ok(false);
        } else if beam.width() == 0 || beam.depth() >= path.len() + patience {
            return Ok(true);
        }
        quest.show_beam(prefix, path, beam.depth(), beam.width());
        let (started, boards) = (Instant::now(), beam.width());
        let expected =
            pace::expected_ops(quest.board.size(), beam.unmade()) * pace::clumsiness(boards);
        let layers = expected.min(max_layers as f64);
        beam.advance(pace.width(layers).max(least_width))?;
        pace.note(boards.midpoint(beam.width()), started.elapsed());
    }
}

/// Tries for a proof if ruling out every shorter answer would take under a third of the time left.
fn prove_if_affordable(quest: &mut Quest<'_>) -> Result<(), Stop> {
    let seconds =
        quest.budget.remaining().as_secs_f64() * rayon::current_num_threads() as f64 / 3.0;
    prove_if_within(quest, seconds)
}

fn prove_if_within(quest: &mut Quest<'_>, seconds: f64) -> Result<(), Stop> {
    if exact::cost(quest.board.size(), quest.nlimit, quest.longest_useful()) < seconds {
        prove_within(quest, seconds)
    } else {
        quest.budget.check()
    }
}

/// Rules out one length after another, while each is expected to take under `seconds` of one core.
fn prove_within(quest: &mut Quest<'_>, seconds: f64) -> Result<(), Stop> {
    let (size, nlimit) = (quest.board.size(), quest.nlimit);
    let exact = Exact::new(size, nlimit, quest.instructions);
    while !quest.is_settled() && exact::cost(size, nlimit, quest.lower_bound) <= seconds {
        quest.budget.monitor.set_phase("Ruling out shorter answers");
        match exact.search(&quest.start, quest.lower_bound, quest.budget)? {
            Some(answer) => drop(quest.offer(answer.into_iter().map(|spin| spin.op()).collect())),
            None => quest.lower_bound += 1,
        }
        if quest.lower_bound > 3 {
            let bound = Figure::new("ops at least", quest.lower_bound);
            quest.budget.monitor.report("Proof", vec![bound]);
        }
    }
    Ok(())
}
