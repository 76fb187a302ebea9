//! One queue of work, shared by a few streams.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::retry::is_transient;
use crate::{Error, Result};

/// The first failure among the streams.
#[derive(Default)]
pub(crate) struct Failure(Mutex<Option<Error>>);

impl Failure {
    /// Whether the command is over, so that work in hand is not worth finishing.
    pub fn is_final(&self) -> bool {
        self.0.lock().as_ref().is_some_and(|error| !is_transient(error))
    }
}

/// Each stream takes the next item until one fails. The results are in the items' order.
pub(crate) fn parallel<S: Send, T: Sync, R: Send>(
    streams: &mut [S],
    items: &[T],
    work: impl Fn(&mut S, &T, &Failure) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (next, failure, results) = (AtomicUsize::new(0), Failure::default(), Mutex::new(Vec::new()));
    let run = |stream: &mut S| {
        while failure.0.lock().is_none() {
            let at = next.fetch_add(1, Relaxed);
            match items.get(at).map(|item| work(stream, item, &failure)) {
                Some(Ok(result)) => results.lock().push((at, result)),
                Some(Err(error)) => drop(failure.0.lock().get_or_insert(error)),
                None => break,
            }
        }
    };
    std::thread::scope(|scope| {
        streams.iter_mut().take(items.len()).for_each(|stream| drop(scope.spawn(|| run(stream))))
    });
    let mut results = results.into_inner();
    results.sort_by_key(|(at, _)| *at);
    failure.0.into_inner().map_or_else(|| Ok(results.into_iter().map(|(_, result)| result).collect()), Err)
}

/// For work that brings its own connections.
pub(crate) fn on_streams<T: Sync, R: Send>(
    streams: usize,
    items: &[T],
    work: impl Fn(&T, &Failure) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    parallel(&mut vec![(); streams], items, |(), item, failure| work(item, failure))
}
