//! Estimates with their intervals, one to a row.

use super::canvas::{Canvas, Stroke};
use super::frame::Frame;
use super::palette::{Colour, MUTED};
use super::scale::Scale;

const MAX_ROWS: usize = 60;
const ROW_HEIGHT: f64 = 28.0;

pub(super) fn draw(
    canvas: &mut Canvas,
    labels: [&str; 2],
    all: &[(String, f64, f64)],
    reference: Option<f64>,
) -> Option<()> {
    let rows = &all[..all.len().min(MAX_ROWS)];
    let reference = reference.filter(|reference| reference.is_finite());
    let shown = rows.iter().filter(|(_, value, _)| value.is_finite()).count();
    let ends = rows.iter().flat_map(|&(_, value, half)| [value - half, value, value + half]);
    let x = Scale::over(ends.chain(reference), false).filter(|_| shown > 0)?.padded(0.06, 0.06);
    let names: Vec<_> = rows.iter().map(|(name, ..)| name).collect();
    let (frame, x, middles) = Frame::rows(canvas, labels, |_| x, &names, ROW_HEIGHT);

    if let Some(reference) = reference {
        // A piece for each row, so that it strikes through no name written between rows.
        let (x, _) = frame.at(x.share(reference), 0.0);
        let pieces = middles.iter().map(|y| [(x, y - ROW_HEIGHT / 2.0), (x, y + ROW_HEIGHT / 2.0)]);
        pieces.for_each(|ends| canvas.line(ends, Stroke::new(MUTED, 1.3).dashed(Some((4.0, 3.0)))));
    }
    let (across, colour) = (|value| frame.at(x.share(value), 0.0).0, Colour::series(0));
    canvas.marks(|canvas| {
        for (&(_, value, half), y) in rows.iter().zip(middles).filter(|(row, _)| row.1.is_finite()) {
            // An interval of unknown width runs off both ends, uncapped.
            let half = if half.is_nan() { f64::INFINITY } else { half };
            let ends = [value - half, value + half];
            canvas.line(ends.map(|end| (across(end), y)), Stroke::new(colour, 2.0));
            for end in ends.into_iter().filter(|end| end.is_finite()) {
                canvas.line([(across(end), y - 5.0), (across(end), y + 5.0)], Stroke::new(colour, 1.5));
            }
            canvas.marker(0, (across(value), y), 3.6, colour);
        }
    });
    canvas.note_first(rows.len(), all.len(), "rows");
    canvas.note_undrawable(rows.len() - shown);
    Some(())
}
