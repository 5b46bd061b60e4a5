//! The list of a collection's levels, with its filter and its totals.

mod listing;
mod row;

use egui::{
    Button, Frame, Key, Label, Margin, Panel, Popup, RichText, ScrollArea, Sides, TextEdit, Ui,
};

use super::grading::Grade;
use crate::library::RecordSummary;
use crate::timeline::Heading;
use crate::window::action::Action;
use crate::window::panels::{PanelContext, level_status, menu};
use crate::window::session::{Document, Mode, Request, Session};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, icon_button, strong};
use listing::{Listing, Order, Query, Show};

/// What the list shows of the solver.
#[derive(Clone, Copy)]
pub struct SearchStatus {
    /// The level that is being searched.
    pub entry: Option<usize>,
    pub batch_remaining: Option<usize>,
}

#[derive(Default)]
pub struct LevelList {
    query: Query,
    listing: Listing,
    /// The selection that was last scrolled into view, the height of that view, and its query.
    followed: Option<(usize, f32, Query)>,
    pub wants_focus: bool,
}

impl LevelList {
    /// The listed level before or after the selected one.
    pub fn neighbour(&mut self, session: &Session, heading: Heading) -> Option<usize> {
        self.listing.update(&self.query, session.document()?);
        self.listing.neighbour(session.selected(), heading)
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        search: SearchStatus,
        grades: &[Grade],
    ) {
        let Some(document) = cx.session.document() else { return };
        self.listing.update(&self.query, document);
        let heading_ui = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let back = icon_button(ui, Icon::Back, Action::Shelf.label(), 24.0, None);
            ui.add(Label::new(strong(document.heading(), 14.0)).truncate());
            back
        };
        let sides = Sides::new().shrink_left().truncate();
        let (back, ()) = sides.show(ui, heading_ui, |ui| self.options_ui(ui, cx));
        cx.wire(Action::Shelf, back);
        self.filter_ui(ui, cx);
        self.listing.update(&self.query, document);

        let footer = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
        Panel::bottom("totals").frame(footer).show_separator_line(false).show(ui, |ui| {
            footer_ui(ui, cx, document, search);
        });
        self.caption_ui(ui, cx, document);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (selected, shown) = (cx.session.selected(), &self.listing.shown);
        let view = (selected, ui.available_height(), self.query.clone());
        let has_moved = self.followed.replace(view.clone()) != Some(view);
        let target = has_moved.then(|| shown.iter().position(|&at| at == selected).unwrap_or(0));
        let height = row::height(cx.session.settings.show_thumbnails);
        let mut clicked = None;
        let list = ScrollArea::vertical().auto_shrink(false).animated(false);
        list.show_rows(ui, height, shown.len(), |ui, rows| {
            if let Some(target) = target {
                widgets::scroll_to_row(ui, target, rows.start, height, None);
            }
            for &index in &shown[rows] {
                let is_searched = search.entry == Some(index);
                if row::ui(ui, cx, document, index, is_searched, grades.get(index).copied()) {
                    clicked = Some(index);
                }
            }
        });
        if let Some(index) = clicked {
            self.go_to(index, cx);
        }
    }

    /// The level whose number is in the filter.
    fn numbered(&self) -> Option<usize> {
        self.query.text.trim().parse::<usize>().ok()?.checked_sub(1)
    }

    /// A number in the filter has done its work once its level is on the board.
    fn go_to(&mut self, index: usize, cx: &mut PanelContext<'_>) {
        if self.numbered() == Some(index) {
            self.query.text.clear();
        }
        cx.send(Request::Select(index));
    }

    fn filter_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let field = TextEdit::singleline(&mut self.query.text).hint_text(tr!("Filter"));
        let field = ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 5)));
        if std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(&field, 0..self.query.text.chars().count());
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let numbered = self.numbered().filter(|&index| index < cx.session.level_count());
        if let Some(index) = numbered.or(self.listing.shown.first().copied())
            && is_entered
            && !self.query.text.is_empty()
        {
            self.go_to(index, cx);
        }
        field.accessible_name(tr!("Filter")).on_hover_text(Action::Find.tooltip(ui.ctx()));
    }

    fn options_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let Query { show, order, .. } = &mut self.query;
        let fill = ((*show, *order) != Default::default()).then_some(cx.palette.accent);
        let button = icon_button(ui, Icon::Sliders, tr!("Show and sort"), 24.0, fill);
        menu::popup(Popup::menu(&button.on_hover_text(tr!("Show and sort"))), |ui| {
            ui.radio_value(show, Show::All, tr!("All levels"));
            ui.radio_value(show, Show::Unsolved, tr!("Unsolved"));
            ui.radio_value(show, Show::UnsolvedByHand, tr!("Not solved by hand"))
                .on_hover_text(tr!("Unsolved, or solved only by a solver"));
            ui.radio_value(show, Show::Begun, tr!("Begun"))
                .on_hover_text(tr!("With a game in progress"));
            ui.separator();
            ui.radio_value(order, Order::File, tr!("In the file's order"));
            ui.radio_value(order, Order::Title, tr!("By title"));
            ui.radio_value(order, Order::Boxes, tr!("By number of boxes"));
            ui.radio_value(order, Order::Pushes, tr!("By pushes"));
            ui.radio_value(order, Order::Moves, tr!("By moves"));
            ui.separator();
            let actions = [Action::Thumbnails, Action::ShortenAll, Action::SaveReport];
            menu::items_ui(ui, cx, &[&actions]);
        });
    }

    /// Says that some levels are hidden, and what the figures of a compact list are.
    fn caption_ui(&self, ui: &mut Ui, cx: &PanelContext<'_>, document: &Document) {
        let (shown, count) = (self.listing.shown.len(), document.entries().len());
        let hidden = (shown < count).then(|| tr!("{shown} of {count} shown", shown, count));
        let has_units = !cx.session.settings.show_thumbnails && cx.session.game().has_pushes;
        let units = if has_units { tr!("moves/pushes") } else { "" };
        if hidden.is_some() || has_units {
            let hidden = hidden.unwrap_or_default();
            let [left, right] = [&hidden, units].map(|text| RichText::new(text).small().weak());
            Sides::new().height(12.0).show(ui, |ui| ui.label(left), |ui| ui.label(right));
        }
    }
}

fn footer_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, document: &Document, search: SearchStatus) {
    let (solved, count) = (document.count(RecordSummary::is_solved), document.entries().len());
    let totals = level_status::totals(solved, document.count(RecordSummary::is_own), count);
    ui.add(Label::new(RichText::new(totals).weak()).truncate());
    widgets::meter(ui, solved as f32 / count as f32, cx.palette.good);
    let action =
        if cx.session.mode() == Mode::Play { Action::NextUnsolved } else { Action::SolveAll };
    let (action, label) = match search.batch_remaining {
        Some(remaining) => (Action::Stop, tr!("Stop, {remaining} to go", remaining)),
        None => (action, action.label().to_owned()),
    };
    cx.add_wide(ui, action, Button::new(label), 0.0);
}
