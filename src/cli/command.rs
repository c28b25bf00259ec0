//! The list of commands, with the examples in their help.

use super::{
    ask, auth, batch, calibrate, doctor, grep, guard, lint, log, mcp, new, rank, single, test,
    upkeep,
};

/// Typed judgments in the shell: yes/no, choice and score questions, answered with probabilities
#[derive(clap::Parser)]
#[command(
    name = "jev",
    version,
    max_term_width = 100,
    after_help = r#"Examples:
  jev noul "Does this convey urgency?" --state "Help! Payouts are failing." --local
  git log -1 --format=%B | jev noul "Is this a breaking change?" --max 0.3

Exit codes:
  0  answered, passed or matched     4  key missing or rejected, or no credit
  1  gate failed, or no match        5  service unreachable, slow or broken
  2  bad usage or input              6  the service refused this request
  3  gate unsure                     7  some records have no answer"#
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Deferred, so that a call builds only its own flags.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// The probability that the answer is yes
    #[command(after_help = r#"Examples:
  jev noul "Does this convey urgency?" --state "Payouts have failed for 3 days."
  git diff | jev noul "Is this a breaking change?" --gate 'noul < 0.3' --unsure 'noul < 0.7'
  echo '{"state": "No rush.", "instructions": "Is this urgent?"}' | jev noul"#)]
    Noul(single::NoulArgs),

    /// One of a fixed set of options
    #[command(after_help = r#"Examples:
  jev choice "Which team?" --option billing="Charges and refunds" --option other --state "Refund me"
  jev choice "Which tone?" --option warm --option cold --state-file mail.txt --format value"#)]
    Choice(single::ChoiceArgs),

    /// A position on ordered levels, from 0 for the lowest
    #[command(after_help = r#"Examples:
  jev score "How upset is the writer?" --level Calm --level Annoyed --level Furious --state "Again?!"
  jev score "How clear is it?" --level Confusing --level Clear --min 0.7 < mail.txt"#)]
    Score(single::ScoreArgs),

    /// Several questions over one state, from JSON
    #[command(after_help = r#"Examples:
  jev evaluate call.json --gate 'urgent > 0.7'
  echo '{"state": "Help!", "questions": {"u": {"type": "noul", "instructions": "Urgent?"}}}' |
    jev evaluate"#)]
    Evaluate(single::EvaluateArgs),

    /// A pinned question file; the call supplies only the facts
    #[command(after_help = r#"Examples:
  jev ask ticket_router.yaml --bind messages="I was charged twice." --bind account="Pro plan"
  jev ask ticket_router.yaml --bind-file messages=mail.txt --bind-json account='{"plan": "pro"}'
  git log -1 --format=%B | jev ask commit_message.yaml"#)]
    Ask(ask::Args),

    /// A question file over every record of a file or stream
    #[command(after_help = r#"Examples:
  jev batch ticket_router.yaml tickets.csv --column messages=Body --output routed.csv
  git diff | jev batch diff_rules.yaml --input-format diff --format github
  jev batch ticket_triage.yaml tickets.jsonl --dry-run"#)]
    Batch(batch::Args),

    /// Lines for which the answer is yes
    #[command(after_help = r#"Examples:
  jev grep -n "Is this about a failed payment?" app.log
  tail -f app.log | jev grep "Does this report lost data?" --min 0.8"#)]
    Grep(grep::Args),

    /// Files, lines or records, best first
    #[command(after_help = r#"Examples:
  jev rank "where are failed requests retried?" src
  jev rank "read a PDF" --field description --top 3 < skills.jsonl
  jev rank "retry backoff" . --lexical --format value"#)]
    Rank(rank::Args),

    /// Check question files, offline
    #[command(
        after_help = "Examples:\n  jev lint questions/*.yaml\n  jev lint --strict --format github triage.yaml"
    )]
    Lint(lint::Args),

    /// Run the examples in question files
    #[command(after_help = r#"Examples:
  jev test ticket_router.yaml --repeat 3 --shuffle
  jev test questions/*.yaml --offline --junit results.xml"#)]
    Test(test::Args),

    /// Measure a question on labelled records, and find its thresholds
    #[command(after_help = r#"Examples:
  jev calibrate urgent.yaml tickets.csv --sheet 200 > to-label.csv
  jev calibrate urgent.yaml labelled.csv --label label --precision 0.95 --report report.html --write
  jev calibrate urgent.yaml labelled.csv --label label --require 'accuracy >= 0.9'"#)]
    Calibrate(calibrate::Args),

    /// List the ready question files, or write one out
    #[command(after_help = "Examples:\n  jev new\n  jev new ticket_router")]
    New(new::Args),

    /// Store, show or remove a provider's key
    #[command(after_help = "Examples:\n  jev auth login\n  jev auth status --provider vercel")]
    Auth(auth::Args),

    /// List the provider's models
    #[command(
        after_help = "Examples:\n  jev models\n  jev models --provider openrouter --format value"
    )]
    Models(upkeep::ModelsArgs),

    /// Show each setting and where it came from, offline
    #[command(after_help = "Examples:\n  jev doctor\n  jev doctor --provider vercel --json")]
    Doctor(doctor::Args),

    /// Show recent decisions, with token totals
    #[command(after_help = "Examples:\n  jev log\n  jev log --caller guard --limit 50 --json")]
    Log(log::Args),

    /// Show or clear the cache of answers
    #[command(after_help = "Examples:\n  jev cache stats\n  jev cache clear --expired")]
    Cache(upkeep::CacheArgs),

    /// Serve the questions as MCP tools over stdio
    #[command(
        after_help = "Examples:\n  claude mcp add jev -- jev mcp\n  jev mcp --local --allow-dir ~/questions --max-requests 200"
    )]
    Mcp(mcp::Args),

    /// Judge an agent's action against what the person asked
    #[command(after_help = r#"Examples:
  jev guard --task "add a column" --command "npm run db reset"
  jev guard enable
  jev guard --hook --mode confirm"#)]
    Guard(guard::Args),

    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  jev completions fish > ~/.config/fish/completions/jev.fish\n  source <(jev completions bash)"
    )]
    Completions { shell: clap_complete::Shell },

    /// Print the manual page
    #[command(after_help = "Examples:\n  jev man | man -l -")]
    Man,

    /// Print the JSON Schema of question files
    #[command(after_help = "Examples:\n  jev schema > jev.schema.json")]
    Schema,
}
