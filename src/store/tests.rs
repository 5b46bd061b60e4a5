use std::fs;

use engine::rotation::{Op, Turn, generate};
use engine::{Collection, Puzzle, from_ops};
use tempfile::TempDir;

use super::*;

const HALL: &str = "7#|#@-$-.#|7#";
const SHAFT: &str = "3#|#@#|#$#|#-#|#.#|3#";
const STEP: &str = "5#|#@$.#|5#";

struct Folder(TempDir);

impl Folder {
    fn holding(content: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("f.x"), content).unwrap();
        folder
    }

    fn write(&self, content: Content<'_>) -> Result<Written, FileError> {
        Destination::new(self.0.path().join("f.x")).write(content)
    }

    fn add(&self, text: &str) -> Collection {
        self.write(Content::Solutions { collection: &read(text), withdrawn: &[] }).unwrap();
        read(&self.text("f.x"))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// All but the file itself.
    fn others(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0).unwrap().map(|it| it.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.retain(|name| name != "f.x");
        names.sort();
        names
    }
}

fn read(text: &str) -> Collection {
    Collection::read(text.as_bytes()).unwrap()
}

fn titles(collection: &Collection) -> Vec<&str> {
    collection.entries.iter().map(|entry| entry.title.as_deref().unwrap_or("-")).collect()
}

#[test]
fn solutions_join_a_collection_that_keeps_its_words_and_numbers() {
    let mine = format!(
        "Collection: Mine\nAuthor: Ada\nYears of notes\nand more\n\n{SHAFT}\nTitle: Unsolved\n\n\
         5#|#@$-#|5#\nTitle: Broken\n\n{HALL}\nTitle: My hall\nGo right.\n\nLong way\nrlrRR\n"
    );
    let folder = Folder::holding(&mine);
    let merged = folder.add(&format!(
        "Collection: Other\nAuthor: Bo\n\n{STEP}\nTitle: New\n\n{HALL}\nTitle: 1\n\nSolution\nrRR"
    ));
    let mut expected = read(&mine);
    assert_eq!(titles(&merged), ["Unsolved", "Broken", "My hall", "New"]);
    assert_eq!((&merged.title, &merged.notes), (&expected.title, &expected.notes));
    assert_eq!(merged.entries[2].notes, "Go right.");
    assert_eq!(merged.entries[2].solutions[0], expected.entries[2].solutions.remove(0));
    assert_eq!(merged.entries[2].best_solution().unwrap().len(), 3);
    assert_eq!(merged.author_of(&merged.entries[3]), Some("Bo"));
    assert_eq!(folder.others(), [""; 0]);
}

#[test]
fn an_earlier_state_of_the_input_takes_its_new_levels_in_place() {
    let folder = Folder::holding(format!("{HALL}\nTitle: a\n\n{STEP}\nTitle: c"));
    let merged = folder.add(&format!("{HALL}\n\n{SHAFT}\nTitle: b\n\n{STEP}\n\n{STEP}\nTitle: d"));
    assert_eq!(titles(&merged), ["a", "b", "c", "d"]);
}

#[test]
fn a_collection_in_a_guessed_encoding_is_merged_and_backed_up() {
    let folder = Folder::holding([HALL.as_bytes(), b"\nTitle: K\xe4sten"].concat());
    assert_eq!(folder.add(STEP).entries.len(), 2);
    assert_eq!(folder.others(), ["f.bak.x"]);
}

#[test]
fn a_collection_is_backed_up_if_the_new_one_lacks_anything() {
    let text = format!(
        "Collection: Mine\nHeader\nlines\n\n{HALL}\nTitle: Hall\nAuthor: Ada\nA hint\n\n\
         Named\nrRR\nRemark: fast\n\n{STEP}\n"
    );
    for lacking in ["Mine", "Header", "Hall", "Ada", "A hint", "Named", "fast", STEP, "rRR", ""] {
        let folder = Folder::holding(&text);
        let new = read(&format!("{}\n{SHAFT}", text.replace(lacking, "")));
        folder.write(Content::Collection(&new)).unwrap();
        assert_eq!(folder.others().len(), usize::from(!lacking.is_empty()), "{lacking}");
    }
}

#[test]
fn a_game_that_has_gone_on_needs_no_backup() {
    let game = |moves| format!("{HALL}\n\nGame in progress\n{moves}\nSnapshot: yes");
    let folder = Folder::holding(game("r"));
    assert_eq!(folder.write(Content::Collection(&read(&game("rR")))), Ok(Written::Whole));
    assert_ne!(folder.write(Content::Collection(&read(&game("rl")))), Ok(Written::Whole));
}

#[test]
fn puzzles_are_never_replaced_by_another_format() {
    let slc = "<SokobanLevels><LevelCollection><Level Id='a'><L>#####</L><L>#@$.#</L>\
               <L>#####</L></Level></LevelCollection></SokobanLevels>";
    let collection = &read(STEP);
    for (old, content) in [
        (slc, Content::Collection(collection)),
        (slc, Content::Solutions { collection, withdrawn: &[] }),
        (HALL, Content::Text("a,b\n")),
        (HALL, Content::Picture(b"GIF89a")),
    ] {
        let folder = Folder::holding(old);
        assert!(folder.write(content).unwrap_err().to_string().contains("f.x: it holds"));
        assert_eq!((&*folder.text("f.x"), folder.others().len()), (old, 0));
    }
}

#[test]
fn a_picture_replaces_a_picture_and_a_bare_board_another() {
    let board =
        |seed| Collection::from(engine::Entry::new(generate::shuffled(4, seed).unwrap().into()));
    let with_key = board(1).to_text().replacen('{', "{\"round\": \"final\", ", 1);
    for (old, new, backups) in [
        ("GIF89a...", Content::Picture(b"<svg/>"), 0),
        ("my diary", Content::Picture(b"<svg/>"), 1),
        (&board(1).to_text(), Content::Collection(&board(2)), 0),
        (&with_key, Content::Collection(&board(2)), 1),
    ] {
        let folder = Folder::holding(old);
        folder.write(new).unwrap();
        assert_eq!(folder.others().len(), backups, "{old}");
    }
}

#[test]
fn an_answer_gives_way_only_to_a_better_one_for_its_board() {
    let (board, ops) = generate::scrambled(12, 8, Turn::Counterclockwise, 1).unwrap();
    let (puzzle, short) = (Puzzle::from(board), from_ops(ops));
    let long = [from_ops([Op::new(0, 0, 2); 4]), short.clone()].concat();
    let text = |moves| puzzle.write_answer(moves);
    for (old, new, other) in [
        (text(&long), &short, None),
        (text(&short[..2]), &short, None),
        (text(&short), &long, Some("f.best.x")),
        (text(&long[..1]), &short, Some("f.bak.x")),
        (text(&long).replacen('{', "{\"by\":\"Ada\",", 1), &short, Some("f.bak.x")),
    ] {
        let folder = Folder::holding(&old);
        folder.write(Content::Answer(&puzzle, new)).unwrap();
        assert_eq!(folder.text("f.x").trim(), text(new));
        assert_eq!(folder.others(), Vec::from_iter(other), "{old}");
    }
}

#[test]
fn a_table_that_is_measured_again_and_again_leaves_one_backup() {
    let header = BOARD_COLUMNS.join(",");
    let table = |seed, seconds| format!("{header}\nmine,4,{seed},timeout,0,0,{seconds},8,,,,,,,\n");
    let folder = Folder::holding(table(1, 0));
    for (seed, seconds) in [(1, 1), (1, 2), (2, 3), (2, 4), (2, 5)] {
        folder.write(Content::Text(&table(seed, seconds))).unwrap();
    }
    assert_eq!(folder.others(), ["f.bak.x", "f.bak2.x"]);
    assert_eq!([folder.text("f.bak.x"), folder.text("f.bak2.x")], [table(1, 2), table(2, 4)]);
}

#[test]
fn a_table_with_a_column_of_the_users_keeps_its_own_backup() {
    let header = BOARD_COLUMNS.join(",");
    let table = |remark| format!("{header},remark\nmine,4,1,timeout,0,0,1,8,,,,,,,,{remark}\n");
    let folder = Folder::holding("");
    for remark in ["on the laptop", "in the lab"] {
        fs::write(folder.0.path().join("f.x"), table(remark)).unwrap();
        folder.write(Content::Text("new")).unwrap();
    }
    assert_eq!(folder.text("f.bak.x"), table("on the laptop"));
    assert_eq!(folder.text("f.bak2.x"), table("in the lab"));
}

#[test]
fn the_best_answer_stands_in_for_no_sokoban_solution() {
    let puzzle = read(HALL).entries.remove(0).puzzle.unwrap();
    let longest = puzzle.read_answer(b"rlrlrlrRR").unwrap();
    let folder = Folder::holding("");
    for old in ["rlrRR", "rRR", "rlrlrRR", "rRR"] {
        fs::write(folder.0.path().join("f.x"), old).unwrap();
        folder.write(Content::Answer(&puzzle, &longest)).unwrap();
    }
    let kept: Vec<_> = folder.others().iter().map(|name| folder.text(name)).collect();
    assert_eq!(kept, ["rRR", "rlrlrRR", "rlrRR"]);
}

#[test]
fn the_best_answer_stands_in_for_no_ops_that_may_solve_another_board() {
    let (board, ops) = generate::scrambled(12, 8, Turn::Counterclockwise, 1).unwrap();
    let (puzzle, whole) = (Puzzle::from(board), from_ops(ops));
    let partial = puzzle.write_answer(&whole[..7]);
    let folder = Folder::holding(&partial);
    fs::write(folder.0.path().join("f.best.x"), puzzle.write_answer(&whole)).unwrap();
    folder.write(Content::Answer(&puzzle, &[])).unwrap();
    assert_eq!(folder.text("f.best-2.x"), partial);
}

#[test]
fn what_a_job_has_only_carried_over_is_backed_up_once() {
    let original = format!("{HALL}\nYears of notes\n\n{SHAFT}");
    let folder = Folder::holding(&original);
    let mut destination = Destination::new(folder.0.path().join("f.x"));
    for text in [&original, SHAFT, STEP] {
        destination.write(Content::Collection(&read(text))).unwrap();
    }
    assert_eq!(folder.others(), ["f.bak.x"]);
    assert_eq!(read(&folder.text("f.bak.x")), read(&original));
}

#[test]
fn a_job_replaces_its_own_writes_but_not_an_edit_of_them() {
    let folder = Folder::holding("");
    let mut destination = Destination::new(folder.0.path().join("f.x"));
    for text in ["one", "two"] {
        assert_eq!(destination.write(Content::Text(text)), Ok(Written::Whole));
    }
    fs::write(destination.path(), "two, and mine").unwrap();
    destination.write(Content::Text("three")).unwrap();
    assert_eq!(folder.text("f.bak.x"), "two, and mine");
}

#[test]
fn a_file_that_is_too_large_to_read_is_kept_too() {
    let (folder, length) = (Folder::holding("start"), 100 << 20);
    let file = fs::File::options().write(true).open(folder.0.path().join("f.x"));
    file.unwrap().set_len(length).unwrap();
    folder.write(Content::Text("new")).unwrap();
    assert_eq!(fs::metadata(folder.0.path().join("f.bak.x")).unwrap().len(), length);
}

#[test]
fn writers_at_once_lose_nothing() {
    let folder = &Folder::holding("");
    let corridor = |length: usize| format!("{0}#|#@${length}-.#|{0}#", length + 5);
    std::thread::scope(|scope| {
        for first in [1, 11, 21] {
            scope.spawn(move || (first..first + 10).for_each(|it| _ = folder.add(&corridor(it))));
        }
    });
    assert_eq!((read(&folder.text("f.x")).entries.len(), folder.others().len()), (30, 0));
}
