//! Where this machine's own answers come from in a match: our search, and the team's own solver.

use std::time::Duration;

use engine::reading::one_line;
use engine::rotation::format::json;
use engine::{Describe, Message, Move, Objective, Options, Puzzle, from_ops};

use crate::external::{ExternalSolver, Output};
use crate::job::{Event, Job};

pub(super) enum News {
    /// A source's name, and its answer, which has yet to be replayed.
    Answer(Message, Vec<Move>),
    /// The same, for an answer that our search has proved shortest.
    Optimal(Message, Vec<Move>),
    Warning(Message),
}

#[derive(Default)]
pub(super) struct Sources {
    pub job: Option<Job>,
    pub solver: Option<(String, Puzzle, ExternalSolver)>,
}

impl Sources {
    /// Starts our search, and cancels any that is under way.
    pub fn search(&mut self, puzzle: &Puzzle, options: &Options, time: Duration) {
        let options = Options { time: Some(time), ..options.clone() };
        self.job = Some(Job::start(puzzle.clone(), puzzle.start(), Objective::Solve, options));
    }

    /// Starts the team's solver.
    pub fn run(&mut self, command: &str, puzzle: &Puzzle, time: Duration) -> Result<(), Message> {
        let solver = ExternalSolver::start(command, puzzle, time)
            .map_err(|error| message!("{command} cannot start: {error}", command, error))?;
        self.solver = Some((command.to_owned(), puzzle.clone(), solver));
        Ok(())
    }

    /// News from our own search comes before news from the team's solver.
    pub fn next_news(&mut self) -> Option<News> {
        self.news_of_search().or_else(|| self.news_of_solver())
    }

    fn news_of_search(&mut self) -> Option<News> {
        let event = self.job.as_ref()?.next_event(Duration::ZERO)?;
        self.job.take_if(|_| matches!(event, Event::Finished(_)));
        let source = message!("this machine");
        Some(match event {
            Event::Improved(moves) => News::Answer(source, moves),
            Event::Finished(Ok(end)) if end.optimal.is_some() => News::Optimal(source, end.moves),
            Event::Finished(Ok(end)) => News::Answer(source, end.moves),
            Event::Finished(Err(error)) => News::Warning(error.describe()),
        })
    }

    fn news_of_solver(&mut self) -> Option<News> {
        let (command, _, solver) = self.solver.as_mut()?;
        match solver.next_output(Duration::ZERO) {
            Output::Silence => None,
            Output::Answer(line, _) => {
                Some(match json::parse(&line).and_then(|it| json::ops(&it)) {
                    Ok(ops) => News::Answer(one_line(command).describe(), from_ops(ops)),
                    Err(cause) => {
                        News::Warning(message!("{file}: {cause}", file = *command, cause))
                    }
                })
            }
            Output::Ended => {
                let (command, puzzle, solver) = self.solver.take()?;
                let remains = solver.finish();
                let mut texts = remains.files.iter().map(|file| file.text.as_bytes());
                if let Some(moves) = texts.find_map(|text| puzzle.read_answer(text).ok()) {
                    return Some(News::Answer(one_line(&command).describe(), moves));
                }
                let (status, words) = (remains.failure?, remains.last_words(&puzzle));
                let warning =
                    message!("{command} ended with {status}{words}", command, status, words);
                Some(News::Warning(warning))
            }
        }
    }
}
