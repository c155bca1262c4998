//! Under dom/wdeg the tree depends on which constraint fails first. The node counts here are those
//! of the first release, on models that have what the engine has short cuts for.

use std::fmt::Write;

use super::answer;

/// Numbers that follow no pattern, below `limit`.
fn scattered(seed: usize, len: usize, limit: usize) -> Vec<usize> {
    (0..len).map(|place| (seed + place + 3).pow(3) % 1009 % limit).collect()
}

fn names(prefix: &str, places: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(places.into_iter().map(|place| format!("{prefix}{place}"))).join(",")
}

/// Minimises a weighted sum of `y`, which `define` ties to the searched `x`.
fn nodes(x: (usize, &str), y: (usize, &str), define: impl Fn(usize) -> String) -> String {
    let mut model = String::from("var -9999..9999: cost;");
    for (prefix, (len, domain)) in [("x", x), ("y", y)] {
        (0..len).for_each(|place| write!(model, "var {domain}: {prefix}{place};").unwrap());
    }
    (0..y.0).for_each(|place| write!(model, "constraint {};", define(place)).unwrap());
    let weights = scattered(1, y.0, 9).into_iter().map(|it| format!("{},", it as i64 - 4));
    let (weights, terms, searched) =
        (String::from_iter(weights), names("y", 0..y.0), names("x", 0..x.0));
    let search = format!("int_search([{searched}], dom_w_deg, indomain_min, complete)");
    write!(model, "constraint int_lin_eq([{weights}-1], [{terms},cost], 0);").unwrap();
    let output = answer("-s", format!("{model} solve :: {search} minimize cost;"));
    output.split("nodes=").nth(1).unwrap().split('%').next().unwrap().into()
}

#[test]
fn dom_wdeg_keeps_its_tree() {
    let pair = |seed: usize, len: usize| (seed % len, (seed + 1 + seed / len) % len);
    let products = |place: usize| {
        let (a, b) = pair(place, 14);
        format!("int_times(x{a}, x{b}, y{place})")
    };
    let maxima = |place: usize| {
        let (a, b) = pair(place, 14);
        format!("int_max(x{a}, x{b}, y{place})")
    };
    let lookups = |place: usize| {
        format!("array_int_element(x{}, {:?}, y{place})", place % 7, scattered(place, 6, 7))
    };
    let choices = |place: usize| {
        let items = names("x", (1..=4).map(|step| (place + step * (1 + place / 7)) % 7));
        format!("array_var_int_element(x{}, [{items}], y{place})", place % 7)
    };
    let found = [
        nodes((14, "{-1,1}"), (40, "{-1,1}"), products),
        nodes((14, "0..1"), (100, "0..1"), maxima),
        nodes((7, "1..6"), (21, "0..6"), lookups),
        nodes((7, "1..4"), (14, "1..4"), choices),
    ];
    assert_eq!(found, ["1927", "1133", "87", "301"]);
}
