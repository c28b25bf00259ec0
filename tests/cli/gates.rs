//! Verdicts and their exit codes.

use crate::support::*;

const TRIAGE: &str = "questions:\n  team: {type: choice, instructions: T?, options: [billing, tech]}\n  is-urgent: {type: noul, instructions: U?}\n  \
                      mood: {type: score, instructions: M?, levels: [Calm, Cross]}\nstate: { $bind: text }\ngate: is-urgent > 0.7\nunsure: is-urgent > 0.3\n";

#[test]
fn verdicts_set_the_exit_code() {
    let jev = Sandbox::asking(&Server::answering());
    for (p, code, verdict) in [("0.1", 0, "pass"), ("0.5", 3, "unsure"), ("0.8", 1, "fail")] {
        let arguments = [
            "noul",
            "Q?",
            "--state",
            &format!("p={p}"),
            "--gate",
            "noul < 0.3",
            "--unsure",
            "noul < 0.7",
        ];
        assert_eq!(jev.run(&arguments).exits(code).json()["verdict"], verdict);
        assert_eq!(
            jev.run(&[&arguments[..], &["--observe"]].concat())
                .exits(0)
                .json()["verdict"],
            verdict
        );
    }
}

#[test]
fn shorthands_combine_and_forgive_float_noise() {
    let jev = Sandbox::asking(&Server::answering());
    let cases: [(&[&str], i32); 5] = [
        (&["--min", "0.2"], 0),
        (&["--gate", "noul < 0.2"], 1),
        (&["--min", "0.1", "--max", "0.15"], 1),
        (&["--max", "0.2"], 0),
        (&["--gate", "noul > 0.5 or noul > 0.1", "--max", "0.1"], 1),
    ];
    for (flags, code) in cases {
        jev.run(&[&["noul", "Q?", "--state", "p=0.19999999999999998"], flags].concat())
            .exits(code);
    }
    let choice = [
        "choice",
        "Q?",
        "--option",
        "say \"hi\"",
        "--option",
        "b",
        "--state",
        "s",
        "--expect",
    ];
    jev.run(&[&choice[..], &["say \"hi\""]].concat()).exits(0);
    jev.run(&[&choice[..], &["b"]].concat()).exits(1);
}

#[test]
fn flags_replace_a_files_gate_as_a_pair() {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", TRIAGE);
    let ask = |flags: &[&str]| {
        jev.run(
            &[
                &["ask", "q.yaml", "--bind", "text=tech is-urgent=0.5 level=1"],
                flags,
            ]
            .concat(),
        )
    };
    ask(&[]).exits(3);
    ask(&["--gate", "is-urgent > 0.7"]).exits(1);
    ask(&["--gate", r#"team == "billing" and team.confidence >= 0.6 or 0.6*is-urgent + 0.4*team["tech"] > 0.65"#])
        .exits(0);
    ask(&[
        "--gate",
        r#"not (mood["Cross"] - mood[0] < 0.8 or team != 'tech') and -mood <= -0.9"#,
    ])
    .exits(0);
}

#[test]
fn a_mistake_is_shown_before_any_request() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", TRIAGE);
    let (deep, long) = (
        "(".repeat(40) + "mood > 0" + &")".repeat(40),
        "mood > 0 or ".repeat(400),
    );
    let cases = [
        (
            "mood > 0 and taem == \"tech\"",
            "  | mood > 0 and taem == \"tech\"\n  |              ^\nhint: did you mean `team`?",
        ),
        ("team == \"biling\"", "did you mean `billing`?"),
        ("team == billing", "needs quotes"),
        ("team > 0.5", "this is a choice"),
        ("is-urgent > 70", "runs from 0 to 1"),
        ("is-urgent.confidence > 0.5", "has no `confidence`"),
        ("is-urgent", "not a comparison"),
        ("mood = 1", "use `==`"),
        ("0.1 < mood < 0.5", "expected `and`"),
        ("1 > 0", "does not depend on any answer"),
        ("", "expected a name"),
        (&deep, "limit of 32 levels"),
        (&long, "limit of 4096"),
    ];
    for (gate, message) in cases {
        jev.run(&["ask", "q.yaml", "--bind", "text=s", "--gate", gate])
            .fails(2, message);
    }
    jev.run(&["ask", "q.yaml", "--bind", "text=s", "--min", "0.5"])
        .fails(2, "cannot tell which question");
    jev.run(&["ask", "q.yaml", "--bind", "text=s", "--unsure", "mood > 0"])
        .fails(2, "needs a gate");
    jev.run(&["noul", "Q?", "--state", "s", "--min", "70"])
        .fails(2, "out of range");
    assert_eq!(server.count(), 0);
}

#[test]
fn the_table_never_contradicts_the_verdict() {
    let output = Sandbox::asking(&Server::answering()).run(&[
        "noul", "Q?", "--state", "p=0.499", "--min", "0.5", "--format", "table",
    ]);
    output
        .exits(1)
        .prints("noul: 0.499")
        .prints("noul >= 0.5  saw 0.499  false")
        .prints("verdict: fail");
}
