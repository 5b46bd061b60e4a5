//! What each game brings to the window: its texts, its keys and mouse, and its solver's settings.

mod rotation;
mod sokoban;

use egui::{Color32, Key, Modifiers, Response, Ui, Vec2};

use crate::draw::{CellGrid, Marks, Palette};
use crate::gui::action::Action;
use crate::gui::context::PanelContext;
use crate::gui::widgets::icons::Icon;
use crate::puzzle::{Kind, Move, Puzzle};
use crate::timeline::Frame;
use crate::workspace::{BoardView, Command, Overlay, Settings};

pub(super) fn of(kind: Kind) -> &'static GameUi {
    match kind {
        Kind::Sokoban => &sokoban::UI,
        Kind::Rotation => &rotation::UI,
    }
}

pub(super) struct GameUi {
    pub name: &'static str,
    /// The heading over its samples.
    pub motto: &'static str,
    /// The paragraphs of its help page, with their titles.
    pub rules: &'static [(&'static str, &'static str)],
    /// How to make a first move.
    pub invitation: &'static str,
    pub overlays: &'static [OverlayUi],
    /// The number of its first column and row.
    pub first_coordinate: usize,
    /// How the names of its files end.
    pub puzzle_ending: &'static str,
    pub moves_ending: &'static str,
    /// The points that a sample's card needs, and a header with its tools beside the title.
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
    /// What a key means to the game, ahead of the window's own keys.
    pub key: fn(&BoardView, Modifiers, Key) -> Option<Command>,
    pub follow_pointer: for<'a> fn(&'a BoardView, &mut Pointer<'_>, &mut Marks<'a>),
    pub settings_ui: fn(&mut Ui, &mut Settings),
    /// What the tint of a search's footprint means.
    pub heat_meaning: &'static str,
    /// The switches beside the heading of the steps in Study, and what they show below it.
    pub step_switches: &'static [(Action, &'static str)],
    pub step_tools_ui: fn(&mut Ui, &mut PanelContext<'_>, &BoardView),
}

/// Spells a move, given whether it is a key move.
pub(super) type Letter = fn(Move, bool) -> char;

/// An overlay's switch and its entry in the legend.
pub(super) struct OverlayUi {
    pub overlay: Overlay,
    pub label: &'static str,
    pub meaning: &'static str,
    pub icon: Icon,
    pub color: fn(&Palette) -> Color32,
}

/// The mouse on the board during one frame, and what the game makes of it.
pub(super) struct Pointer<'a> {
    pub response: &'a Response,
    pub grid: CellGrid,
    /// While this holds a cell, the drag from it is the game's and does not pan.
    pub anchor: &'a mut Option<(usize, usize)>,
    pub command: Option<Command>,
    pub caption: Option<String>,
}

impl Pointer<'_> {
    /// The cell in which the current drag began.
    fn pressed_cell(&self) -> Option<(usize, usize)> {
        self.grid.cell_at(self.response.ctx.input(|input| input.pointer.press_origin())?)
    }
}
