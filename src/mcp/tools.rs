//! What each tool does.

use super::Sandbox;
use crate::backend::local::Embedded;
use crate::call::Call;
use crate::error::{Error, ErrorKind, Fault, Mistake, Result};
use crate::gate::Gate;
use crate::judge::{
    self, Budget, DEFAULT_JOBS, ItemJudge, Judge, Layout, Observer, Plan, Purpose, Run, Tally, lock,
};
use crate::log::Pending;
use crate::output::answer::Judged;
use crate::output::ranking::RankingJson;
use crate::output::text;
use crate::question_file::{Bindings, Calibration, FileGate, QuestionFile};
use crate::rank::{
    Candidate, DEFAULT_SHORTLIST, DEFAULT_TOP, Ranking, check_query, shortlist_files,
};
use crate::run::Engine;
use crate::settings::{Flags, Keychain, Settings};
use crate::system_one::{Node, QuestionType, Request};
use serde::Deserialize;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use tokio::runtime::Handle;

/// Judges are kept for their connections. A client that names ever more models must not fill memory.
const KEPT_JUDGES: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Lone(QuestionType),
    Evaluate,
    Ask,
    Rank,
    ListModels,
}

impl Tool {
    pub fn named(name: &str) -> Option<Self> {
        let all = QuestionType::ALL.map(Self::Lone).into_iter().chain([
            Self::Evaluate,
            Self::Ask,
            Self::Rank,
            Self::ListModels,
        ]);
        all.into_iter().find(|tool| tool.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Lone(kind) => kind.name(),
            Self::Evaluate => "evaluate",
            Self::Ask => "ask",
            Self::Rank => "rank",
            Self::ListModels => "list_models",
        }
    }
}

/// A call that has been checked, and is ready to be asked.
struct Asking {
    request: Request,
    settings: Settings,
    gate: Option<Gate>,
    description: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RankArguments {
    query: String,
    paths: Option<Vec<String>>,
    items: Option<Vec<String>>,
    top: Option<NonZeroUsize>,
    shortlist: Option<NonZeroUsize>,
    lexical: Option<bool>,
    model: Option<String>,
}

/// Tells blocking work that nobody waits for it any more.
#[derive(Default)]
struct Abandoned(Arc<AtomicBool>);

impl Drop for Abandoned {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub struct Tools {
    flags: Flags,
    sandbox: Sandbox,
    budget: Arc<Budget>,
    observer: &'static dyn Observer,
    embedded: Mutex<Option<Arc<Embedded>>>,
    judges: Mutex<HashMap<String, Arc<Judge>>>,
}

fn located(text: &str) -> impl Fn(Mistake) -> Error {
    move |mistake| mistake.within("arguments", text)
}

impl Tools {
    pub fn new(
        flags: Flags,
        sandbox: Sandbox,
        budget: Arc<Budget>,
        observer: &'static dyn Observer,
    ) -> Self {
        Self {
            flags,
            sandbox,
            budget,
            observer,
            embedded: Mutex::default(),
            judges: Mutex::default(),
        }
    }

    /// The JSON that the matching command prints.
    pub(super) async fn call(
        self: &Arc<Self>,
        tool: Tool,
        arguments: Result<String>,
    ) -> Result<String> {
        let arguments = arguments?;
        let kind = match tool {
            Tool::Lone(kind) => Some(kind),
            Tool::Evaluate => None,
            Tool::Ask => {
                return self
                    .answer(
                        tool,
                        self.blocking(move |tools| tools.read_file(&arguments))
                            .await?,
                    )
                    .await;
            }
            Tool::Rank => {
                let abandoned = Abandoned::default();
                let flag = abandoned.0.clone();
                return self
                    .blocking(move |tools| tools.rank(&arguments, flag))
                    .await;
            }
            Tool::ListModels => {
                return self
                    .blocking(move |tools| tools.list_models(&arguments))
                    .await;
            }
        };
        let read_call = move |tools: &Self| {
            let Call { request, model } = Call::parse(&arguments, "arguments", kind)?;
            Ok(Asking {
                request,
                settings: tools.settings(model, None)?,
                gate: None,
                description: None,
            })
        };
        self.answer(tool, self.blocking(read_call).await?).await
    }

    /// Files and the keychain can block, and other calls must not wait for them.
    async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let tools = self.clone();
        tokio::task::spawn_blocking(move || work(&tools))
            .await
            .map_err(|cause| Error::io("finish the call", cause))?
    }

    /// Resolved at each call, so that logging in needs no restart.
    fn settings(&self, model: Option<String>, file_model: Option<&str>) -> Result<Settings> {
        let flags = Flags {
            model: model.or(self.flags.model.clone()),
            ..self.flags.clone()
        };
        Settings::resolve(&flags, file_model, Some(&Keychain::new(None)))
    }

    fn new_judge(&self, settings: &Settings, run: Option<Run>) -> Result<Judge> {
        let embedded = lock(&self.embedded)
            .get_or_insert_with(|| judge::new_embedded(settings, self.observer))
            .clone();
        Judge::new(
            settings,
            &Keychain::new(None),
            Plan {
                observer: self.observer,
                budget: self.budget.clone(),
                run,
                embedded: Some(embedded),
            },
        )
    }

    async fn answer(
        self: &Arc<Self>,
        tool: Tool,
        Asking {
            request,
            settings,
            gate,
            description,
        }: Asking,
    ) -> Result<String> {
        let pending = Pending::start(
            &settings,
            "mcp",
            tool.name(),
            Some(request.questions().fingerprint()),
        );
        let (provider, identity) = (settings.provider.value.name, format!("{settings:?}"));
        let kept = lock(&self.judges).get(&identity).cloned();
        let answered = async {
            let judge = match kept {
                Some(judge) => judge,
                None => Arc::new(
                    self.blocking(move |tools| tools.new_judge(&settings, None))
                        .await?,
                ),
            };
            judge.ask(&request).await.map(|reply| (reply, judge))
        };
        let answered = answered.await;
        let mut judges = lock(&self.judges);

        match &answered {
            Ok((_, judge)) if judges.len() < KEPT_JUDGES => {
                drop(judges.insert(identity, judge.clone()))
            }
            // Start afresh, so that a new key or a failed download gets another try.
            Err(error) if error.kind.fault() != Fault::Refusal => {
                judges.clear();
                lock(&self.embedded).take();
            }
            _ => {}
        }
        drop(judges);
        let answered = answered.map(|(reply, _)| reply);
        let decision = answered
            .as_ref()
            .ok()
            .zip(gate.as_ref())
            .map(|(reply, gate)| gate.decide(reply));
        pending.finish(
            &Tally::of(answered.as_ref().ok()),
            decision.as_ref().map(|decision| decision.verdict.name()),
            answered.as_ref().err(),
        );
        Ok(text::json(&Judged {
            questions: request.questions(),
            reply: &answered?,
            provider,
            description: description.as_deref(),
            decision: decision.as_ref(),
        }))
    }

    fn read_file(&self, arguments: &str) -> Result<Asking> {
        let root = Node::from_json(arguments, &["bind"]).map_err(located(arguments))?;
        let fields = root
            .fields("the call", &["questionFile", "bind", "model"])
            .map_err(located(arguments))?;
        let written = fields
            .require("questionFile")
            .and_then(|node| node.name("`questionFile`"))?;
        self.sandbox.admit(written)?;
        let (path, file) = (written.as_ref(), QuestionFile::load(written.as_ref())?);
        let bound = fields
            .get("bind")
            .map_or(Some(Vec::new()), |node| node.to_json().fields());
        let bindings = Bindings::from_fields(bound.ok_or_else(|| {
            Error::input("`bind` must be an object").hint("give it a field for each slot")
        })?)?;
        let gate = match &file.gate {
            Some(FileGate::Written(gate)) => Some(gate.clone()),
            Some(FileGate::Calibrated) => Some(Calibration::gate(path, &file)?),
            None => None,
        };
        let model = fields
            .get("model")
            .map(|node| node.name("`model`"))
            .transpose()?
            .map(str::to_owned);
        Ok(Asking {
            request: file.request_for_gate(&bindings, gate.is_some())?,
            settings: self.settings(model, file.model.as_deref())?,
            gate,
            description: file.description,
        })
    }

    fn list_models(&self, arguments: &str) -> Result<String> {
        Node::from_json(arguments, &[])
            .and_then(|root| root.fields("the call", &["model"]).map(drop))
            .map_err(located(arguments))?;
        let settings = self.settings(None, None)?;
        let models =
            Handle::current().block_on(judge::list_models(&settings, &Keychain::new(None)))?;
        Ok(text::json(
            &serde_json::json!({"models": models, "provider": settings.provider.value.name}),
        ))
    }

    fn rank(&self, arguments: &str, abandoned: Arc<AtomicBool>) -> Result<String> {
        let RankArguments {
            query,
            paths,
            items,
            top,
            shortlist,
            lexical,
            model,
        } = serde_json::from_str(arguments).map_err(|cause| {
            Error::input(format!("bad arguments: {cause}")).hint("follow the tool's input schema")
        })?;
        check_query(&query)?;
        let top = top.map_or(DEFAULT_TOP, usize::from);
        let size = shortlist.map_or(DEFAULT_SHORTLIST.max(top), usize::from);
        let mut ranking = match (paths.filter(|paths| !paths.is_empty()), items) {
            (Some(_), Some(_)) => {
                return Err(
                    Error::input("both `paths` and `items` are given").hint("keep one of them")
                );
            }
            (None, Some(items))
                if items.is_empty() || items.iter().any(|item| item.trim().is_empty()) =>
            {
                return Err(Error::input("`items` is empty, or holds an empty text")
                    .hint("give each item some text"));
            }
            (None, Some(items)) => Ranking::of_texts(
                &query,
                items
                    .into_iter()
                    .zip(1..)
                    .map(|(text, number)| Candidate::line(None, number, text, None))
                    .collect(),
                size,
            ),
            (paths, None) => {
                let roots = paths
                    .unwrap_or_else(|| vec![".".into()])
                    .iter()
                    .map(|path| self.sandbox.admit(path))
                    .collect::<Result<Vec<_>>>()?;
                shortlist_files(&query, &roots, size, |path| self.sandbox.label(path))?
            }
        };
        let (mut provider, mut tally) = (None, Tally::default());
        if lexical != Some(true) {
            let settings = self.settings(model, None)?;
            let layout = Layout::new(&settings, Purpose::Rank, &query, None)?;
            let pending = Pending::start(&settings, "mcp", "rank", Some(layout.fingerprint()));
            let judged = self
                .new_judge(
                    &settings,
                    Some(Run {
                        jobs: DEFAULT_JOBS,
                        rate: None,
                        journal: None,
                    }),
                )
                .and_then(|judge| {
                    let engine = Engine::new(Handle::current(), judge, abandoned);
                    let judged = ranking.judge(
                        &engine,
                        ItemJudge::new(engine.judge.clone(), layout),
                        |_| {},
                    );
                    tally = engine.judge.tally();
                    judged
                });
            pending.finish(
                &tally,
                None,
                judged.as_ref().map_or_else(Some, Option::as_ref),
            );
            if let Some(error) =
                judged?.filter(|error| !ranking.judged && error.kind == ErrorKind::Budget)
            {
                return Err(error);
            }
            provider = Some(settings.provider.value.name);
        }
        ranking.results.truncate(top);
        Ok(text::json(&RankingJson::new(&ranking, provider, &tally)))
    }
}
