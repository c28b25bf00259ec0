use jev::{Fault, Outcome};
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(match jev::run(std::env::args_os().collect()) {
        Outcome::Success => 0,
        Outcome::Negative => 1,
        Outcome::Failed(Fault::Local) => 2,
        Outcome::Unsure => 3,
        Outcome::Failed(Fault::Account) => 4,
        Outcome::Failed(Fault::Service) => 5,
        Outcome::Failed(Fault::Refusal) => 6,
        Outcome::Failed(Fault::Incomplete) => 7,
        Outcome::Failed(Fault::Interrupted) => 130,
    })
}
