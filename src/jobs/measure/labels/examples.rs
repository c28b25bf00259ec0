//! Reads the file of `--examples`.

use super::Labeller;
use crate::base::error::{Error, Result};
use crate::base::hash::text_key;
use crate::base::json::Json;
use crate::base::observer::{Observer, Silent};
use crate::data::records::{Inputs, Record};
use crate::engine::examples::{Solved, text_of};
use crate::question::file::QuestionFile;
use std::collections::HashSet;

/// Each of `labels` is `COLUMN` or `ID=COLUMN`.
pub fn load(
    file: &QuestionFile,
    inputs: &Inputs,
    labels: &[String],
    observer: &'static dyn Observer,
) -> Result<Solved> {
    let (slots, fields): (Vec<_>, Vec<_>) = columns(file, inputs)?.into_iter().unzip();
    let labellers = Labeller::all(&file.questions, labels, &[], &fields)?;
    let records = inputs.open(&Labeller::needed(&labellers, &fields), observer)?;

    let (mut examples, mut texts, mut known) = (Vec::new(), Vec::new(), HashSet::new());
    for record in records.stream {
        let record = record?;
        let example = read(&record, file, &slots, &fields, &labellers);
        if let Some((example, text)) = example.map_err(|error| error.context(&record.origin))?
            && known.insert(text_key(&text))
        {
            examples.push(example);
            texts.push(text);
        }
    }
    if examples.is_empty() {
        let message = format!("{} has no labelled record", inputs.name());
        return Err(Error::input(message).hint("check --examples and --label"));
    }
    Ok(Solved {
        slots,
        examples,
        texts,
    })
}

/// Each slot that the file of examples can fill, with its field: the one that `--column` names, or else the slot's own name.
fn columns(file: &QuestionFile, inputs: &Inputs) -> Result<Vec<(usize, String)>> {
    if !inputs.can_be_read_again() {
        return Err(
            Error::usage(format!("--examples: {} is not a file", inputs.name()))
                .hint("check the path"),
        );
    }
    let (mut found, mut refusal) = (Vec::new(), None);
    for (position, slot) in file.template.slots().iter().enumerate() {
        let renamed = inputs.renamed.iter().filter(|(name, _)| name == slot);
        for field in renamed.map(|(_, field)| field).chain([slot]) {
            match inputs.open(std::slice::from_ref(field), &Silent) {
                Ok(_) => {
                    found.push((position, field.clone()));
                    break;
                }
                Err(error) => drop(refusal.get_or_insert(error)),
            }
        }
    }
    match refusal {
        Some(error) if found.is_empty() => Err(error.context("--examples")),
        _ => Ok(found),
    }
}

/// A record as an example, with the text to embed. `None` if it has no label or no text.
fn read(
    record: &Record,
    file: &QuestionFile,
    slots: &[usize],
    fields: &[String],
    labellers: &[Labeller],
) -> Result<Option<(Json, String)>> {
    if let Some(problem) = &record.problem {
        return Err(problem.clone());
    }
    let mut answers = Vec::new();
    for labeller in labellers {
        let name = if file.questions.len() == 1 {
            "answer".to_owned()
        } else {
            format!("answer to: {}", labeller.question.instructions().plain())
        };
        let label = labeller.read(record)?;
        answers.extend(
            label.map(|label| (name, Json::text(&labeller.question.classes()[label.class]))),
        );
    }
    let null = Json::null();
    let mut values = vec![&null; file.template.slots().len()];
    for (slot, field) in slots.iter().zip(fields) {
        values[*slot] = record.value(field).unwrap_or(&null);
    }
    // Through the template, so that `max_words` holds for an example too.
    let values = file.template.values_in(&file.template.fill(&values));
    let text = text_of(&values, slots);
    if answers.is_empty() || text.is_empty() {
        return Ok(None);
    }
    let own = slots
        .iter()
        .map(|slot| (file.template.slots()[*slot].clone(), values[*slot].clone()));
    Ok(Some((Json::object(own.chain(answers)), text)))
}
