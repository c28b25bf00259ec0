//! Values as they are typed in flags, variables and the config file.

use std::time::Duration;

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .trim_end_matches('s')
        .parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 86_400.0);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds, above 0 and at most 86400".into())
}

/// Seconds, or a number with `s`, `m`, `h` or `d`.
pub fn span(text: &str) -> Result<Duration, String> {
    let units = [
        ("s", 1.0),
        ("m", 60.0),
        ("h", 3600.0),
        ("d", 86_400.0),
        ("", 1.0),
    ];
    let seconds = units
        .iter()
        .find_map(|(unit, scale)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * scale));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a time such as 90s, 15m, 12h or 30d".into())
}

pub fn probability(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or_else(|| "expected a number from 0 to 1".into())
}

pub fn amount(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && *value >= 0.0)
        .ok_or_else(|| "expected a number, 0 or above".into())
}

pub fn rate(text: &str) -> Result<f64, String> {
    amount(text)
        .ok()
        .filter(|rate| *rate >= 0.001)
        .ok_or_else(|| "expected requests a second, at least 0.001".into())
}

pub fn whole(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| "expected a whole number".into())
}

pub fn switch(text: &str) -> Result<bool, String> {
    text.parse().map_err(|_| "expected true or false".into())
}

pub fn text(text: &str) -> Result<String, String> {
    Some(text.trim().to_owned())
        .filter(|text| !text.is_empty())
        .ok_or_else(|| "it is empty".into())
}

pub fn precision(text: &str) -> Result<f64, String> {
    match text.trim().parse() {
        Ok(share) if (0.5..=0.9999).contains(&share) => Ok(share),
        _ => Err("expected a share from 0.5 to 0.9999, such as 0.95; no test can prove 1".into()),
    }
}
