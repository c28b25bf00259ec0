//! What a run would cost, for `--dry-run`. Repeats and stored answers cost nothing.

use super::Session;
use super::judge::{Layout, Prepared};
use crate::base::error::{Error, Result, Scope};
use crate::base::json::Json;
use crate::base::runtime;
use crate::question::system_one::Request;
use std::collections::HashSet;

#[derive(Default)]
pub struct Estimate {
    pub records: u64,
    /// Records that could not be asked.
    pub invalid: u64,
    /// Distinct records whose answer is in the cache or the journal.
    pub stored: u64,
    pub requests: u64,
    pub tokens: u64,
    /// US dollars for a million input tokens.
    pub price: Option<f64>,
    /// For a backend whose cost is time.
    pub seconds: Option<f64>,
    pub first_request: Option<Json>,
    /// The start of each fingerprint, which is enough for an estimate.
    seen: HashSet<[u8; 8]>,
    pack: Vec<String>,
    pack_tokens: u64,
}

impl Estimate {
    pub fn new(session: &Session) -> Self {
        Self {
            price: session.profile().price,
            ..Self::default()
        }
    }

    pub fn add_invalid(&mut self) {
        self.records += 1;
        self.invalid += 1;
    }

    /// Adds a record that has a request of its own.
    pub fn add_request(&mut self, session: &Session, request: &Request, round: u32) -> Result<()> {
        self.records += 1;
        // The learned model is free, so it is really asked.
        if let Some(learned) = &session.cascade.learned
            && !runtime::block_on(learned.ask(request, round))?.is_unsure()
        {
            return Ok(());
        }
        let prepared = match session.judge().prepare(request, round) {
            Err(error) if error.scope == Scope::Own => return self.refuse(session, &error),
            prepared => prepared?,
        };
        if self.must_be_asked(session, &prepared) {
            self.count(session, &prepared.request, prepared.body);
        }
        Ok(())
    }

    /// Adds an item to the open pack, which [`Self::close_pack`] must end.
    pub fn add_item(&mut self, session: &Session, layout: &Layout, item: String) -> Result<()> {
        self.records += 1;
        let item = match session.judge().masking.item(item) {
            Ok(item) => item,
            Err(error) => return self.refuse(session, &error),
        };
        if !self.must_be_asked(session, &layout.prepare(session.judge(), &[&item])?) {
            return Ok(());
        }
        let tokens = Layout::tokens(&item);
        if !layout.admits(self.pack.len(), self.pack_tokens, tokens) {
            self.close_pack(session, layout)?;
        }
        self.pack.push(item);
        self.pack_tokens += tokens;
        Ok(())
    }

    pub fn close_pack(&mut self, session: &Session, layout: &Layout) -> Result<()> {
        let pack = std::mem::take(&mut self.pack);
        self.pack_tokens = 0;
        if !pack.is_empty() {
            let items: Vec<_> = pack.iter().map(String::as_str).collect();
            let request = layout.request(&items)?;
            let body = session.judge().backend.body(&request)?;
            self.count(session, &request, body);
        }
        Ok(())
    }

    fn refuse(&mut self, session: &Session, error: &Error) -> Result<()> {
        self.invalid += 1;
        let note = format!("a record cannot be asked: {}", error.explained());
        session.judge().meter.observer.note(&note);
        Ok(())
    }

    fn must_be_asked(&mut self, session: &Session, prepared: &Prepared) -> bool {
        let start = prepared
            .fingerprint
            .first_chunk()
            .copied()
            .unwrap_or_default();
        if !self.seen.insert(start) {
            return false;
        }
        let is_stored = session.judge().has_stored(prepared);
        self.stored += u64::from(is_stored);
        !is_stored
    }

    fn count(&mut self, session: &Session, request: &Request, body: Json) {
        let exchanges = session.judge().backend.exchanges(request);
        self.requests += exchanges;
        self.tokens += exchanges * request.estimated_tokens();
        if let Some(seconds) = session.judge().backend.estimated_seconds(request) {
            *self.seconds.get_or_insert(0.0) += seconds;
        }
        self.first_request.get_or_insert(body);
    }
}
