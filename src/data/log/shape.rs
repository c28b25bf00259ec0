//! A line's shape: its words and punctuation, with a hole for each obvious value.

use super::time::unit_of_time;

/// Stands for a value. It is a control character, so no word has it.
pub const HOLE: &str = "\u{1}";
const SHOWN_HOLE: &str = "<*>";

/// Bit flags that classify a byte.
const DIGIT: u8 = 1;
const JOINT: u8 = 2;
const DELIMITER: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'.' | b'/' | b'\\' | b'@' => JOINT,
            b'[' | b']' | b'(' | b')' | b'{' | b'}' | b'<' | b'>' => DELIMITER,
            0..=b' ' | b',' | b';' | b':' | b'=' | b'"' | b'\'' | b'|' => DELIMITER,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn is_delimiter(byte: u8) -> bool {
    CLASSES[usize::from(byte)] == DELIMITER
}

/// Writes the line's shape into `shape`, with spacing normalised and colours dropped.
///
/// This runs for every log line, so it reads each byte once. For each word with a digit, `on_number` gets the plain
/// word before it (or ""), and the word with any unit of time.
pub fn write_shape<'a>(
    line: &'a str,
    shape: &mut String,
    mut on_number: impl FnMut(&'a str, &'a str),
) {
    shape.clear();
    let mut previous = "";
    let bytes = line.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if is_delimiter(byte) {
            match byte {
                0x1B => at += colour_length(&bytes[at + 1..]),
                0..=b' ' if matches!(shape.as_bytes(), [] | [.., b' ']) => {}
                0..=b' ' => shape.push(' '),
                _ => shape.push(char::from(byte)),
            }
            at += 1;
            continue;
        }
        let start = at;
        let mut classes = 0;
        while let Some(&byte) = bytes.get(at).filter(|byte| !is_delimiter(**byte)) {
            classes |= CLASSES[usize::from(byte)];
            at += 1;
        }
        let word = &line[start..at];
        if classes & JOINT != 0 && word.contains('?') {
            at += query_length(&bytes[at..]);
        }
        if classes & DIGIT != 0 {
            push_number(shape, word, &line[..start]);
            on_number(
                std::mem::take(&mut previous),
                &line[start..start + word.len() + unit_length(&line[start + word.len()..])],
            );
        } else if is_value(word, classes & JOINT != 0, &line[at..]) {
            push_hole(shape);
            previous = "";
        } else {
            shape.push_str(word);
            previous = word;
        }
    }
    shape.truncate(shape.trim_end().len());
}

/// The length of the ` ms` that follows a number.
fn unit_length(rest: &str) -> usize {
    let [b' ', after @ ..] = rest.as_bytes() else {
        return 0;
    };
    let letters = after
        .iter()
        .take_while(|byte| byte.is_ascii_lowercase())
        .count();
    if unit_of_time(&rest[1..=letters]).is_some() {
        1 + letters
    } else {
        0
    }
}

/// The length of the `[1;31m` that follows an escape.
fn colour_length(rest: &[u8]) -> usize {
    let [b'[', codes @ ..] = rest else {
        return 0;
    };
    let is_code = |byte: &&u8| byte.is_ascii_digit() || **byte == b';';
    let length = codes.iter().take_while(is_code).count();
    if codes.get(length) == Some(&b'm') {
        length + 2
    } else {
        0
    }
}

/// The length of what is left of an address after the first key of its query.
fn query_length(rest: &[u8]) -> usize {
    let is_inside = |byte: &&u8| matches!(byte, b'=' | b',' | b':') || !is_delimiter(**byte);
    rest.iter().take_while(is_inside).count()
}

/// Appends a hole for a word with a digit, unless it shows severity.
fn push_number(shape: &mut String, word: &str, before: &str) {
    let key = || before.trim_end_matches(['"', ':', '=', ' ']);
    match word.as_bytes() {
        // As in `E0105`, with which Kubernetes starts an error.
        [level @ (b'I' | b'W' | b'E' | b'F'), _, _, _, _] if before.is_empty() => {
            shape.push(char::from(*level));
            shape.push(' ');
            push_hole(shape);
        }
        [_] | [_, b'0'] if key().ends_with("level") && before.ends_with([':', '=']) => {
            shape.push_str(word)
        }
        [b'5', b'0'..=b'9', b'0'..=b'9'] if is_status_key(key()) || ends_with_request(before) => {
            shape.push_str("5xx")
        }
        _ if is_error_class(word) => shape.push_str(word),
        _ => push_hole(shape),
    }
}

fn is_status_key(key: &str) -> bool {
    const KEYS: [&str; 7] = [
        "status",
        "status_code",
        "statusCode",
        "HTTP",
        "HTTP/1.0",
        "HTTP/1.1",
        "HTTP/2.0",
    ];
    KEYS.iter().any(|known| key.ends_with(known))
}

pub const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/// Whether `text` ends like `GET /orders/7` or `"POST /pay" ->`, so a status comes next.
fn ends_with_request(text: &str) -> bool {
    let mut words = text
        .rsplit([' ', '"'])
        .filter(|word| word.contains(|sign: char| sign == '/' || sign.is_alphanumeric()));
    let is_address = words.next().is_some_and(|word| word.contains('/'));
    is_address && words.next().is_some_and(|word| METHODS.contains(&word))
}

pub fn is_error_class(word: &str) -> bool {
    word.ends_with("Error") || word.ends_with("Exception")
}

/// Whether a word with no digit is part of a date, a hash, a path, an address or the name of a host or a file.
pub fn is_value(word: &str, has_joint: bool, after: &str) -> bool {
    if !has_joint {
        let is_hash = word.len() >= 8
            && word
                .bytes()
                .all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
            && !word.starts_with('-');
        return is_hash || is_date_word_or_size(word, after);
    }
    let word = word.trim_end_matches('.');
    let is_path =
        word.starts_with(['/', '\\', '~', '.']) || word.matches(['/', '\\']).nth(1).is_some();
    // `java.io.IOException` is a class, and `pool.close()` a call.
    let is_dotted_name = word.rsplit_once('.').is_some_and(|(start, end)| {
        start.contains('/') || !end.contains(char::is_uppercase) && !after.starts_with("()")
    });
    is_path || is_dotted_name || word.contains('@')
}

fn is_date_word_or_size(word: &str, after: &str) -> bool {
    match word {
        "Mon" | "Tue" | "Wed" | "Thu" | "Fri" | "Sat" | "Sun" | "AM" | "PM" => true,
        "Jan" | "Feb" | "Mar" | "Apr" | "Jun" | "Jul" | "Aug" | "Sep" | "Oct" | "Nov" | "Dec" => {
            true
        }
        "May" => after
            .trim_start()
            .starts_with(|next: char| next.is_ascii_digit()),
        // A size is one value, whichever its unit.
        "KB" | "MB" | "GB" | "kB" | "KiB" | "MiB" | "GiB" | "B" => true,
        _ => false,
    }
}

/// Appends a hole, merging adjacent values such as the parts of a time or a list. It compares bytes, since `ends_with`
/// took a quarter of the time.
pub fn push_hole(shape: &mut String) {
    let is_between = |byte: &&u8| matches!(byte, b' ' | b',' | b':' | b'-');
    let gap = shape
        .as_bytes()
        .iter()
        .rev()
        .take(3)
        .take_while(is_between)
        .count();
    let before = shape.len() - gap;
    if shape.as_bytes()[..before].last() == HOLE.as_bytes().last() {
        shape.truncate(before);
    } else {
        shape.push_str(HOLE);
    }
}

/// The words, holes and single delimiters of a shape.
pub fn tokens(shape: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = shape;
    while !rest.is_empty() {
        let length = rest.bytes().position(is_delimiter).unwrap_or(rest.len());
        let (token, after) = rest.split_at(length.max(1));
        tokens.push(token);
        rest = after;
    }
    tokens
}

pub fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

/// A shape as people read it.
pub fn shown(shape: &str) -> String {
    shape.replace(HOLE, SHOWN_HOLE)
}

/// Removes each `<*>`, for a model's input.
pub fn without_holes(pattern: &str) -> String {
    pattern.replace(SHOWN_HOLE, "").trim().to_owned()
}
