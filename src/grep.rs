//! The lines of many files, as one stream to judge.

use crate::error::Result;
use crate::files;
use crate::observer::Observer;
use crate::records::walk::{Found, walk_in_order};
use crate::records::{Line, Lines, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct File {
    /// Counted from 1.
    number: usize,
    pub name: String,
}

pub enum Item {
    Line(Arc<File>, Line),
    End(Arc<File>),
    Unreadable(String),
}

impl Item {
    /// What the judge is to read, if this is a line.
    pub fn text(&self) -> Option<Result<String>> {
        let Self::Line(_, line) = self else {
            return None;
        };
        Some(
            line.bytes
                .as_ref()
                .map(|bytes| {
                    String::from_utf8_lossy(bytes)
                        .trim_end_matches('\r')
                        .to_owned()
                })
                .map_err(Clone::clone),
        )
    }

    pub fn size(&self) -> usize {
        if let Self::Line(
            _,
            Line {
                bytes: Ok(bytes), ..
            },
        ) = self
        {
            4 * bytes.len()
        } else {
            0
        }
    }
}

/// Lets the printer tell the reader that it has had enough of a file.
#[derive(Clone, Default)]
pub struct Search {
    finished: Arc<AtomicUsize>,
}

type Items = Box<dyn Iterator<Item = Item> + Send>;

impl Search {
    pub fn finish(&self, file: &File) {
        self.finished.store(file.number, Relaxed);
    }

    pub fn is_finished(&self, item: &Item) -> bool {
        matches!(item, Item::Line(file, _) | Item::End(file) if file.number <= self.finished.load(Relaxed))
    }

    /// Blank lines are left out: there is nothing in them to ask about.
    pub fn items(
        &self,
        paths: Vec<PathBuf>,
        recursive: bool,
        open: impl Fn(&Path) -> Result<Source> + Send + 'static,
        observer: &'static dyn Observer,
    ) -> Items {
        let named: std::collections::HashSet<_> = paths.iter().cloned().collect();
        let found =
            paths
                .into_iter()
                .flat_map(move |path| -> Box<dyn Iterator<Item = Found> + Send> {
                    match (path.is_dir(), recursive) {
                        (true, true) => Box::new(walk_in_order(&path)),
                        (true, false) => Box::new(
                            [Found::Unreadable(format!(
                                "{} is a folder; add -r to read it",
                                files::shown(&path)
                            ))]
                            .into_iter(),
                        ),
                        (false, _) => Box::new([Found::File(path)].into_iter()),
                    }
                });
        let search = self.clone();
        Box::new(found.zip(1..).flat_map(move |(found, number)| -> Items {
            let opened = match found {
                Found::File(path) => open(&path)
                    .map(|source| (source, path))
                    .map_err(|error| error.message),
                Found::Unreadable(message) => Err(message),
                Found::PassedOver(message) => {
                    observer.note(&message);
                    return Box::new(std::iter::empty());
                }
            };
            match opened {
                Ok((source, path)) => {
                    search.lines(source, &path, number, !named.contains(&path), observer)
                }
                Err(message) => Box::new([Item::Unreadable(message)].into_iter()),
            }
        }))
    }

    fn lines(
        &self,
        mut source: Source,
        path: &Path,
        number: usize,
        is_from_walk: bool,
        observer: &'static dyn Observer,
    ) -> Items {
        let name = if path == Path::new("-") {
            "(standard input)".to_owned()
        } else {
            path.display().to_string()
        };
        if source.looks_binary() {
            let message = format!("{name} is binary, or text that needs --encoding");
            // A tree is expected to hold binary files. One that was named, and not read, must not look like "no match".
            if is_from_walk {
                observer.note(&format!("passed over: {message}"));
            }
            return Box::new(
                (!is_from_walk)
                    .then_some(Item::Unreadable(message))
                    .into_iter(),
            );
        }
        let (file, search, mut failed) = (Arc::new(File { number, name }), self.clone(), false);
        let end = Item::End(file.clone());
        let lines = Lines::new(source).filter(|line| !matches!(line, Ok(Line { bytes: Ok(bytes), .. }) if String::from_utf8_lossy(bytes).trim().is_empty()));
        let items = lines.map(move |line| match line {
            Ok(line) => {
                if line.bytes.as_ref().is_ok_and(|bytes| String::from_utf8_lossy(bytes).contains('\u{FFFD}')) {
                    observer.note(&format!(
                        "{} is not all UTF-8, or not what --encoding names; bad bytes are judged as \u{FFFD}",
                        file.name
                    ));
                }
                Item::Line(file.clone(), line)
            }
            Err(error) => Item::Unreadable(error.message),
        });
        let wanted = move |item: &Item| {
            !std::mem::replace(&mut failed, matches!(item, Item::Unreadable(_)))
                && !search.is_finished(item)
        };
        Box::new(items.take_while(wanted).chain([end]))
    }
}
