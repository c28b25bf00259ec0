//! A copy of stdin in a file with no name, for a command that reads its input more than once.

use crate::base::error::{Error, Result};
use std::fs::File;
use std::io::{self, Seek};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

static COPY: OnceLock<File> = OnceLock::new();

fn failed(cause: io::Error) -> Error {
    Error::io("copy stdin to a temporary file", cause).hint("check the free space, or set TMPDIR")
}

/// Copies stdin until it ends or Ctrl-C. Returns whether it was interrupted. A second Ctrl-C ends the process.
pub fn hold() -> Result<bool> {
    let interrupted = crate::base::interrupt::flag();
    let mut file = tempfile::tempfile().map_err(failed)?;
    // A read cannot be interrupted, so it has a thread of its own.
    let (sender, blocks) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        let mut block = vec![0; 64 << 10];
        loop {
            let read =
                io::Read::read(&mut io::stdin(), &mut block).map(|length| block[..length].to_vec());
            let has_ended = read.as_ref().map_or(true, Vec::is_empty);
            if sender.send(read).is_err() || has_ended {
                break;
            }
        }
    });
    while !interrupted.load(Relaxed) {
        match blocks.recv_timeout(Duration::from_millis(50)) {
            Ok(block) => block
                .and_then(|block| io::Write::write_all(&mut file, &block))
                .map_err(failed)?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    COPY.get_or_init(|| file);
    // From here on, the first Ctrl-C ends the process.
    Ok(interrupted.swap(true, Relaxed))
}

pub(super) fn is_held() -> bool {
    COPY.get().is_some()
}

/// The copy, from its start. Only one may be read at a time, since they share a position.
pub(super) fn open() -> Option<Result<File>> {
    let copy = COPY
        .get()?
        .try_clone()
        .and_then(|mut copy| copy.rewind().map(|()| copy));
    Some(copy.map_err(failed))
}
