//! The match's panel, the section for a fetched board, the form that starts either, and the offer to
//! rejoin.

pub mod by_hand;
pub mod form;
pub mod live;
pub mod rejoin;
