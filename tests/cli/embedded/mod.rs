//! `--local`. The ignored tests find the model through `JEV_MODEL_DIR`, and download it there if they must.

mod answers;
mod choices;
mod files;

use crate::support::*;
use serde_json::{Value, json};
use std::path::PathBuf;

const URGENCY: &str = "Does this convey urgency?";
const EARLIER: &str = "deberta-v3-base-zeroshot-v2.0+recipe3";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// With an empty folder for the model, and `hub` to download it from.
fn without_model(hub: &Server) -> Sandbox {
    Sandbox::new()
        .with("JEV_MODEL_DIR", "model")
        .with("HF_ENDPOINT", &hub.url)
}

fn model_dir() -> PathBuf {
    std::path::absolute(
        std::env::var("JEV_MODEL_DIR").expect("JEV_MODEL_DIR names a folder for the model"),
    )
    .unwrap()
}

fn with_model() -> Sandbox {
    let network = [
        "HF_ENDPOINT",
        "HTTPS_PROXY",
        "https_proxy",
        "SSL_CERT_FILE",
        "SSL_CERT_DIR",
    ];
    let jev = Sandbox::new().with("JEV_MODEL_DIR", model_dir().to_str().unwrap());
    network
        .into_iter()
        .fold(jev, |jev, name| match std::env::var(name) {
            Ok(value) => jev.with(name, &value),
            Err(_) => jev,
        })
}

fn ask(jev: &Sandbox, question: &str, state: &str) -> Output {
    jev.pipe(state, &["noul", "--local", question])
}

fn noul(jev: &Sandbox, question: &str, state: &str) -> f64 {
    ask(jev, question, state).exits(0).json()["noul"]
        .as_f64()
        .unwrap()
}

fn padding(words: usize) -> String {
    let sentences = [
        "The committee met in the east room on Tuesday morning.",
        "Members went through the plans for the spring flower show.",
        "The treasurer said that the hall roof had been painted.",
        "Tea and biscuits were served after a talk on roses.",
    ];
    sentences
        .iter()
        .cycle()
        .take(words / 10)
        .copied()
        .collect::<Vec<_>>()
        .join(" ")
}
