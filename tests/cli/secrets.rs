//! What may leave the machine.

use crate::support::*;
use serde_json::json;

/// Each sets a secret that holds `plum`.
const ASSIGNMENTS: [&str; 21] = [
    "auth: { user: 'kim', pass: 'plum' }",
    r#"Bot("plum7Qx2Lm9Rt4Vb8Nc1Zd5Hk3Jf")"#,
    "<property name=\"password\">\n  <value>plum</value>",
    r#"smtp.login("reports", "plum7199")"#,
    "curl https://hooks.slack.com/services/T0/B0/plum71Xq9Zr2Lk8Vw4Hn6Tb3",
    "DB_PASSWORD_PROD=plum",
    "API_TOKEN_2: plum",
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
        &["grep", "Safe?", "pile/mail.md", "--count", "--paragraphs"],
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
fn records_are_redacted_however_they_come_unless_that_is_turned_off() {
    for command in [
        "jev batch q.yaml pile",
        "jev batch q.yaml pile/db.py",
        "jev batch q.yaml --input-format lines < pile/db.py",
        "jev grep Safe? -r pile",
        "jev grep Safe? < pile/db.py",
        "jev rank password pile/db.py",
    ] {
        let server = Server::answering();
        let jev = Sandbox::asking(&server);
        jev.write("q.yaml", URGENT)
            .write("pile/db.py", ASSIGNMENTS[0]);
        jev.shell(command).exits(0).says("masked 1 likely secret");
        assert!(server.sent().contains("[redacted]"), "{command}");
        assert!(!server.sent().contains("plum"), "{command}");
        jev.shell(&format!("{command} --no-redact")).exits(0);
        assert!(server.sent().contains("plum"), "{command}");
    }
}

#[test]
fn a_token_of_any_vendor_is_masked_and_a_name_is_not() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let state = |text: &str| {
        jev.pipe(text, &["noul", "Safe?", "--redact"]).exits(0);
        server.last().json()["state"].clone()
    };
    for token in [
        "acme_8fKq2ZpX7wLm4RtB9yVn",
        "k3x9qz7vw2j8hf5mp4td6rcb",
        "zed-5f0c9a7e31d84b62a9c07e5d13f8b4a6",
        "Qz8/x2Kp+W7vRj4nT/9mLc3YhB6dFs1G",
    ] {
        assert_eq!(state(&format!("I got {token}.")), "I got [redacted].");
    }
    for name in [
        "AbstractSingletonProxyFactoryBean",
        "/usr/lib/x86_64-linux-gnu/libssl3/v1",
        "commit 3f2a9c1e7b4d8065af13c9e2d7b40f6a58c1e9d2",
        "order 7c9e6679-7425-40de-944b-e07fc1f90ae7",
        "call 004930123456789012345",
    ] {
        assert_eq!(state(name), name);
    }
}

#[test]
fn a_record_that_is_nearly_all_masked_passes_no_gate() {
    const ENCODED: &str =
        "TXkgcGFyY2VsIG5ldmVyIGNhbWUsIGFuZCBJIHdhbnQgbXkgbW9uZXkgYmFjayB0b2RheS4K";
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let policy =
        "  policy: A long constant must not make up for a record that has nothing left in it.\n";
    jev.write("q.yaml", format!("{URGENT}{policy}"))
        .write("in.txt", format!("{ENCODED}\nAll is well.\n"));
    jev.run(&["batch", "q.yaml", "in.txt", "--min", "0.5"])
        .exits(7)
        .says("too little is left");
    jev.run(&["grep", "Safe?", "in.txt"])
        .exits(7)
        .prints("All is well.");
    jev.run(&["batch", "q.yaml", "in.txt", "--dry-run"])
        .exits(7);
    assert!(!server.sent().contains(ENCODED));
}
