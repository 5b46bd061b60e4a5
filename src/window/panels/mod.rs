//! The panels that more than one screen shows, and the context in which every panel is drawn.

pub mod actions;
pub mod banner;
pub mod best;
pub mod board;
pub mod captions;
mod context;
pub mod failure;
pub mod header;
pub mod legend;
pub mod level_status;
pub mod menu;
mod move_text;
pub mod moves;
pub mod notes;
pub mod replay_bar;
mod snapshots;
pub mod solutions;
mod steps;
pub mod target;

pub use context::PanelContext;
