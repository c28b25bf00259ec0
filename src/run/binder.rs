//! Turns a record into a request: each slot takes a field or a constant.

use crate::error::{Error, Result};
use crate::question_file::{Bindings, QuestionFile, Template};
use crate::records::Record;
use crate::system_one::{Image, Json, Questions, Request};
use crate::words;
use std::sync::Arc;

#[derive(Clone)]
enum Origin {
    Field(String),
    Constant(Json),
}

#[derive(Clone)]
pub struct Binder {
    template: Template,
    questions: Arc<Questions>,
    /// One for each slot.
    origins: Vec<Origin>,
    fields: Vec<String>,
    /// The images that constants stand for.
    images: Vec<Arc<Image>>,
}

impl Binder {
    /// `renames` pair a slot with the field that fills it.
    pub fn new(
        file: &QuestionFile,
        renames: &[(String, String)],
        constants: &Bindings,
    ) -> Result<Self> {
        let slots = file.template.slots();
        let named = renames
            .iter()
            .map(|(slot, _)| slot.as_str())
            .chain(constants.names());
        file.template
            .check_names(slots.iter().map(String::as_str).chain(named.clone()))?;
        if let Some(twice) = slots
            .iter()
            .find(|slot| named.clone().filter(|name| name == slot).count() > 1)
        {
            return Err(Error::usage(format!("`{twice}` is bound twice"))
                .hint("give each slot one --column or --bind"));
        }
        let origin = |slot: &String| match (
            constants.get(slot),
            renames.iter().find(|(name, _)| name == slot),
        ) {
            (Some(constant), _) => Origin::Constant(constant.clone()),
            (None, rename) => Origin::Field(rename.map_or(slot, |(_, field)| field).clone()),
        };
        let origins: Vec<_> = slots.iter().map(origin).collect();
        let fields: Vec<_> = origins
            .iter()
            .filter_map(|origin| {
                if let Origin::Field(field) = origin {
                    Some(field.clone())
                } else {
                    None
                }
            })
            .collect();
        if fields.is_empty() {
            return Err(Error::usage(format!(
                "no slot of {} is left for the records to fill",
                file.name
            ))
            .hint("leave one unbound, or use `jev ask`"));
        }
        Ok(Self {
            template: file.template.clone(),
            questions: file.questions.clone(),
            origins,
            images: constants.images().to_vec(),
            fields,
        })
    }

    /// The fields that every record needs.
    pub fn fields(&self) -> &[String] {
        &self.fields
    }

    /// What the record gives each of [`Self::fields`].
    pub fn values<'a>(&self, record: &'a Record) -> Result<Vec<&'a Json>> {
        if let Some(problem) = &record.problem {
            return Err(problem.clone());
        }
        let values: Vec<_> = match self.fields.as_slice() {
            [_] if record.is_text() => vec![&record.input],
            fields => fields
                .iter()
                .map(|field| record.field(field))
                .collect::<Result<_>>()?,
        };
        if values.iter().all(|value| value.is_blank()) {
            return Err(
                Error::input(format!("there is nothing in {}", words::list(&self.fields)))
                    .hint("fill it in, or remove the record"),
            );
        }
        Ok(values)
    }

    pub fn blank_field(&self, record: &Record) -> Option<&String> {
        self.fields
            .iter()
            .find(|field| record.field(field).is_ok_and(Json::is_blank))
    }

    pub fn request(&self, record: &Record) -> Result<Request> {
        let mut from_record = self.values(record)?.into_iter();
        let values = self.origins.iter().filter_map(|origin| match origin {
            Origin::Field(_) => from_record.next(),
            Origin::Constant(value) => Some(value),
        });
        Request::new(
            self.template.fill(&values.collect::<Vec<_>>()),
            self.questions.clone(),
        )?
        .with_images(self.images.iter().cloned())
    }

    /// The record's own text, for showing beside its answer.
    pub fn excerpt(&self, record: &Record) -> String {
        let values = self.values(record).unwrap_or_else(|_| vec![&record.input]);
        values
            .iter()
            .map(|value| words::clip(&value.plain(), 300))
            .collect::<Vec<_>>()
            .join(" | ")
    }
}
