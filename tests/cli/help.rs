//! Help, and the mistakes that people make first.

use crate::support::*;
use serde_json::json;

#[test]
fn short_help_fits_one_screen_and_has_an_example() {
    let jev = Sandbox::new();
    let listing = jev.run(&["--help"]).stdout;
    let listed = listing
        .lines()
        .take_while(|line| *line != "Options:")
        .filter(|line| line.starts_with("  "));
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 20);
    for command in commands.into_iter().chain(["guard replay", "auth login"]) {
        let help = jev
            .shell(&format!("jev {command} -h"))
            .exits(0)
            .prints("Example")
            .stdout;
        assert!(help.lines().count() <= 24, "{help}");
    }
    jev.run(&["batch", "--help"]).prints("--csv-like-input");
}

#[test]
fn help_lists_no_flag_that_is_always_refused() {
    let jev = Sandbox::new();
    for (command, flag) in [
        ("noul", "--expect <"),
        ("box", "--min <"),
        ("review", "--local"),
    ] {
        assert!(
            !jev.run(&[command, "--help"]).exits(0).stdout.contains(flag),
            "{command}"
        );
    }
}

#[test]
fn a_word_after_the_question_points_to_its_flag() {
    let jev = Sandbox::new();
    jev.run(&["noul", "Urgent?", "Help!"])
        .fails(2, "put --state before");
    jev.run(&["choice", "Team?", "billing", "other"])
        .fails(2, "put --option before");
    jev.run(&["score", "Mood?", "calm", "cross"])
        .fails(2, "put --level before");
}

#[test]
fn ask_takes_the_whole_call_on_stdin() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let call = json!({"questionFile": "q.yaml", "bind": {"text": "p=0.2"}, "model": "m"});
    jev.write("q.yaml", URGENT)
        .pipe(call.to_string(), &["ask", "--min", "0.5"])
        .exits(1);
    let sent = server.last().json();
    assert_eq!([&sent["state"]["text"], &sent["model"]], ["p=0.2", "m"]);
    jev.pipe("Help!", &["ask"])
        .fails(2, "the question file is missing");
}

#[test]
fn a_number_after_unsure_is_a_laxer_bound() {
    let jev = Sandbox::asking(&Server::answering());
    let ask =
        |probability, gate: &str| jev.shell(&format!("jev noul Q --state p={probability} {gate}"));
    for (probability, as_min, as_max) in [(0.8, 0, 1), (0.5, 3, 3), (0.2, 1, 0)] {
        ask(probability, "--min 0.7 --unsure 0.3").exits(as_min);
        ask(probability, "--max 0.3 --unsure 0.7").exits(as_max);
    }
    ask(0.5, "--min 0.3 --unsure 0.7").fails(2, "below --min");
}

#[test]
fn min_beside_expect_is_about_the_choices_probability() {
    let reply = json!({"model": "m", "answers": {"choice": {
        "type": "choice", "choice": "billing", "confidence": 0.4, "probabilities": {"billing": 0.7, "other": 0.3},
    }}});
    let jev = Sandbox::asking(&Server::always(Response::new(200, reply.to_string())));
    let ask = |gate: &str| {
        jev.shell(&format!(
            "jev choice Q --option billing --option other --state x {gate}"
        ))
    };
    ask("--expect billing --min 0.6").exits(0);
    ask("--expect billing --min 0.8").exits(1);
    ask("--expect billing --min 0.8 --unsure 0.6").exits(3);
    ask("--expect other --min 0.6 --unsure 0.2").exits(1);
}
