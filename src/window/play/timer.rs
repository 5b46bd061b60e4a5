//! The time that the user has spent on the level on the board. It starts with a move, stops when the
//! user turns to anything else, and is kept in the library.

use std::time::Duration;

use crate::window::session::{Mode, Session};

/// A longer gap between two frames means that the computer or the window was asleep.
const LONGEST_GAP: f64 = 5.0;

#[derive(Default)]
pub struct Timer {
    /// The key of the puzzle that is timed, which all its copies share. None while the timer is off.
    puzzle: Option<String>,
    seconds: f64,
    is_running: bool,
    /// What the clock read when time was last added.
    last_reading: Option<f64>,
}

impl Timer {
    /// None while the timer is off.
    pub fn seconds(&self) -> Option<f64> {
        self.puzzle.as_ref().map(|_| self.seconds)
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// How long it is until the timer shows another second.
    pub fn time_to_next_second(&self) -> Option<Duration> {
        self.is_running.then(|| Duration::from_secs_f64(1.0 - self.seconds.fract()))
    }

    /// Changes to the level that is being played, if that is another.
    pub fn follow(&mut self, session: &mut Session) {
        let is_wanted = session.settings.show_timer && session.mode() == Mode::Play;
        let puzzle = session.record().filter(|_| is_wanted).map(|record| record.canonical().key());
        if puzzle == self.puzzle.as_deref() {
            return;
        }
        let puzzle = puzzle.map(str::to_owned);
        self.pause(session);
        let stored = puzzle.as_ref().and_then(|puzzle| session.library.recall(&memo_key(puzzle)));
        (self.puzzle, self.seconds) = (puzzle, stored.map_or(0.0, |seconds: u32| seconds.into()));
    }

    /// Called for each move. That is also when the time is stored, since a write wakes the window.
    pub fn run(&mut self, session: &mut Session) {
        self.follow(session);
        self.is_running = self.puzzle.is_some();
        self.store(session);
    }

    pub fn pause(&mut self, session: &mut Session) {
        if std::mem::take(&mut self.is_running) {
            self.last_reading = None;
            self.store(session);
        }
    }

    /// Pauses at this time.
    pub fn set(&mut self, seconds: f64, session: &mut Session) {
        (self.seconds, self.is_running, self.last_reading) = (seconds, false, None);
        self.store(session);
    }

    /// `now` is in seconds, on any steady clock.
    pub fn advance_to(&mut self, now: f64) {
        if self.is_running
            && let Some(before) = self.last_reading.replace(now)
        {
            self.seconds += (now - before).clamp(0.0, LONGEST_GAP);
        }
    }

    fn store(&self, session: &mut Session) {
        if let Some(puzzle) = &self.puzzle {
            session.library.remember(&memo_key(puzzle), &(self.seconds as u32));
        }
    }
}

fn memo_key(puzzle: &str) -> String {
    format!("time {puzzle}")
}
