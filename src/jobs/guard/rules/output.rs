//! What a program would print or save, as far as later commands can depend on it.

use super::arguments::{has_flag, operands, split_options, value_of};
use super::paths::Paths;
use super::value::{Mark, Value};
use super::{Invocation, is_in_disposable_folder};
use std::path::Path;

pub fn printed(invocation: &Invocation, input: &Value, paths: &Paths) -> Value {
    let args = &invocation.args;
    let first = operands(args).next().map(|first| &**first);
    let has = |flags: &[&str]| has_flag(args, flags);
    let finds_disposable = first.is_some_and(|pattern| is_in_disposable_folder(pattern.as_ref()));
    let is_listing = input.ends_in(Mark::Listed) || input.ends_in(Mark::Unknown);
    let a_few_files = Value::from("./") + Mark::Unknown + "\n";

    match (invocation.program.as_str(), first) {
        (":" | "true", _) => Value::default(),
        ("echo", _) => (split_options(args, &[]).1.join(" ").replace("\\n", "\n") + "\n").into(),
        ("printf", _) => formatted(args).into(),
        ("pwd", _) => paths.scope.variable("PWD").unwrap_or_default(),
        ("git", _) if args == &["rev-parse", "--show-toplevel"] => {
            Value::of_path(&paths.surroundings.project)
        }
        ("dirname", Some(path)) if path.starts_with('/') => {
            Path::new(path).parent().map_or("/".into(), Value::of_path)
        }
        ("realpath", Some(path)) => {
            let path = paths.resolve(&path.into());
            path.map_or(Mark::Unknown.into(), |path| Value::of_path(&path))
        }
        ("ls", _) if has(&["-d"]) => operands(args).map(|path| path.clone() + "\n").collect(),
        ("ls", folder) => Value::from(folder.unwrap_or(".")) + "/" + Mark::Listed + "\n",
        ("git", Some("ls-files")) if has(&["-i", "--ignored", "-d", "--deleted"]) => a_few_files,
        ("git", Some("ls-files")) => Mark::Listed.into(),
        ("mktemp", _) => Mark::NotEmpty.into(),
        ("which" | "command", name) => {
            Value::from(Mark::Unknown) + "/bin/" + name.unwrap_or_default() + "\n"
        }
        ("grep", _) if finds_disposable && !has(&["-v"]) => a_few_files,
        // A filtered listing still lists the same folder.
        ("grep" | "head" | "tail" | "sort" | "uniq", _) if is_listing => input.clone(),
        // The output of any other filter, such as `gunzip` or `sed`, is still a download.
        _ if input.has(Mark::Downloaded) => Mark::Downloaded.into(),
        _ => Mark::Unknown.into(),
    }
}

/// The file in which a downloader saves what it fetches.
pub fn saved_as(invocation: &Invocation) -> Option<Value> {
    let args = &invocation.args;
    let address = args.iter().find(|arg| arg.contains("://"));
    let remote_name = address.and_then(|address| address.rsplit('/').next());
    let remote_name = remote_name.map(Value::from);
    let path = match invocation.program.as_str() {
        "wget" => value_of(args, &["-O", "--output-document"]).or(remote_name),
        _ => value_of(args, &["-o", "--output"])
            .or(remote_name.filter(|_| has_flag(args, &["-O", "--remote-name"]))),
    };
    path.filter(|path| path != "-" && path != "/dev/stdout")
}

/// Roughly what `printf` prints: each `%s` takes a value, and those left over get a line each.
fn formatted(args: &[Value]) -> String {
    let Some((format, values)) = args.split_first() else {
        return String::new();
    };

    let mut values = values.iter().map(|value| &**value);
    let mut pieces = format.split("%s");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    pieces.for_each(|piece| text.extend([values.next().unwrap_or_default(), piece]));
    values.for_each(|value| text.extend([value, "\n"]));
    text.replace("\\n", "\n")
}
