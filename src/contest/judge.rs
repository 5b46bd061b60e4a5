//! The rules of a match, apart from HTTP and from the clock: who may ask, when, and who leads.

use std::cmp::Reverse;
use std::time::{Duration, SystemTime};

use engine::rotation::format::write_directed_ops;

use super::http::Refusal;
use super::{MAX_SUBMISSIONS, Rules, protocol};

/// `startsAt` is 0 until this long before the start.
const NOTICE: Duration = Duration::from_secs(10);

/// A valid answer that a team has submitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Submission {
    pub team: String,
    pub revision: u64,
    pub pairs: usize,
    pub ops: usize,
    /// Since the start.
    pub time: Duration,
}

/// One match. Each `now` is the time since the server opened.
pub(super) struct Judge {
    rules: Rules,
    starts_at: Option<SystemTime>,
    /// For each team, how often it has submitted and its last valid answer.
    teams: Vec<(u64, Option<Submission>)>,
}

impl Judge {
    /// `startsAt` is a whole second, so a match that is yet to start waits for one.
    pub fn new(mut rules: Rules, opened: SystemTime) -> Self {
        let opened = opened.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let mut starts_at = opened;
        if !rules.start_in.is_zero() {
            let seconds = opened.saturating_add(rules.start_in).as_secs_f64();
            starts_at = Duration::from_secs(seconds.ceil() as u64);
            rules.start_in = starts_at.saturating_sub(opened);
        }
        let starts_at = protocol::from_unix_seconds(starts_at.as_secs() as f64);
        Self { teams: vec![(0, None); rules.teams.len().max(1)], rules, starts_at }
    }

    pub fn start(&self) -> Duration {
        self.rules.start_in
    }

    pub fn max_pairs(&self) -> usize {
        self.rules.board.max_pairs()
    }

    /// The index of the team with this token.
    pub fn team(&self, token: Option<&str>) -> Result<usize, Refusal> {
        let team = self.rules.teams.iter().position(|team| Some(team.token.as_str()) == token);
        team.or(self.rules.teams.is_empty().then_some(0)).ok_or(Refusal::Token)
    }

    /// The time since the start, while the match is open.
    fn time_in_match(&self, now: Duration) -> Result<Duration, Refusal> {
        let is_open = |time: &Duration| self.rules.duration.is_none_or(|length| *time < length);
        now.checked_sub(self.rules.start_in).filter(is_open).ok_or(Refusal::Time)
    }

    /// The state of the match in words, for the scoreboard.
    pub fn state(&self, now: Duration) -> String {
        let seconds = |time: Duration| time.as_secs_f64().ceil();
        match (self.time_in_match(now), self.rules.duration) {
            (Ok(time), Some(length)) => format!("{} s left", seconds(length - time)),
            (Ok(_), None) => "The match is open".to_owned(),
            _ if now < self.start() => {
                format!("The match starts in {} s", seconds(self.start() - now))
            }
            _ => "The match is over".to_owned(),
        }
    }

    pub fn problem(&self, now: Duration) -> Result<String, Refusal> {
        if now < self.start() {
            let announced = self.starts_at.filter(|_| self.start() - now <= NOTICE);
            return Ok(protocol::write_problem(announced, None, None));
        }
        self.time_in_match(now)?;
        Ok(protocol::write_problem(self.starts_at, None, Some(&self.rules.board)))
    }

    pub fn ops(&self, now: Duration) -> Result<String, Refusal> {
        let ops = self.rules.ops.as_deref().ok_or(Refusal::NoOps)?;
        self.time_in_match(now).map(|_| write_directed_ops(ops))
    }

    /// Scores an answer. The rules let the last valid one of 30 submissions stand, so an invalid
    /// one is counted too.
    pub fn submit(
        &mut self,
        team: usize,
        body: &[u8],
        now: Duration,
    ) -> Result<Submission, Refusal> {
        let time = self.time_in_match(now)?;
        let (count, last) = &mut self.teams[team];
        if *count >= MAX_SUBMISSIONS {
            return Err(Refusal::Submissions);
        }
        *count += 1;
        let (ops, pairs) =
            protocol::read_submission(&self.rules.board, body).map_err(Refusal::Content)?;
        let team = self.rules.team_name(team);
        let revision = last.as_ref().map_or(0, |last| last.revision) + 1;
        Ok(last.insert(Submission { team, revision, pairs, ops: ops.len(), time }).clone())
    }

    /// The teams that have submitted, best first.
    pub fn ranking(&self) -> Vec<Submission> {
        let mut ranking: Vec<_> = self.teams.iter().filter_map(|team| team.1.clone()).collect();
        ranking.sort_by_key(|last| (Reverse(last.pairs), last.ops, last.time));
        ranking
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::contest::Team;
    use engine::rotation::Board;

    const TURN: &str = r#"{"x":0,"y":0,"n":3}"#;
    const SPIN: &str = r#"{"x":0,"y":0,"n":4}"#;

    /// A solved board, open from second 60 to second 90.
    fn judge() -> Judge {
        let board = Board::from_rows(&[[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5], [6, 6, 7, 7]]);
        let teams = ["a", "b", "c", "d"]
            .map(|it| Team { token: it.into(), name: Some(it.into()) })
            .to_vec();
        let (start_in, duration) = (Duration::from_millis(59_300), Some(seconds(30)));
        let rules = Rules { board: board.unwrap(), teams, ops: None, start_in, duration };
        Judge::new(rules, SystemTime::UNIX_EPOCH + Duration::from_secs(1001))
    }

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn submit(judge: &mut Judge, team: usize, ops: &str, now: u64) -> Result<Submission, Refusal> {
        judge.submit(team, format!("{{\"ops\":[{ops}]}}").as_bytes(), seconds(now))
    }

    #[test]
    fn the_start_is_announced_late_and_the_match_closes_on_time() {
        let mut judge = judge();
        let reply = |now| serde_json::from_str::<Value>(&judge.problem(seconds(now)).unwrap());
        assert_eq!(reply(49).unwrap(), json!({ "startsAt": 0, "problem": null }));
        assert_eq!(reply(59).unwrap(), json!({ "startsAt": 1061, "problem": null }));
        assert_eq!(reply(60).unwrap()["problem"]["field"]["size"], 4);
        assert_eq!(judge.problem(seconds(90)), Err(Refusal::Time));
        let accepted = [59, 60, 89, 90].map(|now| submit(&mut judge, 0, "", now).is_ok());
        assert_eq!(accepted, [false, true, true, false]);
    }

    #[test]
    fn last_answers_rank_by_pairs_then_ops_then_time() {
        let mut judge = judge();
        for (team, ops, now) in
            [(0, "", 60), (1, SPIN, 61), (3, "", 62), (2, "", 63), (0, TURN, 64)]
        {
            submit(&mut judge, team, ops, now).unwrap();
        }
        let teams: String = judge.ranking().into_iter().map(|last| last.team).collect();
        assert_eq!(teams, "dcba");
    }
}
