//! The rows on MiniZinc models, each with its own search, beside Gecode.

use std::fs;
use std::path::Path;

use crate::answers;
use crate::contests::{Contest, Places, Row, quoted, row, side};
use crate::{Result, SOURCES};

/// The family, the model and any data of each instance from the MiniZinc benchmarks.
const PUBLIC: &str = include_str!("../public.tsv");

pub(crate) fn textbook(places: &Places) -> Result<Contest> {
    let folder = Path::new(SOURCES).join("models");
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".mzn").map(String::from));
    }
    names.sort();
    let files = |name: &str| quoted(&folder, &format!("{name}.mzn"));
    let rows = names.iter().map(|name| beside_gecode(places, "textbook", name, &files(name)));
    Ok(Contest { rows: rows.collect(), mean: Some("textbook") })
}

pub(crate) fn public(places: &Places, folder: &Path) -> Contest {
    let rows = PUBLIC.lines().skip(1).map(|line| {
        let mut cells = line.split('\t').filter(|cell| !cell.is_empty());
        let family = cells.next().unwrap_or_default();
        let files: Vec<String> = cells.map(|file| quoted(&folder.join(family), file)).collect();
        beside_gecode(places, "public", family, &files.join(" "))
    });
    Contest { rows: rows.collect(), mean: Some("public") }
}

/// Each side gets the model compiled with its own global constraints.
fn beside_gecode(places: &Places, sample: &str, name: &str, files: &str) -> Row {
    let [ours, theirs] =
        ["csp", "gecode"].map(|it| quoted(places.peers, &format!("{sample}-{name}-{it}.fzn")));
    let compile = |solver: String, flat: &str| {
        format!(
            "minizinc -c --solver {solver} --output-objective --no-output-ozn --fzn {flat} {files}"
        )
    };
    let preparations = vec![
        compile(quoted(places.peers, "csp.msc"), &ours),
        compile(quoted(SOURCES.as_ref(), "peers/gecode/gecode.msc"), &theirs),
    ];
    let program = quoted(places.programs, "fzn-csp");
    let ours = side(format!("{program} --learning off {ours}"), answers::verdict);
    let theirs = side(format!("fzn-gecode {theirs}"), answers::verdict);
    Row { preparations, ..row(format!("{sample}, {name}"), ours, "Gecode", [theirs]) }
}
