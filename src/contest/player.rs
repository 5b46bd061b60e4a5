//! Plays one match: waits for the board, gathers answers from every source, and makes the requests
//! that the submitter asks for. The window and the command line both use it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use engine::reading::one_line;
use engine::rotation::Board;
use engine::{Describe, Message, Move, Options, Puzzle, from_ops, ops};
use parking_lot::Mutex;

use super::clock::MatchClock;
use super::event::{MatchEvent, MatchStatus};
use super::http::HttpServer;
use super::protocol::{self, ClientError, Reply};
use super::relay::{self, RelayAddress, Upstream};
use super::sources::{News, Sources};
use super::submitter::{Request, Submitter};
use super::tally::Tally;
use super::{Client, MAX_SUBMISSIONS};
use crate::task::{Event, Role, Task, Worker};

/// How often the player looks at the clock and the local sources. Replies and team-mates wake it at
/// once.
const TICK: Duration = Duration::from_millis(10);
/// More sources than this are not listed, though their answers count.
const MAX_SOURCES: usize = 32;
/// A search is started anew if it turns out to have this many seconds less than it was given.
const REPLAN_SECONDS: f64 = 1.0;
const MAX_WARNINGS: usize = 100;

/// Given the board and `startsAt`, finds an answer that an earlier run may have submitted.
type Recall = Box<dyn FnOnce(&Puzzle, Option<SystemTime>) -> Option<Vec<Move>> + Send>;

pub(crate) struct MatchPlan {
    pub client: Client,
    /// Ignored if the server announces the match's end.
    pub length: Duration,
    /// The options for our own solver, or `None` to leave it off.
    pub search: Option<Options>,
    /// The team's own solver.
    pub command: Option<String>,
    pub relay: Option<RelayAddress>,
    /// Whether an answer that the server took early is sent once more near the end.
    pub confirms: bool,
    pub recall: Recall,
    /// Where to keep the count of submissions for a restarted run.
    pub tally_folder: Option<PathBuf>,
}

/// Plays a match to its end, or until `is_cancelled`, and returns its last status.
///
/// `offers` brings answers from the caller, each with the name of its source. `report` gets each
/// event, and is called without one in between. It runs on the calling thread while the requests
/// are made on others, so a slow `report` delays no submission.
pub(crate) fn play(
    plan: MatchPlan,
    offers: Option<Receiver<(String, Vec<Move>)>>,
    is_cancelled: impl Fn() -> bool,
    mut report: impl FnMut(Option<MatchEvent>, &MatchStatus),
) -> io::Result<MatchStatus> {
    let (inputs, inbox) = mpsc::channel();
    let player = Player::new(plan, inputs.clone())?;
    let status = Arc::clone(&player.shared_status);
    let task = Task::start("match", Role::Service, None, move |worker| player.play(&inbox, worker));
    loop {
        for (source, moves) in offers.iter().flat_map(Receiver::try_iter) {
            inputs.send(Input::Answer(source, moves)).ok();
        }
        if is_cancelled() {
            inputs.send(Input::Stop).ok();
        }
        let event = match task.next_event(TICK) {
            Some(Event::Finished(result)) => return result.map_err(io::Error::other),
            Some(Event::Update(event)) => Some(event),
            None => None,
        };
        // The player must not wait for the lock while `report` runs.
        let status = status.lock().clone();
        report(event, &status);
    }
}

enum Input {
    Fetched(Request, Reply<Board>),
    Submitted(Request, Reply<Option<u64>>),
    Answer(String, Vec<Move>),
    Stop,
}

struct Player {
    began: Instant,
    submitter: Submitter,
    client: Client,
    search: Option<Options>,
    command: Option<String>,
    recall: Option<Recall>,
    tally_folder: Option<PathBuf>,
    tally: Option<Tally>,
    sources: Sources,
    /// When our search was told to end.
    planned_end: f64,
    status: MatchStatus,
    shared_status: Arc<Mutex<MatchStatus>>,
    upstream: Arc<Mutex<Upstream>>,
    relay: Option<HttpServer>,
    inputs: Sender<Input>,
    /// Events that are held back until the status that goes with them is published.
    pending: Vec<MatchEvent>,
    /// The warnings so far. None is given twice.
    warned: Vec<Message>,
}

impl Player {
    fn new(plan: MatchPlan, inputs: Sender<Input>) -> io::Result<Self> {
        let (upstream, from_relay) = (Arc::default(), inputs.clone());
        let pass_on = move |name, ops| drop(from_relay.send(Input::Answer(name, from_ops(ops))));
        let relay = plan.relay.map(|address| relay::start(address, Arc::clone(&upstream), pass_on));
        let epoch = protocol::unix_seconds(SystemTime::now());
        let clock = MatchClock::new(plan.length.as_secs_f64(), epoch);
        let mut submitter = Submitter::new(clock, plan.confirms);
        submitter.answer_gap = plan.client.answer_gap().as_secs_f64();
        Ok(Self {
            began: Instant::now(),
            submitter,
            client: plan.client,
            search: plan.search,
            command: plan.command,
            recall: Some(plan.recall),
            tally_folder: plan.tally_folder,
            tally: None,
            sources: Sources::default(),
            planned_end: f64::INFINITY,
            status: MatchStatus { length: plan.length, ..MatchStatus::default() },
            shared_status: Arc::default(),
            upstream,
            relay: relay.transpose()?,
            inputs,
            pending: Vec::new(),
            warned: Vec::new(),
        })
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn play(mut self, inbox: &Receiver<Input>, worker: &Worker<'_, MatchEvent>) -> MatchStatus {
        while !self.status.is_over {
            while let Some(request) = self.submitter.next_request(self.now()) {
                self.save_tally();
                self.send(request);
            }
            let first = inbox.recv_timeout(TICK).ok();
            for input in first.into_iter().chain(inbox.try_iter().take(MAX_SOURCES)) {
                self.take(input);
            }
            self.save_tally();
            self.follow_sources();
            self.status.is_over = self.submitter.is_over(self.now());
            if self.status.is_over {
                (self.sources, self.relay) = Default::default();
                let has_ended = self.submitter.end().is_some_and(|end| self.now() >= end);
                if let Some(tally) = self.tally.take().filter(|_| has_ended) {
                    tally.remove();
                }
            }
            self.publish();
            self.pending.drain(..).for_each(|event| worker.send(event));
        }
        self.status
    }

    fn save_tally(&mut self) {
        if let Some(Err(warning)) = self.tally.as_mut().map(|it| it.save(self.submitter.used)) {
            self.tally = None;
            self.warn(warning);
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
            self.warn(message!("a request could not be made: {error}", error));
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Fetched(request, reply) => self.take_board(request, reply),
            Input::Submitted(request, reply) => self.take_revision(request, &reply),
            Input::Answer(source, moves) => self.take_answer(one_line(&source).describe(), &moves),
            Input::Stop => {
                self.follow_sources();
                self.sources.solver = None;
                self.submitter.stop(self.now());
            }
        }
    }

    fn take_board(&mut self, request: Request, Reply { result, notes }: Reply<Board>) {
        let is_other =
            |board: &Board| self.upstream.lock().board.as_ref().is_some_and(|own| **own != *board);
        let is_open = self.status.puzzle.is_some();
        let result = match result {
            Ok(board) if !is_open => self.client.check_schedule(&notes).map(|()| board),
            Ok(board) if is_other(&board) => Err(ClientError::OtherBoard),
            result => result,
        };
        let (was_waiting, was_relayed) =
            (self.status.trouble == Some(ClientError::Closed), self.submitter.is_relayed);
        let reply = Reply { result: result.as_ref().map(drop).map_err(Clone::clone), notes };
        self.submitter.fetched(request, &reply, self.now());
        if self.submitter.is_relayed && !was_relayed {
            let host = sysinfo::System::host_name().unwrap_or_else(|_| "machine".to_owned());
            self.client.introduce(&format!("{host} ({})", std::process::id()));
        }
        if notes.ends_at.is_some() {
            self.upstream.lock().ends_at = notes.ends_at;
        }
        if !is_open {
            self.status.starts_at = notes.starts_at.or(self.status.starts_at);
        }
        match result {
            Ok(board) if !is_open => self.open(board),
            Err(ClientError::Closed) if !is_open && !was_waiting => {
                self.pending.push(MatchEvent::Waiting)
            }
            Ok(_) | Err(ClientError::Closed) => {}
            Err(error) => self.warn_of_retry(&error),
        }
    }

    fn open(&mut self, board: Board) {
        let puzzle = self.status.puzzle.insert(board.clone().into()).clone();
        if let Some(folder) = self.tally_folder.as_ref().filter(|_| !self.submitter.is_relayed) {
            let mut tally = Tally::open(folder, &puzzle, self.status.starts_at, self.status.length);
            self.submitter.used = tally.count.min(MAX_SUBMISSIONS);
            if let Some(start) = tally.start {
                self.submitter.clock.recall_start(start);
            }
            tally.start = self.submitter.clock.start_to_recall();
            self.tally = Some(tally);
        }
        for warning in self.submitter.clock.warnings() {
            self.warn(warning);
        }
        if let Some(known) =
            self.recall.take().and_then(|recall| recall(&puzzle, self.status.starts_at))
        {
            self.take_answer(message!("an earlier run"), &known);
        }
        self.start_search();
        if let Some(command) = &self.command
            && let Err(warning) = self.sources.run(command, &puzzle, self.search_time())
        {
            self.warn(warning);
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
        while began.elapsed() < TICK
            && let Some(news) = self.sources.next_news()
        {
            match news {
                News::Answer(source, moves) => self.take_answer(source, &moves),
                News::Optimal(source, moves) => {
                    self.take_answer(source, &moves);
                    // Other teams may well have as short an answer, and then the earlier wins.
                    self.submitter.confirms = false;
                }
                News::Warning(warning) => self.warn(warning),
            }
        }
        // The search gives its best answer at its time limit. If slow replies have brought the
        // limit forward, a search that has not run for long is started again with the new one.
        let is_too_late =
            self.submitter.search_end().is_some_and(|end| end + REPLAN_SECONDS < self.planned_end);
        let is_young =
            self.sources.job.as_ref().is_some_and(|job| job.elapsed() < self.search_time());
        if is_too_late && is_young {
            self.start_search();
        }
    }

    fn take_answer(&mut self, source: Message, moves: &[Move]) {
        let Some(puzzle) = &self.status.puzzle else { return };
        let moves: Arc<[Move]> = moves.iter().flat_map(|step| step.as_allowed()).collect();
        let score = match puzzle.score(&moves) {
            Ok(score) => score,
            Err(cause) => return self.warn(message!("{file}: {cause}", file = source, cause)),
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
        if let Some(warning) = self.submitter.submitted(request, reply, now) {
            self.warn(warning);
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
        if self.submitter.will_retry(self.now()) && self.status.trouble.as_ref() != Some(error) {
            self.warn(message!("{error}; trying again", error));
        }
    }

    fn warn(&mut self, warning: Message) {
        if !self.warned.contains(&warning) && self.warned.len() < MAX_WARNINGS {
            self.warned.push(warning.clone());
            self.pending.push(MatchEvent::Warning(warning));
        }
    }

    fn publish(&mut self) {
        let (now, submitter, status) = (self.now(), &self.submitter, &mut self.status);
        status.countdown =
            submitter.end().or(submitter.clock.announced_start()).map(|time| (time - now).max(0.0));
        (status.held, status.is_delivered) = (submitter.held, submitter.counts_as_delivered());
        status.submissions_left =
            (!submitter.is_relayed).then(|| MAX_SUBMISSIONS.saturating_sub(submitter.used));
        if submitter.clock.has_announced_end() {
            status.length = Duration::from_secs(submitter.clock.length().round() as u64);
        }
        status.trouble =
            if status.is_over { submitter.cause_of_loss() } else { submitter.trouble.clone() };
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
