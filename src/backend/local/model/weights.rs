//! The tensors of the weights file, read in place.

use super::matrix::{LayerNorm, Linear};
use super::{HIDDEN, broken};
use crate::error::{Error, Result};
use memmap2::Mmap;
use rten_simd::f16;
use safetensors::{SafeTensors, tensor::Metadata};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

const WORD_EMBEDDINGS: &str = "deberta.embeddings.word_embeddings.weight";

pub struct Weights {
    file: Mutex<File>,
    map: Mmap,
    index: Metadata,
    data_start: usize,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable =
            |error| Error::io(format_args!("read {}", crate::files::shown(path)), error);
        let file = File::open(path).map_err(unreadable)?;
        // SAFETY: the map is only read, and jev replaces a model file by renaming, never by writing to it.
        let map = unsafe { Mmap::map(&file) }.map_err(unreadable)?;
        let (header_length, index) = SafeTensors::read_metadata(&map).map_err(broken)?;
        Ok(Self {
            file: Mutex::new(file),
            map,
            index,
            data_start: size_of::<u64>() + header_length,
        })
    }

    pub fn linear(&self, name: &str) -> Result<Linear<'_>> {
        Ok(Linear {
            weight: self.tensor(&format!("{name}.weight"))?,
            bias: self.tensor(&format!("{name}.bias"))?,
        })
    }

    pub fn layer_norm(&self, name: &str) -> Result<LayerNorm<'_>> {
        let Linear { weight, bias } = self.linear(name)?;
        Ok(LayerNorm { weight, bias })
    }

    pub fn tensor(&self, name: &str) -> Result<&[f16]> {
        let bytes = self
            .map
            .get(self.extent(name)?)
            .ok_or_else(|| broken(format_args!("`{name}` is cut short")))?;
        // SAFETY: `f16` is a transparent `u16`, for which any bits are valid.
        match unsafe { bytes.align_to::<f16>() } {
            ([], halves, []) if cfg!(target_endian = "little") => Ok(halves),
            _ => Err(broken(format_args!(
                "`{name}` cannot be read in place on this processor"
            ))),
        }
    }

    /// One vector a token. They are read rather than mapped, or a long run would make the whole table resident.
    pub fn embed(&self, tokens: impl Iterator<Item = u32>) -> Result<Vec<f16>> {
        let table = self.extent(WORD_EMBEDDINGS)?;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut vectors = Vec::new();
        let mut row = [0; HIDDEN * size_of::<f16>()];
        for token in tokens {
            file.seek(SeekFrom::Start(
                (table.start + token as usize * row.len()) as u64,
            ))
            .and_then(|_| file.read_exact(&mut row))
            .map_err(|error| Error::io("read the embedded model", error))?;
            vectors.extend(
                row.as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| f16::from_bits(u16::from_le_bytes(bytes))),
            );
        }
        Ok(vectors)
    }

    fn extent(&self, name: &str) -> Result<Range<usize>> {
        let (start, end) = self
            .index
            .info(name)
            .ok_or_else(|| broken(format_args!("`{name}` is missing")))?
            .data_offsets;
        Ok(self.data_start + start..self.data_start + end)
    }
}
