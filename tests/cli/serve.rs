//! `cutcard serve`, as its page's script sees it. tests/page drives the page itself.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::served::Served;

const ENDLESS: &str = "1e14";

fn start() -> (Sandbox, Served) {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox.path(""));
    (sandbox, served)
}

/// The parts of the last answer to a question, which must end well.
fn answer(served: &Served, view: &str, values: Value) -> Value {
    let lines: Vec<Value> = served.ask("tab", view, values).lines().collect();
    assert!(lines.last().unwrap().get("done").is_some(), "{view}: {:?}", lines.last());
    lines[lines.len() - 2]["answer"].clone()
}

fn problem(served: &Served, view: &str, values: Value) -> Value {
    served.ask("tab", view, values).next("problem")
}

fn download(served: &Served) -> Value {
    let mut result: Value = serde_json::from_str(&served.get("/tabs/tab/result.json").text()).unwrap();
    result.as_object_mut().unwrap().shift_remove("timing");
    result
}

/// Writes the files that an answer shows, and gives its command.
fn follow_the_recipe(sandbox: &Sandbox, answer: &Value) -> String {
    let text_of = |block: &str| {
        let code = block.split_once("<code>").unwrap().1.split_once("</code>").unwrap().0;
        code.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    };
    let mut blocks = answer["repeat"].as_str().unwrap().split("<pre ").skip(1);
    let command = text_of(blocks.next().unwrap());
    blocks.for_each(|block| _ = sandbox.write(block.split('"').nth(1).unwrap(), text_of(block)));
    command.strip_prefix("cutcard ").unwrap().to_owned()
}

#[test]
fn each_view_gives_the_figures_of_the_command_that_it_shows() {
    let (_sandbox, served) = &start();
    let chart = include_str!("../../strategies/chart-h17.csv");
    let no_splits = |mut values: Value| {
        values["rules.max_hands"] = "1".into();
        values
    };
    for (view, values) in [
        ("game", no_splits(json!({ "rules.decks": "1", "rules.blackjack_pays": "6:5" }))),
        ("head-to-head", no_splits(json!({ "rounds": "20k", "chart": chart, "thresholds": "true" }))),
        (
            "head-to-head",
            no_splits(json!({ "rounds": "9k", "sweep_key": "rules.decks", "sweep_values": "1, 2" })),
        ),
        ("chart", no_splits(json!({ "chart": chart, "changes": "hard 16 v 10: S" }))),
        ("hand", json!({ "seen": "5 5" })),
        ("counter", json!({ "rounds": "100k" })),
        // These two play nothing, and must still give what playing gives.
        ("counter", json!({ "rounds": "100k", "rules.penetration": "83%", "money.bankroll": "$50,000" })),
        ("counter", json!({ "rounds": "100k", "money.ramp": "0 = 1, 2 = 6" })),
        ("toml", json!({})),
    ] {
        let elsewhere = Sandbox::new();
        let command = follow_the_recipe(&elsewhere, &answer(served, view, values));
        assert_eq!(download(served), elsewhere.result(&command), "{command}");
    }
}

#[test]
fn a_changed_cell_has_its_exact_cost() {
    let (_sandbox, served) = start();
    let lead = answer(&served, "chart", json!({ "changes": "hard 20 v 6: H" }))["lead"].to_string();
    let result = download(&served);
    let loss = result["best_ev"].as_f64().unwrap() - result["ev"].as_f64().unwrap();
    assert!(
        loss > 1e-4 && lead.contains(&format!("hard 20 against 6, costs {:.5}%", 100.0 * loss)),
        "{lead} {loss}"
    );
}

#[test]
fn an_error_is_traced_to_its_field_and_line() {
    let (_sandbox, served) = start();
    for (view, values, field, line) in [
        ("game", json!({ "rules.blackjack_pays": "lots" }), "rules.blackjack_pays", None),
        ("head-to-head", json!({ "strategies": "basic\nbasik" }), "strategies", None),
        ("head-to-head", json!({ "thresholds": "true", "other_thresholds": "7" }), "other_thresholds", None),
        (
            "head-to-head",
            json!({ "sweep_key": "rules.decks", "sweep_values": "1,99" }),
            "sweep_values",
            Some(1),
        ),
        ("head-to-head", json!({ "sweep_key": "decks", "sweep_values": "1" }), "sweep_key", Some(1)),
        ("head-to-head", json!({ "chart": "no chart" }), "chart", None),
        ("chart", json!({ "changes": "hard 16 v 10: S\n\nhard 16 v 9: P" }), "changes", Some(3)),
        ("counter", json!({ "money.ramp": "0 = 1, 2 = lots" }), "money.ramp", None),
        ("hand", json!({ "up": "9 9" }), "up", None),
        (
            "toml",
            json!({ "command": "patterns my.toml", "toml": "deck = 40\nhand = \"x\"" }),
            "toml",
            Some(2),
        ),
        ("toml", json!({ "command": "solve --colour" }), "command", None),
    ] {
        let problem = problem(&served, view, values);
        assert_eq!((problem["field"].as_str(), problem["line"].as_u64()), (Some(field), line), "{problem}");
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let (_sandbox, served) = start();
    let port = served.host.strip_prefix("127.0.0.1:").unwrap();
    let status = |headers: &str| served.send(&format!("GET / HTTP/1.1\r\n{headers}"), b"").status();
    let own = format!("Host: localhost:{port}\r\n");
    assert_eq!(status(&format!("{own}Origin: http://localhost:{port}\r\n")), 200);
    for headers in [
        String::new(),
        format!("Host: example.com:{port}\r\n"),
        format!("Host: localhost.example.com:{port}\r\n"),
        format!("{own}Host: example.com\r\n"),
        format!("{own}Origin: http://example.com\r\n"),
        format!("{own}Origin: http://localhost:1\r\n"),
        format!("{own}Origin: null\r\n"),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
    let page = served.get("/");
    assert!(
        page.head.contains("Content-Security-Policy: default-src 'none'") && !page.head.contains("unsafe")
    );
}

#[test]
fn a_request_past_a_limit_or_of_no_use_is_refused() {
    let (sandbox, served) = start();
    sandbox.write("mine.toml", "");
    assert_eq!(served.post("/read-chart", vec![b'x'; 3 << 20]).status(), 413);
    let head = format!("POST /read-chart HTTP/1.1\r\nHost: {}\r\n", served.host);
    assert_eq!(served.send(&format!("{head}Content-Length: 999999999999999\r\n"), b"").status(), 413);
    assert_eq!(served.send(&format!("{head}Cookie: {}\r\n", "x".repeat(100_000)), b"").status(), 431);
    assert_eq!(served.post("/tabs/tab/ask/game", "{").status(), 400);
    assert_eq!(served.get("/mine.toml").status(), 404);
    assert_eq!(served.get("/tabs/unknown/result.json").status(), 410);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_working_folder_is_read_or_written() {
    let sandbox = Sandbox::new();
    sandbox
        .write("other/secret.toml", "name = 'hush'\npolicy = 'mimic-dealer'")
        .write("work/mine.toml", "policy = 'mimic-dealer'");
    sandbox.text("solve --strategy mimic-dealer --out other/report");
    std::os::unix::fs::symlink(sandbox.path("other"), sandbox.path("work/link")).unwrap();
    let served = Served::start(&sandbox.path("work"));
    let absolute = sandbox.path("other/secret.toml").display().to_string();
    for path in [
        "../other/secret.toml",
        "link/secret.toml",
        "link/missing.toml",
        "../other",
        "link/report",
        &absolute,
    ] {
        for (command, toml) in [
            ("solve my.toml".to_owned(), format!("strategies = ['{path}']")),
            ("solve my.toml".to_owned(), format!("strategies = [{{ policy = 'chart', file = '{path}' }}]")),
            ("patterns my.toml".to_owned(), format!("deck = '{path}'")),
            (format!("solve {path}"), String::new()),
            (format!("side-bet {path}"), String::new()),
            (format!("chart {path}"), String::new()),
            (format!("report {path}"), String::new()),
        ] {
            let problem = problem(&served, "toml", json!({ "command": command, "toml": toml })).to_string();
            assert!(
                problem.contains("not a file in the working folder") && !problem.contains("hush"),
                "{problem}"
            );
        }
    }
    for command in
        ["solve --out new", "solve --save-chart ../new.csv", "optimize ramp --save new.toml", "init"]
    {
        assert!(
            problem(&served, "toml", json!({ "command": command })).to_string().contains("terminal"),
            "{command}"
        );
    }
    answer(&served, "head-to-head", json!({ "strategies": "mine.toml", "rounds": "100" }));
    for folder in ["../new", "link/new", "new/../../new", &sandbox.path("new").display().to_string()] {
        assert!(
            served
                .post("/tabs/tab/save", json!(folder).to_string())
                .text()
                .contains("not in the working folder")
        );
    }
    let entries = |folder| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!([entries(""), entries("other"), entries("work")], [2, 2, 2]);
    assert!(!served.get("/reports").text().contains("link/report"));
}

#[test]
fn a_report_is_saved_through_the_guard_and_opens_again() {
    let (sandbox, served) = start();
    sandbox.write("notes/report.md", "mine");
    let first = answer(&served, "hand", json!({}));
    let save = |folder: &str| served.post("/tabs/tab/save", json!(folder).to_string()).status();
    assert_eq!([save("notes"), save("kept/hand")], [422, 200]);
    assert_eq!(sandbox.read("kept/hand/report.html"), served.get("/tabs/tab/report.html").text());
    answer(&served, "hand", json!({ "up": "2" }));
    assert_eq!((save("kept/hand"), &*sandbox.read("notes/report.md")), (422, "mine"));
    assert_eq!(answer(&served, "reports", json!({}))["lead"], first["lead"]);
}

#[test]
fn users_text_stays_text() {
    let (_sandbox, served) = start();
    let strategies = "{ name = '<img src=x>', policy = 'mimic-dealer' }\nstand-on:15";
    let parts =
        answer(&served, "head-to-head", json!({ "strategies": strategies, "rounds": "1000" })).to_string();
    assert!(parts.contains("&lt;img src=x&gt;") && !parts.contains("<img"));
}

#[test]
fn a_run_sharpens_until_it_is_stopped_or_overtaken() {
    let (_sandbox, served) = start();
    let endless =
        || served.ask("tab", "head-to-head", json!({ "strategies": "mimic-dealer", "rounds": ENDLESS }));
    let mut older = endless();
    assert!(older.next("answer")["lead"].as_str().unwrap().contains("So far"));
    let mut newer = endless();
    assert!(older.lines().all(|line| line.get("done").is_none()));
    newer.next("answer");
    served.post("/tabs/tab/stop", "");
    assert_eq!(newer.next("done")["stopped"], true);
    assert_eq!(download(&served)["complete"], false);
}

#[test]
fn a_slider_does_not_start_a_study_again() {
    let (_sandbox, served) = start();
    let shoes_when_stopped = |bankroll: &str, answers: usize| {
        let mut reply = served.ask("tab", "counter", json!({ "rounds": "1e12", "money.bankroll": bankroll }));
        (0..answers).for_each(|_| _ = reply.next("answer"));
        served.post("/tabs/tab/stop", "");
        reply.next("done");
        download(&served)["passes"][0]["shoes"].as_u64().unwrap()
    };
    let first = shoes_when_stopped("20000", 3);
    assert!(shoes_when_stopped("30000", 1) > first);
}

#[test]
fn a_fifth_job_waits_until_a_tab_is_closed() {
    let (_sandbox, served) = start();
    let endless = |tab: u8| {
        let mut reply = served.ask(
            &tab.to_string(),
            "head-to-head",
            json!({ "strategies": "mimic-dealer", "rounds": ENDLESS }),
        );
        reply.next("answer");
        reply
    };
    let mut running: Vec<_> = (0..4).map(endless).collect();
    let mut fifth = served.ask("tab", "hand", json!({}));
    assert!(fifth.next("status")["text"].as_str().unwrap().starts_with("Waiting"));
    running.pop();
    fifth.next("done");
}

#[test]
fn a_port_in_use_gets_a_clear_error() {
    let (sandbox, served) = start();
    let port = served.host.rsplit(':').next().unwrap();
    let message =
        String::from_utf8(sandbox.exits(1, &format!("serve --no-open --port {port}")).stderr).unwrap();
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port 0"), "{message}");
}
