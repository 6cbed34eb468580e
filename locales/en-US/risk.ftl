# These messages say why a request got its rating.
# $subject is a command, a path or a rule's pattern, as written.

## Safe

risk-read-only = It only reads.
risk-queries = { $subject } only looks things up.
risk-rule-safe = The project’s rule “{ $subject }” rates it safe.

## Guarded

risk-elevated = { $subject } runs it with another user’s rights.
risk-connects = { $subject } opens a session on another system.
risk-sets-variable = Setting { $subject } can change what programs do.
risk-reads-unknown = It reads { $subject }, and where that leads isn’t known until it runs.
risk-reads-outside = It reads { $subject }, which is outside the project.
risk-network = It makes a network request: { $subject }.
risk-reads-environment = { $subject } reads the environment, which may hold secrets.
risk-reads-secrets = It may show secrets: { $subject }.
risk-edits = It changes files in the project: { $subject }.
risk-builds = { $subject } builds, checks or tests the project, which runs its code.
risk-runs-code = { $subject } runs code that isn’t checked here.
risk-unknown-program = What { $subject } does isn’t known.
risk-tool-reads = The tool { $subject } says that it only reads.
risk-tool-reads-anywhere = The tool { $subject } says that it only reads, but it can reach the open web.
risk-tool-destroys = The tool { $subject } says that it can destroy data.
risk-unknown-tool = What the tool { $subject } does isn’t known.
risk-installs = { $subject } installs or removes packages.
risk-changes-repository = { $subject } changes the repository.
risk-changes-local = { $subject } changes something on this computer.
risk-stops-own-process = This stops a process that this chat’s agent started.
risk-stops-process = { $subject } stops a running program.
risk-removes-file = It removes { $subject } from the project.
risk-edits-secrets = It changes { $subject }, which usually holds secrets.
risk-edits-autorun = It changes { $subject }, which can make commands run without asking.
risk-sends-data = { $subject } sends data to another system.
risk-changes-data = { $subject } changes a database.
risk-changes-remote = { $subject } changes a remote system.
risk-reads-many = { $subject } reaches too many files to check them for secrets.
risk-edits-temporary = It writes { $subject }, in the temporary folder.
risk-edits-built = It changes { $subject }, which Undo doesn’t cover but a build or an install makes again.
risk-removes-temporary = It removes { $subject } from the temporary folder.
risk-removes-built = It removes { $subject }, which a build or an install makes again.
risk-removes-secrets = It removes { $subject }, which usually holds secrets.
risk-names-production = It changes a remote system, and “{ $subject }” suggests production.
risk-changes-shared-branch = { $subject } may change a branch or a tag that others build on.
risk-sends-secrets = It may send secrets to another system: { $subject }.
risk-not-understood = Part of the request isn’t understood.
risk-rule-guarded = The project’s rule “{ $subject }” rates it guarded.

## Dangerous

risk-too-long = It is too long or too deeply nested to check.
risk-production = { $subject } changes a remote system in production.
risk-looks-destructive = Going by its name, { $subject } destroys something.
risk-edits-outside = It changes { $subject }, which is outside the project.
risk-edits-protected = It changes { $subject }, where the repository or the project’s rules are kept.
risk-changes-access = { $subject } changes who has access, which is hard to undo.
risk-publishes = { $subject } publishes or withdraws a release, which is hard to undo.
risk-disrupts-system = { $subject } can stop a system or leave it unusable.
risk-removes-in-production = It removes { $subject } while the environment is production.
risk-stops-many = { $subject } stops every program that matches, which may include your other work.
risk-removes-unchecked = It removes { $subject } in a folder that can’t be checked beforehand.
risk-moves-uncovered = It moves { $subject }, which Undo can’t bring back.
risk-overwrites-uncovered = It can overwrite { $subject }, which Undo can’t bring back.
risk-removes-uncovered = It removes { $subject }, which Undo can’t bring back.
risk-removes-outside = It removes { $subject }, which is outside the project.
risk-discards-work = { $subject } throws away work that may exist nowhere else.
risk-rewrites-history = { $subject } rewrites or removes history.
risk-deletes-files = { $subject } deletes or empties files for good.
risk-destroys-resources = { $subject } destroys resources and what they hold.
risk-destroys-data = { $subject } destroys stored data.
risk-wipes-disk = { $subject } can erase a disk or a volume.
risk-runs-download = { $subject } runs downloaded code.
risk-rule-dangerous = The project’s rule “{ $subject }” rates it dangerous.
