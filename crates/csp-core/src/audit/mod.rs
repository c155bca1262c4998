//! The test kit: random small models, brute force, and a check of every reason.

mod case;
mod reasons;

pub(crate) use case::{Case, Sets};

use crate::Strength;

pub(crate) const STRENGTHS: [Strength; 5] =
    [Strength::Check, Strength::Value, Strength::Bounds, Strength::Domain, Strength::Singleton];
