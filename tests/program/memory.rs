//! The process keeps to `--memory`, as the kernel measures it.

use crate::*;

const VAST: &str = "1000#|#998-#|#@$-.994-#|996(#998-#|)1000#";

/// The peak resident megabytes of solving `level`, and the status. The program's own code is left
/// out, since how much of that is resident depends on the kernel's cache.
fn peak_megabytes(level: &str, flags: &str) -> (u64, Value) {
    let folder = Folder::new();
    folder.write("level.sok", level);
    // Nothing reads this pipe, so the process waits there to be measured.
    assert!(Command::new("mkfifo").arg(folder.0.path().join("pipe")).status().unwrap().success());
    let mut run = folder.start(&format!("solve level.sok --json -o pipe {flags}"));
    let record: Value = serde_json::from_str(&run.line()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", run.child.id())).unwrap();
    let kilobytes = |key: &str| -> u64 {
        let value = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        value.trim_end_matches("kB").trim().parse().unwrap()
    };
    ((kilobytes("VmHWM:") - kilobytes("RssFile:")) / 1024, record["status"].clone())
}

/// Checks the peak against the limit, on top of what reading and writing the level take.
fn check(level: &str, megabytes: u64, flags: &str) -> Value {
    let (idle, _) = peak_megabytes(level, "--memory 1KB");
    let (peak, status) = peak_megabytes(level, &format!("--memory {megabytes}MB {flags}"));
    assert!(idle < 16 && peak <= idle + megabytes, "{flags}: {peak} MB, {idle} MB when idle");
    status
}

#[test]
fn a_vast_level_is_refused_or_solved_within_the_limit() {
    for method in ["auto", "reverse-plain", "optimal-moves"] {
        assert_eq!(check(VAST, 64, &format!("--method {method}")), "memory");
    }
    assert_eq!(check(VAST, 200, "--method auto"), "solved");
}

#[test]
fn a_level_with_many_free_boxes_keeps_to_the_limit() {
    let level = "50#|#@47-#|11(#2-23($-)#|#48-#|)11(#2-23(.-)#|#48-#|)#48-#|50#";
    for megabytes in [20, 100] {
        check(level, megabytes, "--time 3s --threads 2");
    }
}

/// Breadth-first search fills any memory on this level.
const OPEN_HALL: &str = "16#|#@13-#|#2-5($-)2-#|#14-#|#3-5($-)-#|4(#14-#|)#2-10.2-#|#14-#|16#";

/// Runs the program after `ulimit`, with the given flag and so many megabytes.
fn run_under_ulimit(folder: &Folder, flag: &str, megabytes: u32, arguments: &str) -> Run {
    let script = format!("ulimit {flag} {} && exec \"$0\" {arguments}", megabytes * 1024);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_pushturn")]).current_dir(&folder.0);
    Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn searches_keep_within_ulimit_whatever_the_flags_ask_for() {
    let folder = Folder::new();
    folder.write("hall.sok", OPEN_HALL);
    folder.run("generate --size 12 --seed 1 -o big.json").expect(0);
    for (flag, megabytes, limits) in [("-v", 280, ""), ("-d", 60, "--memory 8GB --threads 64")] {
        let run = |arguments: &str| {
            run_under_ulimit(&folder, flag, megabytes, &format!("solve {arguments} {limits}"))
        };
        let proof = run("hall.sok --method optimal-moves --json");
        assert_eq!(proof.expect(1).column("status"), ["memory"], "{flag}");
        run("big.json --width 50000000 --time 1s").expect(0);
        run("levels.sok 1").expect(0);
    }
}

/// The process is shown a control group of 100 MB, in a mount namespace of its own.
#[test]
fn the_limit_follows_the_control_group_of_the_process() {
    let folder = Folder::new();
    let root = folder.0.path();
    fs::create_dir_all(root.join("groups/job")).unwrap();
    for (name, text) in [
        ("level.sok", VAST),
        ("cgroup", "0::/job\n"),
        ("mountinfo", &format!("1 1 0:1 / {}/groups rw - cgroup2 none rw\n", root.display())),
        ("groups/cgroup.controllers", "memory\n"),
        ("groups/job/memory.max", "100000000\n"),
        ("groups/job/memory.current", "0\n"),
        ("groups/job/memory.stat", "anon 0\n"),
    ] {
        folder.write(name, text);
    }
    let in_namespace = |command: &str| {
        let script = format!(
            "mount --bind cgroup /proc/$$/cgroup && mount --bind mountinfo /proc/$$/mountinfo && \
             exec {command}"
        );
        let arguments = ["-rm", "sh", "-c", &script, env!("CARGO_BIN_EXE_pushturn")];
        Command::new("unshare").args(arguments).current_dir(root).output()
    };
    if !in_namespace("true").is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped: this system allows no mount namespace");
    }
    for flags in ["", "--memory 8GB"] {
        let output = in_namespace(&format!("\"$0\" solve level.sok --json {flags}")).unwrap();
        let record: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(record["status"], "memory", "{flags}");
    }
}

/// Near these limits, it matters which of the proof's searches meets the limit first.
#[test]
fn a_proof_does_no_worse_with_more_memory() {
    let level = "##########|#-#-@--#-#|#--#-$.$-#|#..---#--#|##.$-#---#|###--#---#|####.$-$-#|####----##|##########";
    let is_proved = |kilobytes: u32| {
        let flags = format!("--method optimal-moves --threads 1 --memory {kilobytes}KB");
        Folder::new().pipe(level, &format!("solve - {flags}")).code == 0
    };
    let results = [300, 1144, 1281, 1600, 4000].map(is_proved);
    assert!(results.is_sorted() && !results[0] && results[4], "{results:?}");
}
