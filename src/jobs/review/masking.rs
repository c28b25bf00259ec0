//! Masks the secrets in a hunk, line by line, so that no mask reaches over the code between two lines.

use super::hunk::Hunk;
use crate::data::secrets::{KeyLines, MASK, ValuesBelow, redact_text};

/// Masks a hunk's heading, and gives each line that holds a secret its masked text.
pub fn mask(hunk: &mut Hunk, is_credential_file: bool) {
    // Most hunks hold none, and one look at the whole is much cheaper than one at each line.
    let whole = hunk.text(false);
    if !is_credential_file
        && redact_text(&whole) == whole
        && redact_text(&hunk.heading) == hunk.heading
    {
        return;
    }
    hunk.heading = if is_credential_file {
        String::new()
    } else {
        redact_text(&hunk.heading)
    };
    let (mut keys, mut values) = (KeyLines::default(), ValuesBelow::default());
    for line in &mut hunk.lines {
        let without_keys = keys.mask(&line.text).into_owned();
        // Keep the `+` or `-`, which distinguishes an old value from a new one.
        let marked = format!("{}{without_keys}", line.kind.mark());
        let mut masked = redact_text(&values.mask(&marked)[1..]);
        if is_credential_file {
            masked = without_value(&masked);
        }
        line.masked = Some(masked).filter(|masked| *masked != line.text);
        line.without_keys = Some(without_keys).filter(|text| *text != line.text);
    }
}

/// Masks a credential file's line except its structure and name. Comments may hold old values, so are masked too.
fn without_value(line: &str) -> String {
    let is_name = |name: &str| {
        let name = name
            .trim()
            .trim_start_matches(['#', '-', ' '])
            .trim_start_matches("export ");
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-\"".contains(&byte);
        !name.is_empty() && name.bytes().all(is_plain)
    };
    let text = line.trim();
    let is_structure = !text.contains(char::is_alphanumeric)
        || text.starts_with("-----")
        || (text.starts_with('[') && text.ends_with(']') && !text.contains(','))
        || text.strip_suffix(':').is_some_and(is_name);
    if is_structure {
        return line.to_owned();
    }
    let named = ["=", ": "].into_iter().find_map(|sign| {
        let (name, value) = line.split_once(sign).filter(|(name, _)| is_name(name))?;
        let value = if value.contains(char::is_alphanumeric) {
            MASK
        } else {
            value
        };
        Some(format!("{name}{sign}{value}"))
    });
    named.unwrap_or_else(|| MASK.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(path: &str, text: &str) -> String {
        let mut hunk = Hunk::between(path, "", text).remove(0);
        mask(&mut hunk, false);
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
