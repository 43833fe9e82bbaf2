//! The one place that knows whether there are threads.

/// Jobs are independent, so the result is the same however they are shared out.
pub fn for_each<T: Send>(jobs: &mut [T], threaded: bool, work: impl Fn(&mut T) + Send + Sync) {
    if threaded && jobs.len() > 1 {
        #[cfg(feature = "threads")]
        return rayon::iter::ParallelIterator::for_each(rayon::iter::IntoParallelIterator::into_par_iter(jobs), work);
    }
    jobs.iter_mut().for_each(work);
}
