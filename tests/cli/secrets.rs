//! What may leave the machine.

use crate::support::*;
use serde_json::json;

/// Each sets a secret that holds `plum`.
const ASSIGNMENTS: [&str; 19] = [
    "auth: { user: 'kim', pass: 'plum' }",
    r#"Bot("plum7Qx2Lm9Rt4Vb8Nc1Zd5Hk3Jf")"#,
    "<property name=\"password\">\n  <value>plum</value>",
    r#"smtp.login("reports", "plum7199")"#,
    "curl https://hooks.slack.com/services/T0/B0/plum71",
    r#"password: str = "plum-71""#,
    r#"apiKey := "plum-71""#,
    r#"var dbPassword string = "plum-71""#,
    r#"const API_TOKEN: &'static str = "plum-71";"#,
    "- name: DB_PASSWORD\n  value: plum-71",
    "<password>plum-71</password>",
    r#"<add key="ApiSecret" value="plum-71" />"#,
    "define('DB_PASSWORD', 'plum-71');",
    r#"$config = ['secret' => 'plum-71'];"#,
    r#"private static final String PASSWORD = "plum-71";"#,
    r#"char password[] = "plum-71";"#,
    "CREATE USER kim WITH PASSWORD 'plum-71';",
    "postgres://kim:plum-71@db/shop",
    "Authorization: Bearer plum71Qx2Lm9Rt4Vb8Nc1",
];
const PRIVATE_KEY: &str = "Here it is:\n-----BEGIN RSA PRIVATE KEY-----\n\
    plumMIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us\nplumAQ==\n-----END RSA PRIVATE KEY-----\n";

#[test]
fn a_value_is_masked_in_every_language() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    for text in ASSIGNMENTS {
        jev.pipe(text, &["noul", "Safe?", "--redact"]).exits(0);
        assert!(!server.last().body.contains("plum"), "{text}");
    }
}

#[test]
fn what_only_speaks_of_a_secret_is_sent_as_it_is() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    for text in [
        "I forgot my password and the reset link is broken.",
        "def login(user: str, password: str) -> bool:",
        "token = fetch_token(session)",
        "max_tokens = 4096",
        "pass: 12, fail: 3",
        "password = var.db_password",
    ] {
        jev.pipe(text, &["noul", "Safe?", "--redact"]).exits(0);
        assert_eq!(server.last().json()["state"], json!(text));
    }
}

#[test]
fn private_keys_and_jevs_own_key_are_never_sent() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT)
        .write("pile/mail.md", format!("{PRIVATE_KEY}and {KEY}\n"));
    let commands: [&[&str]; 5] = [
        &["noul", "Safe?", "--state-file", "pile/mail.md"],
        &["batch", "q.yaml", "pile/mail.md", "--format", "github"],
        &[
            "batch",
            "q.yaml",
            "pile",
            "--no-redact",
            "--format",
            "github",
        ],
        &["grep", "Safe?", "pile/mail.md", "--count"],
        &["rank", "here", "pile", "--no-redact", "--format", "value"],
    ];
    for command in commands {
        let before = server.count();
        jev.run(command).exits(0);
        assert!(server.count() > before, "{command:?}");
        let sent = server.sent();
        assert!(!sent.contains("plum") && !sent.contains(KEY), "{command:?}");
    }
}

#[test]
fn files_found_in_a_folder_are_redacted_unless_that_is_turned_off() {
    let commands: [&[&str]; 3] = [
        &["batch", "q.yaml", "pile"],
        &["grep", "Safe?", "-r", "pile"],
        &["rank", "password", "pile"],
    ];
    for command in commands {
        let server = Server::answering();
        let jev = Sandbox::asking(&server);
        jev.write("q.yaml", URGENT)
            .write("pile/db.py", ASSIGNMENTS[0]);
        jev.run(command).exits(0);
        assert!(server.sent().contains("[redacted]"), "{command:?}");
        assert!(!server.sent().contains("plum"), "{command:?}");
        jev.run(&[command, &["--no-redact"]].concat()).exits(0);
        assert!(server.sent().contains("plum"), "{command:?}");
    }
}
