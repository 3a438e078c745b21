//! Compiling a request's conditions, and pricing all its work before any is done.

use std::collections::hash_map::{Entry, HashMap};

use crate::condition::Written;
use crate::exact::{Counter, Keeping, Matcher, Mulligans, Odds, StepLimit, count_patterns};
use crate::request::{Game, Request, Setup};
use cutcard_input::{Error, Result, cells};

/// The most chances that one result may hold, which keeps it within a few hundred megabytes.
const MAX_CHANCES: usize = 500_000;

/// The conditions of one game, ready to count.
pub(crate) struct Compiled {
    pub matchers: Vec<Matcher>,
    pub counters: Vec<Counter>,
    pub mulligans: Option<Mulligans>,
}

pub(crate) struct Plan(HashMap<Game, Compiled>);

impl Plan {
    pub fn new(request: &Request) -> Result<Self> {
        let swaps = if request.swaps { request.base.sizes.len().pow(2) } else { 0 };
        let decks = cells(&request.axes)?.len() + swaps;
        if decks * request.conditions.len() > MAX_CHANCES {
            return Err(Error::input("the decks times the conditions are past the limit of 500,000 chances")
                .remedy("sweep fewer decks, or keep fewer conditions"));
        }
        let mut largest = request.base.clone();
        largest.sizes.iter_mut().for_each(|size| *size += usize::from(request.swaps));
        let mut widen = |sizes: &[usize], deck: usize| {
            largest.deck = largest.deck.max(deck);
            largest.sizes.iter_mut().zip(sizes).for_each(|(most, &size)| *most = size.max(*most));
        };
        request.split.iter().for_each(|bounds| widen(&bounds.most, 0));
        each_setup(request, |setup| {
            widen(&setup.sizes, setup.deck);
            Ok(())
        })?;

        let (mut plan, mut compiling, mut counting) =
            (HashMap::new(), StepLimit::for_conditions(), StepLimit::for_counting());
        each_setup(request, |setup| {
            let compiled = match plan.entry(setup.game) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(Compiled::new(request, setup.game, &largest, &mut compiling)?)
                }
            };
            counting.spend(compiled.cost(setup))
        })?;
        let plan = Self(plan);
        plan.price_searches(request, swaps as u64, &mut counting)?;
        plan.price_sample(request)?;
        Ok(plan)
    }

    pub fn of(&self, setup: &Setup) -> &Compiled {
        &self.0[&setup.game]
    }

    fn price_searches(&self, request: &Request, swaps: u64, counting: &mut StepLimit) -> Result<()> {
        let (base, compiled) = (&request.base, self.of(&request.base));
        counting.spend(swaps.saturating_mul(compiled.cost(base)))?;
        let Some(bounds) = &request.split else { return Ok(()) };
        let each = compiled.counters[request.goal].cost(&bounds.most).saturating_add(500);
        counting
            .spend(bounds.splits(base.deck).saturating_mul(each))
            .map_err(|error| error.remedy("narrow the bounds in [split], or bound fewer groups"))
    }

    fn price_sample(&self, request: &Request) -> Result<()> {
        let Some(sample) = request.sample else { return Ok(()) };
        let mut sampling = StepLimit::for_sampling();
        each_setup(request, |setup| {
            let compiled = self.of(setup);
            let hands = 1.0 + compiled.keeping(request, setup)?.map_or(0.0, |keeping| keeping.average);
            let steps = 50
                + 10 * setup.game.deal.seen() as u64
                + compiled.matchers.iter().map(Matcher::cost).sum::<u64>();
            sampling.spend((sample.deals as f64 * hands * steps as f64) as u64)
        })
    }
}

impl Compiled {
    fn new(request: &Request, game: Game, largest: &Setup, limit: &mut StepLimit) -> Result<Self> {
        let mut matcher = |written: &Written| {
            Matcher::new(&written.condition, &request.groups.roles_of, game.reading, limit)
                .map_err(|error| written.node.locate(error))
        };
        let matchers = request.conditions.values().map(&mut matcher).collect::<Result<Vec<_>>>()?;
        let mulligans = request.mulligan.as_ref().map(|rule| {
            let keep = rule.keep.iter().map(matcher).collect::<Result<_>>()?;
            Ok::<_, Error>(Mulligans {
                deal: game.deal,
                keep,
                goal: matchers.get(request.goal).cloned(),
                times: game.times,
                free: rule.free,
            })
        });
        let mulligans = mulligans.transpose()?;
        let counters =
            matchers.iter().zip(request.conditions.values()).map(|(matcher, written)| match &mulligans {
                Some(mulligans) => Ok(Counter::Mulliganed(mulligans.clone(), matcher.clone())),
                None => Counter::dealt(matcher, game.deal, &largest.sizes, largest.deck, limit)
                    .map_err(|error| written.node.locate(error)),
            });
        Ok(Self { counters: counters.collect::<Result<_>>()?, matchers, mulligans })
    }

    /// Each condition's odds in a deck with groups of these sizes.
    pub fn odds(&self, sizes: &[usize]) -> Result<Vec<Odds>> {
        self.counters.iter().map(|counter| counter.odds(sizes)).collect()
    }

    fn cost(&self, setup: &Setup) -> u64 {
        let listing = 100 * (setup.sizes.len() * setup.game.deal.seen()) as u64;
        let keeping = self.mulligans.iter().map(|mulligans| mulligans.keeping_cost(&setup.sizes));
        self.counters
            .iter()
            .map(|counter| counter.cost(&setup.sizes))
            .chain(keeping)
            .fold(listing, u64::saturating_add)
    }

    /// How the mulligans go. A deck that would redraw for ever is refused.
    pub fn keeping(&self, request: &Request, setup: &Setup) -> Result<Option<Keeping>> {
        let keeping = self.mulligans.as_ref().map(|mulligans| mulligans.keeping(&setup.sizes)).transpose()?;
        match request
            .mulligan
            .as_ref()
            .filter(|_| keeping.as_ref().is_some_and(|keeping| keeping.average.is_infinite()))
        {
            None => Ok(keeping),
            Some(rule) => Err(rule.keep[0]
                .node
                .error(format!(
                    "no hand of {} can be kept, so the redraws would never end",
                    if request.axes.is_empty() { "this deck" } else { "a deck in the sweep" }
                ))
                .remedy("loosen `keep`, or limit the redraws with `times`")),
        }
    }
}

/// Visits the deck as written, then each setup of the sweep if there is one.
fn each_setup(request: &Request, mut visit: impl FnMut(&Setup) -> Result<()>) -> Result<()> {
    visit(&request.base)?;
    cells(&request.axes)?
        .filter(|values| !values.is_empty())
        .try_for_each(|values| visit(&request.setup(&values)?.0))
}

/// Refuses a list of every pattern if it would be too long.
pub(crate) fn patterns_to_list(request: &Request) -> Result<usize> {
    const USUAL: usize = 1000;
    const MOST: usize = 100_000;
    let patterns = count_patterns(&request.base.sizes, request.base.game.deal.seen());
    if request.list && patterns > MOST.into() {
        return Err(Error::input(format!("listing all {patterns} patterns is past the limit of 100,000"))
            .remedy("leave `list` out to get the likeliest 1,000, or join some groups"));
    }
    Ok(if request.list { MOST } else { USUAL })
}
