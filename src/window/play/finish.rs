//! How a game that was just won compares with the solutions that the puzzle had before.

use std::cmp::Ordering;

use engine::{Metric, Score, ScoredSolution};

use crate::window::action::Action;
use crate::window::session::{BoardView, Request, Session};

const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

pub struct Finish {
    /// The board's line when it was won.
    line_id: u64,
    pub score: Score,
    pub had_help: bool,
    pub own: Option<Best>,
    /// None if the user's own solutions are the best known.
    pub known: Option<Best>,
}

/// The best of some solutions: by moves, and by pushes.
#[derive(Clone, Copy, PartialEq)]
pub struct Best(pub [Score; 2]);

impl Best {
    fn of<'a>(solutions: impl Iterator<Item = &'a ScoredSolution> + Clone) -> Option<Self> {
        let scores = solutions.filter(|it| it.solves()).map(|it| it.score);
        let [by_moves, by_pushes] =
            METRICS.map(|metric| scores.clone().min_by_key(|score| score.rank(Some(metric))));
        Some(Self([by_moves?, by_pushes?]))
    }

    /// Players keep both records, so it is enough for `score` to beat or to equal one of them.
    fn compare(self, score: Score) -> Ordering {
        let compare = |index: usize| {
            let metric = Some(METRICS[index]);
            score.rank(metric).cmp(&self.0[index].rank(metric))
        };
        compare(0).min(compare(1))
    }
}

impl Finish {
    /// `earlier` are the puzzle's solutions, without the game on `view`.
    pub fn new(view: &BoardView, score: Score, earlier: &[ScoredSolution]) -> Self {
        let own = Best::of(earlier.iter().filter(|solution| solution.is_own()));
        let known = Best::of(earlier.iter()).filter(|&known| Some(known) != own);
        Self { line_id: view.line_id(), score, had_help: view.had_help, own, known }
    }

    pub fn is_on(&self, view: &BoardView) -> bool {
        view.line_id() == self.line_id && view.was_just_solved()
    }

    /// A sentence on the user's own best, and one on the best known if that is another's.
    pub fn verdict(&self) -> Vec<&'static str> {
        let own = match self.own.map(|best| best.compare(self.score)) {
            None => tr!("You had not solved it before."),
            Some(Ordering::Less) => tr!("That beats your best."),
            Some(Ordering::Equal) => tr!("That equals your best."),
            Some(Ordering::Greater) => tr!("You have done better before."),
        };
        let known = match self.known.map(|best| best.compare(self.score)) {
            None => return vec![own],
            Some(Ordering::Less) => tr!("It beats the best known."),
            Some(Ordering::Equal) => tr!("It equals the best known."),
            Some(Ordering::Greater) => tr!("The best known is shorter."),
        };
        vec![own, known]
    }
}

/// Where to go after a finish, and what to call that. None if there is no other level.
pub fn way_on(session: &Session) -> Option<(&'static str, Request)> {
    let (following, count) = (session.selected() + 1, session.level_count());
    Some(match session.next_unsolved() {
        Some(next) if next != following => (Action::NextUnsolved.label(), Request::Select(next)),
        _ if following < count => (Action::NextLevel.label(), Request::Select(following)),
        _ if count > 1 => (tr!("Another collection"), Action::Shelf.into()),
        _ => return None,
    })
}
