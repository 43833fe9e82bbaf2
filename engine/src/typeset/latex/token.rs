//! Characters become tokens, by TeX's rules.

use std::fmt;
use std::sync::Arc;

use unicode_normalization::char::compose;

use super::limit::{LENGTH, NAME};
use crate::typeset::Fault;

/// A range of characters in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault { message: message.into(), place: Some(self.start..self.end) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    /// A character with its meaning in TeX: a brace groups, `$` begins mathematics.
    Char(char),
    /// A character that only prints.
    Literal(char),
    Command(Arc<str>),
    /// A symbol or a primitive, whatever its name has been redefined as since.
    Fixed(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    pub place: Place,
}

impl Token {
    pub fn is(&self, character: char) -> bool {
        self.lexeme == Lexeme::Char(character)
    }

    pub fn name(&self) -> Option<&Arc<str>> {
        match &self.lexeme {
            Lexeme::Command(name) | Lexeme::Fixed(name) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.lexeme {
            Lexeme::Char(character) | Lexeme::Literal(character) => write!(f, "{character}"),
            Lexeme::Command(name) | Lexeme::Fixed(name) => write!(f, "\\{name}"),
        }
    }
}

/// The tokens as they would be typed, less the spaces at either end.
pub fn spell(tokens: &[Token]) -> String {
    tokens.iter().map(Token::to_string).collect::<String>().trim().into()
}

/// Copies of tokens, all at one place.
pub fn at(tokens: &[Token], place: Place) -> Vec<Token> {
    tokens.iter().map(|token| Token { lexeme: token.lexeme.clone(), place }).collect()
}

/// Tokens of our own making.
pub fn made(source: &str, place: Place) -> Vec<Token> {
    at(&read(source, true).expect("our own definitions are well formed"), place)
}

/// In `internal` source `@` is a letter. After `\makeatletter` it is another one, so our own names stay ours.
pub fn read(source: &str, internal: bool) -> Result<Vec<Token>, Fault> {
    let characters: Vec<char> = source.chars().take(LENGTH + 1).collect();
    if characters.len() > LENGTH {
        return Err(Fault { message: format!("the source is longer than {LENGTH} characters"), place: None });
    }
    let run =
        |from: usize, test: &dyn Fn(char) -> bool| from + characters[from..].iter().take_while(|c| test(**c)).count();
    let blank = |character: char| matches!(character, ' ' | '\t' | '\r' | '\n' | '\u{feff}');
    let mut tokens = Vec::new();
    let (mut at, mut skip_spaces, mut at_is_letter) = (0, true, internal);
    while let Some(&character) = characters.get(at) {
        let start = at;
        at += 1;
        let lexeme = match character {
            '%' => {
                at = run(at, &|character| character != '\n');
                skip_spaces = true;
                continue;
            }
            '\\' => {
                let letters =
                    run(at, &|character| character.is_ascii_alphabetic() || (at_is_letter && character == '@'));
                let end = letters.max(at + 1).min(characters.len());
                if end - at > NAME {
                    return Err(Place { start, end }.fault(format!("this name is longer than {NAME} characters")));
                }
                let spelt = |&character| match character {
                    '@' if letters > at && !internal => '＠',
                    _ if blank(character) => ' ',
                    _ => character,
                };
                let name: String = characters[at..end].iter().map(spelt).collect();
                (skip_spaces, at) = (letters > at || name == " ", end);
                match name.as_str() {
                    "makeatletter" | "makeatother" => at_is_letter = name == "makeatletter",
                    "verb" if at < characters.len() => at = verbatim(&characters, at, &mut tokens)?,
                    _ => tokens
                        .push(Token { lexeme: Lexeme::Command(name.as_str().into()), place: Place { start, end } }),
                }
                skip_spaces &= name != "verb";
                continue;
            }
            // What Python makes of `\frac`, `\alpha`, `\beta` and `\vec` in a plain string.
            '\x07' | '\x08' | '\x0b' | '\x0c' => {
                return Err(Place { start, end: at }.fault("this is a control character: write a raw string, r\"…\""));
            }
            _ if blank(character) => {
                at = run(at, &blank);
                match characters[start..at].iter().filter(|character| **character == '\n').count() {
                    2.. => Lexeme::Command("par".into()),
                    _ if skip_spaces => continue,
                    _ => Lexeme::Char(' '),
                }
            }
            _ => {
                // A letter and its accent may have been saved as two characters.
                let mut letter = character;
                while let Some(composed) = characters.get(at).and_then(|accent| compose(letter, *accent)) {
                    (letter, at) = (composed, at + 1);
                }
                Lexeme::Char(letter)
            }
        };
        skip_spaces = false;
        tokens.push(Token { lexeme, place: Place { start, end: at } });
    }
    Ok(tokens)
}

/// Reads the text of `\verb`, whose opening delimiter is at `open`, and returns where it ends.
fn verbatim(characters: &[char], open: usize, tokens: &mut Vec<Token>) -> Result<usize, Fault> {
    let place = |start| Place { start, end: start + 1 };
    let length = characters[open + 1..].iter().position(|character| *character == characters[open]);
    let close = open + 1 + length.ok_or_else(|| place(open).fault("this \\verb is never closed"))?;
    tokens.extend(made("\\texttt{", place(open)));
    tokens.extend((open + 1..close).map(|at| Token { lexeme: Lexeme::Literal(characters[at]), place: place(at) }));
    tokens.extend(made("}", place(close)));
    Ok(close + 1)
}
