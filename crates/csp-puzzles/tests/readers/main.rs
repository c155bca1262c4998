//! The readers, on files as people save them and on damaged ones.

mod damage;
mod others;
mod sudoku;

/// The same text as other systems, editors and habits leave it.
fn resaved(text: &str) -> Vec<String> {
    vec![
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n"),
        text.trim_end().to_owned(),
        text.to_lowercase(),
        text.to_uppercase(),
        format!("\u{feff}{text}\n\n\u{1a}"),
        format!("My puzzle, number 12\n\n# a comment\n{text}"),
        format!("```text\n{text}```\n"),
        text.lines().map(|line| format!("  {line}\n")).collect(),
    ]
}
