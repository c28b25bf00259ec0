//! Orders files, lines or records: a shortlist, then the judge.
//!
//! The shortlist comes from `bm25` over `terms`, and may also draw on the encoder's `meaning`. Of `files`, only an
//! `excerpt` is judged. A strong judge's answers decide the order, and a small one's go into a `blend`.

mod blend;
mod bm25;
pub mod command;
mod excerpt;
mod files;
mod input;
mod meaning;
pub mod output;
mod survey;

pub use blend::Blend;
pub use files::Tree;
pub use input::read_texts;
pub use meaning::Meaning;

use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::statistics::rounded;
use crate::data::records::{Globs, LeftOut};
use bm25::Query;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Something to rank: an excerpt of a file, a line or a record.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub start_line: u64,
    pub end_line: u64,
    /// The judge's probability, if it answered.
    pub probability: Option<f64>,
    /// Whether the judge is sure of that, if it says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sure: Option<bool>,
    pub bm25: f64,
    /// Its cosine with the query, if the encoder read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
    /// What it is ordered by, if that is a [`Blend`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Json>,
    #[serde(skip)]
    pub is_excerpt: bool,
    /// `bm25` as a share of the most that the query could score.
    coverage: f64,
}

impl Candidate {
    pub fn line(path: Option<String>, line: u64, text: String, input: Option<Json>) -> Self {
        Self {
            path,
            start_line: line,
            end_line: line,
            probability: None,
            sure: None,
            bm25: 0.0,
            similarity: None,
            score: None,
            text,
            input,
            is_excerpt: false,
            coverage: 0.0,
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
    /// How many of those the encoder read.
    pub read_for_meaning: usize,
    pub judged: bool,
    /// Whether something that should have been judged was not.
    pub incomplete: bool,
    pub notes: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

/// BM25's best files under `roots`, each as an excerpt under the name that `label` gives its path.
pub fn shortlist_files(
    query: &str,
    roots: &[PathBuf],
    size: usize,
    label: impl Fn(&Path) -> String,
) -> Result<Ranking> {
    Ok(Tree::survey(query, roots, &Globs::default(), None, &label)?.shortlist(size))
}

/// Lines or records in BM25's order.
pub struct Texts {
    candidates: Vec<Candidate>,
}

impl Texts {
    pub fn new(query: &str, mut candidates: Vec<Candidate>) -> Self {
        let query = Query::new(query);
        let count = |candidate: &Candidate| query.count(candidate.text.as_bytes());
        let counts: Vec<_> = candidates.iter().map(count).collect();
        let weights = query.weigh(counts.iter());
        for (candidate, counts) in candidates.iter_mut().zip(&counts) {
            candidate.bm25 = weights.score(counts);
            candidate.coverage = weights.coverage(candidate.bm25);
        }
        candidates.sort_by(|left, right| right.bm25.total_cmp(&left.bm25));
        Self { candidates }
    }

    pub fn shortlist(&self, size: usize) -> Ranking {
        Ranking {
            results: self.candidates.iter().take(size).cloned().collect(),
            considered: self.candidates.len(),
            ..Ranking::default()
        }
    }

    pub fn shortlist_with(&self, meaning: &Meaning, size: usize) -> Result<Ranking> {
        let documents = self
            .candidates
            .iter()
            .map(|candidate| vec![candidate.text.clone()]);
        let closest = meaning.read(documents, size)?;
        let matched = self
            .candidates
            .partition_point(|candidate| candidate.bm25 > 0.0);
        let candidate = |place: usize| Candidate {
            similarity: Some(closest[place].similarity),
            ..self.candidates[place].clone()
        };
        let chosen = meaning::take_turns(&closest, matched, size);
        Ok(Ranking {
            results: chosen.into_iter().map(candidate).collect(),
            considered: self.candidates.len(),
            read_for_meaning: closest.len(),
            ..Ranking::default()
        })
    }
}

impl Ranking {
    /// BM25's best texts.
    pub fn of_texts(query: &str, candidates: Vec<Candidate>, size: usize) -> Self {
        Texts::new(query, candidates).shortlist(size)
    }

    /// Notes how the shortlist was chosen, if it omits any candidates.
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
        let (by_meaning, more) = (
            "; --semantic also looks by meaning",
            "a larger shortlist judges more",
        );
        let note = if self.read_for_meaning > 0 {
            format!("the best {judged} of {considered} by words and meaning are judged; {more}")
        } else if matched == 0 {
            format!(
                "no word of the query matched, so only the first {judged} of {considered} are judged; {more}{by_meaning}"
            )
        } else if matched < judged {
            let others = judged - matched;
            format!(
                "the {matched} of {considered} that share a word with the query, and the first {others} others, \
                 are judged; {more}{by_meaning}"
            )
        } else {
            format!("the best {judged} of {considered} by BM25 are judged; {more}")
        };
        self.notes.push(note);
    }

    /// Sorts by the judge's probabilities. Those without one come last, and ties keep their order.
    pub fn sort_by_probability(&mut self) {
        for candidate in &mut self.results {
            candidate.score = None;
        }
        self.sort_by(|candidate| candidate.probability);
    }

    /// Sorts by all that is known of each candidate so far.
    pub fn sort_by_blend(&mut self, blend: Blend) {
        for candidate in &mut self.results {
            candidate.score = Some(blend.score(candidate));
        }
        self.sort_by(|candidate| candidate.score);
    }

    fn sort_by(&mut self, key: impl Fn(&Candidate) -> Option<f64>) {
        let key = |candidate: &Candidate| key(candidate).unwrap_or(-1.0);
        self.results
            .sort_by(|left, right| key(right).total_cmp(&key(left)));
    }

    /// Adds a note and marks the ranking incomplete, which sets the exit code.
    pub fn fall_short(&mut self, note: String) {
        self.incomplete = true;
        self.notes.push(note);
    }
}
