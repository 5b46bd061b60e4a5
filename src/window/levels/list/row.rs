//! One level in the list: its picture, its title and its status.

use egui::{Align2, FontId, Rect, Ui, vec2};

use crate::draw;
use crate::window::levels::grading::Grade;
use crate::window::panels::PanelContext;
use crate::window::panels::level_status::{self, Mark};
use crate::window::session::Document;
use crate::window::text::short_counts;
use crate::window::widgets::{self, ROW_HEIGHT, fitted_text};

const THUMBNAIL: egui::Vec2 = vec2(46.0, 38.0);

pub fn height(has_thumbnail: bool) -> f32 {
    if has_thumbnail { THUMBNAIL.y + 8.0 } else { ROW_HEIGHT }
}

fn grade_text(grade: Grade) -> String {
    match (grade.duplicate_of, grade.difficulty) {
        (Some(original), _) => tr!("same as level {number}", number = original + 1),
        (None, Some(difficulty)) => {
            tr!("difficulty {difficulty}", difficulty = format!("{difficulty:.1}"))
        }
        (None, None) if grade.is_unsolvable => tr!("unsolvable").to_owned(),
        (None, None) => tr!("too hard to grade").to_owned(),
    }
}

/// Returns whether it was clicked.
pub fn ui(
    ui: &mut Ui,
    cx: &PanelContext<'_>,
    document: &Document,
    index: usize,
    is_searched: bool,
    grade: Option<Grade>,
) -> bool {
    let (palette, has_thumbnail) = (cx.palette, cx.session.settings.show_thumbnails);
    let (Mark { icon, color, text }, title) =
        (level_status::mark(palette, document, index, is_searched), document.title(index));
    let text = grade.filter(|_| document.puzzle(index).is_some()).map_or(text, grade_text);
    let summary = document.status(index).summary;
    let label = level_status::label(document, index, &text);
    let size = vec2(ui.available_width(), height(has_thumbnail));
    let response = widgets::row(ui, size, index == cx.session.selected(), &label);

    let (small, weak) = (FontId::proportional(11.5), palette.weak_text);
    let mut rest = response.rect.shrink2(vec2(6.0, 0.0));
    if has_thumbnail {
        let picture = Align2::LEFT_CENTER.align_size_within_rect(THUMBNAIL, rest);
        if let Some(puzzle) = document.puzzle(index) {
            draw::thumbnail(ui.painter(), picture, puzzle, palette);
        }
        rest.min.x = picture.max.x + 8.0;
        let below = Rect::from_x_y_ranges(rest.x_range(), rest.center().y..=rest.max.y - 5.0);
        icon.paint(ui.painter(), below.left_center() + vec2(5.0, 0.0), 11.0, color);
        let words = below.with_min_x(below.min.x + 15.0);
        fitted_text(ui, words, Align2::LEFT_CENTER, text, small, weak);
        rest = rest.with_min_y(rest.min.y + 5.0).with_max_y(below.min.y);
    } else {
        icon.paint(ui.painter(), rest.left_center() + vec2(6.0, 0.0), 11.0, color);
        rest.min.x += 19.0;
        let game = document.entries()[index].kind().game();
        let note = summary.best.map(|best| short_counts(game, best)).unwrap_or_default();
        let note = grade.map_or(note, |_| text);
        rest.max.x = fitted_text(ui, rest, Align2::RIGHT_CENTER, note, small, weak).min.x - 4.0;
    }
    if document.has_own_title(index) {
        let largest = if has_thumbnail { index + 1 } else { document.entries().len() };
        rest.min.x = widgets::row_number(ui, rest, index + 1, largest) + 6.0;
    }
    fitted_text(ui, rest, Align2::LEFT_CENTER, title, FontId::proportional(13.0), palette.text);
    response.on_hover_text(label).clicked()
}
