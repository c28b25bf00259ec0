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
        // With its mark, by which an old value is told from a new one.
        let marked = format!("{}{without_keys}", line.kind.mark());
        let mut masked = redact_text(&values.mask(&marked)[1..]);
        if is_credential_file && !names_its_value(&masked) {
            masked = MASK.to_owned();
        }
        line.masked = Some(masked).filter(|masked| *masked != line.text);
        line.without_keys = Some(without_keys).filter(|text| *text != line.text);
    }
}

/// Whether a line of a credential file says what it holds. A row of a password export does not.
fn names_its_value(line: &str) -> bool {
    let line = line
        .trim()
        .trim_start_matches("export ")
        .trim_start_matches("- ");
    let is_name = |name: &str| {
        name.trim_end()
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_.-\"".contains(&byte))
    };
    let name = line
        .split_once('=')
        .filter(|(name, _)| is_name(name))
        .or(line.split_once(": "));
    let is_structure = !line.contains(char::is_alphanumeric)
        || line.starts_with('#')
        || line.starts_with("-----")
        || (line.starts_with('[') && line.ends_with(']') && !line.contains(','))
        || line.ends_with(':');
    is_structure || name.is_some_and(|(name, _)| is_name(name))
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
