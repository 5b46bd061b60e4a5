//! Boards and answers as lines of numbers, typed by hand or saved from a spreadsheet.

use super::{board_from, op_from, whole_number};
use crate::message::Message;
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

    /// `# words`, but not a spreadsheet's `#N/A` among numbers.
    fn is_remark(&self) -> bool {
        let text = self.text.trim_start();
        text.starts_with("```")
            || text.starts_with("# ")
            || text.starts_with('#') && !self.has_number()
    }

    fn has_number(&self) -> bool {
        self.cells().any(|cell| number(cell).is_some())
    }

    /// Whether most cells are numbers. Other lines are titles, headers and remarks.
    fn is_numeric(&self) -> bool {
        let numbers = self.cells().filter(|cell| number(cell).is_some()).count();
        !self.is_remark() && 2 * numbers > self.cells().count()
    }

    fn values<T>(&self, convert: impl Fn(f64) -> Option<T>) -> Result<Vec<T>, ReadError> {
        let value = |cell| {
            let cause = || message!("{text} is not a whole number from 0 up", text = excerpt(cell));
            number(cell).and_then(&convert).ok_or_else(|| self.error(cause()))
        };
        self.cells().map(value).collect()
    }

    fn error(&self, cause: Message) -> ReadError {
        ReadError::Malformed(message!("line {line}: {cause}", line = self.line, cause))
    }
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The header, if there is one, and the lines from the start of the table on.
fn table<'a>(
    text: &'a str,
    is_header: impl Fn(&Row<'a>) -> bool,
) -> Result<(Option<Row<'a>>, Vec<Row<'a>>), ReadError> {
    Limit::ROTATION_BYTES.check(text.len())?;
    let split = |(text, line): (&'a str, usize)| {
        text.split(['\r', '\x1a']).map(move |text| Row { line, text })
    };
    let lines = text.lines().zip(1..).flat_map(split);
    let filled = lines.filter(|row| row.cells().next().is_some());
    let mut rows: Vec<Row<'_>> = filled.take(2 * Limit::OPS.max).collect();
    Limit::OPS.check(rows.len().saturating_sub(1000))?;
    rows.iter().try_for_each(|row| Limit::ROW_BYTES.check(row.text.len()))?;
    let numeric = rows.iter().position(Row::is_numeric).unwrap_or(rows.len());
    // A line shaped like the table is a spoilt row of it. Taken for a title, it would vanish.
    let is_spoilt = |row: &Row<'_>| {
        let width = rows.get(numeric).map(|first| first.cells().count());
        row.has_number() && width == Some(row.cells().count())
    };
    let header = rows[..numeric].iter().position(is_header);
    let spoilt = rows[..numeric].last().is_some_and(is_spoilt);
    let first = header.map_or(numeric - usize::from(spoilt), |header| header + 1);
    let header = rows.drain(..first).next_back().filter(|_| header.is_some());
    rows.retain(|row| !row.is_remark());
    Ok((header, rows))
}

pub(super) fn board(text: &str) -> Result<Board, ReadError> {
    let (_, mut rows) = table(text, |_| false)?;
    rows.truncate(rows.iter().rposition(Row::is_numeric).map_or(0, |last| last + 1));
    let is_grid = |row: &Row<'_>| row.is_numeric() && row.cells().count() >= Board::MIN_SIZE;
    if !rows.iter().any(is_grid) {
        return Err(ReadError::NotFound(message!("no Sokoban level or rotation board was found")));
    }
    let preamble = rows.iter().take(2).take_while(|row| row.cells().count() <= 2).count();
    let numbers: Vec<_> =
        rows.drain(..preamble).map(|row| row.values(Some)).collect::<Result<_, _>>()?;
    // The start time may come first. It is 0 or far larger than any size.
    let size = numbers.concat().pop().filter(|number| (1.0..1000.0).contains(number));
    let mut grid = rows.iter().map(|row| row.values(whole_number)).collect::<Result<_, _>>()?;
    drop_numbering(&mut grid);
    board_from(grid, size.map(|size| size as u32))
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
    let (header, rows) = table(text, |row| Columns::named_by(row).is_some())?;
    let Some(first) = rows.first() else {
        let cause = message!("no ops were found: expected JSON or x y n lines");
        return Err(ReadError::NotFound(cause));
    };
    let count = (first.cells().count() == 1).then(|| first.values(whole_number)).transpose()?;
    let columns = header.and_then(|header| Columns::named_by(&header));
    let op = |(row, step): (&Row<'_>, usize)| {
        let numbers = match &columns {
            Some(columns) => columns.pick(row),
            None => row.values(Some)?.try_into().ok(),
        };
        let misshapen = || row.error(message!("an op is three numbers: x, y and n"));
        op_from(numbers.ok_or_else(misshapen)?, step)
    };
    let rows = rows.iter().skip(usize::from(count.is_some()));
    let ops = rows.zip(1..).map(op).collect::<Result<Vec<_>, _>>()?;
    let found = ops.len();
    match count.as_deref() {
        Some(&[count]) if count as usize != found => {
            Err(first.error(message!("the count is {count}, but {found} ops follow", count, found)))
        }
        _ => Ok(ops),
    }
}

/// Where a header puts x, y and n, among any other columns.
struct Columns {
    /// With none, white space separates the columns.
    separator: Option<char>,
    places: [usize; 3],
}

impl Columns {
    fn named_by(header: &Row<'_>) -> Option<Self> {
        let text = header.text.trim_start_matches(['#', ' ']);
        let separator = [',', ';', '\t'].into_iter().find(|&symbol| text.contains(symbol));
        let place = |name| fields(text, separator).position(|cell| cell.eq_ignore_ascii_case(name));
        Some(Self { separator, places: [place("x")?, place("y")?, place("n")?] })
    }

    fn pick(&self, row: &Row<'_>) -> Option<[f64; 3]> {
        let [x, y, n] = self.places.map(|at| number(fields(row.text, self.separator).nth(at)?));
        Some([x?, y?, n?])
    }
}

/// Unlike cells, fields may be empty, so that each keeps its column.
fn fields(text: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let ends_field = move |symbol: char| separator.map_or(symbol.is_whitespace(), |s| s == symbol);
    let fields = text.split(ends_field).map(|field| field.trim().trim_matches('"'));
    fields.filter(move |field| separator.is_some() || !field.is_empty())
}
