//! What a cell of a chart says.

use cutcard_game::{Action, Play, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    Play(Play),
    /// A double with no fallback.
    Double,
    /// A surrender with no fallback.
    Surrender,
    /// Split, or in a surrender table surrender.
    Yes,
    No,
    /// `Y/N`: split only where doubling after a split is allowed.
    YesOrNo,
    Blank,
}

const SPELLINGS: [(Action, &[&str]); 5] = [
    (Action::Hit, &["h", "hit", "draw"]),
    (Action::Stand, &["s", "st", "std", "stand", "stay", "stick"]),
    (Action::Double, &["d", "db", "dd", "dbl", "double", "doubledown"]),
    (Action::Split, &["p", "sp", "spl", "split"]),
    (Action::Surrender, &["r", "u", "sr", "su", "sur", "surr", "surrender"]),
];
/// What may stand between an action and its fallback.
const JOINING: [&str; 7] = ["", "or", "else", "otherwise", "orelse", "ifallowedelse", "ifallowedotherwise"];

impl Code {
    pub fn parse(text: &str) -> Option<Self> {
        const LONGEST: usize = 50;
        let is_gap = |letter: char| letter.is_whitespace() || "/\\-–—_,.·()'’".contains(letter);
        if text.len() > LONGEST {
            return None;
        }
        let letters = text.replace(is_gap, "").to_ascii_lowercase();
        match letters.as_str() {
            "" => Some(Self::Blank),
            "y" | "yes" | "true" => Some(Self::Yes),
            "n" | "no" | "false" | "nosplit" | "dontsplit" | "donotsplit" => Some(Self::No),
            "yn" | "yesno" => Some(Self::YesOrNo),
            // `S/P` and `S/R` are two actions, whatever `SP` and `SR` mean.
            "sp" | "sr" if text.len() > 2 => None,
            _ => action(&letters).map_or_else(|| two_actions(&letters), |only| Self::of(only, None)),
        }
    }

    /// An action and its fallback, if a chart can hold the two.
    pub fn of(first: Action, fallback: Option<Action>) -> Option<Self> {
        match (first, fallback) {
            (Action::Double, None) => Some(Self::Double),
            (Action::Surrender, None) => Some(Self::Surrender),
            (_, Some(same)) if same == first => None,
            _ => {
                let actions = [first, fallback.unwrap_or(first)];
                Play::ALL.into_iter().find(|play| play.actions() == actions).map(Self::Play)
            }
        }
    }

    /// Its first choice, unless that depends on the table that it is in.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Play(play) => Some(play.actions()[0]),
            Self::Double => Some(Action::Double),
            Self::Surrender => Some(Action::Surrender),
            Self::Yes | Self::No | Self::YesOrNo | Self::Blank => None,
        }
    }

    /// The play that it stands for on this row, unless it leaves that to the pair's total.
    pub fn play_on(self, row: Row) -> Option<Play> {
        match self {
            Self::Play(play) => Some(play),
            Self::Double | Self::Surrender => Some(with_fallback(self.action()?, row)),
            Self::Yes => Some(Play::Split),
            Self::YesOrNo => Some(Play::SplitOrHit),
            Self::No | Self::Blank => None,
        }
    }

    pub fn surrenders(self) -> bool {
        self.action() == Some(Action::Surrender)
    }

    /// Outside a surrender table, whether only a pair can be played so.
    pub fn needs_pair(self) -> bool {
        match self {
            Self::Play(play) => play.splits(),
            _ => matches!(self, Self::Yes | Self::No | Self::YesOrNo),
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Play(play) => play.meaning(),
            Self::Double => "double",
            Self::Surrender => "surrender",
            Self::Yes => "yes",
            Self::No => "do not split",
            Self::YesOrNo => Play::SplitOrHit.meaning(),
            Self::Blank => "nothing",
        }
    }
}

/// The play that a chart makes of an action given alone, with what to do where the rules forbid it.
pub fn with_fallback(action: Action, row: Row) -> Play {
    match (action, row.as_total()) {
        (Action::Hit, _) => Play::Hit,
        (Action::Stand, _) => Play::Stand,
        (Action::Split, _) => Play::Split,
        (Action::Double, Row::Soft(18..)) => Play::DoubleOrStand,
        (Action::Double, _) => Play::DoubleOrHit,
        (_, Row::Hard(17..) | Row::Soft(17..)) => Play::SurrenderOrStand,
        _ => Play::SurrenderOrHit,
    }
}

/// The action that a whole word of prose names.
pub(crate) fn spelled_action(word: &str) -> Option<Action> {
    action(word).filter(|_| word.len() > 3 || word == "hit")
}

fn action(letters: &str) -> Option<Action> {
    SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&letters)).map(|(action, _)| *action)
}

fn two_actions(letters: &str) -> Option<Code> {
    (1..letters.len()).rev().find_map(|cut| {
        let (first, rest) = letters.split_at_checked(cut)?;
        let first = action(first)?;
        let fallback = JOINING.iter().find_map(|word| action(rest.strip_prefix(word)?))?;
        Code::of(first, Some(fallback))
    })
}
