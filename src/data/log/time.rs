//! The times in a line.

use regex::Regex;
use std::sync::LazyLock;

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    const CLOCK: &str = r"\d{1,2}:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M)?";
    const DATE: &str = r"\d{1,4}[-/.](?:\d{1,2}|[A-Z][a-z]{2})[-/.]\d{1,4}|\d{1,2} [A-Z][a-z]{2} \d{4}|[A-Z][a-z]{2} +\d{1,2}|\d\d[-./]\d\d|\d{8}";
    let forms = [
        &format!(r"(?:(?:{DATE})[ T:_-]+)?{CLOCK}"),
        r"\d{4}-\d\d-\d\d-\d\d\.\d\d\.\d\d",
        r"^\d{6} \d{6}",
        // Seconds or milliseconds since 1970, and the kernel's seconds since it started.
        r"\b1\d{9}(?:\d{3}|\.\d+)?\b",
        r"^\[ *\d+\.\d{6}\]",
    ];
    Regex::new(&format!("(?-u){}", forms.join("|"))).expect("the pattern is constant, and tested")
});

/// The first time that the line tells, as it is written.
pub fn time_of(line: &str) -> Option<&str> {
    TIME.find(line).map(|time| time.as_str())
}

/// Whether a word says how long something took, as `(31ms)` does.
pub fn is_duration(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '[', ']', ',', '.']);
    let number = word.strip_suffix("ms").or(word.strip_suffix('s'));
    number.is_some_and(|number| number.parse::<f64>().is_ok())
}
