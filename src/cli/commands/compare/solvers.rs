//! `--solver`, which takes several commands at once and so would swallow a FILE that follows it.

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::cli::Failure;
use crate::comparison::Solver;

const ID: &str = "solvers";
const HELP: &str = "A shell command that reads a puzzle and prints LURD or {\"ops\":[...]} lines. \
    In it, {level} is a file with the puzzle and {output} a file for the answer. \
    `builtin` is pushturn's own, and takes flags of `solve`";

/// The words after each `--solver`. A derived parser would not say which came with which.
pub(super) struct SolverArgs(Vec<Vec<String>>);

impl SolverArgs {
    /// Leaves each `--solver` one command, and returns the rest.
    pub fn take_trailing_words(&mut self) -> Vec<String> {
        self.0.iter_mut().flat_map(|words| words.split_off(1)).collect()
    }

    pub fn labelled(&self, names: &[String]) -> Result<Vec<Solver>, Failure> {
        let commands = self.0.concat();
        if names.len() > commands.len() {
            return Err("--name is given more often than there are solvers".into());
        }
        let names = names.iter().map(String::as_str).chain(std::iter::repeat(""));
        commands.iter().zip(names).map(|(command, name)| Ok(Solver::new(name, command)?)).collect()
    }
}

impl clap::Args for SolverArgs {
    fn augment_args(command: Command) -> Command {
        let flag = Arg::new(ID).long("solver").value_name("CMD").help(HELP).required(true);
        let flag = flag.num_args(1..).action(ArgAction::Append);
        command.arg(flag.value_parser(NonEmptyStringValueParser::new()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SolverArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = matches.get_occurrences::<String>(ID).into_iter().flatten();
        Ok(Self(flags.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
