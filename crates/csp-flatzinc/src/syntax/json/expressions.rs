//! Reads literals, names, arrays and annotations in JSON.

use std::rc::Rc;

use serde::Deserialize;

use super::{Json, Parser};
use crate::Error;
use crate::error::quoted;
use crate::set::Set;
use crate::syntax::{Setting, Value, check_depth};

/// A set, a string, or an annotation with arguments.
#[derive(Deserialize)]
struct Object<'a> {
    set: Option<Vec<(i64, i64)>>,
    string: Option<Json<'a>>,
    id: Option<&'a str>,
    #[serde(default)]
    args: Vec<Json<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&self, json: Json<'a>) -> Result<Value<'a>, Error> {
        self.nested(json, Setting::Item, 0)
    }

    /// A variable may have the name of an annotation, so the outermost names are not looked up.
    pub(super) fn annotations(&self, list: &[Json<'a>]) -> Result<Vec<Value<'a>>, Error> {
        let annotation = |&json: &Json<'a>| match json.get().as_bytes() {
            [b'"', ..] => self.read(json).map(Value::Word),
            _ => self.nested(json, Setting::Annotation, 0),
        };
        list.iter().map(annotation).collect()
    }

    pub(super) fn list<List>(
        &self,
        items: &[Json<'a>],
        setting: Setting,
        depth: usize,
    ) -> Result<List, Error>
    where
        List: FromIterator<Value<'a>>,
    {
        items.iter().map(|json| self.nested(json, setting, depth + 1)).collect()
    }

    fn nested(&self, json: Json<'a>, setting: Setting, depth: usize) -> Result<Value<'a>, Error> {
        let text = json.get();
        let error = |cause: String| Error::new(self.line(text), cause);
        check_depth(depth).map_err(error)?;
        Ok(match text.as_bytes() {
            [b't' | b'f', ..] => Value::Bool(self.read(json)?),
            [b'[', ..] => Value::Array(self.list(&self.read::<Vec<_>>(json)?, setting, depth)?),
            [b'"', ..] => {
                let name = self.read(json)?;
                let word = (setting == Setting::Annotation).then_some(Value::Word(name));
                let value = self.names.get(name).cloned().or(word);
                value.ok_or_else(|| error(format!("{} is not declared", quoted(name))))?
            }
            [b'{', ..] => match self.read(json)? {
                Object { set: Some(ranges), .. } => Value::Set(Rc::new(Set::of_ranges(ranges))),
                Object { string: Some(string), .. } => Value::Text(string.get().trim_matches('"')),
                Object { id: Some(name), args, .. } => {
                    Value::Annotation(Rc::new((name, self.list(&args, setting, depth)?)))
                }
                _ => return Err(error("expected a member `set`, `string` or `id`".into())),
            },
            _ if text.contains(['.', 'e', 'E']) => Value::Float(self.read(json)?),
            _ => Value::Int(
                text.parse()
                    .map_err(|_| error(format!("{} is not a 64-bit number", quoted(text))))?,
            ),
        })
    }
}
