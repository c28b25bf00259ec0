//! `jev grep`.

use super::console::{self, Progress};
use super::out::{self, Out};
use super::record_flags::EncodingFlag;
use super::runner::RunFlags;
use super::service_flags::AskFlags;
use super::{Outcome, input};
use crate::error::{Error, Fault, Result};
use crate::grep::{Item, Search};
use crate::judge::{ItemJudge, Layout, Purpose, Store};
use crate::output::matches::{Match, MatchStyle};
use crate::output::spending;
use crate::run::{Ending, Estimate, Event, Flow};
use crate::settings::{Settings, parse};
use crate::words;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A yes/no question about one line
    question: String,
    /// Files to read [default: stdin]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A line matches when its probability is at least X
    #[arg(long, value_name = "X", default_value = "0.5", value_parser = parse::probability)]
    min: f64,
    /// Select the lines that were judged and do not match
    #[arg(short = 'v', long)]
    invert_match: bool,
    /// Show line numbers
    #[arg(short = 'n', long)]
    line_number: bool,
    /// Show only a count for each file
    #[arg(short, long)]
    count: bool,
    /// Show only the names of files with a match
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Show nothing, and stop at the first match
    #[arg(short, long)]
    quiet: bool,
    /// Stop each file after N matches
    #[arg(short, long, value_name = "N")]
    max_count: Option<u64>,
    /// Show file names
    #[arg(short = 'H', long)]
    with_filename: bool,
    /// Never show file names
    #[arg(long, overrides_with = "with_filename")]
    no_filename: bool,
    /// Read folders, leaving out the files that `jev rank` leaves out
    #[arg(short, long)]
    recursive: bool,
    /// Plain lines, or a JSON object for each with its probability
    #[arg(long, value_parser = ["text", "json"], help_heading = "Output")]
    format: Option<String>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    pack: PackFlag,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    asking: AskFlags,
}

#[derive(clap::Args)]
pub struct PackFlag {
    /// At most N items in one request [default: 32, and 1 for custom]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=300), help_heading = "Ceilings")]
    pack: Option<u16>,
}

impl PackFlag {
    pub fn layout(&self, settings: &Settings, purpose: Purpose, query: &str) -> Result<Layout> {
        Layout::new(settings, purpose, query, self.pack.map(usize::from))
    }
}

/// What has been seen so far.
#[derive(Default)]
struct Seen {
    lines: u64,
    matches: u64,
    in_file: u64,
    unjudged: u64,
    unreadable: bool,
    closest: Option<f64>,
}

impl Args {
    fn wants_json(&self) -> bool {
        self.json || self.format.as_deref() == Some("json")
    }

    /// How many matches finish a file.
    fn enough(&self) -> Option<u64> {
        if self.quiet || self.files_with_matches {
            Some(self.max_count.unwrap_or(1).min(1))
        } else {
            self.max_count
        }
    }

    pub fn run(self) -> Result<Outcome> {
        let service = self.asking.resolve(None)?;
        let layout = self
            .pack
            .layout(&service.settings, Purpose::Filter, &self.question)?;
        let paths = match (self.paths.is_empty(), self.recursive) {
            (false, _) => self.paths.clone(),
            (true, true) => vec![".".into()],
            (true, false) => {
                input::require_piped("the input", "name a file, pipe lines in, or add -r")
                    .map(|()| vec!["-".into()])?
            }
        };
        let (encoding, is_one_file) = (
            self.encoding,
            matches!(paths.as_slice(), [only] if !only.is_dir()),
        );
        let search = Search::default();
        let items = search.items(
            paths,
            self.recursive,
            move |path| encoding.open(Some(path).filter(|path| !input::is_stdin(path))),
            &console::Console,
        );
        if self.asking.dry_run {
            return self.estimate(items, &service.settings, &layout);
        }
        let mut running = service.start(
            "grep",
            layout.fingerprint(),
            self.run.plan(Some(Store::scratch()?)),
        )?;
        if self.enough() == Some(0) {
            return Ok(Outcome::Negative);
        }
        // Whatever is read ahead is paid for, and an early stop would waste it.
        let is_early = self.enough().is_some();
        running.engine.lookahead = if is_early {
            8 * layout.pack().max(2)
        } else {
            layout.lookahead(running.engine.lookahead)
        };
        let judge = ItemJudge::new(running.engine.judge.clone(), layout);
        let work = move |item: &Item| {
            let answer = item
                .text()
                .map(|text| text.map(|text| judge.clone().ask(text)));
            async move {
                if let Some(answer) = answer {
                    answer?.await.map(Some)
                } else {
                    Ok(None)
                }
            }
        };

        let style = MatchStyle {
            json: self.wants_json(),
            file_names: !self.no_filename && (self.with_filename || !is_one_file),
            line_numbers: self.line_number,
            terminal: out::terminal(),
        };
        let (mut out, mut seen, mut progress) = (
            Out::stdout(),
            Seen::default(),
            (!self.quiet).then(|| Progress::counting(None)),
        );
        let ending = running
            .engine
            .run(items.map(Ok), Item::size, work, |event| match event {
                // A count would be too low.
                Event::Item(Item::End(_), _) if running.engine.judge.stopped().is_some() => {
                    Ok(Flow::Continue)
                }
                Event::Item(item, answer) => {
                    out.write(self.take(&item, answer, &search, &style, &mut seen))?;
                    let is_done = (self.quiet && seen.matches > 0)
                        || (is_one_file && search.is_finished(&item));
                    Ok(if is_done { Flow::Break } else { out.flow() })
                }
                Event::Idle => {
                    progress.iter_mut().for_each(|progress| {
                        progress.update(seen.lines, seen.unjudged, || running.tally())
                    });
                    out.flush()
                }
            });
        drop(progress);
        let stop = if let Ending::Stopped(error) = ending {
            Some(error)
        } else {
            None
        };
        running.finish(None, stop.as_ref());
        out.flush()?;
        stop.map_or_else(|| Ok(self.outcome(&seen)), Err)
    }

    /// Counts an item, and gives what is to be printed for it.
    fn take(
        &self,
        item: &Item,
        answer: Result<Option<f64>>,
        search: &Search,
        style: &MatchStyle,
        seen: &mut Seen,
    ) -> Vec<u8> {
        let (file, line) = match item {
            Item::Unreadable(message) => {
                seen.unreadable = true;
                console::note(message);
                return Vec::new();
            }
            _ if search.is_finished(item) => return Vec::new(),
            Item::End(file) => return self.close_file(&file.name, style, seen),
            Item::Line(file, line) => (file, line),
        };
        seen.lines += 1;
        let (Ok(Some(probability)), Ok(bytes)) = (&answer, &line.bytes) else {
            seen.unjudged += 1;
            answer.err().iter().for_each(|error: &Error| {
                console::note(&format!(
                    "{}:{} was not judged: {error}",
                    file.name, line.number
                ))
            });
            return Vec::new();
        };
        let closer = if self.invert_match {
            f64::min
        } else {
            f64::max
        };
        seen.closest = Some(
            seen.closest
                .map_or(*probability, |closest| closer(closest, *probability)),
        );
        if (*probability >= self.min - 1e-9) == self.invert_match {
            return Vec::new();
        }
        seen.matches += 1;
        seen.in_file += 1;
        let shows_lines = !(self.quiet || self.count || self.files_with_matches);
        let mut printed = if shows_lines {
            style.line(Match {
                path: &file.name,
                line: line.number,
                bytes,
                probability: *probability,
            })
        } else {
            Vec::new()
        };
        if Some(seen.in_file) == self.enough() {
            search.finish(file);
            printed.extend(self.close_file(&file.name, style, seen));
        }
        printed
    }

    fn close_file(&self, name: &str, style: &MatchStyle, seen: &mut Seen) -> Vec<u8> {
        match std::mem::take(&mut seen.in_file) {
            _ if self.quiet => String::new(),
            1.. if self.files_with_matches => style.file(name),
            count if self.count && !self.files_with_matches => style.count(name, count),
            _ => String::new(),
        }
        .into_bytes()
    }

    fn outcome(&self, seen: &Seen) -> Outcome {
        if let Some(closest) = seen
            .closest
            .filter(|_| seen.matches == 0 && !self.quiet && console::terminal().attached)
        {
            console::note(&format!(
                "nothing matched; the {} probability was {closest}, against --min {}",
                if self.invert_match { "lowest" } else { "best" },
                self.min
            ));
        }
        if seen.unjudged > 0 {
            console::note(&format!(
                "{} could not be judged",
                words::count(seen.unjudged, "line")
            ));
        }
        match seen {
            Seen {
                unreadable: true, ..
            } => Outcome::Failed(Fault::Local),
            Seen { unjudged: 1.., .. } => Outcome::Failed(Fault::Incomplete),
            _ => Outcome::passed(seen.matches > 0),
        }
    }

    fn estimate(
        &self,
        items: impl Iterator<Item = Item>,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Outcome> {
        let (mut estimate, mut outcome) = (Estimate::default(), Outcome::Success);
        for item in items {
            match (item.text(), &item) {
                (Some(Ok(text)), _) => estimate.add_item(settings, layout, text)?,
                (Some(Err(_)), _) => estimate.add_invalid(),
                (None, Item::Unreadable(message)) => {
                    console::note(message);
                    outcome = Outcome::Failed(Fault::Local);
                }
                (None, _) => {}
            }
        }
        estimate.close_pack(settings, layout)?;
        let terminal =
            Some(out::terminal()).filter(|terminal| terminal.attached && !self.wants_json());
        out::print(spending::estimate(&estimate, settings, terminal.as_ref())).map(|_| outcome)
    }
}
