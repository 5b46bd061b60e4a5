//! The left of the shelf: Continue, the search, the collections with their progress, and ways to get more.

use egui::{
    Align2, Button, FontId, Frame, Key, Margin, Panel, Popup, Rect, Response, ScrollArea, TextEdit,
    Ui, vec2,
};

use crate::library::{CollectionSummary, SearchWords};
use crate::window::action::Action;
use crate::window::panels::{PanelContext, level_status, menu};
use crate::window::session::Session;
use crate::window::shelf::editing::History;
use crate::window::shelf::{Command, Search};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, fitted_text, icon_button, primary_button};

const ROW_HEIGHT: f32 = 50.0;
/// The menu offers so many of the collections that were removed.
const MAX_RESTORABLE: usize = 12;

pub fn ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    search: &mut Search,
    history: &History,
    commands: &mut Vec<Command>,
) {
    commands.extend(continue_ui(ui, cx.session));
    commands.extend(search_ui(ui, search));
    widgets::section(ui, tr!("Collections"), |ui| commands.extend(menu_ui(ui, cx, history)));
    let footer = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
    Panel::bottom("ways in").frame(footer).show_separator_line(false).show(ui, |ui| {
        ui.columns(2, |columns| {
            columns[0].vertical_centered_justified(|ui| {
                import_ui(ui, cx, Button::new(tr!("Import…")).min_size(vec2(0.0, 28.0)));
            });
            let new_level = Button::new(Action::NewLevel.label()).truncate();
            cx.add_wide(&mut columns[1], Action::NewLevel, new_level, 28.0);
        });
    });

    let (collections, words) = (&cx.session.collections, SearchWords::new(&search.text));
    let is_found = |it: &&CollectionSummary| {
        words.lacking_in([&*it.name].into_iter().chain(it.author.as_deref())).is_empty()
            || search.found.iter().flatten().any(|level| level.collection == it.id)
    };
    let listed: Vec<_> = collections.all().iter().filter(is_found).collect();
    let chosen = collections.chosen.filter(|_| !search.is_on());
    let count = listed.len() + usize::from(!search.is_on());
    // The list scrolls to a collection that was chosen elsewhere, such as by an import.
    let place = listed.iter().position(|it| Some(it.id) == chosen);
    let followed = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique("followed row")), place)
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        if let Some(place) = place.filter(|_| place != followed) {
            widgets::scroll_to_row(ui, place, rows.start, ROW_HEIGHT, None);
        }
        for collection in rows.map(|row| listed.get(row)) {
            let id = collection.map(|it| it.id);
            let row = match collection {
                Some(collection) => collection_ui(ui, collection, id == chosen),
                None => samples_ui(ui, place.is_none()),
            };
            commands.extend(row.clicked().then_some(Command::Show(id)));
        }
    });
}

/// A button that offers to import a file or a folder.
pub fn import_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, button: Button<'_>) {
    let button = ui.add_enabled(cx.is_enabled(Action::Import), button);
    let button = button.on_hover_text(tr!("Put your collections and solutions on the shelf"));
    menu::popup(Popup::menu(&button), |ui| {
        menu::items_ui(ui, cx, &[&[Action::Import, Action::ImportFolder]]);
    });
}

fn continue_ui(ui: &mut Ui, session: &Session) -> Option<Command> {
    let document = session.document()?;
    let (heading, title) = (document.heading(), document.title(session.selected()));
    let place = if title.starts_with(heading) { title } else { format!("{heading} · {title}") };
    let button = primary_button(ui, &tr!("Continue: {place}", place = &place));
    let button = button.min_size(vec2(0.0, 32.0)).truncate();
    let button = ui.vertical_centered_justified(|ui| ui.add(button)).inner;
    let tooltip = tr!("Go back to {place}  (Enter)", place);
    button.on_hover_text(tooltip).clicked().then_some(Command::Continue)
}

/// Enter opens the first level that was found.
fn search_ui(ui: &mut Ui, search: &mut Search) -> Option<Command> {
    let field = TextEdit::singleline(&mut search.text).hint_text(tr!("Search titles and authors"));
    let field = ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 5)));
    if std::mem::take(&mut search.wants_focus) {
        widgets::focus_and_select(&field, 0..search.text.chars().count());
    }
    let is_left_by = |key: Key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
    if is_left_by(Key::Escape) || !search.is_on() && search.found.is_some() {
        *search = Search::default();
    }
    let first = search.found.iter().flatten().next().filter(|_| is_left_by(Key::Enter));
    let command = first.map(|level| Command::OpenLevel(level.collection, level.position));
    field.accessible_name(tr!("Search")).on_hover_text(Action::Find.tooltip(ui.ctx()));
    command
}

fn menu_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, history: &History) -> Option<Command> {
    let (label, mut command) = (tr!("More for the shelf"), None);
    let button = icon_button(ui, Icon::Dots, label, 24.0, None).on_hover_text(label);
    menu::popup(Popup::menu(&button), |ui| {
        menu::items_ui(ui, cx, &[&[Action::NewCollection, Action::Open, Action::ExportLibrary]]);
        for (index, (id, name)) in history.removed(cx.session).take(MAX_RESTORABLE).enumerate() {
            if index == 0 {
                ui.separator();
            }
            if ui.button(tr!("Restore {name}", name)).clicked() {
                command = Some(Command::RestoreCollection(*id));
            }
        }
    });
    command
}

fn collection_ui(ui: &mut Ui, collection: &CollectionSummary, is_chosen: bool) -> Response {
    let CollectionSummary { name, author, levels, solved, solved_by_me, .. } = collection;
    let label = format!("{name}: {}", level_status::totals(*solved, *solved_by_me, *levels));
    let row = widgets::row(ui, vec2(ui.available_width(), ROW_HEIGHT), is_chosen, &label);
    let (palette, inside) = (widgets::palette(ui), row.rect.shrink2(vec2(8.0, 6.0)));
    let (small, weak) = (FontId::proportional(11.5), palette.weak_text);
    let title = Rect::from_min_size(inside.min, vec2(inside.width(), 17.0));
    let count = format!("{solved} / {levels}");
    let count = fitted_text(ui, title, Align2::RIGHT_CENTER, count, small.clone(), weak);
    let (title, font) = (title.with_max_x(count.min.x - 8.0), FontId::proportional(13.0));
    fitted_text(ui, title, Align2::LEFT_CENTER, name, font, palette.text);
    let bar = Rect::from_min_size(title.left_bottom() + vec2(0.0, 2.0), vec2(inside.width(), 4.0));
    paint_progress(ui, bar, collection);
    let byline = inside.with_min_y(bar.max.y + 1.0);
    fitted_text(ui, byline, Align2::LEFT_CENTER, author.as_deref().unwrap_or(""), small, weak);
    row.on_hover_text(label)
}

/// The user's own solutions are drawn strong, and the rest faint.
fn paint_progress(ui: &Ui, bar: Rect, collection: &CollectionSummary) {
    let palette = widgets::palette(ui);
    for (count, color) in [
        (collection.levels.max(1), palette.border),
        (collection.solved, palette.border.lerp_to_gamma(palette.good, 0.4)),
        (collection.solved_by_me, palette.good),
    ] {
        let share = count as f32 / collection.levels.max(1) as f32;
        let width = (bar.width() * share).max(if count > 0 { 3.0 } else { 0.0 });
        ui.painter().rect_filled(bar.with_max_x(bar.min.x + width), 2, color);
    }
}

fn samples_ui(ui: &mut Ui, is_chosen: bool) -> Response {
    let row = widgets::row(ui, vec2(ui.available_width(), ROW_HEIGHT), is_chosen, tr!("Samples"));
    let note = tr!("Levels and boards that come with pushturn");
    widgets::title_and_note(ui, row.rect.shrink2(vec2(8.0, 9.0)), 13.0, tr!("Samples"), note);
    row
}
