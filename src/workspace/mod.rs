//! Everything the window knows, and the only two ways to change it: [`Workspace::apply`] for what
//! the user asks, and [`Workspace::tick`] for the passing of time. Knows nothing of egui.

mod background;
mod board_view;
mod contest;
mod document;
mod files;
mod messages;
mod settings;
mod solving;

pub(crate) use background::{BackgroundTask, Waker};
pub(crate) use board_view::{BoardView, ShownLine};
pub(crate) use document::{Document, Findings};
pub(crate) use files::{RejectedPaste, samples};
pub(crate) use messages::{Command, Credentials, Notice, SearchSummary, Tone};
pub(crate) use settings::{Overlay, Settings, Theme};
pub(crate) use solving::search::RunningSearch;

use crate::collection::{Origin, ScoredSolution, SolutionId};
use crate::puzzle::{Game, Kind, Misreading, Move};
use crate::timeline::{Heading, Unit};
use background::FileWatch;
use contest::{Contest, Reply};
use files::AfterClosing;
use files::backup::Backups;
use solving::SolveAllQueue;
use solving::hints::HintSearch;

#[derive(Default)]
pub(crate) struct Workspace {
    settings: Settings,
    waker: Waker,
    document: Option<Document>,
    watch: Option<FileWatch>,
    backups: Backups,
    selected: usize,
    /// The selected entry, unless it is invalid.
    view: Option<BoardView>,
    search: Option<RunningSearch>,
    batch: Option<SolveAllQueue>,
    hint_search: Option<HintSearch>,
    contest: Option<Contest>,
    server_call: Option<BackgroundTask<Reply>>,
    notice: Option<Notice>,
    /// What waits for the user to save or discard.
    closing: Option<AfterClosing>,
    rejected: Option<RejectedPaste>,
    has_quit: bool,
}

impl Workspace {
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self { settings, waker, ..Self::default() }
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open(path) => self.open(&path),
            Command::OpenSolution(path) => self.open_solution(&path),
            Command::OpenSample(index) => self.open_sample(index),
            Command::Paste(text) => self.paste(text),
            Command::EditPaste(text) => self.edit_paste(text),
            Command::NewBoard { size, seed } => self.new_board(size, seed),
            Command::Fetch(credentials) => self.fetch(&credentials),
            Command::Submit { even_if_worse } => self.submit(even_if_worse),
            Command::Reload => self.reload(true),
            Command::Save(path) => self.save(&path),
            Command::SaveSolution(path) => self.save_solution(&path),
            Command::Close => self.close_document(AfterClosing::Close),
            Command::Quit => self.close_document(AfterClosing::Quit),
            Command::Discard => self.finish_closing(),
            Command::Cancel => (self.closing, self.rejected) = (None, None),

            Command::Select(index) if index != self.selected => self.select(index),
            Command::Select(_) => {}
            Command::Show(id) => self.show(id),
            Command::Compare(id) => self.compare(id),
            Command::Reread(misreading) => self.reread(misreading),

            Command::Step(heading) => self.step(heading, self.unit()),
            Command::Play(heading) => self.on_view(|view| view.play(heading)),
            Command::Pause => self.on_view(BoardView::pause),
            Command::Seek(playhead) => self.on_view(|view| view.seek(playhead)),
            Command::ScaleSpeed(factor) => self.scale_speed(factor),

            Command::SetByHand(true) => self.on_view(|view| view.make(&[])),
            Command::SetByHand(false) => self.show_best(),
            Command::Resume => self.resume(),
            Command::Move(step) => self.play_by_hand(|view| view.make(&[step])),
            Command::WalkTo(square) => self.play_by_hand(|view| view.walk_to(square)),
            Command::Grab(square) => self.on_view(|view| view.grab(square)),
            Command::PushTo(square) => self.play_by_hand(|view| view.push_to(square)),
            Command::Undo => self.step(Heading::Backward, Unit::KeyMove),
            Command::Redo => self.step(Heading::Forward, Unit::KeyMove),
            Command::Hint => self.ask_for_hint(),
            Command::FindMistake => self.find_mistake(),

            Command::Solve => self.solve(),
            Command::SolveFromHere => self.solve_from_here(),
            Command::SolveAll => self.solve_all(),
            Command::Shorten => self.shorten(),
            Command::Stop => self.stop(),
            Command::Watch(watching) => self.on_view(|view| view.watching = watching),

            Command::Configure(settings) => self.settings = *settings,
            Command::Tell(notice) => self.tell(notice),
            Command::Dismiss => self.notice = None,
        }
    }

    /// Lets `seconds` pass, and takes in whatever the background threads have done.
    pub fn tick(&mut self, seconds: f64) {
        if self.watch.as_ref().is_some_and(FileWatch::has_changed) {
            self.reload(false);
        }
        self.follow_server_call();
        self.follow_search(seconds);
        self.follow_hint_search();
        if let Some(view) = &mut self.view {
            view.tick(seconds, &self.settings, &self.waker);
        }
    }

    /// Whether the next frame will differ from this one.
    pub fn is_animating(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.timeline().is_moving())
    }

    /// Whether a search runs, so that [`tick`](Self::tick) will soon have news.
    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.hint_search.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    /// What is known about the selected entry.
    pub fn findings(&self) -> Option<&Findings> {
        Some(self.document.as_ref()?.findings(self.selected))
    }

    fn findings_mut(&mut self) -> Option<&mut Findings> {
        Some(self.document.as_mut()?.findings_mut(self.selected))
    }

    pub fn view(&self) -> Option<&BoardView> {
        self.view.as_ref()
    }

    /// The kind of the open puzzles.
    pub fn kind(&self) -> Kind {
        self.document.as_ref().map_or(Kind::ALL[0], Document::kind)
    }

    pub fn game(&self) -> &'static Game {
        self.kind().game()
    }

    /// The solutions of the selected entry.
    pub fn solutions(&self) -> &[ScoredSolution] {
        self.findings().map_or(&[], |findings| findings.solutions.all())
    }

    pub fn solution(&self, id: SolutionId) -> Option<&ScoredSolution> {
        self.findings()?.solutions.get(id)
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    fn tell(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    /// What one step is, for stepping and for the list of steps.
    pub fn unit(&self) -> Unit {
        if self.settings.step_by_push { Unit::KeyMove } else { Unit::Move }
    }

    fn on_view(&mut self, change: impl FnOnce(&mut BoardView)) {
        if let Some(view) = &mut self.view {
            change(view);
        }
    }

    fn step(&mut self, heading: Heading, unit: Unit) {
        let speed = self.settings.of(self.kind()).speed;
        self.on_view(|view| view.step(heading, unit, speed));
    }

    fn scale_speed(&mut self, factor: f64) {
        let kind = self.kind();
        let speed = &mut self.settings.of_mut(kind).speed;
        *speed = (*speed * factor).clamp(*Settings::SPEEDS.start(), *Settings::SPEEDS.end());
    }

    fn select(&mut self, index: usize) {
        let Some(entry) = self.document.as_ref().and_then(|document| document.entries().get(index))
        else {
            return;
        };
        let view = entry.puzzle.clone().ok().map(BoardView::new);
        self.put_play_aside();
        (self.selected, self.view, self.hint_search, self.notice) = (index, view, None, None);
        self.show_best();
        let warnings = self.document.as_ref().map(|document| document.warnings(index).join("; "));
        if let Some(warnings) = warnings.filter(|text| !text.is_empty()) {
            self.tell(Notice::warning(warnings));
        }
    }

    fn show_best(&mut self) {
        if let Some(best) = self.findings().and_then(|findings| findings.solutions.best()) {
            self.show(best.id);
        }
    }

    fn show(&mut self, id: SolutionId) {
        self.put_play_aside();
        let Some(solution) = self.solution(id).cloned() else { return };
        self.on_view(|view| view.load(ShownLine::Solution(id), &solution.moves));
        let misreading =
            self.view.as_ref().and_then(|view| view.puzzle().misreading(&solution.moves));
        if let Some(misreading) = misreading {
            let text =
                format!("As written this does not solve it, but {}.", misreading.explanation());
            self.tell(
                Notice::warning(text).offering(misreading.remedy(), Command::Reread(misreading)),
            );
        } else if let Some(illegal) = &solution.illegal {
            self.tell(Notice::warning(format!("These moves end early, since {illegal}.")));
        }
    }

    fn compare(&mut self, id: Option<SolutionId>) {
        let other = id.and_then(|id| self.solution(id)).cloned();
        self.on_view(|view| view.compare(other.as_ref()));
    }

    fn reread(&mut self, misreading: Misreading) {
        let Some(ShownLine::Solution(shown)) = self.view().map(BoardView::line) else { return };
        let Some(moves) = self.solution(shown).map(|it| misreading.apply(&it.moves)) else {
            return;
        };
        self.notice = None;
        if let Some(id) = self.keep(&moves, Origin::Reread(misreading)) {
            self.show(id);
        }
    }

    /// Adds a solution to the selected entry.
    fn keep(&mut self, moves: &[Move], origin: Origin) -> Option<SolutionId> {
        let solution = ScoredSolution::new(self.view.as_ref()?.puzzle(), moves, origin);
        Some(self.findings_mut()?.solutions.keep(solution))
    }

    /// Remembers the line of play before something else takes the board.
    fn put_play_aside(&mut self) {
        let by_hand = self.view.as_ref().filter(|view| view.line() == ShownLine::ByHand);
        let played = by_hand.map(|view| view.timeline().moves().to_vec());
        if let (Some(played), Some(findings)) = (played, self.findings_mut())
            && !played.is_empty()
        {
            findings.played = played;
        }
    }

    fn resume(&mut self) {
        let Some(played) = self.findings().map(|findings| findings.played.clone()) else { return };
        self.on_view(|view| {
            view.load(ShownLine::ByHand, &played);
            view.seek(played.len() as f64);
        });
    }

    /// Makes moves on the board, and keeps the line as a solution if they finish the puzzle.
    fn play_by_hand(&mut self, play: impl FnOnce(&mut BoardView)) {
        self.on_view(play);
        (self.hint_search, self.notice) = (None, None);
        let Some(view) = self.view.as_ref().filter(|view| view.was_just_solved()) else {
            return;
        };
        let moves = view.timeline().moves().to_vec();
        let kept = self.keep(&moves, Origin::Played);
        if let Some(solution) = kept.and_then(|id| self.solution(id)) {
            self.tell(Notice::success(format!("You solved it in {}.", solution.length())));
        }
    }
}
