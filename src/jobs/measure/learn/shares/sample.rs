//! Which labels are a fair sample of the blank rows.

use crate::base::statistics::{Z, two_sided_p};
use crate::jobs::measure::learn::Role;
use crate::jobs::measure::learn::task::ENOUGH_CHECKS;

/// The chance of rejecting a sample that really is random.
const RISK: f64 = 0.02;

/// A weighted mean and variance, kept as sums.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    weight: f64,
    squared_weight: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64, weight: f64) {
        self.weight += weight;
        self.squared_weight += weight * weight;
        self.sum += weight * value;
        self.squares += weight * value * value;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.weight
    }

    pub fn variance(&self) -> f64 {
        (self.squares / self.weight - self.mean().powi(2)).max(0.0)
    }

    /// Kish's effective sample size.
    pub fn size(&self) -> f64 {
        self.weight * self.weight / self.squared_weight
    }
}

/// A row's features, other than its label.
#[derive(Clone)]
pub struct Traits {
    pub probabilities: Vec<f64>,
    /// The cosine to the nearest example.
    pub similarity: f64,
    pub bytes: usize,
}

/// The traits of many rows.
#[derive(Default)]
pub struct Profile {
    probabilities: Vec<Moments>,
    similarity: Moments,
    length: Moments,
}

impl Profile {
    pub fn add(&mut self, traits: &Traits) {
        self.probabilities
            .resize(traits.probabilities.len(), Moments::default());
        for (moments, probability) in self.probabilities.iter_mut().zip(&traits.probabilities) {
            moments.add(*probability, 1.0);
        }
        self.similarity.add(traits.similarity, 1.0);
        self.length.add((traits.bytes as f64).ln(), 1.0);
    }
}

/// Compares the rows that the user labelled with the blank ones.
#[derive(Default)]
pub struct Choice {
    /// For each category, its labels among the chosen rows.
    pub counts: Vec<f64>,
    pub chosen: Profile,
    pub blank: Profile,
}

/// A labelled row with its held-out prediction.
pub struct Sampled {
    pub role: Role,
    pub group: usize,
    pub classes: Vec<usize>,
    pub traits: Traits,
    /// A check is drawn among distinct texts, so it stands for all the rows that have its text.
    pub weight: f64,
}

impl Sampled {
    pub fn error(&self, category: usize) -> f64 {
        f64::from(self.classes.contains(&category)) - self.traits.probabilities[category]
    }
}

/// The random checks, plus the user's own labels if those rows resemble the blank ones.
pub fn fair_sample<'a>(labelled: &'a [Sampled], choice: &Choice) -> Vec<&'a Sampled> {
    let with_role = |role| {
        labelled
            .iter()
            .filter(|row| row.role == role)
            .collect::<Vec<_>>()
    };
    let (checks, own) = (with_role(Role::Check), with_role(Role::Fair));
    if checks.len() >= ENOUGH_CHECKS.min(own.len())
        || is_a_quota(choice.counts.clone())
        || differ(&choice.chosen, &choice.blank)
    {
        return checks;
    }
    [checks, own].concat()
}

/// How far below and above its estimate a category's share of the unseen rows may lie, if the person favoured or
/// shunned it when choosing rows to label. `predicted` is the unseen rows' mean probability.
///
/// No test sees a mild preference, so the range makes room for one. This is the 95% range of the adjusted count
/// (Forman, 2005), which needs only that a category's labelled texts are typical of it.
pub fn reach_of_bias(sample: &[&Sampled], category: usize, predicted: f64) -> [f64; 2] {
    /// Keeps the range useful where the model can hardly tell the category.
    const LEAST_SEPARATION: f64 = 0.2;
    let [mut all, mut members, mut others] = [Moments::default(); 3];
    for row in sample {
        let probability = row.traits.probabilities[category];
        all.add(probability, row.weight);
        if row.classes.contains(&category) {
            members.add(probability, row.weight);
        } else {
            others.add(probability, row.weight);
        }
    }
    let separation = (members.mean() - others.mean()).max(LEAST_SEPARATION);
    let shift = (predicted - all.mean()) * (1.0 / separation - 1.0);
    let within =
        (members.variance() * members.weight + others.variance() * others.weight) / all.weight;
    let margin = Z * (within / all.size()).sqrt() / separation;
    let chosen = sample.iter().filter(|row| row.role == Role::Fair).count();
    [shift - margin, shift + margin].map(|end| end * chosen as f64 / sample.len() as f64)
}

/// Whether the counts are too even to be chance, as with ten of each.
fn is_a_quota(mut counts: Vec<f64>) -> bool {
    counts.retain(|count| *count > 0.0);
    // Rare categories may fall short of a quota that the others reach.
    let most = counts.iter().copied().fold(0.0, f64::max);
    let at_the_most = counts.iter().filter(|count| **count == most).count();
    if at_the_most >= 3 && 3 * at_the_most >= counts.len() {
        return true;
    }
    let (mean, freedom) = (
        counts.iter().sum::<f64>() / counts.len() as f64,
        counts.len() as f64 - 1.0,
    );
    let chi_square: f64 = counts
        .iter()
        .map(|count| (count - mean).powi(2) / mean)
        .sum();
    // Wilson and Hilferty's cube root makes the statistic nearly normal.
    let spread = 2.0 / (9.0 * freedom);
    let z = ((chi_square / freedom).cbrt() - 1.0 + spread) / spread.sqrt();
    freedom > 0.0 && (chi_square == 0.0 || z < 0.0 && two_sided_p(z) / 2.0 < RISK)
}

fn differ(chosen: &Profile, blank: &Profile) -> bool {
    let z = |chosen: &Moments, blank: &Moments| {
        let spread = chosen.variance().max(blank.variance()) + 1e-9;
        (chosen.mean() - blank.mean())
            / (spread * (1.0 / chosen.size() + 1.0 / blank.size())).sqrt()
    };
    let differs = |z: f64, tests: usize| two_sided_p(z) * (tests as f64) < RISK;
    let mut pairs = chosen.probabilities.iter().zip(&blank.probabilities);
    let has_other_mix =
        pairs.any(|(one, other)| differs(z(one, other), 2 * chosen.probabilities.len()));
    // One-sided, since held-out texts have fewer examples to be near.
    let has_other_topics = differs(z(&chosen.similarity, &blank.similarity).max(0.0), 2);
    has_other_mix || has_other_topics || differs(z(&chosen.length, &blank.length), 4)
}
