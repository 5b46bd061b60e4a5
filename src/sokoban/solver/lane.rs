//! Runs resumable searches in turns, by the work each has done, on as many threads as there are.

use std::time::Duration;

use parking_lot::Mutex;

use super::grid::{Haul, Sq};
use crate::search::{Budget, Figure, Reservation, Stop};

/// The work of one turn. A unit of work takes a nanosecond or two, but is counted, not timed, so
/// that a run on one thread can be repeated exactly.
pub(crate) const TURN: u64 = 500_000;
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Giving memory back takes time, which has to fit in the time limit too.
const FREEING_PER_GIGABYTE: Duration = Duration::from_millis(120);

/// How a search ends.
#[derive(Debug)]
pub(crate) enum End {
    /// Pushes that solve the level.
    Solved(Vec<Haul>),
    /// The search was complete and found nothing.
    Unsolvable,
    Stopped(Stop),
}

impl End {
    /// Of the ends that threads reach side by side, the lowest counts, whichever came first.
    fn precedence(&self) -> (u8, usize) {
        match self {
            Self::Solved(hauls) => (0, hauls.len()),
            Self::Unsolvable => (1, 0),
            Self::Stopped(stop) => (2, *stop as usize),
        }
    }
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What a search has to show for its work so far.
pub(crate) struct Report {
    pub name: &'static str,
    /// The first says how near the end `boxes` are.
    pub figures: Vec<Figure>,
    pub boxes: Vec<Sq>,
    pub player: Sq,
}

impl Report {
    /// How near the end the search has got, if it can tell.
    pub fn percent(&self) -> usize {
        let percent = |figure: &Figure| (100 * figure.value).checked_div(figure.out_of?);
        self.figures.first().and_then(percent).unwrap_or(0)
    }
}

/// A search that can be put down and taken up again.
pub(crate) trait Lane: Send {
    /// Searches for about one [`TURN`] and returns the work done.
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End>;

    /// The memory that the search holds, and the working space that its next turn may take.
    fn bytes(&self) -> usize;

    fn report(&self) -> Option<Report>;
}

/// A lane's part of the work, relative to the others, on two kinds of level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub roomy: u64,
    pub cramped: u64,
}

/// A lane and its share of the work, relative to the others.
pub(crate) type Entrant = (Box<dyn Lane>, u64);

struct Runner<'a> {
    lane: Box<dyn Lane>,
    share: u64,
    /// The work done, divided by the share. The lowest runs next.
    spent: u64,
    order: usize,
    memory: Reservation<'a>,
    next_report: Duration,
}

struct Race<'a> {
    waiting: Vec<Runner<'a>>,
    ends: Vec<End>,
    shared_memory: Reservation<'a>,
}

/// Runs `lanes` on the current rayon pool until one of them settles the level or meets a limit.
/// `shared_bytes` measures the tables that they have in common.
pub(crate) fn race(
    lanes: impl Iterator<Item = Result<Entrant, Stop>>,
    shared_bytes: impl Fn() -> usize + Send + Sync + 'static,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) -> End {
    // Each lane claims its memory before the next is built.
    let enter = |(order, entrant): (usize, Result<Entrant, Stop>)| {
        let (lane, share) = entrant?;
        let memory = budget.reserve(lane.bytes())?;
        Ok(Runner { lane, share, spent: 0, order, memory, next_report: Duration::ZERO })
    };
    let waiting = match lanes.enumerate().map(enter).collect::<Result<Vec<_>, Stop>>() {
        Ok(waiting) => waiting,
        Err(stop) => return stop.into(),
    };
    let threads = rayon::current_num_threads().min(waiting.len());
    let race = Mutex::new(Race { waiting, ends: Vec::new(), shared_memory: budget.reservation() });
    rayon::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| take_turns(&race, &shared_bytes, budget, show)));
        take_turns(&race, &shared_bytes, budget, show);
    });
    let Race { waiting, ends, .. } = race.into_inner();
    let end = ends.into_iter().min_by_key(End::precedence).expect("turns go on until a lane ends");
    let lanes: Vec<_> = waiting.into_iter().map(|runner| runner.lane).collect();
    // Whoever asked to stop should not wait while gigabytes are freed.
    if matches!(end, End::Stopped(Stop::Cancelled)) {
        drop(std::thread::Builder::new().spawn(move || drop((lanes, shared_bytes))));
    }
    end
}

fn take_turns(
    race: &Mutex<Race<'_>>,
    shared_bytes: &dyn Fn() -> usize,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) {
    while let Some(mut runner) = next_runner(race) {
        let result = runner.take_turn(budget, show);
        let mut race = race.lock();
        let result = result.and_then(|()| Ok(race.shared_memory.resize(shared_bytes())?));
        race.waiting.push(runner);
        race.ends.extend(result.err());
    }
}

fn next_runner<'a>(race: &Mutex<Race<'a>>) -> Option<Runner<'a>> {
    let mut race = race.lock();
    let turn = |&index: &usize| (race.waiting[index].spent, race.waiting[index].order);
    let next = (0..race.waiting.len()).min_by_key(turn).filter(|_| race.ends.is_empty())?;
    Some(race.waiting.swap_remove(next))
}

impl Runner<'_> {
    fn take_turn(&mut self, budget: Budget<'_>, show: &dyn Fn(Report)) -> Result<(), End> {
        budget.check()?;
        let gigabytes = budget.used_memory() as f64 / 1e9;
        if budget.remaining() + REPORT_EVERY < FREEING_PER_GIGABYTE.mul_f64(gigabytes) {
            return Err(Stop::Timeout.into());
        }
        let work = self.lane.advance(budget)?;
        budget.monitor.add_work(work);
        self.spent += work / self.share;
        if budget.elapsed() >= self.next_report {
            self.next_report = budget.elapsed() + REPORT_EVERY;
            self.lane.report().into_iter().for_each(show);
        }
        Ok(self.memory.resize(self.lane.bytes())?)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Barrier};

    use super::*;
    use crate::options::Options;
    use crate::search::Monitor;

    /// Waits for the other lane to start, and ends after a delay.
    struct Scripted(Arc<Barrier>, Duration, fn() -> End);

    impl Lane for Scripted {
        fn advance(&mut self, _: Budget<'_>) -> Result<u64, End> {
            self.0.wait();
            std::thread::sleep(self.1);
            Err(self.2())
        }

        fn bytes(&self) -> usize {
            0
        }

        fn report(&self) -> Option<Report> {
            None
        }
    }

    #[test]
    fn a_solution_beats_a_timeout_whichever_thread_ends_last() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        for delays in [[0, 50], [50, 0]] {
            let (barrier, monitor) = (Arc::new(Barrier::new(2)), Monitor::new());
            let ends: [fn() -> End; 2] = [|| End::Solved(Vec::new()), || Stop::Timeout.into()];
            let lanes = delays.into_iter().zip(ends).map(|(delay, end)| -> Result<Entrant, Stop> {
                Ok((Box::new(Scripted(barrier.clone(), Duration::from_millis(delay), end)), 1))
            });
            let budget = Options::default().budget(Duration::MAX, &monitor);
            let end = pool.install(|| race(lanes, || 0, budget, &|_| {}));
            assert!(matches!(end, End::Solved(_)), "{end:?}");
        }
    }
}
