//! The match's panel, the section for a fetched board, and the form that starts either.

pub mod by_hand;
pub mod form;
pub mod live;
