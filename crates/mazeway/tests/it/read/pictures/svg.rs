//! SVG: shapes are read at any scale, and neither links nor repetition can be turned against us.

use mazeway::read::Options;
use mazeway::{Direction, Grid};

use super::{grid_in, thin_walled};
use crate::oracle::{Case, Dice};
use crate::read::assert_reads;

fn document(attributes: &str, body: &str) -> Vec<u8> {
    format!(
        r#"<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>"#
    )
    .into()
}

/// A line element for each wall, on a lattice of one unit.
fn lines(grid: &Grid) -> String {
    let places = (0..=grid.rows()).flat_map(|row| (0..=grid.cols()).map(move |col| (row, col)));
    let sides =
        places.flat_map(|place| [(place, Direction::Up, 1, 0), (place, Direction::Left, 0, 1)]);
    let walls = sides.filter(|&((row, col), way, right, down)| {
        col + right <= grid.cols() && row + down <= grid.rows() && !grid.can_move((row, col), way)
    });
    let line = |((y, x), _, right, down)| {
        format!(r#"<line x1="{x}" y1="{y}" x2="{}" y2="{}"/>"#, x + right, y + down)
    };
    walls.map(line).collect()
}

#[test]
fn lines_of_any_width_cap_and_scale() {
    let dice = &mut Dice(1);
    for (size, scale, width, cap) in [
        ("", 1.0, 0.1, "square"),
        (r#"width="9cm""#, 0.73, 0.02, "butt"),
        (r#"height="100%""#, 1.0, 0.3, "round"),
    ] {
        let grid = thin_walled(dice);
        let style = format!("stroke:navy;stroke-width:{width};stroke-linecap:{cap}");
        let body = format!(r#"<g transform="scale({scale})" style="{style}">{}</g>"#, lines(&grid));
        assert_eq!(
            grid_in(&document(&format!(r#"{size} viewBox="-1 -1 14 14""#), &body)),
            Ok(grid)
        );
    }
}

#[test]
fn a_link_is_not_followed() {
    for link in ["maze.png", "data:image/svg+xml,%3Csvg/%3E"] {
        let file = document("", &format!(r#"<image width="9" height="9" href="{link}"/>"#));
        assert!(grid_in(&file).unwrap_err().contains("not followed"));
    }
}

#[test]
fn what_would_take_too_long_is_refused() {
    let doubling: String = (1..60)
        .map(|id| format!(r##"<g id="g{id}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, id - 1))
        .collect();
    let marked = format!(
        r#"<marker id="m"><path d="M0 0{0}"/></marker><path marker-mid="url(#m)" d="M0 0{0}"/>"#,
        "h1".repeat(20_000)
    );
    for (attributes, body, words) in [
        ("", format!(r#"<path id="g0" d="M0 0h9v9z"/>{doubling}"#), "too complex"),
        ("", r##"<g id="g"><use href="#g"/></g>"##.into(), "too complex"),
        ("", marked, "too complex"),
        ("", "<g>".repeat(5000) + &"</g>".repeat(5000), "cannot be decoded"),
        (r#"width="1e6" height="1e6""#, r#"<path stroke="red" d="M0 0h9"/>"#.into(), "cannot be"),
    ] {
        let error = grid_in(&document(attributes, &body)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn entities_are_expanded_only_so_far() {
    let file = |value: &str, body: &str| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 14 14">{body}</svg>"#
        );
        format!(r#"<!DOCTYPE svg [<!ENTITY pen "{value}">]>{svg}"#).into_bytes()
    };
    let grid = thin_walled(&mut Dice(2));
    let body = format!(r#"<g style="&pen;">{}</g>"#, lines(&grid));
    assert_eq!(grid_in(&file("stroke:black;stroke-width:0.1", &body)), Ok(grid));
    let flood = file(&"x".repeat(100_000), &"&pen;".repeat(100_000));
    assert!(grid_in(&flood).unwrap_err().contains("too complex"));
}

#[test]
fn two_letters_are_the_ends() {
    let grid = thin_walled(&mut Dice(9));
    let walls = format!(r#"<g stroke="black" stroke-width="0.1">{}</g>"#, lines(&grid));
    for (group, [x, y]) in [
        (r#"font-size="0.7""#, [0.25, 0.75]),
        (
            r#"style="font-size: 0.7px; text-anchor: middle" dominant-baseline="central""#,
            [0.5, 0.5],
        ),
    ] {
        let letters = format!(
            r#"<g {group}><text x="{}" y="{}">E</text><text transform="translate(1 3)" x="{x}" y="{y}"> S </text></g>"#,
            x + 2.0,
            y + 1.0,
        );
        let file = document(r#"viewBox="-1 -1 14 14""#, &(walls.clone() + &letters));
        let case = Case { grid: grid.clone(), from: (3, 1).into(), to: (1, 2).into() };
        assert_reads(&file, &Options::default(), &case);
    }
}
