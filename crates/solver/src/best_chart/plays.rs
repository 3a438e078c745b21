//! A chart's plays against one up card, and the choice of those for one row.

use cutcard_game::{Action, Line, Money, Play, Policy, Row, Section, Turn};

/// Of equally good plays the first is taken.
pub(super) const PLAYS: [Play; 8] = [
    Play::Hit,
    Play::Stand,
    Play::DoubleOrHit,
    Play::DoubleOrStand,
    Play::SurrenderOrHit,
    Play::SurrenderOrStand,
    Play::Split,
    Play::SurrenderOrSplit,
];
/// How many of them suit a total.
pub(super) const TOTAL_PLAYS: usize = 6;

/// Hands of 2 to 8 cards can be told apart. Longer ones go with the last.
pub(super) const LENGTHS: usize = 7;

/// A gain no larger than this is rounding.
pub(super) const NOISE: f64 = 1e-15;

/// The rows of all the tables.
pub(super) const ROWS: usize = Section::ALL.len() * Row::COUNT;

/// A row's play for each length of hand.
pub(super) type RowPlays = [Play; LENGTHS];

/// What each of a total's plays is worth, for each length of hand.
pub(super) type Scores = [[f64; TOTAL_PLAYS]; LENGTHS];

#[derive(Clone)]
pub(super) struct Plays(pub [RowPlays; ROWS]);

/// The place of a line's row among [`ROWS`]. A free pair was split from a real one, and goes by the same row.
#[inline]
pub(super) fn row_place(line: Line) -> usize {
    let section = if matches!(line.row, Row::Pair(_)) { Section::Main } else { line.section };
    section as usize * Row::COUNT + line.row.index()
}

#[inline]
pub(super) fn length_place(line: Line) -> usize {
    usize::from(line.cards - 2).min(LENGTHS - 1)
}

impl Plays {
    pub fn filled(play: Play) -> Self {
        Self([[play; LENGTHS]; ROWS])
    }

    #[inline]
    pub fn get(&self, line: Line) -> Play {
        self.0[row_place(line)][length_place(line)]
    }

    pub fn set_row(&mut self, line: Line, play: Play) {
        self.0[row_place(line)] = [play; LENGTHS];
    }
}

impl Policy for Plays {
    #[inline]
    fn decide(&self, turn: &Turn<'_>) -> Action {
        match turn.held() {
            hand if hand.double == Some(Money::Free) => Action::Stand,
            hand => self.get(Line::of(&hand, turn.can(Action::Split))).first_legal(turn.legal()),
        }
    }
}

/// The first of the highest scores.
pub(super) fn highest<T: PartialOrd>(scores: &[T]) -> usize {
    (1..scores.len()).fold(0, |best, next| if scores[next] > scores[best] { next } else { best })
}

/// How many times a row's play changes as its hands grow longer.
pub(super) fn changes(plays: &RowPlays) -> f64 {
    plays.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64
}

/// The plays with the highest total score, less `cost` for each of their [`changes`], and that total.
pub(super) fn best_row(scores: &Scores, cost: f64) -> (RowPlays, f64) {
    // For each play, the best row that has it from the shortest hands considered so far, back to two cards.
    let mut rows: [RowPlays; TOTAL_PLAYS] = std::array::from_fn(|play| [PLAYS[play]; LENGTHS]);
    let mut totals = [0.0; TOTAL_PLAYS];
    for length in (0..LENGTHS).rev() {
        let leader = highest(&totals);
        let (leading_row, after_change) = (rows[leader], totals[leader] - cost);
        for play in 0..TOTAL_PLAYS {
            if after_change > totals[play] {
                rows[play][length + 1..].copy_from_slice(&leading_row[length + 1..]);
                totals[play] = after_change;
            }
            totals[play] += scores[length][play];
        }
    }
    let best = highest(&totals);
    (rows[best], totals[best])
}
