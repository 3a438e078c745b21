//! The fields for a table's rules. They come from the rules' own declaration, by way of its JSON Schema, so a new
//! rule appears here by itself.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::config_file::ConfigFile;
use super::form::{Field, Group, Preset, Values, Widget};
use cutcard_game::Rules;
use cutcard_input::{Location, Node, ShippedFolder};

/// A whole number with no more values than this is chosen from a menu.
const MOST_CHOICES: u64 = 33;
/// A whole number's unit is the one of these that its description names.
const UNITS: [&str; 5] = ["decks", "cards", "rounds", "hands", "players"];

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<Rules>().to_value();
    Rules::KEYS.iter().map(|key| Rule::new(key, &schema["properties"][key])).collect()
});

struct Rule {
    field: Field,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every table has it.
    Usual,
    /// It cannot change the first round off a full shoe, and so no exact value.
    Deal,
    Variant,
}

/// Which rules a view has a use for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Exact,
    Simulated,
}

/// The groups of fields, folded, with the shipped games in the first.
pub fn groups(scope: Scope) -> Vec<Group> {
    let group = |title, kind| {
        let fields = RULES.iter().filter(|rule| rule.kind == kind).map(|rule| rule.field.clone());
        Group::new(title, fields.collect::<Vec<_>>()).folded()
    };
    let mut groups = vec![Group { games: shipped_games(scope), ..group("Rules", Kind::Usual) }];
    groups.extend((scope == Scope::Simulated).then(|| group("The deal and the table", Kind::Deal)));
    groups.push(group("Variant rules", Kind::Variant));
    groups
}

/// Writes `[rules]`: the decks, and the rules that are not at their default.
pub fn write(config: &mut ConfigFile, values: &Values) {
    config.table("rules");
    for Field { name, default, .. } in RULES.iter().map(|rule| &rule.field) {
        if values.0.contains_key(name) && (values.get(name) != default || name == "rules.decks") {
            config.field(name, values);
        }
    }
}

/// Gives a config that holds nothing but the rules.
pub fn config(values: &Values) -> ConfigFile {
    let mut config = ConfigFile::default();
    write(&mut config, values);
    config
}

/// The values of the rules' fields in a shipped config.
pub fn of_shipped(name: &str) -> Values {
    let file = ShippedFolder("configs").get(name);
    values_of(&file.as_ref().and_then(written_rules).unwrap_or_default(), Scope::Simulated)
}

/// The usual rules, and each shipped config that has other ones.
fn shipped_games(scope: Scope) -> Vec<Preset> {
    let mut games = vec![Preset { name: "usual rules".to_owned(), values: values_of(&Json::Null, scope) }];
    for file in ShippedFolder("configs").files() {
        let Some(values) = written_rules(&file).map(|rules| values_of(&rules, scope)) else { continue };
        if games.iter().all(|game| game.values.0 != values.0) {
            games.push(Preset { name: file.stem(), values });
        }
    }
    games
}

fn written_rules(config: &Location) -> Option<Json> {
    Some(Node::read(config).ok()?.get("rules")?.to_json())
}

fn values_of(written: &Json, scope: Scope) -> Values {
    let rules = Rules::KEYS.iter().zip(RULES.iter());
    let shown = rules.filter(|(_, rule)| scope == Scope::Simulated || rule.kind != Kind::Deal);
    let value = |key, field: &Field| written.get(key).map_or_else(|| field.default.clone(), as_typed);
    Values(shown.map(|(key, Rule { field, .. })| (field.name.clone(), value(key, field))).collect())
}

/// A value as a person would type it in a field.
fn as_typed(value: &Json) -> String {
    match (value, toml::Value::try_from(value)) {
        (Json::String(text), _) => text.clone(),
        (_, Ok(value)) => value.to_string(),
        (_, Err(_)) => value.to_string(),
    }
}

impl Rule {
    fn new(key: &str, schema: &Json) -> Self {
        let forms = schema["anyOf"].as_array().map_or_else(|| vec![schema], |forms| forms.iter().collect());
        let listed: Option<Vec<Vec<Json>>> = forms.iter().map(|form| all_values(form)).collect();
        let listed = listed.map(|values| values.concat());
        let texts = |values: &[Json]| values.iter().map(as_typed).collect();
        let widget = match (&listed, schema["examples"].as_array()) {
            _ if schema["type"] == "boolean" => Widget::Switch,
            (Some(values), _) => Widget::Choice(texts(values)),
            (None, Some(examples)) => Widget::Suggesting(texts(examples)),
            (None, None) => Widget::Text,
        };
        let label = key[..1].to_uppercase() + &key[1..].replace('_', " ");
        let help = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        let field = Field::new(&format!("rules.{key}"), &label, &help).widget(widget);
        let counts = |unit: &&str| forms[0]["type"] == "integer" && help.to_lowercase().contains(unit);
        let unit = UNITS.into_iter().find(counts).filter(|unit| !key.contains(unit));
        let field = field.unit(unit.unwrap_or_default());
        let samples =
            listed.unwrap_or_else(|| forms.iter().filter_map(|form| form.get("maximum").cloned()).collect());
        Self { field: field.starts_as(&as_typed(&schema["default"])), kind: Kind::of(key, &samples) }
    }
}

/// Every value that one form of a rule allows, if they are few.
fn all_values(form: &Json) -> Option<Vec<Json>> {
    match form["type"].as_str() {
        Some("boolean") => Some(vec![false.into(), true.into()]),
        Some("integer") => {
            let (least, most) = (form["minimum"].as_u64()?, form["maximum"].as_u64()?);
            (most - least < MOST_CHOICES).then(|| (least..=most).map(Json::from).collect())
        }
        _ => form["enum"].as_array().cloned(),
    }
}

impl Kind {
    /// `samples` are values that the rule may take.
    fn of(key: &str, samples: &[Json]) -> Self {
        let usual = Rules::default();
        let with = |value| serde_json::from_value::<Rules>(json!({ key: value })).ok();
        let others: Vec<Rules> = samples.iter().filter_map(with).filter(|rules| *rules != usual).collect();
        if !others.is_empty() && others.iter().all(|rules| rules.off_the_top() == usual.off_the_top()) {
            return Self::Deal;
        }
        // A variant's rule is written only when it is not at its default.
        if json!(usual).get(key).is_some() { Self::Usual } else { Self::Variant }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutcard_blackjack::Config;
    use cutcard_input::Source;

    #[test]
    fn every_rule_has_a_field_and_exact_views_leave_out_the_deal() {
        let names = |scope| -> Vec<String> {
            groups(scope).into_iter().flat_map(|group| group.fields).map(|field| field.name).collect()
        };
        assert_eq!(names(Scope::Simulated).len(), Rules::KEYS.len());
        let is_exact = |key| names(Scope::Exact).contains(&format!("rules.{key}"));
        assert!(["decks", "blackjack_pays", "charlie", "bonuses"].into_iter().all(is_exact));
        assert!(!["penetration", "burn", "shuffle", "face_down"].into_iter().any(is_exact));
    }

    #[test]
    fn a_shipped_game_in_the_form_is_that_of_its_config() {
        let rules = |config: Config| config.plan().unwrap().cells[0].game.rules;
        for name in ["article", "casino", "free-bet", "gymnasium", "spanish-21"] {
            let text = config(&of_shipped(name)).finish().0;
            let written = Config::from_node(Node::from_toml(Source::typed("form", text)).unwrap(), "form");
            assert_eq!(rules(written), rules(Config::open(name.as_ref()).unwrap()), "{name}");
        }
    }
}
