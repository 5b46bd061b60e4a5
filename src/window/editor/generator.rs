//! The generator in the window: a new collection, or boxes for the room in the editor.

use std::num::NonZeroUsize;
use std::time::Duration;

use engine::sokoban::design::generator::{Recipe, RecipeError};
use engine::{Collection, Entry, Figure, Options, SolveError};

use super::{AnyDraft, Sheet};
use crate::task::{Label, Role, Task};
use crate::window::session::{Document, Notice, Request, Session, random_seed};
use crate::window::text::{self, counted};

const ROOM_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelOrder {
    pub boxes: usize,
    pub size: usize,
    /// The range of pushes, which counts only if the order `is_aimed`.
    pub pushes: (usize, usize),
    pub is_aimed: bool,
    pub count: NonZeroUsize,
    pub seed: u32,
    /// For all of them.
    pub seconds: f64,
}

impl Default for LevelOrder {
    fn default() -> Self {
        let seed = random_seed() as u32 % 100_000;
        let count = NonZeroUsize::MIN.saturating_add(4);
        Self { boxes: 3, size: 8, pushes: (10, 30), is_aimed: false, count, seed, seconds: 60.0 }
    }
}

impl LevelOrder {
    pub fn recipe(&self) -> Result<Recipe, RecipeError> {
        let (least, most) = self.pushes;
        Recipe::new(self.boxes, self.size)?.with_pushes(self.is_aimed.then_some(least..=most))
    }
}

pub struct Generation {
    /// If it is stopped, it still gives the levels that it has made.
    task: Task<Result<Collection, SolveError>>,
    count: usize,
    pub fills_room: bool,
}

impl Generation {
    pub fn of_levels(order: LevelOrder, session: &mut Session) -> Option<Self> {
        let recipe = order.recipe().map_err(text::of);
        let time = Duration::from_secs_f64(order.seconds);
        Self::start(recipe, order.count, order.seed.into(), time, session)
    }

    pub fn of_room(sheet: &Sheet, boxes: usize, session: &mut Session) -> Option<Self> {
        let AnyDraft::Level(draft) = sheet.draft() else { return None };
        let recipe = Recipe::for_room(draft, Some(boxes)).map_err(text::of);
        let generation = Self::start(recipe, NonZeroUsize::MIN, random_seed(), ROOM_TIME, session)?;
        Some(Self { fills_room: true, ..generation })
    }

    fn start(
        recipe: Result<Recipe, String>,
        count: NonZeroUsize,
        seed: u64,
        time: Duration,
        session: &mut Session,
    ) -> Option<Self> {
        let refuse =
            |cause| session.tell(Notice::error(tr!("No level can be made: {cause}.", cause)));
        let recipe = recipe.map_err(refuse).ok()?;
        let options = Options { seed, time: Some(time), ..session.settings.machine_limits() };
        let task = session.tasks.start("generator", Role::Search, move |worker| {
            worker.report(Figure::out_of(msg!("levels"), 0, count.get()));
            Collection::generate(&recipe, count, &options, worker.monitor())
        });
        let text = |figure| format!("{}: {}", tr!("Generating"), text::of(figure));
        let task = task.labelled(Label { text, stop: Some(tr!("Stop here")) });
        Some(Self { task, count: count.get(), fills_room: false })
    }
}

/// Takes in the result of the generation in `slot`. Returns the level, if it has filled a room.
pub fn follow(
    slot: &mut Option<Generation>,
    is_editing: bool,
    session: &mut Session,
) -> Option<Entry> {
    let result = slot.as_ref()?.task.poll(drop)?;
    let Generation { count, fills_room, .. } = slot.take()?;
    match result.ok()? {
        Err(error) => session.tell(Notice::error(tr!("No level was made: {error}.", error))),
        Ok(levels) if levels.entries.is_empty() => {
            session.tell(Notice::error(tr!("No level was found. Try more room, or fewer boxes.")));
        }
        Ok(levels) if fills_room => return levels.entries.into_iter().next(),
        Ok(levels) => {
            let made = levels.entries.len();
            let mut notice = if made < count {
                Notice::warning(tr!("Only {made} of {count} levels were found.", made, count))
            } else {
                Notice::success(tr!("Generated {levels}.", levels = counted(made, "level")))
            };
            // By now the user may be in the middle of something else.
            if (session.document().is_some() || is_editing) && session.library.is_storing() {
                let source = session.unsaved_collections.new_source(&mut session.library);
                let document = Document::modified(source.clone(), levels);
                session.unsaved_collections.store(&document, &mut session.library);
                notice = notice.offering(tr!("Open"), Request::Open(source));
            } else {
                session.open_unsaved(levels);
            }
            session.tell(notice);
        }
    }
    None
}
