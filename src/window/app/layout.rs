//! Where each screen's panels lie in the window.
//!
//! The bars above and below the board have fixed heights, and whatever comes and goes lies in one of
//! them or floats over the side panel. So the board stays put.

use egui::{
    Align, CentralPanel, Context, Frame, Key, Margin, Panel, Popup, Rect, ScrollArea, Ui,
    UiBuilder, ViewportCommand, vec2,
};

use super::screens::{Command, Screens};
use super::{menu, status};
use crate::draw::Palette;
use crate::window::action::Action;
use crate::window::compare::CompareScreen;
use crate::window::games;
use crate::window::levels::SearchStatus;
use crate::window::match_day::MatchScreen;
use crate::window::panels::board::BoardPanel;
use crate::window::panels::moves::MovesPanel;
use crate::window::panels::{PanelContext, banner, failure, header, notes, replay_bar, solutions};
use crate::window::play::PlayScreen;
use crate::window::session::{Mode, Page, Request, Session};
use crate::window::study::{self, StudyScreen};
use crate::window::widgets::{self, ROW_HEIGHT, STATUS_HEIGHT, panel_frame};

/// Of the menu bar, and of the header where that has its own line.
const BAR_HEIGHT: f32 = 32.0;
/// In a window narrower than this, the list of levels gives way to a second board.
const WIDE_FOR_TWO_BOARDS: f32 = 1700.0;
const WIDEST_TABLE: f32 = 1100.0;
/// The most of the side panel's height that is held back for the moves.
const MOVES_SHARE: f32 = 0.55;

/// The state of the panels that Play and Study share.
#[derive(Default)]
pub struct Layout {
    pub board: BoardPanel,
    figures: solutions::Figures,
    moves: MovesPanel,
    /// Where closing a table leads.
    behind_table: Page,
    /// The document whose results the user has looked at, and may want to go back to.
    seen_results: Option<u64>,
    /// As the desktop was last asked.
    is_full_screen: bool,
}

impl Layout {
    /// Returns what the panels ask for.
    pub fn ui(&mut self, ui: &mut Ui, screens: &mut Screens, accepts_drops: bool) -> Vec<Command> {
        let palette = Palette::new(ui.visuals().dark_mode);
        let enabled_actions =
            Action::all().filter(|&it| screens.command_for(it).is_some()).collect();
        let is_editing = screens.editor.is_open();
        let watched = screens.study.watched(&screens.session).filter(|_| !is_editing);
        let (session, watched, requests) = (&screens.session, watched.as_ref(), Vec::new());
        let cx = &mut PanelContext { session, palette, watched, enabled_actions, requests };
        let mut commands = Vec::new();

        let page = (!is_editing).then_some(session.page);
        let shows_board = page == Some(Page::Board) && session.document().is_some();
        self.follow_page(session);
        self.follow_board_only(ui.ctx(), cx, shows_board);
        if self.is_full_screen {
            self.board_ui(ui, cx);
            banner::ui(ui, cx);
            return cx.requests.drain(..).map(Command::from).collect();
        }
        self.top_ui(ui, cx, screens, shows_board);
        bar(Panel::bottom("status"), STATUS_HEIGHT)
            .frame(panel_frame(palette.panel, 12, 0))
            .show(ui, |ui| status::ui(ui, cx, screens));

        let frame = |x, y| panel_frame(palette.panel, x, y);
        let (left, right) = widgets::side_panel_widths(ui.ctx());
        let shows_left = session.settings.show_levels && !is_editing;
        if shows_left && screens.match_day.live().is_some() {
            let panel = bar(Panel::left("match"), left + 40.0).frame(frame(12, 10));
            panel.show(ui, |ui| commands.extend(screens.match_day.ui(ui, cx).map(Command::from)));
        } else if shows_left && shows_board && has_room_for_levels(ui, session) {
            let solver = screens.study.solver();
            let search = SearchStatus {
                entry: solver.search().map(|search| search.entry),
                batch_remaining: solver.batch_remaining(),
            };
            let panel = bar(Panel::left("levels"), left).frame(frame(10, 10));
            panel.show(ui, |ui| screens.levels.list_ui(ui, cx, search));
        }
        if shows_board && session.settings.show_sidebar {
            bar(Panel::right("solver"), right).frame(frame(0, 0)).show(ui, |ui| {
                let command =
                    self.sidebar_ui(ui, cx, &mut screens.study, &screens.play, &screens.match_day);
                commands.extend(command.map(Command::from));
            });
        }

        match page {
            None => {
                commands.extend(screens.editor.ui(ui, cx, right).into_iter().map(Command::from))
            }
            Some(Page::Batch) => {
                let shown =
                    table_page(ui, |ui| screens.study.results_ui(ui, cx, self.behind_table));
                commands.extend(shown.map(Command::from));
            }
            Some(Page::Comparison) => {
                let shown = table_page(ui, |ui| screens.compare.ui(ui, cx, self.behind_table));
                commands.extend(shown.map(Command::from));
            }
            Some(_) if shows_board => self.board_ui(ui, cx),
            Some(Page::Board | Page::Shelf) => {
                let asked = screens.shelf.ui(ui, cx, accepts_drops);
                commands.extend(asked.into_iter().map(Command::from));
            }
        }
        banner::ui(ui, cx);
        commands.extend(cx.requests.drain(..).map(Command::from));
        commands
    }

    fn follow_page(&mut self, session: &Session) {
        match session.page {
            Page::Board | Page::Shelf => self.behind_table = session.page,
            Page::Batch => self.seen_results = session.document().map(|it| it.identity()),
            Page::Comparison => {}
        }
    }

    /// Has the desktop give the window the whole screen while only the board is shown.
    fn follow_board_only(
        &mut self,
        context: &Context,
        cx: &mut PanelContext<'_>,
        shows_board: bool,
    ) {
        let is_covered =
            context.memory(|it| it.top_modal_layer().is_some()) || Popup::is_any_open(context);
        let is_escaped = !is_covered && context.input(|input| input.key_pressed(Key::Escape));
        let stays = cx.session.is_board_only && shows_board && !is_escaped;
        if cx.session.is_board_only && !stays {
            cx.send(Request::ShowBoardOnly(false));
        }
        if std::mem::replace(&mut self.is_full_screen, stays) != stays {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(stays));
        }
    }

    /// The menus and the header, which share a line where the window is wide enough.
    fn top_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>, screens: &Screens, has_header: bool) {
        let frame = panel_frame(cx.palette.panel, 8, 0);
        let shares_line = bar(Panel::top("menu"), BAR_HEIGHT).frame(frame).show(ui, |ui| {
            let line = Rect::from_center_size(
                ui.max_rect().center(),
                vec2(ui.available_width(), ROW_HEIGHT),
            );
            // A menu bar fills the width that it is given, or else takes what it needs.
            let no_width = line.with_max_x(line.left());
            let mut menus = ui.new_child(UiBuilder::new().max_rect(no_width));
            menu::ui(&mut menus, cx);
            let rest = line.with_min_x(menus.min_rect().right() + 12.0);
            let shares_line = rest.width() >= games::of(cx.session.kind()).header_width;
            let across = egui::Layout::left_to_right(Align::Center);
            ui.scope_builder(UiBuilder::new().max_rect(rest).layout(across), |ui| {
                if !screens.editor.is_open() {
                    self.ways_back_ui(ui, cx, &screens.study, &screens.compare);
                }
                if has_header && shares_line {
                    ui.separator();
                    header::ui(ui, cx);
                }
            });
            shares_line
        });
        if has_header && !shares_line.inner {
            let line = bar(Panel::top("header"), BAR_HEIGHT);
            line.frame(panel_frame(cx.palette.panel, 8, 2)).show(ui, |ui| header::ui(ui, cx));
        }
    }

    /// A button for each table that is open but not in view.
    fn ways_back_ui(
        &self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        study: &StudyScreen,
        compare: &CompareScreen,
    ) {
        let is_seen = self.seen_results == cx.session.document().map(|it| it.identity());
        if study.has_results() && is_seen && cx.session.page != Page::Batch {
            let button = widgets::back_button(ui, tr!("Results"));
            cx.wire(Action::BatchResults, button);
        }
        if compare.trials().is_some() && cx.session.page != Page::Comparison {
            let button = widgets::back_button(ui, tr!("Comparison"));
            if button.on_hover_text(tr!("Go back to the comparison of solvers")).clicked() {
                cx.send(Request::ShowPage(Page::Comparison));
            }
        }
    }

    /// The moves keep their room at the bottom, and what is above them scrolls if it must.
    fn sidebar_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        study: &mut StudyScreen,
        play: &PlayScreen,
        match_day: &MatchScreen,
    ) -> Option<study::Command> {
        let margins =
            |top| Frame::new().inner_margin(Margin { left: 12, right: 12, top, bottom: 0 });
        let height = ui.available_height();
        let held_back = self.moves.least_height(cx.session).min(MOVES_SHARE * height);
        let upper = ScrollArea::vertical().id_salt("upper").max_height(height - held_back);
        let upper = upper.auto_shrink([false, true]).show(ui, |ui| {
            margins(6).show(ui, |ui| {
                match cx.session.mode() {
                    Mode::Play => play.ui(ui, cx),
                    Mode::Study => study.solver_ui(ui, cx),
                }
                match_day.contest_ui(ui, cx);
                if cx.session.mode() == Mode::Study {
                    study.progress_ui(ui, cx);
                }
                failure::ui(ui, cx);
                notes::level_ui(ui, cx);
                solutions::ui(ui, cx, &mut self.figures);
            });
        });
        if upper.content_size.y > upper.inner_rect.height() + 1.0 {
            let cut = upper.inner_rect;
            ui.painter().hline(cut.x_range(), cut.bottom(), (1.0, cx.palette.border));
        }
        let (mut command, height) = (None, ui.available_height());
        let lower = ScrollArea::vertical().id_salt("lower").min_scrolled_height(0.0);
        lower.auto_shrink(false).show(ui, |ui| {
            margins(0).show(ui, |ui| {
                study.better_ui(ui, cx);
                self.moves.ui(ui, cx, height, |ui, cx| command = study.op_tools_ui(ui, cx));
            });
        });
        command
    }

    /// The board, with the replay bar below it.
    fn board_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let backdrop = cx.palette.backdrop;
        CentralPanel::default().frame(panel_frame(backdrop, 0, 0)).show(ui, |ui| {
            if let Some(view) = cx.session.view() {
                bar(Panel::bottom("replay_bar"), replay_bar::height(ui.ctx()))
                    .frame(panel_frame(backdrop, 12, 0))
                    .show_separator_line(false)
                    .show(ui, |ui| replay_bar::ui(ui, cx, view));
            }
            self.board.ui(ui, cx);
        });
    }
}

fn bar(panel: Panel, size: f32) -> Panel {
    panel.exact_size(size).resizable(false)
}

/// The middle of the window, but no wider than the eye can follow a row.
fn table_page<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = panel_frame(widgets::palette(ui).panel, 20, 12);
    let page = CentralPanel::default().frame(frame).show(ui, |ui| {
        let spare = (ui.available_width() - WIDEST_TABLE).max(0.0);
        let room = ui.max_rect().shrink2(vec2(spare / 2.0, 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(room), content).inner
    });
    page.inner
}

fn has_room_for_levels(ui: &Ui, session: &Session) -> bool {
    let has_two_boards = session.view().is_some_and(|view| view.compared().is_some());
    session.level_count() > 1 && (!has_two_boards || ui.available_width() >= WIDE_FOR_TWO_BOARDS)
}
