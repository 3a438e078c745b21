//! Following a condition card by card.
//!
//! Hands that leave the same questions open have the same [`Standing`]. The standings, and the steps
//! between them, are worked out when first met and looked up from then on.

use std::collections::HashMap;

use super::{Deal, Matcher, StepLimit};
use cutcard_input::Result;

/// No count can grow by more cards than this.
const MOST_CARDS: u32 = 1000;

/// How a game stands with one condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standing(u32);

impl Standing {
    pub const FAILED: Self = Self(u32::MAX - 1);
    pub const MET: Self = Self(u32::MAX);

    fn decided(is_met: bool) -> Self {
        if is_met { Self::MET } else { Self::FAILED }
    }

    /// The outcome, if no card can change it.
    #[inline]
    pub fn verdict(self) -> Option<bool> {
        (self.0 >= Self::FAILED.0).then_some(self == Self::MET)
    }
}

/// An undecided standing.
struct Node {
    stage: usize,
    /// Those of one hand that stands so.
    tallies: Vec<u32>,
    /// By class: whether one of its cards, now or later, could change the outcome.
    matters: Vec<bool>,
    after_card: Vec<Option<Standing>>,
    after_stage: Option<Standing>,
    /// By a number of cards, the answer of `can_meet`.
    can_meet: Vec<Option<bool>>,
}

pub struct Tracker<'a> {
    matcher: &'a Matcher,
    stages: Vec<usize>,
    /// By stage, the most that each tally can still grow.
    room: Vec<Vec<u32>>,
    nodes: Vec<Node>,
    by_description: HashMap<Vec<u32>, Standing>,
    limit: StepLimit,
    /// The standing before any card.
    pub start: Standing,
}

impl<'a> Tracker<'a> {
    pub fn new(matcher: &'a Matcher, deal: Deal) -> Result<Self> {
        let stages = deal.stages();
        let room_from = |first: usize| {
            (first..stages.len()).fold(vec![0; matcher.width()], |room, stage| {
                room.iter()
                    .zip(matcher.reach(0, stage))
                    .map(|(room, reach)| room + MOST_CARDS * reach)
                    .collect()
            })
        };
        let mut tracker = Self {
            matcher,
            room: (0..stages.len()).map(room_from).collect(),
            stages,
            nodes: Vec::new(),
            by_description: HashMap::new(),
            limit: StepLimit::for_conditions(),
            start: Standing::FAILED,
        };
        tracker.start = tracker.standing(0, vec![0; matcher.width()])?;
        Ok(tracker)
    }

    #[inline]
    pub fn matters(&self, standing: Standing, class: usize) -> bool {
        self.nodes.get(standing.0 as usize).is_some_and(|node| node.matters[class])
    }

    /// The standing once so many more cards of one of the matcher's classes are counted.
    #[inline]
    pub fn add(&mut self, mut standing: Standing, class: usize, cards: usize) -> Result<Standing> {
        for _ in 0..cards {
            let Some(node) = self.nodes.get(standing.0 as usize) else { break };
            standing = match node.after_card[class] {
                Some(next) => next,
                None => self.find_after_card(standing.0 as usize, class)?,
            };
        }
        Ok(standing)
    }

    #[cold]
    fn find_after_card(&mut self, index: usize, class: usize) -> Result<Standing> {
        let (stage, mut tallies) = (self.nodes[index].stage, self.nodes[index].tallies.clone());
        self.matcher.add(class, stage, 1, &mut tallies);
        let next = self.standing(stage, tallies)?;
        Ok(*self.nodes[index].after_card[class].insert(next))
    }

    /// The standing at the start of the next stage. After the last it is decided.
    #[inline]
    pub fn end_stage(&mut self, standing: Standing) -> Result<Standing> {
        let Some(node) = self.nodes.get(standing.0 as usize) else { return Ok(standing) };
        if let Some(next) = node.after_stage {
            return Ok(next);
        }
        let next = self.standing(node.stage + 1, node.tallies.clone())?;
        Ok(*self.nodes[standing.0 as usize].after_stage.insert(next))
    }

    /// Whether so many `cards` of the player's choice, and the luckiest draws in the stages to come,
    /// would meet the condition.
    pub fn can_meet(&mut self, standing: Standing, cards: usize) -> Result<bool> {
        let index = standing.0 as usize;
        let Some(node) = self.nodes.get(index) else { return Ok(standing == Standing::MET) };
        let Some(&known) = node.can_meet.get(cards) else { return Ok(true) };
        if let Some(known) = known {
            return Ok(known);
        }
        let next_draws = self.stages.get(node.stage + 1).unwrap_or(&0);
        let (cards_next_stage, next_stage) = (cards + next_draws, self.end_stage(standing)?);
        let mut can_meet = self.can_meet(next_stage, cards_next_stage)?;
        for class in 0..self.matcher.idle_class() {
            if !can_meet && cards > 0 && self.matters(standing, class) {
                let next = self.add(standing, class, 1)?;
                can_meet = self.can_meet(next, cards - 1)?;
            }
        }
        Ok(*self.nodes[index].can_meet[cards].insert(can_meet))
    }

    /// Whether each card that matters decides the condition by itself.
    pub fn one_card_decides(&mut self) -> Result<bool> {
        for class in 0..self.matcher.idle_class() {
            if self.add(self.start, class, 1)?.verdict().is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn standing(&mut self, stage: usize, tallies: Vec<u32>) -> Result<Standing> {
        /// With more cards than this, `can_meet` takes any condition to be within reach.
        const FEW_CARDS: usize = 16;
        if stage == self.stages.len() {
            return self.matcher.decide(&tallies, &mut self.limit).map(Standing::decided);
        }
        let description = match self.describe(stage, &tallies) {
            Ok(description) => description,
            Err(decided) => return Ok(decided),
        };
        if let Some(&known) = self.by_description.get(&description) {
            return Ok(known);
        }
        let (classes, stages_left) = (self.matcher.classes.len(), stage..self.stages.len());
        let trials = (classes * stages_left.len()) as u64;
        self.limit.spend(2000 + trials * (100 + self.matcher.outlook_cost()))?;
        let changes_outlook = |class, later| {
            let mut tallies = tallies.clone();
            self.matcher.add(class, later, 1, &mut tallies);
            self.describe(stage, &tallies).as_ref() != Ok(&description)
        };
        let matters = (0..classes)
            .map(|class| stages_left.clone().any(|later| changes_outlook(class, later)))
            .collect();
        let standing = Standing(self.nodes.len() as u32);
        let (after_card, can_meet) = (vec![None; classes], vec![None; FEW_CARDS]);
        self.nodes.push(Node { stage, tallies, matters, after_card, after_stage: None, can_meet });
        self.by_description.insert(description, standing);
        Ok(standing)
    }

    /// What is still open, or else the decided standing.
    fn describe(&self, stage: usize, tallies: &[u32]) -> Result<Vec<u32>, Standing> {
        let mut description = vec![stage as u32];
        let verdict = self.matcher.outlook(tallies, &mut self.room[stage].clone(), &mut description);
        verdict.map_or(Ok(description), |is_met| Err(Standing::decided(is_met)))
    }
}
