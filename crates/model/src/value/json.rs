//! One spelling for each JSON document, since engines reorder members and respell numbers.
//!
//! A general parser will not do: it rounds numbers and drops repeated members, the very changes to be caught.

use serde::{Deserialize, Serialize};

use super::decimal::{self, Decimal};

/// Deeper documents are carried as plain text.
const MAX_DEPTH: u32 = 200;
/// Numbers that spell out longer than this make a document plain text too.
const MAX_NUMBER_LENGTH: usize = 1000;

/// What decides whether an engine's JSON type keeps a document as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
    pub depth: u32,
    pub has_nul: bool,
    /// A number that neither a 64-bit integer nor 15 digits hold.
    pub has_long_number: bool,
}

impl Traits {
    pub fn is_within(self, most: Self) -> bool {
        self.depth <= most.depth && self.has_nul <= most.has_nul && self.has_long_number <= most.has_long_number
    }

    pub fn merge(&mut self, other: Self) {
        self.depth = self.depth.max(other.depth);
        self.has_nul |= other.has_nul;
        self.has_long_number |= other.has_long_number;
    }
}

/// Appends the document without spaces, with members in byte order and with numbers and strings in their one form.
/// Gives `None`, with `out` in any state, for what is not JSON or repeats a member's name.
pub fn normalise(text: &[u8], out: &mut Vec<u8>) -> Option<Traits> {
    let mut parser = Parser { rest: std::str::from_utf8(text).ok()?, traits: Traits::default() };
    parser.value(out, 0)?;
    parser.skip_space();
    parser.rest.is_empty().then_some(parser.traits)
}

struct Parser<'a> {
    rest: &'a str,
    traits: Traits,
}

impl Parser<'_> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, out: &mut Vec<u8>, depth: u32) -> Option<()> {
        self.traits.depth = self.traits.depth.max(depth);
        if depth > MAX_DEPTH {
            None
        } else if self.eat("{") {
            self.object(out, depth + 1)
        } else if self.eat("[") {
            self.array(out, depth + 1)
        } else if self.rest.starts_with('"') {
            serde_json::to_writer(out, &self.string()?).ok()
        } else if let Some(word) = ["true", "false", "null"].into_iter().find(|word| self.eat(word)) {
            out.extend_from_slice(word.as_bytes());
            Some(())
        } else {
            self.number(out)
        }
    }

    fn array(&mut self, out: &mut Vec<u8>, depth: u32) -> Option<()> {
        out.push(b'[');
        let mut first = true;
        while !self.eat("]") {
            if !std::mem::take(&mut first) {
                self.eat(",").then(|| out.push(b','))?;
            }
            self.value(out, depth)?;
        }
        out.push(b']');
        Some(())
    }

    fn object(&mut self, out: &mut Vec<u8>, depth: u32) -> Option<()> {
        let (mut members, mut values) = (Vec::new(), Vec::new());
        while !self.eat("}") {
            (members.is_empty() || self.eat(",")).then(|| self.skip_space())?;
            let (name, start) = (self.string()?, values.len());
            self.eat(":").then(|| self.value(&mut values, depth))??;
            members.push((name, start..values.len()));
        }
        members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        if members.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        out.push(b'{');
        for (at, (name, value)) in members.into_iter().enumerate() {
            out.extend((at > 0).then_some(b','));
            serde_json::to_writer(&mut *out, &name).ok()?;
            out.push(b':');
            out.extend_from_slice(&values[value]);
        }
        out.push(b'}');
        Some(())
    }

    fn string(&mut self) -> Option<String> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let string = strings.next()?.ok()?;
        self.rest = &self.rest[strings.byte_offset()..];
        self.traits.has_nul |= string.contains('\0');
        Some(string)
    }

    fn number(&mut self, out: &mut Vec<u8>) -> Option<()> {
        let length = self.rest.bytes().take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
        let (written, rest) = self.rest.split_at(length);
        serde_json::from_str::<serde::de::IgnoredAny>(written).ok()?;
        let normal = decimal::normalise(written).filter(|normal| normal.len() <= MAX_NUMBER_LENGTH)?;
        let number = Decimal::parse(&normal)?;
        let is_integer = written.parse::<i64>().is_ok() || written.parse::<u64>().is_ok();
        self.traits.has_long_number |= !is_integer && (number.digits().precision() > 15 || written.len() > 17);
        self.rest = rest;
        out.extend_from_slice(&normal);
        Some(())
    }
}
