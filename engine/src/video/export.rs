//! A video made on threads of its own, while its take is still arriving.
//!
//! The shots are cut into stretches that each begin with a key frame. A worker draws and codes one
//! stretch after another with a reader and a renderer of its own, so all of the work is spread over
//! the cores, not the encoder's part alone. Where the cuts fall depends on the film only.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::feed::Feed;
use super::format::{Coded, Effort, Format};
use super::{Cut, Error, Plan, Sample, Spool};
use crate::draw::{Choice, Renderer};
use crate::take::Take;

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
    spool: Mutex<Spool<File>>,
    next_stretch: AtomicUsize,
    /// Cores that no worker has to itself.
    spare_cores: AtomicUsize,
    /// Microseconds of the film that have been drawn.
    done: AtomicU64,
}

/// What a worker made of one stretch.
struct Stretch {
    index: usize,
    samples: Vec<Sample>,
    effort: Effort,
    renderer: &'static str,
}

impl Export {
    /// Nothing is written at `path` until every picture is coded.
    pub fn start(path: PathBuf, format: Format, cut: Cut, renderer: Choice) -> Result<Self, Error> {
        format.check()?;
        let spool = Mutex::new(Spool(tempfile::tempfile_in(path.parent().unwrap_or(Path::new(".")))?));
        let (next_stretch, spare_cores, done) = Default::default();
        let job = Arc::new(Job { format, renderer, feed: Feed::default(), spool, next_stretch, spare_cores, done });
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
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (workers, threads) = self.format.crew(&plan, cores);
        self.spare_cores.store(cores.saturating_sub(workers), Relaxed);
        let results: Vec<_> = thread::scope(|scope| {
            let crew: Vec<_> = (0..workers).map(|_| scope.spawn(|| self.work(&plan, threads))).collect();
            crew.into_iter().map(|worker| worker.join().unwrap_or(Err(Error::encoder("a thread panicked")))).collect()
        });
        let (mut stretches, mut failure) = (Vec::new(), None);
        for result in results {
            match result {
                Ok(made) => stretches.extend(made),
                Err(Error::Cancelled) => _ = failure.get_or_insert(Error::Cancelled),
                Err(cause) => failure = Some(cause),
            }
        }
        failure.map_or(Ok(()), Err)?;
        stretches.sort_by_key(|stretch| stretch.index);

        let take = self.feed.whole()?;
        let frames = plan.length(&take)?.unwrap_or(0);
        let samples: Vec<Sample> = stretches.iter().flat_map(|stretch| &stretch.samples).copied().collect();
        let blocks = f64::from(plan.size.x.div_ceil(16) * plan.size.y.div_ceil(16)) * frames as f64;
        let report = Report {
            plan,
            frames,
            samples: samples.len(),
            encoder_time: stretches.iter().map(|stretch| stretch.effort.time).sum(),
            changed_share: stretches.iter().map(|stretch| stretch.effort.blocks).sum::<usize>() as f64 / blocks,
            renderer: stretches[0].renderer,
        };
        let coded = Coded { samples, frames, headers: std::mem::take(&mut stretches[0].effort.headers) };
        let spool = &mut self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        self.format.write((&plan, &take), coded, spool, path, || self.feed.proceed())?;
        Ok(report)
    }

    fn work(&self, plan: &Plan, threads: usize) -> Result<Vec<Stretch>, Error> {
        let alarm = Alarm(&self.feed);
        let (mut reader, mut renderer, mut made) = (Take::default(), Renderer::new(self.renderer)?, Vec::new());
        let length = self.format.stretch_length();
        loop {
            let index = self.next_stretch.fetch_add(1, Relaxed);
            if self.feed.shot(plan, index * length, &mut reader)?.is_none() {
                self.spare_cores.fetch_add(1, Relaxed);
                std::mem::forget(alarm);
                return Ok(made);
            }
            let mut samples = Vec::new();
            let mut coder = self.format.coder(plan, threads)?;
            let mut store = |packet| {
                samples.push(self.spool.lock().unwrap_or_else(PoisonError::into_inner).put(&packet)?);
                Ok(())
            };
            for number in index * length..(index + 1) * length {
                let Some(shot) = self.feed.shot(plan, number, &mut reader)? else { break };
                let frame = plan.frame_at(&mut reader, plan.time(shot.frame))?;
                renderer.set_threaded(self.spare_cores.load(Relaxed) > 0);
                coder.push(&mut renderer, &frame, shot, &mut store)?;
                self.done.fetch_add((shot.length() as f64 * 1e6 / plan.fps) as u64, Relaxed);
            }
            let effort = coder.finish(&mut renderer, &mut store)?;
            made.push(Stretch { index, samples, effort, renderer: renderer.name() });
        }
    }
}
