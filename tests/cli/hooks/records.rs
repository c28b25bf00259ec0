//! `jev guard status`, the trace and the log.

use super::*;

#[test]
fn status_counts_the_runs_requests_cost_and_holds() {
    let jev = Sandbox::asking(&Server::answering());
    configure(&jev, "price = 2.0\n");
    assert!(jev.run(&["guard", "status"]).json()["run"].is_null());
    jev.run(&["guard", "enable", "action", "slop", "--mode", "steer"])
        .exits(0);
    // Agents call tools at the same time.
    std::thread::scope(|scope| {
        for command in ["make", "make p=0", "git push -f", "ls"] {
            let jev = &jev;
            scope.spawn(move || before(jev, command));
        }
    });
    let status = jev.run(&["guard", "status"]).exits(0).json();
    let run = &status["run"];
    assert_eq!(
        [&run["requests"], &run["input_tokens"], &run["holds"]],
        [2, 600, 2]
    );
    assert!((run["cost"].as_f64().unwrap() - 0.0012).abs() < 1e-9);
    let checks = status["checks"].as_array().unwrap().iter();
    let consented: Vec<_> = checks
        .filter(|check| check["consent"] == true)
        .map(|check| &check["check"])
        .collect();
    assert_eq!(consented, ["action", "slop"]);
    jev.run(&["guard", "status", "--run", "run-1", "--format", "table"])
        .prints("2 holds");
    jev.run(&["guard", "status", "--run", "other"])
        .fails(2, "no run");
}

#[test]
fn only_the_trace_holds_commands_and_only_when_asked() {
    let jev = Sandbox::new();
    jev.run(&["guard", "mode", "observe"]).exits(0);
    before(&jev, "git push -f origin untraced");
    jev.run(&["guard", "trace"])
        .exits(0)
        .says("the trace is off");
    jev.run(&["guard", "trace", "on"]).exits(0);
    assert_eq!(
        before(&jev, "TOKEN=HIDDEN git push -f origin traced"),
        Value::Null
    );
    let findings = &jev.run(&["guard", "trace"]).json()["findings"];
    assert_eq!(findings.as_array().unwrap().len(), 1);
    assert_eq!(
        findings[0]["subject"],
        "TOKEN=[redacted] git push -f origin traced"
    );
    assert_eq!(findings[0]["mode"], "observe");
    assert!(!jev.read("../home/jev/log.jsonl").contains("origin"));
    jev.shell("grep -rl 'untraced\\|HIDDEN' ../home").exits(1);
}
