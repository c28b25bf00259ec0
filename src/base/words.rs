//! Small helpers for wording messages.

/// What stands in a secret's place.
pub const MASK: &str = "[redacted]";

/// The closest candidate, if `typed` could be a typo for it.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clip(typed, 64).to_lowercase();
    let allowed = (typed.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .map(|candidate| {
            (
                strsim::osa_distance(&typed, &clip(candidate, 64).to_lowercase()),
                candidate,
            )
        })
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// A hint for a name that is not one of `valid`.
pub fn suggest<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(typed, valid.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of {}", list(valid)),
    }
}

/// Names in backticks, separated by commas.
pub fn list<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 30;
    let mut names = names.into_iter();
    let shown: Vec<_> = names
        .by_ref()
        .take(SHOWN)
        .map(|name| format!("`{}`", clip(name.as_ref(), 64)))
        .collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// At most `limit` characters, with an ellipsis where some were left out.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "1 record", "2 records".
pub fn count(amount: impl std::fmt::Display, noun: &str) -> String {
    let amount = amount.to_string();
    let plural = if amount == "1" { "" } else { "s" };
    format!("{amount} {noun}{plural}")
}

/// A share to three decimals, or a dash where there is none.
pub fn share(share: Option<f64>) -> String {
    share.map_or_else(|| "-".to_owned(), |share| format!("{share:.3}"))
}

/// At most the first `count` characters.
pub fn first_characters(text: &str, count: usize) -> &str {
    text.char_indices()
        .nth(count)
        .map_or(text, |(end, _)| &text[..end])
}

/// "12.5%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Compiles a regular expression that is part of the source.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is constant, and tests compile it")
}
