//! Writing the open puzzles with their solutions, or one line of moves alone.

use std::path::Path;

use super::AfterClosing;
use crate::collection::Collection;
use crate::language::counted;
use crate::store::{Content, Destination, FileError, Written, file};
use crate::workspace::{DocumentSource, Notice, ShownLine, Workspace};

impl Workspace {
    pub(in crate::workspace) fn save(&mut self, path: &Path) {
        let Some(document) = &self.document else { return };
        let earlier = document.destination.clone().filter(|earlier| earlier.path() == path);
        let (mut collection, mut solved) = (Collection::clone(document.collection()), 0);
        for (index, entry) in collection.entries.iter_mut().enumerate() {
            let Some(record) = self.record_of(index) else { continue };
            record.store_in(entry);
            solved += usize::from(record.standing().is_solved());
        }
        let loss = collection.is_archive.then(|| collection.fit_format_to(path)).flatten();
        let fits =
            loss.map_or(Ok(()), |loss| Err(FileError::new(path, tr!("not saved: {loss}", loss))));
        let mut destination = earlier.unwrap_or_else(|| Destination::new(path));
        let written = match fits.and_then(|()| destination.write(Content::Collection(&collection)))
        {
            Ok(written) => written,
            Err(error) => {
                self.closing = None;
                return self.tell(Notice::error(error));
            }
        };
        let what = match collection.is_lone_board() {
            true => counted(collection.entries[0].solutions.len(), "answer"),
            false => counted(solved, "solved level"),
        };
        if let Some(document) = &mut self.document {
            let old_source = document.source().clone();
            document.saved_as(path, collection);
            document.destination = Some(destination);
            self.forget_revision(&old_source);
            self.forget_revision(&DocumentSource::File(path.to_owned()));
        }
        self.remember_symbols(path, None);
        self.follow_file();
        self.notice = None;
        // A document read from this very file before the save is out of date.
        self.closing
            .take_if(|next| matches!(next, AfterClosing::Open(new) if new.path() == Some(path)));
        self.finish_closing();
        let text = tr!("Saved {file} with {what}.", file = file::name(path), what);
        self.notice.get_or_insert(saved_notice(text, &written));
    }

    pub(in crate::workspace) fn save_solution(&mut self, path: &Path) {
        let Some(view) = self.view.as_ref().filter(|view| view.line() != ShownLine::Reverse) else {
            return;
        };
        let (answer, line) = (Content::Answer(view.puzzle(), view.timeline().moves()), view.line());
        let written = match Destination::new(path).write(answer) {
            Ok(Written::LeftAlone) => {
                return self
                    .tell(Notice::warning(Written::LeftAlone.message().unwrap_or_default()));
            }
            Ok(written) => written,
            Err(error) => return self.tell(Notice::error(error)),
        };
        self.on_findings(|findings| findings.mark_saved(|id| line == ShownLine::Solution(id)));
        let noun = self.game().reword(tr!("solution"));
        self.tell(saved_notice(
            tr!("Saved the {noun} as {file}.", noun, file = file::name(path)),
            &written,
        ));
    }
}

pub(crate) fn saved_notice(text: String, written: &Written) -> Notice {
    Notice::success(match written.message() {
        Some(message) => format!("{text} {message}"),
        None => text,
    })
}
