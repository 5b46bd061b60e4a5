//! `pushturn export`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use engine::{Misreading, ScoredSolution};
use indicatif::ProgressBar;

use crate::cli::destination;
use crate::cli::input::answers::{AnswerArgs, advice};
use crate::cli::{Console, Exit, Failure};
use crate::draw::Skin;
use crate::export::{self, Clip, Look};
use crate::store::{Content, Destination, FileError, file};
use crate::timeline::Timeline;

const EXAMPLES: &str = "\
Examples:
  pushturn export levels.sok --level 3 -o level.png
  pushturn export solved.sok --level 3 --step 20 -o halfway.svg
  pushturn export solved.sok --level 3 --skin oak.png -o solution.gif
  pushturn export board.json answer.json --dark -o answer.gif
  pushturn export board.json answer.json --steps 40-60 --speed 1 -o middle.gif";

/// Draw a picture of a puzzle, or an animation of its solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("level", |arg| arg.help("The level, counted from 1; needed if there are several")))]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// The file to write: .png or .svg for a picture, .gif for an animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture shows the board after this many steps [default: 0]
    #[arg(long, value_name = "K")]
    step: Option<usize>,
    /// The animation shows these steps, counted from 1: 40-60, or 40- [default: all]
    #[arg(long, value_name = "RANGE", value_parser = parse_steps)]
    steps: Option<(usize, Option<usize>)>,
    /// The animation's steps a second [default: so that it takes at most 40 s]
    #[arg(long, value_name = "S", value_parser = parse_speed)]
    speed: Option<f64>,
    /// The most pixels for the board's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = Look::PLAIN.size)]
    #[arg(value_parser = clap::value_parser!(u16).range(64..=4096))]
    size: u16,
    /// Use the dark theme
    #[arg(long)]
    dark: bool,
    /// Draw a level with this PNG or BMP picture in the Common Skin Format
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
}

/// The first step, and the last if it is given.
fn parse_steps(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = Some(last.trim()).filter(|last| !last.is_empty()).map(str::parse).transpose();
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if last.is_none_or(|last| last >= first) => Ok((first, last)),
        _ => Err("expected steps such as 40-60 or 40-, counted from 1"),
    }
}

fn parse_speed(text: &str) -> Result<f64, String> {
    let (slowest, fastest) = Clip::SPEEDS.into_inner();
    let speed = text.trim().parse().ok().filter(|speed| Clip::SPEEDS.contains(speed));
    speed.ok_or(format!("expected a number from {slowest} to {fastest}"))
}

fn read_skin(path: &Path) -> Result<Skin, FileError> {
    Skin::decode(&file::read(path)?).map_err(|error| FileError::new(path, error))
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let is_animation = match extension.to_str() {
        Some("gif") if args.step.is_some() => {
            return Err("--step is for a picture; an animation takes --steps".into());
        }
        Some("gif") => true,
        _ if args.steps.is_some() || args.speed.is_some() => {
            return Err("--steps and --speed are for a .gif animation".into());
        }
        Some("png" | "svg") => false,
        _ => {
            let cause = "the name must end in .png, .svg or .gif";
            return Err(FileError::new(args.output, cause).into());
        }
    };
    let answers = args.answers.load_even_unanswered(library, console)?;
    let [level @ (index, puzzle)] = &answers.levels[..] else {
        return Err(answers.source.error("it has several levels; choose one with --level").into());
    };
    let error = |cause: &dyn Display| answers.source.level_error(*index, cause);
    let step = args.step.unwrap_or(0);
    let legal = answers.sound(level, |answer| Some(answer.illegal.as_ref()?.to_string()));
    let answer = match legal.into_iter().flatten().min_by_key(|answer| answer.rank(None)) {
        Some(answer) => answer,
        _ if let Some(first) = answers.of(*index).next() => first.replay(puzzle),
        _ if is_animation || step > 0 => {
            return Err(error(&"no solution is stored for it; name a file that has one").into());
        }
        _ => ScoredSolution::of(puzzle, &[]),
    };
    let moves = answer.legal_moves();
    let (first, last) = args.steps.unwrap_or_default();
    let highest = step.max(first).max(last.unwrap_or(0));
    match &answer.illegal {
        Some(illegal) if highest > moves.len() || is_animation && moves.is_empty() => {
            return Err(error(illegal).into());
        }
        Some(illegal) => console.warn(error(illegal)),
        None if highest > moves.len() => {
            let cause = format!("there is no step {highest}: the last is {}", moves.len());
            return Err(error(&cause).into());
        }
        None => {}
    }
    if let Some(misreading) = Misreading::of(puzzle, &answer.moves) {
        console.warn(error(&advice(misreading)));
    }
    if args.skin.is_some() && !puzzle.game().has_pushes {
        return Err("--skin is for Sokoban levels".into());
    }
    let skin = args.skin.as_deref().map(read_skin).transpose()?;
    let mut output = Destination::new(&args.output);
    destination::check(&output, Content::Picture(&[]))?;

    let mut timeline = Timeline::new(puzzle.clone(), moves);
    timeline.seek(step as f64);
    let look = Look { size: args.size, dark: args.dark, skin: skin.as_ref(), ..Look::PLAIN };
    let bytes = if is_animation {
        let bar = console.bar(|| ProgressBar::new(100)).unwrap_or_else(ProgressBar::hidden);
        let clip =
            Clip { moves: first.saturating_sub(1)..last.unwrap_or(moves.len()), speed: args.speed };
        export::gif(timeline, look, &clip, |share| {
            bar.set_position((share * 100.0) as u64);
            true
        })
    } else if extension == "svg" {
        export::svg(&timeline, look)
    } else {
        export::png(&timeline, look)
    };
    console.clear_bar();
    destination::save(&mut output, Content::Picture(&bytes?), console)?;
    Ok(Exit::Done)
}
