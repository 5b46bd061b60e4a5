//! The window. Each panel reads the [`Workspace`] and asks for changes through its [`PanelContext`]; none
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
struct PanelContext<'a> {
    workspace: &'a Workspace,
    palette: &'static Palette,
    /// Carried out after the frame is built.
    requests: Vec<UiRequest>,
}

enum UiRequest {
    Command(Command),
    Action(Action),
}

impl PanelContext<'_> {
    fn send(&mut self, command: Command) {
        self.requests.push(UiRequest::Command(command));
    }

    fn perform(&mut self, action: Action) {
        self.requests.push(UiRequest::Action(action));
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
