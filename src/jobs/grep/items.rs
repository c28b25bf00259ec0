//! The lines or records of many files, as one stream to judge.

use super::Options;
use super::patterns::FirstTexts;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::Observer;
use crate::data::records::left_out::{LeftOut, Reason};
use crate::data::records::{FileKind, InputFormat, Inputs, Line, Record, Source, Walk, file_kind};
use crate::data::secrets::ValuesBelow;
use crate::engine::judge::{Masking, Strength};
use std::borrow::Cow;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) struct File {
    /// Counted from 1.
    number: usize,
    pub name: String,
}

/// A line, or a record.
pub(super) struct Entry {
    pub line: u64,
    /// What is printed.
    pub bytes: Vec<u8>,
    /// The text to judge. `None` for a blank, which is only context.
    pub text: Option<Result<String>>,
    /// Whether `text` was replaced by the first text of its pattern.
    pub is_stood_in_for: bool,
}

pub(super) enum Item {
    Entry(Arc<File>, Entry),
    End(Arc<File>),
    Unreadable(Error),
    LeftOut(LeftOut),
}

impl Item {
    /// What the judge is to read, if anything.
    pub fn text(&self) -> Option<Result<String>> {
        match self {
            Self::Entry(_, entry) => entry.text.clone(),
            _ => None,
        }
    }

    /// Approximate memory held until it is answered.
    pub fn size(&self) -> usize {
        match self {
            Self::Entry(_, entry) => 4 * entry.bytes.len(),
            _ => 0,
        }
    }
}

type Items = Box<dyn Iterator<Item = Item> + Send>;
type Entries = Box<dyn Iterator<Item = Result<Entry>> + Send>;

#[derive(Clone)]
pub(super) struct Search {
    options: Arc<Options>,
    observer: &'static dyn Observer,
    /// The number of the last file that needs no more reading. Set from another thread.
    finished: Arc<AtomicUsize>,
    masking: Arc<Masking>,
}

impl Search {
    pub fn new(
        options: &Options,
        masking: Arc<Masking>,
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        if options.field.is_none() {
            options.inputs.check_plain_lines()?;
        }
        Ok(Self {
            options: Arc::new(options.clone()),
            observer,
            finished: Arc::default(),
            masking,
        })
    }

    pub fn finish(&self, file: &File) {
        self.finished.store(file.number, Relaxed);
    }

    pub fn is_finished(&self, file: &File) -> bool {
        file.number <= self.finished.load(Relaxed)
    }

    pub fn items(&self) -> Items {
        let items = self.items_as_read();
        if !self.options.by_pattern {
            return items;
        }
        let mut firsts = FirstTexts::default();
        Box::new(items.map(move |item| firsts.stand_in(item)))
    }

    fn items_as_read(&self) -> Items {
        let (search, options) = (self.clone(), self.options.clone());
        let paths = self.options.inputs.paths.clone().into_iter();
        let named = options
            .inputs
            .paths
            .iter()
            .filter(|path| !options.inputs.exclude.matches(path));
        start_converting(named, &options);
        let found = paths.flat_map(move |path| files_at(path, &options));
        let items = move |(found, number)| -> Items {
            let opened = match found {
                Found::Named(path) => search.open(&path, number, true),
                Found::InFolder(path) => search.open(&path, number, false),
                Found::NotRead(item) => return Box::new(iter::once(item)),
            };
            opened.unwrap_or_else(|error| Box::new(iter::once(Item::Unreadable(error))))
        };
        Box::new(found.zip(1..).flat_map(items))
    }

    /// A file that cannot be searched is skipped if it was found in a folder. If it was named, that is
    /// an error, so that it does not look like "no match".
    fn open(&self, path: &Path, number: usize, is_named: bool) -> Result<Items> {
        let inputs = Inputs {
            paths: vec![path.to_owned()],
            ..self.options.inputs.clone()
        };
        let name = if inputs.reads_stdin() {
            "(standard input)".to_owned()
        } else {
            path.display().to_string()
        };
        if !is_named && let Some(reason) = self.reason_to_leave_out(path)? {
            return Ok(Box::new(iter::once(Item::LeftOut(LeftOut::new(
                path, reason,
            )))));
        }
        // The lines of a mailbox may be encoded, so each message is judged instead.
        let is_mail = inputs.format.is_none()
            && inputs.split.flag().is_none()
            && InputFormat::by_extension(path) == Some(InputFormat::Mail);
        let field = self.options.field.as_deref().or(is_mail.then_some("text"));
        let entries = if let Some(field) = field {
            self.records(inputs, field.to_owned())?
        } else {
            let mut source = inputs.source((!inputs.reads_stdin()).then_some(path))?;
            if source.looks_binary() {
                let hint = if FileKind::of_name(path).promises_text() {
                    "if a crash left NUL bytes in it, pipe it through tr -d '\\0'"
                } else {
                    "a workbook needs --field, and only gzip is unpacked"
                };
                return Err(Error::input(format!(
                    "{name} is binary, or text that needs --encoding"
                ))
                .hint(hint));
            }
            self.lines(source, name.clone())
        };
        Ok(self.until_finished(Arc::new(File { number, name }), entries))
    }

    fn reason_to_leave_out(&self, path: &Path) -> Result<Option<Reason>> {
        let Options { inputs, field, .. } = &*self.options;
        if inputs.converter.is_some() && file_kind::needs_converter(path) {
            return Ok(None);
        }
        let mut source = Source::open(Some(path), inputs.encoding)?;
        let has_fields = InputFormat::has_fields(path);
        Ok(match file_kind::reason_to_leave_out(path, source.peek()?) {
            // A workbook.
            Some(Reason::NotPlainText) if field.is_some() && has_fields => None,
            None if field.is_some() && !has_fields && inputs.format.is_none() => {
                Some(Reason::OtherFormat)
            }
            reason => reason,
        })
    }

    fn lines(&self, source: Source, name: String) -> Entries {
        let observer = self.observer;
        let lines = self.options.inputs.split.entries(source, observer);
        // Mask here: the judge sees single lines, and would miss a secret whose name is on the line above.
        let masking = self.masking.clone();
        let mut values = (masking.strength == Strength::Secrets).then(ValuesBelow::default);
        Box::new(lines.map(move |line| {
            let line = line?;
            let mut text = (!line.is_blank()).then(|| line.lossy_text(&name, observer));
            if let (Some(values), Some(Ok(text))) = (&mut values, &mut text)
                && let Cow::Owned(masked) = values.mask(text)
            {
                masking.add(1);
                *text = masked;
            }
            let Line { number, bytes } = line;
            Ok(Entry {
                line: number,
                bytes: bytes.unwrap_or_default(),
                text,
                is_stood_in_for: false,
            })
        }))
    }

    fn records(&self, inputs: Inputs, field: String) -> Result<Entries> {
        let records = inputs.open(std::slice::from_ref(&field), self.observer)?;
        Ok(Box::new(
            records
                .stream
                .map(move |record| Ok(entry_of(record?, &field))),
        ))
    }

    /// The entries as items, up to the first error or until no more of the file is wanted.
    fn until_finished(&self, file: Arc<File>, mut entries: Entries) -> Items {
        let search = self.clone();
        let end = Item::End(file.clone());
        let mut has_failed = false;
        let items = iter::from_fn(move || {
            while !has_failed && !search.is_finished(&file) {
                match entries.next()? {
                    Ok(entry) if entry.text.is_none() && search.options.around.is_none() => {}
                    Ok(entry) => return Some(Item::Entry(file.clone(), entry)),
                    Err(error) => {
                        has_failed = true;
                        return Some(Item::Unreadable(error));
                    }
                }
            }
            None
        });
        Box::new(items.chain([end]))
    }
}

enum Found {
    Named(PathBuf),
    InFolder(PathBuf),
    NotRead(Item),
}

fn start_converting<'a>(paths: impl Iterator<Item = &'a PathBuf>, options: &Options) {
    if options.field.is_none() {
        let documents = paths.filter(|path| file_kind::needs_converter(path));
        options.inputs.start_converting(documents.cloned());
    }
}

/// Expands a path into its files.
fn files_at(path: PathBuf, options: &Options) -> Vec<Found> {
    let exclude = &options.inputs.exclude;
    let left_out = |reason| vec![Found::NotRead(Item::LeftOut(LeftOut::new(&path, reason)))];
    let refused = |message: String| vec![Found::NotRead(Item::Unreadable(Error::input(message)))];
    if !path.is_dir() {
        return match FileKind::of_name(&path) {
            _ if exclude.matches(&path) => left_out(Reason::Excluded),
            FileKind::Temporary => left_out(Reason::Temporary),
            _ => vec![Found::Named(path)],
        };
    }
    let name = files::shown(&path);
    if !options.recursive {
        return refused(format!("{name} is a folder; add -r to read it"));
    }
    let walk = Walk::of(&path, exclude);
    start_converting(walk.files.iter(), options);
    let left_out: Vec<_> = walk
        .named_left_out(files::shown)
        .map(Item::LeftOut)
        .collect();
    let not_read = left_out
        .into_iter()
        .chain(walk.unreadable.into_iter().map(Item::Unreadable));
    not_read
        .map(Found::NotRead)
        .chain(walk.files.into_iter().map(Found::InFolder))
        .collect()
}

fn entry_of(record: Record, field: &str) -> Entry {
    let text = match record.text(field) {
        Ok(text) if text.trim().is_empty() => None,
        text => Some(text.map(|text| text.into_owned())),
    };
    Entry {
        line: record.origin.line,
        bytes: record
            .written
            .unwrap_or_else(|| record.input.as_str().into()),
        text,
        is_stood_in_for: false,
    }
}
