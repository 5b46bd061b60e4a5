//! The levels of a collection on the shelf, as pictures or as a table.

use egui::{
    Align2, FontId, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::draw;
use crate::window::panels::PanelContext;
use crate::window::panels::level_status::{self, Mark};
use crate::window::session::Document;
use crate::window::shelf::Command;
use crate::window::shelf::shown::{Column, Pick, ShownCollection};
use crate::window::text::{sentence, short_counts, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::table::{self, Cell, Row, Table};
use crate::window::widgets::{self, fitted_text};

/// A card is at least this wide.
const CARD: Vec2 = vec2(136.0, 136.0);
const GAP: f32 = 10.0;

pub fn ui(ui: &mut Ui, cx: &PanelContext<'_>, shown: &mut ShownCollection) -> Option<Command> {
    // Each collection keeps its own scroll position.
    let levels = ui.push_id(shown.id, |ui| match cx.session.settings.shelf_as_table {
        true => table_ui(ui, shown),
        false => pictures_ui(ui, shown),
    });
    let (index, pick) = levels.inner?;
    let modifiers = ui.input(|input| input.modifiers);
    Some(if modifiers.shift {
        Command::Pick(Pick::UpTo(index))
    } else if pick == Click::Choose || modifiers.command || shown.has_chosen() {
        Command::Pick(Pick::Toggle(index))
    } else {
        Command::OpenLevel(shown.id, index)
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Click {
    Open,
    /// On a card's tick box, or with the right button.
    Choose,
}

fn click_on(level: &Response) -> Option<Click> {
    level.clicked().then_some(Click::Open).or(level.secondary_clicked().then_some(Click::Choose))
}

/// Returns the level that was clicked.
fn pictures_ui(ui: &mut Ui, shown: &ShownCollection) -> Option<(usize, Click)> {
    let columns = (((ui.available_width() + GAP) / (CARD.x + GAP)) as usize).max(1);
    let size = vec2(((ui.available_width() + GAP) / columns as f32 - GAP).floor(), CARD.y);
    let (rows, mut clicked): (Vec<_>, _) = (shown.order().chunks(columns).collect(), None);
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, size.y, rows.len(), |ui, visible| {
        for row in &rows[visible] {
            ui.horizontal(|ui| {
                for &index in *row {
                    let click = card_ui(ui, shown, index, size);
                    clicked = clicked.or(click.map(|click| (index, click)));
                }
            });
        }
    });
    clicked
}

fn card_ui(ui: &mut Ui, shown: &ShownCollection, index: usize, size: Vec2) -> Option<Click> {
    let (palette, document, is_chosen) =
        (widgets::palette(ui), &shown.document, shown.is_chosen(index));
    let Mark { icon, color, text } = level_status::mark(palette, document, index, false);
    let label = level_status::label(document, index, &text);
    let (rect, card) = ui.allocate_exact_size(size, Sense::click());
    card.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &label));
    let is_lit = card.contains_pointer() || card.has_focus();
    let border = if is_lit || is_chosen { palette.accent } else { palette.border };
    let fill = if is_chosen { palette.wash(palette.accent) } else { palette.panel };
    ui.painter().rect(rect, 8, fill, (1.0, border), StrokeKind::Inside);

    let inside = rect.shrink(8.0);
    let (picture, words) = inside.split_top_bottom_at_y(inside.max.y - 34.0);
    if let Some(puzzle) = document.puzzle(index) {
        draw::thumbnail(ui.painter(), picture.shrink2(vec2(0.0, 3.0)), puzzle, palette);
    }
    let (mut title, status) = words.split_top_bottom_at_fraction(0.55);
    if document.has_own_title(index) {
        title.min.x = widgets::row_number(ui, title, index + 1, index + 1) + 6.0;
    }
    let (name, font) = (document.title(index), FontId::proportional(13.0));
    fitted_text(ui, title, Align2::LEFT_CENTER, name, font, palette.text);
    icon.paint(ui.painter(), status.left_center() + vec2(5.0, 0.0), 11.0, color);
    let game = document.entries()[index].kind().game();
    let text = document.status(index).summary.best.map_or(text, |best| short_counts(game, best));
    let (status, small) = (status.with_min_x(status.min.x + 15.0), FontId::proportional(11.5));
    fitted_text(ui, status, Align2::LEFT_CENTER, text, small, palette.weak_text);

    let corner = Rect::from_min_size(rect.right_top() + vec2(-26.0, 0.0), Vec2::splat(26.0));
    let is_on_box = card.hover_pos().is_some_and(|pointer| corner.contains(pointer));
    if is_lit || shown.has_chosen() {
        paint_tick_box(ui, corner.shrink(5.0), is_chosen);
    }
    let card = card.on_hover_text(if is_on_box { tr!("Choose this level") } else { &label });
    click_on(&card).map(|click| if is_on_box { Click::Choose } else { click })
}

fn paint_tick_box(ui: &Ui, rect: Rect, is_ticked: bool) {
    let palette = widgets::palette(ui);
    let fill = if is_ticked { palette.accent } else { palette.panel };
    ui.painter().rect(rect, 4, fill, (1.0, palette.weak_text), StrokeKind::Inside);
    if is_ticked {
        Icon::Check.paint(ui.painter(), rect.center(), 10.0, palette.on_strong);
    }
}

/// Returns the level that was clicked.
fn table_ui(ui: &mut Ui, shown: &mut ShownCollection) -> Option<(usize, Click)> {
    let game = shown.document.collection().kind().game();
    let (size, steps) = match game.has_pushes {
        true => (tr!("Boxes"), tr!("Moves")),
        false => (tr!("Pairs"), tr!("Ops")),
    };
    let columns = Column::ALL.map(|column| match column {
        Column::Number => table::Column::right("#", 60.0),
        Column::Title => table::Column::left(tr!("Title"), 110.0).growing(),
        Column::Author => table::Column::left(tr!("Author"), 110.0).growing().optional(),
        Column::Size => table::Column::right(size, 72.0),
        Column::Moves => table::Column::right(steps, 76.0),
        Column::Pushes => table::Column::right(tr!("Pushes"), 84.0),
        Column::Status => table::Column::left(tr!("Status"), 120.0).growing(),
    });
    let (palette, mut sort, order) = (widgets::palette(ui), shown.sort(), shown.order());
    let rows = Table::new("levels", &columns).sorted_by(&mut sort).show(ui, order.len(), |row| {
        let (document, index) = (&shown.document, order[row]);
        let mark = level_status::mark(palette, document, index, false);
        let cells = Column::ALL.map(|column| cell(column, document, index, &mark)).into();
        let label = level_status::label(document, index, &mark.text);
        Row { cells, label, is_selected: shown.is_chosen(index) }
    });
    let clicked = rows.iter().find_map(|(row, level)| Some((order[*row], click_on(level)?)));
    if sort != shown.sort() {
        shown.sort_by(sort);
    }
    clicked
}

fn cell(column: Column, document: &Document, index: usize, mark: &Mark) -> Cell {
    let (summary, puzzle) = (document.status(index).summary, document.puzzle(index));
    let number = |number: Option<usize>| number.map(Cell::new).unwrap_or_default();
    match column {
        Column::Number => Cell::new(index + 1),
        Column::Title => Cell::new(document.title(index)),
        Column::Author => Cell::new(document.author(index).unwrap_or("")),
        Column::Size => number(puzzle.map(|puzzle| puzzle.target())),
        Column::Moves => number(summary.best.map(|(moves, _)| moves)),
        Column::Pushes if puzzle.is_some_and(|it| !it.game().has_pushes) => Cell::default(),
        Column::Pushes => number(summary.best.map(|(_, pushes)| pushes)),
        Column::Status => {
            let text = summary.credit.map_or(&*mark.text, |credit| translate(credit.name()));
            Cell::new(sentence(text)).icon(mark.icon, mark.color)
        }
    }
}
