//! The editor: drawing a level or a board, with the solver's verdict on it, and the generator.

mod draft;
mod generator;
mod keeping;
mod panels;
mod sheet;
mod test_play;
mod tools;
mod verdict;

use egui::{Context, Key, Modifiers};

pub use draft::AnyDraft;
pub use generator::LevelOrder;
pub use keeping::Placement;
pub use sheet::{Sheet, Tool};
pub use tools::Gesture;

use crate::timeline::Heading;
use crate::window::action::Action;
use crate::window::panels::board::BoardPanel;
use crate::window::panels::{actions, target};
use crate::window::session::{
    BoardCommand, BoardView, HandMove, Notice, Session, Target, UiRequest,
};
use crate::window::widgets::form;
use draft::{MAX_SIDE, Version};
use engine::Collection;
use engine::sokoban::Direction;
use engine::sokoban::design::{Brush, Draft};
use generator::Generation;
use test_play::TestPlay;
use verdict::Judge;

const AUTHOR_KEY: &str = "author of new levels";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    NewLevel,
    /// Starts from the entry on the board.
    EditEntry,
    Open,
    /// Opens the editor if it was open when the window last closed.
    Resume,
    Close,
    Gesture(Gesture),
    /// Backward is Undo, and forward is Redo.
    Undo(Heading),
    Title(String),
    Author(String),
    Copy {
        cuts: bool,
    },
    Paste(String),
    Zoom(f32),
    /// Puts walls on what the solution does not use.
    Trim,
    /// Starts or ends a test play.
    Test,
    ShowSolution,
    TestMove(HandMove),
    TestBoard(BoardCommand),
    FillRoom {
        boxes: usize,
    },
    /// Asks which collection on the shelf the draft is to go to.
    OpenTargetForm,
    Keep(Placement),
    OpenGeneratorForm,
    Generate(LevelOrder),
}

#[derive(Default)]
pub struct EditorScreen {
    /// It stays while the editor is closed.
    sheet: Option<Sheet>,
    is_open: bool,
    judge: Judge,
    test: TestPlay,
    generation: Option<Generation>,
    generator_form: Option<LevelOrder>,
    target_form: Option<Target>,
    canvas: panels::DraftCanvas,
    sidebar: panels::Sidebar,
    test_board: BoardPanel,
}

impl EditorScreen {
    /// A closed editor with the drafts that the library has kept.
    pub fn new(session: &mut Session) -> Self {
        Self { sheet: keeping::recall(session).map(|(sheet, _)| sheet), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The draft, while the editor is open.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref().filter(|_| self.is_open)
    }

    pub fn test(&self) -> Option<&BoardView> {
        self.test.view()
    }

    /// Whether it has a draft or a solution that only the library would keep.
    pub fn holds_work(&self) -> bool {
        self.sheet.as_ref().is_some_and(|it| it.version.holds_work())
            || !self.test.solutions().is_empty()
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let Some(sheet) = self.sheet() else {
            return Some(match action {
                Action::NewLevel => Command::NewLevel,
                Action::EditPuzzle if session.document().is_some() => Command::EditEntry,
                Action::ResumeDraft if self.sheet.is_some() => Command::Open,
                Action::Generate if self.generation.is_none() => Command::OpenGeneratorForm,
                _ => return None,
            });
        };
        let verdict = self.judge.verdict();
        Some(match action {
            Action::NewLevel => Command::NewLevel,
            Action::CloseEditor => Command::Close,
            Action::CopyPuzzle => Command::Copy { cuts: false },
            Action::Test if verdict.puzzle.is_some() => Command::Test,
            Action::ShowSolution if verdict.solution().is_some() => Command::ShowSolution,
            _ if let Some(test) = self.test() => {
                Command::TestBoard(actions::undo_command(action, test)?)
            }
            Action::Undo if sheet.can_undo(Heading::Backward) => Command::Undo(Heading::Backward),
            Action::Redo if sheet.can_undo(Heading::Forward) => Command::Undo(Heading::Forward),
            Action::ZoomIn | Action::ZoomOut | Action::ZoomToFit => {
                Command::Zoom(actions::zoom_factor(action))
            }
            Action::Cut if sheet.is_level() && sheet.selection().is_some() => {
                Command::Copy { cuts: true }
            }
            Action::Trim if !verdict.unused().is_empty() => Command::Trim,
            _ => Command::Gesture(gesture_for(action, sheet.is_level())?),
        })
    }

    /// What a key means on the draft, ahead of the keys of the actions.
    pub fn command_for_key(&self, modifiers: Modifiers, key: Key) -> Option<Command> {
        let arrows = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
        let way = arrows.iter().position(|&arrow| arrow == key).map(|index| Direction::ALL[index]);
        Some(Command::Gesture(match way {
            Some(way) if modifiers.command => Gesture::Move(way),
            Some(way) => Gesture::MoveCursor { way, selects: modifiers.shift },
            None => (key == Key::Escape).then_some(Gesture::Deselect)?,
        }))
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        let verdict = self.judge.verdict();
        let leaves_notice =
            matches!(command, Command::Resume | Command::Zoom(_) | Command::OpenGeneratorForm);
        session.notice.take_if(|_| !leaves_notice);
        match (command, self.sheet.as_mut().filter(|_| self.is_open)) {
            (Command::NewLevel, _) => self.new_level(session),
            (Command::EditEntry, _) => self.edit_entry(session),
            (Command::Open, _) => self.set_open(true, session),
            (Command::Resume, _) => {
                let was_open = keeping::recall(session).is_some_and(|(_, was_open)| was_open);
                self.set_open(was_open, session);
            }
            (Command::Close, _) => self.set_open(false, session),
            (Command::OpenGeneratorForm, _) => self.generator_form = Some(LevelOrder::default()),
            (Command::OpenTargetForm, _) => {
                session.read_collections();
                self.target_form = Some(session.collections.usual_target());
            }
            (Command::Generate(order), _) => {
                self.generation = Generation::of_levels(order, session)
            }
            (_, None) => {}
            (Command::Gesture(_), _) if self.test.view().is_some() => {}
            (Command::Gesture(gesture), Some(sheet)) => sheet.follow(gesture),
            (Command::Undo(heading), Some(sheet)) => sheet.undo(heading),
            (Command::Title(title), Some(sheet)) => {
                (sheet.version.title, sheet.version.is_retitled) = (title, true);
                keeping::store(sheet, true, session);
            }
            (Command::Author(author), Some(sheet)) => {
                if sheet.version.original.is_none() {
                    session.library.set_memo(AUTHOR_KEY, author.clone());
                }
                (sheet.version.author, sheet.version.is_retitled) = (Some(author), true);
                keeping::store(sheet, true, session);
            }
            (Command::Copy { cuts }, Some(sheet)) => {
                session.ask(UiRequest::Copy(sheet.copy()));
                if cuts {
                    sheet.follow(Gesture::Erase);
                }
            }
            (Command::Paste(text), _) => self.paste(&text, session),
            (Command::Zoom(factor), _) => self.canvas.zoom_request = Some(factor),
            (Command::Trim, Some(sheet)) => sheet.wall_up(&verdict.unused()),
            (Command::Test, Some(sheet)) => {
                sheet.stroke = None;
                self.test.toggle(verdict, session);
            }
            (Command::ShowSolution, _) => self.test.replay_solution(verdict),
            (Command::TestMove(input), Some(sheet)) => {
                self.test.play(sheet.title(), session, |view, _| view.move_by_hand(input))
            }
            (Command::TestBoard(command), Some(sheet)) => {
                self.test
                    .play(sheet.title(), session, |view, settings| view.apply(command, settings))
            }
            (Command::FillRoom { boxes }, Some(sheet)) => {
                self.generation = Generation::of_room(sheet, boxes, session)
            }
            (Command::Keep(placement), Some(sheet)) => {
                if keeping::keep(sheet, verdict, self.test.solutions(), placement, session) {
                    self.test = TestPlay::default();
                    self.set_open(false, session);
                }
            }
        }
        self.follow_sheet(session);
    }

    /// Closes the editor, since another collection has been opened.
    pub fn step_aside(&mut self, session: &mut Session) {
        self.set_open(false, session);
        self.follow_sheet(session);
    }

    pub fn tick(&mut self, seconds: f64, session: &mut Session) {
        self.judge.tick();
        self.test.tick(seconds, session);
        let filled = generator::follow(&mut self.generation, self.is_open, session);
        if let (Some(level), Some(sheet)) = (filled, &mut self.sheet) {
            sheet.take_filled_room(&level);
            self.follow_sheet(session);
        }
    }

    /// A designer who has named themselves as the author of their last new level stays the author.
    fn new_level(&mut self, session: &mut Session) {
        let author = session.library.memo(AUTHOR_KEY);
        self.begin(Version { author, ..Version::new(AnyDraft::default()) }, session);
    }

    fn edit_entry(&mut self, session: &mut Session) {
        let Some(entry) = session.document().map(|it| &it.entries()[session.selected()]) else {
            return;
        };
        let Some(draft) = AnyDraft::of(entry) else {
            let text = tr!("The editor takes up to {side} by {side} squares.", side = MAX_SIDE);
            return session.tell(Notice::error(text));
        };
        let (title, known) = (entry.title.clone().unwrap_or_default(), entry.best_solution());
        let (author, original) = (entry.author.clone(), Some(entry.picture()));
        self.begin(Version { title, author, original, ..Version::new(draft) }, session);
        if let Some(sheet) = &mut self.sheet {
            sheet.known_solution = known;
        }
    }

    /// Starts another draft. Undo brings back the one before it.
    fn begin(&mut self, version: Version, session: &mut Session) {
        match &mut self.sheet {
            Some(sheet) => {
                if sheet.version.holds_work() {
                    session.tell(Notice::plain(tr!("Undo brings back your earlier draft.")));
                }
                sheet.begin(version);
            }
            None => self.sheet = Some(Sheet::new(version, Vec::new())),
        }
        self.set_open(true, session);
    }

    /// Takes bare squares, such as a copied selection, or the first puzzle of any text.
    fn paste(&mut self, text: &str, session: &mut Session) {
        let draft = match text.chars().all(|symbol| "#.$*@+-_ \r\n".contains(symbol)) {
            true => Ok(AnyDraft::level(text)),
            false => Collection::read(text.as_bytes()).map(|it| AnyDraft::of(&it.entries[0])),
        };
        match (draft, &mut self.sheet) {
            (Ok(Some(AnyDraft::Level(part))), _) if part == Draft::default() => {}
            (Ok(Some(AnyDraft::Level(part))), Some(sheet)) if sheet.is_level() => {
                sheet.paste(&part)
            }
            (Ok(Some(draft)), _) => self.begin(Version::new(draft), session),
            (Ok(None), _) => session.tell(Notice::error(tr!(
                "Nothing was pasted: it is larger than {side} by {side} squares.",
                side = MAX_SIDE
            ))),
            (Err(error), _) => {
                session.tell(Notice::error(tr!("Nothing was pasted: {error}.", error)))
            }
        }
    }

    fn set_open(&mut self, is_open: bool, session: &mut Session) {
        let Some(sheet) = self.sheet.as_mut().filter(|_| self.is_open || is_open) else { return };
        (self.is_open, sheet.has_changed, sheet.stroke) = (is_open, true, None);
        sheet.fit_canvas();
        session.on_view(BoardView::pause);
    }

    /// After a change to the draft, drops what was about the old one, and judges and stores the new.
    fn follow_sheet(&mut self, session: &mut Session) {
        let Some(sheet) = &mut self.sheet else { return };
        sheet.grow_canvas();
        if std::mem::take(&mut sheet.has_changed) {
            self.test.stop();
            self.generation.take_if(|generation| generation.fills_room);
            self.judge = if self.is_open { Judge::start(sheet, session) } else { Judge::default() };
            keeping::store(sheet, self.is_open, session);
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.generator_form.is_some() || self.target_form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context, session: &Session) -> Option<Command> {
        let (generator, target) =
            ((tr!("Generate levels"), 370.0), (tr!("Add to a collection"), 400.0));
        let order =
            form::dialog(context, &mut self.generator_form, generator, panels::generator_ui);
        let keep = form::dialog(context, &mut self.target_form, target, |ui, target| {
            let is_complete = target::ui(ui, session, target);
            form::buttons(ui, tr!("Add"), is_complete).then(|| Placement::Shelf(target.clone()))
        });
        order.map(Command::Generate).or(keep.map(Command::Keep))
    }
}

#[cfg(test)]
impl EditorScreen {
    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    pub fn grid(&self) -> Option<crate::draw::CellGrid> {
        self.canvas.grid
    }
}

fn gesture_for(action: Action, is_level: bool) -> Option<Gesture> {
    Some(match action {
        Action::PaintTool => Gesture::Choose(Tool::Paint),
        Action::SelectTool => Gesture::Choose(Tool::Select),
        Action::ApplyTool => Gesture::Apply,
        Action::Arrange if !is_level => Gesture::Arrange,
        _ if !is_level => return None,
        Action::WallBrush => Gesture::ChooseBrush(Brush::Wall),
        Action::GoalBrush => Gesture::ChooseBrush(Brush::Goal),
        Action::BoxBrush => Gesture::ChooseBrush(Brush::Box),
        Action::PlayerBrush => Gesture::ChooseBrush(Brush::Player),
        Action::FloorBrush => Gesture::ChooseBrush(Brush::Floor),
        Action::FillTool => Gesture::Choose(Tool::Fill),
        Action::Erase => Gesture::Erase,
        Action::SelectAll => Gesture::SelectAll,
        Action::Rotate => Gesture::Rotate,
        Action::Mirror => Gesture::Mirror,
        _ => return None,
    })
}
