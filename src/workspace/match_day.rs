//! A whole match, played by the code of `pushturn match`, or rehearsed against a server of our own.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use super::contest::public_part;
use super::{Credentials, Notice, ShownLine, Workspace};
use crate::collection::{Origin, Provenance, ScoredSolution, SolutionId};
use crate::contest::{
    self, Client, Match, MatchEvent, MatchPlan, MatchStatus, RelayAddress, Rules, Server,
};
use crate::library::Library;
use crate::options::Options;
use crate::puzzle::{Canonical, Move, Puzzle, Score};
use crate::rotation::generate;

const REHEARSAL_SIZE: usize = 16;
const REHEARSAL_WAIT: Duration = Duration::from_secs(3);
const REHEARSAL_LENGTH: Duration = Duration::from_secs(30);
const LATEST_WARNINGS: usize = 4;

pub(crate) struct MatchDay {
    pub status: MatchStatus,
    /// The server's address, without any secret.
    pub address: String,
    pub relay_url: Option<String>,
    pub warnings: Vec<String>,
    pub length: Duration,
    game: Match,
    /// The best answer that has been put among the solutions, and its place there if it was new.
    kept: Option<(Score, Option<SolutionId>)>,
    /// After `game`, which may need it while it is dropped.
    rehearsal: Option<Server>,
}

impl MatchDay {
    pub fn is_rehearsal(&self) -> bool {
        self.rehearsal.is_some()
    }
}

/// The library's best answer, which an earlier window may have submitted.
fn stored_answer(library: Option<PathBuf>, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let record = Library::open_to_read(&library?).ok()?.record(&Canonical::of(puzzle)).ok()?;
    Some(record.solutions.best(None)?.moves.to_vec())
}

impl Workspace {
    pub fn match_day(&self) -> Option<&MatchDay> {
        self.match_day.as_ref()
    }

    pub fn is_in_match(&self) -> bool {
        self.match_day().is_some_and(|day| !day.status.is_over)
    }

    pub fn shows_match_board(&self) -> bool {
        let puzzle = self.match_day().and_then(|day| day.status.puzzle.as_ref());
        puzzle.is_some() && puzzle == self.view.as_ref().map(|view| view.puzzle())
    }

    pub(super) fn play_match(&mut self) {
        let length = Duration::from_secs_f64(self.settings.match_day.seconds);
        self.start_match(&self.credentials.clone(), length, None);
    }

    pub(super) fn rehearse(&mut self) {
        let board = generate::shuffled(REHEARSAL_SIZE, RandomState::new().hash_one(()))
            .expect("the size is legal");
        let rules = Rules {
            start_in: REHEARSAL_WAIT,
            duration: Some(REHEARSAL_LENGTH),
            ..Rules::open(board)
        };
        let started = contest::listen("127.0.0.1:0")
            .and_then(|(listener, url)| Ok((Server::start(listener, rules)?, url)));
        match started {
            Ok((server, url)) => {
                let relay_token = self.credentials.relay_token.clone();
                self.start_match(
                    &Credentials { url, relay_token, ..Credentials::default() },
                    REHEARSAL_LENGTH,
                    Some(server),
                );
            }
            Err(error) => {
                self.tell(Notice::error(tr!("The practice server cannot start: {error}.", error)))
            }
        }
    }

    fn start_match(
        &mut self,
        credentials: &Credentials,
        length: Duration,
        rehearsal: Option<Server>,
    ) {
        if self.is_in_match() {
            return;
        }
        let waker = self.waker.clone();
        let started = self.match_plan(credentials, length).and_then(|plan| {
            let relay_url = plan.relay.as_ref().map(|relay| relay.url.clone());
            Ok((
                Match::start(plan, move || waker.wake()).map_err(|error| error.to_string())?,
                relay_url,
            ))
        });
        let (game, relay_url) = match started {
            Ok(started) => started,
            Err(cause) => {
                return self
                    .tell(Notice::error(tr!("The match cannot be played: {cause}.", cause)));
            }
        };
        // The match needs the whole machine, and is the only one to submit.
        self.stop();
        (self.contest, self.notice, self.settings.show_levels) = (None, None, true);
        let (address, status, warnings, kept) =
            (public_part(&credentials.url), game.status(), Vec::new(), None);
        self.match_day =
            Some(MatchDay { status, address, relay_url, warnings, length, game, kept, rehearsal });
    }

    /// Of the solver's settings, only the memory and the threads apply.
    fn match_plan(&self, credentials: &Credentials, length: Duration) -> Result<MatchPlan, String> {
        let Credentials { url, token, question, relay_token } = credentials;
        let (chosen, library) = (&self.settings.match_day, self.library_path());
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let seed = RandomState::new().hash_one(());
        Ok(MatchPlan {
            client: Client::new(url, Some(token), Some(question))
                .map_err(|error| error.to_string())?,
            length,
            search: chosen.solves.then(|| Options { seed, ..self.settings.machine_limits() }),
            command: given(&chosen.command),
            relay: given(&chosen.relay)
                .map(|at| RelayAddress::bind(&at, Some(relay_token)))
                .transpose()
                .map_err(|error| error.to_string())?,
            confirms: chosen.repeats,
            tally_folder: library.as_ref().and_then(|path| Some(path.parent()?.to_owned())),
            recall: Box::new(move |puzzle: &Puzzle, _| stored_answer(library, puzzle)),
        })
    }

    pub(super) fn stop_match(&mut self) {
        self.match_day.iter().for_each(|day| day.game.stop());
    }

    pub(super) fn show_match_board(&mut self) {
        let puzzle = self.match_day().and_then(|day| day.status.puzzle.clone());
        if let Some(puzzle) = puzzle.filter(|_| !self.shows_match_board()) {
            self.open_contest_board(puzzle);
            self.on_view(|view| view.awaits_solution = true);
        }
    }

    /// Hands the line on the board to the match, which submits it if it is the best.
    pub(super) fn offer_to_match(&mut self) {
        let (Some(day), Some(view)) = (&self.match_day, &self.view) else { return };
        let Ok(score) = view.puzzle().score(view.timeline().moves()) else { return };
        day.game.offer(tr!("this window"), view.timeline().moves().to_vec());
        self.tell(
            match day.status.best.as_ref().is_none_or(|best| score.rank(None) < best.1.rank(None)) {
                true => Notice::success(tr!("It is the best so far, and is being submitted.")),
                false => Notice::plain(tr!("The match has an answer that is at least as good.")),
            },
        );
    }

    pub(super) fn follow_match(&mut self) {
        let Some(day) = &mut self.match_day else { return };
        while let Ok(event) = day.game.next_event(Duration::ZERO) {
            if let MatchEvent::Warning(text) = event {
                day.warnings.insert(0, text.to_string());
                day.warnings.truncate(LATEST_WARNINGS);
            }
        }
        let before = std::mem::replace(&mut day.status, day.game.status());
        // The end brings the board back too, so that its answer reaches the library.
        let is_unkept = day.status.best.as_ref().map(|best| best.1) != day.kept.map(|kept| kept.0);
        if before.puzzle != day.status.puzzle || before.is_over != day.status.is_over && is_unkept {
            self.show_match_board();
        }
        if is_unkept && self.shows_match_board() {
            self.keep_match_answer();
        } else if let Some(MatchStatus {
            puzzle: Some(puzzle),
            best: Some((moves, score, source)),
            ..
        }) = self.match_day().map(|day| &day.status)
            && before.best.is_none_or(|best| best.1 != *score)
        {
            let known = Provenance::now(Origin::Solver(source.clone()));
            self.store_aside(puzzle, ScoredSolution::new(puzzle, moves, known));
        }
    }

    fn keep_match_answer(&mut self) {
        let (Some(day), Some(view)) = (&self.match_day, &self.view) else { return };
        let Some((moves, score, source)) = day.status.best.clone() else { return };
        let solution =
            ScoredSolution::new(view.puzzle(), &moves, Provenance::now(Origin::Solver(source)));
        let old = day.kept.and_then(|kept| kept.1);
        let Some(id) = self.findings_mut().map(|findings| findings.keep(solution.clone())) else {
            return;
        };
        self.match_day
            .iter_mut()
            .for_each(|day| day.kept = Some((score, (id == solution.id).then_some(id))));
        self.on_view(|view| {
            if view.awaits_solution || view.line() == ShownLine::Empty {
                view.receive(&ScoredSolution { id, ..solution }, moves.len());
            }
        });
        if let Some(old) = old.filter(|&old| !self.view.as_ref().is_some_and(|view| view.uses(old)))
        {
            self.on_findings(|findings| findings.supersede(old, id));
        }
    }
}
