//! Writing a form's values as a config, and remembering which field each line came from.

use toml::Value;

use super::form::Values;

#[derive(Default)]
pub struct ConfigFile {
    text: String,
    /// One for each line.
    fields: Vec<Option<String>>,
}

impl ConfigFile {
    pub const NAME: &str = "config.toml";

    /// Starts a table. The keys of the config itself must have been written.
    pub fn table(&mut self, name: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.write(&format!("{gap}[{name}]"), None);
    }

    /// Writes a field under the last part of its dotted name, as it was typed.
    pub fn field(&mut self, name: &str, values: &Values) {
        self.key(name, &typed(values.get(name)));
    }

    /// Writes a value that was made from the field `name`.
    pub fn key(&mut self, name: &str, value: &Value) {
        self.write(&format!("{} = {value}", name.rsplit('.').next().unwrap_or(name)), Some(name));
    }

    /// Writes a list, with each item and the field that it came from on a line.
    pub fn list(&mut self, name: &str, items: &[(&str, Value)]) {
        self.write(&format!("{name} = ["), Some(name));
        items.iter().for_each(|(field, item)| self.write(&format!("  {item},"), Some(field)));
        self.write("]", Some(name));
    }

    fn write(&mut self, text: &str, field: Option<&str>) {
        for line in text.split('\n') {
            self.text.extend([line, "\n"]);
            self.fields.push(field.map(str::to_owned));
        }
    }

    /// The text, and the field behind each line.
    pub fn finish(self) -> (String, Vec<Option<String>>) {
        (self.text, self.fields)
    }
}

/// Text as a TOML value if it is one, and else as a string, just as `--set` reads it.
pub fn typed(text: &str) -> Value {
    // A payout such as 11:10 would pass for a time of day.
    text.parse().ok().filter(|value: &Value| !value.is_datetime()).unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_stays_one_value_of_one_key() {
        for text in ["3:2", "11:10", "75%", "2\nseed = 5", "\" # ", "a\\b"] {
            let mut config = ConfigFile::default();
            config.key("rules.decks", &typed(text));
            let (written, fields) = config.finish();
            let table: toml::Table = written.parse().unwrap();
            assert_eq!((table.len(), table["decks"].as_str()), (1, Some(text)));
            assert_eq!(fields, vec![Some("rules.decks".to_owned()); written.lines().count()]);
        }
    }
}
