//! The results, as a Markdown table.

use crate::contests::Contest;

pub(crate) const HEADING: &str =
    "| benchmark | seconds | beside | seconds | ratio |\n|---|---|---|---|---|";

/// A shorter time is mostly the start of the process, and counts as this.
const SHORTEST: f64 = 0.01;

/// `seconds` has ours and the rival's, for each row.
pub(crate) fn lines(contest: &Contest, seconds: &[[f64; 2]]) -> String {
    let mut seconds: Vec<_> = seconds.iter().map(|pair| pair.map(|it| it.max(SHORTEST))).collect();
    let rows = contest.rows.iter().zip(&seconds);
    let mut text: String =
        rows.map(|(row, &seconds)| line(&row.name, row.rival, seconds)).collect();
    if let (Some(name), [first, _, ..]) = (contest.mean, &contest.rows[..]) {
        let count = seconds.len();
        let logarithms = |side: usize| seconds.iter().map(|pair| pair[side].ln()).sum::<f64>();
        let means = [0, 1].map(|side| (logarithms(side) / count as f64).exp());
        text += &line(&format!("{name}, geometric mean of {count}"), first.rival, means);
        seconds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        text += &line(&format!("{name}, median"), first.rival, seconds[(count - 1) / 2]);
        text += &line(&format!("{name}, least"), first.rival, seconds[0]);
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
    fn the_last_lines_have_the_geometric_means_the_median_and_the_least() {
        let any = || side(String::new(), whole_output);
        let rows = ["a", "b", "c"].map(|name| row(name, any(), "peer", [any()])).into();
        let seconds = [[1.0, 2.0], [4.0, 32.0], [2.0, 1.0]];
        let text = lines(&Contest { rows, mean: Some("all") }, &seconds);
        let summary = [
            "| all, geometric mean of 3 | 2.000 | peer | 4.000 | 2.00× |",
            "| all, median | 1.000 | peer | 2.000 | 2.00× |",
            "| all, least | 2.000 | peer | 1.000 | 0.50× |",
        ];
        assert_eq!(text.lines().skip(3).collect::<Vec<_>>(), summary);
    }
}
