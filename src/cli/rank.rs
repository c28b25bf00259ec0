//! `jev rank`.

use super::console::{self, Progress};
use super::grep::PackFlag;
use super::out::{self, Format, FormatFlags};
use super::record_flags::EncodingFlag;
use super::runner::RunFlags;
use super::service_flags::{AskFlags, Service};
use super::{Outcome, input};
use crate::error::{Error, Fault, Result};
use crate::judge::{ItemJudge, Purpose, Tally};
use crate::output::ranking::{self, RankingJson};
use crate::output::{spending, text};
use crate::rank::{
    Candidate, DEFAULT_SHORTLIST, DEFAULT_TOP, Ranking, check_query, shortlist_files,
};
use crate::records::{InputFormat, Lines, Records};
use crate::run::Estimate;
use crate::words;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// What to look for, in your own words
    query: String,
    /// Folders or files to rank; - is the lines of stdin [default: stdin if piped, else .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many to print [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// How many of BM25's best to judge [default: 50, or --top if that is more]
    #[arg(long, value_name = "N")]
    shortlist: Option<NonZeroUsize>,
    /// Rank the records of stdin or of each PATH by this field
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Rank the lines of each PATH, and not the files
    #[arg(long, conflicts_with = "field")]
    lines: bool,
    /// Give the BM25 order, with no model and no key
    #[arg(long)]
    lexical: bool,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    pack: PackFlag,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    asking: AskFlags,
}

/// A terminal and `/dev/null` are both no input, so that a script with no pipe ranks the working directory.
fn stdin_has_input() -> bool {
    #[cfg(unix)]
    if let Ok(metadata) = same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata()) {
        return !std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    }
    !std::io::IsTerminal::is_terminal(&std::io::stdin())
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        check_query(&self.query)?;
        let service = (!self.lexical)
            .then(|| self.asking.resolve(None))
            .transpose()?;
        let top = self.top.map_or(DEFAULT_TOP, usize::from);
        let mut ranking = self.shortlist(
            self.shortlist
                .map_or(DEFAULT_SHORTLIST.max(top), usize::from),
        )?;
        let tally = match &service {
            Some(service) if self.asking.dry_run => return self.estimate(&ranking, service),
            Some(service) => self.judge(&mut ranking, service)?,
            None => Tally::default(),
        };
        ranking.results.truncate(top);
        let provider = service.map(|service| service.settings.provider.value.name);
        out::print(match self.format.choose() {
            Format::Table => ranking::table(&ranking, &out::terminal()),
            Format::Json => text::json(&RankingJson::new(&ranking, provider, &tally)),
            Format::Value => ranking::values(&ranking, &out::terminal()),
        })?;
        ranking.notes.iter().for_each(|note| console::note(note));
        Ok(if ranking.incomplete {
            Outcome::Failed(Fault::Incomplete)
        } else {
            Outcome::Success
        })
    }

    fn shortlist(&self, size: usize) -> Result<Ranking> {
        let by_text = self.field.is_some() || self.lines;
        let paths = if self.paths.is_empty() {
            vec![
                if by_text || stdin_has_input() {
                    "-"
                } else {
                    "."
                }
                .into(),
            ]
        } else {
            self.paths.clone()
        };
        if !by_text && !paths.iter().any(|path| input::is_stdin(path)) {
            return shortlist_files(&self.query, &paths, size, |path| path.display().to_string());
        }
        let (mut candidates, mut skipped) = (Vec::new(), Vec::new());
        for path in &paths {
            self.read(
                Some(path.as_path()).filter(|path| !input::is_stdin(path)),
                &mut candidates,
                &mut skipped,
            )?;
        }
        if candidates.is_empty() {
            return Err(Error::input("the input holds nothing to rank")
                .hint("pipe in some lines, or name a folder such as ."));
        }
        let mut ranking = Ranking::of_texts(&self.query, candidates, size);
        if let Some(first) = skipped.first() {
            ranking.fall_short(format!(
                "left out {}; the first is {first}",
                words::count(skipped.len(), "record")
            ));
        }
        Ok(ranking)
    }

    fn read(
        &self,
        path: Option<&Path>,
        candidates: &mut Vec<Candidate>,
        skipped: &mut Vec<String>,
    ) -> Result<()> {
        path.map_or_else(
            || input::require_piped("the input", "name a file, or pipe it in"),
            |_| Ok(()),
        )?;
        let source = self.encoding.open(path)?;
        let name = source.name.clone();
        let mut add = |line, content: Result<(String, _)>| match content {
            Ok((text, _)) if text.trim().is_empty() => {}
            Ok((text, input)) => candidates.push(Candidate::line(
                path.map(|path| path.display().to_string()),
                line,
                text,
                input,
            )),
            Err(error) => skipped.push(format!("{name}:{line}: {error}")),
        };
        let Some(field) = &self.field else {
            let decode = |bytes: Vec<u8>| {
                let text = String::from_utf8(bytes).unwrap_or_else(|invalid| {
                    console::note(&format!(
                        "{name} is not all UTF-8; bad bytes are read as \u{FFFD}, unless --encoding names them"
                    ));
                    String::from_utf8_lossy(invalid.as_bytes()).into_owned()
                });
                (text.trim_end_matches('\r').to_owned(), None)
            };
            return Lines::new(source)
                .try_for_each(|line| line.map(|line| add(line.number, line.bytes.map(decode))));
        };
        for record in Records::open(
            source,
            InputFormat::of(path)?,
            std::slice::from_ref(field),
            &console::Console,
        )?
        .stream
        {
            let record = record?;
            let value = record
                .problem
                .clone()
                .map_or_else(|| record.field(field), Err);
            add(
                record.line,
                value.map(|value| {
                    (
                        if value.is_null() {
                            String::new()
                        } else {
                            value.plain().into_owned()
                        },
                        Some(record.input.clone()),
                    )
                }),
            );
        }
        Ok(())
    }

    fn judge(&self, ranking: &mut Ranking, service: &Service) -> Result<Tally> {
        let layout = self
            .pack
            .layout(&service.settings, Purpose::Rank, &self.query)?;
        let mut running = service.start("rank", layout.fingerprint(), self.run.plan(None))?;
        running.engine.lookahead = layout.lookahead(running.engine.lookahead);
        let mut progress = Progress::counting(Some(ranking.results.len() as u64));
        let judged = ranking.judge(
            &running.engine,
            ItemJudge::new(running.engine.judge.clone(), layout),
            |done| progress.update(done, 0, || running.tally()),
        );
        let tally = running.tally();
        running.finish(None, judged.as_ref().map_or_else(Some, Option::as_ref));
        judged.map(|_| tally)
    }

    fn estimate(&self, ranking: &Ranking, Service { settings, .. }: &Service) -> Result<Outcome> {
        let (layout, mut estimate) = (
            self.pack.layout(settings, Purpose::Rank, &self.query)?,
            Estimate::default(),
        );
        ranking.notes.iter().for_each(|note| console::note(note));
        ranking
            .results
            .iter()
            .try_for_each(|candidate| estimate.add_item(settings, &layout, candidate.item()))?;
        estimate.close_pack(settings, &layout)?;
        out::print(spending::estimate(
            &estimate,
            settings,
            (self.format.choose() == Format::Table)
                .then(out::terminal)
                .as_ref(),
        ))
    }
}
