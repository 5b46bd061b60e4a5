//! The moves as text, a letter each. A click goes to a move, and a drag chooses a range.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    CursorIcon, FontId, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::window::games::Letter;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardCommand, BoardView};
use crate::window::text::translate;
use crate::window::widgets;

const LINE_HEIGHT: f32 = 19.0;
const TOOLTIP: &str = msg!(
    "Capitals are pushes. Click to go to a move; drag to choose moves to copy or \
    shorten."
);

#[derive(Default)]
pub struct MoveText {
    /// The line of the cursor, the number of moves and the height, when it was last scrolled.
    followed: (usize, usize, f32),
    /// Where the drag began, counted in moves.
    anchor: Option<usize>,
}

/// Where each letter lies.
#[derive(Clone, Copy)]
struct Page {
    origin: Pos2,
    letter: Vec2,
    columns: usize,
    count: usize,
}

impl Page {
    /// The number of moves before the gap that is nearest to `point`.
    fn gap_at(self, point: Pos2) -> usize {
        let place = (point - self.origin) / self.letter;
        let column = (place.x.round() as usize).min(self.columns);
        (place.y as usize).saturating_mul(self.columns).saturating_add(column).min(self.count)
    }

    fn moves_in(self, line: usize) -> Range<usize> {
        line * self.columns..self.count.min((line + 1) * self.columns)
    }

    /// The place of `moves`, which must be in one line.
    fn rect(self, moves: Range<usize>) -> Rect {
        let place = vec2((moves.start % self.columns) as f32, (moves.start / self.columns) as f32);
        let size = vec2(moves.len() as f32, 1.0) * self.letter;
        Rect::from_min_size(self.origin + place * self.letter, size)
    }
}

impl MoveText {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        view: &BoardView,
        letter: Letter,
        height: f32,
    ) {
        let (timeline, font) = (view.timeline(), FontId::monospace(13.0));
        let sample = ui.painter().layout_no_wrap("r".repeat(100), font.clone(), cx.palette.text);
        let size = vec2(sample.size().x / 100.0, LINE_HEIGHT);
        let columns = (((ui.available_width() - 10.0) / size.x) as usize).max(1);
        let area = ScrollArea::vertical().id_salt("move text").auto_shrink(false).animated(false);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let lines = timeline.len() / columns + 1;
            let whole = vec2(ui.available_width(), lines as f32 * LINE_HEIGHT);
            let (rect, response) = ui.allocate_exact_size(whole, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, tr!("Moves as text")));
            let origin = rect.min + vec2(2.0, 0.0);
            let page = Page { origin, letter: size, columns, count: timeline.len() };
            let caret = page.rect(timeline.cursor()..timeline.cursor());
            let now = (timeline.cursor() / columns, timeline.len(), height.round());
            if std::mem::replace(&mut self.followed, now) != now {
                widgets::scroll_to(ui, caret, None);
            }
            let line_at = |y: f32| (((y - rect.top()) / LINE_HEIGHT) as usize).min(lines - 1);
            for line in line_at(ui.clip_rect().top())..=line_at(ui.clip_rect().bottom()) {
                paint_line(ui, view, page, line, letter, &font);
            }
            ui.painter().vline(caret.left(), caret.y_range(), (2.0, cx.palette.accent));
            self.follow_pointer(ui, cx, &response, page);
            response.on_hover_cursor(CursorIcon::Text).on_hover_text(translate(TOOLTIP));
        });
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        cx: &mut PanelContext<'_>,
        response: &Response,
        page: Page,
    ) {
        let Some(point) = response.interact_pointer_pos() else { return };
        let gap = page.gap_at(point);
        let is_dragged = response.dragged() || response.drag_stopped();
        if response.drag_started() {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(|it| page.gap_at(it));
        }
        if response.double_clicked() {
            cx.send(BoardCommand::SelectMoves(0..page.count));
        } else if response.clicked() {
            cx.send(BoardCommand::SelectMoves(gap..gap));
            cx.send(BoardCommand::Seek(gap as f64));
        } else if let Some(anchor) = self.anchor.filter(|_| is_dragged) {
            cx.send(BoardCommand::SelectMoves(anchor.min(gap)..anchor.max(gap)));
            widgets::scroll_to(ui, page.rect(gap..gap), None);
        }
    }
}

fn paint_line(ui: &Ui, view: &BoardView, page: Page, line: usize, letter: Letter, font: &FontId) {
    let (palette, timeline, moves) = (widgets::palette(ui), view.timeline(), page.moves_in(line));
    let chosen = view.selection().map(|it| it.start.max(moves.start)..it.end.min(moves.end));
    if let Some(chosen) = chosen.filter(|chosen| !chosen.is_empty()) {
        ui.painter().rect_filled(page.rect(chosen), 0.0, palette.accent.gamma_multiply(0.3));
    }
    let letter = |index: usize| {
        let is_key = timeline.tallies()[index + 1].key_moves > timeline.tallies()[index].key_moves;
        letter(timeline.moves()[index], is_key)
    };
    let (cursor, mut job) = (timeline.cursor().clamp(moves.start, moves.end), LayoutJob::default());
    let mut append = |part: Range<usize>, color| {
        let text: String = part.map(letter).collect();
        job.append(&text, 0.0, TextFormat::simple(font.clone(), color));
    };
    // The push that makes the first deadlock is red, and so is all that follows.
    let lost = view.first_deadlock().map_or(moves.end, |first| first.moves.saturating_sub(1));
    let lost = lost.clamp(moves.start, moves.end);
    append(moves.start..cursor.min(lost), palette.text);
    append(cursor.min(lost)..lost, palette.weak_text);
    append(lost..cursor.max(lost), palette.bad);
    append(cursor.max(lost)..moves.end, palette.bad.lerp_to_gamma(palette.weak_text, 0.5));
    let galley = ui.painter().layout_job(job);
    let corner = page.rect(moves).left_center() - vec2(0.0, galley.size().y / 2.0);
    ui.painter().galley(corner, galley, palette.text);
}
