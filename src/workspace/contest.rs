//! A board from a contest server, and the answers submitted to it. The token stays in memory.

use super::background::BackgroundTask;
use super::document::DocumentSource;
use super::{Command, Credentials, Document, Mode, Notice, Workspace};
use crate::collection::Entry;
use crate::contest::{Client, ClientError, Problem};
use crate::puzzle::{Puzzle, Score, ops};

/// The match whose board was last fetched.
pub(crate) struct Contest {
    /// The server's address, without any secret.
    pub address: String,
    /// The revision and the score of the answer that stands.
    pub submitted: Option<(u64, Score)>,
    client: Client,
    puzzle: Puzzle,
}

/// What a request brings back. There is one at a time, so that answers arrive in order.
pub(super) enum Reply {
    Board(Client, Result<Problem, ClientError>),
    Revision(Score, Result<u64, ClientError>),
}

/// `url` without the parts that can hold a secret: its query, and a user's name and password.
fn public_part(url: &str) -> String {
    let url = url.trim().split(['?', '#']).next().unwrap_or_default();
    url.rsplit('@').next().unwrap_or_default().to_owned()
}

impl Workspace {
    /// The match, while its board is shown.
    pub fn contest(&self) -> Option<&Contest> {
        let puzzle = self.view.as_ref()?.puzzle();
        self.contest.as_ref().filter(|contest| contest.puzzle == *puzzle)
    }

    pub fn is_waiting_for_server(&self) -> bool {
        self.server_call.is_some()
    }

    pub(super) fn fetch(&mut self, Credentials { url, token }: &Credentials) {
        let client = match Client::new(url, Some(token)) {
            Ok(client) => client,
            Err(error) => {
                return self.tell(Notice::error(format!("No board was fetched: {error}.")));
            }
        };
        self.settings.contest_url = public_part(url);
        let fetch = move || Reply::Board(client.clone(), client.fetch());
        self.server_call = Some(BackgroundTask::start(&self.waker, fetch));
        self.tell(Notice::plain("Fetching the board…"));
    }

    pub(super) fn submit(&mut self, even_if_worse: bool) {
        let (Some(contest), Some(view), None) = (self.contest(), &self.view, &self.server_call)
        else {
            return;
        };
        let moves = view.timeline().moves();
        let Ok(score) = contest.puzzle.score(moves) else { return };
        if let Some((revision, standing)) = contest.submitted
            && score.rank(None) >= standing.rank(None)
            && !even_if_worse
        {
            let text =
                format!("This is no better than revision {revision}, and the last answer counts.");
            let anyway = Command::Submit { even_if_worse: true };
            return self.tell(Notice::warning(text).offering("Submit anyway", anyway));
        }
        let (sender, ops) = (contest.client.clone(), ops(moves));
        let submit = move || Reply::Revision(score, sender.submit(&ops));
        self.server_call = Some(BackgroundTask::start(&self.waker, submit));
        self.tell(Notice::plain("Submitting…"));
    }

    pub(super) fn follow_server_call(&mut self) {
        let Some(reply) = self.server_call.as_ref().and_then(BackgroundTask::finished) else {
            return;
        };
        self.server_call = None;
        match reply {
            Ok(Reply::Board(client, reply)) => self.take_board(client, reply),
            Ok(Reply::Revision(score, reply)) => self.take_revision(score, reply),
            Err(failure) => self.tell(Notice::error(failure)),
        }
    }

    fn take_board(&mut self, client: Client, reply: Result<Problem, ClientError>) {
        let puzzle = match reply {
            Ok(problem) => Puzzle::from(problem.board),
            Err(error) => {
                return self.tell(Notice::error(format!("No board was fetched: {error}.")));
            }
        };
        let collection = Entry::new(puzzle.clone()).into();
        let address = self.settings.contest_url.clone();
        self.contest = Some(Contest { address, submitted: None, client, puzzle });
        self.notice = None;
        self.replace(Document::new(DocumentSource::Text("Contest board".into()), collection));
        self.enter(Mode::Study);
    }

    fn take_revision(&mut self, score: Score, reply: Result<u64, ClientError>) {
        let notice = match (reply, &mut self.contest) {
            (Ok(revision), Some(contest)) => {
                contest.submitted = Some((revision, score));
                let (pairs, ops) = (score.placed, contest.puzzle.game().length(score));
                Notice::success(format!("Accepted as revision {revision}: {pairs} pairs, {ops}."))
            }
            (Ok(_), None) => return,
            (Err(error @ (ClientError::Dropped(_) | ClientError::TimedOut)), _) => {
                Notice::error(format!("The answer may or may not have arrived: {error}."))
            }
            (Err(error), _) => Notice::error(format!("The answer was not accepted: {error}.")),
        };
        self.tell(notice);
    }
}
