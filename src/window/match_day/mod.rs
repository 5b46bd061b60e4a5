//! A contest server: a whole match that plays itself, or a board that is answered by hand. The
//! token stays in memory.

mod by_hand;
mod credentials;
mod live;
mod panels;
mod rejoining;

use egui::{Context, Ui};
use engine::{Entry, Puzzle};

use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{DocumentSource, MatchSettings, Mode, Notice, Page, Session};
use crate::window::text::sentence;
use crate::window::widgets::form;
use by_hand::ManualContest;
use credentials::Credentials;
use live::LiveMatch;
use panels::rejoin::Offer;
use rejoining::StoredMatch;

const BOARD_NAME: &str = msg!("Contest board");

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    OpenForm,
    /// Takes what the form holds, and goes on with the command of the button that was pressed.
    Confirm(Credentials, MatchSettings, Box<Command>),
    Play,
    /// Plays on in the match of an earlier window.
    Rejoin(Credentials, StoredMatch),
    Rehearse,
    /// Opens the server's board, to be answered by hand.
    Fetch,
    /// Sends the moves on the board.
    Submit,
    /// Sends them although they are no better than the last answer.
    SubmitAnyway,
    ShowBoard,
    Leave,
    /// Closes the panel of a match that is over.
    Close,
}

#[derive(Default)]
pub struct MatchScreen {
    credentials: Credentials,
    live: Option<LiveMatch>,
    manual: ManualContest,
    form: Option<(Credentials, MatchSettings)>,
    /// What the library holds about the match that this window plays.
    stored: Option<StoredMatch>,
    has_looked_for_match: bool,
    offer: Option<Offer>,
    /// The match that is being rejoined, until the server has accepted the token.
    rejoining: Option<StoredMatch>,
}

impl MatchScreen {
    /// The match that is being played or has just ended.
    pub fn live(&self) -> Option<&LiveMatch> {
        self.live.as_ref()
    }

    pub fn is_playing(&self) -> bool {
        self.live().is_some_and(|live| !live.status.is_over)
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let is_free = !self.is_playing() && !self.manual.is_waiting();
        let has_command = !session.settings.match_day.command.trim().is_empty();
        let has_moves = session.view().is_some_and(|view| view.timeline().len() > 0);
        let can_submit = || match self.live().filter(|_| self.is_playing()) {
            Some(live) => live.is_on_board(session),
            None => is_free && self.manual.fetched(session).is_some(),
        };
        Some(match action {
            Action::PlayMatch if is_free => Command::OpenForm,
            // A rehearsal runs the team's own solver too, so the form must show that first.
            Action::Rehearse if is_free && has_command => Command::OpenForm,
            Action::Rehearse if is_free => Command::Rehearse,
            Action::StopMatch if self.is_playing() => Command::Leave,
            Action::Submit if has_moves && can_submit() => Command::Submit,
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        let playing = self.live.as_ref().filter(|live| !live.status.is_over);
        match (command, playing) {
            (Command::OpenForm, _) => {
                let mut credentials = self.credentials.clone();
                if credentials.url.is_empty() {
                    credentials.url.clone_from(&session.settings.contest_url);
                }
                self.form = Some((credentials, session.settings.match_day.clone()));
            }
            (Command::Confirm(credentials, chosen, next), _) => {
                session.settings.contest_url = credentials.public_url();
                session.settings.match_day = chosen;
                self.credentials = credentials;
                self.apply(*next, session);
            }
            (Command::Play, None) => {
                self.begin(LiveMatch::play(&self.credentials, session), session)
            }
            (Command::Rejoin(credentials, stored), None) => {
                (self.credentials, session.settings.match_day) =
                    (credentials, stored.settings.clone());
                match LiveMatch::play(&self.credentials, session) {
                    Err(failure) => self.offer = Some(Offer::new(stored, Some(failure))),
                    started => {
                        self.begin(started, session);
                        self.rejoining = Some(stored);
                    }
                }
            }
            (Command::Rehearse, None) => {
                self.begin(LiveMatch::rehearse(&self.credentials, session), session)
            }
            (Command::Fetch, None) => self.manual.fetch(&self.credentials, session),
            (Command::Submit | Command::SubmitAnyway, Some(live)) => live.offer(session),
            (Command::Submit, None) => self.manual.submit(false, session),
            (Command::SubmitAnyway, None) => self.manual.submit(true, session),
            (Command::ShowBoard, _) if let Some(live) = &self.live => live.show_board(session),
            (Command::Leave, Some(live)) => {
                live.leave();
                (self.stored, self.rejoining) =
                    (self.stored.take().or(self.rejoining.take()), None);
            }
            (Command::Close, None) => self.live = None,
            _ => {}
        }
    }

    fn begin(&mut self, started: Result<LiveMatch, String>, session: &mut Session) {
        match started {
            Ok(live) => {
                // From now on only the match submits.
                (session.contest_board, session.notice) = (None, None);
                (session.settings.show_levels, session.page) = (true, Page::Board);
                (self.live, self.manual) = (Some(live), ManualContest::default());
            }
            Err(text) => session.tell(Notice::error(text)),
        }
    }

    pub fn tick(&mut self, session: &mut Session) {
        self.manual.tick(session);
        if !std::mem::replace(&mut self.has_looked_for_match, true)
            && let Some(stored) = StoredMatch::recall(session)
        {
            // If the user declines, the form for a new match starts from these.
            self.credentials = stored.credentials();
            self.offer = Some(Offer::new(stored, None));
        }
        self.offer.take_if(|offer| offer.has_lapsed());
        let Some(live) = &mut self.live else { return };
        live.tick(session);
        let status = &live.status;
        self.rejoining.take_if(|_| status.held.is_some());
        // A mistyped token must cost neither the offer nor what is stored.
        if let Some(stored) = self.rejoining.take_if(|_| status.is_over) {
            self.offer = Some(Offer::new(stored, status.trouble.as_ref().map(sentence)));
            self.live = None;
        } else if self.rejoining.is_none() && !live.is_rehearsal {
            StoredMatch::follow(&mut self.stored, live, &self.credentials.question, session);
        }
    }

    /// The left panel, during a match and after it.
    pub fn ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) -> Option<Command> {
        panels::live::ui(ui, cx, self.live()?)
    }

    /// The section of the side panel for a board that was fetched.
    pub fn contest_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        if let Some(contest) = self.manual.fetched(cx.session) {
            panels::by_hand::ui(ui, cx, contest);
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.form.is_some() || self.offer.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context) -> Option<Command> {
        let rejoin = (tr!("Rejoin the match?"), 470.0);
        form::dialog(context, &mut self.form, (tr!("Play a match"), 470.0), panels::form::ui)
            .or_else(|| form::dialog(context, &mut self.offer, rejoin, panels::rejoin::ui))
    }
}

fn open_board(puzzle: Puzzle, session: &mut Session) {
    (session.notice, session.page) = (None, Page::Board);
    session.open(DocumentSource::Text(BOARD_NAME.into()), Entry::new(puzzle).into());
    session.enter(Mode::Study);
}
