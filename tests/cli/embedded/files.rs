//! Downloading, checking and listing the models.

use super::*;

#[test]
fn a_failed_download_stops_a_run_after_its_retries() {
    let hub = Server::always(Response::new(503, "busy"));
    let jev = without_model(&hub).with("TYPESAFE_API_KEY", KEY);
    jev.write("q.yaml", URGENT).write(
        "in.jsonl",
        (0..50)
            .map(|n| format!("{{\"text\":\"item {n}\"}}\n"))
            .collect::<String>(),
    );
    jev.run(&["batch", "--local", "q.yaml", "in.jsonl"])
        .exits(5)
        .says("cannot download")
        .says("503");
    assert_eq!(hub.count(), 4);
    assert!(
        hub.last().path.ends_with("/config.json")
            && !hub.last().headers.contains_key("authorization")
    );
}

#[test]
fn a_corrupt_download_is_not_installed() {
    let jev = without_model(&Server::always(Response::new(
        200,
        "<html>Sign in to the guest network</html>",
    )));
    ask(&jev, URGENCY, "Help!").fails(5, "SHA-256");
    assert!(
        FILES
            .iter()
            .all(|name| !jev.path("model").join(name).exists())
    );
    jev.run(&["doctor", "--local"]).prints("not downloaded");
}

#[test]
fn another_models_files_are_neither_run_nor_replaced() {
    let hub = Server::answering();
    let jev = without_model(&hub);
    jev.write("model/flan-t5-base/config.json", "{}");
    ask(&jev, URGENCY, "Help!").fails(2, "another model");
    assert_eq!(
        (
            jev.read("model/flan-t5-base/config.json").as_str(),
            hub.count()
        ),
        ("{}", 0)
    );
    jev.run(&["doctor", "--local"]).prints("damaged");
}

#[test]
fn calls_that_cannot_be_answered_download_nothing() {
    let hub = Server::answering();
    let jev = without_model(&hub);
    jev.pipe("Help!", &["noul", "--local", "--offline", URGENCY])
        .fails(5, "without --offline");
    ask(&jev, URGENCY, &"word ".repeat(1 << 20)).fails(6, "limit of 256 KiB");
    jev.pipe("Help!", &["noul", "--local", "--dry-run", URGENCY])
        .exits(0);
    assert_eq!((hub.count(), jev.path("model").exists()), (0, false));
}

#[test]
fn the_hubs_own_variables_are_honoured() {
    let hub = Server::always(Response::new(401, ""));
    let output = ask(
        &without_model(&hub).with("HF_HUB_OFFLINE", "1"),
        URGENCY,
        "Help!",
    );
    output.fails(5, "without HF_HUB_OFFLINE");
    assert_eq!(hub.count(), 0);

    let output = ask(
        &without_model(&hub).with("HF_TOKEN", "hf_secret"),
        URGENCY,
        "Help!",
    );
    let output = output.fails(5, "check HF_TOKEN");
    assert_eq!(hub.last().headers["authorization"], "Bearer hf_secret");
    assert!(!format!("{output:?}").contains("hf_secret"));
}

#[test]
fn a_server_tries_a_failed_download_again() {
    let hub = Server::always(Response::new(404, ""));
    let jev = without_model(&hub);
    let mut server = jev.start(&["mcp", "--local"]);
    for id in 1..=2 {
        let call = json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {
            "name": "noul",
            "arguments": {"state": "Help!", "instructions": URGENCY},
            "_meta": {
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": {},
            },
        }});
        server.send(&call.to_string());
        let reply = server.line();
        assert!(reply.contains("cannot download"), "{reply}");
        assert_eq!(hub.count(), id);
    }
}

#[test]
fn each_model_is_listed_and_fetched_by_its_name() {
    let hub = Server::always(Response::new(404, ""));
    let jev = without_model(&hub);
    let listed = jev.run(&["models", "--local"]).exits(0).json();
    let large = &listed["models"][1];
    assert_eq!(
        (&large["bytes"], &large["licence"]),
        (&json!(3_135_093_530_u64), &json!("Apache-2.0"))
    );
    assert_eq!(listed["models"][3]["name"], "all-MiniLM-L6-v2");

    let ask_model = |name| jev.pipe("Help!", &["noul", "--local", "--model", name, URGENCY]);
    ask_model("all-MiniLM-L6-v2").fails(2, "has no model");
    ask_model(EARLIER).fails(2, "has no model");
    ask_model(large["name"].as_str().unwrap()).fails(5, "cannot download");
    // Only the reader compares fields, so nothing else is fetched.
    let comparison = [
        "noul",
        "--local",
        "--model",
        "flan-t5-large",
        "--state-file",
        "-",
        "Do `a` and `b` match?",
    ];
    let before = hub.count();
    jev.pipe(r#"{"a": "x", "b": "y"}"#, &comparison)
        .fails(5, "cannot download");
    assert!(
        hub.last()
            .path
            .starts_with("/google/flan-t5-large/resolve/")
    );
    assert_eq!(hub.count(), before + 1);
}

#[test]
#[cfg(unix)]
#[ignore = "needs the embedded model"]
fn files_placed_by_hand_need_no_network_and_are_watched_for_damage() {
    noul(
        &with_model(),
        URGENCY,
        "This call makes sure that the files are there.",
    );
    let hub = Server::always(Response::new(404, ""));
    let jev = without_model(&hub);
    jev.write(
        "model/config.json",
        std::fs::read(model_dir().join("config.json")).unwrap(),
    );
    for name in [FILES[1], FILES[2], "flan-t5-base"] {
        std::os::unix::fs::symlink(model_dir().join(name), jev.path("model").join(name)).unwrap();
    }
    assert!(noul(&jev, URGENCY, "Help, the site is down!") > 0.5);
    jev.run(&["doctor", "--local"]).prints("ready");

    // A choice that needs the encoder is not answered without it.
    let choice = [
        "choice",
        "--local",
        "--offline",
        "Topic?",
        "--option",
        "roses",
        "--option",
        "cars",
    ];
    jev.pipe(padding(320), &choice).fails(5, "all-MiniLM-L6-v2");
    assert_eq!(hub.count(), 0);

    jev.write(
        "model/config.json",
        jev.read("model/config.json").replace("768", "769"),
    );
    jev.run(&["doctor", "--local"]).prints("damaged");
    ask(&jev, URGENCY, "Help!").fails(5, "cannot download");
}
