//! How a practice match is set up, and the organisers' file for that.

use std::time::Duration;

use engine::reading::one_line;
use engine::rotation::{Board, Op};
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct Team {
    pub token: String,
    pub name: Option<String>,
}

pub(crate) struct Rules {
    pub board: Board,
    /// If there are no teams, everyone plays as one team and needs no token.
    pub teams: Vec<Team>,
    /// What `/ops` serves.
    pub ops: Option<Vec<Op>>,
    /// From the opening of the server to the start.
    pub start_in: Duration,
    /// Without a duration, the match never closes.
    pub duration: Option<Duration>,
}

/// The settings of the organisers' practice server, less the board. Times are in seconds.
#[derive(Deserialize)]
struct Settings {
    #[serde(rename = "match")]
    game: MatchSettings,
    start: Option<f64>,
}

#[derive(Deserialize)]
struct MatchSettings {
    #[serde(default)]
    players: Vec<Team>,
    duration: Option<f64>,
}

impl Rules {
    /// A match that is open to anyone from now on.
    pub fn open(board: Board) -> Self {
        Self { board, teams: Vec::new(), ops: None, start_in: Duration::ZERO, duration: None }
    }

    /// With the players, start and duration of `text`, if that is the organisers' settings file.
    pub fn with_settings(self, text: &str) -> Result<Self, String> {
        let value = serde_json::from_str::<serde_json::Value>(text).ok();
        let Some(value) = value.filter(|value| value["match"].is_object()) else { return Ok(self) };
        let Settings { game, start } =
            serde_json::from_value(value).map_err(|error| format!("in its settings, {error}"))?;
        let time = |name: &str, seconds: f64| {
            Duration::try_from_secs_f64(seconds)
                .map_err(|_| format!("its {name} cannot be {seconds} seconds"))
        };
        let duration = game.duration.map(|seconds| time("duration", seconds)).transpose()?;
        let start_in = time("start", start.unwrap_or(0.0))?;
        Ok(Self { teams: game.players, start_in, duration, ..self })
    }

    /// The name of the team at `index`, or else its number.
    pub(super) fn team_name(&self, index: usize) -> String {
        let name = self.teams.get(index).and_then(|team| team.name.as_deref()).map(one_line);
        name.filter(|name| !name.is_empty()).unwrap_or(format!("team {}", index + 1))
    }
}
