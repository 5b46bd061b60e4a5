//! One line under the board: the replay's buttons, the scrub bar, which charts the score over the
//! steps, and the speed.

use egui::{
    Align, Align2, Button, Color32, Context, FontId, Key, Layout, Mesh, Painter, Popup,
    PopupCloseBehavior, Pos2, Rect, Response, Sense, Slider, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::timeline::{Heading, Timeline};
use crate::window::action::{Action, walking_keys};
use crate::window::games;
use crate::window::panels::{PanelContext, header};
use crate::window::session::{BoardCommand, BoardView, Settings, ShownLine};
use crate::window::text::{reword, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, fitted_text, icon_button, note};

/// A bar narrower than this, in points, folds the speed away behind a button.
const ROOMY: f32 = 660.0;

/// The chart is flat unless the window has height to spare.
pub fn height(context: &Context) -> f32 {
    if widgets::is_tall(context) { 60.0 } else { 32.0 }
}

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
    let is_roomy = ui.available_width() >= ROOMY;
    if view.timeline().len() == 0 && !is_roomy {
        return invitation_ui(ui, cx, view);
    }
    ui.horizontal_centered(|ui| {
        ui.scope(|ui| buttons_ui(ui, cx, view.timeline()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if cx.session.is_board_only {
                let label = tr!("Show the panels again");
                cx.wire(Action::BoardOnly, icon_button(ui, Icon::Cross, label, 24.0, None));
            }
            ui.scope(|ui| if is_roomy { pace_ui(ui, cx, view) } else { pace_button(ui, cx, view) });
            if cx.session.is_board_only && is_roomy {
                header::figures_ui(ui, cx, view);
            }
            if view.timeline().len() > 0 {
                scrub_bar_ui(ui, cx, view);
            } else {
                invitation_ui(ui, cx, view);
            }
        });
    });
}

/// Stands in for the scrub bar while there are no moves.
fn invitation_ui(ui: &mut Ui, cx: &PanelContext<'_>, view: &BoardView) {
    let text = match view.line() {
        ShownLine::Game
            if cx.session.game().has_pushes
                && let Some(keys) = walking_keys(ui.ctx()) =>
        {
            tr!("Play with {keys}, or drag a box", keys)
        }
        ShownLine::Game => translate(games::of(cx.session.kind()).invitation).to_owned(),
        ShownLine::Reverse => tr!("Hold Shift to pull as you walk, or drag a box").to_owned(),
        _ => reword(cx.session.game(), tr!("No solution yet")),
    };
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let font = FontId::proportional(13.0);
    fitted_text(ui, rect, Align2::CENTER_CENTER, text, font, cx.palette.weak_text);
}

fn scrub_bar_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
    let timeline = view.timeline();
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, timeline.cursor() as f64, tr!("Scrub bar")));
    let longest = view.compared().map_or(0, |(_, other)| other.len()).max(timeline.len());
    let chart = Chart {
        rect: Rect::from_min_max(rect.min + vec2(8.0, 3.0), rect.max - vec2(8.0, 9.0)),
        extent: vec2(longest as f32, view.puzzle().target() as f32),
    };
    scrub(cx, &response, chart, timeline);
    paint_scores(ui, cx, chart, view, response.has_focus());
    // During a drag the tooltip would only be in the way.
    if !response.is_pointer_button_down_on() {
        let game = cx.session.game();
        let (placed, step) = (translate(game.placed[1]), translate(game.step));
        let tooltip = tr!("The {placed} after each {step}. Drag to go there.", placed, step);
        response.on_hover_text(tooltip);
    }
}

fn scrub(cx: &mut PanelContext<'_>, response: &Response, chart: Chart, timeline: &Timeline) {
    if let Some(pointer) = response.interact_pointer_pos() {
        let place =
            f64::from((pointer.x - chart.rect.left()) / chart.rect.width() * chart.extent.x);
        cx.send(BoardCommand::Seek(if response.dragged() { place } else { place.round() }));
    } else if response.drag_stopped() {
        cx.send(BoardCommand::Seek(timeline.playhead().round()));
    }
    for (key, action) in [(Key::ArrowLeft, Action::Back), (Key::ArrowRight, Action::Forward)] {
        if response.has_focus() && response.ctx.input(|input| input.key_pressed(key)) {
            response.ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            cx.send(action);
        }
    }
}

fn paint_scores(ui: &Ui, cx: &PanelContext<'_>, chart: Chart, view: &BoardView, has_focus: bool) {
    let (painter, palette, timeline) = (ui.painter(), cx.palette, view.timeline());
    let curve =
        |line: &Timeline| chart.curve(line.len(), |step| line.tallies()[step].placed as f32);
    let (own, axis) = (curve(timeline), chart.rect.bottom());
    chart.shade(painter, &own, palette.accent);
    if let Some((_, other)) = view.compared() {
        painter.line(curve(other), (1.5, palette.warning));
    }
    painter.line(own, (1.5, palette.accent));
    let x = chart.point(timeline.playhead() as f32, 0.0).x;
    painter.hline(chart.rect.x_range(), axis, (3.0, palette.border));
    painter.hline(chart.rect.left()..=x, axis, (3.0, palette.accent));
    if let Some(first) = view.first_deadlock() {
        let [lost, end] = [first.moves, timeline.len()].map(|it| chart.point(it as f32, 0.0).x);
        painter.hline(lost..=end, axis, (3.0, palette.bad));
        painter.vline(lost, chart.rect.y_range(), (1.5, palette.bad));
    }
    painter.vline(x, chart.rect.y_range(), (1.0, palette.weak_text));
    let rim = if has_focus { palette.text } else { palette.backdrop };
    painter.circle(pos2(x, axis), 6.0, palette.accent, (1.5, rim));
}

fn buttons_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, timeline: &Timeline) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let playing = timeline.playing();
    for (action, icon) in [
        (Action::First, Icon::First),
        (Action::Back, Icon::Back),
        (Action::ReplayBackwards, Icon::PlayBackwards),
        (Action::Replay, Icon::Play),
        (Action::Forward, Icon::Forward),
        (Action::Last, Icon::Last),
    ] {
        let (icon, label) = match (action, playing) {
            (Action::Replay, Some(_)) => (Icon::Pause, tr!("Pause")),
            (Action::ReplayBackwards, Some(Heading::Backward)) => {
                (Icon::Pause, tr!("Stop replaying backwards"))
            }
            _ => (icon, action.label()),
        };
        let fill = (action == Action::Replay).then_some(cx.palette.accent);
        let side = if fill.is_some() { 28.0 } else { 25.0 };
        let is_enabled = cx.is_enabled(action);
        let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, label, side, fill));
        cx.wire(action, button.inner);
    }
}

fn speed_text(speed: f64) -> String {
    format!("{speed:.*}{}", usize::from(speed < 10.0), tr!(" / s"))
}

/// Shows the speed, and opens the controls of [`pace_ui`].
fn pace_button(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
    let text = note(speed_text(cx.session.settings.of(cx.session.kind()).speed));
    let button = ui.add(Button::new(text).min_size(vec2(60.0, 0.0))).on_hover_text(tr!("Speed"));
    let popup = Popup::from_toggle_button_response(&button);
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let size = vec2(if cx.session.game().has_pushes { 240.0 } else { 140.0 }, 26.0);
        let from_right = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(size, from_right, |ui| pace_ui(ui, cx, view));
    });
}

/// The speed, and the size of a step where there is a choice; added from the right.
fn pace_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
    let (kind, accent) = (cx.session.kind(), cx.palette.accent);
    ui.spacing_mut().item_spacing.x = 6.0;
    cx.configure(|settings| {
        if kind.game().has_pushes {
            let label = if settings.step_by_push { tr!("By push") } else { tr!("By move") };
            let unit = ui.add(Button::new(label).frame_when_inactive(false));
            settings.step_by_push ^= unit.on_hover_text(tr!("Step by move or by push")).clicked();
        }
        let speed = &mut settings.of_mut(kind).speed;
        ui.add_sized(vec2(48.0, 20.0), egui::Label::new(note(speed_text(*speed))));
        // At the top speed any solution takes about two seconds.
        let fastest = (view.timeline().len() as f64 / 2.0).clamp(60.0, *Settings::SPEEDS.end());
        ui.spacing_mut().slider_width = 80.0;
        ui.spacing_mut().interact_size.y = 15.0;
        ui.visuals_mut().selection.bg_fill = accent;
        let slider = Slider::new(speed, *Settings::SPEEDS.start()..=fastest)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits)
            .show_value(false)
            .trailing_fill(true);
        let [slower, faster] =
            [Action::Slower, Action::Faster].map(|it| it.with_key(ui.ctx(), it.label()));
        ui.add(slider)
            .accessible_name(tr!("Speed"))
            .on_hover_text([tr!("Steps a second"), &slower, &faster].join("\n"));
    });
}

/// The part of the plane from the origin to `extent`, shown in `rect`.
#[derive(Clone, Copy)]
struct Chart {
    rect: Rect,
    extent: Vec2,
}

impl Chart {
    fn point(&self, x: f32, y: f32) -> Pos2 {
        let share = Vec2::new(x, y) / self.extent.max(Vec2::splat(f32::EPSILON));
        self.rect.lerp_inside(Vec2::new(share.x, 1.0 - share.y))
    }

    /// The curve through `value` at 0, 1, 2… `last`, with no more points than can be seen.
    fn curve(&self, last: usize, value: impl Fn(usize) -> f32) -> Vec<Pos2> {
        let stride = (self.extent.x / self.rect.width().max(1.0) * 2.0).ceil().max(1.0) as usize;
        let places = (0..last).step_by(stride).chain([last]);
        places.map(|place| self.point(place as f32, value(place))).collect()
    }

    /// Fills the area under `curve` with a colour that fades towards the axis.
    fn shade(&self, painter: &Painter, curve: &[Pos2], color: Color32) {
        let mut mesh = Mesh::default();
        for (index, &point) in curve.iter().enumerate() {
            let height = (self.rect.bottom() - point.y) / self.rect.height();
            mesh.colored_vertex(point, color.gamma_multiply(0.06 + 0.3 * height.max(0.0)));
            mesh.colored_vertex(pos2(point.x, self.rect.bottom()), color.gamma_multiply(0.06));
            if let Some(before) = (2 * index as u32).checked_sub(2) {
                mesh.add_triangle(before, before + 1, before + 2);
                mesh.add_triangle(before + 1, before + 2, before + 3);
            }
        }
        painter.add(mesh);
    }
}
