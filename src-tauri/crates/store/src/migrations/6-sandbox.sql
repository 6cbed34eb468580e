-- A grant can widen the sandbox. The grants so far let a request pass.
ALTER TABLE grants ADD COLUMN kind TEXT NOT NULL DEFAULT '"request"';  -- JSON: GrantKind

-- The project's switch for the sandbox, or NULL while the settings decide. A worktree has its main project's.
ALTER TABLE guardrails ADD COLUMN sandbox INTEGER;
