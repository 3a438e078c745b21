//! Video poker: the return, and the holds of one hand.

use super::{deck_words, label, odds};
use crate::PokerConfig;
use crate::video::{HoldValue, VideoPoker};
use cutcard_report::number::{counted, exact_share, grouped, percent, significant};
use cutcard_report::{Document, Figure, Grid, Plot, Records};

/// The rest are far behind, and are in the JSON and the CSV.
const HOLDS_SHOWN: usize = 8;

pub(super) fn document(config: &PokerConfig, video: &VideoPoker) -> Document {
    let title = format!("Video poker: {}", config.pay_table.as_ref().map_or("", |table| &table.name));
    let edge = video.paid_back - 1.0;
    let overall = format!(
        "With the best hold on every deal the game returns {} of what is bet, an edge of {} to the {}.",
        percent(video.paid_back, 6),
        percent(edge.abs(), 6),
        if edge > 0.0 { "player" } else { "house" },
    );
    let mut document = Document::new(title, &overall);
    if let (Some(hand), Some(holds @ [best, ..])) = (&config.hand, video.holds.as_deref()) {
        document.answer = advice(hand, best, holds);
        describe_holds(&mut document, video, best, holds);
        document.paragraph(overall);
    } else {
        describe_lines(&mut document, video);
    }
    if let Some(warning) = video.warning() {
        document.answer += &format!(" {warning}");
    }
    document.note(format!(
        "Five cards from {}, and one draw. Pays are for each coin bet, that coin included, and a hand takes \
         its best-paying line. One game's standard deviation is {} bets (variance {}).",
        deck_words(config.deck),
        significant(video.sd, 5),
        significant(video.sd * video.sd, 5),
    ));
    document
}

fn advice(hand: &[String], best: &HoldValue, holds: &[HoldValue]) -> String {
    let play = match best.hold.len() {
        0 => "discard all five".into(),
        5 => "hold all five".into(),
        _ => format!("hold {}", best.hold.join(" ")),
    };
    let tied = holds.iter().skip(1).filter(|hold| hold.paid_back == best.paid_back).count();
    let ties = if tied > 0 {
        format!(" It ties with {}.", counted(tied as u64, "other hold"))
    } else {
        String::new()
    };
    format!(
        "From {}, {play}: on average that returns {:.6} for each coin bet.{ties}",
        hand.join(" "),
        best.paid_back
    )
}

fn describe_holds(document: &mut Document, video: &VideoPoker, best: &HoldValue, holds: &[HoldValue]) {
    let mut grid = Grid::new(1, ["hold", "return", "behind the best"]);
    for hold in holds.iter().take(HOLDS_SHOWN) {
        let behind = best.paid_back - hold.paid_back;
        let behind = if behind > 0.0 { format!("{behind:.6}") } else { String::new() };
        grid.row([held(hold), format!("{:.6}", hold.paid_back), behind]);
    }
    document.push(grid);
    let draws: u64 = best.draws.iter().sum();
    let mut grid = Grid::new(1, ["the best hold ends on", "pays", "draws", "chance"]);
    for (line, &count) in video.lines.iter().zip(&best.draws).filter(|&(_, &count)| count > 0) {
        grid.row([
            label(&line.name),
            grouped(line.pays),
            grouped(count),
            exact_share(count as f64 / draws as f64),
        ]);
    }
    document.push(grid);
}

fn describe_lines(document: &mut Document, video: &VideoPoker) {
    let mut grid = Grid::new(1, ["final hand", "pays", "chance", "odds against", "return"]);
    for line in &video.lines {
        let share = percent(line.probability * line.pays, 4);
        grid.row([
            label(&line.name),
            grouped(line.pays),
            exact_share(line.probability),
            odds(line.probability),
            share,
        ]);
    }
    grid.row(["Total", "", &exact_share(1.0), "", &percent(video.paid_back, 4)]);
    document.push(grid);
    let paying = video.lines.iter().filter(|line| line.pays > 0.0);
    let (categories, shares) =
        paying.map(|line| (label(&line.name), 100.0 * line.probability * line.pays)).unzip();
    document.push(Plot {
        title: "Where the return comes from".into(),
        x_label: "final hand".into(),
        y_label: "return (% of the bet)".into(),
        figure: Figure::Bars { categories, series: vec![("return".into(), shares)], log_y: false },
    });
}

pub(super) fn held(hold: &HoldValue) -> String {
    if hold.hold.is_empty() { "nothing".into() } else { hold.hold.join(" ") }
}

pub(super) fn records(video: &VideoPoker) -> Records {
    let Some(holds) = &video.holds else {
        let mut records = Records::new(["name", "pays", "probability", "return"]);
        for line in &video.lines {
            let share = line.pays * line.probability;
            records.row([line.name.as_str().into(), line.pays.into(), line.probability.into(), share.into()]);
        }
        return records;
    };
    let mut records =
        Records::new(["hold", "return"].into_iter().chain(video.lines.iter().map(|line| &*line.name)));
    for hold in holds {
        let draws = hold.draws.iter().map(|&draws| draws.into());
        records.row([held(hold).into(), hold.paid_back.into()].into_iter().chain(draws));
    }
    records
}
