//! The levels that a search of the shelf has found.

use egui::Ui;

use crate::window::shelf::{Command, MAX_FOUND, Search};
use crate::window::text::counted;
use crate::window::widgets::strong;
use crate::window::widgets::table::{Cell, Column, Row, Table};

pub fn ui(ui: &mut Ui, search: &Search) -> Option<Command> {
    let found = search.found.as_ref()?;
    let levels = counted(found.len(), "level");
    let heading = match found.len() {
        0 => tr!("No level has all of these words").to_owned(),
        MAX_FOUND => tr!("The first {levels} that were found", levels),
        _ => tr!("Found {levels}", levels),
    };
    ui.label(strong(heading, 18.0));
    if found.is_empty() {
        return None;
    }
    let columns = [
        Column::left(tr!("Collection"), 120.0).growing(),
        Column::right("#", 56.0),
        Column::left(tr!("Title"), 120.0).growing(),
        Column::left(tr!("Author"), 120.0).growing(),
    ];
    let rows = Table::new("found", &columns).show(ui, found.len(), |row| {
        let level = &found[row];
        let (number, author) = (level.position + 1, level.author.as_deref().unwrap_or(""));
        let title = level.title.clone().unwrap_or_else(|| tr!("Level {number}", number));
        let collection = match &*level.collection_name {
            "" => tr!("Other puzzles"),
            name => name,
        };
        let label = format!("{collection} {number}: {title}");
        let cells = [collection, &number.to_string(), &title, author].map(Cell::new).into();
        Row { cells, label, is_selected: false }
    });
    let level = &found[rows.into_iter().find(|(_, response)| response.clicked())?.0];
    Some(Command::OpenLevel(level.collection, level.position))
}
