//! Hands dealt at random, beside the exact chances.

use super::{counts, label};
use crate::Poker;
use crate::sample::Sample;
use crate::video::VideoPoker;
use cutcard_report::number::{counted, grouped, p_value, percent, sampled_share, significant, z_score};
use cutcard_report::{Document, Grid};
use cutcard_stats::{ChiSquare, Z_95};

pub(super) fn describe(document: &mut Document, poker: &Poker, sample: &Sample) {
    let hands = poker.config.sample.unwrap_or(0);
    let what = if poker.video.is_some() {
        counted(hands, "game") + " played"
    } else {
        counted(hands, "hand") + " dealt"
    };
    document.heading(format!("{what} at random (seed {})", poker.config.seed.unwrap_or(0)));
    let possible = sample.counts.iter().filter(|cell| cell.expected > 0.0 || cell.count > 0);
    let high =
        counts::high_name(&poker.config).map(|name| format!("Of those, {name}")).zip(sample.high.as_ref());
    let mut grid = Grid::new(1, ["hand", "sampled", "expected", "z", "p"]);
    for (name, cell) in possible.map(|cell| (label(&cell.name), cell)).chain(high) {
        let expected = if cell.expected < 10.0 {
            significant(cell.expected, 3)
        } else {
            grouped(format!("{:.1}", cell.expected))
        };
        grid.row([name, grouped(cell.count), expected, z_score(cell.z.unwrap_or(f64::NAN)), p_value(cell.p)]);
    }
    document.push(grid);
    document.paragraph(verdict(sample.chi_square));
    if let Some(video) = &poker.video {
        document.paragraph(sampled_return(video, sample, hands as f64));
    }
    document.note(
        "z is the gap in standard errors, and p is the chance of a gap that wide. For a rare hand, trust p.",
    );
}

fn verdict(fit: ChiSquare) -> String {
    if fit.degrees == 0 {
        return "That is too few for a chi-square test.".into();
    }
    format!(
        "The sample {} the exact chances: chi-square is {:.2} on {} of freedom with rare hands pooled, p {}.",
        if fit.p < 0.001 { "is surprisingly far from" } else { "agrees with" },
        fit.statistic,
        counted(fit.degrees, "degree"),
        p_value(fit.p),
    )
}

fn sampled_return(video: &VideoPoker, sample: &Sample, games: f64) -> String {
    let paid: f64 =
        video.lines.iter().zip(&sample.counts).map(|(line, cell)| line.pays * cell.count as f64).sum();
    format!(
        "These games returned {}, against the exact {}. The 95% interval is rough until the top lines have \
         come up many times.",
        sampled_share(paid / games, Z_95 * video.sd / games.sqrt()),
        percent(video.paid_back, 4),
    )
}
