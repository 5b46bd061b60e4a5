//! What is known about a solution besides its moves, and how a file's title and notes say it.

use std::fmt;
use std::time::{Duration, SystemTime};

use crate::options::{Method, Metric};
use crate::reading::one_line;
use crate::sokoban::format::write::is_usual_heading;

/// The note under the solution that a stopped proof left behind.
const UNPROVED: &str = "Not proved shortest.";
/// Marks moves that are not meant to solve their puzzle.
pub(super) const SNAPSHOT: &str = "Snapshot: yes";
/// How JSoko marks the player's own work.
const OWN: &str = "Own solution: yes";
/// Stands before a solution's second name in its notes.
pub(super) const ALSO_CALLED: &str = "Also called ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Played,
    /// With a hint, or on from a part of a solution that the player did not make.
    PlayedWithHelp,
    /// From a file that says no more, and the file's name.
    Imported(Option<String>),
    Pasted,
    /// By the name of a method, or of another program.
    Solver(String),
    FoundFromHere,
    Shortened,
}

impl Origin {
    pub fn found_by(method: Method) -> Self {
        Self::Solver(method.name().to_owned())
    }

    /// Reads what `Display` writes.
    pub fn read(text: &str) -> Option<Self> {
        let plain = [Self::Played, Self::PlayedWithHelp, Self::Imported(None), Self::Pasted];
        let mut plain = plain.into_iter().chain([Self::FoundFromHere, Self::Shortened]);
        let after = |start: &str| text.strip_prefix(start).map(str::to_owned);
        (plain.find(|origin| origin.to_string() == text))
            .or_else(|| after("imported from ").map(|file| Self::Imported(Some(file))))
            .or_else(|| after("solver ").map(Self::Solver))
    }

    pub fn credit(&self) -> Credit {
        match self {
            Self::Played => Credit::Player,
            Self::PlayedWithHelp => Credit::PlayerWithHelp,
            Self::Imported(_) | Self::Pasted => Credit::Unknown,
            Self::Solver(_) | Self::FoundFromHere | Self::Shortened => Credit::Solver,
        }
    }
}

/// The origin as files and libraries spell it.
impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Played => write!(formatter, "played"),
            Self::PlayedWithHelp => write!(formatter, "played with help"),
            Self::Imported(None) => write!(formatter, "imported"),
            Self::Imported(Some(file)) => write!(formatter, "imported from {file}"),
            Self::Pasted => write!(formatter, "pasted"),
            Self::Solver(name) => write!(formatter, "solver {name}"),
            Self::FoundFromHere => write!(formatter, "finished by the solver"),
            Self::Shortened => write!(formatter, "shortened"),
        }
    }
}

/// Who made a solution. Where several made the same one, the last of these gets the credit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    Solver,
    Unknown,
    PlayerWithHelp,
    Player,
}

impl Credit {
    pub fn is_own(self) -> bool {
        self >= Self::PlayerWithHelp
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => msg!("solver"),
            Self::Unknown => msg!("imported"),
            Self::PlayerWithHelp => msg!("yours, with help"),
            Self::Player => msg!("yours"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub name: Option<String>,
    pub origin: Origin,
    /// The measure by which it is proved shortest.
    pub optimal: Option<Metric>,
    /// A second measure by which it is proved shortest.
    pub also_optimal: Option<Metric>,
    /// When it was made, in seconds since 1970.
    pub date: Option<u64>,
    pub notes: String,
}

impl From<Origin> for Provenance {
    fn from(origin: Origin) -> Self {
        let notes = String::new();
        Self { name: None, origin, optimal: None, also_optimal: None, date: None, notes }
    }
}

impl Provenance {
    /// The name of a snapshot that keeps a game from being played over.
    pub const SHELVED: &str = msg!("Earlier game");
    /// The name under which a game goes into a file.
    pub const UNFINISHED: &str = msg!("Game in progress");
    /// The name of an edited copy. Until it solves the puzzle or is renamed, each edit replaces it.
    pub const EDITED: &str = msg!("Edited");

    /// With the present time as its date.
    pub fn now(origin: Origin) -> Self {
        Self { date: seconds(SystemTime::now()), ..origin.into() }
    }

    /// What a list's `title` and `notes` say. A proof counts only with the `checksum` of the board
    /// and the moves that it was made for, so that editing either drops the claim.
    pub(super) fn read(title: Option<&str>, notes: &str, checksum: impl Fn() -> u32) -> Self {
        let is_name = |title: &&str| !is_usual_heading(title);
        let name = title.filter(is_name).map(str::to_owned);
        let (mut known, mut rest) = (Self { name, ..Origin::Imported(None).into() }, Vec::new());
        let mut is_own = false;
        for line in notes.lines().filter(|&line| line != SNAPSHOT) {
            let (key, value) = key_and_value(line);
            match &*key {
                "origin" if let Some(origin) = Origin::read(value) => known.origin = origin,
                "proved" if let Some((metric, stated)) = read_proof(value) => {
                    known.add_proofs((stated == checksum()).then_some(metric));
                }
                "date" if let Ok(date) = humantime::parse_rfc3339(value) => {
                    known.date = seconds(date);
                }
                "own solution" if value.eq_ignore_ascii_case("yes") => is_own = true,
                "solution name" if known.name.is_none() && !value.is_empty() => {
                    known.name = Some(one_line(value));
                }
                // JSoko and YASC name a solver or an optimizer in these notes, which are kept.
                "solver" | "optimizer"
                    if !value.is_empty() && known.origin == Origin::Imported(None) =>
                {
                    let is_solver = key == "solver";
                    known.origin =
                        if is_solver { Origin::Solver(one_line(value)) } else { Origin::Shortened };
                    rest.push(line);
                }
                _ => rest.push(line),
            }
        }
        if is_own && !known.origin.credit().is_own() {
            known.origin = Origin::Played;
        }
        let is_implied = known.lacks_proof();
        rest.retain(|&line| line != UNPROVED || !is_implied);
        Self { notes: rest.join("\n").trim_matches('\n').to_owned(), ..known }
    }

    /// The notes that [`read`](Self::read) understands.
    pub(super) fn to_notes(&self, is_snapshot: bool, checksum: impl Fn() -> u32) -> String {
        let (mut lines, is_own) = (Vec::new(), self.origin.credit().is_own());
        if self.origin != Origin::Imported(None) {
            lines.push(format!("Origin: {}", self.origin));
        }
        for metric in self.proofs() {
            lines.push(format!("Proved: fewest {} #{:08x}", metric.name(), checksum()));
        }
        lines.extend(self.date_text().map(|date| format!("Date: {date}")));
        lines.extend((is_own && !is_snapshot).then(|| OWN.to_owned()));
        lines.extend(is_snapshot.then(|| SNAPSHOT.to_owned()));
        lines.extend(self.lacks_proof().then(|| UNPROVED.to_owned()));
        // Another program would believe a note that contradicts the lines above, or the name.
        lines.extend(self.notes.lines().filter_map(|line| match key_and_value(line) {
            _ if line == UNPROVED && self.optimal.is_some() => None,
            (key, _) if key == "own solution" && is_own => None,
            (key, name) if key == "solution name" => {
                let is_other = !name.is_empty() && self.name.as_deref() != Some(name);
                is_other.then(|| format!("{ALSO_CALLED}{name}"))
            }
            _ => Some(line.to_owned()),
        }));
        lines.join("\n")
    }

    /// The measures by which it is proved shortest.
    pub fn proofs(&self) -> impl Iterator<Item = Metric> + use<> {
        [self.optimal, self.also_optimal].into_iter().flatten()
    }

    pub fn add_proofs(&mut self, metrics: impl IntoIterator<Item = Metric>) {
        for metric in metrics {
            if *self.optimal.get_or_insert(metric) != metric {
                self.also_optimal = Some(metric);
            }
        }
    }

    pub fn retain_proofs(&mut self, holds: impl Fn(Metric) -> bool) {
        let mut kept = self.proofs().filter(|&metric| holds(metric));
        (self.optimal, self.also_optimal) = (kept.next(), kept.next());
    }

    /// In UTC, such as `2026-03-01T12:00:00Z`.
    pub fn date_text(&self) -> Option<String> {
        const YEAR_10000: u64 = 253_402_300_800;
        let since_1970 = Duration::from_secs(self.date.filter(|&date| date < YEAR_10000)?);
        Some(humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + since_1970).to_string())
    }

    /// Takes in what `other` knows about the same moves.
    pub fn absorb(&mut self, other: &Self) {
        if other.origin != Origin::Imported(None) && other.origin.credit() > self.origin.credit() {
            (self.origin, self.date) = (other.origin.clone(), other.date.or(self.date));
        }
        self.add_proofs(other.proofs());
        match (&self.name, &other.name) {
            (None, name) => self.name.clone_from(name),
            (Some(own), Some(name)) if own != name => self.note(&format!("{ALSO_CALLED}{name}")),
            _ => {}
        }
        self.note(&other.notes);
    }

    fn note(&mut self, text: &str) {
        let is_noted = |line: &str| self.notes.lines().any(|own| own == line);
        if !text.lines().all(is_noted) {
            self.notes.extend((!self.notes.is_empty()).then_some('\n'));
            self.notes += text.trim_matches('\n');
        }
    }

    /// Whether a method that proves the minimum found it, but was stopped before the proof.
    pub fn lacks_proof(&self) -> bool {
        self.method().is_some_and(Method::is_proof) && self.optimal.is_none()
    }

    /// The method that found it, if that was one of ours.
    pub fn method(&self) -> Option<Method> {
        let Origin::Solver(name) = &self.origin else { return None };
        Method::from_name(name)
    }
}

/// The key is in lower case.
fn key_and_value(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or_default();
    (key.trim().to_lowercase(), value.trim())
}

fn seconds(date: SystemTime) -> Option<u64> {
    Some(date.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
}

fn read_proof(text: &str) -> Option<(Metric, u32)> {
    let (metric, checksum) = text.strip_prefix("fewest ")?.split_once(" #")?;
    Some((Metric::from_name(metric)?, u32::from_str_radix(checksum, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_origin_comes_back_from_its_notes() {
        use Origin::*;
        let file = Imported(Some("old: best.sok".into()));
        let solvers = [Origin::found_by(Method::OptimalMoves), Solver("YASS 2".into())];
        let plain =
            [Played, PlayedWithHelp, Imported(None), Pasted, FoundFromHere, Shortened, file];
        for origin in plain.into_iter().chain(solvers) {
            for optimal in [None, Some(Metric::Moves)] {
                let (name, notes) = (Some("Ada".into()), "Origin: a train\n\nDate: May".into());
                let known = Provenance { name, notes, optimal, ..Provenance::now(origin.clone()) };
                let notes = known.to_notes(true, || 7);
                assert_eq!(Provenance::read(Some("Ada"), &notes, || 7), known);
                assert_eq!(Provenance::read(None, &notes, || 8).optimal, None, "other moves");
            }
        }
    }

    #[test]
    fn the_notes_of_other_programs_give_the_name_and_the_credit() {
        let read = |notes| Provenance::read(Some("Solution 3/2"), notes, || 0);
        let own = read("Solution name: Lulu\nOwn solution: yes");
        assert_eq!((own.name.as_deref(), own.origin), (Some("Lulu"), Origin::Played));
        assert_eq!(read("Origin: imported from a.sok\nown solution: Yes").origin, Origin::Played);
        assert_eq!(read("Own solution: no").origin, Origin::Imported(None));
        assert_eq!(read("Solver: YASS").origin.credit(), Credit::Solver);
    }

    #[test]
    fn the_player_is_credited_with_what_a_solver_had_first() {
        let mut known = Provenance::from(Origin::found_by(Method::OptimalPushes));
        known.optimal = Some(Metric::Pushes);
        known.absorb(&Origin::Played.into());
        known.absorb(&Origin::Shortened.into());
        assert_eq!((known.origin, known.optimal), (Origin::Played, Some(Metric::Pushes)));
    }
}
