//! Boards and answers as lines of numbers, typed by hand or saved from a spreadsheet.

use super::{board_from, op_from, whole_number};
use crate::reading::{Limit, ReadError, excerpt};
use crate::rotation::{Board, Op};

/// A line of the table.
struct Row<'a> {
    line: usize,
    text: &'a str,
}

impl<'a> Row<'a> {
    fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_separator = |symbol: char| symbol.is_whitespace() || ",;|\"'".contains(symbol);
        self.text.split(is_separator).filter(|cell| !cell.is_empty())
    }

    /// Whether most cells are numbers. Other lines are titles, headers and remarks.
    fn is_numeric(&self) -> bool {
        let numbers = self.cells().filter(|cell| number(cell).is_some()).count();
        !self.text.trim_start().starts_with('#') && 2 * numbers > self.cells().count()
    }

    fn values<T>(&self, convert: impl Fn(f64) -> Option<T>) -> Result<Vec<T>, ReadError> {
        let value = |cell| {
            let cause = || format!("{} is not a whole number from 0 up", excerpt(cell));
            number(cell).and_then(&convert).ok_or_else(|| self.error(&cause()))
        };
        self.cells().map(value).collect()
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::Malformed(format!("line {}: {cause}", self.line))
    }
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The lines from the first numeric one to the last, and the line above them.
fn table(text: &str) -> Result<(Option<Row<'_>>, Vec<Row<'_>>), ReadError> {
    Limit::ROTATION_BYTES.check(text.len())?;
    let lines = text
        .lines()
        .zip(1..)
        .flat_map(|(text, line)| text.split(['\r', '\x1a']).map(move |text| Row { line, text }));
    let filled = lines.filter(|row| row.cells().next().is_some());
    let mut rows: Vec<Row<'_>> = filled.take(2 * Limit::OPS.most).collect();
    Limit::OPS.check(rows.len().saturating_sub(1000))?;
    let first = rows.iter().position(Row::is_numeric).unwrap_or(rows.len());
    let header = rows.drain(..first).next_back();
    rows.retain(|row| !row.text.trim_start().starts_with('#'));
    Ok((header, rows))
}

pub(super) fn board(text: &str) -> Result<Board, ReadError> {
    let (_, mut rows) = table(text)?;
    rows.truncate(rows.iter().rposition(Row::is_numeric).map_or(0, |last| last + 1));
    let is_grid = |row: &Row<'_>| row.is_numeric() && row.cells().count() >= Board::MIN_SIZE;
    if !rows.iter().any(is_grid) {
        return Err(ReadError::NotFound("no Sokoban level or rotation board was found".into()));
    }
    let mut grid =
        rows.iter().map(|row| row.values(whole_number)).collect::<Result<Vec<_>, _>>()?;
    let size = (grid[0].len() == 1).then(|| grid.remove(0)[0]);
    drop_numbering(&mut grid);
    board_from(grid, size)
}

/// Data frames are saved with their column numbers on top, and often their row numbers in front.
fn drop_numbering(grid: &mut Vec<Vec<u32>>) {
    let Some((header, rows)) = grid.split_first_mut() else { return };
    if header.len() != rows.len() || !header.iter().copied().eq(0..rows.len() as u32) {
        return;
    }
    let is_numbered = |(row, y): (&Vec<u32>, u32)| row.len() == header.len() + 1 && row[0] == y;
    if rows.iter().zip(0..).all(is_numbered) {
        rows.iter_mut().for_each(|row| drop(row.drain(..1)));
    }
    grid.remove(0);
}

pub(super) fn ops(text: &str) -> Result<Vec<Op>, ReadError> {
    let (header, rows) = table(text)?;
    let Some(first) = rows.first() else {
        return Err(ReadError::NotFound("no ops were found: expected JSON or x y n lines".into()));
    };
    let count = (first.cells().count() == 1).then(|| first.values(whole_number)).transpose()?;
    let columns = header.and_then(|header| columns(&header)).unwrap_or([0, 1, 2]);
    let op = |(row, step): (&Row<'_>, usize)| match row.values(Some)? {
        values if values.len() == 3 => op_from(columns.map(|column| values[column]), step),
        _ => Err(row.error("an op is three numbers: x, y and n")),
    };
    let rows = rows.iter().skip(usize::from(count.is_some()));
    let ops = rows.zip(1..).map(op).collect::<Result<Vec<_>, _>>()?;
    match count.as_deref() {
        Some(&[count]) if count as usize != ops.len() => {
            Err(first.error(&format!("the count is {count}, but {} ops follow", ops.len())))
        }
        _ => Ok(ops),
    }
}

/// Where x, y and n stand, if `header` names just those three.
fn columns(header: &Row<'_>) -> Option<[usize; 3]> {
    let names: Vec<&str> = header.cells().filter(|&cell| cell != "#").take(4).collect();
    let place = |name: &str| names.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    Some([place("x")?, place("y")?, place("n")?]).filter(|_| names.len() == 3)
}
