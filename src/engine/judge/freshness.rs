//! Which stored answers still count, once a run knows that the model behind a name has changed.

use crate::question::system_one::Reply;

#[derive(Clone, Default)]
pub enum Freshness {
    #[default]
    Any,
    /// Only answers from this model version.
    Of(String),
    None,
}

impl Freshness {
    pub(super) fn accepts(&self, reply: &Reply) -> bool {
        match self {
            Self::Any => true,
            Self::Of(model) => *model == reply.model,
            Self::None => false,
        }
    }
}
