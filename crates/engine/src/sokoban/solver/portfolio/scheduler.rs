//! Runs resumable searches in turns, by the work each has done, on as many threads as there are.

use std::time::Duration;

use parking_lot::Mutex;

use crate::search::{Budget, Reservation, Stop, drop_in_background};
use crate::sokoban::solver::strategy::{End, Strategy, StrategyReport};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Giving memory back takes time, which has to fit in the time limit too.
const FREEING_PER_GIGABYTE: Duration = Duration::from_millis(120);

/// A strategy and its share of the work, relative to the others.
pub(crate) type WeightedStrategy = (Box<dyn Strategy>, u64);

struct Slot<'a> {
    strategy: Box<dyn Strategy>,
    share: u64,
    /// The work done, divided by the share. The lowest runs next.
    spent: u64,
    order: usize,
    memory: Reservation<'a>,
    next_report: Duration,
}

struct Schedule<'a> {
    waiting: Vec<Slot<'a>>,
    ends: Vec<End>,
    shared_memory: Reservation<'a>,
}

/// Runs `strategies` on the current rayon pool until one of them settles the level or meets a limit.
/// `shared_bytes` measures the tables that they have in common.
pub(crate) fn run_side_by_side(
    strategies: impl Iterator<Item = Result<WeightedStrategy, Stop>>,
    shared_bytes: impl Fn() -> usize + Sync,
    budget: Budget<'_>,
    show: &(dyn Fn(StrategyReport) + Sync),
) -> End {
    // Each strategy claims its memory before the next is built.
    let enter = |(order, weighted): (usize, Result<WeightedStrategy, Stop>)| {
        let (strategy, share) = weighted?;
        let memory = budget.reserve(strategy.bytes())?;
        Ok(Slot { strategy, share, spent: 0, order, memory, next_report: Duration::ZERO })
    };
    let waiting = match strategies.enumerate().map(enter).collect::<Result<Vec<_>, Stop>>() {
        Ok(waiting) => waiting,
        Err(stop) => return stop.into(),
    };
    let threads = rayon::current_num_threads().min(waiting.len());
    let schedule =
        Mutex::new(Schedule { waiting, ends: Vec::new(), shared_memory: budget.reservation() });
    rayon::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| take_turns(&schedule, &shared_bytes, budget, show));
        }
        take_turns(&schedule, &shared_bytes, budget, show);
    });
    let Schedule { waiting, ends, .. } = schedule.into_inner();
    let end =
        ends.into_iter().min_by_key(End::precedence).expect("turns go on until a strategy ends");
    if matches!(end, End::Stopped(Stop::Cancelled)) {
        drop_in_background(waiting.into_iter().map(|slot| slot.strategy).collect::<Vec<_>>());
    }
    end
}

fn take_turns(
    schedule: &Mutex<Schedule<'_>>,
    shared_bytes: &dyn Fn() -> usize,
    budget: Budget<'_>,
    show: &(dyn Fn(StrategyReport) + Sync),
) {
    while let Some(mut slot) = next_slot(schedule) {
        let result = slot.take_turn(budget, show);
        let mut schedule = schedule.lock();
        let result = result.and_then(|()| Ok(schedule.shared_memory.resize(shared_bytes())?));
        schedule.waiting.push(slot);
        schedule.ends.extend(result.err());
    }
}

fn next_slot<'a>(schedule: &Mutex<Schedule<'a>>) -> Option<Slot<'a>> {
    let mut schedule = schedule.lock();
    let turn = |&index: &usize| (schedule.waiting[index].spent, schedule.waiting[index].order);
    let next = (0..schedule.waiting.len()).min_by_key(turn).filter(|_| schedule.ends.is_empty())?;
    Some(schedule.waiting.swap_remove(next))
}

impl Slot<'_> {
    fn take_turn(&mut self, budget: Budget<'_>, show: &dyn Fn(StrategyReport)) -> Result<(), End> {
        budget.check()?;
        let gigabytes = budget.used_memory() as f64 / 1e9;
        if budget.remaining() + REPORT_EVERY < FREEING_PER_GIGABYTE.mul_f64(gigabytes) {
            return Err(Stop::Timeout.into());
        }
        let work = self.strategy.advance(budget)?;
        budget.monitor.add_work(work);
        self.spent += work / self.share;
        if budget.elapsed() >= self.next_report {
            self.next_report = budget.elapsed() + REPORT_EVERY;
            if let Some(report) = self.strategy.report() {
                show(report);
            }
        }
        Ok(self.memory.resize(self.strategy.bytes())?)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Barrier};

    use super::*;
    use crate::options::Options;
    use crate::search::Monitor;

    /// Waits for the other strategy to start, and ends after a delay.
    struct Scripted(Arc<Barrier>, Duration, fn() -> End);

    impl Strategy for Scripted {
        fn advance(&mut self, _: Budget<'_>) -> Result<u64, End> {
            self.0.wait();
            std::thread::sleep(self.1);
            Err(self.2())
        }

        fn bytes(&self) -> usize {
            0
        }

        fn report(&self) -> Option<StrategyReport> {
            None
        }
    }

    #[test]
    fn a_solution_beats_a_timeout_whichever_thread_ends_last() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        for delays in [[0, 50], [50, 0]] {
            let (barrier, monitor) = (Arc::new(Barrier::new(2)), Monitor::new());
            let ends: [fn() -> End; 2] = [|| End::Solved(Vec::new()), || Stop::Timeout.into()];
            let strategies = delays.into_iter().zip(ends).map(
                |(delay, end)| -> Result<WeightedStrategy, Stop> {
                    Ok((Box::new(Scripted(barrier.clone(), Duration::from_millis(delay), end)), 1))
                },
            );
            let budget = Options::default().budget(Duration::MAX, &monitor);
            let end = pool.install(|| run_side_by_side(strategies, || 0, budget, &|_| {}));
            assert!(matches!(end, End::Solved(_)), "{end:?}");
        }
    }
}
