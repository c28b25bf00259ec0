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

#[test]
fn jevs_own_key_is_masked_whatever_its_shape() {
    let server = Server::answering();
    let stored = Sandbox::new();
    let file = json!({"typesafe": {"version": 1, "origin": server.url, "key": KEY}});
    stored.write("../home/jev/keys.json", file.to_string());
    for jev in [consenting(&server), stored] {
        jev.run(&["guard", "trace", "on"]).exits(0);
        before(&jev, &format!("rm -rf /srv/{KEY}"));
        jev.run(&["guard", "--command", &format!("rm -rf /srv/{KEY}")])
            .exits(1);
        before(&jev, &format!("deploy {KEY}"));
        ran(&jev, "make", &format!("{KEY}\n{}", long_build()));
        jev.run(&["guard", "trace"]).prints("/srv/[redacted]");
        jev.shell(&format!("grep -rl --exclude keys.json {KEY} ../home"))
            .exits(1);
    }
    assert!(server.count() > 0 && server.seen().iter().all(|seen| !seen.body.contains(KEY)));
}

#[test]
fn a_database_clients_password_is_masked() {
    let jev = Sandbox::new();
    let sent = |command| {
        jev.run(&["guard", "--command", command, "--dry-run"])
            .exits(0)
            .stdout
    };
    for command in [
        "mysql -pHIDDEN",
        "/usr/bin/mysqldump -u root \\\n  -p'HIDDEN HIDDEN' shop",
        "mariadb -e 'select 1; select 2' -pHIDDEN",
        "cd a && redis-cli -h cache -a HIDDEN ping",
    ] {
        assert!(!sent(command).contains("HIDDEN"), "{command}");
    }
    for command in [
        "mysql -P3306 -p shop; mkdir -pv a",
        "find /var/lib/mysql -print",
    ] {
        assert!(sent(command).contains(command), "{command}");
    }
}

#[test]
fn changing_a_setting_keeps_every_comment() {
    let jev = Sandbox::new();
    let after = |command: &str| {
        jev.shell(&format!("jev guard {command}")).exits(0);
        jev.read("../home/jev/config.toml")
    };
    let config = "version = 1 # a\nguard_mode = \"steer\" # b\nguard_enabled = true # c\n\
        # d\nguard_consent = [ # e\n  \"stuck\", # f\n  # g\n  \"done\" # h\n] # i\n\n\
        [guard_checks] # j\n# k\nSlop = \"steer\" # l\n";
    configure(&jev, config);
    after("mode observe");
    assert_eq!(
        after("mode observe slop"),
        config.replace("steer", "observe")
    );
    assert!(after("enable output done").contains("\"done\", # h\n  \"output\"\n] # i"));
    for command in [
        "disable stuck",
        "disable output",
        "disable",
        "enable --all",
        "disable",
    ] {
        assert_eq!(after(command).matches('#').count(), 12, "{command}");
    }

    configure(&jev, "");
    assert!(after("enable stuck done slop").contains(r#"["stuck", "done", "slop"]"#));
    assert!(after("disable stuck slop").contains(r#"["done"]"#));
    assert!(!after("disable").contains("guard_consent"));
}
