//! `jev rank`, and the MCP tool of that name: a shortlist, then the judge.

use super::{Blend, Candidate, Meaning, Ranking, Texts, Tree};
use crate::base::error::{Error, Fault, Result};
use crate::base::words;
use crate::data::records::{Converter, Globs};
use crate::engine::backend::Purpose;
use crate::engine::judge::Layout;
use crate::engine::meter::Tally;
use crate::engine::{Context, Ending, Estimate, Event, Job, Session, Stream};
use crate::models::{CachedEmbedder, EncoderModel};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DEFAULT_TOP: usize = 10;
const DEFAULT_SHORTLIST: usize = 50;
/// The encoder's budget without `--semantic`. It takes about as long as judging the shortlist.
const UNASKED_BYTES: usize = 1 << 20;

const CODE_NOTE: &str = "this is the BM25 order, since the local models cannot read code";

#[derive(Default)]
pub struct Options {
    pub query: String,
    /// How many results to return.
    pub top: Option<NonZeroUsize>,
    /// How many to judge.
    pub shortlist: Option<NonZeroUsize>,
    /// Give the BM25 order, with no model.
    pub lexical: bool,
    /// Run the encoder over everything for the shortlist, with any judge.
    pub semantic: bool,
    /// The most items in one request.
    pub pack: Option<usize>,
}

/// What is to be ranked.
pub enum Pile<'a> {
    /// The files under `roots`, each under the name that `label` gives its path.
    Files {
        roots: Vec<PathBuf>,
        exclude: Globs,
        converter: Option<Arc<Converter>>,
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
    /// `None` for the lexical order.
    pub provider: Option<&'static str>,
    pub tally: Tally,
    /// Why the judge did not answer for every candidate. The ranking's notes say so too.
    pub failure: Option<Error>,
}

impl Options {
    fn top(&self) -> usize {
        self.top.map_or(DEFAULT_TOP, usize::from)
    }

    fn shortlist(&self) -> usize {
        self.shortlist
            .map_or(DEFAULT_SHORTLIST.max(self.top()), usize::from)
    }
}

/// A pile in BM25's order.
enum Surveyed<'a> {
    Files(Tree<'a>),
    Texts(Texts, Option<String>),
}

impl<'a> Surveyed<'a> {
    fn new(query: &str, pile: Pile<'a>) -> Result<Self> {
        if query.trim().is_empty() {
            return Err(Error::usage("the query is empty").hint("say what to look for"));
        }
        Ok(match pile {
            Pile::Files {
                roots,
                exclude,
                converter,
                label,
            } => Self::Files(Tree::survey(query, &roots, &exclude, converter, label)?),
            Pile::Texts {
                candidates,
                left_out,
            } => Self::Texts(Texts::new(query, candidates), left_out),
        })
    }

    fn shortlist(&self, size: usize, meaning: Option<&Meaning>) -> Result<Ranking> {
        let mut ranking = match (self, meaning) {
            (Self::Files(tree), None) => tree.shortlist(size),
            (Self::Files(tree), Some(meaning)) => tree.shortlist_with(meaning, size)?,
            (Self::Texts(texts, _), None) => texts.shortlist(size),
            (Self::Texts(texts, _), Some(meaning)) => texts.shortlist_with(meaning, size)?,
        };
        if let Self::Texts(_, Some(left_out)) = self {
            ranking.fall_short(left_out.clone());
        }
        Ok(ranking)
    }
}

pub fn run(context: &Context, options: &Options, pile: Pile) -> Result<Ranked> {
    let surveyed = Surveyed::new(&options.query, pile)?;
    let lexical = |mut ranking: Ranking| {
        ranking.results.truncate(options.top());
        Ranked {
            ranking,
            provider: None,
            tally: Tally::default(),
            failure: None,
        }
    };
    if options.lexical {
        return surveyed.shortlist(options.shortlist(), None).map(lexical);
    }

    let mut session = Session::open(context, Job::over_records("rank"))?;
    if judge_needs_prose(&session, options) {
        let mut ranking = surveyed.shortlist(options.shortlist(), None)?;
        if is_code(&ranking) {
            ranking.notes.push(CODE_NOTE.into());
            return Ok(lexical(ranking));
        }
    }
    let layout = session.layout(Purpose::Rank, &options.query, options.pack)?;
    // A missing key is found before the encoder spends any time.
    session.connect()?;
    let shortlist = shortlist(context, &session, options, &surveyed);
    let mut ranking = shortlist.map_err(|error| session.fail(error))?;
    let blend = prepare(&session, options, &mut ranking);
    let failure = judge(&mut session, layout, blend, &mut ranking)?;
    ranking.results.truncate(options.top());
    Ok(Ranked {
        ranking,
        provider: Some(session.profile().provider),
        tally: session.spending().tally,
        failure,
    })
}

pub fn estimate(context: &Context, options: &Options, pile: Pile) -> Result<Estimate> {
    let mut ranking = Surveyed::new(&options.query, pile)?.shortlist(options.shortlist(), None)?;
    let session = Session::open(context, Job::over_records("rank"))?;
    let layout = session.layout(Purpose::Rank, &options.query, options.pack)?;
    if judge_needs_prose(&session, options) && is_code(&ranking) {
        context.observer.note(CODE_NOTE);
        return Ok(Estimate::new(&session));
    }
    prepare(&session, options, &mut ranking);
    if uses_encoder(&session, options) {
        ranking
            .notes
            .push("this is for BM25's shortlist, since a dry run does not run the encoder".into());
    }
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

/// Whether code would be left in BM25's order, with no model run.
fn judge_needs_prose(session: &Session, options: &Options) -> bool {
    !session.profile().reads_code && !options.semantic
}

fn is_code(ranking: &Ranking) -> bool {
    !Blend::suited_to(&ranking.results).heeds_judge()
}

/// True with `--semantic` or a local judge, whose user already accepts a model's download and run time.
fn uses_encoder(session: &Session, options: &Options) -> bool {
    options.semantic || session.profile().address.is_none()
}

fn shortlist(
    context: &Context,
    session: &Session,
    options: &Options,
    surveyed: &Surveyed,
) -> Result<Ranking> {
    let size = options.shortlist();
    if !uses_encoder(session, options) {
        return surveyed.shortlist(size, None);
    }
    let embedder = CachedEmbedder::new(
        EncoderModel::default(),
        session.settings(),
        context.observer,
    );
    let budget = if options.semantic {
        None
    } else {
        Some(UNASKED_BYTES)
    };
    let meaning = Meaning::new(embedder, &options.query, budget, context.observer);
    let mut ranking = surveyed.shortlist(size, Some(&meaning))?;
    let (read, considered) = (ranking.read_for_meaning, ranking.considered);
    if read < considered {
        ranking.notes.push(format!(
            "the encoder read only BM25's best {read} of {considered}; --semantic reads all"
        ));
    }
    Ok(ranking)
}

/// Orders the shortlist before judging. Returns the blend for the judge's answers, or `None` if they alone
/// decide the order.
fn prepare(session: &Session, options: &Options, ranking: &mut Ranking) -> Option<Blend> {
    let blend = Blend::suited_to(&ranking.results);
    let decides_alone = session.profile().reads_code;
    if ranking.read_for_meaning > 0 {
        ranking.sort_by_blend(blend);
    }
    if !decides_alone && !blend.heeds_judge() {
        // Each result still gets its probability.
        ranking.results.truncate(options.top());
        ranking.notes.push(
            "this judge cannot read code, so its probabilities do not change the order".into(),
        );
    } else {
        ranking.note_shortlist();
    }
    if decides_alone { None } else { Some(blend) }
}

/// Reorders with the judge's probabilities. If the service fails, the order stands, and the failure is given back.
fn judge(
    session: &mut Session,
    layout: Layout,
    blend: Option<Blend>,
    ranking: &mut Ranking,
) -> Result<Option<Error>> {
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
        .filter_map(|answer| answer.clone().err())
        .collect();
    if let Some(error) = outage(ending, &errors, answers.len())? {
        let order = if ranking.read_for_meaning > 0 {
            "shortlist's"
        } else {
            "BM25"
        };
        ranking.fall_short(format!(
            "this is the {order} order, because the judge failed: {error}"
        ));
        return Ok(Some(error));
    }

    ranking.judged = true;
    for (candidate, answer) in ranking.results.iter_mut().zip(answers) {
        let answer = answer.unwrap_or(None);
        candidate.probability = answer.as_ref().map(|answer| answer.number());
        candidate.sure = answer.and_then(|answer| answer.sure());
    }
    match blend {
        Some(blend) => ranking.sort_by_blend(blend),
        None => ranking.sort_by_probability(),
    }
    let unsure = ranking
        .results
        .iter()
        .filter(|candidate| candidate.sure == Some(false))
        .count();
    if unsure > 0 {
        let count = words::count(unsure, "candidate");
        ranking
            .notes
            .push(format!("the judge was not sure of {count}"));
    }
    if let Some(first) = errors.first() {
        let count = words::count(errors.len(), "candidate");
        let fate = if blend.is_some() {
            ""
        } else {
            ", and came last"
        };
        ranking.fall_short(format!("{count} could not be judged{fate}: {first}"));
    }
    Ok(errors.into_iter().next())
}

/// Returns the service failure, if any, that makes all the answers useless. Other stops are `Err`.
fn outage(ending: Ending, errors: &[Error], asked: usize) -> Result<Option<Error>> {
    if let Ending::Stopped(error) = ending {
        return match error.kind.fault() {
            Fault::Local | Fault::Account | Fault::Interrupted => Err(error),
            _ => Ok(Some(error)),
        };
    }
    let is_telling = |error: &&Error| errors.len() == asked || error.kind.suggests_outage();
    Ok(errors.iter().find(is_telling).cloned())
}
