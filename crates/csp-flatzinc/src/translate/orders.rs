//! The choices of variable and of value in `int_search` and `bool_search`.

use csp_core::{Domains, IntVar, ValueOrder, VarOrder};

use super::Cause;
use super::operands::Operands;
use crate::error::quoted;
use crate::syntax::Value;

/// In a larger domain, the middle of the bounds stands in for the median.
const MOST_COUNTED: u64 = 1 << 16;

pub(super) fn var_order(choice: &Value, of: &mut Operands) -> Result<VarOrder, Cause> {
    Ok(match word(choice)? {
        "input_order" => VarOrder::Input,
        "first_fail" => VarOrder::FirstFail,
        "anti_first_fail" => VarOrder::least(|domains, x| -size(domains, x)),
        "smallest" => VarOrder::least(|domains, x| domains.min(x)),
        "largest" => VarOrder::least(|domains, x| -domains.max(x)),
        "max_regret" => VarOrder::least(|domains, x| {
            let min = domains.min(x);
            min.saturating_sub(domains.value_above(x, min).unwrap_or(min))
        }),
        "occurrence" => {
            let degree = of.degrees();
            VarOrder::least(move |_, x| -degree(x))
        }
        "most_constrained" => {
            let degree = of.degrees();
            VarOrder::least(move |domains, x| (size(domains, x).min(1 << 30) << 32) - degree(x))
        }
        "dom_w_deg" => VarOrder::DomWdeg,
        "impact" => VarOrder::Activity,
        "random_order" => VarOrder::Random,
        other => return Err(format!("{} is not a known choice of variable", quoted(other))),
    })
}

pub(super) fn value_order(division: &Value) -> Result<ValueOrder, Cause> {
    Ok(match word(division)? {
        "indomain" | "indomain_min" | "outdomain_max" => ValueOrder::Min,
        "indomain_max" | "indomain_reverse_split" | "outdomain_min" => ValueOrder::Max,
        "indomain_middle" => ValueOrder::Middle,
        "indomain_median" | "outdomain_median" => ValueOrder::nearest(median),
        "indomain_random" | "indomain_split_random" | "outdomain_random" => ValueOrder::Random,
        "indomain_split" | "indomain_interval" => ValueOrder::Split,
        other => return Err(format!("{} is not a known choice of value", quoted(other))),
    })
}

fn word<'a>(value: &Value<'a>) -> Result<&'a str, Cause> {
    let name = value.as_annotation().map(|annotation| annotation.0);
    name.ok_or_else(|| "expected the name of an order".into())
}

fn size(domains: &Domains, x: IntVar) -> i64 {
    domains.size(x).try_into().unwrap_or(i64::MAX)
}

/// Of two middle values, the lower.
fn median(domains: &Domains, x: IntVar) -> i64 {
    let size = Some(domains.size(x)).filter(|&size| size <= MOST_COUNTED);
    let counted = size.and_then(|size| domains.values(x).nth((size as usize - 1) / 2));
    counted.unwrap_or_else(|| domains.min(x).midpoint(domains.max(x)))
}
