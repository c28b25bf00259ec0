//! Masks the keys that jev holds, and the shapes of other credentials. Each pattern is one linear pass.

use crate::settings::mask_keys;
use crate::system_one::{Json, Token};
use regex::bytes::{Regex, RegexBuilder};
use std::sync::LazyLock;

const MASK: &str = "[redacted]";
const SECRET_NAME: &str = r"(?:password|passwd|passphrase|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|account|auth|license)[_-]?key(?:[_-]?(?:id|base))?|(?-i:_KEY|_PASS|_COOKIE))";
/// A secret ends where the shell would act, so that a mask never hides a command.
const WORD: &str = r#"(?:[^\s"',;&|`$]|\$[^\s"'(])"#;
/// The arguments of one command, up to some option.
const ARGUMENTS: &str = r#"(?:[ \t](?:[^\r\n;&|]|\\\r?\n|"[^"\r\n]*"|'[^'\r\n]*')*?)??[ \t]"#;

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
        &format!(r"((?:^|[^\w/]|bin/)(?:mysql|mariadb)[\w.-]*{ARGUMENTS}-p){value}"),
        &format!(r"(\b(?:redis|valkey|keydb)-cli{ARGUMENTS}(?:-a|--pass)[ \t]+){value}"),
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
        .fold(mask_keys(text).into_bytes(), |bytes, pattern| {
            pattern
                .replace_all(&bytes, replacement.as_bytes())
                .into_owned()
        });
    String::from_utf8_lossy(&masked).into_owned()
}

/// Masks inside every string, and the whole value of a field with a secret's name.
///
/// It makes two passes and copies no part, so time and memory follow the size, at any depth.
pub fn redact(json: &Json) -> Json {
    /// An object or array that is open.
    struct Level {
        /// Whether all of it is under a secret's name.
        is_secret: bool,
        names_secret: bool,
        /// Whether the member that is being read is a secret.
        member_is_secret: bool,
    }
    let mut names_secret = containers_that_name_a_secret(json).into_iter();
    let mut levels: Vec<Level> = Vec::new();
    json.rewritten(|token| {
        let is_secret = levels.last().is_some_and(|level| level.member_is_secret);
        match token {
            Token::Open(_) => {
                let names_secret = names_secret.next().unwrap_or(true);
                levels.push(Level {
                    is_secret,
                    names_secret,
                    member_is_secret: is_secret,
                });
                None
            }
            Token::Close(_) => {
                levels.pop();
                None
            }
            Token::Key(key) => {
                let key = key.plain();
                if let Some(level) = levels.last_mut() {
                    level.member_is_secret = level.is_secret
                        || is_secret_name(&key)
                        || (level.names_secret && key == "value");
                }
                Some(redact_text(&key))
            }
            Token::Scalar(value)
                if is_secret
                    && !value.is_blank()
                    && !matches!(value.as_str(), "true" | "false") =>
            {
                Some(MASK.to_owned())
            }
            Token::Scalar(value) => value.as_text().map(|text| redact_text(&text)),
        }
    })
}

/// Headers and variables are often listed as `{"name": ..., "value": ...}`, in either order.
/// This says of each object and array, in the order that they open, whether its name is a secret's.
fn containers_that_name_a_secret(json: &Json) -> Vec<bool> {
    let mut containers = Vec::new();
    let mut open = Vec::new();
    let mut is_name = false;
    for token in json.view().tokens() {
        match token {
            Token::Open(_) => {
                open.push(containers.len());
                containers.push(false);
            }
            Token::Close(_) => drop(open.pop()),
            Token::Scalar(value) if is_name && is_secret_name(&value.plain()) => {
                if let Some(innermost) = open.last() {
                    containers[*innermost] = true;
                }
            }
            _ => {}
        }
        is_name = matches!(token, Token::Key(key) if matches!(&*key.plain(), "name" | "key"));
    }
    containers
}

fn is_secret_name(name: &str) -> bool {
    SECRET_FIELD.is_match(name.as_bytes())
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
