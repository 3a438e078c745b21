//! The kinds of policy, and their settings.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::file::COMMON_KEYS;
use super::tabulated::Tabulated;
use super::{Knowledge, Threshold};
use cutcard_game::{Action, Chart, Policy, Rules, Turn};
use cutcard_input::{Fields, Node, Result, printable};

/// The keys that some policy has.
pub const POLICY_KEYS: [&str; 8] =
    ["threshold", "dealer_odds", "min_total", "knowledge", "total", "soft_total", "file", "plays"];

/// The charts of a config, by the name that a strategy's `file` gives.
pub type Charts = IndexMap<String, Arc<Chart>>;

#[derive(Clone, Serialize)]
#[serde(tag = "policy", rename_all = "kebab-case")]
pub enum PolicyKind {
    Threshold(Threshold),
    ExpectedValue {
        knowledge: Knowledge,
    },
    StandOn {
        total: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        soft_total: Option<u8>,
    },
    MimicDealer,
    Chart {
        file: String,
        #[serde(skip)]
        chart: Arc<Chart>,
    },
    /// A program's own, as data.
    Tabulated {
        #[serde(serialize_with = "as_text")]
        plays: Arc<Tabulated>,
    },
    /// A program's own, as code.
    Custom {
        #[serde(skip)]
        policy: Arc<dyn Policy>,
    },
}

#[derive(Clone, Copy)]
enum Name {
    Threshold,
    ExpectedValue,
    StandOn,
    MimicDealer,
    Chart,
    Tabulated,
}

impl Name {
    fn of(table: &Node) -> Result<Self> {
        let Some(policy) = table.get("policy") else {
            table.fields(&[&COMMON_KEYS[..], &POLICY_KEYS].concat())?;
            return Err(table
                .error("this strategy has no `policy`")
                .remedy("add one, such as `policy = \"expected-value\"`"));
        };
        if policy.word().as_deref() == Some("basic") {
            return Ok(Self::ExpectedValue);
        }
        policy.choice(&[
            ("threshold", Self::Threshold),
            ("expected-value", Self::ExpectedValue),
            ("stand-on", Self::StandOn),
            ("mimic-dealer", Self::MimicDealer),
            ("chart", Self::Chart),
            ("tabulated", Self::Tabulated),
        ])
    }
}

impl PolicyKind {
    /// The keys of the policy that a strategy's table names.
    pub(crate) fn keys(table: &Node) -> Result<&'static [&'static str]> {
        Ok(match Name::of(table)? {
            Name::Threshold => &["threshold", "dealer_odds", "min_total"],
            Name::ExpectedValue => &["knowledge"],
            Name::StandOn => &["total", "soft_total"],
            Name::MimicDealer => &[],
            Name::Chart => &["file"],
            Name::Tabulated => &["plays"],
        })
    }

    pub(crate) fn read(table: &Node, fields: Fields<'_>, charts: &Charts) -> Result<Self> {
        Ok(match Name::of(table)? {
            Name::Threshold => Self::Threshold(Threshold::read(fields)?),
            Name::ExpectedValue => Self::ExpectedValue {
                knowledge: fields.read("knowledge", Knowledge::read)?.unwrap_or_default(),
            },
            Name::StandOn => Self::StandOn {
                total: fields.require("total", "17")?.integer(2..=21)?,
                soft_total: fields.read("soft_total", |total| total.integer(2..=21))?,
            },
            Name::MimicDealer => Self::MimicDealer,
            Name::Tabulated => Self::Tabulated {
                plays: Tabulated::read(fields.require("plays", "\"hard 16 v T (SH): H\"")?)?,
            },
            Name::Chart => {
                let node = fields.require("file", "\"chart.csv\"")?;
                let file = node.text()?;
                let missing = || node.error(format!("no chart is called `{}`", printable(file)));
                Self::Chart { file: file.to_owned(), chart: charts.get(file).ok_or_else(missing)?.clone() }
            }
        })
    }

    pub(crate) fn short_name(&self) -> String {
        match self {
            Self::Threshold(policy) => format!("threshold:{}", policy.threshold),
            Self::ExpectedValue { knowledge: Knowledge::Total } => "basic".to_owned(),
            Self::ExpectedValue { knowledge: Knowledge::Hand } => "expected-value:hand".to_owned(),
            Self::ExpectedValue { knowledge: Knowledge::Shoe } => "expected-value:shoe".to_owned(),
            Self::StandOn { total, .. } => format!("stand-on:{total}"),
            Self::MimicDealer => "mimic-dealer".to_owned(),
            Self::Chart { file, .. } => file.clone(),
            Self::Tabulated { .. } => "tabulated".to_owned(),
            Self::Custom { .. } => "custom".to_owned(),
        }
    }

    /// The chart that it plays under `rules`, if it is given as one.
    pub fn chart(&self, rules: &Rules) -> Option<Arc<Chart>> {
        match self {
            Self::Chart { chart, .. } => Some(Arc::clone(chart)),
            Self::ExpectedValue { knowledge: Knowledge::Total } => {
                Some(Arc::new(cutcard_solver::best_chart(rules)))
            }
            _ => None,
        }
    }

    /// The policy as it plays under `rules`.
    pub fn for_rules(&self, rules: &Rules) -> Arc<dyn Policy> {
        let rules = *rules;
        match self.clone() {
            Self::Threshold(policy) => policy.for_rules(&rules),
            Self::ExpectedValue { knowledge } => knowledge.for_rules(&rules),
            Self::StandOn { total, soft_total } => hit_while(move |turn| {
                turn.total() < if turn.is_soft() { soft_total.unwrap_or(total) } else { total }
            }),
            Self::MimicDealer => hit_while(move |turn| rules.dealer_draws(turn.total(), turn.is_soft())),
            Self::Chart { chart, .. } => by_chart(chart, rules),
            Self::Tabulated { plays } => Arc::new(plays.under(rules)),
            Self::Custom { policy } => policy,
        }
    }
}

fn as_text<S: serde::Serializer>(plays: &Tabulated, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(plays.text())
}

/// A policy that only hits and stands.
pub(crate) fn hit_while(hits: impl Fn(&Turn<'_>) -> bool + Send + Sync + 'static) -> Arc<dyn Policy> {
    Arc::new(
        move |turn: &Turn<'_>| if hits(turn) && turn.can(Action::Hit) { Action::Hit } else { Action::Stand },
    )
}

pub(crate) fn by_chart(chart: Arc<Chart>, rules: Rules) -> Arc<dyn Policy> {
    Arc::new(move |turn: &Turn<'_>| chart.decide(turn, &rules))
}
