//! Where each screen's panels lie in the window.

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::screens::{Command, Screens};
use super::{menu, status};
use crate::draw::Palette;
use crate::window::action::Action;
use crate::window::match_day::MatchScreen;
use crate::window::panels::board::BoardPanel;
use crate::window::panels::moves::MovesPanel;
use crate::window::panels::{PanelContext, banner, header, legend, replay_bar, solutions};
use crate::window::play;
use crate::window::session::Mode;
use crate::window::shelf::{SearchStatus, welcome};
use crate::window::study::{self, StudyScreen};
use crate::window::widgets::panel_frame;

/// A window narrower than this, in points, has slimmer side panels.
const NARROW: f32 = 1050.0;

/// The state of the panels that Play and Study share.
#[derive(Default)]
pub struct Layout {
    pub board: BoardPanel,
    figures: solutions::Figures,
    moves: MovesPanel,
}

impl Layout {
    /// Returns what the panels ask for.
    pub fn ui(&mut self, ui: &mut Ui, screens: &mut Screens, accepts_drops: bool) -> Vec<Command> {
        let palette = Palette::new(ui.visuals().dark_mode);
        let enabled_actions =
            Action::all().filter(|&it| screens.command_for(it).is_some()).collect();
        let watched = screens.study.watched(&screens.session).filter(|_| !screens.editor.is_open());
        let (session, watched, requests) = (&screens.session, watched.as_ref(), Vec::new());
        let cx = &mut PanelContext { session, palette, watched, enabled_actions, requests };
        let mut commands = Vec::new();

        let frame = |x, y| panel_frame(palette.panel, x, y);
        let side = |panel: Panel, width| panel.exact_size(width).resizable(false);
        let (left, right) =
            if ui.available_width() < NARROW { (176.0, 236.0) } else { (236.0, 296.0) };
        Panel::top("menu").frame(frame(8, 4)).show(ui, |ui| menu::ui(ui, cx));
        Panel::bottom("status").frame(frame(12, 2)).show(ui, |ui| status::ui(ui, cx, screens));
        if screens.editor.is_open() {
            commands.extend(screens.editor.ui(ui, cx, right).into_iter().map(Command::from));
            commands.extend(cx.requests.drain(..).map(Command::from));
            return commands;
        }
        let shows_left = session.settings.show_levels;
        if shows_left && screens.match_day.live().is_some() {
            let panel = side(Panel::left("match"), left + 40.0).frame(frame(12, 10));
            panel.show(ui, |ui| commands.extend(screens.match_day.ui(ui, cx).map(Command::from)));
        } else if shows_left && screens.compare.trials().is_some() {
            let panel = side(Panel::left("comparison"), left + 84.0).frame(frame(10, 10));
            panel.show(ui, |ui| commands.extend(screens.compare.ui(ui, cx).map(Command::from)));
        } else if shows_left && session.level_count() > 1 {
            let solver = screens.study.solver();
            let search = SearchStatus {
                entry: solver.search().map(|search| search.entry),
                batch_remaining: solver.batch_remaining(),
            };
            let panel = side(Panel::left("levels"), left).frame(frame(10, 10));
            panel.show(ui, |ui| screens.shelf.list_ui(ui, cx, search));
        }
        if session.document().is_some() && session.settings.show_sidebar {
            side(Panel::right("solver"), right).frame(frame(0, 0)).show(ui, |ui| {
                let command = self.sidebar_ui(ui, cx, &mut screens.study, &screens.match_day);
                commands.extend(command.map(Command::from));
            });
        }
        CentralPanel::default().frame(panel_frame(palette.backdrop, 0, 0)).show(ui, |ui| {
            if session.document().is_some() {
                return self.board_ui(ui, cx);
            }
            banner::ui(ui, cx);
            welcome::ui(ui, cx, accepts_drops);
        });
        commands.extend(cx.requests.drain(..).map(Command::from));
        commands
    }

    fn sidebar_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        study: &mut StudyScreen,
        match_day: &MatchScreen,
    ) -> Option<study::Command> {
        let mut command = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.max_rect().bottom() - 12.0;
            Frame::new().inner_margin(Margin::symmetric(12, 10)).show(ui, |ui| {
                match cx.session.mode() {
                    Mode::Play => play::panel::ui(ui, cx),
                    Mode::Study => study.solver_ui(ui, cx),
                }
                match_day.contest_ui(ui, cx);
                if cx.session.mode() == Mode::Study {
                    study.progress_ui(ui, cx);
                }
                solutions::ui(ui, cx, &mut self.figures);
                self.moves.ui(ui, cx, bottom, |ui, cx| command = study.op_tools_ui(ui, cx));
            });
        });
        command
    }

    /// The board, with the strips above and below it.
    fn board_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let backdrop = cx.palette.backdrop;
        let strip =
            |panel: Panel, y| panel.frame(panel_frame(backdrop, 16, y)).show_separator_line(false);
        strip(Panel::top("header"), 8).show(ui, |ui| header::ui(ui, cx));
        if let Some(view) = cx.session.view() {
            strip(Panel::bottom("replay_bar"), 8).show(ui, |ui| replay_bar::ui(ui, cx, view));
            let items = legend::items(cx, view);
            if !items.is_empty() {
                strip(Panel::bottom("legend"), 0).show(ui, |ui| legend::ui(ui, &items));
            }
        }
        banner::ui(ui, cx);
        self.board.ui(ui, cx);
    }
}
