//! Gives libFuzzer's inputs to the check that `PARSER` names. One binary serves all, since each link takes minutes.

#![no_main]

use std::sync::LazyLock;

static CHECK: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("PARSER").expect("PARSER names a check");
    let found = jev::fuzz::CHECKS.iter().find(|(own, _)| *own == name);
    found.expect("PARSER is a folder of fuzz/seeds").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));
