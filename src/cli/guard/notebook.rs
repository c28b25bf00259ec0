//! The subcommands of `jev guard` for the project's notebook.

use crate::base::error::Result;
use crate::base::output::text;
use crate::cli::out::{self, ReportFlags};
use crate::cli::{Outcome, console};
use crate::engine::{Caller, Context};
use crate::jobs::guard::notebook::author::Author;
use crate::jobs::guard::notebook::command::{Closing, Desk, Restored};
use crate::jobs::guard::notebook::items::Kind;
use crate::jobs::guard::output::notebook as render;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Subcommand {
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
        text: String,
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
        let desk = Desk::open(Author::of_command())?;
        match self {
            Self::Versions { path, format } => {
                let versions = desk.versions(path.as_deref())?;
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
                out::print(
                    desk.restore(path, *version)?
                        .into_iter()
                        .map(line)
                        .collect::<String>(),
                )
            }
            Self::Save { path } => out::print(format!("{}\n", desk.save(path)?)),
            Self::Task(entry) => entry.run(&desk, Kind::Task),
            Self::Issue(entry) => entry.run(&desk, Kind::Issue),
            Self::Tell { text } => {
                desk.tell(text)?;
                console::say("the next agent to act in this project will get it");
                Ok(Outcome::Success)
            }
        }
    }
}

impl Entry {
    fn run(&self, desk: &Desk, kind: Kind) -> Result<Outcome> {
        match self {
            Self::Add { text } => out::print(format!("{}\n", desk.add(kind, text)?)),
            Self::List { all, format } => {
                let items = desk.notebook.items(kind, *all)?;
                format.print(&json!({ format!("{}s", kind.name()): items }), |terminal| {
                    render::items(&items, terminal)
                })
            }
            Self::Done { number, evidence } => {
                let context = Context::new(Caller::Guard, Default::default(), &console::NotesOnly);
                let Closing::NotShown(probability) =
                    desk.close(&context, kind, *number, evidence.as_deref())?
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
