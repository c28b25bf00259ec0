//! A cell's value as JSON.

use crate::question::system_one::Json;
use calamine::{Data, ExcelDateTime, Style};

/// How many digits a number format such as `000` pads to. Codes and ids are stored that way.
pub(super) fn padded_digits(style: &Style) -> Option<usize> {
    let code = &style.number_format.as_ref()?.format_code;
    let is_padding = code.len() > 1 && code.bytes().all(|byte| byte == b'0');
    is_padding.then_some(code.len().min(255))
}

/// Numbers and booleans stay what they are, and all else is text. An empty cell is `None`.
pub(super) fn json(data: &Data, digits: Option<usize>) -> Option<Json> {
    Some(match data {
        Data::Empty => return None,
        Data::String(text) if text.is_empty() => return None,
        Data::String(text) | Data::DateTimeIso(text) => Json::text(text),
        Data::DurationIso(text) => Json::text(&clock_of_duration(text).unwrap_or(text.clone())),
        Data::Int(number) => number_of(number.to_string(), digits),
        Data::Float(number) => number_of(number.to_string(), digits),
        Data::Bool(value) => Json::boolean(*value),
        Data::DateTime(moment) => Json::text(&iso(moment)),
        Data::Error(error) => Json::text(&error.to_string()),
    })
}

fn number_of(spelling: String, digits: Option<usize>) -> Json {
    match digits {
        Some(digits) if spelling.bytes().all(|byte| byte.is_ascii_digit()) => {
            Json::text(&format!("{spelling:0>digits$}"))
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
