//! `cutcard patterns`.

use std::path::PathBuf;

use super::config::{SampleArgs, chosen_seed, option};
use super::output::Output;
use cutcard_input::Result;
use cutcard_input::{Axis, Node};
use cutcard_patterns as patterns;

/// Find the exact chances of a trading-card deck's opening hands
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  cutcard patterns starters --over groups.starter=7:12\n  \
    cutcard patterns starters --swaps --split starter=6:14 --split extender=4:10"
)]
pub(super) struct Args {
    /// A patterns file, a deck list (.ydk, .txt or ydke://), or an example: starters, two-roles, london or pokemon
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
    /// The condition that swaps and splits make likelier [default: the first]
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    #[command(flatten)]
    sampling: SampleArgs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut changes =
        args.set.iter().map(|text| Node::from_assignment("--set", text)).collect::<Result<Vec<_>>>()?;
    for text in &args.split {
        let bounds = Node::from_assignment("--split", text);
        let (group, bounds) = bounds.map_err(|error| error.remedy("for example `--split starter=6:14`"))?;
        changes.push((format!("split.{}", group.strip_prefix("groups.").unwrap_or(&group)), bounds));
    }
    let flag = |given: bool| given.then(|| "true".to_owned());
    let options = [
        ("list", flag(args.list)),
        ("swaps", flag(args.swaps)),
        ("goal", args.goal),
        ("sample", args.sampling.sample),
        ("seed", args.sampling.seed.as_deref().map(chosen_seed)),
    ];
    for (key, text) in options {
        changes.extend(text.map(|text| (key.to_owned(), option(key, &text))));
    }
    let over = args.over.iter().map(|text| Axis::from_option("--over", text)).collect::<Result<_>>()?;
    let file = patterns::open(&args.file, changes)?;
    args.output.deliver(|| patterns::run(&file, over)).map(drop)
}
