//! Output files, and what happens to a person's edits.

use super::batch;
use crate::support::*;

const TO_FILE: [&str; 5] = ["batch", "q.yaml", "in.csv", "-o", "out.csv"];

fn sandbox(input: &str) -> Sandbox {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", URGENT).write("in.csv", input);
    jev
}

#[test]
fn an_edited_output_is_kept_and_an_untouched_one_is_replaced() {
    let jev = sandbox("text\np=0.1\n");
    jev.run(&TO_FILE).exits(0);
    jev.write("in.csv", "text\np=0.2\n").run(&TO_FILE).exits(0);
    assert!(!jev.path("out.edited.csv").exists());

    let written = jev.read("out.csv");
    for (edit, kept) in [("first", "out.edited.csv"), ("second", "out.edited-2.csv")] {
        jev.write("out.csv", edit)
            .run(&TO_FILE)
            .exits(0)
            .says(&format!("kept as {kept}"));
        assert_eq!(
            (jev.read(kept), jev.read("out.csv")),
            (edit.to_owned(), written.clone())
        );
    }
    assert_eq!(jev.read("out.edited.csv"), "first");
}

#[test]
fn a_file_that_jev_never_wrote_is_kept_too() {
    let jev = sandbox("text\na\n");
    jev.write("out.csv", "mine").run(&TO_FILE).exits(0);
    assert_eq!(jev.read("out.edited.csv"), "mine");
}

#[test]
fn csv_can_keep_the_inputs_separator_and_byte_order_mark() {
    let jev = sandbox("\u{FEFF}Tag;Tag;;text\r\na;b;c;payée, p=0.1\r\n");
    jev.run(&TO_FILE).exits(0);
    assert_eq!(
        jev.read("out.csv"),
        "Tag,Tag,,text,noul,verdict,error\na,b,c,\"payée, p=0.1\",0.1,,\n"
    );
    jev.run(&[&TO_FILE[..], &["--csv-like-input"]].concat())
        .exits(0);
    assert_eq!(
        jev.read("out.csv"),
        "\u{FEFF}Tag;Tag;;text;noul;verdict;error\na;b;c;\"payée, p=0.1\";0.1;;\n"
    );
    batch("in.txt", "a", &["--csv-like-input"]).fails(2, "--csv-like-input");
    batch("in.csv", "text\na", &["--csv-like-input", "--json"]).fails(2, "--csv-like-input");
}

#[test]
fn an_extension_is_a_promise() {
    let jev = sandbox("text\np=0.1\n");
    let run = |more: &[&str]| jev.run(&[&TO_FILE[..4], more].concat());
    for name in ["out.ods", "out.parquet", "out.csv.gz"] {
        run(&[name]).fails(2, "cannot write");
    }
    run(&["out.ods", "--format", "csv"]).exits(0);
    run(&["out.tsv"]).exits(0);
    assert_eq!(
        jev.read("out.tsv"),
        "text\tnoul\tverdict\terror\np=0.1\t0.1\t\t\n"
    );
}

#[test]
fn no_added_column_has_the_name_of_another() {
    let jev = sandbox("text,error,input_error\na,b,c\n");
    jev.write(
        "q.yaml",
        "state: { $bind: text }\nquestions:\n  error: {type: noul, instructions: E?}\n  \
         team: {type: choice, instructions: T?, options: [a, b]}\n  team_confidence: {type: noul, instructions: C?}\n",
    );
    jev.run(&TO_FILE).exits(0);
    assert_eq!(
        jev.read("out.csv").lines().next().unwrap(),
        "text,input_input_error,input_error,answer_error,team,team_confidence,answer_team_confidence,verdict,error"
    );
}

#[test]
fn the_summary_counts_options_largest_first_and_the_unsure_apart() {
    let server = Server::new(|seen| {
        let (choice, a) = match &seen.body {
            body if body.contains("first") => ("a", 0.9),
            body if body.contains("close") => ("a", 0.6),
            _ => ("b", 0.1),
        };
        let answer = serde_json::json!({
            "type": "choice", "choice": choice, "probabilities": {"a": a, "b": 1.0 - a}, "confidence": 0.5,
        });
        let reply = serde_json::json!({"model": "m", "answers": {"team": answer}});
        Response::new(200, reply.to_string())
    });
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", "questions: {team: {type: choice, instructions: T?, options: [a, b]}}\nstate: { $bind: text }\n")
        .write("in.csv", "text\nfirst\nclose\nx\ny\n");
    let gate = [
        "--gate",
        "team.probability > 0.8",
        "--unsure",
        "team.probability > 0.5",
    ];
    jev.run(&[&TO_FILE[..], &gate].concat())
        .exits(3)
        .says("4 answered, 0 without an answer\n")
        .says("team        records  share\n  b               2    50%\n  a               1    25%\n  (unsure)        1    25%\n");
    assert!(jev.read("out.csv").starts_with(
        "text,team,team_confidence,verdict,error,team_probability,verdict_reason\nfirst,a,0.5,pass,,0.9,\n"
    ));
}

#[test]
fn a_second_run_is_kept_off_an_output() {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", URGENT)
        .write("in.csv", "text,kind\na 1,x\na 2,y\n");
    let mut first = jev.start(&["batch", "q.yaml", "-o", "out.csv"]);
    first.send(r#"{"text": "a"}"#);
    wait_until("the first run has begun", || {
        jev.path("out.csv.journal").exists()
    });
    let others: [&[&str]; 4] = [
        &["batch", "q.yaml", "in.csv"],
        &["group", "in.csv", "--by-pattern"],
        &["label", "in.csv", "--text", "text", "--label", "kind"],
        &["calibrate", "q.yaml", "in.csv", "--sheet", "1"],
    ];
    for command in others {
        jev.run(&[command, &["--output", "out.csv"]].concat())
            .fails(2, "another run is using out.csv");
    }
    drop(first.child.stdin.take());
    first.ended().exits(0);
}

#[test]
fn a_formula_guard_comes_off_when_jev_reads_its_own_output() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT)
        .write("in.csv", "id,text\n1,@ann hello\n");
    jev.run(&["batch", "q.yaml", "in.csv", "-o", "out.csv"])
        .exits(0);
    assert!(jev.read("out.csv").contains("'@ann"));
    jev.run(&["batch", "q.yaml", "out.csv"]).exits(0);
    assert_eq!(server.last().json()["state"]["text"], "@ann hello");
}

#[test]
fn a_runners_command_in_a_text_stays_text() {
    let log = "job 1 ##[error]boom\njob 2 ##[error]boom\n";
    let output = Sandbox::new().pipe(log, &["group", "--by-pattern", "--format", "table"]);
    assert!(!output.exits(0).prints("boom").stdout.contains("##["));
}
