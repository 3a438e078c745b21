use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::dialect::Dialect;
use super::workbooks::workbook;
use super::{CLEAN, read_files, read_text};
use cutcard_input::ErrorKind;

/// Pieces that steer random text into every corner of the reader.
const PIECES: [&str; 40] = [
    ",",
    ",,,,,,,,,,",
    ";",
    "\t",
    " ",
    "|",
    "\n",
    "\n\n",
    "\"",
    "#",
    "(",
    ")",
    "-",
    "–",
    "+",
    "=",
    ":",
    "/",
    "*",
    "é",
    "\u{a0}",
    "A",
    "s",
    "P",
    "H",
    "R",
    "Y",
    "1",
    "8",
    "11",
    "255",
    "soft ",
    "pair ",
    "Surrender\n",
    " or ",
    "kind,",
    "hand,dealer,action\n",
    ",2,3,4,5,6,7,8,9,10,A\n",
    ",9,10,A\n",
    ",H,H,H,H,H,H,H,H,H,H\n",
];

fn ends_well(bytes: &[u8]) -> Result<(), TestCaseError> {
    if let Err(error) = read_files(&[("chart.csv", bytes)]) {
        let message = error.to_string();
        prop_assert_eq!(error.kind(), ErrorKind::BadInput);
        prop_assert!(message.contains("chart.csv") && message.contains("\nhelp: "), "{}", message);
        prop_assert!(message.len() < 5000);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mixture_of_dialects_gives_the_chart_that_was_written(seed: u64) {
        let mut dialect = Dialect::new(seed);
        let files = dialect.files();
        let shown: String = files.iter().filter_map(|(name, bytes)| cutcard_input::decode(bytes, name).ok()).collect();
        let read = read_files(&files).map_err(|error| TestCaseError::fail(format!("{error}\n{shown}")))?;
        prop_assert!(read.chart == dialect.chart, "misread\n{}", shown);
    }

    #[test]
    fn the_standard_form_of_any_chart_reads_back_with_no_notes(seed: u64) {
        let chart = Dialect::new(seed).chart;
        let read = read_text(&chart.to_string()).unwrap();
        prop_assert_eq!((read.chart, read.notes), (chart, vec![]));
    }

    #[test]
    fn damage_to_a_row_is_refused_or_noted_or_changes_one_cell(at: Index, piece: Index, cut in 0..2_usize) {
        let mut text = CLEAN.to_owned();
        let at = at.index(text.len() - 1);
        text.replace_range(at..at + cut, piece.get::<&str>(&PIECES));
        if let Some(read) = read_text(&text).ok().filter(|read| read.notes.is_empty()) {
            let shown = read.chart.to_string();
            let cells = |text: &str| text.split([',', '\n']).map(String::from).collect::<Vec<_>>();
            let changed = cells(&shown).iter().zip(cells(CLEAN)).filter(|(read, clean)| *read != clean).count();
            prop_assert!(changed <= 1, "{}", text);
        }
    }

    #[test]
    fn any_bytes_give_a_chart_or_a_clear_error(bytes: Vec<u8>, pieces: Vec<Index>) {
        ends_well(&bytes)?;
        ends_well(pieces.iter().map(|piece| *piece.get(&PIECES)).collect::<String>().as_bytes())?;
    }

    #[test]
    fn a_damaged_file_gives_a_chart_or_a_clear_error(seed: u64, edits: [(Index, Index); 3]) {
        let mut bytes = Dialect::new(seed).files().remove(0).1;
        for (at, piece) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, piece.get(&PIECES).bytes());
        }
        ends_well(&bytes)?;
    }

    #[test]
    fn a_workbook_of_any_cells_gives_a_chart_or_a_clear_error(cells: [[Index; 12]; 4]) {
        let lines = cells.iter().map(|line| line.iter().map(|piece| piece.get(&PIECES).to_string()).collect());
        ends_well(&workbook(&[("Sheet1", lines.collect())]))?;
    }
}

/// Work that grew with the square of these files' size would not end.
#[test]
fn large_files_of_one_piece_end_well() {
    for piece in PIECES {
        ends_well(format!("{CLEAN}16 {}", piece.repeat((1 << 17) / piece.len())).as_bytes()).unwrap();
    }
}
