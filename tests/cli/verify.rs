//! `cutcard verify`. That it catches a bias is tested beside it, where one can be planted.

use crate::sandbox::{Sandbox, number};

#[test]
fn a_sound_build_passes_every_kind_of_check_at_the_stated_rate() {
    let result = Sandbox::new().json("verify --rounds 100k --seed 3");
    let checks = result["checks"].as_array().unwrap();
    assert_eq!((&result["passed"], number(&result["false_alarm_rate"])), (&true.into(), 0.001));
    assert!(number(&result["threshold"]) * checks.len() as f64 <= 0.001);
    for group in ["poker", "patterns", "dealer", "policy", "error-bars", "deal"] {
        assert!(checks.iter().any(|check| check["group"] == group), "{group}");
    }
}

#[test]
fn a_size_too_small_to_test_is_raised_and_threads_and_kernel_change_nothing() {
    let sandbox = Sandbox::new();
    let raised = sandbox.exits(0, "verify --rounds 10 --threads 1");
    assert!(String::from_utf8_lossy(&raised.stderr).contains("using 100,000 rounds"));
    let text = sandbox.text("verify --rounds 100k --threads 3 --kernel portable");
    assert_eq!(text.as_bytes(), raised.stdout);
    assert!(text.contains("checks passed") && text.contains("false-alarm rate is 0.1%"), "{text}");
}

#[test]
fn bad_options_are_refused() {
    Sandbox::new().refuses("verify --rounds 0", &["--rounds", "from 1"]);
    Sandbox::new().refuses("verify --rounds 1e15", &["10^10"]);
    Sandbox::new().refuses("verify --seed -1", &["--seed", "random"]);
}
