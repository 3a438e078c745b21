//! The `[side_bets]` table of a strategy.

use std::sync::{Arc, LazyLock};

use cutcard_game::{Card, LineTable, Rules, Shoe};
use cutcard_input::{Location, Node, Result, Value, printable, suggest};
use cutcard_side_bets::{Odds, Pays, SideBet, Unseen};
use cutcard_sim::{Counter, Counting, Hundredths, Rounding};
use cutcard_solver::Memo;
use serde::{Serialize, Serializer};

use crate::deviation::read_index;
use crate::systems::{WHOLE_TAG, hundredths};
use crate::{Count, System};

const MAX_SIDE_BETS: usize = 12;
const MAX_UNITS: f64 = 1000.0;

/// One entry. It serializes with the bet's own lines, so that it needs no file.
#[derive(Clone, Debug, Serialize)]
pub struct StakedBet {
    #[serde(skip)]
    pub name: String,
    /// The stake on each spot.
    bet: Hundredths,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_count: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_count: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "write_pays")]
    pays: Option<Pays>,
    /// Its own count.
    #[serde(flatten)]
    system: Option<System>,
    #[serde(flatten, serialize_with = "write_definition")]
    pub definition: SideBet,
}

impl StakedBet {
    /// Beside these, an entry may have [`SideBet::KEYS`] in place of a `file`.
    pub const KEYS: [&str; 6] = ["bet", "from_count", "to_count", "pays", "tags", "file"];

    fn read(key: &str, entry: &Node, has_count: bool) -> Result<Self> {
        let entry = inlined(key, entry)?;
        let definition = SideBet::read(&entry, &Self::KEYS)?;
        let fields = entry.fields(&[&Self::KEYS[..], &SideBet::KEYS].concat())?;
        let bet = Self {
            name: key.replace('_', "-"),
            bet: Hundredths(fields.read("bet", |bet| hundredths(bet, 0.0..=MAX_UNITS))?.unwrap_or(100)),
            from_count: fields.read("from_count", read_index)?,
            to_count: fields.read("to_count", read_index)?,
            pays: fields.read("pays", |pays| Pays::read(pays, &definition.lines))?,
            system: fields.read("tags", read_tags)?,
            definition,
        };
        let limit = fields.get("to_count").or(fields.get("from_count"));
        match (limit, bet.from_count.zip(bet.to_count)) {
            (Some(limit), _) if !has_count && bet.system.is_none() => Err(limit
                .key_error("a side bet that goes by a count needs one to follow")
                .remedy("give it `tags`, or add a `[count]` table with `system = \"hi-lo\"`")),
            (Some(limit), Some((from, to))) if to < from => {
                Err(limit.must_be(format!("at least `from_count`, {from}")))
            }
            _ => Ok(bet),
        }
    }

    pub fn follows_count(&self) -> bool {
        self.from_count.or(self.to_count).is_some()
    }

    /// What it wins off a full shoe, in units a spot, if it is staked in every round.
    pub fn exact_net(&self, rules: &Rules) -> Option<f64> {
        let odds = self.odds(rules).filter(|_| !self.follows_count())?;
        Some(odds.ev(self.pays(rules)) * f64::from(self.bet.0) / 100.0)
    }

    /// Its own tags are rounded, and the decks left judged, as the strategy's `count` does.
    pub(crate) fn at_table(&self, rules: &Rules, count: Option<&Count>) -> cutcard_sim::SideBet {
        let (shoe, odds, pays) = (rules.full_shoe(), self.odds(rules), self.pays(rules).0.clone());
        let counting = |system: System| Counting {
            tags: system.tags(),
            start: 0,
            parts: WHOLE_TAG,
            balanced: system.is_balanced() || system.sum_over(&shoe) == 0,
            rounding: count.map_or(Rounding::Floor, |count| count.rounding),
            estimate_cards: count.map_or(1, |count| count.estimate_cards),
        };
        let can_come = |&line: &usize| odds.as_ref().is_none_or(|odds| odds.0[line] > 0.0);
        cutcard_sim::SideBet {
            table: Arc::clone(&self.definition.table),
            top_pay: (0..pays.len()).filter(can_come).map(|line| pays[line]).max().unwrap_or(0),
            pays,
            stake: self.bet.0 as u32,
            counts: self.from_count.unwrap_or(i8::MIN)..=self.to_count.unwrap_or(i8::MAX),
            counter: self.system.map(|system| Counter::new(counting(system), &shoe)),
        }
    }

    fn pays(&self, rules: &Rules) -> &Pays {
        self.pays.as_ref().unwrap_or(self.definition.pays(rules))
    }

    /// Off a full shoe. Every cell of a sweep asks.
    fn odds(&self, rules: &Rules) -> Option<Odds> {
        type Known = Memo<(Arc<LineTable>, Shoe, bool), Option<Odds>>;
        static KNOWN: LazyLock<Known> = LazyLock::new(|| Memo::new(64));
        let table = &self.definition.table;
        KNOWN.get((Arc::clone(table), rules.full_shoe(), rules.dealer_hits_soft_17), || {
            Odds::new(table, rules, &Unseen::full(rules))
        })
    }
}

pub(crate) fn read_all(table: &Node, has_count: bool) -> Result<Vec<StakedBet>> {
    let mut bets = Vec::<StakedBet>::new();
    for (key, entry) in entries(table)? {
        let bet = StakedBet::read(key, entry, has_count)?;
        if bets.iter().any(|other| other.name.eq_ignore_ascii_case(&bet.name)) {
            return Err(entry
                .key_error(format!("`{}` is given twice", printable(&bet.name)))
                .remedy("keep one"));
        }
        bets.push(bet);
    }
    Ok(bets)
}

/// Reads the file of each of a strategy's side bets into its entry, so that a resolved config stands alone.
pub fn inline_side_bets(strategy: &mut Node) -> Result<()> {
    let Some(table) = strategy.get("side_bets") else { return Ok(()) };
    let inlined = entries(table)?.map(|(key, entry)| Ok((key.clone(), inlined(key, entry)?)));
    strategy.set("side_bets", table.with_value(Value::Table(Arc::new(inlined.collect::<Result<_>>()?))))
}

pub(crate) fn write_all<S: Serializer>(bets: &[StakedBet], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(bets.iter().map(|bet| (&bet.name, bet)))
}

fn entries(table: &Node) -> Result<impl Iterator<Item = (&String, &Node)>> {
    let entries =
        table.table().map_err(|error| error.remedy("write `side_bets = { lucky-ladies = { bet = 1 } }`"))?;
    match entries.len() {
        ..=MAX_SIDE_BETS => Ok(entries.iter()),
        more => {
            Err(table.error(format!("a strategy has at most {MAX_SIDE_BETS} side bets, and this has {more}")))
        }
    }
}

/// The entry as a table that has the bet's lines, and no `file`. A bare number is the stake.
fn inlined(key: &str, written: &Node) -> Result<Node> {
    let mut entry = written.clone();
    if entry.as_table().is_none() {
        entry = written.with_value(Value::Table(Arc::default()));
        entry.set("bet", written.clone())?;
    }
    let own_key = SideBet::KEYS.into_iter().find(|key| entry.get(key).is_some());
    let file = match (entry.remove("file"), own_key) {
        (None, Some(_)) => return Ok(entry),
        (Some(file), Some(key)) => {
            return Err(file
                .key_error(format!("`file` and `{key}` both say what the bet is"))
                .remedy("keep one; to compare several files, list a strategy for each"));
        }
        (Some(file), None) => find(&file)?,
        (None, None) => SideBet::shipped(key).ok_or_else(|| unknown(key, written))?,
    };
    let read = SideBet::open(&file)?;
    for (key, node) in read.table()?.iter().filter(|(key, _)| *key != "name") {
        entry.set(key, node.clone())?;
    }
    Ok(entry)
}

/// The file that `file` names, or else the shipped bet.
fn find(file: &Node) -> Result<Location> {
    let beside = file.file()?;
    let shipped = SideBet::shipped(file.text()?).filter(|_| !beside.path().is_file());
    shipped.or_else(|| beside.exists().then(|| beside.clone())).ok_or_else(|| {
        file.error(format!("no such side bet file: {beside}"))
            .remedy("check the path; one written inside a file is relative to that file")
    })
}

fn unknown(key: &str, entry: &Node) -> cutcard_input::Error {
    let (name, own) =
        (key.replace('_', "-"), "for a bet of your own, write `my-bet = { file = \"my-bet.toml\" }`");
    let near = suggest(&name, &SideBet::shipped_names());
    entry
        .key_error(format!("no shipped side bet is called `{}`", printable(&name)))
        .remedy(format!("{near}\n{own}"))
}

/// A tag for each card as in `[count]`, or a list of them from the ace to the ten.
fn read_tags(node: &Node) -> Result<System> {
    let Value::List(tags) = &node.value else { return System::tagged(node) };
    if tags.len() != Card::ALL.len() {
        return Err(node
            .error(format!("a list of tags has 10, from the ace to the ten, and this has {}", tags.len())));
    }
    let by_card = Card::ALL.iter().map(Card::to_string).zip(tags.iter().cloned());
    System::tagged(&node.with_value(Value::Table(Arc::new(by_card.collect()))))
}

fn write_pays<S: Serializer>(pays: &Option<Pays>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(pays.iter().flat_map(|pays| &pays.0).map(|&pay| Hundredths(pay)))
}

fn write_definition<S: Serializer>(bet: &SideBet, serializer: S) -> Result<S::Ok, S::Error> {
    bet.written.serialize(serializer)
}
