//! What a run would cost, for `--dry-run`.

use crate::error::Result;
use crate::judge::{self, Layout};
use crate::settings::Settings;
use crate::system_one::{Json, Request, fingerprint};
use std::collections::HashSet;

#[derive(Default)]
pub struct Estimate {
    pub records: u64,
    pub invalid: u64,
    pub requests: u64,
    pub tokens: u64,
    pub first_request: Option<Json>,
    seen: HashSet<[u8; 8]>,
    pack: Vec<String>,
    pack_tokens: u64,
}

impl Estimate {
    fn is_new<const N: usize>(&mut self, parts: [&str; N]) -> bool {
        self.records += 1;
        self.seen.insert(
            fingerprint(parts)
                .first_chunk()
                .copied()
                .unwrap_or_default(),
        )
    }

    fn count(&mut self, settings: &Settings, request: &Request) -> Result<()> {
        self.requests += 1;
        self.tokens += request.estimated_tokens();
        if self.first_request.is_none() {
            self.first_request = Some(judge::dry_run(settings, request)?);
        }
        Ok(())
    }

    pub fn add_invalid(&mut self) {
        self.records += 1;
        self.invalid += 1;
    }

    pub fn add_request(&mut self, settings: &Settings, request: &Request) -> Result<()> {
        self.add_sample(settings, request, 0)
    }

    pub fn add_sample(&mut self, settings: &Settings, request: &Request, round: u32) -> Result<()> {
        let is_new = self.is_new([
            request.state().as_str(),
            request.questions().wire().as_str(),
            &round.to_string(),
        ]);
        if is_new {
            self.count(settings, request)
        } else {
            Ok(())
        }
    }

    /// Adds an item to the open pack, which [`Self::close_pack`] must end.
    pub fn add_item(&mut self, settings: &Settings, layout: &Layout, item: String) -> Result<()> {
        if self.is_new([&item]) {
            let tokens = Layout::tokens(&item);
            if !layout.admits(self.pack.len(), self.pack_tokens, tokens) {
                self.close_pack(settings, layout)?;
            }
            self.pack.push(item);
            self.pack_tokens += tokens;
        }
        Ok(())
    }

    pub fn close_pack(&mut self, settings: &Settings, layout: &Layout) -> Result<()> {
        let pack = std::mem::take(&mut self.pack);
        self.pack_tokens = 0;
        if pack.is_empty() {
            Ok(())
        } else {
            self.count(
                settings,
                &layout.request(&pack.iter().map(String::as_str).collect::<Vec<_>>())?,
            )
        }
    }
}
