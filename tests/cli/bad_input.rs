//! Bad configs and options: exit 2, with the place and the cause, before any work.

use crate::sandbox::Sandbox;

#[test]
fn a_bad_config_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    let strategy = |keys: &str| format!("strategies = [{{ policy = 'basic', {keys} }}]");
    for (line, cause) in [
        ("rules.dekcs = 2", "did you mean `decks`"),
        ("decks = 2", "[rules]"),
        ("rules.rounds = 5", "above the first table"),
        ("policy = 'basic'", "--strategy"),
        ("rules = { decks = 1, Decks = 2 }", "`Decks`"),
        ("```toml", "Markdown"),
        ("rules.decks = 33", "1 to 32"),
        ("rules.penetration = 75", "\"75%\""),
        ("rules.penetration = 0,75", "decimal comma"),
        ("rules.surrender = “late”", "curly quotes"),
        ("rules.surrender = 'lat'", "did you mean `late`"),
        ("rules.burn = 300", "no round is dealt"),
        ("rounds = 1e16", "10^15"),
        ("seed = -1", "2^63-1"),
        ("charts = 3", "a table"),
        ("strategies = []", "empty"),
        ("strategies = ['mimic-deeler']", "did you mean `mimic-dealer`"),
        ("strategies = ['gone.toml']", "no such strategy file"),
        ("strategies = [{ policy = 'chart', file = 'gone.csv' }]", "no such chart file"),
        ("strategies = ['threshold:1.5']", "from 0 to 1"),
        ("sweep.'strategy.threshold' = [0.1]", "matches no strategy"),
        ("sweep.decks = [1, 2]", "did you mean `rules.decks`"),
        ("sweep.'rules.decks' = [1, 99]", "1 to 32"),
        ("sweep.'rules.decks' = []", "no values"),
        ("sweep.seed = { from = 1, to = 1e12 }", "100,000"),
        ("bankroll = { start = 100, goal = 50 }", "above the `start`"),
        (&strategy("bet.ramp = { 0 = -1 }"), "a bet of"),
        (&strategy("bet.ramp = { 0 = 1, 2 = 4 }"), "needs a count"),
        (&strategy("count = { system = 'hi-lo', deviations = ['16 v T: stand'] }"), "deviation"),
        (&format!("sweep.'rules{}' = [1]", ".x".repeat(100_000)), "more parts"),
    ] {
        sandbox
            .write("c.toml", format!("# A slip follows.\n{line}\n"))
            .refuses("run c.toml", &["c.toml:2:", cause]);
    }
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn bad_options_and_files_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("short.csv", include_str!("../../strategies/chart-s17.csv").replace("hard 14,", "# "));
    for (line, cause) in [
        ("run artikle", "did you mean `article`"),
        ("run --strategy short.csv", "14"),
        ("run --set rules.decks", "KEY=VALUE"),
        ("run --rounds 0", "from 1"),
        ("run --threads 0", "--threads"),
        ("run --shard 3/2", "I from 1 to N"),
        ("run --shard 1/2 --set precision=0.01", "shards"),
        ("sweep", "nothing to sweep"),
        ("sweep --over seed=1,2 --over seed=3", "twice"),
        ("sweep --over rules.decks=1:8:0", "never lead"),
        ("compare --strategy basic", "two"),
        ("report short.csv", "not JSON"),
    ] {
        sandbox.refuses(line, &[cause]);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_without_being_laid_out() {
    let sandbox = Sandbox::new();
    let strategies = |count: usize| format!("strategies = [{}]\n", "'basic',".repeat(count));
    let axes: String = (0..300).map(|axis| format!("sweep.x{axis} = 1\n")).collect();
    for (config, limit) in [
        (strategies(5000) + "sweep.seed = { from = 1, to = 100_000 }", "100,000 cells"),
        (strategies(100_001), "100,000 cells"),
        (axes, "256 axes"),
        ("#".repeat((16 << 20) + 1), "16 MiB"),
    ] {
        sandbox.write("c.toml", config).refuses("run c.toml", &[limit]);
    }
}
