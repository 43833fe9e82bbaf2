//! How large and how deep an SVG is once its references are followed.
//!
//! usvg copies what each `<use>` names, and recurses through references of every kind. A small file
//! can ask for more of either than a machine has, so both are counted first, each element once.

use roxmltree::{Document, Node, NodeId, ParsingOptions};
use rustc_hash::FxHashMap;

use super::SvgError;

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
}

struct Survey<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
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
    Survey { by_id, known: FxHashMap::default() }.measure(document.root_element(), 1)?;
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
        let mut extent = Extent { elements: 1, bytes: node.attributes().map(|a| a.value().len()).sum(), depth: 0 };
        let children = node.children().filter(Node::is_element).map(|child| (child, true));
        for (part, is_copied) in children.chain(self.references(node)) {
            let inner = self.measure(part, level + 1)?;
            extent.depth = extent.depth.max(inner.depth + 1);
            if is_copied {
                (extent.elements, extent.bytes) = (extent.elements + inner.elements, extent.bytes + inner.bytes);
            }
            if extent.elements > MOST_ELEMENTS {
                return Err(SvgError::TooMany);
            } else if extent.bytes > MOST_BYTES {
                return Err(SvgError::TooLong);
            }
        }
        self.known.insert(node.id(), extent);
        Ok(extent)
    }

    /// The elements that one names in its attributes, and whether it stands for a copy of each.
    fn references(&self, node: Node<'a, 'a>) -> Vec<(Node<'a, 'a>, bool)> {
        let mut found = Vec::new();
        for attribute in node.attributes() {
            let link = attribute.value().strip_prefix('#').filter(|_| attribute.name() == "href");
            let urls = attribute.value().split("url(#").skip(1).filter_map(|rest| rest.split(')').next());
            let is_copied = link.is_some() && node.tag_name().name() == "use";
            found.extend(link.into_iter().chain(urls).filter_map(|id| Some((*self.by_id.get(id)?, is_copied))));
        }
        found
    }
}
