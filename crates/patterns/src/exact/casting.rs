//! Giving each card one role, when roles need separate cards.

use super::Budget;
use super::tally::Test;
use cutcard_input::Result;

/// The search for one role for each card, such that a test is met.
pub(super) struct Casting<'a> {
    /// What each undecided card would add in each of its roles. Like cards stand together.
    cards: Vec<&'a [Vec<u32>]>,
    /// The most that each sum can reach, taken alone.
    most: Vec<u32>,
    step: u64,
}

impl<'a> Casting<'a> {
    pub fn new(sums: &[u32], cards: Vec<&'a [Vec<u32>]>, size: u64) -> Self {
        let most = |(sum, decided)| decided + cards.iter().map(|roles| best(roles, sum)).sum::<u32>();
        let most = sums.iter().copied().enumerate().map(most).collect();
        Self { most, step: 20 + 3 * size + 5 * sums.len() as u64, cards }
    }

    pub fn can_meet(&self, test: &Test, budget: &mut Budget) -> Result<bool> {
        self.search(&self.needs(test, budget)?, &self.most, 0, 0, budget)
    }

    /// Settles every part that claims no cards. A `not` holds if no casting meets what it denies, so
    /// that a brick cannot be hidden by casting it as something else.
    fn needs(&self, test: &Test, budget: &mut Budget) -> Result<Test> {
        let mut each =
            |parts: &[Test]| parts.iter().map(|part| self.needs(part, budget)).collect::<Result<_>>();
        Ok(match test {
            Test::All(parts) => Test::All(each(parts)?),
            Test::Any(parts) => Test::Any(each(parts)?),
            Test::Not(inner) if matches!(**inner, Test::Need { .. }) => Test::Fixed(test.holds(&self.most)),
            Test::Not(inner) => Test::Fixed(!self.can_meet(inner, budget)?),
            Test::Leads { .. } => Test::Fixed(test.holds(&self.most)),
            Test::Need { .. } | Test::Fixed(_) => test.clone(),
        })
    }

    /// `hopes` are the sums with the cards before `card` cast and the rest counted at their best.
    fn search(
        &self,
        needs: &Test,
        hopes: &[u32],
        card: usize,
        first_role: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        budget.spend(self.step)?;
        let hopeful = needs.holds(hopes);
        let Some(&roles) = self.cards.get(card).filter(|_| hopeful) else { return Ok(hopeful) };
        let next_is_alike = self.cards.get(card + 1).is_some_and(|&next| std::ptr::eq(next, roles));
        for (role, gains) in roles.iter().enumerate().skip(first_role) {
            let cast: Vec<u32> =
                (0..hopes.len()).map(|sum| hopes[sum] - best(roles, sum) + gains[sum]).collect();
            if self.search(needs, &cast, card + 1, if next_is_alike { role } else { 0 }, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The most that a card adds to a sum in any of its roles.
pub(super) fn best(roles: &[Vec<u32>], sum: usize) -> u32 {
    roles.iter().map(|gains| gains[sum]).max().unwrap_or(0)
}
