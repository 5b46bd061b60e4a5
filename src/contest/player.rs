//! Plays one match on a thread of its own: waits for the board, gathers answers from every source,
//! and makes the requests that the submitter asks for. The window and the command line both use it.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;

use super::clock::MatchClock;
use super::http::HttpServer;
use super::protocol::{self, ClientError, Reply};
use super::relay::{self, RelayAddress, Upstream};
use super::sources::{News, Sources};
use super::submitter::{Held, Request, Submitter, Surprise};
use super::{Client, MAX_SUBMISSIONS};
use crate::options::Options;
use crate::puzzle::{Move, Puzzle, Score, from_ops, ops};
use crate::reading::one_line;
use crate::rotation::{Board, Op};
use crate::search::Progress;

/// How often the clock and the local sources are looked at. Replies and team-mates wake it at once.
const TICK: Duration = Duration::from_millis(10);
/// More sources than this are not listed, though their answers count.
const MAX_SOURCES: usize = 32;
/// A search is started anew if it turns out to have this many seconds less than it was given.
const REPLAN_SECONDS: f64 = 1.0;

/// Given the board and `startsAt`, finds an answer that an earlier run may have submitted.
type Recall = Box<dyn FnOnce(&Puzzle, Option<SystemTime>) -> Option<Vec<Move>> + Send>;

pub(crate) struct MatchPlan {
    pub client: Client,
    pub length: Duration,
    /// With none, our own solver stays off.
    pub search: Option<Options>,
    /// The team's own solver.
    pub command: Option<String>,
    pub relay: Option<RelayAddress>,
    /// Whether an answer that the server took long before the end is sent once more then.
    pub confirms: bool,
    pub recall: Recall,
}

#[derive(Debug)]
pub(crate) enum MatchEvent {
    /// The server says that the match is not open.
    Waiting,
    /// The status has a better answer.
    Improved,
    /// With the seconds since the start.
    Accepted(Held, f64),
    Warning(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MatchStatus {
    /// Once the match is open.
    pub puzzle: Option<Puzzle>,
    pub starts_at: Option<SystemTime>,
    /// The seconds to the start if that is announced, and once it is open, to the end.
    pub countdown: Option<f64>,
    /// The best answer, in clockwise ops, and the name of its source.
    pub best: Option<(Arc<[Move]>, Score, String)>,
    pub held: Option<Held>,
    /// By our own count. A relay sets no limit.
    pub submissions_left: Option<u64>,
    /// Each source's best.
    pub sources: Vec<(String, Score)>,
    /// Of our own search, while it runs.
    pub progress: Option<Progress>,
    /// Why the latest request failed, if it did.
    pub trouble: Option<ClientError>,
    /// Whether the server took the best answer, and has shown no sign of losing it.
    pub is_delivered: bool,
    pub is_over: bool,
}

enum Input {
    Fetched(Request, Reply<Board>),
    Submitted(Request, Reply<Option<u64>>),
    Answer(String, Vec<Move>),
    Stop,
}

/// A match that is being played. Dropping it stops it, and waits for the best answer's last try.
pub(crate) struct Match {
    inputs: Sender<Input>,
    events: Receiver<MatchEvent>,
    status: Arc<Mutex<MatchStatus>>,
    thread: Option<JoinHandle<()>>,
}

impl Match {
    /// `wake` hears of each event.
    pub fn start(plan: MatchPlan, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let MatchPlan { client, length, search, command, relay, confirms, recall } = plan;
        let ((inputs, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let (status, upstream) = (Arc::default(), Arc::default());
        let from_relay = inputs.clone();
        let pass_on = move |name: String, ops: Vec<Op>| {
            drop(from_relay.send(Input::Answer(name, from_ops(ops))))
        };
        let relay = relay
            .map(|address| relay::start(address, Arc::clone(&upstream), pass_on))
            .transpose()?;
        let clock =
            MatchClock::new(length.as_secs_f64(), protocol::unix_seconds(SystemTime::now()));
        let player = Player {
            began: Instant::now(),
            submitter: Submitter::new(clock, confirms),
            client,
            search,
            command,
            recall: Some(recall),
            sources: Sources::default(),
            planned_end: f64::INFINITY,
            status: MatchStatus::default(),
            shared_status: Arc::clone(&status),
            upstream,
            relay,
            inputs: inputs.clone(),
            outbox,
            pending: Vec::new(),
            warned: Vec::new(),
        };
        let thread = thread::Builder::new()
            .name("match".to_owned())
            .spawn(move || player.play(&inbox, &wake))?;
        Ok(Self { inputs, events, status, thread: Some(thread) })
    }

    /// The next event, if one comes within `patience`. After the last it is `Disconnected`.
    pub fn next_event(&self, patience: Duration) -> Result<MatchEvent, RecvTimeoutError> {
        self.events.recv_timeout(patience)
    }

    pub fn status(&self) -> MatchStatus {
        self.status.lock().clone()
    }

    /// Submits `moves` if they are the best so far.
    #[cfg(feature = "gui")]
    pub fn offer(&self, source: &str, moves: Vec<Move>) {
        self.inputs.send(Input::Answer(source.to_owned(), moves)).ok();
    }

    pub fn stop(&self) {
        self.inputs.send(Input::Stop).ok();
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        self.stop();
        self.thread.take().map(JoinHandle::join);
    }
}

struct Player {
    began: Instant,
    submitter: Submitter,
    client: Client,
    search: Option<Options>,
    command: Option<String>,
    recall: Option<Recall>,
    sources: Sources,
    /// When our search was told to end.
    planned_end: f64,
    status: MatchStatus,
    shared_status: Arc<Mutex<MatchStatus>>,
    upstream: Arc<Mutex<Upstream>>,
    relay: Option<HttpServer>,
    inputs: Sender<Input>,
    outbox: Sender<MatchEvent>,
    /// Events wait until the status agrees with them.
    pending: Vec<MatchEvent>,
    /// The warnings that have been given, lest a flood of them bury the rest.
    warned: Vec<String>,
}

impl Player {
    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn play(mut self, inbox: &Receiver<Input>, wake: &dyn Fn()) {
        while !self.status.is_over {
            while let Some(request) = self.submitter.next_request(self.now()) {
                self.send(request);
            }
            let first = inbox.recv_timeout(TICK).ok();
            first
                .into_iter()
                .chain(inbox.try_iter().take(MAX_SOURCES))
                .for_each(|input| self.take(input));
            self.follow_sources();
            self.status.is_over = self.submitter.is_over(self.now());
            if self.status.is_over {
                (self.sources, self.relay) = Default::default();
            }
            self.publish();
            if !self.pending.is_empty() || self.status.is_over {
                self.pending.drain(..).for_each(|event| drop(self.outbox.send(event)));
                wake();
            }
        }
    }

    /// Each request has a thread, so that a slow one holds up no other.
    fn send(&mut self, request: Request) {
        let (client, inputs) = (self.client.clone(), self.inputs.clone());
        let answer = request.answer.and(self.status.best.as_ref()).map(|best| ops(&best.0));
        let exchange = move || match answer {
            Some(ops) => Input::Submitted(request, client.submit(&ops)),
            None => Input::Fetched(request, client.fetch()),
        };
        if let Err(error) = thread::Builder::new().spawn(move || drop(inputs.send(exchange()))) {
            self.warn(tr!("a request could not be made: {error}", error));
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Fetched(request, reply) => self.take_board(request, reply),
            Input::Submitted(request, reply) => self.take_revision(request, &reply),
            Input::Answer(source, moves) => self.take_answer(&source, &moves),
            Input::Stop => {
                // A second signal ends the process at once, which would leave the solver behind.
                self.follow_sources();
                self.sources.solver = None;
                self.submitter.stop(self.now());
            }
        }
    }

    fn take_board(&mut self, request: Request, Reply { result, notes }: Reply<Board>) {
        let is_other =
            |board: &Board| self.upstream.lock().board.as_ref().is_some_and(|own| **own != *board);
        let result = result.and_then(|board| {
            if is_other(&board) { Err(ClientError::OtherBoard) } else { Ok(board) }
        });
        let (was_waiting, was_relayed) =
            (self.status.trouble == Some(ClientError::Closed), self.submitter.is_relayed);
        let reply = Reply { result: result.as_ref().map(drop).map_err(Clone::clone), notes };
        self.submitter.fetched(request, &reply, self.now());
        if self.submitter.is_relayed && !was_relayed {
            let host = sysinfo::System::host_name().unwrap_or_else(|_| "machine".to_owned());
            self.client.introduce(&format!("{host} ({})", std::process::id()));
        }
        let is_open = self.status.puzzle.is_some();
        if !is_open {
            self.status.starts_at = notes.starts_at.or(self.status.starts_at);
        }
        match result {
            Ok(board) if !is_open => self.open(board),
            Ok(_) => {}
            Err(ClientError::Closed) => {
                self.pending.extend((!is_open && !was_waiting).then_some(MatchEvent::Waiting))
            }
            Err(error) => self.warn_of_retry(&error),
        }
    }

    fn open(&mut self, board: Board) {
        let puzzle = self.status.puzzle.insert(board.clone().into()).clone();
        let error = self.submitter.clock.own_error();
        if error.abs() > 2.0 {
            let seconds = error.abs().round();
            self.warn(match error > 0.0 {
                true => tr!(
                    "this machine's clock is {seconds} s ahead of the server's, which is used \
                     instead",
                    seconds
                ),
                false => tr!(
                    "this machine's clock is {seconds} s behind the server's, which is used \
                     instead",
                    seconds
                ),
            });
        }
        if self.submitter.clock.is_late() {
            self.warn(
                tr!("by its start and length the match is over, so its time is counted from now")
                    .to_owned(),
            );
        }
        if let Some(known) =
            self.recall.take().and_then(|recall| recall(&puzzle, self.status.starts_at))
        {
            self.take_answer(tr!("an earlier run"), &known);
        }
        self.start_search();
        if let Some(command) = &self.command {
            self.sources.run(command, &board, self.search_time());
        }
        self.upstream.lock().board = Some(Arc::new(board));
    }

    fn search_time(&self) -> Duration {
        let left = self.submitter.search_end().map_or(0.0, |end| end - self.now());
        Duration::try_from_secs_f64(left).unwrap_or_default()
    }

    fn start_search(&mut self) {
        if let (Some(options), Some(puzzle)) = (&self.search, &self.status.puzzle) {
            self.sources.search(puzzle, options, self.search_time());
            self.planned_end = self.submitter.search_end().unwrap_or_default();
        }
    }

    fn follow_sources(&mut self) {
        // A solver that floods its output must neither wait for long nor hold the match up.
        let began = Instant::now();
        while let Some(news) = (began.elapsed() < TICK).then(|| self.sources.next_news()).flatten()
        {
            match news {
                News::Answer(source, moves) => self.take_answer(&source, &moves),
                // Other teams may well have as short an answer, and then the earlier wins.
                News::Proved => self.submitter.confirms = false,
                News::Warning(text) => self.warn(text),
            }
        }
        // The search gives its best answer last, which slow replies would make too late.
        let is_too_late =
            self.submitter.search_end().is_some_and(|end| end + REPLAN_SECONDS < self.planned_end);
        let is_young =
            self.sources.job.as_ref().is_some_and(|job| job.elapsed() < self.search_time());
        if is_too_late && is_young {
            self.start_search();
        }
    }

    fn take_answer(&mut self, source: &str, moves: &[Move]) {
        let (Some(puzzle), source) = (&self.status.puzzle, one_line(source)) else { return };
        let moves: Arc<[Move]> = moves.iter().flat_map(|step| step.as_allowed()).collect();
        let score = match puzzle.score(&moves) {
            Ok(score) => score,
            Err(illegal) => return self.warn(format!("{source}: {illegal}")),
        };
        let sources = &mut self.status.sources;
        match sources.iter().position(|(name, _)| *name == source) {
            Some(at) if score.rank(None) < sources[at].1.rank(None) => sources[at].1 = score,
            None if sources.len() < MAX_SOURCES => sources.push((source.clone(), score)),
            _ => {}
        }
        if self.submitter.offer(score) {
            self.status.best = Some((moves, score, source));
            self.pending.push(MatchEvent::Improved);
        }
    }

    fn take_revision(&mut self, request: Request, reply: &Reply<Option<u64>>) {
        let (now, before) = (self.now(), self.submitter.held);
        match self.submitter.submitted(request, reply, now) {
            Some(Surprise::Restart) => {
                self.warn(tr!("the revision began again: the server has restarted").to_owned())
            }
            Some(Surprise::OtherSubmitter) => {
                self.warn(
                    tr!("the revision has jumped: someone else may be submitting with this token")
                        .to_owned(),
                );
            }
            None => {}
        }
        match (&reply.result, self.submitter.held) {
            (Err(error), _) => self.warn_of_retry(error),
            (Ok(_), Some(held)) if Some(held) != before => {
                let start = self.submitter.clock.start().unwrap_or_default();
                self.pending.push(MatchEvent::Accepted(held, now - start));
            }
            _ => {}
        }
    }

    fn warn_of_retry(&mut self, error: &ClientError) {
        if self.submitter.failure.is_none() && self.status.trouble.as_ref() != Some(error) {
            self.warn(tr!("{error}; trying again", error));
        }
    }

    fn warn(&mut self, text: String) {
        if !self.warned.contains(&text) && self.warned.len() < 100 {
            self.pending.push(MatchEvent::Warning(self.warned.push_mut(text).clone()));
        }
    }

    fn publish(&mut self) {
        let (now, submitter, status) = (self.now(), &self.submitter, &mut self.status);
        status.countdown =
            submitter.end().or(submitter.clock.announced_start()).map(|time| (time - now).max(0.0));
        (status.held, status.is_delivered) = (submitter.held, submitter.counts_as_delivered());
        status.submissions_left =
            (!submitter.is_relayed).then(|| MAX_SUBMISSIONS.saturating_sub(submitter.used));
        status.trouble = submitter.failure.clone().or(submitter.trouble.clone());
        status.progress = self.sources.job.as_ref().map(|job| job.progress());
        self.shared_status.lock().clone_from(status);

        let (epoch, mut upstream) = (submitter.clock.epoch(), self.upstream.lock());
        let by_own_clock =
            submitter.clock.start().and_then(|start| protocol::from_unix_seconds(epoch + start));
        upstream.starts_at = status.starts_at.or(upstream.starts_at).or(by_own_clock);
        upstream.is_waiting = status.trouble == Some(ClientError::Closed);
        upstream.clock_error = submitter.clock.own_error();
    }
}
