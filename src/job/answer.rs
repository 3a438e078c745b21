//! Every kind of result, listed once.

use serde::de::DeserializeOwned;

use super::Work;
use cutcard_blackjack::optimize::{indices, ramp};
use cutcard_blackjack::{bench, chart, hand, replay, review, side_bet, simulation, solve, study, verify};
use cutcard_input::Result;
use cutcard_report::{Document, Format, Records, Report, Saved};

macro_rules! kinds {
    ($($name:ident($result:ty),)*) => {
        /// The result of any command.
        #[allow(missing_docs)]
        pub enum Answer {
            $($name(Box<$result>),)*
        }

        $(impl From<$result> for Answer {
            fn from(result: $result) -> Self {
                Self::$name(Box::new(result))
            }
        })*

        impl Answer {
            /// Reads a saved result of any kind.
            pub fn open(saved: Saved) -> Result<Self> {
                match saved.kind() {
                    $(<$result>::KIND => saved.parse::<$result>().map(Self::from),)*
                    _ => Err(saved.unusable()),
                }
            }

            /// The result, whatever its kind.
            pub fn report(&self) -> &dyn AnyReport {
                match self {
                    $(Self::$name(result) => &**result,)*
                }
            }

            /// Each kind's name and JSON Schema.
            #[cfg(test)]
            pub(crate) fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, serde_json::Value)> {
                vec![$((<$result>::KIND, generator.subschema_for::<$result>().into()),)*]
            }
        }
    };
}

kinds! {
    Run(simulation::Results),
    Replay(replay::Replay),
    Solve(solve::Solved),
    Review(review::Review),
    Hand(hand::HandValues),
    SideBet(side_bet::SideBetOdds),
    Chart(chart::CheckedChart),
    Ramp(ramp::BestRamp),
    Indices(indices::Indices),
    Study(study::Study),
    Poker(cutcard_poker::Poker),
    Patterns(cutcard_patterns::Patterns),
    Verify(verify::Verification),
    Bench(bench::Bench),
}

/// What can be done with a result without knowing its kind.
pub trait AnyReport {
    /// What it says, apart from how that looks.
    fn document(&self) -> Document;
    /// Text holds colour codes.
    fn render(&self, format: Format) -> Result<String>;
    /// The text of `report.html`.
    fn html(&self) -> String;
    /// The table of `results.csv`.
    fn records(&self) -> Records;
    /// Claims the job's folder. `in_place` says that the result was read from there.
    fn claim(&self, work: &mut Work, in_place: bool) -> Result<()>;
    /// Saves it in the job's folder.
    fn save(&self, work: &mut Work) -> Result<()>;
}

impl<R: Report + DeserializeOwned> AnyReport for R {
    fn document(&self) -> Document {
        Report::document(self)
    }

    fn render(&self, format: Format) -> Result<String> {
        Report::render(self, format)
    }

    fn html(&self) -> String {
        Report::html(self)
    }

    fn records(&self) -> Records {
        Report::records(self)
    }

    fn claim(&self, work: &mut Work, in_place: bool) -> Result<()> {
        work.claim_result(self, in_place)
    }

    fn save(&self, work: &mut Work) -> Result<()> {
        work.save(self)
    }
}
