//! Reading one setting as a number, word or path, forgiving whatever is beyond doubt.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::{Location, Node, Value, keyword, suggest};
use crate::{Error, Result};

/// Short enough to survive programs that read JSON numbers as floats.
pub fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 11
}

impl Node {
    pub fn boolean(&self) -> Result<bool> {
        match (&self.value, self.word().as_deref()) {
            (Value::Bool(flag), _) => Ok(*flag),
            (_, Some("true" | "yes")) => Ok(true),
            (_, Some("false" | "no")) => Ok(false),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A name that the user chose, which may happen to be a number.
    pub fn name(&self) -> Result<String> {
        match &self.value {
            Value::Bool(_) | Value::Integer(_) | Value::Float(_) => Ok(self.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    /// The text as a [`keyword`].
    pub fn word(&self) -> Option<String> {
        self.as_text().map(keyword)
    }

    /// One of a few keywords.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.word().unwrap_or_default();
        choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            self.must_be(format!("one of \"{}\"", names.join("\", \""))).remedy(suggest(&word, &names))
        })
    }

    /// Any finite number: `0.75`, `"75%"`, `"1,000,000"` or `"250M"`.
    pub fn as_number(&self) -> Option<f64> {
        let number = match &self.value {
            Value::Integer(whole) => *whole as f64,
            Value::Float(number) => *number,
            Value::Text(text) => spelled_number(text)?.parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let wanted = || format!("a number from {} to {}", range.start(), range.end());
        self.as_number().filter(|number| range.contains(number)).ok_or_else(|| self.bad_number(wanted()))
    }

    /// This value without the sign of a currency, so that `"$20,000"` and `"15 €"` read as numbers.
    pub fn as_money(&self) -> Self {
        let bare = self.as_text().map(|text| text.replacen(['$', '€', '£', '¥', '₹', '₩'], "", 1));
        bare.map_or_else(|| self.clone(), |bare| self.with_value(Value::Text(bare.trim().into())))
    }

    /// A number above zero and at most `most`.
    pub fn positive(&self, most: f64) -> Result<f64> {
        let number = self.as_number().filter(|&number| number > 0.0 && number <= most);
        number.ok_or_else(|| self.bad_number(format!("a number above 0 and at most {most}")))
    }

    /// A whole number, however it is spelled: `1e9`, `"2B"`, `6.0`.
    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + Into<i128> + PartialOrd + Copy,
    {
        let exact = match &self.value {
            Value::Integer(whole) => Some(*whole),
            Value::Text(text) => spelled_number(text).and_then(|digits| digits.parse().ok()),
            _ => None,
        };
        // Past 2^53 a float no longer says which whole number was typed.
        let rounded = || self.as_number().filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
        let whole = exact.or_else(|| rounded().map(|number| number as i128));
        whole.and_then(|whole| T::try_from(whole).ok()).filter(|whole| range.contains(whole)).ok_or_else(
            || {
                let (least, most) = (limit((*range.start()).into()), limit((*range.end()).into()));
                self.bad_number(format!("a whole number from {least} to {most}"))
            },
        )
    }

    /// A fresh seed, if this is the word `random`.
    pub fn drawn_seed(&self) -> Option<u64> {
        self.word().filter(|word| word == "random").map(|_| fresh_seed())
    }

    /// A seed, or `random` for a fresh one.
    pub fn seed(&self) -> Result<u64> {
        if let Some(seed) = self.drawn_seed() {
            return Ok(seed);
        }
        self.integer(0..=i64::MAX as u64).map_err(|error| error.remedy("or write `random` for a fresh seed"))
    }

    /// The items of a list; a lone value is a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn table(&self) -> Result<&IndexMap<String, Node>> {
        self.as_table().ok_or_else(|| self.must_be("a table"))
    }

    /// The file that this text names, relative to the file that holds it.
    pub fn file(&self) -> Result<Location> {
        let path = self.text()?;
        Ok(self.location().map_or_else(|| Location::Disk(path.into()), |holder| holder.beside(path)))
    }

    /// As `must_be`, naming a decimal comma where that is the cause.
    pub fn bad_number(&self, wanted: impl std::fmt::Display) -> Error {
        match self.as_text().filter(|text| has_decimal_comma(text)) {
            Some(text) => self
                .must_be(wanted)
                .remedy(format!("that is a decimal comma: write {}", text.replace(',', "."))),
            None => self.must_be(wanted),
        }
    }
}

/// Rewrites a number as people spell it into one that Rust parses.
fn spelled_number(text: &str) -> Option<String> {
    let text = text.trim().to_lowercase().replace('_', "").replace('−', "-");
    let scales = [("%", "e-2"), ("k", "e3"), ("m", "e6"), ("b", "e9"), ("t", "e12")];
    let scaled =
        scales.iter().find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), *power)));
    let (digits, power) = scaled.unwrap_or((&text, ""));
    let separators = [',', ' ', '\'', '\u{a0}', '\u{202f}'];
    let whole = digits.split('.').next()?.trim_start_matches(['-', '+']);
    let groups: Vec<&str> = whole.split(separators).collect();
    let thousands = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || thousands).then(|| digits.replace(separators, "") + power)
}

/// Whether `text` is like `0,75`, where the comma cannot be grouping thousands.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let bare = text.trim().trim_start_matches('-').trim_end_matches(['%', ' ']);
    bare.split_once(',').is_some_and(|(whole, rest)| digits(whole) && digits(rest))
        && spelled_number(text).is_none()
}

/// A limit as the docs write it.
fn limit(number: i128) -> String {
    match number.checked_ilog10() {
        Some(power @ 7..) if number == 10i128.pow(power) => format!("10^{power}"),
        _ if number == i64::MAX.into() => "2^63-1".into(),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Node {
        Node::from_option("--rounds", "rounds", text)
    }

    #[test]
    fn counts_are_read_however_they_are_spelled() {
        for text in ["2500000", "2_500_000", "2.5e6", "2,500,000", "2.5M", "2500k", "2 500 000", "0.0025B"] {
            assert_eq!(typed(text).integer(1..=u64::MAX).unwrap(), 2_500_000, "{text}");
        }
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        for text in ["1,00", "0,750", "1.5", "-1", "nan", "inf", "1e400", "", "ten", "1,0000"] {
            assert!(typed(text).integer(0..=u64::MAX).is_err(), "{text}");
        }
        assert!(typed("0,75").number(0.0..=1.0).unwrap_err().to_string().contains("decimal comma"));
    }

    #[test]
    fn money_is_read_with_the_sign_of_its_currency() {
        for (text, amount) in
            [("$20,000", 2e4), ("$ 20k", 2e4), ("15 €", 15.0), ("-£4,000", -4e3), ("7.5", 7.5)]
        {
            assert_eq!(typed(text).as_money().as_number(), Some(amount), "{text}");
        }
        assert_eq!(typed("$$5").as_money().as_number(), None);
    }

    #[test]
    fn a_percentage_is_the_same_number_as_its_fraction() {
        assert_eq!(typed("82.3%").number(0.0..=1.0).unwrap(), 0.823);
    }
}
