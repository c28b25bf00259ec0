//! Stored keys: the private file and the OS keychain. Elsewhere than Linux these would reach the real keychain.
#![cfg(target_os = "linux")]

use crate::support::*;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

const NOUL: [&str; 4] = ["noul", "Q?", "--state", "s"];
const LOGIN: [&str; 4] = ["auth", "login", "--store", "file"];
const KEY_FILE: &str = "../home/jev/keys.json";

fn checking_keys() -> Server {
    Server::new(|seen| match seen.method.as_str() {
        _ if seen.headers["authorization"] != format!("Bearer {KEY}") => Response::new(401, "{}"),
        "GET" => Response::new(200, r#"{"models": []}"#),
        _ => answer(seen),
    })
}

#[test]
fn a_key_file_is_private_checked_and_bound_to_its_origin() {
    let (server, elsewhere) = (checking_keys(), Server::answering());
    let jev = Sandbox::new().with("TYPESAFE_BASE_URL", &server.url);
    jev.pipe("wrong", &LOGIN).fails(4, "the key was not stored");
    jev.pipe(format!("{KEY}\n"), &LOGIN).exits(0);
    let mode = |path| jev.path(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(KEY_FILE), mode("../home/jev")), (0o600, 0o700));
    assert_eq!(
        jev.run(&["auth", "status"]).exits(0).json()["source"],
        "file"
    );
    jev.run(&NOUL).exits(0);
    jev.run(&[&NOUL[..], &["--base-url", &elsewhere.url]].concat())
        .fails(4, "so it is not sent to");
    assert_eq!(elsewhere.count(), 0);
    jev.pipe("other", &[&LOGIN[..], &["--no-verify"]].concat())
        .fails(2, "--force");
    jev.run(&NOUL).exits(0);
    jev.run(&["auth", "logout"]).exits(0);
    jev.run(&["auth", "status"]).exits(4);
    assert!(!jev.path(KEY_FILE).exists());
}

#[test]
fn login_can_set_the_default_provider_and_keeps_comments() {
    let server = checking_keys();
    let jev = Sandbox::new();
    jev.write("../home/jev/config.toml", "# mine\nretries = 1\n");
    jev.pipe(
        KEY,
        &[
            &LOGIN[..],
            &[
                "--provider",
                "custom",
                "--base-url",
                &server.url,
                "--default",
            ],
        ]
        .concat(),
    )
    .exits(0)
    .says("was not checked");
    assert_eq!(jev.run(&NOUL).exits(0).json()["provider"], "custom");
    assert!(
        jev.read("../home/jev/config.toml")
            .starts_with("# mine\nretries = 1\n")
    );
}

#[test]
fn a_damaged_or_linked_key_file_is_left_alone() {
    let jev = Sandbox::new();
    let login = [&LOGIN[..], &["--no-verify", "--force"]].concat();
    jev.write(KEY_FILE, format!("{{\"typesafe\": \"{KEY}\"}}"))
        .pipe("new", &login)
        .fails(2, "is damaged");
    jev.run(&NOUL).fails(2, "is damaged");
    std::fs::rename(jev.path(KEY_FILE), jev.path("target")).unwrap();
    std::os::unix::fs::symlink(jev.path("target"), jev.path(KEY_FILE)).unwrap();
    jev.pipe("new", &login).fails(2, "symbolic link");
    assert!(jev.read("target").contains(KEY));
}

#[test]
fn with_no_keychain_nothing_is_written_unasked() {
    let jev = Sandbox::new();
    jev.pipe(KEY, &["auth", "login", "--no-verify"])
        .fails(4, "--store file")
        .says("TYPESAFE_API_KEY");
    assert!(!jev.path("../home/jev").exists());
}

#[test]
fn a_silent_keychain_is_given_up_on_and_is_not_opened_for_a_key_in_the_environment() {
    let jev = Sandbox::asking(&Server::answering());
    let bus = UnixListener::bind(jev.path("../home/no-bus")).unwrap();
    bus.set_nonblocking(true).unwrap();
    for arguments in [&NOUL[..], &["doctor"], &["auth", "status"]] {
        jev.run(arguments).exits(0);
    }
    assert!(bus.accept().is_err());
    jev.with("TYPESAFE_API_KEY", "")
        .start(&NOUL)
        .ended()
        .fails(4, "it did not reply");
    assert!(bus.accept().is_ok());
}

#[test]
#[ignore = "needs dbus-run-session and gnome-keyring"]
fn a_key_lives_in_a_real_secret_service_across_processes() {
    let server = checking_keys();
    let jev = Sandbox::new()
        .with("TYPESAFE_BASE_URL", &server.url)
        .with("THE_KEY", KEY);
    jev.write(
        "steps.sh",
        r#"set -e
        printf password | gnome-keyring-daemon --unlock --components=secrets >/dev/null
        echo "$THE_KEY" | jev auth login
        jev auth status
        jev noul Q? --state s
        echo other | jev auth login --no-verify || echo "kept $?"
        jev auth status --provider vercel || echo "vercel $?"
        grep -rl "$THE_KEY" "$HOME" || echo "no plain copy"
        jev auth logout
        jev noul Q? --state s || echo "gone $?""#,
    );
    let output = jev
        .shell("XDG_RUNTIME_DIR=$HOME dbus-run-session -- bash steps.sh")
        .exits(0);
    output
        .prints(r#""source":"keychain""#)
        .prints(r#""noul":0.9"#)
        .prints("kept 2")
        .prints("vercel 4")
        .prints("no plain copy")
        .prints("gone 4");
}
