//! Playing by hand.

use engine::Move;
use engine::sokoban::Square;

use super::*;
use crate::window::action::Action;
use crate::window::session::ShownLine;

#[test]
fn clicks_walk_and_drags_push() {
    let mut user = User::new();
    user.paste(HALL);
    user.drag_cells((1, 2), (1, 2));
    assert_eq!(user.lurd(), "l");
    user.drag_cells((3, 2), (4, 2));
    assert_eq!(user.lurd(), "lrR");
    user.drag_cells((4, 2), (4, 2));
    user.drag_cells((6, 2), (6, 2));
    assert!(user.sees("You solved it in 5 moves, 3 pushes"));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.lurd(), "lrR", "the whole drag is undone");
    user.press_with(Modifiers::COMMAND, Key::Y);
    assert_eq!(user.lurd(), "lrRRR");
}

#[test]
fn dragging_out_a_square_turns_it() {
    let (board, ops) = scrambled_board(6, 1);
    let [Op { x, y, n, .. }] = ops[..] else { panic!("one op solves it") };
    let mut user = User::new();
    user.paste(&board);
    user.click("Play");
    user.drag_cells((x + n - 1, y), (x, y + n - 1));
    assert_eq!(user.timeline().moves(), [Move::Rotation(ops[0])]);
    assert!(user.sees("You solved it in 1 op"));
}

#[test]
fn a_game_survives_looking_at_another_level() {
    let mut user = User::new();
    user.open("two.sok", &format!("{HALL}Solution\nRRR\n\n{CORRIDOR}"));
    user.play("ur");
    user.press(Key::PageDown);
    user.press(Key::PageUp);
    user.play("r");
    assert_eq!(user.lurd(), "urr");
}

#[test]
fn play_solves_and_shows_nothing_unasked() {
    let mut user = User::with(Settings::default());
    user.open("two.sok", &format!("{HALL}Solution\nRRR\n\n{CORRIDOR}"));
    assert_eq!(user.timeline().len(), 0);
    user.press(Key::PageDown);
    user.settle();
    assert!(user.session().solutions().is_empty());
    user.press_with(Modifiers::COMMAND, Key::Enter);
    user.click("Start");
    user.wait_for("Solved 2 of 2");
    assert_eq!(user.timeline().len(), 0);
}

#[test]
fn study_leaves_the_game_alone_until_it_is_played_on_from() {
    let mut user = User::new();
    user.paste(&format!("{HALL}Solution\nRRR\n"));
    user.play("ul");
    user.click("Study");
    user.play("ru");
    assert!(user.lurd() == "R" && user.sees("This is Study"));
    user.click("Play");
    assert_eq!(user.lurd(), "ul");
    user.press(Key::P);
    user.play("r");
    user.press_with(Modifiers::SHIFT, Key::P);
    assert_eq!(user.timeline().len(), 1, "the rest of the solution is out of sight");
    user.play("rr");
    assert!(user.sees("3 moves, 3 pushes: yours, with help"));
    user.click_containing("Earlier game: 2 moves");
    assert_eq!((user.lurd(), user.session().mode()), ("ul".into(), Mode::Play));
}

#[test]
fn finishing_by_hand_is_credited_though_the_solver_had_it_first() {
    let mut user = User::studying(Settings::default());
    user.paste(HALL);
    user.wait_for("3 moves, 3 pushes: solver");
    user.click("Play");
    user.play("rrr");
    assert!(user.sees("It equals the best known") && user.sees("3 moves, 3 pushes: yours"));
    assert_eq!(user.session().solutions().len(), 1);
}

#[test]
fn a_snapshot_is_played_on_from_and_a_game_that_is_played_over_is_kept() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("r");
    user.click("Snapshot");
    user.play("urrrrddlll");
    user.press(Key::Home);
    user.play("d");
    assert!(user.sees("Earlier game: 11 moves"));
    user.click("1 move, 1 push: snapshot · yours");
    user.play("rr");
    assert!(user.sees("3 moves, 3 pushes: yours") && !user.sees("with help"));
}

#[test]
fn reverse_play_survives_a_restart_and_joins_the_forward_game() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("ud");
    user.play("r");
    user.click("Reverse play");
    user.drag_cells((5, 2), (5, 2));
    user.play("L");
    assert!(user.sees("1 pull") && !user.is_solved());
    user.play("u");
    user.press_with(Modifiers::COMMAND, Key::Z);
    user.restart();
    assert_eq!(user.session().view().unwrap().line(), ShownLine::Reverse);
    user.drag_cells((5, 2), (4, 2));
    assert!(user.sees("have met. You solved it in 5 moves, 3 pushes"));
    assert_eq!(user.lurd(), "udRRR");
}

#[test]
fn forward_play_joins_an_ending_and_reverse_play_can_jump() {
    let mut user = User::new();
    user.paste("8#|#@$-.--#|8#");
    user.press(Key::R);
    user.drag_cells((6, 1), (6, 1));
    assert_eq!(user.session().view().unwrap().sokoban().unwrap().1.player(), Square::new(6, 1));
    user.drag_cells((3, 1), (3, 1));
    user.play("L");
    user.press(Key::End);
    user.play("l");
    user.press(Key::R);
    user.play("r");
    assert!(user.lurd() == "RR" && user.is_solved());
}

#[test]
fn chosen_moves_are_copied_and_shortened_alone() {
    let mut user = User::studying(Settings::default());
    user.paste(&format!("{HALL}Solution\nudRudRudR\n"));
    let corner = user.harness.get_by_label("Moves as text").rect().left_top() + vec2(2.0, 8.0);
    let gap = |moves: f32| corner + vec2(7.83 * moves, 0.0);
    user.drag(gap(3.0), gap(6.0));
    assert_eq!(user.copied_by(Key::C).unwrap(), "udR");
    user.drag(gap(2.0), gap(5.0));
    user.click("Shorten range");
    user.settle();
    user.press(Key::End);
    assert_eq!(user.lurd(), "udRRudR");
    assert!(user.sees("7 moves, 3 pushes: shortened"), "a range proves nothing");
}

#[test]
fn shortening_reduces_what_is_chosen_beside_it_and_gives_every_figure() {
    let mut user = User::studying(Settings::default());
    user.paste("8#|#-#-4#|#6-#|#--#3-#|#4-$-#|#-.--@##|8#\n\nSolution\nluurrdLulDrdLL\n");
    user.click("Reduce first");
    user.click("box lines");
    user.click("Shorten");
    user.settle();
    let figures = "Moves_14_→_16, pushes_4, box_lines_3_→_2, box_changes_1, pushing_sessions_3_→_2";
    assert!(user.sees(&figures.replace('_', "\u{a0}")));
    user.restart();
    assert_eq!(user.session().solutions().len(), 2);
}

#[test]
fn best_moves_and_best_pushes_stand_side_by_side() {
    let mut user = User::new();
    user.paste("10#|#8-#|#-@$--.--#|10#\n\nSolution\nududududRRR\n\nSolution\nRRRRurrdL\n");
    assert!(
        user.sees("Best moves: moves 9, pushes 5, box lines 2, box changes 1, pushing sessions 2")
    );
    assert!(user.sees("Best pushes: moves 11, pushes 3, box lines 1"));
}

#[test]
fn pasted_moves_are_kept_only_if_they_are_legal() {
    let mut user = User::new();
    user.paste(HALL);
    user.paste("Ruuu");
    assert!(
        user.sees("not kept, since step 3 is illegal") && user.session().solutions().is_empty()
    );
    user.play("ur");
    user.paste("ldRRR");
    assert!(user.sees("7 moves, 3 pushes: yours, with help"), "they went on from the game");
}

#[test]
fn solving_from_here_continues_the_line_and_shortening_drops_its_detour() {
    let mut user = User::new();
    user.paste(HALL);
    [Key::W, Key::A, Key::S].into_iter().for_each(|key| user.press(key));
    user.press_with(Modifiers::SHIFT, Key::Enter);
    user.click("Show it");
    user.settle();
    assert_eq!(user.lurd(), "uld");
    user.press(Key::End);
    assert_eq!(user.lurd(), "uldrRRR");
    user.click("Shorten");
    user.settle();
    assert!(user.sees("0 of 3 moves"));
    assert_eq!(user.session().solutions().len(), 2);
}

#[test]
fn a_sound_position_is_not_blamed() {
    let mut user = User::new();
    user.paste(HALL);
    assert_eq!(user.screens().command_for(Action::FindMistake), None, "no move has been made");
    user.press(Key::ArrowRight);
    user.click("Where did I go wrong?");
    user.wait_for("Nothing has gone wrong");
    assert_eq!(user.lurd(), "R");
}

#[test]
fn a_large_level_zooms_and_pans() {
    let mut user = User::new();
    user.paste(&warehouse(50));
    user.press(Key::F);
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
fn a_window_with_no_room_for_the_board_still_plays() {
    let mut user = User::start(Settings::default(), vec2(260.0, 200.0), |_| Launch::default());
    user.paste(HALL);
    user.play("rr");
    assert_eq!(user.lurd(), "RR");
}

#[test]
fn a_zoomed_board_follows_the_player_unless_told_not_to() {
    for follows in [true, false] {
        let mut user = User::with(Settings { follow_player: follows, ..Settings::default() });
        user.paste(&warehouse(50));
        (0..5).for_each(|_| user.press(Key::Plus));
        user.play(&"r".repeat(12));
        user.settle();
        let board = user.harness.get_by_label("Board").rect();
        assert_eq!(board.contains(user.cell((13, 1))), follows);
    }
}

#[test]
fn overlays_follow_their_switches_and_the_position() {
    let seen = |user: &User| user.session().view().unwrap().overlays().clone();
    let mut user = User::new();
    user.paste(CORRIDOR);
    for overlay in ["Dead squares", "Corrals", "Box to goal", "Packing order"] {
        user.click("Explain");
        user.click(overlay);
    }
    user.wait_until(|user| !seen(user).packing_order.is_empty());
    let square = |x| Square::new(x, 1);
    assert!(user.sees("No box gets from here to a goal"));
    assert_eq!(seen(&user).dead_squares, [square(1)]);
    assert_eq!(seen(&user).corrals, [square(4), square(5)]);
    [Key::D, Key::D].into_iter().for_each(|key| user.press(key));
    user.wait_until(|user| seen(user).matching == [(square(4), square(5))]);
    user.press(Key::Num2);
    user.wait_until(|user| seen(user).corrals.is_empty());
}

#[test]
fn a_sample_is_for_playing_until_its_solution_is_asked_for() {
    let mut user = User::with(Settings::default());
    user.apply(Request::OpenSample(1));
    user.settle();
    assert!(user.session().mode() == Mode::Play && user.session().solutions().is_empty());
    user.click("See it solved");
    user.wait_until(|user| user.timeline().playing().is_some());
    user.press(Key::End);
    user.press_with(Modifiers::SHIFT, Key::P);
    assert_eq!((user.session().mode(), user.timeline().len()), (Mode::Play, 0));
}

#[test]
fn a_key_shows_a_solution_only_after_a_question() {
    let mut user = User::with(Settings::default());
    user.paste(&format!("{HALL}Solution\nRRR\n"));
    user.play("u");
    let (shift, ctrl) = (Modifiers::SHIFT, Modifiers::COMMAND);
    let enters = [Modifiers::NONE, shift, ctrl | shift].map(|modifiers| (modifiers, Key::Enter));
    for (modifiers, key) in enters.into_iter().chain([(Modifiers::NONE, Key::P)]) {
        user.press_with(modifiers, key);
        assert!(user.sees("See a solution?"));
        user.press(Key::Escape);
        assert_eq!((user.session().mode(), user.lurd()), (Mode::Play, "u".into()));
    }
    for _ in 0..4 {
        user.harness.key_down(Key::Enter);
        user.pause();
    }
    assert_eq!(user.session().mode(), Mode::Play, "a key that is held does not answer");
    user.harness.key_up(Key::Enter);
    user.press(Key::Enter);
    assert_eq!(user.session().mode(), Mode::Study);
}

#[test]
fn the_players_own_solution_is_studied_with_no_question() {
    let mut user = User::with(Settings::default());
    user.paste(HALL);
    user.play("rrr");
    user.press(Key::P);
    assert_eq!((user.session().mode(), user.timeline().len()), (Mode::Study, 3));
}

#[test]
fn whoever_plays_on_from_study_is_not_shown_the_next_solution() {
    let mut user = User::studying(Settings::default());
    user.open("two.sok", &format!("{HALL}Solution\nRRR\n\n{CORRIDOR}Solution\nrRR\n"));
    user.press_with(Modifiers::SHIFT, Key::P);
    user.press(Key::PageDown);
    assert_eq!((user.session().mode(), user.timeline().len()), (Mode::Play, 0));
}

#[test]
fn a_restart_is_undone_at_once_or_redone_move_by_move() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("rru");
    user.click("Restart");
    assert_eq!(user.lurd(), "");
    user.press(Key::Backspace);
    assert_eq!(user.lurd(), "RRu");
    user.press_with(Modifiers::SHIFT, Key::R);
    user.press_with(Modifiers::COMMAND, Key::Y);
    assert_eq!(user.lurd(), "R");
    (0..2).for_each(|_| user.press(Key::Backspace));
    assert_eq!(user.lurd(), "", "undoing stops at the start");

    user.press(Key::R);
    user.drag_cells((5, 2), (5, 2));
    user.play("L");
    user.click("Restart");
    assert!(user.sees("0 pulls"));
}

#[test]
fn a_deadlock_offers_the_way_back() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("urd");
    user.wait_for("Take it back");
    user.click("Take it back  (Ctrl+Z)");
    user.wait_until(|user| !user.sees("Take it back"));
    assert_eq!(user.lurd(), "ur");
}

#[test]
fn a_finish_is_compared_with_the_players_best_and_the_best_known() {
    let mut user = User::new();
    user.paste(&format!("{HALL}Solution\nudRRR\n"));
    let board = user.cell((1, 1));
    for (moves, verdict) in [
        ("ududrrr", "You had not solved it before.\nThe best known is shorter."),
        ("udududrrr", "You have done better before.\nThe best known is shorter."),
        ("dudurrr", "That equals your best.\nThe best known is shorter."),
        ("durrr", "That beats your best.\nIt equals the best known."),
    ] {
        user.play(moves);
        assert!(user.sees(verdict) && user.sees(&format!("This game: {}, 3", moves.len())));
        assert_eq!(user.cell((1, 1)), board);
        user.click("Play again");
    }
    user.play("rrrr");
    assert!(user.sees("That beats your best.") && user.sees("Your best: 5, 3"));
    assert_eq!(user.lurd(), "RRR", "a key too many leaves the last box on its goal");
}

#[test]
fn a_finish_leads_on_by_key_or_by_click() {
    let mut user = User::new();
    user.open("three.sok", &corridors(3));
    user.press(Key::PageDown);
    user.play("rr");
    user.press(Key::Enter);
    assert_eq!((user.session().selected(), user.session().mode()), (2, Mode::Play));
    user.play("rrr");
    user.click("Next unsolved  (Enter)");
    assert_eq!(user.session().selected(), 0);
    user.play("r");
    assert!(user.sees("Next level  (Enter)"));
}

/// The harness's clock goes by frames, so this takes no real time.
fn let_pass(user: &mut User, seconds: f32) {
    user.harness.run_steps((seconds / FRAME_SECONDS) as usize);
}

#[test]
fn the_timer_runs_only_while_its_level_is_played_and_outlasts_the_window() {
    let mut user = User::new();
    user.open("two.sok", &format!("{HALL}\n{CORRIDOR}"));
    assert!(!user.sees("Time: "));
    user.apply(Request::Action(Action::Timer));
    let_pass(&mut user, 2.0);
    assert!(user.sees("Time: 0:00") && user.screens().play.time_to_next_second().is_none());
    user.play("u");
    let_pass(&mut user, 3.0);
    user.press(Key::PageDown);
    let_pass(&mut user, 2.0);
    assert!(user.sees("Time: 0:00"));
    user.press(Key::PageUp);
    user.restart();
    assert!(user.sees("Time: 0:03"));
    user.click("Restart");
    assert!(user.sees("Time: 0:00"));
    user.press(Key::Backspace);
    user.play("d");
    user.press(Key::F1);
    let_pass(&mut user, 2.0);
    user.press(Key::Escape);
    assert!(user.sees("Time: 0:03"));
    user.play("rrr");
    assert_eq!(user.screens().play.time_to_next_second(), None);
}
