//! A position in the text that is being parsed.

pub struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The text that hasn't been consumed yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn is_at(&self, prefix: &str) -> bool {
        self.rest.starts_with(prefix)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Consumes this many bytes, or all that is left.
    pub fn advance(&mut self, bytes: usize) {
        self.rest = self.rest.get(bytes..).unwrap_or_default();
    }

    /// Consumes the prefix if the text starts with it, and returns whether it did.
    pub fn eat(&mut self, prefix: &str) -> bool {
        let is_found = self.is_at(prefix);
        if is_found {
            self.advance(prefix.len());
        }
        is_found
    }

    pub fn eat_char(&mut self) -> Option<char> {
        let character = self.peek()?;
        self.advance(character.len_utf8());
        Some(character)
    }

    pub fn eat_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len());
        let eaten = &self.rest[..end];
        self.advance(end);
        eaten
    }

    /// Consumes the text up to and including `terminator`, or else to the end. The result doesn't
    /// include the terminator.
    pub fn eat_through(&mut self, terminator: &str) -> &'a str {
        let (eaten, rest) = self.rest.split_once(terminator).unwrap_or((self.rest, ""));
        self.rest = rest;
        eaten
    }
}
