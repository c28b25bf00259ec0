//! Tests that drive the real binary, and assert on what it prints and sends.
#![cfg(test)]

mod asking;
mod auth;
mod batch;
mod calibrate;
mod chat;
mod compare;
mod compatibility;
mod converters;
mod decisions;
mod docs;
#[cfg(feature = "local")]
mod embedded;
mod examples;
mod false_passes;
mod file_kinds;
mod gates;
mod gateways;
mod grep;
mod group;
mod guard;
mod help;
mod hooks;
mod images;
mod labelling;
mod layers;
mod learn;
mod lint;
mod mail;
mod mcp;
mod production;
mod providers;
mod question_files;
mod rank;
mod records;
mod review;
mod secrets;
mod service;
mod session;
mod stored;
mod support;
mod tables;
