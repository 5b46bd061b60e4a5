//! The solutions that one puzzle keeps, under the same rules for the window and the command line:
//! equal moves are kept once, a proof is never forgotten, and nothing gives way to something worse.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Entry, Origin, Provenance, Solution};
use crate::message::Message;
use crate::options::Metric;
use crate::puzzle::{IllegalStep, Kind, Move, Puzzle, Score};

/// Stays valid while other solutions come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SolutionId(u64);

/// Moves from the start that have been replayed. They may fall short, or break the rules.
#[derive(Clone, Debug)]
pub struct ScoredSolution {
    pub id: SolutionId,
    pub moves: Arc<[Move]>,
    /// The score of the moves before the first illegal one.
    pub score: Score,
    pub illegal: Option<IllegalStep>,
    pub provenance: Provenance,
    pub kind: Kind,
}

impl ScoredSolution {
    /// Moves of which nothing else is known.
    pub fn of(puzzle: &Puzzle, moves: &[Move]) -> Self {
        Self::new(puzzle, moves, Origin::Imported(None).into())
    }

    pub fn new(puzzle: &Puzzle, moves: &[Move], mut provenance: Provenance) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let played = puzzle.score(moves);
        provenance.retain_proofs(|_| played.as_ref().is_ok_and(Score::is_solved));
        let illegal = played.clone().err();
        let score = played.or_else(|illegal| puzzle.score(&moves[..illegal.step - 1]));
        Self {
            id: SolutionId(NEXT_ID.fetch_add(1, Relaxed)),
            moves: moves.into(),
            score: score.expect("the moves before the first illegal one are legal"),
            illegal,
            provenance,
            kind: puzzle.kind(),
        }
    }

    /// The moves before the first illegal one.
    pub fn legal_moves(&self) -> &[Move] {
        let legal = self.illegal.as_ref().map_or(usize::MAX, |illegal| illegal.step - 1);
        // In an answer that cannot be read whole, the step at fault may lie past the moves.
        &self.moves[..legal.min(self.moves.len())]
    }

    /// A file's move list, unless it cannot be read.
    pub(super) fn read(puzzle: &Puzzle, stored: &Solution) -> Option<Self> {
        let (moves, title) = (stored.moves().ok()?, stored.title.as_deref());
        let provenance = Provenance::read(title, &stored.notes, || puzzle.checksum(&moves));
        Some(Self::new(puzzle, &moves, provenance))
    }

    /// The solution as a file holds it, with this `provenance` in its title and notes.
    fn stored_form(&self, puzzle: &Puzzle, provenance: &Provenance) -> Option<Solution> {
        let plain = puzzle.stored_form(&self.moves)?;
        let notes = provenance.to_notes(self.is_snapshot(), || puzzle.checksum(&self.moves));
        Some(Solution { title: provenance.name.clone().or(plain.title), notes, ..plain })
    }

    /// Writes `provenance` into the title and notes of `stored`, whose moves stay as written.
    fn rewrite_words(&self, puzzle: &Puzzle, provenance: &Provenance, stored: &mut Solution) {
        if let Some(Solution { title, notes, .. }) = self.stored_form(puzzle, provenance) {
            (stored.title, stored.notes) = (title, notes);
        }
    }

    pub fn solves(&self) -> bool {
        self.illegal.is_none() && self.score.is_solved()
    }

    /// Whether it is a position to come back to, rather than an answer with a score.
    pub fn is_snapshot(&self) -> bool {
        let is_answer = self.kind.game().scores_incomplete && !self.is_own();
        self.illegal.is_none() && !self.score.is_solved() && !is_answer
    }

    /// Whether the user played it.
    pub fn is_own(&self) -> bool {
        self.provenance.origin.credit().is_own()
    }

    /// The better solution ranks lower.
    pub fn rank(&self, metric: Option<Metric>) -> impl Ord + use<> {
        (self.illegal.is_some(), self.score.rank(metric))
    }

    pub fn length(&self) -> Message {
        self.kind.game().length(self.score)
    }

    /// Drops each claim to be the shortest that a solution with the score of `rival` disproves.
    pub fn check_proofs_against(&mut self, rival: Score) {
        let own = self.score;
        self.provenance.retain_proofs(|metric| {
            !rival.is_solved() || own.length_in(metric) <= rival.length_in(metric)
        });
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.score == other.score && same_moves(&self.moves, &other.moves)
    }
}

/// A counterclockwise op is the same as the three clockwise ones that it is written as.
pub(super) fn same_moves(one: &[Move], other: &[Move]) -> bool {
    let [one, other] = [one, other].map(|moves| moves.iter().flat_map(|step| step.as_allowed()));
    one.eq(other)
}

/// The `lists` that can be read, without the proofs that another of them disproves. Each is
/// expanded only when it is reached.
pub(super) fn scored(puzzle: &Puzzle, lists: &[Solution]) -> impl Iterator<Item = ScoredSolution> {
    let shortest = LazyCell::new(|| shortest_scores(puzzle, lists));
    lists.iter().filter_map(move |stored| {
        let mut list = ScoredSolution::read(puzzle, stored)?;
        if list.provenance.optimal.is_some() {
            shortest.iter().for_each(|&rival| list.check_proofs_against(rival));
        }
        Some(list)
    })
}

/// The scores of the solutions with the fewest pushes and with the fewest moves.
fn shortest_scores(puzzle: &Puzzle, lists: &[Solution]) -> Vec<Score> {
    let solves = |stored: &Solution| puzzle.score_if_solved(&stored.moves().ok()?);
    let scores: Vec<Score> = lists.iter().filter_map(solves).collect();
    let least = |metric| scores.iter().copied().min_by_key(|score| score.length_in(metric));
    [Metric::Pushes, Metric::Moves].into_iter().filter_map(least).collect()
}

impl Entry {
    /// Its move lists that can be read. Those that name no origin are put down to `file`.
    pub fn scored(&self, file: Option<&str>) -> impl Iterator<Item = ScoredSolution> {
        let lists = self.puzzle.iter().flat_map(|puzzle| scored(puzzle, &self.solutions));
        lists.map(move |mut list| {
            if let Origin::Imported(from @ None) = &mut list.provenance.origin {
                *from = file.map(str::to_owned);
            }
            list
        })
    }

    /// Stores `solution` with what is known about it.
    pub fn store(&mut self, solution: ScoredSolution) {
        SolutionSet(vec![solution]).store_in(self);
    }

    /// Takes out of the notes each claim to be the shortest that another list disproves.
    fn drop_false_proofs(&mut self) {
        let Ok(puzzle) = &self.puzzle else { return };
        let makes_claim = |stored: &Solution| stored.notes.contains("Proved:");
        if self.solutions.len() < 2 || !self.solutions.iter().any(makes_claim) {
            return;
        }
        let shortest = shortest_scores(puzzle, &self.solutions);
        for stored in self.solutions.iter_mut().filter(|stored| makes_claim(stored)) {
            let Some(mut list) = ScoredSolution::read(puzzle, stored) else { continue };
            let claimed = list.provenance.clone();
            shortest.iter().for_each(|&rival| list.check_proofs_against(rival));
            if list.provenance != claimed {
                list.rewrite_words(puzzle, &list.provenance, stored);
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct SolutionSet(Vec<ScoredSolution>);

impl SolutionSet {
    pub fn all(&self) -> &[ScoredSolution] {
        &self.0
    }

    pub fn get(&self, id: SolutionId) -> Option<&ScoredSolution> {
        self.0.iter().find(|solution| solution.id == id)
    }

    /// The best by pushes, or by moves if that is the `metric`. Of equals, the player's own.
    pub fn best(&self, metric: Option<Metric>) -> Option<&ScoredSolution> {
        let answers = self.0.iter().filter(|solution| !solution.is_snapshot());
        answers.min_by_key(|solution| (solution.rank(metric), !solution.is_own()))
    }

    /// Adds `solution`. If its moves are kept already, only its provenance is added to theirs.
    pub fn keep(&mut self, mut solution: ScoredSolution) -> SolutionId {
        self.check_proofs_against(solution.score);
        for kept in &self.0 {
            solution.check_proofs_against(kept.score);
        }
        let Some(twin) = self.0.iter_mut().find(|twin| twin.is_twin_of(&solution)) else {
            return self.0.push_mut(solution).id;
        };
        twin.provenance.absorb(&solution.provenance);
        twin.id
    }

    pub fn check_proofs_against(&mut self, rival: Score) {
        self.0.iter_mut().for_each(|kept| kept.check_proofs_against(rival));
    }

    pub fn rename(&mut self, id: SolutionId, name: Option<String>) -> Option<&ScoredSolution> {
        let solution = self.0.iter_mut().find(|solution| solution.id == id)?;
        solution.provenance.name = name;
        Some(solution)
    }

    pub fn remove(&mut self, id: SolutionId) -> Option<ScoredSolution> {
        self.0.extract_if(.., |solution| solution.id == id).next()
    }

    /// Drops and returns a search's `old` find for its `new` one, unless it is better by every
    /// metric, or the user has named it or played it too.
    pub fn supersede(&mut self, old: SolutionId, new: SolutionId) -> Option<ScoredSolution> {
        let (old, new) = (self.get(old).filter(|_| old != new)?, self.get(new)?);
        let is_better = Metric::SOKOBAN.iter().all(|&by| old.rank(Some(by)) < new.rank(Some(by)));
        let is_wanted = is_better || old.provenance.name.is_some() || old.is_own();
        if is_wanted { None } else { self.remove(old.id) }
    }

    /// Adds to `entry` the solutions that it lacks, and what it does not know about the others.
    /// A list about which nothing new is known stays as it was written.
    pub fn store_in(&self, entry: &mut Entry) {
        // Saving a collection comes here for every level, mostly with nothing to add.
        if self.0.is_empty() {
            return entry.drop_false_proofs();
        }
        let Ok(puzzle) = &entry.puzzle else { return };
        let mut listed: HashMap<String, (usize, Provenance)> = HashMap::new();
        for (place, stored) in entry.solutions.iter().enumerate() {
            let Some(list) = ScoredSolution::read(puzzle, stored) else { continue };
            let twin = listed.entry(puzzle.write_answer(&list.moves));
            twin.and_modify(|(_, known)| known.absorb(&list.provenance))
                .or_insert((place, list.provenance));
        }
        for solution in &self.0 {
            let Some((place, known)) = listed.get(&puzzle.write_answer(&solution.moves)) else {
                entry.solutions.extend(solution.stored_form(puzzle, &solution.provenance));
                continue;
            };
            let name = solution.provenance.name.clone().or(known.name.clone());
            let mut merged = Provenance { name, ..known.clone() };
            merged.absorb(&solution.provenance);
            merged.absorb(known);
            if merged != *known {
                solution.rewrite_words(puzzle, &merged, &mut entry.solutions[*place]);
            }
        }
        entry.drop_false_proofs();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collection::Collection;
    use crate::options::Method;

    fn hall() -> Entry {
        Collection::read(b"7#|#5-#|#@$-.-#|7#").unwrap().entries.remove(0)
    }

    fn found(lurd: &str) -> ScoredSolution {
        let puzzle = hall().puzzle.unwrap();
        let moves = puzzle.read_answer(lurd.as_bytes()).unwrap();
        ScoredSolution::new(&puzzle, &moves, Origin::found_by(Method::OptimalMoves).into())
    }

    #[test]
    fn a_find_gives_way_only_to_one_that_is_no_worse() {
        let mut set = SolutionSet::default();
        let [long, short, partial] = ["udRR", "RR", "Ru"].map(|lurd| set.keep(found(lurd)));
        set.supersede(long, short);
        set.supersede(short, partial);
        assert_eq!(set.all().iter().map(|kept| kept.id).collect::<Vec<_>>(), [short, partial]);
        assert_eq!(set.best(None).unwrap().id, short);
    }

    #[test]
    fn a_twin_brings_its_proof_and_that_clears_the_stored_note() {
        let (mut set, mut entry) = (SolutionSet::default(), hall());
        let id = set.keep(found("RR"));
        set.store_in(&mut entry);
        assert!(entry.solutions[0].notes.contains("Not proved"));
        let mut proved = found("RR");
        proved.provenance.optimal = Some(Metric::Moves);
        assert_eq!(set.keep(proved), id);
        set.store_in(&mut entry);
        assert!(entry.solutions.len() == 1 && !entry.solutions[0].notes.contains("Not proved"));
        assert_eq!(entry.best().unwrap().provenance.optimal, Some(Metric::Moves));
    }

    #[test]
    fn a_shorter_solution_takes_away_only_the_claim_that_it_disproves() {
        let mut claimed = found("udRR");
        claimed.provenance.add_proofs([Metric::Moves, Metric::Pushes]);
        let proofs = |list: &ScoredSolution| list.provenance.proofs().collect::<Vec<_>>();
        for order in [[claimed.clone(), found("RR")], [found("RR"), claimed.clone()]] {
            let (mut set, mut entry) = (SolutionSet::default(), hall());
            for solution in order {
                set.keep(solution.clone());
                entry.store(solution);
            }
            assert_eq!(proofs(set.get(claimed.id).unwrap()), [Metric::Pushes]);
            assert!(!Collection::from(entry).to_text().contains("fewest moves"));
        }
        let mut entry = hall();
        entry.store(claimed);
        assert_eq!(proofs(&entry.best().unwrap()), [Metric::Moves, Metric::Pushes]);
        entry.add_solution(&found("RR").moves);
        assert_eq!(proofs(&entry.scored(None).next().unwrap()), [Metric::Pushes]);
    }

    #[test]
    fn a_list_with_no_news_stays_as_it_was_written() {
        let text = b"7#|#@-$-.#|7#\n\nAda\n3r\nOn a train\n\nBo\nrRR\n\nGame\nr*R";
        let entry = Collection::read(text).unwrap().entries.remove(0);
        let (mut set, mut stored) = (SolutionSet::default(), entry.clone());
        entry.scored(Some("old.sok")).for_each(|list| _ = set.keep(list));
        set.store_in(&mut stored);
        assert_eq!(stored, entry);
    }
}
