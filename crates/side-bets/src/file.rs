//! Reading a side bet's file: the cards that it sees, and its paying lines.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use cutcard_game::{DealerEnd, DealerPart, Face, LineTable, Lines};
use cutcard_input::{Location, Node, Result, ShippedFolder, printable};
use cutcard_solver::Memo;
use rustc_hash::FxHashSet;

use crate::SideBet;
use crate::condition::{OnCards, OnDealer};
use crate::pays::{Pays, read_pay};

const SHIPPED: ShippedFolder = ShippedFolder("configs/side-bets");
/// Tables that are kept for the other cells of a sweep. One takes up to 600 kB.
const TABLES_KEPT: usize = 16;
/// No dealer's hand is longer.
const MOST_DEALER_CARDS: u8 = 13;

/// What `cards` lists.
#[derive(Clone, Copy)]
struct Sees {
    opening: [bool; 3],
    dealer: bool,
}

/// All that one line asks for.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Conditions {
    cards: Vec<OnCards>,
    dealer: Vec<OnDealer>,
}

/// A table, and which lines it ever pays on.
#[derive(Clone)]
struct Compiled {
    table: Arc<LineTable>,
    /// The lines that some cards fit, and those that some cards fit before any other.
    fitted: Lines,
    paid: Lines,
}

impl SideBet {
    /// The keys that say what a bet is. Its file may also give it a `name`.
    pub const KEYS: [&str; 3] = ["cards", "lines", "pays_with_decks"];

    /// The shipped bet with this name, however its words are joined.
    pub fn shipped(name: &str) -> Option<Location> {
        SHIPPED.get(&name.trim().replace(['_', ' '], "-"))
    }

    pub fn shipped_names() -> Vec<String> {
        SHIPPED.files().map(|file| file.stem()).collect()
    }

    /// A file on disk, or else a shipped bet.
    pub fn find(name: &Path) -> Result<Location> {
        let shipped = Self::shipped(&name.to_string_lossy()).filter(|_| !name.is_file());
        shipped.map_or_else(|| SHIPPED.find(name, "side bet"), Ok)
    }

    /// The settings in a bet's file, which must hold no others.
    pub fn open(file: &Location) -> Result<Node> {
        let root = Node::read(file)?.with_plain_keys("");
        root.fields(&[&["name"][..], &Self::KEYS].concat())?
            .require("lines", "[{ ranks = \"same\", pays = 11 }]")?;
        Ok(root)
    }

    /// Reads [`SideBet::KEYS`] from a table that may also have the `others`.
    pub fn read(table: &Node, others: &[&str]) -> Result<Self> {
        let fields = table.fields(&[others, &Self::KEYS].concat())?;
        let sees = Sees::read(fields.require("cards", "\"player\"")?)?;
        let list = fields.require("lines", "[{ ranks = \"same\", pays = 11 }]")?;
        if !(1..=LineTable::MAX_LINES).contains(&list.items().len()) {
            let (most, lines) = (LineTable::MAX_LINES, list.items().len());
            return Err(list.error(format!("a side bet has 1 to {most} paying lines, and this has {lines}")));
        }
        let (mut lines, mut pays, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        for (line, number) in list.items().iter().zip(1..) {
            let fields = line.fields(&[&["name", "pays"][..], &OnCards::KEYS, &OnDealer::KEYS].concat())?;
            lines.push(fields.read("name", Node::name)?.unwrap_or_else(|| format!("line {number}")));
            pays.push(read_pay(fields.require("pays", "10")?)?);
            conditions.push(Conditions::read(line, sees)?);
        }
        let compiled = Compiled::shared(sees, conditions);
        compiled.refuse_idle_lines(list.items(), &lines)?;
        let by_decks = fields.read("pays_with_decks", |table| read_pays_with_decks(table, &lines))?;
        let written = Self::KEYS.iter().filter_map(|&key| Some((key.to_owned(), table.get(key)?.to_json())));
        Ok(Self {
            lines,
            table: compiled.table,
            written: written.collect(),
            usual_pays: Pays(pays),
            pays_with_decks: by_decks.unwrap_or_default(),
        })
    }
}

impl Sees {
    fn read(node: &Node) -> Result<Self> {
        let places: [(&str, &[usize]); 5] =
            [("player", &[0, 1]), ("first", &[0]), ("second", &[1]), ("up", &[2]), ("dealer", &[3])];
        let mut sees = [false; 4];
        for item in node.items() {
            item.choice(&places)?.iter().for_each(|&place| sees[place] = true);
        }
        let [first, second, up, dealer] = sees;
        Ok(Self { opening: [first, second, up], dealer })
    }
}

impl Conditions {
    fn read(line: &Node, sees: Sees) -> Result<Self> {
        let mut conditions = Self::default();
        for (key, node) in line.table()? {
            if OnCards::KEYS.contains(&key.as_str()) {
                conditions.cards.push(OnCards::read(key, node, sees.opening)?);
            } else if OnDealer::KEYS.contains(&key.as_str()) {
                if !sees.dealer {
                    return Err(node
                        .key_error(format!("`{key}` is about the dealer's hand, which this bet does not see"))
                        .remedy("add \"dealer\" to `cards`"));
                }
                conditions.dealer.push(OnDealer::read(key, node)?);
            }
        }
        if conditions == Self::default() {
            return Err(line
                .error("this line does not say which hands it pays")
                .remedy("give it a condition, such as `ranks = \"same\"`; a name is only a label"));
        }
        Ok(conditions)
    }
}

impl Compiled {
    fn shared(sees: Sees, lines: Vec<Conditions>) -> Self {
        type Tables = Memo<([bool; 3], Vec<Conditions>), Compiled>;
        static KEPT: LazyLock<Tables> = LazyLock::new(|| Memo::new(TABLES_KEPT));
        KEPT.get((sees.opening, lines.clone()), || Self::new(sees.opening, &lines))
    }

    fn new(sees: [bool; 3], lines: &[Conditions]) -> Self {
        let fit_cards =
            |cards: &[Face]| such_lines(lines, |line| line.cards.iter().all(|own| own.is_met(cards)));
        let fit_dealer =
            |end: DealerEnd| such_lines(lines, |line| line.dealer.iter().all(|own| own.is_met(end)));
        let needs = lines.iter().flat_map(|line| &line.dealer).map(|condition| condition.needs()).max();
        let table =
            LineTable::new(lines.len(), sees, fit_cards, needs.unwrap_or(DealerPart::Nothing), fit_dealer);

        let ends =
            (2..=MOST_DEALER_CARDS).flat_map(|cards| (17..=26).map(move |total| DealerEnd { total, cards }));
        let by_dealer: FxHashSet<Lines> =
            ends.filter(|end| end.cards > 2 || end.total <= 21).map(fit_dealer).collect();
        let by_cards: FxHashSet<Lines> = table.all_fitting_cards().iter().copied().collect();
        let reached = by_cards.iter().flat_map(|cards| by_dealer.iter().map(move |dealer| cards & dealer));
        let (fitted, paid) =
            reached.fold((0, 0), |(fitted, paid), lines| (fitted | lines, paid | 1 << table.top(lines)));
        Self { table: Arc::new(table), fitted, paid }
    }

    /// A placard that is typed in from its lowest pay up would otherwise be priced wrongly without a word.
    fn refuse_idle_lines(&self, lines: &[Node], names: &[String]) -> Result<()> {
        let Some(idle) = (0..lines.len()).find(|line| self.paid >> line & 1 == 0) else { return Ok(()) };
        let (line, name) = (&lines[idle], printable(&names[idle]));
        Err(match self.fitted >> idle & 1 {
            0 => line
                .error(format!("no cards fit `{name}`"))
                .remedy("check its conditions, which must all hold"),
            _ => line
                .error(format!("`{name}` is never paid, since every hand that fits it fits a line above it"))
                .remedy("a hand is paid on the first line that it fits, so list the rarest hands first"),
        })
    }
}

fn such_lines(lines: &[Conditions], fits: impl Fn(&Conditions) -> bool) -> Lines {
    lines.iter().enumerate().fold(0, |fitting, (place, line)| fitting | Lines::from(fits(line)) << place)
}

fn read_pays_with_decks(table: &Node, lines: &[String]) -> Result<BTreeMap<u8, Pays>> {
    let entry = |(key, pays): (&String, &Node)| {
        let decks = key.trim().parse().ok().filter(|decks| (1..=32).contains(decks)).ok_or_else(|| {
            pays.key_error(format!("`{}` is no number of decks", printable(key)))
                .remedy("the keys are 1 to 32")
        })?;
        Ok((decks, Pays::read(pays, lines)?))
    };
    table.table()?.iter().map(entry).collect()
}
