//! Playing the draft, and the usual commands that mean something else while the editor is open.
//! A test play is a game like any other, so the library keeps it and its solution.

use super::{AnyDraft, Editor, MAX_SIDE, is_too_large};
use crate::collection::{Collection, Entry, Provenance, ScoredSolution};
use crate::library::GameInProgress;
use crate::puzzle::Puzzle;
use crate::reading;
use crate::sokoban::design::Draft;
use crate::timeline::Heading;
use crate::workspace::{
    BoardView, Command, Document, DocumentSource, Findings, Notice, ShownLine, Workspace,
};

impl Editor {
    pub(super) fn show_solution(&mut self) {
        let solution = self.verdict.analysis.as_ref().and_then(|it| it.solution.as_ref());
        if let (Some(puzzle), Some((moves, _))) = (self.puzzle().cloned(), solution) {
            let (mut test, undone) = (BoardView::new(puzzle), moves.len());
            let moves = moves.clone();
            test.load_game(GameInProgress { moves, undone, had_help: true, ..Default::default() });
            test.play(Heading::Forward);
            (self.test, self.stroke) = (Some(test), None);
        }
    }
}

impl Workspace {
    pub(super) fn switch_test(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        editor.stroke = None;
        let (None, Some(puzzle)) = (editor.test.take(), editor.puzzle().cloned()) else { return };
        let game = self.test_findings(&puzzle).map(|it| it.record().game.clone());
        if let Some(editor) = &mut self.editor {
            editor.test.insert(BoardView::new(puzzle)).load_game(game.unwrap_or_default());
        }
    }

    /// The solutions and the game of `puzzle`, which the draft is now.
    fn test_findings(&mut self, puzzle: &Puzzle) -> Option<&mut Findings> {
        if self.view.as_ref().is_some_and(|view| view.puzzle() == puzzle) {
            return self.findings_mut();
        }
        let (editor, library) = (self.editor.as_mut()?, &mut self.library);
        let known = editor.tested.iter().position(|it| it.puzzle(0) == Some(puzzle));
        let index = known.unwrap_or(editor.tested.len());
        if known.is_none() {
            let entry =
                Entry { title: reading::title(editor.title()), ..Entry::new(puzzle.clone()) };
            editor
                .tested
                .push(Document::new(DocumentSource::Text(msg!("Draft").into()), entry.into()));
        }
        editor.tested[index].load(0, |puzzle| library.read(|it| it.record(puzzle)))
    }

    /// Keeps the game of the test play, and its solution if it has just been solved.
    fn keep_test_play(&mut self) -> Option<()> {
        let test = self.editor.as_mut()?.test.take_if(BoardView::take_game_news)?;
        let findings = self.test_findings(test.puzzle())?;
        let game = test.game(&findings.record().game);
        let known = Provenance::now(game.origin());
        let solution =
            test.was_just_solved().then(|| ScoredSolution::new(test.puzzle(), &game.moves, known));
        findings.set_game(game.clone());
        if let Some(solution) = &solution {
            findings.keep(solution.clone());
        }
        if let Some(view) = self
            .view
            .as_mut()
            .filter(|it| it.puzzle() == test.puzzle() && it.line() == ShownLine::Game)
        {
            view.load_game(game);
        }
        let editor = self.editor.as_mut()?;
        editor.test_solutions.extend(solution);
        editor.test = Some(test);
        let changes: Vec<_> = editor.tested.iter_mut().flat_map(Document::take_changes).collect();
        changes.into_iter().for_each(|change| self.library.send(change));
        self.store_news();
        Some(())
    }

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
        self.keep_test_play();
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
