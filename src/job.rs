//! A task that runs one search, ours or a user's own solver's. The window, the command line and the contest client all use it.

use std::time::Duration;

use engine::{
    Attempt, Describe, Find, Move, Objective, Options, Outcome, Progress, Puzzle, SolveError, State,
};

use crate::external;
use crate::task::{self, Failure, Role, Task, TaskState, Tasks, Worker};

type SearchResult = Result<Outcome<Move>, SolveError>;

/// What a job sends to its owner. Every answer has been replayed.
#[derive(Debug)]
pub(crate) enum Event {
    /// A complete answer, better than every earlier one.
    Improved(Vec<Move>),
    /// The last event.
    Finished(SearchResult),
}

/// A running search. Dropping it cancels the search without waiting.
#[derive(Debug)]
pub(crate) struct Job(Task<SearchResult, Vec<Move>>);

impl Job {
    pub fn start(puzzle: Puzzle, state: State, objective: Objective, options: Options) -> Self {
        let work = search(puzzle, state, objective, options, |_, _| {});
        Self(Task::start("search", Role::Search, None, work))
    }

    /// Starts it among `tasks`. The search's own threads call `watch` with each position and
    /// footprint, so none is missed while the owner sleeps.
    pub fn start_in(
        tasks: &mut Tasks,
        attempt: &Attempt,
        watch: impl Fn(Find<State, Move>, &TaskState) + Send + Sync + 'static,
    ) -> Self {
        let Attempt { puzzle, start, objective, options, .. } = attempt.clone();
        Self(tasks.start("search", Role::Search, search(puzzle, start, objective, options, watch)))
    }

    /// Has the shell `command` solve the puzzle of `attempt`, from where that starts. The moves that it
    /// ends with are legal, but may fall short.
    pub fn start_command_in(tasks: &mut Tasks, attempt: &Attempt, command: String) -> Self {
        let Attempt { puzzle, start, options, .. } = attempt.clone();
        Self(tasks.start("solver", Role::Supervisor, move |worker| {
            let rest = Puzzle::read_state(&puzzle.write_state(&start, false));
            let rest = rest.ok_or(SolveError::WrongState)?;
            let limit = options.time.unwrap_or(puzzle.game().default_time);
            let on_solution = |moves: &[Move]| worker.send(moves.to_vec());
            let report =
                external::run(&command, &rest, limit, &|| worker.is_cancelled(), on_solution);
            Ok(report.into_outcome(worker.is_cancelled()))
        }))
    }

    /// The next event, if one comes within `patience`. After `Finished` there is none.
    pub fn next_event(&self, patience: Duration) -> Option<Event> {
        Some(match self.0.next_event(patience)? {
            task::Event::Update(moves) => Event::Improved(moves),
            task::Event::Finished(result) => Event::Finished(match result {
                Ok(result) => result,
                Err(Failure::NoThread(cause)) => Err(SolveError::Threads(cause)),
                Err(Failure::Panic(cause)) => Err(SolveError::Internal(cause.describe())),
            }),
        })
    }

    /// Asks the search to finish now with the best it has.
    pub fn cancel(&self) {
        self.0.state().cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.state().is_cancelled()
    }

    pub fn elapsed(&self) -> Duration {
        self.0.state().elapsed()
    }

    pub fn progress(&self) -> Progress {
        self.0.state().progress()
    }
}

fn search(
    puzzle: Puzzle,
    state: State,
    objective: Objective,
    options: Options,
    watch: impl Fn(Find<State, Move>, &TaskState) + Send + Sync,
) -> impl FnOnce(&Worker<'_, Vec<Move>>) -> SearchResult + Send {
    move |worker| {
        let observer = |find: Find<State, Move>| match find {
            Find::Answer(moves) => {
                worker.monitor().note_advance();
                worker.send(moves);
            }
            find => watch(find, worker.state),
        };
        puzzle.search(&state, &objective, &options, worker.monitor(), &observer)
    }
}
