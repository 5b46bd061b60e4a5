//! Study's sections of the side panel.

pub mod history;
pub mod progress;
pub mod solver;
