//! The contest over HTTP: playing a match, alone or as a team's relay, and a practice server.
//! Knows nothing of the window or of printing, and only `tally` touches a file.
//!
//! `submitter` decides what to send and when. It does no input or output and reads no clock, so a
//! simulation can play it. `player` carries its requests out through `client`.

mod client;
mod clock;
mod event;
mod http;
mod judge;
mod player;
mod protocol;
mod relay;
mod rules;
mod scoreboard;
mod server;
mod sources;
mod submitter;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use client::Client;
pub(crate) use event::{MatchEvent, MatchStatus};
pub(crate) use http::listen;
pub(crate) use judge::Submission;
pub(crate) use player::{MatchPlan, play};
pub(crate) use protocol::ClientError;
pub(crate) use relay::RelayAddress;
pub(crate) use rules::{Rules, Team};
pub(crate) use server::Server;

/// The answers that a team may submit in one match.
pub(crate) const MAX_SUBMISSIONS: u64 = 30;
