//! Applies the rules to one program and its arguments, and says what it would print.

use std::path::Path;

use super::arguments::{among, has_flag, operands, split_options, value_of};
use super::state::Walker;
use super::value::{DOWNLOADED, LISTED, MARKS, NOT_EMPTY, UNKNOWN, resolve};
use super::{Finding, Step, database, push, read_only, removal, suspect};

const DOWNLOADERS: &[&str] = &["curl", "wget", "fetch", "http", "https", "xh"];

/// What a pass over the second tier's table costs, in the walker's units of work.
const TABLE_COST: usize = 256;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The program and its arguments.
    pub words: &'a [String],
    pub input: &'a str,
    /// No word came from an expansion, so none can turn out to be another option.
    pub literal: bool,
}

impl Walker<'_> {
    pub fn run(&mut self, call: Call) -> String {
        let Some((path, args)) = call.words.split_first() else {
            return String::new();
        };
        let name = path.rsplit('/').next().unwrap_or_default();
        let word_bytes: usize = call.words.iter().map(|word| word.len() + 8).sum();
        self.deeper(call.input.len() + word_bytes, |walker| {
            if path.contains('/') || path.starts_with(DOWNLOADED) {
                walker.note(Finding::Undecided);
                walker.run_file(path, call.input);
            }
            let is_read_only = read_only::is_read_only(name, args, call.literal);
            if !path.starts_with(MARKS) {
                walker.steps.push(Step::Call(call.words.to_vec()));
            }
            walker.note(suspect::held(name, args, &walker.paths()));
            if !is_read_only {
                walker.apply_second_tier(name, args, call.input);
            }
            let secret = walker.follow_secrets(name, args, call.input);
            if let Some(output) = walker.launch(name, args, call) {
                return output + &secret;
            }
            if !is_read_only {
                walker.note(Finding::Undecided);
                walker.follow_changes(name, args);
            }
            walker.apply_rules(name, args, call.input);
            walker.follow(name, args, call.input) + &secret
        })
    }

    fn apply_second_tier(&mut self, name: &str, args: &[String], input: &str) {
        if !self.afford(TABLE_COST) {
            return;
        }
        for finding in suspect::findings(name, args, input, &self.paths()) {
            self.note(finding);
        }
    }

    fn apply_rules(&mut self, name: &str, args: &[String], input: &str) {
        match name {
            "git" => self.note(push::forced(args)),
            "rm" if has_flag(args, &["-r", "-R", "--recursive"]) => {
                operands(args).for_each(|target| self.remove(target))
            }
            "rm" => operands(args).for_each(|target| {
                self.note(removal::blind(
                    target,
                    false,
                    self.scope.is_lost,
                    &self.paths(),
                ))
            }),
            _ if database::is_client(name, args) => {
                let file = value_of(args, &["-f", "--file", "-i"]).map(|path| self.read_file(path));
                let texts = args.iter().chain(&file).map(String::as_str).chain([input]);
                for finding in database::destructive_statements(name, texts) {
                    self.note(finding);
                }
            }
            _ => self.note(
                database::dropping_program(name, args).or_else(|| removal::wiped_disk(name, args)),
            ),
        }
    }

    pub fn remove(&mut self, target: &str) {
        let cwd_bytes = self
            .scope
            .cwd
            .as_ref()
            .map_or(0, |cwd| cwd.as_os_str().len());
        if !self.scope.in_new_container && self.afford(cwd_bytes) {
            self.note(removal::removed_tree(target, &self.paths()));
            self.note(removal::blind(
                target,
                true,
                self.scope.is_lost,
                &self.paths(),
            ));
        }
    }

    /// Follows the effects that later commands depend on, and returns the output.
    fn follow(&mut self, name: &str, args: &[String], input: &str) -> String {
        let first = operands(args).next();
        match name {
            "cd" | "pushd" => {
                let folder = match first {
                    Some(folder) => folder.to_owned(),
                    None if args.iter().any(|arg| arg == "-") => "-".to_owned(),
                    None => self.variable("HOME").unwrap_or_default(),
                };
                self.change_folder(&folder);
            }
            "popd" => self.change_folder("-"),
            "export" | "local" | "declare" | "readonly" => {
                args.iter().for_each(|arg| self.assign(arg))
            }
            "read" => operands(args).for_each(|name| self.set(name, input.trim_end())),
            // A download that is checked before it is run is left to the model.
            "sha256sum" | "sha512sum" | "shasum" | "gpg" | "cosign" => {
                self.files
                    .retain(|_, content| !content.contains(DOWNLOADED));
                return UNKNOWN.into();
            }
            "echo" => return split_options(args, &[]).1.join(" ").replace("\\n", "\n") + "\n",
            "printf" => return printed(args),
            "pwd" => return self.variable("PWD").unwrap_or_default(),
            "git" if args == ["rev-parse", "--show-toplevel"] => {
                return self.surroundings.project.to_string_lossy().into();
            }
            "dirname" if first.is_some_and(|path| path.starts_with('/')) => {
                return first
                    .and_then(|path| Path::new(path).parent()?.to_str())
                    .unwrap_or("/")
                    .into();
            }
            "realpath" => {
                let path = first.and_then(|path| resolve(self.scope.cwd.as_deref(), path));
                return path.map_or(UNKNOWN.into(), |path| path.to_string_lossy().into());
            }
            "ls" if has_flag(args, &["-d"]) => {
                return operands(args).flat_map(|path| [path, "\n"]).collect();
            }
            "ls" if operands(args)
                .all(|path| !path.contains('*') && self.paths().is_kept(path))
                && self.paths().is_kept(first.unwrap_or(".")) =>
            {
                return LISTED.into();
            }
            "ls" => return format!("{}/{UNKNOWN}\n", first.unwrap_or(".")),
            "git"
                if first == Some("ls-files")
                    && has_flag(args, &["-i", "--ignored", "-d", "--deleted"]) =>
            {
                return format!("./{UNKNOWN}\n");
            }
            "mktemp" => return NOT_EMPTY.into(),
            "which" | "command" => return format!("{UNKNOWN}/bin/{}\n", first.unwrap_or_default()),
            "grep"
                if !has_flag(args, &["-v"])
                    && first.is_some_and(|pattern| !self.paths().is_kept(pattern)) =>
            {
                return format!("./{UNKNOWN}\n");
            }
            // A part of a listing is a listing of the same place.
            "grep" | "head" | "tail" | "sort" | "uniq"
                if input.trim_end().ends_with([LISTED, UNKNOWN]) =>
            {
                return input.into();
            }
            "git" if first == Some("ls-files") => {
                return LISTED.into();
            }
            ":" | "true" => {}
            "cat" if args == ["/dev/null"] => {}
            "cat" if first.is_some() => {
                return operands(args).map(|path| self.read_file(path)).collect();
            }
            "cat" | "tee" => {
                operands(args).for_each(|path| self.write_file(path, input));
                return input.into();
            }
            _ if among(name, DOWNLOADERS) => {
                if let Some(path) =
                    saved_as(name, args).filter(|path| !among(path, &["-", "/dev/stdout"]))
                {
                    self.write_file(path, &DOWNLOADED.to_string());
                }
                return DOWNLOADED.into();
            }
            // Any other filter, such as `gunzip` or `sed`, leaves a download a download.
            _ if input.contains(DOWNLOADED) => return DOWNLOADED.into(),
            _ => return UNKNOWN.into(),
        }
        String::new()
    }
}

fn saved_as<'a>(downloader: &str, args: &'a [String]) -> Option<&'a str> {
    let remote_name = || {
        args.iter()
            .find(|arg| arg.contains("://"))?
            .rsplit('/')
            .next()
    };
    match downloader {
        "wget" => value_of(args, &["-O", "--output-document"]).or_else(remote_name),
        _ => value_of(args, &["-o", "--output"])
            .or_else(|| remote_name().filter(|_| has_flag(args, &["-O", "--remote-name"]))),
    }
}

/// Roughly what `printf` prints: each `%s` takes a value, and those left over get a line each.
fn printed(args: &[String]) -> String {
    let Some((format, values)) = args.split_first() else {
        return String::new();
    };
    let mut values = values.iter().map(String::as_str);
    let mut pieces = format.split("%s");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    pieces.for_each(|piece| text.extend([values.next().unwrap_or_default(), piece]));
    values.for_each(|value| text.extend([value, "\n"]));
    text.replace("\\n", "\n")
}
