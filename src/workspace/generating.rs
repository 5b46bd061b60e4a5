//! The generator in the window: a new collection, or boxes for the room in the editor.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use super::background::Worker;
use super::{AnyDraft, Command, Notice, Workspace};
use crate::collection::Collection;
use crate::language::counted;
use crate::options::Options;
use crate::puzzle::SolveError;
use crate::search::Figure;
use crate::sokoban::design::generator::Recipe;

const ROOM_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LevelOrder {
    pub boxes: usize,
    pub size: usize,
    pub count: NonZeroUsize,
    pub seed: u32,
    /// For all of them.
    pub seconds: f64,
}

impl Default for LevelOrder {
    fn default() -> Self {
        let seed = RandomState::new().hash_one(()) as u32 % 100_000;
        Self { boxes: 3, size: 8, count: NonZeroUsize::MIN.saturating_add(4), seed, seconds: 60.0 }
    }
}

pub(super) struct Generation {
    worker: Worker<Result<Collection, SolveError>>,
    count: usize,
    fills_room: bool,
}

impl Workspace {
    /// While the generator runs, how many levels it has made.
    pub fn generation(&self) -> Option<Figure> {
        let Generation { worker, count, .. } = self.generation.as_ref()?;
        Some(worker.monitor.progress().headline.unwrap_or(Figure::out_of(
            msg!("levels"),
            0,
            *count,
        )))
    }

    pub(super) fn generate(
        &mut self,
        LevelOrder { boxes, size, count, seed, seconds }: LevelOrder,
    ) {
        let limits = (seed.into(), Duration::from_secs_f64(seconds));
        self.start_generator(Recipe::new(boxes, size), count, limits, false);
    }

    pub(super) fn fill_room(&mut self, boxes: usize) {
        let Some(AnyDraft::Level(draft)) = self.editor().map(|editor| editor.draft()) else {
            return;
        };
        let limits = (RandomState::new().hash_one(()), ROOM_TIME);
        self.start_generator(Recipe::for_room(draft, Some(boxes)), NonZeroUsize::MIN, limits, true);
    }

    fn start_generator(
        &mut self,
        recipe: Result<Recipe, String>,
        count: NonZeroUsize,
        (seed, time): (u64, Duration),
        fills_room: bool,
    ) {
        let recipe = match recipe {
            Ok(recipe) => recipe,
            Err(cause) => {
                return self.tell(Notice::error(tr!("No level can be made: {cause}.", cause)));
            }
        };
        let options = Options { seed, time: Some(time), ..self.settings.machine_limits() };
        let worker = Worker::start(&self.waker, move |monitor, send| {
            send(Collection::generate(&recipe, count, &options, monitor))
        });
        (self.generation, self.notice) =
            (Some(Generation { worker, count: count.get(), fills_room }), None);
    }

    /// The levels so far still come.
    pub(super) fn stop_generating(&mut self) {
        self.generation.iter().for_each(|generation| generation.worker.monitor.cancel());
    }

    pub(super) fn stop_filling_room(&mut self) {
        self.generation.take_if(|generation| generation.fills_room);
    }

    pub(super) fn follow_generator(&mut self) {
        let mut result = None;
        let ended = self
            .generation
            .take_if(|it| !it.worker.deliver(|news| result = Some(news)) || result.is_some());
        let Some(Generation { count, fills_room, .. }) = ended else { return };
        match result {
            Some(Err(error)) => self.tell(Notice::error(tr!("No level was made: {error}.", error))),
            Some(Ok(levels)) if !levels.entries.is_empty() => {
                if fills_room {
                    return self.take_filled_room(&levels.entries[0]);
                }
                let notice = match levels.entries.len() {
                    made if made < count => Notice::warning(tr!(
                        "Only {made} of {count} levels were found.",
                        made,
                        count
                    )),
                    made => {
                        Notice::success(tr!("Generated {levels}.", levels = counted(made, "level")))
                    }
                };
                // By now the user may be in the middle of something else.
                if (self.document.is_some() || self.editor().is_some()) && self.is_storing() {
                    let source = self.store_unsaved(levels);
                    return self.tell(notice.offering(tr!("Open"), Command::OpenSource(source)));
                }
                self.open_unsaved(levels);
                self.tell(notice);
            }
            _ => {
                self.tell(Notice::error(tr!("No level was found. Try more room, or fewer boxes.")))
            }
        }
    }
}
