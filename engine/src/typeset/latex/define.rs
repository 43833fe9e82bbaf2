//! The commands by which authors define their own, and load packages.

use std::sync::Arc;

use super::expand::Expander;
use super::limit::NAME;
use super::spec::{Macro, Parameter};
use super::token::{self, Lexeme, Token};
use crate::typeset::Fault;

impl Expander<'_> {
    /// Carries out a defining command. False if `name` is none.
    pub fn definition(&mut self, name: &str, token: &Token) -> Result<bool, Fault> {
        match name {
            "def" => self.def(token)?,
            "let" => self.alias(token)?,
            "newcommand" | "providecommand" => {
                self.accept('*', true);
                let target = self.target(token)?;
                let meaning = self.counted(token)?;
                let known = self.meaning(&target).is_some() || self.spec.symbol_named(&target).is_some();
                if name == "newcommand" || !known {
                    self.defined.insert(target, meaning);
                }
            }
            "newenvironment" => {
                let target = token::spell(&self.argument(token)?);
                let begin = self.counted(token)?;
                let end = Arc::new(Macro { body: self.argument(token)?, ..Macro::default() });
                self.defined.extend([(format!("begin:{target}").into(), begin), (format!("end:{target}").into(), end)]);
            }
            "@packages" => {
                for package in token::spell(&self.argument(token)?).split(',').map(str::trim) {
                    match self.body(&format!("package:{package}"), token)? {
                        Some(body) => self.push(token, body)?,
                        None => self.warn(format!("the LaTeX package {package} is not available")),
                    }
                }
            }
            "@warn" => {
                let warning = token::spell(&self.argument(token)?);
                self.warn(warning);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn target(&mut self, token: &Token) -> Result<Arc<str>, Fault> {
        let argument = self.argument(token)?;
        let mut tokens = argument.iter().filter(|token| !token.is(' '));
        let name = tokens.next().and_then(Token::name).filter(|_| tokens.next().is_none());
        name.cloned().ok_or_else(|| token.place.fault("this must be followed by the command to define"))
    }

    /// Reads `[count][default]{body}`.
    fn counted(&mut self, token: &Token) -> Result<Arc<Macro>, Fault> {
        let mut option = || self.accept('[', true).map(|_| self.until(token, &[Lexeme::Char(']')])).transpose();
        let (count, default) = (option()?, option()?);
        let count = count.map_or(Some(0), |count| token::spell(&count).parse().ok().filter(|count| *count <= 9));
        let count = count.ok_or_else(|| token.place.fault("a command takes 0 to 9 arguments"))?;
        let mut parameters = vec![Parameter::Required; count];
        if let (Some(first), Some(default)) = (parameters.first_mut(), default) {
            *first = Parameter::Optional { open: '[', close: ']', default, after_spaces: true };
        }
        Ok(Arc::new(Macro { prefix: Vec::new(), parameters, body: self.argument(token)? }))
    }

    fn def(&mut self, token: &Token) -> Result<(), Fault> {
        let target = self.target(token)?;
        let pattern = self.until(token, &[Lexeme::Char('{')])?;
        if pattern.len() > NAME {
            return Err(token.place.fault(format!("the parameters of this definition are longer than {NAME} tokens")));
        }
        let lexemes = |tokens: &[Token]| tokens.iter().map(|token| token.lexeme.clone()).collect::<Vec<_>>();
        let mut pieces = pattern.split(|token| token.is('#'));
        let prefix = pieces.next().map(lexemes).unwrap_or_default();
        let parameters = pieces.map(|piece| match piece {
            [] | [_] => Parameter::Required,
            [_, end @ ..] => Parameter::Until(lexemes(end)),
        });
        let meaning =
            Macro { prefix, parameters: parameters.collect(), body: self.until(token, &[Lexeme::Char('}')])? };
        self.defined.insert(target, Arc::new(meaning));
        Ok(())
    }

    /// `\let`: the new name keeps the present meaning of the old.
    fn alias(&mut self, token: &Token) -> Result<(), Fault> {
        let target = self.target(token)?;
        self.accept('=', true);
        self.accept(' ', false);
        let old = self.next().ok_or_else(|| token.place.fault("\\let must be followed by two commands"))?;
        let meaning = old.name().and_then(|name| self.meaning(name)).unwrap_or_else(|| {
            let lexeme = old.name().cloned().map_or(old.lexeme.clone(), Lexeme::Fixed);
            Arc::new(Macro { body: vec![Token { lexeme, ..old }], ..Macro::default() })
        });
        self.defined.insert(target, meaning);
        Ok(())
    }
}
