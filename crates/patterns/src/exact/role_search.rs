//! Giving each card one role, when roles need separate cards.

use super::StepLimit;
use super::tally::Test;
use cutcard_input::Result;

/// The search for one role for each card, such that a test is met.
pub(super) struct RoleSearch<'a> {
    /// What each undecided card would add in each of its roles. Like cards stand together.
    cards: Vec<&'a [Vec<u32>]>,
    /// The most that each sum can reach, taken alone.
    most: Vec<u32>,
    step: u64,
}

impl<'a> RoleSearch<'a> {
    pub fn new(sums: &[u32], cards: Vec<&'a [Vec<u32>]>, size: u64) -> Self {
        let most = |(sum, decided)| decided + cards.iter().map(|roles| best(roles, sum)).sum::<u32>();
        let most = sums.iter().copied().enumerate().map(most).collect();
        Self { most, step: 20 + 3 * size + 5 * sums.len() as u64, cards }
    }

    pub fn can_meet(&self, test: &Test, limit: &mut StepLimit) -> Result<bool> {
        self.search(&self.needs(test, limit)?, &self.most, 0, 0, limit)
    }

    /// Settles every part that claims no cards. A `not` holds if no choice of roles meets what it denies, so
    /// that a brick cannot be hidden by giving it another role.
    fn needs(&self, test: &Test, limit: &mut StepLimit) -> Result<Test> {
        let mut each =
            |parts: &[Test]| parts.iter().map(|part| self.needs(part, limit)).collect::<Result<_>>();
        Ok(match test {
            Test::All(parts) => Test::All(each(parts)?),
            Test::Any(parts) => Test::Any(each(parts)?),
            Test::Not(inner) if matches!(**inner, Test::Need { .. }) => Test::Fixed(test.holds(&self.most)),
            Test::Not(inner) => Test::Fixed(!self.can_meet(inner, limit)?),
            Test::Leads { .. } => Test::Fixed(test.holds(&self.most)),
            Test::Need { .. } | Test::Fixed(_) => test.clone(),
        })
    }

    /// `best_sums` are the sums with the cards before `card` given their roles and the rest counted at their best.
    fn search(
        &self,
        needs: &Test,
        best_sums: &[u32],
        card: usize,
        first_role: usize,
        limit: &mut StepLimit,
    ) -> Result<bool> {
        limit.spend(self.step)?;
        let is_possible = needs.holds(best_sums);
        let Some(&roles) = self.cards.get(card).filter(|_| is_possible) else { return Ok(is_possible) };
        let next_is_alike = self.cards.get(card + 1).is_some_and(|&next| std::ptr::eq(next, roles));
        for (role, gains) in roles.iter().enumerate().skip(first_role) {
            let sums: Vec<u32> =
                (0..best_sums.len()).map(|sum| best_sums[sum] - best(roles, sum) + gains[sum]).collect();
            if self.search(needs, &sums, card + 1, if next_is_alike { role } else { 0 }, limit)? {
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
