//! Boards and ops, packed for the searches. Knows no score and no search.

mod bitboard;
mod cells;
mod clean_squares;
mod couples;
mod cut_counts;
mod op;
mod packed;
mod pairs;
mod unpaired;

pub use bitboard::{BAND, BANDS, Band, Bitboard};
pub use cells::{Cells, Links, link};
pub use clean_squares::CleanSquares;
pub use couples::{Cell, Couples, cell_places, distance, log_distance, log_distances};
pub use cut_counts::CutLookup;
pub use op::{PackedOp, Squares};
pub use packed::{MAX_BLOCKS, MAX_SIZE, PackedBoard};
pub use pairs::Pairs;
pub use unpaired::Unpaired;
