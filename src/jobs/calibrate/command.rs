//! `jev calibrate`: measures a question file against labels, or draws a sample to label.

use super::{Goal, Report};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::data::labels::{Labelled, LabelledSet, Labeller, Sheet, Source};
use crate::engine::{Asking, Context, Estimate, Event, Job, Session, Spending, Stream};
use crate::question::file::{Calibration, QuestionFile};
use crate::question::gate::Expression;
use crate::question::system_one::Json;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub struct Options<'a> {
    pub baselines: &'a [String],
    pub goal: Goal,
    pub requirements: &'a [String],
    /// The question file's path, if the thresholds are to be saved beside it.
    pub write_beside: Option<&'a Path>,
    /// Sees the states before they are asked, so that a learned model can say if it knows them.
    pub check_states: &'a dyn Fn(&[&Json], &Settings) -> Result<()>,
}

pub enum Calibrated {
    DryRun(Estimate),
    /// What was spent is known even if the run stopped.
    Ran(Spending, Result<Measured>),
}

pub struct Measured {
    pub report: Report,
    /// Nothing is concluded while some record has no answer.
    pub conclusion: Option<Conclusion>,
}

pub struct Conclusion {
    pub missed: Vec<Missed>,
    /// If thresholds were to be saved: where they are, or why there are none.
    pub saved: Option<Result<PathBuf, String>>,
}

/// A requirement that does not hold, with the figures that it saw.
pub struct Missed {
    pub requirement: String,
    pub seen: Vec<String>,
}

pub fn run(context: &Context, source: &Source, options: &Options) -> Result<Calibrated> {
    let (file, sent) = (source.file, source.binder.fields());
    let labellers = Labeller::all(&file.questions, source.labels, options.baselines, sent)?;
    let vocabulary = Report::vocabulary(&labellers);
    let parse = |text: &String| {
        Expression::parse(text, &vocabulary).map_err(|mistake| mistake.within("--require", text))
    };
    let requirements: Vec<_> = options
        .requirements
        .iter()
        .map(parse)
        .collect::<Result<_>>()?;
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
    let report = measure(
        data,
        &mut session,
        &labellers,
        options.goal,
        context.observer,
    );
    let measured = report.and_then(|report| {
        let conclusion = conclude(&report, &requirements, file, options.write_beside)?;
        Ok(Measured { report, conclusion })
    });
    Ok(Calibrated::Ran(session.spending(), measured))
}

fn conclude(
    report: &Report,
    requirements: &[Expression],
    file: &QuestionFile,
    write_beside: Option<&Path>,
) -> Result<Option<Conclusion>> {
    if report.unanswered > 0 {
        return Ok(None);
    }
    let values = report.values();
    let mut missed = Vec::new();
    for requirement in requirements.iter().filter(|each| !each.holds(&values)) {
        let checks = requirement.checks(&values, 3).into_iter();
        missed.push(Missed {
            requirement: requirement.text().to_owned(),
            seen: checks
                .map(|check| check.seen.replace("NaN", "no such figure"))
                .collect(),
        });
    }
    let saved = match (write_beside, report.calibration(file)) {
        (None, _) => None,
        _ if !missed.is_empty() => Some(Err("a requirement failed".to_owned())),
        (_, Err(reason)) => Some(Err(reason)),
        (Some(question_file), Ok(calibration)) => {
            let path = Calibration::path_for(question_file);
            calibration.save(&path)?;
            Some(Ok(path))
        }
    };
    Ok(Some(Conclusion { missed, saved }))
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

/// Asks about every record, and sets the answers against the labels.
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
    let questions = Report::questions(labellers, &answered, &data.blanks, goal);
    Ok(Report {
        models: session.spending().tally.models,
        provider: session.profile().provider,
        records: data.records,
        unanswered: data.unreadable + failed,
        seed: goal.seed,
        questions,
    })
}
