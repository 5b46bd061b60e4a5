//! The window. Each panel reads the [`Workspace`] and asks for changes through its [`Desk`]; none
//! changes the workspace itself.

mod action;
mod app;
mod board;
mod contest;
mod dialogs;
mod exporting;
mod header;
mod help;
mod icons;
mod input;
mod launch;
mod levels;
mod menu;
mod picker;
mod plot;
mod progress;
mod solutions;
mod solver;
mod status;
mod steps;
mod style;
#[cfg(test)]
mod tests;
mod transport;
mod welcome;
mod widgets;

pub(crate) use launch::{Launch, run};

use crate::draw::Palette;
use crate::workspace::{Command, Settings, Workspace};
use action::Action;

/// What a panel works with during one frame.
struct Desk<'a> {
    workspace: &'a Workspace,
    palette: &'static Palette,
    /// Carried out after the frame is built.
    requests: Vec<Request>,
}

enum Request {
    Command(Command),
    Action(Action),
}

impl Desk<'_> {
    fn send(&mut self, command: Command) {
        self.requests.push(Request::Command(command));
    }

    fn perform(&mut self, action: Action) {
        self.requests.push(Request::Action(action));
    }

    /// Lets widgets edit a copy of the settings, and sends it if they change it.
    fn configure<R>(&mut self, edit: impl FnOnce(&mut Settings) -> R) -> R {
        let mut settings = self.workspace.settings().clone();
        let result = edit(&mut settings);
        if settings != *self.workspace.settings() {
            self.send(Command::Configure(Box::new(settings)));
        }
        result
    }
}
