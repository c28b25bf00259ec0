//! `jev rank`, and the MCP tool of that name: a BM25 shortlist, then the judge.

use crate::backend::Purpose;
use crate::error::{Error, Fault, Result};
use crate::judge::Tally;
use crate::rank::{Candidate, Ranking, shortlist_files};
use crate::run::{Context, Ending, Estimate, Event, Job, Session, Stream};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

const DEFAULT_TOP: usize = 10;
const DEFAULT_SHORTLIST: usize = 50;

#[derive(Default)]
pub struct Options {
    pub query: String,
    /// How many to give back.
    pub top: Option<NonZeroUsize>,
    /// How many to judge.
    pub shortlist: Option<NonZeroUsize>,
    /// Give the BM25 order, with no model.
    pub lexical: bool,
    /// The most items in one request.
    pub pack: Option<usize>,
}

/// What is to be ranked.
pub enum Pile<'a> {
    /// The files under `roots`, each under the name that `label` gives its path.
    Files {
        roots: Vec<PathBuf>,
        label: &'a dyn Fn(&Path) -> String,
    },
    /// Lines or records, with a note on any that could not be read.
    Texts {
        candidates: Vec<Candidate>,
        left_out: Option<String>,
    },
}

pub struct Ranked {
    pub ranking: Ranking,
    /// There is none for the lexical order.
    pub provider: Option<&'static str>,
    pub tally: Tally,
    /// Why the judge did not answer for every candidate. The ranking's notes say so too.
    pub failure: Option<Error>,
}

impl Options {
    fn top(&self) -> usize {
        self.top.map_or(DEFAULT_TOP, usize::from)
    }

    fn shortlist(&self, pile: Pile) -> Result<Ranking> {
        if self.query.trim().is_empty() {
            return Err(Error::usage("the query is empty").hint("say what to look for"));
        }
        let size = self
            .shortlist
            .map_or(DEFAULT_SHORTLIST.max(self.top()), usize::from);
        match pile {
            Pile::Files { roots, label } => shortlist_files(&self.query, &roots, size, label),
            Pile::Texts {
                candidates,
                left_out,
            } => {
                let mut ranking = Ranking::of_texts(&self.query, candidates, size);
                if let Some(note) = left_out {
                    ranking.fall_short(note);
                }
                Ok(ranking)
            }
        }
    }
}

pub fn run(context: &Context, options: &Options, pile: Pile) -> Result<Ranked> {
    let mut ranked = Ranked {
        ranking: options.shortlist(pile)?,
        provider: None,
        tally: Tally::default(),
        failure: None,
    };
    if !options.lexical {
        let mut session = Session::open(context, Job::run("rank"))?;
        ranked.failure = judge(&mut session, options, &mut ranked.ranking)?;
        ranked.provider = Some(session.profile().provider);
        ranked.tally = session.spending().tally;
    }
    ranked.ranking.results.truncate(options.top());
    Ok(ranked)
}

pub fn estimate(context: &Context, options: &Options, pile: Pile) -> Result<Estimate> {
    let ranking = options.shortlist(pile)?;
    let session = Session::open(context, Job::run("rank"))?;
    let layout = session.layout(Purpose::Rank, &options.query, options.pack)?;
    for note in &ranking.notes {
        context.observer.note(note);
    }
    let mut estimate = Estimate::new(&session);
    for candidate in &ranking.results {
        estimate.add_item(&session, &layout, candidate.item())?;
    }
    estimate.close_pack(&session, &layout)?;
    Ok(estimate)
}

/// Reorders by the judge's probabilities. If the service fails, the BM25 order stands, and the failure is given back.
fn judge(session: &mut Session, options: &Options, ranking: &mut Ranking) -> Result<Option<Error>> {
    let layout = session.layout(Purpose::Rank, &options.query, options.pack)?;
    session.connect()?;
    ranking.note_shortlist();
    let items = Stream::of(ranking.results.iter().map(Candidate::item).collect());
    let mut answers = Vec::new();
    let ending = session.ask_about_each(
        layout,
        items,
        |item| Some(Ok(item.clone())),
        |event| {
            if let Event::Item(_, answer) = event {
                answers.push(answer);
            }
            Ok(ControlFlow::Continue(()))
        },
    );

    let errors: Vec<_> = answers
        .iter()
        .filter_map(|answer| answer.as_ref().err())
        .collect();
    let outage = match ending {
        Ending::Stopped(error)
            if matches!(
                error.kind.fault(),
                Fault::Local | Fault::Account | Fault::Interrupted
            ) =>
        {
            return Err(error);
        }
        Ending::Stopped(error) => Some(error),
        _ if errors.len() == answers.len() => errors.first().copied().cloned(),
        _ => errors
            .iter()
            .copied()
            .find(|error| error.kind.suggests_outage())
            .cloned(),
    };
    if let Some(error) = outage {
        ranking.fall_short(format!(
            "this is the BM25 order, because the judge failed: {error}"
        ));
        return Ok(Some(error));
    }
    ranking.reorder(
        answers
            .iter()
            .map(|answer| *answer.as_ref().unwrap_or(&None)),
    );
    let Some(&first) = errors.first() else {
        return Ok(None);
    };
    let count = crate::words::count(errors.len(), "candidate");
    ranking.fall_short(format!(
        "{count} could not be judged, and came last: {first}"
    ));
    Ok(Some(first.clone()))
}
