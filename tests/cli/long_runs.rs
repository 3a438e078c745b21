//! Runs that are stopped, killed, resumed and extended.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::sandbox::{Running, Sandbox, number, results, wait_until};

/// The slowest way to play, so that what it gets through is quickly played again.
const ENDLESS: &str = "run --rounds 1e15 --kernel reference --threads 1 --out cut";

/// A run has taken its folder, and handles signals, once the folder is there.
fn begin(sandbox: &Sandbox, line: &str) -> Running {
    let running = sandbox.start(line);
    wait_until("the run has its folder", || sandbox.path("cut").exists());
    running
}

fn saved_rounds(sandbox: &Sandbox) -> u64 {
    let batches =
        sandbox.read_json("cut/checkpoint.json")["progress"]["groups"][0]["tallies"][0]["batches"].take();
    batches.as_array().unwrap().iter().map(|batch| batch[0].as_u64().unwrap()).sum()
}

fn assert_resumes_to_the_unbroken_run(sandbox: &Sandbox, options: &str) {
    let saved = saved_rounds(sandbox);
    let run = format!("run {options} --rounds {}", saved + saved / 10 + 1000);
    assert_eq!(sandbox.json(&format!("{run} --resume --out cut"))["timing"]["resumed_rounds"], saved);
    sandbox.text(&format!("{run} --out whole"));
    sandbox.assert_same_report("cut", "whole");
}

#[test]
fn a_signal_ends_the_run_with_its_result_so_far() {
    let side_bet = "--strategy hi-lo --set strategy.side_bets.21+3.bet=1";
    for (signal, options) in
        [("INT", ""), ("TERM", "--strategy hi-lo --set bankroll.trips=300"), ("INT", side_bet)]
    {
        let sandbox = Sandbox::new();
        let mut running = begin(&sandbox, &format!("{ENDLESS} {options} --format json"));
        std::thread::sleep(Duration::from_millis(500));
        running.signal(signal);
        assert_eq!(running.exit_code(), Some(130));
        for file in ["stdout", "cut/result.json"] {
            assert_eq!(sandbox.read_json(file)["complete"], false);
        }
        assert_resumes_to_the_unbroken_run(&sandbox, options);
    }
}

#[test]
fn a_signal_does_not_wait_for_a_slow_policy_or_a_long_trip() {
    for options in ["--strategy expected-value:shoe", "--set 'bankroll={start=1e9, rounds=1e9}'"] {
        let sandbox = Sandbox::new();
        let mut running = begin(&sandbox, &format!("{ENDLESS} {options}"));
        std::thread::sleep(Duration::from_millis(400));
        running.signal("INT");
        assert_eq!(running.exit_code(), Some(130));
        assert!(sandbox.read("stdout").contains("stopped"));
    }
}

#[test]
fn a_signal_ends_any_command_with_130_and_a_word() {
    for line in ["optimize ramp --rounds 1e15", "verify --rounds 1e10", "poker --sample 1e10"] {
        let sandbox = Sandbox::new();
        let mut running = begin(&sandbox, &format!("{line} --out cut"));
        running.signal("TERM");
        assert_eq!(running.exit_code(), Some(130), "{line}");
        assert!(sandbox.read("stderr").contains("interrupted"), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_stops_a_run_unless_it_is_under_nohup() {
    let sandbox = Sandbox::new();
    let mut nohup = std::process::Command::new("nohup");
    nohup.current_dir(sandbox.path("")).arg(env!("CARGO_BIN_EXE_cutcard")).args(ENDLESS.split(' '));
    let mut running = sandbox.spawn(nohup);
    wait_until("the run has its folder", || sandbox.path("cut").exists());
    running.signal("HUP");
    std::thread::sleep(Duration::from_secs(1));
    assert!(!sandbox.path("cut/result.json").exists());
    running.signal("TERM");
    assert_eq!(running.exit_code(), Some(130));

    // Tests that are themselves run under nohup pass that on.
    if !std::fs::read_to_string("/proc/self/status").unwrap().lines().any(ignores_hangups) {
        let sandbox = Sandbox::new();
        let mut running = begin(&sandbox, ENDLESS);
        running.signal("HUP");
        assert_eq!((running.exit_code(), sandbox.path("cut/result.json").exists()), (Some(130), true));
    }

    fn ignores_hangups(line: &str) -> bool {
        line.starts_with("SigIgn:") && line.ends_with(['1', '3', '5', '7', '9', 'b', 'd', 'f'])
    }
}

#[test]
fn a_stopped_run_does_not_replace_a_finished_result() {
    let sandbox = Sandbox::new();
    sandbox.text("run --rounds 5000 --out cut");
    let finished = sandbox.read("cut/result.json");
    let mut running = sandbox.start(&format!("{ENDLESS} --resume"));
    wait_until("the run has its folder", || sandbox.path("cut/.cutcard.lock").exists());
    std::thread::sleep(Duration::from_millis(400));
    running.signal("TERM");
    assert_eq!(running.exit_code(), Some(130));
    assert!(
        sandbox.read("cut/result.json") == finished && sandbox.read("stderr").contains("finished result")
    );
    assert_resumes_to_the_unbroken_run(&sandbox, "");
}

#[test]
fn a_looser_precision_is_refused_as_fewer_rounds_are() {
    let sandbox = Sandbox::new();
    sandbox.text("run --set precision=0.003 --out cut");
    sandbox.refuses("run --set precision=0.006 --resume --out cut", &["more rounds", "0.003 or less"]);
    sandbox.text("run --rounds 400k --out plain");
    sandbox.refuses("run --set precision=0.006 --resume --out plain", &["more rounds"]);
}

#[test]
fn a_run_keeps_its_folder_to_itself_and_checkpoints_as_it_goes() {
    let sandbox = Sandbox::new();
    let running = sandbox.start(ENDLESS);
    wait_until("there is a checkpoint", || sandbox.path("cut/checkpoint.json").exists());
    let second = sandbox.exits(1, "run --rounds 100 --out cut --force");
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run"));
    drop(running);
    assert!(saved_rounds(&sandbox) > 0);
    assert_resumes_to_the_unbroken_run(&sandbox, "");
}

#[test]
fn a_run_that_is_killed_at_random_moments_resumes_to_the_same_bytes() {
    let (sandbox, mut random) = (Sandbox::new(), rand_pcg::Pcg64::seed_from_u64(1));
    let run = |stage: u64, folder: &str| {
        format!(
            "run --strategy chart-s17 --set bankroll.trips=20 --rounds {} --out {folder}",
            stage * 100_000
        )
    };
    let started = std::time::Instant::now();
    sandbox.text(&run(1, "cut"));
    let one_stage = started.elapsed();
    for stage in 2..=16 {
        let _killed = sandbox.start(&(run(stage, "cut") + " --resume"));
        std::thread::sleep(one_stage.mul_f64(random.random_range(0.0..1.2)));
    }
    sandbox.text(&(run(16, "cut") + " --resume"));
    sandbox.text(&run(16, "whole"));
    sandbox.assert_same_report("cut", "whole");
}

#[test]
fn a_finished_run_is_extended_in_its_default_folder_too() {
    let sandbox = Sandbox::new();
    let mut played = Value::from(0);
    for length in ["1000", "1001", "300k", "1e9 --set precision=0.003", "1e9 --set precision=0.002"] {
        let mut resumed = sandbox.json(&format!("run --resume --rounds {length}"));
        assert_eq!(
            resumed.as_object_mut().unwrap().shift_remove("timing").unwrap()["resumed_rounds"],
            played
        );
        assert!(resumed == sandbox.result(&format!("run --rounds {length}")), "{length}");
        played = resumed["results"][0]["rounds"].take();
    }
}

#[test]
fn starting_again_by_mistake_does_not_lose_the_checkpoint() {
    let sandbox = Sandbox::new();
    let mut first = begin(&sandbox, ENDLESS);
    wait_until("there is a checkpoint", || sandbox.path("cut/checkpoint.json").exists());
    first.signal("INT");
    assert_eq!(first.exit_code(), Some(130));
    let saved = saved_rounds(&sandbox);
    let mut again = sandbox.start(ENDLESS);
    wait_until("it warns", || sandbox.read("stderr").contains("--resume goes on"));
    again.signal("INT");
    assert_eq!(again.exit_code(), Some(130));
    assert!(saved > 0 && saved_rounds(&sandbox) >= saved);
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.text("run --rounds 5000 --out cut");
    let whole = sandbox.read("cut/checkpoint.json");
    for (checkpoint, options, cause) in [
        (&whole[..], "--rounds 5000 --set rules.decks=2", "`rules.decks` differs"),
        (&whole, "--rounds 5000 --shard 1/2", "a whole run"),
        (&whole, "--rounds 100", "more rounds"),
        (&whole[..whole.len() / 2], "--rounds 5000", "damaged"),
        ("", "--rounds 5000", "damaged"),
        (&whole.replacen("\"ran_dry\":0", "\"ran_dry\":1", 1), "--rounds 5000", "checksum"),
        (&whole.replacen("\"format\":1", "\"format\":2", 1), "--rounds 5000", "format 2"),
    ] {
        sandbox
            .write("cut/checkpoint.json", checkpoint)
            .refuses(&format!("run {options} --resume --out cut"), &[cause]);
        assert!(sandbox.read("cut/checkpoint.json") == checkpoint);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_costs_neither_the_printed_result_nor_what_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.text("run --rounds 5000 --out cut");
    for draft in ["cut/.checkpoint.json.part", "cut/.result.json.part"] {
        std::os::unix::fs::symlink("/dev/full", sandbox.path(draft)).unwrap();
    }
    let failed = sandbox.exits(1, "run --rounds 9000 --resume --out cut");
    assert!(String::from_utf8_lossy(&failed.stdout).contains("is worth"));
    assert_eq!(sandbox.read_json("cut/result.json")["config"]["rounds"], 5000);
    assert_resumes_to_the_unbroken_run(&sandbox, "");
}

#[test]
fn a_run_stops_at_its_precision_whatever_the_threads() {
    let sandbox = Sandbox::new();
    let run = "run --strategy basic --strategy mimic-dealer --rounds 1e12 --set precision=0.004";
    let alone = sandbox.result(&format!("{run} --threads 1"));
    assert!(alone == sandbox.result(&format!("{run} --threads 5")));
    let widest = results(&alone).iter().map(|result| 1.96 * number(&result["ev_se"])).fold(0.0, f64::max);
    assert!((0.003..=0.004).contains(&widest) && alone["complete"] == true, "{widest}");
    assert!(sandbox.text("run --rounds 1000 --set precision=0.004 --no-report").contains("ran out"));
}
