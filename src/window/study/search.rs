//! One running search as the window follows it, and the words for how it ended.

use std::time::Duration;

use engine::{
    Attempt, Method, Metric, Move, Origin, Outcome, ScoredSolution, SolutionId, SolveError, Status,
};

use super::history::{Runs, SearchRun};
use crate::job::{Event, Job};
use crate::task::Tasks;
use crate::window::panels::best::changes_text;
use crate::window::session::{Document, OwnSolver, SearchSummary, Tone};
use crate::window::text::{self, method_label, reword, sentence, translate};

/// Why a search was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A puzzle with no solution came on the board.
    Opening,
    Request,
    Batch,
}

pub struct RunningSearch {
    /// Its entry's place in the document.
    pub entry: usize,
    pub attempt: Attempt,
    /// The label of the user's own solver, if that searches in place of ours.
    pub own_solver: Option<String>,
    pub run: SearchRun,
    pub cause: Cause,
    /// The seconds of all ticks since it began.
    pub followed_for: f64,
    /// Its best solution so far, unless the puzzle had that already.
    pub found: Option<SolutionId>,
    job: Job,
}

impl RunningSearch {
    pub fn start(
        entry: usize,
        attempt: Attempt,
        own_solver: Option<OwnSolver>,
        cause: Cause,
        runs: &mut Runs,
        tasks: &mut Tasks,
    ) -> Self {
        let run = runs.begin(&attempt.puzzle, settings_text(&attempt), metric_of(&attempt));
        let recorder = run.clone();
        let (own_solver, command) = own_solver.map(|it| (it.label, it.command)).unzip();
        let job = match command {
            Some(command) => Job::start_command_in(tasks, &attempt, command),
            None => Job::start_in(tasks, &attempt, move |find, task| recorder.record(find, task)),
        };
        Self { entry, attempt, own_solver, run, cause, followed_for: 0.0, found: None, job }
    }

    /// `solution`, put down to whoever has searched for it.
    pub fn credited(&self, mut solution: ScoredSolution) -> ScoredSolution {
        if let Some(label) = &self.own_solver {
            solution.provenance.origin = Origin::Solver(label.clone());
        }
        solution
    }

    pub fn elapsed(&self) -> Duration {
        self.job.elapsed()
    }

    pub fn is_stopped(&self) -> bool {
        self.job.is_cancelled()
    }

    /// The same search in a document that was read again, if its puzzle is still there.
    pub fn moved_into(self, document: &Document) -> Option<Self> {
        let entry = document.place_of(self.entry, |it| *it == self.attempt.puzzle)?;
        Some(Self { entry, ..self })
    }

    pub fn next_event(&mut self, patience: Duration) -> Option<Event> {
        let event = self.job.next_event(patience);
        let (progress, mut history) = (self.job.progress(), self.run.history());
        (history.progress, history.seconds) = (progress, self.elapsed().as_secs_f32());
        event
    }

    /// The bounds that a stopped proof has on the shortest solution from its start.
    fn bounds(&self, outcome: &Outcome<Move>) -> Option<String> {
        let (lower_bound, metric) = (outcome.lower_bound?, self.run.metric);
        let Attempt { puzzle, start, .. } = &self.attempt;
        let score = puzzle.play(&mut start.clone(), &outcome.moves).ok();
        let best = score.filter(|it| it.is_solved()).map(|it| it.length_in(metric));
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
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(error) => {
                let headline = tr!("The search failed").to_owned();
                return SearchSummary { tone: Tone::Error, headline, detail: text::of(error) };
            }
        };
        let reached = self.reached_text(best);
        let reason = outcome.message.as_ref().map(text::of).unwrap_or_default();
        if let (Some(solver), Status::Exhausted | Status::Timeout) =
            (&self.own_solver, outcome.status)
        {
            let (headline, detail) = (tr!("{solver} did not solve it", solver), sentence(&reason));
            let detail = if detail.is_empty() { reached } else { detail };
            return SearchSummary { tone: Tone::Warning, headline, detail };
        }
        let is_from_start = self.attempt.prefix.is_empty();
        let proof = best
            .and_then(|best| best.provenance.optimal)
            .map(|metric| tr!("Proved optimal in {metric}", metric = translate(metric.name())));
        let (tone, headline) = match outcome.status {
            Status::Solved if let Some(proof) = &proof => (Tone::Success, proof.as_str()),
            Status::Solved if self.attempt.given().is_none() => (Tone::Success, tr!("Solved")),
            Status::Solved if self.found.is_some() => (Tone::Success, tr!("Shortened")),
            Status::Solved => (Tone::Plain, tr!("Nothing shorter was found")),
            Status::Unsolvable if is_from_start => (Tone::Error, tr!("Proved unsolvable")),
            Status::Unsolvable => (Tone::Warning, tr!("Proved unsolvable from here")),
            Status::Timeout => (Tone::Warning, tr!("Stopped by the time limit")),
            Status::Memory => (Tone::Warning, tr!("Stopped by the memory limit")),
            Status::Cancelled => (Tone::Plain, tr!("Stopped on request")),
            Status::Exhausted => (Tone::Warning, tr!("The method ran out")),
        };
        let detail = match (outcome.status, self.bounds(outcome)) {
            (Status::Unsolvable, _) => sentence(&reason),
            (Status::Exhausted, _) => format!("{reached}: {reason}"),
            (Status::Solved, _) => self.gains_text(best).unwrap_or(reached),
            (_, None) => reached,
            (_, Some(news)) if is_from_start => tr!("{reached}; {news}", reached, news),
            (_, Some(news)) => tr!("{reached}; from here, {news}", reached, news),
        };
        SearchSummary { tone, headline: headline.to_owned(), detail }
    }

    /// Every figure before and after, if the search has shortened a solution to `best`.
    fn gains_text(&self, best: Option<&ScoredSolution>) -> Option<String> {
        let (given, best) =
            self.attempt.given().zip(best).filter(|(given, best)| given.id != best.id)?;
        changes_text(&self.attempt.puzzle, given, best).map(sentence)
    }

    /// How far the search has come, and in what time.
    fn reached_text(&self, best: Option<&ScoredSolution>) -> String {
        let took = match self.elapsed().as_secs_f64() {
            seconds @ ..0.999 => tr!("{count}\u{a0}ms", count = (seconds * 1000.0).ceil()),
            seconds => tr!("{count}\u{a0}s", count = format!("{seconds:.1}")),
        };
        let game = self.attempt.puzzle.game();
        match best {
            Some(best) if best.solves() => tr!("{length} in {took}", length = best.length(), took),
            Some(best) => {
                let (progress, length) = (game.progress(best.score), best.length());
                tr!("{progress} with {length} in {took}", progress, length, took)
            }
            None => reword(game, &tr!("No solution after {took}", took)),
        }
    }
}

/// What the search tries to make fewest.
fn metric_of(attempt: &Attempt) -> Metric {
    match attempt.options.method {
        _ if !attempt.puzzle.game().has_pushes => Metric::Ops,
        _ if attempt.given().is_some() => attempt.options.metric.unwrap_or(Metric::Pushes),
        Method::OptimalMoves => Metric::Moves,
        _ => Metric::Pushes,
    }
}

/// The words that tell one run of a puzzle from another.
fn settings_text(attempt: &Attempt) -> String {
    let Attempt { puzzle, options, .. } = attempt;
    let name = attempt.given().map_or(method_label(options.method), |_| tr!("Shorten"));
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
    use engine::sokoban::{Direction, Level};
    use engine::{Options, Origin, Stop};

    const RIGHT: Move = Move::Sokoban(Direction::Right);

    /// An `optimal-moves` search of a level that three steps to the right solve.
    fn search_after(prefix: &[Move]) -> RunningSearch {
        let puzzle = "#######\n#@ $ .#\n#######".parse::<Level>().unwrap().into();
        let options = Options { method: Method::OptimalMoves, ..Options::default() };
        let attempt = Attempt::solve(&puzzle, prefix, &options).unwrap();
        RunningSearch::start(
            0,
            attempt,
            None,
            Cause::Request,
            &mut Runs::default(),
            &mut Tasks::default(),
        )
    }

    #[test]
    fn a_stopped_proof_gives_its_solution_and_bounds_but_no_claim() {
        let search = search_after(&[]);
        for stop in [Stop::Timeout, Stop::Memory, Stop::Cancelled] {
            let outcome =
                Outcome::unproved(stop, Metric::Moves, 2, Some(3)).with_moves(vec![RIGHT; 3]);
            let best = search.attempt.last_solution(&outcome).unwrap();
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
        let best = search_after(&[]).attempt.last_solution(&whole).unwrap();
        assert_eq!(best.provenance.optimal, Some(Metric::Moves));
        let rest = Outcome::proved(vec![RIGHT; 2], Metric::Moves);
        let best = search_after(&[RIGHT]).attempt.last_solution(&rest).unwrap();
        assert_eq!(
            (best.provenance.optimal, best.provenance.origin),
            (None, Origin::FoundFromHere)
        );
    }
}
