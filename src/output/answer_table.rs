//! One reply for a person: probability bars, the gate's comparisons and the verdict.

use super::answer::Judged;
use super::{Terminal, Tone, text};
use crate::gate::{Check, Gate, values_of};
use crate::system_one::{Answer, Question, Region};

pub fn render(judged: Judged, gate: Option<&Gate>, terminal: &Terminal) -> String {
    let Judged {
        reply, decision, ..
    } = judged;
    let decimals = gate.map_or(2, |gate| gate.decimals(&reply.answers));
    let mut blocks: Vec<_> = judged
        .description
        .map(|description| terminal.paragraph(Tone::Quiet, description))
        .into_iter()
        .collect();
    blocks.extend(
        judged.answers().map(|(question, answer)| {
            block(question, &answer.rounded(decimals), decimals, terminal)
        }),
    );
    if let (Some(gate), Some(decision)) = (gate, decision) {
        let values = values_of(&reply.answers);
        let expressions = [("gate", Some(&gate.pass)), ("unsure", gate.unsure.as_ref())];
        let rows = expressions.into_iter().flat_map(|(name, expression)| {
            let checks = expression
                .map(|expression| expression.checks(&values, decimals))
                .unwrap_or_default();
            checks
                .into_iter()
                .map(move |check| [vec![name.to_owned()], check_row(check)].concat())
        });
        let detail = decision.reason.as_ref().map_or_else(
            || terminal.columns(rows, &[1, 2]),
            |reason| terminal.paragraph(Tone::Doubt, reason),
        );
        blocks.push(format!(
            "{detail}verdict: {}\n",
            terminal.paint(decision.verdict.into(), decision.verdict.name())
        ));
    }
    let tokens = reply
        .usage
        .input_tokens
        .map(|tokens| format!("{tokens} input tokens"));
    let footer = [
        Some(reply.model.clone()),
        Some(judged.provider.to_owned()),
        tokens,
        reply.cached.then(|| "cached".to_owned()),
        reply.is_unsure().then(|| "not sure".to_owned()),
    ];
    blocks.push(terminal.paragraph(
        Tone::Quiet,
        &footer.into_iter().flatten().collect::<Vec<_>>().join(" · "),
    ));
    blocks.join("\n")
}

pub fn check_row(check: Check) -> Vec<String> {
    vec![
        check.text,
        format!("saw {}", check.seen),
        check.holds.to_string(),
    ]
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

fn block(question: &Question, answer: &Answer, decimals: usize, terminal: &Terminal) -> String {
    let value = match answer {
        Answer::Choice { .. } => answer.value(question),
        Answer::Box { region, pixels, .. } => describe_box(region, *pixels),
        _ => format!("{:.decimals$}", answer.number()),
    };
    let confidence = answer
        .confidence()
        .map(|confidence| format!(" (confidence {confidence:.decimals$})"))
        .unwrap_or_default();
    let outcomes: Vec<(String, f64)> = match answer {
        Answer::Box { .. } => Vec::new(),
        Answer::Noul(yes) => vec![("yes".into(), *yes), ("no".into(), 1.0 - yes)],
        Answer::Choice { probabilities, .. } => question
            .labels()
            .into_iter()
            .zip(probabilities.iter().copied())
            .collect(),
        Answer::Score { probabilities, .. } => question
            .labels()
            .iter()
            .enumerate()
            .map(|(level, label)| format!("{level} {label}"))
            .zip(probabilities.iter().copied())
            .collect(),
    };
    let columns = (terminal.width / 4).min(24);
    let rows = outcomes.into_iter().map(|(label, share)| {
        vec![
            String::new(),
            label,
            format!("{share:.decimals$}"),
            text::bar(share, columns),
        ]
    });
    let bars = Terminal {
        width: terminal.width + 1,
        ..*terminal
    }
    .columns(rows, &[1]);
    let lines = bars.lines().map(|line| {
        let line = line.strip_prefix(' ').unwrap_or(line);
        let (label, bar) = line.split_at(line.trim_end_matches(['█', '░']).len());
        format!("{label}{}\n", terminal.paint(Tone::Accent, bar))
    });
    terminal.paragraph(
        Tone::Strong,
        &format!("{}: {value}{confidence}", question.id()),
    ) + &lines.collect::<String>()
}
