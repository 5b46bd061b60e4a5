//! Where this machine's own answers come from in a match: our search, and the team's own solver.

use std::time::Duration;

use engine::reading::one_line;
use engine::rotation::Board;
use engine::rotation::format::json;
use engine::{Describe, Message, Move, Objective, Options, Puzzle, from_ops};

use super::warning::MatchWarning;
use crate::external::{ExternalSolver, Output};
use crate::job::{Event, Job};

pub(super) enum News {
    /// A source's name, and its answer, which has yet to be replayed.
    Answer(Message, Vec<Move>),
    /// Our search has proved its last answer shortest.
    Proved,
    Warning(MatchWarning),
}

#[derive(Default)]
pub(super) struct Sources {
    pub job: Option<Job>,
    pub solver: Option<(String, ExternalSolver)>,
    news: Vec<News>,
}

impl Sources {
    /// Starts our search, and cancels any that is under way.
    pub fn search(&mut self, puzzle: &Puzzle, options: &Options, time: Duration) {
        let options = Options { time: Some(time), ..options.clone() };
        self.job = Some(Job::start(puzzle.clone(), puzzle.start(), Objective::Solve, options));
    }

    pub fn run(&mut self, command: &str, board: &Board, time: Duration) {
        match ExternalSolver::start(command, board, time) {
            Ok(solver) => self.solver = Some((command.to_owned(), solver)),
            Err(error) => {
                let warning = MatchWarning::SolverNotStarted(command.to_owned(), error.to_string());
                self.news.push(News::Warning(warning));
            }
        }
    }

    /// News from our own search comes before news from the team's solver.
    pub fn next_news(&mut self) -> Option<News> {
        self.follow_job();
        if self.news.is_empty() {
            self.follow_solver();
        }
        (!self.news.is_empty()).then(|| self.news.remove(0))
    }

    fn follow_job(&mut self) {
        while let Some(event) = self.job.as_ref().and_then(|job| job.next_event(Duration::ZERO)) {
            let answer = |moves: Vec<Move>| News::Answer(message!("this machine"), moves);
            self.job.take_if(|_| matches!(event, Event::Finished(_)));
            match event {
                Event::Improved(moves) => self.news.push(answer(moves)),
                Event::Finished(Ok(outcome)) => {
                    self.news.push(answer(outcome.moves));
                    self.news.extend(outcome.optimal.map(|_| News::Proved));
                }
                Event::Finished(Err(error)) => {
                    self.news.push(News::Warning(MatchWarning::SearchFailed(error)))
                }
            }
        }
    }

    fn follow_solver(&mut self) {
        let Some((command, solver)) = &mut self.solver else { return };
        match solver.next_output(Duration::ZERO) {
            Output::Silence => {}
            Output::Answer(line, _) => {
                self.news.push(match json::parse(&line).and_then(|it| json::ops(&it)) {
                    Ok(ops) => News::Answer(one_line(command).describe(), from_ops(ops)),
                    Err(error) => {
                        News::Warning(MatchWarning::UnreadableAnswer(command.clone(), error))
                    }
                })
            }
            Output::Closed => {
                if let Some(status) = solver.failure() {
                    let warning =
                        MatchWarning::SolverFailed(command.clone(), status, solver.last_words());
                    self.news.push(News::Warning(warning));
                }
                self.solver = None;
            }
        }
    }
}
