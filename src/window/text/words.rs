//! What the window calls the engine's things.

use engine::{Describe, Game, Method, Origin, Provenance};

use super::{catalog, counted, of, translate};

/// The text of `described`, with a capital letter.
pub(crate) fn sentence(described: impl Describe) -> String {
    let text = of(described);
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

pub(crate) fn method_label(method: Method) -> &'static str {
    match method {
        Method::Auto => tr!("Strongest search"),
        Method::Reverse => tr!("Pull from the goals"),
        Method::ReverseEfficient => tr!("Pull, with few pushes"),
        Method::ReversePlain => tr!("Pull, for dense levels"),
        Method::OptimalPushes => tr!("Prove fewest pushes"),
        Method::OptimalMoves => tr!("Prove fewest moves"),
        Method::Quick => tr!("Quick answer"),
        Method::Simple => tr!("Simple beam"),
        Method::Optimal => tr!("Prove fewest ops"),
    }
}

/// "23/9", for under a heading that gives the units; or "331 ops".
pub(crate) fn short_counts(game: &Game, (moves, pushes): (usize, usize)) -> String {
    if game.has_pushes { format!("{moves}/{pushes}") } else { counted(moves, game.step) }
}

/// "4:05", or from an hour on "1:04:05".
pub(crate) fn clock_text(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A fixed `phrase` about solutions, in the game's word for them. A translation has one word for
/// both games, and so stays as it is.
pub(crate) fn reword(game: &Game, phrase: &str) -> String {
    phrase.replace("a solution", game.solution[1]).replace("solution", game.solution[0])
}

/// The name of a solution or a snapshot, translated if pushturn gave it.
pub(crate) fn shown_name(name: &str) -> &str {
    let is_ours = [Provenance::SHELVED, Provenance::UNFINISHED, Provenance::EDITED].contains(&name);
    if is_ours { translate(name) } else { name }
}

pub(crate) fn name_or_source(known: &Provenance) -> String {
    known.name.as_deref().map_or_else(|| source(known), |name| shown_name(name).to_owned())
}

/// Where a solution came from. A proving method is left unnamed, since its name would suggest a
/// proof that it may not have finished.
pub(crate) fn source(known: &Provenance) -> String {
    match (&known.origin, known.method()) {
        (Origin::Played | Origin::PlayedWithHelp | Origin::Imported(None), _) => {
            translate(known.origin.credit().name()).to_owned()
        }
        (Origin::Imported(Some(file)), _) => tr!("from {file}", file),
        (_, Some(method)) if method.is_proof() || method == Method::Auto => {
            tr!("solver").to_owned()
        }
        (_, Some(method)) => tr!("solver: {name}", name = method_label(method).to_lowercase()),
        (Origin::Solver(name), None) => tr!("solver: {name}", name),
        (Origin::Pasted, _) => tr!("pasted").to_owned(),
        (Origin::FoundFromHere, _) => tr!("finished by the solver").to_owned(),
        (Origin::Shortened, _) => tr!("shortened").to_owned(),
    }
}

/// The word that follows `count` where the two are shown apart, such as "pushes".
pub(crate) fn unit(count: usize, noun: &str) -> String {
    match (catalog::look_up(&format!("{{count}} {noun}")), count) {
        (Some(template), _) => template.replace("{count}", ""),
        (None, 1) => noun.to_owned(),
        (None, _) => format!("{noun}{}", if noun.ends_with('h') { "es" } else { "s" }),
    }
}
