//! The flags that several searching commands share, and that `builtin` takes in a comparison.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use engine::{Method, Metric, Options};

use crate::quantity::{parse_memory, parse_time};

#[derive(clap::Args)]
pub(crate) struct TimeArgs {
    /// Limit for each puzzle: 500ms, 10s, 5m or bare seconds [default: Sokoban 10m, rotation 10s]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
    /// The same limit in milliseconds
    #[arg(long, value_name = "N", conflicts_with = "time")]
    time_ms: Option<u64>,
}

impl TimeArgs {
    pub fn limit(&self) -> Option<Duration> {
        self.time.or(self.time_ms.map(Duration::from_millis))
    }
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Limit for the search: 512MB, 1.5GB or bare gigabytes [default: half of what is available]
    #[arg(long, value_name = "M", value_parser = parse_memory)]
    memory: Option<usize>,
    /// Worker threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        Options { memory: self.memory, threads: self.threads, ..Options::default() }
    }
}

#[derive(clap::Args)]
pub(crate) struct MethodArgs {
    /// The solver
    #[arg(long, value_name = "M", default_value = "auto", value_parser = method_parser())]
    method: Method,
    /// Spend the rest of the time on shortening each solution
    #[arg(long, help_heading = "Sokoban")]
    optimize: bool,
    /// What --optimize reduces first [default: pushes]
    #[arg(long, help_heading = "Sokoban", requires = "optimize", value_parser = metric_parser())]
    metric: Option<Metric>,
    /// A fixed beam width [default: chosen from --time]
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    width: Option<NonZeroUsize>,
    /// The most ops that an answer may have
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    depth: Option<usize>,
    /// The side of the largest square that an op may turn
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    nlimit: Option<usize>,
}

impl MethodArgs {
    pub fn applied_to(&self, options: Options) -> Options {
        let Self { method, optimize, metric, width, depth, nlimit } = *self;
        Options { method, optimize, metric, width, depth, nlimit, ..options }
    }
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let names = Method::ALL
        .map(|method| PossibleValue::new(method.name()).help(method.summary().to_string()));
    PossibleValuesParser::new(names).map(|name| Method::from_name(&name).unwrap_or_default())
}

fn metric_parser() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::SOKOBAN.map(Metric::name)).map(|name| metrics(&name)[0])
}

/// One metric, or `both`.
pub(crate) fn metrics_parser() -> impl TypedValueParser<Value = &'static [Metric]> {
    let names = Metric::SOKOBAN.into_iter().map(Metric::name).chain(["both"]);
    PossibleValuesParser::new(names).map(|name| metrics(&name))
}

fn metrics(name: &str) -> &'static [Metric] {
    let named = Metric::SOKOBAN.iter().find(|metric| metric.name() == name);
    named.map_or(&[Metric::Moves, Metric::Pushes], std::slice::from_ref)
}
