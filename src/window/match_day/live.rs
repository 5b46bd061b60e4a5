//! A whole match, played by the code of `pushturn match`, or rehearsed against a server of our own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use engine::rotation::generate;
use engine::{
    Canonical, Message, Move, Options, Origin, Provenance, Puzzle, Score, ScoredSolution,
    SolutionId,
};
use url::Url;

use super::{BOARD_NAME, Credentials, open_board};
use crate::contest::{self, MatchEvent, MatchPlan, MatchStatus, RelayAddress, Rules, Server};
use crate::library::Library;
use crate::task::{self, Role, Task};
use crate::window::session::{Notice, Session, random_seed};
use crate::window::text::{self, translate};

const REHEARSAL_SIZE: usize = 16;
const REHEARSAL_WAIT: Duration = Duration::from_secs(3);
const REHEARSAL_LENGTH: Duration = Duration::from_secs(30);
const MAX_WARNINGS: usize = 4;
/// How often the status is sent while nothing happens, so that the clock shows every second.
const CLOCK_INTERVAL: Duration = Duration::from_millis(500);

type Update = (Option<MatchEvent>, MatchStatus);

pub struct LiveMatch {
    pub status: MatchStatus,
    /// The server's address, without any secret.
    pub address: String,
    pub relay_port: Option<u16>,
    /// The latest first.
    pub warnings: Vec<String>,
    pub is_rehearsal: bool,
    task: Option<Task<io::Result<MatchStatus>, Update>>,
    /// For answers from the board, each with the name of its source.
    offers: Sender<(String, Vec<Move>)>,
    /// The score of the best answer that has been put among the solutions of the open board.
    kept_score: Option<Score>,
    /// That answer, unless the board had it already.
    kept_id: Option<SolutionId>,
}

impl LiveMatch {
    /// An error is a whole sentence for the user.
    pub fn play(credentials: &Credentials, session: &mut Session) -> Result<Self, String> {
        let length = Duration::from_secs_f64(session.settings.match_day.seconds);
        Self::start(credentials, length, None, session)
    }

    pub fn rehearse(credentials: &Credentials, session: &mut Session) -> Result<Self, String> {
        let board = generate::shuffled(REHEARSAL_SIZE, random_seed()).expect("the size is legal");
        let rules = Rules {
            start_in: REHEARSAL_WAIT,
            duration: Some(REHEARSAL_LENGTH),
            ..Rules::open(board)
        };
        let (server, url) = contest::listen("127.0.0.1:0")
            .and_then(|(listener, url)| Ok((Server::start(listener, rules)?, url)))
            .map_err(|error| tr!("The practice server cannot start: {error}.", error))?;
        let relay_token = credentials.relay_token.clone();
        let credentials = Credentials { url, relay_token, ..Credentials::default() };
        Self::start(&credentials, REHEARSAL_LENGTH, Some(server), session)
    }

    fn start(
        credentials: &Credentials,
        length: Duration,
        rehearsal: Option<Server>,
        session: &mut Session,
    ) -> Result<Self, String> {
        let plan = plan(credentials, length, session).map_err(cannot_play)?;
        let relay_port =
            plan.relay.as_ref().and_then(|it| Url::parse(&it.url).ok()?.port_or_known_default());
        let ((offers, inbox), is_rehearsal) = (mpsc::channel(), rehearsal.is_some());
        // The match needs the whole machine.
        session.tasks.stop_searches();
        let task = session.tasks.start("match", Role::Service, move |worker| {
            // The practice server must last until the final submission.
            let (_server, mut last_sent) = (rehearsal, Instant::now());
            let report = |event: Option<MatchEvent>, status: &MatchStatus| {
                if event.is_some() || last_sent.elapsed() >= CLOCK_INTERVAL {
                    last_sent = Instant::now();
                    worker.send((event, status.clone()));
                }
            };
            contest::play(plan, Some(inbox), || worker.is_cancelled(), report)
        });
        Ok(Self {
            status: MatchStatus { length, ..MatchStatus::default() },
            address: credentials.public_url(),
            relay_port,
            warnings: Vec::new(),
            is_rehearsal,
            task: Some(task),
            offers,
            kept_score: None,
            kept_id: None,
        })
    }

    pub fn is_on_board(&self, session: &Session) -> bool {
        self.status.puzzle.as_ref().is_some_and(|puzzle| session.puzzle() == Some(puzzle))
    }

    pub(super) fn leave(&self) {
        if let Some(task) = &self.task {
            task.state().cancel();
        }
    }

    pub(super) fn show_board(&self, session: &mut Session) {
        if let Some(puzzle) = self.status.puzzle.clone().filter(|_| !self.is_on_board(session)) {
            open_board(puzzle, session);
            session.on_view(|view| view.awaits_solution = true);
        }
    }

    /// Hands the moves on the board to the match, which submits them if they are the best.
    pub(super) fn offer(&self, session: &mut Session) {
        let Some(view) = session.view().filter(|_| self.is_on_board(session)) else { return };
        let Ok(score) = view.puzzle().score(view.timeline().moves()) else { return };
        self.offers.send((tr!("this window").to_owned(), view.timeline().moves().to_vec())).ok();
        let best = self.status.best.as_ref();
        session.tell(match best.is_none_or(|best| score.rank(None) < best.1.rank(None)) {
            true => Notice::success(tr!("It is the best so far, and is being submitted.")),
            false => Notice::plain(tr!("The match has an answer that is at least as good.")),
        });
    }

    pub(super) fn tick(&mut self, session: &mut Session) {
        let before = self.status.clone();
        let end = task::poll(&mut self.task, |(event, status)| {
            self.status = status;
            if let Some(MatchEvent::Warning(warning)) = event {
                self.warnings.insert(0, text::of(warning));
                self.warnings.truncate(MAX_WARNINGS);
            }
        });
        match end {
            Some(Ok(Ok(status))) => self.status = status,
            Some(Ok(Err(error))) => session.tell(Notice::error(cannot_play(error.into()))),
            Some(Err(_)) | None => {}
        }
        self.status.is_over |= self.task.is_none();
        let is_unkept = self.status.best.as_ref().map(|best| best.1) != self.kept_score;
        let has_ended = before.is_over != self.status.is_over;
        // The board comes up at the start, and again at the end if its best answer was not seen.
        if before.puzzle != self.status.puzzle || has_ended && is_unkept {
            self.show_board(session);
        }
        let (Some(puzzle), Some((moves, score, source))) = (&self.status.puzzle, &self.status.best)
        else {
            return;
        };
        let answer = || {
            ScoredSolution::new(puzzle, moves, Provenance::now(Origin::Solver(text::of(source))))
        };
        if is_unkept && self.is_on_board(session) {
            self.kept_id =
                session.keep_improvement(session.selected(), answer(), self.kept_id, moves.len());
            self.kept_score = Some(*score);
        } else if before.best.is_none_or(|best| best.1 != *score) {
            session
                .on_record_of(puzzle, None, translate(BOARD_NAME), |record| record.keep(answer()));
        }
    }
}

fn cannot_play(cause: Message) -> String {
    tr!("The match cannot be played: {cause}.", cause)
}

/// Of the solver's settings, only the memory and the threads apply.
fn plan(
    credentials: &Credentials,
    length: Duration,
    session: &Session,
) -> Result<MatchPlan, Message> {
    let chosen = &session.settings.match_day;
    let library = session.library.path().map(Path::to_owned);
    let options = Options { seed: random_seed(), ..session.settings.machine_limits() };
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let relay =
        given(&chosen.relay).map(|at| RelayAddress::bind(&at, Some(&credentials.relay_token)));
    Ok(MatchPlan {
        client: credentials.client()?,
        length,
        search: chosen.solves.then_some(options),
        command: given(&chosen.command),
        relay: relay.transpose()?,
        confirms: chosen.repeats,
        tally_folder: library.as_deref().and_then(Path::parent).map(Path::to_owned),
        recall: Box::new(move |puzzle: &Puzzle, _| stored_answer(library, puzzle)),
    })
}

/// The library's best answer, which an earlier window may have submitted.
fn stored_answer(library: Option<PathBuf>, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let record = Library::open_to_read(&library?).ok()?.record(&Canonical::of(puzzle)).ok()?;
    Some(record.solutions.best(None)?.moves.to_vec())
}
