//! Reading any type that derives `Deserialize` from a tree of settings, with the same forgiving values and
//! the same located errors as the readers that are written by hand.

use std::fmt::{self, Display};

use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::{Error, Node, Result, Value};

impl Node {
    /// This value as a `T`. Where a number may stand, text such as `"75%"` or `"1M"` is taken as one.
    pub fn read_as<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader(self)).map_err(|problem| problem.at(self))
    }
}

/// What went wrong, before it is known where.
#[derive(Debug)]
enum Problem {
    MustBe(String),
    Cause(String),
    Located(Error),
}

impl Problem {
    fn at(self, node: &Node) -> Error {
        match self {
            Self::MustBe(wanted) => node.bad_number(wanted),
            Self::Cause(cause) => node.error(cause),
            Self::Located(error) => error,
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MustBe(text) | Self::Cause(text) => f.write_str(text),
            Self::Located(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Problem {}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::Located(error)
    }
}

impl de::Error for Problem {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Cause(cause.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::MustBe(wanted.to_string())
    }

    fn invalid_value(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::MustBe(wanted.to_string())
    }

    fn invalid_length(length: usize, wanted: &dyn Expected) -> Self {
        Self::Cause(format!("this must be {wanted}, and has {length}"))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Cause(format!("`{key}` is missing"))
    }
}

struct Reader<'a>(&'a Node);

impl Reader<'_> {
    fn read<'de, S: DeserializeSeed<'de>>(node: &Node, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(Reader(node)).map_err(|problem| problem.at(node).into())
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match (&self.0.value, self.0.as_number()) {
            (Value::Bool(flag), _) => visitor.visit_bool(*flag),
            (Value::List(_), _) => self.deserialize_seq(visitor),
            (Value::Table(table), _) => visitor.visit_map(Entries { entries: table.iter(), value: self.0 }),
            (_, Some(number)) => {
                match self.0.integer(i64::MIN..=i64::MAX).ok().filter(|_| number.fract() == 0.0) {
                    Some(whole) => visitor.visit_i64(whole),
                    None => visitor.visit_f64(number),
                }
            }
            (_, None) => visitor.visit_string(self.0.name()?),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_bool(self.0.boolean()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_string(self.0.name()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_seq(Items(self.0.items().iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.0.fields(keys)?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let choices: Vec<(&str, &str)> = words.iter().map(|&word| (word, word)).collect();
        visitor.visit_enum(StrDeserializer::new(self.0.choice(&choices)?))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'a>(std::slice::Iter<'a, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.0.next().map(|item| Reader::read(item, seed)).transpose()
    }
}

struct Entries<'a> {
    entries: indexmap::map::Iter<'a, String, Node>,
    /// That of the key last read.
    value: &'a Node,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = value;
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        Reader::read(self.value, seed)
    }
}
