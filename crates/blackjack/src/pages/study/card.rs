//! The card to print: the chart with its indices in the cells, surrender apart, and the ramp in money.

use crate::pages::chart_grid::{chart_grid, stored_chart};
use crate::study::{Study, StudyResult};
use cutcard_game::{Action, Card, Chart, Line, Play, Row, Section};
use cutcard_report::number::signed;
use cutcard_report::{Block, Grid, LetterGrid};
use cutcard_strategy::{Change, Count, Deviation, Rounding};

impl Study {
    pub(super) fn card_of(&self, result: &StudyResult) -> Vec<Block> {
        let count = result.count();
        let plays = count.iter().flat_map(|count| &count.deviations).flat_map(|play| play.sides());
        let (surrenders, plays): (Vec<Deviation>, Vec<Deviation>) = plays
            .partition(|play| matches!(play.change, Change::NoSurrender | Change::To(Action::Surrender)));
        let mut blocks = vec![
            Block::Heading(format!("The card: {}", result.label())),
            Block::Note(format!("{}.", result.rules)),
        ];
        blocks
            .extend(count.iter().map(|count| Block::Paragraph(counting_in_words(count, result.count_start))));
        blocks.push(result.ramp_across().into());
        blocks.extend(result.entering_in_words().map(Block::Paragraph));
        if let Some(chart) = self.chart_of(result).and_then(stored_chart) {
            blocks.push(indexed_chart(&chart, &plays).into());
            blocks.extend(
                surrender_table(&chart, &surrenders).filter(|_| result.offers_surrender).map(Block::Grid),
            );
        }
        blocks
    }
}

impl StudyResult {
    /// The ramp on one line, and the simpler one under it.
    fn ramp_across(&self) -> Grid {
        let mut ramps = self.ramps();
        ramps.truncate(1 + usize::from(self.simpler.is_some()));
        let counts = self.count_rows(&ramps);
        let mut grid =
            Grid::new(1, [self.plays_by()].into_iter().chain(counts.iter().map(|(_, range)| range.as_str())));
        for ((_, ramp), name) in ramps.into_iter().zip(["bet", "or simpler"]) {
            grid.row(
                [name.to_owned()]
                    .into_iter()
                    .chain(counts.iter().map(|&(count, _)| self.bet_in_words(ramp, count))),
            );
        }
        grid
    }

    fn entering_in_words(&self) -> Option<String> {
        let bet = self.bet();
        let enter =
            bet.enter.map(|enter| format!("Watch each shoe until the count reaches {}.", index(enter)));
        let leave = bet.leave.map(|leave| format!("Leave for a fresh shoe at {} or below.", index(leave)));
        enter.into_iter().chain(leave).reduce(|first, second| format!("{first} {second}"))
    }
}

fn index(count: i8) -> String {
    signed(count.into(), 0)
}

fn counting_in_words(count: &Count, start: Option<f64>) -> String {
    let tags = count.system.tags();
    let mut values: Vec<i32> = tags.into_iter().filter(|&tag| tag != 0).collect();
    values.sort_by_key(|&tag| std::cmp::Reverse(tag));
    values.dedup();
    let tagged = |tag: i32| {
        let cards: Vec<String> =
            Card::COLUMNS.iter().filter(|card| tags[card.index()] == tag).map(Card::to_string).collect();
        format!("{:+} for {}", f64::from(tag) / 100.0, cards.join(" "))
    };
    let rounded = match count.rounding {
        Rounding::Floor => "down",
        Rounding::Truncate => "towards 0",
        Rounding::Nearest => "to the nearest",
    };
    let sentences = [
        Some(format!("Count {}.", values.into_iter().map(tagged).collect::<Vec<_>>().join(", "))),
        start.map(|start| format!("Start each shoe at {start}.")),
        count.system.is_balanced().then(|| format!("Divide by the decks left, and round {rounded}.")),
        count.ace_side_count.map(|points| {
            format!("For bets, first add {} for each ace left above its share.", f64::from(points.0) / 100.0)
        }),
        Some(
            count
                .insurance
                .map_or("Never insure.".to_owned(), |at| format!("Insure at {} and above.", index(at))),
        ),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The chart as it is played without surrender, with each index that departs from a cell's play.
fn indexed_chart(chart: &Chart, plays: &[Deviation]) -> LetterGrid {
    let mut played = chart.clone();
    for line in chart.lines().into_iter().filter(|line| !line.section.is_rescue()) {
        played.set_plays(line, chart.plays(line).map(without_surrender));
    }
    let (lines, mut grid) = (played.lines(), chart_grid(&played, &[]));
    for tile_row in grid.groups.iter_mut().flat_map(|group| &mut group.rows) {
        let Some(&line) =
            lines.iter().find(|line| line.to_string() == tile_row.name && line.section == Section::Main)
        else {
            continue;
        };
        for (tile, up) in tile_row.tiles.iter_mut().zip(Card::COLUMNS) {
            // An index leaves alone the longer hands that the chart plays in a way of their own.
            if chart.plays(line)[up.index()] != chart.play(line.row, up) {
                continue;
            }
            let usual = played.plays(line)[up.index()].actions()[0];
            let marks =
                plays.iter().filter(|play| play.up == up && departs(play, line, usual)).filter_map(mark);
            tile.small_line = marks.collect::<Vec<_>>().join(" ");
        }
    }
    if !plays.is_empty() {
        grid.caption += " Small type departs from a cell's play: S≥0 stands at a count of 0 and above, and H<-1 hits below -1.";
    }
    grid
}

fn without_surrender(play: Play) -> Play {
    match play {
        Play::SurrenderOrHit => Play::Hit,
        Play::SurrenderOrStand => Play::Stand,
        Play::SurrenderOrSplit => Play::Split,
        other => other,
    }
}

/// Whether `play` changes a line's `usual` action. One for a total applies to a pair that is not split.
fn departs(play: &Deviation, line: Line, usual: Action) -> bool {
    let applies = play.row == line.row || (play.row == line.row.as_total() && usual != Action::Split);
    applies && play.change != Change::To(usual)
}

fn mark(play: &Deviation) -> Option<String> {
    let letter = match play.change {
        Change::To(Action::Hit) => 'H',
        Change::To(Action::Stand) => 'S',
        Change::To(Action::Double) => 'D',
        Change::To(Action::Split) => 'P',
        _ => return None,
    };
    Some(format!("{letter}{}{}", if play.at_or_above { '≥' } else { '<' }, play.index))
}

/// When to surrender each hand that ever does.
fn surrender_table(chart: &Chart, plays: &[Deviation]) -> Option<Grid> {
    let cell = |row: Row, up: Card| {
        let play = chart.plays(Line::new(Section::Main, row))[up.index()];
        let (by_chart, splits) = (play.actions()[0] == Action::Surrender, play.actions()[0] == Action::Split);
        let own = plays
            .iter()
            .filter(|own| own.up == up && (own.row == row || (own.row == row.as_total() && !splits)));
        let departing = own.filter(|own| (own.change == Change::NoSurrender) == by_chart);
        // A play that declines to surrender says when to, the other way round.
        let when = |own: &Deviation| {
            format!("{} {}", if own.at_or_above != by_chart { '≥' } else { '<' }, index(own.index))
        };
        let counts: Vec<String> = departing.map(when).collect();
        if counts.is_empty() && by_chart {
            "always".to_owned()
        } else {
            counts.join(if by_chart { " and " } else { " or " })
        }
    };
    let cells = |row: Row| Card::COLUMNS.map(|up| cell(row, up));
    let is_listed = |row: &Row| match row {
        Row::Pair(_) => cells(*row) != cells(row.as_total()),
        _ => cells(*row).iter().any(|cell| !cell.is_empty()),
    };
    let rows: Vec<Row> = Row::all().filter(is_listed).collect();
    let ups: Vec<Card> =
        Card::COLUMNS.into_iter().filter(|&up| rows.iter().any(|&row| !cell(row, up).is_empty())).collect();
    let mut grid = Grid::new(
        1,
        ["surrender first".to_owned()].into_iter().chain(ups.iter().map(|up| format!("v {up}"))),
    );
    for &row in &rows {
        let shown = ups.iter().map(|&up| {
            Some(cell(row, up)).filter(|cell| !cell.is_empty()).unwrap_or_else(|| "no".to_owned())
        });
        grid.row([row.to_string()].into_iter().chain(shown));
    }
    (!rows.is_empty()).then_some(grid)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use cutcard_input::Node;

    fn sides() -> Vec<Deviation> {
        let table = json!({ "system": "hi-lo", "deviations": ["illustrious-18", "fab-4"] });
        Count::read(&Node::from_json(&table, "test"))
            .unwrap()
            .deviations
            .iter()
            .flat_map(|play| play.sides())
            .collect()
    }

    fn chart() -> Chart {
        cutcard_solver::best_chart(&cutcard_game::Rules::with("surrender = 'late'"))
    }

    #[test]
    fn a_cell_shows_only_the_side_of_its_index_that_departs() {
        let grid = indexed_chart(&chart(), &sides());
        let cell = |name: &str, column: usize| {
            let row = grid.groups.iter().flat_map(|group| &group.rows).find(|row| row.name == name).unwrap();
            format!("{} {}", row.tiles[column].letters, row.tiles[column].small_line)
        };
        assert_eq!([cell("hard 15", 8), cell("hard 13", 0)], ["H S≥4", "S H<-1"]);
        assert_eq!([cell("pair 5", 8), cell("pair 8", 8), cell("pair 10", 4)], ["H D≥4", "P ", "S P≥4"]);
    }

    #[test]
    fn surrender_is_set_apart() {
        let surrenders: Vec<Deviation> = sides().into_iter().filter(|play| mark(play).is_none()).collect();
        let grid = surrender_table(&chart(), &surrenders).unwrap();
        assert_eq!(grid.headings, ["surrender first", "v 9", "v T", "v A"]);
        let rows: Vec<String> = grid.rows.iter().map(|row| row.join("|")).collect();
        assert_eq!(
            rows,
            [
                "hard 14|no|≥ +3|no",
                "hard 15|≥ +2|≥ 0|≥ +1",
                "hard 16|always|always|always",
                "pair 8|no|no|no"
            ]
        );
    }
}
