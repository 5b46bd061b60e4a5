//! Playing by hand.

use super::*;
use crate::puzzle::Move;
use crate::sokoban::Square;

fn lurd(user: &User) -> String {
    user.timeline().puzzle().write_answer(user.timeline().moves_made())
}

#[test]
fn clicks_walk_and_drags_push() {
    let mut user = User::new();
    user.paste(HALL);
    user.drag_cells((1, 2), (1, 2));
    assert_eq!(lurd(&user), "l");
    user.drag_cells((3, 2), (4, 2));
    assert_eq!(lurd(&user), "lrR");
    user.drag_cells((4, 2), (4, 2));
    user.drag_cells((6, 2), (6, 2));
    assert!(user.sees("You solved it in 5 moves, 3 pushes"));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(lurd(&user), "lrRR");
    user.press_with(Modifiers::COMMAND, Key::Y);
    assert_eq!(lurd(&user), "lrRRR");
}

#[test]
fn dragging_out_a_square_turns_it() {
    let (board, ops) = scrambled_board(6, 1);
    let [Op { x, y, n, .. }] = ops[..] else { panic!("one op solves it") };
    let mut user = User::new();
    user.paste(&board);
    user.drag_cells((x + n - 1, y), (x, y + n - 1));
    assert_eq!(user.timeline().moves(), [Move::Rotation(ops[0])]);
    assert!(user.sees("You solved it in 1 op"));
}

#[test]
fn playing_leaves_a_solution_whole_and_can_be_resumed() {
    let mut user = User::new();
    user.paste(&format!("{HALL}Solution\nRRR\n"));
    user.press(Key::ArrowRight);
    user.press(Key::ArrowUp);
    user.press(Key::ArrowLeft);
    assert_eq!(lurd(&user), "Rul");
    user.click("Replay");
    assert!(user.sees("move 0 / 3"));
    user.click_containing("your line of play");
    assert_eq!(lurd(&user), "Rul");
}

#[test]
fn an_answer_that_arrives_does_not_interrupt_play() {
    let mut user = User::with(Settings::default());
    let up = Event::Key {
        key: Key::ArrowUp,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    user.harness.input_mut().events.extend([Event::Paste(HALL.to_owned()), up]);
    user.wait_until(|user| user.workspace().findings().is_some_and(Findings::is_solved));
    assert_eq!((lurd(&user).as_str(), user.timeline().len()), ("u", 1));
}

#[test]
fn solving_from_here_continues_the_line_and_shortening_drops_its_detour() {
    let mut user = User::new();
    user.paste(HALL);
    [Key::W, Key::A, Key::S].into_iter().for_each(|key| user.press(key));
    user.click("From here");
    user.settle();
    assert_eq!(lurd(&user), "uld");
    user.press(Key::End);
    assert_eq!(lurd(&user), "uldrRRR");
    user.click("Shorten");
    user.settle();
    assert!(user.sees("move 0 / 3"));
    assert_eq!(user.workspace().solutions().len(), 2);
}

#[test]
fn a_sound_position_is_not_blamed() {
    let mut user = User::new();
    user.paste(HALL);
    user.press(Key::ArrowRight);
    user.click("Where did I go wrong?");
    user.wait_for("Nothing has gone wrong");
    assert_eq!(lurd(&user), "R");
}

#[test]
fn a_large_level_zooms_and_pans() {
    let mut user = User::new();
    user.paste(&warehouse(50));
    let fitted = user.cell((25, 25));
    (0..3).for_each(|_| user.press(Key::Plus));
    let zoomed = user.cell((25, 25));
    assert!(user.cell((26, 25)).x - zoomed.x > 30.0);
    user.drag(zoomed, zoomed + vec2(100.0, 0.0));
    assert!(user.cell((25, 25)).x > zoomed.x + 40.0);
    user.press(Key::Num0);
    assert_eq!((user.cell((25, 25)), user.timeline().len()), (fitted, 0));
}

#[test]
fn overlays_follow_their_switches_and_the_position() {
    let seen = |user: &User| user.workspace().view().unwrap().overlays().clone();
    let mut user = User::new();
    user.paste(CORRIDOR);
    for overlay in ["Dead squares", "Corrals", "Box to goal", "Packing order"] {
        user.click("Explain");
        user.click(overlay);
    }
    user.wait_until(|user| !seen(user).packing_order.is_empty());
    let square = |x| Square::new(x, 1);
    assert_eq!(seen(&user).dead_squares, [square(1)]);
    assert_eq!(seen(&user).corrals, [square(4), square(5)]);
    [Key::D, Key::D].into_iter().for_each(|key| user.press(key));
    user.wait_until(|user| seen(user).matching == [(square(4), square(5))]);
    user.click("Explain");
    user.click("Corrals");
    user.wait_until(|user| seen(user).corrals.is_empty());
}
