//! The table of commands. Each one's flags and examples are in its own file.

use super::{
    Outcome, ask, auth, batch, cache, calibrate, compare, doctor, generate, grep, group, guard,
    label, learn, lint, log, mcp, models, new, out, rank, review, single, test,
};
use crate::base::error::Result;

#[derive(clap::Parser)]
#[command(name = "jev", version, max_term_width = 100, about = super::help::ABOUT, after_help = super::help::AFTER)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Deferred, so that a call builds only its own flags. `--help` starts a new group at each command that `help::GROUPS` names.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Ask a yes/no question, and get the probability of yes
    Noul(single::NoulArgs),
    /// Pick one of a fixed set of options
    Choice(single::ChoiceArgs),
    /// Place something on ordered levels, from 0 for the lowest
    Score(single::ScoreArgs),
    /// Find where something is in an image (experimental)
    Box(single::BoxArgs),
    /// Ask several questions about one thing, from JSON
    Evaluate(single::EvaluateArgs),
    /// Ask the questions in a pinned file; the call supplies only the facts
    Ask(ask::Args),

    /// Fill in a spreadsheet's label column from the rows that have one; no account
    Label(label::Args),
    /// Sort records into groups by meaning, and count them; no account
    Group(group::Args),
    /// Ask a question file about every row, record, file or hunk of a diff
    Batch(batch::Args),
    /// Print the lines for which the answer is yes
    Grep(grep::Args),
    /// Order files, lines or records, best first
    Rank(rank::Args),

    /// Check a change against the team's rules, and gate the merge
    Review(review::Args),
    /// Supervise a coding agent, or judge one shell command
    Guard(guard::Args),
    /// Serve the questions to an agent as MCP tools, over stdio
    Mcp(mcp::Args),

    /// List the ready question files, or write one out
    New(new::Args),
    /// Check question files and rules files, offline
    Lint(lint::Args),
    /// Run the examples in question files and rules files
    Test(test::Args),
    /// Measure a question on labelled records, and find its thresholds
    Calibrate(calibrate::Args),
    /// Judge the same records two ways, and say which is better
    Compare(compare::Args),
    /// Learn a question file's answers from labelled records; no account
    Learn(learn::Args),
    /// Print the JSON Schema of question files
    #[command(after_help = "Examples:\n  jev schema > jev.schema.json")]
    Schema,

    /// Store, show or remove a provider's key
    Auth(auth::Args),
    /// List the provider's models
    Models(models::Args),
    /// Show each setting and where it came from, offline
    Doctor(doctor::Args),
    /// Show recent decisions, or totals by day or question
    Log(log::Args),
    /// Show or clear the cache of answers
    Cache(cache::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  jev completions fish > ~/.config/fish/completions/jev.fish\n  source <(jev completions bash)"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Examples:\n  jev man | man -l -")]
    Man,
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Noul(args) => args.run(),
            Self::Choice(args) => args.run(),
            Self::Score(args) => args.run(),
            Self::Box(args) => args.run(),
            Self::Evaluate(args) => args.run(),
            Self::Ask(args) => args.run(),
            Self::Label(args) => args.run(),
            Self::Group(args) => args.run(),
            Self::Batch(args) => args.run(),
            Self::Grep(args) => args.run(),
            Self::Rank(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Guard(args) => args.run(),
            Self::Mcp(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Lint(args) => args.run(),
            Self::Test(args) => args.run(),
            Self::Calibrate(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Learn(args) => args.run(),
            Self::Schema => out::print(crate::question::file::SCHEMA),
            Self::Auth(args) => args.run(),
            Self::Models(args) => args.run(),
            Self::Doctor(args) => args.run(),
            Self::Log(args) => args.run(),
            Self::Cache(args) => args.run(),
            Self::Completions { shell } => generate::completions(shell),
            Self::Man => generate::manual(),
        }
    }
}
