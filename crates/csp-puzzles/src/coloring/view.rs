//! A colouring as a list of colour classes, and as a ring of vertices.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::Graph;
use crate::picture::{Anchor, INK, PAPER, Picture, tint};

const VERTEX_RADIUS: f64 = 13.0;
const LARGEST_RING: f64 = 700.0;

pub(super) fn text(answer: &[i64]) -> String {
    let mut classes: BTreeMap<i64, String> = BTreeMap::new();
    for (colour, vertex) in answer.iter().zip(1..) {
        classes.entry(*colour).or_default().push_str(&format!(" {vertex}"));
    }
    classes.iter().map(|(colour, vertices)| format!("colour {colour}:{vertices}\n")).collect()
}

/// Vertices of one colour stand together, so that no edge lies within an arc.
pub(super) fn picture(graph: &Graph, answer: Option<&[i64]>) -> Picture {
    let count = graph.vertices.max(1) as f64;
    let ring = (2.3 * VERTEX_RADIUS * count / TAU).clamp(130.0, LARGEST_RING).round();
    let radius = (ring * TAU / count / 2.3).clamp(2.0, VERTEX_RADIUS);
    let centre = ring + VERTEX_RADIUS + 1.0;
    let mut order: Vec<usize> = (0..graph.vertices).collect();
    order.sort_by_key(|&vertex| answer.map(|answer| answer[vertex]));
    let mut places = vec![[0.0; 2]; graph.vertices];
    for (step, &vertex) in order.iter().enumerate() {
        let (sine, cosine) = (TAU * step as f64 / count).sin_cos();
        places[vertex] = [centre + ring * sine, centre - ring * cosine];
    }

    let mut picture = Picture::blank(2.0 * centre, 2.0 * centre);
    let thickness = if graph.edges.len() > 200 { 0.4 } else { 1.0 };
    for &[from, to] in &graph.edges {
        picture.line(places[from], places[to], thickness, "#7d8490");
    }
    for (vertex, &[x, y]) in places.iter().enumerate() {
        let fill = answer.map_or(PAPER.into(), |answer| tint(answer[vertex] as usize - 1));
        let outline = radius / VERTEX_RADIUS;
        picture.element(format_args!(
            r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" fill="{fill}" stroke="{INK}" stroke-width="{outline:.2}"/>"#
        ));
        picture.text([x, y], Anchor::Middle, 0.85 * radius, INK, vertex + 1);
    }
    picture
}
