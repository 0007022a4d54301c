//! Pipelines, each compiled when it is first used.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::background::{self, Order};
use super::module::{LazyModule, Module};

pub struct Cache<Key, Value>(Mutex<HashMap<Key, Arc<Slot<Value>>>>);

struct Slot<Value> {
    value: OnceLock<Arc<Value>>,
    is_ordered: AtomicBool,
    is_order_over: AtomicBool,
}

/// Ends the order when it is dropped, whether or not that was filled.
struct Ordered<Value>(Arc<Slot<Value>>);

impl<Value> Drop for Ordered<Value> {
    fn drop(&mut self) {
        self.0.is_order_over.store(true, Ordering::Release);
        background::note_finished();
    }
}

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: Clone + Eq + Hash + Send + 'static, Value: Send + Sync + 'static> Cache<Key, Value> {
    /// Gives None only within a [`background::attempt`]. Otherwise, only a thread that wants the same value waits for it.
    pub fn get(&self, key: &Key, module: &Arc<LazyModule>, compile: fn(&Module, &Key) -> Value) -> Option<Arc<Value>> {
        let empty = || Arc::new(Slot { value: OnceLock::new(), is_ordered: false.into(), is_order_over: false.into() });
        let slot = self.0.lock().entry(key.clone()).or_insert_with(empty).clone();
        if slot.value.get().is_some() || !background::is_attempting() || slot.is_order_over.load(Ordering::Acquire) {
            return Some(slot.value.get_or_init(|| compile(module.get(), key).into()).clone());
        }
        background::leave_out((!slot.is_ordered.swap(true, Ordering::Relaxed)).then(|| {
            let ordered = Ordered(slot);
            let key = key.clone();
            let own = module.clone();
            let compile = move || _ = ordered.0.value.get_or_init(|| compile(own.get(), &key).into());
            Order { module: module.clone(), compile: Box::new(compile) }
        }));
        None
    }

    #[cfg(test)]
    pub fn keys(&self) -> Vec<Key> {
        self.0.lock().keys().cloned().collect()
    }
}
