//! A server behind a bad network. Its clock is the true one.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::contest::MAX_SUBMISSIONS;
use crate::contest::clock::MatchClock;
use crate::contest::submitter::{Request, Submitter};

const LENGTH: f64 = 300.0;
const TICK: f64 = 0.05;
/// When the client gives up on a reply.
const TIMEOUT: f64 = 30.0;
/// In the last so many seconds the server is reachable: requests arrive once and in order.
const CALM: f64 = 5.0;

enum Event {
    /// At the server, with whether the client will hear of it.
    Arrives(Request, bool),
    Fetched(Request, Reply<()>),
    Submitted(Request, Reply<Option<u64>>),
}

struct World {
    random: Xoshiro256PlusPlus,
    start: f64,
    /// The chance of each fault for each request.
    fault_rate: f64,
    /// When the server is down, and whether it has forgotten the answers afterwards.
    outages: Vec<(f64, f64, bool)>,
    events: Vec<(f64, Event)>,
    /// The answers that the server has taken, the last of which stands.
    taken: Vec<Score>,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // Some matches are joined late.
        let start = f64::from(random.random_range(-60..120));
        let outage = |_| {
            let from = random.random_range(0.0..start + LENGTH - CALM);
            let seconds = if random.random() {
                random.random_range(0.0..2.0)
            } else {
                random.random_range(2.0..90.0)
            };
            (from, (from + seconds).min(start + LENGTH - CALM), random.random())
        };
        let outages = (0..seed % 5).map(outage).collect();
        let fault_rate = [0.0, 0.02, 0.08, 0.15][(seed / 5 % 4) as usize];
        Self { random, start, fault_rate, outages, events: Vec::new(), taken: Vec::new() }
    }

    fn calm(&self) -> f64 {
        self.start + LENGTH - CALM
    }

    fn is_faulty(&mut self, now: f64) -> bool {
        now < self.calm() && self.random.random_bool(self.fault_rate)
    }

    /// When something that leaves `now` arrives.
    fn arrival(&mut self, now: f64) -> f64 {
        let slow = if self.is_faulty(now) { self.random.random_range(0.0..20.0) } else { 0.0 };
        (now + slow).min(self.calm().max(now)) + 0.02
    }

    fn fail(&mut self, request: Request, time: f64, error: ClientError) {
        self.events.push(match request.answer {
            Some(_) => (time, Event::Submitted(request, reply(Err(error)))),
            None => (time, Event::Fetched(request, reply(Err(error)))),
        });
    }

    /// The client hears that the connection broke, or nothing at all.
    fn lose(&mut self, request: Request, now: f64) {
        match self.random.random() {
            true => self.fail(request, now, ClientError::Dropped(String::new())),
            false => self.fail(request, request.sent + TIMEOUT, ClientError::TimedOut),
        }
    }

    fn send(&mut self, request: Request, now: f64) {
        if self.is_faulty(now) {
            return self.lose(request, now);
        }
        let (arrival, again) = (self.arrival(now), self.arrival(now + 0.1));
        self.events.push((arrival, Event::Arrives(request, true)));
        if self.is_faulty(again) {
            self.events.push((again, Event::Arrives(request, false)));
        }
    }

    fn serve(&mut self, request: Request, is_heard: bool, now: f64) {
        if self.outages.iter().any(|&(from, to, _)| (from..to).contains(&now)) {
            if is_heard {
                self.fail(request, now, ClientError::Unreachable(String::new()));
            }
            return;
        }
        let is_open = (self.start..self.start + LENGTH).contains(&now);
        let result = match request.answer {
            _ if !is_open => Err(ClientError::Closed),
            Some(_) if self.taken.len() as u64 >= MAX_SUBMISSIONS => {
                Err(ClientError::TooMany(String::new()))
            }
            answer => {
                self.taken.extend(answer);
                Ok(Some(self.taken.len() as u64))
            }
        };
        if is_heard && self.is_faulty(now) {
            self.lose(request, now);
        } else if is_heard {
            let announced = Some(self.start).filter(|start| now > start - 10.0);
            let event = match request.answer {
                Some(_) => Event::Submitted(request, dated(result, now, None)),
                None => Event::Fetched(request, dated(result.map(drop), now, announced)),
            };
            let arrival = self.arrival(now);
            self.events.push((arrival, event));
        }
    }

    fn next_event(&mut self, now: f64) -> Option<(f64, Event)> {
        let due = self.events.iter().enumerate().filter(|(_, event)| event.0 <= now);
        let (first, _) = due.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some(self.events.remove(first))
    }
}

/// Returns the best answer that was found, the one that the server ends with, and the number of
/// submissions that may have reached it.
fn play(seed: u64) -> (Option<Score>, Option<Score>, u64) {
    let mut world = World::new(seed);
    let own_error =
        if seed.is_multiple_of(3) { 0.0 } else { world.random.random_range(-600.0..600.0) };
    let mut submitter = Submitter::new(MatchClock::new(LENGTH, EPOCH + own_error), true);
    // Answers get better often or seldom, and some searches give their best at the very end.
    let (chance, mut has_finale) =
        ([0.0002, 0.002, 0.02][(seed / 20 % 3) as usize], world.random.random());
    for now in (0..).map(|tick| f64::from(tick) * TICK).take_while(|&now| now < 600.0) {
        if world.outages.iter().any(|&(_, to, forgets)| forgets && (now - TICK..now).contains(&to))
        {
            world.taken.clear();
        }
        while let Some((time, event)) = world.next_event(now) {
            match event {
                Event::Arrives(request, is_heard) => world.serve(request, is_heard, time),
                Event::Fetched(request, reply) => submitter.fetched(request, &reply, now),
                Event::Submitted(request, reply) => drop(submitter.submitted(request, &reply, now)),
            }
        }
        if let Some(search_end) = submitter.search_end()
            && (submitter.best.is_none()
                || now < search_end && world.random.random_bool(chance)
                || now >= search_end && std::mem::take(&mut has_finale))
        {
            submitter.offer(complete(submitter.best.map_or(9000, |best| best.moves - 1)));
        }
        if submitter.is_over(now) && now > world.start + LENGTH {
            break;
        }
        while let Some(request) =
            (!submitter.is_over(now)).then(|| submitter.next_request(now)).flatten()
        {
            world.send(request, now);
        }
    }
    (submitter.best, world.taken.last().copied(), submitter.used)
}

#[test]
fn the_server_ends_with_the_best_answer_in_a_thousand_faulty_matches() {
    use rayon::prelude::*;

    let is_won = |&seed: &u64| {
        let (best, held, used) = play(seed);
        best.is_some() && held == best && used <= MAX_SUBMISSIONS
    };
    let lost: Vec<_> =
        (0..1000).into_par_iter().filter(|seed| !is_won(seed)).map(|it| (it, play(it))).collect();
    assert_eq!(lost, []);
}
