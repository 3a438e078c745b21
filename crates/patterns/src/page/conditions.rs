//! The chance of each condition in the deck as written.

use super::{deals, sample_cells, sample_headings, share, whole};
use crate::result::{Outcome, Patterns, PatternsConfig, SampledPlay};
use cutcard_report::number::counted;
use cutcard_report::{Document, Figure, Grid, Plot};

pub(super) fn answer(config: &PatternsConfig, written: &Outcome) -> String {
    let deal = deal(config);
    let Some((goal, met)) = config.goal.as_ref().and_then(|goal| written.conditions.get_key_value(goal))
    else {
        return format!(
            "{deal}, the number of patterns that can occur is {}.",
            whole(&written.patterns, &written.patterns_digits)
        );
    };
    let mulligans = if config.mulligan.is_some() { ", after mulligans" } else { "" };
    let (play, caveat) = match written.sampled_play {
        Some(SampledPlay::RuleOfThumb) => (", played by rule of thumb", " The best play may do better."),
        _ if config.effects.is_empty() => ("", ""),
        _ => (", with the best play of its effects", ""),
    };
    let about = if met.chance.interval.is_some() { "about " } else { "" };
    format!("{deal}{mulligans}{play}, the chance of \"{goal}\" is {about}{}.{caveat}", share(&met.chance))
}

/// Such as "With a hand of 7 and 2 later draws from 60 cards".
pub(super) fn deal(config: &PatternsConfig) -> String {
    let draws = match config.draws {
        0 => String::new(),
        draws => format!(" and {}", counted(draws as u64, "later draw")),
    };
    let turns = config
        .turns
        .zip(config.going.as_ref())
        .map(|(turns, going)| format!(" ({}, going {going})", counted(turns as u64, "turn")));
    format!(
        "With a hand of {}{draws} from {}{}",
        config.hand,
        counted(config.deck as u64, "card"),
        turns.unwrap_or_default()
    )
}

pub(super) fn add(result: &Patterns, written: &Outcome, document: &mut Document) {
    let config = &result.config;
    let Some((_, first)) = written.conditions.first() else { return };
    // With mulligans the counts are too long to read, and the cases are not deals.
    let shows_counts = config.mulligan.is_none() && written.total.is_some();
    let headings = ["condition", "chance"].into_iter().chain(shows_counts.then_some(deals(config).0));
    let mut grid = Grid::new(1, headings.chain(sample_headings(Some(&first.chance))).chain(["meaning"]));
    for (name, met) in &written.conditions {
        let meaning =
            config.conditions.get(name).map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let count = shows_counts.then(|| whole(&met.chance.count, &met.chance.count_digits));
        let cells = [name.clone(), share(&met.chance)].into_iter().chain(count);
        grid.row(cells.chain(sample_cells(config, &met.chance)).chain([meaning.unwrap_or_default()]));
    }
    document.push(grid);
    if shows_counts {
        document.note(format!(
            "Exact counts out of {} equally likely {}.",
            whole(&written.total, &written.total_digits),
            deals(config).1
        ));
    }
    let is_estimate = first.chance.interval.is_some();
    if let (Some(sample), Some(seed)) = (config.sample, config.seed) {
        let interval = if is_estimate {
            "each range is a 95% interval"
        } else {
            "± is the half-width of a 95% interval"
        };
        let play = written.sampled_play.map_or("", how_it_was_played);
        document
            .note(format!("Sampled from {} with seed {seed}; {interval}.{play}", counted(sample, "deal")));
    }
    if config.sweep.is_empty() && written.conditions.len() > 1 {
        let percents = written.conditions.values().map(|met| 100.0 * met.chance.probability).collect();
        let series = vec![(if is_estimate { "sampled" } else { "exact" }.into(), percents)];
        document.push(Plot {
            title: "Chance of each condition".into(),
            x_label: "condition".into(),
            y_label: "chance (%)".into(),
            figure: Figure::Bars {
                categories: written.conditions.keys().cloned().collect(),
                series,
                log_y: false,
            },
        });
    }
}

fn how_it_was_played(play: SampledPlay) -> &'static str {
    match play {
        SampledPlay::OwnSearch => {
            " A separate player played each shuffled deck, and found its moves by a search of its own."
        }
        SampledPlay::SolverRatings => {
            " A separate player played each shuffled deck. The game is too large for its own search, so it chose among its moves by the solver's ratings."
        }
        SampledPlay::RuleOfThumb => {
            " The player takes the cards that the goal lacks, and plays its effects while any are lacking."
        }
    }
}
