//! A ranking as JSON, as bare values, and for a person.

use super::command::Ranked;
use super::{Candidate, Ranking};
use crate::base::output::{Terminal, Tone, text};
use crate::data::records::LeftOut;
use crate::question::system_one::Usage;

#[derive(serde::Serialize)]
pub struct RankingJson<'a> {
    results: &'a [Candidate],
    /// `model` if the judge answered, and otherwise `semantic` or `lexical`.
    order: &'static str,
    considered: usize,
    complete: bool,
    model: Option<&'a str>,
    provider: Option<&'a str>,
    usage: Usage,
    notes: &'a [String],
    left_out: &'a [LeftOut],
}

impl<'a> RankingJson<'a> {
    pub fn new(ranked: &'a Ranked) -> Self {
        let Ranked { ranking, tally, .. } = ranked;
        Self {
            results: &ranking.results,
            order: order(ranking),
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
            left_out: &ranking.left_out,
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

fn order(ranking: &Ranking) -> &'static str {
    if ranking.judged {
        "model"
    } else if ranking.read_for_meaning > 0 {
        "semantic"
    } else {
        "lexical"
    }
}

/// Each result with the number that it is ordered by.
pub fn table(ranking: &Ranking, terminal: &Terminal) -> String {
    let entry = |candidate: &Candidate| {
        let score = match candidate.score.or(candidate.probability) {
            Some(score) => format!(
                "{score:.2} {}",
                terminal.paint(Tone::Accent, &text::bar(score, 10))
            ),
            None if ranking.judged => terminal.paint(Tone::Bad, "unjudged"),
            None => format!("BM25 {:5.2}", candidate.bm25),
        };
        let mut place = candidate.start_line.to_string();
        if let Some(path) = &candidate.path {
            place = format!("{}:{place}", text::one_line(path));
        }
        if candidate.is_excerpt {
            let place = terminal.paint(Tone::Strong, &format!("{place}-{}", candidate.end_line));
            format!(
                "{score}  {place}\n{}\n",
                numbered_lines(candidate, terminal)
            )
        } else {
            let place = terminal.paint(Tone::Quiet, &place);
            format!("{score}  {place}  {}\n", text::one_line(&candidate.text))
        }
    };
    ranking.results.iter().map(entry).collect()
}

fn numbered_lines(excerpt: &Candidate, terminal: &Terminal) -> String {
    let mut lines = String::new();
    for (line, number) in excerpt.text.lines().zip(excerpt.start_line..) {
        let number = terminal.paint(Tone::Quiet, &format!("{number:>6}"));
        lines += &format!(
            "{number} {}\n",
            text::without_runner_commands(&text::inert(line))
        );
    }
    lines
}
