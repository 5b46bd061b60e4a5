//! The order in which to fill the goals: `planner` finds it, and `plan` measures progress along it.

mod plan;
mod planner;

pub(super) use self::plan::Plan;
pub(crate) use self::planner::{Planner, Sink};
