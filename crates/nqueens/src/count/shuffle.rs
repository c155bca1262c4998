//! The order in which pieces are counted. It is part of the border split's definition.

/// A permutation of `0..len` in strides of `len` over the golden ratio.
///
/// Any run of positions is then spread evenly over the whole range. That balances the shards, and
/// makes the share of pieces done a fair measure of the share of time spent.
pub(super) struct Shuffle {
    pub(super) len: u64,
    stride: u64,
}

impl Shuffle {
    pub(super) fn new(len: u64) -> Self {
        const TWO_TO_THE_64_OVER_PHI: u128 = 0x9E37_79B9_7F4A_7C15;
        let mut stride = ((u128::from(len) * TWO_TO_THE_64_OVER_PHI) >> 64) as u64;
        while gcd(stride, len) != 1 {
            stride += 1;
        }
        Self { len, stride }
    }

    pub(super) fn at(&self, position: u64) -> u64 {
        (u128::from(position) * u128::from(self.stride) % u128::from(self.len)) as u64
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_visits_every_number_once() {
        for len in 0..300 {
            let shuffle = Shuffle::new(len);
            let mut numbers: Vec<u64> = (0..len).map(|position| shuffle.at(position)).collect();
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..len), "{len}");
        }
    }
}
