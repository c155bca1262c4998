//! The arithmetic of violations, which saturates.

/// The sum of those of `amounts` that are above zero.
pub(crate) fn total_excess(amounts: impl IntoIterator<Item = i128>) -> u64 {
    let excess = |amount: i128| u64::try_from(amount.max(0)).unwrap_or(u64::MAX);
    amounts.into_iter().map(excess).fold(0, u64::saturating_add)
}

/// How far apart two numbers are.
pub(crate) fn distance(a: i64, b: i64) -> i128 {
    a.abs_diff(b).into()
}
