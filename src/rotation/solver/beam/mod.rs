//! The beam searches, which add one op a layer. They know nothing of the schedule or of other
//! searches' answers: the caller chooses each layer's width, and when to stop.

mod batch;
mod history;
mod learned;
mod shortlist;
mod simple;
mod transpositions;

#[cfg(feature = "train")]
pub use batch::Child;
pub use learned::{Beam, BeamConfig};
pub use simple::SimpleBeam;
