//! `jev lint`, `jev new`, and what is generated from the command's definition.

use crate::support::*;
use serde_json::json;

#[test]
fn a_learned_file_that_cannot_be_used_is_an_error() {
    let jev = Sandbox::new();
    jev.write("q.yaml", URGENT).write("q.learned.json", "{");
    let report = jev.run(&["lint", "q.yaml", "--json"]).exits(1).json();
    assert_eq!(report["findings"][0]["rule"], "learned");
}

#[test]
fn each_warning_has_a_case() {
    let noul = |text: &str| format!("type: noul\ninstructions: {text}\n");
    let padded = format!(
        "type: noul\ninstructions: Is it urgent?\nstate: {{notes: {}}}\n",
        "long ".repeat(500)
    );
    let cases = [
        ("two-conditions", noul("Is it urgent and is it about billing?")),
        ("double-negative", noul("Would you say that the text is not unclear?")),
        ("absence", noul("Is the diff free of secrets?")),
        ("degree", noul("How urgent is the ticket?")),
        ("generation", noul("Summarise the ticket")),
        ("arithmetic", noul("Does it have more than 3 items?")),
        ("cut-by-comment", noul("Does it mention issue #42 or a refund?")),
        ("meaning-in-id", noul("Is it true?")),
        ("unknown-path", noul("Is `ticket.txet` rude, given `ticket.body.parts[0]`?")),
        ("bare-level", "type: score\ninstructions: How rude?\nlevels: [1, 2, 3]\n".into()),
        (
            "relative-level",
            "type: score\ninstructions: How rude?\nlevels: [Polite, Worse than the previous level]\n".into(),
        ),
        (
            "overlap",
            "type: choice\ninstructions: Which team?\ncriteria: {a: Refunds, b: refunds, other: null}\n".into(),
        ),
        ("no-catch-all", "type: choice\ninstructions: Which team?\noptions: [billing, sales]\n".into()),
        ("padding", padded),
    ];
    let jev = Sandbox::new();
    for (rule, source) in cases {
        jev.write(
            "q.yaml",
            if rule == "padding" {
                source
            } else {
                source + "state: {ticket: {body: { $bind: body }}}\n"
            },
        );
        let report = jev.run(&["lint", "q.yaml", "--json"]).exits(0).json();
        assert_eq!(
            (&report["warnings"], &report["findings"][0]["rule"]),
            (&json!(1), &json!(rule)),
            "{report}"
        );
        jev.run(&["lint", "q.yaml", "--strict"]).exits(1);
    }
}

#[test]
fn findings_have_places_and_errors_fail() {
    let jev = Sandbox::new();
    jev.write("a,b.yaml", URGENT.replace("`text`", "`txet`"))
        .write("bad.yaml", "type: nool\n");
    jev.run(&["lint", "a,b.yaml", "bad.yaml"])
        .exits(1)
        .prints("warning: a,b.yaml:2:18: the state has no `txet`")
        .prints("error: bad.yaml:1:7: unknown question type");
    jev.run(&["lint", "a,b.yaml", "--format", "github"])
        .prints("::warning file=a%2Cb.yaml,line=2,col=18,title=jev lint%3A unknown-path::");
    jev.run(&["lint", "absent.yaml"]).exits(2);
}

#[test]
fn the_library_is_built_in_lint_clean_and_never_overwrites() {
    let jev = Sandbox::new();
    let listed = jev.run(&["new"]).json();
    assert_eq!(listed["files"].as_array().unwrap().len(), 11);
    for name in listed["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["name"].as_str().unwrap())
    {
        jev.run(&["new", name]).exits(0);
        assert!(
            jev.read(&format!("{name}.yaml"))
                .contains("model-labelled.\nexamples:")
        );
    }
    for path in std::fs::read_dir(project_file("questions")).unwrap() {
        assert_eq!(
            jev.run(&["lint", "--strict", path.unwrap().path().to_str().unwrap()])
                .exits(0)
                .stdout,
            ""
        );
    }
    jev.write("slop.yaml", "mine")
        .run(&["new", "slop"])
        .fails(2, "exists already");
    assert_eq!(jev.read("slop.yaml"), "mine");
    jev.run(&["new", "slopp"]).fails(2, "did you mean `slop`?");
}

#[test]
fn the_schema_allows_exactly_the_loaders_keys() {
    let jev = Sandbox::new();
    let error = jev
        .write("q.yaml", "zzzzzz: 1\n")
        .run(&["ask", "q.yaml"])
        .stderr;
    let mut loader: Vec<_> = error
        .split_once("use one of")
        .unwrap()
        .1
        .split('`')
        .skip(1)
        .step_by(2)
        .collect();
    let schema = jev.run(&["schema"]).json();
    let mut listed: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
    loader.sort();
    listed.sort();
    assert_eq!(listed, loader);
}

#[test]
fn the_committed_completions_are_fresh() {
    for (shell, file) in [
        ("bash", "jev.bash"),
        ("zsh", "_jev"),
        ("fish", "jev.fish"),
        ("powershell", "_jev.ps1"),
    ] {
        let committed = std::fs::read_to_string(project_file("completions").join(file)).unwrap();
        assert!(
            Sandbox::new().run(&["completions", shell]).stdout == committed,
            "run: cargo run -- completions {shell} > completions/{file}"
        );
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_a_part_of_the_manual() {
    let jev = Sandbox::new();
    let manual = jev.run(&["man"]).exits(0).stdout;
    let commands: Vec<_> = manual
        .lines()
        .filter_map(|line| line.strip_prefix(".SS \"jev ")?.strip_suffix('"'))
        .collect();
    assert!(
        commands.len() >= 22
            && commands.contains(&"auth login")
            && manual.contains("\\-\\-max\\-tokens"),
        "{commands:?}"
    );
    for command in commands {
        jev.run(&command.split(' ').chain(["--help"]).collect::<Vec<_>>())
            .exits(0)
            .prints("Examples:\n");
    }
}
