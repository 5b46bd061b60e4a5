//! A board that is fetched from a contest server, and the answers submitted to it by hand.

use engine::rotation::Board;
use engine::{Puzzle, Score, ops};

use super::{Credentials, open_board};
use crate::contest::{Client, ClientError};
use crate::task::{self, Role, Task};
use crate::window::session::{Notice, Request, Session};

#[derive(Default)]
pub struct ManualContest {
    fetched: Option<FetchedBoard>,
    /// There is one request at a time, so that answers arrive in order.
    request: Option<Task<Reply>>,
}

pub struct FetchedBoard {
    /// The server's address, without any secret.
    pub address: String,
    /// The score of the last answer that the server took.
    pub submitted: Option<Score>,
    client: Client,
    puzzle: Puzzle,
}

enum Reply {
    Board(Box<Client>, Result<Board, ClientError>),
    /// With the revision number that the server gave the answer, if its protocol has those.
    Answer(Score, Result<Option<u64>, ClientError>),
}

impl ManualContest {
    /// The fetched board, while it is shown.
    pub fn fetched(&self, session: &Session) -> Option<&FetchedBoard> {
        self.fetched.as_ref().filter(|fetched| session.puzzle() == Some(&fetched.puzzle))
    }

    pub fn is_waiting(&self) -> bool {
        self.request.is_some()
    }

    pub fn fetch(&mut self, credentials: &Credentials, session: &mut Session) {
        match credentials.client() {
            Ok(client) => {
                self.request = Some(session.tasks.start("fetch", Role::Helper, move |_| {
                    Reply::Board(client.clone().into(), client.fetch().result)
                }));
                session.tell(Notice::plain(tr!("Fetching the board…")));
            }
            Err(error) => session.tell(not_fetched(&error)),
        }
    }

    pub fn submit(&mut self, even_if_worse: bool, session: &mut Session) {
        let (Some(fetched), Some(view), None) =
            (self.fetched(session), session.view(), &self.request)
        else {
            return;
        };
        let moves = view.timeline().moves();
        let Ok(score) = fetched.puzzle.score(moves) else { return };
        let is_better = fetched.submitted.is_none_or(|last| score.rank(None) < last.rank(None));
        if !is_better && !even_if_worse {
            let text =
                tr!("This is no better than what was submitted, and the last answer counts.");
            let notice =
                Notice::warning(text).offering(tr!("Submit anyway"), Request::SubmitAnyway);
            return session.tell(notice);
        }
        let (client, ops) = (fetched.client.clone(), ops(moves));
        self.request = Some(session.tasks.start("submit", Role::Writer, move |_| {
            Reply::Answer(score, client.submit(&ops).result)
        }));
        session.tell(Notice::plain(tr!("Submitting…")));
    }

    pub fn tick(&mut self, session: &mut Session) {
        let Some(Ok(reply)) = task::poll(&mut self.request, drop) else { return };
        match reply {
            Reply::Board(client, Ok(board)) => {
                let (address, puzzle) = (session.settings.contest_url.clone(), Puzzle::from(board));
                session.contest_board = Some(puzzle.clone());
                open_board(puzzle.clone(), session);
                self.fetched =
                    Some(FetchedBoard { address, submitted: None, client: *client, puzzle });
            }
            Reply::Board(_, Err(error)) => session.tell(not_fetched(&error)),
            Reply::Answer(score, Ok(revision)) => {
                let Some(fetched) = &mut self.fetched else { return };
                fetched.submitted = Some(score);
                let (pairs, ops) = (score.placed, fetched.puzzle.game().length(score));
                session.tell(Notice::success(match revision {
                    Some(revision) => tr!(
                        "Accepted as revision {revision}: {pairs} pairs, {ops}.",
                        revision,
                        pairs,
                        ops
                    ),
                    None => tr!("Accepted: {pairs} pairs, {ops}.", pairs, ops),
                }));
            }
            Reply::Answer(_, Err(error)) => {
                session.tell(Notice::error(match error.may_have_landed() {
                    true => tr!("The answer may or may not have arrived: {error}.", error),
                    false => tr!("The answer was not accepted: {error}.", error),
                }));
                session.ask(Request::CancelClosing);
            }
        }
    }
}

fn not_fetched(error: &ClientError) -> Notice {
    let text = tr!("No board was fetched: {error}.", error);
    match error {
        ClientError::Closed => {
            Notice::warning(text).offering(tr!("Wait and play it"), Request::PlayMatch)
        }
        _ => Notice::error(text),
    }
}
