//! The schedule of `auto` and `optimal`: which search runs when, and for how long.

use std::time::{Duration, Instant};

use super::beam::{Beam, BeamConfig, Cascade};
use super::board::PackedOp;
use super::context::SearchContext;
use super::eval::Model;
use super::iddfs::{self, Iddfs};
use super::time::{Pause, TimeManager, expected_ops, length_factor};
use super::unscramble::Unscrambler;
use crate::rotation::Op;
use crate::search::{Figure, Stop};

/// The shares of the time that go to passes before the main one, so that there is a good answer
/// early. Together they cost the final answer less than one op.
const EARLY_PASSES: [f64; 2] = [1.0 / 300.0, 1.0 / 25.0];
/// The main pass pauses while a narrow beam finishes its best line, so that Stop loses little. Each
/// entry is the share of the time by which that answer is due, and the share that it takes.
const INTERIM_ANSWERS: [(f64, f64); 3] = [(0.5, 0.04), (0.75, 0.015), (0.875, 0.005)];
/// A shorter search is over before anyone would stop it.
const MIN_TIME_FOR_INTERIM_ANSWERS: Duration = Duration::from_secs(3);
/// Layers without a better line after which a beam counts as stuck.
const PATIENCE: usize = 24;
/// A beam that expects to need this many times the ops that it is allowed goes for pairs instead.
const HOPELESS: f64 = 1.15;
/// About how many ops it takes before a board with a higher score also has more pairs.
const PAYBACK_OPS: f32 = 8.0;
/// Kept free for giving memory back and writing the answer.
const MARGIN: Duration = Duration::from_millis(5);

/// Shortens the best answer until the time is up or it is proved shortest. With a fixed width it
/// makes one pass instead, and then does not depend on the clock.
pub fn improve(context: &mut SearchContext<'_>) {
    // Whichever limit ends the search, the best answer so far is the result.
    let _ = match context.fixed_width {
        Some(width) => improve_once(context, width),
        None => improve_by_the_clock(context),
    };
}

/// Raises the lower bound until it meets an answer.
pub fn prove(context: &mut SearchContext<'_>) -> Result<(), Stop> {
    prove_within(context, 0.01)?;
    // A good answer saves the last and by far the longest round of the exhaustive search.
    match improve_once(context, context.fixed_width.unwrap_or(1000)) {
        Ok(()) | Err(Stop::Memory) => prove_within(context, f64::INFINITY),
        Err(Stop::Timeout) if context.is_settled() => Ok(()),
        Err(stop) => Err(stop),
    }
}

fn improve_once(context: &mut SearchContext<'_>, width: usize) -> Result<(), Stop> {
    prove_within(context, 0.002)?;
    if let Some(opening) =
        Unscrambler::new(context).search(context, width.isqrt(), Duration::MAX)?
    {
        pass(context, opening, TimeManager::FixedWidth(width), 0)?;
    }
    pass(context, Vec::new(), TimeManager::FixedWidth(width), 0)?;
    prove_if_within(context, 0.05)
}

fn improve_by_the_clock(context: &mut SearchContext<'_>) -> Result<(), Stop> {
    let time = context.budget.remaining();
    let mut pauses = interim_pauses(time);
    prove_within(context, (time.as_secs_f64() / 50.0).min(0.002))?;
    // A scramble that is partly undone may leave the beam far less to do.
    let (mut unscrambler, mut openings) = (Unscrambler::new(context), Vec::new());
    let shortest_useful_pass = 50e-6 * expected_ops(context.board.size(), context.start.unmade());
    for (round, share) in (1..).zip(EARLY_PASSES) {
        let opening = unscrambler.search(context, usize::MAX, time.mul_f64(3.0 * share))?;
        if time.as_secs_f64() * share > shortest_useful_pass {
            for ops in opening.iter().cloned().chain([Vec::new()]) {
                pass(context, ops, TimeManager::within(time.mul_f64(share)), round)?;
            }
        }
        openings.extend(opening);
        prove_if_affordable(context)?;
    }
    if !openings.is_empty()
        && let Some(opening) = unscrambler.search(context, usize::MAX, time / 2)?
    {
        pass(context, opening.clone(), TimeManager::within(time.mul_f64(EARLY_PASSES[1])), 0)?;
        openings.push(opening);
    }
    drop(unscrambler);
    // The main pass keeps the opening that has given the best answer, if one has.
    let tails =
        openings.iter().filter_map(|opening| context.best_allowed().strip_prefix(&opening[..]));
    let mut longest_tail = tails.map(<[Op]>::len).min().unwrap_or(usize::MAX);
    if longest_tail == 0 && context.is_too_long() {
        longest_tail = usize::MAX;
    }
    // Time is left after the main pass only if it finished early or memory held its width down.
    // Then ever later parts of the best answer are searched again.
    for round in 0.. {
        let left = context.budget.remaining().saturating_sub(MARGIN);
        if round > 0 && (context.is_settled() || left.is_zero()) {
            break;
        }
        let (started, length) = (Instant::now(), context.best_allowed().len());
        let tail = longest_tail.min(length);
        let prefix = context.best_allowed()[..length - tail].to_vec();
        pauses.retain(|pause| pause.start > started);
        let time = TimeManager::with_pauses(left, std::mem::take(&mut pauses));
        pass(context, prefix, time, 3 * round)?;
        prove_if_affordable(context)?;
        let affordable = context.budget.remaining().div_duration_f64(started.elapsed());
        longest_tail = ((tail as f64 * affordable) as usize).max(12);
    }
    Ok(())
}

/// When to make the answers on the way, in a search that starts now and has this much `time`.
fn interim_pauses(time: Duration) -> Vec<Pause> {
    if time < MIN_TIME_FOR_INTERIM_ANSWERS {
        return Vec::new();
    }
    let pause = |(due, share): (f64, f64)| Pause {
        start: Instant::now() + time.mul_f64(due - share),
        length: time.mul_f64(share),
    };
    INTERIM_ANSWERS.map(pause).into()
}

/// Runs the learned beam from the position after `ops`.
fn pass(
    context: &mut SearchContext<'_>,
    mut ops: Vec<Op>,
    mut time: TimeManager,
    round: u64,
) -> Result<(), Stop> {
    if context.is_settled() && !context.is_too_long() {
        return Ok(());
    }
    let activity = match round {
        1 | 2 => msg!("Making a quick pass, to have a good answer early"),
        _ if ops.is_empty() => msg!("Building an answer op by op, keeping the best boards"),
        _ => msg!("Looking for a better ending to the answer"),
    };
    // Where the beam gets stuck the fallback model takes over, wider and noisier at each retry.
    for retries in 0..8 {
        let model =
            if retries == 0 { Model::embedded(context.board.size()) } else { Model::fallback() };
        let config = BeamConfig {
            model: &model,
            instructions: context.instructions,
            cascade: Cascade::USUAL,
            nlimit: context.nlimit,
            seed: (context.seed ^ round << 32 ^ retries << 56).wrapping_mul(0xD6E8_FEB8_6659_FD93),
            noise: if round < 3 { 0.05 } else { 0.5 } + retries as f32 / 4.0,
            allows_losses: retries > 0 || !context.looks_shuffled(),
        };
        let mut beam = Beam::new(&context.packed_after(&ops), config, context.budget);
        let halt = loop {
            context.budget.monitor.set_activity(activity);
            match drive(context, &ops, &mut beam, &mut time, retries as usize) {
                Ok(Halt::Paused(length)) => {
                    let line = [&ops[..], &beam.leading_line()].concat();
                    // A lack of memory costs only this answer. The paused beam sees any other stop.
                    let _ = pass(context, line, TimeManager::within(length), 1);
                }
                halt => break halt,
            }
        };
        ops.extend(&beam.best().ops);
        if beam.best().unmade == 0 {
            context.offer(ops);
            break;
        } else if context.is_too_long() {
            context.offer_start(&ops);
        }
        if halt? == Halt::Done {
            break;
        }
    }
    Ok(())
}

/// Why a beam is not advanced further.
#[derive(PartialEq, Eq)]
enum Halt {
    /// It has an answer, or can no longer beat the best.
    Done,
    Stuck,
    /// It goes on after this long.
    Paused(Duration),
}

/// Advances `beam` for as long as there is reason to.
fn drive(
    context: &mut SearchContext<'_>,
    prefix: &[Op],
    beam: &mut Beam<'_>,
    time: &mut TimeManager,
    retries: usize,
) -> Result<Halt, Stop> {
    let (min_width, patience) =
        if retries == 0 { (1, PATIENCE) } else { (16 << retries, 4 * PATIENCE) };
    loop {
        let max_layers = context.longest_useful().saturating_sub(prefix.len() + beam.depth());
        if beam.best().unmade == 0 || max_layers == 0 {
            return Ok(Halt::Done);
        } else if beam.is_stuck(patience) {
            return Ok(Halt::Stuck);
        } else if let Some(length) = time.take_pause() {
            return Ok(Halt::Paused(length));
        }
        context.show_beam(prefix, &beam.history, beam.width());
        let (started, boards) = (Instant::now(), beam.width());
        let expected = expected_ops(context.board.size(), beam.unmade()) * length_factor(boards);
        let layers = expected.min(max_layers as f64);
        let is_hopeless = context.is_too_long() && expected > HOPELESS * layers;
        beam.greed =
            if is_hopeless { (-((max_layers - 1) as f32) / PAYBACK_OPS).exp() } else { 0.0 };
        beam.advance(time.width(layers).max(min_width))?;
        time.note(boards.midpoint(beam.width()), started.elapsed());
    }
}

/// Tries for a proof if ruling out every shorter answer would take under a third of the time left.
fn prove_if_affordable(context: &mut SearchContext<'_>) -> Result<(), Stop> {
    let seconds =
        context.budget.remaining().as_secs_f64() * rayon::current_num_threads() as f64 / 3.0;
    prove_if_within(context, seconds)
}

fn prove_if_within(context: &mut SearchContext<'_>, seconds: f64) -> Result<(), Stop> {
    if iddfs::cost(context.board.size(), context.nlimit, context.longest_useful()) < seconds {
        prove_within(context, seconds)
    } else {
        context.budget.check()
    }
}

/// Rules out one length after another, while each is expected to take under `seconds` of one core.
fn prove_within(context: &mut SearchContext<'_>, seconds: f64) -> Result<(), Stop> {
    let (size, nlimit) = (context.board.size(), context.nlimit);
    let iddfs = Iddfs::new(size, nlimit, context.instructions);
    while !context.is_settled() && iddfs::cost(size, nlimit, context.lower_bound) <= seconds {
        context.budget.monitor.set_activity(msg!("Ruling out shorter answers"));
        match iddfs.search(&context.start, context.lower_bound, context.budget)? {
            Some(answer) => drop(context.offer(answer.into_iter().map(PackedOp::unpack).collect())),
            None => context.lower_bound += 1,
        }
        if context.lower_bound > 3 {
            let label = msg!("ops proved necessary");
            let bound = Figure::out_of(label, context.lower_bound, context.best().len());
            context.budget.monitor.set_headline(bound);
            context.budget.monitor.report(msg!("Proof"), vec![bound]);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::options::Options;
    use crate::outcome::Find;
    use crate::rotation::generate::shuffled;
    use crate::rotation::solver::constructive::construct;
    use crate::rotation::solver::tests::after;
    use crate::search::Monitor;

    #[test]
    fn a_pause_gives_an_answer_and_the_beam_goes_on() {
        let (board, monitor, answers) = (shuffled(8, 1).unwrap(), Monitor::new(), Mutex::new(0));
        let observer = |find| {
            if let Find::Answer(ops) = find {
                assert!(after(&board, &ops).is_solved());
                *answers.lock().unwrap() += 1;
            }
        };
        // The memory, and not the clock, limits the width of the main beam.
        let options = Options { memory: Some(3 << 20), ..Options::default() };
        let budget = options.budget(Duration::MAX, &monitor);
        let mut context = SearchContext::new(&board, &options, budget, &observer);
        context.offer(construct(&board, board.size()));
        let pause = Pause { start: Instant::now(), length: Duration::ZERO };
        let time = TimeManager::with_pauses(Duration::from_secs(100_000), vec![pause]);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        pool.install(|| pass(&mut context, Vec::new(), time, 0)).unwrap();
        // The constructed answer, the narrow beam's and the main beam's.
        assert_eq!(*answers.lock().unwrap(), 3);
    }
}
