//! Tasks, which someone means to do, and issues, which someone has noticed.

use super::Notebook;
use super::author::{Author, Signature};
use crate::base::error::{Error, Result};
use crate::base::words;
use rusqlite::{OptionalExtension, params};
use serde::Serialize;

/// Limits on the items listed to an agent: how many, and how long each.
const MOST_NAMED: usize = 15;
const NAMED_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Task,
    Issue,
}

#[derive(Serialize)]
pub struct Item {
    pub id: i64,
    pub text: String,
    pub added: Signature,
    /// The run that took it on last.
    #[serde(skip)]
    pub taken_by: Option<String>,
    pub closed: Option<Signature>,
    pub evidence: Option<String>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Task => "task",
            Self::Issue => "issue",
        }
    }
}

impl Notebook {
    /// Adds an item and returns its number. Adding an open item again reassigns it to `author`.
    pub fn add(&self, kind: Kind, text: &str, author: &Author) -> Result<i64> {
        self.transact(|transaction| {
            let author = author.sign(transaction, Some(text))?;
            let values = params![kind.name(), text, author];
            let take = "UPDATE items SET taker = ?3 WHERE kind = ?1 AND text = ?2 AND closer IS NULL RETURNING id";
            let add = "INSERT INTO items (kind, text, author, taker) VALUES (?1, ?2, ?3, ?3) RETURNING id";
            let taken = transaction.query_row(take, values, |row| row.get(0)).optional()?;
            taken.map_or_else(|| transaction.query_row(add, values, |row| row.get(0)), Ok)
        })
    }

    /// Oldest first.
    pub fn items(&self, kind: Kind, with_closed: bool) -> Result<Vec<Item>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        self.transact(|transaction| {
            let query = "SELECT id, text, author, taker, closer, evidence FROM items WHERE kind = ?1 AND (?2 OR closer IS NULL) ORDER BY id";
            let signature = |id| Signature::read(transaction, id);
            let item = |row: &rusqlite::Row| {
                Ok(Item {
                    id: row.get(0)?,
                    text: row.get(1)?,
                    added: signature(row.get(2)?)?,
                    taken_by: signature(row.get(3)?)?.run,
                    closed: row.get::<_, Option<i64>>(4)?.map(signature).transpose()?,
                    evidence: row.get(5)?,
                })
            };
            transaction.prepare(query)?.query_map(params![kind.name(), with_closed], item)?.collect()
        })
    }

    pub fn open_item(&self, kind: Kind, id: i64) -> Result<Item> {
        let name = kind.name();
        let missing = || {
            Error::usage(format!("there is no open {name} {id}"))
                .hint(format!("see `jev guard {name} list`"))
        };
        self.items(kind, false)?
            .into_iter()
            .find(|item| item.id == id)
            .ok_or_else(missing)
    }

    pub fn close(&self, id: i64, evidence: Option<&str>, author: &Author) -> Result<()> {
        self.transact(|transaction| {
            let closer = author.sign(transaction, Some(&id.to_string()))?;
            let update =
                "UPDATE items SET closer = ?2, evidence = ?3 WHERE id = ?1 AND closer IS NULL";
            transaction
                .execute(update, params![id, closer, evidence])
                .map(drop)
        })
    }
}

/// The items in one line, for an agent.
pub fn named(items: &[Item]) -> String {
    let name = |item: &Item| format!("{} {:?}", item.id, words::clip(&item.text, NAMED_CHARS));
    let mut names: Vec<_> = items.iter().take(MOST_NAMED).map(name).collect();
    names.extend(
        (items.len() > MOST_NAMED).then(|| format!("and {} more", items.len() - MOST_NAMED)),
    );
    names.join("; ")
}
