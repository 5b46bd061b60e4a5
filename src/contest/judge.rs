//! The rules of a match, apart from HTTP and from the clock: who may ask, when, and who leads.

use std::cmp::Reverse;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::MAX_SUBMISSIONS;
use crate::rotation::format::write_directed_ops;
use crate::rotation::{Board, Op};

/// `startsAt` is 0 until this long before the start.
const NOTICE: Duration = Duration::from_secs(10);

/// How a match is set up.
pub(crate) struct Rules {
    pub board: Board,
    /// One for each team. With none, everyone is one team.
    pub tokens: Vec<String>,
    /// What `/ops` serves.
    pub ops: Option<Vec<Op>>,
    /// From the opening of the server to the start.
    pub start_in: Duration,
    /// With none, the match never closes.
    pub duration: Option<Duration>,
}

/// A team's last valid answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The place of its token in the rules, from 1.
    pub team: usize,
    pub revision: u64,
    pub pairs: usize,
    pub ops: usize,
    /// Since the start.
    pub time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("the token is missing or wrong")]
    Token,
    #[error("AccessTimeError")]
    Time,
    #[error("{0}")]
    Content(String),
    #[error("a team may submit {MAX_SUBMISSIONS} answers, and these are used up")]
    Submissions,
    #[error("this server was given no ops")]
    NoOps,
}

/// One match. Each `now` is the time since the server opened.
pub(crate) struct Judge {
    rules: Rules,
    /// Unix seconds.
    starts_at: u64,
    /// For each team.
    standings: Vec<Option<Standing>>,
}

impl Judge {
    pub fn new(rules: Rules, opened: SystemTime) -> Self {
        let opened = opened.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        // Rounded so that a client that sleeps until `startsAt` always finds the board.
        let rounding = u64::from(!rules.start_in.is_zero());
        let starts_at = opened.saturating_add(rules.start_in).as_secs().saturating_add(rounding);
        Self { standings: vec![None; rules.tokens.len().max(1)], rules, starts_at }
    }

    /// The index of the team with this token.
    pub(super) fn team(&self, token: Option<&str>) -> Result<usize, Refusal> {
        let mut tokens = self.rules.tokens.iter();
        let team = tokens.position(|known| Some(known.as_str()) == token);
        team.or(self.rules.tokens.is_empty().then_some(0)).ok_or(Refusal::Token)
    }

    /// The time since the start, while the match is open.
    fn time_in_match(&self, now: Duration) -> Result<Duration, Refusal> {
        let is_open = |time: &Duration| self.rules.duration.is_none_or(|length| *time < length);
        now.checked_sub(self.rules.start_in).filter(is_open).ok_or(Refusal::Time)
    }

    pub(super) fn problem(&self, now: Duration) -> Result<String, Refusal> {
        let Rules { board, start_in, .. } = &self.rules;
        if now < *start_in {
            let starts_at = if *start_in - now > NOTICE { 0 } else { self.starts_at };
            return Ok(json!({ "startsAt": starts_at, "problem": null }).to_string());
        }
        self.time_in_match(now)?;
        let field = json!({ "size": board.size(), "entities": board.rows().collect::<Vec<_>>() });
        Ok(json!({ "startsAt": self.starts_at, "problem": { "field": field } }).to_string())
    }

    pub(super) fn ops(&self, now: Duration) -> Result<String, Refusal> {
        let ops = self.rules.ops.as_deref().ok_or(Refusal::NoOps)?;
        self.time_in_match(now).map(|_| write_directed_ops(ops))
    }

    /// Scores an answer. One that is refused changes nothing and is not counted.
    pub(super) fn submit(
        &mut self,
        team: usize,
        body: &[u8],
        now: Duration,
    ) -> Result<Standing, Refusal> {
        let time = self.time_in_match(now)?;
        let revision = self.standings[team].map_or(0, |last| last.revision) + 1;
        if revision > MAX_SUBMISSIONS {
            return Err(Refusal::Submissions);
        }
        let (pairs, ops) = score(self.rules.board.clone(), body).map_err(Refusal::Content)?;
        Ok(*self.standings[team].insert(Standing { team: team + 1, revision, pairs, ops, time }))
    }

    /// The teams that have submitted, best first.
    pub(super) fn ranking(&self) -> Vec<Standing> {
        let mut ranking: Vec<Standing> = self.standings.iter().flatten().copied().collect();
        ranking.sort_by_key(|standing| (Reverse(standing.pairs), standing.ops, standing.time));
        ranking
    }
}

/// Pairs and ops. Only the contest's own shape passes, so that a rehearsal finds what a match would.
fn score(mut board: Board, body: &[u8]) -> Result<(usize, usize), String> {
    let answer: Value =
        serde_json::from_slice(body).map_err(|error| format!("the body is not JSON: {error}"))?;
    let ops = answer["ops"].as_array().ok_or("the body must be {\"ops\": [...]}")?;
    for (op, step) in ops.iter().zip(1..) {
        let parts = ["x", "y", "n"].map(|key| usize::try_from(op[key].as_u64()?).ok());
        let [Some(x), Some(y), Some(n)] = parts else {
            return Err(format!("op {step} needs x, y and n, as whole numbers from 0 up"));
        };
        board.apply(Op::new(x, y, n)).map_err(|error| format!("op {step} is illegal: {error}"))?;
    }
    Ok((board.pairs(), ops.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TURN: &str = r#"{"x":0,"y":0,"n":3}"#;
    const SPIN: &str = r#"{"x":0,"y":0,"n":4}"#;

    /// A solved board, open from second 60 to second 90.
    fn judge() -> Judge {
        let board = Board::from_rows(&[[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5], [6, 6, 7, 7]]);
        let tokens = ["a", "b", "c", "d"].map(String::from).to_vec();
        let (start_in, duration) = (seconds(60), Some(seconds(30)));
        let rules = Rules { board: board.unwrap(), tokens, ops: None, start_in, duration };
        Judge::new(rules, SystemTime::UNIX_EPOCH + Duration::from_millis(1_000_500))
    }

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn submit(judge: &mut Judge, team: usize, ops: &str, now: u64) -> Result<Standing, Refusal> {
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
        let teams: Vec<usize> = judge.ranking().iter().map(|standing| standing.team).collect();
        assert_eq!(teams, [4, 3, 2, 1]);
    }
}
