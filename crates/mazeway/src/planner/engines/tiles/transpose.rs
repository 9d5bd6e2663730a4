//! Transposes a square of keys that is held in vectors.

use fearless_simd::{prelude::*, u16x16};

/// Each perfect shuffle rotates the bits of a key's number, `line * N + lane`, by one.
#[inline(always)]
pub(super) fn by_shuffles<S: Simd, V: SimdBase<S>, const N: usize>(lines: &mut [V; N]) {
    for _ in 0..N.ilog2() {
        let before = *lines;
        for at in 0..N / 2 {
            (lines[2 * at], lines[2 * at + 1]) = before[at].interleave(before[at + N / 2]);
        }
    }
}

#[inline(always)]
pub(super) fn shorts<S: Simd>(lines: &mut [u16x16<S>; 16]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = lines[0].simd.level().as_avx2() {
        return x86::shorts(avx2, lines);
    }
    by_shuffles(lines);
}

/// On x86 a shuffle across the halves of a vector is dear. So three rounds transpose the 8×8
/// quarters, each within its half, and only the last swaps two of the quarters.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256i, _mm256_permute2x128_si256, _mm256_unpackhi_epi16, _mm256_unpacklo_epi16,
    };

    use fearless_simd::{Avx2, kernel, prelude::*, u16x16};

    #[inline(always)]
    pub(super) fn shorts<S: Simd>(avx2: Avx2, lines: &mut [u16x16<S>; 16]) {
        let simd = lines[0].simd;
        let mut now: [__m256i; 16] = [lines[0].into(); 16];
        for at in 0..16 {
            now[at] = lines[at].into();
        }
        for _ in 0..3 {
            let before = now;
            for at in 0..8 {
                let first = at / 4 * 8 + at % 4;
                (now[2 * at], now[2 * at + 1]) =
                    zip_within_halves(avx2, before[first], before[first + 4]);
            }
        }
        for at in 0..8 {
            let (low, high) = zip_halves(avx2, now[at], now[at + 8]);
            (lines[at], lines[at + 8]) = (low.simd_into(simd), high.simd_into(simd));
        }
    }

    kernel!(
        #[inline(always)]
        fn zip_within_halves(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b))
        }
    );

    kernel!(
        #[inline(always)]
        fn zip_halves(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b))
        }
    );
}
