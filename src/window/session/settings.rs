//! What the window remembers between runs.
//!
//! The file is JSON, read one field at a time: a damaged value costs only its own setting, and
//! fields from other versions are written back as they were.

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use engine::rotation::Board;
use engine::{Kind, Method, Metric, Options};
use etcetera::BaseStrategy;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::solver_setup::{OwnSolver, SolverSetup};
use crate::comparison::{MAX_BOARDS, Problem, distinct};
use crate::store::{FileError, file};
use crate::timeline::Unit;
use crate::window::action::{Action, Keymap};
use crate::window::text::Language;

const MAX_RECENT_FILES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// The board holds the user's own game. Nothing is solved or shown unasked.
    Play,
    /// The board replays solutions.
    Study,
}

/// Something drawn over the board to explain it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overlay {
    DeadSquares,
    Corrals,
    Matching,
    PackingOrder,
    PartnerDistance,
}

impl Overlay {
    /// The action that turns it on and off.
    pub fn action(self) -> Action {
        match self {
            Self::DeadSquares => Action::DeadSquares,
            Self::Corrals => Action::Corrals,
            Self::Matching => Action::Matching,
            Self::PackingOrder => Action::PackingOrder,
            Self::PartnerDistance => Action::PartnerDistance,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SolutionOrder {
    Pushes,
    Moves,
    Newest,
    Name,
}

/// The settings that each kind of puzzle has its own of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KindSettings {
    #[serde(with = "method_name")]
    pub method: Method,
    /// The time limit of a search.
    pub seconds: f64,
    pub shorten_seconds: f64,
    /// The time for each level in "Solve all" and in "Shorten all".
    pub solve_all_seconds: f64,
    pub shorten_all_seconds: f64,
    /// Steps a second in a replay.
    pub speed: f64,
    /// The mode in which a puzzle is first shown.
    pub mode: Mode,
    pub solvers: Vec<SolverSetup>,
    /// The label of the one that "Solve" runs in place of the method.
    pub own_solver: Option<String>,
}

impl KindSettings {
    pub fn own_solvers(&self) -> impl Iterator<Item = OwnSolver> {
        self.solvers.iter().filter_map(OwnSolver::of)
    }

    pub fn chosen_solver(&self) -> Option<OwnSolver> {
        let label = self.own_solver.as_ref()?;
        self.own_solvers().find(|solver| solver.label == *label)
    }

    /// Takes the rows of a form, less the blank ones.
    pub fn set_solvers(&mut self, mut solvers: Vec<SolverSetup>) {
        solvers.retain(|setup| !setup.is_blank());
        self.solvers = solvers;
        self.own_solver = self.chosen_solver().map(|solver| solver.label);
    }
}

/// How a match is played. Empty text leaves that part out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSettings {
    pub seconds: f64,
    /// Whether our own solver runs.
    pub solves: bool,
    /// Whether an accepted answer is sent again near the end.
    pub repeats: bool,
    /// The team's own solver.
    pub command: String,
    /// The address at which to be the team's relay.
    pub relay: String,
}

impl MatchSettings {
    pub fn is_sound(&self) -> bool {
        Settings::SECONDS.contains(&self.seconds)
    }
}

/// The time and the shuffled boards of "Compare solvers".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparisonSettings {
    pub size: usize,
    pub count: u64,
    pub first_seed: u32,
    pub seconds: f64,
}

impl ComparisonSettings {
    /// The game of its boards.
    pub const KIND: Kind = Kind::Rotation;

    pub fn boards(&self) -> Vec<Arc<Problem>> {
        Problem::series(self.size, self.first_seed.into(), self.count).unwrap_or_default()
    }

    fn is_sound(&self) -> bool {
        Board::check_size(self.size).is_ok()
            && (1..=MAX_BOARDS).contains(&self.count)
            && Settings::SECONDS.contains(&self.seconds)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub theme: Theme,
    /// None follows the system.
    pub language: Option<Language>,
    pub window_size: [f32; 2],
    /// It multiplies the system's scale.
    pub interface_zoom: f32,
    pub keys: Keymap,
    pub solve_on_open: bool,
    pub step_by_push: bool,
    pub overlays: BTreeSet<Overlay>,
    /// `show_coordinates` is for Sokoban levels, and `show_rulers` for rotation boards.
    pub show_coordinates: bool,
    pub show_rulers: bool,
    /// The tools above the list of ops.
    pub explain_ops: bool,
    pub edit_ops: bool,
    /// A zoomed board pans to keep the player in view.
    pub follow_player: bool,
    /// The squares that the player can walk to are marked.
    pub show_reach: bool,
    pub show_timer: bool,
    /// The picture that levels are drawn with.
    pub skin: Option<PathBuf>,
    pub show_levels: bool,
    pub show_sidebar: bool,
    pub show_thumbnails: bool,
    /// The shelf shows a collection as a table, not as pictures.
    pub shelf_as_table: bool,
    /// Sokoban moves are shown as LURD, not as a list of steps.
    pub moves_as_text: bool,
    pub solution_order: SolutionOrder,
    pub sokoban: KindSettings,
    pub rotation: KindSettings,
    /// Here and in the next four, 0 leaves the choice to the solver.
    pub memory_megabytes: usize,
    pub threads: usize,
    pub beam_width: usize,
    #[serde(rename = "most_ops")]
    pub max_ops: usize,
    pub largest_square: usize,
    /// What shortening reduces first in Sokoban.
    #[serde(with = "metric_name")]
    pub shorten_by: Metric,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub contest_url: String,
    pub match_day: MatchSettings,
    pub comparison: ComparisonSettings,
}

impl Default for Settings {
    fn default() -> Self {
        let of_kind = |seconds, speed, mode| KindSettings {
            method: Method::Auto,
            seconds,
            shorten_seconds: 10.0,
            solve_all_seconds: seconds,
            // Shortening uses all the time that it is given, and finds most of its gains early.
            shorten_all_seconds: 2.0,
            speed,
            mode,
            solvers: vec![SolverSetup::builtin()],
            own_solver: None,
        };
        Self {
            theme: Theme::System,
            language: None,
            window_size: [1280.0, 820.0],
            interface_zoom: 1.0,
            keys: Keymap::default(),
            solve_on_open: true,
            step_by_push: false,
            overlays: BTreeSet::new(),
            show_coordinates: false,
            show_rulers: true,
            explain_ops: false,
            edit_ops: false,
            follow_player: true,
            show_reach: false,
            show_timer: false,
            skin: None,
            show_levels: true,
            show_sidebar: true,
            show_thumbnails: true,
            shelf_as_table: false,
            moves_as_text: true,
            solution_order: SolutionOrder::Pushes,
            sokoban: of_kind(60.0, 8.0, Mode::Play),
            rotation: of_kind(10.0, 1.5, Mode::Study),
            memory_megabytes: 0,
            threads: 0,
            beam_width: 0,
            max_ops: 0,
            largest_square: 0,
            shorten_by: Metric::Pushes,
            recent_files: Vec::new(),
            contest_url: String::new(),
            match_day: MatchSettings {
                seconds: 300.0,
                solves: true,
                repeats: true,
                command: String::new(),
                relay: String::new(),
            },
            comparison: ComparisonSettings { size: 12, count: 5, first_seed: 1, seconds: 2.0 },
        }
    }
}

impl Settings {
    pub const SECONDS: RangeInclusive<f64> = 0.1..=86_400.0;
    pub const SPEEDS: RangeInclusive<f64> = 0.2..=1e6;
    pub const INTERFACE_ZOOMS: RangeInclusive<f32> = 0.5..=3.0;

    /// Where this user's settings live.
    pub fn usual_path() -> Option<PathBuf> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.config_dir().join("pushturn").join("settings.json"))
    }

    /// Whatever is usable in the file, and defaults for the rest.
    pub fn load(path: &Path) -> Self {
        let mut settings = Self::default();
        for (name, value) in stored_fields(path) {
            let mut fields = settings.fields();
            merge(fields.entry(name).or_insert(Value::Null), value);
            let changed = serde_json::from_value(fields.into()).ok();
            settings = changed.filter(Self::is_sound).unwrap_or(settings);
        }
        settings
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let mut stored = Value::from(stored_fields(path));
        // An action that has its default keys again must lose its entry.
        if let Some(Value::Object(keys)) = stored.get_mut("keys") {
            keys.retain(|name, _| Action::deserialize(Value::from(name.as_str())).is_err());
        }
        merge(&mut stored, self.fields().into());
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|error| FileError::new(folder, error))?;
        file::write(path, format!("{stored:#}\n").as_bytes())
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        }
    }

    fn is_sound(&self) -> bool {
        let sound = |kind: Kind| {
            let own = self.of(kind);
            let times =
                [own.seconds, own.shorten_seconds, own.solve_all_seconds, own.shorten_all_seconds];
            kind.methods().contains(&own.method)
                && times.iter().all(|seconds| Self::SECONDS.contains(seconds))
                && Self::SPEEDS.contains(&own.speed)
        };
        Kind::ALL.into_iter().all(sound)
            && self.match_day.is_sound()
            && self.comparison.is_sound()
            && Self::INTERFACE_ZOOMS.contains(&self.interface_zoom)
            && self.window_size.iter().all(|side| (100.0..=8192.0).contains(side))
    }

    pub fn of(&self, kind: Kind) -> &KindSettings {
        if kind == Kind::Sokoban { &self.sokoban } else { &self.rotation }
    }

    pub fn of_mut(&mut self, kind: Kind) -> &mut KindSettings {
        if kind == Kind::Sokoban { &mut self.sokoban } else { &mut self.rotation }
    }

    /// The setting that `action` turns on and off, if that is what it does.
    pub fn switch(&mut self, action: Action, kind: Kind) -> Option<&mut bool> {
        Some(match action {
            Action::Coordinates if kind == Kind::Sokoban => &mut self.show_coordinates,
            Action::Coordinates => &mut self.show_rulers,
            Action::ExplainOps => &mut self.explain_ops,
            Action::EditOps => &mut self.edit_ops,
            Action::FollowPlayer => &mut self.follow_player,
            Action::Reach => &mut self.show_reach,
            Action::Timer => &mut self.show_timer,
            Action::LevelPanel => &mut self.show_levels,
            Action::SidePanel => &mut self.show_sidebar,
            Action::Thumbnails => &mut self.show_thumbnails,
            _ => return None,
        })
    }

    pub fn options(&self, kind: Kind) -> Options {
        let chosen = |value: usize| (value > 0).then_some(value);
        Options {
            method: self.of(kind).method,
            time: Some(Duration::from_secs_f64(self.of(kind).seconds)),
            metric: Some(self.shorten_by),
            width: NonZeroUsize::new(self.beam_width),
            depth: chosen(self.max_ops),
            nlimit: chosen(self.largest_square).map(|side| side.max(2)),
            ..self.machine_limits()
        }
    }

    /// The memory and the threads, and none of the settings that can weaken a search.
    pub fn machine_limits(&self) -> Options {
        let memory = Some(self.memory_megabytes.saturating_mul(1 << 20)).filter(|&bytes| bytes > 0);
        Options { memory, threads: NonZeroUsize::new(self.threads), ..Options::default() }
    }

    /// What one step is, for stepping and for the list of steps.
    pub fn step_unit(&self) -> Unit {
        if self.step_by_push { Unit::KeyMove } else { Unit::Move }
    }

    pub fn scale_speed(&mut self, kind: Kind, factor: f64) {
        let speed = &mut self.of_mut(kind).speed;
        *speed = (*speed * factor).clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end());
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
    }

    pub fn remember_file(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent_files.retain(|recent| *recent != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MAX_RECENT_FILES);
        }
    }
}

/// A seed that differs from one call to the next.
pub fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

fn stored_fields(path: &Path) -> Map<String, Value> {
    let stored = fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut fields: Map<String, Value> = stored.unwrap_or_default();
    // Format 1 has a switch for this.
    if fields.remove("shorten_moves") == Some(true.into()) {
        fields.insert("shorten_by".to_owned(), Metric::Moves.name().into());
    }
    // It also has the rotation solvers as lines of text, among the settings of the comparison.
    let lines = fields.get_mut("comparison").and_then(|it| it.as_object_mut()?.remove("solvers"));
    if let Some(Value::String(lines)) = lines
        && let Value::Object(rotation) = fields.entry("rotation").or_insert(Map::new().into())
    {
        let setups = distinct(lines.lines().map(SolverSetup::of).filter(|it| !it.is_blank()));
        rotation.entry("solvers").or_insert(serde_json::json!(setups));
    }
    fields
}

/// Overwrites `old` with `new`, but keeps the keys that only `old` has.
fn merge(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                merge(old.entry(key).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}

/// A method is stored by its name; one that this version lacks reads as `auto`.
mod method_name {
    use super::{Deserialize, Deserializer, Method, Serializer};

    pub fn serialize<S: Serializer>(method: &Method, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(method.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Method, D::Error> {
        Ok(Method::from_name(&String::deserialize(deserializer)?).unwrap_or_default())
    }
}

mod metric_name {
    use super::{Deserialize, Deserializer, Metric, Serializer};

    pub fn serialize<S: Serializer>(metric: &Metric, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(metric.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Metric, D::Error> {
        let name = String::deserialize(deserializer)?;
        Ok(Metric::SOKOBAN.into_iter().find(|it| it.name() == name).unwrap_or(Metric::Pushes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &[u8]) -> Settings {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        Settings::load(file.path())
    }

    #[test]
    fn saved_settings_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.json");
        let mut settings = Settings { theme: Theme::Dark, threads: 3, ..Settings::default() };
        settings.rotation.method = Method::Quick;
        settings.overlays.insert(Overlay::Corrals);
        settings.remember_file(Path::new("levels.sok"));
        settings.save(&path).unwrap();
        assert_eq!(Settings::load(&path), settings);
    }

    #[test]
    fn the_settings_of_format_1_open_whole() {
        use Overlay::*;
        let expected = Settings {
            theme: Theme::Light,
            window_size: [1024.0, 768.0],
            solve_on_open: false,
            step_by_push: true,
            overlays: [DeadSquares, Corrals, Matching, PackingOrder, PartnerDistance].into(),
            sokoban: KindSettings {
                method: Method::OptimalMoves,
                seconds: 90.0,
                shorten_seconds: 10.0,
                solve_all_seconds: 60.0,
                shorten_all_seconds: 2.0,
                speed: 12.0,
                mode: Mode::Play,
                ..Settings::default().sokoban
            },
            rotation: KindSettings {
                method: Method::Quick,
                seconds: 2.5,
                shorten_seconds: 10.0,
                solve_all_seconds: 10.0,
                shorten_all_seconds: 2.0,
                speed: 3.0,
                mode: Mode::Study,
                ..Settings::default().rotation
            },
            memory_megabytes: 512,
            threads: 3,
            beam_width: 400,
            largest_square: 6,
            shorten_by: Metric::Moves,
            recent_files: vec!["/tmp/puzzles/levels.sok".into()],
            contest_url: "http://localhost:8080".to_owned(),
            ..Settings::default()
        };
        assert_eq!(load(include_bytes!("../../../tests/format-1/settings.json")), expected);
    }

    #[test]
    fn the_commands_of_format_1_become_rotation_solvers() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let text = r#"{"comparison": {"solvers": "builtin\n\n python3 mine.py \n", "size": 8}}"#;
        fs::write(&file, text).unwrap();
        let mut settings = Settings::load(&file);
        assert_eq!(settings.rotation.solvers, ["builtin", "python3 mine.py"].map(SolverSetup::of));
        assert_eq!(settings.comparison.size, 8);
        settings.rotation.solvers.pop();
        settings.save(&file).unwrap();
        assert_eq!(Settings::load(&file), settings);
    }

    #[test]
    fn a_damaged_file_gives_the_defaults() {
        for text in [&b""[..], b"\xff\xfe\0", b"[1, 2]", b"{\"theme\": \"da", b"null"] {
            assert_eq!(load(text), Settings::default());
        }
    }

    #[test]
    fn a_bad_value_costs_only_its_own_setting() {
        let settings = load(
            br#"{"theme": "dark", "threads": -1, "window_size": [1e30, 0], "overlays": 7,
                 "interface_zoom": 0, "language": "tlh",
                 "rotation": {"seconds": -5}, "sokoban": {"method": "from-2031", "seconds": 5}}"#,
        );
        let mut expected = Settings { theme: Theme::Dark, ..Settings::default() };
        expected.sokoban.seconds = 5.0;
        assert_eq!(settings, expected);
    }

    #[test]
    fn only_changed_keys_are_stored_and_a_bad_entry_costs_only_itself() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let text = r#"{"keys": {"hint": ["Ctrl+Shift+G"], "snapshot": [], "walk-up": ["K"],
            "undo": ["Hyper+Z"], "redo": 7, "solve": ["Enter"], "teleport": ["T"]}}"#;
        fs::write(&file, text).unwrap();
        let mut settings = Settings::load(&file);
        assert_eq!(settings.keys.keys(Action::Undo), Keymap::default().keys(Action::Undo));
        settings.keys.reset(Action::WalkUp);
        settings.save(&file).unwrap();
        assert_eq!(
            stored_fields(&file)["keys"],
            serde_json::json!({"hint": ["Ctrl+Shift+G"], "snapshot": [], "teleport": ["T"]})
        );
    }

    #[test]
    fn fields_from_another_version_survive_a_save() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        fs::write(&file, r#"{"sound": true, "sokoban": {"skin": "oak"}}"#).unwrap();
        Settings::load(&file).save(&file).unwrap();
        let stored = stored_fields(&file);
        assert_eq!(stored["sound"], true);
        assert_eq!(stored["sokoban"]["skin"], "oak");
    }
}
