//! Statistics, each in O(n log n). An undefined result is `None`.

use serde::Serialize;

const BINS: usize = 10;
/// The standard errors on each side of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// A predicted probability, and whether it came true.
pub type Trial = (f64, bool);

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

/// `part` as a share of `whole`.
pub fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// The 95% Wilson interval.
pub fn interval(right: usize, total: usize) -> Option<[f64; 2]> {
    let (share, total) = (right as f64 / total as f64, total as f64);
    let centre = share + Z * Z / (2.0 * total);
    let half = Z * (share * (1.0 - share) / total + Z * Z / (4.0 * total * total)).sqrt();
    (total > 0.0).then(|| {
        [centre - half, centre + half].map(|bound| (bound / (1.0 + Z * Z / total)).clamp(0.0, 1.0))
    })
}

/// The standard error of the difference between two shares, if their true values are equal.
pub fn pooled_error(shares: [f64; 2], totals: [f64; 2]) -> f64 {
    let pooled = (shares[0] * totals[0] + shares[1] * totals[1]) / (totals[0] + totals[1]);
    (pooled * (1.0 - pooled) * (1.0 / totals[0] + 1.0 / totals[1])).sqrt()
}

/// The chance of a normal value at least `z` standard errors from its mean, on either side.
pub fn two_sided_p(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

/// The chance of `least` hits or more among `trials`, if each is a hit with probability `share`.
pub fn binomial_tail(least: usize, trials: usize, share: f64) -> f64 {
    if least == 0 || least > trials {
        return f64::from(least == 0);
    }
    // The sum runs away from the mean, where its terms shrink.
    if (least as f64) < trials as f64 * share {
        return 1.0 - binomial_tail(trials - least + 1, trials, 1.0 - share);
    }
    let log_factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
    let misses = trials - least;
    let log_ways = log_factorial(trials) - log_factorial(least) - log_factorial(misses);
    let log_misses = if misses > 0 {
        misses as f64 * (-share).ln_1p()
    } else {
        0.0
    };
    let mut term = (log_ways + least as f64 * share.ln() + log_misses).exp();
    let mut chance = term;
    for count in least..trials {
        term *= (trials - count) as f64 / (count + 1) as f64 * share / (1.0 - share);
        chance += term;
        if term <= chance * 1e-12 {
            break;
        }
    }
    chance
}

/// The trials at each distinct probability, lowest first.
#[derive(Clone, Copy)]
pub struct Group {
    pub value: f64,
    pub total: usize,
    pub hits: usize,
}

pub fn groups(trials: impl Iterator<Item = Trial>) -> Vec<Group> {
    let mut trials: Vec<_> = trials.collect();
    trials.sort_unstable_by(|left, right| left.0.total_cmp(&right.0));
    let group = |same: &[Trial]| Group {
        value: same[0].0,
        total: same.len(),
        hits: same.iter().filter(|trial| trial.1).count(),
    };
    trials
        .chunk_by(|left, right| left.0 == right.0)
        .map(group)
        .collect()
}

/// The chance that a hit outscores a miss, with ties as halves.
pub fn auc(trials: impl Iterator<Item = Trial>) -> Option<f64> {
    let (mut hits, mut misses, mut wins) = (0.0, 0.0, 0.0);
    for group in groups(trials) {
        let (group_hits, group_misses) = (group.hits as f64, (group.total - group.hits) as f64);
        wins += group_hits * (misses + group_misses / 2.0);
        hits += group_hits;
        misses += group_misses;
    }
    (hits * misses > 0.0).then(|| wins / (hits * misses))
}

fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_unstable_by(|left, right| values[*left].total_cmp(&values[*right]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|left, right| values[*left] == values[*right]) {
        tied.iter()
            .for_each(|index| ranks[*index] = below as f64 + (tied.len() - 1) as f64 / 2.0);
        below += tied.len();
    }
    ranks
}

/// Spearman's correlation. Ties share their mean rank.
pub fn rank_correlation(left: &[f64], right: &[f64]) -> Option<f64> {
    let (left, right, centre) = (ranks(left), ranks(right), (left.len() as f64 - 1.0) / 2.0);
    let product = |first: &[f64], second: &[f64]| {
        first
            .iter()
            .zip(second)
            .map(|(a, b)| (a - centre) * (b - centre))
            .sum::<f64>()
    };
    let scale = (product(&left, &left) * product(&right, &right)).sqrt();
    (scale > 0.0).then(|| product(&left, &right) / scale)
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bin {
    pub from: f64,
    pub to: f64,
    pub records: usize,
    pub predicted: f64,
    pub observed: f64,
}

/// Ten bins of equal width, each closed at its top. Empty ones are left out.
pub fn reliability(trials: impl Iterator<Item = Trial>) -> Vec<Bin> {
    let mut sums = [(0usize, 0.0, 0.0); BINS];
    for (probability, hit) in trials {
        let (count, predicted, observed) =
            &mut sums[((probability * BINS as f64 - 1e-9) as usize).min(BINS - 1)];
        *count += 1;
        *predicted += probability;
        *observed += f64::from(hit);
    }
    let bins = sums
        .into_iter()
        .enumerate()
        .filter(|(_, (records, ..))| *records > 0);
    let bin = |(index, (records, predicted, observed)): (usize, (usize, f64, f64))| Bin {
        from: index as f64 / BINS as f64,
        to: (index + 1) as f64 / BINS as f64,
        records,
        predicted: predicted / records as f64,
        observed: observed / records as f64,
    };
    bins.map(bin).collect()
}

pub fn calibration_error(bins: &[Bin]) -> Option<f64> {
    let total: usize = bins.iter().map(|bin| bin.records).sum();
    (total > 0).then(|| {
        bins.iter()
            .map(|bin| bin.records as f64 * (bin.predicted - bin.observed).abs())
            .sum::<f64>()
            / total as f64
    })
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct CoveragePoint {
    pub probability: f64,
    pub coverage: f64,
    pub precision: f64,
}

/// Precision against coverage, surest first, at about every tenth of the records.
pub fn coverage_curve(trials: impl Iterator<Item = Trial>) -> Vec<CoveragePoint> {
    let groups = groups(trials);
    let all: usize = groups.iter().map(|group| group.total).sum();
    let (mut points, mut total, mut hits) = (Vec::new(), 0, 0);
    for group in groups.iter().rev() {
        let tenth_before = total * BINS / all;
        total += group.total;
        hits += group.hits;
        if total * BINS / all > tenth_before {
            points.push(CoveragePoint {
                probability: group.value,
                coverage: total as f64 / all as f64,
                precision: hits as f64 / total as f64,
            });
        }
    }
    points
}

/// To the four decimals that are shown and stored.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}
