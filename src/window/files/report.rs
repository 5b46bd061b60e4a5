//! A table of a collection's levels and their best solutions, as CSV.

use std::path::Path;

use engine::{Credit, Metric, Puzzle, ScoredSolution};

use crate::comparison::spreadsheet_csv;
use crate::store::{Content, Destination, file};
use crate::window::session::{Notice, Session};
use crate::window::text::counted;

const LEVEL_COLUMNS: [&str; 6] = ["level", "title", "author", "status", "origin", "solutions"];
/// Once for the solution with the fewest moves, and once for that with the fewest pushes.
const SOLUTION_COLUMNS: [&str; 6] =
    ["moves", "pushes", "box_lines", "box_changes", "pushing_sessions", "proved"];
const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

pub fn save(path: &Path, session: &mut Session) {
    let count = session.level_count();
    let of_best = |by: Metric| SOLUTION_COLUMNS.map(|name| format!("best_{}_{name}", by.name()));
    let header = LEVEL_COLUMNS.map(String::from).into_iter().chain(METRICS.map(of_best).concat());
    let rows = (0..count).filter_map(|index| row(index, session));
    let table = spreadsheet_csv([header.collect()].into_iter().chain(rows));
    let (levels, file) = (counted(count, "level"), file::name(path));
    let text = tr!("Saved a report on {levels} as {file}.", levels, file);
    let saved = Destination::new(path).write(Content::Text(&table));
    session.tell(Notice::saved(text, saved));
}

fn row(index: usize, session: &mut Session) -> Option<Vec<String>> {
    let record = session.read_record(index).unwrap_or_default();
    let document = session.document()?;
    let (puzzle, summary) = (document.puzzle(index), record.summary());
    let status = match puzzle {
        None => "invalid",
        Some(_) if summary.is_solved() => "solved",
        Some(_) if document.status(index).is_unsolvable => "unsolvable",
        Some(_) if summary.is_begun => "begun",
        Some(_) => "unsolved",
    };
    let origin = summary.credit.map_or("", Credit::name);
    let count = record.solutions.all().iter().filter(|solution| solution.solves()).count();
    let (title, author) = (document.title(index), document.author(index).unwrap_or_default());
    let mut row = vec![(index + 1).to_string(), title, author.to_owned()];
    row.extend([status.to_owned(), origin.to_owned(), count.to_string()]);
    for metric in METRICS {
        let best = record.solutions.best(Some(metric)).filter(|best| best.solves());
        let figures = puzzle.zip(best).map(|(puzzle, best)| figures(puzzle, best));
        row.extend(figures.unwrap_or_default());
    }
    Some(row)
}

fn figures(puzzle: &Puzzle, solution: &ScoredSolution) -> [String; 6] {
    let secondary = puzzle.secondary_metrics(&solution.moves);
    let counts = secondary.map(|it| [it.box_lines, it.box_changes, it.pushing_sessions]);
    let [lines, changes, sessions] = counts.map(|it| it.map(|n| n.to_string())).unwrap_or_default();
    let proved = Vec::from_iter(solution.provenance.proofs().map(Metric::name)).join(" ");
    let (moves, pushes) = (solution.score.moves.to_string(), solution.score.pushes.to_string());
    [moves, pushes, lines, changes, sessions, proved]
}
