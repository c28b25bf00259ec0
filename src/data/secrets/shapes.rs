//! Finds secrets by context: a value under a secret's name, or a password in a URL or a command.
//!
//! Each pattern is one linear pass. It is compiled when a text first holds its trigger, which most texts never do.

use super::names::{self, Naming, PARTS};
use regex::bytes::{Regex, RegexBuilder};
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

/// One character of a secret. Shell operators end it, so a mask never hides a command.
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

/// How a match is told from code and prose.
#[derive(Clone, Copy)]
enum Test {
    /// Every match counts.
    Always,
    /// Unless it is an expression.
    NotCode,
    /// By its group `name`.
    Named,
    /// The same, for a value with no quotes, which may be an expression.
    Bare,
    /// It is an argument with no name, so it must look like a password.
    Argument,
}

/// A pattern whose group `value` may be a secret.
struct Shape {
    /// The index in [`TRIGGERS`] of a pattern that every match contains.
    trigger: usize,
    test: Test,
    source: String,
    compiled: OnceLock<Regex>,
}

const NAMED: usize = 0;
const HEADER: usize = 1;
const ADDRESS: usize = 2;
const COMMAND: usize = 3;
const LOGIN: usize = 4;

static TRIGGERS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        &format!(r#"(?i)(?:{PARTS})[\w.-]*(?:[^\w \t.,!?-]|[ \t]+(?:[^\w \t]|\w+[^\r\n]*=)|, ?["'])|--[\w-]*(?:{PARTS})|(?:ENV|set -g?x|setenv)[ \t]|login[ \t]+\S+[ \t]+password"#),
        r#"(?i)(?:authorization|cookie)\\?["']?[ \t]*[:=]|bearer[ \t]|["']Basic "#,
        r":[^\s:]+@",
        r"\s(?:-u|--user)|mysql|mariadb|sshpass|-cli|requirepass|masterauth|IDENTIFIED",
        r"(?i)(?:login|logon|auth|credential|connect|bind)\w*\(",
    ]
    .map(compile)
});

static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let value = format!(r#"{STRING}|(?:[^\s"',;&|`$=]|\$[^\s"'(]){WORD}*"#);
    let header = |name: &str| format!(r#"(?i){name}\\?["']?[ \t]*[:=][ \t]*\\?["']?"#);
    let name = name_pattern();
    // Includes the name's closing quote or bracket.
    let closed = format!(r#"(?i){name}\\?["']?\]?"#);
    let shapes = [
        (HEADER, Test::NotCode, format!(
            r#"{}(?<value>(?:digest|oauth|aws4-[\w-]+) (?:\w+=(?:"[^"\r\n]*"|[^\s,"']+),? ?)+|(?:[a-z-]{{3,10}} +)?{WORD}{{4,}})"#,
            header("authorization")
        )),
        (HEADER, Test::Always, format!(
            r"{}(?<value>[\w.-]+={WORD}*(?:; ?[\w.-]+={WORD}*)*)",
            header("cookie")
        )),
        (HEADER, Test::Always, r"(?i)\bbearer[ \t]+(?<value>[a-z._~+/=-]*\d[a-z0-9._~+/=-]{6,})".into()),
        (HEADER, Test::Always, r#"["']Basic (?<value>[A-Za-z0-9+/]{12,}=*)["']"#.into()),
        (ADDRESS, Test::Always, r#"://[^\s:/@"']*:(?<value>[^\s/"']+)@"#.into()),
        (ADDRESS, Test::Always, r#"\b\w+:(?<value>[^\s:/"']+)@tcp\("#.into()),
        (COMMAND, Test::Always, format!(r#"\s(?:-u|--user)[ \t=]+["']?[^\s:"']+:(?<value>{WORD}+)"#)),
        (COMMAND, Test::Always, format!(
            r"(?:^|[^\w/]|bin/)(?:mysql|mariadb|sshpass)[\w.-]*{ARGUMENTS}-p(?<value>{value})"
        )),
        (COMMAND, Test::Always, format!(
            r"(?:\b(?:redis|valkey|keydb)-cli{ARGUMENTS}(?:-a|--pass)|\bsshpass -p|\b(?:requirepass|masterauth)|\bIDENTIFIED(?: WITH \w+)? BY)[ \t]+(?<value>{value})"
        )),
        // `password: str = "x"`, and `password = getenv("P") || "x"`.
        (NAMED, Test::Named, format!(
            r#"{closed}{TYPE}?[ \t]*{ASSIGNMENT}[ \t]*(?:[\w.:\[\]()"']+[ \t]+(?:\|\||\?\?|\?:|or)[ \t]+)?{WRAPPER}(?<value>{STRING})"#
        )),
        // `define("PASSWORD", "x")`, and `{password, "x"}`.
        (NAMED, Test::Named, format!(
            r#"(?i)(?:\([ \t]*[@:"']+|\{{){name}["']?[ \t]*,[ \t]*(?:default[ \t]*[=:][ \t]*)?{WRAPPER}(?<value>"[^"\s]+"|'[^'\s]+')"#
        )),
        // `setPassword("x")` and `.password("x")`.
        (NAMED, Test::Named, format!(
            r#"(?i)(?:\bset|\bwith|\.)(?<name>\w*(?:password|secret|api_?key|_token|[a-z](?-i:Token)))\([ \t]*{WRAPPER}(?<value>"[^"\s]+"|'[^'\s]+')"#
        )),
        // `#define PASSWORD "x"` and `name="password" value="x"`.
        (NAMED, Test::Named, format!(
            r#"(?i){name}(?:[ \t]+|["'],?[ \t]+["']?(?:value|default)["']?[ \t]*[=:][ \t]*){WRAPPER}(?<value>"[^"\s]+"|'[^'\s]+')"#
        )),
        // `<password>x</password>`.
        (NAMED, Test::Named, format!(r"(?i)<(?:\w+:)?{name}(?: [^<>\r\n]*)?>(?:<!\[CDATA\[)?(?<value>[^<\s]+)\s*</")),
        // `<entry key="password">x</entry>`.
        (NAMED, Test::Named, format!(
            r#"(?i){name}(?:["']|</(?:key|name)>[ \t]*<\w+)>(?:<!\[CDATA\[)?(?<value>[^<\s]+)\s*</"#
        )),
        // `--password x`, `ENV PASSWORD x`, and a line of `.netrc`.
        (NAMED, Test::Named, format!(
            r"(?im)(?:(?:^|\s)--|^\+?(?-i:ENV|set -g?x|setenv)[ \t]+|\bmachine[ \t]+\S+[ \t]+login[ \t]+\S+[ \t]+){name}[ \t]+(?<value>{value})"
        )),
        // Go's raw strings. In a shell these are a command, which has spaces or no space before it.
        (NAMED, Test::Named, format!(r"{closed}{TYPE}?[ \t]*:?=[ \t]+(?<value>`[^`\s]+`)")),
        (NAMED, Test::Bare, format!(
            r#"(?i){name}\\?["']?[ \t]*(?::=|=>|\?=|[:=])[ \t]*(?<value>(?:[^\s"',;&|`$=:]|\$[^\s"'(]){WORD}*)"#
        )),
        // `smtp.login("reports", "x")`.
        (LOGIN, Test::Argument, r#"(?i)(?:login|logon|auth|credential|connect|bind)\w*\([^\r\n]*,[ \t]*(?<value>"[^"\s/]+"|'[^'\s/]+')[,).]"#.into()),
    ];
    let shape = |(trigger, test, source)| Shape {
        trigger,
        test,
        source,
        compiled: OnceLock::new(),
    };
    shapes.map(shape).into()
});

/// What follows `password =` or `password:` in a program, where it is no value: a call, a look-up, a variable or a type.
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r#"^(?:[&*!]?[A-Za-z_][\w.:]*!?[(\[<](?:[ \t]*\r?(?:\n|$)|[^\r\n]*?[)\]>](?:[\s,;.:)\]?]|$)|[^\r\n]*[,({][ \t]*\r?(?:\n|$))|[\w<>?.\[\]]+(?: \| \w+)?[ \t]+=[ \t]|\$\{[A-Z_]+\}(?:\s|$)|[&*]?[A-Za-z_]+(?:(?:\.|::|->)[A-Za-z_]+)+(?:[\s,;)}]|$)|[&*]?[A-Za-z_]+(?:[,)]|;[ \t]*\r?(?:\n|$)| ?\{)|[(\[{]+(?:[\s)\]}'"]|$)|new[ \t]|await[ \t]|(?:str|[Ss]tring|None|null|nil|self|this|match)\b|[|>][-+]?[ \t]*\r?(?:\n|$))"#,
    )
});

/// A line that names a secret and leaves its value to the next.
static NAME_ABOVE: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r#"(?i)(?:\b(?:name|key|ParameterKey)["']?[ \t]*[:=][ \t]*["']?(?<a>{0})["']?[,>]?|<(?:key|name)>(?<b>{0})</\w+>|(?<c>{0})["']?(?:{TYPE}?[ \t]*=|:[ \t]*[|>][-+]?)|variable "(?<d>{0})" \{{)\s*$"#,
        format_args!(r"[\w.-]*(?:{PARTS})[\w.-]*")
    ))
});

static VALUE_BELOW: LazyLock<Regex> = LazyLock::new(|| {
    compile(&format!(
        r#"(?i)^[-+]?[ \t]*(?:["']?(?:(?:Parameter)?value|default)["']?[ \t]*[:=][ \t]*(?<value>{STRING}|\S+)|<(?:value|string)>(?<element>[^<]+)|(?<alone>{STRING}|[^\s():<]*\d[^\s():<]*)[,;]?\s*$)"#
    ))
});

fn name_pattern() -> String {
    format!(r"(?<name>[\w.-]*(?:{PARTS})[\w.-]*)")
}

fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern)
        .unicode(false)
        .build()
        .expect("the patterns are constants, and a test compiles them")
}

/// Where the secrets are, in no order.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let is_triggered = TRIGGERS
        .each_ref()
        .map(|trigger| trigger.is_match(text.as_bytes()));
    let shapes = SHAPES.iter().filter(|shape| is_triggered[shape.trigger]);
    shapes.flat_map(|shape| shape.find(text)).collect()
}

impl Shape {
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let pattern = self.compiled.get_or_init(|| compile(&self.source));
        let (mut found, mut searched) = (Vec::new(), 0);
        while let Some(groups) = pattern.captures_at(text.as_bytes(), searched)
            && let Some(value) = groups.name("value")
        {
            let name = groups.name("name").and_then(|name| text.get(name.range()));
            let range = value.start()..text.ceil_char_boundary(value.end());
            searched = range.end;
            if self.test.holds(name.unwrap_or_default(), text, &range) {
                found.push(range);
            } else if let Some(name) = groups.name("name") {
                // A rejected value may contain a secret, as in `token_url="https://x/?key=..."`.
                searched = name.end();
            }
        }
        found
    }
}

impl Test {
    fn holds(self, name: &str, text: &str, value: &Range<usize>) -> bool {
        // A bounded look keeps the whole pass linear.
        const LOOK_AHEAD: usize = 300;
        let rest = &text.as_bytes()[value.start..text.len().min(value.start + LOOK_AHEAD)];
        // As a query, a log or a shell writes it. Programs put spaces around `=`.
        let is_tight = text.as_bytes()[..value.start].ends_with(b"=");
        let value = unquoted(text.get(value.clone()).unwrap_or_default());
        match self {
            Self::Always => true,
            Self::NotCode => !CODE.is_match(rest),
            Self::Named => names::is_secret(name, value),
            Self::Bare => {
                names::is_secret(name, value)
                    && !CODE.is_match(rest)
                    && !is_variable(name, value, is_tight)
            }
            Self::Argument => names::mixes_letters_and_digits(value),
        }
    }
}

fn unquoted(value: &str) -> &str {
    value.trim_matches(['"', '\'', '`', '\\'])
}

/// Whether a bare value is more likely a word or a variable, as in `token = first` and `self.password = new_password`.
fn is_variable(name: &str, value: &str, is_tight: bool) -> bool {
    let is_environment = !name.contains(char::is_lowercase);
    let is_word = |byte: u8| byte.is_ascii_alphabetic() || b"_.{}[]():".contains(&byte);
    if is_environment || !value.bytes().all(is_word) {
        return false;
    }
    let is_password = name.to_lowercase().contains("pass") || Naming::of(name) == Naming::Certain;
    let is_one_word = value.bytes().all(|byte| byte.is_ascii_alphabetic());
    let repeats_name = name.to_lowercase().ends_with(&value.to_lowercase());
    !(is_password || is_tight) || !is_one_word || repeats_name
}

/// The secret's name that a line ends with, if its value is left to the next line.
pub(super) fn name_above(line: &str) -> Option<&str> {
    static TRIGGER: LazyLock<Regex> = LazyLock::new(|| compile(&format!("(?i){PARTS}")));
    let ends_in_prose = line.trim_end().ends_with(['.', '?', '!']);
    if ends_in_prose || !line.contains([':', '=', '>', '{']) || !TRIGGER.is_match(line.as_bytes()) {
        return None;
    }
    let groups = NAME_ABOVE.captures(line.as_bytes())?;
    let name = line.get(groups.iter().skip(1).flatten().next()?.range())?;
    names::is_secret_name(name).then_some(name)
}

/// Where the secret is on a line that holds only the value of `name`.
pub(super) fn lone_value(name: &str, line: &str) -> Option<Range<usize>> {
    let groups = VALUE_BELOW.captures(line.as_bytes())?;
    let value = groups.iter().skip(1).flatten().next()?.range();
    names::is_secret(name, unquoted(line.get(value.clone())?)).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_has_a_value() {
        for shape in SHAPES.iter() {
            let pattern = compile(&shape.source);
            assert!(pattern.capture_names().any(|name| name == Some("value")));
        }
    }
}
