//! Making levels: drafts, what a solution shows about a level, and the generator.

mod draft;
mod drawing;
mod faults;
pub mod generator;
mod review;
mod room;

pub use draft::{Area, Draft, Point};
pub use drawing::Brush;
pub use review::Review;
