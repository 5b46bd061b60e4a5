//! Where the searches keep their states, and the paths between them. Knows no bound or deadlock.

mod meeting;
mod shards;
mod store;
mod two_ended;

pub(super) use self::meeting::{Arrival, MeetingTable};
pub(super) use self::shards::Shards;
pub(super) use self::store::{Id, StateStore, keep_cheaper};
pub(super) use self::two_ended::{Reached, TwoEndedStore};
