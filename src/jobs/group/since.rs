//! Which of a log's patterns are new, or much more frequent than in an earlier log.

use super::Entry;

const TIMES_AS_FREQUENT: f64 = 3.0;
/// Counts vary by chance, by about their square root.
const DEVIATIONS: f64 = 4.0;

/// The positions of the entries that are news.
pub fn news(entries: &[Entry]) -> Vec<usize> {
    let scale = usual_growth(entries);
    let is_news = |position: &usize| {
        let (count, earlier) = counts(&entries[*position]);
        let expected = earlier * scale;
        let chance = DEVIATIONS * (expected * (1.0 + scale)).sqrt();
        earlier == 0.0 || count >= (TIMES_AS_FREQUENT * expected).max(expected + chance)
    };
    (0..entries.len()).filter(is_news).collect()
}

fn counts(entry: &Entry) -> (f64, f64) {
    let earlier = entry.pattern.as_ref().map_or(0, |pattern| pattern.earlier);
    (entry.count as f64, earlier as f64)
}

/// How much longer this log is, by the median pattern. The ratio of all lines would rise with the very flood that is
/// sought.
fn usual_growth(entries: &[Entry]) -> f64 {
    let shared = entries
        .iter()
        .map(counts)
        .filter(|(_, earlier)| *earlier > 0.0);
    // A rare pattern says little.
    let weighed = shared.map(|(count, earlier)| (count / earlier, count.min(earlier).ln_1p()));
    let mut ratios: Vec<_> = weighed.collect();
    ratios.sort_by(|left, right| left.0.total_cmp(&right.0));
    let mut left = ratios.iter().map(|(_, weight)| weight).sum::<f64>() / 2.0;
    let median = ratios.iter().find(|(_, weight)| {
        left -= weight;
        left <= 1e-9
    });
    median.map_or(1.0, |(ratio, _)| *ratio)
}
