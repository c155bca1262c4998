//! The test kit: brute force, and a context that checks every reason.

mod auditor;
mod case;

pub(crate) use auditor::Auditor;
pub(crate) use case::{Case, Sets};

use crate::Strength;

pub(crate) const STRENGTHS: [Strength; 5] =
    [Strength::Check, Strength::Value, Strength::Bounds, Strength::Domain, Strength::Singleton];
