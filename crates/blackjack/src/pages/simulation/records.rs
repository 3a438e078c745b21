//! A simulation's results as one flat table, for CSV.

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use crate::pages::sweep::axes;
use crate::simulation::Results;
use cutcard_report::Records;

const FIELDS: [&str; 16] = [
    "rounds",
    "rounds_played",
    "wins",
    "draws",
    "losses",
    "net",
    "ev",
    "ev_se",
    "ev_margin",
    "sd",
    "edge",
    "average_bet",
    "exact_ev",
    "z",
    "off_the_top_ev",
    "ran_dry",
];
const ADJUSTED_FIELDS: [&str; 3] = ["dealt_ev", "dealt_ev_se", "equivalent_rounds"];
const SIDE_BET_FIELDS: [&str; 4] = ["rounds", "net", "ev", "ev_se"];
/// Paths within `bankroll`.
const TRIP_FIELDS: [&str; 12] = [
    "trips",
    "ruin",
    "ruin_se",
    "goal",
    "final/mean",
    "final/p5",
    "final/p50",
    "final/p95",
    "max_drawdown/mean",
    "max_drawdown/p5",
    "max_drawdown/p50",
    "max_drawdown/p95",
];

pub(super) fn of(results: &Results) -> Records {
    let axes = axes(results.results.iter().map(|row| &row.parameters));
    let trips = TRIP_FIELDS.iter().filter(|_| results.results.iter().any(|row| row.bankroll.is_some()));
    let adjusted =
        ADJUSTED_FIELDS.iter().filter(|_| results.results.iter().any(|row| row.dealt_ev.is_some()));
    let fields = FIELDS.iter().chain(adjusted).map(|field| (field.to_string(), format!("/{field}")));
    let fields: Vec<_> =
        fields.chain(trips.map(|field| (field.replace('/', "_"), format!("/bankroll/{field}")))).collect();
    // An axis such as `rounds` would otherwise share its heading with a result.
    let axis_heading =
        |axis: &&str| if FIELDS.contains(axis) { format!("sweep.{axis}") } else { axis.to_string() };
    let headings = ["strategy".to_owned()].into_iter().chain(axes.iter().map(axis_heading));
    let side_bets: IndexSet<&str> =
        results.results.iter().flat_map(|row| &row.side_bets).map(|bet| &*bet.name).collect();
    let side_fields = || side_bets.iter().flat_map(|&name| SIDE_BET_FIELDS.map(|field| (name, field)));
    let side_headings = side_fields().map(|(name, field)| format!("side_bets.{name}.{field}"));
    let mut records =
        Records::new(headings.chain(fields.iter().map(|field| field.0.clone())).chain(side_headings));
    for row in &results.results {
        let (json, value) = (json!(row), |found: Option<&Json>| found.cloned().unwrap_or_default());
        let settings = axes.iter().map(|&axis| value(row.parameters.get(axis)));
        let side_field = |(name, field): (&str, &str)| {
            let index = row.side_bets.iter().position(|bet| bet.name == name);
            value(index.and_then(|index| json["side_bets"][index].get(field)))
        };
        records.row(
            [json!(row.strategy)]
                .into_iter()
                .chain(settings)
                .chain(fields.iter().map(|field| value(json.pointer(&field.1))))
                .chain(side_fields().map(side_field)),
        );
    }
    records
}
