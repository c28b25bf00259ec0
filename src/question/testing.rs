//! What the property tests share.

use crate::question::system_one::{Node, Questions, questions_from};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded() -> Config {
    Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn questions(json: &str) -> Questions {
    let node = Node::from_json(json, &[]).unwrap();
    questions_from(node.fields("a test", &["questions"]).unwrap(), None).unwrap()
}
