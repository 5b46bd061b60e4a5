//! Everything the window knows, and the only two ways to change it: [`Workspace::apply`] for what
//! the user asks, and [`Workspace::tick`] for the passing of time. Knows nothing of egui.

mod background;
mod backup;
mod coach;
mod command;
mod contest;
mod document;
mod explain;
mod files;
mod notice;
mod route;
pub(crate) mod samples;
mod search;
mod settings;
mod solution;
mod solving;
mod stage;

pub(crate) use background::{Errand, Waker};
pub(crate) use command::Command;
pub(crate) use contest::Credentials;
pub(crate) use document::{Document, Record};
pub(crate) use files::Rejected;
pub(crate) use notice::{Notice, Tone};
pub(crate) use route::BoxRoutes;
pub(crate) use search::{Report, Search};
pub(crate) use settings::{Overlay, Settings, Theme};
pub(crate) use solution::{Solution, SolutionId};
pub(crate) use stage::{Line, Stage};

use crate::collection::Hint;
use crate::puzzle::{Kind, Move};
use crate::timeline::{Heading, Unit};
use background::FileWatch;
use backup::Backups;
use coach::Coach;
use contest::{Contest, Request};
use files::Departure;
use solution::Origin;
use solving::Batch;

pub(crate) struct Workspace {
    settings: Settings,
    waker: Waker,
    document: Option<Document>,
    watch: Option<FileWatch>,
    backups: Backups,
    selected: usize,
    /// The selected entry, unless it is invalid.
    stage: Option<Stage>,
    search: Option<Search>,
    batch: Option<Batch>,
    coach: Option<Coach>,
    contest: Option<Contest>,
    request: Option<Request>,
    notice: Option<Notice>,
    /// What waits for the user to save or discard.
    departure: Option<Departure>,
    rejected: Option<Rejected>,
    has_quit: bool,
}

impl Workspace {
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self {
            settings,
            waker,
            document: None,
            watch: None,
            backups: Backups::default(),
            selected: 0,
            stage: None,
            search: None,
            batch: None,
            coach: None,
            contest: None,
            request: None,
            notice: None,
            departure: None,
            rejected: None,
            has_quit: false,
        }
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Open(path) => self.open(&path),
            Command::OpenAnswer(path) => self.open_answer(&path),
            Command::OpenSample(index) => self.open_sample(index),
            Command::Paste(text) => self.paste(text),
            Command::Mend(text) => self.mend(text),
            Command::NewBoard { size, seed } => self.new_board(size, seed),
            Command::Fetch(credentials) => self.fetch(&credentials),
            Command::Submit { even_if_worse } => self.submit(even_if_worse),
            Command::Reload => self.reload(true),
            Command::Save(path) => self.save(&path),
            Command::SaveAnswer(path) => self.save_answer(&path),
            Command::Close => self.depart(Departure::Close),
            Command::Quit => self.depart(Departure::Quit),
            Command::Discard => self.finish_departure(),
            Command::Cancel => (self.departure, self.rejected) = (None, None),

            Command::Select(index) if index != self.selected => self.select(index),
            Command::Select(_) => {}
            Command::Show(id) => self.show(id),
            Command::Compare(id) => self.compare(id),
            Command::Reread(hint) => self.reread(hint),

            Command::Step(heading) => self.step(heading, self.unit()),
            Command::Play(heading) => self.on_stage(|stage| stage.play(heading)),
            Command::Pause => self.on_stage(Stage::pause),
            Command::Seek(playhead) => self.on_stage(|stage| stage.seek(playhead)),
            Command::ScaleSpeed(factor) => self.scale_speed(factor),

            Command::SetByHand(true) => self.on_stage(|stage| stage.make(&[])),
            Command::SetByHand(false) => self.show_best(),
            Command::Resume => self.resume(),
            Command::Move(step) => self.play_by_hand(|stage| stage.make(&[step])),
            Command::WalkTo(square) => self.play_by_hand(|stage| stage.walk_to(square)),
            Command::Grab(square) => self.on_stage(|stage| stage.grab(square)),
            Command::PushTo(square) => self.play_by_hand(|stage| stage.push_to(square)),
            Command::Undo => self.step(Heading::Backward, Unit::Push),
            Command::Redo => self.step(Heading::Forward, Unit::Push),
            Command::Hint => self.ask_for_hint(),
            Command::FindMistake => self.find_mistake(),

            Command::Solve => self.solve(),
            Command::SolveFromHere => self.solve_from_here(),
            Command::SolveAll => self.solve_all(),
            Command::Shorten => self.shorten(),
            Command::Stop => self.stop(),
            Command::Watch(watching) => self.on_stage(|stage| stage.watching = watching),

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
        self.follow_request();
        self.follow_search();
        self.follow_coach();
        if let Some(stage) = &mut self.stage {
            stage.tick(seconds, &self.settings, &self.waker);
        }
    }

    /// Whether the next frame will differ from this one.
    pub fn is_animating(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| stage.timeline().is_moving())
    }

    /// Whether a search runs, so that [`tick`](Self::tick) will soon have news.
    pub fn is_busy(&self) -> bool {
        self.search.is_some() || self.coach.is_some()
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
    pub fn record(&self) -> Option<&Record> {
        Some(self.document.as_ref()?.record(self.selected))
    }

    fn record_mut(&mut self) -> Option<&mut Record> {
        Some(self.document.as_mut()?.record_mut(self.selected))
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.stage.as_ref()
    }

    /// The kind of the puzzle on stage.
    pub fn kind(&self) -> Option<Kind> {
        self.stage.as_ref().map(Stage::kind)
    }

    /// The solution on stage, unless a line of play is.
    pub fn shown_solution(&self) -> Option<&Solution> {
        match self.stage.as_ref()?.line() {
            Line::Solution(id) => self.record()?.solution(id),
            Line::Empty | Line::ByHand => None,
        }
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    fn tell(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    /// What one step is, for stepping and for the list of steps.
    pub fn unit(&self) -> Unit {
        let by_push = self.settings.step_by_push && self.kind() == Some(Kind::Sokoban);
        if by_push { Unit::Push } else { Unit::Move }
    }

    fn on_stage(&mut self, change: impl FnOnce(&mut Stage)) {
        if let Some(stage) = &mut self.stage {
            change(stage);
        }
    }

    fn step(&mut self, heading: Heading, unit: Unit) {
        let Some(stage) = &mut self.stage else { return };
        stage.step(heading, unit, self.settings.of(stage.kind()).speed);
    }

    fn scale_speed(&mut self, factor: f64) {
        let Some(kind) = self.kind() else { return };
        let speed = &mut self.settings.of_mut(kind).speed;
        *speed = (*speed * factor).clamp(*Settings::SPEEDS.start(), *Settings::SPEEDS.end());
    }

    fn select(&mut self, index: usize) {
        let Some(entry) = self.document.as_ref().and_then(|document| document.entries().get(index))
        else {
            return;
        };
        let stage = entry.puzzle.clone().ok().map(Stage::new);
        self.put_play_aside();
        (self.selected, self.stage, self.coach, self.notice) = (index, stage, None, None);
        self.show_best();
        let warnings = self.document.as_ref().map(|document| document.warnings(index).join("; "));
        if let Some(warnings) = warnings.filter(|text| !text.is_empty()) {
            self.tell(Notice::warning(warnings));
        }
    }

    fn show_best(&mut self) {
        if let Some(best) = self.record().and_then(Record::best) {
            self.show(best.id);
        }
    }

    fn show(&mut self, id: SolutionId) {
        self.put_play_aside();
        let Some(solution) = self.record().and_then(|record| record.solution(id)).cloned() else {
            return;
        };
        self.on_stage(|stage| stage.load(Line::Solution(id), &solution.moves));
        let hint = self.stage.as_ref().and_then(|stage| stage.puzzle().hint(&solution.moves));
        if let Some(hint) = hint {
            let text = format!("As written this is no solution, but {}.", hint.explanation());
            let label = match hint {
                Hint::SwapAxes => "Exchange x and y",
                Hint::ScrambleLog => "Undo them",
            };
            self.tell(Notice::warning(text).offering(label, Command::Reread(hint)));
        } else if let Some(illegal) = &solution.illegal {
            self.tell(Notice::warning(format!("This answer ends early, since {illegal}.")));
        }
    }

    fn compare(&mut self, id: Option<SolutionId>) {
        let other = id.and_then(|id| self.record()?.solution(id)).cloned();
        self.on_stage(|stage| stage.compare(other.as_ref()));
    }

    fn reread(&mut self, hint: Hint) {
        let Some(moves) = self.shown_solution().map(|shown| hint.apply(&shown.moves)) else {
            return;
        };
        self.notice = None;
        if let Some(id) = self.keep(&moves, Origin::Reread(hint)) {
            self.show(id);
        }
    }

    /// Adds a solution to the selected entry.
    fn keep(&mut self, moves: &[Move], origin: Origin) -> Option<SolutionId> {
        let solution = Solution::new(self.stage.as_ref()?.puzzle(), moves, origin);
        Some(self.record_mut()?.keep(solution))
    }

    /// Remembers the line of play before something else takes the stage.
    fn put_play_aside(&mut self) {
        let by_hand = self.stage.as_ref().filter(|stage| stage.line() == Line::ByHand);
        let played = by_hand.map(|stage| stage.timeline().moves().to_vec());
        if let (Some(played), Some(record)) = (played, self.record_mut())
            && !played.is_empty()
        {
            record.played = played;
        }
    }

    fn resume(&mut self) {
        let Some(played) = self.record().map(|record| record.played.clone()) else { return };
        self.on_stage(|stage| {
            stage.load(Line::ByHand, &played);
            stage.seek(played.len() as f64);
        });
    }

    /// Makes moves on stage, and keeps the line as a solution if they finish the puzzle.
    fn play_by_hand(&mut self, play: impl FnOnce(&mut Stage)) {
        self.on_stage(play);
        (self.coach, self.notice) = (None, None);
        let Some(stage) = self.stage.as_ref().filter(|stage| stage.was_just_solved()) else {
            return;
        };
        let moves = stage.timeline().moves().to_vec();
        let kept = self.keep(&moves, Origin::Played);
        if let Some(solution) = kept.and_then(|id| self.record()?.solution(id)) {
            self.tell(Notice::success(format!("You solved it in {}.", solution.length())));
        }
    }
}
