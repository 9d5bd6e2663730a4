//! From SVG to pixels: `usvg` resolves the document into paths, which are then painted.
//!
//! No reference to a file or an address is followed, and text is not drawn, but for [`letters`].

mod cost;
mod letters;
mod paint;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::usvg::{self, ImageHrefResolver, ImageKind, Node, Tree, roxmltree};

use super::decode::{damaged, ensure_memory};
use super::pixels::Pixels;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::signature::Raster;
use cost::too_complex;

/// The longer side, in pixels, that gives any ordinary maze room.
const WANTED_SIDE: f32 = 1200.0;
/// The most pixels for one unit of the document that a thin stroke can ask for.
const UNIT_PIXELS: f32 = 3.0;
/// Groups within groups, each of which takes stack.
const MAX_DEPTH: u32 = 128;
/// The memory that a byte of geometry may take once it is parsed and stroked.
const MEMORY_PER_BYTE: u64 = 24;

pub(super) fn pixels(bytes: &[u8]) -> Result<(Pixels, Vec<Note>), ReadError> {
    let text = String::from_utf8_lossy(bytes);
    let expanded = cost::with_entities(&text).ok_or_else(too_complex)?;
    ensure_memory(4 * expanded + 256 * memchr::memchr_iter(b'<', bytes).count() as u64)?;
    let xml = parse(text.trim_start_matches(['\u{feff}', ' ', '\r', '\n', '\t']))?;
    ensure_memory(MEMORY_PER_BYTE * cost::with_references(&xml).ok_or_else(too_complex)?)?;
    let dotted = letters::as_dots(&xml);
    let xml = dotted.as_deref().map_or(Ok(xml), parse)?;
    let has_link = AtomicBool::new(false);
    let skip_link = || {
        has_link.store(true, Ordering::Relaxed);
        None
    };
    let image_href = ImageHrefResolver {
        // The variant does not matter, since the format is told from the bytes.
        resolve_data: Box::new(|_, data, _, _| {
            Raster::of(&data).map(|_| ImageKind::PNG(Arc::clone(&data))).or_else(skip_link)
        }),
        resolve_string: Box::new(|_, _, _| skip_link()),
    };
    let options = usvg::Options { max_depth: MAX_DEPTH, ..Default::default() };
    let tree =
        Tree::from_xmltree(&xml, &options, &usvg::Resolvers { image_href }).map_err(damaged)?;
    if has_link.load(Ordering::Relaxed) {
        let message = "this SVG links to another picture, and links are not followed";
        return Err(ReadError::new(
            message,
            "read that picture itself, or save the whole as a PNG",
        ));
    }
    let has_text = xml.descendants().any(|node| node.has_tag_name("text"));
    let notes = [
        dotted.is_some().then(|| Note::fact("took the two letters in the SVG for marks")),
        has_text.then(|| Note::fact("left out the text in the SVG")),
    ];
    Ok((paint::paint(&tree, zoom(&tree))?, notes.into_iter().flatten().collect()))
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, ReadError> {
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1 << 21, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(damaged)
}

/// Pixels for one of the size at which the document opens: enough for its thinnest stroke or its
/// finest picture, and a whole number for a unit of its coordinates.
fn zoom(tree: &Tree) -> f32 {
    let (mut unit, mut wanted, mut has_picture) = (None, 0.0_f32, false);
    let mut groups = vec![tree.root()];
    while let Some(group) = groups.pop() {
        for node in group.children() {
            let scale = node.abs_transform().get_scale().0;
            match node {
                Node::Group(group) => groups.push(group),
                Node::Path(path) => {
                    unit.get_or_insert(scale);
                    let stroke =
                        path.stroke().map(|stroke| (2.0 / stroke.width().get()).min(UNIT_PIXELS));
                    wanted = wanted.max(stroke.unwrap_or(0.0) / scale.max(unit.unwrap_or(scale)));
                }
                Node::Image(_) => (wanted, has_picture) = (wanted.max(1.0 / scale), true),
                Node::Text(_) => {}
            }
        }
    }
    let roomy = WANTED_SIDE / tree.size().width().max(tree.size().height());
    match unit {
        None if has_picture => wanted,
        // A small mark covers the middle pixel of an odd number.
        Some(unit) if wanted.max(roomy) * unit >= 0.99 => {
            ((wanted.max(roomy) * unit - 0.01).ceil() as u32 | 1) as f32 / unit
        }
        _ => wanted.max(roomy),
    }
}
