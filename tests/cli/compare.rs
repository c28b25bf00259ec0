//! `jev compare`.

use crate::support::*;
use serde_json::json;

/// The loopback server reads a question's answer from the mark that has its id.
fn wording(id: &str) -> String {
    format!("questions:\n  {id}: {{type: noul, instructions: Urgent?}}\nstate: {{ $bind: text }}\n")
}

/// Every label is yes. So many records are right both ways, only the second way, and only the first.
fn sandbox(server: &Server, [both, fixed, broken]: [usize; 3]) -> Sandbox {
    let marks = [
        ("old=0.9 new=0.9", both),
        ("old=0.1 new=0.9", fixed),
        ("old=0.9 new=0.1", broken),
    ];
    let rows = marks
        .into_iter()
        .flat_map(|(mark, count)| (0..count).map(move |number| format!("{mark} #{number},yes\n")));
    let jev = Sandbox::asking(server);
    jev.write("old.yaml", wording("old"))
        .write("new.yaml", wording("new"))
        .write(
            "gold.csv",
            format!("text,urgent\n{}", rows.collect::<String>()),
        );
    jev
}

const COMPARE: [&str; 7] = [
    "compare", "old.yaml", "gold.csv", "--with", "new.yaml", "--label", "urgent",
];

#[test]
fn the_paired_test_decides_and_a_second_run_is_free() {
    let server = Server::answering();
    let jev = sandbox(&server, [30, 9, 1]);
    let report = jev
        .run(&COMPARE)
        .exits(0)
        .says("new.yaml is better, by 20.0 points")
        .json();
    assert_eq!(
        [&report["fixed"], &report["broken"], &report["changed"]],
        [9, 1, 10]
    );
    // Eleven of the 1,024 outcomes are as uneven, on each side.
    assert!((report["p_value"].as_f64().unwrap() - 22.0 / 1024.0).abs() < 1e-12);
    assert_eq!(
        [&report["first"]["accuracy"], &report["second"]["accuracy"]],
        [0.775, 0.975]
    );
    assert_eq!(report["rows"][9]["change"], "broken");

    let again = |more: &[&str]| jev.run(&[&COMPARE, more].concat());
    assert_eq!(again(&["--report", "page.html"]).json(), report);
    assert!(jev.read("page.html").contains("<svg"));
    again(&["--require", "broken == 0"]).exits(1).says("saw 1");
    again(&[
        "--require",
        r#"recall["yes"] > 0.95 and difference_low > 0"#,
    ])
    .exits(0);
    assert_eq!(server.count(), 80);
}

#[test]
fn only_a_side_that_is_shown_to_be_worse_fails() {
    let server = Server::answering();
    sandbox(&server, [30, 1, 9])
        .run(&COMPARE)
        .exits(1)
        .says("is worse");
    sandbox(&server, [30, 2, 5])
        .run(&COMPARE)
        .exits(0)
        .says("more labels would settle it");
}

#[test]
fn a_record_that_one_side_fails_on_counts_for_neither() {
    let server = Server::new(|seen| match seen.json()["questions"].get("new") {
        Some(_) if seen.body.contains("new=0.1") => Response::new(400, "{}"),
        _ => answer(seen),
    });
    let report = sandbox(&server, [3, 2, 1]).run(&COMPARE).exits(7).json();
    assert_eq!(
        [&report["records"], &report["broken"], &report["unanswered"]],
        [5, 0, 1]
    );
}

#[test]
fn with_no_labels_the_disagreements_go_to_a_blind_sheet() {
    let server = Server::answering();
    let jev = sandbox(&server, [5, 1, 0]);
    let report = jev.run(&COMPARE[..5]).exits(0).json();
    assert_eq!(
        (&report["changed"], report.get("p_value")),
        (&json!(1), None)
    );
    let sheet = jev.run(&[&COMPARE[..5], &["--sheet"]].concat()).exits(0);
    assert_eq!(sheet.stdout, "text,label\nold=0.1 new=0.9 #0,\n");
}

#[test]
fn options_are_matched_by_name_in_any_order() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let router = |options: &str| {
        format!("type: choice\ninstructions: Team?\noptions: {options}\nstate: {{ $bind: text }}")
    };
    jev.write("old.yaml", router("[pay, bug]"))
        .write("new.yaml", router("[other, bug, pay]"))
        .write("gold.csv", "text,team\npay,pay\nbug,bug\nhello,pay\n");
    let report = jev
        .run(&[&COMPARE[..6], &["team"]].concat())
        .exits(0)
        .json();
    assert_eq!([&report["changed"], &report["broken"]], [1, 1]);
    assert_eq!(report["rows"][0]["second"], "other");
}

#[test]
fn a_choice_does_not_beat_its_own_answers_as_a_baseline() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write(
        "q.yaml",
        "type: choice\ninstructions: Team?\noptions: [pay, bug]\nstate: { $bind: text }",
    )
    .write(
        "gold.csv",
        "text,team,before\npay,pay,pay\nbug,bug,bug\nbug p=0.6,pay,bug\n",
    );
    let report = jev
        .run(&[
            "calibrate",
            "q.yaml",
            "gold.csv",
            "--label",
            "team",
            "--baseline",
            "before",
        ])
        .json();
    assert_eq!(report["baseline_accuracy"], report["accuracy"]);
    assert_eq!(report["against_baseline"]["difference"], 0.0);
}
