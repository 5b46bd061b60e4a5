//! A table of a collection's levels and their best solutions, as CSV.

use std::path::Path;

use super::saved_notice;
use crate::collection::{Credit, ScoredSolution};
use crate::comparison::spreadsheet_csv;
use crate::language::counted;
use crate::options::Metric;
use crate::puzzle::Puzzle;
use crate::store::{Content, Destination, file};
use crate::workspace::{Notice, Workspace};

const LEVEL_COLUMNS: [&str; 6] = ["level", "title", "author", "status", "origin", "solutions"];
/// Once for the solution with the fewest moves, and once for that with the fewest pushes.
const SOLUTION_COLUMNS: [&str; 6] =
    ["moves", "pushes", "box_lines", "box_changes", "pushing_sessions", "proved"];
const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

impl Workspace {
    pub(in crate::workspace) fn save_report(&mut self, path: &Path) {
        let Some(count) = self.document.as_ref().map(|it| it.entries().len()) else { return };
        let of_best =
            |by: Metric| SOLUTION_COLUMNS.map(|name| format!("best_{}_{name}", by.name()));
        let header =
            LEVEL_COLUMNS.map(String::from).into_iter().chain(METRICS.map(of_best).concat());
        let rows = (0..count).filter_map(|index| self.report_row(index));
        let table = spreadsheet_csv([header.collect()].into_iter().chain(rows));
        let text = tr!(
            "Saved a report on {levels} as {file}.",
            levels = counted(count, "level"),
            file = file::name(path)
        );
        let saved = Destination::new(path).write(Content::Text(&table));
        self.tell(saved.map_or_else(Notice::error, |written| saved_notice(text, &written)));
    }

    fn report_row(&mut self, index: usize) -> Option<Vec<String>> {
        let record = self.record_of(index).unwrap_or_default();
        let document = self.document.as_ref()?;
        let (puzzle, standing) = (document.puzzle(index), record.standing());
        let status = match puzzle {
            None => "invalid",
            Some(_) if standing.is_solved() => "solved",
            Some(_) if document.status(index).is_unsolvable => "unsolvable",
            Some(_) if standing.is_begun => "begun",
            Some(_) => "unsolved",
        };
        let origin = standing.credit.map_or("", Credit::name);
        let count = record.solutions.all().iter().filter(|solution| solution.solves()).count();
        let (title, author) = (document.title(index), document.author(index).unwrap_or_default());
        let mut row = vec![(index + 1).to_string(), title.to_string(), author.to_owned()];
        row.extend([status.to_owned(), origin.to_owned(), count.to_string()]);
        for metric in METRICS {
            let best = record.solutions.best(Some(metric)).filter(|best| best.solves());
            row.extend(
                puzzle.zip(best).map(|(puzzle, best)| figures(puzzle, best)).unwrap_or_default(),
            );
        }
        Some(row)
    }
}

fn figures(puzzle: &Puzzle, solution: &ScoredSolution) -> [String; 6] {
    let secondary = puzzle.secondary_metrics(&solution.moves);
    let [lines, changes, sessions] = secondary
        .map(|it| {
            [it.box_lines, it.box_changes, it.pushing_sessions].map(|count| count.to_string())
        })
        .unwrap_or_default();
    let proved = solution.provenance.optimal.map_or("", Metric::name).to_owned();
    let (moves, pushes) = (solution.score.moves.to_string(), solution.score.pushes.to_string());
    [moves, pushes, lines, changes, sessions, proved]
}
