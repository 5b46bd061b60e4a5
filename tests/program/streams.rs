//! `--output` to an open descriptor, which the shell may have redirected to a file.

use std::os::unix::fs::symlink;

use crate::*;

/// Runs `script` in a shell, with the solving command as `solve`.
fn shell(folder: &Folder, script: &str) -> Run {
    let script = format!(r#"solve() {{ "$0" solve board.json -q "$@"; }}; {script}"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_pushturn")]).current_dir(&folder.0);
    Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn an_answer_is_appended_to_a_log() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.0.path().join("link")).unwrap();
    let mut outputs = vec!["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>"];
    if cfg!(target_os = "linux") {
        outputs.push("/proc/self/fd/4 4>>");
    }
    for output in outputs {
        folder.write("log", "earlier\n");
        shell(&folder, &format!("solve -o {output}log")).expect(0);
        let log = folder.read("log");
        assert!(log.starts_with("earlier\n") && log.contains(ANSWER), "{output}: {log}");
    }
}

#[test]
fn later_output_follows_the_answer() {
    let folder = Folder::new();
    shell(&folder, "{ echo before; solve -o /dev/stdout; echo after; } >log").expect(0);
    let log = folder.read("log");
    assert!(
        log.starts_with("before\n") && log.contains(ANSWER) && log.ends_with("after\n"),
        "{log}"
    );
}

#[test]
fn a_descriptor_that_is_open_for_reading_is_refused() {
    let folder = Folder::new();
    folder.write("log", "earlier\n");
    shell(&folder, "solve -o /dev/fd/3 3<log").expect_refusal("reading only");
    assert_eq!(folder.read("log"), "earlier\n");
}
