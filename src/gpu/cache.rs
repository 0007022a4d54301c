//! Things that are compiled when they are first used.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

pub struct Cache<Key, Value>(Mutex<HashMap<Key, Arc<OnceLock<Arc<Value>>>>>);

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: Clone + Eq + Hash, Value> Cache<Key, Value> {
    /// Only a thread that wants the same value waits for it.
    pub fn get(&self, key: Key, compile: impl FnOnce() -> Value) -> Arc<Value> {
        let slot = self.0.lock().entry(key).or_default().clone();
        slot.get_or_init(|| super::budget::spend(compile).into()).clone()
    }

    #[cfg(test)]
    pub fn entries(&self) -> Vec<(Key, Arc<Value>)> {
        self.0.lock().iter().filter_map(|(key, slot)| Some((key.clone(), slot.get()?.clone()))).collect()
    }
}
