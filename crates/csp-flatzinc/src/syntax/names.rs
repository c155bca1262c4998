//! What each declared name stands for.
//!
//! MiniZinc calls nearly everything `X_INTRODUCED_n_`. Those are found by their number, because in
//! a large file hashing them misses the cache at every step.

use std::collections::HashMap;

use super::Value;

pub(super) struct Names<'a> {
    numbered: Vec<Option<Value<'a>>>,
    /// Greater numbers count as any other name, which keeps memory in proportion to the text.
    most_numbered: usize,
    others: HashMap<&'a str, Value<'a>>,
}

impl<'a> Names<'a> {
    pub(super) fn for_text(text: &str) -> Self {
        Self { numbered: Vec::new(), most_numbered: text.len() / 16, others: HashMap::new() }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Value<'a>> {
        match self.number(name) {
            Some(number) => self.numbered.get(number)?.as_ref(),
            None => self.others.get(name),
        }
    }

    /// Returns what the name stood for before.
    pub(super) fn insert(&mut self, name: &'a str, value: Value<'a>) -> Option<Value<'a>> {
        let Some(number) = self.number(name) else { return self.others.insert(name, value) };
        self.numbered.resize(self.numbered.len().max(number + 1), None);
        self.numbered[number].replace(value)
    }

    fn number(&self, name: &str) -> Option<usize> {
        let digits = name.strip_prefix("X_INTRODUCED_")?.strip_suffix('_')?;
        // With a leading zero it is another name for the same number.
        let is_plain = digits == "0" || !digits.starts_with('0');
        digits.parse().ok().filter(|&number| is_plain && number <= self.most_numbered)
    }
}
