//! Turns a rule in plain words into a question file: one yes/no question, where yes means broken.

use super::patterns::one_or_more;
use crate::base::error::Mistake;
use crate::base::words;
use crate::jobs::review::hunk::Hunk;
use crate::question::file::QuestionFile;
use crate::question::gate::{Expression, Gate};
use crate::question::system_one::{Fields, Node, Value};
use serde_json::json;

/// The default thresholds for broken and for possibly broken.
const BROKEN: f64 = 0.7;
const UNSURE: f64 = 0.3;

/// Builds a plain rule's question file and gate. `sample_path` is the default path for examples.
pub fn question_file(
    name: &str,
    id: &str,
    words: &str,
    sample_path: Option<String>,
    rule: Fields,
) -> Result<(QuestionFile, Gate), Mistake> {
    let (unsure, broken) = thresholds(rule)?;
    let answer = Expression::spell_id(id);
    let kept = format!("{answer} < {unsure}");

    let mut examples = Vec::new();
    if let Some(written) = rule.get("examples") {
        let written = written.fields("`examples`", &["breaks", "keeps"])?;
        let path = sample_path.as_deref().unwrap_or("example");
        for (side, expect) in [
            ("breaks", &format!("{answer} >= {broken}")),
            ("keeps", &kept),
        ] {
            for node in written.get(side).map_or(&[][..], one_or_more) {
                examples.push(example(node, side, expect, path)?);
            }
        }
    }

    let document = json!({
        "questions": {id: {
            "type": "noul",
            "instructions": format!("Does the change in `hunk` break this rule?\nRule: {words}"),
            "criteria": {
                "true": "A line that it adds (+) breaks the rule, or it removes (-) a line that the rule requires.",
                "false": "The changed lines keep the rule, remove what broke it, or have nothing to do with it.",
            },
        }},
        "state": {"path": {"$bind": "path"}, "hunk": {"$bind": "hunk"}},
        "gate": kept,
        "unsure": format!("{answer} < {broken}"),
        "examples": examples,
    });
    let file = QuestionFile::parse(name, &document.to_string(), true)
        .map_err(|error| rule.node().mistake(error.message))?;
    let Some(gate) = &file.gate else {
        return Err(rule.node().mistake("this rule has no gate"));
    };
    let gate = gate.clone();
    Ok((file, gate))
}

fn thresholds(rule: Fields) -> Result<(f64, f64), Mistake> {
    let Some(node) = rule.get("thresholds") else {
        return Ok((UNSURE, BROKEN));
    };
    let written = node.fields("`thresholds`", &["broken", "unsure"])?;
    let probability = |key: &str| {
        let Some(text) = written.name(key)? else {
            return Ok(None);
        };
        match text.parse::<f64>() {
            Ok(value) if value > 0.0 && value <= 1.0 => Ok(Some(value)),
            _ => Err(written.require(key)?.mistake(format!(
                "`{key}` must be a probability above 0, and at most 1"
            ))),
        }
    };
    let broken = probability("broken")?.unwrap_or(BROKEN);
    let unsure = probability("unsure")?.unwrap_or(UNSURE.min(broken));
    if unsure > broken {
        return Err(node
            .mistake(format!("`unsure` ({unsure}) is above `broken` ({broken})"))
            .hint("lower `unsure`, or raise `broken`"));
    }
    Ok((unsure, broken))
}

/// An example is the code that a change adds, or a hunk that starts with `@@`. As `{path, code}` it names its file.
fn example(
    node: &Node,
    side: &str,
    expect: &str,
    path: &str,
) -> Result<serde_json::Value, Mistake> {
    let (path, code) = match node.value {
        Value::Map(_) => {
            let fields = node
                .fields("an example", &["path", "code"])
                .map_err(|mistake| mistake.hint("put code in quotes, or give `path` and `code`"))?;
            (
                fields.name("path")?.unwrap_or(path),
                fields.require("code")?,
            )
        }
        _ => (path, node),
    };
    let code = code.name("an example")?;
    let (hunk, title) = if code.starts_with("@@") {
        let change = code.lines().find(|line| line.starts_with(['+', '-']));
        (code.to_owned(), change)
    } else {
        let hunks = Hunk::between(path, "", code);
        (
            hunks.iter().map(|hunk| hunk.text(false)).collect(),
            code.trim().lines().next(),
        )
    };
    Ok(json!({
        "name": format!("{side}: {}", words::clip(title.unwrap_or_default(), 50)),
        "bind": {"path": path, "hunk": hunk},
        "expect": expect,
    }))
}
