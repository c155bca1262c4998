//! Tests through the public interface, judged in exact rational arithmetic.

mod certificate;
mod cold;
mod exact;
mod generate;
mod input;
mod program;
mod warm;
