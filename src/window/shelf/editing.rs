//! Changing the collections on the shelf, and undoing that. No change touches a solution.

use engine::sokoban::format::Caption;
use engine::{Collection, Entry};

use crate::library::{Change, CollectionId};
use crate::window::action::Action;
use crate::window::panels::captions;
use crate::window::session::{Addition, Notice, Request, Session, Target};
use crate::window::text::counted;

const REMOVED_KEY: &str = "removed collections";

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// The collections that can be restored, with their names. The latest is last.
    removed: Vec<(CollectionId, String)>,
}

/// What undoes one change.
enum Step {
    Replace(CollectionId, Collection),
    Restore(CollectionId),
}

impl History {
    pub fn recall(session: &mut Session) -> Self {
        Self { steps: Vec::new(), removed: session.library.recall(REMOVED_KEY).unwrap_or_default() }
    }

    /// Those that are not back on the shelf, the latest first.
    pub fn removed(&self, session: &Session) -> impl Iterator<Item = &(CollectionId, String)> {
        self.removed.iter().rev().filter(|(id, _)| session.collections.get(*id).is_none())
    }

    pub fn can_undo(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn forget_steps(&mut self) {
        self.steps.clear();
    }

    pub fn undo(&mut self, session: &mut Session) {
        session.notice = None;
        match self.steps.pop() {
            Some(Step::Replace(id, collection)) => {
                session.store_collection(id, collection);
                session.collections.chosen = Some(id);
            }
            Some(Step::Restore(id)) => self.restore_collection(id, session),
            None => {}
        }
    }

    fn edit(
        &mut self,
        id: CollectionId,
        session: &mut Session,
        edit: impl FnOnce(&mut Collection),
    ) {
        let Some(mut collection) = session.library.collection(id) else { return };
        self.steps.push(Step::Replace(id, collection.clone()));
        edit(&mut collection);
        session.store_collection(id, collection);
    }

    pub fn describe(&mut self, id: CollectionId, caption: Caption, session: &mut Session) {
        self.edit(id, session, |it| (it.title, it.author, it.notes) = captions::tidied(caption));
    }

    /// Returns the collection that has the `entries` now.
    pub fn add(
        &mut self,
        target: Target,
        entries: Vec<Entry>,
        session: &mut Session,
    ) -> Option<CollectionId> {
        if let Target::Existing(id) = target {
            self.steps.push(Step::Replace(id, session.library.collection(id)?));
        }
        let offered = entries.len();
        let Addition { id, name, count, .. } = session.add_levels(target, entries)?;
        let levels = counted(count, "level");
        let notice = Notice::success(match offered - count {
            0 if count == 0 => tr!("{name} is on the shelf.", name),
            0 => tr!("Added {levels} to {name}.", levels, name),
            known => {
                tr!("Added {levels} to {name}, which had {known} already.", levels, name, known)
            }
        });
        session.tell(match session.shows_shelf() || offered == 0 {
            true => notice,
            false => notice.offering(tr!("Show it"), Request::ShowCollection(id)),
        });
        Some(id)
    }

    /// Takes out the `chosen` entries, each if it is still in its place.
    pub fn remove_levels(
        &mut self,
        id: CollectionId,
        chosen: &[(usize, Entry)],
        session: &mut Session,
    ) {
        let mut count = 0;
        self.edit(id, session, |Collection { entries, .. }| {
            for (index, entry) in chosen.iter().rev() {
                if entries.get(*index).map(Entry::picture) == Some(entry.picture()) {
                    entries.remove(*index);
                    count += 1;
                }
            }
        });
        let text = tr!("Removed {title}.", title = counted(count, "level"));
        session.tell(Notice::plain(text).offering(tr!("Undo"), Action::Undo));
    }

    pub fn remove_collection(&mut self, id: CollectionId, session: &mut Session) {
        let Some(name) = session.collections.get(id).map(|it| it.name.clone()) else { return };
        if session.is_open(id) {
            session.discard_collection();
        }
        session.library.send(Change::RemoveCollection(id));
        self.steps.push(Step::Restore(id));
        self.note_removal(id, Some(name.clone()), session);
        let others = session.collections.all().iter().map(|it| it.id).filter(|&it| it != id);
        session.collections.chosen = { others }.next();
        let text = tr!("Removed {name}. Its solutions stay in the library.", name);
        session.tell(Notice::plain(text).offering(tr!("Undo"), Action::Undo));
    }

    pub fn restore_collection(&mut self, id: CollectionId, session: &mut Session) {
        session.library.send(Change::RestoreCollection(id));
        self.note_removal(id, None, session);
        (session.collections.chosen, session.notice) = (Some(id), None);
    }

    /// Lists the collection as removed under its `name`, or with none takes it off that list.
    fn note_removal(&mut self, id: CollectionId, name: Option<String>, session: &mut Session) {
        // Another window may have changed the list.
        self.removed = session.library.recall(REMOVED_KEY).unwrap_or_default();
        self.removed.retain(|&(removed, _)| removed != id);
        self.removed.extend(name.map(|name| (id, name)));
        session.library.remember(REMOVED_KEY, &self.removed);
    }
}
