//! The judge behind `--local`: two models that run inside this process, and a `blend` of their answers.
//!
//! A `recipe` puts the question to each. The `planner` decides which statements an entailment model tests against which
//! parts of the state, and the `reader` then reads the question as it was typed. The `worker` runs both, batched with
//! whatever else is waiting.

mod blend;
mod estimate;
mod job;
mod limits;
mod meaning;
mod passages;
mod plan;
mod planner;

mod reader;
mod recipe;
mod skills;
mod variant;
mod worker;

use super::interface::{Backend, BackendRequest, Eventually, ModelInfo, Profile, Purpose};
use crate::base::error::{Error, Result};
use crate::base::json::{Content, Json};
use crate::base::observer::Observer;
use crate::base::settings::{Settings, Source};
use crate::models::registry::{self, ModelSpec};
use crate::models::{Store, network};
use crate::question::system_one::{Certainty, Doubt, Question, Questions, Reply, Request};
use recipe::Recipe;
use std::sync::OnceLock;
use variant::Variant;

/// The name of the default judge, which changes whenever its answers do.
pub const MODEL: &str = "flan-t5-base+nli2";
/// The previous judge. It differed only in which questions it doubted, so models learned from it are still valid.
pub const EARLIER_MODEL: &str = "flan-t5-base+nli1";

/// The default judge's answers, for a model that uses it as one signal among others. It blocks, and gives no notes.
pub fn ask_judge(store: &Store, requests: &[Request]) -> Result<Vec<Reply>> {
    // All are handed over first, so that the judge can batch them.
    let submit = |request| worker::submit(variant::DEFAULT, recipes(request)?, store.clone());
    let answers: Vec<_> = requests.iter().map(submit).collect::<Result<_>>()?;
    answers
        .into_iter()
        .map(|answer| answer.blocking_recv().map_err(worker::stopped)?)
        .collect()
}

/// One line for `jev doctor`, on the judge's files in the model folder.
pub fn status(dir: &std::path::Path) -> String {
    let line = |model: &registry::ModelSpec| {
        format!(
            "{}: {}",
            model.name,
            crate::models::store::status(dir, model)
        )
    };
    [&registry::READER, &registry::ENTAILMENT]
        .map(line)
        .join("; ")
}

/// The embedded judge that the settings name. Nothing is read or downloaded until the first question.
pub fn open(settings: &Settings, observer: &'static dyn Observer) -> Result<Box<dyn Backend>> {
    let base_url = settings.base_url.as_ref();
    if base_url.is_some_and(|base| base.source == Source::Flag) {
        let hint = "for a server on this machine, use --provider custom";
        return Err(Error::usage("the embedded judge has no --base-url").hint(hint));
    }
    let variant = Variant::named(&settings.model.value).unwrap_or(variant::DEFAULT);
    Ok(Box::new(EmbeddedJudge {
        variant,
        profile: Profile {
            provider: settings.provider.value.name,
            model: variant.name(),
            is_worth_storing: true,
            may_doubt: true,
            ..Profile::default()
        },
        store: Store::new(settings, observer),
        settings: settings.clone(),
        observer,
        rate: OnceLock::new(),
    }))
}

struct EmbeddedJudge {
    variant: Variant,
    profile: Profile,
    store: Store,
    settings: Settings,
    observer: &'static dyn Observer,
    /// This machine's multiplications a second, measured for the first estimate.
    rate: OnceLock<Option<f64>>,
}

impl EmbeddedJudge {
    async fn answer(&self, request: &Request) -> Result<Reply> {
        let answer = worker::submit(self.variant, recipes(request)?, self.store.clone())?;
        let mut reply = answer.await.map_err(worker::stopped)??;
        for (question, answer) in request.questions().iter().zip(&mut reply.answers) {
            if let Certainty::Unsure(Doubt::Unreadable(reason)) = &mut answer.certainty {
                reason.insert_str(0, &label(request.questions(), question));
            }
        }
        Ok(reply)
    }

    fn describe(&self, name: String, purpose: &str, files: &ModelSpec) -> ModelInfo {
        let status = crate::models::store::status(&self.settings.folders.model, files);
        ModelInfo {
            name,
            description: Some(format!("{purpose} ({status})")),
            release_date: None,
            bytes: Some(files.bytes()),
            licence: Some(files.licence.into()),
        }
    }
}

impl Backend for EmbeddedJudge {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn check(&self) -> Result<()> {
        let (model, source) = (&self.settings.model.value, self.settings.model.source);
        if Variant::named(model).is_some() || source == Source::Default {
            return Ok(());
        }
        if source == Source::Flag {
            let names = variant::ALL.map(Variant::name).join(", ");
            let hint = format!("leave out --model or --local, or name one of {names}");
            return Err(
                Error::usage(format!("the embedded judge has no model `{model}`")).hint(hint),
            );
        }
        self.observer.note(&format!(
            "the embedded judge answers, not the model `{model}` ({source})"
        ));
        Ok(())
    }

    fn admit(&self, request: &Request) -> Result<()> {
        let questions = request.questions();
        for (question, recipe) in questions.iter().zip(recipes(request)?) {
            for note in &recipe.notes {
                let label = label(questions, question);
                self.observer
                    .note(&format!("{label}the embedded judge {note}"));
            }
        }
        Ok(())
    }

    fn identity(&self) -> Result<String> {
        let (provider, commit) = (self.profile.provider, self.variant.weights.commit);
        Ok(format!(
            "{provider} {commit} {}",
            self.settings.long_context.value
        ))
    }

    fn ask<'a>(&'a self, backend_request: BackendRequest<'a>) -> Eventually<'a, Reply> {
        Box::pin(backend_request.meter.in_process(
            backend_request.request,
            self.answer(backend_request.request),
        ))
    }

    fn models(&self) -> Eventually<'_, Vec<ModelInfo>> {
        let judges = variant::ALL
            .map(|judge| self.describe(judge.name(), judge.weights.purpose, judge.weights));
        let helpers =
            registry::HELPERS.map(|model| self.describe(model.name.into(), model.purpose, model));
        Box::pin(async { Ok(judges.into_iter().chain(helpers).collect()) })
    }

    fn answers_as(&self, model: &str) -> bool {
        variant::ALL.iter().any(|variant| variant.name() == model)
    }

    fn item_question(&self, purpose: Purpose, query: &str) -> Option<Questions> {
        Some(match purpose {
            Purpose::Filter => Questions::noul(Content::text(query)),
            Purpose::Rank => relevance_question(query),
        })
    }

    fn estimated_seconds(&self, request: &Request) -> Option<f64> {
        let measure = || network::multiplications_per_second(network::Precision::exact()).ok();
        let rate = (*self.rate.get_or_init(measure))?;
        // A request that would be refused takes no time.
        let recipes = recipes(request).unwrap_or_default();
        Some(estimate::seconds(self.variant, &recipes, rate))
    }
}

/// The prefix of a note about `question`: its id, unless it is the only question.
fn label(questions: &Questions, question: &Question) -> String {
    if questions.is_lone() {
        return String::new();
    }
    format!("`{}`: ", question.id())
}

/// A recipe for each of the request's questions.
fn recipes(request: &Request) -> Result<Vec<Recipe>> {
    limits::check_bytes(request)?;
    let recipe = |question| Recipe::new(question, request.state());
    request.questions().iter().map(recipe).collect()
}

/// The noul that `jev rank` asks about each item. The query is a field, so that it is not parsed as a question.
fn relevance_question(query: &str) -> Questions {
    Questions::noul(Content::object([
        ("question", Json::text("Is this about `query`?")),
        ("query", Json::text(query)),
    ]))
}
