//! Orders files, lines or records: a BM25 shortlist, then the judge.

mod bm25;
mod excerpt;
mod files;
mod terms;

pub use files::shortlist_files;

use crate::error::{Error, Fault, Result};
use crate::judge::ItemJudge;
use crate::run::{Ending, Engine, Event, Flow};
use crate::system_one::Json;
use crate::words;
use bm25::Query;
use serde::Serialize;
use std::sync::Arc;

pub const DEFAULT_TOP: usize = 10;
pub const DEFAULT_SHORTLIST: usize = 50;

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

    /// Reorders by the judge's probabilities. If the service fails, the BM25 order stands, a note says so,
    /// and the failure is given back.
    pub fn judge(
        &mut self,
        engine: &Engine,
        judge: Arc<ItemJudge>,
        mut on_progress: impl FnMut(u64),
    ) -> Result<Option<Error>> {
        if self.considered > self.results.len() {
            self.notes.push(format!(
                "the best {} of {} by BM25 are judged; a larger shortlist judges more",
                self.results.len(),
                self.considered
            ));
        }
        let items: Vec<_> = self
            .results
            .iter()
            .map(Candidate::item)
            .enumerate()
            .map(Ok)
            .collect();
        let (mut probabilities, mut errors, mut done) = (vec![None; items.len()], Vec::new(), 0);
        let work = move |(_, item): &(usize, String)| judge.clone().ask(item.clone());
        let ending = engine.run(
            items.into_iter(),
            |_| 0,
            work,
            |event| {
                if let Event::Item((index, _), result) = event {
                    result.map_or_else(
                        |error| errors.push(error),
                        |probability| probabilities[index] = Some(probability),
                    );
                    done += 1;
                }
                on_progress(done);
                Ok(Flow::Continue)
            },
        );
        let outage = errors
            .iter()
            .find(|error| error.kind.suggests_outage() || errors.len() == probabilities.len());
        match (ending, outage.cloned()) {
            (Ending::Stopped(error), _)
                if matches!(
                    error.kind.fault(),
                    Fault::Local | Fault::Account | Fault::Interrupted
                ) =>
            {
                return Err(error);
            }
            (Ending::Stopped(error), _) | (_, Some(error)) => {
                self.fall_short(format!(
                    "this is the BM25 order, because the judge failed: {error}"
                ));
                return Ok(Some(error));
            }
            _ => {
                self.results
                    .iter_mut()
                    .zip(probabilities)
                    .for_each(|(candidate, probability)| candidate.probability = probability);
                // Stable, since ties are common and BM25 breaks them.
                self.results.sort_by(|left, right| {
                    right
                        .probability
                        .unwrap_or(-1.0)
                        .total_cmp(&left.probability.unwrap_or(-1.0))
                });
                self.judged = true;
                if let Some(error) = errors.first() {
                    self.fall_short(format!(
                        "{} could not be judged, and came last: {error}",
                        words::count(errors.len(), "candidate")
                    ));
                }
            }
        }
        Ok(errors.into_iter().next())
    }

    pub fn fall_short(&mut self, note: String) {
        self.incomplete = true;
        self.notes.push(note);
    }
}

pub fn check_query(query: &str) -> Result<()> {
    if query.trim().is_empty() {
        Err(Error::usage("the query is empty").hint("say what to look for"))
    } else {
        Ok(())
    }
}
