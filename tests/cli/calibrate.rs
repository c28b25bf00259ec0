//! `jev calibrate`, and the gates that it writes.

use crate::support::*;
use serde_json::{Value, json};

const CALIBRATE: [&str; 5] = ["calibrate", "q.yaml", "data.csv", "--label", "label"];

fn calibrate(jev: &Sandbox, flags: &[&str]) -> Output {
    jev.run(&[&CALIBRATE[..], flags].concat())
}

/// Labels that follow the probabilities loosely, typed in many ways.
fn noul_data(server: &Server) -> Sandbox {
    let row = |index: usize| {
        let percent = index * 37 % 101;
        let label = [["no", "FALSE", "0", " N "], ["Yes", "true", "1", "y"]]
            [usize::from(index * 53 % 97 < percent)][index % 4];
        format!(
            "<b>{index}</b> p={},{label},{}\n",
            percent as f64 / 100.0,
            percent + index * 29 % 80
        )
    };
    let jev = Sandbox::asking(server);
    jev.write("q.yaml", URGENT).write(
        "data.csv",
        format!(
            "text,label,other\n{}unlabelled,,\n",
            (0..200).map(row).collect::<String>()
        ),
    );
    jev
}

#[track_caller]
fn assert_figures(report: &Value, expected: &[(&str, f64)]) {
    for (pointer, value) in expected {
        let seen = report.pointer(pointer).and_then(Value::as_f64);
        assert!(
            seen.is_some_and(|seen| (seen - value).abs() < 1e-9),
            "{pointer} is {seen:?}, not {value}"
        );
    }
}

// The expected values in the next two tests come from scikit-learn 1.9.1 and SciPy 1.18.1, on the same rows.
#[test]
fn a_nouls_figures_match_scikit_learn() {
    let server = Server::answering();
    let report = calibrate(&noul_data(&server), &["--baseline", "other"])
        .exits(0)
        .json();
    assert_figures(
        &report,
        &[
            ("/accuracy", 0.775),
            ("/accuracy_interval/0", 0.712_258_767_643),
            ("/accuracy_interval/1", 0.827_376_302_849),
            ("/auc", 0.835_136_217_949),
            ("/baseline_auc", 0.762_820_512_821),
            ("/brier", 0.165_937_5),
            ("/calibration_error", 0.052_85),
        ],
    );
    assert_eq!(
        (
            &report["confusion"],
            &report["blank_labels"],
            server.count()
        ),
        (&json!([[75, 21], [24, 80]]), &json!(1), 200)
    );
}

#[test]
fn a_choices_and_a_scores_figures_match_scikit_learn() {
    let row = |index: usize| {
        let (names, top) = (["red", "blue", "green"], index % 3);
        let label = if index * 11 % 10 < 7 {
            top
        } else {
            (top + 1 + index % 2) % 3
        };
        let level = if index.is_multiple_of(2) {
            json!(label)
        } else {
            json!(["LOW", "mid", "High"][label])
        };
        json!({"text": format!("{index} {} level={top} p={}", names[top], (50 + index * 7 % 50) as f64 / 100.0), "c": names[label].to_uppercase(), "s": level}).to_string() + "\n"
    };
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", "questions:\n  colour: {type: choice, instructions: C?, options: [red, blue, green]}\n  size: {type: score, instructions: S?, levels: [low, mid, high]}\nstate: { $bind: text }\n");
    let arguments = [
        "calibrate",
        "q.yaml",
        "data.jsonl",
        "--label",
        "size=s",
        "--label",
        "colour=c",
        "--require",
        "colour.accuracy >= 0.7 and size.rank_correlation > 0.5",
    ];
    let report = jev
        .write("data.jsonl", (0..200).map(row).collect::<String>())
        .run(&arguments)
        .exits(0)
        .json();
    let expected = [
        ("/colour/accuracy", 0.7),
        ("/colour/auc", 0.761_498_667_457),
        ("/colour/brier", 0.512_775),
        ("/size/mean_absolute_error", 0.5036),
        ("/size/rank_correlation", 0.526_140_738_744),
    ];
    assert_figures(&report["questions"], &expected);
    jev.run(&["calibrate", "q.yaml", "data.jsonl", "--label", "c"])
        .fails(2, "--label ID=c");
}

#[test]
fn another_precision_or_requirement_pays_nothing() {
    let server = Server::answering();
    let jev = noul_data(&server);
    let [loose, strict] = ["0.55", "0.72"].map(|precision| {
        calibrate(&jev, &["--precision", precision]).exits(0).json()["thresholds"].clone()
    });
    assert!(
        strict["pass"].as_f64() > loose["pass"].as_f64()
            && strict["held_out"]["coverage"].as_f64() < loose["held_out"]["coverage"].as_f64()
    );
    assert_eq!(strict["tuning_records"], 200);
    calibrate(&jev, &["--require", "accuracy >= 0.9", "--write"])
        .exits(1)
        .says("saw 0.775")
        .says("no thresholds were written");
    calibrate(&jev, &["--require", "not baseline_auc > 0.5"])
        .exits(1)
        .says("no such figure");
    calibrate(&jev, &["--require", "acuracy >= 0.9"]).fails(2, "did you mean `accuracy`?");
    // `--write` asks once which version answers now.
    assert_eq!(server.count(), 201);
}

#[test]
fn a_calibrated_gate_cannot_go_stale_unnoticed() {
    let server = Server::new(|seen| {
        answer(seen).replace(
            "1.14.0",
            if seen.body.contains("upgraded") {
                "2.0.0"
            } else {
                "1.14.0"
            },
        )
    });
    let jev = noul_data(&server);
    let ask = |text: &str| jev.run(&["ask", "q.yaml", "--bind", &format!("text={text}")]);
    jev.write("q.yaml", format!("{URGENT}gate: calibrated\n"));
    ask("p=1").fails(2, "jev calibrate q.yaml");
    // The labels are sure at both ends, and a toss of a coin in the middle.
    let row = |index: usize| {
        let percent = index % 100;
        let is_urgent = percent > 75 || percent > 25 && index.is_multiple_of(2);
        format!("{index} p={},{is_urgent}\n", percent as f64 / 100.0)
    };
    let rows: String = (0..400).map(row).collect();
    jev.write("data.csv", format!("text,label\n{rows}"));
    calibrate(&jev, &["--write", "--precision", "0.9"]).exits(0);
    let saved: Value = serde_json::from_str(&jev.read("q.calibration.json")).unwrap();
    let [pass, fail] =
        ["pass", "fail"].map(|cut| saved["thresholds"]["noul"][cut].as_f64().unwrap());
    assert!(
        saved["version"] == 2 && saved["model"] == "jev-1.14.0" && fail + 0.1 < pass,
        "{saved}"
    );
    for (probability, code) in [(pass, 0), (pass - 0.001, 3), (fail + 0.001, 3), (fail, 1)] {
        ask(&format!("p={probability}")).exits(code);
    }
    ask("upgraded p=1")
        .exits(3)
        .says("calibrated on jev-1.14.0, but jev-2.0.0 answered");
    jev.pipe(
        "\"p=1\"\n\"p=0\"\n",
        &["batch", "q.yaml", "--gate", "calibrated"],
    )
    .exits(1);
    jev.write(
        "q.yaml",
        URGENT.replace("urgent", "rude") + "gate: calibrated\n",
    );
    ask("p=1").fails(2, "is stale");
    jev.write(
        "q.yaml",
        format!("{URGENT}  policy: Nothing is urgent.\ngate: calibrated\n"),
    );
    jev.run(&["lint", "q.yaml"]).exits(1).prints("is stale");
}

#[test]
fn bad_scarce_or_hopeless_labels_are_named() {
    let server = Server::new(|seen| {
        if seen.body.contains("blocked") {
            Response::new(403, "<html>")
        } else {
            answer(seen)
        }
    });
    let jev = noul_data(&server);
    calibrate(jev.write("data.csv", "text,label\na,yes\nb,perhaps\n"), &[])
        .fails(2, "line 3: unknown label `perhaps`");
    assert_eq!(server.count(), 0);
    calibrate(
        jev.write("data.csv", "text,label\na,yes\nb,no\n"),
        &["--write"],
    )
    .exits(1)
    .says("too few labels");
    calibrate(
        jev.write("data.csv", "text,label\na,yes\nblocked,no\n"),
        &["--require", "accuracy > 0.5"],
    )
    .exits(7);
    let coin_flips: String = (0..100)
        .map(|index| format!("item {index},{}\n", index % 2))
        .collect();
    calibrate(
        jev.write("data.csv", format!("text,label\n{coin_flips}")),
        &["--write"],
    )
    .exits(1)
    .says("cannot be reached");
    assert!(!jev.path("q.calibration.json").exists());
}

#[test]
fn the_page_is_self_contained_and_keeps_text_as_text() {
    let jev = noul_data(&Server::answering());
    calibrate(&jev, &["--report", "out.html", "--format", "table"])
        .exits(0)
        .prints("Reliability")
        .prints("Precision against coverage")
        .prints("Worst misses");
    let page = jev.read("out.html");
    assert!(
        page.matches("<svg").count() == 2
            && page.contains("&#60;b&#62;")
            && !["<b>", "<script", "http:", "https:"]
                .iter()
                .any(|part| page.contains(part))
    );
}

#[test]
fn a_sheet_is_shuffled_blind_and_free() {
    let server = Server::answering();
    let jev = noul_data(&server);
    let sheet = |seed| {
        jev.run(&[
            "calibrate",
            "q.yaml",
            "data.csv",
            "--sheet",
            "20",
            "--seed",
            seed,
        ])
        .exits(0)
        .stdout
    };
    let first = sheet("1");
    let numbers: Vec<u32> = first
        .lines()
        .filter_map(|row| row.split(['>', '<']).nth(2)?.parse().ok())
        .collect();
    assert!(
        first.starts_with("text,label\n")
            && first.lines().count() == 21
            && first.lines().skip(1).all(|row| row.ends_with(','))
            && !numbers.is_sorted()
    );
    assert!(first == sheet("1") && first != sheet("2") && server.count() == 0);
}

#[test]
fn repeats_add_no_confidence_and_conflicts_are_named() {
    let jev = noul_data(&Server::answering());
    let repeats = "Refund me p=0.9,yes\nREFUND  me p=0.9,yes\nSlow app p=0.1,no\n".repeat(40);
    jev.write(
        "data.csv",
        format!("text,label\n{repeats}Slow app p=0.1,yes\n"),
    );
    let report = calibrate(&jev, &["--require", "accuracy_low >= 0.9"])
        .exits(1)
        .says("121 labelled records hold only 2 distinct texts")
        .says("`no` on line 4 but `yes` on line 122")
        .json();
    let expected = [
        ("/labelled", 121.0),
        ("/distinct", 2.0),
        ("/accuracy", 1.0),
        ("/accuracy_interval/0", 0.342_380_227_507),
    ];
    assert_figures(&report, &expected);
    assert!(report["thresholds"]["pass"].is_null());

    jev.write("data.csv", "text,label\na p=0.9,yes\na p=0.9,no\n");
    assert_eq!(calibrate(&jev, &[]).exits(0).json()["accuracy"], 0.0);
}

#[test]
fn each_class_has_its_precision_and_recall() {
    let report = calibrate(&noul_data(&Server::answering()), &[]).json();
    let expected = [
        ("/by_class/0/precision", 75.0 / 99.0),
        ("/by_class/0/recall", 75.0 / 96.0),
        ("/by_class/1/labelled", 104.0),
        ("/by_class/1/answered", 101.0),
    ];
    assert_figures(&report, &expected);
}

#[test]
fn labels_are_read_as_labelling_tools_export_them() {
    let jev = Sandbox::asking(&Server::answering());
    let question = "type: choice\ninstructions: C?\noptions: [red, blue]\nstate: { $bind: text }\n";
    jev.write("q.yaml", question);
    let rows = r#"text,label
1 red,['red']
2 blue,"[""Blue""]"
3 blue,"{""choices"": [""red""]}"
4 red,[]
"#;
    let report = calibrate(jev.write("data.csv", rows), &[]).exits(0).json();
    assert_eq!(report["confusion"], json!([[1, 1], [0, 1]]));
    assert_eq!(report["blank_labels"], 1);
    jev.write("data.csv", "text,label\nred,\"['red', 'blue']\"\n");
    calibrate(&jev, &[]).fails(2, "takes one label, not `red`, `blue`");
}

#[test]
fn a_noul_reads_its_id_from_a_list_of_tags() {
    let jev = Sandbox::asking(&Server::answering());
    let question = "questions:\n  lost: {type: noul, instructions: L?}\nstate: { $bind: text }\n";
    let rows = "text,label\np=0.9,\"['card', 'lost']\"\np=0.1,['card']\n";
    jev.write("q.yaml", question).write("data.csv", rows);
    let report = calibrate(&jev, &[]).exits(0).json();
    assert_eq!(report["confusion"], json!([[1, 0], [0, 1]]));
    jev.write("q.yaml", question.replace("lost", "stolen"));
    calibrate(&jev, &[]).fails(2, "lists of tags, and none is `stolen`");
}

#[test]
fn a_sheets_labels_are_for_exactly_what_is_judged() {
    let states = [
        json!("- refund me"),
        json!("=1+1"),
        json!("'=quoted"),
        json!({"a": [1]}),
    ];
    let records: String = states
        .iter()
        .map(|state| format!("{}\n", json!({ "text": state })))
        .collect();
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT).write("data.jsonl", records);
    let sheet = jev
        .shell("jev calibrate q.yaml data.jsonl --sheet 9 -o -")
        .exits(0)
        .prints("\n- refund me,")
        .prints("\n'=1+1,")
        .stdout;
    assert!(!jev.path("-").exists());
    jev.write("data.csv", sheet.replace(",\n", ",yes\n"));
    // The originals' answers are stored, so a sheet that matches them asks nothing more.
    jev.shell("jev batch q.yaml data.jsonl --cache").exits(0);
    assert_eq!(calibrate(&jev, &[]).exits(0).json()["labelled"], 4);
    assert_eq!(server.count(), 4);
}

#[test]
fn a_precision_that_the_labels_cannot_prove_writes_nothing() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let row = |index: usize| format!("{index} {}\n", ["p=0.9,yes", "p=0.1,no"][index % 2]);
    let rows: String = (0..200).map(row).collect();
    jev.write("q.yaml", URGENT)
        .write("data.csv", format!("text,label\n{rows}"));
    calibrate(&jev, &["--precision", "0.99", "--write"])
        .exits(1)
        .prints("needs at least 299");
    assert!(!jev.path("q.calibration.json").exists());
    calibrate(&jev, &["--precision", "0.9", "--write"]).exits(0);
    assert!(jev.path("q.calibration.json").exists());
}

#[test]
fn the_config_can_turn_the_cache_off() {
    let server = Server::answering();
    let jev = noul_data(&server);
    jev.write("../home/jev/config.toml", "version = 1\ncache = false\n");
    calibrate(&jev, &[]).exits(0);
    calibrate(&jev, &[]).exits(0);
    assert_eq!(server.count(), 400);
}
