//! What is said on stderr.

use crate::sandbox::Sandbox;

fn stderr(sandbox: &Sandbox, code: i32, line: &str) -> String {
    // Forced colour stands for a terminal: nothing strips escape sequences on their way out.
    let output = sandbox.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_command_passes_on_its_configs_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.toml", "");
    for line in [
        "run --rounds 10",
        "bench --rounds 10",
        "replay --shoe 0",
        "solve",
        "hand --cards A7 --up 9",
        "optimize ramp --rounds 1000",
        "chart chart-s17 --config",
    ] {
        assert!(stderr(&sandbox, 0, &format!("{line} empty.toml")).contains("sets nothing"), "{line}");
    }
}

#[test]
fn an_option_that_changes_nothing_draws_a_warning() {
    let sandbox = Sandbox::new();
    for (line, key) in [
        ("hand --cards A7 --up 9 --rounds 5", "rounds"),
        ("hand --cards A7 --up 9 --set strategy.bet.spots=2", "strategy.bet.spots"),
        ("chart chart-s17 --seed 5", "seed"),
        ("solve --set Bankroll.Start=5", "bankroll.start"),
        ("solve --over rules.penetration=0.5,0.6", "rules.penetration"),
        ("replay --cards 'T 9 T 9' --seed 2", "seed"),
        ("poker --seed 2", "seed"),
        ("patterns starters --seed 2", "seed"),
    ] {
        assert!(stderr(&sandbox, 0, line).contains(&format!("`{key}` has no effect")), "{line}");
    }
    for line in [
        "hand --cards A7 --up 9 --set rules.decks=2",
        "replay --shoe 0 --seed 2",
        "poker --sample 9 --seed 2",
    ] {
        assert_eq!(stderr(&sandbox, 0, line), "", "{line}");
    }
}

#[test]
fn no_message_carries_an_escape_sequence() {
    let (sandbox, name) = (Sandbox::new(), "a\u{1b}]0;b\u{7}\u{9b}2J");
    sandbox.write(&format!("{name}.toml"), "");
    for (code, line) in [
        (0, format!("run '{name}.toml' --rounds 10 --format csv --out '{name}'")),
        (2, format!("run '{name}.missing'")),
        (2, format!("run --kernel '{name}'")),
        (2, format!("run --set '{name}={name}'")),
        (2, format!("report '{name}.toml'")),
    ] {
        let said = stderr(&sandbox, code, &line);
        assert!(said.contains("2J") && !said.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{line}: {said:?}");
    }
}

#[test]
fn far_more_threads_than_cores_are_cut_down() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let timing = Sandbox::new().json("run --rounds 100k --threads 1024")["timing"].take();
    assert_eq!(timing["threads"], (4 * cores).clamp(64, 1024));
}
