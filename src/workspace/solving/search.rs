//! One running search as the window follows it, and the words for how it ended.

use std::time::Duration;

use crate::collection::{Origin, Provenance, ScoredSolution, SolutionId};
use crate::job::{Event, Job};
use crate::language::translate;
use crate::options::{Metric, Options};
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, Puzzle, SolveError, Task};
use crate::reading::sentence;
use crate::workspace::{Document, SearchRun, SearchSummary, Tone, Waker};

/// Who wanted a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// Nobody: a puzzle with no solution came on the board.
    Opening,
    Request,
    Batch,
}

#[derive(Debug)]
pub(crate) struct RunningSearch {
    /// Its entry's place in the document.
    pub entry: usize,
    pub limit: Duration,
    pub run: SearchRun,
    pub(super) cause: Cause,
    /// Whether it has less time than the settings allow.
    pub(super) is_cut_short: bool,
    /// The seconds of all ticks since it began.
    pub(super) followed_for: f64,
    /// Its best solution so far.
    pub(super) found: Option<SolutionId>,
    /// The moves that lead to where it began.
    pub(super) prefix: Vec<Move>,
    origin: Origin,
    /// The solution that it is to shorten, and by which measure.
    given: Option<(ScoredSolution, Option<Metric>)>,
    puzzle: Puzzle,
    pub(super) job: Job,
}

impl RunningSearch {
    pub(super) fn start(
        (entry, puzzle): (usize, Puzzle),
        prefix: Vec<Move>,
        task: Task,
        options: Options,
        cause: Cause,
        (run, waker): (SearchRun, &Waker),
    ) -> Self {
        let mut state = puzzle.start();
        puzzle.play(&mut state, &prefix).expect("the prefix comes from a timeline");
        let (origin, given) = match &task {
            Task::Shorten { moves, .. } => {
                let given = ScoredSolution::of(&puzzle, &[&prefix[..], moves].concat());
                (Origin::Shortened, Some((given, options.metric)))
            }
            Task::Solve if prefix.is_empty() => (Origin::found_by(options.method), None),
            Task::Solve | Task::Complete(_) => (Origin::FoundFromHere, None),
        };
        Self {
            entry,
            limit: options.time.unwrap_or(puzzle.game().default_time),
            cause,
            is_cut_short: false,
            followed_for: 0.0,
            found: None,
            prefix,
            origin,
            given,
            job: Job::start_watched(puzzle.clone(), state, task, options, run.recorder(waker)),
            run,
            puzzle,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.job.elapsed()
    }

    pub fn is_shortening(&self) -> bool {
        self.origin == Origin::Shortened
    }

    /// The same search in a document that was read again, if its puzzle is still there.
    pub(in crate::workspace) fn moved_into(self, document: &Document) -> Option<Self> {
        Some(Self { entry: document.place_of(self.entry, |it| *it == self.puzzle)?, ..self })
    }

    pub(super) fn next_event(&mut self, patience: Duration) -> Option<Event> {
        let event = self.job.next_event(patience);
        let (progress, mut history) = (self.job.progress(), self.run.history());
        (history.progress, history.seconds) = (progress, self.elapsed().as_secs_f32());
        event
    }

    /// The whole solution that the search's `moves` complete. Shortening that gains nothing gives
    /// the solution that it was given, and not another of the same length.
    pub(super) fn solution(&self, moves: &[Move]) -> ScoredSolution {
        let (moves, origin) = ([&self.prefix, moves].concat(), self.origin.clone());
        let found = ScoredSolution::new(&self.puzzle, &moves, Provenance::now(origin));
        match &self.given {
            Some((given, by)) if given.rank(*by) <= found.rank(*by) => given.clone(),
            _ => found,
        }
    }

    /// What the search ended with. One that a limit stopped may have moves too, but no proof.
    pub(super) fn last_solution(&self, outcome: &Outcome<Move>) -> Option<ScoredSolution> {
        let is_solved = outcome.status == Status::Solved;
        // A proof covers the moves from where the search began, and not those that led there.
        let optimal = outcome.optimal.filter(|_| is_solved && self.prefix.is_empty());
        let has_moves = is_solved || !outcome.moves.is_empty();
        let mut solution = has_moves.then(|| self.solution(&outcome.moves))?;
        solution.provenance.optimal = optimal;
        Some(solution)
    }

    /// `best` is the solution that it ended with, and `is_new` whether the puzzle lacked it.
    pub(super) fn summary(
        &self,
        result: &Result<Outcome<Move>, SolveError>,
        best: Option<&ScoredSolution>,
        is_new: bool,
    ) -> SearchSummary {
        let summary = |tone, headline: &str, detail| SearchSummary {
            tone,
            headline: headline.into(),
            detail,
        };
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(error) => return summary(Tone::Error, tr!("The search failed"), error.to_string()),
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
            None => game.reword(&tr!("No solution after {took}", took)),
        };
        let reason = outcome.message.clone().unwrap_or_default();
        let stopped = |tone, headline: &str| {
            // The reason may repeat the headline before it gives the bounds.
            let news = reason.strip_prefix(&headline.to_lowercase()).unwrap_or(&reason);
            let detail = match news.trim_start_matches([';', ':', ',', '.', '。', ' ']) {
                "" => reached.clone(),
                news if self.prefix.is_empty() => tr!("{reached}; {news}", reached, news),
                news => tr!("{reached}; from here, {news}", reached, news),
            };
            summary(tone, headline, detail)
        };
        match (outcome.status, best.and_then(|best| best.provenance.optimal)) {
            (Status::Solved, Some(metric)) => summary(
                Tone::Success,
                &tr!("Proved optimal in {metric}", metric = translate(metric.name())),
                reached,
            ),
            (Status::Solved, None) => match (self.is_shortening(), is_new) {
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

/// What tells one run of `puzzle` from another.
pub(super) fn settings_text(puzzle: &Puzzle, task: &Task, options: &Options) -> String {
    let name =
        if matches!(task, Task::Shorten { .. }) { tr!("Shorten") } else { options.method.label() };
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
    use crate::options::Method;
    use crate::search::Stop;
    use crate::sokoban::{Direction, Level};

    const RIGHT: Move = Move::Sokoban(Direction::Right);

    /// An `optimal-moves` search of a level that three steps to the right solve.
    fn search_after(prefix: &[Move]) -> RunningSearch {
        let puzzle = "#######\n#@ $ .#\n#######".parse::<Level>().unwrap().into();
        let options = Options { method: Method::OptimalMoves, ..Options::default() };
        let run = (
            crate::workspace::Workspace::default().begin_run(&puzzle, String::new()),
            &Waker::default(),
        );
        RunningSearch::start(
            (0, puzzle),
            prefix.to_vec(),
            Task::Solve,
            options,
            Cause::Request,
            run,
        )
    }

    #[test]
    fn a_stopped_proof_gives_its_solution_and_bounds_but_no_claim() {
        let search = search_after(&[]);
        for stop in [Stop::Timeout, Stop::Memory, Stop::Cancelled] {
            let mut outcome = Outcome::from(stop).with_moves(vec![RIGHT; 3]);
            outcome.message = outcome.message.map(|cause| cause + "; at least 2 moves");
            let best = search.last_solution(&outcome).unwrap();
            assert!(best.solves() && best.provenance.lacks_proof());
            let SearchSummary { detail, .. } = search.summary(&Ok(outcome), Some(&best), true);
            assert!(detail.starts_with("3 moves") && detail.ends_with("s; at least 2 moves"));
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
