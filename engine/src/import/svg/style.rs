//! The properties that an element is given, found as usvg finds them. It keeps its own way private.

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, Element, PseudoClass, StyleSheet};

/// The rules of a document's style sheets that refer to elements.
pub struct Sheet<'a>(StyleSheet<'a>);

impl<'a> Sheet<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut sheet = StyleSheet::new();
        for text in document.descendants().filter(|node| node.has_tag_name("style")).filter_map(|node| node.text()) {
            sheet.rules.extend(StyleSheet::parse(text).rules);
        }
        sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| declaration.value.contains("url(")));
        Self(sheet)
    }

    /// Names and values from attributes, `style` and these rules, even those that another overrides.
    pub fn properties(&self, node: Node<'a, 'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
        let rules = self.0.rules.iter().filter(move |rule| rule.selector.matches(&Selected(node)));
        let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or(""));
        let declared = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(own);
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        attributes.chain(declared.map(|declaration| (declaration.name, declaration.value)))
    }
}

struct Selected<'a>(Node<'a, 'a>);

impl Element for Selected<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
