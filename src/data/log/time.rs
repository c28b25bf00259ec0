//! The times in a line.

/// A time is looked for this far into a line.
const HEADER_BYTES: usize = 128;
const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
/// For a date with no year. It is a leap year, so that every day exists.
const SOME_YEAR: i64 = 2000;
const DAY: i64 = 86_400;

#[derive(Clone, Copy)]
pub struct Time<'a> {
    /// As it is written.
    pub text: &'a str,
    pub moment: Moment,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Since 1970, if it has a whole date. Otherwise only differences mean anything.
    pub seconds: i64,
    /// Seconds until the time wraps: a day if it has no date, and a year if it has no year.
    period: Option<i64>,
}

impl Moment {
    pub fn has_full_date(self) -> bool {
        self.period.is_none()
    }

    fn at(seconds: i64) -> Self {
        Self {
            seconds,
            period: None,
        }
    }

    /// Its second, on the day or in the year that follows on from the `previous` time of the log. That becomes this one.
    pub fn following(self, previous: &mut Option<i64>) -> i64 {
        let seconds = match (self.period, *previous) {
            // Lines may be out of order or newest first, so a short step back is taken as it is.
            (Some(period), Some(previous)) => {
                let earliest = previous - period / 6;
                earliest + (self.seconds - earliest).rem_euclid(period)
            }
            _ => self.seconds,
        };
        *previous = Some(seconds);
        seconds
    }
}

/// The line's first timestamp, as written.
pub fn time_of(line: &str) -> Option<&str> {
    Time::find(line).map(|time| time.text)
}

impl<'a> Time<'a> {
    /// Finds the first timestamp. It avoids a regex, since it runs on every log line.
    pub fn find(line: &'a str) -> Option<Self> {
        let header = &line.as_bytes()[..line.len().min(HEADER_BYTES)];
        // A bare number is a time only at the start of a line, or as a field of JSON.
        let reach = if line.starts_with('{') { 40 } else { 2 };
        let mut words = line
            .split([' ', '[', ']', ':', ',', '}'])
            .filter(|word| !word.is_empty())
            .take(reach);
        let by_clock =
            || memchr::memchr_iter(b':', header).find_map(|colon| Self::at_clock(line, colon));
        Self::compact(line)
            .or_else(by_clock)
            .or_else(|| words.find_map(Self::of_epoch))
    }

    /// Seconds since 1970, or thousandths, millionths or billionths of them.
    fn of_epoch(word: &'a str) -> Option<Self> {
        let whole = word.split('.').next()?;
        let is_epoch = matches!(whole.len(), 10 | 13 | 16 | 19)
            && whole.starts_with('1')
            && whole.bytes().all(|byte| byte.is_ascii_digit());
        Some(Self {
            text: word,
            moment: Moment::at(whole.get(..10).filter(|_| is_epoch)?.parse().ok()?),
        })
    }

    /// As in `081109 203615`, or the kernel's `[  12.345678]`.
    fn compact(line: &'a str) -> Option<Self> {
        if let Some((inside, _)) = line
            .strip_prefix('[')
            .and_then(|rest| rest.get(..rest.len().min(16))?.split_once(']'))
        {
            let (whole, _) = inside
                .trim_start()
                .split_once('.')
                .filter(|(_, fraction)| fraction.len() == 6)?;
            return Some(Self {
                text: &line[..inside.len() + 2],
                moment: Moment::at(whole.parse::<u32>().ok()?.into()),
            });
        }
        let bytes = line.as_bytes().get(..13).filter(|bytes| bytes[6] == b' ')?;
        let pair = |at| two_digits(bytes, at);
        let days = days(SOME_YEAR + pair(0)?, pair(2)?, pair(4)?)?;
        Some(Self {
            moment: Moment::at(DAY * days + 3600 * pair(7)? + 60 * pair(9)? + pair(11)?),
            text: &line[..13],
        })
    }

    /// Parses a time whose hour ends at `colon`.
    fn at_clock(line: &'a str, colon: usize) -> Option<Self> {
        let bytes = line.as_bytes();
        let digits = bytes[..colon]
            .iter()
            .rev()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let is_clock = matches!(digits, 1 | 2) && bytes.get(colon + 3) == Some(&b':');
        let hour: i64 = line[colon - digits..colon]
            .parse()
            .ok()
            .filter(|hour| is_clock && *hour < 24)?;
        let mut seconds =
            3600 * hour + 60 * two_digits(bytes, colon + 1)? + two_digits(bytes, colon + 4)?;
        let mut end = colon + 6;
        if let [b'.' | b',' | b':', b'0'..=b'9', ..] = bytes[end..] {
            end += 1 + bytes[end + 1..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
        }
        let offset = |at: usize| {
            let minutes = at + 3 + usize::from(bytes.get(at + 3) == Some(&b':'));
            let sign = if bytes[at] == b'-' { -1 } else { 1 };
            Some((
                sign * (3600 * two_digits(bytes, at + 1)? + 60 * two_digits(bytes, minutes)?),
                minutes + 2,
            ))
        };
        match bytes[end..] {
            [b'Z', ..] => end += 1,
            [b' ', half @ (b'A' | b'P'), b'M', ..] => {
                seconds += 3600 * (hour % 12 - hour + if half == b'P' { 12 } else { 0 });
                end += 3;
            }
            [b'+' | b'-', ..] => {
                (seconds, end) =
                    offset(end).map_or((seconds, end), |(ahead, after)| (seconds - ahead, after))
            }
            [b' ', b'+' | b'-', ..] => seconds -= offset(end + 1).map_or(0, |(ahead, _)| ahead),
            _ => {}
        }
        let no_date = (
            colon - digits,
            Moment {
                seconds: 0,
                period: Some(DAY),
            },
        );
        let (start, mut moment) = date_before(&line[..colon - digits]).unwrap_or(no_date);
        moment.seconds += seconds;
        Some(Self {
            text: &line[start..end],
            moment,
        })
    }
}

/// As `trim_end_matches` for ASCII, without its cost of decoding characters.
fn without_ending(text: &str, is_trimmed: impl Fn(u8) -> bool) -> &str {
    let length = text
        .bytes()
        .rev()
        .take_while(|byte| is_trimmed(*byte))
        .count();
    &text[..text.len() - length]
}

fn two_digits(bytes: &[u8], at: usize) -> Option<i64> {
    match bytes.get(at..at + 2)? {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some(i64::from((tens - b'0') * 10 + (ones - b'0')))
        }
        _ => None,
    }
}

/// Where the date that ends `text` starts, and its midnight.
fn date_before(text: &str) -> Option<(usize, Moment)> {
    let mut rest = without_ending(text, |byte| {
        matches!(byte, b' ' | b'T' | b':' | b'_' | b'-')
    });
    // The last three words, last first, each with its start.
    let mut parts = [(0, ""); 3];
    for part in &mut parts {
        let start = rest.len()
            - rest
                .bytes()
                .rev()
                .take_while(u8::is_ascii_alphanumeric)
                .count();
        *part = (start, &rest[start..]);
        rest = without_ending(&rest[..start], |byte| {
            matches!(byte, b' ' | b'-' | b'/' | b'.')
        });
    }
    let number = |part: &str| part.parse::<i64>().ok().filter(|_| part.len() <= 4);
    let month = |part: &str| {
        number(part).or_else(|| Some(MONTHS.iter().position(|name| *name == part)? as i64 + 1))
    };
    let [(last_start, last), (middle_start, middle), (start, first)] = parts;
    let in_year = |name: &str, day: &str| days(number(last)?, month(name)?, number(day)?);
    let whole = || match (first.len(), last.len()) {
        (4, _) => days(number(first)?, month(middle)?, number(last)?),
        (_, 4) => in_year(first, middle).or_else(|| in_year(middle, first)),
        _ if number(middle).is_some() => {
            days(SOME_YEAR + number(first)?, number(middle)?, number(last)?)
        }
        _ => None,
    };
    let joined = || {
        days(
            number(last.get(..4)?)?,
            number(last.get(4..6)?)?,
            number(last.get(6..)?)?,
        )
    };
    let without_year = || days(SOME_YEAR, month(middle)?, number(last)?);
    let found = whole()
        .map(|days| (start, days))
        .or_else(|| Some((last_start, joined()?)));
    let found = found.map(|(start, days)| (start, Moment::at(DAY * days)));
    found.or_else(|| {
        Some((
            middle_start,
            Moment {
                seconds: DAY * without_year()?,
                period: Some(366 * DAY),
            },
        ))
    })
}

/// Days since 1970.
fn days(year: i64, month: i64, day: i64) -> Option<i64> {
    // With March as the first month, the leap day comes last.
    let (shifted_year, shifted_month) = if month > 2 {
        (year, month - 3)
    } else {
        (year - 1, month + 9)
    };
    let leap_days = shifted_year / 4 - shifted_year / 100 + shifted_year / 400;
    let days = 365 * shifted_year + leap_days + (153 * shifted_month + 2) / 5 + day - 719_469;
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(days)
}

/// How many milliseconds a unit of time is, such as `ms`, `secs` or `microseconds`.
pub(super) fn unit_of_time(word: &str) -> Option<f64> {
    match word.as_bytes() {
        b"s" | b"sec" | b"secs" | b"second" | b"seconds" => Some(1e3),
        b"ms" | b"msec" | b"msecs" | b"millis" | b"milliseconds" => Some(1.0),
        b"us" | b"\xC2\xB5s" | b"usec" | b"usecs" | b"micros" | b"microseconds" => Some(1e-3),
        b"ns" | b"nsec" | b"nanos" | b"nanoseconds" => Some(1e-6),
        _ => None,
    }
}

/// A length of time with its unit, such as `31ms` or `1.5 seconds`.
pub fn milliseconds(text: &str) -> Option<f64> {
    let digits = text
        .bytes()
        .take_while(|byte| matches!(byte, b'0'..=b'9' | b'.'))
        .count();
    let (number, unit) = text.split_at(digits);
    let factor = unit_of_time(unit.trim_start().trim_end_matches('.'))?;
    Some(number.parse::<f64>().ok()? * factor).filter(|length| length.is_finite())
}

/// Whether a word says how long something took, as `(31ms)` does.
pub fn is_duration(word: &str) -> bool {
    milliseconds(word.trim_matches(['(', ')', '[', ']', ','])).is_some()
}
