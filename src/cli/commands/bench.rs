//! `pushturn bench`: fixed searches whose node total changes only when a search does.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use engine::Method::{self, *};
use engine::{Collection, Monitor, Options};

use crate::cli::{Console, Exit, Failure};

const OUTBUILDINGS: &str = include_str!("../../../puzzles/sokoban/outbuildings.sok");
const WAREHOUSES: &str = include_str!("../../../puzzles/sokoban/warehouses.sok");
/// Made by random pulls. No plan suits it, so `auto` has to search and to learn deadlocks.
const JUMBLE: &str = "\
#############
# .*#. .    #
##$@#$$  .$.#
## *.   $ *##
# $.        #
#    #  # #$#
#*. ##  # $.#
# #$###.$.  #
##     #$#  #
# $#  .$ .$ #
##. # #     #
#############";
/// Too wide for fixed-size bitboards.
const GALLERY: &str = "70#|#68-#|#@$-$-$58-.-.-#|#-$-#61-.-.#|#3-#64-#|70#";
const SIZE_4: &str = include_str!("../../../puzzles/rotation/size-04.json");
const SIZE_12: &str = include_str!("../../../puzzles/rotation/size-12.json");
const SIZE_24: &str = include_str!("../../../puzzles/rotation/size-24.json");
const SCRAMBLED: &str = include_str!("../../../puzzles/rotation/scrambled-16.json");

/// Neither limit is ever near, so no search depends on the clock or on the machine.
const TIME: Duration = Duration::from_secs(24 * 3600);
const MEMORY: usize = 2 << 30;
/// A rotation beam of fixed width does not depend on the clock.
const WIDTH: usize = 40;

/// Run fixed searches on one thread; the last line is their node total
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pushturn bench | tail -1")]
pub(crate) struct Args;

struct Case {
    name: &'static str,
    file: &'static str,
    /// How many puzzles to take from the start of the file.
    count: usize,
    methods: &'static [Method],
    optimize: bool,
}

const fn case(
    name: &'static str,
    file: &'static str,
    count: usize,
    methods: &'static [Method],
) -> Case {
    Case { name, file, count, methods, optimize: false }
}

const CASES: [Case; 10] = [
    case("Warehouses", WAREHOUSES, 7, &[Auto]),
    case("Jumble", JUMBLE, 1, &[Auto]),
    case("Outbuildings", OUTBUILDINGS, 8, &[Auto, Reverse, ReverseEfficient, ReversePlain]),
    case("Outbuildings", OUTBUILDINGS, 6, &[OptimalPushes, OptimalMoves]),
    Case { optimize: true, ..case("Outbuildings, shortened", OUTBUILDINGS, 2, &[Reverse]) },
    case("Gallery", GALLERY, 1, &[Auto, Reverse]),
    case("4 by 4", SIZE_4, 1, &[Optimal]),
    case("12 by 12", SIZE_12, 1, &[Auto, Simple]),
    case("24 by 24", SIZE_24, 1, &[Auto, Quick]),
    case("Scrambled", SCRAMBLED, 1, &[Auto]),
];

pub(super) fn run(console: &Console) -> Result<Exit, Failure> {
    let mut total = 0;
    for case in CASES {
        for &method in case.methods {
            let started = Instant::now();
            let (nodes, steps) = case.run(method)?;
            let (name, method, seconds) =
                (case.name, method.name(), started.elapsed().as_secs_f64());
            console.result(format_args!(
                "{name:24}{method:18}{nodes:9} nodes{steps:6} steps{seconds:7.2} s"
            ));
            total += nodes;
        }
    }
    console.result(total);
    Ok(Exit::Done)
}

impl Case {
    /// The nodes searched, and the steps of all answers.
    fn run(&self, method: Method) -> Result<(u64, usize), Failure> {
        let options = Options {
            method,
            optimize: self.optimize,
            time: Some(TIME),
            memory: Some(MEMORY),
            threads: NonZeroUsize::new(1),
            width: NonZeroUsize::new(WIDTH),
            ..Options::default()
        };
        let (mut nodes, mut steps) = (0, 0);
        for entry in Collection::read(self.file.as_bytes())?.entries.into_iter().take(self.count) {
            let (puzzle, monitor) = (entry.puzzle?, Monitor::new());
            steps += puzzle.solve(&puzzle.start(), &options, &monitor)?.moves.len();
            nodes += monitor.nodes();
        }
        Ok((nodes, steps))
    }
}
