//! Pairing a puzzle file with answers: those of a second file, or its own.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use engine::sokoban::format::{Alphabet, is_solution_heading};
use engine::{
    Collection, Describe, IllegalStep, Misreading, Move, Puzzle, ReadError, ScoredSolution,
    Solution,
};

use super::{FileArgs, InputFile};
use crate::cli::{Console, Failure};
use crate::store::FileError;

#[derive(clap::Args)]
pub(crate) struct AnswerArgs {
    #[command(flatten)]
    file: FileArgs,
    /// Moves, ops, a solver's output or a solved collection; - for standard input [default: those stored in FILE]
    solution: Option<PathBuf>,
    /// The level, counted from 1 [default: each that has a solution]
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Rotation: exchange x and y in every op
    #[arg(long)]
    swap_axes: bool,
    /// Rotation: the ops scrambled the board, so undo them, last first
    #[arg(long)]
    undo: bool,
    /// Rotation: turn each op the other way
    #[arg(long)]
    ccw: bool,
    /// Rotation: x and y count from 1
    #[arg(long)]
    one_based: bool,
    /// Rotation: the numbers of an op are n, x and y
    #[arg(long)]
    n_first: bool,
}

/// A puzzle file whose entries hold the answers to look at.
pub(crate) struct Answers {
    pub source: InputFile,
    /// The chosen levels that are valid, in order.
    pub levels: Vec<(usize, Puzzle)>,
    /// Why each chosen level that is invalid, but has a stored answer, cannot be replayed.
    pub unplayable: Vec<FileError>,
    given: Given,
    readings: Vec<Misreading>,
}

/// Where the answers come from.
enum Given {
    Stored,
    /// The answers that another file has for each puzzle.
    Several(HashMap<Puzzle, Vec<Solution>>),
    Single(Result<Vec<Move>, ReadError>),
}

/// One move list for a level.
pub(crate) struct Answer {
    pub title: Option<String>,
    pub moves: Result<Vec<Move>, ReadError>,
}

impl Answer {
    /// Replays the moves. Those that cannot be read count as illegal.
    pub fn replay(&self, puzzle: &Puzzle) -> ScoredSolution {
        let solution = ScoredSolution::of(puzzle, self.moves.as_deref().unwrap_or(&[]));
        let (step, reason) = match &self.moves {
            Ok(_) => return solution,
            Err(ReadError::Illegal(step, reason)) => (*step, reason.clone()),
            Err(error) => (1, error.describe()),
        };
        ScoredSolution { illegal: Some(IllegalStep { step, reason }), ..solution }
    }
}

impl AnswerArgs {
    /// Takes the answer from the file that `--from` names, if it does.
    pub fn or_solution(self, from: Option<PathBuf>) -> Result<Self, Failure> {
        match (&self.solution, &from) {
            (Some(_), Some(_)) => Err("give the answer once: as SOLUTION or with --from".into()),
            _ => Ok(Self { solution: self.solution.or(from), ..self }),
        }
    }

    /// Keeps the levels that have an answer, and fails if none has.
    pub fn load(self, library: Option<&Path>, console: &Console) -> Result<Answers, Failure> {
        let mut answers = self.load_even_unanswered(library, console)?;
        let mut levels = std::mem::take(&mut answers.levels);
        let chosen = levels.len();
        levels.retain(|(index, _)| answers.of(*index).next().is_some());
        if levels.is_empty() {
            let cause = "no solution is stored for it; name a file that has one after it";
            return Err(answers.source.error(cause).into());
        } else if levels.len() < chosen {
            console.note(format!("{} of {chosen} levels have no solution", chosen - levels.len()));
        }
        answers.levels = levels;
        Ok(answers)
    }

    pub fn load_even_unanswered(
        self,
        library: Option<&Path>,
        console: &Console,
    ) -> Result<Answers, Failure> {
        let symbols = self.file.symbols;
        let (path, solution) = self.file.with_next(self.solution)?;
        if path == Path::new("-") && solution.as_ref() == Some(&path) {
            return Err("standard input can be the puzzle or the solution, but not both".into());
        }
        let mut source = InputFile::load(&path, symbols, console)?;
        source.fill_from(library)?;
        let levels = valid_levels(&source, self.level)?;
        let uses_all_stored = solution.is_none() && self.level.is_none();
        let given =
            solution.map_or(Ok(Given::Stored), |path| given(&path, &source, symbols, &levels))?;
        let flags = [
            (self.n_first, Misreading::SizeFirst),
            (self.one_based, Misreading::OneBased),
            (self.ccw, Misreading::Counterclockwise),
            (self.swap_axes, Misreading::SwapAxes),
            (self.undo, Misreading::ScrambleLog),
        ];
        let readings: Vec<_> = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        let usual = source.collection.kind().game().misreadings;
        if let Some(&reading) = readings.iter().find(|reading| !usual.contains(reading)) {
            let cause = format!("{} is for rotation puzzles", flag(reading));
            return Err(source.error(cause).into());
        }
        let entries = source.collection.entries.iter().enumerate();
        let unplayable = entries
            .filter(|(_, entry)| uses_all_stored && !entry.solutions.is_empty())
            .filter_map(|(index, it)| Some(source.level_error(index, it.puzzle.as_ref().err()?)))
            .collect();
        Ok(Answers { source, levels, unplayable, given, readings })
    }
}

fn valid_levels(
    source: &InputFile,
    number: Option<NonZeroUsize>,
) -> Result<Vec<(usize, Puzzle)>, FileError> {
    let entries = &source.collection.entries;
    let range = match number {
        Some(number) => source.index_of(number.get()).map(|index| index..index + 1)?,
        None => 0..entries.len(),
    };
    match &entries[range.start].puzzle {
        Err(invalid) if range.len() == 1 => Err(source.level_error(range.start, invalid)),
        _ => Ok(range.filter_map(|at| Some((at, entries[at].puzzle.clone().ok()?))).collect()),
    }
}

fn given(
    path: &Path,
    source: &InputFile,
    symbols: Option<Alphabet>,
    levels: &[(usize, Puzzle)],
) -> Result<Given, FileError> {
    let (bytes, name) = super::read(path)?;
    let [(_, puzzle)] = levels else {
        let mut solved: HashMap<_, Vec<_>> = HashMap::new();
        let Ok(collection) = Collection::read_in(&bytes, symbols) else {
            let numbered = source.collection.read_numbered_answers(&bytes).unwrap_or_default();
            if numbered.is_empty() {
                return Err(source.error("it has several levels; say which is solved with --level"));
            }
            for (puzzle, answer) in numbered {
                solved.entry(puzzle).or_default().push(answer);
            }
            return Ok(Given::Several(solved));
        };
        for entry in collection.entries {
            let answers = entry.answers();
            if let Ok(puzzle) = entry.puzzle {
                solved.entry(puzzle).or_default().extend(answers);
            }
        }
        return Ok(Given::Several(solved));
    };
    let answers = match puzzle.read_answers(&bytes) {
        Ok(answers) if answers.len() > 1 => {
            return Ok(Given::Several(HashMap::from([(puzzle.clone(), answers)])));
        }
        answers => answers,
    };
    match answers.and_then(|answers| answers[0].moves()) {
        moves @ (Ok(_) | Err(ReadError::Illegal(..))) => Ok(Given::Single(moves)),
        Err(error) => Err(FileError::new(name, error)),
    }
}

impl Answers {
    /// The answers for the level at `index`. Each is expanded only when it is reached.
    pub fn of(&self, index: usize) -> impl Iterator<Item = Answer> {
        let entry = &self.source.collection.entries[index];
        let puzzle = entry.puzzle.as_ref().ok();
        let (single, stored) = match &self.given {
            Given::Single(moves) => (Some(Answer { title: None, moves: moves.clone() }), None),
            Given::Stored => (None, Some(entry.answers())),
            Given::Several(solved) => (None, puzzle.and_then(|it| solved.get(it)).cloned()),
        };
        let stored = stored.unwrap_or_default();
        let needs_none = stored.is_empty() && puzzle.is_some_and(|p| p.is_solved(&p.start()));
        let single = single.or(needs_none.then_some(Answer { title: None, moves: Ok(Vec::new()) }));
        let stored = stored.into_iter().filter(|stored| !stored.is_snapshot());
        let stored = stored.map(|stored| Answer { moves: stored.moves(), title: stored.title });
        // A list that is played backwards is a saved game, unless its title calls it a solution.
        let stored = stored.filter(|answer| {
            !matches!(answer.moves, Err(ReadError::NotFound(_)))
                || answer.title.as_deref().is_some_and(is_solution_heading)
        });
        let reread =
            |moves| self.readings.iter().fold(moves, |m: Vec<_>, misreading| misreading.apply(&m));
        let answers = single.into_iter().chain(stored);
        answers.map(move |answer| Answer { moves: answer.moves.map(reread), ..answer })
    }

    /// The answers in which `fault` finds none. If that is none of them, what is wrong with the first.
    pub fn sound(
        &self,
        (index, puzzle): &(usize, Puzzle),
        fault: impl Fn(&ScoredSolution) -> Option<String>,
    ) -> Result<Vec<ScoredSolution>, String> {
        let (mut sound, mut first_fault) = (Vec::new(), None);
        for answer in self.of(*index) {
            let moves = answer.moves.map_err(|error| error.to_string());
            let solution = moves.map(|moves| ScoredSolution::of(puzzle, &moves));
            match solution.and_then(|it| fault(&it).map_or(Ok(it), Err)) {
                Ok(solution) => sound.push(solution),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        first_fault.filter(|_| sound.is_empty()).map_or(Ok(sound), Err)
    }
}

/// What to tell someone whose answer has the mix-up of `misreading`.
pub(crate) fn advice(misreading: Misreading) -> String {
    format!("{}; add {} to read them so", misreading.explanation(), flag(misreading))
}

fn flag(misreading: Misreading) -> String {
    format!("--{}", if misreading == Misreading::ScrambleLog { "undo" } else { misreading.name() })
}
