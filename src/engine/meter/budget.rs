//! Ceilings on what a run may send.

use crate::base::error::{Error, ErrorKind, Result};
use std::sync::Mutex;

#[derive(Debug, Default)]
pub struct Budget {
    max_requests: Option<u64>,
    max_tokens: Option<u64>,
    spent: Mutex<Spent>,
}

#[derive(Debug, Default)]
struct Spent {
    requests: u64,
    /// Billed, plus reserved for requests in flight.
    tokens: u64,
    /// The ratio of the last bill to its estimate, so that low estimates cannot keep overshooting the ceiling.
    scale: f64,
}

/// Tokens that are held for a request in flight, until its bill comes.
pub struct Reservation {
    estimate: u64,
    reserved: u64,
}

impl Budget {
    pub fn new(max_requests: Option<u64>, max_tokens: Option<u64>) -> Self {
        Self {
            max_requests,
            max_tokens,
            spent: Mutex::default(),
        }
    }

    /// Counts one request, retries included, or refuses it.
    pub fn reserve(&self, estimate: u64) -> Result<Reservation> {
        let mut spent = crate::base::sync::lock(&self.spent);
        let reserved = self.fit(&spent, 1, estimate)?;
        spent.requests += 1;
        spent.tokens = spent.tokens.saturating_add(reserved);
        Ok(Reservation { estimate, reserved })
    }

    /// Fails unless so many more requests and tokens would stay within the ceilings.
    pub fn check_room(&self, requests: u64, tokens: u64) -> Result<()> {
        self.fit(&crate::base::sync::lock(&self.spent), requests, tokens)
            .map(drop)
    }

    /// Checks both ceilings, and returns the estimate of tokens as corrected by the bills so far.
    fn fit(&self, spent: &Spent, requests: u64, tokens: u64) -> Result<u64> {
        let tokens = (tokens as f64 * spent.scale.max(1.0)) as u64;
        check_ceiling(
            "--max-requests",
            self.max_requests,
            spent.requests + requests,
        )?;
        check_ceiling(
            "--max-tokens",
            self.max_tokens,
            spent.tokens.saturating_add(tokens),
        )?;
        Ok(tokens)
    }

    /// Replaces a reservation with the billed tokens. If they are unknown, the reservation stays.
    pub fn settle(&self, reservation: Reservation, billed: Option<u64>) {
        let Some(billed) = billed else { return };
        let mut spent = crate::base::sync::lock(&self.spent);
        spent.tokens = spent
            .tokens
            .saturating_sub(reservation.reserved)
            .saturating_add(billed);
        if billed > 0 {
            spent.scale = billed as f64 / reservation.estimate as f64;
        }
    }
}

/// Fails if `wanted` is past the ceiling that `flag` sets.
pub fn check_ceiling(flag: &str, ceiling: Option<u64>, wanted: u64) -> Result<()> {
    match ceiling {
        Some(ceiling) if wanted > ceiling => Err(Error::new(
            ErrorKind::Budget,
            format!("the budget of {flag} {ceiling} is spent"),
        )
        .hint(format!("raise {flag}, or run again"))),
        _ => Ok(()),
    }
}
