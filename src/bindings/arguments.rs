//! A call's arguments, read into the request that the command line would make.

use std::path::PathBuf;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::job::{self, Base, ConfigRequest, Job, MAX_THREADS, PatternsFile, Purpose, SavedResult, Saving};
use cutcard_blackjack::optimize::ramp;
use cutcard_blackjack::replay::Cards;
use cutcard_blackjack::solve::Extras;
use cutcard_blackjack::{Config, hand, side_bet};
use cutcard_input::{Axis, Error, Node, Result, Source};
use cutcard_sim::Kernel;

/// What messages call the place of a bad argument.
const ARGUMENT: &str = "argument";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Arguments {
    pub command: String,
    /// A path, a shipped name or a table.
    config: Json,
    set: Vec<Change>,
    over: Vec<Change>,
    strategies: Option<Json>,
    /// The command's other arguments, by name.
    options: Map<String, Json>,
    /// The results to merge or report.
    results: Vec<Saved>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Saved {
    Path(PathBuf),
    Json(String),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Change {
    /// `KEY=VALUE`, as on the command line.
    Typed(String),
    Keyed(String, Json),
}

impl Arguments {
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text)
            .map_err(|cause| Error::input(format!("cannot read the arguments: {cause}")))
    }

    pub fn job(&self) -> Result<Job> {
        let threads = self.option("threads").map(|threads| threads.integer(1..=MAX_THREADS)).transpose()?;
        let saving =
            Saving { out: self.path("out")?, unasked: self.flag("resume")?, force: self.flag("force")? };
        Ok(Job { threads, saving, ..Job::default() })
    }

    pub fn kernel(&self) -> Result<Kernel> {
        let kernels: Vec<_> =
            Kernel::value_variants().iter().map(|&kernel| (kernel.name(), kernel)).collect();
        self.option("kernel").map_or(Ok(Kernel::Auto), |kernel| kernel.choice(&kernels))
    }

    pub fn simulate(&self) -> Result<job::Simulate> {
        let purpose = match self.text("purpose")?.as_deref() {
            Some("sweep") => Purpose::Sweep,
            Some("compare") => Purpose::Compare,
            Some("reproduce") => Purpose::Reproduce,
            _ => Purpose::Run,
        };
        let mut config = self.config()?;
        if purpose == Purpose::Reproduce {
            config.base = Base::Article;
        }
        Ok(job::Simulate {
            config,
            purpose,
            kernel: self.kernel()?,
            shard: self.text("shard")?.map(|shard| shard.parse().map_err(Error::input)).transpose()?,
            resume: self.flag("resume")?,
            warn_if_slow: true,
        })
    }

    pub fn study(&self) -> Result<job::PlayStudy> {
        let job::Simulate { config, kernel, shard, resume, .. } = self.simulate()?;
        Ok(job::PlayStudy { config, kernel, shard, resume })
    }

    pub fn study_from(&mut self) -> Result<job::StudyFrom> {
        Ok(job::StudyFrom { study: self.report()?.0, changes: self.config()? })
    }

    pub fn side_bet(&self) -> Result<job::SideBet> {
        let (bet, seen) = (self.path("bet")?.unwrap_or_default(), self.text("seen")?.unwrap_or_default());
        Ok(job::SideBet {
            config: self.config()?,
            bet: side_bet::Request { bet, pays: self.option("pays"), seen },
        })
    }

    pub fn replay(&self) -> Result<job::Replay> {
        let cards = match (self.text("cards")?, self.option("shoe")) {
            (Some(cards), None) => Cards::Stacked(cards),
            (None, Some(shoe)) => Cards::Seeded(shoe.integer(0..=i64::MAX as u64)?),
            _ => {
                return Err(
                    Error::input("`replay` needs either `cards` or `shoe`").remedy("for example shoe=0")
                );
            }
        };
        Ok(job::Replay { config: self.config()?, cards, actions: self.text("actions")? })
    }

    pub fn solve(&self) -> Result<job::Solve> {
        let extras = Extras { effects: self.flag("effects")?, rule_values: self.flag("rule_values")? };
        Ok(job::Solve { config: self.config()?, extras, save_chart: self.path("save_chart")? })
    }

    pub fn chart(&self) -> Result<job::Chart> {
        let files = self.option("files").filter(|files| !files.items().is_empty());
        let files =
            files.ok_or_else(|| Error::input("`chart` needs a file").remedy("for example \"chart-s17\""))?;
        let files = files.items().iter().map(|file| file.name().map(PathBuf::from)).collect::<Result<_>>()?;
        Ok(job::Chart { config: self.config()?, files, save: self.path("save")? })
    }

    pub fn optimize_ramp(&self) -> Result<job::OptimizeRamp> {
        let [spread, unit, chip, bankroll, risk] =
            ["spread", "unit", "chip", "bankroll", "risk"].map(|key| self.option(key));
        let terms = ramp::Options { spread, unit, chip, bankroll, risk, sit_out: self.flag("sit_out")? };
        Ok(job::OptimizeRamp { shared: self.optimize()?, terms })
    }

    pub fn optimize_indices(&self) -> Result<job::OptimizeIndices> {
        let top = self.option("top").map(|top| top.integer(1..=u16::MAX)).transpose()?;
        Ok(job::OptimizeIndices {
            shared: self.optimize()?,
            top: top.map(usize::from),
            risk_averse: self.flag("risk_averse")?,
        })
    }

    fn optimize(&self) -> Result<job::Optimize> {
        Ok(job::Optimize { config: self.config()?, kernel: self.kernel()?, save: self.path("save")? })
    }

    pub fn verify(&self) -> Result<job::Verify> {
        let given = |key| self.option(key).ok_or_else(|| Error::input(format!("`verify` needs `{key}`")));
        Ok(job::Verify { rounds: given("rounds")?, seed: given("seed")?, kernel: self.kernel()? })
    }

    pub fn saved_results(&mut self) -> Vec<SavedResult> {
        let saved = |result| match result {
            Saved::Path(path) => SavedResult::Path(path),
            Saved::Json(text) => SavedResult::Json(text),
        };
        self.results.drain(..).map(saved).collect()
    }

    pub fn report(&mut self) -> Result<job::Report> {
        self.saved_results().pop().map(job::Report).ok_or_else(|| Error::input("`report` needs a result"))
    }

    pub fn hand(&self) -> Result<job::Hand> {
        let cards = |key| self.text(key).map(Option::unwrap_or_default);
        let hand = hand::Request { cards: cards("cards")?, up: cards("up")?, seen: cards("seen")? };
        Ok(job::Hand { config: self.config()?, hand })
    }

    pub fn poker(&self) -> Result<job::Poker> {
        Ok(job::Poker(cutcard_poker::Request {
            cards: self.option("cards"),
            decks: self.option("decks"),
            jokers: self.option("jokers"),
            wild: self.option("wild"),
            short_deck: self.flag("short_deck")?,
            high: self.option("high"),
            explain: self.flag("explain")?,
            sample: self.option("sample"),
            seed: self.option("seed"),
            pay_table: self.path("pay_table")?,
            set: self.changes()?,
            over: self.axes()?,
            hand: self.text("hand")?.map(|cards| Source::typed("hand", cards)),
        }))
    }

    pub fn patterns(&self) -> Result<job::Patterns> {
        let file = match &self.config {
            Json::String(name) => PatternsFile::Named(name.into()),
            table => PatternsFile::Given(Node::from_json(table, "patterns")),
        };
        Ok(job::Patterns { file, set: self.changes()?, seed: self.option("seed"), over: self.axes()? })
    }

    pub fn config(&self) -> Result<ConfigRequest> {
        Ok(ConfigRequest {
            base: match &self.config {
                Json::Null => Base::Default,
                Json::String(name) => Base::Named(name.into()),
                table => Base::Given(Box::new(Config::from_json(table, "config"))),
            },
            set: self.changes()?,
            seed: self.option("seed"),
            strategies: self.strategies.as_ref().map(|list| argument("strategies", list).items().to_vec()),
            over: self.axes()?,
        })
    }

    fn changes(&self) -> Result<Vec<(String, Node)>> {
        let changes = self.set.iter().map(|change| match change {
            Change::Typed(text) => Node::from_assignment("set", text),
            Change::Keyed(key, value) => Ok((key.clone(), argument(key, value))),
        });
        changes.collect()
    }

    fn axes(&self) -> Result<Vec<Axis>> {
        let axes = self.over.iter().map(|axis| match axis {
            Change::Typed(text) => Axis::from_option("over", text),
            Change::Keyed(key, Json::String(values)) => Axis::from_option("over", &format!("{key}={values}")),
            Change::Keyed(key, values) => Axis::new(key.clone(), &argument(key, values)),
        });
        axes.collect()
    }

    fn option(&self, key: &str) -> Option<Node> {
        self.options.get(key).map(|value| argument(key, value))
    }

    fn text(&self, key: &str) -> Result<Option<String>> {
        self.option(key).as_ref().map(Node::name).transpose()
    }

    fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        Ok(self.text(key)?.map(PathBuf::from))
    }

    fn flag(&self, key: &str) -> Result<bool> {
        self.option(key).as_ref().map_or(Ok(false), Node::boolean)
    }
}

/// `value` as a setting that messages call `key`.
fn argument(key: &str, value: &Json) -> Node {
    let table = Node::from_json(&json!({ key: false }), ARGUMENT);
    table.get(key).unwrap_or(&table).with_json(value)
}
