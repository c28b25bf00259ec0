//! `jev review`, in real git repositories.

mod excuses;
mod findings;
mod hiding;
mod reports;
mod rules;
mod unread;

use crate::support::*;
use serde_json::{Map, Value, json};

const RULES: &str = "version: 1\nrules:\n  - id: tidy\n    rule: Avoid DEBUG in code.\n";

/// A model that knows one kind of rule. "Avoid WORD" is broken by adding a line with that word, and "Keep WORD" by
/// removing one. It is unsure of a hunk that says `perhaps`.
fn model(seen: &Seen) -> Response {
    let request = seen.json();
    let hunk = request["state"]["hunk"].as_str().unwrap();
    let mut answers = Map::new();
    for (id, question) in request["questions"].as_object().unwrap() {
        let instructions = question["instructions"].as_str().unwrap();
        let breaks = |text: &str| text.lines().any(|line| is_broken_by(instructions, line));
        let answer = match question["criteria"].as_object() {
            Some(options) if question["type"] == "choice" => {
                choose(options, |option| breaks(option.as_str().unwrap()))
            }
            _ if !breaks(hunk) => json!({"type": "noul", "noul": 0.05}),
            _ if hunk.contains("perhaps") => json!({"type": "noul", "noul": 0.5}),
            _ => json!({"type": "noul", "noul": 0.95}),
        };
        answers.insert(id.clone(), answer);
    }
    Response::new(
        200,
        json!({"model": "jev-1.14.0", "answers": answers, "usage": {"input_tokens": 300}}),
    )
}

fn is_broken_by(instructions: &str, line: &str) -> bool {
    [("Avoid ", '+'), ("Keep ", '-')]
        .into_iter()
        .any(|(verb, mark)| {
            let word = instructions
                .split_once(verb)
                .and_then(|(_, rest)| rest.split(' ').next());
            word.is_some_and(|word| line.starts_with(mark) && line.contains(word))
        })
}

/// Nearly all the probability goes to the first option that fits, so a second violation is found only by asking again.
fn choose(options: &Map<String, Value>, fits: impl Fn(&Value) -> bool) -> Value {
    let top = options.values().position(fits);
    let others = options.len() as f64 - 1.0;
    let share = |index| match top {
        Some(top) if top == index => 0.9,
        Some(_) => 0.1 / others,
        None => 1.0 / (others + 1.0),
    };
    let shares: Map<_, _> = options
        .keys()
        .enumerate()
        .map(|(index, name)| (name.clone(), json!(share(index))))
        .collect();
    let chosen = options.keys().nth(top.unwrap_or(0));
    json!({"type": "choice", "choice": chosen, "probabilities": shares, "confidence": 0.8})
}

/// The same model behind a server that refuses every choice.
fn model_without_choices(seen: &Seen) -> Response {
    if seen.body.contains(r#""type":"choice""#) {
        return Response::new(400, r#"{"detail": "no choices here"}"#);
    }
    model(seen)
}

/// A repository whose branch `main` has the rules, with `work` checked out.
struct Repo {
    jev: Sandbox,
    server: Server,
}

impl Repo {
    fn new(rules: &str, files: &[(&str, &str)]) -> Self {
        Self::served_by(Server::new(model), rules, files)
    }

    fn served_by(server: Server, rules: &str, files: &[(&str, &str)]) -> Self {
        let repo = Self::empty(server);
        repo.write(".jev-review.yaml", rules);
        for (path, text) in files {
            repo.write(path, text);
        }
        repo.commit().git("checkout -q -b work");
        repo
    }

    fn empty(server: Server) -> Self {
        let jev = Sandbox::asking(&server)
            .with("PATH", &std::env::var("PATH").unwrap())
            .with("GIT_CONFIG_NOSYSTEM", "1");
        jev.write(
            "../home/.gitconfig",
            "[user]\nname = Test\nemail = test@example.com\n",
        );
        let repo = Self { jev, server };
        repo.git("init -q -b main");
        repo
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.jev.write(path, contents);
        self
    }

    #[track_caller]
    fn git(&self, arguments: &str) -> &Self {
        self.jev.shell(&format!("git {arguments}")).exits(0);
        self
    }

    fn commit(&self) -> &Self {
        self.git("add -A && git commit -q --allow-empty -m change")
    }

    fn review(&self, arguments: &[&str]) -> Output {
        self.jev.run(&[&["review"], arguments].concat())
    }

    /// The JSON report of a review that ends with this code.
    #[track_caller]
    fn report(&self, arguments: &[&str], code: i32) -> Value {
        self.review(&[arguments, &["--json"]].concat())
            .exits(code)
            .json()
    }

    /// Commits what is on disk, and reviews it against `main`.
    #[track_caller]
    fn merge_report(&self, code: i32) -> Value {
        self.commit().report(&["--base", "main"], code)
    }
}

/// Each finding as `STATUS RULE PATH:LINE`, with `-END` if it spans lines.
fn findings(report: &Value) -> Vec<String> {
    let describe = |finding: &Value| {
        let text = |key: &str| finding[key].as_str().unwrap();
        let mut found = format!(
            "{} {} {}:{}",
            text("status"),
            text("rule"),
            text("path"),
            finding["line"]
        );
        if finding["end_line"] != finding["line"] {
            found += &format!("-{}", finding["end_line"]);
        }
        found
    };
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

/// Each file that was left out as `REASON PATH`, sorted.
fn left_out(report: &Value) -> Vec<String> {
    let describe = |file: &Value| {
        format!(
            "{} {}",
            file["reason"].as_str().unwrap(),
            file["path"].as_str().unwrap()
        )
    };
    let mut files: Vec<_> = report["left_out"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect();
    files.sort();
    files
}

/// Distinct, harmless lines.
fn filler(numbers: std::ops::RangeInclusive<u32>) -> String {
    numbers.map(|number| format!("step_{number}()\n")).collect()
}
