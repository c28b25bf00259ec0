//! Providers, their keys, the config file and `jev doctor`.

use crate::support::*;
use serde_json::json;

const NOUL: [&str; 4] = ["noul", "Q?", "--state", "s"];
const VARIABLES: [(&str, &str); 5] = [
    ("typesafe", "TYPESAFE_API_KEY"),
    ("vercel", "AI_GATEWAY_API_KEY"),
    ("openrouter", "OPENROUTER_API_KEY"),
    ("cloudflare", "CLOUDFLARE_API_TOKEN"),
    ("custom", "JEV_API_KEY"),
];

fn any_dialect(seen: &Seen) -> Response {
    let reply = json!({"model": "m", "answers": {"noul": {"type": "noul", "noul": 0.9}}, "usage": {"cost": 0.5}});
    let body = if seen.json()["input"].is_object() {
        json!({"success": true, "errors": [], "result": {"state": "Completed", "result": reply}})
    } else {
        reply
    };
    Response::new(200, body)
        .header("x-vercel-id", "v1")
        .header("x-generation-id", "g1")
}

fn ask(jev: &Sandbox, server: &Server, flags: &[&str]) -> Output {
    jev.run(&[&NOUL[..], &["--base-url", &server.url], flags].concat())
}

#[test]
fn no_key_crosses_providers() {
    let server = Server::new(any_dialect);
    for (provider, own) in VARIABLES {
        let others = VARIABLES
            .iter()
            .filter(|(_, name)| *name != own)
            .fold(Sandbox::new(), |jev, (_, name)| {
                jev.with(name, "not-this-one")
            });
        let before = server.count();
        if provider == "custom" {
            ask(&others, &server, &["--provider", provider]).exits(0);
            assert!(!server.last().headers.contains_key("authorization"));
        } else {
            ask(&others, &server, &["--provider", provider]).fails(4, own);
            assert_eq!(server.count(), before);
        }
        assert_eq!(
            ask(&others.with(own, KEY), &server, &["--provider", provider])
                .exits(0)
                .json()["provider"],
            provider
        );
        assert_eq!(
            server.last().headers["authorization"],
            format!("Bearer {KEY}")
        );
    }
}

#[test]
fn each_provider_has_its_own_spelling() {
    let server = Server::new(any_dialect);
    let jev = VARIABLES
        .iter()
        .fold(Sandbox::new(), |jev, (_, name)| jev.with(name, KEY));
    ask(&jev, &server, &["--provider", "vercel", "--zero-retention"])
        .prints(r#""request_id":"v1""#);
    assert_eq!(
        (
            &server.last().json()["model"],
            &server.last().json()["providerOptions"]
        ),
        (
            &json!("typesafe-ai/jev"),
            &json!({"gateway": {"zeroDataRetention": true}})
        )
    );
    ask(&jev, &server, &["--zero-retention"]).fails(2, "zero retention");
    ask(&jev, &server, &["--provider", "openrouter"])
        .prints(r#""usage":{"cost":0.5},"request_id":"g1""#);
    ask(
        &jev,
        &server,
        &["--provider", "openrouter", "--yes", "one side"],
    )
    .fails(2, "both sides");
    ask(&jev, &server, &["--provider", "cloudflare"]).exits(0);
    assert_eq!(
        (
            server.last().path,
            server.last().json()["input"]["state"].clone()
        ),
        ("/".into(), json!("s"))
    );
    jev.run(&[&NOUL[..], &["--provider", "custom"]].concat())
        .fails(2, "--base-url");
    jev.run(&["doctor", "--provider", "cloudflare"])
        .prints("account id is missing");
    jev.with("CLOUDFLARE_ACCOUNT_ID", "abc1")
        .run(&["doctor", "--provider", "cloudflare"])
        .prints("https://api.cloudflare.com/client/v4/accounts/abc1/ai/run");
}

#[test]
fn the_default_provider_is_never_a_weaker_or_a_borrowed_one() {
    let server = Server::new(any_dialect);
    let with = |names: &[&str]| {
        ask(
            &names
                .iter()
                .fold(Sandbox::new(), |jev, name| jev.with(name, KEY)),
            &server,
            &[],
        )
    };
    with(&["AI_GATEWAY_API_KEY"]).prints(r#""provider":"vercel""#);
    with(&["AI_GATEWAY_API_KEY", "TYPESAFE_API_KEY"]).prints(r#""provider":"typesafe""#);
    with(&["OPENROUTER_API_KEY", "JEV_API_KEY"])
        .fails(4, "jev auth login")
        .says("--local");
}

#[test]
fn a_key_does_not_travel_over_plain_http_off_loopback() {
    let jev = Sandbox::new().with("TYPESAFE_API_KEY", KEY);
    jev.pipe(
        KEY,
        &[
            "auth",
            "login",
            "--store",
            "file",
            "--no-verify",
            "--base-url",
            "http://jev.invalid",
        ],
    )
    .fails(2, "plain HTTP");
    jev.run(&[&NOUL[..], &["--base-url", "http://jev.invalid"]].concat())
        .fails(2, "plain HTTP");
    jev.run(
        &[
            &NOUL[..],
            &["--base-url", &format!("https://user:{KEY}@jev.invalid")],
        ]
        .concat(),
    )
    .fails(2, "cannot hold a user");
}

#[test]
fn precedence_is_flag_file_variable_config() {
    let jev = Sandbox::new();
    jev.write("../home/jev/config.toml", "model = \"from-config\"\n")
        .write("q.yaml", URGENT)
        .write("pinned.yaml", format!("{URGENT}model: from-file\n"));
    let model = |jev: &Sandbox, arguments: &[&str]| {
        jev.run(&[&["ask", "--bind", "text=s", "--dry-run"], arguments].concat())
            .json()["model"]
            .clone()
    };
    let jev = jev.with("JEV_MODEL", " ");
    assert_eq!(model(&jev, &["q.yaml"]), "from-config");
    assert_eq!(
        model(&jev, &["q.yaml", "--provider", "vercel"]),
        "typesafe-ai/jev"
    );
    let jev = jev.with("TYPESAFE_MODEL", "from-variable");
    assert_eq!(model(&jev, &["q.yaml"]), "from-variable");
    assert_eq!(model(&jev, &["pinned.yaml"]), "from-file");
    assert_eq!(
        model(&jev, &["pinned.yaml", "--model", "from-flag"]),
        "from-flag"
    );
    let doctor = jev.run(&["doctor", "--timeout", "5"]).exits(0).json();
    assert_eq!(
        doctor["settings"]["model"],
        json!({"value": "from-variable", "source": "TYPESAFE_MODEL"})
    );
    assert_eq!(
        (
            &doctor["settings"]["timeout"]["source"],
            &doctor["state"]["key"]
        ),
        (&json!("flag"), &json!("none"))
    );
}

#[test]
fn a_corrupt_config_is_reported_without_its_contents_and_kept() {
    let jev = Sandbox::new();
    for (config, message) in [
        (format!("key = {KEY}"), "not valid TOML at line 1"),
        (format!("\napi_key = \"{KEY}\""), "unknown key at line 2"),
        ("timeout = -1".into(), "`timeout`"),
        ("version = 2".into(), "another version"),
    ] {
        jev.write("../home/jev/config.toml", &config)
            .run(&NOUL)
            .fails(2, message);
        jev.pipe(
            KEY,
            &[
                "auth",
                "login",
                "--store",
                "file",
                "--no-verify",
                "--default",
            ],
        )
        .exits(2);
        assert_eq!(jev.read("../home/jev/config.toml"), config);
    }
}

#[test]
fn models_are_listed_in_either_shape() {
    let server = Server::new(|seen| match seen.path.as_str() {
        "/v1/models" => Response::new(
            200,
            json!({"models": [{"name": "jev-latest", "description": "Newest", "release_date": "2026-01-02T03:04:05+00:00"}]}),
        ),
        "/v1/models?output_modalities=decisions" => Response::new(
            200,
            json!({"data": [{"id": "typesafe/jev", "name": "Jev", "created": 86400}]}),
        ),
        _ => Response::new(404, ""),
    });
    let jev = Sandbox::asking(&server).with("OPENROUTER_API_KEY", KEY);
    jev.run(&["models", "--format", "table"])
        .exits(0)
        .prints("jev-latest  2026-01-02  Newest");
    let listed = jev
        .run(&[
            "models",
            "--provider",
            "openrouter",
            "--base-url",
            &server.url,
        ])
        .json();
    assert_eq!(
        listed["models"],
        json!([{"name": "typesafe/jev", "description": null, "release_date": "1970-01-02T00:00:00Z"}])
    );
}

#[test]
fn redaction_masks_each_credential_shape_and_nothing_else() {
    let tail = "S3CRET0123456789abcd";
    let secrets = [
        format!("curl -H 'Authorization: Basic {tail}' host"),
        format!("Authorization: Digest username=\"u\", response=\"{tail}\""),
        format!("sent Bearer {tail} upstream"),
        format!("export DB_PASSWORD=\"two {tail}\""),
        format!("\"apiKey\": \"{tail}\","),
        format!("aws_secret_access_key = {tail}"),
        format!("login --token {tail}"),
        format!("curl -u admin:{tail} host"),
        format!("postgres://app:p@{tail}@db/main"),
        format!("ghp_{tail} sk-{tail} xoxb-{tail}"),
        format!("eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.{tail}"),
        format!("-----BEGIN RSA PRIVATE KEY-----\n{tail}\n-----END RSA PRIVATE KEY-----"),
        format!("-----BEGIN PRIVATE KEY-----\n{tail}"),
    ];
    let plain = "My favourite cookie: chocolate, sort_key=id. I forgot my password, and the task-list at http://host:8080/a@b shows 3 tokens: 5 == token == x";
    let state = json!({"lines": secrets, "client_secret": {"value": tail}, "headers": [{"name": "Authorization", "value": tail}], "plain": plain, "max_tokens": 5});
    let server = Server::answering();
    let jev = Sandbox::asking(&server);
    let shown = jev.pipe(state.to_string(), &["noul", "Q?", "--redact", "--dry-run"]);
    jev.pipe(state.to_string(), &["noul", "Q?", "--redact"])
        .exits(0);
    let sent = server.last();
    assert!(
        shown.stdout.trim_end() == sent.body && !sent.body.contains("S3CRET"),
        "{}",
        sent.body
    );
    assert_eq!(
        (
            &sent.json()["state"]["plain"],
            &sent.json()["state"]["max_tokens"]
        ),
        (&json!(plain), &json!(5))
    );
    assert_eq!(
        sent.json()["state"]["lines"][8],
        "postgres://app:[redacted]@db/main"
    );
}

#[test]
fn a_key_is_not_repeated_from_a_model_list_or_an_argument() {
    let escaped = Response::new(200, json!({"models": [{"name": "m", "description": KEY}]}))
        .replace("test-", "\\u0074est-");
    let jev = Sandbox::asking(&Server::always(escaped));
    jev.run(&["models"]).prints("[redacted]");
    jev.run(&["auth", "login", KEY])
        .fails(2, "not taken as an argument");
}
