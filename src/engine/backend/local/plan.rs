//! What the entailment model reads for one question, and how its verdicts become one for each statement.

use super::blend::CATCH_ALL_LOGIT;
use super::passages;
use crate::models::network::Sequence;

const CLS: u32 = 1;
const SEP: u32 = 2;
/// `CLS` before the excerpt, and `SEP` after it and after the statement.
pub const MARKER_TOKENS: usize = 3;

pub type Tokens = Vec<u32>;

/// Wraps one text as a sequence, cut to the length that the skill classifier needs.
pub fn alone(tokens: &[u32]) -> Sequence {
    const LONGEST: usize = 126;
    [&[CLS], &tokens[..tokens.len().min(LONGEST)], &[SEP]].concat()
}

/// Each statement is tested against each excerpt.
pub struct Plan {
    pub excerpts: Vec<Tokens>,
    pub statements: Vec<Tokens>,
    /// How many times the list of statements is repeated in other words. Their log-odds are averaged.
    pub wordings: usize,
    pub pooling: Pooling,
    /// Present if the encoder ranked the options.
    pub prior: Option<Prior>,
}

/// How a statement's verdicts on the excerpts are joined.
pub enum Pooling {
    /// It holds if any excerpt entails it.
    Best,
    /// Each excerpt that entails it votes for it, with this weight.
    Votes(Vec<f64>),
}

/// The encoder's ranking of a choice's options.
pub struct Prior {
    /// The option that each of the plan's statements is for.
    pub read: Vec<usize>,
    /// Log-odds to add, for every option.
    pub bonus: Vec<f64>,
}

/// Scales up the log of the vote counts, which differ less than odds do.
const VOTE_SHARPNESS: f64 = 5.0;

impl Plan {
    pub fn sequence_count(&self) -> usize {
        self.statements.len() * self.excerpts.len()
    }

    pub fn token_count(&self) -> usize {
        let total = |parts: &[Tokens]| parts.iter().map(Vec::len).sum::<usize>();
        total(&self.excerpts) * self.statements.len()
            + total(&self.statements) * self.excerpts.len()
            + MARKER_TOKENS * self.sequence_count()
    }

    /// All the excerpts for the first statement, then for the second, and so on.
    pub fn sequences(&self) -> impl Iterator<Item = Sequence> {
        self.statements.iter().flat_map(|statement| {
            let pair =
                |excerpt: &Tokens| [&[CLS], &excerpt[..], &[SEP], statement, &[SEP]].concat();
            self.excerpts.iter().map(pair)
        })
    }

    /// The excerpts that the reader should see: all that a choice was given, or else the one that best entails a statement.
    pub fn telling_excerpts(&self, verdicts: &[f32]) -> &[Tokens] {
        if matches!(self.pooling, Pooling::Votes(_)) {
            return &self.excerpts;
        }
        let best =
            (0..verdicts.len()).max_by(|left, right| verdicts[*left].total_cmp(&verdicts[*right]));
        let excerpt = best.unwrap_or(0) % self.excerpts.len();
        &self.excerpts[excerpt..=excerpt]
    }

    /// The log-odds of each of the question's statements, read or not, from those of the sequences.
    pub fn log_odds(&self, verdicts: &[f32]) -> Vec<f64> {
        let by_statement = verdicts.chunks(self.excerpts.len());
        let (mut log_odds, sharpness): (Vec<f64>, _) = match &self.pooling {
            Pooling::Best => (by_statement.map(passages::pool).collect(), 1.0),
            Pooling::Votes(weights) => {
                let count = |verdicts| count_votes(verdicts, weights).ln();
                (by_statement.map(count).collect(), VOTE_SHARPNESS)
            }
        };
        log_odds = self.across_wordings(&log_odds);
        if let Some(prior) = &self.prior {
            log_odds = prior.apply(&log_odds);
        }
        // Scaled around the catch-all, so that this changes how sure a choice is and never what is chosen.
        if sharpness != 1.0 {
            for value in &mut log_odds {
                *value = CATCH_ALL_LOGIT + sharpness * (*value - CATCH_ALL_LOGIT);
            }
        }
        log_odds
    }

    fn across_wordings(&self, log_odds: &[f64]) -> Vec<f64> {
        let count = log_odds.len() / self.wordings;
        let total = |statement: usize| log_odds[statement..].iter().step_by(count).sum::<f64>();
        (0..count)
            .map(|statement| total(statement) / self.wordings as f64)
            .collect()
    }
}

fn count_votes(verdicts: &[f32], weights: &[f64]) -> f64 {
    let vote = |(&verdict, weight): (&f32, &f64)| weight / (1.0 + f64::from(-verdict).exp());
    verdicts.iter().zip(weights).map(vote).sum()
}

impl Prior {
    /// Log-odds for every option. An unread option starts from the lowest measured value.
    fn apply(&self, measured: &[f64]) -> Vec<f64> {
        let highest = |values: &[f64]| values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let worst = measured.iter().copied().fold(f64::INFINITY, f64::min);
        let mut log_odds: Vec<f64> = self.bonus.iter().map(|bonus| worst + bonus).collect();
        for (&option, measured) in self.read.iter().zip(measured) {
            log_odds[option] = measured + self.bonus[option];
        }
        // The encoder ranks options but cannot tell whether any fits, so keep the maximum at its measured value.
        let shift = highest(measured) - highest(&log_odds);
        log_odds.iter().map(|value| value + shift).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(excerpts: usize, pooling: Pooling, prior: Option<Prior>) -> Plan {
        Plan {
            excerpts: vec![vec![7; 5]; excerpts],
            statements: vec![vec![8], vec![9, 9]],
            wordings: 1,
            pooling,
            prior,
        }
    }

    #[test]
    fn the_count_of_tokens_is_that_of_the_sequences() {
        let plan = plan(3, Pooling::Best, None);
        assert_eq!(plan.token_count(), plan.sequences().flatten().count());
    }

    #[test]
    fn many_passages_outvote_one_that_is_surer() {
        let verdicts = [9.0, -9.0, -9.0, 3.0, 3.0, -9.0];
        let best = plan(3, Pooling::Best, None).log_odds(&verdicts);
        let votes = plan(3, Pooling::Votes(vec![1.0; 3]), None).log_odds(&verdicts);
        assert!(best[0] > best[1] && votes[0] < votes[1]);
        assert!(
            votes[0] > CATCH_ALL_LOGIT,
            "one passage is enough to beat a catch-all"
        );
    }

    #[test]
    fn the_encoder_breaks_a_near_tie_but_lifts_nothing_over_a_catch_all() {
        let prior = Prior {
            read: vec![2, 0],
            bonus: vec![6.0, 5.0, 9.0],
        };
        let log_odds = plan(1, Pooling::Best, Some(prior)).log_odds(&[-4.0, -3.0]);
        assert!(log_odds[2] > log_odds[0] && log_odds[0] > log_odds[1]);
        assert!(log_odds[2] < CATCH_ALL_LOGIT);
    }
}
