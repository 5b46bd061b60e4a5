//! How a panel reads the workspace and asks for changes.

use egui::{Button, Response, Ui};

use super::action::Action;
use crate::collection::SolutionId;
use crate::draw::Palette;
use crate::export::Clip;
use crate::workspace::{Command, Settings, Workspace};

/// What a panel works with during one frame.
pub(super) struct PanelContext<'a> {
    pub workspace: &'a Workspace,
    pub palette: &'static Palette,
    /// Carried out after the frame is built.
    pub requests: Vec<UiRequest>,
}

pub(super) enum UiRequest {
    Command(Command),
    Action(Action),
    /// Asks the user for its name.
    Rename(SolutionId),
    /// Asks the user for the file.
    ExportClip(Clip),
}

impl PanelContext<'_> {
    pub fn send(&mut self, command: Command) {
        self.requests.push(UiRequest::Command(command));
    }

    pub fn perform(&mut self, action: Action) {
        self.requests.push(UiRequest::Action(action));
    }

    /// Lets widgets edit a copy of the settings, and sends it if they change it.
    pub fn configure<R>(&mut self, edit: impl FnOnce(&mut Settings) -> R) -> R {
        let mut settings = self.workspace.settings().clone();
        let result = edit(&mut settings);
        if settings != *self.workspace.settings() {
            self.send(Command::Configure(Box::new(settings)));
        }
        result
    }

    /// Adds `button` as the way to `action`, with its tooltip.
    pub fn add_for(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) -> Response {
        let response = ui.add_enabled(action.is_enabled(self.workspace), button);
        self.wire(action, response)
    }

    pub fn wire(&mut self, action: Action, response: Response) -> Response {
        if response.clicked() {
            self.perform(action);
        }
        let game = self.workspace.game();
        let tooltip = |ui: &mut Ui| drop(ui.label(game.reword(&action.tooltip(ui.ctx()))));
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }
}
