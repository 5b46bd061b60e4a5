//! The Procon 2025 contest over HTTP: a client, a player that uses it, and a practice server.
//! Knows nothing of the window, of files or of printing.

mod client;
mod judge;
mod player;
mod server;
mod submission_budget;

pub(crate) use client::{Client, ClientError, Problem};
pub(crate) use judge::{Judge, Rules, Standing};
pub(crate) use player::{Host, MatchEvent, Player};
pub(crate) use server::Server;

/// The header that carries a team's token. A `token` query parameter does the same.
const TOKEN_HEADER: &str = "procon-token";
/// The answers that a team may submit in one match.
const MAX_SUBMISSIONS: u64 = 30;
