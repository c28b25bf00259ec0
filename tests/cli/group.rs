//! `jev group`. The ignored tests find the encoder through `JEV_MODEL_DIR`.

use crate::support::*;
use serde_json::{Value, json};
use std::io::Write;

const TICKETS: &str = "\
id,Body
1,My parcel has not arrived yet
2,I forgot my password and cannot sign in
3,Please refund the money you charged me twice
4,The package is late; when will it be delivered?
5,How do I reset my password?
6,I was billed two times and want a refund
7,Where is my delivery? The parcel is a week late
8,The password reset link does not let me log in
9,
10,Tracking says my package was shipped but it never came
11,How can I reset my password?
12,Refund the duplicate charge on my card
13,My parcel still hasn't been delivered
";

/// Lines from three templates, in the proportions 3:2:1.
fn log(lines: usize) -> String {
    let line = |n: usize| {
        let event = match n % 6 {
            0..3 => format!("INFO request {:08x} served in {}ms", n * 7919, n % 50),
            3..5 => format!("WARN slow query on 10.0.{}.7:5432", n % 250),
            _ => format!("ERROR payment {n} declined"),
        };
        format!("2026-01-05T10:{:02}:{:02}Z {event}\n", n / 60 % 60, n % 60)
    };
    (0..lines).map(line).collect()
}

fn of_groups(output: &Output, name: &str) -> Value {
    let summary = output.json();
    let groups = summary["groups"].as_array().unwrap().iter();
    groups.map(|group| group[name].clone()).collect()
}

#[test]
fn a_log_falls_into_its_patterns_with_no_model() {
    let jev = Sandbox::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(log(600).as_bytes()).unwrap();
    jev.write("app.log.gz", packed.finish().unwrap());
    let output = jev.run(&["group", "app.log.gz", "--offline"]).exits(0);
    assert_eq!(of_groups(&output, "count"), json!([100, 200, 300]));
    assert_eq!(
        output.json()["groups"][0],
        json!({
            "group": "error_payment_declined", "number": 1,
            "count": 100,
            "words": ["error", "payment", "declined"],
            "typical": {"file": "app.log.gz", "line": 6, "text": "2026-01-05T10:00:05Z ERROR payment 5 declined"},
            "pattern": "<*> ERROR payment <*> declined",
            "severity": "error",
            "first_time": "2026-01-05T10:00:05Z",
            "last_time": "2026-01-05T10:09:59Z",
        })
    );
    let piped = jev.pipe(log(600), &["group", "--offline"]);
    assert_eq!(of_groups(&piped, "pattern"), of_groups(&output, "pattern"));
}

#[test]
fn the_summary_is_a_table_or_csv() {
    let jev = Sandbox::new().with("COLUMNS", "50");
    assert_eq!(
        jev.pipe(log(6), &["group", "--format", "table", "--top", "2"])
            .stdout,
        "\
#1  1  error  ··········█·  ERROR payment <*> declined
       2026-01-05T10:00:05Z ERROR payment 5 declined
#2  2  warning  ······█·█···  WARN slow query on <*>
6 records in 3 patterns; 2 shown, and --top 3 shows all
"
    );
    let csv = jev.pipe("=sum(1)\n=sum(2)\n", &["group", "--format", "csv"]);
    assert_eq!(
        csv.stdout,
        "group,count,words,typical\nsum,2,sum,'=sum(1)\n"
    );
    let escaped = jev.pipe(
        "\x1b[2Jgone 1\n",
        &["group", "--by-pattern", "--format", "table"],
    );
    assert!(!escaped.exits(0).stdout.contains('\x1b'));
}

#[test]
fn a_log_stays_in_patterns_however_many_and_severities_never_meet() {
    let word = |n: usize| {
        format!(
            "{}x{}",
            char::from(b'g' + (n / 10) as u8),
            char::from(b'g' + (n % 10) as u8)
        )
    };
    let mut lines: String = (0..80)
        .map(|n| format!("10:00:00 INFO {0} met {0}\n", word(n)))
        .collect();
    for level in ["DEBUG", "INFO", "WARN", "ERROR", "FATAL"] {
        lines += &format!("10:00:01 {level} the disk is slow\n");
    }
    let output = Sandbox::new()
        .pipe(&lines, &["group", "--offline"])
        .exits(0);
    let severities = of_groups(&output, "severity");
    assert_eq!(severities.as_array().unwrap().len(), 85);
    assert_eq!(
        [&severities[0], &severities[1], &severities[84]],
        ["fatal", "error", "debug"]
    );

    let jev = Sandbox::new();
    jev.write(
        "a.jsonl",
        "{\"level\":\"info\",\"msg\":\"slow\"}\n{\"level\":\"error\",\"msg\":\"slow\"}\n",
    );
    for flags in [&[][..], &["--text", "msg", "--by-pattern"]] {
        let output = jev.run(&[&["group", "a.jsonl"], flags].concat());
        assert_eq!(of_groups(&output, "severity"), json!(["error", "info"]));
    }
}

#[test]
fn show_prints_one_groups_lines_from_a_file_or_a_pipe() {
    let jev = Sandbox::new();
    jev.write("app.log", log(12));
    let expected = "2026-01-05T10:00:05Z ERROR payment 5 declined\n2026-01-05T10:00:11Z ERROR payment 11 declined\n";
    let show = ["--show", "error_payment_declined"];
    assert_eq!(
        jev.run(&[&["group", "app.log"], &show[..]].concat()).stdout,
        expected
    );
    assert_eq!(
        jev.pipe(log(12), &[&["group"], &show[..]].concat()).stdout,
        expected
    );
    jev.run(&["group", "app.log", "--show", "error_payment_decline"])
        .fails(2, "did you mean");
}

#[test]
fn since_shows_what_is_new_or_much_more_frequent() {
    let jev = Sandbox::new();
    let flood = "2026-01-05T10:00:00Z WARN slow query on 10.0.0.1:5432\n".repeat(5000);
    jev.write("before.log", log(120));
    jev.write("longer.log", log(1200));
    jev.write(
        "now.log",
        log(1200) + &flood + "2026-01-05T10:00:00Z INFO switched to the replica\n",
    );
    let since = |name| jev.run(&["group", name, "--since", "before.log"]).exits(0);
    assert_eq!(of_groups(&since("longer.log"), "count"), json!([]));
    assert_eq!(of_groups(&since("now.log"), "count"), json!([5400, 1]));
    assert_eq!(of_groups(&since("now.log"), "earlier"), json!([40, 0]));
    jev.run(&["group", "now.log", "--since", "gone.log"])
        .fails(2, "gone.log");
}

#[test]
fn records_of_several_files_name_their_file_and_keep_every_cell() {
    let jev = Sandbox::new();
    jev.write("a.csv", "id,text\n1,same\n2,Same\n")
        .write("b.csv", "text,note\nsame,kept\n");
    let flags = [
        "--duplicates",
        "--similarity",
        "1",
        "--each",
        "--format",
        "csv",
        "--offline",
    ];
    let output = jev.run(&[&["group", "a.csv", "b.csv"], &flags[..]].concat());
    assert_eq!(
        output.exits(0).stdout,
        "id,text,note,group,file\n1,same,,same,a.csv\n,same,kept,same,b.csv\n"
    );

    jev.write("c.csv", "id,text\n1,up\n2,down, and out\n3,up\n");
    let output = jev.run(&[
        "group",
        "c.csv",
        "--by-pattern",
        "--each",
        "--format",
        "csv",
    ]);
    assert!(output.exits(7).stdout.contains("2,down, and out,"));
}

#[test]
fn text_that_the_encoder_cannot_read_is_refused_before_any_download() {
    let jev = Sandbox::new();
    jev.write(
        "t.csv",
        "text,label\nลืมรหัสผ่าน,a\nเข้าสู่ระบบไม่ได้,a\nขอเงินคืน,b\nถูกเก็บเงินสองครั้ง,b\nของยังไม่มา,\n",
    );
    for command in [
        "group",
        "group --duplicates",
        "label --label label --output o.csv",
    ] {
        let arguments: Vec<_> = command
            .split(' ')
            .chain(["t.csv", "--text", "text", "--offline"])
            .collect();
        jev.run(&arguments).fails(2, "--encoder multilingual");
    }
}

#[test]
fn every_record_comes_back_with_its_group() {
    let jev = Sandbox::new();
    jev.write(
        "in.csv",
        "group;Body\na;disk 1 full\nb;\nc;disk 2 full\nd;fan, off\n",
    );
    let command = ["group", "in.csv", "--text", "body", "--by-pattern"];
    let with = |more: &[&str]| jev.run(&[&command, more].concat()).exits(0);
    assert_eq!(
        with(&["--each"]).says("1 record with no text").json_lines(),
        [
            json!({"input_group": "a", "Body": "disk 1 full", "group": "disk_full"}),
            json!({"input_group": "b", "Body": "", "group": null}),
            json!({"input_group": "c", "Body": "disk 2 full", "group": "disk_full"}),
            json!({"input_group": "d", "Body": "fan, off", "group": "fan_off"}),
        ]
    );
    assert_eq!(
        of_groups(&with(&["--output", "out.csv"]), "count"),
        json!([2, 1])
    );
    assert_eq!(
        jev.read("out.csv"),
        "input_group;Body;group\na;disk 1 full;disk_full\nb;;\nc;disk 2 full;disk_full\nd;\"fan, off\";fan_off\n"
    );
    for name in ["out.xlsx", "out.jsonl"] {
        with(&["--output", name]);
        let again = jev.run(&["group", name, "--text", "group", "--by-pattern"]);
        assert_eq!(again.json()["groups"][0]["typical"]["text"], "disk_full");
    }
    let lines = jev.pipe("job 1\njob 2\n", &["group", "--each", "--format", "csv"]);
    assert_eq!(lines.stdout, "text,group\njob 1,job\njob 2,job\n");
    let dashed = jev.pipe("- job 1\n", &["group", "--each", "--format", "csv"]);
    assert_eq!(dashed.stdout, "text,group\n- job 1,job\n");
}

#[test]
fn a_record_that_cannot_be_read_is_counted_and_gives_exit_7() {
    let input = "{\"m\":\"up 1\"}\n{broken\n{\"m\":\"up 2\"}\n";
    let output = Sandbox::new().pipe(input, &["group", "--text", "m", "--by-pattern"]);
    let summary = output.exits(7).says("stdin:2").json();
    assert_eq!([&summary["records"], &summary["unreadable"]], [3, 1]);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let jev = Sandbox::new();
    jev.write("t.csv", TICKETS).write("empty.txt", "\n");
    for (arguments, message) in [
        ("t.csv", "name the one to group with --text"),
        ("t.csv --text Bdy", "--text Body"),
        ("empty.txt", "no text to group"),
        ("t.csv --text Body --groups 0", "--groups"),
        ("t.csv --text Body --groups 2 --duplicates", "--duplicates"),
        ("t.csv --text Body --similarity 0.8", "--duplicates"),
        ("t.csv --text Body --by-pattern --groups 2", "--by-pattern"),
        ("t.csv --text Body --output t.csv", "also an input"),
        ("t.csv --text Body --output t.pdf", "cannot write .pdf"),
    ] {
        let arguments: Vec<_> = ["group"].into_iter().chain(arguments.split(' ')).collect();
        jev.run(&arguments).fails(2, message);
    }
    // Prose is never grouped by pattern for want of the model.
    let output = jev.run(&["group", "t.csv", "--text", "Body", "--offline"]);
    assert!(
        output.code != Some(0) && output.stdout.is_empty(),
        "{output:?}"
    );
}

#[cfg(feature = "local")]
mod by_meaning {
    use super::*;

    fn with_tickets() -> Sandbox {
        let models = std::path::absolute(std::env::var("JEV_MODEL_DIR").unwrap()).unwrap();
        let jev = Sandbox::new().with("JEV_MODEL_DIR", models.to_str().unwrap());
        jev.write("t.csv", TICKETS);
        jev
    }

    /// The ids in each group, in the order of their first.
    fn ids(jev: &Sandbox, flags: &[&str]) -> Vec<String> {
        let output = jev.run(&[&["group", "t.csv", "--text", "Body", "--each"], flags].concat());
        let mut groups: Vec<(Value, String)> = Vec::new();
        for record in output.exits(0).json_lines() {
            let id = record["id"].as_str().unwrap();
            match groups.iter_mut().find(|(name, _)| *name == record["group"]) {
                Some((_, ids)) => *ids += &format!(" {id}"),
                None => groups.push((record["group"].clone(), id.to_owned())),
            }
        }
        groups.into_iter().map(|(_, ids)| ids).collect()
    }

    #[test]
    fn texts_that_share_their_words_are_grouped_by_the_stand_in() {
        let jev = Sandbox::new().with("JEV_TEST_TOPICS", "parcel, password");
        jev.write("t.csv", "id,Body\n1,late parcel\n2,reset password\n3,parcel very late\n4,password reset link\n5,Parcel: late!\n");
        assert_eq!(ids(&jev, &[]), ["1 3 5", "2 4"]);
        assert_eq!(
            ids(&jev, &["--duplicates", "--similarity", "0.99"]),
            ["1 5"]
        );
    }

    #[test]
    fn markup_and_footers_do_not_decide_the_groups() {
        let jev = Sandbox::new().with("JEV_TEST_TOPICS", "parcel, password");
        let footers = [
            "This message is meant only for its addressee and may be privileged in law.",
            "<p style='font-family:serif'>Think of the forests before printing any electronic correspondence.</p>",
        ];
        let ends = ["late", "lost", "wrong", "odd", "gone", "slow"];
        let row = |n: usize| {
            format!(
                "{n},{} {}. {}\n",
                ["parcel", "password"][n / 6],
                ends[n % 6],
                footers[n % 2]
            )
        };
        jev.write(
            "t.csv",
            format!("id,Body\n{}", (0..12).map(row).collect::<String>()),
        );
        assert_eq!(
            ids(&jev, &["--groups", "2"]),
            ["0 1 2 3 4 5", "6 7 8 9 10 11"]
        );
    }

    #[test]
    fn a_group_of_many_topics_is_marked_mixed() {
        let jev = Sandbox::new().with(
            "JEV_TEST_TOPICS",
            "parcel, password, invoice, refund, crash",
        );
        jev.write("alike.csv", "Body\nlate parcel\nlost parcel\nwet parcel\n");
        let alike = jev
            .run(&["group", "alike.csv", "--text", "Body", "--groups", "1"])
            .json();
        assert_eq!(alike["groups"][0]["mixed"], false);

        jev.write(
            "t.csv",
            "Body\nlate parcel\nnew password\nodd invoice\nno refund\nbig crash\n",
        );
        let whole = jev
            .run(&["group", "t.csv", "--text", "Body", "--groups", "1"])
            .json();
        assert_eq!(whole["groups"][0]["mixed"], true);
        assert_eq!(whole["groups"][0]["examples"].as_array().unwrap().len(), 3);
    }

    #[test]
    fn texts_that_differ_in_a_fact_are_not_duplicates() {
        // To this stand-in, all that speak of a box are nearly the same.
        let jev = Sandbox::new().with("JEV_TEST_TOPICS", "box");
        let duplicates = |one: &str, other: &str| {
            let boxes = "box ".repeat(9);
            jev.write(
                "t.csv",
                format!("id,Body\n1,{boxes}{one}\n2,{boxes}{other}\n"),
            );
            ids(&jev, &["--duplicates"]).len()
        };
        assert_eq!(
            duplicates("Please resend the invoice", "resend invoise please!"),
            1
        );
        for (one, other) in [
            ("weighs 4 kg", "weighs 40 kg"),
            ("costs -9", "costs 9"),
            ("do resend", "don't resend"),
            ("to a@example.com", "to b@example.com"),
            ("from Oslo to Rome", "from Rome to Oslo"),
            ("in red", "in blue"),
            ("👍", "👎"),
        ] {
            assert_eq!(duplicates(one, other), 0, "{one}");
        }
    }

    #[test]
    #[ignore = "needs the encoder's files in JEV_MODEL_DIR"]
    fn tickets_fall_into_their_topics_alike_on_every_run() {
        let jev = with_tickets();
        assert_eq!(ids(&jev, &[]), ["1 4 7 10 13", "2 5 8 11", "3 6 12", "9"]);
        assert_eq!(ids(&jev, &["--groups", "2"]).len(), 3);
        let stored = jev.run(&["group", "t.csv", "--text", "Body"]);
        let fresh = jev.run(&["group", "t.csv", "--text", "Body", "--no-cache"]);
        assert_eq!(stored.stdout, fresh.stdout);
        assert_eq!(stored.json()["groups"][1]["words"][0], "password");
        jev.run(&["group", "t.csv", "--text", "Body", "--groups", "50"])
            .says("only 12 groups");
    }

    #[test]
    #[ignore = "needs the encoder's files in JEV_MODEL_DIR"]
    fn duplicates_are_only_what_says_the_same() {
        let jev = with_tickets();
        assert_eq!(
            ids(&jev, &["--duplicates", "--similarity", "0.95"]),
            ["5 11"]
        );
        assert!(ids(&jev, &["--duplicates", "--similarity", "1"]).is_empty());
    }
}

#[test]
fn each_format_is_grouped_by_its_message() {
    let trace = "java.lang.IllegalStateException: no\n\tat a.B.c(B.java:1)\nCaused by: java.net.ConnectException: refused\n\t... 2 more";
    for (line, pattern, severity) in [
        (r#"{"__REALTIME_TIMESTAMP":"1798860144000000","PRIORITY":"3","MESSAGE":"job N died"}"#.to_owned(), "job <*> died", "error"),
        (r#"{"log":"level=warn msg=\"job N is late\"\n","stream":"stdout","time":"2026-01-05T10:00:01Z"}"#.into(), "job <*> is late", "warning"),
        ("Jan  5 10:00:01 web app[7]: ERROR job N died".into(), "ERROR job <*> died", "error"),
        (r#"::1 - - [05/Jan/2026:10:00:01 +0000] "GET /v1/cart/N?a=b HTTP/1.1" 502 9 "-" "Browser N""#.into(), "GET /v1/cart/<*> 502", "error"),
        (format!("10:00:01 ERROR job N died\n{trace}"), "<*> ERROR job <*> died | java.net.ConnectException", "error"),
    ] {
        let log = [" 1", " 2"].map(|id| line.replace(" N", id).replace("/N", &id.replace(' ', "/")) + "\n").concat();
        let jev = Sandbox::new();
        let output = jev.pipe(&log, &["group"]).exits(0);
        assert_eq!(["pattern", "severity", "count"].map(|name| of_groups(&output, name)), [json!([pattern]), json!([severity]), json!([2])]);
        assert_eq!(jev.pipe(&log, &["group", "--show", "1"]).stdout, log);
    }
}

#[test]
fn the_end_of_a_log_is_compared_with_what_came_before() {
    let second = |n: usize| {
        let (time, is_late) = (
            format!("2026-01-05T10:{:02}:{:02}Z", n / 60, n % 60),
            n >= 900,
        );
        let mut lines = format!(
            "{time} INFO served status={} took={}ms\n",
            if is_late { 429 } else { 200 },
            if is_late { 900 } else { 10 }
        );
        lines += &format!("{time} INFO heartbeat\n")
            .repeat(usize::from(!is_late && n.is_multiple_of(10)));
        lines += &format!("{time} ERROR no connection\n")
            .repeat(usize::from(is_late || n.is_multiple_of(100)));
        lines + &format!("{time} INFO tick\n")
    };
    let jev = Sandbox::new();
    jev.write("app.out", (0..1200).map(second).collect::<String>());
    let output = jev
        .run(&["group", "app.out", "--since", "5m", "--fail-on", "error"])
        .exits(1);
    let value = json!({"kind": "new_value", "place": "status", "value": "429", "count": 300});
    assert_eq!(
        of_groups(&output, "changes"),
        json!([[{"kind": "grew", "times": 100.0}], [value, {"kind": "slower", "times": 90.5}], [{"kind": "stopped"}]])
    );
    let steady = jev
        .pipe(
            (0..900).map(second).collect::<String>(),
            &["group", "--since", "5m", "--fail-on", "info"],
        )
        .exits(0);
    assert_eq!(of_groups(&steady, "count"), json!([]));
    jev.run(&["group", "app.out", "--by", "status"])
        .prints("status=429");
    jev.run(&["group", "app.out", "--by", "route"])
        .fails(2, "no record has a field `route`");
    jev.run(&["group", "app.out", "--since", "2h"])
        .fails(2, "nothing earlier to compare");
}

/// The kinds of change that are listed for the log, whose lines come once a minute from 23:00 and run past midnight.
fn changes_in_last_hour(date: [&str; 2], line: impl Fn(usize, bool) -> String) -> Vec<Value> {
    let dated = |n: usize| {
        let (day, hour) = if n < 60 {
            (date[0], "23")
        } else {
            (date[1], "00")
        };
        let time = format!("{day}{hour}:{:02}:00", n % 60);
        format!("{time} INFO tick\n{time} {}\n", line(n, n >= 60))
    };
    let log: String = (0..120).map(dated).collect();
    let groups = Sandbox::new()
        .pipe(log, &["group", "--since", "1h"])
        .exits(0);
    let changes = of_groups(&groups, "changes");
    let changes = changes.as_array().unwrap().iter();
    changes.map(|changes| changes[0]["kind"].clone()).collect()
}

#[test]
fn changes_are_found_across_midnight_and_the_end_of_a_year() {
    for date in [["", ""], ["Dec 31 ", "Jan  1 "]] {
        let slower = |n, is_late| {
            format!(
                "INFO job {n} done in {} seconds",
                if is_late { 90 } else { 9 }
            )
        };
        assert_eq!(changes_in_last_hour(date, slower), ["slower"]);
        let other_value =
            |n, is_late| format!("INFO job {n} left with {}", if is_late { 137 } else { 0 });
        assert_eq!(changes_in_last_hour(date, other_value), ["new_value"]);
        let stopped = |n, is_late| {
            if is_late {
                String::from("INFO tick")
            } else {
                format!("INFO job {n} ran")
            }
        };
        assert_eq!(changes_in_last_hour(date, stopped), ["stopped"]);
        assert!(changes_in_last_hour(date, |n, _| format!("INFO job {n} ran")).is_empty());
    }
}

#[test]
fn every_name_after_since_is_an_earlier_log() {
    let jev = Sandbox::new();
    jev.write("a.log", "ERROR disk full\n");
    jev.write("b.log", "ERROR no route\nERROR gone since\n");
    jev.write(
        "now.log",
        "ERROR disk full\nERROR no route\nERROR out of memory\n",
    );
    let listed =
        |arguments: &[&str]| of_groups(&jev.run(&[&["group"], arguments].concat()), "count");
    assert_eq!(
        listed(&["now.log", "--since", "a.log", "b.log"]),
        json!([1])
    );
    assert_eq!(
        listed(&["--since", "a.log", "b.log", "now.log"]),
        json!([2, 1, 1])
    );
}

#[test]
fn a_trace_that_docker_wrapped_line_by_line_is_one_record() {
    let lines = [
        "2026-01-05 10:00:00 ERROR payment failed",
        "java.lang.IllegalStateException: no card",
        "\tat shop.Pay.run(Pay.java:7)",
        "Caused by: java.io.IOException: reset",
        "2026-01-05 10:00:01 INFO sent 7 bytes (1 KB)",
        "2026-01-05 10:00:02 INFO sent 7 bytes",
    ];
    let wrapped = |line| json!({"log": format!("{line}\n"), "stream": "stderr", "time": "2026-01-05T10:00:00Z"});
    let log = lines.map(|line| format!("{}\n", wrapped(line))).concat();
    let output = Sandbox::new().pipe(log, &["group"]).exits(0);
    assert_eq!(of_groups(&output, "count"), json!([1, 2]));
    assert_eq!(of_groups(&output, "cause")[0], "java.io.IOException: reset");
}

#[test]
fn a_request_that_is_no_http_keeps_its_status_and_a_clock_time_is_no_file() {
    let jev = Sandbox::new();
    jev.write(
        "access.log",
        r#"10.0.0.1 - - [05/Jan/2026:10:00:05 +0000] "\x16\x03" 400 0 "-" "-""#,
    );
    let output = jev.run(&["group", "access.log", "--by", "status"]);
    assert_eq!(of_groups(&output, "pattern"), json!(["status=400"]));
    jev.run(&["group", "access.log", "--since", "10:30"])
        .fails(2, "neither a file nor a length of time");
}

#[test]
fn clock_times_are_followed_across_files_over_days_and_newest_first() {
    let lines = |minutes: std::ops::Range<usize>, last: usize| -> Vec<String> {
        let event = |minute| {
            if minute == last {
                "ERROR disk full"
            } else {
                "INFO tick"
            }
        };
        minutes
            .map(|minute| {
                format!(
                    "{:02}:{:02}:00 {}\n",
                    minute / 60 % 24,
                    minute % 60,
                    event(minute)
                )
            })
            .collect()
    };
    let jev = Sandbox::new();
    jev.write("a.log", lines(1320..1440, 0).concat());
    jev.write("b.log", lines(1440..1500, 1499).concat());
    jev.write("days.log", lines(0..50_000, 49_999).concat());
    jev.write(
        "reversed.log",
        lines(600..1000, 999).into_iter().rev().collect::<String>(),
    );
    for logs in [&["a.log", "b.log"][..], &["days.log"], &["reversed.log"]] {
        let output =
            jev.run(&[&["group"], logs, &["--since", "15m", "--fail-on", "error"]].concat());
        assert_eq!(output.exits(1).json()["records"], 15, "{logs:?}");
    }
}

#[test]
fn a_quoted_name_is_no_request_and_a_comparison_is_part_of_a_pattern() {
    let log =
        "ERROR [main] \"payments database\" 400 refused\nWARN balance < 0\nWARN balance > 100\n";
    let output = Sandbox::new().pipe(log, &["group", "--by-pattern"]);
    assert_eq!(
        of_groups(&output, "severity"),
        json!(["error", "warning", "warning"])
    );
}
