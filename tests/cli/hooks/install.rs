//! `jev guard install` and `uninstall`, always in a sandbox's home.

use super::*;

const SETTINGS: &str = "../home/.claude/settings.json";

fn settings(jev: &Sandbox, path: &str) -> Value {
    serde_json::from_str(jev.read(path).trim_start_matches('\u{FEFF}')).unwrap()
}

#[test]
fn the_installed_command_works_and_a_second_install_changes_nothing() {
    let jev = Sandbox::new();
    let install = ["guard", "install", "claude-code"];
    let dry_run = jev.run(&[&install[..], &["--dry-run"]].concat()).exits(0);
    dry_run
        .prints("would create ~/.claude/settings.json")
        .prints("PowerShell|Monitor");
    assert!(!jev.path("../home/.claude").exists());
    jev.run(&install)
        .exits(0)
        .prints("--mcp")
        .prints("full path");
    let first = jev.read(SETTINGS);
    jev.run(&install).exits(0).prints("set up already");
    assert_eq!(jev.read(SETTINGS), first);

    let hooks = &settings(&jev, SETTINGS)["hooks"];
    assert_eq!(hooks.as_object().unwrap().len(), 7);
    let command = hooks["PreToolUse"][0]["hooks"][0]["command"]
        .as_str()
        .unwrap();
    jev.write("event.json", bash("git push -f").to_string());
    jev.shell(&format!("{command} < event.json"))
        .exits(0)
        .prints("deny");
    jev.run(&["guard", "uninstall", "claude-code"]).exits(0);
    assert!(!jev.path(SETTINGS).exists());
    jev.run(&["guard", "uninstall", "claude-code"])
        .exits(0)
        .prints("nothing of jev's");
}

#[test]
fn the_rest_of_the_settings_stays_byte_for_byte() {
    let originals = [
        "{ \"hooks\": {\"Stop\": [ {\"hooks\": [{\"command\": \"say HIDDEN\"}]} ], \"Other\": []}, \"a\": 1 }",
        "{\"env\":{\"KEY\":\"HIDDEN\"},\"big\":12345678901234567890123,\"n\":1.0}",
        "\u{FEFF}{\r\n\t\"allow\": [\"a\", \"\\u00e9\"],\r\n\t\"env\": {\"KEY\": \"HIDDEN\"}\r\n}\r\n",
        "{\n  \"hooks\": {\n    \"Stop\": [\n      {\n        \"hooks\": [\n          {\n            \
        \"command\": \"notify; jev guard --hook\"\n          }\n        ]\n      }\n    ]\n  },\n  \"z\": 1\n}\n",
    ];
    for original in originals {
        let jev = Sandbox::new();
        jev.write(SETTINGS, original);
        let shown = jev
            .run(&["guard", "install", "claude-code", "--dry-run"])
            .exits(0)
            .stdout;
        assert!(
            shown.contains("SubagentStop") && !shown.contains("HIDDEN"),
            "{shown}"
        );
        jev.run(&["guard", "install", "claude-code"]).exits(0);
        assert!(settings(&jev, SETTINGS)["hooks"]["PostToolUse"].is_array());
        jev.run(&["guard", "uninstall", "claude-code"]).exits(0);
        assert_eq!(jev.read(SETTINGS), original);
    }
}

#[test]
fn a_hook_written_by_hand_is_widened_and_keeps_its_flags() {
    let jev = Sandbox::new();
    let own = json!({"type": "command", "command": "jev guard --hook --mode confirm"});
    let group =
        json!({"matcher": "Bash|Write", "hooks": [own, {"type": "command", "command": "audit"}]});
    jev.write(
        SETTINGS,
        json!({"hooks": {"PreToolUse": [group]}}).to_string(),
    );
    assert_eq!(
        jev.run(&["guard", "status"]).json()["agents"][0]["state"],
        "partly installed"
    );
    jev.run(&["guard", "install", "claude-code"]).exits(0);
    let groups = &settings(&jev, SETTINGS)["hooks"]["PreToolUse"];
    assert_eq!(
        groups[0],
        json!({"matcher": "Bash|Write", "hooks": [{"type": "command", "command": "audit"}]})
    );
    assert_eq!(groups[1]["hooks"][0]["command"], own["command"]);
    assert_eq!(
        jev.shell("jev guard status").json()["agents"][0]["state"],
        "installed"
    );
}

#[test]
fn settings_that_cannot_be_read_are_left_alone() {
    for broken in [
        "{\"KEY\": \"HIDDEN\",}",
        "// note\n{}",
        "[]",
        "{\"hooks\": []}",
        "{\"hooks\": {\"Stop\": 1}}",
    ] {
        let jev = Sandbox::new();
        jev.write(SETTINGS, broken);
        let output = jev
            .run(&["guard", "install", "claude-code", "--mcp"])
            .fails(2, "was left as it is");
        assert!(!output.stderr.contains("HIDDEN") && !jev.path("../home/.claude.json").exists());
        assert_eq!(jev.read(SETTINGS), broken);
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_its_files_permissions_survive() {
    let jev = Sandbox::new();
    jev.write("dotfiles.json", "{\"a\": 1}");
    let script = "chmod 600 dotfiles.json; mkdir ~/.claude; ln -s \"$PWD/dotfiles.json\" ~/.claude/settings.json
        jev guard install claude-code && test -L ~/.claude/settings.json && ls -l dotfiles.json";
    jev.shell(script).exits(0).prints("-rw-------");
    assert!(jev.read("dotfiles.json").contains("\"jev guard --hook\""));
}

#[test]
fn a_project_gets_codex_hooks_and_the_server() {
    let jev = Sandbox::new();
    let config = "# mine\nmodel = \"a\"\n";
    jev.write(".git/HEAD", "")
        .write("src/a", "")
        .write(".codex/config.toml", config);
    jev.shell("cd src && jev guard install codex --project --mcp")
        .exits(0)
        .prints("/hooks");
    let hooks = &settings(&jev, ".codex/hooks.json")["hooks"];
    let handler = &hooks["Stop"][0]["hooks"][0];
    assert!(
        handler["command"]
            .as_str()
            .unwrap()
            .starts_with("jev guard --hook --agent codex || echo")
    );
    assert_eq!(
        handler["commandWindows"],
        "& 'jev' guard --hook --agent codex"
    );
    assert!(hooks["PostToolUseFailure"].is_null() && !jev.path("../home/.codex").exists());
    assert!(
        jev.read(".codex/config.toml")
            .contains("[mcp_servers.jev]\ncommand = \"jev\"")
    );
    jev.run(&["guard", "uninstall", "codex", "--project", "--mcp"])
        .exits(0);
    assert_eq!(jev.read(".codex/config.toml"), config);
}

#[test]
fn an_extension_that_was_edited_is_never_lost() {
    let jev = Sandbox::new();
    let extension = "../home/.pi/agent/extensions/jev-guard.ts";
    jev.run(&["guard", "install", "pi", "--mcp"]).exits(0);
    assert_eq!(
        settings(&jev, "../home/.pi/agent/mcp.json")["mcpServers"]["jev"]["args"][0],
        "mcp"
    );
    let written = jev.read(extension);
    assert!(written.contains(r#""guard","--hook","--agent","pi"]"#));
    jev.write(extension, format!("{written}// mine\n"));
    for verb in ["install", "uninstall"] {
        jev.run(&["guard", verb, "pi"])
            .fails(2, "has been edited since");
    }
    jev.write(extension, written)
        .run(&["guard", "uninstall", "pi"])
        .exits(0);
    assert!(!jev.path(extension).exists());
}

fn with_hook(jev: &Sandbox, command: &str) -> String {
    let handler = json!({"type": "command", "command": command, "timeout": 7});
    let text =
        json!({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}}).to_string();
    jev.write(SETTINGS, &text);
    text
}

/// The text of each copy that an output names.
fn copies(output: &Output) -> Vec<String> {
    let paths = output
        .stdout
        .lines()
        .filter_map(|line| line.split_once("is kept in "));
    paths
        .map(|(_, path)| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn what_the_person_wrote_into_jevs_entries_is_kept_in_a_private_copy() {
    let jev = Sandbox::new();
    let guard = |verb, agent| jev.run(&["guard", verb, agent, "--mcp"]).exits(0);
    for verb in ["install", "uninstall"] {
        for agent in ["claude-code", "codex", "pi"] {
            assert!(copies(&guard(verb, agent)).is_empty());
        }
    }

    let hooks = with_hook(&jev, "jev guard --hook --mode observe");
    let servers = r#"{"mcpServers": {"jev": {"command": "jev", "args": ["mcp", "--redact"]}}}"#;
    let toml = "[mcp_servers.jev]\ncommand = \"jev\"\nenv = { A = \"b\" }\n";
    jev.write("../home/.claude.json", servers)
        .write("../home/.codex/config.toml", toml);
    jev.run(&["guard", "uninstall", "claude-code", "--dry-run"])
        .prints("would be kept in");
    assert!(!jev.path("../home/jev/agent-settings-v1").exists());
    assert_eq!(
        copies(&guard("uninstall", "claude-code")),
        [&hooks, servers]
    );
    assert_eq!(copies(&guard("uninstall", "codex")), [toml]);
    #[cfg(unix)]
    jev.shell("ls -l $JEV_HOME/agent-settings-v1 | grep -c -e -rw-------")
        .prints("3");
}

#[test]
fn a_hook_whose_jev_has_moved_keeps_its_flags_and_fields() {
    let jev = Sandbox::new();
    let before = with_hook(&jev, "/gone/jev guard --hook --mode observe");
    let output = jev.shell("jev guard install claude-code").exits(0);
    assert_eq!(copies(&output), [before]);
    let hooks = &settings(&jev, SETTINGS)["hooks"];
    assert_eq!(hooks["PreToolUse"][0]["hooks"][0]["timeout"], 7);
    for groups in hooks.as_object().unwrap().values() {
        assert_eq!(
            groups[0]["hooks"][0]["command"],
            "jev guard --hook --mode observe"
        );
    }
}

#[test]
fn a_dry_run_shows_no_key() {
    let jev = Sandbox::new();
    with_hook(&jev, "TYPESAFE_API_KEY=HIDDEN jev guard --hook");
    let server = json!({"command": "jev", "env": {"TYPESAFE_API_KEY": "HIDDEN"}});
    jev.write(
        "../home/.claude.json",
        json!({"mcpServers": {"jev": server}}).to_string(),
    );
    for verb in ["install", "uninstall"] {
        let output = jev.run(&["guard", verb, "claude-code", "--mcp", "--dry-run"]);
        let shown = output.exits(0).prints("[redacted]").stdout;
        assert!(!shown.contains("HIDDEN"), "{shown}");
    }
}

#[test]
fn status_shows_the_mode_that_the_hook_sets() {
    let jev = Sandbox::new();
    for command in [
        "jev guard --hook --mode observe",
        "jev guard --mode=observe --hook",
        "JEV_GUARD_MODE=observe jev guard --hook",
    ] {
        with_hook(&jev, command);
        assert_eq!(
            jev.run(&["guard", "status"]).json()["checks"][1]["mode"],
            "observe"
        );
    }
    jev.run(&["guard", "install", "pi"]).exits(0);
    let status = jev.run(&["guard", "status"]).json();
    assert_eq!(status["checks"][1]["mode"], "steer");
    assert_eq!(status["agents"][0]["modes"], json!(["observe"]));
    jev.run(&["guard", "status", "--format", "table"])
        .prints("observe");
}

#[test]
fn settings_that_switch_all_hooks_off_are_pointed_out() {
    let jev = Sandbox::new();
    jev.write(SETTINGS, r#"{"disableAllHooks": true}"#);
    jev.run(&["guard", "install", "claude-code"])
        .exits(0)
        .prints("disableAllHooks");
    jev.run(&["guard", "status", "--format", "table"])
        .prints("disableAllHooks");
    assert_eq!(
        jev.run(&["guard", "status"]).json()["agents"][0]["hooks_disabled"],
        true
    );
}
