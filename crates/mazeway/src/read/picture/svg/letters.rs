//! Marks that an SVG gives as text. No font is at hand, so a dot takes the place of each letter.

use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node};

/// In ems: half the width of a capital, half its height, and the radius of its dot.
const HALF_WIDTH: f32 = 0.33;
const HALF_HEIGHT: f32 = 0.35;
const RADIUS: f32 = 0.25;

/// The document with a green dot for its one `S` and a red one for its one goal letter, if it has
/// those and their places are plain.
pub(super) fn as_dots(xml: &Document) -> Option<String> {
    let mut sheets = xml.descendants().filter(|node| node.has_tag_name("style"));
    let styles_text =
        |sheet: &str| ["font", "anchor", "baseline"].iter().any(|it| sheet.contains(it));
    if sheets.any(|sheet| sheet.text().is_some_and(styles_text)) {
        return None;
    }
    let only = |letters: &[&str], colour| {
        let mut found = xml.descendants().filter(|node| {
            node.has_tag_name("text") && node.text().is_some_and(|it| letters.contains(&it.trim()))
        });
        dot(found.next().filter(|_| found.next().is_none())?, colour)
    };
    let mut dots = [only(&["S"], "#00a000")?, only(&["D", "E", "F", "G"], "#e60000")?];
    dots.sort_by_key(|(range, _)| range.start);
    let ([(first, a), (second, b)], text) = (dots, xml.input_text());
    Some(
        [&text[..first.start], &a, text.get(first.end..second.start)?, &b, &text[second.end..]]
            .concat(),
    )
}

/// Where a letter stands in the source, and the circle to put there.
fn dot(letter: Node, colour: &str) -> Option<(Range<usize>, String)> {
    let number = |text: &str| text.trim().trim_end_matches("px").parse::<f32>().ok();
    let length = |name| letter.attribute(name).map_or(Some(0.0), number);
    let em = number(property(letter, "font-size")?)?;
    let across = match property(letter, "text-anchor") {
        Some("middle") => 0.0,
        Some("end") => -HALF_WIDTH,
        _ => HALF_WIDTH,
    };
    let baseline = property(letter, "dominant-baseline").or(property(letter, "alignment-baseline"));
    let down = match baseline {
        Some("middle" | "central") => 0.0,
        Some("hanging") => HALF_HEIGHT,
        _ => -HALF_HEIGHT,
    };
    let shift = |name| match letter.attribute(name).and_then(|it| it.strip_suffix("em")) {
        Some(ems) => number(ems).map(|ems| ems * em),
        None => length(name),
    };
    let (x, y) =
        (length("x")? + shift("dx")? + across * em, length("y")? + shift("dy")? + down * em);
    let transform = letter.attribute("transform").unwrap_or("translate(0)");
    let circle = format!(
        r#"<circle cx="{x}" cy="{y}" r="{}" transform="{transform}" style="fill:{colour};stroke:none"/>"#,
        RADIUS * em
    );
    (!transform.contains(['"', '<', '&'])).then(|| (letter.range(), circle))
}

/// The value that `node` has or inherits, from a `style` or an attribute.
fn property<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| {
        let declared = node.attribute("style").unwrap_or_default().split(';');
        let styled =
            declared.filter_map(|it| it.split_once(':')).find(|(key, _)| key.trim() == name);
        styled.map(|(_, value)| value.trim()).or(node.attribute(name))
    })
}
