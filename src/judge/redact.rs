//! Masks the shapes of credentials. Each pattern is one linear pass.

use crate::system_one::Json;
use regex::bytes::{Regex, RegexBuilder};
use std::sync::LazyLock;

const MASK: &str = "[redacted]";
const SECRET_NAME: &str = r"(?:password|passwd|passphrase|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|account|auth|license)[_-]?key(?:[_-]?(?:id|base))?|(?-i:_KEY|_PASS|_COOKIE))";
/// A secret ends where the shell would act, so that a mask never hides a command.
const WORD: &str = r#"(?:[^\s"',;&|`$]|\$[^\s"'(])"#;

/// A pattern's first group is kept before the mask, and its second after it.
static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let value = format!(
        r#"(?:\\"[^"\\\r\n]+|"(?:[^"\r\n`$]|\$[^"(])+"?|'[^'\r\n]+'?|(?:[^\s"',;&|`$=]|\$[^\s"'(]){WORD}*)"#
    );
    let header = |name: &str| format!(r#"(?i)({name}\\?["']?[ \t]*[:=][ \t]*\\?["']?)"#);
    [
        r#"-----BEGIN [A-Z0-9 ]{1,40}-----(?:(?:[\w+/=\s\\:,"'>#]|-[\w+/])*-?-----END [A-Z0-9 ]{1,40}-----|(?:(?:\s|\\[rn])+-?[A-Za-z0-9+/=]{16,})+)"#,
        &format!(r#"{}(?:(?:digest|oauth|aws4-[\w-]+) (?:\w+=(?:"[^"\r\n]*"|[^\s,"']+),? ?)+|(?:(?:bearer|basic|token|bot|negotiate|ntlm|api-?key|key) +)?{WORD}+)"#, header("authorization")),
        &format!(r"{}[\w.-]+={WORD}*(?:; ?[\w.-]+={WORD}*)*", header("cookie")),
        r"(?i)(\bbearer[ \t]+)[a-z0-9._~+/=-]{12,}",
        r#"(://[^\s:/@"']*:)[^\s/"']+(@)"#,
        r"\beyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*",
        r"\b(?:(?:sk|pk|rk)[-_][\w-]{16,}|(?:gh[pousr]|github_pat|npm|hf|vck|apikey|whsec|dop_v1|shpat)_\w{16,}|(?:glpat|pypi|xox[a-z]|xapp)-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|SG\.[\w.-]{30,})",
        &format!(r#"(?i)({SECRET_NAME}\\?["']?[ \t]*(?::=|=>|[:=])[ \t]*){value}"#),
        &format!(r"(?i)(--[\w-]{{0,30}}{SECRET_NAME}[ \t]+){value}"),
        &format!(r#"(\s(?:-u|--user)[ \t=]+["']?[^\s:"']+:){WORD}+"#),
    ]
    .into_iter()
    .map(compile)
    .collect()
});

static SECRET_FIELD: LazyLock<Regex> =
    LazyLock::new(|| compile(&format!("(?i)(?:{SECRET_NAME}|authorization|cookie)$")));

fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern)
        .unicode(false)
        .build()
        .expect("the patterns are constants, and a test compiles them")
}

pub fn redact_text(text: &str) -> String {
    let replacement = format!("${{1}}{MASK}${{2}}");
    let masked = PATTERNS
        .iter()
        .fold(text.as_bytes().to_vec(), |bytes, pattern| {
            pattern
                .replace_all(&bytes, replacement.as_bytes())
                .into_owned()
        });
    String::from_utf8_lossy(&masked).into_owned()
}

/// Masks inside every string, and the whole value of a field with a secret's name.
pub fn redact(json: &Json) -> Json {
    redact_under(json, false)
}

fn redact_under(json: &Json, secret: bool) -> Json {
    let is_secret = |key: &str| secret || SECRET_FIELD.is_match(key.as_bytes());
    if let Some(fields) = json
        .as_str()
        .starts_with('{')
        .then(|| json.fields())
        .flatten()
    {
        // Headers and variables are often listed as {"name": ..., "value": ...}.
        let names_secret = fields.iter().any(|(key, name)| {
            matches!(key.as_str(), "name" | "key")
                && name.as_text().is_some_and(|name| is_secret(&name))
        });
        Json::object(fields.iter().map(|(key, value)| {
            (
                redact_text(key),
                redact_under(value, is_secret(key) || (names_secret && key == "value")),
            )
        }))
    } else if let Some(items) = json
        .as_str()
        .starts_with('[')
        .then(|| json.items())
        .flatten()
    {
        Json::array(items.iter().map(|item| redact_under(item, secret)))
    } else if secret && !json.is_blank() && !matches!(json.as_str(), "true" | "false") {
        Json::text(MASK)
    } else {
        json.as_text()
            .map_or_else(|| json.clone(), |text| Json::text(&redact_text(&text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        assert_eq!(redact_text("password=hunter2"), "password=[redacted]");
        assert!(SECRET_FIELD.is_match(b"api_key"));
    }
}
