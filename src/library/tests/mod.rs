mod collections;
mod exporting;
mod filing;
mod migration;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::{
    Canonical, Collection, Ending, Metric, Origin, Provenance, Puzzle, ScoredSolution, read_lurd,
};
use tempfile::TempDir;

use super::*;

const HALL: &str = "7#|#@-$-.#|7#";
/// The same level upright, with the player a step nearer to the box.
const SHAFT: &str = "3#|#.#|#-#|#$#|#@#|#-#|3#";
const BOARD: &str = "[[0,1,3,1],[2,0,2,3],[4,4,5,5],[6,6,7,7]]";

struct Shelf {
    library: Library,
    folder: TempDir,
}

fn puzzle(text: &str) -> Puzzle {
    Collection::read(text.as_bytes()).unwrap().entries.remove(0).puzzle.unwrap()
}

fn read(text: &str) -> Collection {
    Collection::read(text.as_bytes()).unwrap()
}

/// A level that takes this many `pushes` to the right, and has the title `Lane 3` if that is three.
fn lane(pushes: usize) -> String {
    let (wall, floor) = ("#".repeat(pushes + 4), "-".repeat(pushes - 1));
    format!("{wall}\n#@${floor}.#\n{wall}\nTitle: Lane {pushes}\n\n")
}

fn lanes(header: &str, pushes: &[usize]) -> String {
    format!("{header}\n\n{}", String::from_iter(pushes.iter().map(|&pushes| lane(pushes))))
}

fn change(level: &str) -> PuzzleChange {
    let collection = Collection::read(level.as_bytes()).unwrap();
    PuzzleChange::new(Arc::new(Canonical::of(&puzzle(level))), &collection, 0, "test")
}

fn edited(level: &str, edit: SolutionEdit, lurd: &str, provenance: Provenance) -> Change {
    let mut change = change(level);
    change.edit(edit, &ScoredSolution::new(&puzzle(level), &read_lurd(lurd).unwrap(), provenance));
    Change::Puzzle(change)
}

impl Shelf {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { library: Library::open(&folder.path().join("new/library")).unwrap(), folder }
    }

    /// Closes the library, which moves everything into its file.
    fn close(self) -> (PathBuf, TempDir) {
        (self.library.path().to_owned(), self.folder)
    }

    fn edit(
        &mut self,
        level: &str,
        edit: SolutionEdit,
        lurd: &str,
        provenance: impl Into<Provenance>,
    ) {
        self.library.apply(&[edited(level, edit, lurd, provenance.into())]).unwrap();
    }

    fn record(&self, level: &str) -> Record {
        self.library.record(&Canonical::of(&puzzle(level))).unwrap()
    }

    fn lurds(&self, level: &str) -> Vec<String> {
        let record = self.record(level);
        record.solutions.all().iter().map(|it| puzzle(level).write_answer(&it.moves)).collect()
    }

    fn import(&mut self, path: &Path) -> import::Report {
        let mut import = Import::new(&mut self.library, &|_| true);
        import.path(path).unwrap();
        import.report
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join("files").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Writes a file of one collection and imports it.
    fn add(&mut self, name: &str, text: &str) -> CollectionId {
        let path = self.write(name, text);
        self.import(&path).collections[0]
    }

    fn apply(&mut self, change: Change) {
        self.library.apply(&[change]).unwrap();
    }

    fn collection(&self, id: CollectionId) -> Collection {
        self.library.collection(id).unwrap().unwrap()
    }

    fn rework(&mut self, id: CollectionId, work: impl FnOnce(&mut Collection)) {
        let mut collection = self.collection(id);
        work(&mut collection);
        self.apply(Change::Collection(id, Arc::new(collection)));
    }

    fn titles(&self, id: CollectionId) -> Vec<String> {
        self.collection(id)
            .entries
            .into_iter()
            .map(|entry| entry.title.unwrap_or_default())
            .collect()
    }

    /// Each collection as its name, and how many levels it has, are solved and are solved by the user.
    fn listing(&self) -> Vec<String> {
        let line = |it: CollectionSummary| {
            format!("{} {}/{}/{}", it.name, it.levels, it.solved, it.solved_by_me)
        };
        self.library.collections().unwrap().into_iter().map(line).collect()
    }
}

#[test]
fn a_solution_fits_a_turned_copy_and_keeps_only_the_proof_that_still_holds() {
    for (metric, on_the_copy) in [(Metric::Pushes, Some(Metric::Pushes)), (Metric::Moves, None)] {
        let mut shelf = Shelf::new();
        shelf.edit(
            HALL,
            SolutionEdit::Add,
            "rRR",
            Provenance { optimal: Some(metric), ..Origin::Played.into() },
        );
        assert_eq!(shelf.lurds(SHAFT), ["UU"]);
        let proof = |level| shelf.record(level).solutions.all()[0].provenance.optimal;
        assert_eq!((proof(HALL), proof(SHAFT)), (Some(metric), on_the_copy));
        let summary = shelf.library.summary(&Canonical::of(&puzzle(SHAFT))).unwrap();
        assert_eq!((summary, summary.best), (shelf.record(SHAFT).summary(), Some((2, 2))));
    }
}

#[test]
fn a_proof_on_one_copy_makes_no_claim_for_a_detour_on_another() {
    let mut shelf = Shelf::new();
    shelf.edit(HALL, SolutionEdit::Add, "rlrRR", Origin::Played);
    let proved = Provenance { optimal: Some(Metric::Moves), ..Origin::Shortened.into() };
    shelf.edit(SHAFT, SolutionEdit::Add, "UU", proved);
    assert!(shelf.record(HALL).solutions.all().iter().all(|it| it.provenance.optimal.is_none()));
    assert_eq!(shelf.record(SHAFT).solutions.all()[0].provenance.optimal, Some(Metric::Moves));
}

#[test]
fn a_deleted_solution_comes_back_on_request_but_not_with_its_file() {
    let mut shelf = Shelf::new();
    shelf.edit(
        HALL,
        SolutionEdit::Add,
        "rRR",
        Provenance { name: Some("Ada".into()), ..Origin::Played.into() },
    );
    shelf.edit(SHAFT, SolutionEdit::Delete, "UU", Origin::Imported(None));
    shelf.edit(HALL, SolutionEdit::AddUnlessDeleted, "rRR", Origin::Imported(None));
    assert!(shelf.lurds(HALL).is_empty());
    assert_eq!(shelf.record(HALL).deleted[0].provenance.name.as_deref(), Some("Ada"));
    shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Imported(None));
    assert_eq!(shelf.record(HALL).solutions.all()[0].provenance.origin, Origin::Played);
}

#[test]
fn a_search_withdraws_its_find_unless_it_was_played_meanwhile() {
    let mut shelf = Shelf::new();
    for lurd in ["rlrRR", "rRR"] {
        shelf.edit(HALL, SolutionEdit::Add, lurd, Origin::Shortened);
    }
    shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Played);
    for lurd in ["rlrRR", "rRR"] {
        shelf.edit(HALL, SolutionEdit::Withdraw, lurd, Origin::Shortened);
    }
    assert_eq!((shelf.lurds(HALL), shelf.record(HALL).deleted.len()), (vec!["rRR".into()], 0));
}

#[test]
fn a_game_comes_back_whole_and_fits_a_copy() {
    let (mut shelf, mut change) = (Shelf::new(), change(HALL));
    let (moves, gestures) = (read_lurd("rRR").unwrap(), vec![0..2, 2..3]);
    let game = GameInProgress { moves, undone: 1, gestures, had_help: true, ending: None };
    change.set_game(&game, &[]);
    shelf.library.apply(&[Change::Puzzle(change)]).unwrap();
    assert_eq!(shelf.record(HALL).game, game);
    assert_eq!(puzzle(SHAFT).write_answer(shelf.record(SHAFT).game.moves_made()), "U");
}

#[test]
fn a_game_that_another_window_played_is_kept_when_it_is_played_over() {
    let mut shelf = Shelf::new();
    for (lurd, replaced) in [("r", ""), ("rR", "r"), ("rl", "")] {
        let (mut change, moves) = (change(HALL), read_lurd(lurd).unwrap());
        change.set_game(
            &GameInProgress { moves, ..Default::default() },
            &read_lurd(replaced).unwrap(),
        );
        shelf.library.apply(&[Change::Puzzle(change)]).unwrap();
    }
    assert_eq!(shelf.lurds(HALL), ["rR"]);
}

#[test]
fn a_snapshot_of_reverse_play_fits_a_copy_and_is_renamed_deleted_and_restored_through_it() {
    let snapshot = |level: &str, lurd: [&str; 2], name: &str| {
        let (mut state, [before, moves]) =
            (puzzle(level).start(), lurd.map(|it| read_lurd(it).unwrap()));
        puzzle(level).play(&mut state, &before).unwrap();
        ReverseSnapshot { name: Some(name.into()), date: Some(7), ending: Ending { state, moves } }
    };
    let (first, renamed) =
        (snapshot(HALL, ["rR", "R"], "Near"), snapshot(SHAFT, ["U", "U"], "Nearer"));
    let mut shelf = Shelf::new();
    let mut edit = |level, edit: fn(&mut PuzzleChange, &ReverseSnapshot), snapshot| {
        let mut change = change(level);
        edit(&mut change, snapshot);
        shelf.apply(Change::Puzzle(change));
        (shelf.record(SHAFT).reverse_snapshots, shelf.listing().len())
    };
    let fitted = vec![snapshot(SHAFT, ["U", "U"], "Near")];
    assert_eq!(edit(HALL, PuzzleChange::keep_reverse_snapshot, &first), (fitted.clone(), 1));
    assert_eq!(
        edit(SHAFT, PuzzleChange::keep_reverse_snapshot, &renamed).0,
        std::slice::from_ref(&renamed)
    );
    assert_eq!(edit(SHAFT, PuzzleChange::delete_reverse_snapshot, &renamed), (vec![], 0));
    assert_eq!(edit(HALL, PuzzleChange::keep_reverse_snapshot, &first).0, fitted);
    let unfinished = snapshot(HALL, ["r", "R"], "Short");
    assert_eq!(edit(HALL, PuzzleChange::keep_reverse_snapshot, &unfinished).0, fitted);
}

#[test]
fn the_moves_that_a_saved_game_has_undone_are_imported_too() {
    let mut shelf = Shelf::new();
    let path = shelf.folder.path().join("saved.sok");
    fs::write(&path, format!("{HALL}\n\nOne\nr*RR\n\nTwo\n*rlrRR")).unwrap();
    assert_eq!(shelf.import(&path).move_lists, 3);
    assert_eq!(shelf.lurds(HALL), ["r", "rRR", "rlrRR"]);
}

fn write_zip(path: &Path, members: &[(&[u8], &str)]) {
    let mut zip = rawzip::ZipArchiveWriter::new(fs::File::create(path).unwrap());
    for &(name, text) in members {
        let member = zip.new_file(rawzip::path::EntryPath::verbatim(name));
        let deflated = member.compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut member, checksum) = deflated.start().unwrap();
        let mut writer =
            checksum.wrap(flate2::write::DeflateEncoder::new(&mut member, Default::default()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        member.finish(descriptor).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn members_of_a_zip_with_one_japanese_name_are_all_imported_under_it() {
    for name in [
        "倉庫番.sok",
        "問題集/初級.sok",
        "解答.txt",
        "ステージ1.sok",
        "表.sok",
        "解.sok",
        "そうこばん.sok",
    ] {
        let mut shelf = Shelf::new();
        let (path, bytes) =
            (shelf.folder.path().join("old.zip"), encoding_rs::SHIFT_JIS.encode(name).0);
        let [first, second] = ["rRR", "rlrRR"].map(|moves| format!("{HALL}\n\nSolution\n{moves}"));
        write_zip(&path, &[(&bytes, &first), (&bytes, &second)]);
        shelf.import(&path);
        assert_eq!(shelf.lurds(HALL), ["rRR", "rlrRR"]);
        let file = name.rsplit('/').next().map(str::to_owned);
        assert_eq!(shelf.record(HALL).solutions.all()[0].provenance.origin, Origin::Imported(file));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn importing_the_folder_of_the_library_leaves_its_locks_in_place() {
    use std::os::unix::fs::MetadataExt;

    let mut shelf = Shelf::new();
    shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Played);
    let (path, folder) = (shelf.library.path().to_owned(), shelf.folder.path().to_owned());
    fs::hard_link(&path, folder.join("link")).unwrap();
    let report = shelf.import(&folder);
    assert_eq!((report.files, report.other_files, report.failures.len()), (0, 0, 0));
    assert!(shelf.import(&path).failures[0].to_string().contains("it is the library"));
    // Another program that found no lock would take the write-ahead log away when it closes.
    let inode = format!(":{} ", fs::metadata(&path).unwrap().ino());
    assert!(fs::read_to_string("/proc/locks").unwrap().contains(&inode));
}

#[test]
fn many_copies_of_a_level_write_each_solution_once() {
    let mut shelf = Shelf::new();
    let path = shelf.folder.path().join("copies.sok");
    let copy = |number: usize| {
        format!("{HALL}\n\nSolution\n{}rRR\nCopy: {number}\n\n", "rl".repeat(number % 5))
    };
    fs::write(&path, String::from_iter((0..200).map(copy))).unwrap();
    assert_eq!(shelf.import(&path).new_move_lists, 5);
    // The puzzle, its progress, the collection with its origin and its place on the shelf.
    let other_rows = 5;
    let written = shelf.library.read(|connection| Ok(connection.total_changes()));
    assert_eq!(written, Ok(200 + 5 + other_rows));
    assert_eq!(shelf.record(HALL).solutions.all()[0].provenance.notes.lines().count(), 40);
}

#[test]
fn a_proof_does_not_come_back_when_the_shorter_solution_is_deleted() {
    let mut shelf = Shelf::new();
    let claimed = Provenance { optimal: Some(Metric::Moves), ..Origin::Pasted.into() };
    shelf.edit(HALL, SolutionEdit::Add, "rlrRR", claimed);
    for edit in [SolutionEdit::Add, SolutionEdit::Delete] {
        shelf.edit(HALL, edit, "rRR", Origin::Played);
        assert_eq!(shelf.record(HALL).solutions.all()[0].provenance.optimal, None);
    }
}

#[test]
fn folders_and_zip_files_are_imported_and_what_is_left_out_is_named() {
    let mut shelf = Shelf::new();
    let archive = shelf.folder.path().join("archive");
    fs::create_dir_all(archive.join("deep/.hidden")).unwrap();
    fs::write(archive.join("deep/a.sok"), format!("{HALL}\n\nAda\nrRR\n\nBad\nuu\n\nHalf\nrR"))
        .unwrap();
    fs::write(archive.join("deep/.hidden/b.sok"), "5#|#@$.#|5#").unwrap();
    fs::write(archive.join("settings.ini"), "[Window]\nLeft=3").unwrap();
    let member = format!("{SHAFT}\n\nSolution\nUU\n\nSolution\nUUU\n\n5#|#@$-#|5#");
    write_zip(&archive.join("old.zip"), &[(b"in/b.sok", &member)]);

    let report = shelf.import(&archive);
    assert_eq!(
        (report.files, report.other_files, report.new_puzzles, report.new_move_lists),
        (2, 1, 1, 2)
    );
    let left_out: Vec<String> = report.left_out.iter().map(ToString::to_string).collect();
    assert!(left_out[0].contains("a.sok: level 1") && left_out[0].contains("step 1 is illegal"));
    assert!(left_out[2].contains("b.sok: level 2") && left_out.len() == 3, "{left_out:?}");
    assert_eq!(shelf.lurds(HALL), ["rRR", "rR"]);
    assert_eq!(shelf.import(&archive).new_move_lists, 0);
}

#[test]
fn a_full_disk_is_named_and_harms_nothing() {
    let mut shelf = Shelf::new();
    shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Played);
    let limit = |pages: i32| {
        move |it: &rusqlite::Connection| Ok(it.pragma_update(None, "max_page_count", pages)?)
    };
    shelf.library.read(limit(1)).unwrap();
    let long = [edited(HALL, SolutionEdit::Add, "9000(rl)rRR", Origin::Played.into())];
    assert!(shelf.library.apply(&long).unwrap_err().to_string().contains("the disk is full"));
    assert_eq!(shelf.lurds(HALL), ["rRR"]);
    shelf.library.read(limit(1000)).unwrap();
    assert_eq!(shelf.library.apply(&long).unwrap().move_lists, 1);
}

#[test]
fn a_damaged_newer_or_foreign_file_is_named_and_left_untouched() {
    type Harm = fn(&Path);
    fn run(path: &Path, statement: &str) {
        rusqlite::Connection::open(path).unwrap().execute_batch(statement).unwrap();
    }
    let cases: [(Harm, &str); 5] = [
        (|path| run(path, "PRAGMA user_version = 3"), "newer release"),
        (|path| run(path, "PRAGMA application_id = 0"), "is no library"),
        (|path| fs::write(path, HALL.repeat(50)).unwrap(), "is no library"),
        (|path| fs::write(path, &fs::read(path).unwrap()[..10_000]).unwrap(), "damaged"),
        (
            |path| {
                let mut bytes = fs::read(path).unwrap();
                bytes.iter_mut().rev().take(4096).for_each(|byte| *byte = 7);
                fs::write(path, bytes).unwrap();
            },
            "damaged",
        ),
    ];
    for (harm, words) in cases {
        let mut shelf = Shelf::new();
        shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Played);
        let (path, _folder) = shelf.close();
        harm(&path);
        let before = fs::read(&path).unwrap();
        let new = [edited(HALL, SolutionEdit::Add, "rlrRR", Origin::Played.into())];
        let error = Library::open(&path).and_then(|mut it| it.apply(&new)).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("new/library"), "{error}");
        assert!(fs::read(&path).unwrap() == before, "{words}");
    }
}

/// Libraries in users' hands hold these, so they must never change.
#[test]
fn keys_and_scripts_keep_their_form() {
    let level = Canonical::of(&puzzle("6#|#@-#-#|#-$-.#|#4-#|6#"));
    assert_eq!(
        (level.key(), &*level.script(&read_lurd("dRR").unwrap())),
        ("@#@@|+@$@|@@@@|", "3,0 dLL")
    );
    let board = Canonical::of(&puzzle("[[9,1,3,1],[2,9,2,3],[4,4,5,5],[6,6,7,7]]"));
    let script = board.script(&board.puzzle().read_answer(b"1 0 2").unwrap());
    assert_eq!((board.key(), &*script), ("0 0 1 1 2 2 3 3 4 5 6 5 7 4 7 6", "1,2,2"));
}
