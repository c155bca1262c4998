//! An immutable list that grows at its end in constant time.
//!
//! Python's `sum` makes a new expression for each term, and keeps the one before. So chains share
//! one buffer, and each is a prefix of it. Only a chain that is extended twice is copied.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const FIRST_CAPACITY: usize = 8;

#[derive(Clone)]
pub(crate) struct Chain<T> {
    buffer: Arc<Mutex<Vec<T>>>,
    len: usize,
}

impl<T: Clone> Chain<T> {
    pub(crate) fn of(first: T, second: T) -> Self {
        let mut items = Vec::with_capacity(FIRST_CAPACITY);
        items.extend([first, second]);
        Self::new(items)
    }

    fn new(items: Vec<T>) -> Self {
        Self { len: items.len(), buffer: Arc::new(Mutex::new(items)) }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn with(&self, item: T) -> Self {
        let mut buffer = self.lock();
        if buffer.len() > self.len {
            return Self::new(buffer[..self.len].iter().cloned().chain([item]).collect());
        }
        buffer.push(item);
        Self { buffer: self.buffer.clone(), len: self.len + 1 }
    }

    pub(crate) fn read<R>(&self, read: impl FnOnce(&[T]) -> R) -> R {
        read(&self.lock()[..self.len])
    }

    fn lock(&self) -> MutexGuard<'_, Vec<T>> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
