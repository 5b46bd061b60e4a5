//! Times a match's first answer, a relay, and the practice server under many clients, on loopback.
//!
//! ```text
//! cargo bench --no-default-features --bench contest
//! ```

use std::error::Error;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const TEAMS: usize = 50;
const SUBMISSIONS: usize = 30;

/// The program, running until this is dropped.
struct Program {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Program {
    fn start(folder: &Path, arguments: &str) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pushturn"));
        command.args(arguments.split(' ')).arg("--quiet").current_dir(folder);
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        Ok(Self { lines: BufReader::new(child.stdout.take().ok_or("no output")?).lines(), child })
    }

    fn line(&mut self) -> Result<String> {
        Ok(self.lines.next().ok_or("the program ended early")??)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let generate = "generate --size 24 --seed 1 -o board.json --ops-out ops.json";
    Program::start(folder.path(), generate)?.child.wait()?;
    // Starts that fall at different points between the client's requests for the board.
    for wait in [1000, 1030, 1060, 1090, 1120] {
        println!("first answer, by the server's clock: {}", first_answer(folder.path(), wait)?);
    }
    relay(folder.path())?;
    crowd(folder.path())
}

fn first_answer(folder: &Path, wait: u32) -> Result<String> {
    let arguments = format!("serve board.json --listen 127.0.0.1:0 --start-in {wait}ms");
    let mut server = Program::start(folder, &arguments)?;
    let _client = Program::start(folder, &format!("match {} -o {wait}.json", server.line()?))?;
    server.line()
}

/// From a team-mate's request to the server's report of it, while the relay searches on all cores.
fn relay(folder: &Path) -> Result<()> {
    Program::start(folder, "solve board.json --time 5s -o good.json")?.child.wait()?;
    let good: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("good.json"))?)?;
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let mut times = Vec::new();
    for round in 0..20 {
        let mut server = Program::start(folder, "serve board.json --listen 127.0.0.1:0")?;
        let arguments =
            format!("match {} --relay 127.0.0.1:0 -o relay-{round}.json", server.line()?);
        let mut relay = Program::start(folder, &arguments)?;
        let url = relay.line()?;
        server.line()?;
        thread::sleep(Duration::from_millis(100));
        let started = Instant::now();
        agent.post(&url).send(good.to_string())?;
        let length = format!(" {} ops", good["ops"].as_array().ok_or("no ops")?.len());
        while !server.line()?.contains(&length) {}
        times.push(started.elapsed());
    }
    times.sort();
    println!("through a relay: median {:.1?}, longest {:.1?}", times[10], times[19]);
    Ok(())
}

fn crowd(folder: &Path) -> Result<()> {
    let tokens: String = (0..TEAMS).map(|team| format!(" --token {team}")).collect();
    let mut server =
        Program::start(folder, &format!("serve board.json --listen 127.0.0.1:0{tokens}"))?;
    let (url, answer) = (server.line()?, std::fs::read_to_string(folder.join("ops.json"))?);
    let correct_revisions = |team: usize| -> Result<usize> {
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let mut correct = 0;
        for revision in 1..=SUBMISSIONS {
            let mut reply = agent.post(&url).header("Procon-Token", team).send(&answer)?;
            let expected = format!("{{\"revision\":{revision}}}");
            correct += usize::from(reply.body_mut().read_to_string()? == expected);
        }
        Ok(correct)
    };
    let started = Instant::now();
    let correct = thread::scope(|scope| {
        let teams: Vec<_> =
            (0..TEAMS).map(|team| scope.spawn(move || correct_revisions(team))).collect();
        teams
            .into_iter()
            .map(|team| team.join().or(Err("a client panicked"))?)
            .sum::<Result<usize>>()
    })?;
    let (total, seconds) = (TEAMS * SUBMISSIONS, started.elapsed().as_secs_f64());
    println!("{TEAMS} clients at once: {correct} of {total} revisions correct, in {seconds:.2} s");
    Ok(())
}
