//! The pattern of a log line: what is left when its numbers, times and ids are taken out.

use regex::Regex;
use std::sync::LazyLock;

/// Stands for whatever was taken out.
const HOLE: &str = "<*>";

/// Colour codes, values that are known by their shape, and then any word, which [`is_value`] decides on.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    const MONTH: &str = "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?\
        |Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
    const DAY: &str = "(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? +)";
    let shapes = [
        "\\x1B\\[[0-9;]{0,32}m",
        "[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}",
        "[[:xdigit:]]{2}(?::[[:xdigit:]]{2}){5}",
        "[[:xdigit:]]{1,4}(?:::?[[:xdigit:]]{1,4}){3,7}(?-u:\\b)",
        "[[:alnum:]][[:word:].+-]{0,63}@[[:alnum:]-]{1,63}(?:\\.[[:alnum:]-]{1,63}){1,4}",
        &format!("{DAY}?[0-9]{{1,2}}[ /-]{MONTH}[ /-][0-9]+"),
        &format!("{DAY}?{MONTH} +[0-9]{{1,2}}(?-u:\\b)"),
        "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}",
        "[0-9]{1,2}(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?(?:Z| ?[AP]M)(?-u:\\b)",
        "[[:alnum:]]+",
    ];
    Regex::new(&shapes.join("|")).expect("the pattern is constant, and tested")
});

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("[0-9]:[0-5][0-9]:[0-5][0-9]").expect("the pattern is constant, and tested")
});

/// The line with `<*>` for each number, time and id, with its spacing made even and no colours.
///
/// `12:00:07 job 4f9a2c took 31ms` has the pattern `<*> job <*> took <*>ms`.
pub fn pattern_of(line: &str) -> String {
    let mut pattern = String::with_capacity(line.len());
    let mut end = 0;
    for token in TOKEN.find_iter(line) {
        push_gap(&mut pattern, &line[end..token.start()]);
        end = token.end();
        let word = token.as_str();
        if word.starts_with('\x1B') {
            continue;
        }
        if is_value(word) || (follows_id_key(&pattern) && !is_absence(word)) {
            push_hole(&mut pattern);
        } else {
            push_without_digits(&mut pattern, word);
        }
    }
    push_gap(&mut pattern, &line[end..]);
    pattern.trim().to_owned()
}

/// Whether the text tells the time to the second, as a log's lines do.
pub fn has_timestamp(text: &str) -> bool {
    CLOCK.is_match(text)
}

/// A pattern as a model should read it.
pub fn without_holes(pattern: &str) -> String {
    pattern.replace(HOLE, "").trim().to_owned()
}

/// Whether all of a token is a value. In `sda1` and `31ms` only the digits are.
fn is_value(token: &str) -> bool {
    let bytes = token.as_bytes();
    if !bytes.iter().all(u8::is_ascii_alphanumeric) {
        return true;
    }
    let has_digit = bytes.iter().any(u8::is_ascii_digit);
    if bytes.iter().all(u8::is_ascii_hexdigit) {
        // `facade` and `defaced` are words. `12B` must go the way of `512B`, which could be a hash.
        let least_length = if has_digit { 4 } else { 8 };
        return bytes.len() >= least_length || bytes[0].is_ascii_digit();
    }
    let is_switch = |pair: &&[u8]| pair[0].is_ascii_digit() != pair[1].is_ascii_digit();
    let switches = bytes.windows(2).filter(is_switch).count();
    token.starts_with("0x")
        || switches >= 3
        || (switches == 2 && bytes.len() >= 8 && !is_name(token))
}

/// Whether it reads as an identifier with a number inside, as `Base64Error` does.
fn is_name(token: &str) -> bool {
    let is_word = |part: &str| {
        part.bytes()
            .skip(1)
            .take(3)
            .filter(u8::is_ascii_lowercase)
            .count()
            == 3
    };
    let mut parts = token.split(|c: char| c.is_ascii_digit());
    parts.any(|part| part.starts_with(|c: char| c.is_ascii_uppercase()) && is_word(part))
}

/// Whether the pattern so far ends in a key such as `id=`, `trace_id=` or `"userId": "`.
fn follows_id_key(pattern: &str) -> bool {
    let unquoted = pattern.strip_suffix('"').unwrap_or(pattern);
    let key = ["=", "\":", "\": "]
        .iter()
        .find_map(|sign| unquoted.strip_suffix(sign));
    let Some(key) = key else {
        return false;
    };
    let starts_word = |before: &str| !before.ends_with(char::is_alphabetic);
    key.ends_with("Id")
        || ["id", "ID"]
            .iter()
            .any(|id| key.strip_suffix(id).is_some_and(starts_word))
}

/// Words such as `none` and `null` stay: they say that the id is missing, which a reader wants to see.
fn is_absence(word: &str) -> bool {
    let absences = ["null", "nil", "none", "undefined", "unknown", "missing"];
    absences
        .iter()
        .any(|absence| absence.eq_ignore_ascii_case(word))
}

fn push_gap(pattern: &mut String, gap: &str) {
    for character in gap.chars() {
        if !character.is_whitespace() {
            pattern.push(character);
        } else if !pattern.ends_with(' ') {
            pattern.push(' ');
        }
    }
}

fn push_without_digits(pattern: &mut String, word: &str) {
    for character in word.chars() {
        if character.is_ascii_digit() {
            push_hole(pattern);
        } else {
            pattern.push(character);
        }
    }
}

/// Values that touch, as the parts of `10.0.0.7:80` do, make one hole. So do a number and its sign.
fn push_hole(pattern: &mut String) {
    let before = pattern.strip_suffix(['.', ',', ':', '/', '-', '+', '_', ' ']);
    if let Some(before) = before.filter(|before| before.ends_with(HOLE)) {
        pattern.truncate(before.len());
    } else if let Some(before) = pattern.strip_suffix(['-', '+'])
        && before.ends_with([' ', '=', '(', '[', ':'])
    {
        pattern.truncate(before.len());
        return push_hole(pattern);
    }
    if !pattern.ends_with(HOLE) {
        pattern.push_str(HOLE);
    }
}

/// Whether a word says how long something took, as `(31ms)` does.
pub fn is_duration(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '[', ']', ',', '.']);
    let number = word.strip_suffix("ms").or(word.strip_suffix('s'));
    number.is_some_and(|number| number.parse::<f64>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_times_and_ids_become_holes() {
        for (line, pattern) in [
            ("12:00:07 job 4f9a2c took 31ms", "<*> job <*> took <*>ms"),
            ("2026-01-05T10:00:01.5Z up", "<*> up"),
            ("2026-01-05T10:00:01+01:00 up", "<*> up"),
            ("Mar  3 04:05:06 sshd[77]: up", "<*> sshd[<*>]: up"),
            ("Tue, 3 Nov 2026 4:05 PM up", "<*> up"),
            ("10.0.0.7:80 [03/Oct/2026:13:55:36 -0700]", "<*> [<*>]"),
            ("from fe80::a:bc:1f, aa:bb:cc:dd:ee:0f", "from <*>, <*>"),
            ("run abcdefab-abcd-abcd-abcd-abcdefabcdef", "run <*>"),
            (
                "req_x8Kq2mZ7 at 0xff for a.b@example.com",
                "req_<*> at <*> for <*>",
            ),
            ("trace_id=qwerty valid=true", "trace_id=<*> valid=true"),
            (
                r#"{"userId": "kim", "paid":"no"}"#,
                r#"{"userId": "<*>", "paid":"no"}"#,
            ),
            ("drift   -1,200.5 on worker-3\r", "drift <*> on worker-<*>"),
            ("\x1B[1;32mINFO\x1B[0m sent 12B, 512B", "INFO sent <*>, <*>"),
            ("größe 12 überschritten", "größe <*> überschritten"),
        ] {
            assert_eq!(pattern_of(line), pattern, "{line}");
        }
    }

    #[test]
    fn words_stay() {
        for line in ["May I add a facade", "user_id=null", "std::fs::read failed"] {
            assert_eq!(pattern_of(line), line);
        }
        assert_eq!(pattern_of("Base64Error"), "Base<*>Error");
        assert!(has_timestamp("at 9:05:59") && !has_timestamp("at 9:05"));
    }
}
