//! One running search as the window follows it, and the words for how it ended.

use std::time::Duration;

use super::history::{Runs, SearchRun};
use crate::collection::{Origin, Provenance, ScoredSolution, SolutionId};
use crate::job::{Event, Job};
use crate::language::words::{method_label, reword, sentence};
use crate::language::{text, translate};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, Puzzle, Request as SearchRequest, SolveError};
use crate::window::session::{Document, SearchSummary, Session, Tone};

/// Who wanted a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Nobody: a puzzle with no solution came on the board.
    Opening,
    Request,
    /// "Solve all" or "Shorten all", which gives it at most this long.
    Batch(Duration),
}

pub struct RunningSearch {
    /// Its entry's place in the document.
    pub entry: usize,
    pub limit: Duration,
    pub run: SearchRun,
    pub cause: Cause,
    /// Whether it has less time than the settings allow.
    pub is_cut_short: bool,
    /// The seconds of all ticks since it began.
    pub followed_for: f64,
    /// Its best solution so far, unless the puzzle had that already.
    pub found: Option<SolutionId>,
    /// The moves that lead to where it began.
    pub prefix: Vec<Move>,
    origin: Origin,
    /// The solution that it is to shorten, and by which measure.
    given: Option<(ScoredSolution, Option<Metric>)>,
    puzzle: Puzzle,
    method: Method,
    job: Job,
}

impl RunningSearch {
    /// Starts a search from the end of `prefix`, within the limits of the settings.
    pub fn start(
        entry: usize,
        (prefix, request): (Vec<Move>, SearchRequest),
        cause: Cause,
        runs: &mut Runs,
        session: &mut Session,
    ) -> Option<Self> {
        let puzzle = session.document()?.puzzle(entry)?.clone();
        let mut state = puzzle.start();
        puzzle.play(&mut state, &prefix).ok()?;
        let mut options = session.settings.options_after(&puzzle, &prefix);
        if session.contest_board.as_ref() == Some(&puzzle) {
            (options.width, options.depth, options.nlimit) = (None, None, None);
        }
        let allowed = options.time.unwrap_or(puzzle.game().default_time);
        let limit = if let Cause::Batch(most) = cause { allowed.min(most) } else { allowed };
        options.time = Some(limit);
        let (origin, given) = match &request {
            SearchRequest::Shorten { moves, .. } => {
                let given = ScoredSolution::of(&puzzle, &[&prefix[..], moves].concat());
                (Origin::Shortened, Some((given, options.metric)))
            }
            SearchRequest::Solve if prefix.is_empty() => (Origin::found_by(options.method), None),
            SearchRequest::Solve | SearchRequest::Complete(_) => (Origin::FoundFromHere, None),
        };
        let run = runs.begin(&puzzle, settings_text(&puzzle, &request, &options));
        let (method, recorder) = (options.method, run.clone());
        let record = move |find, task: &_| recorder.record(find, task);
        let job =
            Job::start_in(&mut session.tasks, (puzzle.clone(), state), request, options, record);
        Some(Self {
            entry,
            limit,
            run,
            cause,
            is_cut_short: limit < allowed,
            followed_for: 0.0,
            found: None,
            prefix,
            origin,
            given,
            puzzle,
            method,
            job,
        })
    }

    pub fn elapsed(&self) -> Duration {
        self.job.elapsed()
    }

    pub fn is_stopped(&self) -> bool {
        self.job.is_cancelled()
    }

    pub fn is_shortening(&self) -> bool {
        self.origin == Origin::Shortened
    }

    /// The same search in a document that was read again, if its puzzle is still there.
    pub fn moved_into(self, document: &Document) -> Option<Self> {
        Some(Self { entry: document.place_of(self.entry, |it| *it == self.puzzle)?, ..self })
    }

    pub fn next_event(&mut self, patience: Duration) -> Option<Event> {
        let event = self.job.next_event(patience);
        let (progress, mut history) = (self.job.progress(), self.run.history());
        (history.progress, history.seconds) = (progress, self.elapsed().as_secs_f32());
        event
    }

    /// The whole solution that the search's `moves` complete. Shortening that gains nothing gives
    /// the solution that it was given, and not another of the same length.
    pub fn solution(&self, moves: &[Move]) -> ScoredSolution {
        let (moves, origin) = ([&self.prefix, moves].concat(), self.origin.clone());
        let found = ScoredSolution::new(&self.puzzle, &moves, Provenance::now(origin));
        match &self.given {
            Some((given, by)) if given.rank(*by) <= found.rank(*by) => given.clone(),
            _ => found,
        }
    }

    /// What the search ended with. One that a limit stopped may have moves too, but no proof.
    pub fn last_solution(&self, outcome: &Outcome<Move>) -> Option<ScoredSolution> {
        let is_solved = outcome.status == Status::Solved;
        // A proof covers the moves from where the search began, and not those that led there.
        let optimal = outcome.optimal.filter(|_| is_solved && self.prefix.is_empty());
        let has_moves = is_solved || !outcome.moves.is_empty();
        let mut solution = has_moves.then(|| self.solution(&outcome.moves))?;
        solution.provenance.optimal = optimal;
        Some(solution)
    }

    /// What a proof that was stopped knows about the shortest way on from where it began.
    fn bounds(&self, outcome: &Outcome<Move>) -> Option<String> {
        let (lower_bound, mut state) = (outcome.lower_bound?, self.puzzle.start());
        self.puzzle.play(&mut state, &self.prefix).ok()?;
        let score = self.puzzle.play(&mut state, &outcome.moves).ok().filter(|it| it.is_solved());
        let (metric, best) = match self.method {
            _ if !self.puzzle.game().has_pushes => (Metric::Ops, score.map(|it| it.moves)),
            Method::OptimalMoves => (Metric::Moves, score.map(|it| it.moves)),
            _ => (Metric::Pushes, score.map(|it| it.pushes)),
        };
        let unit = translate(metric.name());
        Some(match best {
            Some(best) => {
                tr!("the minimum is from {lower_bound} to {best} {unit}", lower_bound, best, unit)
            }
            None => tr!("the minimum is at least {lower_bound} {unit}", lower_bound, unit),
        })
    }

    /// `best` is the solution that it ended with.
    pub fn summary(
        &self,
        result: &Result<Outcome<Move>, SolveError>,
        best: Option<&ScoredSolution>,
    ) -> SearchSummary {
        let summary = |tone, headline: &str, detail| SearchSummary {
            tone,
            headline: headline.into(),
            detail,
        };
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(error) => return summary(Tone::Error, tr!("The search failed"), text(error)),
        };
        let took = match self.elapsed().as_secs_f64() {
            seconds @ ..0.999 => tr!("{count}\u{a0}ms", count = (seconds * 1000.0).ceil()),
            seconds => tr!("{count}\u{a0}s", count = format!("{seconds:.1}")),
        };
        let game = self.puzzle.game();
        let reached = match best {
            Some(best) if best.solves() => tr!("{length} in {took}", length = best.length(), took),
            Some(best) => tr!(
                "{progress} with {length} in {took}",
                progress = game.progress(best.score),
                length = best.length(),
                took
            ),
            None => reword(game, &tr!("No solution after {took}", took)),
        };
        let reason = outcome.message.as_ref().map(text).unwrap_or_default();
        let stopped = |tone, headline: &str| {
            let detail = match self.bounds(outcome) {
                None => reached.clone(),
                Some(news) if self.prefix.is_empty() => tr!("{reached}; {news}", reached, news),
                Some(news) => tr!("{reached}; from here, {news}", reached, news),
            };
            summary(tone, headline, detail)
        };
        match (outcome.status, best.and_then(|best| best.provenance.optimal)) {
            (Status::Solved, Some(metric)) => summary(
                Tone::Success,
                &tr!("Proved optimal in {metric}", metric = translate(metric.name())),
                reached,
            ),
            (Status::Solved, None) => match (self.is_shortening(), self.found.is_some()) {
                (true, true) => summary(Tone::Success, tr!("Shortened"), reached),
                (true, false) => summary(Tone::Plain, tr!("Nothing shorter was found"), reached),
                (false, _) => summary(Tone::Success, tr!("Solved"), reached),
            },
            (Status::Unsolvable, _) if self.prefix.is_empty() => {
                summary(Tone::Error, tr!("Proved unsolvable"), sentence(&reason))
            }
            (Status::Unsolvable, _) => {
                summary(Tone::Warning, tr!("Proved unsolvable from here"), sentence(&reason))
            }
            (Status::Timeout, _) => stopped(Tone::Warning, tr!("Stopped by the time limit")),
            (Status::Memory, _) => stopped(Tone::Warning, tr!("Stopped by the memory limit")),
            (Status::Cancelled, _) => stopped(Tone::Plain, tr!("Stopped on request")),
            (Status::Exhausted, _) => {
                summary(Tone::Warning, tr!("The method ran out"), format!("{reached}: {reason}"))
            }
        }
    }
}

/// The words that tell one run of `puzzle` from another.
fn settings_text(puzzle: &Puzzle, request: &SearchRequest, options: &Options) -> String {
    let name = if matches!(request, SearchRequest::Shorten { .. }) {
        tr!("Shorten")
    } else {
        method_label(options.method)
    };
    let of_ops = [
        (tr!("width"), options.width.map(usize::from)),
        (tr!("depth"), options.depth),
        (tr!("n up to"), options.nlimit),
    ];
    let of_ops = of_ops.into_iter().filter(|_| !puzzle.game().has_pushes);
    let limits = of_ops.chain([(tr!("threads"), options.threads.map(usize::from))]);
    let limits: String =
        limits.filter_map(|(name, value)| Some(format!(", {name} {}", value?))).collect();
    format!("{name}, {:.1}{}{limits}", options.time.unwrap_or_default().as_secs_f64(), tr!(" s"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collection::Entry;
    use crate::search::Stop;
    use crate::sokoban::{Direction, Level};
    use crate::window::session::DocumentSource;

    const RIGHT: Move = Move::Sokoban(Direction::Right);

    /// An `optimal-moves` search of a level that three steps to the right solve.
    fn search_after(prefix: &[Move]) -> RunningSearch {
        let puzzle = "#######\n#@ $ .#\n#######".parse::<Level>().unwrap().into();
        let mut session = Session::default();
        session.settings.sokoban.method = Method::OptimalMoves;
        session.open(DocumentSource::Library, Entry::new(puzzle).into());
        let what = (prefix.to_vec(), SearchRequest::Solve);
        RunningSearch::start(0, what, Cause::Request, &mut Runs::default(), &mut session).unwrap()
    }

    #[test]
    fn a_stopped_proof_gives_its_solution_and_bounds_but_no_claim() {
        let search = search_after(&[]);
        for stop in [Stop::Timeout, Stop::Memory, Stop::Cancelled] {
            let outcome =
                Outcome::unproved(stop, Metric::Moves, 2, Some(3)).with_moves(vec![RIGHT; 3]);
            let best = search.last_solution(&outcome).unwrap();
            assert!(best.solves() && best.provenance.lacks_proof());
            let SearchSummary { detail, .. } = search.summary(&Ok(outcome), Some(&best));
            assert!(
                detail.starts_with("3 moves")
                    && detail.ends_with("s; the minimum is from 2 to 3 moves")
            );
        }
    }

    #[test]
    fn a_proof_covers_only_a_search_from_the_start() {
        let whole = Outcome::proved(vec![RIGHT; 3], Metric::Moves);
        let best = search_after(&[]).last_solution(&whole).unwrap();
        assert_eq!(best.provenance.optimal, Some(Metric::Moves));
        let rest = Outcome::proved(vec![RIGHT; 2], Metric::Moves);
        let best = search_after(&[RIGHT]).last_solution(&rest).unwrap();
        assert_eq!(
            (best.provenance.optimal, best.provenance.origin),
            (None, Origin::FoundFromHere)
        );
    }
}
