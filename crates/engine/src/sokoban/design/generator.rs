//! Makes levels. A room is judged by the start that is farthest from solved in it, and is changed a
//! wall or a goal at a time for as long as its share of the work lasts, or until it needs the pushes
//! that were asked for.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::draft::{Area, Draft, Point};
use super::room::Room;
use crate::message::counted;
use crate::search::{Budget, Figure};
use crate::sokoban::canonical::Canonical;
use crate::sokoban::solver::farthest::{FarthestStart, aimed_start, farthest_start};
use crate::sokoban::{Direction, Level, lurd};

/// The side of a level, its outer walls included.
pub const SIZES: RangeInclusive<usize> = 5..=30;
pub const BOXES: RangeInclusive<usize> = 1..=30;
pub const PUSHES: RangeInclusive<usize> = 1..=1000;
pub const MAX_COUNT: usize = 10_000;
/// The effort for one level ends at this many positions searched, or at this many rooms.
const POSITIONS: u64 = 40_000_000;
const ROOMS: usize = 1500;
/// Once a level is within the range of pushes, so many more rooms are tried to bring it to the number
/// that was drawn for it. The top of a range may be out of reach.
const ROOMS_WITHIN_RANGE: usize = 12;
/// With a range of pushes, the best of so many fresh rooms is evolved.
const AIMED_RESTARTS: usize = 8;
/// The part of the effort that goes to fresh rooms, of which the best is then evolved.
const RESTART_SHARE: f64 = 0.15;
/// The attempts made side by side. It is fixed, so that the number of threads changes no level.
const BATCH: usize = 32;
/// The least share of a time limit for an attempt. It doubles after a batch that gave nothing.
const LEAST_TIME: Duration = Duration::from_millis(20);
/// After so many attempts in a row that give nothing new, or up to two batches for a large count,
/// the generator takes it that there are no more levels.
const MAX_FAILURES: usize = 12;

/// What levels to make. Its constructors refuse settings that leave the boxes no room.
#[derive(Clone, Debug)]
pub struct Recipe {
    boxes: usize,
    site: Site,
    pushes: Option<RangeInclusive<usize>>,
}

#[derive(Clone, Debug)]
enum Site {
    /// Any floor within this area.
    Free(Area),
    /// The walls stay, and so do the goals that the room has.
    Drawn(Draft, Room),
}

/// A level in which no box starts on a goal, and moves that have been seen to solve it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub level: Level,
    pub solution: Vec<Direction>,
    /// Whether it is proved that no solution has fewer pushes.
    pub has_fewest_pushes: bool,
}

/// Why no level can be made as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecipeError {
    Size(usize),
    Boxes(usize),
    Pushes,
    TooFewPushes { boxes: usize },
    RoomTooLarge,
    NoRoom,
    NoGoals,
    TooManyGoals { goals: usize, boxes: usize },
    TooLittleFloor { boxes: usize, floor: usize },
}

error_messages!(RecipeError {
    Self::Size(size) => message!(
        "the size is {size}, but a level's must be from {least} to {most}",
        size, least = SIZES.start(), most = SIZES.end()
    ),
    Self::Boxes(boxes) => message!(
        "a level can be made with 1 to {most} boxes, and not with {boxes}",
        most = BOXES.end(), boxes
    ),
    Self::Pushes => message!(
        "the pushes must be from 1 to {most}, with the smaller number first", most = PUSHES.end()
    ),
    Self::TooFewPushes { boxes } => message!(
        "a level with {boxes} needs at least {pushes}",
        pushes = counted(*boxes, "push"), boxes = counted(*boxes, "box")
    ),
    Self::RoomTooLarge => {
        message!("the room is larger than {most} by {most} squares", most = SIZES.end())
    },
    Self::NoRoom => message!("the walls enclose no room, or the player is outside"),
    Self::NoGoals => message!("the room has no goals, so the number of boxes is needed"),
    Self::TooManyGoals { goals, boxes } => message!(
        "the room has {goals} goals, too many for {boxes}",
        goals, boxes = counted(*boxes, "box")
    ),
    Self::TooLittleFloor { boxes, floor } => message!(
        "{boxes}, their goals and the player need {needed} squares, but there are {floor} within \
         the walls",
        boxes = counted(*boxes, "box"), needed = 2 * boxes + 1, floor
    ),
});

impl Recipe {
    /// Levels with this many `boxes`, within `size` by `size` squares including the walls.
    pub fn new(boxes: usize, size: usize) -> Result<Self, RecipeError> {
        if !SIZES.contains(&size) {
            return Err(RecipeError::Size(size));
        }
        let side = size as i32 - 2;
        let inside = Area { min: Point::default(), max: Point::new(side - 1, side - 1) };
        Self { boxes, site: Site::Free(inside), pushes: None }.checked((side * side) as usize)
    }

    /// Levels in the walls of `draft`. With no number of `boxes`, there is one for each of its goals.
    pub fn for_room(draft: &Draft, boxes: Option<usize>) -> Result<Self, RecipeError> {
        if draft.bounds().longer_side() > *SIZES.end() {
            return Err(RecipeError::RoomTooLarge);
        }
        let room = Room::drawn(draft).ok_or(RecipeError::NoRoom)?;
        let (goals, floor) = (room.goals.len(), room.floor.len());
        match boxes.unwrap_or(goals) {
            0 if boxes.is_none() => Err(RecipeError::NoGoals),
            boxes if boxes < goals => Err(RecipeError::TooManyGoals { goals, boxes }),
            boxes => {
                Self { boxes, site: Site::Drawn(draft.clone(), room), pushes: None }.checked(floor)
            }
        }
    }

    /// Levels whose fewest pushes are proved to lie in this range, and are spread over it. With no
    /// range, each level is as long as the generator can make it.
    pub fn with_pushes(self, pushes: Option<RangeInclusive<usize>>) -> Result<Self, RecipeError> {
        let Some((least, most)) = pushes.map(RangeInclusive::into_inner) else { return Ok(self) };
        if least > most || !PUSHES.contains(&least) || !PUSHES.contains(&most) {
            Err(RecipeError::Pushes)
        } else if most < self.boxes {
            Err(RecipeError::TooFewPushes { boxes: self.boxes })
        } else {
            Ok(Self { pushes: Some(least.max(self.boxes)..=most), ..self })
        }
    }

    fn checked(self, floor: usize) -> Result<Self, RecipeError> {
        match self.boxes {
            boxes if !BOXES.contains(&boxes) => Err(RecipeError::Boxes(boxes)),
            boxes if floor <= 2 * boxes => Err(RecipeError::TooLittleFloor { boxes, floor }),
            _ => Ok(self),
        }
    }

    /// `count` different levels, on the current rayon pool. There are fewer if the budget ends or
    /// no more are found. A time limit is shared out among them.
    pub fn generate(&self, count: usize, seed: u64, budget: Budget<'_>) -> Vec<Generated> {
        let (mut levels, mut keys) = (Vec::new(), HashSet::new());
        let (mut streams, mut failures) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0);
        let mut least_time = LEAST_TIME;
        let show =
            |made: usize| budget.monitor.set_headline(Figure::out_of(msg!("levels"), made, count));
        while levels.len() < count
            && failures < MAX_FAILURES.max(count.min(2 * BATCH))
            && budget.check().is_ok()
        {
            show(levels.len());
            let seeds: Vec<u64> =
                (levels.len()..count).take(BATCH).map(|_| streams.random()).collect();
            let waiting = AtomicUsize::new(count - levels.len());
            let made = AtomicUsize::new(levels.len());
            let attempt = |&seed: &u64| {
                let turns = waiting.fetch_sub(1, Relaxed).div_ceil(rayon::current_num_threads());
                let share = budget.at_most(least_time.max(budget.remaining() / turns as u32));
                self.evolve(seed, share).inspect(|_| show(made.fetch_add(1, Relaxed) + 1))
            };
            for level in seeds.par_iter().with_max_len(1).map(attempt).collect::<Vec<_>>() {
                let new = level.filter(|it| keys.insert(Canonical::of(&it.level).key));
                failures = if new.is_some() { 0 } else { failures + 1 };
                levels.extend(new);
            }
            least_time *= if failures >= seeds.len() { 2 } else { 1 };
        }
        levels
    }

    fn evolve(&self, seed: u64, budget: Budget<'_>) -> Option<Generated> {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut best: Option<(Room, Level, FarthestStart)> = None;
        let (mut positions, time) = (0, budget.remaining());
        let aim = self.pushes.clone().map(|range| random.random_range(range));
        let mut rooms_within_range = 0;
        for rooms in (0..ROOMS).take_while(|_| budget.check().is_ok()) {
            let spent = (rooms as f64 / ROOMS as f64)
                .max(positions as f64 / POSITIONS as f64)
                .max(1.0 - budget.remaining().div_duration_f64(time));
            let room = match &best {
                _ if spent >= 1.0 => break,
                Some((room, ..))
                    if spent > RESTART_SHARE || aim.is_some() && rooms >= AIMED_RESTARTS =>
                {
                    self.varied(room.clone(), random)
                }
                _ => self.fresh(random),
            };
            let room = room.with_goals(self.boxes, random);
            let drawn = if let Site::Drawn(draft, _) = &self.site { Some(draft) } else { None };
            let solved = room.solved(drawn).filter(|level| level.goals().len() == self.boxes);
            let Some(solved) = solved else { continue };
            let start = match aim {
                Some(pushes) => aimed_start(&solved, pushes, random.random(), budget),
                None => farthest_start(&solved, budget),
            };
            positions += start.positions;
            // An equal room is taken too, which lets the walls drift across a plateau.
            if best.as_ref().is_none_or(|(.., best)| start.merit >= best.merit) {
                best = Some((room, solved, start));
            }
            if matches!(&self.site, Site::Drawn(_, room) if room.goals.len() == self.boxes) {
                break;
            } else if let Some((pushes, (.., start))) = aim.zip(best.as_ref())
                && self.accepts(start)
            {
                rooms_within_range += 1;
                if start.merit.distance == pushes || rooms_within_range > ROOMS_WITHIN_RANGE {
                    break;
                }
            }
        }
        let (_, solved, start) = best.filter(|(.., start)| self.accepts(start))?;
        let level = Level::from_rows(&solved.rows(&start.position)).ok()?;
        let solution = start.solution(&level)?;
        let has_fewest_pushes = aim.is_some() && start.pushes() == start.merit.distance;
        let is_solved = level.is_solved(&lurd::replay(&level, &solution)?);
        is_solved.then_some(Generated { level, solution, has_fewest_pushes })
    }

    fn accepts(&self, start: &FarthestStart) -> bool {
        start.merit.boxes_off_goals == self.boxes
            && self.pushes.as_ref().is_none_or(|range| range.contains(&start.merit.distance))
    }

    fn fresh(&self, random: &mut Xoshiro256PlusPlus) -> Room {
        match &self.site {
            Site::Free(inside) => Room::scattered(*inside, random),
            Site::Drawn(_, room) => room.clone(),
        }
    }

    fn varied(&self, room: Room, random: &mut Xoshiro256PlusPlus) -> Room {
        match &self.site {
            Site::Free(inside) if random.random_bool(0.7) => room.with_other_walls(*inside, random),
            Site::Free(_) => room.without_a_goal(random),
            Site::Drawn(_, drawn) => {
                let room = room.without_a_goal(random);
                Room { goals: &room.goals | &drawn.goals, ..room }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, VecDeque};

    use super::*;
    use crate::search::Monitor;
    use crate::sokoban::Step;

    fn generate(recipe: &Recipe, count: usize, threads: usize) -> Vec<Generated> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            recipe.generate(count, 7, Budget::new(Duration::MAX, None, &Monitor::new()))
        })
    }

    #[test]
    fn a_seed_gives_the_same_different_levels_on_any_number_of_threads() {
        let recipe = Recipe::new(2, 6).unwrap();
        let levels = generate(&recipe, 3, 1);
        assert_eq!(levels, generate(&recipe, 3, 3));
        assert_eq!(
            levels.iter().map(|it| Canonical::of(&it.level).key).collect::<HashSet<_>>().len(),
            3
        );
        for Generated { level, solution, .. } in &levels {
            assert!(level.width().max(level.height()) <= 6 && level.goals().len() == 2);
            assert!(level.start().boxes().iter().all(|&square| !level.is_goal(square)));
            assert!(level.is_solved(&lurd::replay(level, solution).unwrap()));
        }
    }

    /// By breadth-first search under the plain rules, in which a walk costs nothing.
    fn fewest_pushes(level: &Level) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(level.start().clone(), 0)]), HashSet::new());
        while let Some((position, pushes)) = queue.pop_front() {
            if level.is_solved(&position) {
                return Some(pushes);
            } else if !seen.insert(position.clone()) {
                continue;
            }
            for direction in Direction::ALL {
                let mut next = position.clone();
                match level.apply(&mut next, direction) {
                    Ok(Step::Walk) => queue.push_front((next, pushes)),
                    Ok(Step::Push) => queue.push_back((next, pushes + 1)),
                    Err(_) => {}
                }
            }
        }
        None
    }

    fn pushes_of(Generated { level, solution, .. }: &Generated) -> usize {
        lurd::write(level, level.start(), solution).matches(char::is_uppercase).count()
    }

    #[test]
    fn the_fewest_pushes_are_spread_over_the_range_that_was_asked_for() {
        let recipe = Recipe::new(2, 7).unwrap().with_pushes(Some(5..=9)).unwrap();
        let levels = generate(&recipe, 40, 1);
        assert_eq!(levels, generate(&recipe, 40, 3));
        for made in &levels {
            assert!(made.has_fewest_pushes);
            assert_eq!(fewest_pushes(&made.level), Some(pushes_of(made)));
        }
        assert_eq!(BTreeSet::from_iter(levels.iter().map(pushes_of)), BTreeSet::from_iter(5..=9));
    }

    #[test]
    fn a_room_too_large_to_search_whole_still_gives_pushes_within_the_range() {
        let recipe = Recipe::new(9, 14).unwrap().with_pushes(Some(25..=40)).unwrap();
        let [made] = &generate(&recipe, 1, 1)[..] else { panic!("no level") };
        assert!(made.level.start().boxes().iter().all(|&square| !made.level.is_goal(square)));
        assert!((25..=40).contains(&pushes_of(made)));
    }

    #[test]
    fn a_drawn_room_keeps_its_walls_and_goals_and_may_hold_only_one_level() {
        let corridor = Draft::read("########\n#.     #\n########");
        let levels = generate(&Recipe::for_room(&corridor, None).unwrap(), 2, 1);
        let rows: Vec<_> = levels.iter().map(|it| it.level.rows(it.level.start())).collect();
        assert_eq!(rows, [["########", "#.   $@#", "########"]]);
    }

    #[test]
    fn impossible_settings_are_refused_with_the_cause() {
        let room =
            |rows: &str, boxes| Recipe::for_room(&Draft::read(&rows.replace('|', "\n")), boxes);
        for (recipe, words) in [
            (Recipe::new(5, 5), "need 11 squares, but there are 9"),
            (Recipe::new(0, 9), "1 to 30 boxes"),
            (Recipe::new(1, 4), "from 5 to 30"),
            (Recipe::new(4, 9).unwrap().with_pushes(Some(1..=3)), "at least 4 pushes"),
            (Recipe::new(4, 9).unwrap().with_pushes(Some(0..=30)), "from 1 to 1000"),
            (room("#####|#  . |#####", None), "enclose no room"),
            (room("#####|#   #|#####", None), "number of boxes"),
            (room("#######|#..   #|#######", Some(1)), "2 goals"),
        ] {
            assert!(recipe.unwrap_err().to_string().contains(words), "{words}");
        }
    }
}
