//! `jev label`: the promise, tags, other files and labels as people leave them. Workbooks and the terminal are in
//! `tests/interop`.

use crate::learn::{example, label, row_with, with_stand_in};
use crate::support::*;
use serde_json::{Value, json};

/// The stand-in's topics are money, logins and parcels. It knows nothing of the last.
const WORDS: [(&str, &str); 4] = [
    ("Money", "refund"),
    ("Login", "password"),
    ("Parcel", "courier"),
    ("Garden", "roses tulips compost"),
];

/// Texts that differ, each with the words of these topics.
fn texts(topics: &[usize], count: usize, seed: u64) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let words: Vec<_> = topics.iter().map(|topic| WORDS[*topic].1).collect();
    let mut noise = || (0..7).map(|_| random.char('q'..='z')).collect::<String>();
    (0..count)
        .map(|_| format!("{} {} {} {}", noise(), words.join(" "), noise(), noise()))
        .collect()
}

fn rows(topics: &[usize], count: usize, label: &str) -> String {
    let seed = (1000 * count + 10 * topics.iter().sum::<usize>() + label.len()) as u64;
    texts(topics, count, seed)
        .iter()
        .map(|text| format!("{text},{label}\n"))
        .collect()
}

fn twenty_of_each() -> String {
    (0..3)
        .map(|topic| rows(&[topic], 20, WORDS[topic].0))
        .collect()
}

fn run(jev: &Sandbox, file: &str, flags: &[&str]) -> Output {
    jev.run(
        &[
            &[
                "label", file, "--text", "text", "--label", "label", "--judge", "never",
            ],
            flags,
        ]
        .concat(),
    )
}

fn sheet(rows: &[String]) -> Sandbox {
    let jev = with_stand_in(Sandbox::new());
    jev.write("s.csv", format!("text,label\n{}", rows.concat()));
    jev
}

#[test]
fn unlike_rows_get_no_promise_until_a_random_check_proves_one() {
    let jev = sheet(&[twenty_of_each(), rows(&[0], 100, ""), rows(&[3], 100, "")]);
    let first = run(&jev, "s.csv", &["--check", "60", "-o", "s.csv"])
        .exits(0)
        .says("unlike the labelled ones")
        .json();
    assert_eq!(
        (&first["sure"], &first["promises"][0]["shortfall"]["reason"]),
        (&json!(0), &json!("unlike"))
    );
    assert!(
        first["cluster"]["examples"][0]
            .as_str()
            .unwrap()
            .contains("roses"),
        "{first}"
    );

    let check = |row: &str| match (row.contains("v1 check"), row.contains("roses")) {
        (false, _) => row.to_owned(),
        (true, is_garden) => row.replacen(",,", if is_garden { ",Garden," } else { ",Money," }, 1),
    };
    let drawn = jev.read("s.csv");
    let but_garden = drawn.lines().map(|row| {
        if row.contains("roses") {
            row.into()
        } else {
            check(row)
        }
    });
    jev.write("half.csv", but_garden.collect::<Vec<_>>().join("\n"));
    assert_eq!(
        run(&jev, "half.csv", &[])
            .says("does not count until")
            .json()["sure"],
        0
    );

    jev.write(
        "s.csv",
        drawn.lines().map(check).collect::<Vec<_>>().join("\n"),
    );
    let second = run(&jev, "s.csv", &[]).exits(0).json();
    assert!(
        second["checked"] == true
            && second["measured_on"] == 60
            && second["sure"].as_u64() > Some(100),
        "{second}"
    );
}

#[test]
fn a_rare_class_that_cannot_be_found_is_not_drowned() {
    let jev = sheet(&[
        rows(&[0], 100, "Routine"),
        rows(&[0], 4, "Escalate"),
        rows(&[0], 60, ""),
    ]);
    let summary = run(&jev, "s.csv", &[])
        .exits(0)
        .says("no row of `Escalate` right")
        .json();
    assert_eq!(
        [&summary["sure"], &summary["suspect_labels"]],
        [&json!(0), &json!([])]
    );
}

#[test]
fn a_reply_that_repeats_its_text_counts_once() {
    let labelled = twenty_of_each();
    let replies: String = labelled
        .lines()
        .map(|row| format!("Re: news {row}\n"))
        .collect();
    let jev = sheet(&[labelled, replies, rows(&[0], 5, "")]);
    let summary = run(&jev, "s.csv", &[]).exits(0).json();
    assert_eq!(
        [&summary["learned_from"], &summary["measured_on"]],
        [120, 60]
    );
}

#[test]
fn learn_and_label_give_one_estimate() {
    let jev = with_stand_in(Sandbox::new());
    let question = "type: choice\ninstructions: Which?\noptions: [Login, Bug, Billing, Delivery]\nstate: [{$bind: Subject}, {$bind: Description}]\n";
    let by_label = label(&jev, "tickets.csv", &[]).exits(0).json();
    let learn = jev.write("q.yaml", question).run(&[
        "learn",
        "q.yaml",
        "tickets.csv",
        "--label",
        "Category",
    ]);
    let by_learn = learn.exits(0).json()["questions"]["choice"].take();
    for figure in ["accuracy", "coverage", "measured_on"] {
        assert_eq!(by_label[figure], by_learn[figure], "{figure}");
    }
}

#[test]
fn tags_are_learned_apart_in_any_order() {
    let jev = sheet(&[
        twenty_of_each(),
        rows(&[0, 1], 15, "Money#Login"),
        rows(&[1, 0], 16, "\"login, money\""),
        rows(&[3], 5, "none"),
        rows(&[3], 6, "[]"),
        rows(&[0, 1], 3, ""),
        rows(&[3], 2, ""),
    ]);
    run(&jev, "s.csv", &[]).fails(2, "add --tags");
    for input in ["s.csv", "done.csv"] {
        let summary = run(&jev, input, &["--tags", "-o", "done.csv"])
            .exits(0)
            .json();
        assert_eq!(
            (
                summary["tags"].as_object().unwrap().len(),
                &summary["edits"]
            ),
            (3, &json!([]))
        );
        assert!(
            summary["given"] == 102 && summary["tags"]["Money"]["promises"][0]["cut"].is_object(),
            "{summary}"
        );
    }
    let done = jev.read("done.csv");
    assert_eq!(
        [",,\"Login, Money\",", ",,none,"].map(|answer| done.matches(answer).count()),
        [3, 2]
    );

    let learn = |flags: &str| {
        jev.shell(&format!(
            "jev learn q.yaml s.csv --label label --judge never {flags}"
        ))
    };
    jev.write(
        "q.yaml",
        "questions: {money: {type: noul, instructions: Money?}}\nstate: {$bind: text}\n",
    );
    assert_eq!(
        learn("--tags").exits(0).json()["questions"]["money"]["learned_from"],
        102
    );
    jev.shell("jev label s.csv --text text --label label,text")
        .fails(2, "--label takes one column");
}

#[test]
fn a_new_file_is_filled_from_an_old_one() {
    let jev = sheet(&[twenty_of_each()]);
    jev.write(
        "new.csv",
        format!("text\n{}\n", texts(&[2], 5, 1).join("\n")),
    );
    run(&jev, "new.csv", &["--from", "s.csv", "-o", "s.csv"]).fails(2, "also an input");
    let summary = run(&jev, "new.csv", &["--from", "s.csv", "-o", "done.csv"])
        .exits(0)
        .json();
    assert_eq!([&summary["rows"], &summary["learned_from"]], [5, 60]);
    let done = jev.read("done.csv");
    assert!(
        done.starts_with("text,label,label_jev,") && done.matches(",,Parcel,").count() == 5,
        "{done}"
    );
}

#[test]
fn replace_all_is_a_rename_and_an_edit_is_still_an_edit() {
    let jev = with_stand_in(Sandbox::new());
    label(&jev, "tickets.csv", &["-o", "done.csv"]).exits(0);
    let renamed = jev.read("done.csv").replace("Billing", "Payments");
    let row = row_with(&renamed, &[",,Login,"]);
    jev.write(
        "done.csv",
        renamed.replace(row, &row.replace(",,Login,", ",,Payments,")),
    );
    let summary = label(&jev, "done.csv", &["-o", "done.csv"]).exits(0).json();
    assert_eq!(summary["edits"].as_array().unwrap().len(), 1, "{summary}");
}

#[test]
fn a_placeholder_is_blank_and_a_full_sheet_is_an_error() {
    let given = |output: Output| output.exits(0).json()["given"].take();
    let jev = sheet(&[twenty_of_each(), rows(&[0], 7, "NA")]);
    assert_eq!(
        given(run(&jev, "s.csv", &[]).says("`NA` (7 rows) counts as no label")),
        60
    );
    let jev = sheet(&[twenty_of_each(), rows(&[0], 7, "-1")]);
    run(&jev, "s.csv", &[]).fails(2, "--blank");
    assert_eq!(given(run(&jev, "s.csv", &["--blank", "-1"])), 60);
}

#[test]
fn with_no_labels_the_next_rows_are_one_of_each_topic() {
    let jev = sheet(&[0, 1, 2].map(|topic| rows(&[topic], 30, "")));
    let summary = run(&jev, "s.csv", &["--next", "3"]).exits(0).json();
    let has = |word| {
        summary["next"]
            .as_array()
            .unwrap()
            .iter()
            .any(|row: &Value| row["text"].as_str().unwrap().contains(word))
    };
    assert!(WORDS[..3].iter().all(|(_, word)| has(word)), "{summary}");
    run(&jev, "s.csv", &["--interactive", "-o", "done.csv"]).fails(2, "needs a terminal");
}

#[test]
fn a_huge_cell_is_read_in_part_and_a_note_says_so() {
    let jev = with_stand_in(Sandbox::new());
    jev.write(
        "tickets.csv",
        format!(
            "{}1,Late,{},\n",
            example("tickets.csv"),
            "parcel ".repeat(150_000)
        ),
    );
    label(&jev, "tickets.csv", &["--report", "r.html"])
        .exits(0)
        .says("first 20000 characters were read of 1 text");
    let page = jev.read("r.html");
    assert!(page.find("<h3>Counts") < page.find("<h2>"), "{page}");
}

#[test]
fn a_row_with_no_text_takes_no_share() {
    let jev = with_stand_in(Sandbox::new());
    let body = twenty_of_each() + &rows(&[0], 20, "");
    jev.write(
        "s.csv",
        format!("text,label,sum\n{},,80\n", body.replace('\n', ",1\n")),
    );
    let summary = run(&jev, "s.csv", &[]).exits(0).json();
    let categories = summary["categories"].as_array().unwrap();
    let money = categories.iter().find(|own| own["category"] == "Money");
    assert_eq!(money.unwrap()["share"], 0.5);
}

#[test]
fn a_sheet_with_no_column_of_labels_is_told_how_to_begin() {
    let jev = with_stand_in(Sandbox::new());
    jev.write("s.csv", "text\nrefund\n");
    run(&jev, "s.csv", &[]).fails(2, "begin that column with --interactive");
}

/// A sheet of money, logins and parcels, with a label in every `step`th row. The south has no parcels.
fn survey(step: usize) -> String {
    let mut random = fastrand::Rng::with_seed(7);
    let row = |number: usize| {
        let region = ["North", "South"][random.usize(0..2)];
        let topic = [0, 0, 0, 1, 2][random.usize(0..if region == "South" { 4 } else { 5 })];
        let label = if number.is_multiple_of(step) {
            WORDS[topic].0
        } else {
            ""
        };
        format!(
            "{},{label},{region}\n",
            texts(&[topic], 1, number as u64)[0]
        )
    };
    format!(
        "text,label,region\n{}",
        (0..600).map(row).collect::<String>()
    )
}

#[test]
fn random_labels_give_shares_with_ranges_a_breakdown_and_a_report() {
    let jev = with_stand_in(Sandbox::new());
    jev.write("a.csv", survey(4));
    let summary = run(&jev, "a.csv", &["--by", "Region", "--report", "a.html"])
        .exits(0)
        .json();
    assert_eq!(summary["shares"]["basis"], "random_labels");
    for category in summary["categories"].as_array().unwrap() {
        let truth = survey(1)
            .matches(&format!(",{},", category["category"].as_str().unwrap()))
            .count() as f64
            / 600.0;
        let [low, high] = ["low", "high"].map(|end| category[end].as_f64().unwrap());
        assert!(
            low <= truth && truth <= high && high - low < 0.1,
            "{category}"
        );
    }
    let page = jev.read("a.html");
    assert!(
        page.contains("Parcel is less common in South")
            && page.matches("<blockquote>").count() == 9,
        "{page}"
    );
    assert!(page.find("Shares of 600 rows") < page.find("precision"));
    run(&jev, "a.csv", &["--by", "regoin"]).fails(2, "did you mean `region`");
    run(&jev, "a.csv", &["--by", "text"]).fails(2, "more than 50");
}

#[test]
fn a_quota_of_labels_gets_no_range_and_an_offer() {
    let jev = with_stand_in(Sandbox::new());
    jev.write(
        "a.csv",
        format!("text,label\n{}{}", twenty_of_each(), rows(&[0], 300, "")),
    );
    let summary = run(&jev, "a.csv", &[])
        .exits(0)
        .says("counts may be off")
        .says("--check 150")
        .json();
    assert!(
        summary["categories"][0]["low"].is_null()
            && summary["shares"]["margin"].as_f64() > Some(0.0)
    );
}

#[test]
fn a_codebook_is_enough_to_start_and_notes_are_few() {
    let jev = with_stand_in(Sandbox::new());
    jev.write(
        "themes.txt",
        "Money: a refund\r\n\r\nLogin - a password\r\n",
    );
    jev.write("a.csv", format!("text,label\n{}", rows(&[1], 5, "")));
    run(
        &jev,
        "a.csv",
        &["--categories", "themes.txt", "-o", "b.csv"],
    )
    .exits(0);
    assert_eq!(jev.read("b.csv").matches(",Login,").count(), 5);
    jev.write(
        "themes.csv",
        "Code;Meaning\nBilling;charges, refunds\nLogin;passwords\n",
    );
    run(
        &jev,
        "a.csv",
        &["--categories", "themes.csv", "-o", "d.csv"],
    )
    .exits(0)
    .says("is taken for the header");
    assert_eq!(jev.read("d.csv").matches(",Login,").count(), 5);
    let odd: String = ["?", "??", "na", "n/a", "tbd", "todo", "null"]
        .map(|blank| rows(&[0], 1, blank))
        .concat();
    jev.write("c.csv", format!("text,label\n{}{odd}", twenty_of_each()));
    let output = run(&jev, "c.csv", &["--report", "c.html"])
        .exits(0)
        .says("--report lists");
    assert!(
        output.stderr.matches("note:").count() == 5
            && jev.read("c.html").matches("counts as no label").count() == 7
    );
}
