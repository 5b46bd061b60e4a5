//! Runs resumable searches in turns, by the work each has done, on as many threads as there are.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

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
    /// The search was incomplete and has nothing left to try.
    Exhausted,
    Stopped(Stop),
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

    /// The memory that the search holds.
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
    end: Option<End>,
    shared_memory: Reservation<'a>,
    out_of_memory: bool,
}

/// Runs `lanes` on the current rayon pool until one of them settles the level or all have ended.
/// `shared_bytes` measures the tables that they have in common.
pub(crate) fn race(
    lanes: Vec<Entrant>,
    shared_bytes: impl Fn() -> usize + Send + Sync + 'static,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) -> End {
    let threads = rayon::current_num_threads().min(lanes.len());
    let enter = |(order, (lane, share))| {
        let (memory, next_report) = (budget.reservation(), Duration::ZERO);
        Runner { lane, share, spent: 0, order, memory, next_report }
    };
    let waiting = lanes.into_iter().enumerate().map(enter).collect();
    let race = Mutex::new(Race {
        waiting,
        end: None,
        shared_memory: budget.reservation(),
        out_of_memory: false,
    });
    rayon::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| take_turns(&race, &shared_bytes, budget, show)));
        take_turns(&race, &shared_bytes, budget, show);
    });
    let race = race.into_inner().unwrap_or_else(PoisonError::into_inner);
    let lanes: Vec<_> = race.waiting.into_iter().map(|runner| runner.lane).collect();
    // Whoever asked to stop should not wait while gigabytes are freed.
    if matches!(race.end, Some(End::Stopped(Stop::Cancelled))) {
        drop(std::thread::Builder::new().spawn(move || drop((lanes, shared_bytes))));
    }
    race.end.unwrap_or(if race.out_of_memory { Stop::Memory.into() } else { End::Exhausted })
}

fn take_turns(
    race: &Mutex<Race<'_>>,
    shared_bytes: &dyn Fn() -> usize,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) {
    while let Some(mut runner) = next_runner(race) {
        let result = runner.take_turn(budget, show);
        let mut race = lock(race);
        match result.and_then(|()| Ok(race.shared_memory.resize(shared_bytes())?)) {
            Ok(()) => race.waiting.push(runner),
            Err(end @ (End::Exhausted | End::Stopped(Stop::Memory))) => {
                race.out_of_memory |= matches!(end, End::Stopped(_));
                drop(race);
                drop(runner);
            }
            Err(end) => {
                race.waiting.push(runner);
                race.end.get_or_insert(end);
            }
        }
    }
}

fn next_runner<'a>(race: &Mutex<Race<'a>>) -> Option<Runner<'a>> {
    let mut race = lock(race);
    let turn = |&index: &usize| (race.waiting[index].spent, race.waiting[index].order);
    let next = (0..race.waiting.len()).min_by_key(turn).filter(|_| race.end.is_none())?;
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

/// A panic elsewhere is reported by the job, and leaves nothing here half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
