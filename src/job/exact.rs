//! `solve`, `review`, `hand`, `side-bet`, `chart` and `replay`.

use std::path::{Path, PathBuf};

use super::config::Unused;
use super::{ConfigRequest, Request, Work};
use cutcard_blackjack::replay::{self, Cards};
use cutcard_blackjack::solve::{self, Extras, Solved};
use cutcard_blackjack::{chart, hand, review, side_bet};
use cutcard_input::{Error, Location, Result, ShippedFolder, Source};
use cutcard_report::{Claim, Identity, Origin, OutFile};

const SAMPLE_SIZE: &[&str] = &["rounds", "precision", "luck_adjusted", "bankroll."];
/// An exact value is that of the first round off a full shoe.
const THE_DEAL: &[&str] = &["seed", "rules.penetration", "rules.shuffle", "rules.burn"];
const THE_PLAYERS: &[&str] = &["strategies", "strategy.", "charts.", "rules.other_players"];

/// Each strategy's exact value and chart.
#[derive(Default)]
pub struct Solve {
    /// The game and the strategies.
    pub config: ConfigRequest,
    /// What else to work out.
    pub extras: Extras,
    /// A file for the one chart that all results share.
    pub save_chart: Option<PathBuf>,
}

/// One policy beside the best play.
pub struct Review(pub ConfigRequest);

/// The exact value of each action on one hand.
pub struct Hand {
    /// The game.
    pub config: ConfigRequest,
    /// The cards.
    pub hand: hand::Request,
}

/// A side bet's exact odds, and how to count it.
pub struct SideBet {
    /// The game.
    pub config: ConfigRequest,
    /// The bet, and the cards seen.
    pub bet: side_bet::Request,
}

/// A chart as it is understood, with the price of its mistakes.
pub struct Chart {
    /// The game.
    pub config: ConfigRequest,
    /// The chart's files, or the name of a shipped one.
    pub files: Vec<PathBuf>,
    /// A file for its clean form.
    pub save: Option<PathBuf>,
}

/// A shoe, told card by card.
pub struct Replay {
    /// The game and the strategy.
    pub config: ConfigRequest,
    /// The shoe.
    pub cards: Cards,
    /// Decisions to make in place of the strategy's.
    pub actions: Option<String>,
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(self, work: &mut Work) -> Result<Solved> {
        let plan = self.config.plan(work, &Unused { command: "solve", keys: &[SAMPLE_SIZE, THE_DEAL] })?;
        let file = self.save_chart.map(|path| claim_chart_file(&path, work)).transpose()?;
        let attachments = (0..plan.cells.len()).map(Solved::chart_file).collect();
        work.claim::<Solved>(&Claim {
            attachments,
            ..work.claim_for(Identity::new::<Solved>(solve::config(&plan)))
        })?;
        let solved = solve::run(&plan, self.extras)?;
        if let Some(file) = file {
            save_chart(&file, solved.only_chart()?, work)?;
        }
        Ok(solved)
    }
}

impl Request for Review {
    type Answer = review::Review;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let plan = self
            .0
            .plan(work, &Unused { command: "review", keys: &[SAMPLE_SIZE, THE_DEAL, &["strategy.bet."]] })?;
        work.claim_config::<Self::Answer>(|| Ok(solve::config(&plan)))?;
        review::run(&plan)
    }
}

impl Request for Hand {
    type Answer = hand::HandValues;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let unused = Unused { command: "hand", keys: &[SAMPLE_SIZE, THE_DEAL, THE_PLAYERS] };
        hand::run(&self.config.plan(work, &unused)?, &self.hand)
    }
}

impl Request for SideBet {
    type Answer = side_bet::SideBetOdds;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let unused = Unused { command: "side-bet", keys: &[SAMPLE_SIZE, THE_DEAL, THE_PLAYERS] };
        side_bet::run(&self.config.plan(work, &unused)?, &self.bet)
    }
}

impl Request for Chart {
    type Answer = chart::CheckedChart;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let plan = self
            .config
            .plan(work, &Unused { command: "chart", keys: &[SAMPLE_SIZE, THE_DEAL, THE_PLAYERS] })?;
        let files = self.files.iter().map(|file| ShippedFolder("strategies").find(file, "chart"));
        let checked = chart::run(&plan, &files.collect::<Result<Vec<_>>>()?)?;
        let file = self.save.map(|path| claim_chart_file(&path, work)).transpose()?;
        work.claim_result(&checked, false)?;
        file.map(|file| save_chart(&file, &checked.config.chart, work)).transpose()?;
        Ok(checked)
    }
}

impl Request for Replay {
    type Answer = replay::Replay;

    fn answer(self, work: &mut Work) -> Result<Self::Answer> {
        let unused = match self.cards {
            Cards::Stacked(_) => Unused { command: "replay --cards", keys: &[SAMPLE_SIZE, THE_DEAL] },
            Cards::Seeded(_) => Unused { command: "replay", keys: &[SAMPLE_SIZE] },
        };
        let plan = self.config.plan(work, &unused)?;
        if plan.cells.len() > 1 {
            work.warn(format!("the config has {} results, and the first is replayed", plan.cells.len()));
        }
        replay::replay(&plan, &self.cards, self.actions.as_deref())
    }
}

/// A chart's file has no room for a mark. But one experiment always gives the same chart, so only a chart in
/// the standard form can be this one's, and the result settles whether it is.
fn claim_chart_file(path: &Path, work: &Work) -> Result<OutFile> {
    let file = Location::Disk(path.to_owned());
    let is_special = path.symlink_metadata().is_ok_and(|held| !held.is_file());
    if is_special
        || ["toml", "json", "xlsx", "xlsm", "xls", "ods"].iter().any(|kind| file.has_extension(kind))
    {
        return Err(Error::input(format!("a chart is saved as a plain CSV file, which {file} is not"))
            .remedy("give a name such as chart.csv"));
    }
    OutFile::claim(path, work.saving.force, |held| {
        let read = cutcard_charts::parse(Source::typed("", held));
        if read.is_ok_and(|read| read.chart.to_string() == held) { Origin::Unknown } else { Origin::Other }
    })
}

/// A refusal comes before anything is printed or saved.
fn save_chart(file: &OutFile, chart: &str, work: &mut Work) -> Result<()> {
    file.check(chart)?;
    work.save_file(file, chart);
    Ok(())
}
