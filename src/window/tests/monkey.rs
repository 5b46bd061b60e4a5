//! Whatever is asked in whatever order, the window stays up and its solutions stay true.

use engine::Move;
use engine::sokoban::design::Point;
use engine::sokoban::{Direction, Square};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::batch::Aim;
use crate::library::CollectionId;
use crate::timeline::Heading::{Backward, Forward};
use crate::window::action::Action;
use crate::window::editor::{self, Gesture, Placement, Tool};
use crate::window::session::{DocumentSource, HandMove, SolutionCommand};
use crate::window::{files, play, study};

fn random_command(user: &User, random: &mut Xoshiro256PlusPlus) -> Command {
    let id = user.session().solutions().choose(random).map(|solution| solution.id);
    let square = Square::new(random.random_range(0..9), random.random_range(0..5));
    let op = Move::Rotation(Op::new(random.random_range(0..4), random.random_range(0..4), 2));
    let way = *Direction::ALL.choose(random).unwrap();
    let texts = [&scrambled_board(4, 2).0, &corridors(3), HALL, "RRR", "lll", "0 0 2", "#"];
    let paste = Request::Paste((*texts.choose(random).unwrap()).to_owned());
    let (file, range) =
        (user.path("file.sok"), random.random_range(0..3)..random.random_range(0..5));
    let at = Point::new(random.random_range(-3..9), random.random_range(-3..6));
    let tool = *[Tool::Paint, Tool::Fill, Tool::Select].choose(random).unwrap();
    let shelf = Placement::Shelf(user.session().collections.usual_target());
    let placements = [Placement::Replace, Placement::Append, Placement::Alone, shelf];
    let placement = placements.choose(random).unwrap().clone();
    let aim = *[Aim::Solve, Aim::Shorten].choose(random).unwrap();
    let (walk, flag) = (HandMove::Move(Move::Sokoban(way)), random.random());
    #[rustfmt::skip]
    let gestures = [
        Gesture::Press { at, erases: flag }, Gesture::Drag(at), Gesture::Release, Gesture::Apply,
        Gesture::Choose(tool), Gesture::Rotate, Gesture::MoveCursor { way, selects: flag },
        Gesture::Move(way), Gesture::SelectAll,
    ];
    #[rustfmt::skip]
    let actions = [
        Action::Undo, Action::Redo, Action::MoveLater, Action::RemoveLevel, Action::UndoCollectionChange,
        Action::Analyze, Action::Stop,
    ];
    #[rustfmt::skip]
    let requests: [Request; _] = [
        paste.clone(), paste, Request::Open(DocumentSource::File(file.clone())), Request::Reload, Request::Discard,
        Request::CancelClosing, Request::DiscardChanges, Request::Select(random.random_range(0..4)),
        Request::Open(DocumentSource::Collection(CollectionId::LOOSE)), Request::ShowCollection(CollectionId::LOOSE),
        Request::SetMode(Mode::Play), Request::SetMode(Mode::Study),
        BoardCommand::Step(Forward).into(), BoardCommand::Step(Backward).into(), BoardCommand::Pause.into(),
        BoardCommand::Play(Forward).into(), BoardCommand::Play(Backward).into(), BoardCommand::Watch(flag).into(),
        BoardCommand::Seek(random.random_range(-1.0..6.0)).into(), BoardCommand::SelectMoves(range.clone()).into(),
        BoardCommand::ShowMoment { run: 1, seconds: 0.1 }.into(),
        walk.into(), walk.into(), HandMove::Go { way, pulls: flag }.into(), HandMove::Move(op).into(),
        HandMove::WalkTo(square).into(), HandMove::Grab(Some(square)).into(), HandMove::PushTo(square).into(),
        id.map_or(SolutionCommand::Restore, SolutionCommand::Open).into(), SolutionCommand::Compare(id).into(),
        id.map_or(SolutionCommand::Restore, SolutionCommand::Delete).into(), SolutionCommand::SwapCompared.into(),
        id.map_or(SolutionCommand::Restore, |id| SolutionCommand::Rename(id, "rr".into())).into(),
    ];
    #[rustfmt::skip]
    let own: [Command; _] = [
        files::Command::Save(file).into(), files::Command::SaveReport(user.path("report.csv")).into(),
        id.map_or(files::Command::Close, |_| files::Command::OpenLast).into(),
        play::Command::PlayFromHere.into(), play::Command::SetReverse(flag).into(), play::Command::Hint.into(),
        play::Command::TakeSnapshot.into(), play::Command::FindMistake.into(),
        study::Command::Solve.into(), study::Command::SolveFromHere.into(), study::Command::Complete.into(),
        study::Command::StartBatch(aim, 1.0, None).into(), study::Command::ContinueBatch.into(), study::Command::Shorten.into(),
        study::Command::Splice { range, moves: vec![op] }.into(),
        editor::Command::EditEntry.into(), editor::Command::Close.into(), editor::Command::Test.into(),
        editor::Command::Trim.into(), editor::Command::Keep(placement).into(),
    ];
    let requests = requests.into_iter().chain(actions.map(Request::Action)).map(Command::from);
    let gestures = gestures.sample(random, 3).map(|&it| editor::Command::Gesture(it).into());
    requests.chain(own).chain(gestures).collect::<Vec<_>>().choose(random).unwrap().clone()
}

#[test]
fn random_commands_break_nothing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut user = User::with(Settings { threads: 1, ..Settings::default() });
    let mut checked = 0;
    for _ in 0..2500 {
        let command = random_command(&user, &mut random);
        user.screens_mut().apply(command);
        user.harness.step();
        let Some(view) = user.session().view() else { continue };
        for solution in user.session().solutions().iter().filter(|solution| solution.solves()) {
            assert_eq!(view.puzzle().score_if_solved(&solution.moves), Some(solution.score));
            checked += 1;
        }
    }
    assert!(checked > 0 && user.session().library.failure().is_none());
}
