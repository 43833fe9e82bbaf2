//! Expands macros until only characters, symbols and primitives are left, properly nested.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::limit::{DEPTH, LENGTH, NAME, WORK};
use super::spacing::Class;
use super::spec::{Macro, Parameter, Spec};
use super::token::{self, Lexeme, Place, Token};
use crate::typeset::Fault;

pub fn expand(spec: &Spec, mut tokens: Vec<Token>) -> Result<(Vec<Token>, Vec<String>), Fault> {
    tokens.reverse();
    let mut expander = Expander {
        spec,
        input: tokens,
        output: Vec::new(),
        defined: FxHashMap::default(),
        groups: Vec::new(),
        environments: Vec::new(),
        warnings: Vec::new(),
        work: 0,
    };
    while let Some(token) = expander.input.pop() {
        expander.step(token)?;
    }
    match (expander.environments.last(), expander.groups.last()) {
        (Some(open), _) => Err(open.unclosed()),
        (_, Some(&(group, place))) => Err(place.fault(group.unclosed())),
        _ => Ok((expander.output, expander.warnings)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Brace,
    Fence,
    Math,
    Table,
}

impl Group {
    fn unclosed(self) -> &'static str {
        match self {
            Self::Brace => "this group is never closed: a } is missing",
            Self::Fence => "this \\left has no \\right",
            Self::Math => "this formula is never closed: a $ is missing",
            Self::Table => "this environment is never closed",
        }
    }
}

struct Environment {
    name: String,
    place: Place,
    items: usize,
    /// Whether its `\end` has been read.
    ending: bool,
}

impl Environment {
    fn unclosed(&self) -> Fault {
        self.place.fault(format!("\\begin{{{}}} has no \\end", self.name))
    }
}

pub struct Expander<'a> {
    pub spec: &'a Spec,
    /// What is still to be read, last first.
    input: Vec<Token>,
    output: Vec<Token>,
    /// The author's own macros. They last to the end of the document.
    pub defined: FxHashMap<Arc<str>, Arc<Macro>>,
    groups: Vec<(Group, Place)>,
    environments: Vec<Environment>,
    warnings: Vec<String>,
    work: usize,
}

impl Expander<'_> {
    pub fn meaning(&self, name: &str) -> Option<Arc<Macro>> {
        self.defined.get(name).or(self.spec.macro_named(name)).cloned()
    }

    /// The body of a macro of ours or the author's, at a token's place.
    pub fn body(&mut self, name: &str, token: &Token) -> Result<Option<Vec<Token>>, Fault> {
        let Some(meaning) = self.meaning(name) else { return Ok(None) };
        self.spend(token, meaning.body.len())?;
        Ok(Some(token::at(&meaning.body, token.place)))
    }

    pub fn warn(&mut self, warning: String) {
        // No author reads more.
        if self.warnings.len() < 100 {
            self.warnings.push(warning);
        }
    }

    fn step(&mut self, token: Token) -> Result<(), Fault> {
        let place = token.place;
        match &token.lexeme {
            Lexeme::Command(name) => match self.meaning(name) {
                Some(meaning) => self.call(&token, &meaning),
                None => self.command(&name.clone(), token),
            },
            Lexeme::Fixed(name) => self.command(&name.clone(), token),
            Lexeme::Char('{') => self.open(Group::Brace, token),
            Lexeme::Char('}') => self.close(Group::Brace, token),
            Lexeme::Char('$') => self.dollar(place),
            Lexeme::Char('#') => Err(place.fault("# stands for a macro's argument: write \\# to print it")),
            &Lexeme::Char(character) if !character.is_ascii_alphanumeric() => match self.active(character, place) {
                Some(replacement) => self.push(&token, replacement),
                None => self.emit(token),
            },
            _ => self.emit(token),
        }
    }

    /// What a character stands for, if not for itself: `~` is a space, and `é` is `\'e`.
    fn active(&self, character: char, place: Place) -> Option<Vec<Token>> {
        let named = |character| {
            let name: Arc<str> = format!("char:{character}").into();
            self.spec.macro_named(&name).map(|_| Token { lexeme: Lexeme::Command(name), place })
        };
        named(character).map(|command| vec![command]).or_else(|| match character.nfd().collect::<Vec<_>>()[..] {
            [letter, accent] if letter.is_ascii_alphabetic() => {
                Some(vec![named(accent)?, Token { lexeme: Lexeme::Char(letter), place }])
            }
            _ => None,
        })
    }

    fn command(&mut self, name: &str, token: Token) -> Result<(), Fault> {
        let place = token.place;
        match name {
            "left" => self.open(Group::Fence, token),
            "right" => self.close(Group::Fence, token),
            "@math" => self.open(Group::Math, token),
            "@endmath" => self.close(Group::Math, token),
            "@table" => self.open(Group::Table, token),
            "@endtable" => self.close(Group::Table, token),
            "begin" | "end" => self.environment(&token, name == "begin"),
            "@leave" => self.environments.pop().filter(|open| !open.ending).map_or(Ok(()), |open| Err(open.unclosed())),
            "item" => self.item(&token),
            "@ifeq" | "@ifnext" | "@ifoperator" => self.branch(name, &token),
            "ignorespaces" => {
                self.accept(' ', false);
                Ok(())
            }
            "@char" => {
                let code = token::spell(&self.argument(&token)?);
                let character = u32::from_str_radix(&code, 16).ok().and_then(char::from_u32);
                let character = character.ok_or_else(|| place.fault(format!("{code} is not a character's code")))?;
                self.emit(Token { lexeme: Lexeme::Literal(character), place })
            }
            "@quantity" => self.quantity(&token),
            _ if self.spec.is_primitive(name) || self.spec.symbol_named(name).is_some() => self.emit(token),
            _ if self.definition(name, &token)? => Ok(()),
            _ => Err(place.fault(format!("unknown command \\{name}"))),
        }
    }

    fn emit(&mut self, token: Token) -> Result<(), Fault> {
        let last = self.output.last();
        if let Some(fence) = last.filter(|last| last.name().is_some_and(|name| matches!(&**name, "left" | "right"))) {
            let unknown = |name: &Arc<str>| self.spec.symbol_named(name).is_none();
            if token.is(' ') {
                return Ok(());
            } else if token.is('{') || token.is('}') || token.name().is_some_and(unknown) {
                return Err(fence.place.fault(format!("{fence} must be followed by a delimiter, such as ( or \\{{")));
            }
        }
        if self.output.len() == LENGTH {
            return Err(token.place.fault(format!("the source expands to more than {LENGTH} tokens")));
        }
        self.output.push(token);
        Ok(())
    }

    fn open(&mut self, group: Group, token: Token) -> Result<(), Fault> {
        if self.groups.len() == DEPTH {
            return Err(token.place.fault(format!("groups are nested more than {DEPTH} deep")));
        }
        self.groups.push((group, token.place));
        self.emit(token)
    }

    fn close(&mut self, group: Group, token: Token) -> Result<(), Fault> {
        match self.groups.pop() {
            Some((open, _)) if open == group => self.emit(token),
            Some((open, place)) if self.groups.iter().any(|(outer, _)| *outer == group) => {
                Err(place.fault(open.unclosed()))
            }
            _ if group == Group::Fence => Err(token.place.fault("this \\right has no \\left")),
            _ => Err(token.place.fault("this closes a group that was never opened")),
        }
    }

    fn dollar(&mut self, place: Place) -> Result<(), Fault> {
        let command = if self.groups.last().is_some_and(|(group, _)| *group == Group::Math) {
            "\\@endmath"
        } else if self.input.pop_if(|next| next.is('$')).is_none() {
            "\\@math"
        } else if self.environments.last().is_some_and(|open| open.name == "displaymath") {
            "\\]"
        } else {
            "\\["
        };
        self.input.extend(token::made(command, place));
        Ok(())
    }

    fn environment(&mut self, token: &Token, begins: bool) -> Result<(), Fault> {
        let argument = self.argument(token)?;
        let name = token::spell(&argument);
        let end = argument.last().map_or(0, |last| last.place.end + 1);
        let place = Place { end: end.max(token.place.end), ..token.place };
        if name.chars().count() > NAME {
            return Err(place.fault(format!("this name is longer than {NAME} characters")));
        }
        let meaning = self.meaning(&format!("{}:{name}", if begins { "begin" } else { "end" }));
        let meaning = meaning.ok_or_else(|| place.fault(format!("unknown environment {name}")))?;
        if begins {
            self.environments.push(Environment { name, place: token.place, items: 0, ending: false });
        } else {
            let open = self.environments.iter_mut().rfind(|open| open.name == name && !open.ending);
            open.ok_or_else(|| place.fault(format!("\\end{{{name}}} has no \\begin")))?.ending = true;
            // The environment's own code may yet end others, so it is left only after that.
            self.push(token, token::made("\\@leave", token.place))?;
        }
        if self.environments.len() > DEPTH {
            return Err(place.fault(format!("environments are nested more than {DEPTH} deep")));
        }
        self.call(token, &meaning)
    }

    /// Calls the innermost list's own `\item`, with the item's number.
    fn item(&mut self, token: &Token) -> Result<(), Fault> {
        let spec = self.spec;
        let mut lists = self.environments.iter_mut().rev();
        let list = lists.find_map(|open| Some((spec.macro_named(&format!("item:{}", open.name))?, open)));
        let (meaning, list) = list.ok_or_else(|| token.place.fault("\\item must be in a list, such as itemize"))?;
        list.items += 1;
        let number = token::made(&format!("{{{}}}", list.items), token.place);
        self.push(token, number)?;
        self.call(token, meaning)
    }

    /// `\@ifeq{a}{b}{yes}{no}`; or, by the token that follows, `\@ifnext{tokens}{yes}{no}` and `\@ifoperator{yes}{no}`.
    fn branch(&mut self, name: &str, token: &Token) -> Result<(), Fault> {
        let mut operand = |wanted: bool| if wanted { self.argument(token) } else { Ok(Vec::new()) };
        let (first, second) = (operand(name != "@ifoperator")?, operand(name == "@ifeq")?);
        let (yes, no) = (operand(true)?, operand(true)?);
        let spaces = self.spaces_ahead();
        let next = self.input.iter().rev().nth(spaces);
        let symbol = |next: &Token| match &next.lexeme {
            Lexeme::Char(character) => self.spec.symbol_typed(*character),
            _ => self.spec.symbol_named(next.name()?),
        };
        let holds = match name {
            "@ifeq" => token::spell(&first) == token::spell(&second),
            "@ifnext" => next.is_some_and(|next| first.iter().any(|wanted| wanted.lexeme == next.lexeme)),
            _ => next.and_then(symbol).is_some_and(|symbol| matches!(symbol.class, Class::Bin | Class::Rel)),
        };
        self.push(token, if holds { yes } else { no })
    }

    /// Puts tokens back to be read next. All growth passes through here, and is counted.
    pub fn push(&mut self, cause: &Token, tokens: Vec<Token>) -> Result<(), Fault> {
        self.spend(cause, tokens.len())?;
        self.input.extend(tokens.into_iter().rev());
        Ok(())
    }

    pub fn spend(&mut self, cause: &Token, tokens: usize) -> Result<(), Fault> {
        self.work += tokens + 1;
        if self.work > WORK {
            return Err(cause
                .place
                .fault(format!("this expands to more than {WORK} tokens: does a macro call itself?")));
        }
        Ok(())
    }

    fn call(&mut self, token: &Token, meaning: &Macro) -> Result<(), Fault> {
        if !meaning.prefix.iter().all(|wanted| self.input.pop_if(|next| next.lexeme == *wanted).is_some()) {
            return Err(token.place.fault(format!("this use of {token} does not match its definition")));
        }
        let arguments = meaning.parameters.iter().map(|parameter| self.take(token, parameter));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let mut replacement = Vec::new();
        let mut body = meaning.body.iter();
        while let Some(mut next) = body.next() {
            if next.is('#') {
                next = body.next().unwrap_or(next);
                if let Lexeme::Char(digit @ '1'..='9') = next.lexeme {
                    let missing = || token.place.fault(format!("{token} uses #{digit} but has no such argument"));
                    let argument = arguments.get(digit as usize - '1' as usize).ok_or_else(missing)?;
                    self.spend(token, argument.len())?;
                    replacement.extend_from_slice(argument);
                    continue;
                }
            }
            replacement.push(Token { lexeme: next.lexeme.clone(), place: token.place });
        }
        self.spend(token, meaning.body.len())?;
        self.input.extend(replacement.into_iter().rev());
        Ok(())
    }

    pub fn next(&mut self) -> Option<Token> {
        self.input.pop()
    }

    /// Counts as work, since the same spaces may be looked through again and again.
    fn spaces_ahead(&mut self) -> usize {
        let spaces = self.input.iter().rev().take_while(|next| next.is(' ')).count();
        self.work += spaces;
        spaces
    }

    /// Takes the next token if it is this character, perhaps after a space.
    pub fn accept(&mut self, character: char, after_spaces: bool) -> Option<Token> {
        let spaces = if after_spaces { self.spaces_ahead() } else { 0 };
        let at = self.input.len().checked_sub(spaces + 1).filter(|at| self.input[*at].is(character))?;
        self.input.drain(at..).next()
    }

    pub fn argument(&mut self, owner: &Token) -> Result<Vec<Token>, Fault> {
        while self.input.pop_if(|next| next.is(' ')).is_some() {}
        let ends = |next: &Token| next.is('}') || next.name().is_some_and(|name| &**name == "end");
        match self.input.pop() {
            Some(open) if open.is('{') => self.until(owner, &[Lexeme::Char('}')]),
            Some(single) if !ends(&single) => Ok(vec![single]),
            _ => Err(owner.place.fault("an argument is missing after this")),
        }
    }

    /// Reads up to `end` outside any braces, and drops it.
    pub fn until(&mut self, owner: &Token, end: &[Lexeme]) -> Result<Vec<Token>, Fault> {
        let (mut tokens, mut depth, mut parentheses) = (Vec::<Token>::new(), 0, 0);
        while let Some(next) = self.input.pop() {
            let (opens, closes) = (i32::from(next.is('{')), i32::from(next.is('}')));
            let paired = end == [Lexeme::Char(')')] && depth == 0;
            parentheses += i32::from(paired) * (i32::from(next.is('(')) - i32::from(next.is(')')));
            tokens.push(next);
            let tail = tokens.len().saturating_sub(end.len());
            if depth == 0 && parentheses <= -i32::from(paired) && tokens[tail..].iter().map(|t| &t.lexeme).eq(end) {
                tokens.truncate(tail);
                return Ok(tokens);
            }
            depth += opens - closes;
            if depth < 0 {
                break;
            }
        }
        let end: Vec<Token> = end.iter().map(|lexeme| Token { lexeme: lexeme.clone(), place: owner.place }).collect();
        Err(owner.place.fault(format!("the argument after this is never closed: a {} is missing", token::spell(&end))))
    }

    fn take(&mut self, owner: &Token, parameter: &Parameter) -> Result<Vec<Token>, Fault> {
        match parameter {
            Parameter::Required => self.argument(owner),
            Parameter::Until(end) => self.until(owner, end),
            Parameter::Star => Ok(self.accept('*', false).into_iter().collect()),
            Parameter::Optional { open, close, default, after_spaces } => match self.accept(*open, *after_spaces) {
                Some(_) => self.until(owner, &[Lexeme::Char(*close)]),
                None => self.spend(owner, default.len()).map(|()| token::at(default, owner.place)),
            },
            Parameter::Length => {
                let numeric = |next: &mut Token| matches!(next.lexeme, Lexeme::Char('0'..='9' | '.' | '-' | '+' | ' '));
                let mut length: Vec<Token> = std::iter::from_fn(|| self.input.pop_if(numeric)).collect();
                let named = self.input.last().is_some_and(|unit| unit.name().is_some());
                length.extend(std::iter::from_fn(|| self.input.pop()).take(if named { 1 } else { 2 }));
                self.accept(' ', false);
                Ok(length)
            }
        }
    }
}
