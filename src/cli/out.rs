//! Stdout or an output file, and the choice of format.

use super::{Outcome, console};
use crate::base::error::{Error, Result};
use crate::base::output::Terminal;
use std::io::{self, Write};
use std::ops::ControlFlow;

const BUFFER_BYTES: usize = 32 << 10;

/// Buffered output. A closed pipe is not an error: it only tells the caller to stop writing.
pub struct Out {
    writer: Box<dyn Write>,
    name: String,
    buffer: Vec<u8>,
    closed: bool,
}

impl Out {
    pub fn new(writer: impl Write + 'static, name: String) -> Self {
        Self {
            writer: Box::new(writer),
            name,
            buffer: Vec::new(),
            closed: false,
        }
    }

    pub fn stdout() -> Self {
        Self::new(io::stdout(), "the output".into())
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<ControlFlow<()>> {
        self.buffer.extend_from_slice(bytes.as_ref());
        if self.buffer.len() >= BUFFER_BYTES || self.closed {
            self.flush()
        } else {
            Ok(ControlFlow::Continue(()))
        }
    }

    pub fn flush(&mut self) -> Result<ControlFlow<()>> {
        if self.buffer.is_empty() || self.closed {
            return Ok(self.flow());
        }
        let written = console::above_progress(|| {
            self.writer.write_all(&self.buffer)?;
            self.writer.flush()
        });
        self.buffer.clear();
        if let Err(cause) = written {
            self.closed = true;
            if cause.kind() != io::ErrorKind::BrokenPipe {
                return Err(
                    Error::io(format!("write {}", self.name), cause).hint("check the free space")
                );
            }
        }
        Ok(self.flow())
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if self.closed {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

pub fn terminal() -> Terminal {
    Terminal::of(&io::stdout())
}

pub fn print(text: impl AsRef<[u8]>) -> Result<Outcome> {
    let mut out = Out::stdout();
    let _ = out.write(text)?;
    out.flush().map(|_| Outcome::Success)
}

pub fn print_help(help: &clap::builder::StyledStr) -> Result<Outcome> {
    print(if terminal().colour {
        help.ansi().to_string()
    } else {
        help.to_string()
    })
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Value,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct FormatFlags {
    /// A table on a terminal and JSON otherwise; value is the bare answer
    #[arg(long)]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl FormatFlags {
    pub fn choose(&self) -> Format {
        self.format.unwrap_or_else(|| {
            if !self.json && terminal().attached {
                Format::Table
            } else {
                Format::Json
            }
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ReportFlags {
    /// A table on a terminal and JSON otherwise
    #[arg(long, value_parser = ["table", "json"])]
    format: Option<String>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl ReportFlags {
    /// The terminal to draw for, or nothing if JSON is wanted.
    pub fn table(&self) -> Option<Terminal> {
        let terminal = terminal();
        let wants_table = match &self.format {
            Some(format) => format == "table",
            None => terminal.attached && !self.json,
        };
        wants_table.then_some(terminal)
    }

    pub fn print(
        &self,
        json: &impl serde::Serialize,
        table: impl FnOnce(&Terminal) -> String,
    ) -> Result<Outcome> {
        print(self.table().map_or_else(
            || crate::base::output::text::json(json),
            |terminal| table(&terminal),
        ))
    }
}
