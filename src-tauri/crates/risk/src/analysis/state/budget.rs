//! Bounds the time and the stack that one request may take. A request that exhausts its budget is
//! rated dangerous, so giving up never hides a danger.

use crate::syntax::ast::MAX_NESTING;

/// The length of the longest command line that is analysed.
pub const MAX_COMMAND_BYTES: usize = 128 * 1024;
/// The cost of one step, or of one look at the disk. A byte that is read or produced costs 1.
pub const STEP_COST: usize = 100;
const MAX_COST: usize = 16 * MAX_COMMAND_BYTES;
const MAX_DEPTH: usize = 2 * MAX_NESTING;

#[derive(Default)]
pub struct Budget {
    spent: usize,
    /// How many steps and commands enclose the one that is being analysed.
    depth: usize,
}

impl Budget {
    /// Charges the cost, and returns whether the analysis may go on. A caller may ignore the
    /// result, because every later charge fails too.
    pub fn spend(&mut self, cost: usize) -> bool {
        self.spent = self.spent.saturating_add(cost);
        !self.is_exhausted()
    }

    /// Gives up on the request, which has passed some other limit.
    pub fn exhaust(&mut self) {
        self.spent = usize::MAX;
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > MAX_COST
    }

    /// Charges for one more level of nesting, and returns whether that level was entered. If it
    /// was, the caller must call [`Self::leave_level`].
    pub fn enter_level(&mut self) -> bool {
        if self.depth > MAX_DEPTH {
            self.exhaust();
        }
        if !self.spend(STEP_COST) {
            return false;
        }
        self.depth += 1;
        true
    }

    pub fn leave_level(&mut self) {
        self.depth -= 1;
    }

    /// Whether the analysis is inside a step or a command.
    pub fn is_nested(&self) -> bool {
        self.depth > 0
    }
}
