//! The exact odds of one side bet, and how to count it.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Plan;
use super::solve::only_rules;
use cutcard_game::{Card, DealerPart, Decks, Rules};
use cutcard_input::{Error, Node, Result, Source};
use cutcard_side_bets::{Effects, Odds, Pays, SideBet, Tags, Unseen, suggest_tags};

/// The bet and the cards as they were typed.
#[derive(Clone, Debug)]
pub struct Request {
    /// A file, or the name of a shipped bet.
    pub bet: PathBuf,
    /// In place of the file's.
    pub pays: Option<Node>,
    pub seen: String,
}

/// Amounts are for each unit staked.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SideBetOdds {
    pub config: SideBetConfig,
    /// The name that its file gives it.
    pub name: String,
    /// The rules that bear on it, in words.
    pub rules: String,
    pub ev: f64,
    pub sd: f64,
    /// The paying lines, from the top. A hand is paid on the first that it fits, and otherwise loses.
    pub lines: Vec<PayLine>,
    /// What removing one card of each value adds to `ev`. Empty for an infinite shoe, and one that is nearly gone.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub effects: IndexMap<String, f64>,
    /// The same for each face, such as `Qh`.
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub effects_by_face: IndexMap<String, f64>,
    /// The balanced counts that follow the effects best, simplest first.
    pub counts: Vec<SuggestedCount>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SideBetConfig {
    pub rules: Json,
    /// The contents of the bet's file.
    pub bet: Map<String, Json>,
    pub pays: Vec<f64>,
    pub seen: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PayLine {
    pub name: String,
    /// To 1.
    pub pays: f64,
    pub probability: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SuggestedCount {
    #[schemars(with = "std::collections::BTreeMap<String, i32>")]
    pub tags: IndexMap<String, i32>,
    /// That of the tags with the effects by face.
    pub correlation: f64,
}

pub fn run(plan: &Plan, request: &Request) -> Result<SideBetOdds> {
    let (rules, location) = (only_rules(plan, "side-bet")?, SideBet::find(&request.bet)?);
    let file = SideBet::open(&location)?;
    let (bet, name) = (SideBet::read(&file, &["name"])?, file.get("name").map(Node::name).transpose()?);
    let name = name.unwrap_or_else(|| location.stem());
    let given = request.pays.as_ref().map(|pays| Pays::read(pays, &bet.lines)).transpose()?;
    let pays = given.as_ref().unwrap_or(bet.pays(&rules));
    let (unseen, seen) = Unseen::after(&rules, &Source::typed("--seen", &request.seen))?;
    let odds = Odds::new(&bet.table, &rules, &unseen).ok_or_else(|| {
        let left = unseen.values.cards();
        Error::input(format!("too few cards are unseen ({left}) to be sure of settling the bet"))
            .remedy("list fewer cards in --seen")
    })?;
    let effects = Effects::new(&bet.table, pays, &rules, &unseen);
    let lines = bet.lines.iter().zip(pays.to_one()).zip(&odds.0);
    let by_value = |card: Card| Some((card.to_string(), effects.as_ref()?.of_value(card)?));
    let faces = effects.iter().flat_map(|effects| &effects.faces);
    let tags = effects.iter().flat_map(|effects| suggest_tags(effects, &rules));
    Ok(SideBetOdds {
        config: SideBetConfig {
            rules: serde_json::to_value(rules).map_err(Error::serialising)?,
            bet: [("name".to_owned(), name.as_str().into())].into_iter().chain(bet.written.clone()).collect(),
            pays: pays.to_one().collect(),
            seen,
        },
        name,
        rules: describe(&rules, bet.table.dealer_part),
        ev: odds.ev(pays),
        sd: odds.sd(pays),
        lines: lines
            .map(|((name, pays), &probability)| PayLine { name: name.clone(), pays, probability })
            .collect(),
        effects: Card::ALL.into_iter().filter_map(by_value).collect(),
        effects_by_face: faces.map(|own| (own.face.to_string(), own.effect)).collect(),
        counts: tags.map(SuggestedCount::from).collect(),
    })
}

impl From<Tags> for SuggestedCount {
    fn from(Tags { tags, correlation }: Tags) -> Self {
        Self { tags: Card::ALL.iter().map(Card::to_string).zip(tags).collect(), correlation }
    }
}

fn describe(rules: &Rules, dealer_part: DealerPart) -> String {
    let spanish = if rules.spanish_deck { " Spanish" } else { "" };
    let shoe = match rules.decks {
        Decks::Finite(1) => format!("1{spanish} deck"),
        Decks::Finite(decks) => format!("{decks}{spanish} decks"),
        Decks::Infinite => format!("infinite{spanish} decks"),
    };
    match (dealer_part, rules.dealer_hits_soft_17) {
        (DealerPart::WholeHand, true) => shoe + " and a dealer who hits soft 17",
        (DealerPart::WholeHand, false) => shoe + " and a dealer who stands on soft 17",
        _ => shoe,
    }
}
