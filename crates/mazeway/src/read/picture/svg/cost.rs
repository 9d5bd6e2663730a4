//! The size of an SVG once all that repeats in it is expanded, known before it is.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};

use crate::read::error::ReadError;

/// The most bytes of geometry, or of text from entities. A million straight walls take a fifth.
const MAX_BYTES: u64 = 1 << 25;
/// What an element costs besides its attributes, as if it were that many bytes long.
const ELEMENT_BYTES: u64 = 32;
/// The most pairs of an element and a rule of a style sheet that are matched.
const MAX_MATCHES: u64 = 1 << 28;
/// The parser lets one reference to an entity lead to this many more.
const NESTED_ENTITIES: u64 = 255;

pub(super) fn too_complex() -> ReadError {
    ReadError::new("this SVG is too complex to draw", "save it as a PNG")
}

/// At most how long the text is with its entities expanded. `None` if they could add too much.
pub(super) fn with_entities(text: &str) -> Option<u64> {
    let declared = text.split("<!ENTITY").skip(1).map(|rest| {
        let mut pieces = rest.match_indices(['"', '\'']);
        let value = pieces.next().and_then(|(at, quote)| rest[at + 1..].split_once(quote));
        value.map_or(text, |(value, _)| value)
    });
    let (longest, is_nested) = declared.fold((0, false), |(longest, is_nested), value| {
        (value.len().max(longest), is_nested || value.contains('&'))
    });
    let each = longest as u64 * if is_nested { NESTED_ENTITIES } else { 1 };
    let added = each.checked_mul(text.matches('&').count() as u64)?;
    (added <= MAX_BYTES).then_some(text.len() as u64 + added)
}

/// The bytes of geometry, with each `use` counted as what it names, and each marker, pattern or mask
/// as often as it could be drawn. `None` if that is too much.
pub(super) fn with_references(xml: &Document) -> Option<u64> {
    let mut named = HashMap::<&str, Vec<Node>>::new();
    for (id, node) in xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        named.entry(id).or_default().push(node);
    }
    let (mut total, mut elements, mut copied_bytes) = (0, 0, 0);
    let mut agenda = vec![(xml.root(), false)];
    while let Some((node, is_inside_copied)) = agenda.pop() {
        let is_copied = is_inside_copied || is_copied_for_each_user(node);
        // An embedded picture is not stroked, so it weighs less than a path.
        let weights = node.attributes().map(|attribute| match attribute.name() {
            "d" | "points" => attribute.value().len(),
            _ => attribute.value().len() / 16,
        });
        let bytes = ELEMENT_BYTES + weights.sum::<usize>() as u64;
        (total, elements) = (total + bytes, elements + 1);
        copied_bytes += if is_copied { bytes } else { 0 };
        let link =
            node.attributes().filter(|link| link.name() == "href" && node.has_tag_name("use"));
        let targets = link.filter_map(|link| named.get(link.value().trim().strip_prefix('#')?));
        let next = node.children().filter(Node::is_element).chain(targets.flatten().copied());
        agenda.extend(next.map(|node| (node, is_copied)));
        // Copies within copies would multiply.
        let refers = || node.attributes().any(|attribute| attribute.value().contains("url("));
        if total + agenda.len() as u64 * ELEMENT_BYTES > MAX_BYTES || is_inside_copied && refers() {
            return None;
        }
    }
    let text = xml.input_text();
    let is_on_every_point =
        ["marker-mid", "marker:", "marker="].iter().any(|word| text.contains(word));
    let users = if is_on_every_point { total / 4 } else { text.matches("url(").count() as u64 };
    let sheets =
        xml.descendants().filter(|node| node.has_tag_name("style")).filter_map(|node| node.text());
    let (rules, sheet_refers) = sheets.fold((0, false), |(rules, refers), sheet| {
        (rules + sheet.matches(['{', ',']).count() as u64, refers || sheet.contains("url("))
    });
    let users = if sheet_refers { users.max(2 * elements) } else { users };
    let total = total + users * copied_bytes;
    (total <= MAX_BYTES && rules * elements <= MAX_MATCHES).then_some(total)
}

fn is_copied_for_each_user(node: Node) -> bool {
    ["marker", "pattern", "mask", "filter"].iter().any(|&name| node.has_tag_name(name))
        || node.attribute("clipPathUnits") == Some("objectBoundingBox")
}
