//! A result as CSV.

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
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let headings = self.headings.iter().map(|heading| inert(heading)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(written).collect::<Vec<_>>());
        for row in std::iter::once(headings).chain(rows) {
            writer.write_record(row).expect("writing to memory cannot fail");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn written(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::String(text) => inert(text),
        other => other.to_string(),
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_a_formula_and_numbers_stay_numbers() {
        let mut records = Records::new(["name", "ev", "exact"]);
        records.row(["=SUM(A1,B1)".into(), (-0.5).into(), Field::Null]);
        assert_eq!(records.render(), "name,ev,exact\n\"'=SUM(A1,B1)\",-0.5,\n");
    }
}
