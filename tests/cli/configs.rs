//! Configs: sweeps, the forms that people type, and the resolved config.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, results};

const CHART: &str = include_str!("../../strategies/chart-s17.csv");

fn cells(document: &Value) -> Value {
    results(document).iter().map(|result| json!([result["strategy"], result["parameters"]])).collect()
}

#[test]
fn results_come_by_strategy_and_then_by_cell_with_the_last_axis_fastest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.toml",
        "strategies = ['mimic-dealer', 'stand-on:17']\n[sweep]\n'strategy.total' = [16, 12]",
    );
    let cell = |total: u8, decks: u8| json!(["stand-on", { "strategy.total": total, "rules.decks": decks }]);
    let unswept = |decks: u8| json!(["mimic-dealer", { "rules.decks": decks }]);
    let sweep = sandbox.json("sweep c.toml --rounds 500 --over rules.decks=2:1:-1");
    assert_eq!(
        cells(&sweep),
        json!([unswept(2), unswept(1), cell(16, 2), cell(16, 1), cell(12, 2), cell(12, 1)])
    );
    assert_eq!(sweep["comparisons"].as_array().unwrap().len(), 15);
}

#[test]
fn a_cell_of_a_sweep_is_the_run_of_its_settings() {
    let sandbox = Sandbox::new();
    let sweep = sandbox.json("sweep article --rounds 2000 --over strategy.threshold=0:1:0.1");
    let run = sandbox.json("run article --rounds 2000 --set strategy.threshold=0.3");
    assert_eq!((results(&run).len(), results(&sweep).len()), (1, 11));
    assert_eq!(sweep["results"][3]["parameters"], json!({ "strategy.threshold": 0.3 }));
    assert_eq!(sweep["results"][3]["net"], run["results"][0]["net"]);
    assert!(sweep["comparisons"].as_array().unwrap().iter().all(|pair| pair["a"] == sweep["best"]));
}

#[test]
fn options_replace_what_the_file_says() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "rounds = 50\nsweep.strategies = ['stand-on:12', 'stand-on:13']");
    assert_eq!(cells(&sandbox.json("run c.toml --strategy mimic-dealer")), json!([["mimic-dealer", {}]]));
    assert_eq!(
        cells(&sandbox.json("sweep c.toml --over strategies=stand-on:15")),
        json!([["stand-on:15", {}]])
    );
    let own = sandbox.json("run --rounds 50 --strategy hi-lo --set 'strategy.count.tags={A=-1, 5=1}'");
    assert_eq!(own["config"]["strategies"][0]["count"]["tags"]["5"], 1);
}

#[test]
fn the_resolved_config_reads_back_as_the_same_experiment() {
    let sandbox = Sandbox::new();
    sandbox.write("a/chart.csv", CHART).write("b/chart.csv", CHART.replace("hard 20,S,", "hard 20,H,"));
    for options in [
        "--strategy mimic-dealer --over rules.decks=infinite,1",
        "--strategy a/chart.csv --strategy b/chart.csv",
        "--strategy chart-h17 --over strategy.file=b/chart.csv,a/chart.csv",
        "--strategy basic --strategy basic --strategy '{name=\"basic (2)\", policy=\"basic\"}'",
        "--strategy threshold:0.4 --strategy basic --over strategy.dealer_odds=article,exact",
        "--strategy hi-lo --strategy basic --over strategy.count.system=ko,zen --over strategy.bet.spots=1,2",
        "--strategy hi-lo --over 'strategy.count.deviations=[[\"illustrious-18\"], []]'",
        "--strategy hi-lo --over 'strategy.bet.ramp=[{0=1}, {0=0, 2=2.5}]'",
        "--over strategy.policy=basic,mimic-dealer --over rules.blackjack_pays=3:2,1.2",
        "--over strategy.bet.progression=flat,paroli --over bankroll.goal=110,120 --set bankroll.trips=5",
        "--over seed=9223372036854775807,0 --over rounds=1k,5 --set precision=1%",
    ] {
        let first = sandbox.result(&format!("run --rounds 300 {options}"));
        sandbox.write("elsewhere/again.toml", toml::to_string(&first["config"]).unwrap());
        let again = sandbox.result("run elsewhere/again.toml");
        assert_eq!(again["config"].to_string(), first["config"].to_string(), "{options}");
        assert!(again == first, "{options}");
    }
}

#[test]
fn a_config_means_the_same_however_it_is_typed_and_saved() {
    let clean = "rounds = 2000\nstrategies = ['hi-lo']\n[rules]\npenetration = 0.8\nblackjack_pays = '6:5'\nhole_card = 'none'\n";
    let typed = "Rounds = '2,000'\nstrategies = 'Hi-Lo'\n[Rules]\npenetration = '80%'\nblackjack-pays = '6/5'\nhole_card = 'None'\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let sandbox = Sandbox::new();
    let meant = sandbox.write("c.toml", clean).result("run c.toml");
    for bytes in [
        typed.as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert!(
            sandbox.write("c.toml", &bytes).result("run c.toml") == meant,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_chart_may_be_kept_in_several_files_beside_its_strategy() {
    let sandbox = Sandbox::new();
    for part in ["hard", "soft", "pair"] {
        let rows = CHART.lines().filter(|line| line.starts_with(part) || line.starts_with("hand"));
        sandbox.write(&format!("mine/{part}.csv"), rows.collect::<Vec<_>>().join("\n"));
    }
    sandbox.write("mine/all.toml", "policy = 'chart'\nfile = ['hard.csv', 'soft.csv', 'pair.csv']");
    let pair =
        &sandbox.json("compare --rounds 100 --strategy mine/all.toml --strategy chart-s17")["comparisons"][0];
    assert_eq!(json!([pair["identical"], pair["p"], pair["difference"]]), json!([true, 1.0, 0.0]));
}

#[test]
fn init_writes_examples_that_run_as_the_shipped_ones_do_and_keeps_changed_ones() {
    let sandbox = Sandbox::new();
    sandbox.text("init mine");
    for name in ["article", "head-to-head", "threshold-sweep", "systems"] {
        let [own, shipped] = [&format!("mine/configs/{name}.toml"), name]
            .map(|config| sandbox.result(&format!("run {config} --rounds 200")));
        assert!(own == shipped, "{name}");
    }
    sandbox.write("mine/configs/article.toml", "# mine");
    assert!(sandbox.text("init mine").contains("Kept"));
    assert_eq!(sandbox.read("mine/configs/article.toml"), "# mine");
    sandbox.text("init mine --force");
    assert!(sandbox.read("mine/configs/article.toml").contains("[rules]"));
}

#[test]
fn a_random_seed_is_printed_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    for command in ["run --rounds 500", "poker --sample 500", "patterns starters --sample 500"] {
        let output = sandbox.exits(0, &format!("{command} --seed random --quiet --format csv"));
        let seed = String::from_utf8(output.stderr).unwrap().replace("seed:", "");
        assert_eq!(sandbox.text(&format!("{command} --format csv --seed {seed}")).as_bytes(), output.stdout);
    }
}

#[test]
fn a_chart_that_is_set_keeps_the_spelling_of_its_name() {
    let strategy = "--strategy '{ policy = \"chart\", file = \"My-Own\" }'";
    let run = Sandbox::new().json(&format!("run --rounds 50 {strategy} --set 'charts.My-Own={CHART}'"));
    assert!(run["config"]["charts"]["My-Own"].is_string());
}

#[test]
fn completions_name_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = Sandbox::new().text(&format!("completions {shell}"));
        assert!(script.contains("reproduce") && script.contains("resume"), "{shell}");
    }
}
