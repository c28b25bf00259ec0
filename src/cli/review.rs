//! `jev review`.

use super::run_flags::RunFlags;
use super::{Outcome, console, out};
use crate::base::error::{Error, Fault, Result};
use crate::base::files;
use crate::base::output::text;
use crate::base::settings::environment;
use crate::engine::answer::Judged;
use crate::engine::{Context, spending};
use crate::jobs::ask::{self, Asked, table as answer_table};
use crate::jobs::review::command::{Options, Review, Reviewed};
use crate::jobs::review::output::{github, gitlab, history, json, sarif, table};
use crate::jobs::review::{Project, Report, Scope, command as review, output as reports};
use crate::question::gate::Verdict;
use crate::question::gating::GateOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Github,
    Sarif,
    Gitlab,
    Markdown,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev review --init                 write starter rules
  jev review                        judge uncommitted work
  jev review --base origin/main     judge a branch before it is merged
  jev review --all --write-baseline accept what is there today")]
pub struct Args {
    /// Judge only these files and folders: in full, or only their changes with --base, --staged or --diff
    #[arg(value_name = "PATH", conflicts_with_all = ["write_baseline", "message"])]
    paths: Vec<PathBuf>,
    /// Apply only this rule; repeatable
    #[arg(long, value_name = "ID", conflicts_with_all = ["write_baseline", "message"])]
    rule: Vec<String>,
    /// Judge the commits since the merge base with REF, by the rules in REF [default: uncommitted work]
    #[arg(long, value_name = "REF", group = "scope")]
    base: Option<String>,
    /// Judge what is staged, by the rules in the last commit
    #[arg(long, group = "scope")]
    staged: bool,
    /// Judge every file
    #[arg(long, group = "scope")]
    all: bool,
    /// Judge a patch; - is stdin
    #[arg(long, value_name = "FILE", group = "scope")]
    diff: Option<PathBuf>,
    /// Show how often each rule would have fired on the last N commits
    #[arg(long, value_name = "N", group = "scope", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    #[arg(conflicts_with_all = ["write_baseline", "observe", "allow_unsure"])]
    history: Option<u32>,
    /// Judge the commit message in FILE, as a commit-msg hook
    #[arg(long, value_name = "FILE", group = "scope", conflicts_with_all = ["write_baseline", "rules"])]
    message: Option<PathBuf>,
    /// Write a starter .jev-review.yaml
    #[arg(long, exclusive = true)]
    init: bool,
    /// The rules file [default: .jev-review.yaml at the root of the repository]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Accept the findings, in a file beside the rules
    #[arg(long, help_heading = "Gate")]
    write_baseline: bool,
    /// Report the findings without failing on them; errors still fail
    #[arg(long, help_heading = "Gate")]
    observe: bool,
    /// Exit 0, not 3, when the model is unsure
    #[arg(long, help_heading = "Gate")]
    allow_unsure: bool,
    /// What to print; github also writes the step's summary
    #[arg(long, default_value = "table", help_heading = "Output")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(mut self) -> Result<Outcome> {
        if self.init {
            let path = files::shown(&review::init()?);
            console::say(&format!(
                "wrote {path}; edit its rules, then try `jev review --history 50`"
            ));
            return Ok(Outcome::Success);
        }
        if self.json {
            self.format = Format::Json;
        }
        let has_findings = self.history.is_none() && self.message.is_none();
        if !has_findings && !matches!(self.format, Format::Table | Format::Json) {
            return Err(
                Error::usage("--history and --message have no report in this format")
                    .hint("use --format table or --format json"),
            );
        }

        let context = self.run.context()?;
        if let Some(path) = &self.message {
            return self.judge_message(&context, path);
        }
        let options = Options {
            scope: self.scope(),
            rules_file: self.rules.clone(),
            write_baseline: self.write_baseline,
            paths: self.paths.clone(),
            rule_ids: self.rule.clone(),
        };
        if context.dry_run {
            let estimate = review::estimate(&context, &options)?;
            let terminal = (self.format == Format::Table).then(out::terminal);
            return out::print(spending::estimate(&estimate, terminal.as_ref()));
        }
        self.conclude(review::run(&context, &options)?)
    }

    fn scope(&self) -> Scope {
        if let Some(base) = &self.base {
            Scope::Base(base.clone())
        } else if let Some(path) = &self.diff {
            Scope::Patch(path.clone())
        } else if let Some(count) = self.history {
            Scope::History(count)
        } else if self.staged {
            Scope::Staged
        } else if self.all || !self.paths.is_empty() {
            Scope::WholeTree
        } else {
            Scope::Uncommitted
        }
    }

    fn conclude(&self, review: Review) -> Result<Outcome> {
        let rules = &review.project.rules;
        let mut verdict = None;
        match &review.reviewed {
            Reviewed::Change(report) => {
                self.print_report(report, &review.project)?;
                verdict = report.verdict();
            }
            Reviewed::History(commits) if self.format == Format::Json => {
                out::print(history::json(commits, rules))?;
            }
            Reviewed::History(commits) => {
                print_for_log(&history::table(commits, rules, &out::terminal()))?
            }
        }
        console::say(&spending::line(&review.spending));
        match &review.baseline {
            Some(path) => console::say(&format!("wrote {}; commit it", files::shown(path))),
            None if self.write_baseline => {
                console::say("the baseline was not written, since the review is unfinished")
            }
            None => {}
        }
        if let Some(error) = review.stopped {
            return Err(error);
        }
        if !review.reviewed.is_complete() {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(self.outcome(verdict))
    }

    fn print_report(&self, report: &Report, project: &Project) -> Result<()> {
        let rendered = match self.format {
            Format::Table => return print_for_log(&table::render(report, &out::terminal())),
            Format::Json => json::render(report, project.rules_commit()),
            Format::Github => github::annotations(report),
            Format::Sarif => sarif::render(report, &project.rules),
            Format::Gitlab => gitlab::render(report),
            Format::Markdown => github::markdown(report),
        };
        out::print(rendered)?;
        if self.format == Format::Github
            && let Some(path) = environment::github_step_summary()
        {
            append(&path, &github::markdown(report))?;
        }
        if let Some(left_out) = reports::left_out(report, reports::FEW) {
            console::say(&left_out);
        }
        console::say(&reports::tally(report));
        Ok(())
    }

    fn judge_message(&self, context: &Context, path: &Path) -> Result<Outcome> {
        let Some((file, bindings)) = review::commit_message(path)? else {
            console::note("git wrote this message, so it was not judged");
            return Ok(Outcome::Success);
        };
        let mut context = context.clone();
        context.flags.redact.get_or_insert(true);
        let gate = GateOptions::default().for_file(&file)?;
        let answered = match ask::file(&context, &file, &bindings, gate)? {
            Asked::Answered(answered) => answered,
            Asked::Preview(request) => return out::print(text::json(&request)),
        };
        let judged = Judged::new(
            &answered.questions,
            &answered.judgment,
            answered.description.as_deref(),
        );
        out::print(match self.format {
            Format::Json => text::json(&judged),
            _ => answer_table::render(judged, answered.gate.as_deref(), &out::terminal()),
        })?;
        Ok(self.outcome(answered.judgment.verdict()))
    }

    fn outcome(&self, verdict: Option<Verdict>) -> Outcome {
        if self.observe || (self.allow_unsure && verdict == Some(Verdict::Unsure)) {
            return Outcome::Success;
        }
        Outcome::of(verdict)
    }
}

/// Prints a table with CI runner commands escaped, since it quotes the change.
fn print_for_log(table: &str) -> Result<()> {
    out::print(text::without_runner_commands(table)).map(drop)
}

fn append(path: &Path, text: &str) -> Result<()> {
    let file = std::fs::File::options()
        .create(true)
        .append(true)
        .open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|cause| files::cannot_write(path, cause))
}
