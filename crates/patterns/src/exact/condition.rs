//! What a player asks of a hand.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Compare(Sum, Relation, Sum),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub terms: Vec<Term>,
    pub constant: i64,
}

/// The cards of one role that are held at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub role: usize,
    pub time: Time,
    /// Cards with the same name count once.
    pub distinct: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Opening,
    /// The end of this turn, counted from 1.
    Turn(usize),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Condition {
    /// The opposite, with no `not` around a comparison or another `not`.
    pub fn negated(self) -> Self {
        match self {
            Self::Compare(left, relation, right) => Self::Compare(left, relation.opposite(), right),
            Self::Not(inner) => *inner,
            joined => Self::Not(Box::new(joined)),
        }
    }
}

impl Relation {
    fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
        }
    }
}
