//! A board from a contest server, and the answers submitted to it by hand. The token stays in memory.

use url::Url;

use super::background::BackgroundTask;
use super::document::DocumentSource;
use super::{Command, Credentials, Document, Mode, Notice, Workspace};
use crate::collection::Entry;
use crate::contest::{Client, ClientError};
use crate::puzzle::{Puzzle, Score, ops};
use crate::rotation::Board;

/// The match whose board was last fetched.
pub(crate) struct Contest {
    /// The server's address, without any secret.
    pub address: String,
    /// The score of the answer that stands.
    pub submitted: Option<Score>,
    client: Client,
    puzzle: Puzzle,
}

/// What a request brings back. There is one at a time, so that answers arrive in order.
pub(super) enum Reply {
    Board(Box<Client>, Result<Board, ClientError>),
    Revision(Score, Result<Option<u64>, ClientError>),
}

/// `address` without the parts that can hold a secret: the user, the password, the query and the
/// fragment. Nothing is kept of text that is no address.
pub(super) fn public_part(address: &str) -> String {
    let scheme = if address.contains("://") { "" } else { "http://" };
    let Ok(mut url) = Url::parse(&format!("{scheme}{}", address.trim())) else {
        return String::new();
    };
    url.set_query(None);
    url.set_fragment(None);
    url.set_password(None).and(url.set_username("")).map_or(String::new(), |()| url.into())
}

impl Workspace {
    /// The match, while its board is shown.
    pub fn contest(&self) -> Option<&Contest> {
        let puzzle = self.view.as_ref()?.puzzle();
        self.contest.as_ref().filter(|contest| contest.puzzle == *puzzle)
    }

    pub(super) fn is_contest_board(&self, puzzle: &Puzzle) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.puzzle == *puzzle)
    }

    /// As they were last given, or else with the address that was.
    pub fn credentials(&self) -> Credentials {
        let url = if self.credentials.url.is_empty() {
            &self.settings.contest_url
        } else {
            &self.credentials.url
        };
        Credentials { url: url.clone(), ..self.credentials.clone() }
    }

    pub fn is_waiting_for_server(&self) -> bool {
        self.server_call.is_some()
    }

    pub(super) fn note_credentials(&mut self, credentials: Credentials) {
        self.settings.contest_url = public_part(&credentials.url);
        self.credentials = credentials;
    }

    pub(super) fn fetch(&mut self) {
        let Credentials { url, token, question, .. } = &self.credentials;
        let client = match Client::new(url, Some(token), Some(question)) {
            Ok(client) => client,
            Err(error) => {
                return self.tell(Notice::error(tr!("No board was fetched: {error}.", error)));
            }
        };
        let fetch = move || Reply::Board(client.clone().into(), client.fetch().result);
        self.server_call = Some(BackgroundTask::start(&self.waker, fetch));
        self.tell(Notice::plain(tr!("Fetching the board…")));
    }

    pub(super) fn submit(&mut self, even_if_worse: bool) {
        if self.is_in_match() && self.shows_match_board() {
            return self.offer_to_match();
        }
        let (Some(contest), Some(view), None) = (self.contest(), &self.view, &self.server_call)
        else {
            return;
        };
        let moves = view.timeline().moves();
        let Ok(score) = contest.puzzle.score(moves) else { return };
        if let Some(standing) = contest.submitted
            && score.rank(None) >= standing.rank(None)
            && !even_if_worse
        {
            let text =
                tr!("This is no better than what was submitted, and the last answer counts.");
            let anyway = Command::Submit { even_if_worse: true };
            return self.tell(Notice::warning(text).offering(tr!("Submit anyway"), anyway));
        }
        let (sender, ops) = (contest.client.clone(), ops(moves));
        let submit = move || Reply::Revision(score, sender.submit(&ops).result);
        self.server_call = Some(BackgroundTask::start(&self.waker, submit));
        self.tell(Notice::plain(tr!("Submitting…")));
    }

    pub(super) fn follow_server_call(&mut self) {
        let Some(reply) = self.server_call.as_ref().and_then(BackgroundTask::finished) else {
            return;
        };
        self.server_call = None;
        match reply {
            Ok(Reply::Board(client, reply)) => self.take_board(*client, reply),
            Ok(Reply::Revision(score, reply)) => self.take_revision(score, reply),
            Err(failure) => self.tell(Notice::error(failure)),
        }
    }

    fn take_board(&mut self, client: Client, reply: Result<Board, ClientError>) {
        let puzzle = match reply {
            Ok(board) => Puzzle::from(board),
            Err(error @ ClientError::Closed) => {
                let notice = Notice::warning(tr!("No board was fetched: {error}.", error));
                return self.tell(notice.offering(tr!("Wait and play it"), Command::PlayMatch));
            }
            Err(error) => {
                return self.tell(Notice::error(tr!("No board was fetched: {error}.", error)));
            }
        };
        let address = self.settings.contest_url.clone();
        self.contest = Some(Contest { address, submitted: None, client, puzzle: puzzle.clone() });
        self.open_contest_board(puzzle);
    }

    pub(super) fn open_contest_board(&mut self, puzzle: Puzzle) {
        self.notice = None;
        self.replace(Document::new(
            DocumentSource::Text(msg!("Contest board").into()),
            Entry::new(puzzle).into(),
        ));
        self.enter(Mode::Study);
    }

    fn take_revision(&mut self, score: Score, reply: Result<Option<u64>, ClientError>) {
        let notice = match (reply, &mut self.contest) {
            (Ok(revision), Some(contest)) => {
                contest.submitted = Some(score);
                let (pairs, ops) = (score.placed, contest.puzzle.game().length(score));
                Notice::success(match revision {
                    Some(revision) => tr!(
                        "Accepted as revision {revision}: {pairs} pairs, {ops}.",
                        revision,
                        pairs,
                        ops
                    ),
                    None => tr!("Accepted: {pairs} pairs, {ops}.", pairs, ops),
                })
            }
            (Ok(_), None) => return,
            (Err(error), _) if error.may_have_landed() => {
                Notice::error(tr!("The answer may or may not have arrived: {error}.", error))
            }
            (Err(error), _) => Notice::error(tr!("The answer was not accepted: {error}.", error)),
        };
        self.tell(notice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_address_keeps_its_scheme_and_loses_its_secrets() {
        for (given, saved) in [
            ("https://team:s3cret@example.org/", "https://example.org/"),
            (
                " HTTPS://team:s3@cret@example.org:8443/a?token=s3cret#b",
                "https://example.org:8443/a",
            ),
            ("https://example.org/@final/", "https://example.org/@final/"),
            ("team:s3cret@[::1]:80", "http://[::1]/"),
            ("https://team:s3/cret@example.org/", ""),
        ] {
            assert_eq!(public_part(given), saved);
        }
    }
}
