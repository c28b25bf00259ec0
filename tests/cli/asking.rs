//! Single calls: what is sent, and what is printed.

use crate::support::*;
use serde_json::json;

#[test]
fn a_noul_sends_the_wire_format_and_prints_flat() {
    let server = Server::new(|seen| answer(seen).header("x-typesafe-request-id", "req_1"));
    let output = Sandbox::asking(&server)
        .run(&[
            "noul", "Urgent?", "--yes", "Today", "--no", "Later", "--state", "p=0.95",
        ])
        .exits(0);
    let seen = server.last();
    assert_eq!(
        (seen.path.as_str(), &seen.headers["authorization"]),
        ("/v1/systemone", &format!("Bearer {KEY}"))
    );
    assert_eq!(
        seen.body,
        r#"{"model":"jev-latest","state":"p=0.95","questions":{"noul":{"type":"noul","instructions":"Urgent?","criteria":{"true":"Today","false":"Later"}}}}"#
    );
    assert_eq!(
        output.stdout.trim_end(),
        r#"{"type":"noul","noul":0.95,"model":"jev-1.14.0","provider":"typesafe","usage":{"input_tokens":300,"output_tokens":20},"request_id":"req_1"}"#
    );
    assert_eq!(output.stderr, "");
}

#[test]
fn maps_print_in_question_order_and_a_score_has_its_legend() {
    let jev = Sandbox::asking(&Server::answering());
    let choice = [
        "choice",
        "Team?",
        "--option",
        "zeta=Last=letter",
        "--option",
        "alpha",
        "--state",
        "alpha p=0.75",
    ];
    jev.run(&choice)
        .exits(0)
        .prints(r#""choice":"alpha","probabilities":{"zeta":0.25,"alpha":0.75},"confidence":0.8"#);
    assert_eq!(
        jev.run(&[&choice[..], &["--format", "value"]].concat())
            .stdout,
        "alpha\n"
    );
    let score = jev
        .run(&[
            "score",
            "Mood?",
            "--level",
            "Calm",
            "--level",
            "Angry",
            "--state",
            "level=1 p=0.75",
        ])
        .exits(0)
        .json();
    assert_eq!(
        (&score["score"], &score["legend"]),
        (&json!(0.75), &json!({"0": "Calm", "1": "Angry"}))
    );
}

#[test]
fn every_way_of_writing_a_question_gives_the_same_bytes() {
    let jev = Sandbox::new();
    jev.write("q.yaml", "\u{FEFF}type: choice\r\ninstructions: Café?\r\ncriteria:\r\n  no: Never\r\n  007:\r\nstate: { $bind: text }\r\n");
    jev.write("q.json", r#"{"state": {"$bind": "text"}, "options": [{"option": "no", "description": "Never"}, "007"], "instructions": "Café?", "type": "choice"}"#);
    let expected = r#"{"model":"jev-latest","state":"hi","questions":{"choice":{"type":"choice","instructions":"Café?","criteria":{"no":"Never","007":null}}}}"#;
    let outputs = [
        jev.run(&["choice", "Café?", "--option", "no=Never", "--option", "007", "--state", "hi", "--dry-run"]),
        jev.pipe("\u{FEFF}{\"state\": \"\\u0068i\",\r\n\"instructions\": \"Caf\\u00e9?\", \"criteria\": {\"no\": \"Never\", \"007\": null}}", &["choice", "--dry-run"]),
        jev.pipe(r#"{"state": "hi", "questions": [{"id": "choice", "type": "choice", "instructions": "Café?", "criteria": {"no": "Never", "007": null}}]}"#, &["evaluate", "--dry-run"]),
        jev.pipe("hi", &["ask", "q.yaml", "--dry-run"]),
        jev.run(&["ask", "q.json", "--bind", "text=hi", "--dry-run"]),
    ];
    outputs
        .into_iter()
        .for_each(|output| assert_eq!(output.exits(0).stdout.trim_end(), expected));
}

#[test]
fn key_order_and_digits_reach_the_wire_as_written() {
    let jev = Sandbox::new();
    let state = r#"{"z":1234567890123456789012345,"a":[9007199254740993,1.10,1e2]}"#;
    jev.pipe(state.replace(',', " ,\n"), &["noul", "Q?", "--dry-run"])
        .prints(&format!(r#""state":{state},"#));
    jev.pipe(
        format!(r#"{{"instructions": "Q?", "state": {state}}}"#),
        &["noul", "--dry-run"],
    )
    .prints(state);
    jev.pipe("[1]", &["noul", "Q?", "--dry-run", "--text"])
        .prints(r#""state":"[1]""#);
    jev.pipe("[warn] disk", &["noul", "Q?", "--dry-run"])
        .prints(r#""state":"[warn] disk""#);
    jev.run(&["noul", "Q?", "--state", "[1]", "--dry-run"])
        .prints(r#""state":"[1]""#);
    jev.run(&["noul", "Q?", "--state", "--- a/file", "--dry-run"])
        .prints(r#""state":"--- a/file""#);
}

#[test]
fn several_questions_print_under_answers() {
    let call = r#"{"model": "jev-preview", "state": "b=0.2", "questions": {"b": {"type": "noul", "instructions": "B?"}, "a": {"type": "score", "instructions": "A?", "levels": ["lo", "hi"]}}}"#;
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("call.json", call)
        .run(&["evaluate", "call.json"])
        .exits(0)
        .prints(r#"{"answers":{"b":{"type":"noul","noul":0.2},"a":{"type":"score""#);
    assert_eq!(server.last().json()["model"], "jev-preview");
    assert_eq!(
        jev.pipe(call, &["evaluate", "--format", "value"]).stdout,
        "0.2\n0.1\n"
    );
}

#[test]
fn bad_input_is_exit_2_and_sends_nothing() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let deep = "[".repeat(65) + "1" + &"]".repeat(65);
    let cases: [(&[u8], &[&str], &str); 16] = [
        (b"", &["noul", "Q?"], "the state is empty"),
        (b" \r\n", &["noul", "Q?"], "the state is empty"),
        (b"{}", &["noul", "Q?"], "the state is empty"),
        (b"", &["noul", "Q?", "--state", " "], "the state is empty"),
        (b"x", &["noul", " "], "the question is empty"),
        (b"\xff\xd8\xff", &["noul", "Q?"], "not UTF-8"),
        (deep.as_bytes(), &["noul", "Q?"], "limit of 64 levels"),
        (
            b"x",
            &["choice", "Q?", "--option", "a", "--option", "a=again"],
            "duplicate option `a`",
        ),
        (b"x", &["choice", "Q?", "--option", "a"], "2 to 255 options"),
        (b"x", &["score", "Q?"], "needs --level"),
        (b"plain words", &["noul"], "the question is missing"),
        (
            br#"{"state": "s", "instrucions": "Q?"}"#,
            &["noul"],
            "did you mean `instructions`?",
        ),
        (
            br#"{"state": 5, "instructions": "Q?"}"#,
            &["noul"],
            "must be text, an object or an array",
        ),
        (
            br#"{"state": "s", "instructions": "Q?", "criteria": {"a": 1, "a": 2}}"#,
            &["choice"],
            "stdin:1:59: duplicate key `a`",
        ),
        (
            br#"{"state": "s", "questions": {"q": {"type": "box", "instructions": "Q?"}}}"#,
            &["evaluate"],
            "a box needs an image",
        ),
        (
            br#"{"state": "s", "images": [], "questions": {}}"#,
            &["evaluate"],
            "`questions` is empty",
        ),
    ];
    for (stdin, arguments, message) in cases {
        jev.pipe(stdin, arguments).fails(2, message);
    }
    jev.pipe(vec![b'a'; (32 << 20) + 1], &["noul", "Q?"])
        .fails(2, "limit of 32 MiB");
    assert_eq!(server.count(), 0);
}

#[test]
fn an_explicit_json_flag_makes_errors_json() {
    for (arguments, kind) in [
        (&["noul", "Q?", "--state", "s", "--json"], "auth"),
        (
            &["noul", "--no-such-flag", "--format", "json", "Q?"],
            "usage",
        ),
    ] {
        let output = Sandbox::new().run(arguments);
        let error: serde_json::Value = serde_json::from_str(&output.stderr).unwrap();
        assert_eq!(
            (output.stderr.lines().count(), &error["error"]["kind"]),
            (1, &json!(kind))
        );
        assert!(error["error"]["message"].is_string() && error["error"]["hint"].is_string());
    }
}

#[test]
fn an_idle_stdin_does_not_hang_a_complete_call() {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", URGENT);
    jev.start(&["noul", "Q?", "--state", "s"]).ended().exits(0);
    jev.start(&["ask", "q.yaml", "--bind", "text=s"])
        .ended()
        .exits(0);
    jev.start(&["noul", "Q?", "--gate", "nool > 0.5"])
        .ended()
        .exits(2);
}

#[test]
fn a_closed_stdout_keeps_the_verdict() {
    let jev = Sandbox::asking(&Server::answering());
    for (arguments, code) in [
        (&["noul", "Q?", "--state", "s", "--max", "0.1"][..], 1),
        (&["noul", "Q?", "--state", "s"], 0),
        (&["completions", "zsh"], 0),
        (&["--help"], 0),
    ] {
        let closed = std::io::pipe().unwrap().1;
        assert_eq!(
            Output::of(jev.command(arguments).stdout(closed).spawn().unwrap())
                .exits(code)
                .stderr,
            ""
        );
    }
}

#[test]
fn a_table_fits_the_width_and_keeps_control_characters_inert() {
    let jev = Sandbox::asking(&Server::answering()).with("COLUMNS", "60");
    let long = "請求書と返金についてのお問い合わせ、およびその他すべての支払いに関するご質問";
    let output = jev
        .run(&[
            "choice",
            "Q?",
            "--option",
            long,
            "--option",
            "red\x1b[31m",
            "--state",
            "s",
            "--format",
            "table",
        ])
        .exits(0);
    let width = |line: &str| {
        line.chars()
            .map(|c| if c >= '\u{3000}' { 2 } else { 1 })
            .sum::<usize>()
    };
    assert!(
        output.stdout.lines().all(|line| width(line) <= 60) && !output.stdout.contains('\x1b'),
        "{}",
        output.stdout
    );
    output
        .prints("0.90  ██████████████░")
        .prints("jev-1.14.0 · typesafe · 300 input tokens");
}

#[test]
fn many_values_may_be_in_the_state_but_not_in_the_questions() {
    let jev = Sandbox::new();
    let many = format!("[{}1]", "1,".repeat(300_000));
    let call = |state: &str, instructions: &str| {
        let call = format!(r#"{{"state": {state}, "instructions": {instructions}}}"#);
        jev.pipe(call, &["noul", "--dry-run"])
    };
    call(&many, r#""Q?""#).exits(0);
    call(r#""s""#, &many).fails(2, "limit of 300000");
}
