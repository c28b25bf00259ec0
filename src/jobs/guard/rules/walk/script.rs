//! Visits every command of a script in order, following folders, variables and what flows through pipes.
//!
//! Each visit is given what the command would read and returns what it would print, as far as that is known.
//! Every branch is taken, and a function's body is visited where it is defined as well as where it is called.

use super::Walker;
use super::calls::Call;
use super::streams::Streams;
use super::words::is_literal;
use crate::jobs::guard::rules::shell::Script;
use crate::jobs::guard::rules::value::{Mark, Value};
use brush_parser::ast::{
    AndOr, Command, CommandPrefixOrSuffixItem as Item, CompoundCommand, CompoundList,
    ForClauseCommand, Pipeline, RedirectList, SimpleCommand,
};

impl Walker<'_> {
    pub(super) fn source(&mut self, text: &str, input: &Value) -> Value {
        self.deeper(text.len(), |walker| {
            walker.script(&Script::parse(text, walker.depth), input)
        })
    }

    pub(super) fn script(&mut self, script: &Script, input: &Value) -> Value {
        script
            .fault
            .into_iter()
            .for_each(|fault| self.give_up(fault));
        self.lists(script, &script.lists, input)
    }

    pub(super) fn lists<'l>(
        &mut self,
        script: &Script,
        lists: impl IntoIterator<Item = &'l CompoundList>,
        input: &Value,
    ) -> Value {
        self.deeper(0, |walker| {
            let mut output = Value::default();
            for item in lists.into_iter().flat_map(|list| &list.0) {
                walker.ignores_failure = item.0.additional.is_empty();
                output += &walker.pipeline(script, &item.0.first, input);
                for AndOr::And(pipeline) | AndOr::Or(pipeline) in &item.0.additional {
                    output += &walker.pipeline(script, pipeline, input);
                }
            }
            output
        })
    }

    fn pipeline(&mut self, script: &Script, pipeline: &Pipeline, input: &Value) -> Value {
        match pipeline.seq.as_slice() {
            _ if !self.afford(input.len()) => Mark::Unknown.into(),
            [only] => self.command(script, only, input),
            stages => stages.iter().fold(input.to_owned(), |piped, stage| {
                self.subshell(|walker| walker.command(script, stage, &piped))
            }),
        }
    }

    fn command(&mut self, script: &Script, command: &Command, input: &Value) -> Value {
        match command {
            Command::Simple(simple) => self.simple(script, simple, input),
            Command::Compound(compound, redirects) => {
                self.redirected(script, compound, redirects.as_ref(), input)
            }
            Command::Function(function) => {
                // The function may shadow a read-only program.
                self.may_write();
                let name = self.text(script.word(&function.fname), &Value::default());
                self.functions.insert(name);
                self.subshell(|walker| {
                    walker.redirected(
                        script,
                        &function.body.0,
                        function.body.1.as_ref(),
                        &Value::default(),
                    )
                });
                Value::default()
            }
            Command::ExtendedTest(..) => self.unsupported(),
        }
    }

    fn redirected(
        &mut self,
        script: &Script,
        compound: &CompoundCommand,
        redirects: Option<&RedirectList>,
        input: &Value,
    ) -> Value {
        let mut streams = Streams::reading(input);
        redirects
            .iter()
            .flat_map(|list| &list.0)
            .for_each(|redirect| self.redirect(script, redirect, &mut streams));
        let output = self.compound(script, compound, &streams.input);
        self.deliver(script, output, &streams)
    }

    fn compound(&mut self, script: &Script, compound: &CompoundCommand, input: &Value) -> Value {
        match compound {
            CompoundCommand::BraceGroup(group) => self.lists(script, [&group.list], input),
            CompoundCommand::Subshell(group) => {
                self.subshell(|walker| walker.lists(script, [&group.list], input))
            }
            CompoundCommand::ForClause(clause) => self.for_loop(script, clause, input),
            CompoundCommand::WhileClause(clause) | CompoundCommand::UntilClause(clause) => {
                self.lists(script, [&clause.0, &clause.1.list], input)
            }
            CompoundCommand::IfClause(clause) => {
                let others = clause
                    .elses
                    .iter()
                    .flatten()
                    .flat_map(|arm| arm.condition.iter().chain([&arm.body]));
                self.lists(
                    script,
                    [&clause.condition, &clause.then].into_iter().chain(others),
                    input,
                )
            }
            CompoundCommand::CaseClause(clause) => {
                for word in clause
                    .cases
                    .iter()
                    .flat_map(|case| &case.patterns)
                    .chain([&clause.value])
                {
                    self.text(script.word(word), input);
                }
                self.lists(
                    script,
                    clause.cases.iter().flat_map(|case| &case.cmd),
                    input,
                )
            }
            _ => self.unsupported(),
        }
    }

    /// Arithmetic, `[[` and `coproc` reach the grammar as plain words, so their nodes should never appear.
    fn unsupported(&mut self) -> Value {
        self.give_up("it uses syntax that is not supported");
        Mark::Unknown.into()
    }

    fn for_loop(&mut self, script: &Script, clause: &ForClauseCommand, input: &Value) -> Value {
        let name = self.text(script.loop_header(clause), input);
        let mut values: Vec<_> = clause
            .values
            .iter()
            .flatten()
            .flat_map(|word| self.fields(script.word(word), input))
            .collect();
        if values.is_empty() {
            values.push(Mark::Unknown.into());
        }
        let visit = |value: Value| {
            self.set(&name, value);
            self.lists(script, [&clause.body.list], input)
        };
        values.into_iter().map(visit).collect()
    }

    fn simple(&mut self, script: &Script, command: &SimpleCommand, input: &Value) -> Value {
        let mut streams = Streams::reading(input);
        let (mut assignments, mut words, mut literal) = (Vec::new(), Vec::new(), true);

        let name = command.word_or_name.clone().map(Item::Word);
        let prefix = command
            .prefix
            .iter()
            .flat_map(|prefix| &prefix.0)
            .map(|item| (item, true));
        let rest = name
            .iter()
            .chain(command.suffix.iter().flat_map(|suffix| &suffix.0))
            .map(|item| (item, false));
        for (item, in_prefix) in prefix.chain(rest) {
            match item {
                Item::IoRedirect(redirect) => self.redirect(script, redirect, &mut streams),
                Item::AssignmentWord(_, word) if in_prefix => {
                    assignments.push(self.text(script.word(word), input))
                }
                Item::Word(word) | Item::AssignmentWord(_, word) => {
                    literal &= is_literal(script.word(word));
                    if words.is_empty() && !literal {
                        self.may_write();
                    }
                    words.extend(self.fields(script.word(word), input));
                }
                Item::ProcessSubstitution(kind, inner) => {
                    words.push(self.process_substitution(script, kind, &inner.list, &mut streams));
                }
            }
        }

        let run = |walker: &mut Self| {
            assignments
                .iter()
                .for_each(|assignment| walker.assign(assignment));
            walker.call(
                script,
                Call {
                    words: &words,
                    input: &streams.input,
                    literal,
                },
            )
        };
        // Assignments before a program last only as long as it does, but what `read` sets must outlast `IFS=`.
        let is_temporary =
            !assignments.is_empty() && words.first().is_some_and(|name| name != "read");
        let output = if is_temporary {
            self.subshell(run)
        } else {
            run(self)
        };
        self.deliver(script, output, &streams)
    }

    fn call(&mut self, script: &Script, call: Call) -> Value {
        // The program of the same name is judged too, since the definition may not have been reached.
        let output = self.run(call);
        let name = call
            .words
            .first()
            .filter(|name| self.functions.contains(*name) && self.afford(script.lists.len()));
        let Some(body) = name.and_then(|name| script.function(name)) else {
            return output;
        };
        self.set_arguments(call.words);
        output + &*self.compound(script, body, call.input)
    }
}
