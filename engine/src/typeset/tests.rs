use std::sync::Arc;

use super::{Layout, Typesetter};

fn typesetter() -> Typesetter {
    let mut typesetter = Typesetter::default();
    assert!(typesetter.add_font(include_bytes!("../../../fonts/tex/formula.ttc")) > 30);
    typesetter
}

fn sources<'a>(document: &'a str, layout: &Layout) -> Vec<&'a str> {
    layout.ink.iter().map(|ink| &document[ink.place.clone()]).collect()
}

#[test]
fn ink_comes_in_tex_order_with_its_source() {
    let document = r"\[ \sum_i^n \frac{\hat a}{\sqrt[3]{b_1^2}} \]";
    let layout = typesetter().latex(document, &[]).unwrap();
    let expected = ["n", r"\sum", "i", r"\hat", "a", r"\frac", "3", r"\sqrt", r"\sqrt", "b", "2", "1"];
    assert_eq!(sources(document, &layout), expected);
}

#[test]
fn an_outline_is_stored_once() {
    let mut typesetter = typesetter();
    let [first, second] = ["$x$", "$1 + x$"].map(|document| typesetter.latex(document, &[]).unwrap());
    assert!(Arc::ptr_eq(&first.ink[0].outline, &second.ink[2].outline));
}

#[test]
fn a_fault_has_its_place_in_characters() {
    let fault = typesetter().latex(r"é \nonesuch", &[]).unwrap_err();
    assert_eq!((&*fault.message, fault.place), (r"unknown command \nonesuch", Some(2..11)));
}

#[test]
fn any_jumble_of_tokens_is_typeset_or_refused() {
    let pieces = r"x 1 { } { } ^ _ ' & \\ $ $$ [ ] ( | # ~ % é \frac \sqrt \left \right \middle \over \text \hat \big \not
        \limits \sum \begin{matrix} \end{matrix} \begin{array} \end{array} \hline \multicolumn \def \let \newcommand \a
        \bgroup \egroup \begingroup \endgroup \color \kern \verb \item \SI \per \tag \overbrace \displaystyle \( \) \[ \]";
    let pieces: Vec<&str> = pieces.split_whitespace().collect();
    let (mut typesetter, mut random, mut typeset) = (typesetter(), fastrand::Rng::with_seed(3), 0);
    for _ in 0..20_000 {
        let jumble: Vec<&str> = (0..random.usize(1..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let document = if random.bool() { jumble.join(" ") } else { format!("\\[{}\n\\]", jumble.join(" ")) };
        match typesetter.latex(&document, &[]) {
            Ok(layout) => {
                assert!(layout.ink.iter().all(|ink| ink.matrix.is_finite()), "{document}");
                typeset += 1;
            }
            // A fault with no place is Typst's, and so ours.
            Err(fault) => assert!(fault.place.is_some(), "{document}: {fault}"),
        }
    }
    assert!(typeset > 500);
}
