//! Reads declarations, constraints and the solve item.

use std::rc::Rc;

use csp_core::Strength;

use super::expressions::Reader;
use super::lexer::{Lexer, Token};
use super::names::Names;
use super::{Call, Direction, Program, Shown, Value, Variable};
use crate::error::quoted;
use crate::set::Set;
use crate::{Error, Kind};

const NO_FLOATS: &str = "float variables are not supported; scale the model to integers";
const NO_SETS: &str = "set variables must be turned into booleans first; \
    compile the model with `minizinc --solver csp`, which does that";

pub(crate) fn parse(text: &str) -> Result<Program<'_>, Error> {
    let reader = Reader { tokens: Lexer::new(text)?, names: Names::for_text(text) };
    let mut parser = Parser { reader, program: Program::default() };
    loop {
        match parser.reader.tokens.next {
            Token::Name("predicate") => parser.skip_predicate()?,
            Token::Name("constraint") => parser.constraint()?,
            Token::Name("solve") => return parser.solve(),
            Token::End => return Err(parser.reader.tokens.expected("a solve item")),
            _ => parser.declaration()?,
        }
        parser.reader.tokens.expect(Token::Sign(b';'))?;
    }
}

/// The type of a single value, or of each item of an array.
enum Type {
    Discrete(Kind, Set),
    Float,
    Set,
}

struct Parser<'a> {
    reader: Reader<'a>,
    program: Program<'a>,
}

impl<'a> Parser<'a> {
    /// A declared predicate says nothing: it is supported or not by its name.
    fn skip_predicate(&mut self) -> Result<(), Error> {
        while !matches!(self.reader.tokens.next, Token::Sign(b';') | Token::End) {
            self.reader.tokens.advance()?;
        }
        Ok(())
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let line = self.reader.tokens.line;
        self.reader.tokens.advance()?;
        let predicate = self.reader.tokens.name()?;
        let arguments = self.reader.arguments()?.into();
        let mut call = Call { predicate, line, arguments, strength: None, label: None };
        for annotation in self.reader.annotations()?.iter().filter_map(Value::as_annotation) {
            match annotation {
                ("domain" | "domain_propagation", []) => call.strength = Some(Strength::Domain),
                ("bounds" | "bounds_propagation", []) => call.strength = Some(Strength::Bounds),
                ("value_propagation", []) => call.strength = Some(Strength::Value),
                ("mzn_constraint_name", &[Value::Text(label)]) => call.label = Some(label),
                _ => {}
            }
        }
        self.program.calls.push(call);
        Ok(())
    }

    fn solve(mut self) -> Result<Program<'a>, Error> {
        let (reader, solve) = (&mut self.reader, &mut self.program.solve);
        solve.line = reader.tokens.line;
        reader.tokens.advance()?;
        solve.annotations = reader.annotations()?;
        if reader.tokens.accept(Token::Name("minimize"))? {
            solve.objective = Some((Direction::Minimize, reader.expression()?));
        } else if reader.tokens.accept(Token::Name("maximize"))? {
            solve.objective = Some((Direction::Maximize, reader.expression()?));
        } else if !reader.tokens.accept(Token::Name("satisfy"))? {
            return Err(reader.tokens.expected("`satisfy`, `minimize` or `maximize`"));
        }
        reader.tokens.expect(Token::Sign(b';'))?;
        reader.tokens.expect(Token::End)?;
        Ok(self.program)
    }

    fn declaration(&mut self) -> Result<(), Error> {
        let line = self.reader.tokens.line;
        let length = self.array_length()?;
        let is_variable = self.reader.tokens.accept(Token::Name("var"))?;
        let declared = self.item_type()?;
        self.reader.tokens.expect(Token::Sign(b':'))?;
        let name = self.reader.tokens.name()?;
        let annotations = self.reader.annotations()?;
        let mistake = |cause: &str| Error::new(line, format!("{}: {cause}", quoted(name)));

        let value = match &declared {
            Type::Float if is_variable => return Err(mistake(NO_FLOATS)),
            Type::Set if is_variable => return Err(mistake(NO_SETS)),
            _ if self.reader.tokens.accept(Token::Sign(b'='))? => self.reader.expression()?,
            Type::Discrete(kind, domain) if is_variable && length.is_none() => {
                let variable = Variable { name, line, kind: *kind, domain: domain.clone() };
                self.program.variables.push(variable);
                Value::Var(self.program.variables.len() - 1)
            }
            _ => return Err(self.reader.tokens.expected("`=` and a value")),
        };
        let items = match (length, value.as_array()) {
            (None, _) => std::slice::from_ref(&value),
            (Some(length), Some(items)) if items.len() as u128 == length => items,
            (Some(length), _) => return Err(mistake(&format!("expected an array of {length}"))),
        };
        if !items.iter().all(|item| self.restrict(item, &declared, name, line)) {
            return Err(mistake("the value does not have the declared type"));
        }
        for annotation in annotations.iter().filter_map(Value::as_annotation) {
            let index_sets = match (annotation, length) {
                (("output_var", []), None) => Vec::new(),
                (("output_array", [sets]), Some(length)) => index_sets(sets, length)
                    .ok_or_else(|| mistake("the ranges of `output_array` do not fit the array"))?,
                _ => continue,
            };
            let Type::Discrete(kind, _) = declared else {
                return Err(mistake("only integers and booleans can be output"));
            };
            self.program.shown.push(Shown { name, line, kind, index_sets, items: items.into() });
            break;
        }
        match self.reader.names.insert(name, value) {
            Some(_) => Err(mistake("the name is already declared")),
            None => Ok(()),
        }
    }

    /// Applies a declared domain to `item`, and says whether the type is right.
    fn restrict(&mut self, item: &Value, declared: &Type, name: &'a str, line: usize) -> bool {
        match (declared, item) {
            (Type::Discrete(kind, domain), &Value::Var(var)) => {
                let variable = &mut self.program.variables[var];
                variable.domain = variable.domain.intersection(domain);
                variable.kind == *kind
            }
            (Type::Discrete(Kind::Int, domain), &Value::Int(value)) => {
                if !domain.contains(value) {
                    let impossible =
                        Variable { name, line, kind: Kind::Int, domain: Set::default() };
                    self.program.variables.push(impossible);
                }
                true
            }
            (Type::Discrete(Kind::Bool, _), Value::Bool(_))
            | (Type::Float, Value::Float(_) | Value::Int(_))
            | (Type::Set, Value::Set(_)) => true,
            _ => false,
        }
    }

    /// Reads `array [1..n] of`, if that is next.
    fn array_length(&mut self) -> Result<Option<u128>, Error> {
        let tokens = &mut self.reader.tokens;
        if !tokens.accept(Token::Name("array"))? {
            return Ok(None);
        }
        for token in [Token::Sign(b'['), Token::Int(1), Token::DoubleDot] {
            tokens.expect(token)?;
        }
        let length = Set::range(1, tokens.int()?).size();
        tokens.expect(Token::Sign(b']'))?;
        tokens.expect(Token::Name("of"))?;
        Ok(Some(length))
    }

    fn item_type(&mut self) -> Result<Type, Error> {
        let is_set = self.reader.tokens.accept(Token::Name("set"))?;
        if is_set {
            self.reader.tokens.expect(Token::Name("of"))?;
        }
        let named = match self.reader.tokens.next {
            Token::Name("bool") => Some(Type::Discrete(Kind::Bool, Set::range(0, 1))),
            Token::Name("int") => Some(Type::Discrete(Kind::Int, Set::range(i64::MIN, i64::MAX))),
            Token::Name("float") => Some(Type::Float),
            Token::Int(_) | Token::Float(_) | Token::Sign(b'{') => None,
            _ => return Err(self.reader.tokens.expected("a type, `constraint` or `solve`")),
        };
        let item = match named {
            Some(named) => self.reader.tokens.advance().map(|()| named)?,
            None => match self.reader.expression()? {
                Value::Set(domain) => Type::Discrete(Kind::Int, Rc::unwrap_or_clone(domain)),
                Value::Float(_) => Type::Float,
                _ => return Err(self.reader.tokens.expected("`..`")),
            },
        };
        Ok(if is_set { Type::Set } else { item })
    }
}

/// The ranges of an `output_array`, if they span `length` items.
fn index_sets(sets: &Value, length: u128) -> Option<Vec<(i64, i64)>> {
    let (mut ranges, mut spanned) = (Vec::new(), 1u128);
    for set in sets.as_array()? {
        let Value::Set(set) = set else { return None };
        spanned = spanned.saturating_mul(set.size());
        ranges.push(match set.runs() {
            [] => (1, 0),
            &[run] => run,
            _ => return None,
        });
    }
    (spanned == length && !ranges.is_empty()).then_some(ranges)
}
