//! Charts as programs write them: data frames and JSON.

use serde_json::{Value, json};

use super::CLEAN;
use super::forms::notes_of;
use super::refusals::assert_refused;
use cutcard_game::Chart;

struct Row {
    kind: &'static str,
    hand: &'static str,
    plays: Vec<&'static str>,
}

impl Row {
    fn cells(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        Chart::HEADINGS.into_iter().zip(self.plays.clone())
    }
}

fn rows() -> impl Iterator<Item = Row> {
    CLEAN.lines().skip(1).map(|line| {
        let cells: Vec<&str> = line.split([' ', ',']).collect();
        Row { kind: cells[0], hand: cells[1], plays: cells[2..].to_vec() }
    })
}

/// An object of what `put` adds for each cell.
fn built(put: impl Fn(&mut Value, &Row, &str, &str)) -> Value {
    let mut json = json!({});
    rows().for_each(|row| row.cells().for_each(|(up, play)| put(&mut json, &row, up, play)));
    json
}

#[test]
fn totals_and_pairs_may_have_a_column_each() {
    for missing in ["NA", "", "N/A", "nan", "null", "None", "-"] {
        for gives_totals in [false, true] {
            let mut list = String::from("hand_type,total,pair_rank,dealer,action\n");
            for row in rows() {
                let hand = match (row.kind, row.hand.parse::<u8>()) {
                    ("pair", card) if gives_totals => {
                        format!("{},{}", card.map_or(12, |card| 2 * card), row.hand)
                    }
                    ("pair", _) => format!("{missing},{}", row.hand),
                    _ => format!("{}.0,{missing}", row.hand),
                };
                list.extend(row.cells().map(|(up, play)| format!("{},{hand},{up},{play}\n", row.kind)));
            }
            assert_eq!(notes_of(&list), "");
        }
    }
    let line = |row: Row| {
        let hand = if row.kind == "pair" { format!("NA,{}", row.hand) } else { format!("{},NA", row.hand) };
        format!("{},{hand},{}\n", row.kind, row.plays.join(","))
    };
    notes_of(&format!("type,total,pair,2,3,4,5,6,7,8,9,10,A\n{}", rows().map(line).collect::<String>()));
}

#[test]
fn a_whole_chart_with_a_column_of_counts_is_read_with_a_note() {
    let lines = rows().flat_map(|row| {
        row.cells().map(|(up, play)| format!("{} {},{up},0,{play}\n", row.kind, row.hand)).collect::<Vec<_>>()
    });
    let notes = notes_of(&format!("hand,dealer,true count,action\n{}", lines.collect::<String>()));
    assert!(notes.contains("`true count` is ignored"), "{notes}");
}

#[test]
fn json_is_read_in_its_usual_shapes() {
    let name = |row: &Row| format!("{} {}", row.kind, row.hand);
    let nested = built(|json, row, up, play| json[format!("{}_hands", row.kind)][row.hand][up] = play.into());
    let mut ace_first = built(|json, row, _, _| {
        json[row.kind][row.hand] = json!([&row.plays[9..], &row.plays[..9]].concat())
    });
    ace_first["dealer"] = json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    let record =
        |row: &Row, (up, play)| json!({ "type": row.kind, "total": row.hand, "dealer": up, "action": play });
    let wide = |row: Row| {
        let mut json: Value = row.cells().collect();
        json["hand"] = name(&row).into();
        json
    };
    for json in [
        json!({ "name": "Mine", "rules": { "decks": 6, "surrender": "late" }, "strategy": nested }),
        built(|json, row, up, play| json[name(row)][up] = play.into()),
        built(|json, row, up, play| json[up][name(row)] = play.into()),
        built(|json, row, up, play| json[row.kind][up][row.hand] = play.into()),
        built(|json, row, _, _| json[row.kind][row.hand] = json!(row.plays)),
        built(|json, row, _, _| json[row.kind][row.hand] = row.plays.join(" ").into()),
        ace_first,
        rows().flat_map(|row| row.cells().map(|cell| record(&row, cell)).collect::<Vec<_>>()).collect(),
        rows().map(|row| json!({ "hand": name(&row), "plays": row.cells().collect::<Value>() })).collect(),
        rows().map(wide).collect(),
        CLEAN.lines().map(|line| line.split(',').collect::<Value>()).collect(),
    ] {
        notes_of(&format!("{json:#}"));
    }
}

#[test]
fn json_may_have_a_legend_and_a_surrender_table() {
    let json = built(|json, row, up, play| {
        let fallback = play.strip_prefix('R').map(str::to_uppercase);
        if fallback.is_some() {
            json["surrender"][row.kind][row.hand][up] = "R".into();
        }
        let play = fallback.as_deref().unwrap_or(play);
        json[row.kind][row.hand][up] = if play == "S" { 0.into() } else { play.into() };
        json["legend"]["0"] = "stand".into();
    });
    notes_of(&format!("```json\n// Mine\n{json}\n```"));
}

#[test]
fn faulty_json_is_refused_with_its_cause() {
    let text = built(|json, row, up, play| json[row.kind][row.hand][up] = play.into()).to_string();
    let edited = |new: &str| text.replacen(r#""4":{"2":"H","#, new, 1);
    assert_refused(&edited(r#""4":{"2":"S","2":"H","#), &["hard 4 against 2 is `H` here but `S`"]);
    assert_refused(&edited(r#""4":{"#), &["hard 4 has no play against 2"]);
    assert_refused(&edited(r#""for":{"2":"H","#), &["unknown hand `for`"]);
    assert_refused(&edited("\n4:{"), &["chart.csv as JSON", "line 2"]);
    assert_refused(&"[".repeat(100_000), &["as JSON"]);
    assert_refused(r#"{"decks": 6}"#, &["holds no strategy chart"]);
}
