//! `jev calibrate`: measures a question file against labels, or draws a sample to label.

use super::{Case, Goal, QuestionReport, Report};
use crate::base::error::Result;
use crate::base::json::{Entries, Json};
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::data::tables::sheet::Sheet;
use crate::engine::judge::Freshness;
use crate::engine::{Asking, Context, Estimate, Event, Job, Session, Spending, Stream};
use crate::jobs::measure::labels::{Labelled, LabelledSet, Labeller, Source};
use crate::jobs::measure::requirements::{Missed, Requirements};
use crate::question::file::{Calibration, QuestionFile, Witness};
use crate::question::system_one::Request;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub struct Options<'a> {
    pub baselines: &'a [String],
    pub goal: Goal,
    pub requirements: &'a [String],
    /// Whether the thresholds are to be saved beside the question file.
    pub writes: bool,
    /// Called before asking, so that a learned model can warn about texts it was trained on.
    pub check_states: &'a dyn Fn(&[&Json], &Settings) -> Result<()>,
}

pub enum Calibrated {
    DryRun(Estimate),
    /// The spending is reported even if the run stopped.
    Ran(Spending, Result<Measured>),
}

pub struct Measured {
    pub report: Report,
    /// `None` if any record has no answer.
    pub conclusion: Option<Conclusion>,
}

pub struct Conclusion {
    pub missed: Vec<Missed>,
    /// If thresholds were to be saved: where they are, or why there are none.
    pub saved: Option<Result<PathBuf, String>>,
}

pub fn run(context: &Context, source: &Source, options: &Options) -> Result<Calibrated> {
    let (file, sent) = (source.file, source.binder.fields());
    let labellers = Labeller::all(&file.questions, source.labels, options.baselines, sent)?;
    let questions: Vec<_> = labellers
        .iter()
        .map(|labeller| &labeller.question)
        .collect();
    let requirements = Requirements::parse::<QuestionReport>(options.requirements, &questions)?;
    let job = Job {
        // So that trying another precision does not pay for the answers again.
        prefers_cache: true,
        ..Job::over_records("calibrate").with_file(file)
    };
    let mut session = Session::open(context, job)?;

    let records = source
        .inputs
        .open(&Labeller::needed(&labellers, sent), context.observer)?;
    let name = source.inputs.name();
    let data = LabelledSet::read(
        records,
        &name,
        &source.binder,
        &labellers,
        context.observer,
        |_| Ok(()),
    )?;
    if context.dry_run {
        let mut estimate = Estimate::new(&session);
        for record in &data.labelled {
            estimate.add_request(&session, &record.request, 0)?;
        }
        return Ok(Calibrated::DryRun(estimate));
    }
    session.connect()?;
    let states: Vec<_> = data
        .labelled
        .iter()
        .map(|record| &**record.request.state())
        .collect();
    (options.check_states)(&states, session.settings())?;
    let measured = measure_and_conclude(
        data,
        &mut session,
        &labellers,
        &requirements,
        file,
        options,
        context.observer,
    );
    Ok(Calibrated::Ran(session.spending(), measured))
}

fn measure_and_conclude(
    data: LabelledSet,
    session: &mut Session,
    labellers: &[Labeller],
    requirements: &Requirements,
    file: &QuestionFile,
    options: &Options,
    observer: &'static dyn Observer,
) -> Result<Measured> {
    let mut witnesses = Vec::new();
    if options.writes {
        session.drop_stale_answers(data.labelled.iter().map(|record| &record.request))?;
        // If the provider names no version, changed answers to the examples reveal a new model.
        let earlier = Calibration::load(file)
            .map(|earlier| earlier.witnesses)
            .unwrap_or_default();
        if !earlier.is_empty() {
            witnesses = ask_examples(session, file)?;
            let has_moved = earlier
                .iter()
                .any(|before| witnesses.iter().any(|now| before.drift(now).is_some()));
            session.set_freshness(if has_moved {
                Freshness::None
            } else {
                Freshness::Any
            });
        }
    }
    let report = measure(data, session, labellers, options.goal, observer)?;
    if report.unanswered > 0 {
        return Ok(Measured {
            report,
            conclusion: None,
        });
    }
    let missed = requirements.missed(&report.questions.0);
    let basis = session.basis(report.models.concat());
    let saved = match report.calibration(file, basis) {
        _ if !options.writes => None,
        _ if !missed.is_empty() => Some(Err("a requirement failed".to_owned())),
        Err(reason) => Some(Err(reason)),
        Ok(mut calibration) => {
            if calibration.basis.pin.is_none() && session.profile().leaves_machine() {
                calibration.witnesses = if witnesses.is_empty() {
                    ask_examples(session, file)?
                } else {
                    witnesses
                };
                if file.examples.is_empty() {
                    observer.note("this provider names no version; give the file `examples`, so that `jev test` can notice a new model");
                }
            }
            let path = Calibration::path_for(&file.path);
            calibration.save(&path)?;
            Some(Ok(path))
        }
    };
    let conclusion = Some(Conclusion { missed, saved });
    Ok(Measured { report, conclusion })
}

/// Asks the file's examples again, bypassing the cache unless offline.
fn ask_examples(session: &mut Session, file: &QuestionFile) -> Result<Vec<Witness>> {
    if !session.settings().offline {
        session.set_freshness(Freshness::None);
    }
    let mut witnesses = Vec::new();
    for example in &file.examples {
        let request = Request::new(example.state.clone(), file.questions.clone())?;
        witnesses.push(Witness::new(
            &example.state,
            &session.ask(&Asking::new(request, None))?.reply,
        ));
    }
    Ok(witnesses)
}

/// A sample of up to `size` records, with an empty column for each label. Nothing is asked.
pub fn sheet(context: &Context, source: &Source, size: usize, seed: u64) -> Result<Sheet> {
    let (questions, sent) = (&source.file.questions, source.binder.fields());
    let labellers = Labeller::all(questions, source.labels, &[], sent)?;
    let blanks = match labellers.as_slice() {
        [] if questions.len() == 1 => vec!["label".to_owned()],
        [] => questions.ids().map(str::to_owned).collect(),
        named => named.iter().map(|each| each.column.clone()).collect(),
    };
    let records = source.inputs.open(sent, context.observer)?;
    Sheet::sample(
        records,
        &source.binder,
        blanks,
        size,
        seed,
        context.observer,
    )
}

/// Asks about every record, and compares answers with labels.
fn measure(
    data: LabelledSet,
    session: &mut Session,
    labellers: &[Labeller],
    goal: Goal,
    observer: &'static dyn Observer,
) -> Result<Report> {
    let mut answered = Vec::new();
    let mut failed = 0;
    let asking = |record: &Labelled| Ok(Asking::new(record.request.clone(), None));
    let ending = session.ask_each(Stream::of(data.labelled), asking, |event| {
        match event {
            Event::Item(record, Ok(judgment)) if judgment.reply.lacks_probabilities() => {
                failed += 1;
                observer.note(&format!(
                    "{}, line {}: the answer has no probabilities",
                    data.name, record.line
                ));
            }
            Event::Item(record, Ok(judgment)) => answered.push((record, judgment.reply)),
            Event::Item(record, Err(error)) => {
                failed += 1;
                observer.note(&format!("{}, line {}: {error}", data.name, record.line));
            }
            Event::Idle => {}
        }
        Ok(ControlFlow::Continue(()))
    });
    ending.into_result()?;
    let report = |(position, labeller): (usize, &Labeller)| {
        let cases = answered.iter().filter_map(|(record, reply)| {
            let label = record.labels.get(position)?.as_ref()?;
            Some(Case {
                record,
                answer: reply.answers.get(labeller.index)?,
                label: label.class,
                baseline: &label.baseline,
            })
        });
        let cases: Vec<_> = cases.collect();
        let report = QuestionReport::new(&labeller.question, &cases, data.blanks[position], goal);
        (labeller.question.id().to_owned(), report)
    };
    let questions = Entries(labellers.iter().enumerate().map(report).collect());
    let mut models = session.spending().tally.models;
    // Under `--escalate`, the provider may never have been asked.
    if models.is_empty() && !answered.is_empty() {
        models.push(session.profile().model.clone());
    }
    Ok(Report {
        models,
        provider: session.profile().provider,
        records: data.records,
        unanswered: data.unreadable + failed,
        seed: goal.seed,
        questions,
    })
}
