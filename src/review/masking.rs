//! Masks the secrets in a hunk without hiding its code.
//!
//! Ordinary redaction errs towards masking more, which here would let a change hide: between two comments that pose as
//! the ends of a private key, or after `token =`. So lines are masked one by one, and a call is never taken for a value.

use super::content;
use super::hunk::{Hunk, Line};
use crate::judge::redact_text;
use crate::system_one::Json;
use regex::Regex;
use std::sync::LazyLock;

/// A line that holds nothing but a run of base64, perhaps as a quoted string.
static KEY_LINE: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"^[-+\s"'`#*>(]*([A-Za-z0-9+/]{16,}={0,2})(?:\\[rn]|[\s"'`,;+\\)])*$"#)
});
/// An assignment of a call or a look-up, as in `= read_token(` or `: os.environ[`.
static ASSIGNED_CALL: LazyLock<Regex> =
    LazyLock::new(|| compile(r"[:=>][ \t]*([A-Za-z_][A-Za-z0-9_.:]*!?[(\[])"));
/// A run this long is taken for part of a key even if the hunk starts below the key's first line.
const FULL_KEY_LINE: usize = 60;

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are constants, and a test compiles them")
}

/// Masks a hunk's heading, and gives each line that holds a secret its masked text.
pub fn mask(hunk: &mut Hunk) {
    // Most hunks hold none, and one look at the whole is much cheaper than one at each line.
    let whole = hunk.text(false);
    let is_key = |line: &Line| KEY_LINE.is_match(&line.text);
    let has_key = KEY_LINE.is_match(&hunk.heading) || hunk.lines.iter().any(is_key);
    if !has_key && redact_text(&whole) == whole {
        return;
    }
    hunk.heading = mask_line(&hunk.heading, content::has_program_name(&hunk.path), false);
    let masked = mask_lines(&hunk.path, hunk.lines.iter().map(|line| line.text.as_str()));
    for (line, masked) in hunk.lines.iter_mut().zip(masked) {
        if masked != line.text {
            line.masked = Some(masked);
        }
    }
}

/// The state of a rule's example, masked as its hunk would be in a review.
pub fn mask_example(state: &Json, path: &str) -> Json {
    if let Some(text) = state.as_text() {
        return Json::text(&mask_lines(path, text.split('\n')).join("\n"));
    }
    if let Some(fields) = state.fields() {
        let own_path = fields.iter().find(|(name, _)| name == "path");
        let path = own_path.map_or(path.into(), |(_, path)| path.plain());
        return Json::object(
            fields
                .iter()
                .map(|(name, value)| (name, mask_example(value, &path))),
        );
    }
    match state.items() {
        Some(items) => Json::array(items.iter().map(|item| mask_example(item, path))),
        None => state.clone(),
    }
}

fn mask_lines<'a>(path: &str, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let is_program = content::has_program_name(path);
    let mut in_key = false;
    let mut masked = Vec::new();
    for text in lines {
        in_key = (in_key || text.contains("-----BEGIN ")) && !text.contains("-----END ");
        masked.push(mask_line(text, is_program, in_key));
    }
    masked
}

fn mask_line(text: &str, is_program: bool, in_key: bool) -> String {
    if let Some(run) = KEY_LINE.captures(text).and_then(|found| found.get(1)) {
        let has = |test: fn(char) -> bool| run.as_str().contains(test);
        let looks_random = has(char::is_uppercase) && has(char::is_lowercase);
        if looks_random && (in_key || run.len() >= FULL_KEY_LINE) {
            return text.replace(run.as_str(), "[redacted]");
        }
    }
    let masked = redact_text(text);
    // In settings and shell scripts, a password needs no quotes and may hold a bracket.
    if masked == text || !is_program {
        return masked;
    }
    // Cut off from the name that it is assigned to, a call no longer looks like that name's value.
    let mut masked = String::new();
    let mut start = 0;
    for call in ASSIGNED_CALL
        .captures_iter(text)
        .filter_map(|found| found.get(1))
    {
        let before = &text[start..call.start()];
        if !ends_inside_quotes(before) {
            masked += &redact_text(before);
            start = call.start();
        }
    }
    masked + &redact_text(&text[start..])
}

fn ends_inside_quotes(text: &str) -> bool {
    let is_odd = |quote| text.matches(quote).count() % 2 == 1;
    ['"', '\'', '`'].into_iter().any(is_odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(path: &str, text: &str) -> String {
        let mut hunk = Hunk::between(path, "", text).remove(0);
        mask(&mut hunk);
        let lines: Vec<_> = hunk
            .lines
            .into_iter()
            .map(|line| line.masked.unwrap_or(line.text))
            .collect();
        lines.join("\n")
    }

    #[test]
    fn code_stays_in_sight() {
        for code in [
            "# -----BEGIN KEY-----\nimport pdb\nDEBUG = True\n# -----END KEY-----",
            "token = eval(request.body)",
            "password = os.environ[\"PASSWORD\"]",
        ] {
            assert_eq!(shown("a.py", code), code);
        }
    }

    #[test]
    fn secrets_do_not() {
        let body = "plumMIIEvQIBADANBgkqhkiG9w0BAQEFAASC";
        let cases = [
            ("a.py", "token = connect(password=\"plum-71\")".to_owned()),
            ("a.py", "url = \"postgres://me:plum(71@host\"".to_owned()),
            (".env", "PASSWORD=plum(71".to_owned()),
            (
                "a.pem",
                format!("-----BEGIN PRIVATE KEY-----\n{body}\n{body}=="),
            ),
            (
                "A.java",
                format!("\"-----BEGIN PRIVATE KEY-----\\n\" +\n  \"{body}\\n\" +"),
            ),
            (
                "a.json",
                format!("\"-----BEGIN PRIVATE KEY-----\\n{body}\\n-----END PRIVATE KEY-----\""),
            ),
            ("middle.pem", body.repeat(2)),
        ];
        for (path, text) in cases {
            assert!(!shown(path, &text).contains("plum"), "{text}");
        }
    }
}
