//! Making one chart of all the rows, and filling in what is beyond doubt.

use std::fmt::Display;
use std::mem::discriminant;

use super::code::Code;
use super::hands::{Role, SettledRow};
use super::notes::{Notes, listed, listed_rows};
use super::tables::StatedPlay;
use cutcard_game::{Action, Card, Chart, Play, Row};
use cutcard_input::{Error, Result};

/// The chart of `rows`. `name` is that of its file or files.
pub(crate) fn chart(rows: &[SettledRow<'_>], name: &str, notes: &mut Notes) -> Result<Chart> {
    let (plays, surrenders) = gather(rows)?;
    let mut chart = Chart::from_fn(|row, _| usual_play(row));
    let left_out = plays.left_out(name)?;
    for (sentence, play) in
        [("Left out, so taken to hit: {}.", Play::Hit), ("Left out, so taken to stand: {}.", Play::Stand)]
    {
        let filled = left_out.iter().copied().filter(|&row| row == row.as_total() && usual_play(row) == play);
        let filled: Vec<Row> = filled.collect();
        if !filled.is_empty() {
            notes.add(sentence, listed_rows(&filled));
        }
    }
    // Totals come first, so a pair that plays as its total finds it ready.
    for (row, up) in Row::all().flat_map(|row| Card::COLUMNS.map(|up| (row, up))) {
        let as_total = chart.play(row.as_total(), up);
        let stated = plays.get(row, up);
        let play = match (stated, surrenders.get(row, up)) {
            (_, Some(mark)) => surrender(row, mark, stated, as_total, notes)?,
            (Some(said), None) => play(row, said, as_total, notes),
            (None, None) => as_total,
        };
        if stated.is_none() && row != row.as_total() {
            notes.add("Left out, so played as the total: {}.", row);
        }
        chart.set(row, up, play);
    }
    warn_of_standing_aces(&chart, notes);
    Ok(chart)
}

/// For a total at either end of a chart, what everyone does.
fn usual_play(row: Row) -> Play {
    if matches!(row, Row::Hard(..=11) | Row::Soft(..=17)) { Play::Hit } else { Play::Stand }
}

/// What the file says for each hand and up card.
struct StatedPlays<'a>([[Option<StatedPlay<'a>>; 10]; Row::COUNT]);

/// The plays, and the marks of the surrender table.
fn gather<'a>(rows: &[SettledRow<'a>]) -> Result<(StatedPlays<'a>, StatedPlays<'a>)> {
    let (mut plays, mut marks) =
        (StatedPlays([[None; 10]; Row::COUNT]), StatedPlays([[None; 10]; Row::COUNT]));
    let mut mixed = Vec::new();
    for settled in rows {
        let cells =
            settled.rows.iter().flat_map(|&row| settled.entry.plays.iter().map(move |&said| (row, said)));
        for (row, said) in cells {
            match (settled.role, said.code) {
                (Role::Surrenders, _) => marks.put(row, as_mark(said)?)?,
                (Role::Mixed, code) if code.surrenders() => mixed.push((row, said)),
                (Role::Mixed, Code::Blank) => {}
                (Role::Splits, Code::Blank) if row != row.as_total() => plays.put(row, said)?,
                _ => plays.put(row, as_play(row, said)?)?,
            }
        }
    }
    for (row, said) in mixed {
        if plays.get(row, said.up).is_some() {
            marks.put(row, said)?
        } else {
            plays.put(row, as_play(row, said)?)?
        }
    }
    Ok((plays, marks))
}

fn as_mark(said: StatedPlay<'_>) -> Result<StatedPlay<'_>> {
    match said.code {
        Code::Yes => Ok(StatedPlay { code: Code::Surrender, ..said }),
        code if code.surrenders() || matches!(code, Code::No | Code::Blank) => Ok(said),
        _ => Err(said
            .cell
            .error(format!("{} does not say whether to surrender", said.cell.quoted()))
            .remedy("in a surrender table, write `R` or leave the cell empty")),
    }
}

pub(crate) fn as_play(row: Row, said: StatedPlay<'_>) -> Result<StatedPlay<'_>> {
    let cell = said.cell;
    match said.code {
        Code::Blank => {
            let error = cell.error(format!("{row} has no play against {}", heading(said.up)));
            Err(error.remedy("fill in the cell"))
        }
        code if code.needs_pair() && row == row.as_total() => Err(cell
            .error(format!("{} is for a pair, and this row is {row}", cell.quoted()))
            .remedy("write a pair as `pair 8`, and head a table of surrenders `Surrender`")),
        Code::Yes => Ok(StatedPlay { code: Code::Play(Play::Split), ..said }),
        _ => Ok(said),
    }
}

impl<'a> StatedPlays<'a> {
    fn get(&self, row: Row, up: Card) -> Option<StatedPlay<'a>> {
        self.0[row.index()][up.index()]
    }

    fn put(&mut self, row: Row, said: StatedPlay<'a>) -> Result<()> {
        let slot = &mut self.0[row.index()][said.up.index()];
        let Some(earlier) = slot.replace(said) else { return Ok(()) };
        let meant = |code: Code| match code {
            Code::Blank => Code::No,
            code => code.play_on(row).map_or(code, Code::Play),
        };
        if meant(earlier.code) == meant(said.code) { Ok(()) } else { Err(disagreement(row, said, earlier)) }
    }

    /// The rows that are not there and need not be. Any other gap is an error.
    fn left_out(&self, name: &str) -> Result<Vec<Row>> {
        let is_absent = |row: Row| self.0[row.index()].iter().all(Option::is_none);
        for row in Row::all() {
            let lacking = Card::COLUMNS.into_iter().filter(|&up| self.get(row, up).is_none());
            let lacking = listed(lacking.map(|up| heading(up).to_owned()));
            if let Some(said) = self.0[row.index()].iter().flatten().next().filter(|_| !lacking.is_empty()) {
                let error =
                    said.cell.error(format!("the chart is incomplete: {row} has no play against {lacking}"));
                return Err(error.remedy("give each hand a play against each up card, 2 to 10 and A"));
            }
        }
        let (left_out, missing): (Vec<Row>, _) =
            Row::all().filter(|&row| is_absent(row)).partition(|row| match *row {
                Row::Hard(..=7 | 18..) | Row::Soft(12 | 20..) => true,
                // These have exceptions in some games, so a chart may stop short of them but not skip them.
                Row::Hard(8) => (4..8).map(Row::Hard).all(is_absent),
                Row::Hard(17) => (18..=21).map(Row::Hard).all(is_absent),
                Row::Soft(19) => (20..=21).map(Row::Soft).all(is_absent),
                Row::Pair(card) => matches!(card.value(), 5 | 10),
                _ => false,
            });
        if missing.is_empty() {
            return Ok(left_out);
        }
        let kinds = [("hard", Row::Hard(4)), ("soft", Row::Soft(12)), ("pair", Row::Pair(Card::ACE))];
        let is_lacking =
            |kind: &Row| Row::all().filter(|row| discriminant(row) == discriminant(kind)).all(is_absent);
        let lacking: Vec<_> =
            kinds.iter().filter(|(_, kind)| is_lacking(kind)).map(|(word, _)| *word).collect();
        let lead = if lacking.is_empty() {
            String::new()
        } else {
            format!("no {} rows, and so ", lacking.join(" or "))
        };
        let cause =
            format!("{name}: the chart is incomplete: it has {lead}no row for {}", listed_rows(&missing));
        Err(Error::input(cause).remedy(match missing[0] {
            Row::Pair(_) => "add a row of plays for each; `N` in a cell plays the pair as its total",
            _ if missing.len() > 5 => {
                "add the rows; if they are in other files, name the folder that holds them all"
            }
            _ => "add a row for each, with a play against each up card",
        }))
    }
}

pub(crate) fn heading(up: Card) -> &'static str {
    Chart::HEADINGS[(up.index() + 9) % 10]
}

pub(crate) fn disagreement(row: impl Display, said: StatedPlay<'_>, earlier: StatedPlay<'_>) -> Error {
    let shown = |said: StatedPlay<'_>| {
        if said.cell.text.is_empty() { "empty".to_owned() } else { said.cell.quoted() }
    };
    let (up, place) = (heading(said.up), earlier.cell.place());
    let plays = format!("{row} against {up} is {} here but {} at {place}", shown(said), shown(earlier));
    if place == said.cell.place() {
        let error = said.cell.error(format!("the columns for tens disagree: {plays}"));
        return error.remedy("10, J, Q and K are one up card, so give them the same play");
    }
    said.cell
        .error(format!("two rows disagree: {plays}"))
        .remedy("keep one; if they are for different hands, write them as `hard 16`, `soft 16` or `pair 8`")
}

fn play(row: Row, said: StatedPlay<'_>, as_total: Play, notes: &mut Notes) -> Play {
    let sentence = match said.code {
        Code::Double => Some("A bare {} falls back to stand on soft 18 or more, and to hit elsewhere."),
        Code::Surrender => Some("A bare {} falls back to stand on 17 or more, and to hit below."),
        Code::YesOrNo => Some("{} splits where doubling after a split is allowed, and hits elsewhere."),
        Code::No | Code::Blank => Some("A pair marked {} is played as its total."),
        Code::Play(_) | Code::Yes => None,
    };
    if let Some(sentence) = sentence {
        let is_empty = said.cell.text.is_empty();
        notes.add(sentence, if is_empty { "with an empty cell".to_owned() } else { said.cell.quoted() });
    }
    said.code.play_on(row).unwrap_or(as_total)
}

/// The play of a cell that the surrender table covers.
fn surrender(
    row: Row,
    mark: StatedPlay<'_>,
    stated: Option<StatedPlay<'_>>,
    as_total: Play,
    notes: &mut Notes,
) -> Result<Play> {
    let otherwise = stated.map_or(as_total, |said| play(row, said, as_total, notes));
    let [first, fallback] = otherwise.actions();
    let wanted = match mark.code {
        Code::No if stated.is_some_and(|said| said.code.surrenders()) => None,
        Code::No | Code::Blank => return Ok(otherwise),
        _ if first == Action::Surrender => Code::of(first, Some(fallback)),
        _ if first == fallback => Code::of(Action::Surrender, Some(first)),
        _ => None,
    };
    match (wanted, mark.code, stated) {
        (Some(Code::Play(play)), code, _) if code == Code::Surrender || wanted == Some(code) => {
            notes.add("Where the {} table applies, the other tables give the fallback.", "surrender");
            Ok(play)
        }
        (_, Code::Play(play), None) => Ok(play),
        (_, _, stated) => Err(disagreement(row, mark, stated.unwrap_or(mark))),
    }
}

/// Some charts write `S` for split, which nothing but its oddity gives away.
fn warn_of_standing_aces(chart: &Chart, notes: &mut Notes) {
    let all = |row: Row, test: fn(Play) -> bool| Card::ALL.into_iter().all(|up| test(chart.play(row, up)));
    let never_splits = Card::ALL.into_iter().all(|card| all(Row::Pair(card), |play| !play.splits()));
    let stands = |row: Row| all(row, |play| play == Play::Stand);
    if never_splits && stands(Row::Pair(Card::ACE)) && !stands(Row::Soft(13)) {
        notes.add("The chart stands on {} and never splits; if `S` means split, write `P`.", "two aces");
    }
}
