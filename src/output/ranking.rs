//! A ranking as JSON, as bare values, and for a person.

use super::{Terminal, Tone, text};
use crate::commands::rank::Ranked;
use crate::rank::{Candidate, Ranking};
use crate::system_one::Usage;

#[derive(serde::Serialize)]
pub struct RankingJson<'a> {
    results: &'a [Candidate],
    /// `model` or `lexical`.
    order: &'static str,
    considered: usize,
    complete: bool,
    model: Option<&'a str>,
    provider: Option<&'a str>,
    usage: Usage,
    notes: &'a [String],
}

impl<'a> RankingJson<'a> {
    pub fn new(ranked: &'a Ranked) -> Self {
        let Ranked { ranking, tally, .. } = ranked;
        Self {
            results: &ranking.results,
            order: if ranking.judged { "model" } else { "lexical" },
            considered: ranking.considered,
            complete: !ranking.incomplete,
            model: tally.models.last().map(String::as_str),
            provider: ranked.provider,
            usage: Usage {
                input_tokens: Some(tally.input_tokens),
                output_tokens: Some(tally.output_tokens),
                cost: tally.cost,
            },
            notes: &ranking.notes,
        }
    }
}

/// Paths, lines or records, one a line.
pub fn values(ranking: &Ranking, terminal: &Terminal) -> String {
    let value = |candidate: &Candidate| match (&candidate.path, &candidate.input) {
        (Some(path), _) if candidate.is_excerpt => terminal.data(path).into_owned() + "\n",
        (_, Some(input)) => text::json(input),
        _ => terminal.data(&candidate.text).into_owned() + "\n",
    };
    ranking.results.iter().map(value).collect()
}

pub fn table(ranking: &Ranking, terminal: &Terminal) -> String {
    let entry = |candidate: &Candidate| {
        let score = match candidate.probability {
            Some(probability) => {
                format!(
                    "{probability:.2} {}",
                    terminal.paint(Tone::Accent, &text::bar(probability, 10))
                )
            }
            None if ranking.judged => terminal.paint(Tone::Bad, "unjudged"),
            None => format!("BM25 {:5.2}", candidate.bm25),
        };
        let path = candidate
            .path
            .as_ref()
            .map(|path| text::one_line(path) + ":")
            .unwrap_or_default();
        if !candidate.is_excerpt {
            return format!(
                "{score}  {}  {}\n",
                terminal.paint(Tone::Quiet, &format!("{path}{}", candidate.start_line)),
                text::one_line(&candidate.text)
            );
        }
        let lines = candidate
            .text
            .lines()
            .zip(candidate.start_line..)
            .map(|(line, number)| {
                format!(
                    "{} {}\n",
                    terminal.paint(Tone::Quiet, &format!("{number:>6}")),
                    text::inert(line)
                )
            });
        let place = terminal.paint(
            Tone::Strong,
            &format!("{path}{}-{}", candidate.start_line, candidate.end_line),
        );
        format!("{score}  {place}\n{}\n", lines.collect::<String>())
    };
    ranking.results.iter().map(entry).collect()
}
