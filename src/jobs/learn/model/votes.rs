//! The signal of the texts around a text, most of which have no label.
//!
//! A text that is worded unlike every example often has close neighbours that are easier to place. So its nearest
//! texts vote: a labelled one for its class, and any other with the probabilities that the other signals give it.

use super::embedding::Space;
use super::{Reading, TrainingExample};
use crate::jobs::learn::fit::matrix::Matrix;
use crate::models::DIMENSIONS;
use crate::models::vectors::{self, add_scaled, normalise};

const VOTERS: usize = 10;
/// A vote counts as the cosine to this power, so a text with no close neighbour is left to the other signals.
const CLOSENESS_POWER: i32 = 4;
/// What every class starts with, which keeps a few faint votes from mattering.
const HEAD_START: f32 = 0.1;
/// From this cosine on, a voter is the text itself.
const SAME_TEXT: f32 = 0.9999;
/// Texts compared with all the voters at once.
const BLOCK: usize = 256;

pub struct NeighbourVotes {
    /// A row for each voter: its direction from the centre of the labelled texts.
    directions: Matrix,
    /// A row for each voter, and a column for each class.
    votes: Matrix,
}

impl NeighbourVotes {
    /// `opinions` has a row of probabilities for each of `unlabelled`.
    pub fn new(
        training_set: &[TrainingExample],
        unlabelled: &[&Reading],
        opinions: Matrix,
        space: &Space,
    ) -> Self {
        let mut voters = unlabelled.to_vec();
        let mut votes = opinions;
        for example in training_set {
            let mut vote = vec![0.0; votes.columns];
            vote[example.class] = 1.0;
            votes.values.extend(vote);
            voters.push(example.reading);
        }
        Self {
            directions: directions(&voters, space),
            votes,
        }
    }

    /// The log of the votes that each class gets for each text.
    pub fn scores(&self, space: &Space, readings: &[&Reading]) -> Matrix {
        let mut scores = Matrix::zeros(0, self.votes.columns);
        for block in readings.chunks(BLOCK) {
            let texts = directions(block, space);
            let cosines = texts.view().times(self.directions.view().transposed());
            for row in cosines.rows() {
                scores.values.extend(self.tally(row).map(f32::ln));
            }
        }
        scores
    }

    fn tally(&self, cosines: &[f32]) -> impl Iterator<Item = f32> {
        let mut tally = vec![HEAD_START; self.votes.columns];
        for (voter, cosine) in nearest(cosines) {
            let weight = cosine.powi(CLOSENESS_POWER);
            add_scaled(&mut tally, weight, self.votes.row(voter));
        }
        tally.into_iter()
    }
}

fn directions(readings: &[&Reading], space: &Space) -> Matrix {
    let mut directions = Matrix::from_rows(readings.iter().map(|text| &text.embedding), DIMENSIONS);
    for row in directions.rows_mut() {
        add_scaled(row, -1.0, space.centre());
        normalise(row);
    }
    directions
}

/// The closest voters with their cosines. A text never votes for itself, since a held-out label could not either.
fn nearest(cosines: &[f32]) -> Vec<(usize, f32)> {
    let voters = cosines.iter().copied().enumerate();
    vectors::nearest(
        voters.filter(|(_, cosine)| *cosine > 0.0 && *cosine < SAME_TEXT),
        VOTERS,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_vote_but_neither_the_text_itself_nor_its_opposites() {
        assert_eq!(nearest(&[0.2, 1.0, -0.9, 0.7]), [(3, 0.7), (0, 0.2)]);

        let rising: Vec<_> = (1..=50).map(|step| step as f32 / 100.0).collect();
        let voters: Vec<_> = nearest(&rising).iter().map(|voter| voter.0).collect();
        assert_eq!(voters, (40..50).rev().collect::<Vec<_>>());
    }
}
