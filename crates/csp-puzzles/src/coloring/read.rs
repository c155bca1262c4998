//! Reads the DIMACS format: `p edge VERTICES EDGES`, then `e FROM TO` for each edge.

use super::Graph;
use crate::text::{self, Line, ReadError, counted, is_digits, quoted};

struct Header<'a> {
    line: Line<'a>,
    vertices: usize,
    edges: usize,
}

pub(super) fn read(text: &str) -> Result<Graph, ReadError> {
    let mut header: Option<Header> = None;
    let mut listed: Vec<[usize; 2]> = Vec::new();
    let mut warnings = Vec::new();
    for line in text::lines(text).map(Line::without_comment) {
        let fields: Vec<&str> = line.fields().take(5).collect();
        let Some((kind, fields)) = fields.split_first() else { continue };
        match (kind.to_ascii_lowercase().as_str(), &header) {
            ("p", None) => header = Some(read_header(line, fields)?),
            ("p", Some(_)) => {
                return Err(line.error("this is a second `p` line; a file holds one graph"));
            }
            ("e", None) if fields.first().is_some_and(|field| is_digits(field)) => {
                return Err(line.error("an edge comes before the line `p edge VERTICES EDGES`"));
            }
            ("e", Some(header)) => {
                let [from, to] = fields else {
                    return Err(line.error("an edge needs exactly two vertices, as in `e 1 2`"));
                };
                if listed.len() == Graph::MAX_EDGES {
                    return Err(
                        line.error(format!("a graph may list {} edges at most", Graph::MAX_EDGES))
                    );
                }
                let vertex = |field| line.integer(field, "a vertex", [1, header.vertices]);
                let edge = [vertex(from)? - 1, vertex(to)? - 1];
                if edge[0] == edge[1] && warnings.is_empty() {
                    let (number, vertex) = (line.number, edge[0] + 1);
                    warnings.push(format!("line {number}: vertex {vertex} has an edge to itself; such edges are ignored"));
                }
                listed.push(edge);
            }
            // A title; or a vertex's weight, which plays no part in colouring.
            (_, None) | ("n", _) => {}
            (comment, _) if comment.starts_with('c') => {}
            _ => {
                let cause = format!(
                    "a line begins with {}; write `e FROM TO` for an edge, or `c` before a comment",
                    quoted(kind)
                );
                return Err(line.error(cause));
            }
        }
    }
    let header = header.ok_or(ReadError::of_whole(
        "there is no line `p edge VERTICES EDGES`, which a DIMACS graph needs",
    ))?;

    let mut edges: Vec<[usize; 2]> =
        listed.iter().map(|&[from, to]| [from.min(to), from.max(to)]).collect();
    edges.sort_unstable();
    edges.dedup();
    warnings.extend(check_count(&header, listed.len(), edges.len())?);
    edges.retain(|[from, to]| from != to);
    Ok(Graph { vertices: header.vertices, edges, warnings })
}

fn read_header<'a>(line: Line<'a>, fields: &[&str]) -> Result<Header<'a>, ReadError> {
    let is_format =
        |word: &str| ["edge", "edges", "col"].contains(&word.to_ascii_lowercase().as_str());
    match fields {
        [format, vertices, edges] if is_format(format) => Ok(Header {
            line,
            vertices: line.integer(vertices, "the number of vertices", [0, Graph::MAX_VERTICES])?,
            edges: line.integer(edges, "the number of edges", [0, Graph::MAX_EDGES])?,
        }),
        _ => Err(line.error("this line must read `p edge VERTICES EDGES`")),
    }
}

/// A file that lost edges would need too few colours, so that is an error. The header may count
/// the lines or the distinct edges. Exactly twice the edges may be both directions, or a cut file.
fn check_count(
    header: &Header,
    listed: usize,
    distinct: usize,
) -> Result<Option<String>, ReadError> {
    let promise = format!("this line promises {}", counted(header.edges, "edge"));
    let mismatch = if listed == distinct {
        format!("{promise}, but the file lists {listed}")
    } else {
        format!("{promise}, but the file lists {listed}, of which {distinct} are distinct")
    };
    let outcome = if header.edges == listed || header.edges == distinct {
        return Ok(None);
    } else if header.edges < distinct {
        "all are used"
    } else if header.edges < listed || listed == distinct && header.edges == 2 * listed {
        "unless it counts edges twice, some are lost, and the answer is for the rest"
    } else {
        return Err(header.line.error(format!("{mismatch}; if none is lost, correct the number")));
    };
    Ok(Some(format!("line {}: {mismatch}; {outcome}", header.line.number)))
}
