//! The results of `jev test`: as a test runner prints them, as JSON and as JUnit XML.

use super::test::{ExampleResult, FileResult, Status};
use crate::base::output::text::{self, markup};
use crate::base::output::{Terminal, Tone};
use crate::engine::answer::Judged;
use serde_json::json;

const NO_EXAMPLES: &str = "the file has no examples, so nothing was tested";

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
}

impl Totals {
    /// A file with no examples counts as one failure.
    pub fn of(files: &[FileResult]) -> Self {
        let mut totals = Self {
            failed: files.iter().filter(|file| file.examples.is_empty()).count(),
            ..Self::default()
        };
        for example in files.iter().flat_map(|file| &file.examples) {
            *match example.status {
                Status::Passed => &mut totals.passed,
                Status::Error => &mut totals.errors,
                Status::Failed
                | Status::Flaky
                | Status::OrderDependent
                | Status::Swayed
                | Status::Moved => &mut totals.failed,
            } += 1;
        }
        totals
    }
}

fn judged<'a>(file: &'a FileResult, example: &'a ExampleResult) -> Option<Judged<'a>> {
    Some(Judged::new(
        &file.questions,
        example.judgment.as_ref()?,
        None,
    ))
}

/// Why an example did not pass, a line for each fact.
fn explanation(file: &FileResult, example: &ExampleResult) -> Vec<String> {
    let tally = format!("{} of {} runs passed", example.passes, example.runs);
    let mut lines = match (example.status, &example.error) {
        (_, Some(error)) => return vec![error.explained()],
        (Status::Passed, _) => return Vec::new(),
        (Status::Flaky, _) => vec![format!("it flips between runs: {tally}")],
        (Status::OrderDependent, _) => {
            vec![format!("it depends on the order of the options: {tally}")]
        }
        _ => Vec::from_iter(example.detail.clone()),
    };
    lines.push(format!("expected {}", example.expect));
    lines.extend(
        example
            .checks
            .iter()
            .filter(|check| !check.holds && check.text != example.expect)
            .map(|check| format!("{} saw {}", check.text, check.seen)),
    );
    lines.extend(judged(file, example).map(|judged| format!("answered {}", judged.brief())));
    lines
}

pub fn plain(files: &[FileResult], terminal: &Terminal) -> String {
    let mut out = String::new();
    for file in files {
        out += &(terminal.paint(Tone::Strong, &text::one_line(&file.name)) + "\n");
        if file.examples.is_empty() {
            out += &format!("  {} {NO_EXAMPLES}\n", terminal.paint(Tone::Bad, "FAIL "));
        }
        for example in &file.examples {
            let (tone, word) = match example.status {
                Status::Passed => (Tone::Good, "ok   "),
                Status::Failed => (Tone::Bad, "FAIL "),
                Status::Flaky => (Tone::Doubt, "FLAKY"),
                Status::OrderDependent => (Tone::Doubt, "ORDER"),
                Status::Swayed => (Tone::Bad, "SWAY "),
                Status::Moved => (Tone::Bad, "MOVED"),
                Status::Error => (Tone::Bad, "ERROR"),
            };
            out += &format!(
                "  {} {}\n",
                terminal.paint(tone, word),
                text::one_line(&example.name)
            );
            out.extend(
                explanation(file, example)
                    .iter()
                    .map(|line| format!("          {}\n", text::one_line(line))),
            );
        }
    }
    let Totals {
        passed,
        failed,
        errors,
    } = Totals::of(files);
    out + &format!("\n{passed} passed, {failed} failed, {errors} without an answer\n")
}

pub fn json(files: &[FileResult]) -> String {
    let example = |file, example: &ExampleResult| {
        let ExampleResult {
            name,
            expect,
            status,
            runs,
            passes,
            error,
            ..
        } = example;
        json!({
            "name": name,
            "expect": expect,
            "status": status.name(),
            "runs": runs,
            "passes": passes,
            "answer": judged(file, example),
            "error": error,
            "detail": example.detail,
        })
    };
    let results = files.iter().map(|file| {
        let examples: Vec<_> = file
            .examples
            .iter()
            .map(|result| example(file, result))
            .collect();
        json!({"file": file.name, "examples": examples})
    });
    let Totals {
        passed,
        failed,
        errors,
    } = Totals::of(files);
    text::json(&json!({
        "passed": passed,
        "failed": failed,
        "errors": errors,
        "files": results.collect::<Vec<_>>(),
    }))
}

pub fn junit(files: &[FileResult]) -> String {
    let counts = |files| {
        let Totals {
            passed,
            failed,
            errors,
        } = Totals::of(files);
        format!(
            r#"tests="{}" failures="{failed}" errors="{errors}""#,
            passed + failed + errors
        )
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"jev test\" {}>\n",
        counts(files)
    );
    for file in files {
        let case = |name: &str, tag: &str, lines: Vec<String>| {
            let detail = lines.first().map(|first| {
                format!(
                    r#"<{tag} message="{}">{}</{tag}>"#,
                    markup(first),
                    markup(&lines.join("\n"))
                )
            });
            format!(
                "    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                markup(&file.name),
                markup(name),
                detail.unwrap_or_default()
            )
        };
        xml += &format!(
            "  <testsuite name=\"{}\" {}>\n",
            markup(&file.name),
            counts(std::slice::from_ref(file))
        );
        if file.examples.is_empty() {
            xml += &case("examples", "failure", vec![NO_EXAMPLES.into()]);
        }
        xml.extend(file.examples.iter().map(|example| {
            case(
                &example.name,
                if example.status == Status::Error {
                    "error"
                } else {
                    "failure"
                },
                explanation(file, example),
            )
        }));
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
