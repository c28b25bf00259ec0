//! Turns a record into a request: each slot takes a field or a constant.

use super::records::Record;
use super::secrets::unmasked_bytes;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::words;
use crate::question::file::{Bindings, QuestionFile, Template};
use crate::question::system_one::{Image, Questions, Request};
use std::sync::Arc;

const EXCERPT_CHARS: usize = 300;

#[derive(Clone)]
pub struct Binder {
    template: Template,
    questions: Arc<Questions>,
    /// For each slot, its constant. A slot with none takes the next of `fields`.
    constants: Vec<Option<Json>>,
    fields: Vec<String>,
    /// The images that the constants refer to.
    images: Vec<Arc<Image>>,
}

impl Binder {
    /// `renames` pair a slot with the field that fills it.
    pub fn new(
        file: &QuestionFile,
        renames: &[(String, String)],
        bindings: &Bindings,
    ) -> Result<Self> {
        let slots = file.template.slots();
        let renamed = renames.iter().map(|(slot, _)| slot.as_str());
        let named: Vec<_> = renamed.chain(bindings.names()).collect();
        let all_names = slots
            .iter()
            .map(String::as_str)
            .chain(named.iter().copied());
        file.template.check_names(all_names)?;

        let mut constants = Vec::new();
        let mut fields = Vec::new();
        for slot in slots {
            if named.iter().filter(|name| *name == slot).count() > 1 {
                return Err(Error::usage(format!("`{slot}` is bound twice"))
                    .hint("give each slot one --column or --bind"));
            }
            let constant = bindings.get(slot).cloned();
            if constant.is_none() {
                let rename = renames.iter().find(|(name, _)| name == slot);
                fields.push(rename.map_or(slot, |(_, field)| field).clone());
            }
            constants.push(constant);
        }
        if fields.is_empty() {
            let message = format!("no slot of {} is left for the records to fill", file.name);
            return Err(Error::usage(message).hint("leave one unbound, or use `jev ask`"));
        }
        Ok(Self {
            template: file.template.clone(),
            questions: file.questions.clone(),
            constants,
            fields,
            images: bindings.images().to_vec(),
        })
    }

    pub fn may_shorten(&self) -> bool {
        self.template.may_shorten()
    }

    /// The fields that every record needs.
    pub fn fields(&self) -> &[String] {
        &self.fields
    }

    /// The record's value for each of [`Self::fields`].
    pub fn values<'a>(&self, record: &'a Record) -> Result<Vec<&'a Json>> {
        if let Some(problem) = &record.problem {
            return Err(problem.clone());
        }
        let values = if self.fields.len() == 1 && record.is_text() {
            vec![&record.input]
        } else {
            let values = self.fields.iter().map(|field| record.value(field));
            values.collect::<Result<_>>()?
        };
        if values.iter().all(|value| value.is_blank()) {
            let message = format!("there is nothing in {}", words::list(&self.fields));
            return Err(Error::input(message).hint("fill it in, or remove the record"));
        }
        Ok(values)
    }

    /// The first needed field that the record leaves empty.
    pub fn blank_field(&self, record: &Record) -> Option<&String> {
        let is_blank = |field: &&String| record.field(field).is_ok_and(Json::is_blank);
        self.fields.iter().find(is_blank)
    }

    pub fn request(&self, record: &Record) -> Result<Request> {
        let own = self.values(record)?;
        let record_bytes = own
            .iter()
            .map(|value| unmasked_bytes(value.as_str().trim_matches('"')))
            .sum();
        let mut from_record = own.into_iter();
        let slots = self.constants.iter();
        let values: Vec<_> = slots
            .filter_map(|constant| constant.as_ref().or_else(|| from_record.next()))
            .collect();
        let images = self.images.iter().chain(&record.image).cloned();
        let mut request = Request::new(self.template.fill(&values), self.questions.clone())?;
        request.record_bytes = record.image.is_none().then_some(record_bytes);
        let slots = self.template.slots();
        let value_of = |slot: &str| Some(values[slots.iter().position(|name| name == slot)?]);
        request.shortened = self.template.shortened(value_of);
        // Text cut by `max_words` does not count.
        request.record_bytes = request
            .record_bytes
            .map(|bytes| bytes.min(request.state().as_str().len()));
        request.with_images(images)
    }

    /// The record's own text, for showing beside its answer.
    pub fn excerpt(&self, record: &Record) -> String {
        if record.image.is_some() {
            return record.origin.input();
        }
        let values = self.values(record).unwrap_or_else(|_| vec![&record.input]);
        let clip = |value: &Json| words::clip(&value.plain(), EXCERPT_CHARS);
        values.into_iter().map(clip).collect::<Vec<_>>().join(" | ")
    }
}
