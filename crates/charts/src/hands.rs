//! Settling, from the whole file, which hands each row is for.

use super::code::Code;
use super::label::{Doubt, Kind, Label};
use super::notes::Notes;
use super::tables::{ParsedRow, WrittenTable};
use cutcard_game::{Action, Card, Row};
use cutcard_input::Result;

/// What a table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plays,
    /// It marks where to split, and leaves the other cells empty.
    Splits,
    /// It marks where to surrender, and the other tables give the fallback.
    Surrenders,
    /// It is headed as a surrender table but gives other plays too.
    Mixed,
}

/// A row of the file and the rows of the chart that it fills.
pub(crate) struct SettledRow<'a> {
    pub entry: &'a ParsedRow<'a>,
    pub role: Role,
    pub rows: Vec<Row>,
}

/// A row while its label is being settled.
#[derive(Clone, Copy)]
struct Draft<'a> {
    entry: &'a ParsedRow<'a>,
    role: Role,
    label: Label,
    /// The kind of the table that it is in.
    section: Option<Kind>,
    table: usize,
}

pub(crate) fn settle<'a>(tables: &'a [WrittenTable<'a>], notes: &mut Notes) -> Result<Vec<SettledRow<'a>>> {
    let mut drafts = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let role = role(table);
        let section = section(table, role);
        drafts.extend(table.entries.iter().map(|entry| {
            let role = if entry.label.surrender { Role::Surrenders } else { role };
            Draft { entry, role, label: entry.label, section, table: index }
        }));
    }
    find_unheaded_soft(&mut drafts, notes);
    for draft in drafts.iter_mut().filter(|draft| draft.is_bare() && !draft.is_lone_eleven()) {
        draft.label.kind = Some(draft.section.unwrap_or(Kind::Hard));
    }
    let evidence = Evidence::of(&drafts);
    let settle = |draft: &Draft<'a>| {
        let label = evidence.settle(draft, notes)?;
        Ok(SettledRow { entry: draft.entry, role: draft.role, rows: rows(label, draft.entry, notes)? })
    };
    drafts.iter().map(settle).collect()
}

fn role(table: &WrittenTable<'_>) -> Role {
    let codes = || table.entries.iter().flat_map(ParsedRow::codes);
    let has = |wanted: Code| codes().any(|code| code == wanted);
    let only_marks =
        codes().all(|code| code.surrenders() || matches!(code, Code::Yes | Code::No | Code::Blank));
    let is_pair = |entry: &ParsedRow<'_>| {
        entry.label.kind == Some(Kind::Pair)
            || (entry.label.kind.is_none() && entry.label.ends[1] <= Some(11))
    };
    // A `Y` on a pair splits it, unless the table plainly is about surrender.
    let has_totals = !table.entries.iter().all(is_pair);
    let yes_surrenders = has_totals || (table.heading.firm && table.entries.len() < 6);
    let has_gaps =
        has(Code::Blank) || has(Code::No) || table.entries.iter().all(|entry| entry.plays.len() < 10);
    let unmistakable = !has(Code::Yes) && codes().any(Code::surrenders) && has_gaps;
    if only_marks && ((table.heading.surrender && yes_surrenders) || (unmistakable && has_totals)) {
        Role::Surrenders
    } else if has(Code::Blank)
        && codes().all(|code| code == Code::Blank || (code.needs_pair() && code != Code::No))
    {
        Role::Splits
    } else if table.heading.surrender && codes().all(|code| code.action() != Some(Action::Double)) {
        Role::Mixed
    } else {
        Role::Plays
    }
}

/// The kind of a table's bare numbers, if its heading or its plays tell.
fn section(table: &WrittenTable<'_>, role: Role) -> Option<Kind> {
    let bare =
        || table.entries.iter().filter(|entry| entry.label.kind.is_none() && entry.label.doubt.is_none());
    let fits = |kind: Kind| bare().all(|entry| fits(kind, entry.label));
    let spelled_out = |kind: Kind| table.entries.iter().any(|entry| entry.label.kind == Some(kind));
    let has_others = |kind: Kind| {
        let plain = table.entries.iter().filter(|entry| entry.label.doubt.is_none());
        plain.filter_map(|entry| entry.label.kind).any(|other| other != kind)
    };
    match table.heading.kind {
        Some(kind) if table.heading.firm && (fits(kind) || !spelled_out(kind)) && kind != Kind::Hard => {
            Some(kind)
        }
        _ if role == Role::Surrenders => None,
        _ if fits(Kind::Pair) && bare().any(|entry| entry.codes().any(Code::needs_pair)) => Some(Kind::Pair),
        Some(Kind::Hard) => table.heading.firm.then_some(Kind::Hard),
        kind => kind.filter(|&kind| fits(kind) && !has_others(kind)),
    }
}

fn fits(kind: Kind, label: Label) -> bool {
    match kind {
        Kind::Hard => true,
        Kind::Soft => label.ends.iter().flatten().all(|&total| total >= 12),
        Kind::Pair => label.ends.iter().all(|card| matches!(card, Some(1..=11))),
    }
}

/// In a file with no soft rows, a table of bare totals from 12 up is the soft one if another table
/// has the same totals, or if it doubles on totals that nobody doubles when hard.
fn find_unheaded_soft(drafts: &mut [Draft<'_>], notes: &mut Notes) {
    let is_soft = |draft: &Draft<'_>| draft.label.kind.or(draft.section) == Some(Kind::Soft);
    let doubles_high = |draft: &Draft<'_>| {
        draft.label.ends[0] > Some(12)
            && draft.entry.codes().any(|code| code.action() == Some(Action::Double))
    };
    if drafts.iter().any(is_soft) {
        return;
    }
    let covers = |table: &[Draft<'_>], total: u8| {
        let spans =
            |[first, last]: [Option<u8>; 2]| first <= Some(total) && last.is_none_or(|last| total <= last);
        table.iter().any(|draft| draft.label.kind != Some(Kind::Pair) && spans(draft.label.ends))
    };
    let tables = drafts.chunk_by_mut(|a, b| a.table == b.table);
    let tables =
        tables.filter(|table| table[0].role == Role::Plays && (13..=16).all(|total| covers(table, total)));
    let may_be_soft =
        |draft: &Draft<'_>| draft.is_bare() && draft.section.is_none() && fits(Kind::Soft, draft.label);
    let (mut soft, hard): (Vec<_>, Vec<_>) = tables.partition(|table| table.iter().all(may_be_soft));
    if let [soft] = &mut soft[..]
        && (hard.len() == 1 || (hard.is_empty() && soft.iter().any(doubles_high)))
    {
        notes.add("The table with no heading at {} is taken as the soft totals.", soft[0].entry.hand.place());
        soft.iter_mut().for_each(|draft| draft.section = Some(Kind::Soft));
    }
}

impl Draft<'_> {
    fn is_bare(&self) -> bool {
        self.label.kind.is_none() && self.label.doubt.is_none()
    }

    /// A bare `11` that may be a total or aces.
    fn is_lone_eleven(&self) -> bool {
        self.is_bare() && self.label.ends == [Some(11); 2] && self.section.is_none()
    }

    fn splits(&self) -> bool {
        self.role != Role::Surrenders && self.entry.codes().any(Code::needs_pair)
    }
}

/// What the rest of the file says about a label in doubt.
struct Evidence {
    /// The rows whose labels leave no doubt.
    given: [bool; Row::COUNT],
    has_two_aces: bool,
    two_aces_split: bool,
    eleven_splits: bool,
    letter_s_splits: bool,
    /// Labels such as `6-16` and `7-17`, which would overlap if they were ranges.
    has_several_ten_apart: bool,
}

impl Evidence {
    fn of(drafts: &[Draft<'_>]) -> Self {
        let plays = || drafts.iter().filter(|draft| draft.role != Role::Surrenders);
        let with = |doubt: Doubt| plays().filter(move |draft| draft.label.doubt == Some(doubt));
        let mut given = [false; Row::COUNT];
        for draft in plays().filter(|draft| draft.label.doubt.is_none()) {
            possible_rows(draft.label).for_each(|row| given[row.index()] = true);
        }
        let mut ten_apart = with(Doubt::TenApart).map(|draft| draft.label.ends);
        let first = ten_apart.next();
        Self {
            given,
            has_several_ten_apart: ten_apart.any(|ends| Some(ends) != first),
            has_two_aces: with(Doubt::TwoAces).next().is_some(),
            two_aces_split: with(Doubt::TwoAces).any(Draft::splits),
            eleven_splits: plays().any(|draft| draft.is_lone_eleven() && draft.splits()),
            letter_s_splits: with(Doubt::LetterS).any(Draft::splits),
        }
    }

    fn has(&self, row: Row) -> bool {
        self.given[row.index()]
    }

    fn has_pairs(&self) -> bool {
        Card::ALL.into_iter().any(|card| self.has(Row::Pair(card)))
    }

    fn settle(&self, draft: &Draft<'_>, notes: &mut Notes) -> Result<Label> {
        let one = |kind, value| Label { kind: Some(kind), ends: [Some(value); 2], ..draft.label };
        let is_soft_12 = !draft.splits() && draft.role != Role::Surrenders && !self.has(Row::Soft(12));
        let is_whole = draft.entry.plays.len() >= Card::ALL.len();
        let label = match draft.label.doubt {
            Some(Doubt::LetterS) => Label { kind: Some(self.letter_s(draft)?), ..draft.label },
            Some(Doubt::TenApart) => return Ok(self.ten_apart(draft, notes)),
            Some(Doubt::AceAndOne) if draft.splits() || draft.section == Some(Kind::Pair) => {
                one(Kind::Pair, 1)
            }
            Some(Doubt::TwoAces) if is_soft_12 && draft.section == Some(Kind::Soft) => one(Kind::Soft, 12),
            Some(Doubt::TwoAces)
                if is_soft_12 && is_whole && self.two_aces_split && draft.section.is_none() =>
            {
                one(Kind::Soft, 12)
            }
            None if draft.is_lone_eleven() => one(self.eleven(draft)?, 11),
            _ => return Ok(draft.label),
        };
        let is_plain = label.kind == Some(Kind::Hard) || label.kind == draft.section;
        if let Some(row) = possible_rows(label).next().filter(|_| !is_plain) {
            let sentence = "From the rest of the file, {}.";
            notes.add(sentence, format!("{} is taken as {row}", draft.entry.hand.quoted()));
        }
        Ok(label)
    }

    /// `7-17` is a range, unless other rows lie within that.
    fn ten_apart(&self, draft: &Draft<'_>, notes: &mut Notes) -> Label {
        let range = Label { kind: draft.label.kind.or(draft.section).or(Some(Kind::Hard)), ..draft.label };
        let overlaps =
            self.has_several_ten_apart || possible_rows(range).filter(|&row| self.has(row)).count() > 1;
        let soft = Label { kind: Some(Kind::Soft), ends: [range.ends[1]; 2], ..range };
        if !overlaps || possible_rows(soft).any(|row| self.has(row)) {
            return range;
        }
        notes.add("Two totals that are ten apart are taken as one soft hand: {}.", draft.entry.hand.quoted());
        soft
    }

    fn eleven(&self, draft: &Draft<'_>) -> Result<Kind> {
        let has_aces = self.has(Row::Pair(Card::ACE)) || self.has_two_aces || self.letter_s_splits;
        if draft.splits() && !has_aces {
            Ok(Kind::Pair)
        } else if has_aces || self.eleven_splits || !self.has_pairs() || draft.role == Role::Surrenders {
            Ok(Kind::Hard)
        } else if self.has(Row::Hard(11)) {
            Ok(Kind::Pair)
        } else {
            let cause =
                "`11` is ambiguous: it may be a total or a pair of aces, as no other row is for `pair A`";
            Err(draft.entry.hand.error(cause).remedy("give the chart both a `hard 11` and a `pair A` row"))
        }
    }

    fn letter_s(&self, draft: &Draft<'_>) -> Result<Kind> {
        let as_pair = Label { kind: Some(Kind::Pair), ..draft.label };
        let is_free = !possible_rows(as_pair).any(|row| self.has(row));
        let pairs_lack_rows = !self.has_pairs() && self.has(Row::Soft(18));
        match draft.section {
            Some(kind @ (Kind::Soft | Kind::Pair)) if !draft.splits() => Ok(kind),
            _ if is_free && (self.letter_s_splits || pairs_lack_rows) => Ok(Kind::Pair),
            _ => {
                let hand = draft.entry.hand;
                let cause = format!(
                    "{} is ambiguous: the `s` may mean a soft total or a pair to split",
                    hand.quoted()
                );
                Err(hand.error(cause).remedy("write such hands as `soft 18` or `pair 8`"))
            }
        }
    }
}

/// The chart's rows within a label's range.
pub(crate) fn possible_rows(label: Label) -> impl Iterator<Item = Row> {
    let range = label.ends[0].unwrap_or(0)..=label.ends[1].unwrap_or(u8::MAX);
    Row::all().filter(move |row| match (*row, label.kind) {
        (Row::Hard(total), Some(Kind::Hard)) | (Row::Soft(total), Some(Kind::Soft)) => range.contains(&total),
        (Row::Pair(Card::ACE), Some(Kind::Pair)) => range.contains(&1) || range.contains(&11),
        (Row::Pair(card), Some(Kind::Pair)) => range.contains(&card.value()),
        _ => false,
    })
}

fn rows(label: Label, entry: &ParsedRow<'_>, notes: &mut Notes) -> Result<Vec<Row>> {
    /// Tables printed from a program's array may run on through the busts.
    const HIGHEST_BUST: u8 = 31;
    let hand = entry.hand;
    if label.kind == Some(Kind::Pair) && !fits(Kind::Pair, label) {
        let cause = format!("{} is among the pairs, but names no card", hand.quoted());
        return Err(hand
            .error(cause)
            .remedy("name a pair by its card, as in `pair 8`, and a total as in `hard 16`"));
    }
    if label.ends.iter().flatten().any(|&end| end > HIGHEST_BUST) {
        return Err(super::tables::unknown_hand(hand));
    }
    let rows: Vec<Row> = possible_rows(label).collect();
    if rows.is_empty() {
        notes.add("No hand to play has these totals, so their rows are left out: {}.", hand.quoted());
    }
    Ok(rows)
}
