//! `jev rank`.

use crate::support::*;
use serde_json::{Value, json};

fn with_tree(jev: Sandbox) -> Sandbox {
    let filler = "let unrelated = 1;\n".repeat(300);
    jev.write(
        "src/http.rs",
        format!("{filler}fn retryFailedRequests() {{}} // p=0.6\n{filler}"),
    )
    .write("src/retry/mod.rs", "mod inner; // p=0.8\n")
    .write("README.md", "Nothing here. p=0.1\n")
    .write(".gitignore", "generated/\n")
    .write("huge.txt", "retry ".repeat(200_000));
    for left_out in [
        "generated/a.rs",
        ".hidden",
        "node_modules/x/i.js",
        "target/a.rs",
        "server.pem",
        "config/credentials.json",
        "Cargo.lock",
    ] {
        jev.write(left_out, "retry failed request LEFT-OUT");
    }
    jev.write("blob.dat", "retry\0 LEFT-OUT");
    jev
}

fn field(output: &Output, name: &str) -> Value {
    output.json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result[name].clone())
        .collect()
}

#[test]
fn lexical_order_needs_no_key_and_quotes_the_source_exactly() {
    let jev = with_tree(Sandbox::new());
    let output = jev
        .run(&["rank", "where are failed requests retried?", "--lexical"])
        .exits(0)
        .says("huge.txt (over the limit of 1 MiB)");
    assert_eq!(
        field(&output, "path"),
        json!(["src/http.rs", "src/retry/mod.rs", "README.md"])
    );
    let best = &output.json()["results"][0];
    let [start, end] = ["start_line", "end_line"].map(|name| best[name].as_u64().unwrap() as usize);
    assert!((start..=end).contains(&301) && end - start < 100);
    assert_eq!(
        best["text"],
        jev.read("src/http.rs")
            .split_inclusive('\n')
            .take(end)
            .skip(start - 1)
            .collect::<String>()
    );
}

#[test]
fn the_judge_reorders_the_shortlist() {
    let server = Server::answering();
    let jev = with_tree(Sandbox::asking(&server));
    let output = jev
        .run(&["rank", "retry failed requests", ".", "--shortlist", "2"])
        .exits(0)
        .says("the best 2 of 3");
    assert_eq!(
        (field(&output, "path"), field(&output, "probability")),
        (
            json!(["src/retry/mod.rs", "src/http.rs"]),
            json!([0.8, 0.6])
        )
    );
    assert_eq!(
        jev.run(&["rank", "retry", "--top", "1", "--format", "value"])
            .stdout,
        "src/retry/mod.rs\n"
    );
    assert!(
        server
            .seen()
            .iter()
            .all(|seen| !seen.body.contains("LEFT-OUT"))
    );
    for named in ["server.pem", ".npmrc", ".git/config"] {
        jev.write(named, "retry")
            .run(&["rank", "retry", named])
            .fails(2, "(credentials)");
    }
    jev.write("wide.cs", b"\xFF\xFEh\0i\0")
        .run(&["rank", "hi", "wide.cs"])
        .prints(r#""text":"hi""#);
}

#[test]
fn a_failed_service_gives_the_bm25_order_and_exit_7() {
    let jev = with_tree(Sandbox::asking(&Server::always(Response::new(503, ""))));
    let output = jev
        .run(&["rank", "retry failed requests", "--retries", "0"])
        .exits(7)
        .says("this is the BM25 order");
    assert_eq!(
        (
            field(&output, "path")[0].clone(),
            field(&output, "probability")[0].clone(),
            output.json()["order"].clone()
        ),
        (json!("src/http.rs"), json!(null), json!("lexical"))
    );
    with_tree(Sandbox::new())
        .run(&["rank", "retry"])
        .fails(4, "no key");
}

#[test]
fn stdin_is_ranked_as_lines_or_records_with_stable_ties() {
    let jev = Sandbox::asking(&Server::answering());
    assert_eq!(
        jev.pipe(
            "b p=0.5\n\nc p=0.7\na p=0.5\n",
            &["rank", "query", "--format", "value"]
        )
        .stdout,
        "c p=0.7\nb p=0.5\na p=0.5\n"
    );
    let output = jev
        .pipe(
            "{\"id\":1,\"about\":\"p=0.2\"}\n{\"id\":2,\"about\":\"p=0.9\"}\n{\"id\":3}\n",
            &["rank", "query", "--field", "about"],
        )
        .exits(7)
        .says("stdin:3");
    assert_eq!(
        field(&output, "input"),
        json!([{"id": 2, "about": "p=0.9"}, {"id": 1, "about": "p=0.2"}])
    );
    assert_eq!(
        jev.pipe(
            "天気予報\n請求書の再発行\n",
            &[
                "rank",
                "請求書",
                "--lexical",
                "--top",
                "1",
                "--format",
                "value"
            ]
        )
        .stdout,
        "請求書の再発行\n"
    );
}

#[test]
fn a_word_is_found_in_its_other_forms_and_beside_any_punctuation() {
    let jev = Sandbox::new();
    for (query, line) in [
        ("log", "Logging is off"),
        ("stopped", "stop the job"),
        ("die", "the disk is dying"),
        ("reembolso", "¿reembolso?"),
        ("fee", "late\u{A0}fee"),
        ("été", "«ÉTÉ»"),
        ("x", "the x axis"),
    ] {
        let input = format!("a logo, a stopwatch, a diet, feet and xylophones\n{line}\n");
        let output = jev.pipe(input, &["rank", query, "--lexical"]);
        assert_eq!(field(&output, "text")[0], line);
        assert_eq!(field(&output, "bm25")[1], 0.0, "{query}");
    }
}

/// Sixty lines that share no word with "borrowing to buy a house", and then the one that it seeks.
fn haystack() -> String {
    let hay = (0..60).map(|number| format!("parcel {number} left our depot p=0.1\n"));
    hay.collect::<String>() + "I need your mortgage rates p=0.9\n"
}

#[test]
fn semantic_is_refused_without_the_encoder_and_never_assumed_for_a_service() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server).with("HF_HUB_OFFLINE", "1");
    let output = jev.pipe(
        haystack(),
        &["rank", "borrowing to buy a house", "--semantic"],
    );
    assert!(
        output.code != Some(0) && output.stdout.is_empty(),
        "{output:?}"
    );
    assert!(server.seen().is_empty());
    jev.pipe(haystack(), &["rank", "borrowing to buy a house"])
        .exits(0)
        .says("--semantic also looks by meaning");
}

#[cfg(feature = "local")]
mod with_models {
    use super::*;

    fn with_models(jev: Sandbox) -> Sandbox {
        let models = std::path::absolute(std::env::var("JEV_MODEL_DIR").unwrap()).unwrap();
        jev.with("JEV_MODEL_DIR", models.to_str().unwrap())
    }

    #[test]
    #[ignore = "needs the local models' files in JEV_MODEL_DIR"]
    fn the_encoder_finds_what_shares_no_word_with_the_query() {
        let server = Server::answering();
        let jev = with_models(Sandbox::asking(&server));
        let query = ["rank", "borrowing to buy a house", "--shortlist", "2"];
        for flag in ["--semantic", "--local"] {
            let output = jev
                .pipe(haystack(), &[&query[..], &[flag]].concat())
                .exits(0);
            assert_eq!(field(&output, "start_line")[0], 61, "{flag}");
        }
        let filler = "The parcel left our depot.\n".repeat(65);
        jev.write("a.md", &filler[..54])
            .write("b.md", &filler[..54])
            .write(
                "c.md",
                filler + "Mortgage rates for first homes are falling. p=0.9\n",
            );
        let output = jev
            .run(&[&query[..], &[".", "--semantic"]].concat())
            .exits(0);
        assert_eq!(field(&output, "path")[0], "c.md");
        assert_eq!(field(&output, "end_line")[0], 66);
    }

    #[test]
    #[ignore = "needs the local models' files in JEV_MODEL_DIR"]
    fn the_embedded_judge_does_not_reorder_code() {
        let jev = with_models(Sandbox::new());
        jev.write("a.py", "def parse(row): return row.split(',')\n")
            .write("b.py", "def retry(call): sleep(backoff()); call()\n");
        let output = jev.run(&["rank", "retry with backoff", ".", "--local", "--top", "1"]);
        let output = output.exits(0).says("cannot read code");
        assert_eq!(field(&output, "path"), json!(["b.py"]));
        assert!(field(&output, "probability")[0].is_null());
        let estimate = jev.run(&["rank", "retry", ".", "--local", "--dry-run"]);
        assert_eq!(estimate.exits(0).json()["requests"], 0);
    }
}
