//! The one table of the window. It builds only the rows that are in view.

use egui::{
    Align, Align2, Color32, FontId, Id, Rangef, Rect, Response, Role, ScrollArea, Sense, Ui,
    WidgetInfo, vec2,
};

use super::icons::Icon;
use super::style::RADIUS;
use super::{ROW_HEIGHT, fitted_text, palette};
use crate::draw::strong_font;

const ICON_ROOM: f32 = 18.0;

#[derive(Clone, Copy)]
struct Sizes {
    row: f32,
    font: f32,
    /// At either side of a cell's text.
    padding: f32,
    shows_all: bool,
}

const USUAL: Sizes = Sizes { row: ROW_HEIGHT, font: 13.0, padding: 6.0, shows_all: false };
const COMPACT: Sizes = Sizes { row: 20.0, font: 11.5, padding: 3.0, shows_all: true };

pub struct Column<'a> {
    title: &'a str,
    tooltip: Option<&'a str>,
    /// The least, if the column grows.
    width: f32,
    grows: bool,
    align: Align,
    is_optional: bool,
}

impl<'a> Column<'a> {
    pub fn left(title: &'a str, width: f32) -> Self {
        Self { title, tooltip: None, width, grows: false, align: Align::Min, is_optional: false }
    }

    pub fn right(title: &'a str, width: f32) -> Self {
        Self { align: Align::Max, ..Self::left(title, width) }
    }

    /// Takes a share of the width that the other columns leave.
    pub fn growing(self) -> Self {
        Self { grows: true, ..self }
    }

    /// Is left out of a table that is too narrow. The last such column goes first.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn tooltip(self, tooltip: &'a str) -> Self {
        Self { tooltip: Some(tooltip), ..self }
    }
}

#[derive(Clone, Default)]
pub struct Cell {
    text: String,
    color: Option<Color32>,
    icon: Option<(Icon, Color32)>,
}

impl Cell {
    pub fn new(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn icon(self, icon: Icon, color: Color32) -> Self {
        Self { icon: Some((icon, color)), ..self }
    }
}

pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    /// What a screen reader says for the whole row.
    pub label: String,
    pub is_selected: bool,
}

/// The column by which the caller is to sort its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sort {
    pub column: usize,
    pub is_descending: bool,
}

impl Sort {
    /// Sorts `rows` by their `key` in this column. Rows that have none come last either way.
    pub fn apply<T, K: Ord>(self, rows: &mut [T], key: impl Fn(&T) -> Option<K>) {
        if self.is_descending {
            rows.sort_by_cached_key(|row| std::cmp::Reverse(key(row)));
        } else {
            rows.sort_by_cached_key(|row| key(row).ok_or(()));
        }
    }

    fn after_click(self, column: usize) -> Self {
        Self { column, is_descending: column == self.column && !self.is_descending }
    }
}

/// A key that sorts "Hall 9" before "hall 10".
pub fn natural_key(title: &str) -> Vec<(usize, Vec<u8>)> {
    let title = title.to_lowercase();
    let runs = title.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

/// It is as wide as there is room for, and as high as its rows need.
pub struct Table<'a> {
    name: &'a str,
    columns: &'a [Column<'a>],
    sort: Option<&'a mut Sort>,
    totals: Option<Row>,
    sizes: Sizes,
}

impl<'a> Table<'a> {
    /// `name` tells it from other tables, and keeps its scroll position.
    pub fn new(name: &'a str, columns: &'a [Column<'a>]) -> Self {
        Self { name, columns, sort: None, totals: None, sizes: USUAL }
    }

    /// Small enough for a side panel, which does the scrolling for it.
    pub fn compact(self) -> Self {
        Self { sizes: COMPACT, ..self }
    }

    /// Lets a click on a column's title change `sort`.
    pub fn sorted_by(self, sort: &'a mut Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    /// A last row that stays in view.
    pub fn totals(self, totals: Row) -> Self {
        Self { totals: Some(totals), ..self }
    }

    /// Asks for those of the `count` rows that are in view, and returns each with its response.
    pub fn show(
        mut self,
        ui: &mut Ui,
        count: usize,
        mut row_at: impl FnMut(usize) -> Row,
    ) -> Vec<(usize, Response)> {
        let shown = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let spans = spans(self.columns, ui.available_rect_before_wrap().x_range());
            self.header_ui(ui, &spans);
            let height = self.sizes.row;
            let below = if self.totals.is_some() { height } else { 0.0 };
            let least = if self.sizes.shows_all { height * count as f32 } else { height };
            let rows = ScrollArea::vertical()
                .id_salt(self.name)
                .auto_shrink([false, true])
                .animated(false)
                .min_scrolled_height(least)
                .max_height(least.max(ui.available_height() - below));
            let rows = rows.show_rows(ui, height, count, |ui, visible| {
                visible.map(|index| (index, self.row_ui(ui, &spans, row_at(index)))).collect()
            });
            self.totals_ui(ui, &spans);
            rows.inner
        });
        shown.inner
    }

    fn header_ui(&mut self, ui: &mut Ui, spans: &[Option<Rangef>]) {
        let (palette, row) = (palette(ui), super::strip(ui, self.sizes.row).rect);
        ui.painter().hline(row.x_range(), row.bottom() - 0.5, (1.0, palette.border));
        for (index, (column, span)) in self.columns.iter().zip(spans).enumerate() {
            let Some(span) = *span else { continue };
            let rect = Rect::from_x_y_ranges(span, row.y_range());
            let mut title = Cell::new(column.title).color(palette.weak_text);
            let sense = if self.sort.is_some() { Sense::click() } else { Sense::hover() };
            let response = ui.interact(rect, Id::unique((self.name, index)), sense);
            if let Some(sort) = &mut self.sort {
                show_as_sort_button(ui, &response, column.title);
                if response.clicked() {
                    **sort = sort.after_click(index);
                }
                if sort.column == index {
                    let arrow = if sort.is_descending { Icon::Down } else { Icon::Up };
                    title = title.color(palette.text).icon(arrow, palette.accent);
                }
            }
            self.paint_cell(ui, rect, column.align, title, FontId::proportional(11.5));
            if let Some(tooltip) = column.tooltip {
                response.on_hover_text(tooltip);
            }
        }
    }

    fn row_ui(&self, ui: &mut Ui, spans: &[Option<Rangef>], row: Row) -> Response {
        let size = vec2(ui.available_width(), self.sizes.row);
        let response = super::row(ui, size, row.is_selected, &row.label);
        let font = FontId::proportional(self.sizes.font);
        self.paint_cells(ui, response.rect, spans, row.cells, &font);
        response
    }

    fn totals_ui(&mut self, ui: &mut Ui, spans: &[Option<Rangef>]) {
        let Some(totals) = self.totals.take() else { return };
        let row = super::strip(ui, self.sizes.row);
        row.widget_info(|| WidgetInfo::labeled(Role::Label, true, &totals.label));
        ui.painter().hline(row.rect.x_range(), row.rect.top() + 0.5, (1.0, palette(ui).border));
        self.paint_cells(ui, row.rect, spans, totals.cells, &strong_font(self.sizes.font));
    }

    fn paint_cells(
        &self,
        ui: &Ui,
        row: Rect,
        spans: &[Option<Rangef>],
        cells: Vec<Cell>,
        font: &FontId,
    ) {
        for ((column, span), cell) in self.columns.iter().zip(spans).zip(cells) {
            if let Some(span) = *span {
                let rect = Rect::from_x_y_ranges(span, row.y_range());
                self.paint_cell(ui, rect, column.align, cell, font.clone());
            }
        }
    }

    /// The icon stands before the text.
    fn paint_cell(&self, ui: &Ui, rect: Rect, align: Align, cell: Cell, font: FontId) {
        let mut room = rect.shrink2(vec2(self.sizes.padding, 0.0));
        if cell.icon.is_some() {
            room.min.x += ICON_ROOM;
        }
        let color = cell.color.unwrap_or(palette(ui).text);
        let text = fitted_text(ui, room, Align2([align, Align::Center]), cell.text, font, color);
        if let Some((icon, color)) = cell.icon {
            icon.paint(ui.painter(), text.left_center() - vec2(ICON_ROOM - 6.0, 0.0), 11.0, color);
        }
    }
}

fn show_as_sort_button(ui: &Ui, response: &Response, title: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("Sort by {title}", title)));
    if response.hovered() || response.has_focus() {
        let ground = response.rect.shrink2(vec2(0.0, 2.0));
        ui.painter().rect_filled(ground, RADIUS, palette(ui).control);
    }
}

/// Where each column lies in `room`, unless it is left out.
fn spans(columns: &[Column<'_>], room: Rangef) -> Vec<Option<Rangef>> {
    let mut is_shown = vec![true; columns.len()];
    let mut needed: f32 = columns.iter().map(|column| column.width).sum();
    for (index, column) in columns.iter().enumerate().rev() {
        if column.is_optional && needed > room.span() {
            is_shown[index] = false;
            needed -= column.width;
        }
    }
    let shown = || columns.iter().zip(&is_shown);
    let growing = shown().filter(|(column, is_shown)| column.grows && **is_shown).count();
    let share = (room.span() - needed).max(0.0) / growing.max(1) as f32;
    let squeeze = (room.span() / needed).min(1.0);
    let mut left = room.min;
    shown()
        .map(|(column, is_shown)| {
            is_shown.then(|| {
                let start = left;
                left += column.width * squeeze + if column.grows { share } else { 0.0 };
                Rangef::new(start, left)
            })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_grow_into_the_room_and_give_way_when_it_is_short() {
        let columns = [
            Column::left("title", 100.0).growing(),
            Column::left("author", 80.0).optional(),
            Column::right("moves", 60.0),
        ];
        let widths = |room: f32| -> Vec<_> {
            let spans = spans(&columns, Rangef::new(10.0, 10.0 + room));
            spans.into_iter().map(|span| span.map(Rangef::span)).collect()
        };
        assert_eq!(widths(300.0), [Some(160.0), Some(80.0), Some(60.0)]);
        assert_eq!(widths(200.0), [Some(140.0), None, Some(60.0)]);
        assert_eq!(widths(80.0), [Some(50.0), None, Some(30.0)]);
    }

    #[test]
    fn a_second_click_turns_the_order_round_and_empty_cells_stay_last() {
        let mut rows = [Some(2), None, Some(3), Some(1)];
        let ascending = Sort::default().after_click(1);
        ascending.apply(&mut rows, |row| *row);
        assert_eq!(rows, [Some(1), Some(2), Some(3), None]);
        ascending.after_click(1).apply(&mut rows, |row| *row);
        assert_eq!(rows, [Some(3), Some(2), Some(1), None]);
    }
}
