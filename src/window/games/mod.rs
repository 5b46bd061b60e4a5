//! What each game brings to the window: its texts, its mouse, and its solver's settings.

pub mod rotation;
mod sokoban;

use egui::{Color32, Response, Ui, Vec2};
use engine::{Kind, Move, Puzzle};

use crate::draw::{CellGrid, Marks, Palette};
use crate::timeline::Frame;
use crate::window::action::Action;
use crate::window::session::{BoardView, Overlay, Request, Settings};
use crate::window::widgets::icons::Icon;

pub fn of(kind: Kind) -> &'static GameUi {
    match kind {
        Kind::Sokoban => &sokoban::UI,
        Kind::Rotation => &rotation::UI,
    }
}

pub struct GameUi {
    pub name: &'static str,
    /// The heading over its samples.
    pub motto: &'static str,
    /// The paragraphs of its help page, with their titles.
    pub rules: &'static [(&'static str, &'static str)],
    /// How to make a first move.
    pub invitation: &'static str,
    pub overlays: &'static [OverlayUi],
    /// The entries of the legend that are always there.
    pub colors: fn(&Palette) -> Vec<(Color32, &'static str)>,
    /// How the names of its files end.
    pub puzzle_ending: &'static str,
    pub moves_ending: &'static str,
    /// The least widths, in points, of a sample's card and of a header with its tools on one line.
    pub card_width: f32,
    pub header_width: f32,
    /// The line under a puzzle's title.
    pub facts: fn(&Puzzle) -> Option<String>,
    /// Names a step by its moves, and by whether the last is a key move.
    pub step_text: fn(&[Move], bool) -> Option<String>,
    /// For a game whose moves are written a letter each.
    pub letter: Option<Letter>,
    /// The place that a zoomed board keeps in view, in cells.
    pub focus: fn(&Frame) -> Option<Vec2>,
    pub follow_pointer: for<'a> fn(&'a BoardView, &mut Pointer<'_>, &mut Marks<'a>),
    pub settings_ui: fn(&mut Ui, &mut Settings),
    /// What the tint of a search's footprint means.
    pub heat_meaning: &'static str,
    /// The switches beside the heading of the steps in Study.
    pub step_switches: &'static [(Action, &'static str)],
}

/// Spells a move, given whether it is a key move.
pub type Letter = fn(Move, bool) -> char;

/// An overlay's switch and its entry in the legend.
pub struct OverlayUi {
    pub overlay: Overlay,
    pub label: &'static str,
    pub meaning: &'static str,
    pub icon: Icon,
    pub color: fn(&Palette) -> Color32,
}

/// The mouse on the board during one frame, and what the game makes of it.
pub struct Pointer<'a> {
    pub response: &'a Response,
    pub grid: CellGrid,
    /// While this holds a cell, the drag from it is the game's and does not pan.
    pub anchor: &'a mut Option<(usize, usize)>,
    pub request: Option<Request>,
    pub caption: Option<String>,
}

impl Pointer<'_> {
    /// The cell in which the current drag began.
    fn pressed_cell(&self) -> Option<(usize, usize)> {
        self.grid.cell_at(self.response.ctx.input(|input| input.pointer.press_origin())?)
    }
}
