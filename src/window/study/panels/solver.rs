//! The solver's settings and buttons, and how its latest search ended.

use egui::{Button, ComboBox, Popup, PopupCloseBehavior, Ui, vec2};
use engine::Kind;

use crate::window::action::Action;
use crate::window::games;
use crate::window::panels::PanelContext;
use crate::window::session::{KindSettings, OwnSolver, SearchSummary, Settings};
use crate::window::text::{self, method_label, reword};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, icon_button, limit, primary_button, strong};

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, is_searching: bool) {
    let session = cx.session;
    let kind = session.kind();
    let wants_setup = cx.configure(|settings| {
        widgets::section(ui, tr!("Solver"), |ui| {
            let button = icon_button(ui, Icon::Sliders, tr!("Solver settings"), 26.0, None)
                .on_hover_text(tr!("Memory, threads and more"));
            Popup::from_toggle_button_response(&button)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| more_settings_ui(ui, settings, kind));
        });
        ui.horizontal(|ui| method_and_time_ui(ui, settings, kind)).inner
    });
    if wants_setup {
        cx.send(Action::SetUpSolvers);
    }
    buttons_ui(ui, cx, is_searching);
    let summary = session.status().and_then(|status| status.last_search.as_ref());
    if let Some(summary) = summary.filter(|_| !is_searching) {
        summary_ui(ui, cx, summary);
    }
}

/// Returns whether the user asks to set up a solver.
fn method_and_time_ui(ui: &mut Ui, settings: &mut Settings, kind: Kind) -> bool {
    const TIME_WIDTH: f32 = 66.0;
    let settings = settings.of_mut(kind);
    let width = ui.available_width() - TIME_WIDTH - ui.spacing().item_spacing.x;
    let methods = ComboBox::from_id_salt("method").width(width).height(400.0).truncate();
    let methods = methods.icon(|ui, rect, visuals, _| {
        Icon::Down.paint(ui.painter(), rect.center(), 11.0, visuals.text_color());
    });
    // The box cuts its text to the room that it is in, and not to its own width.
    let methods = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
        let (label, summary) = match settings.chosen_solver() {
            Some(OwnSolver { label, command }) => (label, command),
            None => (method_label(settings.method).to_owned(), text::of(settings.method.summary())),
        };
        let methods = methods.selected_text(label).show_ui(ui, |ui| choices_ui(ui, settings, kind));
        methods.response.accessible_name(tr!("Method")).on_hover_text(summary);
        methods.inner == Some(true)
    });
    let time = widgets::time_field(&mut settings.seconds);
    ui.add_sized(vec2(TIME_WIDTH, ui.spacing().interact_size.y), time)
        .accessible_name(tr!("Time limit"))
        .on_hover_text(tr!("The time limit for one puzzle. Drag it, or click and type."));
    methods.inner
}

/// Our methods, and then the user's own solvers. Returns whether the user asks to set one up.
fn choices_ui(ui: &mut Ui, settings: &mut KindSettings, kind: Kind) -> bool {
    let chosen = settings.chosen_solver();
    for &method in kind.methods() {
        let is_chosen = chosen.is_none() && settings.method == method;
        let choice = ui.selectable_label(is_chosen, method_label(method));
        if choice.on_hover_text(text::of(method.summary())).clicked() {
            (settings.method, settings.own_solver) = (method, None);
        }
    }
    ui.separator();
    for solver in Vec::from_iter(settings.own_solvers()) {
        let choice = ui.selectable_label(chosen.as_ref() == Some(&solver), &solver.label);
        if choice.on_hover_text(solver.command).clicked() {
            settings.own_solver = Some(solver.label);
        }
    }
    let action = Action::SetUpSolvers;
    ui.selectable_label(false, action.label()).on_hover_text(action.purpose()).clicked()
}

fn more_settings_ui(ui: &mut Ui, settings: &mut Settings, kind: Kind) {
    egui::Frame::new().inner_margin(6).show(ui, |ui| {
        let Settings { memory_megabytes: memory, threads, .. } = settings;
        limit(ui, tr!("Memory in MB"), memory, 1 << 22, tr!("By default half of what is free"));
        limit(ui, tr!("Threads"), threads, 256, tr!("By default one for each core"));
        (games::of(kind).settings_ui)(ui, settings);
        let tooltip = tr!("In Study, start the solver for a puzzle that has no solution");
        ui.checkbox(&mut settings.solve_on_open, tr!("Solve on opening"))
            .on_hover_text(reword(kind.game(), tooltip));
    });
}

fn buttons_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, is_searching: bool) {
    let is_watching = cx.session.view().is_some_and(|view| view.watching);
    let buttons = if is_searching {
        let stop = primary_button(ui, Action::Stop.label()).fill(cx.palette.bad);
        let watch = Button::new(Action::Watch.label()).selected(is_watching);
        vec![(Action::Stop, stop), (Action::Watch, watch)]
    } else {
        let solve = primary_button(ui, Action::Solve.label());
        vec![(Action::Solve, solve), (Action::SolveFromHere, Button::new(tr!("From here")))]
    };
    cx.add_row(ui, 30.0, buttons);
}

fn summary_ui(ui: &mut Ui, cx: &PanelContext<'_>, summary: &SearchSummary) {
    let color = tone_color(cx.palette, summary.tone);
    ui.add_space(2.0);
    widgets::card(ui, cx.palette.wash(color), |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            widgets::icon(ui, tone_icon(summary.tone), color);
            ui.add(egui::Label::new(strong(&summary.headline, 13.0).color(color)).wrap());
        });
        ui.label(&summary.detail);
    });
}
