//! Tables and charts of the categories' shares.

use crate::base::output::blocks::Block;
use crate::base::output::html::Bar;
use crate::base::words::{self, percent};
use crate::jobs::measure::learn::label::Labelling;
use crate::jobs::measure::learn::label::counts::{Category, by_size};
use crate::jobs::measure::learn::shares::{Basis, Breakdown, Direction, Estimate, GroupShare};

fn range(estimate: &Estimate) -> String {
    estimate
        .range()
        .map(|[low, high]| format!("{} to {}", percent(low), percent(high)))
        .unwrap_or_default()
}

pub fn basis(labelling: &Labelling) -> Block {
    match labelling.shares {
        Basis::EveryRow => Block::Sentence("The shares are counted from your labels.".into()),
        Basis::RandomLabels { labels } => Block::Sentence(format!(
            "The shares are corrected with {}, taken as a random sample. Each range holds the true share of these rows 95 times in 100.",
            words::count(labels, "labelled row")
        )),
        Basis::Uncorrected { check, margin } => Block::Warning(format!(
            "The counts may be off, and have no range, since the labelled rows are no random sample. Label the rows that `--check {check}` \
             draws, for a margin of about {:.0} points.",
            (100.0 * margin).ceil()
        )),
    }
}

pub fn table(labelling: &Labelling, by: Option<&str>) -> Vec<Block> {
    let row = |own: &Category| {
        vec![
            words::clip(&own.category, 60),
            percent(own.estimate.estimate),
            range(&own.estimate),
        ]
    };
    let rows = by_size(&labelling.categories).into_iter().map(row);
    let Some(table) = Block::table("Shares", &["category", "estimate", "95% range"], rows, &[0])
    else {
        return Vec::new();
    };
    [table, basis(labelling)]
        .into_iter()
        .chain(breakdown(labelling, by))
        .collect()
}

/// The opening blocks of a report.
pub fn page(labelling: &Labelling, by: Option<&str>) -> Vec<Block> {
    let categories = by_size(&labelling.categories);
    let bar = |own: &&Category| Bar {
        name: words::clip(&own.category, 60),
        share: own.estimate.estimate,
        range: own.estimate.range(),
    };
    let title = format!("Shares of {}", words::count(labelling.rows, "row"));
    let mut blocks = vec![
        Block::Bars(title, categories.iter().map(bar).collect()),
        basis(labelling),
        Block::Headline("In their words".into()),
    ];
    for own in categories.iter().filter(|own| !own.quotations.is_empty()) {
        blocks.push(Block::Quotations(
            format!("{} ({})", own.category, percent(own.estimate.estimate)),
            own.quotations.clone(),
        ));
    }
    blocks.extend(breakdown(labelling, by));
    blocks
}

fn breakdown(labelling: &Labelling, by: Option<&str>) -> Vec<Block> {
    let Some(by) = by else { return Vec::new() };
    let heading = |group: &Breakdown| format!("{} ({})", words::clip(&group.value, 30), group.rows);
    let header: Vec<_> = ["category".to_owned()]
        .into_iter()
        .chain(labelling.by.iter().map(heading))
        .collect();
    let cell = |own: &GroupShare| {
        let margin = own
            .share
            .range()
            .map(|[low, high]| format!(" ±{:.0}", 50.0 * (high - low)))
            .unwrap_or_default();
        format!(
            "{}{margin}{}",
            percent(own.share.estimate),
            if own.differs.is_some() { " *" } else { "" }
        )
    };
    let row = |category: &Category| {
        let shares = labelling
            .by
            .iter()
            .flat_map(|group| &group.categories)
            .filter(|own| own.category == category.category);
        [words::clip(&category.category, 60)]
            .into_iter()
            .chain(shares.map(cell))
            .collect()
    };
    let mut blocks = Vec::from_iter(Block::table(
        &format!("Shares by {by}"),
        &header,
        by_size(&labelling.categories).into_iter().map(row),
        &[0],
    ));
    for group in &labelling.by {
        for own in &group.categories {
            let Some(direction) = own.differs else {
                continue;
            };
            let word = if direction == Direction::Higher {
                "more"
            } else {
                "less"
            };
            blocks.push(Block::Sentence(format!(
                "* {} is {word} common in {} than elsewhere, beyond chance.",
                own.category, group.value
            )));
        }
    }
    if blocks.len() == 1 {
        blocks.push(match labelling.shares {
            Basis::Uncorrected { .. } => {
                Block::Warning("Without a random sample, no difference can be tested.".into())
            }
            _ => Block::Sentence("No difference is beyond chance, given how many were compared. More labels may show one.".into()),
        });
    }
    blocks
}
