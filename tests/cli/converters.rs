//! `--pre`.
#![cfg(unix)]

use crate::support::*;

const PDF: &str = "%PDF-1.4\nThe roof leaks.\n";

fn with_documents(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server).with("PATH", &std::env::var("PATH").unwrap());
    jev.write("q.yaml", URGENT)
        .write("pile/a $(b).pdf", PDF)
        .write("pile/c.md", "A note.");
    jev
}

#[test]
fn every_command_that_reads_files_takes_a_converter_and_names_it_when_it_is_missing() {
    let commands: [&[&str]; 6] = [
        &["batch", "q.yaml", "pile/a $(b).pdf"],
        &["grep", "Urgent?", "pile/a $(b).pdf"],
        &["rank", "roof", "--lines", "pile/a $(b).pdf"],
        &["noul", "Urgent?", "--state-file", "pile/a $(b).pdf"],
        &["ask", "q.yaml", "--bind-file", "text=pile/a $(b).pdf"],
        &[
            "batch",
            "q.yaml",
            "pile/a $(b).pdf",
            "--input-format",
            "text",
        ],
    ];
    for command in commands {
        let server = Server::answering();
        let jev = with_documents(&server);
        jev.run(command).exits(2).says("--pre 'pdftotext {} -'");
        jev.run(&[command, &["--pre", "tail -n 1"]].concat())
            .exits(0);
        assert!(
            server.sent().contains("roof leaks") && !server.sent().contains("%PDF"),
            "{command:?}"
        );
    }
}

#[test]
fn in_a_folder_only_what_is_not_text_is_converted_and_only_once() {
    let commands: [&[&str]; 3] = [
        &["batch", "q.yaml", "pile", "--min", "0.5", "--format", "csv"],
        &["grep", "Urgent?", "-r", "pile"],
        &["rank", "roof", "pile"],
    ];
    for command in commands {
        let server = Server::answering();
        let jev = with_documents(&server);
        let converter = "sh -c 'echo \"$TYPESAFE_API_KEY\"ran >> runs; tail -n 1 \"$0\"' {}";
        jev.run(&[command, &["--pre", converter]].concat()).exits(0);
        assert!(
            server.sent().contains("roof leaks") && server.sent().contains("A note."),
            "{command:?}"
        );
        assert_eq!(jev.read("runs"), "ran\n");
    }
}

#[test]
fn a_converter_that_fails_hangs_or_prints_nothing_gives_an_error_record() {
    let server = Server::answering();
    let jev = with_documents(&server);
    for (converter, cause) in [
        ("sh -c 'echo half; echo broken >&2; exit 3'", "broken"),
        ("sh -c 'exec sleep 60'", "took more than"),
        ("true", "printed no text"),
        ("no-such-program", "could not convert"),
    ] {
        let output = jev
            .run(&[
                "batch",
                "q.yaml",
                "pile",
                "--pre",
                converter,
                "--pre-timeout",
                "2",
            ])
            .exits(7);
        let lines = output.json_lines();
        assert!(
            lines[0]["error"]["message"]
                .as_str()
                .unwrap()
                .contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines[1]["noul"], 0.9);
    }
}
