//! Who wrote an entry.

use super::Notebook;
use crate::base::error::{Error, Result};
use crate::base::settings::environment;
use crate::jobs::guard::Event;
use rusqlite::{Transaction, params};
use serde::Serialize;

/// An entry can be claimed for this long, since the call that wrote it may have gone on to a long build.
const CLAIM_SECONDS: i64 = 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Person,
    Agent,
    Guard,
}

#[derive(Clone, Debug)]
pub struct Author {
    pub writer: Writer,
    pub agent: Option<String>,
    pub model: Option<String>,
    pub run: Option<String>,
}

/// An author as it was recorded.
#[derive(Serialize)]
pub struct Signature {
    pub time: String,
    pub by: String,
    pub agent: Option<String>,
    pub model: Option<String>,
    pub run: Option<String>,
}

impl Writer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Agent => "agent",
            Self::Guard => "guard",
        }
    }
}

impl Author {
    pub fn of_event(writer: Writer, event: &Event) -> Self {
        Self {
            writer,
            agent: event.agent.map(str::to_owned),
            model: event.model.clone(),
            run: event.run.clone(),
        }
    }

    /// The author of this command, from the environment variables that agents set.
    pub fn of_command() -> Self {
        let (agent, run) = environment::calling_agent().unzip();
        let writer = if agent.is_some() {
            Writer::Agent
        } else {
            Writer::Person
        };
        Self {
            writer,
            agent: agent.map(str::to_owned),
            model: None,
            run,
        }
    }

    pub fn require_person(&self, subcommand: &str) -> Result<()> {
        if self.writer == Writer::Person {
            return Ok(());
        }
        Err(Error::usage(format!(
            "only the person can run `jev guard {subcommand}`, and this is an agent's shell"
        ))
        .hint("ask them to run it in a terminal of their own"))
    }

    /// An anonymous agent, since an MCP server outlives a run. The hook [claims](Notebook::claim) the entry later.
    pub fn of_tool_call() -> Self {
        Self {
            writer: Writer::Agent,
            agent: None,
            model: None,
            run: None,
        }
    }

    /// Inserts an author row and returns its id. `subject` is the argument by which an event can claim the entry.
    pub(super) fn sign(
        &self,
        transaction: &Transaction,
        subject: Option<&str>,
    ) -> rusqlite::Result<i64> {
        let values = params![
            self.writer.name(),
            self.agent,
            self.model,
            self.run,
            subject
        ];
        transaction.execute(
            "INSERT INTO authors VALUES (NULL, unixepoch(), ?1, ?2, ?3, ?4, ?5)",
            values,
        )?;
        Ok(transaction.last_insert_rowid())
    }
}

impl Signature {
    pub(super) fn read(transaction: &Transaction, id: i64) -> rusqlite::Result<Self> {
        let query = "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'), writer, agent, model, run FROM authors WHERE id = ?1";
        transaction.prepare_cached(query)?.query_row([id], |row| {
            Ok(Self {
                time: row.get(0)?,
                by: row.get(1)?,
                agent: row.get(2)?,
                model: row.get(3)?,
                run: row.get(4)?,
            })
        })
    }
}

impl Notebook {
    /// Sets the author of the entries that a call just wrote. Only a hook event knows the run and the model.
    pub fn claim(&self, arguments: &[String], author: &Author) -> Result<()> {
        let update = "UPDATE authors SET writer = ?1, agent = ?2, model = ?3, run = ?4, subject = NULL
            WHERE id = (SELECT max(id) FROM authors WHERE subject = ?5 AND time > unixepoch() - ?6)";
        self.transact(|transaction| {
            for subject in arguments {
                transaction.execute(
                    update,
                    params![
                        author.writer.name(),
                        author.agent,
                        author.model,
                        author.run,
                        subject,
                        CLAIM_SECONDS
                    ],
                )?;
            }
            Ok(())
        })
    }
}
