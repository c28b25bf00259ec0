//! `jev grep`.

use super::console;
use super::out::{self, Out};
use super::record_flags::EncodingFlag;
use super::run_flags::{PackFlag, RunFlags};
use super::{Outcome, input};
use crate::backend::Purpose;
use crate::error::{Error, Fault, Result};
use crate::grep::{Item, Search};
use crate::judge::{Layout, Store};
use crate::output::matches::{Match, MatchStyle};
use crate::output::spending;
use crate::run::{Estimate, Event, Job, Session, Stream};
use crate::settings::parse;
use crate::words;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev grep -n "Is this about a failed payment?" app.log
  tail -f app.log | jev grep "Does this report lost data?" --min 0.8"#)]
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
        let mut context = self.run.context()?;
        if self.quiet {
            context.observer = &console::NotesOnly;
        }
        let mut session = Session::open(&context, Job::run("grep"))?;
        let layout = session.layout(Purpose::Filter, &self.question, self.pack.size())?;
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
        if context.dry_run {
            return self.estimate(items, &session, &layout);
        }
        session.keep_in(std::sync::Arc::new(Store::scratch()?));
        session.connect()?;
        if self.enough() == Some(0) {
            return Ok(Outcome::Negative);
        }
        let mut stream = Stream::new(items.map(Ok), Item::size);
        if self.enough().is_some() {
            stream = stream.at_most_ahead(8 * layout.pack().max(2));
        }

        let style = MatchStyle {
            json: self.wants_json(),
            file_names: !self.no_filename && (self.with_filename || !is_one_file),
            line_numbers: self.line_number,
            terminal: out::terminal(),
        };
        let (mut out, mut seen) = (Out::stdout(), Seen::default());
        let has_stopped = session.has_stopped();
        let ending = session.ask_about_each(layout, stream, Item::text, |event| match event {
            // A count would be too low.
            Event::Item(Item::End(_), _) if has_stopped() => Ok(ControlFlow::Continue(())),
            Event::Item(item, answer) => {
                let flow = out.write(self.take(&item, answer, &search, &style, &mut seen))?;
                let is_done =
                    (self.quiet && seen.matches > 0) || (is_one_file && search.is_finished(&item));
                Ok(if is_done {
                    ControlFlow::Break(())
                } else {
                    flow
                })
            }
            Event::Idle => out.flush(),
        });
        let _ = out.flush()?;
        ending.into_result()?;
        Ok(self.outcome(&seen))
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
        session: &Session,
        layout: &Layout,
    ) -> Result<Outcome> {
        let (mut estimate, mut outcome) = (Estimate::new(session), Outcome::Success);
        for item in items {
            match (item.text(), &item) {
                (Some(Ok(text)), _) => estimate.add_item(session, layout, text)?,
                (Some(Err(_)), _) => estimate.add_invalid(),
                (None, Item::Unreadable(message)) => {
                    console::note(message);
                    outcome = Outcome::Failed(Fault::Local);
                }
                (None, _) => {}
            }
        }
        estimate.close_pack(session, layout)?;
        let terminal =
            Some(out::terminal()).filter(|terminal| terminal.attached && !self.wants_json());
        out::print(spending::estimate(&estimate, terminal.as_ref())).map(|_| outcome)
    }
}
