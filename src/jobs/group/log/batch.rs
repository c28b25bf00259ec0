//! Parses a run of records and counts them by form. Batches are independent, so they run in parallel.

use super::tally::{Counts, Example, Side};
use crate::data::log::{Event, Form};
use crate::data::records::Origin;

/// Examples are truncated, since every form keeps one.
const LONGEST_EXAMPLE: usize = 16 << 10;

/// How records are read, and to which side each goes.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub message_key: Option<&'a str>,
    /// The fields that take the place of the pattern.
    pub by: &'a [String],
    pub side: Side,
    /// Records before this second are `Side::Earlier`.
    pub earlier_until: Option<i64>,
}

#[derive(Default)]
pub struct Batch {
    /// In order of first appearance, so that the groups do not depend on batch boundaries.
    pub forms: Vec<(Form, Side, Counts)>,
    /// For each record, the position of its form.
    pub positions: Vec<u32>,
}

impl Batch {
    /// Each record comes with its line in the file of `origin`.
    pub fn of<'a>(
        records: impl Iterator<Item = (u64, &'a str)>,
        origin: &Origin,
        reading: Reading,
        previous_second: &mut Option<i64>,
    ) -> Self {
        let (mut batch, mut form, mut side) = (Self::default(), Form::default(), reading.side);
        let mut known: [foldhash::HashMap<Form, usize>; 2] = Default::default();
        for (line, text) in records {
            let event = Event::parse(text, reading.message_key);
            let mut numbers = Vec::with_capacity(32);
            event.write_form(&mut form, |name, value| numbers.push((name, value)));
            if !reading.by.is_empty() {
                by_fields(&mut form, reading.by, &event, text);
            }
            let time = event
                .time
                .as_ref()
                .map(|(text, moment)| (text, moment.following(previous_second)));
            // A record with no time takes the previous one's side.
            if let (Some(end), Some((_, seconds))) = (reading.earlier_until, time) {
                side = if seconds < end {
                    Side::Earlier
                } else {
                    Side::Now
                };
            }
            let position = known[side as usize].get(&form).copied().unwrap_or_else(|| {
                let text = if reading.message_key.is_some() {
                    event.message.as_ref()
                } else {
                    text
                };
                let text = text[..text.floor_char_boundary(LONGEST_EXAMPLE)].to_owned();
                let first = Some(Example {
                    batch: 0,
                    origin: origin.at(line),
                    text,
                    cause: event.cause.as_deref().map(str::to_owned),
                });
                known[side as usize].insert(form.clone(), batch.forms.len());
                batch.forms.push((
                    form.clone(),
                    side,
                    Counts {
                        first,
                        ..Counts::default()
                    },
                ));
                batch.forms.len() - 1
            });
            batch.positions.push(position as u32);
            let counts = &mut batch.forms[position].2;
            counts.records += 1;
            if let Some((text, seconds)) = time {
                counts.times.add(seconds, text);
            }
            let fields = event
                .fields
                .iter()
                .map(|(name, value)| (name.as_ref(), value.as_ref()));
            let mut is_timed = false;
            for (name, value) in fields.chain(numbers) {
                if !is_timed && counts.add_duration(name, value) {
                    is_timed = true;
                } else if !name.is_empty() && !form.is_exact {
                    counts.add_value(name, value, 1);
                }
            }
        }
        batch
    }
}

/// Replaces the form with the `--by` fields. In plain text, a field looks like `user=ann`.
fn by_fields(form: &mut Form, names: &[String], event: &Event, text: &str) {
    let pair = |name: &String| {
        let in_text = || {
            text.split_whitespace()
                .find_map(|word| word.strip_prefix(name.as_str())?.strip_prefix('='))
        };
        let own = event
            .field(name)
            .or_else(in_text)
            .or_else(|| (name == "message").then_some(form.shape.as_str()));
        format!(
            "{name}={}",
            own.or(form
                .level
                .filter(|_| name == "level")
                .map(|level| level.name()))
                .unwrap_or("-")
        )
    };
    let shape = names.iter().map(pair).collect::<Vec<_>>().join(" ");
    // Keep the severity only if the chosen fields determine it.
    let level = form.level.filter(|_| {
        names
            .iter()
            .any(|name| matches!(name.as_str(), "status" | "level" | "message"))
    });
    *form = Form {
        shape,
        level,
        is_exact: true,
    };
}
