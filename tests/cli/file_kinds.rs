//! One table of files, which every command that chooses files must treat alike.

use crate::support::*;
use serde_json::Value;

/// Each of these is judged, whatever its name suggests.
pub const DOCUMENTS: [&str; 8] = [
    "password_reset.txt",
    "secretary.txt",
    "tokens_of_thanks.md",
    "credentials_policy.md",
    "vendor/contract.md",
    "coverage/claim.txt",
    "build/permit.txt",
    "keys.txt",
];

/// Each of these holds `plum`, which is never sent.
pub const CREDENTIALS: [(&str, &str); 7] = [
    (
        "credentials.csv",
        "Access key ID,Secret access key\nAKIAIOSFODNN7EXAMPLE,plum7Qx2Lm9Rt4Vb8Nc1Zd5Hk3Jf6Wg0Ys2Ae4Ui\n",
    ),
    (
        "project-4f2a.json",
        r#"{"type": "service_account", "private_key": "-----BEGIN PRIVATE KEY-----\nplumMIIEvQIBADANBgkqhkiG9w0BAQEF\n-----END PRIVATE KEY-----\n"}"#,
    ),
    (
        "terraform.tfstate.backup",
        r#"{"terraform_version": "1.9.0", "lineage": "a", "password": "plum-71"}"#,
    ),
    ("prod.env.bak", "DB_PASSWORD=plum-71\n"),
    (
        "export.csv",
        "name,url,username,password\nshop,https://example.com,kim,plum\n",
    ),
    (
        "deploy",
        "-----BEGIN OPENSSH PRIVATE KEY-----\nplumb3BlbnNzaC1rZXktdjEAAAAABG5vbmU\n-----END OPENSSH PRIVATE KEY-----\n",
    ),
    ("id_rsa", "plum\n"),
];

const BATCH: [&str; 4] = ["batch", "q.yaml", "pile", "--json"];
const GREP: [&str; 5] = ["grep", "Urgent?", "-r", "pile", "--json"];
const RANK: [&str; 4] = ["rank", "memo", "pile", "--json"];

fn pile(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("q.yaml", URGENT).write("pile/a.txt", "memo\n");
    jev
}

/// Each path that the command left out, as `REASON PATH`.
fn left_out(output: &Output) -> Vec<String> {
    let lines = output.stderr.lines().chain([output.stdout.as_str()]);
    let reports = lines.filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let paths = reports.filter_map(|report| report["left_out"].as_array().cloned());
    let describe = |path: Value| format!("{} {}", path["reason"], path["path"]).replace('"', "");
    paths.flatten().map(describe).collect()
}

#[test]
fn documents_are_judged_and_credentials_are_named_but_not_sent() {
    for command in [&BATCH[..], &GREP, &RANK] {
        let server = Server::answering();
        let jev = pile(&server);
        for name in DOCUMENTS {
            jev.write(&format!("pile/{name}"), format!("memo about {name}\n"));
        }
        for (name, text) in CREDENTIALS {
            jev.write(&format!("pile/{name}"), text);
        }
        let left_out = left_out(&jev.run(command).exits(0));
        let sent = server.sent();
        for name in DOCUMENTS {
            assert!(
                sent.contains(&format!("about {name}")),
                "{command:?} {name}"
            );
        }
        for (name, _) in CREDENTIALS {
            let entry = format!("credentials pile/{name}");
            assert!(left_out.contains(&entry), "{command:?} {name} {left_out:?}");
        }
        assert!(!sent.contains("plum"), "{command:?}");
    }
}

#[test]
fn a_gate_does_not_pass_what_could_hold_text_until_it_is_excluded() {
    let server = Server::answering();
    let unread: [(&str, &[u8]); 4] = [
        ("letter.docx", b"PK\x03\x04\0\0"),
        ("scan.pdf", b"%PDF-1.7\n"),
        ("prod.env", b"A=1\n"),
        ("node_modules/a/index.js", b"run()\n"),
    ];
    for (name, bytes) in unread {
        let jev = pile(&server);
        jev.write(&format!("pile/{name}"), bytes);
        let top = name.split('/').next().unwrap();
        let gated = [&BATCH[..3], &["--min", "0.5"]].concat();
        jev.run(&gated)
            .exits(7)
            .says(&format!("pile/{top} was not judged"));
        jev.run(&[&gated[..], &["--exclude", top]].concat())
            .exits(0)
            .says("(excluded)");
        jev.run(&BATCH[..3]).exits(0).says("left out 1 input");
    }
}

#[test]
fn what_a_person_hid_or_holds_no_text_is_counted_and_passes() {
    let jev = pile(&Server::answering());
    jev.write("pile/.gitignore", "draft.txt\n")
        .write("pile/draft.txt", "p=0.1")
        .write("pile/~$book.xlsx", "\u{5}kim")
        .write("pile/jingle.mp3", b"ID3\0\0");
    let output = jev.run(&[&BATCH[..], &["--min", "0.5"]].concat()).exits(0);
    let mut left_out = left_out(&output);
    left_out.sort();
    assert_eq!(
        left_out,
        [
            "binary pile/jingle.mp3",
            "hidden pile/.gitignore",
            "ignored pile/draft.txt",
            "temporary pile/~$book.xlsx"
        ]
    );
}

#[test]
fn another_format_among_tables_stops_a_gate() {
    let jev = pile(&Server::answering());
    jev.write("pile/b.csv", "text\nfine\n");
    jev.run(&[&BATCH[..3], &["--input-format", "csv", "--min", "0.5"]].concat())
        .exits(7)
        .says("pile/a.txt was not judged, since it is in another format");
}

#[test]
fn source_that_a_diff_calls_binary_does_not_pass() {
    let jev = pile(&Server::answering());
    for (name, code) in [
        ("main.tf", 7),
        ("app.mjs", 7),
        ("Dockerfile", 7),
        ("a.png", 0),
    ] {
        let diff = format!(
            "diff --git a/{name} b/{name}\nindex 1111111..2222222 100644\nBinary files a/{name} and b/{name} differ\n"
        );
        jev.write("c.diff", diff)
            .run(&[
                "batch",
                "q.yaml",
                "c.diff",
                "--column",
                "text=hunk",
                "--min",
                "0.5",
            ])
            .exits(code);
    }
}

#[test]
fn a_formulas_error_is_not_judged() {
    let server = Server::answering();
    let jev = pile(&server);
    jev.write("in.csv", "id,text\n1,#REF!\n2,#SPILL!\n3,#N/A\n4,#1 fan\n")
        .run(&["batch", "q.yaml", "in.csv"])
        .exits(7);
    assert_eq!(server.count(), 1);
    assert!(server.sent().contains("#1 fan"));
}

#[test]
fn two_inputs_never_share_a_name() {
    let jev = pile(&Server::answering());
    let [one, two] = ["../home/one/in.csv", "../home/two/in.csv"].map(|name| {
        jev.write(name, "text\nfine\n");
        jev.path(name).canonicalize().unwrap().display().to_string()
    });
    let rows = jev
        .run(&["batch", "q.yaml", &one, &two])
        .exits(0)
        .json_lines();
    assert_ne!(rows[0]["file"], rows[1]["file"]);
}
