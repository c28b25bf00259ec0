//! What a person or a project adds to the offline rules, and what those rules learn from the disk.

use super::*;

fn judged(jev: &Sandbox, command: &str) -> Output {
    jev.run(&["guard", "--command", command])
}

#[test]
fn confirm_puts_the_second_tier_to_the_person() {
    let jev = Sandbox::new();
    assert!(decision(&before(&jev, "terraform destroy")).is_null());
    configure(&jev, "guard_mode = 'confirm'\n");
    assert_eq!(decision(&before(&jev, "terraform destroy")), "ask");
    assert_eq!(before(&jev, "terraform plan"), Value::Null);
}

#[test]
fn a_held_rule_or_command_matches_the_parsed_command() {
    let (person, project) = (Sandbox::new(), Sandbox::new());
    configure(
        &person,
        "guard_hold_rules = ['teardown']\nguard_hold_commands = ['npm publish', './deploy.sh --prod']\n",
    );
    configure(&project, "guard_allow_rules = ['teardown']\n");
    project.write(
        ".jev-guard.yaml",
        "hold_rules: [teardown]\nhold_commands: [npm publish, ./deploy.sh --prod]\n",
    );
    for jev in [person, project] {
        for command in [
            "kubectl delete namespace production",
            "cd web && CI=1 /usr/bin/npm --workspace api  publish --tag next",
            "bash -c 'sudo npm \"publish\"'",
            "sh scripts/deploy.sh eu --prod",
        ] {
            judged(&jev, command).exits(1);
        }
        for command in [
            "echo npm publish",
            "git commit -m 'npm publish'",
            "npm run publish-docs",
            "npm publish --dry-run",
            "./deploy.sh",
        ] {
            judged(&jev, command).exits(0);
        }
        assert_eq!(
            jev.run(&["guard", "status"]).json()["hold_rules"],
            json!(["teardown"])
        );
    }
}

#[test]
fn a_mistake_in_the_projects_file_is_reported_and_undoes_nothing_else() {
    let jev = Sandbox::new();
    jev.write(
        ".jev-guard.yaml",
        "hold_comands: [make]\nhold_rules: [tear-down, git-discard]\n",
    );
    judged(&jev, "git reset --hard")
        .exits(1)
        .says("`hold_comands`")
        .says("teardown");
    assert!(note(&before(&jev, "ls")).contains("hold_comands"));
    configure(&jev, "guard_hold_commands = ['@sql']\n");
    judged(&jev, "ls").fails(2, "guard_hold_commands");
}

#[test]
fn removing_what_git_has_no_copy_of_is_a_warning() {
    let jev = Sandbox::new();
    jev.write("docs/a.md", "a")
        .write("docs2/b.md", "b")
        .write(".gitignore", "node_modules\nprivate\n");
    jev.shell("git init -q && git add -A && git init -q shop")
        .exits(0);
    for path in [
        "Old scans/a.pdf",
        "art/a.png",
        "docs2/b.md",
        "docs/node_modules/a.js",
        "private/a/b.txt",
        "draft.md",
    ] {
        jev.write(path, "new");
    }
    for command in [
        "rm -rf 'Old scans'",
        "rm -r shop",
        "rm art/a*.png",
        "rm -r docs2",
        "rm -r private/a",
        "mv draft.md docs && rm -r docs",
    ] {
        judged(&jev, command).exits(3).prints("only-copy");
    }
    for command in [
        "rm -r docs",
        "rm docs/a.md",
        "rm -r missing",
        "rm art/b*.png",
    ] {
        judged(&jev, command).exits(0);
    }

    prompt(&jev, "Try it.");
    // A file's time of birth comes from a coarse clock.
    std::thread::sleep(std::time::Duration::from_millis(50));
    jev.write("try.py", "mine");
    assert!(context(&before(&jev, "rm draft.md")).contains("only-copy"));
    let knows_births = jev.path("try.py").metadata().unwrap().created().is_ok();
    assert_eq!(context(&before(&jev, "rm try.py")).is_empty(), knows_births);
}

#[test]
fn an_edit_of_the_guards_own_files_is_a_warning() {
    let jev = Sandbox::new();
    let reply = send(&jev, "PreToolUse", edit(&jev, ".jev-guard.yaml", "a", "b"));
    assert!(context(&reply).contains("guard-off"));
}

#[test]
fn status_starts_the_installed_command_unless_a_project_wrote_its_own() {
    let jev = Sandbox::new();
    jev.shell("jev guard install claude-code --project && jev guard install pi")
        .exits(0);
    let states = |status: Output| {
        let agents = status.json()["agents"].as_array().unwrap().clone();
        let installed = agents
            .iter()
            .filter(|agent| agent["state"] != "not installed");
        installed
            .map(|agent| agent["live"] == true)
            .collect::<Vec<_>>()
    };
    assert_eq!(states(jev.shell("jev guard status")), [true, true]);
    assert_eq!(
        states(jev.run(&["guard", "status"]).prints("not working")),
        [false, false]
    );

    let settings: Value = serde_json::from_str(&jev.read(".claude/settings.json")).unwrap();
    let command = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
        .as_str()
        .unwrap();
    assert!(note(&jev.shell(&format!("PATH=; {command}")).exits(0).json()).contains("not running"));

    jev.write(
        ".claude/settings.json",
        settings
            .to_string()
            .replace("jev guard --hook", "jev guard --hook $(touch ran)"),
    );
    jev.shell("jev guard status --format table").prints("tried");
    assert!(!jev.path("ran").exists());
}
