//! The tensors of a weights file, read in place.

use super::broken;
use super::fixed::Rows;
use super::linear::{Linear, ROWS_PER_TASK};
use super::norm::LayerNorm;
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use memmap2::Mmap;
use rten_simd::ops::{BitOps, Extend};
use rten_simd::{Isa, SimdOp, f16};
use safetensors::tensor::{Metadata, TensorInfo};
use safetensors::{Dtype, SafeTensors};
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

/// An open safetensors file.
pub struct Weights {
    file: Mutex<File>,
    map: Arc<Mmap>,
    index: Metadata,
    data_start: usize,
    /// Each layer's cache of rounded weights, by its name.
    kept: HashMap<String, Kept>,
    /// How many tokens the network has read.
    tokens_read: AtomicUsize,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        crate::base::runtime::keep_freed_memory();
        let unreadable = |error| Error::io(format_args!("read {}", shown(path)), error);
        let file = File::open(path).map_err(unreadable)?;
        // SAFETY: the map is only read, and jev replaces a model file by renaming, never by writing to it.
        let map = unsafe { Mmap::map(&file) }.map_err(unreadable)?;
        let (header_length, index) = SafeTensors::read_metadata(&map).map_err(broken)?;
        let (map, data_start) = (Arc::new(map), size_of::<u64>() + header_length);
        let kept = |(name, info): (String, &TensorInfo)| {
            let (start, end) = info.data_offsets;
            let source = (map.clone(), data_start + start..data_start + end);
            Some((
                name.strip_suffix(".weight")?.to_owned(),
                Kept::new(info.shape[0], Some(source)),
            ))
        };
        Ok(Self {
            file: Mutex::new(file),
            tokens_read: AtomicUsize::new(0),
            kept: index.tensors().into_iter().filter_map(kept).collect(),
            map,
            index,
            data_start,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.info(name).is_some()
    }

    pub fn linear(&self, name: &str) -> Result<Linear<'_>> {
        Ok(Linear {
            weight: self.tensor(&format!("{name}.weight"))?,
            bias: self.tensor(&format!("{name}.bias"))?.to_vec(),
            kept: self.kept(name),
        })
    }

    pub fn linear_without_bias(&self, name: &str) -> Result<Linear<'_>> {
        let weight = format!("{name}.weight");
        Ok(Linear {
            weight: self.tensor(&weight)?,
            bias: vec![0.0; self.info(&weight)?.shape[0]],
            kept: self.kept(name),
        })
    }

    /// A layer's cache, once the work is more than a batch or two. For less, filling new memory is slower than rounding again.
    fn kept(&self, name: &str) -> Option<&Kept> {
        const FEWEST_TOKENS: usize = 768;
        self.kept
            .get(name)
            .filter(|_| self.tokens_read.load(Relaxed) > FEWEST_TOKENS)
    }

    pub fn layer_norm(&self, name: &str, epsilon: f32) -> Result<LayerNorm> {
        let Linear { weight, bias, .. } = self.linear(name)?;
        Ok(LayerNorm {
            weight: weight.to_vec(),
            bias,
            epsilon,
        })
    }

    pub fn tensor(&self, name: &str) -> Result<Tensor<'_>> {
        let info = self.info(name)?;
        let (start, end) = info.data_offsets;
        let bytes = self.map.get(self.data_start + start..self.data_start + end);
        let tensor = bytes.and_then(|bytes| Tensor::in_place(bytes, info.dtype));
        tensor.ok_or_else(|| broken(format_args!("`{name}` cannot be read on this processor")))
    }

    /// The row of `table` for each token, one after another. They are read rather than mapped, or a long run would
    /// make the whole table resident.
    pub fn look_up(&self, table: &str, tokens: impl Iterator<Item = u32>) -> Result<Vec<f32>> {
        let info = self.info(table)?;
        let (start, end) = info.data_offsets;
        let row_bytes = (end - start) / info.shape[0];

        let mut file = crate::base::sync::lock(&self.file);
        let mut bytes = Vec::new();
        let mut row = vec![0; row_bytes];
        for token in tokens {
            let offset = self.data_start + start + token as usize * row_bytes;
            file.seek(SeekFrom::Start(offset as u64))
                .and_then(|_| file.read_exact(&mut row))
                .map_err(|error| Error::io("read the embedded model", error))?;
            bytes.extend_from_slice(&row);
        }
        drop(file);
        self.tokens_read.fetch_add(bytes.len() / row_bytes, Relaxed);

        if info.dtype == Dtype::F16 {
            let half = |&bytes| f16::from_bits(u16::from_le_bytes(bytes));
            let halves: Vec<f16> = bytes.as_chunks().0.iter().map(half).collect();
            return Ok(Tensor::Half(&halves).to_vec());
        }
        let singles = bytes.as_chunks().0.iter();
        Ok(singles.map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        let info = self.index.info(name);
        info.ok_or_else(|| broken(format_args!("`{name}` is missing")))
    }
}

/// A layer's rounded weights, kept from one batch to the next.
pub struct Kept {
    pub tasks: Vec<OnceLock<Rows>>,

    /// Where the published weights are, until they are released.
    source: Mutex<Option<(Arc<Mmap>, Range<usize>)>>,
}

impl Kept {
    pub fn new(rows: usize, source: Option<(Arc<Mmap>, Range<usize>)>) -> Self {
        Self {
            tasks: vec![OnceLock::new(); rows.div_ceil(ROWS_PER_TASK)],

            source: Mutex::new(source),
        }
    }

    /// Releases the mapped pages of the original weights, which the rounded ones now replace.
    pub fn release_source(&self) {
        let _source = crate::base::sync::lock(&self.source).take();
        #[cfg(unix)]
        if let Some((map, bytes)) = _source {
            // SAFETY: the map is a read-only view of a file, so a page that is read again has the same bytes.
            let _ = unsafe {
                map.unchecked_advise_range(
                    memmap2::UncheckedAdvice::DontNeed,
                    bytes.start,
                    bytes.len(),
                )
            };
        }
    }
}

/// A tensor's numbers, in the precision that they were published in.
#[derive(Clone, Copy)]
pub enum Tensor<'a> {
    Half(&'a [f16]),
    Single(&'a [f32]),
    /// Single precision, in a file whose header leaves it out of alignment.
    Unaligned(&'a [[u8; 4]]),
}

impl<'a> Tensor<'a> {
    fn in_place(bytes: &'a [u8], kind: Dtype) -> Option<Self> {
        if cfg!(target_endian = "big") {
            return None;
        }
        // SAFETY: any bits are a valid `f32`, and a valid `f16`, which is a transparent `u16`.
        let (halves, singles) = unsafe { (bytes.align_to::<f16>(), bytes.align_to::<f32>()) };
        match (kind, halves, singles) {
            (Dtype::F16, ([], halves, []), _) => Some(Self::Half(halves)),
            (Dtype::F32, _, ([], singles, [])) => Some(Self::Single(singles)),
            (Dtype::F32, ..) => Some(Self::Unaligned(bytes.as_chunks().0)),
            _ => None,
        }
    }

    pub fn len(self) -> usize {
        match self {
            Self::Half(halves) => halves.len(),
            Self::Single(singles) => singles.len(),
            Self::Unaligned(numbers) => numbers.len(),
        }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Half(halves) => Self::Half(&halves[range]),
            Self::Single(singles) => Self::Single(&singles[range]),
            Self::Unaligned(numbers) => Self::Unaligned(&numbers[range]),
        }
    }

    /// The numbers in single precision. If they have to be converted, they are kept in `buffer`.
    pub fn singles(self, buffer: &'a mut Vec<f32>) -> &'a [f32] {
        match self {
            Self::Single(singles) => singles,
            Self::Unaligned(numbers) => {
                buffer.clear();
                buffer.extend(numbers.iter().map(|bytes| f32::from_le_bytes(*bytes)));
                buffer
            }
            Self::Half(halves) => {
                buffer.resize(halves.len().max(buffer.len()), 0.0);
                let singles = &mut buffer[..halves.len()];
                Widen { halves, singles }.dispatch();
                singles
            }
        }
    }

    pub fn to_vec(self) -> Vec<f32> {
        self.singles(&mut Vec::new()).to_vec()
    }
}

/// Every weight passes through this once a batch. `rten_vecmath::F16ToF32` does the same, but its stores are not
/// always inlined, which costs a tenth of a run.
struct Widen<'a> {
    halves: &'a [f16],
    singles: &'a mut [f32],
}

impl SimdOp for Widen<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (half, single) = (isa.f16(), isa.f32());
        let mut sources = self.halves.chunks_exact(half.len());
        let mut targets = self.singles.chunks_exact_mut(half.len());
        for (source, target) in sources.by_ref().zip(targets.by_ref()) {
            let vector = half.load(source);
            let (low, high) = target.split_at_mut(single.len());
            single.store(half.extend_low(vector), low);
            single.store(half.extend_high(vector), high);
        }
        for (source, target) in sources.remainder().iter().zip(targets.into_remainder()) {
            *target = source.to_f32();
        }
    }
}
