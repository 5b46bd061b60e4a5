//! Plays one board with a model, and can note how the ops that were guessed at really scored.

use crate::rotation::solver::beam::{Beam, Child, Setup};
use crate::rotation::solver::features::Features;
use crate::rotation::solver::model::{between, guess_at, phases};
use crate::rotation::solver::packed::Packed;
use crate::rotation::solver::survey::Survey;
use crate::rotation::solver::traits::Preview;
use crate::rotation::solver::vector::{Instructions, Kernel, Vector};
use crate::search::Budget;

/// A game is given up after this many layers without a new record.
const PATIENCE: usize = 25;
/// What each pair costs that is then still unmade.
const FORFEIT: usize = 5;
const SAMPLES: usize = 16;

/// The ops that were tried in one layer.
pub struct Lesson {
    /// The lower of the two rows that applied, and the upper one's share.
    pub phase: (usize, f32),
    /// For each op, what the guess's weights multiply.
    pub inputs: Vec<[f32; guess_at::END]>,
    pub guesses: Vec<f32>,
    pub scores: Vec<f32>,
    /// The features of a few of the boards that they led to.
    pub samples: Vec<Features>,
}

/// Returns the number of ops that `start` took. A `pupil` is given a lesson for each layer.
pub fn play(
    start: &Packed,
    setup: Setup<'_>,
    width: usize,
    budget: Budget<'_>,
    mut pupil: Option<impl FnMut(Lesson)>,
) -> usize {
    let mut beam = Beam::new(start, setup, budget);
    let mut survey = Survey::new(start.size(), setup.nlimit);
    while beam.record().0 > 0 && beam.width() > 0 && beam.depth() < beam.record().1.len() + PATIENCE
    {
        let (parents, unmade) = (beam.survivors().to_vec(), beam.unmade());
        if beam.advance(width).is_err() {
            break;
        }
        if let Some(pupil) = &mut pupil {
            let study = Study { beam: &beam, parents: &parents, survey: &mut survey };
            let (tried, samples) = setup.instructions.run(study);
            let (inputs, scores): (Vec<_>, _) = tried.into_iter().unzip();
            let weights = setup.model.row(start.size(), unmade).guess;
            let guesses = inputs
                .iter()
                .map(|inputs| inputs.iter().zip(&weights).map(|(a, b)| a * b).sum())
                .collect();
            pupil(Lesson {
                phase: between(&phases(start.size()), unmade as f32),
                inputs,
                guesses,
                scores,
                samples,
            });
        }
    }
    beam.depth() + FORFEIT * beam.record().0
}

/// Works out again the inputs that the beam used and threw away.
struct Study<'a> {
    beam: &'a Beam<'a>,
    parents: &'a [Child],
    survey: &'a mut Survey,
}

impl Kernel for Study<'_> {
    type Output = (Vec<([f32; guess_at::END], f32)>, Vec<Features>);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let mut children: Vec<&Child> = self.beam.children().collect();
        children.sort_unstable_by_key(|child| child.hash);
        let mut samples = Vec::new();
        for child in children.iter().take(SAMPLES) {
            let board =
                self.beam.parent(child.parent as usize).after(child.spin, Instructions::Fastest);
            samples.push(self.survey.scan::<V>(&board, child.spin));
        }
        children.sort_by_key(|child| child.parent);
        let mut tried = Vec::with_capacity(children.len());
        for family in children.chunk_by(|a, b| a.parent == b.parent) {
            let rank = family[0].parent as usize;
            let (board, parent) = (self.beam.parent(rank), self.parents[rank]);
            let features = self.survey.scan_prospects::<V>(board, parent.spin);
            let preview = Preview::new::<V>(board, self.survey, parent.spin);
            for child in family {
                let mut inputs = [0.0; guess_at::END];
                inputs[guess_at::LEAD] = parent.score - self.parents[0].score;
                inputs[guess_at::PARENT..guess_at::TRAITS].copy_from_slice(features.prospects());
                inputs[guess_at::TRAITS..guess_at::RELIEF]
                    .copy_from_slice(&preview.traits(child.spin).map(|value| value as f32));
                inputs[guess_at::RELIEF] = preview.relief::<V>(child.spin) as f32;
                inputs[guess_at::SIDE + usize::from(child.spin.n)] = 1.0;
                tried.push((inputs, child.score));
            }
        }
        (tried, samples)
    }
}
