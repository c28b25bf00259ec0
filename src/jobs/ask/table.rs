//! One reply for a person: probability bars, the gate's comparisons and the verdict.

use crate::base::output::{Terminal, Tone, text};
use crate::engine::answer::Judged;
use crate::question::gate::{Check, Gate, values_of};
use crate::question::system_one::{Answer, Assessment, Question, Region};

pub fn render(judged: Judged, gate: Option<&Gate>, terminal: &Terminal) -> String {
    let decimals = gate.map_or(2, |gate| gate.decimals(&judged.reply.answers));
    let mut blocks = Vec::new();
    if let Some(description) = judged.description {
        blocks.push(terminal.paragraph(Tone::Quiet, description));
    }
    for (question, answer) in judged.answers() {
        let answer = answer.rounded(decimals);
        let heading = terminal.paragraph(Tone::Strong, &heading(question, &answer, decimals));
        blocks.push(heading + &bars(outcomes(question, &answer), decimals, terminal));
    }
    if let (Some(gate), Some(decision)) = (gate, judged.decision) {
        let detail = match &decision.reason {
            Some(reason) => terminal.paragraph(Tone::Doubt, reason),
            None => comparisons(gate, &judged.reply.answers, decimals, terminal),
        };
        let verdict = terminal.paint(decision.verdict.into(), decision.verdict.name());
        blocks.push(format!("{detail}verdict: {verdict}\n"));
    }
    if !judged.shortened.is_empty() {
        let note = format!("shortened: {}", judged.shortened.join(", "));
        blocks.push(terminal.paragraph(Tone::Doubt, &note));
    }
    blocks.push(terminal.paragraph(Tone::Quiet, &footer(judged)));
    blocks.join("\n")
}

/// Each comparison of the gate, with the value that it saw.
fn comparisons(
    gate: &Gate,
    answers: &[Assessment],
    decimals: usize,
    terminal: &Terminal,
) -> String {
    let values = values_of(answers);
    let mut rows = Vec::new();
    for (name, expression) in [("gate", Some(&gate.pass)), ("unsure", gate.unsure.as_ref())] {
        let Some(expression) = expression else {
            continue;
        };
        for Check { text, seen, holds } in expression.checks(&values, decimals) {
            rows.push(vec![
                name.to_owned(),
                text,
                format!("saw {seen}"),
                holds.to_string(),
            ]);
        }
    }
    terminal.columns(rows, &[1, 2])
}

fn footer(
    Judged {
        reply, provider, ..
    }: Judged,
) -> String {
    let mut parts = vec![reply.model.clone(), provider.to_owned()];
    if let Some(tokens) = reply.usage.input_tokens {
        parts.push(format!("{tokens} input tokens"));
    }
    if reply.cached {
        parts.push("cached".into());
    }
    if reply.answers.iter().any(|answer| answer.sure().is_some()) {
        parts.push(
            if reply.is_unsure() {
                "not sure"
            } else {
                "sure"
            }
            .into(),
        );
    }
    parts.join(" · ")
}

fn describe_box(region: &Region, pixels: Option<Region<u32>>) -> String {
    let edges = region
        .edges()
        .map(|(name, fraction)| format!("{name} {fraction:.3}"));
    let Some(Region {
        top,
        bottom,
        left,
        right,
    }) = pixels
    else {
        return edges.join(", ");
    };
    format!(
        "{}; in pixels, {left},{top} to {right},{bottom}",
        edges.join(", ")
    )
}

fn heading(question: &Question, answer: &Answer, decimals: usize) -> String {
    let value = match answer {
        Answer::Choice { .. } => answer.value(question),
        Answer::Box { region, pixels, .. } => describe_box(region, *pixels),
        Answer::Noul(_) | Answer::Score { .. } => format!("{:.decimals$}", answer.number()),
    };
    match answer.confidence() {
        Some(confidence) => format!(
            "{}: {value} (confidence {confidence:.decimals$})",
            question.id()
        ),
        None => format!("{}: {value}", question.id()),
    }
}

/// Each possible answer with its probability.
fn outcomes(question: &Question, answer: &Answer) -> Vec<(String, f64)> {
    let mut labels = question.labels();
    match answer {
        Answer::Noul(yes) => return vec![("yes".into(), *yes), ("no".into(), 1.0 - yes)],
        Answer::Score { .. } => {
            for (level, label) in labels.iter_mut().enumerate() {
                *label = format!("{level} {label}");
            }
        }
        Answer::Choice { .. } | Answer::Box { .. } => {}
    }
    labels
        .into_iter()
        .zip(answer.probabilities().iter().copied())
        .collect()
}

fn bars(outcomes: Vec<(String, f64)>, decimals: usize, terminal: &Terminal) -> String {
    const INDENT: &str = "  ";
    let bar_width = (terminal.width / 4).min(24);
    let rows = outcomes.into_iter().map(|(label, share)| {
        vec![
            label,
            format!("{share:.decimals$}"),
            text::bar(share, bar_width),
        ]
    });
    let indented = Terminal {
        width: terminal.width - INDENT.len(),
        ..*terminal
    };
    let mut drawn = String::new();
    // The bars are coloured after the layout, which would count the colour codes as text.
    for line in indented.columns(rows, &[0]).lines() {
        let (words, bar) = line.split_at(line.trim_end_matches(['█', '░']).len());
        drawn += &format!("{INDENT}{words}{}\n", terminal.paint(Tone::Accent, bar));
    }
    drawn
}
