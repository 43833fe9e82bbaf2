//! A video made on threads of its own, while its take is still arriving.
//!
//! The shots are cut into stretches that each begin with a key frame, and dealt to the workers in
//! turn. Each has a reader, a renderer and a coder of its own, so all of the work is spread over the
//! cores, not the encoder's part alone. Nothing that a coder sees depends on timing.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::feed::Feed;
use super::format::{Coded, Effort, Format};
use super::room::{Claim, Room};
use super::{Cut, Error, Plan, Sample, Spool};
use crate::draw::{self, Choice, Renderer};
use crate::take::Take;

/// For reading and drawing, among all workers but one.
const ROOM: u64 = 2 << 30;
/// What a frame takes to draw is known only by trying. A worker first allows it this many steps, and
/// doubles that for good whenever it is too few, since a renderer keeps its buffers.
const FIRST_STEPS: u64 = Renderer::MOST_STEPS / 64;
const BYTES_FOR_A_STEP: u64 = 8;

/// How an export went.
#[derive(Clone, Debug)]
pub struct Report {
    pub plan: Plan,
    pub frames: u64,
    /// How many pictures were stored: a held one counts once.
    pub samples: usize,
    /// Summed over the workers.
    pub encoder_time: Duration,
    /// The share of all frames' blocks that changed, and so were converted.
    pub changed_share: f64,
    pub renderer: &'static str,
}

/// Dropping it cancels the export.
pub struct Export {
    job: Arc<Job>,
    outcome: mpsc::Receiver<Result<Report, Error>>,
    thread: Option<JoinHandle<()>>,
}

struct Job {
    format: Format,
    renderer: Choice,
    feed: Feed,
    room: Room,
    spool: Mutex<Spool<File>>,
    /// Cores that no worker has to itself.
    spare_cores: AtomicUsize,
    /// Microseconds of the film that have been drawn.
    done: AtomicU64,
}

/// What one worker made.
struct Share {
    /// In decoding order.
    samples: Vec<Sample>,
    effort: Effort,
    renderer: &'static str,
}

impl Export {
    /// Nothing is written at `path` until every picture is coded.
    pub fn start(path: PathBuf, format: Format, cut: Cut, renderer: Choice) -> Result<Self, Error> {
        format.check()?;
        let spool = Mutex::new(Spool(tempfile::tempfile_in(path.parent().unwrap_or(Path::new(".")))?));
        let (spare_cores, done) = Default::default();
        let job =
            Arc::new(Job { format, renderer, feed: Feed::default(), room: Room::new(ROOM), spool, spare_cores, done });
        let (sender, outcome) = mpsc::channel();
        let own = job.clone();
        let thread = thread::Builder::new().spawn(move || drop(sender.send(own.run(cut, &path))))?;
        Ok(Self { job, outcome, thread: Some(thread) })
    }

    /// Hands over more of the take.
    pub fn feed(&self, bytes: &[u8]) -> Result<(), Error> {
        self.job.feed.push(bytes)
    }

    /// Says that no more will come, and gives the take.
    pub fn close(&self) -> Result<Take, Error> {
        Ok(self.job.feed.with_take(|take| take.finish().map(|()| take.clone()))?)
    }

    /// Seconds of film drawn, and seconds of it that have arrived.
    pub fn progress(&self) -> (f64, f64) {
        (self.job.done.load(Relaxed) as f64 / 1e6, self.job.feed.with_take(|take| take.duration().seconds()))
    }

    /// The outcome, once, if it comes within `patience`.
    pub fn wait(&self, patience: Duration) -> Result<Option<Report>, Error> {
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => outcome.map(Some),
            Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
            Err(mpsc::RecvTimeoutError::Disconnected) => Err(Error::encoder("the export has stopped")),
        }
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.job.feed.stop();
        self.thread.take().map(JoinHandle::join);
    }
}

/// Stops the other workers unless it is forgotten, so that an error or a panic leaves none waiting.
struct Alarm<'a>(&'a Feed);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Job {
    fn run(&self, cut: Cut, path: &Path) -> Result<Report, Error> {
        let plan = self.format.fit(Plan::new(cut, self.feed.header()?)?);
        let cores = rayon::current_num_threads();
        let (workers, threads) = self.format.crew(&plan, cores);
        self.spare_cores.store(cores.saturating_sub(workers), Relaxed);
        let results: Vec<_> = thread::scope(|scope| {
            let work = |worker| move || self.work(&plan, (worker..).step_by(workers), threads);
            let crew: Vec<_> = (0..workers).map(|worker| scope.spawn(work(worker))).collect();
            crew.into_iter().map(|worker| worker.join().unwrap_or(Err(Error::encoder("a thread panicked")))).collect()
        });
        let (mut shares, mut failure) = (Vec::new(), None);
        for result in results {
            match result {
                Ok(share) => shares.extend(share),
                Err(Error::Cancelled) => _ = failure.get_or_insert(Error::Cancelled),
                Err(cause) => failure = Some(cause),
            }
        }
        failure.map_or(Ok(()), Err)?;
        let mut runs: Vec<_> = shares.iter().flat_map(|share| share.samples.chunk_by(|_, next| !next.key)).collect();
        runs.sort_by_key(|run| run[0].time);
        let samples = runs.concat();

        let take = self.feed.whole()?;
        let frames = plan.length(&take)?.unwrap_or(0);
        let blocks = f64::from(plan.size.x.div_ceil(16) * plan.size.y.div_ceil(16)) * frames as f64;
        let report = Report {
            plan,
            frames,
            samples: samples.len(),
            encoder_time: shares.iter().map(|share| share.effort.time).sum(),
            changed_share: shares.iter().map(|share| share.effort.blocks).sum::<usize>() as f64 / blocks,
            renderer: shares[0].renderer,
        };
        let coded = Coded { samples, frames, headers: std::mem::take(&mut shares[0].effort.headers) };
        let spool = &mut self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        self.format.write((&plan, &take), coded, spool, path, || self.feed.proceed())?;
        Ok(report)
    }

    /// Draws and codes the stretches of these numbers, as far as the film has them.
    fn work(
        &self,
        plan: &Plan,
        stretches: impl Iterator<Item = usize>,
        threads: usize,
    ) -> Result<Option<Share>, Error> {
        // Declared first, the claim outlives the memory that it stands for.
        let (mut claim, mut steps) = (self.room.claim(), FIRST_STEPS);
        let alarm = Alarm(&self.feed);
        let (mut reader, mut renderer, mut samples) = (Take::default(), Renderer::new(self.renderer)?, Vec::new());
        let mut store = |packet| {
            samples.push(self.spool.lock().unwrap_or_else(PoisonError::into_inner).put(&packet)?);
            Ok(())
        };
        let (length, mut coder) = (self.format.stretch_length(), None);
        for number in stretches.flat_map(|stretch| stretch * length..(stretch + 1) * length) {
            let Some((shot, memory)) = self.feed.shot(plan, number, &mut reader)? else { break };
            let reading = memory + reader.cached_weight();
            self.make_room(&mut claim, reading + steps * BYTES_FOR_A_STEP)?;
            let coder = match &mut coder {
                Some(coder) => coder,
                none => none.insert(self.format.coder(plan, threads)?),
            };
            if number % length == 0 {
                coder.restart();
            }
            let frame = plan.frame_at(&mut reader, plan.time(shot.frame))?;
            loop {
                renderer.set_threaded(self.spare_cores.load(Relaxed) > 0);
                renderer.set_most_steps(steps);
                match coder.push(&mut renderer, &frame, shot, &mut store) {
                    Err(Error::Draw(draw::Error::Overdrawn)) if steps < Renderer::MOST_STEPS => steps *= 2,
                    outcome => break outcome?,
                }
                self.make_room(&mut claim, reading + steps * BYTES_FOR_A_STEP)?;
            }
            self.done.fetch_add((shot.length() as f64 * 1e6 / plan.fps) as u64, Relaxed);
        }
        let effort = coder.map(|coder| coder.finish(&mut renderer, &mut store)).transpose()?;
        self.spare_cores.fetch_add(1, Relaxed);
        std::mem::forget(alarm);
        Ok(effort.map(|effort| Share { samples, effort, renderer: renderer.name() }))
    }

    /// A worker that must wait lends its core to those that draw.
    fn make_room(&self, claim: &mut Claim, bytes: u64) -> Result<(), Error> {
        if claim.try_resize(bytes) {
            return Ok(());
        }
        self.spare_cores.fetch_add(1, Relaxed);
        claim.resize(bytes);
        self.spare_cores.fetch_sub(1, Relaxed);
        self.feed.proceed()
    }
}
