//! Rewrites PowerShell as the Bash commands that would do the same, so that one set of rules serves both.
//!
//! This is not a full parser. It follows statements, pipes and quotes, treats the inside of each bracket as a
//! statement, and maps the cmdlets that the rules need to Unix programs.

use super::is_in_set;
use super::paths::in_shell_form;
use super::shell::Fault;

/// Cmdlets and aliases, each with the program that stands for it.
const EQUIVALENTS: [(&[&str], &str); 7] = [
    (
        &["remove-item", "ri", "rm", "del", "erase", "rd", "rmdir"],
        "rm",
    ),
    (&["set-location", "sl", "cd", "chdir"], "cd"),
    (
        &["invoke-webrequest", "invoke-restmethod", "iwr", "irm"],
        "curl",
    ),
    (&["invoke-expression", "iex"], "sh"),
    (&["write-output", "write-host", "echo"], "echo"),
    (&["get-childitem", "gci", "dir", "ls"], "ls"),
    (
        &[
            "get-content",
            "gc",
            "get-item",
            "get-location",
            "get-date",
            "get-process",
            "get-command",
            "test-path",
            "select-string",
            "select-object",
            "sort-object",
            "measure-object",
            "format-table",
            "format-list",
            "out-string",
        ],
        "head",
    ),
];

/// Whether a command of an unknown shell may be PowerShell: it runs on Windows, or has a cmdlet or `$env:`.
pub fn is_likely(script: &str) -> bool {
    let is_cmdlet = |statement: &str| {
        let name = statement.split_whitespace().next().unwrap_or_default();
        name.split_once('-')
            .is_some_and(|(verb, _)| is_in_set("@powershell-verb", verb))
    };
    let script = script.to_lowercase();
    cfg!(windows)
        || script.contains("$env:")
        || script.split([';', '|', '\n', '(', '{']).any(is_cmdlet)
}

/// The Bash text, which is for the rules to read and is never run.
pub fn translate(script: &str) -> Result<String, Fault> {
    let mut reader = Reader::default();
    reader.read(script)?;
    let downloads = mentions_download(script);
    let mut bash = String::new();
    for pipeline in reader.pipelines {
        let mut stages: Vec<_> = pipeline.iter().map(|words| command(words)).collect();
        // The argument of `iex (irm ...)` was split off as a separate statement.
        if downloads && stages.first().is_some_and(|first| first == "sh") {
            stages.insert(0, "curl".into());
        }
        bash += &stages.join(" | ");
        bash.push('\n');
    }
    // Expressions, variables and redirections can do anything, so they are never plainly read-only.
    if script.contains(['$', '(', '{', '[', '>', '@']) {
        bash += "powershell\n";
    }
    Ok(bash)
}

/// Looks at every word, since a download may stand anywhere in an expression.
fn mentions_download(script: &str) -> bool {
    let script = script.to_lowercase();
    let mut words = script.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.any(|word| {
        word.starts_with("downloadstring") || word == "curl" || equivalent(word) == Some("curl")
    })
}

fn equivalent(name: &str) -> Option<&'static str> {
    let row = EQUIVALENTS.iter().find(|(names, _)| names.contains(&name));
    row.map(|(_, program)| *program)
}

#[derive(Default)]
struct Reader {
    /// Each pipeline is a list of commands, and each command a list of words.
    pipelines: Vec<Vec<Vec<String>>>,
    pipeline: Vec<Vec<String>>,
    words: Vec<String>,
    word: String,
}

impl Reader {
    fn read(&mut self, script: &str) -> Result<(), Fault> {
        let mut chars = script.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '@' if chars.peek().is_some_and(|next| matches!(next, '\'' | '"')) => {
                    let quote = chars.next().unwrap_or('"');
                    let end = format!("\n{quote}@");
                    while !self.word.ends_with(&end) {
                        self.word.push(chars.next().ok_or(UNCLOSED)?);
                    }
                }
                '\'' | '"' => loop {
                    match chars.next().ok_or(UNCLOSED)? {
                        '`' if c == '"' => self.word.extend(chars.next()),
                        inner if inner == c => break,
                        inner => self.word.push(inner),
                    }
                },
                '`' => {
                    chars.next_if_eq(&'\r');
                    self.word.extend(chars.next().filter(|next| *next != '\n'));
                }
                '#' if self.word.is_empty() => while chars.next_if(|c| *c != '\n').is_some() {},
                '|' if chars.next_if_eq(&'|').is_none() => {
                    self.end_command();
                    while chars.next_if(|c| c.is_whitespace()).is_some() {}
                }
                '|' | ';' | '\n' | '&' | '(' | ')' | '{' | '}' => self.end_pipeline(),
                ' ' | '\t' | '\r' | ',' => self.end_word(),
                _ => self.word.push(c),
            }
        }
        self.end_pipeline();
        Ok(())
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            self.words.push(std::mem::take(&mut self.word));
        }
    }

    fn end_command(&mut self) {
        self.end_word();
        if !self.words.is_empty() {
            self.pipeline.push(std::mem::take(&mut self.words));
        }
    }

    fn end_pipeline(&mut self) {
        self.end_command();
        if !self.pipeline.is_empty() {
            self.pipelines.push(std::mem::take(&mut self.pipeline));
        }
    }
}

const UNCLOSED: Fault = "a quote is not closed";

fn command(words: &[String]) -> String {
    // `$result = git push -f` runs what follows the sign.
    let words = match words {
        [variable, sign, rest @ ..] if variable.starts_with('$') && sign == "=" => rest,
        _ => words,
    };
    let Some((name, args)) = words.split_first() else {
        return "true".into();
    };
    let name = name.replace('\\', "/").to_lowercase();
    let name = name.trim_end_matches(".exe");

    let (program, args) = match equivalent(name) {
        Some("rm") => return removal(args),
        Some("sh") if !args.is_empty() => ("eval".to_owned(), args),
        Some(program) => (program.to_owned(), args),
        None if name == "cmd" && args.len() > 1 => {
            let line = args[1..].join(" ");
            let words: Vec<_> = line.split_whitespace().map(str::to_owned).collect();
            // One level is enough, and bounds the recursion.
            let is_nested = words.iter().any(|word| word.to_lowercase().contains("cmd"));
            return if is_nested {
                quoted(name)
            } else {
                command(&words)
            };
        }
        None => (quoted(name), args),
    };
    let words = std::iter::once(program).chain(args.iter().map(|arg| argument(arg)));
    words.collect::<Vec<_>>().join(" ")
}

fn removal(args: &[String]) -> String {
    let mut bash = String::from("rm");
    let mut has_path = false;
    let mut args = args.iter();
    while let Some(arg) = args.next() {
        let lower = arg.to_lowercase();
        if lower == "-whatif" {
            return "true".into();
        } else if matches!(lower.as_str(), "/s" | "-rf" | "-fr")
            || lower.len() > 1 && "-recurse".starts_with(&lower)
        {
            bash += " -r";
        } else if is_in_set("@powershell-valued", &lower) {
            args.next();
        } else if !lower.starts_with('-') && !matches!(lower.as_str(), "/q" | "/f") {
            bash = format!("{bash} {}", argument(arg));
            has_path = true;
        }
    }
    // With no path, it removes what is piped to it.
    if has_path {
        bash
    } else {
        format!("xargs {bash}")
    }
}

/// One Bash word, in which a leading variable or `~` still expands.
fn argument(word: &str) -> String {
    let path = in_shell_form(word).replace('\\', "/");
    let (head, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let standard = format!(
        "${}",
        head.to_uppercase()
            .strip_prefix("$ENV:")
            .unwrap_or_default()
    );
    let variable = match head.to_lowercase().as_str() {
        "~" | "$home" | "$env:userprofile" | "$env:home" => "$HOME",
        "$env:temp" | "$env:tmp" => "$TMPDIR",
        "$pwd" => "$PWD",
        _ if super::folders::is_standard(&standard[1..]) => &standard,
        other if other.starts_with('$') => "$1",
        _ => return quoted(&path),
    };
    format!("\"{variable}\"{}", quoted(rest))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
