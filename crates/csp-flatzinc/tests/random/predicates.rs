//! The builtins: the shape of their arguments, and their meaning on plain numbers.

/// Name, arguments, and whether it has `_reif` and `_imp` forms. An argument is an integer (`i`),
/// a boolean (`b`), a constant (`c`), a constant boolean (`t`) or a set (`s`). A capital letter is
/// an array of such.
pub(crate) const PREDICATES: &[(&str, &str, bool)] = &[
    ("int_eq", "ii", true),
    ("int_ne", "ii", true),
    ("int_le", "ii", true),
    ("int_lt", "ii", true),
    ("int_eq", "ic", true),
    ("int_le", "ci", true),
    ("int_lin_eq", "CIc", true),
    ("int_lin_ne", "CIc", true),
    ("int_lin_le", "CIc", true),
    ("set_in", "is", true),
    ("int_plus", "iii", false),
    ("int_times", "iii", false),
    ("int_div", "iii", false),
    ("int_mod", "iii", false),
    ("int_pow", "iii", false),
    ("int_min", "iii", false),
    ("int_max", "iii", false),
    ("int_abs", "ii", false),
    ("array_int_minimum", "iI", false),
    ("array_int_maximum", "iI", false),
    ("array_int_element", "iCi", false),
    ("array_var_int_element", "iIi", false),
    ("array_bool_element", "iTb", false),
    ("array_var_bool_element", "iBb", false),
    ("bool2int", "bi", false),
    ("bool_not", "bb", false),
    ("bool_eq", "bb", true),
    ("bool_le", "bb", true),
    ("bool_lt", "bb", true),
    ("bool_clause", "BB", true),
    ("bool_lin_eq", "CBi", false),
    ("bool_lin_le", "CBc", false),
    ("bool_and", "bbb", false),
    ("bool_or", "bbb", false),
    ("bool_xor", "bbb", false),
    ("array_bool_and", "Bb", false),
    ("array_bool_or", "Bb", false),
    ("array_bool_xor", "B", false),
];

/// Each argument is a list of values. A scalar is a list of one.
pub(crate) fn holds(name: &str, arguments: &[Vec<i128>]) -> bool {
    let (last, rest) = arguments.split_last().unwrap();
    if let Some(name) = name.strip_suffix("_reif") {
        return holds(name, rest) == (last[0] == 1);
    } else if let Some(name) = name.strip_suffix("_imp") {
        return holds(name, rest) || last[0] == 0;
    }
    let at = |place: usize| arguments[place][0];
    let sum = || arguments[0].iter().zip(&arguments[1]).map(|(a, x)| a * x).sum::<i128>();
    match name {
        "int_eq" | "bool_eq" | "bool2int" => at(0) == at(1),
        "int_ne" | "bool_not" => at(0) != at(1),
        "int_le" | "bool_le" => at(0) <= at(1),
        "int_lt" | "bool_lt" => at(0) < at(1),
        "int_lin_eq" | "bool_lin_eq" => sum() == at(2),
        "int_lin_ne" => sum() != at(2),
        "int_lin_le" | "bool_lin_le" => sum() <= at(2),
        "set_in" => last.contains(&at(0)),
        "int_plus" => at(0) + at(1) == at(2),
        "int_times" => at(0) * at(1) == at(2),
        "int_div" => at(0).checked_div(at(1)) == Some(at(2)),
        "int_mod" => at(0).checked_rem(at(1)) == Some(at(2)),
        "int_pow" => {
            // Beyond 127, an exponent matters only by whether it is odd.
            let exponent = at(1).unsigned_abs().min(128 + at(1).unsigned_abs() % 2);
            let power = at(0).saturating_pow(exponent as u32);
            Some(at(2)) == if at(1) < 0 { 1i128.checked_div(power) } else { Some(power) }
        }
        "int_min" | "bool_and" => at(0).min(at(1)) == at(2),
        "int_max" | "bool_or" => at(0).max(at(1)) == at(2),
        "int_abs" => at(0).abs() == at(1),
        "bool_xor" => at(0) ^ at(1) == at(2),
        "array_int_minimum" => last.iter().min() == Some(&at(0)),
        "array_int_maximum" => last.iter().max() == Some(&at(0)),
        "bool_clause" => arguments[0].contains(&1) || arguments[1].contains(&0),
        "array_bool_and" => arguments[0].contains(&0) == (at(1) == 0),
        "array_bool_or" => arguments[0].contains(&1) == (at(1) == 1),
        "array_bool_xor" => last.iter().sum::<i128>() % 2 == 1,
        _ if name.ends_with("element") => {
            (1..).zip(&arguments[1]).any(|item| item == (at(0), &at(2)))
        }
        _ => unreachable!("{name} has no meaning here"),
    }
}
