//! Running a simulation from the command line: progress, checkpoints, Ctrl-C and the report.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::home::Home;
use super::output::{Output, print};
use cutcard_blackjack::simulation::{Checkpoint, Progress, Results, Shard, Simulation, Timing};
use cutcard_blackjack::{Plan, reproduce};
use cutcard_input::{Error, ErrorKind, Result};
use cutcard_report::number::{counted, significant};
use cutcard_report::{Format, Report};
use cutcard_sim::Kernel;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);
/// Checkpoints of a huge sweep come less often, so that they take at most one part in this many.
const CHECKPOINT_SHARE: u32 = 60;
/// A program such as `timeout` passes one signal on twice, within this time.
const ECHO: Duration = Duration::from_secs(1);

/// Whether there is a result to lose, and whether the user has asked to stop.
static PLAYING: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(super) struct Session {
    /// What plays the shoes; the result is the same on each
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    kernel: Kernel,
    /// Play only part I of N; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Go on from the checkpoint in --out, or in this config's own folder
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Run,
    Compare,
    Reproduce,
}

impl Session {
    pub fn simulate(&self, plan: Plan, purpose: Purpose) -> Result<()> {
        let started = Instant::now();
        handle_signals();
        self.output.on_threads(|| {
            let simulation = Simulation::new(plan, self.kernel, self.shard)?;
            PLAYING.store(true, SeqCst);
            let (home, mut progress) = Home::open(&simulation, &self.output, self.resume)?;
            simulation.plan.warnings.iter().for_each(|warning| self.output.warn(warning));
            let (resumed_rounds, resumed_work) = (progress.first_rounds(), progress.rounds());
            self.play(&simulation, &mut progress, home.as_ref())?;
            let kept = home.as_ref().map(|home| home.keep(&Checkpoint::new(&simulation, &progress)));
            let mut results = simulation.results(&progress);
            if purpose == Purpose::Reproduce {
                results.article = reproduce::article(&simulation.plan, &results)?;
            }
            let saved = home.as_ref().map(|home| home.save(&results));
            results.comparisons_first = purpose == Purpose::Compare;
            results.timing = Some(Timing {
                kernel: simulation.kernel().name().to_owned(),
                threads: rayon::current_num_threads(),
                seconds: started.elapsed().as_secs_f64(),
                resumed_rounds,
                notes: simulation.engine_notes(),
            });
            self.show(&results, progress.rounds() - resumed_work.min(progress.rounds()))?;
            kept.into_iter().chain(saved).collect::<Result<()>>()?;
            home.as_ref().map_or(Ok(()), |home| self.output.announce(home.path()))?;
            match (results.complete, Error::new(ErrorKind::Interrupted, "interrupted")) {
                (true, _) => Ok(()),
                (false, error) if home.is_some() => {
                    Err(error.remedy("add --resume to the same command to go on"))
                }
                (false, error) => Err(error.remedy("nothing was saved; with --out a run can be resumed")),
            }
        })
    }

    fn play(&self, simulation: &Simulation, progress: &mut Progress, home: Option<&Home>) -> Result<()> {
        let bar = (!self.output.quiet && std::io::stderr().is_terminal())
            .then(|| progress_bar(simulation.course(progress)));
        let (mut checkpoint_due, mut has_warned) = (Instant::now() + CHECKPOINT_EVERY, false);
        let mut played = Ok(());
        while played.is_ok() && !simulation.is_done(progress) && !STOP.load(SeqCst) {
            played = simulation.advance(progress, &STOP);
            if let Some(bar) = &bar {
                let (done, planned) = simulation.course(progress);
                bar.set_length(planned);
                bar.set_position(done);
            }
            let now = Instant::now();
            if let Some(home) = home.filter(|_| now >= checkpoint_due) {
                // The result can still be printed, so a full disk does not end the run.
                if let Err(error) = home.keep(&Checkpoint::new(simulation, progress))
                    && !std::mem::replace(&mut has_warned, true)
                {
                    self.output.warn(format_args!("playing on without checkpoints: {error}"));
                }
                checkpoint_due = now + CHECKPOINT_EVERY.max(now.elapsed() * CHECKPOINT_SHARE);
            }
        }
        bar.inspect(ProgressBar::finish_and_clear);
        played
    }

    fn show(&self, results: &Results, rounds: u64) -> Result<()> {
        print(&results.render(self.output.format)?)?;
        let Some(Timing { kernel, threads, seconds, notes, .. }) = &results.timing else { return Ok(()) };
        match self.output.format {
            Format::Text => print(&format!(
                "\nPlayed {} in {seconds:.2} s on {} ({kernel} kernel).\n{}",
                counted(rounds, "round"),
                counted(*threads as u64, "thread"),
                notes.iter().map(|note| cutcard_report::inert(note) + "\n").collect::<String>()
            )),
            _ => {
                notes.iter().for_each(|note| self.output.warn(note));
                Ok(())
            }
        }
    }
}

/// The first signal asks for a stop, and a later one ends the process while a huge result is still being saved.
fn handle_signals() {
    let signalled = std::sync::Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // Without a handler a signal just ends the process, and the last checkpoint stands.
        _ = signal_hook::flag::register(signal, signalled.clone());
    }
    let mut first = None;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(20));
            if signalled.swap(false, SeqCst) {
                if !PLAYING.load(SeqCst) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                    std::process::exit(130);
                }
                STOP.store(true, SeqCst);
            }
        }
    });
}

fn progress_bar((done, planned): (u64, u64)) -> ProgressBar {
    let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        _ = text.write_str(&significant(state.per_sec(), 3))
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent}%  {rate} rounds/s  {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate);
    ProgressBar::new(planned).with_position(done).with_style(style).with_elapsed(Duration::ZERO)
}
