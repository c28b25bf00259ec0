//! `jev mcp`, over raw stdio.

use crate::support::*;
use serde_json::{Value, json};
use std::time::Duration;

struct Client(Running);

impl Client {
    fn open(jev: &Sandbox, flags: &[&str]) -> Self {
        let mut client = Self(jev.start(&[&["mcp"], flags].concat()));
        let opened = client.request("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}));
        assert_eq!(
            (&opened["protocolVersion"], &opened["serverInfo"]["name"]),
            (&json!("2025-06-18"), &json!("jev"))
        );
        client
            .0
            .send(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        client
    }

    fn post(&mut self, id: u32, method: &str, params: impl std::fmt::Display) {
        self.0.send(&format!(
            r#"{{"jsonrpc": "2.0", "id": {id}, "method": "{method}", "params": {params}}}"#
        ));
    }

    fn next(&self) -> Value {
        serde_json::from_str(&self.0.line()).unwrap()
    }

    fn request(&mut self, method: &str, params: impl std::fmt::Display) -> Value {
        self.post(0, method, params);
        let response = self.next();
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    fn call(&mut self, tool: &str, arguments: impl std::fmt::Display) -> Value {
        self.request(
            "tools/call",
            format!(r#"{{"name": "{tool}", "arguments": {arguments}}}"#),
        )
    }

    #[track_caller]
    fn refuses(&mut self, tool: &str, arguments: Value, message: &str) -> String {
        let result = self.call(tool, arguments);
        assert!(
            result["isError"] == true && result.to_string().contains(message),
            "{result}"
        );
        result.to_string()
    }
}

fn noul(state: &str) -> Value {
    json!({"state": state, "instructions": "Q?"})
}

#[test]
fn it_starts_with_no_key_and_its_schemas_suit_strict_hosts() {
    let jev = Sandbox::new();
    let mut client = Client::open(&jev, &[]);
    let tools = client.request("tools/list", json!({}))["tools"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(
        tools
            .iter()
            .map(|tool| tool["name"].clone())
            .collect::<Vec<_>>(),
        [
            "noul",
            "choice",
            "score",
            "box",
            "evaluate",
            "ask",
            "rank",
            "list_models"
        ]
    );
    for tool in &tools {
        assert_eq!(tool["outputSchema"]["type"], "object");
        assert!(
            ![r#""type":["#, "anyOf", "oneOf"]
                .iter()
                .any(|union| tool.to_string().contains(union)),
            "{tool}"
        );
        assert!(
            tool["inputSchema"]["properties"]
                .as_object()
                .unwrap()
                .iter()
                .all(|(name, schema)| !name.contains('$') && !schema["type"].is_null())
        );
    }
    client.refuses("noul", noul("s"), "jev auth login");
    client.0.child.stdin.take();
    client.0.ended().exits(0);
}

#[test]
fn a_client_of_the_2026_revision_needs_no_handshake() {
    let jev = Sandbox::asking(&Server::answering());
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}, "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"}});
    let call = json!({"name": "noul", "arguments": noul("p=0.3"), "_meta": meta});
    let mut discovering = Client(jev.start(&["mcp"]));
    assert!(
        discovering.request("server/discover", json!({ "_meta": meta }))["supportedVersions"]
            .as_array()
            .unwrap()
            .contains(&json!("2026-07-28"))
    );
    for mut client in [discovering, Client(jev.start(&["mcp"]))] {
        assert_eq!(
            client.request("tools/call", &call)["structuredContent"]["noul"],
            0.3
        );
    }
}

#[test]
fn tools_send_and_return_what_the_commands_do() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let mut client = Client::open(&jev, &[]);
    let calls = [
        (
            "noul",
            r#"{"state": {"z": 1234567890123456789012345, "a": 1.10}, "instructions": "Q?", "model": "jev-preview"}"#,
        ),
        (
            "choice",
            r#"{"state": "b", "instructions": "Q?", "options": ["z", "b"]}"#,
        ),
        (
            "score",
            r#"{"state": "level=1", "instructions": "Q?", "levels": ["lo", "hi"]}"#,
        ),
        (
            "evaluate",
            r#"{"state": "s", "questions": [{"id": "a", "type": "noul", "instructions": "Q?"}]}"#,
        ),
    ];
    for (tool, arguments) in calls {
        let (result, sent) = (client.call(tool, arguments), server.last().body);
        assert_eq!(
            result["structuredContent"],
            jev.pipe(arguments, &[tool, "--json"]).json()
        );
        assert_eq!(sent, server.last().body);
    }
    assert_eq!(
        jev.run(&["log", "--caller", "mcp"]).json()["totals"]["entries"],
        4
    );
}

#[test]
fn bad_arguments_and_a_spent_budget_send_nothing() {
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let mut client = Client::open(&jev, &["--max-requests", "1"]);
    client.refuses(
        "noul",
        json!({"state": "s", "instructions": "Q?", "base_url": server.url}),
        "unknown key `base_url`",
    );
    client.refuses("noul", noul(""), "the state is empty");
    client.refuses("noul", noul(&"x".repeat(33 << 20)), "limit of 32 MiB");
    client.refuses(
        "rank",
        json!({"query": "q", "provider": "local"}),
        "unknown field",
    );
    assert_eq!(client.call("noul", noul("s"))["isError"], false);
    client.refuses("noul", noul("s"), "--max-requests 1");
    client.refuses(
        "rank",
        json!({"query": "q", "items": ["a"]}),
        "--max-requests 1",
    );
    assert_eq!(server.count(), 1);
}

#[test]
#[cfg(unix)]
fn files_are_read_only_under_the_allowed_folders() {
    let jev = Sandbox::asking(&Server::answering());
    jev.write("q.yaml", format!("{URGENT}gate: noul < 0.5\n"))
        .write("../home/private/q.yaml", URGENT)
        .write("../home/shared/q.yaml", URGENT);
    std::os::unix::fs::symlink(jev.path("../home/private"), jev.path("link")).unwrap();
    let mut client = Client::open(&jev, &["--allow-dir", "~/shared"]);
    let ask = |path: Value| json!({"questionFile": path, "bind": {"text": "s"}});
    assert_eq!(
        client.call("ask", ask(json!("q.yaml")))["structuredContent"]["verdict"],
        "fail"
    );
    assert_eq!(
        client.call("ask", ask(json!("~/shared/q.yaml")))["structuredContent"]["noul"],
        0.9
    );
    for outside in [
        json!("../home/private/q.yaml"),
        json!("link/q.yaml"),
        json!(jev.path("../home/private/q.yaml")),
    ] {
        assert!(
            !client
                .refuses("ask", ask(outside), "--allow-dir")
                .contains(jev.path("").to_str().unwrap())
        );
    }
    client.refuses(
        "rank",
        json!({"query": "urgent", "paths": ["link"]}),
        "--allow-dir",
    );
    let ranked = client.call(
        "rank",
        json!({"query": "urgent", "paths": [".", "~/shared"]}),
    );
    let paths: Vec<_> = ranked["structuredContent"]["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["path"].clone())
        .collect();
    assert!(
        paths == ["shared/q.yaml", "q.yaml"]
            && !ranked.to_string().contains(jev.path("").to_str().unwrap()),
        "{ranked}"
    );
}

#[test]
fn calls_run_concurrently_and_can_be_cancelled() {
    let server = Server::new(|seen| {
        if seen.body.contains("slow") {
            answer(seen).dripping(Duration::from_secs(5))
        } else {
            answer(seen)
        }
    });
    let jev = Sandbox::asking(&server);
    let mut client = Client::open(&jev, &["--timeout", "600"]);
    client.post(
        1,
        "tools/call",
        json!({"name": "noul", "arguments": noul("slow")}),
    );
    client.post(
        2,
        "tools/call",
        json!({"name": "rank", "arguments": {"query": "q", "items": ["slow"]}}),
    );
    wait_until("both are in flight", || server.count() == 2);
    assert_eq!(
        client.call("noul", noul("p=0.4"))["structuredContent"]["noul"],
        0.4
    );
    for id in [1, 2] {
        client.0.send(
            &json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}).to_string(),
        );
    }
    wait_until("the ranking is abandoned", || {
        jev.run(&["log"]).stdout.contains("interrupted")
    });
    assert_eq!(
        client.call("noul", noul("p=0.5"))["structuredContent"]["noul"],
        0.5
    );
}

#[test]
fn every_frame_gets_an_answer() {
    let jev = Sandbox::asking(&Server::answering());
    let mut client = Client::open(&jev, &[]);
    client
        .0
        .send(r#"{"jsonrpc": "2.0", "id": 1, "method": "tools/ca"#);
    assert_eq!(client.next()["error"]["code"], -32700);

    let id_last = |state: &str, id: u32| {
        let params =
            json!({"name": "noul", "arguments": {"instructions": "Q?", "id": 9, "state": state}});
        json!({"jsonrpc": "2.0", "method": "tools/call", "params": params, "id": id}).to_string()
    };
    client.0.send(&id_last(&"x".repeat(33 << 20), 2));
    let refusal = client.next();
    assert!(
        refusal["id"] == 2 && refusal.to_string().contains("32 MiB"),
        "{refusal}"
    );

    let params = json!({"name": "noul", "arguments": noul("p=0.3")});
    let call = json!({"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": params});
    client.0.send(&format!("\u{FEFF}{call}"));
    assert_eq!(client.next()["result"]["structuredContent"]["noul"], 0.3);
}

#[test]
fn images_are_read_only_inside_the_allowed_folders() {
    let server = crate::images::seeing();
    let jev = Sandbox::asking(&server);
    let picture = crate::images::picture(400, 300, image::ImageFormat::Png);
    jev.write("shot.png", &picture)
        .write("../home/private.png", &picture)
        .write("q.yaml", URGENT);
    let mut client = Client::open(&jev, &[]);
    let find = |path| json!({"instructions": "Where?", "images": [path]});
    let ask = |path| json!({"questionFile": "q.yaml", "bindImages": {"text": path}});
    assert_eq!(
        client.call("box", find("shot.png"))["structuredContent"]["pixels"]["left"],
        200
    );
    assert_eq!(
        client.call("ask", ask("shot.png"))["structuredContent"]["noul"],
        0.2
    );
    client.refuses("box", find("../home/private.png"), "may read");
    client.refuses("ask", ask("../home/private.png"), "may read");
    assert_eq!(server.count(), 2);
}

#[test]
fn a_malformed_request_is_refused_under_its_own_id() {
    let jev = Sandbox::new();
    let mut client = Client::open(&jev, &[]);
    for request in [
        json!({"jsonrpc": "2.0", "id": "no method"}),
        json!({"id": "no version", "method": "ping"}),
        json!({"jsonrpc": "1.0", "id": 3, "method": "ping"}),
        json!({"jsonrpc": "2.0", "id": 4, "method": "ping", "params": 5}),
    ] {
        client.0.send(&request.to_string());
        let reply = client.next();
        assert_eq!(
            (&reply["id"], &reply["error"]["code"]),
            (&request["id"], &json!(-32600))
        );
    }
}

#[test]
fn a_misnamed_image_gets_a_hint_that_an_agent_can_follow() {
    let jev = Sandbox::new();
    let mut client = Client::open(&jev, &[]);
    let call = json!({"instructions": "Q?", "image": "a.png"});
    assert!(
        !client
            .refuses("noul", call, "under `images`")
            .contains("--")
    );
    client.refuses(
        "ask",
        json!({"questionFile": "q.yaml", "image": "a.png"}),
        "`bindImages`",
    );
}
