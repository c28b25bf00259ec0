//! `jev log`.

use super::input::one_of;
use super::out::ReportFlags;
use super::{Outcome, console};
use crate::base::error::Result;
use crate::base::output::blocks;
use crate::base::settings::parse;
use crate::jobs::upkeep::ledger::{self, By};
use crate::jobs::upkeep::{log, output as upkeep};
use jiff::civil::Date;
use std::time::Duration;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  jev log\n  jev log --since 30d --by question\n  jev log --caller guard --limit 50 --json"
)]
pub struct Args {
    /// Show the last N entries
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Show totals from this date or for this long, such as 2027-01-01 or 30d, in whole days of UTC
    #[arg(long, value_name = "TIME", value_parser = first_day, conflicts_with = "limit")]
    since: Option<Date>,
    /// What each row of totals is [default: day]
    #[arg(long, conflicts_with = "limit")]
    #[arg(value_parser = one_of([("day", By::Day), ("week", By::Week), ("question", By::Question)]))]
    by: Option<By>,
    /// Only this caller's
    #[arg(long, value_parser = ["cli", "mcp", "guard"])]
    caller: Option<String>,
    /// Only this project's, by its folder's name
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    #[command(flatten)]
    format: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let options = log::Options {
            limit: self.limit,
            caller: self.caller,
            project: self.project,
        };
        if self.since.is_some() || self.by.is_some() {
            let since = self
                .since
                .unwrap_or(day_before(Duration::from_hours(30 * 24)));
            let statement = ledger::statement(&options, since, self.by.unwrap_or(By::Day))?;
            return self.format.print(&statement, |terminal| {
                blocks::text(&ledger::blocks(&statement), terminal)
            });
        }
        let recent = log::recent(&options, &console::Console)?;
        self.format
            .print(&recent, |terminal| upkeep::log_table(&recent, terminal))
    }
}

fn first_day(text: &str) -> Result<Date, &'static str> {
    let by_length = || parse::span(text).ok().map(day_before);
    let day = text.parse().ok().or_else(by_length);
    day.ok_or("expected a date such as 2027-01-01, or a length of time such as 30d")
}

fn day_before(length: Duration) -> Date {
    let start = jiff::Timestamp::now().checked_sub(length);
    jiff::tz::Offset::UTC
        .to_datetime(start.unwrap_or_default())
        .date()
}
