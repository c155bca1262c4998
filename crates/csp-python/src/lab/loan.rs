//! Lends a borrowed value to a Python object for the length of one call.
//!
//! Python can keep the object, and then finds the loan ended.

#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use super::domains::Access;

struct Borrowed {
    access: NonNull<dyn Access>,
    lender: ThreadId,
}

// SAFETY: the pointer is followed only on the thread that lent it.
unsafe impl Send for Borrowed {}

#[derive(Clone)]
pub(super) struct Loan(Arc<Mutex<Option<Borrowed>>>);

impl Loan {
    pub(super) fn during<T>(access: &mut dyn Access, call: impl FnOnce(Loan) -> T) -> T {
        let access = NonNull::from(access);
        // SAFETY: this changes only the lifetime. `End` removes the pointer before the borrow ends.
        let access = unsafe {
            std::mem::transmute::<NonNull<dyn Access + '_>, NonNull<dyn Access + 'static>>(access)
        };
        let borrowed = Borrowed { access, lender: thread::current().id() };
        let end = End(Loan(Arc::new(Mutex::new(Some(borrowed)))));
        call(end.0.clone())
    }

    /// `None` after the call, on another thread, or inside another `with`.
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut dyn Access) -> T) -> Option<T> {
        let mut slot = self.0.try_lock().ok()?;
        let borrowed = slot.as_mut().filter(|it| it.lender == thread::current().id())?;
        // SAFETY: the pointer is still here, so `during` still holds its exclusive borrow, and
        // cannot return while the lock is held. The lock also rules out a second reference.
        Some(work(unsafe { borrowed.access.as_mut() }))
    }
}

struct End(Loan);

impl Drop for End {
    fn drop(&mut self) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
