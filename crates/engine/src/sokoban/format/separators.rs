//! Boards that have a space, comma, semicolon or tab between their squares.

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_gap(symbol: char) -> bool {
    symbol == ' ' || SEPARATORS.contains(&symbol)
}

/// The rows without their separators, if one separator stands between all squares.
pub(super) fn without_separators(rows: &[(&str, usize)]) -> Option<Vec<String>> {
    let first = rows.first()?.0.trim_start();
    if !first.chars().take(3).any(is_gap) {
        return None;
    }
    let fields = |separator: char| {
        let square = |field: &str| match field.trim().trim_matches('"') {
            "" => Some(' '),
            field => field.parse::<char>().ok(),
        };
        let row = |row: &str| {
            row.contains(separator).then(|| row.split(separator).map(square).collect())?
        };
        rows.iter().map(|it| row(it.0)).collect()
    };
    let indent = rows.iter().filter_map(|it| it.0.bytes().position(|byte| byte != b' ')).min()?;
    let spaced = |row: &str| {
        let symbols = row.get(indent..).unwrap_or("").chars();
        symbols.clone().skip(1).step_by(2).all(|it| it == ' ').then(|| symbols.step_by(2).collect())
    };
    SEPARATORS.into_iter().find_map(fields).or_else(|| rows.iter().map(|it| spaced(it.0)).collect())
}
