//! Making levels: drafts, what a solution shows about a level, and the generator.

mod draft;
#[cfg(feature = "gui")]
mod drawing;
#[cfg(feature = "gui")]
mod faults;
pub(crate) mod generator;
mod review;
mod room;

pub(crate) use draft::Draft;
#[cfg(feature = "gui")]
pub(crate) use draft::{Area, Point};
#[cfg(feature = "gui")]
pub(crate) use drawing::Brush;
pub(crate) use review::Review;
