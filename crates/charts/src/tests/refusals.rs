use super::{CLEAN, edited, read_text, without};

#[track_caller]
pub fn assert_refused(text: &str, parts: &[&str]) {
    let message = read_text(text).map(|read| read.notes).expect_err(text).to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} in\n{message}");
}

#[test]
fn a_missing_row_that_matters_is_named() {
    for row in ["hard 8", "hard 12", "hard 17", "soft 13", "soft 18", "soft 19", "pair A", "pair 8"] {
        assert_refused(&without(&[row]), &["chart.csv", &format!("no row for {row}\n")]);
    }
    assert_refused(&without(&["soft"]), &["no row for soft 13 to 18"]);
    assert_refused("", &["chart.csv holds no strategy chart"]);
}

#[test]
fn a_row_with_too_few_or_too_many_cells_is_refused() {
    assert_refused(&edited(&[("hard 20,S,", "hard 20,")]), &["9 cells for 10 up cards", "chart.csv:18:"]);
    assert_refused(
        &edited(&[("hard 20,S,", "hard 20,S,S,")]),
        &["11 cells for 10 up cards", "chart.csv:18:"],
    );
    assert_refused(
        &edited(&[("hard 20,S,", "hard 20,,")]),
        &["hard 20 has no play against 2", "chart.csv:18:"],
    );
    assert_refused(&(without(&["hard 20"]) + "hard 20,S"), &["chart.csv:39:"]);
    assert_refused(&edited(&[("\nhard 6", ",,A7,S,S,S,S,S,S,S,S,S,S\nhard 6")]), &["one below another"]);
}

#[test]
fn a_missing_or_mistyped_column_is_refused() {
    let short: Vec<&str> = CLEAN.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    assert_refused(&short.join("\n"), &["hard 4 has no play against A"]);
    assert_refused(&edited(&[(",6,7,", ",b,7,")]), &["`b` in the header is not an up card", "chart.csv:1:"]);
    assert_refused(&edited(&[(",6,7,", ",7,7,")]), &["`7` in the header comes twice"]);
}

#[test]
fn rows_that_disagree_are_both_named() {
    let again = "17+,S,S,S,S,S,S,S,S,S,S";
    assert_refused(
        &format!("{CLEAN}{again}"),
        &["hard 17 against A is `S` here but `Rs` at chart.csv:15", ":40:"],
    );
    assert_refused(&edited(&[("soft ", "")]), &["two rows disagree"]);
    assert_refused(&format!("{CLEAN}Surrender,10,A\n16,Y,N"), &["hard 16 against A is `N` here"]);
    assert_refused(&format!("{CLEAN}Surrender,10,A\n16,Rs,Rh"), &["hard 16 against 10 is `Rs` here"]);
    assert_refused(&format!("{CLEAN}hand,9,10,J,A\n14,H,H,S,H"), &["the columns for tens disagree"]);
}

#[test]
fn labels_that_nothing_settles_are_refused() {
    let beside = edited(&[("soft ", "s")]) + "s8,S,Ds,Ds,Ds,Ds,S,S,H,H,H";
    assert_refused(&beside, &["`s8` is ambiguous", "chart.csv:40:"]);
    assert_refused(&without(&["pair A"]).replace("hard ", ""), &["`11` is ambiguous", "chart.csv:9:"]);
    assert_refused(&edited(&[("pair 8", "pair 16")]), &["names no card"]);
}

#[test]
fn an_unknown_hand_is_never_passed_over() {
    for hand in ["hrad 19", "10,9", "A,7 (19)", "19 (3 cards)", "hard A7", "190"] {
        assert_refused(&edited(&[("hard 19", hand)]), &[&format!("unknown hand `{hand}`"), "chart.csv:17:"]);
    }
    assert_refused(&edited(&[("hard 19", "")]), &["does not say which hand"]);
}

#[test]
fn an_unknown_play_is_never_guessed() {
    for play in ["X", "S*", "H/S", "S/P", "Ps"] {
        assert_refused(
            &edited(&[("hard 19,S", &format!("hard 19,{play}"))]),
            &["unknown play", "chart.csv:17:9"],
        );
    }
    assert_refused(&edited(&[("hard 16,S", "hard 16,P")]), &["`P` is for a pair, and this row is hard 16"]);
    assert_refused(&edited(&[(",H", ",1"), (",S", ",0")]), &["no legend", "chart.csv:2:"]);
    assert_refused(&format!("{CLEAN}S = stand\nS = split"), &["gives `S` two meanings"]);
}

#[test]
fn standing_on_aces_is_remarked_on_where_s_may_mean_split() {
    let read = read_text(&edited(&[("Ph", "S"), ("Rp", "S"), ("P", "S")])).unwrap();
    assert!(read.notes[0].contains("if `S` means split"));
}

#[test]
fn index_plays_are_sent_to_deviations_and_never_made_unconditional() {
    assert_refused(
        include_str!("../../../../tests/data/charts/refused/index-cell.csv"),
        &["`3+`", "deviations"],
    );
    let list = include_str!("../../../../tests/data/charts/refused/index-list.csv");
    for text in [
        list.to_owned(),
        list.replace(',', " "),
        format!("{CLEAN}\n{list}"),
        format!("{CLEAN}\n{}", list.replace("true count", "Index")),
        format!("{CLEAN}\nAt a true count of +3\nhard 12,S,S,S,S,S,H,H,H,H,H"),
        "hand,dealer,TC\n16,10,0".to_owned(),
        "16 v 10: stand >= 0".to_owned(),
    ] {
        assert_refused(&text, &["`count.deviations`"]);
    }
    for index in ["S4+", "+3", "-1", "−1", "0", ">=2", "S (0)", "H<0", "1.5+"] {
        let text = edited(&[("hard 19,S", &format!("hard 19,{index}"))]);
        assert_refused(&text, &["count index", "`count.deviations`", "chart.csv:17:9"]);
    }
}

#[test]
fn an_array_of_digits_lacks_labels_and_a_legend() {
    let digits = include_str!("../../../../tests/data/charts/refused/digits-no-labels.txt");
    for text in [digits.to_owned(), digits.replace(' ', ","), format!("2 3 4 5 6 7 8 9 10 A\n{digits}")] {
        assert_refused(&text, &["no labels", "no legend"]);
    }
    assert_refused(
        &format!("0 = hit, 1 = stand\n{digits}"),
        &["no labels to say which hands", "chart.csv:2:"],
    );
}

#[test]
fn one_table_alone_names_the_kinds_that_it_lacks() {
    assert_refused(
        include_str!("../../../../tests/data/charts/refused/soft-alone.csv"),
        &["no hard or pair rows"],
    );
    assert_refused(&without(&["soft", "pair"]).replace("hard ", ""), &["no soft or pair rows"]);
    assert_refused(&without(&["soft", "hard"]).replace("pair ", ""), &["no hard or soft rows"]);
}

#[test]
fn a_remark_cannot_take_the_only_letter_for_stand() {
    assert_refused(
        &format!("{CLEAN}Note on S: double check it"),
        &["`S` is \"double\"", "no cell says to stand"],
    );
}
