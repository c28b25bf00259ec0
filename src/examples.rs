//! Runs a question file's examples: as written, again and again, and with the options in other orders.

use crate::error::{Error, Result};
use crate::gate::{Check, values_of};
use crate::question_file::QuestionFile;
use crate::run::{Ending, Engine, Event, Flow};
use crate::system_one::{Answer, Choice, Questions, Reply, Request};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    /// It passed in some runs and failed in others.
    Flaky,
    OrderDependent,
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Flaky => "flaky",
            Self::OrderDependent => "order_dependent",
            Self::Error => "error",
        }
    }
}

pub struct ExampleResult {
    pub name: String,
    pub expect: String,
    pub status: Status,
    pub runs: usize,
    pub passes: usize,
    /// The first reply that missed the expectation, or else the first.
    pub reply: Option<Reply>,
    pub checks: Vec<Check>,
    pub error: Option<Error>,
}

pub struct FileResult {
    pub name: String,
    pub questions: Arc<Questions>,
    pub provider: &'static str,
    pub examples: Vec<ExampleResult>,
}

pub struct Attempt {
    example: usize,
    pub round: u32,
    reordered: bool,
    pub request: Request,
}

/// The other orders are fixed, so that a cached run can be repeated offline.
pub fn attempts(file: &QuestionFile, repeat: u32, shuffle: bool) -> Result<Vec<Attempt>> {
    let mut orders = vec![file.questions.clone()];
    let reorderings: [fn(&mut [Choice]); 3] = [
        <[Choice]>::reverse,
        |options| options.rotate_left(1),
        |options| options.rotate_left(options.len() / 2),
    ];
    for reordered in reorderings
        .into_iter()
        .filter(|_| shuffle)
        .map(|reorder| file.questions.reorder_options(reorder))
    {
        if orders.iter().all(|known| known.wire() != reordered.wire()) {
            orders.push(Arc::new(reordered));
        }
    }
    let runs = (0..repeat)
        .map(|round| (round, 0))
        .chain((1..orders.len()).map(|order| (0, order)));
    let attempts = file
        .examples
        .iter()
        .enumerate()
        .flat_map(|(index, example)| {
            let orders = &orders;
            runs.clone().map(move |(round, order)| {
                Ok(Attempt {
                    example: index,
                    round,
                    reordered: order > 0,
                    request: Request::new(example.state.clone(), orders[order].clone())?,
                })
            })
        });
    attempts.collect()
}

/// A reply to reordered options, with its probabilities back in the file's order.
fn restore_order(mut reply: Reply, asked: &Questions, written: &Questions) -> Reply {
    for ((answer, asked), written) in reply
        .answers
        .iter_mut()
        .zip(asked.iter())
        .zip(written.iter())
    {
        if let Answer::Choice {
            chosen,
            probabilities,
            ..
        } = answer
        {
            let asked = asked.keys();
            let places: Vec<_> = written
                .keys()
                .iter()
                .filter_map(|name| asked.iter().position(|other| other == name))
                .collect();
            *probabilities = places.iter().map(|place| probabilities[*place]).collect();
            *chosen = places
                .iter()
                .position(|place| place == chosen)
                .unwrap_or(*chosen);
        }
    }
    reply
}

pub fn run(
    file: &QuestionFile,
    attempts: Vec<Attempt>,
    engine: &Engine,
    mut on_progress: impl FnMut(u64),
) -> Result<Vec<ExampleResult>> {
    let mut replies: Vec<Vec<(bool, Result<Reply>)>> =
        file.examples.iter().map(|_| Vec::new()).collect();
    let (judge, mut done) = (engine.judge.clone(), 0);
    let work = move |attempt: &Attempt| {
        let (judge, request, round) = (judge.clone(), attempt.request.clone(), attempt.round);
        async move { judge.sample(&request, round).await }
    };
    let ending = engine.run(
        attempts.into_iter().map(Ok),
        |_| 0,
        work,
        |event| {
            if let Event::Item(attempt, reply) = event {
                replies[attempt.example].push((
                    attempt.reordered,
                    reply.map(|reply| {
                        restore_order(reply, attempt.request.questions(), &file.questions)
                    }),
                ));
                done += 1;
            }
            on_progress(done);
            Ok(Flow::Continue)
        },
    );
    if let Ending::Stopped(error) = ending {
        return Err(error);
    }
    let results = file.examples.iter().zip(replies).map(|(example, replies)| {
        let error = replies
            .iter()
            .find_map(|(_, reply)| reply.as_ref().err().cloned());
        let answered = replies
            .into_iter()
            .filter_map(|(reordered, reply)| Some((reordered, reply.ok()?)));
        let runs: Vec<_> = answered
            .map(|(reordered, reply)| {
                (
                    reordered,
                    example.expect.holds(&values_of(&reply.answers)),
                    reply,
                )
            })
            .collect();
        let as_written = |outcome| {
            runs.iter()
                .any(|(reordered, holds, _)| !reordered && *holds == outcome)
        };
        let passes = runs.iter().filter(|(_, holds, _)| *holds).count();
        let status = match passes {
            _ if error.is_some() => Status::Error,
            0 => Status::Failed,
            _ if passes == runs.len() => Status::Passed,
            _ if as_written(true) && as_written(false) => Status::Flaky,
            _ => Status::OrderDependent,
        };
        let reply = runs
            .iter()
            .find(|(_, holds, _)| !holds)
            .or(runs.first())
            .map(|(_, _, reply)| reply.clone());
        let checks = reply
            .as_ref()
            .map(|reply| example.expect.checks(&values_of(&reply.answers), 2))
            .unwrap_or_default();
        ExampleResult {
            name: example.name.clone(),
            expect: example.expect.text().to_owned(),
            status,
            runs: runs.len(),
            passes,
            reply,
            checks,
            error,
        }
    });
    Ok(results.collect())
}
