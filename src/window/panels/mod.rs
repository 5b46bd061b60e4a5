//! The panels that more than one screen shows, and the context in which every panel is drawn.

pub mod actions;
pub mod banner;
mod best;
pub mod board;
mod context;
pub mod header;
pub mod legend;
pub mod menu;
mod move_text;
pub mod moves;
pub mod replay_bar;
pub mod solutions;
mod steps;

pub use context::PanelContext;
