//! The first pass over the sheet: the user's labels and their roles.

use super::categories::Categories;
use super::codebook::Code;
use super::mark::Renames;
use super::row::{Columns, Row, Status};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::words;
use crate::jobs::measure::labels::repeats;
use crate::jobs::measure::learn::sample::Sample;
use crate::jobs::measure::learn::task::{Example, Role, Task, Text};
use std::collections::{BTreeMap, HashMap};

/// Past this, a column holds free text or identifiers.
const MAX_CATEGORIES: usize = 1000;
/// Each tag needs its own model.
const MAX_TAGS: usize = 100;

/// The roles of the labelled rows, by their lines.
#[derive(Default)]
pub struct Roles {
    by_line: HashMap<u64, Role>,
    pub checked: usize,
    /// Rows that were drawn for a check, and are still blank.
    pub unchecked: usize,
}

impl Roles {
    pub fn add(&mut self, line: u64, role: Role, is_labelled: bool) {
        if role == Role::Check {
            *if is_labelled {
                &mut self.checked
            } else {
                &mut self.unchecked
            } += 1;
        }
        if is_labelled && role != Role::Fair {
            self.by_line.insert(line, role);
        }
    }

    /// Whether 90% of the check is labelled. Skipping hard rows biases it.
    pub fn is_check_whole(&self) -> bool {
        9 * self.unchecked <= self.checked
    }

    pub fn of(&self, line: u64) -> Role {
        match self.by_line.get(&line).copied().unwrap_or_default() {
            Role::Check if !self.is_check_whole() => Role::Picked,
            role => role,
        }
    }
}

pub struct LabelledRow {
    pub text: String,
    pub names: Vec<String>,
    line: u64,
    /// Its role, if it is from another file.
    lent: Option<Role>,
}

#[derive(Default)]
pub struct Labels {
    pub labelled: Vec<LabelledRow>,
    /// A sample of the texts that have no label.
    pub unlabelled: Sample,
    /// All the rows, labelled or not.
    pub rows: usize,
    /// How many of `labelled` are from a codebook.
    pub codes: usize,
    pub roles: Roles,
    /// The texts that were drawn for a check, and are still blank.
    pub drawn: Vec<String>,
    pub renames: Renames,
    /// Whether jev's columns are there without marks, as in a sheet of the first version.
    pub lacks_marks: bool,
    /// The first unreadable row's error.
    pub first_problem: Option<Error>,
    placeholders: BTreeMap<String, usize>,
}

impl Labels {
    pub fn gather(rows: impl Iterator<Item = Result<Row>>) -> Result<Self> {
        let mut labels = Self::default();
        for row in rows {
            let row = row?;
            labels.rows += 1;
            labels.lacks_marks |= row.earlier.is_some() && row.mark.is_none();
            if let Some(names) = &row.label {
                let was_given = row
                    .earlier
                    .as_ref()
                    .is_some_and(|earlier| earlier.status == Some(Status::Given));
                labels
                    .renames
                    .see(names, row.mark.as_ref().filter(|_| was_given));
            }
            labels.first_problem = labels.first_problem.or(row.problem);
            if let Some(placeholder) = row.placeholder {
                *labels.placeholders.entry(placeholder).or_default() += 1;
            }
            if row.text.is_empty() {
                continue;
            }
            labels.roles.add(row.line, row.role, row.label.is_some());
            if row.role == Role::Check && row.label.is_none() {
                labels.drawn.push(row.text.clone());
            }
            match row.label {
                Some(names) => labels.labelled.push(LabelledRow {
                    text: row.text,
                    names,
                    line: row.line,
                    lent: None,
                }),
                None => labels.unlabelled.offer(row.text),
            }
        }
        Ok(labels)
    }

    /// Adds another file's labels. Its checks are not a random sample of this sheet.
    pub fn borrow(&mut self, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
        for row in rows {
            let Row {
                text,
                label,
                line,
                role,
                ..
            } = row?;
            if let (Some(names), false) = (label, text.is_empty()) {
                self.labelled.push(LabelledRow {
                    text,
                    names,
                    line,
                    lent: Some(role.max(Role::Fair)),
                });
            }
        }
        Ok(())
    }

    /// Adds each codebook entry as a training example that is never measured.
    pub fn add_codebook(&mut self, codebook: &[Code]) {
        self.codes = codebook.len();
        self.labelled
            .extend(codebook.iter().map(|code| LabelledRow {
                text: code.text.clone(),
                names: vec![code.name.clone()],
                line: 0,
                lent: Some(Role::Picked),
            }));
    }

    /// The labelled rows of this sheet only.
    pub fn own(&self) -> impl Iterator<Item = &LabelledRow> {
        self.labelled.iter().filter(|row| row.lent.is_none())
    }

    pub fn categories(&self, columns: &Columns) -> Result<Categories> {
        let categories = Categories::of(
            self.labelled
                .iter()
                .flat_map(|row| &row.names)
                .map(String::as_str),
        );
        let (label, count) = (&columns.label, categories.names.len());
        let limit = if columns.has_tags {
            MAX_TAGS
        } else {
            MAX_CATEGORIES
        };
        if count > limit {
            let message =
                format!("`{label}` holds {count} different labels, past the limit of {limit}");
            return Err(Error::input(message).hint("give --label the column of categories"));
        }
        if let Some(joined) = categories.joined().filter(|_| !columns.has_tags) {
            let message = format!(
                "`{label}` holds `{}`, which is several labels in one cell",
                words::clip(joined, 60)
            );
            return Err(
                Error::input(message).hint("add --tags, or give that category a name of its own")
            );
        }
        Ok(categories)
    }

    pub fn note_oddities(&self, categories: &Categories, observer: &dyn Observer) {
        // A likely typo comes first, so that it is among the few notes that are shown.
        for note in categories.notes(usize::from(self.codes > 0)) {
            observer.note(&note);
        }
        for (placeholder, rows) in &self.placeholders {
            let rows = words::count(rows, "row");
            observer.note(&format!(
                "`{placeholder}` ({rows}) counts as no label; --blank names the values that do"
            ));
        }
        if !self.roles.is_check_whole() && self.roles.checked > 0 {
            let rows = words::count(self.roles.unchecked, "row");
            observer.note(&format!(
                "the random check does not count until you label its other {rows}"
            ));
        }
        let (_, codes) = self.labelled.split_at(self.labelled.len() - self.codes);
        let listed: Vec<_> = codes
            .iter()
            .flat_map(|code| categories.class(&code.names[0]))
            .collect();
        let unlisted: Vec<_> = (0..categories.names.len())
            .filter(|class| !listed.contains(class))
            .map(|class| &categories.names[class])
            .collect();
        if !codes.is_empty() && !unlisted.is_empty() {
            observer.note(&format!(
                "the codebook lacks {}, which some rows are labelled",
                words::list(unlisted)
            ));
        }
    }

    /// One choice among the categories, or a noul for each tag.
    pub fn tasks(&self, columns: &Columns, categories: &Categories) -> Vec<Task> {
        match columns.has_tags {
            true => categories
                .names
                .iter()
                .map(|tag| Task::of_tag(tag))
                .collect(),
            false => vec![Task::of_column(&columns.label, categories.names.clone())],
        }
    }

    /// The examples for the choice, or for one `tag`.
    pub fn examples(
        &self,
        task: &Task,
        categories: &Categories,
        tag: Option<usize>,
        observer: &dyn Observer,
    ) -> Vec<Example> {
        let example = |row: &LabelledRow| {
            let mut classes = row.names.iter().filter_map(|name| categories.class(name));
            let class = match tag {
                Some(tag) => usize::from(classes.any(|class| class == tag)),
                None => classes.next()?,
            };
            Some(Example {
                role: row.lent.unwrap_or_else(|| self.roles.of(row.line)),
                is_own: row.lent.is_none(),
                ..Example::new(Text::plain(&row.text), class, row.line)
            })
        };
        let examples: Vec<_> = self.labelled.iter().filter_map(example).collect();
        let records: Vec<_> = examples.iter().map(Example::labelled_record).collect();
        // Skip tags, which would each repeat this note.
        if tag.is_none()
            && let Some(note) = repeats::note(&records, &repeats::distinct(&records), &task.classes)
        {
            observer.note(&note);
        }
        examples
    }
}
