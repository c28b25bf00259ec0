//! A cell's value as JSON.

use crate::base::json::Json;
use calamine::{Data, ExcelDateTime, Style};

/// A number format such as `000` or `00000-0000`, in which each `0` stands for a digit. Codes and ids are stored that way.
pub(super) fn digit_pattern(style: &Style) -> Option<String> {
    let code = style
        .number_format
        .as_ref()?
        .format_code
        .replace(['\\', '"'], "");
    let is_pattern = code.starts_with("00") && code.bytes().all(|byte| b"0- ".contains(&byte));
    (is_pattern && code.len() <= 255).then_some(code)
}

/// Fills a pattern from the right. Digits that it has no place for go in front.
fn in_pattern(digits: &str, pattern: &str) -> String {
    let mut digits = digits.chars().rev();
    let fill = |place| {
        if place == '0' {
            digits.next().unwrap_or('0')
        } else {
            place
        }
    };
    let mut backwards: Vec<_> = pattern.chars().rev().map(fill).collect();
    backwards.extend(digits);
    backwards.into_iter().rev().collect()
}

/// Numbers and booleans stay what they are, and all else is text. An empty cell is `None`.
pub(super) fn json(data: &Data, pattern: Option<&str>) -> Option<Json> {
    Some(match data {
        Data::Empty => return None,
        Data::String(text) if text.is_empty() => return None,
        Data::String(text) | Data::DateTimeIso(text) => Json::text(text),
        Data::DurationIso(text) => Json::text(&clock_of_duration(text).unwrap_or(text.clone())),
        Data::Int(number) => number_of(number.to_string(), pattern),
        Data::Float(number) => number_of(number.to_string(), pattern),
        Data::Bool(value) => Json::boolean(*value),
        Data::DateTime(moment) => Json::text(&iso(moment)),
        Data::Error(error) => Json::text(&error.to_string()),
    })
}

fn number_of(spelling: String, pattern: Option<&str>) -> Json {
    match pattern {
        Some(pattern) if spelling.bytes().all(|byte| byte.is_ascii_digit()) => {
            Json::text(&in_pattern(&spelling, pattern))
        }
        _ => Json::parse(&spelling).unwrap_or_else(|_| Json::text(&spelling)),
    }
}

/// `2026-01-05`, `2026-01-05T09:30:00`, or `09:30:00` for a time or a duration.
fn iso(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        let seconds = (days.abs() * 86_400.0).round() as u64;
        let sign = if days < 0.0 { "-" } else { "" };
        let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
        return format!("{sign}{hours:02}:{minutes:02}:{:02}", seconds % 60);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    match (time.as_str(), milli) {
        ("00:00:00", 0) => date,
        (_, 0) => format!("{date}T{time}"),
        _ => format!("{date}T{time}.{milli:03}"),
    }
}

/// `.ods` stores the time 09:30 as `PT09H30M00S`.
fn clock_of_duration(duration: &str) -> Option<String> {
    let (hours, rest) = duration.strip_prefix("PT")?.split_once('H')?;
    let (minutes, rest) = rest.split_once('M')?;
    let seconds = rest.strip_suffix('S')?;
    Some(format!("{hours:0>2}:{minutes:0>2}:{seconds:0>2}"))
}
