//! `generate`.

use serde_json::json;

use crate::*;

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let folder = Folder::new();
    let board: Value = serde_json::from_str(&folder.run("generate --size 4 --seed 7").out).unwrap();
    assert_eq!(
        board["problem"]["field"],
        json!({ "size": 4, "entities": [[7, 6, 7, 3], [4, 1, 0, 2], [0, 4, 3, 5], [1, 2, 5, 6]] })
    );

    let fresh = folder.run("generate --size 8").expect(0);
    let seed = fresh.err.trim().rsplit(' ').next().unwrap();
    assert_eq!(folder.run(&format!("generate --size 8 --seed {seed}")).out, fresh.out);
}

#[test]
fn the_saved_ops_solve_the_saved_puzzle() {
    let folder = Folder::new();
    for way in ["", " --scramble 9", " --scramble 9 --scramble-dir cw"] {
        folder
            .run(&format!("generate --size 10 --seed 3 -o a.json --ops-out b.json{way}"))
            .expect(0);
        assert!(folder.read("b.json").starts_with(r#"{"direction":"cw","ops":[{"#));
        folder.pipe("[]", "verify a.json -").expect(1);
        folder.run("verify a.json b.json").expect(0);
    }
}

#[test]
fn impossible_requests_are_refused() {
    let folder = Folder::new();
    folder.run("generate --size 5").expect_refusal("even and from 4 to 24");
    folder.run("generate --size 4 --scramble 99999999").expect_refusal("--scramble");
    folder.run("generate --size 4 -o a.json --ops-out ./a.json").expect_refusal("a file each");
}

#[test]
fn boards_as_json_lines_open_as_a_collection() {
    let folder = Folder::new();
    let run = folder.run("generate --size 6 --seed 4 --count 3 --json").expect(0);
    assert_eq!(run.column("seed"), [4, 5, 6]);
    assert_eq!(folder.pipe(&run.out, "view - --json").column("entities"), run.column("entities"));
}
