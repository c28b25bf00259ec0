//! The OS keychain, whose calls can block for ever.

use super::{Provider, StoredKey};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

const SERVICE: &str = "jev";
const PATIENCE: Duration = Duration::from_millis(2500);

/// The OS keychain. Errors say why it is unusable.
pub struct Keychain {
    /// Tells the user that jev is waiting. If `None`, a slow keychain counts as unavailable.
    attendant: Option<fn(&str)>,
    silent: OnceLock<String>,
}

impl Keychain {
    pub fn new(attendant: Option<fn(&str)>) -> Self {
        Self {
            attendant,
            silent: OnceLock::new(),
        }
    }

    pub fn get(&self, provider: &'static Provider) -> Result<Option<StoredKey>, String> {
        let secret = self.call(provider, |entry| entry.get_password())?;
        secret
            .map(|secret| {
                serde_json::from_str(&secret).map_err(|_| "its entry for jev is damaged".to_owned())
            })
            .transpose()
    }

    /// Whether it has an entry, even a damaged one.
    pub fn holds(&self, provider: &'static Provider) -> Result<bool, String> {
        Ok(self.call(provider, |entry| entry.get_secret())?.is_some())
    }

    pub fn set(&self, provider: &'static Provider, key: &StoredKey) -> Result<(), String> {
        let secret = serde_json::to_string(key).map_err(|cause| cause.to_string())?;
        self.call(provider, move |entry| entry.set_password(&secret))?
            .ok_or_else(|| "it has no collection to store in".to_owned())
    }

    /// Whether there was a key to delete.
    pub fn delete(&self, provider: &'static Provider) -> Result<bool, String> {
        Ok(self
            .call(provider, |entry| entry.delete_credential())?
            .is_some())
    }

    fn call<T: Send + 'static>(
        &self,
        provider: &'static Provider,
        action: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
    ) -> Result<Option<T>, String> {
        if let Some(reason) = self.silent.get() {
            return Err(reason.clone());
        }
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            sender.send(keyring::Entry::new(SERVICE, provider.name).and_then(action))
        });
        let reply = receiver.recv_timeout(PATIENCE).ok().or_else(|| {
            self.attendant?("waiting for the OS keychain; unlock it, or press Ctrl-C and use the key's variable or `jev auth login --store file`");
            receiver.recv().ok()
        });
        match reply {
            Some(Ok(value)) => Ok(Some(value)),
            Some(Err(keyring::Error::NoEntry)) => Ok(None),
            Some(Err(keyring::Error::NoDefaultStore)) => Err("none is running".into()),
            Some(Err(keyring::Error::NoStorageAccess(_))) => {
                Err("it is locked, or access was denied".into())
            }
            Some(Err(cause)) => Err(cause.to_string()),
            None => Err(self
                .silent
                .get_or_init(|| "it did not reply".into())
                .clone()),
        }
    }
}
