//! Decides which request to make when, so that the server ends with the best answer.
//!
//! The last answer counts. So each submission carries the best answer known when it leaves, and the
//! best is sent again whenever a worse one may have landed on top of it, or the server may have lost
//! it. Times are seconds on a steady clock of the caller's.

use std::time::SystemTime;

use engine::{Message, Score};

use super::MAX_SUBMISSIONS;
use super::clock::MatchClock;
use super::protocol::{ClientError, Reply, ReplyNotes};

/// The pause between requests for the board just before the start.
const POLL: f64 = 0.15;
/// The pause between them while the announced start is still far off.
const SLOW_POLL: f64 = 2.0;
/// The pause between them during the match, when they show whether the server is still there.
const HEARTBEAT: f64 = 0.5;
/// A request for the board that takes longer is made again meanwhile.
const FETCH_PATIENCE: f64 = 2.0;
/// The longest that a submission's reply is waited for before another may leave.
const SUBMIT_PATIENCE: f64 = 10.0;
const FIRST_BACKOFF: f64 = 0.1;
const LONGEST_BACKOFF: f64 = 1.0;
/// The search ends an eighth of the match before its end, within these bounds.
const MARGINS: (f64, f64) = (0.4, 5.0);
/// The submissions that may be spent at the start.
const BURST: f64 = 5.0;
/// The submissions that are kept for the time after the search.
const RESERVE: f64 = 8.0;
/// A server that says for so long that the match is closed is believed. It may show the board a
/// moment before it takes answers.
const CLOSED_PATIENCE: f64 = 1.5;
/// A server that has never replied is given up on after so many lengths of a match.
const MATCHES_OF_SILENCE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Request {
    pub sent: f64,
    /// The score of the answer to submit. A request without one asks for the board.
    pub answer: Option<Score>,
}

/// The last answer that the server is known to have taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Held {
    pub score: Score,
    pub revision: Option<u64>,
    sent: f64,
    replied: f64,
}

#[derive(Debug, Default)]
pub(super) struct Submitter {
    pub clock: MatchClock,
    pub best: Option<Score>,
    /// Whether the best answer is sent once more near the end even if nothing has gone wrong.
    pub confirms: bool,
    pub held: Option<Held>,
    /// Our submissions that the server has counted, or may have.
    pub used: u64,
    /// Why the latest request failed, if it did.
    pub trouble: Option<ClientError>,
    /// Why nothing more can be done.
    pub failure: Option<ClientError>,
    /// A relay takes any number of answers, and keeps the best.
    pub is_relayed: bool,
    /// The time that the server wants between two answers.
    pub answer_gap: f64,
    /// When that time will have passed.
    gap_ends: f64,
    in_flight: Vec<Request>,
    /// The first request that carried the answer that was submitted last.
    first_try: Option<Request>,
    /// Why the latest submission failed, if it did.
    refusal: Option<ClientError>,
    /// Submissions that failed but may have landed.
    strays: u64,
    /// The server may have lost what was sent before this time.
    doubted: f64,
    /// When the server last replied while it was known to hold the best answer.
    last_seen: f64,
    /// Whether some fault has made it less than certain which answer the server holds.
    is_suspect: bool,
    starts_at: Option<SystemTime>,
    has_replied: bool,
    /// Since when requests for the board, and submissions, have found the match closed.
    closed_since: [Option<f64>; 2],
    /// The reply times of the latest three accepted submissions.
    latencies: Vec<f64>,
    next_fetch: f64,
    retry_at: f64,
    backoff: f64,
    /// The end of the pause that `Retry-After` asked for.
    quiet_until: f64,
    stopped: Option<f64>,
}

impl Submitter {
    pub fn new(clock: MatchClock, confirms: bool) -> Self {
        let never = f64::NEG_INFINITY;
        Self { clock, confirms, doubted: never, last_seen: never, ..Self::default() }
    }

    pub fn end(&self) -> Option<f64> {
        self.clock.end()
    }

    /// The time that is kept for delivering the final answer: more where replies are slow, or where
    /// the final answer may have to wait out the gap after an earlier one.
    fn margin(&self) -> f64 {
        let mut latencies = self.latencies.clone();
        latencies.sort_by(f64::total_cmp);
        let usual = latencies.get(latencies.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        self.least_margin().max((1.5 * (usual + self.answer_gap)).min(self.clock.length() / 2.0))
    }

    /// The margin of a team-mate, who sees only the relay's quick replies.
    fn least_margin(&self) -> f64 {
        (self.clock.length() / 8.0).clamp(MARGINS.0, MARGINS.1)
    }

    /// When the searches should stop.
    pub fn search_end(&self) -> Option<f64> {
        Some(self.end()? - self.margin())
    }

    /// Takes an answer if it is the best yet, and says whether it is.
    pub fn offer(&mut self, score: Score) -> bool {
        let is_best = self.best.is_none_or(|best| score.rank(None) < best.rank(None));
        self.best = if is_best { Some(score) } else { self.best };
        is_best
    }

    /// Asks to finish now. The best answer still gets one try.
    pub fn stop(&mut self, now: f64) {
        self.stopped.get_or_insert(now);
    }

    /// Whether the server took the best answer, and has shown no sign of losing it.
    fn is_delivered(&self) -> bool {
        self.held.is_some_and(|held| Some(held.score) == self.best && held.sent >= self.doubted)
    }

    /// As [`is_delivered`](Self::is_delivered), except that a server which goes away just before
    /// the end is taken to have stopped with the match, not to have lost the answer.
    pub fn counts_as_delivered(&self) -> bool {
        let left_at_end = self.end().is_some_and(|end| self.last_seen > end - CLOSED_PATIENCE);
        self.is_delivered() || left_at_end && self.held.map(|held| held.score) == self.best
    }

    /// When the submitter stops trying, unless it has failed before.
    fn deadline(&self) -> f64 {
        self.stopped.into_iter().chain(self.end()).fold(f64::INFINITY, f64::min)
    }

    pub fn is_over(&self, now: f64) -> bool {
        let is_awaited = |it: &Request| it.answer == self.best && now < it.sent + SUBMIT_PATIENCE;
        let is_pending = self.owes_last_try() || self.in_flight.iter().any(is_awaited);
        self.failure.is_some() || now >= self.deadline() && (self.is_delivered() || !is_pending)
    }

    /// Whether a failed request is followed by another.
    pub fn will_retry(&self, now: f64) -> bool {
        self.failure.is_none() && now < self.deadline()
    }

    /// Why the best answer was not delivered, for a match that is over.
    pub fn cause_of_loss(&self) -> Option<ClientError> {
        let is_at_end = |time: f64| self.end().is_some_and(|end| time > end - MARGINS.0 / 2.0);
        let is_late = self.first_try.is_some_and(|request| is_at_end(request.sent));
        let was_taken = self.held.is_some_and(|held| Some(held.score) == self.best);
        match self.failure.as_ref().or(self.refusal.as_ref()).or(self.trouble.as_ref()) {
            cause if was_taken || self.best.is_none() => cause.cloned(),
            _ if self.is_untried() && !self.has_submissions_left() => {
                Some(ClientError::NoSubmissionsLeft)
            }
            Some(ClientError::Closed) => Some(ClientError::TooLate),
            _ if is_late => Some(ClientError::TooLate),
            cause => cause.cloned(),
        }
    }

    /// Whether the best answer has yet to be sent for the first time.
    fn is_untried(&self) -> bool {
        self.best != self.first_try.and_then(|request| request.answer)
    }

    fn owes_last_try(&self) -> bool {
        self.is_untried() && self.has_submissions_left()
    }

    fn has_submissions_left(&self) -> bool {
        self.is_relayed || self.used < MAX_SUBMISSIONS
    }

    /// The request to make now, if any.
    pub fn next_request(&mut self, now: f64) -> Option<Request> {
        if self.failure.is_some() {
            None
        } else if self.is_submission_due(now) {
            let request = Request { sent: now, answer: self.best };
            if self.is_untried() {
                self.first_try = Some(request);
            }
            (self.used, self.gap_ends) = (self.used + 1, now + self.answer_gap);
            self.in_flight.push(request);
            Some(request)
        } else if now >= self.next_fetch.max(self.quiet_until) && now < self.deadline() {
            self.next_fetch = now + FETCH_PATIENCE;
            Some(Request { sent: now, answer: None })
        } else {
            None
        }
    }

    fn is_submission_due(&self, now: f64) -> bool {
        let (Some(end), Some(_)) = (self.end(), self.best) else { return false };
        if now < self.gap_ends {
            return false;
        } else if now >= self.deadline() {
            return self.owes_last_try();
        } else if self.would_block_final_answer(now, end) {
            return false;
        }
        let patience = |it: &Request| ((end - it.sent) / 3.0).clamp(FIRST_BACKOFF, SUBMIT_PATIENCE);
        let is_overtaken = |it: &Request| self.held.is_some_and(|held| held.sent > it.sent);
        let is_waiting =
            self.in_flight.iter().any(|it| now < it.sent + patience(it) && !is_overtaken(it));
        // A wait that would outlast the match is cut short for the last tries.
        let is_quiet = now < self.quiet_until.min(end - self.margin() / 4.0);
        let is_wanted = !self.is_delivered() || self.needs_confirming(now, end);
        is_wanted && !is_waiting && !is_quiet && now >= self.retry_at && self.may_spend(now, end)
    }

    /// Whether the gap after an answer would outlast the match, while team-mates may still be searching.
    fn would_block_final_answer(&self, now: f64, end: f64) -> bool {
        let is_last = self.answer_gap > 0.0 && now + self.answer_gap > end - MARGINS.0;
        self.held.is_some() && is_last && now < end - 0.75 * self.least_margin()
    }

    /// The best answer is sent again halfway through the margin. If a worse answer may still be on
    /// its way to the server, the best is sent once more just before the end.
    fn needs_confirming(&self, now: f64, end: f64) -> bool {
        let (Some(held), margin) = (self.held.filter(|_| !self.is_relayed), self.margin()) else {
            return false;
        };
        let is_astray = self.strays > 0 || self.in_flight.iter().any(|it| it.answer != self.best);
        let is_stale = self.confirms && held.sent < end - 1.5 * margin;
        let calls = [
            (end - margin / 2.0, is_astray || is_stale || self.is_suspect),
            (end - margin / 5.0, is_astray),
        ];
        calls.into_iter().any(|(call, is_needed)| is_needed && held.sent < call && call <= now)
    }

    /// Submissions become available evenly up to the end of the search, and the reserve evenly after.
    fn may_spend(&self, now: f64, end: f64) -> bool {
        let (margin, most) = (self.margin(), MAX_SUBMISSIONS as f64);
        let searched =
            1.0 - (end - margin - now) / (self.clock.length() - margin).max(FIRST_BACKOFF);
        let allowed = match (now - (end - margin)) / margin {
            ..0.0 => BURST + (most - RESERVE - BURST) * searched.max(0.0),
            delivered => most - RESERVE + 1.0 + RESERVE * delivered,
        };
        self.is_relayed || (self.used + 1) as f64 <= allowed.min(most)
    }

    /// Takes in the reply to a request for the board.
    pub fn fetched(&mut self, request: Request, reply: &Reply<()>, now: f64) {
        let was_open = self.end().is_some();
        self.hear(request, &reply.notes, reply.result.as_ref().err(), now);
        match &reply.result {
            Ok(()) => {
                self.clock.note_open(now);
                let before = std::mem::replace(&mut self.starts_at, reply.notes.starts_at);
                if was_open && before != self.starts_at {
                    self.doubted = now;
                }
            }
            Err(ClientError::Closed) => self.clock.note_closed(request.sent),
            Err(error) if !self.has_replied && now > MATCHES_OF_SILENCE * self.clock.length() => {
                self.failure = Some(error.clone());
            }
            // During the match, only what happens to a submission is reason to give up.
            Err(error)
                if !was_open && !error.is_temporary() || *error == ClientError::OtherBoard =>
            {
                self.failure = Some(error.clone());
            }
            Err(_) => {}
        }
        if reply.result.is_ok() && self.is_delivered() {
            self.last_seen = now;
        }
        let pause = match (self.end(), self.clock.announced_start()) {
            (Some(_), _) => HEARTBEAT,
            (None, Some(start)) if start - now > 2.0 * SLOW_POLL => SLOW_POLL,
            (None, _) => POLL,
        };
        self.next_fetch = now + pause;
    }

    /// Takes in the reply to a submission. Returns a warning if its revision is a surprise.
    pub fn submitted(
        &mut self,
        request: Request,
        reply: &Reply<Option<u64>>,
        now: f64,
    ) -> Option<Message> {
        self.in_flight.retain(|other| *other != request);
        self.hear(request, &reply.notes, reply.result.as_ref().err(), now);
        self.refusal = reply.result.as_ref().err().cloned();
        // The server starts the gap when the answer arrives, which can be as late as its reply.
        let never_arrived = matches!(self.refusal, Some(ClientError::Unreachable(_)));
        if !never_arrived {
            self.gap_ends = now + self.answer_gap;
        } else if self.in_flight.is_empty() {
            self.gap_ends = now;
        }
        let error = match &reply.result {
            Ok(revision) => {
                let (score, sent) = (request.answer?, request.sent);
                return self.accepted(Held { score, revision: *revision, sent, replied: now });
            }
            Err(error) => error,
        };
        if error.may_have_landed() {
            self.strays += 1;
        } else if matches!(error, ClientError::Refused(400, _) | ClientError::Unauthorized) {
            self.failure = Some(error.clone());
        }
        if !error.may_be_counted() {
            self.used -= 1;
        }
        self.backoff = (2.0 * self.backoff).clamp(FIRST_BACKOFF, LONGEST_BACKOFF);
        let left = self.end().map_or(0.0, |end| end - now);
        self.retry_at = now + self.backoff.min(left / 8.0).max(FIRST_BACKOFF / 2.0);
        None
    }

    fn accepted(&mut self, new: Held) -> Option<Message> {
        (self.backoff, self.last_seen) = (0.0, new.replied);
        self.latencies.insert(0, new.replied - new.sent);
        self.latencies.truncate(3);
        if self.held.is_none() && self.clock.was_joined_late() && !self.is_relayed {
            // An earlier run, perhaps on another machine, may have submitted. A revision above the
            // limit cannot be the team's own count.
            let counted = new.revision.filter(|&revision| revision <= MAX_SUBMISSIONS);
            self.used = self.used.max(counted.unwrap_or(0));
        }
        let old = self.held.replace(new)?;
        let rise =
            new.revision.zip(old.revision).map(|(new, old)| i128::from(new) - i128::from(old));
        if new.sent < old.replied {
            // The two were under way together, so only their revisions tell which stands.
            self.held = Some(if rise.is_some_and(|rise| rise < 0) { old } else { new });
            self.doubted = if rise.is_none() { new.replied } else { self.doubted };
            self.is_suspect = true;
            return None;
        }
        let explained = 1 + i128::from(self.strays) + self.in_flight.len() as i128;
        let warning = match rise.filter(|_| !self.is_relayed)? {
            ..=0 => message!("the revision began again: the server has restarted"),
            rise if rise > explained => {
                message!("the revision has jumped: someone else may be submitting with this token")
            }
            _ => return None,
        };
        self.is_suspect = true;
        Some(warning)
    }

    /// Takes in what any reply tells of the clock, the connection and the end of the match.
    fn hear(
        &mut self,
        request: Request,
        notes: &ReplyNotes,
        error: Option<&ClientError>,
        now: f64,
    ) {
        use ClientError::{Dropped, Unreachable};
        let is_from_server = error.is_none_or(ClientError::is_closed);
        if is_from_server {
            self.clock.hear(notes, request.sent, now);
            (self.has_replied, self.is_relayed) = (true, notes.is_from_relay);
        }
        if let Some(wait) = notes.retry_after.filter(|_| error.is_some()) {
            let longest = if self.end().is_some() { self.clock.length() } else { SUBMIT_PATIENCE };
            self.quiet_until = now + wait.as_secs_f64().min(longest);
        }
        self.trouble = error.cloned();
        let is_open = self.clock.start().is_some_and(|start| request.sent > start);
        self.is_suspect |= error.is_some() && self.held.is_some();
        // The server may be restarting, and may then have forgotten its answer.
        if matches!((error, request.answer), (Some(Unreachable(_)), _) | (Some(Dropped(_)), None)) {
            self.doubted = self.doubted.max(request.sent);
        }
        // A server that has restarted may be closed until it opens again.
        let may_reopen = self.held.is_some_and(|held| held.sent < self.doubted);
        let closed_since = &mut self.closed_since[usize::from(request.answer.is_some())];
        match error {
            Some(error)
                if error.is_closed()
                    && is_open
                    && !may_reopen
                    && now - *closed_since.get_or_insert(now) >= CLOSED_PATIENCE =>
            {
                self.failure = Some(error.clone());
            }
            None => *closed_since = None,
            _ => {}
        }
    }
}
