//! A solver that the user has set up, for "Solve" and for comparisons. The window runs no other
//! command on a puzzle.

use engine::Message;
use serde::{Deserialize, Serialize};

use crate::comparison::{BUILTIN, Solver};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SolverSetup {
    /// If it is blank, the solver goes by its command.
    pub name: String,
    pub command: String,
    /// Whether it takes part in "Compare solvers".
    pub is_compared: bool,
}

impl Default for SolverSetup {
    fn default() -> Self {
        Self::of("")
    }
}

impl SolverSetup {
    pub fn of(command: &str) -> Self {
        Self { name: String::new(), command: command.trim().to_owned(), is_compared: true }
    }

    pub fn builtin() -> Self {
        Self::of(BUILTIN)
    }

    pub fn is_blank(&self) -> bool {
        self.command.trim().is_empty()
    }

    pub fn solver(&self) -> Result<Solver, Message> {
        Solver::new(&self.name, self.command.trim())
    }
}

/// A solver of the user's own, as "Solve" offers it.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnSolver {
    pub label: String,
    pub command: String,
}

impl OwnSolver {
    /// None for `builtin`, whose methods are choices already.
    pub fn of(setup: &SolverSetup) -> Option<Self> {
        let solver = setup.solver().ok().filter(|it| !it.is_builtin() && !setup.is_blank())?;
        Some(Self { label: solver.label, command: setup.command.clone() })
    }
}
