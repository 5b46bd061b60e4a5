//! What happens on the board itself: skins, a turned view, the wheel, the player's reach, and exports.

use egui::{MouseWheelSource, MouseWheelUnit, Rect, Shape, TextureId, TouchPhase};
use engine::sokoban::Square;

use super::*;
use crate::draw::sokoban::skin::tests as sheet;
use crate::window::action::Action;

impl User {
    fn act(&mut self, action: Action) {
        self.apply(Request::Action(action));
    }

    fn load_skin(&mut self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
        self.act(Action::ChooseSkin);
        self.choose(name);
    }

    fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.harness.output().shapes.iter().map(|clipped| &clipped.shape)
    }

    fn sees_skin(&self) -> bool {
        self.shapes().any(|shape| shape.texture_id() != TextureId::default())
    }

    /// Where this text is painted, apart from any widget.
    fn places_of(&self, wanted: &str) -> Vec<Rect> {
        let place = |shape: &Shape| match shape {
            Shape::Text(text) if text.galley.text() == wanted => Some(shape.visual_bounding_rect()),
            _ => None,
        };
        self.shapes().filter_map(place).collect()
    }

    /// Turns the wheel up over the board, by each of `turns` within one frame.
    fn roll(&mut self, modifiers: Modifiers, unit: MouseWheelUnit, turns: &[f32]) {
        self.harness.hover_at(self.cell((1, 1)));
        self.pause();
        let (phase, source) = (TouchPhase::Move, MouseWheelSource::Unknown);
        let event = |&y| Event::MouseWheel { unit, delta: vec2(0.0, y), modifiers, phase, source };
        self.harness.input_mut().events.extend(turns.iter().map(event));
        self.pause();
    }

    fn roll_notches(&mut self, turns: &[f32]) {
        self.roll(Modifiers::NONE, MouseWheelUnit::Line, turns);
    }

    fn reach(&self) -> &[Square] {
        &self.session().view().unwrap().overlays().reach
    }

    fn export_drawing(&mut self, name: &str) -> String {
        self.act(Action::ExportSvg);
        self.choose(name);
        self.wait_until(|user| user.path(name).exists() && !user.session().tasks.is_writing());
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn a_skin_stays_over_a_restart_until_the_built_in_look_is_chosen() {
    let mut user = User::new();
    user.paste(HALL);
    assert!(!user.sees_skin());
    user.load_skin("oak.png", &sheet::file());
    assert!(user.sees_skin());
    user.settle();
    user.restart();
    assert!(user.sees_skin());
    user.act(Action::BuiltInSkin);
    assert!(!user.sees_skin());
    assert_eq!(Settings::load(&user.path("settings.json")).skin, None);
}

#[test]
fn a_bad_skin_is_named_and_changes_nothing() {
    let mut user = User::new();
    user.paste(HALL);
    user.load_skin("oak.png", &sheet::file());
    user.load_skin("torn.png", &sheet::file()[..60]);
    assert!(user.sees("torn.png: the picture is damaged"));
    assert!(user.sees_skin());
    assert_eq!(user.session().settings.skin, Some(user.path("oak.png")));
}

#[test]
fn a_skin_that_is_gone_at_the_start_is_named_and_kept_until_it_is_forgotten() {
    let mut user = User::new();
    user.paste(HALL);
    user.load_skin("oak.png", &sheet::file());
    user.settle();
    fs::remove_file(user.path("oak.png")).unwrap();
    user.restart();
    assert!(user.sees("oak.png: cannot read it") && !user.sees_skin());
    assert!(user.session().settings.skin.is_some());
    user.click("Forget it");
    assert_eq!(user.session().settings.skin, None);
}

#[test]
fn keys_and_the_mouse_follow_a_turned_view_and_the_moves_stay_as_they_are() {
    let mut user = User::new();
    user.paste(HALL);
    user.act(Action::TurnView);
    assert_eq!((user.cell((3, 2)) - user.cell((2, 2))).normalized(), Vec2::DOWN);
    user.play("dr");
    assert_eq!(user.lurd(), "Ru");
    user.act(Action::MirrorView);
    user.play("r");
    assert_eq!(user.lurd(), "Rud");
    user.settle();
    let before = user.cell((1, 1));
    user.restart();
    assert_eq!(user.cell((1, 1)), before);
    user.drag_cells((4, 2), (6, 2));
    assert_eq!(user.copied_by(Key::M).as_deref(), Some("RudRR"));
}

#[test]
fn the_rulers_of_a_turned_view_have_the_numbers_of_the_level() {
    let mut user = User::with(Settings { show_coordinates: true, ..Settings::default() });
    user.paste(HALL);
    user.act(Action::TurnView);
    let (square, corner) = (user.cell((6, 3)), user.app().layout.board.grid.unwrap().rect().min);
    let is_beside = |it: &Rect| it.y_range().contains(square.y) && it.right() < corner.x;
    let is_above = |it: &Rect| it.x_range().contains(square.x) && it.bottom() < corner.y;
    assert!(user.places_of("7").iter().any(is_beside) && user.places_of("4").iter().any(is_above));
}

#[test]
fn a_turned_and_zoomed_board_follows_the_player() {
    let mut user = User::new();
    user.paste(&warehouse(50));
    user.act(Action::TurnView);
    (0..4).for_each(|_| user.act(Action::ZoomIn));
    user.play(&"d".repeat(12));
    user.settle();
    assert!(user.harness.get_by_label("Board").rect().contains(user.cell((13, 1))));
}

#[test]
fn the_wheel_undoes_and_redoes_a_step_a_notch() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("urrrr");
    user.roll_notches(&[1.0]);
    assert_eq!(user.lurd(), "urrr");
    user.roll_notches(&[1.0; 3]);
    assert_eq!(user.lurd(), "u");
    user.roll_notches(&[1.0; 30]);
    user.roll_notches(&[-1.0]);
    user.settle();
    assert_eq!(user.lurd(), "u", "notches past the start are not owed");
    user.roll(Modifiers::NONE, MouseWheelUnit::Point, &[-15.0; 3]);
    assert_eq!(user.lurd(), "ur");
    assert_eq!(user.session().view().unwrap().zoom, None);
}

#[test]
fn a_wheel_that_reports_each_notch_twice_still_goes_one_step() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("urrrr");
    for left in ["urrr", "urr"] {
        user.roll_notches(&[1.0, 1.0]);
        assert_eq!(user.lurd(), left);
    }
}

#[test]
fn the_wheel_steps_through_a_solution_and_zooms_with_ctrl() {
    let mut user = User::studying(Settings { solve_on_open: false, ..Settings::default() });
    user.paste(&format!("{CORRIDOR}\nSolution\nrRR\n"));
    user.roll_notches(&[-2.0]);
    assert_eq!(user.lurd(), "rR");
    user.roll(Modifiers::COMMAND, MouseWheelUnit::Line, &[1.0]);
    assert!(user.session().view().unwrap().zoom.is_some());
    assert_eq!(user.lurd(), "rR");
}

#[test]
fn a_click_on_the_player_shows_their_reach_until_the_next_move() {
    let mut user = User::new();
    user.paste(CORRIDOR);
    user.drag_cells((1, 1), (1, 1));
    user.wait_until(|user| user.reach() == [1, 2].map(|x| Square::new(x, 1)));
    user.play("r");
    user.wait_until(|user| user.reach().is_empty());
}

#[test]
fn the_reach_that_is_switched_on_grows_with_a_push_and_gives_way_to_that_of_a_picked_box() {
    let mut user = User::new();
    user.paste(CORRIDOR);
    user.act(Action::Reach);
    user.play("rr");
    user.wait_until(|user| user.reach().len() == 3);
    user.drag_cells((4, 1), (4, 1));
    user.wait_until(|user| user.reach().is_empty());
    let picked = user.session().view().unwrap().grabbed().unwrap();
    assert_eq!(picked.destinations(), [Square::new(5, 1)]);
}

#[test]
fn the_caption_of_the_pointer_keeps_off_the_rulers_and_moves_nothing() {
    let settings = Settings { solve_on_open: false, ..Settings::default() };
    for size in [vec2(1366.0, 768.0), vec2(800.0, 600.0), vec2(800.0, 1000.0)] {
        let mut user = User::start(settings.clone(), size, |_| Launch::default());
        user.paste(&scrambled_board(24, 5).0);
        let grid = user.app().layout.board.grid.unwrap();
        for (x, y) in [(17, 11), (12, 23), (12, 0)] {
            user.harness.hover_at(user.cell((x, y)));
            user.pause();
            let [caption] = user.places_of(&format!("x {x}, y {y}"))[..] else {
                panic!("{x}, {y}")
            };
            assert!(caption.left() > grid.rect().left() && caption.top() > grid.rect().top());
            assert!(!caption.intersects(grid.cell_rect((x, y))));
            assert_eq!(user.app().layout.board.grid, Some(grid));
        }
    }
}

#[test]
fn the_legend_says_what_the_colours_of_the_dominoes_mean() {
    let mut user = User::new();
    user.paste(&scrambled_board(4, 1).0);
    assert!(["Pair across", "Upright pair", "Just paired"].iter().all(|it| user.sees(it)));
}

#[test]
fn an_export_keeps_what_is_on_the_screen() {
    let mut user = User::new();
    user.paste(HALL);
    let plain = user.export_drawing("plain.svg");
    user.load_skin("oak.png", &sheet::file());
    for action in [Action::TurnView, Action::Coordinates, Action::Reach] {
        user.act(action);
    }
    let dressed = user.export_drawing("dressed.svg");
    assert!(dressed.contains("<image") && !plain.contains("<image"));
    assert!(dressed.contains(">9</text>") && !plain.contains(">9</text>"));
    assert_eq!(
        dressed.matches("<ellipse").count(),
        2 * 20,
        "a dot and its rim on each free square"
    );
    let is_wide = |drawing: &str| {
        let length = |name: &str| -> f32 {
            drawing.split(name).nth(1).unwrap().split('"').nth(1).unwrap().parse().unwrap()
        };
        length(" width=") > length(" height=")
    };
    assert!(is_wide(&plain) && !is_wide(&dressed));
}
