//! How large and how deep an SVG is once its references are followed.
//!
//! usvg copies what each `<use>` names and each vertex's marker, and recurses through references of
//! every kind. A small file can ask for more of either than a machine has, so both are counted
//! first, each element once.

use roxmltree::{Document, Node, NodeId, ParsingOptions};
use rustc_hash::FxHashMap;

use super::SvgError;
use super::style::Sheet;

/// A browser's stack is small.
pub const DEEPEST: usize = 200;
pub const MOST_ELEMENTS: usize = 500_000;
/// Of the text, and of its attributes with every `<use>` written out.
pub const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Default)]
struct Extent {
    elements: usize,
    bytes: usize,
    depth: usize,
    /// In the data of paths and polygons, which have no more vertices than that.
    numbers: usize,
}

/// How often an element stands for a copy of one that it holds or names.
enum Copies {
    None,
    One,
    EachShape,
    EachVertex,
}

struct Survey<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    sheet: Sheet<'a>,
    known: FxHashMap<NodeId, Extent>,
}

pub fn parse_within_limits(text: &str) -> Result<Document<'_>, SvgError> {
    if text.len().saturating_add(most_added_by_entities(text)) > MOST_BYTES {
        return Err(SvgError::TooLong);
    }
    // An element usually has a node of white space on either side.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_ELEMENTS as u32, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => SvgError::TooMany,
        error => error.into(),
    })?;
    // Where two elements share an id, the first has it.
    let by_id = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Survey { by_id, sheet: Sheet::of(&document), known: FxHashMap::default() }.measure(document.root_element(), 1)?;
    Ok(document)
}

/// Each reference counts as one to the longest entity, which the parser lets hold 255 references more.
fn most_added_by_entities(text: &str) -> usize {
    let declared = text.split("<!ENTITY").skip(1).filter_map(|rest| {
        let start = rest.find(['"', '\''])?;
        rest[start + 1..].split(&rest[start..=start]).next()
    });
    let (longest, nests) =
        declared.fold((0, false), |(most, nests), value: &str| (value.len().max(most), nests || value.contains('&')));
    longest.saturating_mul(text.matches('&').count()).saturating_mul(if nests { 256 } else { 1 })
}

impl<'a> Survey<'a> {
    fn measure(&mut self, node: Node<'a, 'a>, level: usize) -> Result<Extent, SvgError> {
        let known = self.known.get(&node.id()).copied();
        if level + known.map_or(0, |known| known.depth) > DEEPEST {
            return Err(SvgError::TooDeep);
        }
        if let Some(known) = known {
            return Ok(known);
        }
        // A reference that leads back here is one that usvg drops.
        self.known.insert(node.id(), Extent::default());
        let bytes = node.attributes().map(|attribute| attribute.value().len()).sum();
        let data = node.attribute("d").or(node.attribute("points")).unwrap_or("");
        let runs = data.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|run| !run.is_empty());
        let numbers = runs.map(|run| run.matches('.').count().max(1)).sum();
        let mut extent = Extent { elements: 1, bytes, depth: 0, numbers };
        let mut shapes = 1;
        let children = node.children().filter(Node::is_element).map(|child| (child, Copies::One));
        for (part, copies) in children.chain(self.references(node)) {
            let inner = self.measure(part, level + 1)?;
            extent.depth = extent.depth.max(inner.depth + 1);
            let count = match copies {
                Copies::None => 0,
                Copies::One => {
                    shapes += inner.elements;
                    extent.numbers += inner.numbers;
                    1
                }
                Copies::EachShape => shapes,
                Copies::EachVertex => shapes + extent.numbers,
            };
            extent.elements = extent.elements.saturating_add(inner.elements.saturating_mul(count));
            extent.bytes = extent.bytes.saturating_add(inner.bytes.saturating_mul(count));
            if extent.elements > MOST_ELEMENTS {
                return Err(SvgError::TooMany);
            } else if extent.bytes > MOST_BYTES {
                return Err(SvgError::TooLong);
            }
        }
        self.known.insert(node.id(), extent);
        Ok(extent)
    }

    /// The elements that one names. Markers come last, since they are repeated for all the others.
    fn references(&self, node: Node<'a, 'a>) -> Vec<(Node<'a, 'a>, Copies)> {
        // What is in a marker inherits from around the marker, not from where it is put.
        let around = node.ancestors().skip(1).take_while(|_| node.has_tag_name("marker"));
        let inherited = around.filter(Node::is_element).flat_map(|outer| self.sheet.properties(outer));
        let properties = self.sheet.properties(node).chain(inherited.filter(|(name, _)| name.starts_with("marker")));
        let named = properties.filter_map(|(name, value)| {
            let link =
                if name == "href" { value } else { value.trim_start().strip_prefix("url(")?.split(')').next()? };
            let id = link.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'').strip_prefix('#')?;
            let copies = match name {
                "href" if node.has_tag_name("use") => Copies::One,
                "marker-start" | "marker-end" => Copies::EachShape,
                "marker" | "marker-mid" => Copies::EachVertex,
                _ => Copies::None,
            };
            Some((*self.by_id.get(id)?, copies))
        });
        let mut named: Vec<_> = named.collect();
        named.sort_by_key(|(_, copies)| matches!(copies, Copies::EachShape | Copies::EachVertex));
        named
    }
}
