//! `cutcard chart`.

use crate::sandbox::{Sandbox, number};
use crate::solve::assert_near;

const USUAL: &str = include_str!("../../strategies/chart-s17.csv");

#[test]
fn the_usual_chart_has_no_mistakes_in_its_own_game_and_some_in_another() {
    let sandbox = Sandbox::new();
    assert!(sandbox.text("chart chart-s17").contains("no mistakes"));
    let checked = sandbox.json("chart chart-s17 --set rules.dealer_hits_soft_17=true");
    let mistakes = checked["mistakes"].as_array().unwrap();
    assert!(
        mistakes.iter().any(|cell| cell["hand"] == "hard 11" && cell["up"] == "A" && cell["best"] == "Dh")
    );
}

#[test]
fn mistakes_come_dearest_first_and_cost_what_solve_says() {
    let sandbox = Sandbox::new();
    let slips = [("hard 20,S,", "hard 20,H,"), ("pair 9,P,P,", "pair 9,P,S,")];
    sandbox
        .write("both.csv", slips.iter().fold(USUAL.to_owned(), |chart, (from, to)| chart.replace(from, to)));
    let checked = sandbox.json("chart both.csv");
    assert_eq!(checked["mistakes"].as_array().unwrap().len(), 2);
    for (index, (from, to)) in slips.into_iter().enumerate() {
        sandbox.write("one.csv", USUAL.replace(from, to));
        let ev = number(&sandbox.json("solve --strategy one.csv")["results"][0]["ev"]);
        assert_near(&checked["mistakes"][index]["cost"], number(&checked["best_ev"]) - ev);
    }
}

#[test]
fn the_clean_form_is_saved_but_not_over_the_chart_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", USUAL.replace('\n', "\r\n"));
    sandbox.text("chart mine.csv --save clean.csv");
    assert_eq!(sandbox.read("clean.csv"), USUAL);
    sandbox.refuses("chart mine.csv --save ./mine.csv", &["overwrite", "--force"]);
    sandbox.refuses("chart missing.csv", &["no such file", "missing.csv"]);
}
