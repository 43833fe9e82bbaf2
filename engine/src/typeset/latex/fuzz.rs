//! What the fuzzer and the seeded test both ask of a document.

/// Translates any text, and says whether it was accepted.
///
/// # Panics
/// If the translation is not well formed, or a place lies outside the document.
pub fn translate(document: &str) -> bool {
    let length = document.chars().count();
    let cuts = [length / 3, length / 2];
    let code = match super::translate(document, &cuts) {
        Ok((code, _)) => code,
        Err(fault) => {
            assert!(fault.place.is_none_or(|place| place.start < place.end && place.start < length));
            return false;
        }
    };
    // An author's characters are written as escapes, so none can be here to open or close anything.
    let mut open = Vec::new();
    for byte in code.text().bytes() {
        match byte {
            b'(' => open.push(b')'),
            b'[' => open.push(b']'),
            b'{' => open.push(b'}'),
            b')' | b']' | b'}' => assert_eq!(open.pop(), Some(byte)),
            _ => assert!(byte.is_ascii_alphanumeric() || b"#\"/\\.,:;*- ".contains(&byte)),
        }
    }
    assert!(open.is_empty() && !code.text().contains("NaN"));
    for (offset, mark) in code.marks() {
        assert!(*offset < code.text().len() && mark.place.start < mark.place.end && mark.place.end <= length);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::super::{commands, translate};

    fn refusal(document: &str) -> String {
        translate(document, &[]).unwrap_err().message
    }

    #[test]
    fn mutated_formulas_are_translated_or_refused() {
        let corpus: Vec<&str> = include_str!("../../../../tests/python/formulas/corpus.txt").lines().collect();
        let spelt = |name: String| match name.strip_prefix("begin:") {
            Some(name) => format!("\\begin{{{name}}}{{c}}x\\end{{{name}}}"),
            None => format!("\\{name} "),
        };
        let commands: Vec<String> = commands().into_iter().map(spelt).collect();
        let signs = r"{ } [ ] $ & ^ _ # #1 % \\ \egroup \bgroup \def\a \let \a \left \right \over \verb é".split(' ');
        let signs: Vec<String> = signs.map(String::from).collect();
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..10_000 {
            let mut document = format!("\\[{}\\]", corpus[random.usize(..corpus.len())]);
            for _ in 0..random.usize(1..4) {
                let start = document.floor_char_boundary(random.usize(..=document.len()));
                let end = document.floor_char_boundary(start + random.usize(..3));
                let pieces = if random.bool() { &commands } else { &signs };
                document.replace_range(start..end, &pieces[random.usize(..pieces.len())]);
            }
            accepted += usize::from(super::translate(&document));
        }
        assert!((300..9000).contains(&accepted), "{accepted}");
    }

    #[test]
    fn short_documents_that_ask_for_endless_work_are_refused_by_name() {
        let many = |text: &str| text.repeat(20_000);
        let thousandfold =
            r"\def\t#1{\u{#1#1#1#1#1#1#1#1#1#1}}\def\u#1{\v{#1#1#1#1#1#1#1#1#1#1}}\def\v#1{\a#1#1#1#1#1#1#1#1#1#1}";
        let mut table = "xxxx".to_owned();
        for _ in 0..7 {
            table = format!(r"\begin{{tabular}}{{@{{{table}}}c}}{}\end{{tabular}}", r"x\\".repeat(30));
        }
        for (document, limit) in [
            (format!(r"\newcommand\a[1][]{{\a}}{thousandfold}\t{{ }}"), "1000000 tokens"),
            (format!(r"\newcommand\a[1][{}]{{\a}}\a", many("x")), "1000000 tokens"),
            (format!(r"\sisetup{{{}}}\def\a{{\si{{}}\a}}\a", many("x,")), "1000000 tokens"),
            (format!(r"\def\a#1{}y{{}}", many("x")), "100 tokens"),
            (format!(r"\{}", many("x")), "100 characters"),
            (format!(r"\newenvironment{{{0}}}{{}}{{}}\begin{{{0}}}", many("x")), "100 characters"),
            (r"\begin{tabular}{*{601}{c}}\end{tabular}".into(), "600 columns"),
            (table, "500000 steps of layout"),
            (format!("${}{}{}$", r"\boxed{".repeat(7), many("x"), "}".repeat(7)), "500000 steps of layout"),
            (format!(r"\begin{{align}}{}\end{{align}}", many(r"&\\")), "500000 steps of layout"),
            (format!(r"$\left({}\right)$", r"\middle|".repeat(3000)), "500000 steps of layout"),
            (r"$\sqrt[\egroup\sqrt{}\bgroup]{}$".into(), "middle of a command's argument"),
        ] {
            assert!(refusal(&document).contains(limit), "{}, not {limit}", refusal(&document));
        }
    }
}
