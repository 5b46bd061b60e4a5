//! Playing the draft, and the usual commands that mean something else while the editor is open.
//! Nothing that is played here goes into the library.

use super::{AnyDraft, Editor, MAX_SIDE, is_too_large};
use crate::collection::Collection;
use crate::library::GameInProgress;
use crate::sokoban::design::Draft;
use crate::timeline::Heading;
use crate::workspace::{BoardView, Command, Notice, Workspace};

impl Editor {
    pub(super) fn switch_test(&mut self) {
        self.stroke = None;
        if self.test.take().is_none() {
            self.test = self.puzzle().cloned().map(BoardView::new);
            self.test.iter_mut().for_each(|test| test.load_game(Default::default()));
        }
    }

    pub(super) fn show_solution(&mut self) {
        self.test = None;
        self.switch_test();
        let solution = self.verdict.analysis.as_ref().and_then(|it| it.solution.as_ref());
        if let (Some(test), Some((moves, _))) = (&mut self.test, solution) {
            let undone = moves.len();
            test.load_game(GameInProgress { moves: moves.clone(), undone, ..Default::default() });
            test.play(Heading::Forward);
        }
    }
}

impl Workspace {
    /// Carries out `command` if the editor is open and has its own meaning for it.
    pub(in crate::workspace) fn divert_to_editor(&mut self, command: &Command) -> bool {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_open) else {
            return false;
        };
        match (command, &mut editor.test) {
            (Command::Paste(text), _) => self.paste_into_draft(text),
            (Command::Undo, None) => editor.retrace(Heading::Backward),
            (Command::Redo, None) => editor.retrace(Heading::Forward),
            (Command::Undo, Some(test)) => test.retrace(Heading::Backward, 0.0),
            (Command::Redo, Some(test)) => test.retrace(Heading::Forward, 0.0),
            (&Command::Move(step), Some(test)) => test.make(&[step]),
            (&Command::Go { way, .. }, Some(test)) => test.go(way, false),
            (&Command::WalkTo(square), Some(test)) => test.walk_to(square),
            (&Command::Grab(square), Some(test)) => test.grab(square),
            (&Command::PushTo(square), Some(test)) => test.push_to(square),
            (&Command::Zoom(zoom), Some(test)) => test.zoom = zoom,
            _ => return false,
        }
        self.take_editor_news();
        true
    }

    /// Takes bare squares, such as a copied selection, or the first puzzle of any text.
    fn paste_into_draft(&mut self, text: &str) {
        let is_bare = text.chars().all(|symbol| "#.$*@+-_ \r\n".contains(symbol));
        let picture = match is_bare {
            true => Ok(text.to_owned()),
            false => Collection::read(text.as_bytes()).map(|it| it.entries[0].picture()),
        };
        let picture = match picture {
            Ok(picture) if picture.starts_with('{') || !is_too_large(&picture) => picture,
            Ok(_) => {
                return self.tell(Notice::error(tr!(
                    "Nothing was pasted: it is larger than {side} by {side} squares.",
                    side = MAX_SIDE
                )));
            }
            Err(error) => {
                return self.tell(Notice::error(tr!("Nothing was pasted: {error}.", error)));
            }
        };
        match (AnyDraft::read(&picture), &mut self.editor) {
            (AnyDraft::Level(part), _) if part == Draft::default() => {}
            (AnyDraft::Level(part), Some(editor)) if editor.is_level() => editor.paste(&part),
            _ => self.begin_draft(super::Version::new(&picture), None),
        }
    }
}
