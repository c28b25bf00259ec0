//! `jev log --since`: totals by day, week or question file, and shifts in the distribution of answers.

use super::log::Options;
use crate::base::error::Result;
use crate::base::output::blocks::Block;
use crate::base::output::text::{bar, sparkline};
use crate::base::settings::Folders;
use crate::base::statistics::{pooled_error, share, two_sided_p};
use crate::base::words::{self, percent};
use crate::engine::ledger::{self, Account, Totals};
use crate::engine::spending::dollars;
use jiff::civil::Date;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The highest chance of reporting a false shift.
const RISK: f64 = 0.01;
/// The smallest shift reported. With many answers, even a trivial one is significant.
const LEAST_MOVE: f64 = 0.05;
/// The test needs this many answers before and after a shift.
const FEWEST_ANSWERS: u64 = 30;
const CHART_COLUMNS: usize = 16;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    Day,
    Week,
    Question,
}

#[derive(Serialize)]
pub struct Statement {
    /// The first day that counts.
    since: String,
    by: By,
    totals: Row,
    rows: Vec<Row>,
    moved: Vec<Move>,
}

#[derive(Serialize)]
struct Row {
    /// A day, the Monday of a week, or a question file.
    name: String,
    #[serde(flatten)]
    totals: Totals,
    unsure_share: Option<f64>,
    /// The same figures for each question file, within a day or a week.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    questions: Vec<Row>,
    #[serde(skip)]
    requests_by_day: Vec<f64>,
}

/// A class whose share of the answers changed.
#[derive(Serialize)]
struct Move {
    file: String,
    question: String,
    class: String,
    /// The first day of the new share.
    day: String,
    before: f64,
    after: f64,
    p_value: f64,
}

type Item<'a> = (&'a Account, &'a Totals);

fn grouped<'a>(
    items: &[Item<'a>],
    key: impl Fn(&Account) -> String,
) -> BTreeMap<String, Vec<Item<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for item in items {
        groups.entry(key(item.0)).or_default().push(*item);
    }
    groups
}

fn sum(items: &[Item]) -> Totals {
    let mut totals = Totals::default();
    items.iter().for_each(|(_, more)| totals.add(more));
    totals
}

/// Whether a question file was being measured or tested. That has a cost, but its answers are not real traffic.
fn is_trial(account: &Account) -> bool {
    account.file.is_some() && !matches!(account.command.as_str(), "ask" | "batch")
}

/// A call with no question file counts under its command.
fn question_of(account: &Account) -> String {
    account
        .file
        .clone()
        .unwrap_or_else(|| format!("({})", account.command))
}

fn monday_of(account: &Account) -> String {
    let monday = |day: Date| {
        day.checked_sub(jiff::Span::new().days(day.weekday().to_monday_zero_offset()))
            .ok()
    };
    let monday = account.day.parse().ok().and_then(monday);
    monday.map_or_else(|| account.day.clone(), |day| day.to_string())
}

impl Row {
    fn new(name: String, items: &[Item], days: &[&String]) -> Self {
        let totals = sum(items);
        let mut requests_by_day = vec![0.0; days.len().min(CHART_COLUMNS)];
        for (account, own) in items {
            let day = days.partition_point(|day| **day < account.day);
            let column = day * requests_by_day.len() / days.len();
            requests_by_day[column] += own.requests as f64;
        }
        Self {
            name,
            unsure_share: share(totals.unsure as usize, totals.answered as usize),
            totals,
            questions: Vec::new(),
            requests_by_day,
        }
    }

    /// A row over several question files, whose answer counts are kept separate.
    fn across(name: String, items: &[Item], days: &[&String]) -> Self {
        let questions = grouped(items, question_of).into_iter();
        let mut row = Self::new(name, items, days);
        row.totals.mix.clear();
        row.questions = questions
            .map(|(name, items)| Self::new(name, &items, days))
            .collect();
        row
    }
}

pub fn statement(options: &Options, since: Date, by: By) -> Result<Statement> {
    let since = since.to_string();
    let mut all = ledger::read(&Folders::find()?.log_file())?;
    for (_, totals) in all.iter_mut().filter(|(account, _)| is_trial(account)) {
        totals.mix.clear();
        (totals.answered, totals.unsure) = (0, 0);
    }
    let is_wanted = |(account, _): &Item| {
        account.day >= since && options.takes(&account.caller, &account.project)
    };
    let items: Vec<_> = all.iter().filter(is_wanted).collect();
    let days = Vec::from_iter(
        items
            .iter()
            .map(|(account, _)| &account.day)
            .collect::<BTreeSet<_>>(),
    );
    let groups = match by {
        By::Day => grouped(&items, |account| account.day.clone()),
        By::Week => grouped(&items, monday_of),
        By::Question => grouped(&items, question_of),
    };
    let row = if by == By::Question {
        Row::new
    } else {
        Row::across
    };
    let files = grouped(&items, question_of);
    Ok(Statement {
        totals: Row::across("total".to_owned(), &items, &days),
        rows: groups
            .into_iter()
            .map(|(name, items)| row(name, &items, &days))
            .collect(),
        moved: files
            .iter()
            .flat_map(|(file, items)| moves(file, items))
            .collect(),
        since,
        by,
    })
}

/// Finds each question's clearest shift.
fn moves(file: &str, items: &[Item]) -> Vec<Move> {
    let items: Vec<_> = items
        .iter()
        .filter(|(account, _)| !is_trial(account))
        .copied()
        .collect();
    let days = grouped(&items, |account| account.day.clone());
    let mut found = Vec::new();
    for (question, all) in &sum(&items).mix {
        let tries = (days.len() * all.len()) as f64;
        let mut before: BTreeMap<&String, u64> = BTreeMap::new();
        let mut candidates = Vec::new();
        for (day, items) in &days {
            let earlier: u64 = before.values().sum();
            let later = all.values().sum::<u64>() - earlier;
            for (class, count) in all.iter().filter(|_| earlier.min(later) >= FEWEST_ANSWERS) {
                let hits = before.get(class).copied().unwrap_or(0);
                let totals = [earlier as f64, later as f64];
                let shares = [hits as f64 / totals[0], (count - hits) as f64 / totals[1]];
                let z = (shares[1] - shares[0]).abs()
                    / pooled_error(shares, totals).max(f64::MIN_POSITIVE);
                candidates.push((z, class, day, shares));
            }
            for (class, count) in items
                .iter()
                .flat_map(|(_, totals)| totals.mix.get(question))
                .flatten()
            {
                *before.entry(class).or_default() += count;
            }
        }
        candidates.retain(|(z, _, _, [before, after])| {
            two_sided_p(*z) * tries < RISK && (after - before).abs() >= LEAST_MOVE
        });
        let clearest = candidates
            .into_iter()
            .max_by(|one, other| one.0.total_cmp(&other.0));
        found.extend(clearest.map(|(z, class, day, [before, after])| Move {
            file: file.to_owned(),
            question: question.clone(),
            class: class.clone(),
            day: day.clone(),
            before,
            after,
            p_value: two_sided_p(z) * tries,
        }));
    }
    found
}

pub fn blocks(statement: &Statement) -> Vec<Block> {
    let totals = &statement.totals.totals;
    let cost = totals
        .cost
        .map(|cost| format!(", {}", dollars(cost)))
        .unwrap_or_default();
    let requests = words::count(totals.requests, "request");
    let mut blocks = vec![Block::Headline(format!(
        "Since {}: {requests}{cost}",
        statement.since
    ))];
    blocks.extend(statement.moved.iter().map(|moved| {
        let Move { file, question, class, day, .. } = moved;
        let (before, after) = (percent(moved.before), percent(moved.after));
        Block::Warning(format!("{file}: the mix of `{question}` has moved. From {day}, `{class}` is {after} of the answers, up to then {before}."))
    }));
    let most = statement
        .rows
        .iter()
        .map(|row| row.totals.requests)
        .max()
        .unwrap_or(0)
        .max(1);
    let cells = |row: &Row| {
        vec![
            row.name.clone(),
            row.totals.requests.to_string(),
            row.totals
                .cost
                .map_or("-".into(), |cost| format!("${cost:.4}")),
            row.unsure_share.map_or("-".into(), percent),
            match statement.by {
                By::Question => sparkline(&row.requests_by_day),
                By::Day | By::Week => bar(row.totals.requests as f64 / most as f64, CHART_COLUMNS),
            },
        ]
    };
    let name = match statement.by {
        By::Day => "day",
        By::Week => "week of",
        By::Question => "question",
    };
    let header = [name, "requests", "cost", "unsure", ""];
    blocks.extend(Block::table(
        "Totals",
        &header,
        statement.rows.iter().map(cells),
        &[0],
    ));
    let mixes = statement.totals.questions.iter().flat_map(|file| {
        file.totals
            .mix
            .iter()
            .map(|(question, counts)| vec![file.name.clone(), question.clone(), mix(counts)])
    });
    blocks.extend(Block::table(
        "Answers",
        &["file", "question", "mix"],
        mixes,
        &[0, 2],
    ));
    blocks
}

/// The commonest classes, with their shares.
fn mix(counts: &BTreeMap<String, u64>) -> String {
    let total: u64 = counts.values().sum();
    let mut classes: Vec<_> = counts.iter().collect();
    classes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let shares = classes
        .iter()
        .take(8)
        .map(|(class, count)| format!("{class} {}", percent(**count as f64 / total as f64)));
    shares.collect::<Vec<_>>().join(", ")
}
