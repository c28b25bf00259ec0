//! The subcommands of `jev guard` for the project's notebook.

use crate::base::error::{Fault, Result};
use crate::base::output::text;
use crate::base::words;
use crate::cli::out::{self, ReportFlags};
use crate::cli::{Outcome, console};
use crate::engine::{Caller, Context};
use crate::jobs::guard::notebook::author::Author;
use crate::jobs::guard::notebook::command::{Closing, OpenNotebook, Restored};
use crate::jobs::guard::notebook::items::Kind;
use crate::jobs::guard::output::notebook as render;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Put the project's files back as they were at your last prompt
    #[command(after_help = "Examples:\n  jev guard undo --dry-run\n  jev guard undo --run")]
    Undo {
        /// As they were at the start of the agent's run
        #[arg(long)]
        run: bool,
        /// List the files, and change none
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Show how a file differs from a kept version
    #[command(after_help = "Examples:\n  jev guard diff notes.md")]
    Diff {
        /// A file, or a folder whose files are gone
        path: String,
        /// [default: the one that `restore` would bring back]
        #[arg(long, value_name = "N")]
        version: Option<i64>,
    },
    /// Erase the kept versions of a file or a folder
    #[command(after_help = "Examples:\n  jev guard forget .env")]
    Forget {
        /// A file or a folder
        path: String,
    },
    /// List the kept versions of the project's files
    #[command(after_help = "Examples:\n  jev guard versions notes.md")]
    Versions {
        /// A file or a folder [default: all]
        path: Option<String>,
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Bring a version back, and keep what it replaces
    #[command(after_help = "Examples:\n  jev guard restore notes.md --version 2")]
    Restore {
        /// A file, or a folder whose files are gone
        path: String,
        /// [default: the latest that differs from the file]
        #[arg(long, value_name = "N")]
        version: Option<i64>,
    },
    /// Keep a version of a file now
    #[command(after_help = "Examples:\n  jev guard save notes.md")]
    Save {
        /// A file of the project
        path: String,
    },
    /// Add, list or close the project's tasks
    #[command(
        subcommand,
        after_help = "Examples:\n  jev guard task add \"Test the export\""
    )]
    Task(Entry),
    /// Add, list or close the project's issues
    #[command(subcommand, after_help = "Examples:\n  jev guard issue list")]
    Issue(Entry),
    /// Give the running agent a message, once, at its next event
    #[command(after_help = "Examples:\n  jev guard tell \"Leave the migrations alone.\"")]
    Tell {
        /// What the agent is to read
        #[arg(required_unless_present = "withdraw")]
        text: Option<String>,
        /// Take back the messages that no agent has read
        #[arg(long, conflicts_with = "text")]
        withdraw: bool,
    },
}

#[derive(clap::Subcommand)]
pub enum Entry {
    /// Add one, and print its number
    #[command(after_help = "Examples:\n  jev guard task add \"Test the export\"")]
    Add {
        /// What it is
        text: String,
    },
    /// List those that are open
    #[command(after_help = "Examples:\n  jev guard task list --all")]
    List {
        /// Those that are done too
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Close one
    #[command(after_help = "Examples:\n  jev guard task done 3 --evidence \"test_export passes\"")]
    Done {
        /// As `list` shows it
        number: i64,
        /// What was done, and what shows that it works
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        evidence: Option<String>,
    },
}

impl Subcommand {
    pub fn run(&self) -> Result<Outcome> {
        let opened = OpenNotebook::open(Author::of_command())?;
        match self {
            Self::Versions { path, format } => {
                let versions = opened.versions(path.as_deref())?;
                format.print(&json!({ "versions": versions }), |terminal| {
                    render::versions(&versions, terminal)
                })
            }
            Self::Restore { path, version } => {
                let line = |Restored { version, kept }| {
                    let kept = kept
                        .map(|kept| format!("; what it held is now version {kept}"))
                        .unwrap_or_default();
                    format!(
                        "restored version {} of {}{kept}\n",
                        version.version,
                        text::one_line(&version.path)
                    )
                };
                let mut failures = Vec::new();
                for restored in opened.restore(path, *version)? {
                    match restored {
                        Ok(restored) => _ = out::print(line(restored))?,
                        Err(error) => failures.push(error),
                    }
                }
                let last = failures.pop();
                failures
                    .iter()
                    .for_each(|error| console::say(&error.to_string()));
                last.map_or(Ok(Outcome::Success), Err)
            }
            Self::Save { path } => out::print(format!("{}\n", opened.save(path)?)),
            Self::Task(entry) => entry.run(&opened, Kind::Task),
            Self::Issue(entry) => entry.run(&opened, Kind::Issue),
            Self::Undo {
                run,
                dry_run,
                format,
            } => {
                let undone = opened.undo(*run, *dry_run)?;
                format.print(&json!(undone), |terminal| render::undone(&undone, terminal))?;
                let is_whole = undone.files.iter().all(|file| file.error.is_none());
                Ok(if is_whole {
                    Outcome::Success
                } else {
                    Outcome::Failed(Fault::Incomplete)
                })
            }
            Self::Diff { path, version } => {
                out::print(text::inert(&opened.diff(path, *version)?).into_owned())
            }
            Self::Forget { path } => {
                console::say(&format!(
                    "erased {}",
                    words::count(opened.forget(path)?, "version")
                ));
                Ok(Outcome::Success)
            }
            Self::Tell { text: None, .. } => {
                let count = opened.notebook.of_main_checkout().withdraw_messages()?;
                console::say(&format!("withdrew {}", words::count(count, "message")));
                Ok(Outcome::Success)
            }
            Self::Tell {
                text: Some(text), ..
            } => {
                opened.tell(text)?;
                console::say("the next agent to act in this project within a day will get it");
                Ok(Outcome::Success)
            }
        }
    }
}

impl Entry {
    fn run(&self, opened: &OpenNotebook, kind: Kind) -> Result<Outcome> {
        match self {
            Self::Add { text } => out::print(format!("{}\n", opened.add(kind, text)?)),
            Self::List { all, format } => {
                let items = opened.notebook.items(kind, *all)?;
                format.print(&json!({ format!("{}s", kind.name()): items }), |terminal| {
                    render::items(&items, terminal)
                })
            }
            Self::Done { number, evidence } => {
                let context = Context::new(Caller::Guard, Default::default(), &console::NotesOnly);
                let Closing::NotShown(probability) =
                    opened.close(&context, kind, *number, evidence.as_deref())?
                else {
                    console::say(&format!("{} {number} is done", kind.name()));
                    return Ok(Outcome::Success);
                };
                console::say(&format!(
                    "task {number} stays open: the evidence does not show that it is done (probability {probability})"
                ));
                Ok(Outcome::Negative)
            }
        }
    }
}
