//! The names by which every front end offers the choices of a [`Strategy`](crate::Strategy).

use crate::{
    Encoding, Learning, QueueOrder, Restarts, Revision, Strength, Technique, ValueOrder, VarOrder,
};

/// The failures before the first restart, in the schedules that have a name.
const RESTART_SCALE: u64 = 100;

/// How much longer each run of the geometric schedule is than the one before.
const RESTART_GROWTH: f64 = 1.5;

/// A choice that users make by name, on a command line or in another language.
///
/// ```
/// use csp_core::{Named, QueueOrder};
///
/// assert_eq!(QueueOrder::from_name("by-cost"), Some(QueueOrder::ByCost));
/// assert_eq!(QueueOrder::from_name("fastest"), None);
/// assert!(QueueOrder::names().eq(["by-cost", "fifo", "lifo"]));
/// ```
pub trait Named: Clone + 'static {
    /// Each name with its choice, in the order in which help lists them.
    const CHOICES: &'static [(&'static str, Self)];

    /// The choice with exactly this name.
    fn from_name(name: &str) -> Option<Self> {
        let (_, choice) = Self::CHOICES.iter().find(|(known, _)| *known == name)?;
        Some(choice.clone())
    }

    /// All the names.
    fn names() -> impl Iterator<Item = &'static str> {
        Self::CHOICES.iter().map(|(name, _)| *name)
    }
}

impl Named for Strength {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("check", Self::Check),
        ("value", Self::Value),
        ("bounds", Self::Bounds),
        ("domain", Self::Domain),
        ("singleton", Self::Singleton),
        ("adaptive", Self::Adaptive),
    ];
}

impl Named for VarOrder {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("input", Self::Input),
        ("first-fail", Self::FirstFail),
        ("dom-deg", Self::DomDeg),
        ("dom-wdeg", Self::DomWdeg),
        ("activity", Self::Activity),
        ("random", Self::Random),
    ];
}

impl Named for ValueOrder {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("min", Self::Min),
        ("max", Self::Max),
        ("middle", Self::Middle),
        ("split", Self::Split),
        ("random", Self::Random),
    ];
}

impl Named for Restarts {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("none", Self::None),
        ("luby", Self::Luby { scale: RESTART_SCALE }),
        ("geometric", Self::Geometric { scale: RESTART_SCALE, factor: RESTART_GROWTH }),
    ];
}

impl Named for Learning {
    const CHOICES: &'static [(&'static str, Self)] = &[("on", Self::On), ("off", Self::Off)];
}

impl Named for QueueOrder {
    const CHOICES: &'static [(&'static str, Self)] =
        &[("by-cost", Self::ByCost), ("fifo", Self::Fifo), ("lifo", Self::Lifo)];
}

impl Named for Encoding {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("global", Self::Global),
        ("clique", Self::Clique),
        ("forward-checking", Self::Binary(Revision::ForwardChecking)),
        ("ac3", Self::Binary(Revision::Ac3)),
        ("ac3-residues", Self::Binary(Revision::Ac3Residues)),
        ("ac2001", Self::Binary(Revision::Ac2001)),
    ];
}

/// The techniques that can be left out, which [`Technique::Search`] cannot.
impl Named for Technique {
    const CHOICES: &'static [(&'static str, Self)] = &[
        ("plain", Self::Plain),
        ("cores", Self::Cores),
        ("neighbourhoods", Self::Neighbourhoods),
        ("local-search", Self::LocalSearch),
        ("relaxation", Self::Relaxation),
        ("presolve", Self::Presolve),
        ("sequences", Self::Sequences),
        ("symmetry", Self::Symmetry),
    ];
}
