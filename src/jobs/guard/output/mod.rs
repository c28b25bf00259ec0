//! What the subcommands of `jev guard` print.

pub mod notebook;
pub mod replay;
pub mod ruling;
pub mod setup;
pub mod status;

/// What a run or a replay has cost, as in "3 requests, 900 input tokens, $0.0001".
fn spent(requests: u64, input_tokens: u64, cost: Option<f64>) -> String {
    let requests = crate::base::words::count(requests, "request");
    let cost = cost.map(|cost| format!(", ${cost:.4}")).unwrap_or_default();
    format!("{requests}, {input_tokens} input tokens{cost}")
}
