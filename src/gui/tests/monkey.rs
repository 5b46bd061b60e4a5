//! Whatever is asked in whatever order, the window stays up and its solutions stay true.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::puzzle::Move;
use crate::sokoban::design::Point;
use crate::sokoban::{Direction, Square};
use crate::timeline::Heading::{Backward, Forward};
use crate::workspace::Command::{self, *};
use crate::workspace::{DocumentSource, Edit, Gesture, Placement, Revision, Tool};

fn random_command(user: &User, random: &mut Xoshiro256PlusPlus) -> Command {
    let solutions = user.workspace().solutions();
    let id = solutions.choose(random).map(|solution| solution.id);
    let square = Square::new(random.random_range(0..9), random.random_range(0..5));
    let op = Op::new(random.random_range(0..4), random.random_range(0..4), 2);
    let way = *Direction::ALL.choose(random).unwrap();
    let walk = Command::Move(Move::Sokoban(way));
    let texts = [&scrambled_board(4, 2).0, &corridors(3), HALL, "RRR", "lll", "0 0 2", "#"];
    let file = user.path("file.sok");
    let at = Point::new(random.random_range(-3..9), random.random_range(-3..6));
    #[rustfmt::skip]
    let gestures = [
        Gesture::Press { at, erases: random.random() }, Gesture::Drag(at), Gesture::Release, Gesture::Apply,
        Gesture::Choose(*[Tool::Paint, Tool::Fill, Tool::Select].choose(random).unwrap()), Gesture::Rotate,
        Gesture::MoveCursor { way, selects: random.random() }, Gesture::Move(way), Gesture::SelectAll,
    ];
    let gesture = Command::Edit(Edit::Gesture(*gestures.choose(random).unwrap()));
    let placement =
        *[Placement::Replace, Placement::Append, Placement::NewCollection].choose(random).unwrap();
    let edits = [Edit::OpenEntry, Edit::Close, Edit::Test, Edit::Trim, Edit::Keep(placement)];
    let revisions = [Revision::Move(Forward), Revision::Remove, Revision::Undo, Revision::Discard];
    #[rustfmt::skip]
    let commands = [
        Paste((*texts.choose(random).unwrap()).to_owned()), Open(file.clone()), Save(file), Reload,
        Discard, Cancel, Select(random.random_range(0..4)), id.map_or(Close, Show), Compare(id),
        Step(Forward), Step(Backward), Play(Forward), Play(Backward), Pause,
        Seek(random.random_range(-1.0..6.0)), SetMode(Mode::Play), SetMode(Mode::Study), walk.clone(), walk,
        PlayFromHere, SetReverse(random.random()), Go { way, pulls: random.random() }, TakeSnapshot,
        id.map_or(Restore, Delete), Restore, id.map_or(Return, |id| Rename(id, "rr".into())), ShortenAll,
        SelectMoves(random.random_range(0..3)..random.random_range(0..5)), Import(user.path("file.sok")),
        OpenSource(DocumentSource::Library), SaveReport(user.path("report.csv")),
        Command::Move(Move::Rotation(op)), WalkTo(square), Grab(Some(square)), PushTo(square),
        Undo, Redo, Hint, FindMistake, Solve, SolveFromHere, SolveAll, Shorten, Stop,
        Watch(random.random()), Complete, SwapCompared, ShowMoment { run: 1, seconds: 0.1 },
        gesture.clone(), gesture.clone(), gesture, Command::Edit(edits.choose(random).unwrap().clone()),
        Revise(revisions.choose(random).unwrap().clone()),
        Splice { range: random.random_range(0..3)..random.random_range(0..4), moves: vec![Move::Rotation(op)] },
    ];
    commands.choose(random).unwrap().clone()
}

#[test]
fn random_commands_break_nothing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut user = User::with(Settings { threads: 1, ..Settings::default() });
    let mut checked = 0;
    for _ in 0..2500 {
        let command = random_command(&user, &mut random);
        user.harness.state_mut().as_mut().unwrap().workspace.apply(command);
        user.harness.step();
        let Some(view) = user.workspace().view() else { continue };
        for solution in user.workspace().solutions().iter().filter(|solution| solution.solves()) {
            assert_eq!(view.puzzle().score_if_solved(&solution.moves), Some(solution.score));
            checked += 1;
        }
    }
    assert!(checked > 0 && user.workspace().library_failure().is_none());
}
