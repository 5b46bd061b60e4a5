//! One of the solvers in a comparison: a shell command, or our own with flags of `solve`.

use clap::Parser;
use engine::reading::{one_line, title};
use engine::{Message, Method, Options};

use crate::search_flags::{LimitArgs, MethodArgs, TimeArgs};

/// The name of pushturn's own solver among the commands.
pub(crate) const BUILTIN: &str = "builtin";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Solver {
    /// What the table calls it.
    pub label: String,
    pub program: Program,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Program {
    /// Limits that are not set here are the comparison's.
    Builtin(Options),
    Command(String),
}

#[derive(Parser)]
#[command(disable_help_flag = true)]
struct BuiltinFlags {
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Solver {
    /// With a blank `name`, the command is its label.
    pub fn new(name: &str, command: &str) -> Result<Self, Message> {
        let label = title(name).unwrap_or_else(|| one_line(command));
        if command.split_whitespace().next() != Some(BUILTIN) {
            return Ok(Self { label, program: Program::Command(command.to_owned()) });
        }
        let flags = BuiltinFlags::try_parse_from(command.split_whitespace()).map_err(|error| {
            // The rest is advice on a command line that the user has not typed.
            let text = error.to_string();
            let lines = text.lines().take_while(|line| !line.is_empty()).map(str::trim);
            let cause = Vec::from_iter(lines).join(" ");
            let (solver, cause) = (one_line(command), cause.trim_start_matches("error: "));
            message!("{file}: {cause}", file = solver, cause)
        })?;
        let BuiltinFlags { method, time, limits, seed } = flags;
        let options = method.applied_to(Options { time: time.limit(), seed, ..limits.options() });
        Ok(Self { label, program: Program::Builtin(options) })
    }

    /// The method, if it is our own solver.
    pub fn method(&self) -> Option<Method> {
        let Program::Builtin(options) = &self.program else { return None };
        Some(options.method)
    }

    pub fn is_builtin(&self) -> bool {
        self.method().is_some()
    }
}

impl AsRef<Self> for Solver {
    fn as_ref(&self) -> &Self {
        self
    }
}
