//! Files that look like charts and are something else, each refused with its own cause.

use super::legend::Legend;
use super::text::{ChartText, TextCell, words};
use cutcard_game::Card;
use cutcard_input::Error;

const INDEX_REMEDY: &str = "keep only the plays that hold at every count in the chart, and list index plays \
    in a strategy's `count.deviations`, as in \"12 v 2: stand >= 3\"";

/// Whether a short title, such as `True count` or `Index plays`, speaks of counting cards.
pub(crate) fn titles_counts(text: &str) -> bool {
    const COUNTING: [&str; 8] =
        ["index", "indices", "indexes", "deviation", "deviations", "illustrious", "tc", "count"];
    let words = words(text);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    words.len() <= 6 && has(&COUNTING) && !has(&["no", "without", "aces", "ace", "cards"])
}

/// Whether a cell holds a count with a sign or a comparison, as in `3+`, `-1`, `>=0` or `S4`.
pub(crate) fn is_index(text: &str) -> bool {
    let has_number = words(text).iter().any(|word| word.parse::<u8>().is_ok());
    let is_long_fraction =
        text.split_once('.').is_some_and(|(_, decimals)| decimals.matches(char::is_numeric).count() > 1);
    has_number && !is_long_fraction && text.contains(|letter: char| !letter.is_ascii_digit() && letter != '.')
}

pub(crate) fn index_cell(cell: TextCell<'_>) -> Error {
    cell.error(format!("{} looks like a count index, which a chart cannot hold", cell.quoted()))
        .remedy(INDEX_REMEDY)
}

pub(crate) fn index_table(title: TextCell<'_>) -> Error {
    title
        .error("these are index plays, which depend on the count, and a chart cannot hold them")
        .remedy(INDEX_REMEDY)
}

/// The error for a file in which no row was found.
pub(crate) fn no_rows(texts: &[ChartText], name: &str) -> Error {
    let is_about_counts = |cell: &TextCell<'_>| {
        titles_counts(cell.text) || cell.text.contains(['≥', '≤']) || cell.text.contains(">=")
    };
    let mut cells = texts.iter().flat_map(ChartText::lines).flat_map(|line| line.cells);
    let remedy =
        "a chart has a header, `hand,2,3,4,5,6,7,8,9,10,A`, and rows like `hard 12,H,H,S,S,S,H,H,H,H,H`";
    let aside = if cells.any(|cell| is_about_counts(&cell)) {
        "; index plays go in a strategy's `count.deviations`"
    } else {
        ""
    };
    Error::input(format!("{name} holds no strategy chart")).remedy(format!("{remedy}{aside}"))
}

/// The error for a program's array, printed with no hands beside its rows.
pub(crate) fn unlabelled_digits(texts: &[ChartText], legend: &Legend) -> Option<Error> {
    const REPEATS: usize = 3;
    let is_digit = |text: &str| matches!(text.trim_end_matches(".0").as_bytes(), [b'0'..=b'9']);
    let lines = texts.iter().flat_map(ChartText::lines).map(|line| line.filled());
    let rows = lines
        .filter(|cells| cells.len() >= Card::ALL.len() && cells.iter().all(|(_, cell)| is_digit(cell.text)));
    let firsts: Vec<_> = rows.map(|cells| cells[0].1).collect();
    // Were the first column the hands, it would not repeat from line to line.
    firsts.array_windows().filter(|[above, below]| above.text == below.text).nth(REPEATS)?;
    let remedy = "start each row with its hand, such as `hard 16`, `soft 18` or `pair 8`";
    Some(if legend.knows(firsts[0]) {
        firsts[0].error("the rows have no labels to say which hands they are for").remedy(remedy)
    } else {
        firsts[0]
            .error("the rows have no labels to name their hands, and no legend says which play each digit is")
            .remedy(format!("{remedy}, and add a line such as `# 0 = hit, 1 = stand`"))
    })
}
