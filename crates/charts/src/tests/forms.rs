use super::{CLEAN, edited, read_text, without};
use crate::{parse, read, read_all};
use cutcard_input::{Location, Source};

/// Checks that the text gives the clean chart, and returns its notes.
#[track_caller]
pub fn notes_of(text: &str) -> String {
    let read = read_text(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(read.chart.to_string(), CLEAN, "{text}");
    read.notes.join("\n")
}

#[test]
fn a_printed_card_is_read_with_what_was_filled_in() {
    let notes = notes_of(include_str!("../../../../tests/data/charts/card.md"));
    for said in ["hit: hard 4 to 7 and soft 12.", "stand: hard 18 to 21 and soft 21.", "`D`", "`N`", "`Y/N`"]
    {
        assert!(notes.contains(said), "{said} in {notes}");
    }
}

#[test]
fn a_text_file_lined_up_by_eye_is_read() {
    let notes = notes_of(include_str!("../../../../tests/data/charts/aligned.txt"));
    assert!(notes.contains("played as the total: pair 5 and pair 10."), "{notes}");
    assert!(notes.contains("passed over"), "{notes}");
}

#[test]
fn hands_are_read_in_their_rarer_spellings() {
    let spellings = [
        ("soft 18,", "18 (A,7)|A7 (8 or 18)|7,A|A+7|Ace-Seven|18 (soft)|**A7**|soft_18|1,7|soft 18 (A,7)"),
        ("pair 8,", "8s|8's|Eights|pair of 8s|8/8|8,8 (16)|8-Aug|08:08:00|8.8|split 8|=\"8-8\"|P88"),
        ("pair A,", "Aces|A|PAA|A,A (12)|1111|1-1|11|sA|A1"),
        ("pair 10,", "K,K|T-T|Tens|JQ|1010|10-Oct"),
        ("hard 16,", "16.0|16H|Hard total 16|'16|16 hard"),
    ];
    for (label, others) in spellings {
        for other in others.split('|') {
            notes_of(&edited(&[(label, &format!("{other},"))]));
        }
    }
}

#[test]
fn ranges_are_read_for_every_kind() {
    let cases: [(&[&str], &str, &str); 4] = [
        (&["hard 4", "hard 5", "hard 6", "hard 7"], "hard 8,", "≤8|<9|8-|8 and under|4 to 8|up to 8|8 - 4"),
        (&["hard 19", "hard 20", "hard 21"], "hard 18,", ">17|>=18|18 or more|over 17|18 and over"),
        (&["soft 14"], "soft 13,", "A2-A3|A,2-3|A,2 / A,3|S13-14|soft 13,14|A,2-A,3 (13-14)"),
        (&["pair 3"], "pair 2,", "2,2-3,3|22/33|pair 2-3|2,2 3,3"),
    ];
    for (dropped, label, ranges) in cases {
        for range in ranges.split('|') {
            assert_eq!(notes_of(&without(dropped).replace(label, &format!("{range},"))), "", "{range}");
        }
    }
}

#[test]
fn the_letter_s_is_settled_from_the_whole_file() {
    notes_of(&edited(&[("hard ", "n"), ("soft ", "a"), ("pair ", "s")]));
    notes_of(&edited(&[("pair 10", "pair,sT")]));
    assert!(notes_of(&edited(&[("soft ", "s"), ("pair ", "s")])).contains("`s2` is taken as pair 2"));
}

#[test]
fn eleven_is_settled_by_which_row_splits() {
    assert!(notes_of(&edited(&[("hard ", ""), ("pair A", "11")])).contains("`11` is taken as pair A"));
}

#[test]
fn two_aces_among_the_soft_hands_are_soft_12() {
    notes_of(&edited(&[("soft 12", "A,A"), ("pair A", "A,A")]));
    notes_of(&edited(&[("soft 12", "Soft\nAA")]));
}

#[test]
fn bare_sections_with_no_headings_are_told_apart() {
    let text =
        edited(&[("soft 12", "\n12"), ("pair A", "\n11"), ("hard ", ""), ("soft ", ""), ("pair ", "")]);
    assert!(notes_of(&text).contains("chart.csv:21 is taken as the soft totals"));
}

#[test]
fn a_kind_written_once_holds_for_the_rows_beside_it() {
    let firsts = [("hard 4,", "Hard,4,"), ("soft 12", "Soft,12"), ("pair A", "Pairs,A"), ("hand", ",")];
    notes_of(&edited(&[&firsts[..], &[("hard ", ","), ("soft ", ","), ("pair ", ",")]].concat()));
}

#[test]
fn a_legend_gives_digits_and_other_letters_their_meaning() {
    let digits = edited(&[(",S", ",0"), (",H", ",1"), (",Dh", ",2"), ("hard ", ""), ("pair 8", "8,8")]);
    for legend in [
        "# 0 = stand, 1 = hit, 2 = double",
        "Key: 0=Stand 1=Hit 2=Double if allowed, otherwise hit",
        "0,stand\n1,hit\n2,double",
        "stand = 0; hit = 1; double = 2",
        "0 - stand\n1 - hit\n2 - double",
    ] {
        assert!(notes_of(&format!("{legend}\n{digits}")).contains("`1` is \"hit\""), "{legend}");
        notes_of(&format!("{digits}{legend}"));
    }
    notes_of(
        &(edited(&[(",S", ",X"), (",Ph", ",Q"), (",P", ",S")])
            + "X: stand, S: split, Q: split if DAS, else hit"),
    );
}

#[test]
fn extra_columns_and_remarks_are_passed_over() {
    let numbered: String = CLEAN.lines().skip(1).zip(0..).map(|(line, n)| format!("{n},{line}\n")).collect();
    notes_of(&format!(",hand,2,3,4,5,6,7,8,9,10,A\n{numbered}").replace("hard ", ""));
    notes_of(&edited(&[("10,A\n", "10,A,notes\n"), ("\nhard 17", ",the worst hand\nhard 17")]));
    notes_of(&edited(&[("\nhard 17", " # see below; 9, 10, A\nhard 17"), ("hand", "# hand")]));
    notes_of(&edited(&[("\n", ",,,\n"), ("hand", "\"Player\nDealer\"")]));
    notes_of(&CLEAN.lines().map(|line| format!("\"{line}\"\n")).collect::<String>());
}

#[test]
fn a_list_may_order_its_columns_and_flag_the_kind() {
    let mut text = String::from("dealer_card,player_total,is_soft,is_pair,ev,action\n");
    for line in CLEAN.lines().skip(1) {
        let cells: Vec<&str> = line.split([' ', ',']).collect();
        for (up, play) in (2..).zip(&cells[2..]) {
            text += &format!("{up},{},{},{},0.5,{play}\n", cells[1], cells[0] == "soft", cells[0] == "pair");
        }
    }
    assert_eq!(notes_of(&text), "");
}

#[test]
fn a_surrender_table_may_be_brief_or_repeat_other_plays() {
    let plain = edited(&[("Rh", "H"), ("Rs", "S"), ("Rp", "P")]);
    let brief = "Surrender,9,10,A\n15,,R,R\n16,R,R,R\n17,,,R\n8,8,,,R\n";
    notes_of(&format!("{plain}{brief}"));
    notes_of(&format!("{brief}\n{plain}"));
    notes_of(&format!(
        "{plain}Table 4: Surrender\n{}",
        brief.replace("Surrender", "").replace("15", "14,,,\n15").replace('R', "Y")
    ));
    notes_of(&format!("{plain}\n{}", brief.replace("Surrender", "")));
    notes_of(&format!("{plain}Late surrender\n,9,10,A\n15,H,R,R\n16,R,R,R\n17,S,S,R\n88,P,P,R\n"));
    let list = "Surrender\nhand,up,play\n15,T,R\n15,A,R\n16,9,R\n16,T,R\n16,A,R\n17,A,R\n8,8,9,\n8,8,A,R";
    notes_of(&format!("{plain}{list}"));
}

#[test]
fn a_chart_may_be_kept_in_a_folder_or_a_list_of_files() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["hard", "soft", "pair"].map(|kind| {
        let rows = CLEAN.lines().filter_map(|line| line.strip_prefix(kind)).collect::<Vec<_>>().join("\n");
        let path = folder.path().join(format!("my_{kind}_chart.csv"));
        std::fs::write(&path, rows).unwrap();
        Location::Disk(path)
    });
    std::fs::write(folder.path().join("README.md"), "My charts, for 6 decks").unwrap();
    assert_eq!(read_all(&files).unwrap().chart.to_string(), CLEAN);
    assert_eq!(read(&Location::Disk(folder.path().into())).unwrap().chart.to_string(), CLEAN);
    assert_eq!(parse(Source::typed("inline", CLEAN)).unwrap().chart.to_string(), CLEAN);
}

#[test]
fn prose_that_looks_like_rows_or_a_legend_changes_nothing() {
    let chart = edited(&[("pair A", "A,A"), ("pair 8", "8,8"), ("soft 18", "A,7")]);
    for prose in [
        "5's: double",
        "A,A: split",
        "8,8: split",
        "16 v 10: surrender",
        "H17 surrender",
        "Key: H hit S stand D double P split R surrender",
        "Key: H = hit S = stand D = double P = split R = surrender",
        "You may hit or stand and then double or split but never hit after you double or surrender after a split",
        "The up cards are 2, 3, 4, 5, 6, 7, 8, 9, 10 and A.",
        "Surrender 16 against 9, 10, A",
        "Blackjack,,,,,,,,,,",
        "Double: 9-11; split: 4 hands; surrender: late",
    ] {
        notes_of(&format!("{prose}\n{chart}\n{prose}"));
    }
}

#[test]
fn the_sample_files_give_the_chart_cell_for_cell() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/charts");
    for name in [
        "legend-hyphen-one-key.csv",
        "legend-hyphen-full.csv",
        "soft-two-totals-hyphen.csv",
        "long-two-hand-columns-NA.csv",
        "nested.json",
    ] {
        let chart = read(&Location::Disk(folder.join(name))).unwrap().chart;
        assert_eq!(chart.to_string(), include_str!("../../../../strategies/chart-s17.csv"), "{name}");
    }
}

#[test]
fn a_key_of_two_letters_never_redefines_its_second() {
    for key in
        ["D-S", "D–S", "D/S", "D / S", "D - S", "D S", "D_S", "D.S", "D(S)", "D\\S", "D or S", "D+S", "X-S"]
    {
        for sign in [":", " =", " -", ","] {
            let legend = format!("{key}{sign} double else stand\nR-H{sign} surrender else hit");
            notes_of(&format!("{}\n{legend}", edited(&[("Ds", key)])));
        }
    }
    notes_of(&format!("{CLEAN}Key: S = stand, D-S = double, else stand; R-P = surrender, else split"));
    notes_of(&(edited(&[("pair A", "A-A"), ("pair 10", "T/T")]) + "\nA-A: split\nT/T: stand"));
}

#[test]
fn a_soft_hand_may_be_named_by_both_its_totals() {
    for form in ["L-H", "L/H", "H/L", "L or H", "soft L-H", "L–H", "\"L,H\""] {
        let named = |text: String, high: u8| {
            let label = form.replace('L', &(high - 10).to_string()).replace('H', &high.to_string());
            text.replace(&format!("soft {high},"), &format!("{label},"))
        };
        notes_of(&(12..=21).fold(CLEAN.to_owned(), named));
        notes_of(&named(CLEAN.to_owned(), 18));
    }
    notes_of(&edited(&[("soft 18", "A,7 (8-18)")]));
}

#[test]
fn totals_ten_apart_are_a_range_where_no_other_row_lies_within_it() {
    let rows =
        |hands: [&str; 2]| format!("{},H,H,H,H,H,H,H,H,H,H\n{},S,S,S,S,S,S,S,S,S,S\n", hands[0], hands[1]);
    let text = without(&["hard", "soft"]) + &rows(["4-14", "15+"]) + &rows(["soft 13-17", "soft 18+"]);
    assert!(read_text(&text).unwrap().chart.to_string().contains("hard 10,H,H,H,H,H,H,H,H,H,H"));
}

#[test]
fn whole_dates_are_read_as_the_hands_that_were_typed() {
    for date in
        ["2026-08-08", "08/08/2026", "8.8.2016", "8 Aug 2026", "2026-08-08T00:00", "2026-08-08 00:00:00"]
    {
        notes_of(&edited(&[("pair 8", date), ("pair A", "01/01/2016")]));
    }
    let stiff =
        |label: &str| without(&["hard 13", "hard 14", "hard 15", "hard 16"]).replace("hard 12", label);
    for date in ["Dec-16", "01/12/2016", "12/1/2016", "2016-12-01", "16.12.2026"] {
        assert_eq!(
            read_text(&stiff(date)).unwrap().chart,
            read_text(&stiff("12-16")).unwrap().chart,
            "{date}"
        );
    }
}
