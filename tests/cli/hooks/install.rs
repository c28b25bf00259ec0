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
    assert_eq!(hooks.as_object().unwrap().len(), 6);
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
        jev.run(&["guard", "status"]).json()["agents"][0]["state"],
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
    assert_eq!(
        hooks["Stop"][0]["hooks"][0]["command"],
        "jev guard --hook --agent codex"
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
            .fails(2, "not as jev wrote it");
    }
    jev.write(extension, written)
        .run(&["guard", "uninstall", "pi"])
        .exits(0);
    assert!(!jev.path(extension).exists());
}
