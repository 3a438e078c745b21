//! A result as CSV.

use crate::inert;

/// A flat table for other programs to read.
#[derive(Clone, Debug)]
pub struct Records {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Field>>,
}

/// A CSV field: a number, text, or null for an empty one. Make a row with [`serde_json::json!`] or `into`.
pub type Field = serde_json::Value;

impl Records {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, fields: impl IntoIterator<Item = Field>) {
        self.rows.push(fields.into_iter().collect());
    }

    pub fn render(&self) -> String {
        let headings: Vec<Field> = self.headings.iter().map(|heading| heading.as_str().into()).collect();
        std::iter::once(&headings).chain(&self.rows).map(|row| Self::line(row) + "\n").collect()
    }

    /// One row, without the end of its line.
    pub fn line(row: &[Field]) -> String {
        let fields = row.iter().enumerate().map(|(column, field)| match field {
            Field::Null => String::new(),
            Field::Bool(_) | Field::Number(_) => field.to_string(),
            Field::String(text) => text_field(text, column),
            nested => text_field(&nested.to_string(), column),
        });
        fields.collect::<Vec<_>>().join(",")
    }
}

/// Text that neither a terminal nor a spreadsheet will run.
fn text_field(text: &str, column: usize) -> String {
    let text = inert(text);
    // Where the decimal mark is a comma, spreadsheets cut lines at semicolons. They then heed only
    // the quotes that open a line, so in later columns each piece may become a cell of its own.
    let pieces = if column == 0 { vec![text.as_str()] } else { text.split(';').collect() };
    let text = pieces.into_iter().map(without_formula).collect::<Vec<_>>().join(";");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn without_formula(text: &str) -> String {
    let start = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
    if start.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_a_formula_and_numbers_stay_numbers() {
        let mut records = Records::new(["name", "ev", "exact"]);
        records.row(["=SUM(A1,\"B\")".into(), (-0.5).into(), Field::Null]);
        assert_eq!(records.render(), "name,ev,exact\n\"'=SUM(A1,\"\"B\"\")\",-0.5,\n");
    }

    #[test]
    fn a_semicolon_splits_off_no_formula() {
        assert_eq!(Records::new(["a;=1+1", "a;=1+1", "a;b"]).render(), "\"a;=1+1\",\"a;'=1+1\",\"a;b\"\n");
    }

    #[test]
    fn control_characters_become_spaces() {
        let mut records = Records::new(["a\x1b[2J\u{9b}", "\t=1\nb"]);
        records.row([serde_json::json!(["\u{202e}"])]);
        assert_eq!(records.render(), "a [2J ,' =1 b\n\"[\"\" \"\"]\"\n");
    }
}
