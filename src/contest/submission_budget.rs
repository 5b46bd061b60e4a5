//! When to submit. Times are counted from the start of the match, and answers are known only by
//! their length, since every one is complete.

use std::time::Duration;

use super::{ClientError, MAX_SUBMISSIONS};

/// Submissions kept back for the final answer and its retries.
const RESERVE: u64 = 5;
const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const LONGEST_BACKOFF: Duration = Duration::from_secs(1);
const LEAST_MARGIN: Duration = Duration::from_millis(400);
const MAX_MARGIN: Duration = Duration::from_secs(5);

/// What the server has, what has been spent, and so when to send again.
#[derive(Debug)]
pub(super) struct SubmissionBudget {
    pub end: Duration,
    /// When the search stops, leaving time to deliver its answer.
    pub search_end: Duration,
    /// The length of the last answer that the server accepted.
    pub standing: Option<usize>,
    /// The length of the longest answer that timed out: it may yet land, on top of a better one.
    stray: Option<usize>,
    /// Submissions that the server has counted, or may have.
    used: u64,
    last_reply: Duration,
    /// The wait before a retry; zero after a success.
    backoff: Duration,
}

impl SubmissionBudget {
    pub fn new(end: Duration) -> Self {
        let search_end = end.saturating_sub((end / 8).clamp(LEAST_MARGIN, MAX_MARGIN));
        let (last_reply, backoff) = Default::default();
        Self { end, search_end, standing: None, stray: None, used: 0, last_reply, backoff }
    }

    /// The last safe moment to send the best answer again, over any stray one.
    fn last_call(&self) -> Duration {
        self.search_end + (self.end - self.search_end) / 2
    }

    /// When to send an answer of length `best`, or `None` if the server is sure to keep it.
    /// `is_final` says that no better one will come.
    pub fn due(&self, best: usize, is_final: bool) -> Option<Duration> {
        let retry = self.last_reply + self.backoff;
        if self.standing == Some(best) {
            return self.stray.filter(|&stray| stray > best).map(|_| retry.max(self.last_call()));
        }
        let spare = (MAX_SUBMISSIONS - RESERVE).saturating_sub(self.used) as u32;
        Some(match spare {
            _ if is_final => retry,
            0 => retry.max(self.search_end),
            _ if self.standing.is_none() || !self.backoff.is_zero() => retry,
            _ => retry + self.search_end.saturating_sub(self.last_reply) / (spare + 1),
        })
    }

    /// How long to wait for the reply to a request sent `now`, so that a slow one leaves room for
    /// the final answer and a slow final answer leaves room for one more try.
    pub fn timeout(&self, now: Duration) -> Duration {
        match [self.search_end, self.last_call()].into_iter().find(|&limit| now < limit) {
            Some(limit) => (limit - now).max(LEAST_MARGIN / 2),
            None => MAX_MARGIN,
        }
    }

    /// Takes note of the reply to an answer of `length` that was sent at `sent`.
    pub fn record(
        &mut self,
        length: usize,
        reply: &Result<u64, ClientError>,
        sent: Duration,
        now: Duration,
    ) {
        self.last_reply = now;
        self.backoff = (2 * self.backoff).clamp(FIRST_BACKOFF, LONGEST_BACKOFF);
        match reply {
            Ok(revision) => {
                self.used = self.used.saturating_add(1).max(*revision);
                (self.standing, self.backoff) = (Some(length), Duration::ZERO);
                self.stray = self.stray.filter(|_| sent < self.last_call());
            }
            Err(ClientError::TimedOut) => {
                self.used = self.used.saturating_add(1);
                (self.stray, self.backoff) = (self.stray.max(Some(length)), FIRST_BACKOFF);
            }
            Err(ClientError::Dropped(_) | ClientError::BadReply(_)) => {
                self.used = self.used.saturating_add(1);
            }
            Err(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATCH: Duration = Duration::from_secs(300);

    /// The times of the submissions when a better answer is always at hand.
    fn submissions(reply: impl Fn(u64) -> Result<u64, ClientError>) -> Vec<Duration> {
        let (mut budget, mut times) = (SubmissionBudget::new(MATCH), Vec::new());
        for length in (0..1000).rev() {
            let now = budget.due(length, false).unwrap();
            times.push(now);
            if now >= budget.search_end {
                break;
            }
            budget.record(length, &reply(times.len() as u64), now, now);
        }
        times
    }

    #[test]
    fn the_first_answer_goes_at_once_and_the_rest_are_spread_over_the_match() {
        let times = submissions(Ok);
        assert_eq!((times[0], times.len()), (Duration::ZERO, 26));
        assert!(times.windows(2).all(|two| two[1] - two[0] > Duration::from_secs(11)));
        assert_eq!(times[25], MATCH - MAX_MARGIN);
    }

    #[test]
    fn lost_replies_and_a_teammate_do_not_use_up_the_reserve() {
        assert_eq!(submissions(|_| Err(ClientError::Dropped(String::new()))).len(), 26);
        assert_eq!(submissions(|count| Ok(count + 20)).len(), 6);
    }

    #[test]
    fn the_best_answer_is_sent_again_over_one_that_timed_out() {
        let (mut budget, early) = (SubmissionBudget::new(MATCH), Duration::from_secs(9));
        budget.record(50, &Err(ClientError::TimedOut), early, early);
        budget.record(50, &Ok(1), early, early);
        assert_eq!(budget.due(50, true), None);
        budget.record(40, &Ok(2), early, early);
        let again = budget.due(40, true).unwrap();
        assert!(budget.search_end < again && again < MATCH);
        budget.record(40, &Ok(4), again, again);
        assert_eq!(budget.due(40, true), None);
    }
}
