//! Which of a collection's levels the list shows, and in which order.

use crate::library::{RecordSummary, SearchWords, natural_key};
use crate::timeline::Heading;
use crate::window::session::Document;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Show {
    #[default]
    All,
    Unsolved,
    UnsolvedByHand,
    Begun,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    File,
    Title,
    Boxes,
    Pushes,
    Moves,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub show: Show,
    pub order: Order,
}

#[derive(Default)]
pub struct Listing {
    /// The places of all levels, in order, and whether each is shown.
    all: Vec<(usize, bool)>,
    pub shown: Vec<usize>,
    /// The query and the document's version that it was made for.
    made_for: Option<(Query, u64)>,
}

impl Listing {
    pub fn update(&mut self, query: &Query, document: &Document) {
        if self.made_for.as_ref().is_some_and(|it| (&it.0, it.1) == (query, document.version())) {
            return;
        }
        let mut places: Vec<usize> = (0..document.entries().len()).collect();
        let best =
            |index: usize| document.status(index).summary.best.unwrap_or((usize::MAX, usize::MAX));
        match query.order {
            Order::File => {}
            Order::Title => places.sort_by_cached_key(|&at| natural_key(&document.title(at))),
            Order::Boxes => {
                places.sort_by_key(|&at| document.puzzle(at).map_or(usize::MAX, |it| it.target()))
            }
            Order::Pushes => places.sort_by_key(|&at| (best(at).1, best(at).0)),
            Order::Moves => places.sort_by_key(|&at| best(at)),
        }
        let words = SearchWords::new(&query.text);
        let has_text = |index: usize| {
            let title = document.title(index);
            words.match_level(index, [&*title].into_iter().chain(document.author(index)))
        };
        let passes = |index| query.show.admits(document.status(index).summary) && has_text(index);
        self.all = places.into_iter().map(|index| (index, passes(index))).collect();
        self.shown = self.all.iter().filter(|level| level.1).map(|level| level.0).collect();
        self.made_for = Some((query.clone(), document.version()));
    }

    /// The shown level before or after the `selected` one, which need not be shown.
    pub fn neighbour(&self, selected: usize, heading: Heading) -> Option<usize> {
        let place = self.all.iter().position(|level| level.0 == selected)?;
        let level = match heading {
            Heading::Backward => self.all[..place].iter().rfind(|level| level.1),
            Heading::Forward => self.all[place + 1..].iter().find(|level| level.1),
        };
        level.map(|level| level.0)
    }
}

impl Show {
    fn admits(self, summary: RecordSummary) -> bool {
        match self {
            Self::All => true,
            Self::Unsolved => !summary.is_solved(),
            Self::UnsolvedByHand => !summary.is_solved_by_hand(),
            Self::Begun => summary.is_begun && !summary.is_solved_by_hand(),
        }
    }
}
