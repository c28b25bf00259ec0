//! Keeps jev from learning from answers that jev wrote.
//!
//! A hosted model's terms may forbid training on its answers, and a learned model's would only teach it its own
//! mistakes. Answers that have been copied out of their columns cannot be recognised.

use crate::base::error::{Error, Result};

/// Where `jev batch` puts answers in a JSON record.
const ANSWER_FIELDS: [&str; 5] = ["answers", "choice", "noul", "score", "verdict"];

/// Refuses a label column that the input's `header` shows to be jev's own output.
pub fn refuse_answers(column: &str, header: &[String]) -> Result<()> {
    let has = |name: &str| {
        header
            .iter()
            .any(|known| known.trim().eq_ignore_ascii_case(name))
    };
    let lower = column.trim().to_lowercase();
    if let Some(own) = lower
        .strip_suffix("_jev")
        .filter(|own| has(&format!("{own}_status")))
    {
        let message = format!("`{column}` holds jev's own answers, and it never learns from those");
        return Err(Error::usage(message).hint(format!("use --label {own}")));
    }
    let is_added = lower == "verdict" || has(&format!("{lower}_confidence"));
    let is_table_answer = has("verdict") && has("error") && is_added;
    let top_field = lower.split('.').next().unwrap_or_default();
    let is_json_answer = has("input") && has("model") && ANSWER_FIELDS.contains(&top_field);
    if is_table_answer || is_json_answer {
        let message =
            format!("`{column}` holds a model's answers, and jev never learns from those");
        return Err(Error::usage(message).hint("use a column of labels that people gave"));
    }
    Ok(())
}
