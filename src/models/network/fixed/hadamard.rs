//! The Walsh-Hadamard transform, which spreads an outlier evenly over its neighbours.
//!
//! It is a rotation. Applied to both the weights and the activations, it leaves their product as it was.

/// The number of features that are mixed together.
const BLOCK: usize = 256;

/// Rotates each of `LANES` vectors that lie side by side. Features past the last whole block stay as they are.
#[inline(always)]
pub fn rotate<const LANES: usize>(features: &mut [[f32; LANES]]) {
    let mut spare = [[0.0; LANES]; BLOCK];
    for block in features.as_chunks_mut().0 {
        for _ in 0..2 {
            butterflies(block, &mut spare);
            butterflies(&spare, block);
        }
    }
}

/// One of the four passes. Each reads neighbours and writes them far apart, so all passes are the same loop.
#[inline(always)]
fn butterflies<const LANES: usize>(
    source: &[[f32; LANES]; BLOCK],
    target: &mut [[f32; LANES]; BLOCK],
) {
    const QUARTER: usize = BLOCK / 4;
    for index in 0..QUARTER {
        for lane in 0..LANES {
            // Halving keeps every length the same.
            let (a, b) = (
                0.5 * source[4 * index][lane],
                0.5 * source[4 * index + 1][lane],
            );
            let (c, d) = (
                0.5 * source[4 * index + 2][lane],
                0.5 * source[4 * index + 3][lane],
            );
            target[index][lane] = (a + b) + (c + d);
            target[index + QUARTER][lane] = (a - b) + (c - d);
            target[index + 2 * QUARTER][lane] = (a + b) - (c + d);
            target[index + 3 * QUARTER][lane] = (a - b) - (c - d);
        }
    }
}
