//! The table of categories, and where its numbers come from.

use std::cmp::Ordering;

use super::{deck_words, label, odds};
use crate::exact::{Category, Term};
use crate::{CategoryCount, Poker, PokerConfig};
use cutcard_report::number::{exact_share, grouped};
use cutcard_report::{Document, Figure, Grid, Plot, Records};
use cutcard_stats::combinatorics::{factorial, permutations};

pub(super) fn document(poker: &Poker) -> Document {
    let PokerConfig { cards, deck, .. } = poker.config;
    let best_five = if cards > 5 { "the best five of " } else { "" };
    let title = format!("Poker hands: {best_five}{cards} cards from {}", deck_words(deck));
    let total = format!(
        "There are {} hands: {} ordered deals of {cards} from {} cards / {} orders of each hand.",
        grouped(poker.total),
        grouped(permutations(deck.size(), cards.into())),
        deck.size(),
        grouped(factorial(cards.into())),
    );
    let mut document = Document::new(title, high(poker).or_else(|| extremes(poker)).unwrap_or_default());
    document.paragraph(total);
    document.push(grid(poker));
    if let Some(inversions) = inversions(poker) {
        document.paragraph(inversions);
    }
    document.push(plot(poker));
    if deck.wild_cards() > 0 {
        document.note("A wild card stands for any card, even one that the hand holds, and makes the highest hand it can.");
    }
    if deck.short_deck {
        document.note("In the short deck A-6-7-8-9 is a straight, and a flush beats a full house.");
    }
    document
}

/// The commonest and the rarest of the categories that can be dealt.
fn extremes(poker: &Poker) -> Option<String> {
    let dealt = || poker.categories.iter().filter(|hands| hands.count > 0);
    let (commonest, rarest) =
        (dealt().max_by_key(|hands| hands.count)?, dealt().min_by_key(|hands| hands.count)?);
    Some(format!(
        "Of {} hands the commonest is {}, at {}, and the rarest is {}, at {} against.",
        grouped(poker.total),
        commonest.name.words(),
        exact_share(commonest.probability),
        rarest.name.words(),
        odds(rarest.probability)
    ))
}

/// The answer to `--high`, as a sentence.
pub(super) fn high(poker: &Poker) -> Option<String> {
    let (count, name) = poker.count.zip(high_name(&poker.config))?;
    let probability = count as f64 / poker.total as f64;
    let odds = if count > 0 {
        format!(": {}, or {} against", exact_share(probability), odds(probability))
    } else {
        String::new()
    };
    Some(format!(
        "{} of the {} hands are {}{odds}.",
        grouped(count),
        grouped(poker.total),
        name.replace("-high", " high")
    ))
}

/// Such as `ace-king-high`.
pub(super) fn high_name(config: &PokerConfig) -> Option<String> {
    Some(config.high.as_ref()?.iter().map(|rank| rank.name()).chain(["high"]).collect::<Vec<_>>().join("-"))
}

fn grid(poker: &Poker) -> Grid {
    let has_wilds = poker.config.deck.wild_cards() > 0;
    let split = |without: String, with: String| [without, with].into_iter().filter(move |_| has_wilds);
    let headings =
        ["hand".into(), "count".into()].into_iter().chain(split("no wild".into(), "with a wild".into()));
    let mut grid = Grid::new(1, headings.chain(["chance".into(), "odds against".into()]));
    let mut row = |name: String, count: u64, with_wild: u64, odds: String| {
        let counts =
            [name, grouped(count)].into_iter().chain(split(grouped(count - with_wild), grouped(with_wild)));
        grid.row(counts.chain([exact_share(count as f64 / poker.total as f64), odds]));
    };
    for hands in
        poker.categories.iter().filter(|hands| hands.count > 0 || hands.name != Category::FiveOfAKind)
    {
        row(label(hands.name.key()), hands.count, hands.with_wild, odds(hands.probability));
    }
    row(
        "Total".into(),
        poker.total,
        poker.categories.iter().map(|hands| hands.with_wild).sum(),
        String::new(),
    );
    grid
}

/// Names the categories that outrank one that is no commoner.
fn inversions(poker: &Poker) -> Option<String> {
    let dealt: Vec<_> = poker.categories.iter().filter(|hands| hands.count > 0).collect();
    let (lowest, ranked) = dealt.split_last()?;
    let clause = |subject: &CategoryCount, relation: &str, others: &[&CategoryCount], order: Ordering| {
        let others = others.iter().filter(|other| subject.count.cmp(&other.count) == order);
        let mut names: Vec<String> = others.map(|other| other.name.words()).collect();
        let last = names.pop()?;
        let first = if names.is_empty() { String::new() } else { names.join(", ") + " and " };
        Some(format!("{} is {relation} {first}{last}", subject.name.words()))
    };
    let mut clauses = Vec::new();
    for (place, higher) in ranked.iter().enumerate() {
        clauses.extend(clause(higher, "commoner than", &ranked[place + 1..], Ordering::Greater));
        clauses.extend(clause(higher, "exactly as common as", &dealt[place + 1..], Ordering::Equal));
    }
    // With seven cards nearly everything is commoner than high card, which is shorter said this way round.
    clauses.extend(clause(lowest, "rarer than", ranked, Ordering::Less));
    let cause = if poker.config.deck.wild_cards() > 0 { "With these wild cards" } else { "Here" };
    (!clauses.is_empty())
        .then(|| format!("{cause} the higher hand is sometimes the commoner: {}.", clauses.join("; ")))
}

fn plot(poker: &Poker) -> Plot {
    let dealt = poker.categories.iter().filter(|hands| hands.count > 0);
    let (categories, counts) = dealt.map(|hands| (label(hands.name.key()), hands.count as f64)).unzip();
    Plot {
        title: "Hands in each category".into(),
        x_label: "category, highest first".into(),
        y_label: "hands".into(),
        figure: Figure::Bars { categories, series: vec![("hands".into(), counts)], log_y: true },
    }
}

pub(super) fn explain(document: &mut Document, poker: &Poker, terms: &[Term]) {
    let has_wilds = poker.config.deck.wild_cards() > 0;
    let product = if has_wilds { "rank patterns x suits x wilds" } else { "rank patterns x suits" };
    let mut grid = Grid::new(2, ["hand", "shape", product, "hands", "sum"]);
    for own in terms.chunk_by(|a, b| a.category == b.category) {
        for (at, term) in own.iter().enumerate() {
            let wilds = (term.wilds > 0).then_some(term.wild_choices);
            let factors: Vec<String> =
                [term.patterns, term.suits].into_iter().chain(wilds).map(grouped).collect();
            grid.row([
                if at == 0 { label(term.category.key()) } else { String::new() },
                shape(term),
                factors.join(" x "),
                grouped(term.hands()),
                if at + 1 == own.len() {
                    grouped(own.iter().map(Term::hands).sum::<u64>())
                } else {
                    String::new()
                },
            ]);
        }
    }
    if grid.rows.iter().all(|row| row[3] == row[4]) {
        grid.headings.pop();
        grid.rows.iter_mut().for_each(|row| row.truncate(4));
    }
    document.heading("Where the counts come from");
    document.push(grid);
    let wilds =
        if has_wilds { " A * is a wild card, and the last factor is the ways to choose those." } else { "" };
    document.note(format!(
        "In a shape, each letter is a different rank. A rank pattern gives the letters their ranks, and the \
         second factor is the ways to give that pattern suits so that it lands in this category.{wilds}"
    ));
}

/// A full house is `aaabb`.
fn shape(term: &Term) -> String {
    let naturals = term
        .shape
        .iter()
        .zip('a'..='g')
        .flat_map(|(&count, letter)| std::iter::repeat_n(letter, count.into()));
    naturals.chain(std::iter::repeat_n('*', term.wilds.into())).collect()
}

pub(super) fn records(poker: &Poker) -> Records {
    let mut records = Records::new(["name", "count", "with_wild", "probability"]);
    for hands in &poker.categories {
        records.row([
            hands.name.key().into(),
            hands.count.into(),
            hands.with_wild.into(),
            hands.probability.into(),
        ]);
    }
    if let Some((count, name)) = poker.count.zip(high_name(&poker.config)) {
        records.row([name.into(), count.into(), 0.into(), (count as f64 / poker.total as f64).into()]);
    }
    records
}
