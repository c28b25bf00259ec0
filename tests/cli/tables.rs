//! The tables that a person sees, at two widths. `INSTA_UPDATE=always cargo test tables` accepts a change.

use crate::support::*;

const TRIAGE: &str =
    "description: Sends a support ticket to the team that can deal with it, and says how soon.
questions:
  team: { type: choice, instructions: Which team?, options: [billing, technical support, other] }
  urgent: { type: noul, instructions: Is it urgent? }
  mood: { type: score, instructions: How upset?, levels: [Calm, Annoyed but polite, Furious] }
state: { $bind: text }
gate: urgent < 0.3 and team == \"billing\"
unsure: urgent < 0.7
";

fn at_two_widths(name: &str, arguments: &[&str]) {
    let server = Server::answering();
    for width in [48, 100] {
        let jev = Sandbox::asking(&server).with("COLUMNS", &width.to_string());
        jev.write("triage.yaml", TRIAGE)
            .write("urgent.yaml", URGENT);
        jev.write("in.csv", "text\nThe invoice for March is wrong and nobody has answered my three letters. p=0.8\n請求書 p=0.1\n");
        let table = jev
            .run(&[arguments, &["--format", "table"]].concat())
            .stdout;
        for line in table.lines() {
            assert!(line.chars().count() <= width, "wider than {width}: {line}");
        }
        insta::assert_snapshot!(format!("{name}_{width}"), table);
    }
}

#[test]
fn answers_and_their_gate() {
    at_two_widths(
        "ask",
        &[
            "ask",
            "triage.yaml",
            "--bind",
            "text=billing urgent=0.5 level=1",
        ],
    );
}

#[test]
fn a_batch() {
    at_two_widths("batch", &["batch", "urgent.yaml", "in.csv", "--max", "0.5"]);
}

#[test]
fn the_help_groups_every_command_by_job() {
    let help = Sandbox::new().run(&["--help"]).exits(0).stdout;
    insta::assert_snapshot!("help", help);
}
