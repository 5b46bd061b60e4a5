//! Plays one match: waits for the board, searches, and keeps the server up to date.
//!
//! The last answer counts, so one request is in flight at a time and each carries the best answer
//! known when it leaves. A retry is never an old answer.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::submission_budget::SubmissionBudget;
use super::{Client, ClientError, Problem};
use crate::job::{Event, Job};
use crate::options::{Method, Options};
use crate::puzzle::{Move, Puzzle, SolveError, Task, ops};
use crate::search::Monitor;

/// The pause between requests for the board.
const POLL: Duration = Duration::from_millis(150);
/// How often the loop looks at the clock and for a reply.
const TICK: Duration = Duration::from_millis(5);
/// The search that a match gets even if by the clock it is over.
const LEAST_TIME: Duration = Duration::from_secs(1);
/// `startsAt` is rounded to this.
const CLOCK_ERROR: Duration = Duration::from_secs(1);

/// What happens during a match.
pub(crate) enum MatchEvent<'a> {
    /// There is no board yet, for this reason.
    Waiting(&'a ClientError),
    /// By this machine's clock the match is over, though the server is open.
    Late,
    /// The shortest answer so far.
    Improved(&'a [Move]),
    Accepted {
        revision: u64,
        ops: usize,
        time: Duration,
    },
    Retrying(&'a ClientError),
    /// The search ended with a bug or without threads; the answers so far still stand.
    SearchFailed(&'a SolveError),
    /// Sent many times a second.
    Searching {
        job: &'a Job,
        time: Duration,
        best: usize,
    },
}

/// Whoever shows and saves the match.
pub(crate) struct Host<'a> {
    pub notify: &'a dyn Fn(MatchEvent<'_>),
    /// Whether to finish now with the best answer so far.
    pub wants_to_stop: fn() -> bool,
}

/// How a match ended.
pub(crate) struct Ending {
    pub best: Vec<Move>,
    /// The length of the last answer that the server accepted.
    pub standing: Option<usize>,
    /// Why the last request failed, if it did.
    pub failure: Option<ClientError>,
}

/// A match that has started.
pub(crate) struct Player {
    pub puzzle: Puzzle,
    pub starts_at: Option<SystemTime>,
    client: Client,
    joined: Instant,
    /// The time that had passed when the board arrived, at most.
    missed: Duration,
    budget: SubmissionBudget,
    in_flight: Option<Submission>,
    /// The length of the last answer sent.
    last_sent: usize,
    /// Why the last request failed, if it did.
    failure: Option<ClientError>,
}

/// A submission that awaits its reply.
struct Submission {
    sent: Duration,
    reply: Receiver<Result<u64, ClientError>>,
}

impl Player {
    /// Waits for a match of this `length` to start, and gives up on a server that stays out of
    /// reach for as long. `None` if the host stops first.
    pub fn join(
        client: Client,
        length: Duration,
        host: &Host<'_>,
    ) -> Result<Option<Self>, ClientError> {
        let (mut last_closed, began) = (None, Instant::now());
        while !(host.wants_to_stop)() {
            let asked = Instant::now();
            let error = match client.hurried((length / 4).max(LEAST_TIME)).fetch() {
                Ok(problem) => {
                    return Ok(Some(Self::new(client, problem, length, last_closed, host)));
                }
                Err(error) => error,
            };
            if error == ClientError::Closed {
                last_closed = Some(asked);
            } else if !error.is_passing() || last_closed.unwrap_or(began).elapsed() > length {
                return Err(error);
            }
            (host.notify)(MatchEvent::Waiting(&error));
            thread::sleep(POLL);
        }
        Ok(None)
    }

    fn new(
        client: Client,
        Problem { board, starts_at }: Problem,
        length: Duration,
        last_closed: Option<Instant>,
        host: &Host<'_>,
    ) -> Self {
        // Having seen the match open is better evidence than two clocks that may disagree.
        let by_clock = starts_at
            .map(|start| start.elapsed().unwrap_or_default() + CLOCK_ERROR.min(length / 8));
        let missed = last_closed.map(|closed| closed.elapsed()).or(by_clock).unwrap_or_default();
        if missed >= length {
            (host.notify)(MatchEvent::Late);
        }
        let missed = missed.min(length.saturating_sub(LEAST_TIME));
        let (joined, budget) = (Instant::now(), SubmissionBudget::new(length));
        let (puzzle, (in_flight, last_sent, failure)) = (board.into(), Default::default());
        Self { puzzle, starts_at, client, joined, missed, budget, in_flight, last_sent, failure }
    }

    fn now(&self) -> Duration {
        self.missed + self.joined.elapsed()
    }

    /// Plays to the end. `known` is an answer from an earlier run, which may have been submitted.
    pub fn play(
        mut self,
        known: Option<Vec<Move>>,
        options: Options,
        host: &Host<'_>,
    ) -> Result<Ending, SolveError> {
        let mut best = self.first_answer(known, &options)?;
        self.send(&best);
        (host.notify)(MatchEvent::Improved(&best));
        let time = Some(self.budget.search_end.saturating_sub(self.now()));
        let (puzzle, options) = (self.puzzle.clone(), Options { time, ..options });
        let job = Job::start(puzzle, self.puzzle.start(), Task::Solve, options);
        while !self.follow(&job, &mut best, host) {
            if self.must_end(host) {
                job.cancel();
            } else {
                self.exchange(&best, false, host);
            }
        }
        while self.in_flight.is_some() || self.has_more_to_send(&best, host) {
            self.exchange(&best, true, host);
            thread::sleep(TICK);
        }
        Ok(Ending { best, standing: self.budget.standing, failure: self.failure })
    }

    fn is_refused(&self) -> bool {
        self.failure.as_ref().is_some_and(|error| !self.is_worth_retrying(error))
    }

    fn must_end(&self, host: &Host<'_>) -> bool {
        self.is_refused() || (host.wants_to_stop)() || self.now() >= self.budget.end
    }

    /// Even when the match must end, the final answer gets one try.
    fn has_more_to_send(&self, best: &[Move], host: &Host<'_>) -> bool {
        let is_untried = self.last_sent != best.len() && !self.is_refused();
        self.budget.due(best.len(), true).is_some() && (is_untried || !self.must_end(host))
    }

    /// Takes the reply to the request in flight, or sends `best` if that is due.
    fn exchange(&mut self, best: &[Move], is_final: bool, host: &Host<'_>) {
        if let Some(in_flight) = &self.in_flight {
            if let Ok(reply) = in_flight.reply.try_recv() {
                self.note_reply(in_flight.sent, reply, host);
            }
        } else if self.budget.due(best.len(), is_final).is_some_and(|due| due <= self.now()) {
            self.send(best);
        }
    }

    fn first_answer(
        &self,
        known: Option<Vec<Move>>,
        options: &Options,
    ) -> Result<Vec<Move>, SolveError> {
        let options = Options { method: Method::Quick, ..options.clone() };
        let quick = self.puzzle.solve(&self.puzzle.start(), &options, &Monitor::new())?.moves;
        let answers = known.into_iter().chain([quick]);
        let complete = answers.filter(|moves| self.puzzle.score_if_solved(moves).is_some());
        complete.min_by_key(Vec::len).ok_or(SolveError::Internal("no first answer".to_owned()))
    }

    /// Takes in what the search finds within a tick. Returns whether it has finished.
    fn follow(&self, job: &Job, best: &mut Vec<Move>, host: &Host<'_>) -> bool {
        let (found, is_finished) = match job.next_event(TICK) {
            Some(Event::Improved(moves)) => (Some(moves), false),
            Some(Event::Finished(result)) => {
                let outcome =
                    result.inspect_err(|error| (host.notify)(MatchEvent::SearchFailed(error)));
                (outcome.ok().map(|outcome| outcome.moves), true)
            }
            None => (None, false),
        };
        if let Some(moves) = found.filter(|moves| moves.len() < best.len())
            && self.puzzle.score_if_solved(&moves).is_some()
        {
            *best = moves;
            (host.notify)(MatchEvent::Improved(best));
        }
        let time = self.budget.search_end.saturating_sub(self.missed);
        (host.notify)(MatchEvent::Searching { job, time, best: best.len() });
        is_finished
    }

    fn send(&mut self, moves: &[Move]) {
        let (sent, (sender, reply)) = (self.now(), mpsc::channel());
        let client = self.client.hurried(self.budget.timeout(sent));
        let (ops, worker) = (ops(moves), sender.clone());
        if let Err(error) = thread::Builder::new().spawn(move || worker.send(client.submit(&ops))) {
            sender.send(Err(ClientError::Unreachable(error.to_string()))).ok();
        }
        (self.in_flight, self.last_sent) = (Some(Submission { sent, reply }), moves.len());
    }

    fn note_reply(&mut self, sent: Duration, reply: Result<u64, ClientError>, host: &Host<'_>) {
        let (length, time) = (self.last_sent, self.now());
        self.budget.record(length, &reply, sent, time);
        match &reply {
            &Ok(revision) => (host.notify)(MatchEvent::Accepted { revision, ops: length, time }),
            Err(error) if self.is_worth_retrying(error) => {
                (host.notify)(MatchEvent::Retrying(error))
            }
            Err(_) => {}
        }
        (self.in_flight, self.failure) = (None, reply.err());
    }

    fn is_worth_retrying(&self, error: &ClientError) -> bool {
        // A server may show the board a moment before it takes answers.
        let has_just_begun = |start: SystemTime| start.elapsed().unwrap_or_default() < CLOCK_ERROR;
        let is_early = self.budget.standing.is_none() && self.starts_at.is_some_and(has_just_begun);
        match error {
            ClientError::Closed => is_early,
            ClientError::BadReply(_) => true,
            _ => error.is_passing(),
        }
    }
}
