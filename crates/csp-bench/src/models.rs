//! The rows on MiniZinc models, each with its own search, beside Gecode.

use std::path::Path;
use std::{array, fs};

use crate::answers;
use crate::contests::{Contest, Places, Row, quoted, row, side};
use crate::{Result, SOURCES};

/// The family, the model and any data of each instance from the MiniZinc benchmarks.
pub(crate) const PUBLIC: Sample = Sample { name: "public", table: include_str!("../public.tsv") };

/// The same from the MiniZinc Challenge. Most are too hard to finish, so they also have the
/// objective at which both sides stop. To keep them unseen, never tune on them.
pub(crate) const CHALLENGE: Sample =
    Sample { name: "challenge", table: include_str!("../challenge.tsv") };

pub(crate) struct Sample {
    name: &'static str,
    table: &'static str,
}

impl Sample {
    /// `folder` has a folder for each family.
    pub(crate) fn contest(&self, places: &Places, folder: &Path) -> Contest {
        let rows = self.table.lines().skip(1).map(|line| {
            let mut cells = line.split('\t').map(|cell| Some(cell).filter(|it| !it.is_empty()));
            let [family, model, data, objective] = array::from_fn(|_| cells.next().flatten());
            let family = family.unwrap_or_default();
            let files = model.into_iter().chain(data);
            let files: Vec<String> = files.map(|file| quoted(&folder.join(family), file)).collect();
            beside_gecode(places, self.name, family, &files.join(" "), objective)
        });
        Contest { rows: rows.collect(), mean: Some(self.name) }
    }
}

pub(crate) fn textbook(places: &Places) -> Result<Contest> {
    let folder = Path::new(SOURCES).join("models");
    let mut names = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".mzn").map(String::from));
    }
    names.sort();
    let files = |name: &str| quoted(&folder, &format!("{name}.mzn"));
    let rows = names.iter().map(|name| beside_gecode(places, "textbook", name, &files(name), None));
    Ok(Contest { rows: rows.collect(), mean: Some("textbook") })
}

/// Each side gets the model compiled with its own global constraints, and runs to its end or to
/// a solution with the `objective`.
fn beside_gecode(
    places: &Places,
    sample: &str,
    name: &str,
    files: &str,
    objective: Option<&str>,
) -> Row {
    let source = |name| quoted(SOURCES.as_ref(), name);
    let [ours, theirs] =
        ["csp", "gecode"].map(|it| quoted(places.peers, &format!("{sample}-{name}-{it}.fzn")));
    let compile = |solver, flat| format!("{} {solver} {flat} {files}", source("peers/compile"));
    let preparations = vec![
        compile(quoted(places.peers, "csp.msc"), &ours),
        compile(source("peers/gecode/gecode.msc"), &theirs),
    ];
    let solve = |program: &str, flat| {
        let command = match objective {
            Some(value) => format!("{} {value} {program} -a {flat}", source("peers/until")),
            None => format!("{program} {flat}"),
        };
        side(command, answers::verdict)
    };
    let program = format!("{} --learning off", quoted(places.programs, "fzn-csp"));
    let (ours, theirs) = (solve(&program, &ours), solve("fzn-gecode", &theirs));
    Row { preparations, ..row(format!("{sample}, {name}"), ours, "Gecode", [theirs]) }
}
