//! The system's file dialog: its filters, and where it starts.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::draw::Skin;
use crate::window::action::Action;
use crate::window::session::Session;
use rfd::FileDialog;

/// A system with no file dialog answers just as Cancel does, but sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub enum Choice {
    Path(PathBuf),
    Cancelled,
}

/// The folder of the open file or of a recent one, or else the nearest that is the user's own.
pub fn start_folder(session: &Session) -> PathBuf {
    let recent = session.settings.recent_files.iter().map(PathBuf::as_path);
    let files = session.path().into_iter().chain(recent);
    let mut folders =
        files.filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
    folders.find(|folder| folder.is_dir()).unwrap_or_else(|| {
        // A launcher starts the program in a folder of the system's.
        let home = std::env::home_dir().unwrap_or_default();
        std::env::current_dir().ok().filter(|folder| folder.starts_with(&home)).unwrap_or(home)
    })
}

/// The name and the endings of the files that are listed first. A file to write has a `name`.
fn filter(purpose: Action, name: Option<&str>) -> (String, Vec<String>) {
    let own = name.and_then(|name| Path::new(name).extension()?.to_str());
    let (label, endings): (String, &[&str]) = match (&own, purpose) {
        (Some(ending), _) => (tr!("{format} files", format = ending.to_uppercase()), &[ending]),
        (_, Action::ChooseSkin) => (tr!("Skins").into(), &Skin::ENDINGS),
        (_, Action::OpenSolution) => {
            (tr!("Solutions").into(), &["txt", "lurd", "sol", "sok", "json", "jsonl", "csv"])
        }
        _ => (
            tr!("Puzzles and solutions").into(),
            &["sok", "xsb", "slc", "xml", "txt", "json", "csv", "zip"],
        ),
    };
    // Linux tells LEVELS.SOK from levels.sok.
    let capitals = endings.iter().filter(|_| cfg!(target_os = "linux")).map(|it| it.to_uppercase());
    (label, endings.iter().map(|&it| it.to_owned()).chain(capitals).collect())
}

/// Blocks until the user has chosen. There is no choice if the system has no dialog.
pub fn ask(
    dialog: FileDialog,
    purpose: Action,
    folder: &Path,
    name: Option<String>,
) -> Option<Choice> {
    let mut dialog = dialog.set_directory(folder);
    // Zenity starts in a folder only if it is given as the file. A portal ignores this.
    if cfg!(target_os = "linux") {
        dialog = dialog.set_file_name(folder.join("").to_string_lossy());
    }
    // Any file may hold puzzles, and on macOS a filter cannot be switched off.
    if purpose != Action::ImportFolder && !cfg!(target_os = "macos") {
        let (label, endings) = filter(purpose, name.as_deref());
        dialog = dialog.add_filter(label, &endings).add_filter(tr!("All files"), &["*"]);
    }
    let asked = Instant::now();
    let path = match name {
        Some(name) => dialog.set_file_name(name).save_file(),
        None if purpose == Action::ImportFolder => dialog.pick_folder(),
        None => dialog.pick_file(),
    };
    path.map(Choice::Path).or((asked.elapsed() > QUICKEST_CANCEL).then_some(Choice::Cancelled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_starts_beside_the_latest_file_whose_folder_is_still_there() {
        let folder = tempfile::tempdir().unwrap();
        let recent_files = ["gone/a.sok", "b.sok"].map(|name| folder.path().join(name)).into();
        let mut session = Session::default();
        session.settings.recent_files = recent_files;
        assert_eq!(start_folder(&session), folder.path());
    }

    #[test]
    fn saving_lists_the_files_of_the_suggested_kind() {
        let (label, endings) = filter(Action::ExportGif, Some("hall.v2.gif"));
        assert_eq!(label, "GIF files");
        assert!(endings[0] == "gif" && endings.iter().all(|it| it.eq_ignore_ascii_case("gif")));
    }
}
