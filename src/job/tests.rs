use std::time::Instant;

use super::*;
use cutcard_blackjack::Config;
use cutcard_input::{Axis, Node, Source};

const PATIENCE: Duration = Duration::from_millis(5);

fn config(text: &str) -> ConfigRequest {
    let config = Config::from_node(Node::from_toml(Source::typed("config", text)).unwrap(), "test");
    ConfigRequest { base: Base::Given(Box::new(config)), ..ConfigRequest::default() }
}

/// Waits for the end, and shows `watch` each notice and each pause.
fn wait<T>(mut running: Running<T>, mut watch: impl FnMut(&Control, Option<Notice>)) -> Result<T> {
    let start = Instant::now();
    loop {
        assert!(start.elapsed() < Duration::from_secs(120), "the job does not end");
        match running.next_event(PATIENCE) {
            Some(Event::Done(done)) => return done,
            Some(Event::Notice(notice)) => watch(running.control(), Some(notice)),
            None => watch(running.control(), None),
        }
    }
}

#[test]
fn a_simulation_sends_snapshots_and_keeps_its_result_when_cancelled() {
    let job = Job { snapshots_every: Some(Duration::ZERO), ..Job::default() };
    let mut rounds = Vec::new();
    let running = job.start(Simulate { config: config("rounds = 1e15"), ..Simulate::default() }).unwrap();
    let finished = wait(running, |control, notice| {
        if let Some(Notice::Snapshot(Answer::Run(results))) = notice {
            rounds.push(results.results[0].rounds);
            assert_eq!(control.progress().planned, 1_000_000_000_000_000);
        }
        if rounds.len() == 2 {
            control.cancel();
        }
    });
    let Finished { answer: Answer::Run(results), status, .. } = finished.unwrap() else {
        panic!("not a run")
    };
    assert!(
        0 < rounds[0] && rounds[0] < rounds[1] && rounds[1] <= results.results[0].rounds && !results.complete
    );
    assert_eq!(status.unwrap_err().kind(), ErrorKind::Interrupted);
}

fn assert_stops_once_under_way(request: impl Request) {
    let cancel = |control: &Control, _| {
        if control.progress().done > 0 {
            control.cancel();
        }
    };
    let error = wait(Job::default().start(request).unwrap(), cancel).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn exact_solvers_samples_and_optimisers_report_progress_and_can_be_cancelled() {
    let many = || Node::from_option("test", "test", "1e10");
    let over = ["rules.decks=1:32:1", "rules.blackjack_pays=1:2:0.01"]
        .map(|axis| Axis::from_option("over", axis).unwrap());
    assert_stops_once_under_way(Solve {
        config: ConfigRequest { over: over.into(), ..config("") },
        ..Solve::default()
    });
    assert_stops_once_under_way(Poker(cutcard_poker::Request { sample: Some(many()), ..Default::default() }));
    assert_stops_once_under_way(Verify { rounds: many(), seed: many(), kernel: Default::default() });
    let shared = Optimize { config: config("rounds = 1e15"), ..Optimize::default() };
    assert_stops_once_under_way(OptimizeRamp { shared, terms: Default::default() });
}

#[test]
#[cfg(unix)]
fn a_confined_job_reads_nothing_outside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let inside = root.path().join("inside");
    std::fs::create_dir(&inside).unwrap();
    for file in ["outside.toml", "inside/own.toml"] {
        std::fs::write(root.path().join(file), "policy = 'mimic-dealer'").unwrap();
    }
    std::os::unix::fs::symlink(root.path().join("outside.toml"), inside.join("link.toml")).unwrap();
    let play = |strategy: &str| {
        let config = config(&format!("rounds = 10\nstrategies = ['{}/{strategy}']", inside.display()));
        let job = Job { only_within: Some(inside.clone()), ..Job::default() };
        wait(job.start(Simulate { config, ..Simulate::default() }).unwrap(), |_, _| {}).map(drop)
    };
    play("own.toml").unwrap();
    for strategy in ["../outside.toml", "link.toml"] {
        assert!(
            play(strategy).unwrap_err().reason().contains("not a file in the working folder"),
            "{strategy}"
        );
    }
}

#[test]
fn a_rust_caller_reads_the_warnings() {
    let results =
        crate::Experiment::new().rounds(10).set("strategy.bet.progression", "martingale").run().unwrap();
    assert!(
        matches!(results.warnings(), [warning] if warning.contains("[bankroll]")),
        "{:?}",
        results.warnings()
    );
}
