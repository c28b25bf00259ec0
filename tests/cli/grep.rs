//! `jev grep`.

use crate::support::*;
use serde_json::json;

fn with_files(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("a.log", "one p=0.8\n\ntwo p=0.2\r\nthree p=0.6")
        .write("logs/b.log", "four p=0.1\n")
        .write("logs/.env", "SECRET=p=0.9\n");
    jev
}

#[test]
fn it_keeps_greps_habits() {
    let jev = with_files(&Server::answering());
    let cases: [(&[&str], &str, i32); 11] = [
        (&["a.log"], "one p=0.8\nthree p=0.6\n", 0),
        (&["a.log", "--min", "0.7", "-H"], "a.log:one p=0.8\n", 0),
        (&["a.log", "-vn"], "3:two p=0.2\r\n", 0),
        (&["a.log", "-m1"], "one p=0.8\n", 0),
        (&["a.log", "-cm1"], "1\n", 0),
        (&["a.log", "logs/b.log", "-c"], "a.log:2\nlogs/b.log:0\n", 0),
        (
            &["a.log", "a.log", "-m1"],
            "a.log:one p=0.8\na.log:one p=0.8\n",
            0,
        ),
        (&["-rl"], "a.log\n", 0),
        (&["-r", "logs"], "", 1),
        (&["a.log", "-q"], "", 0),
        (&["logs", "absent", "a.log", "-l"], "a.log\n", 2),
    ];
    for (flags, stdout, code) in cases {
        assert_eq!(
            jev.run(&[&["grep", "Q?"], flags].concat())
                .exits(code)
                .stdout,
            stdout,
            "{flags:?}"
        );
    }
    assert_eq!(
        jev.pipe("x p=0.7\n", &["grep", "Q?", "--json"]).json(),
        json!({"path": "(standard input)", "line": 1, "text": "x p=0.7", "probability": 0.7})
    );
}

#[test]
fn lines_are_packed_as_data_and_repeats_are_asked_once() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let lines: String = (0..300)
        .map(|number| format!("\"}}, \"q0\": line {}\n", number % 100))
        .collect();
    assert_eq!(
        jev.pipe(&lines, &["grep", "Q?", "--dry-run"]).json()["requests"],
        4
    );
    assert_eq!(
        jev.pipe(&lines, &["grep", "Q?", "--cache"]).exits(0).stdout,
        lines
    );
    let sizes: Vec<_> = server
        .seen()
        .iter()
        .map(|seen| seen.json()["questions"].as_object().unwrap().len())
        .collect();
    assert!(
        sizes.iter().sum::<usize>() == 100
            && sizes.iter().all(|size| *size <= 32)
            && sizes.len() < 50,
        "{sizes:?}"
    );
    let sent = server.last().json();
    assert!(
        sent["state"] == "Q?"
            && sent["questions"]["q0"]["instructions"]["item"]
                .as_str()
                .unwrap()
                .starts_with("\"}, \"q0\": line")
    );
    assert_eq!(
        jev.pipe(&lines, &["grep", "Q?", "--offline", "--pack", "7"])
            .exits(0)
            .stdout,
        lines
    );
    jev.pipe(
        "a\nb\ntoken=abc\n",
        &[
            "grep",
            "Q?",
            "--provider",
            "custom",
            "--base-url",
            &server.url,
            "--redact",
        ],
    )
    .exits(0)
    .prints("token=abc");
    assert!(
        server.count() == sizes.len() + 3
            && server.seen().iter().all(|seen| !seen.body.contains("abc"))
    );
}

#[test]
fn a_refused_pack_is_split_and_an_unjudged_line_is_never_a_match() {
    for refusal in [
        Response::new(502, r#"{"error": "It refused to answer"}"#),
        Response::new(403, "<html>"),
        Response::new(400, r#"{"detail": {"error_type": "max_tokens_exceeded"}}"#),
    ] {
        let jev = Sandbox::asking(&Server::new(move |seen| {
            if seen.body.contains("guilty") {
                refusal.clone()
            } else {
                answer(seen)
            }
        }));
        let lines = "a p=0.9\nb p=0.1\nguilty\nc p=0.9\nd p=0.1\n";
        assert_eq!(
            jev.pipe(lines, &["grep", "Q?"])
                .exits(7)
                .says(":3 was not judged")
                .stdout,
            "a p=0.9\nc p=0.9\n"
        );
        assert_eq!(
            jev.pipe(lines, &["grep", "Q?", "-v"]).exits(7).stdout,
            "b p=0.1\nd p=0.1\n"
        );
    }
    Sandbox::asking(&Server::always(Response::new(503, "")))
        .pipe("a\n", &["grep", "Q?", "-v", "--retries", "0"])
        .fails(5, "503");
    Sandbox::asking(&Server::always(Response::new(401, "")))
        .pipe("a\n", &["grep", "Q?", "-c"])
        .fails(4, "401");
    Sandbox::asking(&Server::answering())
        .pipe(
            "a\nb\n",
            &["grep", "Q?", "--pack", "1", "--max-requests", "1"],
        )
        .exits(7)
        .prints("a\n");
}

#[test]
fn a_lone_line_is_answered_while_the_input_is_open() {
    let jev = Sandbox::asking(&Server::answering());
    let mut running = jev.start(&["grep", "Q?", "-m", "2"]);
    for line in ["first", "second"] {
        running.send(line);
        assert_eq!(running.line(), line);
    }
    running.ended().exits(0);
}

#[test]
#[cfg(unix)]
fn odd_files_get_a_note_and_the_run_goes_on() {
    let jev = with_files(&Server::answering());
    std::os::unix::fs::symlink("..", jev.path("logs/loop")).unwrap();
    jev.write("logs/latin.log", b"caf\xe9\n")
        .write("logs/image.bin", b"\0\x01")
        .write("logs/long.log", "x".repeat(33 << 20) + "\nafter\n");
    jev.run(&["grep", "Q?", "-r", "logs/image.bin"])
        .fails(2, "is binary");
    let output = jev
        .run(&["grep", "Q?", "-r", "logs"])
        .exits(7)
        .says("logs/loop (behind a link)")
        .says("not all UTF-8")
        .says("logs/image.bin (binary)")
        .says("limit of 32 MiB");
    assert_eq!(
        output.stdout,
        "logs/latin.log:caf\u{FFFD}\nlogs/long.log:after\n"
    );
}

const ASK: [&str; 2] = ["grep", "Is this bad?"];

fn search(name: &str, contents: &str, flags: &[&str]) -> Output {
    Sandbox::asking(&Server::answering())
        .write(name, contents)
        .run(&[&ASK, flags, &[name]].concat())
}

#[test]
fn context_is_what_grep_would_print() {
    let log = "a p=0.1\nb p=0.1\nc p=0.9\n\nd p=0.9\ne p=0.1\nf p=0.1\ng p=0.1\nh p=0.9\ni p=0.1\n";
    let cases: [(&[&str], &str); 5] = [
        (&["-C1"], "2-b 3:c 4- 5:d 6-e -- 8-g 9:h 10-i "),
        (&["-A1"], "3:c 4- 5:d 6-e -- 9:h 10-i "),
        (&["-B3"], "1-a 2-b 3:c 4- 5:d 6-e 7-f 8-g 9:h "),
        (&["-C0"], "3:c -- 5:d -- 9:h "),
        (&["-m1", "-A2"], "3:c 4- 5-d "),
    ];
    for (flags, expected) in cases {
        let output = search("app.log", log, &[flags, &["-n"]].concat()).exits(0);
        let starts = output
            .stdout
            .lines()
            .map(|line| line.split(' ').next().unwrap());
        assert_eq!(
            starts.map(|start| format!("{start} ")).collect::<String>(),
            expected
        );
    }
    let rows = search("app.log", log, &["-B1", "-m1", "--json"]).json_lines();
    assert!(rows[0]["context"] == true && rows[1]["probability"] == 0.9);
    search("app.log", log, &["-c", "-A1"]).fails(2, "cannot be used with");
}

#[test]
fn a_field_is_judged_and_its_record_is_printed_as_written() {
    let log = "{\"a\": {\"msg\": \"p=0.9\"}}\n{\"n\": \"p=0.9\", \"a\": {\"msg\": \"p=0.1\"}}\n";
    let output = search("app.log", log, &["--field", "a.msg"]).exits(0);
    assert_eq!(output.stdout, "{\"a\": {\"msg\": \"p=0.9\"}}\n");
    let table = "id;body\n1;p=0.1\n2;\"two\nlines p=0.9\"\n3;\n";
    let output = search("in.csv", table, &["--field", "body", "-n"]).exits(0);
    assert_eq!(output.stdout, "3:2;\"two\n4:lines p=0.9\"\n");

    search("in.csv", table, &["--field", "bodi"]).fails(2, "--field body");
    search("app.log", "plain\n", &["--field", "msg"]).fails(2, "no field `msg`");
    search("in.jsonl", "{\"a\": \"p=0.1\"}\n{}\n", &["--field", "a"]).fails(7, "not judged");
    search("in.csv", table, &["--input-format", "csv"]).fails(2, "--field");
}

#[test]
fn a_stack_trace_matches_whole() {
    let log = "1 fine p=0.1\n2 failed\n  at run p=0.9\n  at main\n3 fine p=0.2\n";
    let output = search("app.log", log, &["--record-start", r"^\d", "-n"]).exits(0);
    assert_eq!(output.stdout, "2:2 failed\n3:  at run p=0.9\n4:  at main\n");
}

#[test]
fn lines_of_one_pattern_are_asked_once() {
    let server = Server::answering();
    let log: String = (0..50)
        .map(|order| format!("order {order} failed\n"))
        .collect();
    let flags = ["--by-pattern", "--pack", "1", "--json"];
    let output = Sandbox::asking(&server).pipe(log, &[&ASK[..], &flags].concat());
    let rows = output.exits(0).json_lines();
    assert_eq!((rows.len(), server.count()), (50, 1));
    assert!(rows[0].get("judged_as").is_none());
    assert!(rows[7]["text"] == "order 7 failed" && rows[7]["judged_as"] == "order 0 failed");
}
