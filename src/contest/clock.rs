//! When a match begins and ends, from what the server has shown and said. Times are seconds on a steady
//! clock of the caller's.

use engine::Message;

use super::protocol::{ReplyNotes, unix_seconds};

/// `startsAt` and the `Date` header are rounded to this.
const ROUNDING: f64 = 1.0;
/// A match that is open is taken to have at least this long left.
const LEAST_TIME: f64 = 1.0;
const TOLERATED_ERROR: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct MatchClock {
    /// The length that the user gave, which counts unless the server announces the end.
    planned_length: f64,
    /// This machine's Unix time when the steady clock read 0.
    own_epoch: f64,
    /// The lower and the upper bound of the server's Unix time at that moment.
    server_epoch: Option<(f64, f64)>,
    /// The announced start and end, in the server's Unix time.
    starts_at: Option<f64>,
    ends_at: Option<f64>,
    /// When the last request left that found the match closed, and when the board arrived.
    last_closed: Option<f64>,
    opened: Option<f64>,
    /// The start as an earlier run on this machine knew it.
    recalled_start: Option<f64>,
}

impl MatchClock {
    pub fn new(planned_length: f64, own_epoch: f64) -> Self {
        Self { planned_length, own_epoch, ..Self::default() }
    }

    /// Takes in the reply that came `now` to a request that left at `sent`.
    pub fn hear(&mut self, notes: &ReplyNotes, sent: f64, now: f64) {
        if let Some(date) = notes.date.map(unix_seconds) {
            let (earliest, latest) = (date - now, date + ROUNDING - sent);
            let (low, high) = self.server_epoch.unwrap_or((earliest, latest));
            if low.max(earliest) <= high.min(latest) {
                self.server_epoch = Some((low.max(earliest), high.min(latest)));
            } else if self.opened.is_none() {
                // The server's clock was set, or something else was answering.
                self.server_epoch = Some((earliest, latest));
            }
        }
        if self.opened.is_none() {
            self.starts_at = notes.starts_at.map(unix_seconds).or(self.starts_at);
        }
        self.ends_at = notes.ends_at.map(unix_seconds).or(self.ends_at);
    }

    pub fn note_closed(&mut self, sent: f64) {
        if self.opened.is_none() {
            self.last_closed = Some(self.last_closed.map_or(sent, |last| last.max(sent)));
        }
    }

    /// Whether the match was already open when the server first replied.
    pub fn was_joined_late(&self) -> bool {
        self.last_closed.is_none()
    }

    pub fn note_open(&mut self, now: f64) {
        self.opened.get_or_insert(now);
    }

    /// Takes the start from an earlier run, in this machine's Unix time. It counts only for want of
    /// other evidence.
    pub fn recall_start(&mut self, unix_time: f64) {
        self.recalled_start = Some(unix_time - self.own_epoch);
    }

    /// The start in this machine's Unix time, for a later run to recall.
    pub fn start_to_recall(&self) -> Option<f64> {
        Some(self.start()? + self.own_epoch)
    }

    /// The server's Unix time at 0. Where this machine's clock is shown to be off, it is the value
    /// that ends the match soonest.
    pub fn epoch(&self) -> f64 {
        match self.server_epoch {
            Some((low, high)) if !(low..=high).contains(&self.own_epoch) => high,
            _ => self.own_epoch,
        }
    }

    /// How many seconds this machine's clock is ahead of the server's.
    pub fn own_error(&self) -> f64 {
        self.own_epoch - self.epoch()
    }

    /// What the user should know about the clocks, once the match is open.
    pub fn warnings(&self) -> Vec<Message> {
        let (error, mut warnings) = (self.own_error(), Vec::new());
        let seconds = error.abs().round() as u64;
        if error > TOLERATED_ERROR {
            warnings.push(message!(
                "this machine's clock is {seconds} s ahead of the server's, which is used instead",
                seconds
            ));
        } else if error < -TOLERATED_ERROR {
            warnings.push(message!(
                "this machine's clock is {seconds} s behind the server's, which is used instead",
                seconds
            ));
        }
        if self.is_open_past_end() {
            warnings.push(message!(
                "by its start and length the match is over, so its time is counted from now"
            ));
        }
        warnings
    }

    /// The start that the server has announced.
    pub fn announced_start(&self) -> Option<f64> {
        self.starts_at.map(|starts_at| starts_at - self.epoch())
    }

    /// When the match opened, erring early. `None` until it has.
    pub fn start(&self) -> Option<f64> {
        let (opened, start, length) =
            (self.opened?, self.start_by_evidence()?, self.planned_length);
        Some(match self.ends_at {
            Some(_) => start,
            None if self.is_open_past_end() => opened,
            None => start.max(opened - length + LEAST_TIME.min(length)),
        })
    }

    /// When the match ends, erring early. `None` until it has opened.
    pub fn end(&self) -> Option<f64> {
        let latest_epoch = self.server_epoch.map_or(self.own_epoch, |(_, high)| high);
        let planned = self.start()? + self.planned_length;
        Some(self.ends_at.map_or(planned, |ends_at| ends_at - latest_epoch))
    }

    pub fn has_announced_end(&self) -> bool {
        self.ends_at.is_some()
    }

    pub fn length(&self) -> f64 {
        match self.start().zip(self.end()) {
            Some((start, end)) if self.has_announced_end() => (end - start).max(LEAST_TIME),
            _ => self.planned_length,
        }
    }

    /// Whether the match should be over though it is open, so that its length or a clock is wrong.
    pub fn is_open_past_end(&self) -> bool {
        let times = self.opened.zip(self.start_by_evidence()).filter(|_| self.ends_at.is_none());
        times.is_some_and(|(opened, start)| start + self.planned_length < opened)
    }

    fn start_by_evidence(&self) -> Option<f64> {
        let opened = self.opened?;
        Some(match (self.last_closed, self.announced_start()) {
            // Having seen it open is better evidence than any clock.
            (Some(closed), _) if opened - closed <= ROUNDING => closed,
            (closed, Some(announced)) => {
                let early = announced - ROUNDING.min(self.planned_length / 8.0);
                early.max(closed.unwrap_or(early)).min(opened)
            }
            // It opened at some time in an outage. Assuming the worst could leave no time at all.
            (Some(closed), None) => closed.max(opened - self.planned_length / 2.0),
            (None, None) => self.recalled_start.map_or(opened, |start| start.min(opened)),
        })
    }
}
