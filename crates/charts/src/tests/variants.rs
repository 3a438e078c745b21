//! Charts with lines for longer hands, free hands and the rescue.

use super::{CLEAN, read_text};
use cutcard_game::{Card, Chart, Line, Play, Row, Section};

fn variant_chart() -> Chart {
    let mut chart = read_text(CLEAN).unwrap().chart;
    let from_seven = |low, high| Card::ALL.map(|up| if (2..7).contains(&up.value()) { low } else { high });
    let hard_14 = Line::new(Section::Main, Row::Hard(14));
    chart.set_plays(Line { cards: 4, ..hard_14 }, [Play::Hit; 10]);
    chart.set_plays(Line { cards: 3, section: Section::Free, row: Row::Soft(18) }, [Play::DoubleOrStand; 10]);
    chart.set_plays(Line::new(Section::Free, Row::Hard(17)), from_seven(Play::Stand, Play::Hit));
    chart.set_plays(Line::new(Section::Free, Row::Pair(Card::of(4))), [Play::Split; 10]);
    chart.set_plays(
        Line::new(Section::Rescue, Row::Hard(16)),
        from_seven(Play::Stand, Play::SurrenderOrStand),
    );
    chart.set_plays(Line::new(Section::FreeRescue, Row::Hard(12)), [Play::SurrenderOrStand; 10]);
    chart
}

#[test]
fn a_variants_chart_reads_back_however_it_is_saved() {
    let (chart, text) = (variant_chart(), variant_chart().to_string());
    let markdown: String = text.lines().map(|line| format!("| {} |\n", line.replace(',', " | "))).collect();
    let quoted: String = text.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))).collect();
    let reworded = text.replace("(4+ cards)", "with 4 or more cards").replace("doubled", "Rescue");
    let delimited = [";", "\t", "  "].map(|delimiter| text.replace(',', delimiter));
    for text in
        [format!("\u{feff}{text}"), text.to_uppercase(), markdown, quoted, reworded].iter().chain(&delimited)
    {
        assert_eq!(read_text(text).unwrap().chart, chart, "{text}");
    }
}

#[test]
fn a_heading_can_say_that_a_table_is_for_the_rescue_or_for_free_hands() {
    let tables = "\nDouble down rescue\nhand,8,9,10,A\n12-16,R,R,R,R\n17,,,,R\n\n\
                  Free hands\nhand,2,3,4,5,6,7,8,9,10,A\nhard 17,S,S,S,S,S,H,H,H,S,H\n";
    let read = read_text(&format!("{CLEAN}{tables}")).unwrap();
    let play =
        |section, total, up| read.chart.plays(Line::new(section, Row::Hard(total)))[Card::of(up).index()];
    let rescues = [(14, 8), (14, 7), (17, 10), (17, 1)].map(|(total, up)| play(Section::Rescue, total, up));
    assert_eq!(rescues, [Play::SurrenderOrStand, Play::Stand, Play::Stand, Play::SurrenderOrStand]);
    assert_eq!([Section::Main, Section::Free].map(|section| play(section, 17, 7)), [Play::Stand, Play::Hit]);
    assert_eq!(play(Section::Main, 14, 8), Play::Hit);
    assert!(read.notes[0].starts_with("Left out for free hands"), "{:?}", read.notes);
}

#[test]
fn a_line_that_makes_no_sense_is_refused_with_its_cause() {
    for (rows, cause) in [
        ("doubled 16,H,S,S,S,S,S,S,S,S,S", "is no play for a doubled hand"),
        ("doubled soft 16,S,S,S,S,S,S,S,S,S,S", "goes by its total alone"),
        ("doubled 9,S,S,S,S,S,S,S,S,S,S", "no row of a rescue table"),
        ("pair 8 (3+ cards),S,S,S,S,S,S,S,S,S,S", "has two cards"),
        ("free hard 16,P,S,S,S,S,S,S,S,S,S", "is for a pair"),
        ("hard 16 (4 cards),S,S,S,S,S,S,S,S,S,S", "unknown hand"),
        ("free 16,S,S,S,S,S,S,S,S,S,S\nfree hard 16,H,S,S,S,S,S,S,S,S,S", "free hard 16 against 2"),
    ] {
        let error = read_text(&format!("{CLEAN}{rows}\n")).unwrap_err().to_string();
        assert!(error.contains(cause), "{rows}: {error}");
    }
}
