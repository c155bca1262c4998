//! The numbers or letters that head the rows and columns of a grid.

const A: u32 = 10;
const H: u32 = 17;

/// A label's place in the sequence 0, 1, …, 9, A, B, …
pub(crate) fn ordinal(label: &str) -> Option<u32> {
    label.parse().ok().or_else(|| label.parse::<char>().ok()?.to_digit(36))
}

/// How many of the first labels count up from 0, 1 or A. Letters may leave out I.
pub(crate) fn counting_up(ordinals: impl IntoIterator<Item = Option<u32>>) -> usize {
    let mut last = None;
    let is_next = |&ordinal: &u32| match last.replace(ordinal) {
        None => matches!(ordinal, 0 | 1 | A),
        Some(last) => ordinal == last + 1 || (last, ordinal) == (H, H + 2),
    };
    ordinals.into_iter().map_while(|ordinal| ordinal).take_while(is_next).count()
}
