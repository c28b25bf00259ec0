//! BM25 for one query. A document is kept only as the counts of that query's terms.

use super::terms;

const SATURATION: f64 = 1.2;
const LENGTH_WEIGHT: f64 = 0.75;

pub(super) struct Query {
    terms: Vec<Vec<u8>>,
    /// By a word's first two letters, whether it could be a term. Most words are ruled out with no stemming.
    openings: Box<[bool; 1024]>,
}

#[derive(Default)]
pub(super) struct Counts {
    /// Terms that occur, each with its count.
    pub terms: Vec<(usize, u32)>,
    pub words: u32,
}

impl Counts {
    pub fn add(&mut self, term: usize, count: u32) {
        match self.terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, total)) => *total += count,
            None => self.terms.push((term, count)),
        }
    }
}

fn opening(word: &[u8]) -> usize {
    let letter = |index: usize| word.get(index).map_or(0, |byte| usize::from(byte & 31));
    letter(0) << 5 | letter(1)
}

impl Query {
    pub fn new(text: &str) -> Self {
        let mut words = Vec::new();
        terms::split(text.as_bytes(), |_, word| words.push(word.to_vec()));
        let all_stop_words = words.iter().all(|word| terms::is_stop_word(word));
        let (mut terms, mut openings) = (Vec::new(), Box::new([false; 1024]));
        for word in words
            .iter()
            .filter(|word| all_stop_words || !terms::is_stop_word(word))
        {
            let mut term = Vec::new();
            terms::stem(word, &mut term);
            openings[opening(&term)] = true;
            terms.push(term);
        }
        terms.sort();
        terms.dedup();
        Self { terms, openings }
    }

    /// Calls `hit` with the offset and term of each match, and gives the number of words.
    pub fn scan(&self, text: &[u8], mut hit: impl FnMut(usize, usize)) -> u32 {
        let (mut words, mut stem) = (0, Vec::new());
        terms::split(text, |offset, word| {
            words += 1;
            if self.openings[opening(word)] || !word.is_ascii() {
                terms::stem(word, &mut stem);
                if let Ok(term) = self.terms.binary_search(&stem) {
                    hit(offset, term);
                }
            }
        });
        words
    }

    pub fn count(&self, text: &[u8]) -> Counts {
        let mut counts = Counts::default();
        counts.words = self.scan(text, |_, term| counts.add(term, 1));
        counts
    }

    pub fn weigh<'a>(&self, documents: impl Iterator<Item = &'a Counts>) -> Weights {
        let (mut total, mut words, mut holding) = (0.0, 0.0, vec![0.0; self.terms.len()]);
        for counts in documents {
            total += 1.0;
            words += f64::from(counts.words);
            counts
                .terms
                .iter()
                .for_each(|(term, _)| holding[*term] += 1.0);
        }
        let rarity = holding
            .into_iter()
            .map(|holding: f64| ((total - holding + 0.5) / (holding + 0.5)).ln_1p())
            .collect();
        Weights {
            rarity,
            mean_words: (words / total).max(1.0),
        }
    }
}

pub(super) struct Weights {
    rarity: Vec<f64>,
    mean_words: f64,
}

impl Weights {
    /// The score of counts that are taken as they are, for windows of one size.
    pub fn score(&self, counts: &Counts, length_factor: f64) -> f64 {
        let term = |(term, count): &(usize, u32)| {
            self.rarity[*term] * f64::from(*count) * (SATURATION + 1.0)
                / (f64::from(*count) + SATURATION * length_factor)
        };
        counts
            .terms
            .iter()
            .map(term)
            .fold(0.0, |sum, score| sum + score)
    }

    /// The positions and scores of the best documents. Ties keep their order.
    pub fn best<'a>(
        &self,
        documents: impl Iterator<Item = &'a Counts>,
        count: usize,
    ) -> Vec<(usize, f64)> {
        let score = |counts: &Counts| {
            self.score(
                counts,
                1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * f64::from(counts.words) / self.mean_words,
            )
        };
        let mut scores: Vec<_> = documents
            .map(|counts| (score(counts) * 1e4).round() / 1e4)
            .enumerate()
            .collect();
        scores.sort_by(|left, right| right.1.total_cmp(&left.1));
        scores.truncate(count);
        scores
    }
}
