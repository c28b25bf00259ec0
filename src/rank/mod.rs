//! Orders files, lines or records: a BM25 shortlist, then the judge.

mod bm25;
mod excerpt;
mod files;
pub mod terms;

pub use files::shortlist_files;

use crate::system_one::Json;
use bm25::Query;
use serde::Serialize;

/// Something to rank: an excerpt of a file, a line or a record.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub start_line: u64,
    pub end_line: u64,
    /// The judge's, unless it was not asked or did not answer.
    pub probability: Option<f64>,
    pub bm25: f64,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Json>,
    #[serde(skip)]
    pub is_excerpt: bool,
}

impl Candidate {
    pub fn line(path: Option<String>, line: u64, text: String, input: Option<Json>) -> Self {
        Self {
            path,
            start_line: line,
            end_line: line,
            probability: None,
            bm25: 0.0,
            text,
            input,
            is_excerpt: false,
        }
    }

    /// What the judge reads.
    pub fn item(&self) -> String {
        match &self.path {
            Some(path) if self.is_excerpt => format!("{path}\n\n{}", self.text),
            _ => self.text.clone(),
        }
    }
}

/// Candidates, best first.
#[derive(Debug, Default)]
pub struct Ranking {
    pub results: Vec<Candidate>,
    /// How many there were before the shortlist.
    pub considered: usize,
    pub judged: bool,
    /// Whether something that should have been judged was not.
    pub incomplete: bool,
    pub notes: Vec<String>,
}

impl Ranking {
    fn new(results: Vec<Candidate>, considered: usize, notes: Vec<String>) -> Self {
        Self {
            results,
            considered,
            notes,
            ..Self::default()
        }
    }

    pub fn of_texts(query: &str, candidates: Vec<Candidate>, shortlist: usize) -> Self {
        let query = Query::new(query);
        let counts: Vec<_> = candidates
            .iter()
            .map(|candidate| query.count(candidate.text.as_bytes()))
            .collect();
        let best = query.weigh(counts.iter()).best(counts.iter(), shortlist);
        let results = best.into_iter().map(|(index, bm25)| Candidate {
            bm25,
            ..candidates[index].clone()
        });
        Self::new(results.collect(), candidates.len(), Vec::new())
    }

    /// Says how the candidates that are about to be judged were chosen, if some were not.
    pub fn note_shortlist(&mut self) {
        let (judged, considered) = (self.results.len(), self.considered);
        if judged == considered {
            return;
        }
        let matched = self
            .results
            .iter()
            .filter(|candidate| candidate.bm25 > 0.0)
            .count();
        let chosen = match matched {
            0 => {
                format!("no word of the query matched, so only the first {judged} of {considered}")
            }
            _ if matched < judged => format!(
                "the {matched} of {considered} that share a word with the query, and the first {} others,",
                judged - matched
            ),
            _ => format!("the best {judged} of {considered} by BM25"),
        };
        self.notes.push(format!(
            "{chosen} are judged; a larger shortlist judges more"
        ));
    }

    /// Sorts by the judge's probabilities, one for each result. Those without one come last.
    pub fn reorder(&mut self, probabilities: impl Iterator<Item = Option<f64>>) {
        for (candidate, probability) in self.results.iter_mut().zip(probabilities) {
            candidate.probability = probability;
        }
        // Stable, since ties are common and BM25 breaks them.
        let key = |candidate: &Candidate| candidate.probability.unwrap_or(-1.0);
        self.results
            .sort_by(|left, right| key(right).total_cmp(&key(left)));
        self.judged = true;
    }

    pub fn fall_short(&mut self, note: String) {
        self.incomplete = true;
        self.notes.push(note);
    }
}
