//! What a command needs from its input, and the errors if that is missing.

use super::{Globs, Inputs, Split, fields};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::words;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The options for a format's reader.
#[derive(Clone)]
pub(super) struct Wanted {
    /// The fields, paths and joins that every record should have.
    pub needed: Vec<String>,
    /// Whether the person named a field, so that a bare line cannot stand in for it.
    pub by_name: bool,
    pub worksheet: Option<String>,
    pub split: Split,
    pub exclude: Globs,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub is_gated: bool,
    pub keeps_going: bool,
    pub has_passed_over: Arc<AtomicBool>,
    pub observer: &'static dyn Observer,
    renamed: Vec<(String, String)>,
    /// The flag that the names come from, if they are not slots.
    pub field_flag: Option<&'static str>,
}

impl Wanted {
    pub fn new(inputs: &Inputs, needed: &[String], observer: &'static dyn Observer) -> Self {
        Self {
            needed: needed.to_vec(),
            by_name: inputs.names_fields(),
            worksheet: inputs.worksheet.clone(),
            split: inputs.split.clone(),
            exclude: inputs.exclude.clone(),
            encoding: inputs.encoding,
            is_gated: inputs.is_gated,
            keeps_going: inputs.keeps_going,
            has_passed_over: Arc::default(),
            observer,
            renamed: inputs.renamed.clone(),
            field_flag: inputs.field_flag,
        }
    }

    /// Says that some of a file's text, such as a title, is in no record.
    pub fn pass_over(&self, note: &str) {
        self.has_passed_over.store(true, Relaxed);
        self.observer.note(note);
    }

    /// Whether `field` is needed, by itself or as part of a join.
    pub fn mentions(&self, field: &str) -> bool {
        let is_field = |name: &str| fields::same_name(name, field);
        self.needed
            .iter()
            .any(|name| is_field(name) || name.split(',').any(is_field))
    }

    /// Each needed name that cannot be found, with the part of it that is missing.
    pub fn lacks(&self, has: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
        let mut missing = Vec::new();
        for name in &self.needed {
            let parts = fields::missing_parts(name, &has);
            missing.extend(parts.into_iter().map(|part| (name.as_str(), part)));
        }
        missing
    }

    pub fn lacks_among(&self, columns: &[String]) -> Vec<(&str, &str)> {
        self.lacks(|name| columns.iter().any(|column| fields::same_name(column, name)))
    }

    /// Refuses the `input` unless its columns have all that is needed.
    pub fn require(&self, columns: &[String], input: &str) -> Result<()> {
        let missing = self.lacks_among(columns);
        if missing.is_empty() {
            return Ok(());
        }
        Err(self.refusal(&missing, columns, input))
    }

    pub fn refusal(&self, missing: &[(&str, &str)], columns: &[String], input: &str) -> Error {
        let error = Error::input(format!(
            "{input} has no column {}; it has {}",
            words::list(missing.iter().map(|(_, part)| part)),
            words::list(columns.iter().filter(|column| !column.is_empty()))
        ));
        let Some((name, part)) = missing.first() else {
            return error;
        };
        let columns = columns.iter().map(String::as_str);
        let nested = columns.clone().find(|c| c.ends_with(&format!(".{part}")));
        let likely = match nested.or(words::nearest(part, columns)) {
            Some(column) => name.replacen(part, column, 1),
            None => "FIELD".to_owned(),
        };
        let flag = self.flag_for(name, &likely);
        if self.field_flag.is_some() {
            return error.hint(format!("check the name, as in {flag}"));
        }
        error.hint(format!(
            "check the name; a slot can take another column with {flag}, or a constant with --bind"
        ))
    }

    /// The flag by which the person named a field.
    pub fn naming_flag(&self) -> &'static str {
        self.field_flag.unwrap_or("--column")
    }

    /// The flag that would put `field` in the place of the needed `name`.
    pub fn flag_for(&self, name: &str, field: &str) -> String {
        if let Some(flag) = self.field_flag {
            return format!("{flag} {field}");
        }
        let rename = self.renamed.iter().find(|(_, renamed)| renamed == name);
        let slot = rename.map_or(name, |(slot, _)| slot);
        format!("--column {slot}={field}")
    }
}
