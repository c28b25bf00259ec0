//! Packs the binary's relocations where the C library can read them. That saves an eighth of the time of one call.

use std::env::var;
use std::process::Command;

fn glibc_version() -> Option<(u32, u32)> {
    let output = Command::new("getconf")
        .arg("GNU_LIBC_VERSION")
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    let mut numbers = text
        .trim()
        .strip_prefix("glibc ")?
        .split('.')
        .map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The `dist` profile counts as `debug` here, so published binaries still run on older systems.
    let is_for_this_machine =
        var("TARGET") == var("HOST") && var("PROFILE").is_ok_and(|profile| profile == "release");
    let is_gnu = var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    if is_for_this_machine && is_gnu && glibc_version() >= Some((2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}
