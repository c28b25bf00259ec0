//! Mail as records.

use crate::support::*;
use serde_json::Value;

const HEADERS: &str =
    "From: Shop <shop@example.com>\nTo: help@example.com\nSubject: =?utf-8?q?Caf=C3=A9?=\n";
const ENVELOPE: &str = "From shop@example.com Mon Jan  4 09:00:00 2027\n";

fn with_attachment(kind: &str, name: &str) -> String {
    format!(
        "{HEADERS}Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the file.\n--b\nContent-Type: {kind}\n\
         Content-Disposition: attachment; filename={name}\nContent-Transfer-Encoding: base64\n\nJVBERi0xLjQK\n--b--\n"
    )
}

fn bodies(output: &Output) -> Vec<Value> {
    let lines = output.json_lines();
    lines
        .iter()
        .map(|line| line["input"]["body"].clone())
        .collect()
}

#[test]
fn a_body_reads_the_same_however_it_is_encoded() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT);
    let encodings: [&[u8]; 5] = [
        b"Content-Type: text/plain; charset=utf-8\n\nI paid \xC2\xA35.\n",
        b"Content-Type: text/plain; charset=iso-8859-1\r\n\r\nI paid \xA35.\r\n",
        b"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\nSSBwYWlkIMKjNS4=\n",
        b"Content-Type: text/html\n\n<style>p {}</style><table><tr><td>I paid <b>&pound;5</b>.</td></tr></table>",
        b"Content-Type: multipart/alternative; boundary=b\n\n--b\n\nHTML\n--b\nContent-Type: text/html\n\n<p>I paid &pound;5.\n--b--\n",
    ];
    for rest in encodings {
        jev.write("a.eml", [HEADERS.as_bytes(), rest].concat());
        let output = jev
            .run(&["batch", "q.yaml", "a.eml", "--min", "0.5"])
            .exits(0);
        assert_eq!(bodies(&output), ["I paid £5."]);
        assert_eq!(
            server.last().json()["state"]["text"],
            "From: Shop <shop@example.com>\nTo: help@example.com\nSubject: Café\n\nI paid £5."
        );
    }
}

#[test]
fn a_plain_part_that_is_only_a_stub_does_not_hide_the_html() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let parts = "Content-Type: multipart/alternative; boundary=b\n\n--b\n\nThis mail needs an HTML viewer.\n\
        --b\nContent-Type: text/html\n\n<p>Sync fails each night.\n--b--\n";
    jev.write("q.yaml", URGENT)
        .write("a.eml", format!("{HEADERS}{parts}"));
    jev.run(&["batch", "q.yaml", "a.eml"]).exits(0);
    assert!(server.sent().contains("Sync fails each night."));
}

#[test]
fn a_reply_is_sent_without_the_history_that_it_quotes() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let body = "Thanks, all fine.\n\nOn Monday, Shop wrote:\n> It is urgent!\n";
    jev.write("q.yaml", URGENT)
        .write("a.eml", format!("{HEADERS}\n{body}"));
    jev.run(&["batch", "q.yaml", "a.eml", "--column", "text=reply"])
        .exits(0);
    assert_eq!(server.last().json()["state"]["text"], "Thanks, all fine.");
}

#[test]
fn a_mailbox_and_a_maildir_give_a_record_for_each_message() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let mailbox = format!(
        "{ENVELOPE}{HEADERS}\nOne\n\nFrom here on\n>From there\n\n{ENVELOPE}{HEADERS}\nTwo\n"
    );
    jev.write("q.yaml", URGENT)
        .write("in.mbox", mailbox)
        .write(
            "box/cur/17.M1.host:2,S".replace(':', ";").as_str(),
            format!("{HEADERS}\nThree"),
        )
        .write("box/new/18.M2.host", format!("{HEADERS}\nFour"))
        .write("box/tmp/19.M3.host", "Fro");
    let output = jev
        .run(&["batch", "q.yaml", "in.mbox", "box", "--min", "0.5"])
        .exits(0);
    assert_eq!(
        bodies(&output),
        ["One\n\nFrom here on\nFrom there", "Two", "Three", "Four"]
    );
    assert_eq!(output.json_lines()[1]["line"], 11);
}

#[test]
fn an_attachment_that_could_hold_text_passes_no_gate() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT)
        .write("bill.eml", with_attachment("application/pdf", "bill.pdf"))
        .write("logo.eml", with_attachment("image/png", "logo.png"));
    let gated = |more: &[&str]| jev.run(&[&["batch", "q.yaml", "--min", "0.5"], more].concat());
    gated(&["bill.eml"])
        .exits(7)
        .says("the attachment bill.pdf was not judged");
    gated(&["bill.eml", "--exclude", "*.pdf"]).exits(0);
    gated(&["logo.eml"]).exits(0);
    jev.run(&["batch", "q.yaml", "bill.eml"])
        .exits(0)
        .says("not their contents");
    assert!(server.sent().contains("Attachments: bill.pdf") && !server.sent().contains("JVBER"));
}

#[test]
fn a_message_in_the_wrong_character_set_is_an_error_with_a_cure() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT)
        .write("a.eml", [HEADERS.as_bytes(), b"\n\xA35"].concat());
    jev.run(&["batch", "q.yaml", "a.eml"])
        .exits(7)
        .says("--encoding");
    let output = jev
        .run(&["batch", "q.yaml", "a.eml", "--encoding", "latin1"])
        .exits(0);
    assert_eq!(bodies(&output), ["£5"]);
}

#[test]
fn a_row_that_does_not_line_up_passes_no_gate() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    jev.write("q.yaml", URGENT)
        .write("in.csv", "id,text,who\n1,so far\nso bad,kim\n2,fine,kim\n");
    jev.run(&["batch", "q.yaml", "in.csv", "--min", "0.5"])
        .exits(7)
        .says("fewer cells");
    jev.run(&["batch", "q.yaml", "in.csv"])
        .exits(0)
        .says("fewer cells");
}

#[test]
fn grep_reads_a_mailbox_as_decoded_messages() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let body = "Content-Transfer-Encoding: base64\n\nSSB3YXMgY2hhcmdlZCB0d2ljZQ==\n";
    jev.write("in.mbox", format!("{ENVELOPE}{HEADERS}{body}"));
    let output = jev.run(&["grep", "Billing?", "in.mbox"]).exits(0);
    assert_eq!(output.json()["body"], "I was charged twice");
    let lines = jev.run(&[
        "grep",
        "Billing?",
        "in.mbox",
        "--input-format",
        "lines",
        "--no-redact",
    ]);
    lines.exits(0).prints("SSB3YXMg");
}
