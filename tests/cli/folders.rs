//! Saved reports, and `cutcard report`.

use std::process::Stdio;

use crate::sandbox::Sandbox;

#[test]
fn only_text_output_saves_a_report_unasked() {
    let sandbox = Sandbox::new();
    sandbox.text("run --rounds 100 --no-report");
    sandbox.text("run --rounds 100 --format csv");
    assert!(!sandbox.path("reports").exists());
    let printed = sandbox.text("run --rounds 100 --set 'name=../my game'");
    let folder = printed.rsplit("Saved in ").next().unwrap().trim();
    assert!(folder.starts_with("reports/my-game-"), "{folder}");
    sandbox.text("run --rounds 100 --set 'name=../my game' --format json --out again");
    sandbox.assert_same_report(folder, "again");
}

#[test]
fn another_experiments_folder_is_overwritten_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.text("run --rounds 100 --out mine");
    sandbox.text("run --rounds 100 --out mine");
    for other in ["run --rounds 200", "run --rounds 100 --shard 1/2", "replay --shoe 0 --rounds 100"] {
        sandbox.refuses(&format!("{other} --out mine"), &["different experiment", "--force"]);
    }
    assert_eq!(sandbox.read_json("mine/result.json")["config"]["rounds"], 100);
    sandbox.text("run --rounds 200 --out mine --force");
    assert_eq!(sandbox.read_json("mine/result.json")["config"]["rounds"], 200);
}

#[test]
fn an_unwritable_folder_is_found_before_an_endless_run() {
    let sandbox = Sandbox::new();
    sandbox.write("reports", "a file");
    for line in ["run --rounds 1e15", "run --rounds 1e15 --out reports/mine"] {
        assert_eq!(sandbox.start(line).exit_code(), Some(1));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for line in ["run --rounds 100 --out mine", "completions bash", "init"] {
        let closed = std::io::pipe().unwrap().1;
        let output = sandbox.command(line).stdout(closed).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    assert!(sandbox.path("mine/report.html").exists());
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.toml",
        "name = '<script>a</script>'\nrounds = 100\n\
         strategies = [{ name = '=1+1', policy = 'basic' }, { name = \"<img src=x>\\u001b[2J\", policy = 'mimic-dealer' }]",
    );
    assert!(!sandbox.text("run c.toml --out mine").contains('\u{1b}'));
    let page = sandbox.read("mine/report.html");
    assert!(page.contains("&lt;script&gt;a") && !page.contains("<script>a") && !page.contains("<img"));
    assert!(sandbox.read("mine/results.csv").contains("\n'=1+1,"));
}

#[test]
fn report_renders_every_kind_of_result_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("deck.toml", "deck = 40\nhand = 5\ngroups.starter = 9\nconditions.good = 'starter >= 1'");
    let commands = [
        "run counter --rounds 3000 --set bankroll.trips=10",
        "compare head-to-head --rounds 1000 --shard 1/2",
        "sweep article --rounds 500 --over rules.decks=1,infinite",
        "reproduce --rounds 500",
        "replay --shoe 3",
        "bench --rounds 100",
        "solve --set rules.decks=infinite",
        "hand --cards 'A 7' --up 9",
        "chart chart-h17 --set rules.decks=infinite",
        "poker --cards 5",
        "patterns deck.toml",
    ];
    for (number, line) in commands.into_iter().enumerate() {
        sandbox.text(&format!("{line} --out first-{number}"));
        sandbox.text(&format!("report first-{number} --out again-{number}"));
        sandbox.assert_same_report(&format!("first-{number}"), &format!("again-{number}"));
    }
}

#[test]
fn report_rebuilds_a_folder_from_a_result_that_a_windows_shell_captured() {
    let sandbox = Sandbox::new();
    let printed = format!("\u{feff}{}", sandbox.text("run --rounds 100 --format json --out first"));
    sandbox.write("again/result.json", printed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.text("report again");
    for file in ["results.csv", "report.md", "report.html"] {
        assert!(sandbox.read(&format!("again/{file}")) == sandbox.read(&format!("first/{file}")), "{file}");
    }
}
