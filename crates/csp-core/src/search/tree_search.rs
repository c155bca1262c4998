//! Either of the two complete searches.

use super::{Backjumping, DepthFirst, Reached, Tree};
use crate::compile::Compiled;
use crate::limits::Interrupt;
use crate::vars::Atom;

#[derive(Clone)]
pub(crate) enum TreeSearch {
    Plain(DepthFirst),
    Learning(Backjumping),
}

impl TreeSearch {
    pub(crate) fn tree(&self) -> &Tree {
        let (Self::Plain(DepthFirst { tree }) | Self::Learning(Backjumping { tree, .. })) = self;
        tree
    }

    pub(crate) fn tree_mut(&mut self) -> &mut Tree {
        let (Self::Plain(DepthFirst { tree }) | Self::Learning(Backjumping { tree, .. })) = self;
        tree
    }

    pub(crate) fn into_compiled(self) -> Compiled {
        let (Self::Plain(DepthFirst { tree }) | Self::Learning(Backjumping { tree, .. })) = self;
        tree.compiled
    }

    /// Leaves the current tree for the one in which all of `path` is true. What has been learned
    /// about the model stays.
    pub(crate) fn begin(&mut self, path: Vec<Atom>) {
        match self {
            Self::Plain(search) => search.begin(path),
            Self::Learning(search) => search.begin(path),
        }
    }

    /// Searches on, also after an interrupt.
    pub(crate) fn advance(&mut self) -> Result<Reached, Interrupt> {
        let reached = match self {
            Self::Plain(search) => search.explore(),
            Self::Learning(search) => search.explore(),
        }?;
        self.tree_mut().arrive(reached);
        Ok(reached)
    }

    /// After the end, if it is known: atoms of the path that leave nothing to find.
    pub(crate) fn core(&self) -> Option<&[Atom]> {
        if let Self::Learning(search) = self { search.core.as_deref() } else { None }
    }
}
