//! Loading and binding pinned files.

use crate::support::*;

const TWO_SLOTS: &str = "type: noul\ninstructions: Q?\nstate:\n  messages: [{ $bind: messages }]\n  account: { $bind: account }\n  policy: fixed\n";

#[test]
fn yaml_names_and_numbers_stay_as_typed() {
    let file = "questions:\n  no: {type: score, instructions: Q?, levels: [no, maybe, yes]}\n  1.10: {type: choice, instructions: Q?, options: [null, true, 007, 1.10]}\n\
                state: {z: 1234567890123456789012345, a: 007, on: yes, ok: true, none: ~, v: 1.10}\n";
    Sandbox::new()
        .write("q.yml", file)
        .run(&["ask", "q.yml", "--dry-run"])
        .prints(r#""state":{"z":1234567890123456789012345,"a":"007","on":"yes","ok":true,"none":null,"v":1.10}"#)
        .prints(r#""no":{"type":"score","instructions":"Q?","criteria":["no","maybe","yes"]}"#)
        .prints(r#""1.10":{"type":"choice","instructions":"Q?","criteria":{"null":null,"true":null,"007":null,"1.10":null}}"#);
}

#[test]
fn a_bad_file_names_its_line_and_column() {
    let cases = [
        (
            "type: noul\ninstructions: Q?\nstate: s\ncritera: {}\n",
            "q.yaml:4:1: unknown key `critera`",
        ),
        (
            "type: choice\ninstructions: Q?\nstate: s\ncriteria:\n  é: x\n  é: y\n",
            "q.yaml:6:3: duplicate key `é`",
        ),
        (
            "type: noul\ninstructions: &a Q?\nstate: *a\n",
            "q.yaml:3:8: YAML aliases",
        ),
        (
            "type: noul\ninstructions: Q?\nstate:\n  <<: {a: 1}\n",
            "q.yaml:4:3: YAML merge keys",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: {n: .nan}\n",
            "q.yaml:3:12: `.nan` is not a finite",
        ),
        (
            "type: noul\ninstructions: { $bind: q }\nstate: s\n",
            "q.yaml:2:17: slots live in `state` only",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: { $bnd: text }\n",
            "q.yaml:3:10: this is not a well-formed slot",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: s\ngate: 'noul > 70'\n",
            "q.yaml:4:15: this is out of range",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: s\ngate:\n",
            "`gate` is empty",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: s\nbase_url: http://x\n",
            "only flags, variables and your own config",
        ),
        (
            "type: noul\ninstructions: Q?\nstate: s\n---\ngate: noul > 0.5\n",
            "more than one document",
        ),
        (
            "questions:\n  a: {type: noul, instructions: Q?, option: x}\nstate: s\n",
            "q.yaml:2:37: unknown key `option`",
        ),
        ("type: [noul\n", "invalid YAML"),
        ("", "the file is empty"),
    ];
    let jev = Sandbox::new();
    for (source, message) in cases {
        let absolute = jev.write("q.yaml", source).path("q.yaml");
        let output = jev
            .run(&["ask", absolute.to_str().unwrap()])
            .fails(2, message);
        assert!(!output.stderr.contains(absolute.to_str().unwrap()));
    }
}

#[test]
fn only_small_regular_question_files_load() {
    let jev = Sandbox::new();
    jev.write("big.yaml", format!("{URGENT}#{}", "x".repeat(256 << 10)))
        .run(&["ask", "big.yaml"])
        .fails(2, "limit of 256 KiB");
    jev.write("q.txt", URGENT)
        .run(&["ask", "q.txt"])
        .fails(2, ".yaml, .yml or .json");
    jev.run(&["ask", "~/absent.yaml"])
        .fails(2, "cannot read ~/absent.yaml");
    jev.write("../home/q.yaml", URGENT)
        .run(&["ask", "~/q.yaml", "--bind", "text=s", "--dry-run"])
        .exits(0);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(jev.path("../home/q.yaml"), jev.path("link.yaml")).unwrap();
        jev.run(&["ask", "link.yaml"])
            .fails(2, "is a symbolic link");
    }
}

#[test]
fn every_bind_flag_fills_slots() {
    let jev = Sandbox::new();
    jev.write("q.yaml", TWO_SLOTS)
        .write("account.json", r#"{"$bind": "messages"}"#);
    let object = r#"{"messages": "a=b", "account": {"$bind": "messages"}}"#;
    let cases: [(&str, &[&str]); 6] = [
        (
            "",
            &[
                "--bind",
                "messages=a=b",
                "--bind-file",
                "account=account.json",
            ],
        ),
        (
            "",
            &[
                "--bind-json",
                r#"messages="a=b""#,
                "--bind-json",
                r#"account={"$bind":"messages"}"#,
            ],
        ),
        (
            "a=b",
            &[
                "--bind-file",
                "messages=-",
                "--bind-file",
                "account=account.json",
            ],
        ),
        ("", &["--bind", object]),
        (object, &["--bind"]),
        (object, &[]),
    ];
    for (stdin, flags) in cases {
        jev.pipe(stdin, &[&["ask", "q.yaml", "--dry-run"], flags].concat())
            .prints(
                r#""state":{"messages":["a=b"],"account":{"$bind":"messages"},"policy":"fixed"}"#,
            );
    }
    jev.run(&[
        "ask",
        "q.yaml",
        "--dry-run",
        "--bind",
        "messages=m",
        "--bind",
        "account=@account.json",
    ])
    .prints("@account.json")
    .says("use --bind-file");
}

#[test]
fn one_error_lists_every_unbound_slot_and_unknown_name() {
    let jev = Sandbox::new();
    jev.write("q.yaml", TWO_SLOTS)
        .run(&["ask", "q.yaml", "--bind", "mesages=m", "--bind", "extra=e"])
        .fails(
            2,
            "not bound: `messages`, `account`; bound, but not a slot: `extra`, `mesages`",
        )
        .says("did you mean `messages` for `mesages`?");
    jev.run(&[
        "ask",
        "q.yaml",
        "--bind",
        "messages=m",
        "--bind",
        "messages=n",
    ])
    .fails(2, "bound twice");
}

#[test]
fn constants_do_not_make_an_empty_input_answerable() {
    let jev = Sandbox::new();
    jev.write("q.yaml", TWO_SLOTS);
    jev.run(&[
        "ask",
        "q.yaml",
        "--dry-run",
        "--bind",
        "messages=",
        "--bind",
        "account= ",
    ])
    .fails(2, "the state is empty");
    jev.run(&[
        "ask",
        "q.yaml",
        "--bind",
        "messages=",
        "--bind",
        "account=pro",
        "--max",
        "0.3",
    ])
    .fails(2, "a gate could pass on that");
    jev.pipe(
        "",
        &[
            "ask",
            "q.yaml",
            "--dry-run",
            "--bind-file",
            "messages=-",
            "--bind",
            "account=pro",
        ],
    )
    .fails(2, "the state is empty");
}
