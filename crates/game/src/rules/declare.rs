//! What turns the list of rules into a struct, and the readers of whole numbers within limits.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserializer, Serialize, Serializer};

macro_rules! declare_rules {
    ($($(#[$attribute:meta])* $key:ident: $kind:ty = $default:expr,)*) => {
        /// The `[rules]` table of a config. Each field is the key of that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Rules {
            $($(#[$attribute])* pub $key: $kind,)*
        }

        #[doc(hidden)]
        impl Rules {
            pub const KEYS: [&str; [$(stringify!($key)),*].len()] = [$(stringify!($key)),*];
            /// The first release wrote so many keys. Later ones are written only when they are not at their
            /// default, so that its configs still resolve to the same text, folder and checkpoint.
            const ALWAYS_WRITTEN: usize = 15;
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl serde::Serialize for Rules {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let (mut table, usual) = (serializer.serialize_map(None)?, Self::default());
                $(if self.$key != usual.$key || Self::KEYS[..Self::ALWAYS_WRITTEN].contains(&stringify!($key)) {
                    table.serialize_entry(stringify!($key), &self.$key)?;
                })*
                table.end()
            }
        }
    };
}
pub(super) use declare_rules;

/// A value that is written as a number or as a word.
pub(super) enum Written<'a> {
    Number(f64),
    /// In lower case, without spaces around it.
    Text(&'a str),
}

/// Reads a value by `read`, which gives `None` for anything but what `wanted` describes.
pub(super) fn read_written<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    wanted: &str,
    read: impl Fn(Written<'_>) -> Option<T>,
) -> Result<T, D::Error> {
    struct Reader<'a, T>(&'a str, &'a dyn Fn(Written<'_>) -> Option<T>);

    impl<T> Visitor<'_> for Reader<'_, T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }

        fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
            self.1(Written::Number(number)).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
            self.visit_f64(number as f64)
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
            self.visit_f64(number as f64)
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            let plain = text.trim().to_lowercase();
            self.1(Written::Text(&plain)).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
        }
    }

    deserializer.deserialize_any(Reader(wanted, &read))
}

impl Written<'_> {
    pub fn whole<T: TryFrom<u16>>(&self, least: u16, most: u16) -> Option<T> {
        let &Self::Number(number) = self else { return None };
        let fits = number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&number);
        T::try_from(number as u16).ok().filter(|_| fits)
    }

    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Text(text) if *text == word)
    }
}

/// For `#[serde(with)]`: a whole number from `LEAST` to `MOST`.
pub(super) struct Within<const LEAST: u16, const MOST: u16>;

/// For `#[serde(with)]`: the same, or "none".
pub(super) struct OrNone<const LEAST: u16, const MOST: u16>;

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<u16>>(deserializer: D) -> Result<T, D::Error> {
        read_written(deserializer, &format!("a whole number from {LEAST} to {MOST}"), |value| {
            value.whole(LEAST, MOST)
        })
    }

    pub fn serialize<S: Serializer>(number: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        number.serialize(serializer)
    }
}

impl<const LEAST: u16, const MOST: u16> OrNone<LEAST, MOST> {
    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<u16>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        read_written(deserializer, &format!("a whole number from {LEAST} to {MOST}, or \"none\""), |value| {
            if value.is("none") { Some(None) } else { value.whole(LEAST, MOST).map(Some) }
        })
    }

    pub fn serialize<S: Serializer>(
        value: &Option<impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_str("none"),
        }
    }
}

impl<const LEAST: u16, const MOST: u16> JsonSchema for Within<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("within-{LEAST}-{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
    }
}

impl<const LEAST: u16, const MOST: u16> JsonSchema for OrNone<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("within-{LEAST}-{MOST}-or-none").into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [Within::<LEAST, MOST>::json_schema(generator), { "enum": ["none"] }] })
    }
}

/// Gives a type that is read by [`read_written`] its schema.
macro_rules! written_as {
    ($kind:ty, $($schema:tt)*) => {
        impl schemars::JsonSchema for $kind {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($($schema)*)
            }
        }
    };
}
pub(super) use written_as;
