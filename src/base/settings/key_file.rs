//! The private file that `jev auth login --store file` writes.

use super::StoredKey;
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct KeyFile {
    path: PathBuf,
    pub keys: BTreeMap<String, StoredKey>,
}

impl KeyFile {
    pub fn load(path: &Path) -> Result<Self> {
        let keys = if path.symlink_metadata().is_ok() {
            // The parser's message could quote a key.
            serde_json::from_str(&files::read_regular(path, 256 << 10)?).map_err(|_| {
                Error::input(format!("the key file {} is damaged", files::shown(path)))
                    .hint("mend it, or delete it and run `jev auth login --store file`")
            })?
        } else {
            BTreeMap::new()
        };
        Ok(Self {
            path: path.to_owned(),
            keys,
        })
    }

    pub fn save(&self) -> Result<()> {
        let failed = |cause| files::cannot_write(&self.path, cause);
        if self.keys.is_empty() {
            return std::fs::remove_file(&self.path).map_err(failed);
        }
        if let Some(folder) = self.path.parent() {
            files::create_private_folder(folder).map_err(failed)?;
            #[cfg(unix)]
            std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .map_err(failed)?;
        }
        files::replace(
            &self.path,
            &serde_json::to_vec_pretty(&self.keys).map_err(|cause| failed(cause.into()))?,
            Access::Private,
        )
    }
}
