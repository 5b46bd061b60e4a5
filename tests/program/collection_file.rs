//! `Collection::load` and `Collection::save`, as a program calls them.

use std::fs;

use pushturn::Collection;

const HALL: &str = "7#|#@-$-.#|7#";
const STEP: &str = "5#|#@$.#|5#";

fn read(text: &str) -> Collection {
    Collection::read(text.as_bytes()).unwrap()
}

#[test]
fn a_save_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.sok");
    for text in [HALL, STEP] {
        read(text).save(&path).unwrap();
        assert_eq!(Collection::load(&path), Ok(read(text)));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_holds_every_rotation_board_and_its_title() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.json");
    let mut collection = read("[[0,1,3,1],[2,0,2,3],[4,4,5,5],[6,6,7,7]]");
    collection.entries[0].title = Some("First".to_owned());
    for more in ["[[0,0,1,1],[2,2,3,3],[4,5,4,5],[6,6,7,7]]", HALL, "5#|#@$-#|5#"] {
        collection.save(&path).unwrap();
        assert_eq!(Collection::load(&path).unwrap().entries, collection.entries);
        collection.entries.extend(read(more).entries.clone());
    }
    collection.save(&path).unwrap();
    assert_eq!(Collection::load(&path).unwrap().entries.len(), 4);
}

#[test]
fn a_failed_save_says_so_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.sok");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let message = read(HALL).save(&path).unwrap_err().to_string();
    assert!(message.contains("set.sok") && message.contains("unchanged"), "{message}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert!(read(HALL).save(folder.path().join("absent/set.sok")).is_err());
    assert!(read(HALL).save(&folder).is_err());
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    read(HALL).save(&link).unwrap();
    assert_eq!(Collection::load(&file), Ok(read(HALL)));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_that_lead_to_no_file_yet() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    symlink("inner/second", path("first")).unwrap();
    symlink("../new.sok", path("inner/second")).unwrap();
    read(HALL).save(path("first")).unwrap();
    assert_eq!(Collection::load(path("new.sok")), Ok(read(HALL)));
    assert!(path("first").is_symlink() && path("inner/second").is_symlink());

    symlink("circle", path("circle")).unwrap();
    assert!(read(HALL).save(path("circle")).is_err() && path("circle").is_symlink());
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_owner_and_the_group() {
    use std::os::unix::fs::{MetadataExt, chown};

    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let owner = || fs::metadata(&file).map(|found| (found.uid(), found.gid())).unwrap();
    // Only root can do this. For anyone else the file stays their own.
    chown(&file, Some(4321), Some(8765)).ok();
    let before = owner();
    read(HALL).save(&file).unwrap();
    assert_eq!(owner(), before);
}
