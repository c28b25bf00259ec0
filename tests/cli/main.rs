//! Tests that drive the real binary, and assert on what it prints and sends.
#![cfg(test)]

mod asking;
mod support;
