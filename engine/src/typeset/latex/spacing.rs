//! The space that TeX leaves between two atoms (The TeXbook, chapter 18).

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Ord,
    Op,
    Bin,
    Rel,
    Open,
    Close,
    Punct,
    Inner,
}

use Class::*;

impl Class {
    pub fn named(name: &str) -> Option<Self> {
        let names = ["ord", "op", "bin", "rel", "open", "close", "punct", "inner"];
        Some([Ord, Op, Bin, Rel, Open, Close, Punct, Inner][names.iter().position(|known| *known == name)?])
    }
}

/// A binary operator with no operand on one side, such as the minus of `-1`, is an ordinary symbol.
pub fn settle(classes: &mut [Class]) {
    for index in 0..classes.len() {
        let before = index.checked_sub(1).map(|before| classes[before]);
        if classes[index] == Bin
            && (matches!(before, None | Some(Bin | Op | Rel | Open | Punct))
                || matches!(classes.get(index + 1), None | Some(Rel | Close | Punct)))
        {
            classes[index] = Ord;
        }
    }
}

/// In mu.
pub fn between(left: Class, right: Class, in_script: bool) -> f64 {
    match (left, right) {
        (Ord | Op | Close | Inner, Op) | (Op, Ord) => 3.0,
        _ if in_script => 0.0,
        (Punct, _) | (Inner, Punct) => 3.0,
        (Open, _) | (_, Close | Punct) | (Rel, Rel) => 0.0,
        (Rel, _) | (_, Rel) => 5.0,
        (Bin, _) | (_, Bin) => 4.0,
        (Inner, _) | (_, Inner) => 3.0,
        _ => 0.0,
    }
}
