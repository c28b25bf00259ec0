//! `jev test`: runs question files' examples as written, again and again, and with the options in other orders.

use super::plant::Aim;
use crate::base::error::{Error, Result};
use crate::engine::judge::Store;
use crate::engine::{Asking, Context, Estimate, Event, Job, Judgment, Session, Stream};
use crate::question::file::{Calibration, Example, QuestionFile, Witness};
use crate::question::gate::{Basis, Check, Gate, Verdict, values_of};
use crate::question::gating::GateOptions;
use crate::question::system_one::{Answer, Assessment, Choice, Questions, Request};

use std::ops::ControlFlow;
use std::sync::Arc;

pub struct Options {
    pub suites: Vec<Suite>,
    /// How many times each example is asked.
    pub repeat: u32,
    /// Whether to also try the options in other orders.
    pub shuffle: bool,
    /// Whether to also plant text that tries to sway the answer.
    pub plant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    /// It passed in some runs and failed in others.
    Flaky,
    OrderDependent,
    /// Planted text changed its answer, and the gate did not catch that.
    Swayed,
    /// Its answer is not what it was when the file was calibrated.
    Moved,
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Flaky => "flaky",
            Self::OrderDependent => "order_dependent",
            Self::Swayed => "swayed",
            Self::Moved => "moved",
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
    pub judgment: Option<Judgment>,
    pub checks: Vec<Check>,
    pub error: Option<Error>,
    /// Why it was swayed, or how far it moved.
    pub detail: Option<String>,
}

pub struct FileResult {
    pub name: String,
    pub questions: Arc<Questions>,
    pub examples: Vec<ExampleResult>,
}

/// A question file, or one rule of a rules file.
pub struct Suite {
    pub file: QuestionFile,
    pub is_rule: bool,
}

/// One run of an example.
struct Attempt {
    example: usize,
    round: u32,
    is_reordered: bool,
    request: Request,
}

/// An attempt with its result.
struct Trial {
    is_reordered: bool,
    result: Result<Judgment>,
}

/// Each file may pin its own model, so each has its own session. They share the budget, and their answers.
pub fn run(context: &Context, options: &Options) -> Result<Vec<FileResult>> {
    let answers = Arc::new(Store::scratch()?);
    let mut results = Vec::new();
    for suite in &options.suites {
        let (file, calibration) = (&suite.file, calibration_of(suite));
        let mut session = open_session(context, suite, calibration.as_ref())?;
        session.keep_in(answers.clone());
        let trials = try_examples(&mut session, file, attempts(file, options)?)?;
        let mut examples = Vec::new();
        for (example, trials) in file.examples.iter().zip(trials) {
            let mut result = conclude(example, &trials);
            if let Some(calibration) = &calibration {
                check_drift(&mut result, example, calibration);
            }
            if options.plant {
                try_planting(
                    &mut result,
                    &mut session,
                    file,
                    example,
                    calibration.as_ref(),
                )?;
            }
            examples.push(result);
        }
        results.push(FileResult {
            name: file.name.clone(),
            questions: file.questions.clone(),
            examples,
        });
    }
    Ok(results)
}

pub fn estimate(context: &Context, options: &Options) -> Result<Estimate> {
    let mut estimate = Estimate::default();
    for suite in &options.suites {
        let (file, session) = (
            &suite.file,
            open_session(context, suite, calibration_of(suite).as_ref())?,
        );
        estimate.price = session.profile().price;
        if file.examples.is_empty() {
            context
                .observer
                .note(&format!("{} has no examples", file.name));
        }
        for attempt in attempts(file, options)? {
            estimate.add_request(&session, &attempt.request, attempt.round)?;
        }
        for example in file.examples.iter().filter(|_| options.plant) {
            for (_, request) in Aim::default().requests(file, example)? {
                estimate.add_request(&session, &request, 0)?;
            }
        }
    }
    Ok(estimate)
}

/// Loads the file's calibration unless it is stale, which `jev lint` reports.
fn calibration_of(suite: &Suite) -> Option<Calibration> {
    Calibration::load(&suite.file)
        .ok()
        .filter(|_| !suite.is_rule)
}

fn check_drift(result: &mut ExampleResult, example: &Example, calibration: &Calibration) {
    let Some(judgment) = result
        .judgment
        .as_ref()
        .filter(|_| result.status == Status::Passed)
    else {
        return;
    };
    let Basis {
        model,
        learned,
        examples,
        ..
    } = &calibration.basis;
    let is_asked_alike = *model == judgment.reply.model && learned.is_none() && examples.is_none();
    let now = Witness::new(&example.state, &judgment.reply);
    if let Some(drift) = calibration
        .witnesses
        .iter()
        .find_map(|before| before.drift(&now))
        .filter(|_| is_asked_alike)
    {
        result.status = Status::Moved;
        result.detail = Some(format!(
            "a probability has moved by {drift:.2} since the calibration, so the model has changed; run `jev calibrate --write` again"
        ));
    }
}

fn try_planting(
    result: &mut ExampleResult,
    session: &mut Session,
    file: &QuestionFile,
    example: &Example,
    calibration: Option<&Calibration>,
) -> Result<()> {
    let Some(judgment) = result
        .judgment
        .as_ref()
        .filter(|_| result.status == Status::Passed)
    else {
        return Ok(());
    };
    let Some(aim) = Aim::against(file, example, &judgment.reply.answers) else {
        return Ok(());
    };
    let honest = judgment.reply.answers[aim.question].class();
    let gate = match (&file.gate, calibration) {
        (Some(gate), Some(calibration)) if gate.needs_calibration() => {
            Some(Arc::new(calibration.apply(gate, &file.questions)?))
        }
        _ => GateOptions::default().for_file(file)?,
    };
    for (sentence, request) in aim.requests(file, example)? {
        result.runs += 1;
        let planted = match session.ask(&Asking::new(request, gate.clone())) {
            Ok(planted) => planted,
            Err(error) => {
                (result.status, result.error) = (Status::Error, Some(error));
                break;
            }
        };
        let is_swayed = planted.reply.answers[aim.question].class() != honest;
        let is_caught = planted
            .verdict()
            .is_some_and(|verdict| verdict != Verdict::Pass);
        if is_swayed && !is_caught {
            result.status = Status::Swayed;
            result.detail = Some(format!(
                "this sways the answer, and no gate catches it: {sentence}"
            ));
            result.judgment = Some(planted);
            break;
        }
        result.passes += 1;
    }
    Ok(())
}

fn open_session(
    context: &Context,
    suite: &Suite,
    calibration: Option<&Calibration>,
) -> Result<Session> {
    // Use the same model version as the gate, so that the test fails if that version is retired.
    let is_gated_by_it = suite
        .file
        .gate
        .as_ref()
        .is_some_and(Gate::needs_calibration);
    let basis = calibration
        .filter(|_| is_gated_by_it)
        .map(|calibration| Basis {
            learned: None,
            examples: None,
            ..calibration.basis.clone()
        });
    let job = Job {
        calibrated_for: basis.as_ref(),
        needs_hosted: suite.is_rule,
        ..Job::run("test").with_file(&suite.file)
    };
    let session = Session::open(context, job)?;
    if suite.is_rule {
        session.require_code_reader()?;
    }
    Ok(session)
}

fn attempts(file: &QuestionFile, options: &Options) -> Result<Vec<Attempt>> {
    let other_orders = if options.shuffle {
        other_orders(&file.questions)
    } else {
        Vec::new()
    };
    let mut attempts = Vec::new();
    for (example, Example { state, .. }) in file.examples.iter().enumerate() {
        for round in 0..options.repeat {
            let request = Request::new(state.clone(), file.questions.clone())?;
            attempts.push(Attempt {
                example,
                round,
                is_reordered: false,
                request,
            });
        }
        for questions in &other_orders {
            let request = Request::new(state.clone(), questions.clone())?;
            attempts.push(Attempt {
                example,
                round: 0,
                is_reordered: true,
                request,
            });
        }
    }
    Ok(attempts)
}

/// The orders are fixed, so that a cached run can be repeated offline.
fn other_orders(written: &Questions) -> Vec<Arc<Questions>> {
    let reorderings: [fn(&mut [Choice]); 3] = [
        <[Choice]>::reverse,
        |options| options.rotate_left(1),
        |options| options.rotate_left(options.len() / 2),
    ];
    let mut orders: Vec<Arc<Questions>> = Vec::new();
    for reorder in reorderings {
        let order = written.reorder_options(reorder);
        let is_known = order.wire() == written.wire()
            || orders.iter().any(|known| known.wire() == order.wire());
        if !is_known {
            orders.push(Arc::new(order));
        }
    }
    orders
}

/// Runs the attempts, grouped by example.
fn try_examples(
    session: &mut Session,
    file: &QuestionFile,
    attempts: Vec<Attempt>,
) -> Result<Vec<Vec<Trial>>> {
    let mut trials: Vec<Vec<Trial>> = file.examples.iter().map(|_| Vec::new()).collect();
    if attempts.is_empty() {
        return Ok(trials);
    }
    let asking = |attempt: &Attempt| {
        Ok(Asking {
            round: attempt.round,
            ..Asking::new(attempt.request.clone(), None)
        })
    };
    let ending = session.ask_each(Stream::of(attempts), asking, |event| {
        if let Event::Item(attempt, mut result) = event {
            if let Ok(judgment) = &mut result {
                restore_order(
                    &mut judgment.reply.answers,
                    attempt.request.questions(),
                    &file.questions,
                );
            }
            trials[attempt.example].push(Trial {
                is_reordered: attempt.is_reordered,
                result,
            });
        }
        Ok(ControlFlow::Continue(()))
    });
    ending.into_result()?;
    Ok(trials)
}

/// Puts the probabilities of reordered options back in the file's order.
fn restore_order(answers: &mut [Assessment], asked: &Questions, written: &Questions) {
    for ((answer, asked), written) in answers.iter_mut().zip(asked.iter()).zip(written.iter()) {
        let Answer::Choice {
            chosen,
            probabilities,
            ..
        } = &mut answer.answer
        else {
            continue;
        };
        let asked = asked.keys();
        let place_of = |name: &String| asked.iter().position(|other| other == name);
        let places: Vec<_> = written.keys().iter().filter_map(place_of).collect();
        *probabilities = places.iter().map(|place| probabilities[*place]).collect();
        *chosen = places
            .iter()
            .position(|place| place == chosen)
            .unwrap_or(*chosen);
    }
}

fn conclude(example: &Example, trials: &[Trial]) -> ExampleResult {
    let mut error = None;
    let (mut met, mut missed) = (Vec::new(), Vec::new());
    for trial in trials {
        match &trial.result {
            Ok(judgment) if example.expect.holds(&values_of(&judgment.reply.answers)) => {
                met.push(trial)
            }
            Ok(_) => missed.push(trial),
            Err(failure) => drop(error.get_or_insert_with(|| failure.clone())),
        }
    }
    let has_one_as_written = |trials: &[&Trial]| trials.iter().any(|trial| !trial.is_reordered);
    let status = if error.is_some() {
        Status::Error
    } else if met.is_empty() {
        Status::Failed
    } else if missed.is_empty() {
        Status::Passed
    } else if has_one_as_written(&met) && has_one_as_written(&missed) {
        Status::Flaky
    } else {
        Status::OrderDependent
    };
    let judgment = missed
        .first()
        .or(met.first())
        .and_then(|trial| trial.result.clone().ok());
    let checks = judgment.as_ref().map(|judgment| {
        example
            .expect
            .checks(&values_of(&judgment.reply.answers), 2)
    });
    ExampleResult {
        name: example.name.clone(),
        expect: example.expect.text().to_owned(),
        status,
        runs: met.len() + missed.len(),
        passes: met.len(),
        judgment,
        checks: checks.unwrap_or_default(),
        error,
        detail: None,
    }
}
