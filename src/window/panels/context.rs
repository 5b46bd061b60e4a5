//! How a panel reads the session and asks for changes.

use egui::{Button, Response, Ui};

use crate::draw::Palette;
use crate::window::action::Action;
use crate::window::session::{BoardView, Request, Session, Settings, WatchedMoment};
use crate::window::text::reword;

/// What a panel works with during one frame.
pub struct PanelContext<'a> {
    pub session: &'a Session,
    pub palette: &'static Palette,
    /// The moment of a search that the board shows in place of its moves.
    pub watched: Option<&'a WatchedMoment>,
    pub enabled_actions: Vec<Action>,
    /// Carried out after the frame is built.
    pub requests: Vec<Request>,
}

impl PanelContext<'_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    pub fn is_enabled(&self, action: Action) -> bool {
        self.enabled_actions.contains(&action)
    }

    /// What to call `action` just now, in the words of the game on the board.
    pub fn label(&self, action: Action) -> String {
        reword(self.session.game(), self.words(action).0)
    }

    /// The label and the tooltip.
    fn words(&self, action: Action) -> (&'static str, &'static str) {
        match action {
            Action::PlayFromHere if self.session.view().is_some_and(BoardView::is_solved) => {
                (tr!("Play it yourself"), tr!("Go to your own game"))
            }
            _ => (action.label(), action.purpose()),
        }
    }

    /// The state of the setting that `action` turns on and off, if that is what it does.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        self.session.settings.clone().switch(action, self.session.kind()).copied()
    }

    /// Lets widgets edit a copy of the settings, and sends it if they change it.
    pub fn configure<R>(&mut self, edit: impl FnOnce(&mut Settings) -> R) -> R {
        let mut settings = self.session.settings.clone();
        let result = edit(&mut settings);
        if settings != self.session.settings {
            self.send(Request::Configure(Box::new(settings)));
        }
        result
    }

    /// Adds a `button` that carries out `action`, with the action's tooltip.
    pub fn add_for(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) -> Response {
        let response = ui.add_enabled(self.is_enabled(action), button);
        self.wire(action, response)
    }

    /// Adds a button that has a frame only while it `is_on`.
    pub fn add_switch(&mut self, ui: &mut Ui, action: Action, label: &str, is_on: bool) {
        self.add_for(ui, action, Button::new(label).selected(is_on).frame_when_inactive(is_on));
    }

    /// Adds a row of `buttons` that share the width equally.
    pub fn add_row(&mut self, ui: &mut Ui, height: f32, buttons: Vec<(Action, Button<'_>)>) {
        ui.columns(buttons.len(), |columns| {
            for (ui, (action, button)) in columns.iter_mut().zip(buttons) {
                self.add_wide(ui, action, button, height);
            }
        });
    }

    /// Like [`add_for`](Self::add_for), with the button as wide as there is room for.
    pub fn add_wide(&mut self, ui: &mut Ui, action: Action, button: Button<'_>, height: f32) {
        let button = button.min_size(egui::vec2(0.0, height));
        ui.vertical_centered_justified(|ui| self.add_for(ui, action, button));
    }

    /// Makes a click on any widget carry out `action`, and gives it the action's tooltip.
    pub fn wire(&mut self, action: Action, response: Response) -> Response {
        if response.clicked() {
            self.send(action);
        }
        let tooltip = |ui: &mut Ui| {
            let purpose = reword(self.session.game(), self.words(action).1);
            ui.label(action.with_key(ui.ctx(), &purpose));
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }
}
