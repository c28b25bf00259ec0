//! The flags that name a converter. They exist only on the command line, since a converter runs a program.

use crate::base::error::Result;
use crate::base::settings::parse;
use crate::data::records::Converter;
use std::sync::Arc;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct PreFlags {
    /// A program that prints a PDF, a .docx or the like as text; {} is the path, which otherwise comes last
    #[arg(long, value_name = "COMMAND")]
    pre: Option<String>,
    /// How long --pre may take over one file
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse::seconds, requires = "pre")]
    pre_timeout: Duration,
}

impl PreFlags {
    pub fn converter(&self) -> Result<Option<Arc<Converter>>> {
        let new = |command| Converter::new(command, self.pre_timeout);
        self.pre.as_deref().map(new).transpose()
    }
}
