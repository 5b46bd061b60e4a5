//! `pushturn generate --sokoban`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use engine::sokoban::design::Draft;
use engine::sokoban::design::generator::{MAX_COUNT, Recipe};
use engine::sokoban::format::Alphabet;
use engine::{Collection, Options};

use super::MadeJson;
use crate::cli::console::{interrupt, progress};
use crate::cli::input::InputFile;
use crate::cli::{Console, Exit, Failure, destination};
use crate::quantity::parse_time;
use crate::store::{Content, Destination};

const DEFAULT_BOXES: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Sokoban")]
pub(super) struct LevelArgs {
    /// Make Sokoban levels, each with a solution
    #[arg(long, conflicts_with_all = ["scramble", "ops_out"])]
    pub sokoban: bool,
    /// The boxes in each [default: 3, or the goals of --room]
    #[arg(long, value_name = "B", requires = "sokoban")]
    boxes: Option<usize>,
    /// The fewest pushes that solve each: 20, or a range such as 10-30 [default: as many as it can]
    #[arg(long, value_name = "RANGE", requires = "sokoban", value_parser = parse_range)]
    pushes: Option<RangeInclusive<usize>>,
    /// Keep the walls and goals of the first board in this file, which needs a player or a goal
    #[arg(long, value_name = "FILE", requires = "sokoban", conflicts_with = "size")]
    room: Option<PathBuf>,
    /// Limit for all the levels together: 500ms, 10s, 5m or bare seconds [default: none]
    #[arg(long, value_name = "T", requires = "sokoban", value_parser = parse_time)]
    time: Option<Duration>,
    /// Worker threads [default: all cores]
    #[arg(long, value_name = "N", requires = "sokoban")]
    threads: Option<NonZeroUsize>,
    #[arg(from_global)]
    symbols: Option<Alphabet>,
}

pub(super) fn write(args: &super::Args, seed: u64, console: &Console) -> Result<Exit, Failure> {
    let LevelArgs { boxes, ref pushes, ref room, time, threads, symbols, .. } = args.levels;
    let count = NonZeroUsize::new(args.count.unwrap_or(1) as usize)
        .filter(|count| count.get() <= MAX_COUNT);
    let count = count.ok_or(format!("at most {MAX_COUNT} levels are made at once"))?;
    let recipe = match room {
        Some(path) => room_recipe(&InputFile::load(path, symbols, console)?, boxes)?,
        None => Recipe::new(boxes.unwrap_or(DEFAULT_BOXES), args.size())?,
    };
    let recipe = recipe.with_pushes(pushes.clone())?;
    let mut output = Destination::new(&args.output);
    destination::check(&output, Content::Collection(&Collection::default()))?;
    let options = Options { time, threads, seed, ..Options::default() };
    interrupt::catch();
    let levels = progress::follow(console, "Generating", move |monitor| {
        Collection::generate(&recipe, count, &options, monitor)
    })??;
    let made = levels.entries.len();
    if made > 0 {
        args.save(&mut output, &levels, console)?;
    }
    if args.json {
        for (entry, number) in levels.entries.iter().zip(1..) {
            console.json(&MadeJson::of(entry, number, seed));
        }
    }
    if made < count.get() && !interrupt::is_requested() {
        let remedy = if time.is_some() { "more time, more room" } else { "more room" };
        let other = if pushes.is_some() { "a wider range of pushes" } else { "fewer boxes" };
        console.error(format_args!(
            "only {made} of {count} levels were found; try {remedy} or {other}"
        ));
    }
    Ok(Exit::done_if(made == count.get()))
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = ["-", "..=", "..", "–"].iter().find_map(|mark| text.split_once(mark));
    let (least, most) = ends.unwrap_or((text, text));
    let number =
        |end: &str| end.trim().parse().or(Err("expected a number, or a range such as 10-30"));
    Ok(number(least)?..=number(most)?)
}

fn room_recipe(source: &InputFile, boxes: Option<usize>) -> Result<Recipe, Failure> {
    let draft = Draft::read(&source.collection.entries[0].picture());
    let boxes = boxes.or(draft.find(".*+").next().is_none().then_some(DEFAULT_BOXES));
    Ok(Recipe::for_room(&draft, boxes).map_err(|cause| source.error(cause))?)
}
