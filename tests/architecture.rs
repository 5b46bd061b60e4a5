//! Holds the source to the map in `ARCHITECTURE.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const ENGINE: &str = "crates/engine/src";
/// A type with methods in more files than this is hard to take in.
const MAX_FILES_OF_A_TYPE: usize = 5;

/// A module's path in the repository, such as `["src", "cli", "batch"]`.
type Module = Vec<String>;

struct Row {
    module: Module,
    must_not_know: Vec<String>,
}

struct Source {
    module: Module,
    /// Without comments, strings and tests.
    code: String,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn module(path: &str) -> Module {
    let parts = path.trim_end_matches(".rs").split(['/', '\\']);
    parts.filter(|part| !["", "mod"].contains(part)).map(String::from).collect()
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The rows of the map's tables. A table's first heading names the folder that its rows lie in.
fn rows() -> Vec<Row> {
    let map = fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let (mut rows, mut folder) = (Vec::new(), "");
    for cells in map.lines().map(|line| line.split('|').collect::<Vec<_>>()) {
        let ["", names, _, banned, ""] = cells[..] else { continue };
        if let Some(heading) = names.trim().strip_prefix("In `") {
            folder = heading.trim_end_matches('`');
            continue;
        }
        rows.extend(quoted(names).map(|name| Row {
            module: module(&format!("{folder}{name}")),
            must_not_know: quoted(banned).map(String::from).collect(),
        }));
    }
    rows
}

fn sources() -> Vec<Source> {
    let (mut sources, mut pending): (_, Vec<PathBuf>) =
        (Vec::new(), vec![root().join("src"), root().join(ENGINE)]);
    while let Some(path) = pending.pop() {
        let module = module(path.strip_prefix(root()).unwrap().to_str().unwrap());
        if module.iter().any(|part| ["tests", "bin", "lib", "main"].contains(&&**part)) {
            continue;
        } else if path.is_dir() {
            pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        if path.extension().is_none_or(|ending| ending != "rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap().replace("'\"'", "").replace("\\\"", "");
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        sources.push(Source { module, code: code.join("\n").split('"').step_by(2).collect() });
    }
    sources
}

impl Source {
    /// Its path below its crate's `src`.
    fn in_crate(&self) -> &[String] {
        &self.module[self.module.iter().position(|part| part == "src").unwrap() + 1..]
    }

    fn mentions(&self, name: &str) -> bool {
        let is_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        self.code.match_indices(name).any(|(at, _)| {
            !self.code[..at].ends_with(is_name)
                && !self.code[at + name.len()..].starts_with(is_name)
        })
    }

    /// What it names by `crate::` or `super::`, down to the first name in any braces.
    fn imports(&self) -> Vec<Module> {
        let is_path = |symbol: char| symbol.is_alphanumeric() || "_:".contains(symbol);
        let starts = ["crate::", "super::"].iter().flat_map(|start| self.code.match_indices(start));
        let mut imports = Vec::new();
        for (at, _) in starts.filter(|&(at, _)| !self.code[..at].ends_with(is_path)) {
            let rest = self.code[at..].trim_start_matches(is_path);
            let stem = &self.code[at..self.code.len() - rest.len()];
            let group = rest.strip_prefix('{').and_then(|group| group.split(';').next());
            for leaf in group.unwrap_or_default().split(',') {
                let leaf = leaf.trim().split(|symbol| !is_path(symbol)).next().unwrap_or_default();
                let mut import = self.module.clone();
                for part in [stem, leaf].concat().split("::") {
                    match part {
                        "crate" => import.truncate(self.module.len() - self.in_crate().len()),
                        "super" => drop(import.pop()),
                        name => import.push(name.to_owned()),
                    }
                }
                imports.push(import);
            }
        }
        imports
    }
}

fn parent(module: &Module) -> &[String] {
    &module[..module.len() - 1]
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "ARCHITECTURE.md is contradicted:\n{}", faults.join("\n"));
}

#[test]
fn the_map_lists_what_there_is() {
    let (rows, sources, mut faults) = (rows(), sources(), Vec::new());
    for row in &rows {
        if !sources.iter().any(|source| source.module.starts_with(&row.module)) {
            faults.push(format!("{} does not exist", row.module.join("/")));
        }
    }
    for Source { module, .. } in &sources {
        let is_missing = |depth: usize| {
            rows.iter().any(|row| parent(&row.module) == &module[..depth])
                && !rows.iter().any(|row| row.module == module[..=depth])
        };
        if (0..module.len()).any(is_missing) {
            faults.push(format!("{} is not on the map", module.join("/")));
        }
    }
    assert!(!rows.is_empty());
    assert_none(faults);
}

#[test]
fn imports_run_one_way() {
    let (rows, mut faults) = (rows(), Vec::new());
    for source in sources() {
        let imports = source.imports();
        let own = rows.iter().enumerate().filter(|(_, row)| source.module.starts_with(&row.module));
        for (index, own) in own {
            for later in &rows[index + 1..] {
                if parent(&later.module) == parent(&own.module)
                    && imports.iter().any(|import| import.starts_with(&later.module))
                {
                    faults.push(format!(
                        "{} uses {}",
                        source.module.join("/"),
                        later.module.join("/")
                    ));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn no_part_knows_what_it_must_not() {
    let (rows, mut faults) = (rows(), Vec::new());
    for source in sources() {
        let own = rows.iter().filter(|row| source.module.starts_with(&row.module));
        for name in own.flat_map(|row| &row.must_not_know).filter(|name| source.mentions(name)) {
            faults.push(format!("{} knows {name}", source.module.join("/")));
        }
    }
    assert_none(faults);
}

#[test]
fn shared_code_does_not_ask_which_game_it_has() {
    let map = fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let (_, after) = map.split_once("choose between the games:").unwrap();
    let choosers: Vec<Module> = quoted(after.split("\n\n").next().unwrap()).map(module).collect();
    let asks = |source: &Source| {
        let is_a_game = source.module.iter().any(|part| part == "sokoban" || part == "rotation");
        let may_ask = is_a_game
            || source.in_crate()[0] == "puzzle"
            || choosers.iter().any(|it| it == source.in_crate());
        !may_ask && (source.mentions("Sokoban") || source.mentions("Rotation"))
    };
    let askers = sources().into_iter().filter(asks);
    assert_none(askers.map(|source| format!("{} asks", source.module.join("/"))).collect());
}

#[test]
fn the_engine_knows_no_file_and_only_the_window_translates() {
    let mut faults = Vec::new();
    for source in sources() {
        let banned: &[&str] = match &*source.in_crate()[0] {
            _ if source.module.starts_with(&module(ENGINE)) => {
                &["tr", "fs", "Path", "stdout", "println"]
            }
            "window" => &[],
            _ => &["tr"],
        };
        let known = banned.iter().filter(|name| source.mentions(name));
        faults.extend(known.map(|name| format!("{} knows {name}", source.module.join("/"))));
    }
    assert_none(faults);
}

#[test]
fn no_screen_imports_another() {
    let mut screens: Vec<Module> = rows().into_iter().map(|row| row.module).collect();
    screens.retain(|screen| parent(screen) == module("src/window"));
    let place = |name: &str| screens.iter().position(|screen| screen[2] == name).unwrap();
    let screens = &screens[place("files")..place("app")];
    let screen_of = |module: &Module| screens.iter().find(|screen| module.starts_with(screen));
    let reaches_out = |source: &Source| {
        let is_other =
            |import: &Module| screen_of(import).is_some_and(|it| !source.module.starts_with(it));
        screen_of(&source.module).is_some() && source.imports().iter().any(is_other)
    };
    let faults = sources().into_iter().filter(reaches_out);
    assert_none(
        faults.map(|source| format!("{} uses another screen", source.module.join("/"))).collect(),
    );
}

#[test]
fn no_type_has_methods_in_many_files() {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for source in sources() {
        let types =
            source.code.lines().filter_map(|line| line.strip_prefix("impl ")?.strip_suffix(" {"));
        for name in std::collections::BTreeSet::from_iter(types) {
            *counts.entry(name.to_owned()).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > MAX_FILES_OF_A_TYPE);
    assert!(counts.is_empty(), "{counts:?}");
}
