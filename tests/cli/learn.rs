//! `jev label`, `jev learn`, `--learned` and `--escalate`.

use crate::support::*;
use serde_json::Value;

pub const LABEL: [&str; 4] = ["--text", "Subject,Description", "--label", "Category"];
pub const LEARN: [&str; 5] = ["learn", "router.yaml", "tickets.csv", "--label", "Category"];
/// All that the stand-in for the encoder knows of meaning.
pub const TOPICS: &str = "bill charg pay paid refund invoice price fee money receipt debit card tax gebühr, \
    log sign password code account locked authent passkey email, \
    deliver parcel package ship order track courier driver arriv, \
    bug error crash fail freez slow broken blank page spin draft undo garbled twice notification sound software wrong button list menu text screen sort sync chart keyboard battery print, \
    job appl work";
const LATE_PARCEL: &str = "My parcel is late and the tracking shows nothing.";
const OFF_TOPIC: &str = "The Treaty of Westphalia ended the Thirty Years' War.";

pub fn example(name: &str) -> String {
    std::fs::read_to_string(project_file("examples").join(name)).unwrap()
}

fn with_examples(jev: Sandbox) -> Sandbox {
    jev.write("tickets.csv", example("tickets.csv"));
    jev.write("router.yaml", example("router.yaml"));
    jev
}

pub fn with_stand_in(jev: Sandbox) -> Sandbox {
    with_examples(jev)
        .with("JEV_TEST_TOPICS", TOPICS)
        .with("HF_HUB_OFFLINE", "1")
}

fn with_model(jev: Sandbox) -> Sandbox {
    let folder = std::env::var("JEV_MODEL_DIR").expect("JEV_MODEL_DIR");
    with_examples(jev).with("JEV_MODEL_DIR", &folder)
}

pub fn label(jev: &Sandbox, input: &str, flags: &[&str]) -> Output {
    jev.run(&[&["label", input], &LABEL[..], flags].concat())
}

fn ask(jev: &Sandbox, text: &str, flags: &[&str]) -> Output {
    let description = format!("Description={text}");
    let binds = ["--bind", "Subject=Hello", "--bind", &description];
    jev.run(&[&["ask", "router.yaml", "--learned"], &binds[..], flags].concat())
}

/// The first row of `sheet` that has all these parts.
pub fn row_with<'a>(sheet: &'a str, parts: &[&str]) -> &'a str {
    let has_all = |row: &&str| parts.iter().all(|part| row.contains(part));
    sheet.lines().find(has_all).unwrap()
}

#[test]
fn mistakes_in_a_sheet_are_named_before_any_model_is_needed() {
    let jev = with_examples(Sandbox::new());
    let sheet = |rows: &str| {
        jev.write("s.csv", format!("Subject,Description,Category{rows}"));
        label(&jev, "s.csv", &["-o", "done.csv"])
    };
    sheet("\na,b,\n").fails(2, "add --interactive");
    sheet("\na,b,Bug\nc,d,bug \n").fails(2, "every label for `Category` is `Bug`");
    sheet("\na,b,\"['x', 'y']\"\n").fails(2, "s.csv:2: a row takes one label");
    sheet(",Category_status\na,b,Bug,open\n").fails(2, "`Category_status` already");
    sheet(",Category_jev,Category_status\na,b,,Bug,ask Sales\n")
        .fails(2, "s.csv:2: `Category_status` holds `ask Sales`");
    sheet("\na,b,caf\u{e9}\nc,d,cafe\u{301}\n").fails(2, "every label");
    sheet("\na,b,1\nc,d,1.0\n").fails(2, "every label");
    label(&jev, "tickets.csv", &["--report", "done.xlsx"]).fails(2, "end the name in .html");
    label(&jev, "tickets.csv", &["-o", "done.ods"]).fails(2, "cannot write .ods");
    label(&jev, "tickets.csv", &["--precision", "1"]).fails(2, "no test can prove 1");
    label(&jev, "tickets.csv", &["--report", "tickets.csv"]).fails(2, "names a table");
    let columns =
        |text, label| jev.run(&["label", "tickets.csv", "--text", text, "--label", label]);
    columns("Subject,Category", "Category").fails(2, "would give the label away");
    columns("Subject", "Categry").fails(2, "no column `Categry`");
    assert!(!jev.path("done.csv").exists());
}

#[test]
fn jev_never_learns_from_answers_that_it_wrote() {
    let server = Server::answering();
    let jev = with_examples(Sandbox::asking(&server));
    jev.write("few.csv", "Subject,Description\na,Bug\nb,Login\n");
    jev.run(&["batch", "router.yaml", "few.csv", "-o", "out.csv"])
        .exits(0);
    jev.run(&["learn", "router.yaml", "out.csv", "--label", "choice"])
        .fails(2, "holds a model's answers");
    jev.run(&["batch", "router.yaml", "few.csv", "-o", "out.jsonl"])
        .exits(0);
    jev.run(&[
        "label",
        "out.jsonl",
        "--text",
        "input.Subject",
        "--label",
        "choice",
    ])
    .fails(2, "holds a model's answers");
    jev.write("done.csv", "t,c,c_jev,c_status\na,,x,sure\n");
    jev.run(&["label", "done.csv", "--text", "t", "--label", "c_jev"])
        .fails(2, "jev's own answers");
}

#[test]
fn a_missing_newer_or_damaged_file_says_what_to_run() {
    let jev = with_examples(Sandbox::new());
    ask(&jev, "x", &[]).fails(2, "jev learn router.yaml DATA");
    jev.write("router.learned.json", r#"{"version": 4}"#);
    ask(&jev, "x", &[]).fails(2, "another version of jev");
    jev.write("router.learned.json", r#"{"version": 1, "#);
    ask(&jev, "x", &[]).fails(2, "is damaged");
}

#[test]
fn a_sheet_is_filled_in_corrected_and_refreshed() {
    let jev = with_stand_in(Sandbox::new());
    let rows = format!(
        "1,- refund me,=1+1,billing \n2,Slip,I was billed twice,Biling\n3,,,\n4,History,{OFF_TOPIC},\n"
    );
    let original = (example("tickets.csv") + &rows).replace(',', ";");
    jev.write(
        "tickets.csv",
        format!("\u{FEFF}{}", original.replace('"', "")).replace("; ", " "),
    );
    let first = label(
        &jev,
        "tickets.csv",
        &["-o", "done.csv", "--report", "r.html"],
    )
    .exits(0)
    .says("`Biling` (1 row) and `Billing` (16 rows)")
    .says("no answer for 1 row")
    .json();
    assert!(
        first["given"] == 62 && first["sure"].as_u64() > Some(30),
        "{first}"
    );
    assert!(jev.read("r.html").contains("<meter"));
    let done = jev.read("done.csv");
    let header = "\u{FEFF}Ticket;Subject;Description;Category;Category_jev;Category_probability;Category_status;Category_mark\n";
    assert!(done.starts_with(header), "{done}");
    assert!(done.contains("\n1;- refund me;'=1+1;billing ;Billing;;given;"));
    assert!(row_with(&done, &["Westphalia"]).contains(";unsure;"));

    let corrected = row_with(&done, &[";;Delivery;", ";sure"]);
    let edited = row_with(&done, &[";;Login;", ";sure"]);
    let changed = done
        .replace(
            corrected,
            &corrected.replace(";;Delivery;", ";Bug;Delivery;"),
        )
        .replace(edited, &edited.replace(";;Login;", ";;Bug;"));
    jev.write("done.csv", changed);
    // The second time, the edit must be known by its cells alone.
    for _ in 0..2 {
        let again = label(&jev, "done.csv", &["-o", "done.csv"])
            .exits(0)
            .says("`Category_jev` was edited in 1 row")
            .json();
        let figures = ["embedded", "learned_from", "measured_on"].map(|name| &again[name]);
        assert_eq!(figures, [0, 63, 62]);
        let done = jev.read("done.csv");
        assert!(done.starts_with(header));
        assert!(row_with(&done, &[&corrected[..5]]).contains(";Bug;Bug;;given;"));
        assert!(row_with(&done, &[&edited[..5]]).contains(";;Bug;;unsure;"));
    }
}

#[test]
fn an_edit_is_told_from_an_answer_when_the_text_or_the_probability_changes() {
    let jev = with_stand_in(Sandbox::new());
    let flags = ["--label", "Category", "--judge", "never", "-o", "done.csv"];
    jev.run(&[&["label", "tickets.csv", "--text", "Subject"], &flags[..]].concat())
        .exits(0);
    let edit_one = |sheet: String| {
        let row = row_with(&sheet, &[",,Login,"]);
        sheet.replace(row, &row.replace(",,Login,", ",,Bug,"))
    };
    let edits = || {
        let summary = label(&jev, "done.csv", &["-o", "done.csv"]).exits(0).json();
        summary["edits"].as_array().unwrap().len()
    };
    jev.write("done.csv", edit_one(jev.read("done.csv")));
    assert_eq!(edits(), 1);

    let decimals = regex::Regex::new(r",0\.(\d\d)\d*,").unwrap();
    let in_percent = decimals
        .replace_all(&jev.read("done.csv"), ",$1%,")
        .into_owned();
    jev.write("done.csv", edit_one(in_percent));
    assert_eq!(edits(), 2);
}

#[test]
fn a_rerun_harms_neither_an_old_encoding_nor_a_page_of_ones_own() {
    let jev = with_stand_in(Sandbox::new());
    let sheet = example("tickets.csv").replace(",Billing", ",Gebühr");
    jev.write("old.csv", encoding_rs::WINDOWS_1252.encode(&sheet).0)
        .write("r.html", "mine");
    let flags = [
        "--encoding",
        "latin1",
        "-o",
        "done.csv",
        "--report",
        "r.html",
    ];
    label(&jev, "old.csv", &flags)
        .exits(0)
        .says("r.edited.html");
    let first = jev.read("done.csv");
    label(&jev, "done.csv", &flags).exits(0);
    assert!(first.contains(",Gebühr,Gebühr,"));
    assert_eq!(jev.read("done.csv"), first);
    assert_eq!(jev.read("r.edited.html"), "mine");
    assert!(!jev.path("r.edited-2.html").exists());
}

#[test]
#[ignore = "needs the encoder's files in JEV_MODEL_DIR"]
fn unlabelled_rows_help_in_any_order_and_are_read_once() {
    let jev = with_model(Sandbox::new());
    let sheet = example("tickets.csv");
    let (header, rows) = sheet.split_once('\n').unwrap();
    let mut rows: Vec<_> = rows.lines().collect();
    for row in rows.iter_mut().step_by(2) {
        *row = row.trim_end_matches(char::is_alphabetic);
    }
    let answers = |rows: &[&str], output: &str| {
        jev.write("half.csv", format!("{header}\n{}\n", rows.join("\n")));
        let flags = ["--judge", "never", "--no-cache", "-o", output];
        let summary = label(&jev, "half.csv", &flags).exits(0).json();
        assert!(summary["signals"]["crowd"].is_number(), "{summary}");
        let names = summary["categories"].as_array().unwrap().len();
        assert_eq!(summary["embedded"], rows.len() + names);
        let mut lines: Vec<_> = jev.read(output).lines().map(String::from).collect();
        lines.sort();
        lines
    };
    let forwards = answers(&rows, "forwards.csv");
    rows.reverse();
    assert_eq!(forwards, answers(&rows, "backwards.csv"));
}

#[test]
fn suggested_rows_teach_but_do_not_measure() {
    let jev = with_stand_in(Sandbox::new());
    label(&jev, "tickets.csv", &["--next", "4", "-o", "done.xlsx"]).exits(0);
    let first = label(&jev, "tickets.csv", &["--next", "4", "-o", "done.csv"])
        .exits(0)
        .json();
    let mut rows: Vec<_> = jev.read("done.csv").lines().map(String::from).collect();
    for pick in first["next"].as_array().unwrap() {
        let (row, answer) = (
            &mut rows[pick["line"].as_u64().unwrap() as usize - 1],
            pick["answer"].as_str().unwrap(),
        );
        *row = row.replace(&format!(",,{answer},"), &format!(",{answer},{answer},"));
    }
    // What jev must remember is in the sheet, so another machine knows it too, run after run.
    let colleague = with_stand_in(Sandbox::new());
    colleague.write("done.csv", rows.join("\n"));
    for _ in 0..2 {
        let second = label(&colleague, "done.csv", &["-o", "done.csv"])
            .exits(0)
            .json();
        assert_eq!([&second["learned_from"], &second["measured_on"]], [64, 60]);
    }

    let from_workbook = label(&jev, "done.xlsx", &["-o", "-"]).exits(0);
    assert_eq!(from_workbook.stdout.matches(",given,").count(), 60);
    assert!(
        !from_workbook.stderr.contains("edited"),
        "{from_workbook:#?}"
    );
}

#[test]
fn too_few_distinct_labels_promise_nothing() {
    let jev = with_stand_in(Sandbox::new());
    let repeat =
        |n| format!("Refund,Order {n} was charged twice,Billing\nCrash,It crashed {n} times,Bug\n");
    let rows: String = (0..35).map(repeat).collect();
    jev.write(
        "s.csv",
        format!("Subject,Description,Category\n{rows}Refund,Charged twice,\n"),
    );
    let summary = label(&jev, "s.csv", &["--precision", "0.95", "--judge", "never"])
        .exits(0)
        .says("at least 59 labels with no mistake, and the test could use 2")
        .json();
    assert_eq!([&summary["sure"], &summary["unsure"]], [0, 1]);
}

#[test]
fn a_learned_file_is_repeatable_private_and_never_stale() {
    let jev = with_stand_in(Sandbox::new());
    jev.run(&LEARN).exits(0).says("wrote router.learned.json");
    let learned = jev.read("router.learned.json");
    assert!(!learned.contains("password") && learned.len() < 100_000);
    let tickets = example("tickets.csv");
    let mut rows: Vec<_> = tickets.lines().collect();
    rows[1..].reverse();
    jev.write("tickets.csv", rows.join("\n"))
        .run(&LEARN)
        .exits(0);
    assert_eq!(jev.read("router.learned.json"), learned);

    let gate = ["--gate", "choice == 'Delivery'"];
    let answer = ask(&jev, LATE_PARCEL, &gate).exits(0).json();
    assert!(answer["sure"] == true && answer["provider"] == "learned");
    assert_eq!(ask(&jev, OFF_TOPIC, &gate).exits(3).json()["sure"], false);
    let measured = jev
        .run(&[&["calibrate", "--learned"], &LEARN[1..]].concat())
        .exits(0)
        .says("learned from at least 100% of these texts")
        .json();
    assert_eq!(measured["sure"]["precision"], 1.0);

    let mut damaged: Value = serde_json::from_str(&learned).unwrap();
    damaged["questions"]["choice"]["meaning"]["weights"]["columns"] = 2.into();
    jev.write("router.learned.json", damaged.to_string());
    ask(&jev, LATE_PARCEL, &[]).fails(2, "is damaged");
    // The arrays keep their shape, so only the checksum can tell.
    jev.write("router.learned.json", learned.replace('Q', "R"));
    ask(&jev, LATE_PARCEL, &[]).fails(2, "does not match its checksum");
    jev.write("router.learned.json", &learned);
    jev.write(
        "router.yaml",
        example("router.yaml").replace("late,", "slow,"),
    );
    ask(&jev, LATE_PARCEL, &[]).fails(2, "is stale");
}

#[test]
fn only_what_is_unsure_is_escalated() {
    let server = Server::new(|seen| {
        if seen.body.contains("Mozart") {
            Response::new(400, "{}")
        } else {
            answer(seen)
        }
    });
    let jev = with_stand_in(Sandbox::asking(&server));
    jev.run(&LEARN).exits(0);
    let rows =
        format!("Subject,Description\nHi,{LATE_PARCEL}\nHi,{OFF_TOPIC}\nOpera,Mozart wrote it\n");
    jev.write("new.csv", rows);
    let records = jev
        .run(&["batch", "router.yaml", "new.csv", "--learned", "--escalate"])
        .exits(7)
        .json_lines();
    let providers = [&records[0]["provider"], &records[1]["provider"]];
    assert_eq!(providers, ["learned", "typesafe"]);
    assert!(records[2]["error"].is_object() && records[2]["choice"].is_null());
    assert_eq!(server.count(), 2);

    let table = jev.run(&[
        "batch",
        "router.yaml",
        "new.csv",
        "--learned",
        "--format",
        "table",
    ]);
    let is_marked = |row: &str| row.contains("(unsure)");
    let marks: Vec<_> = table.stdout.lines().skip(1).map(is_marked).collect();
    assert_eq!(marks, [false, true, true]);
    let unsure = jev
        .shell("jev batch router.yaml new.csv --learned --only unsure")
        .exits(0);
    assert_eq!(unsure.json_lines().len(), 2);
}

#[test]
fn every_kind_of_question_is_learned_and_an_option_needs_no_label() {
    let jev = with_stand_in(Sandbox::new());
    let file = "questions:
  team: {type: choice, instructions: Team?, options: {Billing: null, Login: null, Delivery: null, Bug: null, Jobs: Applying to work for us}}
  money: {type: noul, instructions: Is this about money?}
  technical: {type: score, instructions: How technical?, levels: [Not at all, Somewhat, Very]}
state: {policy: { $bind: policy }, text: { $bind: Description }}
";
    let mut rows = String::from("Ticket,Subject,Description,Category,money,level\n");
    for row in example("tickets.csv").lines().skip(1) {
        rows += &match row.rsplit(',').next().unwrap() {
            "" => continue,
            "Billing" => format!("{row},yes,0\n"),
            "Delivery" => format!("{row},no,0\n"),
            "Login" => format!("{row},no,1\n"),
            _ => format!("{row},no,Very\n"),
        };
    }
    jev.write("q.yaml", file).write("data.csv", rows);
    let learn = "jev learn q.yaml data.csv --judge never --bind policy=Kind --label team=Category";
    jev.shell(learn)
        .fails(2, "no --label for `money`, `technical`");
    jev.shell(&format!(
        "{learn} --label money=money --label technical=level"
    ))
    .exits(0)
    .says("no record is labelled `Jobs`")
    .says("No `yes` answer is sure");
    let ask = |policy: &str, text: &str| {
        jev.shell(&format!(
            "jev ask q.yaml --learned --bind policy={policy} --bind 'Description={text}'"
        ))
    };
    let answers = ask("Kind", "The app crashes with an error").json()["answers"].take();
    assert!(answers["team"]["choice"] == "Bug" && answers["money"]["noul"].as_f64() < Some(0.5));
    assert!(
        answers["technical"]["score"].as_f64() > Some(1.5),
        "{answers}"
    );
    let team = ask("Kind", "I would like to apply for a job").json()["answers"]["team"].take();
    assert!(team["choice"] == "Jobs" && team["sure"] == false, "{team}");
    ask("Strict", "Refund me").fails(2, "another value of `policy`");
}

#[test]
#[ignore = "needs the encoder's and the judge's files in JEV_MODEL_DIR"]
fn the_judge_can_be_one_of_the_signals() {
    let jev = with_model(Sandbox::new());
    let rows = "Subject,Description,Category\nRefund,I want my money back,Billing\nCrash,It will not start,Bug\n";
    jev.write("tickets.csv", rows);
    let learned = jev.run(&[&LEARN[..], &["--judge", "always"]].concat());
    let signals = learned.exits(0).json()["questions"]["choice"]["signals"].take();
    assert!(signals["judge"].as_f64() > Some(0.0), "{signals}");
    let answer = ask(&jev, "You charged my card twice", &[]).exits(0).json();
    assert!(answer["choice"] == "Billing" && answer["sure"] == false);
}

#[test]
fn labelling_in_place_keeps_what_is_not_carried_over() {
    let jev = with_stand_in(Sandbox::new());
    let titled = format!("Tickets of May,,,\n{}", example("tickets.csv"));
    jev.write("s.csv", &titled);
    label(&jev, "s.csv", &["-o", "s.csv"]).exits(0);
    assert_eq!(jev.read("s.edited.csv"), titled);
    label(&jev, "s.csv", &["-o", "s.csv"]).exits(0);
    assert!(!jev.path("s.edited-2.csv").exists());
}

#[test]
fn a_correction_survives_another_machine() {
    let jev = with_stand_in(Sandbox::new());
    label(&jev, "tickets.csv", &["-o", "done.csv"]).exits(0);
    let done = jev.read("done.csv");
    let row = row_with(&done, &[",,Login,"]);
    let corrected = row.replace(",,Login,", ",,Bug,");
    let colleague = with_stand_in(Sandbox::new());
    colleague.write("done.csv", done.replace(row, &corrected));
    label(&colleague, "done.csv", &["-o", "done.csv"]).exits(0);
    assert!(row_with(&colleague.read("done.csv"), &[&row[..5]]).contains(",,Bug,"));
}

#[test]
fn a_stored_embedding_that_has_changed_is_made_again() {
    let jev = with_stand_in(Sandbox::new());
    let embedded = || label(&jev, "tickets.csv", &[]).exits(0).json()["embedded"].take();
    let first = embedded();
    assert_eq!(embedded(), 0);
    let store = rusqlite::Connection::open(jev.path("../home/jev/cache/embeddings.sqlite"));
    let scramble = "UPDATE vectors SET numbers = randomblob(length(numbers))";
    store.unwrap().execute(scramble, []).unwrap();
    assert_eq!(embedded(), first);
}
