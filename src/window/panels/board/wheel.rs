//! The mouse wheel goes through the moves: up is back, as in a list of them.

use std::iter;

use egui::{Event, MouseWheelSource, MouseWheelUnit, Response};

use crate::window::action::Action;
use crate::window::session::Mode;

/// A trackpad has no notches, so this many points count as one.
const NOTCH: f32 = 40.0;
/// The most frames by which an echo follows its notch.
const LATEST_ECHO: u64 = 2;

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch by which it has turned since the last step.
    rest: f32,
    echo: Echo,
}

/// Under X11 the wheel of a remote desktop or a virtual machine is a pair of buttons, and winit
/// reports a notch both when one goes down and when it comes up. Nothing marks that echo, so it is
/// expected until a notch comes without one.
#[derive(Clone, Copy, Default)]
enum Echo {
    #[default]
    Possible,
    Awaited {
        turn: f32,
        frame: u64,
    },
    Absent,
}

impl Wheel {
    /// One action for each notch of this frame. It reads the raw events, since egui spreads a notch
    /// over many frames and the board would go on moving after the wheel has stopped.
    pub fn actions(&mut self, board: &Response, mode: Mode) -> iter::RepeatN<Action> {
        if board.hovered() {
            let frame = board.ctx.cumulative_frame_nr();
            board.ctx.input(|input| {
                for event in &input.events {
                    self.follow(event, frame);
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

    fn follow(&mut self, event: &Event, frame: u64) {
        let Event::MouseWheel { unit, delta, modifiers, source, .. } = *event else { return };
        let turn = match (unit, source) {
            // With Ctrl the wheel zooms instead.
            _ if !modifiers.is_none() => return,
            (_, MouseWheelSource::Momentum) => return,
            (MouseWheelUnit::Point, _) => delta.y / NOTCH,
            (_, MouseWheelSource::Unknown) if self.is_echo(delta.y, frame) => return,
            _ => delta.y,
        };
        self.rest = if turn * self.rest < 0.0 { turn } else { self.rest + turn };
    }

    fn is_echo(&mut self, new_turn: f32, now: u64) -> bool {
        self.echo = match self.echo {
            Echo::Possible if new_turn.abs() == 1.0 => Echo::Awaited { turn: new_turn, frame: now },
            Echo::Awaited { turn, frame } if turn == new_turn && now <= frame + LATEST_ECHO => {
                Echo::Possible
            }
            _ => Echo::Absent,
        };
        matches!(self.echo, Echo::Possible)
    }
}
