//! `cutcard patterns`.

use std::path::PathBuf;

use super::config::{SampleArgs, assignments, axes, optional};
use super::output::Output;
use crate::job::{Patterns, PatternsFile};
use cutcard_input::{Node, Result};

/// Find the exact chances of a trading-card deck's opening hands
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  cutcard patterns starters --over groups.starter=7:12\n  \
    cutcard patterns starters --swaps --split starter=6:14 --split extender=4:10"
)]
pub(super) struct Args {
    /// A patterns file, a deck list (.ydk, .txt or ydke://), or an example: starters, two-roles, effects, curve, london or pokemon
    file: PathBuf,
    /// Change a key, such as `hand=6` or `conditions.good="starter >= 1"` (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Sweep a key, such as `groups.starter=7:12` or `roles=shared,separate` (repeatable)
    #[arg(long, value_name = "KEY=VALUES")]
    over: Vec<String>,
    /// List every pattern, not only the likeliest
    #[arg(long)]
    list: bool,
    /// Rank every one-card swap
    #[arg(long)]
    swaps: bool,
    /// Find the best split of the deck with this group within these bounds (repeatable)
    #[arg(long, value_name = "GROUP=FROM:TO")]
    split: Vec<String>,
    /// The condition that effects, mulligans, swaps and splits make likelier [default: the first]
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    #[command(flatten)]
    sampling: SampleArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.deliver(args.request()?)
}

impl Args {
    pub fn request(&self) -> Result<Patterns> {
        let mut set = assignments(&self.set)?;
        for text in &self.split {
            let bounds = Node::from_assignment("--split", text);
            let (group, bounds) =
                bounds.map_err(|error| error.remedy("for example `--split starter=6:14`"))?;
            set.push((format!("split.{}", group.strip_prefix("groups.").unwrap_or(&group)), bounds));
        }
        let flag = |given: bool| given.then(|| "true".to_owned());
        let options = [
            ("list", flag(self.list)),
            ("swaps", flag(self.swaps)),
            ("goal", self.goal.clone()),
            ("sample", self.sampling.sample.clone()),
        ];
        set.extend(options.iter().filter_map(|(key, text)| Some(((*key).to_owned(), optional(key, text)?))));
        let (seed, over) = (optional("seed", &self.sampling.seed), axes(&self.over)?);
        Ok(Patterns { file: PatternsFile::Named(self.file.clone()), set, seed, over })
    }
}
