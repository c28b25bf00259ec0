//! The shortlist of a tree's files, each as an excerpt.

use super::bm25::{Query, Weights};
use super::meaning::{self, Meaning};
use super::survey::{self, Survey};
use super::{Candidate, Ranking, excerpt};
use crate::base::error::{Error, Result};
use crate::base::words;
use crate::data::records::{Converter, Globs, LeftOut, left_out};
use crate::data::secrets;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files under some roots, in BM25's order.
pub struct Tree<'a> {
    files: Vec<File>,
    converter: Option<Arc<Converter>>,
    query: Query,
    weights: Weights,
    label: &'a dyn Fn(&Path) -> String,
    left_out: Vec<LeftOut>,
    unreadable: Vec<Error>,
}

struct File {
    path: PathBuf,
    bm25: f64,
}

/// A file's current text. The survey keeps none, so shortlisted files are read again.
struct Contents {
    text: String,
    is_valid: bool,
}

impl File {
    fn read(&self, converter: Option<&Converter>) -> Result<Contents> {
        let mut bytes = Vec::new();
        survey::read(&self.path, converter, &mut bytes)?;
        Ok(Contents {
            is_valid: str::from_utf8(&bytes).is_ok(),
            // Mask the whole file, since an excerpt may omit the line that identifies a key.
            text: secrets::mask_keys(&String::from_utf8_lossy(&bytes)).into_owned(),
        })
    }
}

impl<'a> Tree<'a> {
    /// `label` gives the name that each path is shown under.
    pub fn survey(
        query: &str,
        roots: &[PathBuf],
        exclude: &Globs,
        converter: Option<Arc<Converter>>,
        label: &'a dyn Fn(&Path) -> String,
    ) -> Result<Self> {
        let query = Query::new(query);
        let survey = Survey::of(roots, exclude, converter.as_deref(), &query, label)?;
        let weights = query.weigh(survey.files.iter().map(|(_, counts)| counts));
        let score = |(path, counts)| File {
            path,
            bm25: weights.score(&counts),
        };
        let mut files: Vec<_> = survey.files.into_iter().map(score).collect();
        files.sort_by(|left, right| right.bm25.total_cmp(&left.bm25));
        Ok(Self {
            files,
            converter,
            query,
            weights,
            label,
            left_out: survey.left_out,
            unreadable: survey.unreadable,
        })
    }

    pub fn shortlist(&self, size: usize) -> Ranking {
        let mut ranking = self.empty_ranking();
        for file in self.files.iter().take(size) {
            self.add(&mut ranking, file, None, |text| self.best_window(text));
        }
        ranking
    }

    pub fn shortlist_with(&self, meaning: &Meaning, size: usize) -> Result<Ranking> {
        let matched = self.files.partition_point(|file| file.bm25 > 0.0);
        let share = meaning.share(self.files.len());
        // For BM25's best files, also read the best-matching window.
        let windows = |place: usize, text: &str| {
            let mut windows = excerpt::opening_windows(text, share);
            if place < matched.min(size) {
                windows.push(self.best_window(text));
            }
            windows
        };
        let passages = |(place, file): (usize, &File)| {
            // A file that has become unreadable is noted if it is chosen.
            let text = file
                .read(self.converter.as_deref())
                .map(|contents| contents.text)
                .unwrap_or_default();
            let name = file.path.file_name().unwrap_or_default().display();
            let passage = |window: Range<usize>| format!("{name}\n\n{}", &text[window]);
            windows(place, &text).into_iter().map(passage).collect()
        };
        let closest = meaning.read(self.files.iter().enumerate().map(passages), size)?;

        let mut ranking = self.empty_ranking();
        ranking.read_for_meaning = closest.len();
        for place in meaning::take_turns(&closest, matched, size) {
            let closest = closest[place];
            // Show the matching words for BM25's best files, and the closest passage for the rest.
            let window = |text: &str| match windows(place, text).get(closest.passage) {
                Some(window) if place >= matched.min(size.div_ceil(2)) => window.clone(),
                _ => self.best_window(text),
            };
            self.add(
                &mut ranking,
                &self.files[place],
                Some(closest.similarity),
                window,
            );
        }
        Ok(ranking)
    }

    fn empty_ranking(&self) -> Ranking {
        let mut ranking = Ranking {
            considered: self.files.len(),
            notes: Vec::from_iter(left_out::summary(&self.left_out)),
            left_out: self.left_out.clone(),
            ..Ranking::default()
        };
        if let Some(first) = self.unreadable.first() {
            let paths = words::count(self.unreadable.len(), "path");
            ranking.fall_short(format!("{paths} could not be read; the first: {first}"));
        }
        ranking
    }

    fn best_window(&self, text: &str) -> Range<usize> {
        excerpt::best_window(text, &self.query, &self.weights)
    }

    fn add(
        &self,
        ranking: &mut Ranking,
        file: &File,
        similarity: Option<f64>,
        window: impl Fn(&str) -> Range<usize>,
    ) {
        let name = (self.label)(&file.path);
        let Contents { text, is_valid } = match file.read(self.converter.as_deref()) {
            Ok(contents) => contents,
            Err(error) => return ranking.fall_short(error.message),
        };
        if !is_valid {
            ranking.notes.push(format!(
                "{name} is not valid UTF-8; its bad bytes are shown as \u{FFFD}"
            ));
        }
        let window = window(&text);
        let start_line = text[..window.start].matches('\n').count() as u64 + 1;
        let excerpt = &text[window];
        ranking.results.push(Candidate {
            end_line: start_line + (excerpt.lines().count() as u64).saturating_sub(1),
            bm25: file.bm25,
            coverage: self.weights.coverage(file.bm25),
            similarity,
            is_excerpt: true,
            ..Candidate::line(Some(name), start_line, excerpt.to_owned(), None)
        });
    }
}
