//! The two dialogs: what to compare, and the user's solvers. Both edit the same list of solvers.

use std::sync::Arc;

use egui::{Align2, Checkbox, DragValue, ScrollArea, TextEdit, TextStyle, Ui, vec2};
use engine::{Kind, Message};

use super::Command;
use crate::comparison::{self, MAX_BOARDS, Problem, Solver};
use crate::external::{LEVEL, OUTPUT};
use crate::window::session::{ComparisonSettings, Document, Page, Session, Settings, SolverSetup};
use crate::window::text::{counted, sentence, translate};
use crate::window::widgets::form::{self, SEED_TOOLTIP, row};
use crate::window::widgets::{self, ROW_HEIGHT, close_button};

pub const WIDTH: f32 = 560.0;
const NAME_WIDTH: f32 = 120.0;
/// A longer list scrolls.
const MAX_ROWS: f32 = 4.5;

/// Where the puzzles of a comparison come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzles {
    /// The open table, which keeps its other rows.
    Table,
    Collection,
    Shuffled,
}

/// The values of "Compare solvers".
#[derive(Clone, Debug, PartialEq)]
pub struct ComparisonForm {
    pub puzzles: Puzzles,
    /// The first and the last level of the collection, from 1.
    pub levels: [usize; 2],
    pub runs_only_missing: bool,
    /// A copy, of which the solvers and `comparison` are edited.
    pub settings: Box<Settings>,
    /// The game and the number of puzzles of the open table, and of the open collection.
    table: Option<(Kind, usize)>,
    collection: Option<(Kind, usize, String)>,
}

impl ComparisonForm {
    /// `table` has the puzzles of the open table. One that `is_from_file` is more likely to be added
    /// to than to be run again.
    pub fn new(table: &[Arc<Problem>], is_from_file: bool, session: &Session) -> Self {
        let (kind, count) = (session.kind(), session.level_count());
        let puzzles = match session.page {
            Page::Comparison if !table.is_empty() => Puzzles::Table,
            _ if count > 1 || count == 1 && kind.game().has_collections => Puzzles::Collection,
            _ => Puzzles::Shuffled,
        };
        let mut settings = Box::new(session.settings.clone());
        for kind in Kind::ALL {
            offer_blank_row(&mut settings.of_mut(kind).solvers);
        }
        Self {
            puzzles,
            levels: [1, count],
            runs_only_missing: is_from_file,
            settings,
            table: table.first().map(|problem| (problem.puzzle.kind(), table.len())),
            collection: session.document().map(|it| (kind, count, it.name().to_owned())),
        }
    }

    pub fn kind(&self) -> Kind {
        match (self.puzzles, self.table, &self.collection) {
            (Puzzles::Table, Some((kind, _)), _) | (Puzzles::Collection, _, &Some((kind, ..))) => {
                kind
            }
            _ => ComparisonSettings::KIND,
        }
    }

    /// The chosen levels of `document` that are valid, and of the chosen game.
    pub fn problems_in(&self, document: &Document) -> Vec<Arc<Problem>> {
        let file = document.path().map_or(document.name().into(), |path| path.to_string_lossy());
        let [first, last] = self.levels;
        let entries = document.entries().iter().enumerate().take(last).skip(first - 1);
        let entries = entries.filter(|(_, entry)| entry.kind() == self.kind());
        entries.filter_map(|(index, entry)| Problem::of_entry(&file, index, entry)).collect()
    }
}

/// The values of "Your solvers".
#[derive(Clone, Debug, PartialEq)]
pub struct SolversForm {
    pub kind: Kind,
    pub solvers: Vec<SolverSetup>,
}

impl SolversForm {
    pub fn new(session: &Session) -> Self {
        let (kind, mut solvers) =
            (session.kind(), session.settings.of(session.kind()).solvers.clone());
        offer_blank_row(&mut solvers);
        Self { kind, solvers }
    }
}

/// Someone who has no solver of their own yet is shown where it goes.
fn offer_blank_row(solvers: &mut Vec<SolverSetup>) {
    if solvers.iter().all(|setup| setup.solver().is_ok_and(|solver| solver.is_builtin())) {
        solvers.push(SolverSetup::default());
    }
}

pub fn comparison_ui(ui: &mut Ui, chosen: &mut ComparisonForm) -> Option<Command> {
    sources_ui(ui, chosen);
    let ComparisonForm { puzzles, levels, runs_only_missing, settings, collection, .. } = chosen;
    let ComparisonSettings { size, count, first_seed, seconds } = &mut settings.comparison;
    form::grid(ui, |ui| {
        match (*puzzles, collection) {
            (Puzzles::Table, _) => {
                let only_missing = Checkbox::new(runs_only_missing, tr!("Only what it lacks"));
                row(ui, tr!("Runs"), only_missing, tr!("Otherwise new rows replace the old"));
            }
            (Puzzles::Collection, Some((_, count, _))) => levels_row(ui, levels, *count),
            _ => {
                form::size_row(ui, size);
                let count = DragValue::new(count).range(1..=MAX_BOARDS);
                row(ui, tr!("Boards"), count, tr!("Each solver gets the same"));
                row(ui, tr!("First seed"), DragValue::new(first_seed), translate(SEED_TOOLTIP));
            }
        }
        row(ui, tr!("Time"), widgets::time_field(seconds), tr!("For each solver and puzzle"));
    });
    let kind = chosen.kind();
    let solvers = &mut chosen.settings.of_mut(kind).solvers;
    let is_sound = list_ui(ui, solvers, kind, true);
    let has_any = solvers.iter().any(|setup| setup.is_compared && !setup.is_blank());
    form::buttons(ui, tr!("Run"), is_sound && has_any).then(|| Command::Run(chosen.clone()))
}

pub fn solvers_ui(ui: &mut Ui, chosen: &mut SolversForm) -> Option<Command> {
    let is_sound = list_ui(ui, &mut chosen.solvers, chosen.kind, false);
    form::buttons(ui, tr!("Save"), is_sound).then(|| Command::SetUp(chosen.clone()))
}

fn sources_ui(ui: &mut Ui, chosen: &mut ComparisonForm) {
    let ComparisonForm { puzzles, table, collection, .. } = chosen;
    ui.horizontal_wrapped(|ui| {
        if let Some((_, count)) = *table {
            let label = tr!("The table's {puzzles}", puzzles = counted(count, "puzzle"));
            ui.radio_value(puzzles, Puzzles::Table, label);
        }
        if let Some((_, _, name)) = collection {
            ui.radio_value(puzzles, Puzzles::Collection, name.as_str());
        }
        ui.radio_value(puzzles, Puzzles::Shuffled, tr!("Shuffled rotation boards"));
    });
    if collection.is_none() && *puzzles == Puzzles::Shuffled {
        ui.weak(tr!("To compare on Sokoban levels or on your own boards, first open their file."));
    }
}

fn levels_row(ui: &mut Ui, [first, last]: &mut [usize; 2], count: usize) {
    ui.label(tr!("Level range"));
    ui.horizontal(|ui| {
        ui.add(DragValue::new(first).range(1..=count)).accessible_name(tr!("First level"));
        ui.label("–");
        let field = DragValue::new(last).range(*first..=count).update_while_editing(false);
        ui.add(field).accessible_name(tr!("Last level"));
    });
    ui.end_row();
}

/// A row for each solver, with a tick if the list `is_for_comparing`. Returns whether they can run.
fn list_ui(
    ui: &mut Ui,
    solvers: &mut Vec<SolverSetup>,
    kind: Kind,
    is_for_comparing: bool,
) -> bool {
    let height = MAX_ROWS * (ROW_HEIGHT + ui.spacing().item_spacing.y);
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    list.stick_to_bottom(true).show(ui, |ui| {
        let mut number = 0;
        solvers.retain_mut(|setup| {
            number += 1;
            ui.horizontal(|ui| setup_ui(ui, setup, number, is_for_comparing)).inner
        });
    });
    if ui.button(tr!("Add a solver")).clicked() {
        solvers.push(SolverSetup::default());
    }
    let protocol = match kind.game().has_pushes {
        true => tr!("A solver reads a level on standard input, and prints its moves as LURD."),
        false => tr!(
            "A solver reads the contest's JSON on standard input, and prints {\"ops\":[...]} lines, \
             of which the last in time counts."
        ),
    };
    let files = tr!(
        "In its command, {level} is a file with the puzzle and {output} a file for the answer. \
         builtin is pushturn's own solver, and takes the flags of pushturn solve.",
        level = LEVEL.word,
        output = OUTPUT.word
    );
    ui.weak(format!("{protocol} {files}"));
    let fault = check(solvers, kind).err();
    if let Some(fault) = &fault {
        ui.colored_label(widgets::palette(ui).bad, sentence(fault));
    }
    fault.is_none()
}

/// Returns whether the row stays.
fn setup_ui(ui: &mut Ui, setup: &mut SolverSetup, number: usize, has_tick: bool) -> bool {
    if has_tick {
        ui.add(Checkbox::without_text(&mut setup.is_compared))
            .accessible_name(tr!("Compare solver {number}", number))
            .on_hover_text(tr!("Whether it takes part"));
    }
    let name = TextEdit::singleline(&mut setup.name).hint_text(tr!("Name"));
    ui.add_sized(vec2(NAME_WIDTH, ROW_HEIGHT), name.align(Align2::LEFT_CENTER))
        .accessible_name(tr!("Name of solver {number}", number));
    let command =
        TextEdit::singleline(&mut setup.command).hint_text(tr!("Command, such as python3 mine.py"));
    let command = command.font(TextStyle::Monospace).align(Align2::LEFT_CENTER);
    ui.add_sized(vec2(ui.available_width() - 44.0, ROW_HEIGHT), command)
        .accessible_name(tr!("Command of solver {number}", number))
        .on_hover_ui(|ui| {
            let folder = std::env::current_dir().unwrap_or_default();
            ui.label(tr!("It runs in {folder}", folder = folder.to_string_lossy()));
        });
    !close_button(ui, &tr!("Remove solver {number}", number), tr!("Remove it"))
}

fn check(setups: &[SolverSetup], kind: Kind) -> Result<(), Message> {
    let solvers = setups.iter().filter(|setup| !setup.is_blank()).map(SolverSetup::solver);
    comparison::check_solvers(&solvers.collect::<Result<Vec<Solver>, _>>()?, kind)
}
