//! Study's sections of the side panel.

pub mod better;
pub mod history;
pub mod progress;
pub mod solver;
