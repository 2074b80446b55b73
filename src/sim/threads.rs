//! Loops that are shared between rayon's threads, if the `parallel` feature is on and there are many items.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// With fewer items than this, waking a thread would cost more than it saves.
#[cfg(feature = "parallel")]
const MANY: usize = 128;

/// The items that a thread takes at a time.
#[cfg(feature = "parallel")]
const CHUNK: usize = 32;

/// Does `work` on all items, a chunk at a time and in any order.
pub fn for_each_chunk<T: Send>(items: &mut [T], work: impl Fn(&mut [T]) + Send + Sync) {
    #[cfg(feature = "parallel")]
    if items.len() >= MANY {
        return items.par_chunks_mut(CHUNK).with_max_len(4).for_each(work);
    }
    work(items);
}

/// What `work` gives for each item, in their order.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if items.len() >= MANY {
        return items.par_iter().map(work).collect();
    }
    items.iter().map(work).collect()
}

/// The indices of the few items that pass `test`, in order.
pub fn positions<T: Sync>(items: &[T], test: impl Fn(&T) -> bool + Send + Sync) -> Vec<usize> {
    #[cfg(feature = "parallel")]
    if items.len() >= MANY {
        return items.par_iter().positions(test).collect();
    }
    (0..items.len()).filter(|&index| test(&items[index])).collect()
}
