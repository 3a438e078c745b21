//! The views of the page, one to a file.

mod anything;
mod chart;
mod counter;
mod game;
mod hand;
mod head_to_head;
mod reports;

pub use self::chart::read_chart;
use super::draw::Drawn;
use super::form::{Form, Values};
use super::session::Session;
use crate::job::Answer;
use cutcard_input::Result;

/// The page opens on the first.
pub const ALL: [&View; 7] = [
    &game::VIEW,
    &head_to_head::VIEW,
    &chart::VIEW,
    &hand::VIEW,
    &counter::VIEW,
    &anything::VIEW,
    &reports::VIEW,
];
/// Those that can take one another's rules.
pub const WITH_RULES: [&View; 5] =
    [&game::VIEW, &head_to_head::VIEW, &chart::VIEW, &hand::VIEW, &counter::VIEW];

pub struct View {
    /// In its address.
    pub name: &'static str,
    /// In the row of views.
    pub tab: &'static str,
    /// The question that it answers.
    pub title: &'static str,
    /// Its defaults are a worked example.
    pub form: fn() -> Form,
    /// Runs within a job.
    pub answer: fn(&Values, &mut Session) -> Result<Answer>,
    /// Draws the answer, and each snapshot before it.
    pub draw: fn(&Values, &Answer) -> Drawn,
}

pub fn named(name: &str) -> Option<&'static View> {
    ALL.into_iter().find(|view| view.name == name || name.is_empty())
}

impl View {
    pub fn path(&self) -> String {
        format!("/{}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_has_help_and_every_example_sets_real_fields() {
        for view in ALL {
            let form = (view.form)();
            let names: Vec<&String> = form.fields().map(|field| &field.name).collect();
            assert!(
                form.fields().all(|field| !field.help.is_empty() && !field.label.is_empty()),
                "{}",
                view.name
            );
            assert_eq!(
                names.len(),
                form.filled_in(Values::default()).0.len(),
                "{} has a field twice",
                view.name
            );
            for example in &form.examples {
                assert!(example.values.0.keys().all(|name| names.contains(&name)), "{}", example.name);
            }
        }
    }
}
