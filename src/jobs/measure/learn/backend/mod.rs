//! The model that `jev learn` keeps beside a question file, as a [`Backend`].

mod worker;

use super::{Featuriser, LearnedFile, Slots, Task};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::engine::backend::{Backend, BackendRequest, Eventually, ModelInfo, Profile};
use crate::engine::{self, Context};
use crate::question::file::QuestionFile;
use crate::question::system_one::Reply;
use worker::{Model, Worker};

/// Returns the context, set to use the learned model in the mode `learned`.
pub fn answering(context: Context, learned: engine::Learned) -> Context {
    Context {
        learned,
        open_learned: Some(open),
        ..context
    }
}

/// The learned model of `file`, unless it is missing or stale. Its encoder is loaded at the first question.
fn open(
    settings: &Settings,
    file: &QuestionFile,
    observer: &'static dyn Observer,
) -> Result<Box<dyn Backend>> {
    let loaded = LearnedFile::load(file)?;
    let mut featuriser = Featuriser::new(
        loaded.encoder,
        loaded.file.cleaner.clone(),
        settings,
        observer,
    );
    featuriser.max_characters = loaded.file.max_characters(loaded.encoder);
    let mut questions = Vec::new();
    for (index, (_, classifier)) in loaded.file.questions.0.into_iter().enumerate() {
        questions.push((Task::of_question(&file.questions, index)?, classifier));
    }
    let model = Model {
        name: loaded.name.clone(),
        questions,
        featuriser,
    };
    Ok(Box::new(Learned {
        profile: Profile {
            provider: "learned",
            may_doubt: true,
            model: loaded.name,
            ..Profile::default()
        },
        slots: Slots::new(&file.template, loaded.file.constants),
        worker: Worker::start(model)?,
    }))
}

struct Learned {
    profile: Profile,
    slots: Slots,
    worker: Worker,
}

impl Backend for Learned {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn identity(&self) -> Result<String> {
        Ok(self.profile.model.clone())
    }

    fn ask<'a>(&'a self, backend_request: BackendRequest<'a>) -> Eventually<'a, Reply> {
        let answer = async move {
            let text = self.slots.text(backend_request.request.state())?;
            self.worker.ask(text).await
        };
        Box::pin(
            backend_request
                .meter
                .in_process(backend_request.request, answer),
        )
    }

    fn models(&self) -> Eventually<'_, Vec<ModelInfo>> {
        let model = ModelInfo {
            name: self.profile.model.clone(),
            ..ModelInfo::default()
        };
        Box::pin(async { Ok(vec![model]) })
    }
}
