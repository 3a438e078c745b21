//! A view's form as data. `page` draws it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Form {
    /// Buttons above the fields. Each puts the whole form back to its defaults, and then sets its own values.
    pub examples: Vec<Preset>,
    pub groups: Vec<Group>,
    /// The field to mark for an error that names none.
    pub blamed: Option<&'static str>,
}

#[derive(Clone)]
pub struct Preset {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Default)]
pub struct Group {
    pub title: &'static str,
    pub is_folded: bool,
    /// A menu of shipped games above the fields. Each sets its own values, and leaves the rest.
    pub games: Vec<Preset>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Default)]
pub struct Field {
    /// The dotted config key, where there is one.
    pub name: String,
    pub label: String,
    pub unit: String,
    pub help: String,
    pub default: String,
    pub widget: Widget,
    /// The switch without which it has no effect.
    pub needs: Option<&'static str>,
    /// A field that is emptied when this one changes.
    pub clears: Option<&'static str>,
    /// What an error message calls it, such as `--cards`.
    pub called: Option<&'static str>,
}

#[derive(Clone, Default)]
pub enum Widget {
    #[default]
    Text,
    /// Text, with values to pick from.
    Suggesting(Vec<String>),
    Choice(Vec<String>),
    /// `true` or `false`.
    Switch,
    /// Beside a box that takes any other value. The suffix is nothing, or `%`.
    Slider {
        least: f64,
        most: f64,
        step: f64,
        suffix: &'static str,
    },
    /// One item to a line, with a menu of items to add.
    List(Vec<String>),
    /// Numbered lines.
    Code,
    /// The same, with a button that reads a chart's file into it.
    Chart,
}

/// The text of each field, by name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Values(pub IndexMap<String, String>);

impl Form {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.groups.iter().flat_map(|group| &group.fields)
    }

    /// A value for each of its fields and no other: the one given, or else the default.
    pub fn filled_in(&self, mut given: Values) -> Values {
        let value = |field: &Field| {
            (field.name.clone(), given.0.swap_remove(&field.name).unwrap_or_else(|| field.default.clone()))
        };
        Values(self.fields().map(value).collect())
    }
}

impl Preset {
    pub fn new<'a>(name: &str, values: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let values = values.into_iter().map(|(field, value)| (field.to_owned(), value.to_owned()));
        Self { name: name.to_owned(), values: Values(values.collect()) }
    }
}

impl Group {
    pub fn new(title: &'static str, fields: impl Into<Vec<Field>>) -> Self {
        Self { title, fields: fields.into(), ..Self::default() }
    }

    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

impl Field {
    pub fn new(name: &str, label: &str, help: &str) -> Self {
        Self { name: name.to_owned(), label: label.to_owned(), help: help.to_owned(), ..Self::default() }
    }

    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.to_owned(), ..self }
    }

    pub fn starts_as(self, default: &str) -> Self {
        Self { default: default.to_owned(), ..self }
    }

    pub fn widget(self, widget: Widget) -> Self {
        Self { widget, ..self }
    }

    pub fn switch(self, is_on: bool) -> Self {
        self.widget(Widget::Switch).starts_as(&is_on.to_string())
    }

    pub fn needs(self, switch: &'static str) -> Self {
        Self { needs: Some(switch), ..self }
    }

    pub fn called(self, name: &'static str) -> Self {
        Self { called: Some(name), ..self }
    }
}

impl Values {
    /// Without the spaces around it.
    pub fn get(&self, name: &str) -> &str {
        self.whole(name).trim()
    }

    /// As it was typed, so that an error's line is the one on the screen.
    pub fn whole(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == "true"
    }

    /// The lines that are not blank.
    pub fn lines(&self, name: &str) -> impl Iterator<Item = &str> {
        self.get(name).lines().map(str::trim).filter(|line| !line.is_empty())
    }
}
