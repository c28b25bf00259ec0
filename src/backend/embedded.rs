//! The embedded judge as a [`Backend`].

use super::local::{self, Embedded};
use super::{Backend, Eventually, ModelInfo, Order, Profile, Purpose};
use crate::error::{Error, Result};
use crate::judge::lock;
use crate::observer::Observer;
use crate::settings::{Settings, Source, environment};
use crate::system_one::{Content, Questions, Reply};
use std::sync::{Arc, Mutex};

/// The model is loaded once for the process, however many sessions use it.
static LOADED: Mutex<Option<Arc<Embedded>>> = Mutex::new(None);

pub struct EmbeddedJudge {
    profile: Profile,
    settings: Settings,
    observer: &'static dyn Observer,
}

impl EmbeddedJudge {
    pub fn new(settings: &Settings, observer: &'static dyn Observer) -> Result<Self> {
        if settings
            .base_url
            .as_ref()
            .is_some_and(|base| base.source == Source::Flag)
        {
            return Err(Error::usage("the embedded judge has no --base-url")
                .hint("for a server on this machine, use --provider custom"));
        }
        let profile = Profile {
            provider: settings.provider.value.name,
            model: local::MODEL.into(),
            is_worth_storing: true,
            ..Profile::default()
        };
        Ok(Self {
            profile,
            settings: settings.clone(),
            observer,
        })
    }

    fn model(&self) -> Arc<Embedded> {
        let load = || {
            let folder = self.settings.folders.model.clone();
            Arc::new(Embedded::new(
                folder,
                environment::model_hub(),
                self.settings.offline,
                self.observer,
            ))
        };
        lock(&LOADED).get_or_insert_with(load).clone()
    }
}

impl Backend for EmbeddedJudge {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn check(&self) -> Result<()> {
        let (model, source) = (
            self.settings.model.value.as_str(),
            self.settings.model.source,
        );
        let is_ours = model == local::MODEL || local::MODEL.split('+').next() == Some(model);
        if is_ours || source == Source::Default {
            return Ok(());
        }
        if source == Source::Flag {
            return Err(Error::usage(format!(
                "the embedded judge has one model, {}",
                local::MODEL
            ))
            .hint("leave out --model or --local"));
        }
        self.observer.note(&format!(
            "the embedded judge answers, not the model `{model}` ({source})"
        ));
        Ok(())
    }

    fn identity(&self) -> Result<String> {
        Ok(format!(
            "{} {} {}",
            self.profile.provider,
            local::REVISION,
            self.settings.long_context.value
        ))
    }

    fn ask<'a>(&'a self, order: Order<'a>) -> Eventually<'a, Reply> {
        Box::pin(async move {
            let model = self.model();
            order
                .meter
                .in_process(order.request, model.ask(order.request))
                .await
        })
    }

    fn models(&self) -> Eventually<'_, Vec<ModelInfo>> {
        let status = local::status(&self.settings.folders.model);
        let model = ModelInfo {
            name: local::MODEL.into(),
            description: Some(format!("The embedded judge: {status}")),
            ..ModelInfo::default()
        };
        Box::pin(async { Ok(vec![model]) })
    }

    fn item_question(&self, purpose: Purpose, query: &str) -> Option<Questions> {
        Some(match purpose {
            Purpose::Filter => Questions::noul(Content::text(query)),
            Purpose::Rank => local::relevance_question(query),
        })
    }
}
