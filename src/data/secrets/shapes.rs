//! The shapes of credentials: those that look like one, and those that a name gives away. Each pattern is one linear pass.

use super::MASK;
use regex::bytes::{Captures, Regex, RegexBuilder};
use std::borrow::Cow;
use std::sync::LazyLock;

/// How the name of a secret ends.
const NAME: &str = r"(?:password|passwd|passphrase|passcode|pwd|secret|token|credentials?|totp_?seed|(?:api|access|private|secret|signing|encryption|account|auth|licen[sc]e|master|app)[_.-]?key(?:[_-]?(?:id|base|data))?|client-key-data|(?-i:_KEY|_PASS|_PW|_COOKIE|[a-z]Pass|[a-z][_.-]pass|[a-z]_pw|_auth))";
/// Every match of [`NAME`] holds one of these. Text with none is spared the time that the patterns take to compile.
const NAME_PARTS: [&str; 9] = [
    "totp",
    "pass",
    "pw",
    "secret",
    "token",
    "credential",
    "key",
    "_cookie",
    "_auth",
];

/// A secret ends where the shell would act, so that a mask never hides a command.
const WORD: &str = r#"(?:[^\s"',;&|`$]|\$[^\s"'(])"#;
/// The arguments of one command, up to some option.
const ARGUMENTS: &str = r#"(?:[ \t](?:[^\r\n;&|]|\\\r?\n|"[^"\r\n]*"|'[^'\r\n]*')*?)??[ \t]"#;
/// A string, which ends early where the shell would act. The first form is one inside another string.
const STRING: &str =
    r#"(?:\\"[^"\\\r\n]+|"""[^"\r\n]+"*|"(?:\\"|[^"\r\n`$]|\$[^"(])+\$?"?|'(?:\\'|[^'\r\n])+'?)"#;
/// What may stand between `=` and a string: a prefix, or a call that only converts it.
const WRAPPER: &str = r"(?:(?:new +[\w.]+|String(?:::from)?|Some|Secret\w*(?:::\w+)?|Cow::\w+|Optional\.of|\[\]byte|bytes|str|&?\w+\.String|pack|utf8\.encode)\( *|ConvertTo-SecureString +(?:-String +)?|<<|[bruLN]|u8|r#+|@|~[sc])*";
/// A type between a name and its `=`, as in `: &str`, ` string`, ` As String` and `[32]`.
const TYPE: &str = r"(?:[ \t]*::?[ \t]*[&*\[\w][\w&*'\[\]<>?.:|() ]{0,40}?|[ \t]+(?:as[ \t]+|constant[ \t]+)?[\w\[\]()]{1,20}|\[\w*\]|\$)";
const ASSIGNMENT: &str = r"(?::=|=>|\?=|\|\|=|<-|->|[:=])";

/// A pattern's group `value` is masked.
static RECOGNISABLE: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let value = any_value();
    let header = |name: &str| format!(r#"(?i){name}\\?["']?[ \t]*[:=][ \t]*\\?["']?"#);
    let patterns = [
        &format!(
            r#"{}(?<value>(?:digest|oauth|aws4-[\w-]+) (?:\w+=(?:"[^"\r\n]*"|[^\s,"']+),? ?)+|(?:(?:bearer|basic|token|bot|negotiate|ntlm|api-?key|key) +)?{WORD}+)"#,
            header("authorization")
        ),
        &format!(
            r"{}(?<value>[\w.-]+={WORD}*(?:; ?[\w.-]+={WORD}*)*)",
            header("cookie")
        ),
        r"(?i)\bbearer[ \t]+(?<value>[a-z0-9._~+/=-]{12,})",
        r#"://[^\s:/@"']*:(?<value>[^\s/"']+)@"#,
        r#"\b\w+:(?<value>[^\s:/"']+)@tcp\("#,
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|\.office\.com/webhookb2)/(?<value>[\w/@-]+)",
        r#"["']Basic (?<value>[A-Za-z0-9+/]{12,}=*)["']"#,
        r"(?<value>\beyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*)",
        r"(?<value>\b(?:(?:sk|pk|rk)[-_][\w-]{16,}|(?:gh[pousr]|github_pat|npm|hf|vck|apikey|whsec|dop_v1|shpat)_\w{16,}|(?:glpat|pypi|xox[a-z]|xapp|AGE-SECRET-KEY)-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|SG\.[\w.-]{30,}))",
        &format!(r#"\s(?:-u|--user)[ \t=]+["']?[^\s:"']+:(?<value>{WORD}+)"#),
        &format!(
            r"(?:^|[^\w/]|bin/)(?:mysql|mariadb|sshpass)[\w.-]*{ARGUMENTS}-p(?<value>{value})"
        ),
        &format!(
            r"(?:\b(?:redis|valkey|keydb)-cli{ARGUMENTS}(?:-a|--pass)|\bsshpass -p|\b(?:requirepass|masterauth)|\bIDENTIFIED(?: WITH \w+)? BY)[ \t]+(?<value>{value})"
        ),
    ];
    patterns.map(compile).into()
});

static NAMED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let value = any_value();
    // What closes a name that is quoted, or is an index.
    let name = format!(r#"(?i){NAME}\\?["']?\]?"#);
    let patterns = [
        // `password: str = "x"`, and `password = getenv("P") || "x"`.
        format!(
            r#"{name}{TYPE}?[ \t]*{ASSIGNMENT}[ \t]*(?:[\w.:\[\]()"']+[ \t]+(?:\|\||\?\?|\?:|or)[ \t]+)?{WRAPPER}(?<value>{STRING})"#
        ),
        // `pass: "x"`. With no quotes, it is more often the result of a test.
        format!(r#"\bpass["']?[ \t]*[:=][ \t]*(?<value>{STRING})"#),
        // `define("PASSWORD", "x")`, and `{password, "x"}`.
        format!(
            r#"(?i)(?:\([ \t]*[@:]?["']?|\{{)[\w.:-]*{NAME}["']?[ \t]*,[ \t]*(?:default[ \t]*[=:][ \t]*)?{WRAPPER}(?<value>{STRING})"#
        ),
        // `setPassword("x")`, `#define PASSWORD "x"` and `name="password" value="x"`.
        format!(
            r#"(?i)(?:(?:\bset_?\w*|\bwith_?\w*|\.){NAME}\([ \t]*|{NAME}[ \t]+|{NAME}["'],?[ \t]+["']?(?:value|default)["']?[ \t]*[=:][ \t]*){WRAPPER}(?<value>"[^"\s]+"|'[^'\s]+')"#
        ),
        // `<password>x</password>`, and `<entry key="password">x</entry>`.
        format!(
            r#"(?i)(?:<[\w.:-]*{NAME}(?: [^<>\r\n]*)?|{NAME}["']|{NAME}</(?:key|name)>[ \t]*<\w+)>(?:<!\[CDATA\[)?(?<value>[^<\s]+)"#
        ),
        // `--password x`, `ENV PASSWORD x`, and a line of `.netrc`.
        format!(
            r"(?im)(?:--[\w-]{{0,30}}{NAME}|^\+?(?-i:ENV|set -g?x|setenv)[ \t]+\w*{NAME}|\blogin[ \t]+\S+[ \t]+password)[ \t]+(?<value>{value})"
        ),
        // Go's raw strings. In a shell these are a command, which has spaces or no space before it.
        format!(r"{name}{TYPE}?[ \t]*{ASSIGNMENT}[ \t]+(?<value>`[^`\s]+`)"),
    ];
    patterns.iter().map(|pattern| compile(pattern)).collect()
});

/// `password=x`, with no quotes. It comes last, and only where the value is not code.
static BARE: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r#"(?i){NAME}\\?["']?[ \t]*(?::=|=>|\?=|[:=])[ \t]*(?<value>(?:[^\s"',;&|`$=]|\$[^\s"'(]){WORD}*)"#
    ))
});

/// What follows `password =` or `password:` in a program, where it is no value: a call, a look-up or a type.
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r#"^(?:[A-Za-z_][\w.:]*!?[(\[](?:[ \t]*\r?(?:\n|$)|[^\r\n]*?[)\]](?:[\s,;.)\]?]|$))|[\w<>?.\[\]]+(?: \| \w+)?[ \t]+=[ \t]|\$\{[A-Z_]+\}(?:\s|$)|(?:var|self|this|cfg|config|settings|req|process)(?:\.\w+)+(?:[\s,;)}]|$)|new[ \t]|await[ \t]|(?:str|[Ss]tring)\b[\s,;)]|[|>][-+]?[ \t]*\r?(?:\n|$))"#,
    )
});

/// A line that names a secret and leaves its value to the next.
static NAME_ABOVE: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r#"(?i)(?:\b(?:name|key|ParameterKey)["']?[ \t]*[:=][ \t]*["']?[\w.-]*{NAME}["']?,?|<(?:key|name)>[^<]*{NAME}</\w+>|name="[^"]*{NAME}">|{NAME}["']?(?:{TYPE}?[ \t]*=|:[ \t]*[|>][-+]?)|variable "\w*{NAME}" \{{)\s*$"#
    ))
});

static VALUE_BELOW: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r#"(?i)^[-+]?[ \t]*(?:["']?(?:(?:Parameter)?value|default)["']?[ \t]*[:=][ \t]*(?<value>{STRING}|\S+)|<(?:value|string)>(?<element>[^<]+)|(?<alone>{STRING}|[^\s():<]*\d[^\s():<]*)[,;]?\s*$)"#
    ))
});

/// A line that logs in, signs or names a secret. A value that is passed by position has no name of its own.
static ABOUT_SECRETS: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?i)log_?[io]n|auth|credential|connect|sign|hmac|crypt|cipher|secure|key|pass|pwd|secret|token|toCharArray|bind",
    )
});

/// One quoted word that is no path, address or variable.
static QUOTED_WORD: LazyLock<Regex> = LazyLock::new(|| {
    compile(r#"["'`](?<value>[^\s"'`(){}\[\]<>/\\.,;|@$][^\s"'`(){}\[\]<>/\\.,;|]{7,})["'`]"#)
});

/// A long string that may be a key in base64, or in a service's own format.
static LONG_WORD: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"["'](?<value>[\w+/:=-]{24,200})["']"#));

static SECRET_FIELD: LazyLock<Regex> =
    LazyLock::new(|| compile(&format!("(?i)(?:{NAME}|authorization|cookie)$")));

fn any_value() -> String {
    format!(r#"{STRING}|(?:[^\s"',;&|`$=]|\$[^\s"'(]){WORD}*"#)
}

fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern)
        .unicode(false)
        .build()
        .expect("the patterns are constants, and a test compiles them")
}

pub(super) fn may_name_secret(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    NAME_PARTS.iter().any(|part| text.contains(part))
}

pub fn is_secret_name(name: &str) -> bool {
    SECRET_FIELD.is_match(name.as_bytes())
}

pub(super) fn ends_with_secret_name(line: &str) -> bool {
    may_name_secret(line) && NAME_ABOVE.is_match(line.as_bytes())
}

pub(super) fn mask(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for pattern in RECOGNISABLE.iter() {
        bytes = mask_values(pattern, &bytes, |_| true);
    }
    bytes = mask_values(&LONG_WORD, &bytes, looks_random);
    if may_name_secret(text) {
        for pattern in NAMED.iter() {
            bytes = mask_values(pattern, &bytes, |_| true);
        }
        bytes = mask_values(&BARE, &bytes, is_bare_value);
    }
    let mask_line = |line: &[u8]| match ABOUT_SECRETS.is_match(line) {
        true => mask_values(&QUOTED_WORD, line, has_letters_and_digits),
        false => line.to_vec(),
    };
    let bytes: Vec<_> = bytes
        .split_inclusive(|byte| *byte == b'\n')
        .flat_map(mask_line)
        .collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Masks the value on a line that holds nothing else.
pub(super) fn mask_lone_value(line: &str) -> Cow<'_, str> {
    let masked = mask_values(&VALUE_BELOW, line.as_bytes(), |_| true);
    Cow::Owned(String::from_utf8_lossy(&masked).into_owned())
}

/// The word that `rest` begins with, up to its closing quote.
fn quoted_word(rest: &[u8]) -> &[u8] {
    let end = rest.iter().position(|byte| b"\"'`".contains(byte));
    &rest[..end.unwrap_or(rest.len())]
}

/// Whether a quoted word is unlike a name in a program, such as `utf8_general_ci` or `user-profile-v2`.
fn has_letters_and_digits(rest: &[u8]) -> bool {
    let word = quoted_word(rest);
    let parts = word.split(|byte| b"-_".contains(byte)).count();
    let is_name = parts > 2 && !word.iter().any(u8::is_ascii_uppercase);
    word.iter().any(u8::is_ascii_digit) && word.iter().any(u8::is_ascii_lowercase) && !is_name
}

/// Whether a quoted word has digits, and changes case far more often than a name does. A hash has one case.
fn looks_random(rest: &[u8]) -> bool {
    let word = quoted_word(rest);
    let rises = |pair: &&[u8]| !pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase();
    let has_each = [u8::is_ascii_digit, u8::is_ascii_lowercase]
        .iter()
        .all(|is_kind| word.iter().any(is_kind));
    has_each && word.windows(2).filter(rises).count() * 6 > word.len()
}

/// `rest` is the text from the value on.
fn is_bare_value(rest: &[u8]) -> bool {
    // A bounded look keeps the whole pass linear.
    const LOOK_AHEAD: usize = 300;
    let rest = &rest[..rest.len().min(LOOK_AHEAD)];
    !rest.starts_with(MASK.as_bytes()) && !CODE.is_match(rest)
}

/// Masks the one group of each match, if `is_value` holds of the text from there on.
fn mask_values(pattern: &Regex, text: &[u8], is_value: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let value_of = |found: Captures| {
        found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map(|value| value.range())
    };
    let mut masked = Vec::with_capacity(text.len());
    let (mut copied, mut searched) = (0, 0);
    while let Some(value) = pattern.captures_at(text, searched).and_then(value_of) {
        if is_value(&text[value.start..]) {
            masked.extend(&text[copied..value.start]);
            masked.extend(MASK.as_bytes());
            copied = value.end;
        }
        searched = value.end;
    }
    masked.extend(&text[copied..]);
    masked
}
