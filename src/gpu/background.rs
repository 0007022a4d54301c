//! Compiling in the background, so that no first use of a pipeline holds up the window.
//!
//! Inside [`attempt`], a dispatch or a draw whose pipeline is not ready is left out, and a job compiles that pipeline.
//! The caller then discards what it got, and tries again later. Anywhere else, a pipeline is compiled on the spot.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::module::LazyModule;
use crate::platform::{Job, yield_now};

static FINISHED: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static ATTEMPT: RefCell<Option<Attempt>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Attempt {
    is_incomplete: bool,
    orders: Vec<Order>,
}

/// A pipeline to compile.
pub(super) struct Order {
    pub module: Arc<LazyModule>,
    pub compile: Box<dyn FnOnce() + Send>,
}

/// Runs the work, and gives None if any of its pipelines was not ready.
pub fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    let outer = ATTEMPT.replace(Some(Attempt::default()));
    let done = work();
    let Attempt { is_incomplete, orders } = ATTEMPT.replace(outer).unwrap_or_default();
    if !orders.is_empty() {
        // Orders that are dropped unfilled are compiled on the spot next time, where a failure can be seen.
        drop(Job::start(async move |_| {
            LazyModule::link_all(orders.iter().map(|order| &*order.module)).await;
            for order in orders {
                yield_now().await;
                (order.compile)();
            }
            Ok(())
        }));
    }
    (!is_incomplete).then_some(done)
}

/// Within an attempt, this is one of its own, whose failure does not fail the outer one.
pub fn separately<T>(work: impl FnOnce() -> T) -> Option<T> {
    if is_attempting() { attempt(work) } else { Some(work()) }
}

/// Changes whenever an attempt that has failed may be worth repeating.
pub fn finished() -> u64 {
    FINISHED.load(Ordering::Acquire)
}

pub(super) fn note_finished() {
    FINISHED.fetch_add(1, Ordering::Release);
}

pub(super) fn is_attempting() -> bool {
    ATTEMPT.with_borrow(Option::is_some)
}

/// `order` is None if the pipeline has been ordered before.
pub(super) fn leave_out(order: Option<Order>) {
    ATTEMPT.with_borrow_mut(|attempt| {
        if let Some(attempt) = attempt {
            attempt.is_incomplete = true;
            attempt.orders.extend(order);
        }
    });
}
