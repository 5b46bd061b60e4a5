//! Boards and ops, packed for the searches. Knows no score and no search.

mod bitboard;
mod couples;
mod cut_counts;
mod op;
mod packed;

pub use bitboard::{BAND, Band, Bitboard};
pub use couples::{Cell, Couples, distance, log_distance};
pub use cut_counts::CutCounts;
pub use op::PackedOp;
pub use packed::{MAX_SIZE, PackedBoard, link};
