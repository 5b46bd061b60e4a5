//! What the library keeps about a match under way, so that a restarted window can rejoin it. No token
//! is among it.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Credentials, LiveMatch};
use crate::window::session::{MatchSettings, Session};

const MEMO: &str = "match";
/// The match is stored again once its end has moved by more than this.
const TOLERATED_DRIFT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredMatch {
    /// The server's address, without any secret.
    pub address: String,
    pub question: String,
    pub settings: MatchSettings,
    /// By this machine's clock. While the start is unknown, it is the earliest that it can be.
    ends_at: SystemTime,
}

impl StoredMatch {
    /// The match that an earlier window was playing, unless it is over.
    pub fn recall(session: &mut Session) -> Option<Self> {
        let stored = session.library.recall::<Self>(MEMO)?;
        (stored.settings.is_sound() && stored.time_left().is_some()).then_some(stored)
    }

    /// None once the match is over.
    pub fn time_left(&self) -> Option<Duration> {
        self.ends_at.duration_since(SystemTime::now()).ok()
    }

    /// With the tokens left for the user to give.
    pub fn credentials(&self) -> Credentials {
        let (url, question) = (self.address.clone(), self.question.clone());
        Credentials { url, question, ..Credentials::default() }
    }

    /// Keeps `stored` and the library in step with the match.
    pub fn follow(
        stored: &mut Option<Self>,
        live: &LiveMatch,
        question: &str,
        session: &mut Session,
    ) {
        let status = &live.status;
        if status.is_over {
            if stored.take().is_some() {
                session.library.set_memo(MEMO, String::new());
            }
            return;
        }
        let countdown = Duration::try_from_secs_f64(status.countdown.unwrap_or(0.0));
        let to_come = if status.puzzle.is_some() { Duration::ZERO } else { status.length };
        let left = countdown.unwrap_or_default().saturating_add(to_come);
        let Some(ends_at) = SystemTime::now().checked_add(left) else { return };
        let drift = |old: &Self| old.time_left().unwrap_or_default().abs_diff(left);
        if stored.as_ref().is_none_or(|old| drift(old) > TOLERATED_DRIFT) {
            let (address, settings) = (live.address.clone(), session.settings.match_day.clone());
            let new = Self { address, question: question.to_owned(), settings, ends_at };
            session.library.remember(MEMO, stored.insert(new));
        }
    }
}
