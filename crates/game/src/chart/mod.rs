//! A strategy chart: one play for each hand and up card.

mod play;
mod row;

use std::collections::BTreeMap;
use std::fmt;

pub use play::Play;
pub use row::{Line, Row, Section};

use crate::{Action, Card, Money, Policy, Rules, Stage, Turn};

/// The plays against each up card, ace first.
type Plays = [Play; 10];

/// Every chart has a row for each total and pair. A variant's may add lines for hands of more cards, for free
/// hands and for the rescue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chart {
    rows: [Plays; Row::COUNT],
    added: BTreeMap<Line, Plays>,
}

impl Chart {
    /// The headings of the up-card columns, in the order of [`Card::COLUMNS`].
    pub const HEADINGS: [&str; 10] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];

    pub fn from_fn(mut play: impl FnMut(Row, Card) -> Play) -> Self {
        let mut rows = [[Play::Stand; 10]; Row::COUNT];
        for row in Row::all() {
            rows[row.index()] = Card::ALL.map(|up| play(row, up));
        }
        Self { rows, added: BTreeMap::new() }
    }

    pub fn play(&self, row: Row, up: Card) -> Play {
        self.rows[row.index()][up.index()]
    }

    pub fn set(&mut self, row: Row, up: Card, play: Play) {
        self.rows[row.index()][up.index()] = play;
    }

    /// Whether it has only the rows that every chart has.
    pub fn is_plain(&self) -> bool {
        self.added.is_empty()
    }

    /// The lines that it holds, table by table.
    pub fn lines(&self) -> Vec<Line> {
        let plain = Row::all().map(|row| Line::new(Section::Main, row));
        let mut lines: Vec<Line> = plain.chain(self.added.keys().copied()).collect();
        lines.sort();
        lines
    }

    /// The plays for a line's hands, ace first. Where the chart lacks that line, they are those of the nearest
    /// one for fewer cards. Failing that, a free hand plays as a real one, and a doubled hand stands.
    pub fn plays(&self, line: Line) -> Plays {
        let nearest = self.added.range(Line { cards: 0, ..line }..=line).next_back();
        match (nearest, line.section) {
            (Some((_, plays)), _) => *plays,
            (None, Section::Main) => self.rows[line.row.index()],
            (None, Section::Free) => self.plays(Line { section: Section::Main, ..line }),
            (None, Section::Rescue | Section::FreeRescue) => [Play::Stand; 10],
        }
    }

    /// Adds the line, or replaces it.
    pub fn set_plays(&mut self, line: Line, plays: Plays) {
        if line.is_plain() {
            self.rows[line.row.index()] = plays;
        } else {
            self.added.insert(line, plays);
        }
    }

    /// A chart that plays alike, and has a line of its own wherever this one or `other` tells hands apart.
    #[must_use]
    pub fn with_lines_of(&self, other: &Self) -> Self {
        let lines: Vec<Line> = self.added.keys().chain(other.added.keys()).copied().collect();
        // A free hand's line would otherwise hide the main table's lines for longer hands.
        let is_free = |row| lines.iter().any(|line| line.section == Section::Free && line.row == row);
        let longer = lines.iter().filter(|line| line.section == Section::Main && is_free(line.row));
        let free = longer.map(|&line| Line { section: Section::Free, ..line });
        let added = lines.iter().copied().chain(free).map(|line| (line, self.plays(line))).collect();
        Self { rows: self.rows, added }
    }

    pub fn decide(&self, turn: &Turn<'_>, rules: &Rules) -> Action {
        let play = match (self.is_plain(), turn.stage()) {
            (true, Stage::Doubled) => Play::Stand,
            (true, _) => self.play(Row::of(turn), turn.up()),
            // A free double adds nothing to lose, so there is nothing to rescue.
            (false, _) if turn.held().double == Some(Money::Free) => Play::Stand,
            (false, _) => self.plays(Line::of(&turn.held(), turn.can(Action::Split)))[turn.up().index()],
        };
        match play {
            Play::SplitOrHit if !rules.doubles_after_split() => Play::Hit.first_legal(turn.legal()),
            play => play.first_legal(turn.legal()),
        }
    }

    /// The chart as a policy for these rules.
    pub fn under(self, rules: &Rules) -> impl Policy + use<> {
        let rules = *rules;
        move |turn: &Turn<'_>| self.decide(turn, &rules)
    }
}

/// The chart in its standard form, as CSV.
impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "hand,{}", Self::HEADINGS.join(","))?;
        self.lines().into_iter().try_for_each(|line| {
            let plays = self.plays(line);
            writeln!(f, "{line},{}", Card::COLUMNS.map(|up| plays[up.index()].code()).join(","))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Hand, PlayerHand};

    fn decide(chart: &Chart, cards: &str, bet: Money, double: Option<Money>) -> Action {
        let rules = Rules::with("double_rescue = true\nfree_bets = true\nsurrender = 'late'");
        let hand = PlayerHand { bet, double, ..PlayerHand::of(Hand::of(&Card::parse_all(cards).unwrap())) };
        let legal = rules.choices(&hand, Card::TEN, 1);
        chart.decide(&Turn::of(hand, Card::TEN, legal, &rules.full_shoe()), &rules)
    }

    #[test]
    fn a_plain_chart_never_takes_the_rescue() {
        let chart = Chart::from_fn(|_, _| Play::SurrenderOrHit);
        assert_eq!(decide(&chart, "T 6", Money::Original, None), Action::Surrender);
        assert_eq!(decide(&chart, "5 5 6", Money::Original, Some(Money::Added)), Action::Stand);
    }

    #[test]
    fn a_hand_goes_by_the_nearest_line_of_its_table() {
        let mut chart = Chart::from_fn(|_, _| Play::Stand);
        chart.set_plays(Line { cards: 4, ..Line::new(Section::Main, Row::Hard(14)) }, [Play::Hit; 10]);
        chart.set_plays(Line::new(Section::Free, Row::Hard(17)), [Play::Hit; 10]);
        chart.set_plays(Line::new(Section::Rescue, Row::Hard(12)), [Play::SurrenderOrStand; 10]);
        for (cards, bet, double, action) in [
            ("2 2 T", Money::Original, None, Action::Stand),
            ("2 2 5 5", Money::Original, None, Action::Hit),
            ("2 2 2 3 5", Money::Free, None, Action::Hit),
            ("T 7", Money::Added, None, Action::Stand),
            ("T 7", Money::Free, None, Action::Hit),
            ("2 3 4", Money::Original, Some(Money::Added), Action::Surrender),
            ("2 7 3", Money::Original, Some(Money::Free), Action::Stand),
            ("2 3 7", Money::Free, Some(Money::Added), Action::Stand),
        ] {
            assert_eq!(decide(&chart, cards, bet, double), action, "{cards}");
        }
    }
}
