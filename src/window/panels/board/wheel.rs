//! The mouse wheel goes through the moves: up is back, as in a list of them.

use std::iter;

use egui::{Event, MouseWheelSource, MouseWheelUnit, Response};

use crate::window::action::Action;
use crate::window::session::Mode;

/// A trackpad has no notches, so this many points count as one.
const NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch by which it has turned since the last step.
    rest: f32,
}

impl Wheel {
    /// One action for each notch of this frame. It reads the raw events, since egui spreads a notch
    /// over many frames and the board would go on moving after the wheel has stopped.
    pub fn actions(&mut self, board: &Response, mode: Mode) -> iter::RepeatN<Action> {
        if board.hovered() {
            board.ctx.input(|input| {
                for turn in input.events.iter().filter_map(notches) {
                    self.rest = if turn * self.rest < 0.0 { turn } else { self.rest + turn };
                }
            });
        }
        let whole = self.rest.trunc();
        self.rest -= whole;
        let action = match (mode, whole > 0.0) {
            (Mode::Play, true) => Action::Undo,
            (Mode::Play, false) => Action::Redo,
            (Mode::Study, true) => Action::Back,
            (Mode::Study, false) => Action::Forward,
        };
        iter::repeat_n(action, whole.abs() as usize)
    }
}

/// How far `event` turns the wheel up. With Ctrl the wheel zooms instead.
fn notches(event: &Event) -> Option<f32> {
    let Event::MouseWheel { unit, delta, modifiers, source, .. } = event else { return None };
    let is_meant = modifiers.is_none() && *source != MouseWheelSource::Momentum;
    is_meant.then(|| if *unit == MouseWheelUnit::Point { delta.y / NOTCH } else { delta.y })
}
