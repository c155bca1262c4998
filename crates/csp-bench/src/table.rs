//! The results, as a Markdown table.

use crate::contests::Contest;

pub(crate) const HEADING: &str =
    "| benchmark | seconds | beside | seconds | ratio |\n|---|---|---|---|---|";

/// `seconds` has ours and the rival's, for each row.
pub(crate) fn lines(contest: &Contest, seconds: &[[f64; 2]]) -> String {
    let rows = contest.rows.iter().zip(seconds);
    let mut text: String =
        rows.map(|(row, &seconds)| line(&row.name, row.rival, seconds)).collect();
    if let (Some(name), [first, _, ..]) = (contest.mean, &contest.rows[..]) {
        let count = seconds.len();
        let logarithms = |side: usize| seconds.iter().map(|pair| pair[side].ln()).sum::<f64>();
        let means = [0, 1].map(|side| (logarithms(side) / count as f64).exp());
        text += &line(&format!("{name}, geometric mean of {count}"), first.rival, means);
    }
    text
}

fn line(name: &str, rival: &str, [ours, theirs]: [f64; 2]) -> String {
    format!("| {name} | {ours:.3} | {rival} | {theirs:.3} | {:.2}× |\n", theirs / ours)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers::whole_output;
    use crate::contests::{row, side};

    #[test]
    fn the_last_line_has_the_geometric_means() {
        let any = || side(String::new(), whole_output);
        let rows = ["a", "b"].map(|name| row(name, any(), "peer", [any()])).into();
        let text = lines(&Contest { rows, mean: Some("all") }, &[[1.0, 2.0], [4.0, 32.0]]);
        assert!(text.ends_with("| all, geometric mean of 2 | 2.000 | peer | 8.000 | 4.00× |\n"));
    }
}
