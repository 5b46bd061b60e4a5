//! The submitter on a virtual clock: each fault alone, and whole matches with many at once.

mod faults;
mod simulation;

use engine::Score;

use super::protocol::{self, ClientError, Reply, ReplyNotes};

/// Any Unix time will do.
const EPOCH: f64 = 1_800_000_000.0;

fn complete(ops: usize) -> Score {
    Score { moves: ops, pushes: 0, box_lines: 0, placed: 72, target: 72 }
}

fn reply<T>(result: Result<T, ClientError>) -> Reply<T> {
    Reply { result, notes: ReplyNotes::default() }
}

/// A reply that a server makes `now` seconds after [`EPOCH`].
fn dated<T>(result: Result<T, ClientError>, now: f64, start: Option<f64>) -> Reply<T> {
    let time = |seconds: f64| protocol::from_unix_seconds((EPOCH + seconds).floor());
    Reply {
        result,
        notes: ReplyNotes {
            date: time(now),
            starts_at: start.and_then(time),
            ..ReplyNotes::default()
        },
    }
}
