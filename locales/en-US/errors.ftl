# Each variant of `Error` has one message, which says what failed, on what, and what to do.

error-directory-unreadable = Can’t read the folder { $path }: { $cause }
error-folder-remote =
    { $place ->
        [wsl] { $path } is in WSL, where agents started from outside can’t work. Run Sightline for Linux inside WSL, or clone the project to a local disk.
        [share] { $path } is on the network, where Windows can’t start an agent’s commands. Clone or copy the project to a local disk.
       *[unmounted] { $path } is a network address. Mount it, then open the folder where it is mounted.
    }
error-directory-exists = { $path } already exists.
error-directory-create-failed = Can’t create { $path }: { $cause }
error-outside-project = { $path } leads outside the project. Open that folder as a project of its own.
error-path-not-text = { $path } can’t be passed to an agent, because its name isn’t valid Unicode. Rename it first.
error-name-invalid = “{ $name }” can’t be used: a name can’t be blank, “.” or “..”, or contain a slash.
error-entry-exists = { $path } already exists, so nothing was changed.
error-into-itself = { $path } can’t go inside itself.
error-file-failed =
    Can’t { $action ->
        [create] create
        [move] move
        [copy] copy
        [delete] move to the trash
        [save] save
        [open] open
       *[read] read
    } { $path }: { $cause }
error-file-not-text = { $path } is not valid { $encoding }, so it is read-only here. Its bytes stay as they are.
error-file-read-only = { $path } is marked read-only.
error-file-changed = { $path } has changed on disk, so it wasn’t saved.
error-file-too-large = { $path } is larger than the { $mebibytes } MiB that Sightline opens.
error-file-binary = { $path } is a binary file.
error-file-is-program = { $path } is a program, and opening it would run it. Use Reveal to find it.
error-too-many-entries = { $path } holds more than { $limit } entries. Copy it with your file manager.
error-cancelled = Cancelled.
error-watch-failed = Live updates are off, so use Refresh to see outside changes: { $cause }
error-pattern-invalid = That can’t be searched for: { $cause }
error-no-editor = No editor was found. Name yours in { $file }, as in: editor = ["code", "--goto", "{"{"}path{"}"}:{"{"}line{"}"}"]
error-editor-not-found =
    Your editor’s command { $command } wasn’t found.
    PATH searched: { $path }

error-no-agent =
    No agent was found. Give the built-in agent a model, install one, or add your own to settings.toml.
    Commands looked for: { $commands }
    PATH searched: { $path }
error-agent-unknown = This chat uses the agent “{ $agent }”, which { $file } doesn’t define. Add it there, or mend the file if it has a mistake.
error-agent-not-found =
    { $agent } can’t start: the command { $command } wasn’t found, or isn’t executable.
    PATH searched: { $path }
error-agent-launch-failed = { $agent } can’t start: { $cause }
error-agent-start-timed-out = { $agent } didn’t answer within { $seconds } seconds, so it was ended. Check that its command starts it in ACP mode.
error-agent-exited = { $agent } exited with status { $status } before it had finished.
error-agent-crashed =
    { $agent } exited with status { $status }. It printed:
    { $stderr }
error-agent-disconnected = The connection to { $agent } broke: { $cause }
error-agent-line-too-long = { $agent } sent a message of more than { $mebibytes } MiB, so it was ended.
error-agent-flooded =
    { $agent } sent more than { $limit } { $what ->
        [message] MiB in one reply
        [steps] steps in one turn
       *[turn] MiB in one turn
    }, so it was ended.
error-agent-signed-out =
    { $agent } isn’t signed in, or its login has expired. Sign in, then try again.
    It said: { $cause }
error-agent-offline =
    { $agent } can’t reach its model. Check the network, then try again.
    It said: { $cause }
error-agent-limited =
    { $agent } has reached a usage limit, and doesn’t say when that ends.
    It said: { $cause }
error-agent-limited-until =
    { $agent } has reached a usage limit, which resets { $reset }.
    It said: { $cause }
error-agent-remark = { $agent }: { $text }
error-agent-refused = { $agent } reported an error: { $cause }
error-agent-restore-failed =
    { $agent } couldn’t restore this conversation: { $cause }
    Retry tries once more, and otherwise goes on without its memory of the earlier messages.
error-agent-mode-failed = { $agent } couldn’t be put in the mode “{ $mode }”, so it was ended: { $cause }
error-agent-need-not-ask = In production { $agent } must ask before it acts, and settings in { $files } let it act unasked. Take those out, or choose another environment.
error-mode-need-not-ask = In production an agent must ask before it acts, and the mode “{ $mode }” isn’t known to. Choose another mode, agent or environment.
error-terminal-need-not-ask = In production an agent must ask before it acts, and Sightline can’t make the terminal UI of { $agent } do so. Go on in the chat, or choose another environment.
error-agent-silent = { $agent } sent nothing for { $minutes } minutes, so it was ended.
error-agent-ignored-stop = { $agent } didn’t respond to Stop, so it was ended.
error-agent-cannot-list = { $agent } can’t list its conversations, or can’t tell them again.
error-choice-gone = { $agent } no longer offers “{ $value }”, so it uses its own choice.
error-choice-failed = { $agent } couldn’t switch to “{ $value }”. { $cause }
error-server-not-remote = Your settings have no MCP server “{ $server }” with a url.
error-server-setting-invalid = The MCP server “{ $server }” can’t be used like this: { $cause }
error-server-refused-headers = The MCP server “{ $server }” didn’t accept the key from your settings (HTTP 401). Check its headers.
error-server-signed-out = The MCP server “{ $server }” needs a sign-in. Sign in on Sightline’s Agents page.
error-server-scope-missing = The MCP server “{ $server }” needs more access for this. Sign in again on Sightline’s Agents page.
error-server-sign-in-failed = Signing in to “{ $server }” failed: { $cause }
error-server-refresh-failed = The sign-in to the MCP server “{ $server }” couldn’t be renewed, and is kept for the next try: { $cause }
error-server-revoke-failed = Sightline has deleted its tokens for “{ $server }”, but the server didn’t revoke them: { $cause }
error-server-failed = The MCP server “{ $server }” didn’t start, so its tools are missing: { $cause }
error-server-stopped = The MCP server “{ $server }” stopped answering, and is tried again with the next call: { $cause }
error-server-slow = The MCP server “{ $server }” is slow to start. Its tools are missing until it is ready.
error-tools-outdated = This chat’s tools have changed, but the agent keeps its old list until it restarts, which would end its work in the background or lose the conversation. Stop its processes, or start a new chat.
error-server-junk = The MCP server “{ $server }” sent something that isn’t MCP, or far too much. What couldn’t be used was skipped.
error-server-message-too-large = The MCP server “{ $server }” sent more than 16 MiB in one message, which was dropped. The call may have run.
error-gateway-failed = Your MCP servers can’t be offered to the agent: { $cause }
error-model-none = The built-in agent has no model for this chat. Add one, or choose another.
error-model-key-missing = There is no API key for { $model }. Enter one, then try again.
error-model-key-unset = The key for { $model } should be in { $variable }, which isn’t set. Set it in your shell’s startup file and restart Sightline, or change api_key_env in settings.toml.
error-model-key-wrong =
    The API key was refused. Enter a valid one, then try again.
    { $cause }
error-model-unknown =
    The provider has no model named “{ $model }”. Choose another, or download it to your local server.
    { $cause }
error-model-unreachable =
    The model can’t be reached. Start its server or check the network, then try again.
    { $cause }
error-model-unavailable =
    The model’s provider has a fault. Try again in a while, or choose another model.
    { $cause }
error-model-cut-off =
    The model’s reply was cut off. What had arrived is kept.
    { $cause }
error-model-overflow =
    This doesn’t fit into the model’s window. Send less, or choose a model with a larger one.
    { $cause }
error-model-rejected =
    The model’s provider refused the request.
    { $cause }
error-model-address-invalid = The address must begin with http:// or https://.
error-model-unnamed = Choose a model, or type its name.
error-keychain-failed =
    The system’s keychain can’t be used, and Sightline keeps keys nowhere else. Unlock it, or put the key into an environment variable and name that with api_key_env in settings.toml.
    { $cause }
error-project-untrusted = { $path } has hooks, servers or rules for agents that you haven’t yet trusted.
error-agent-not-installable = { $agent } runs a command from your settings, so Sightline doesn’t install it.
error-install-failed =
    The install failed, and nothing was changed.
    { $cause }
error-node-download-failed = Node.js couldn’t be downloaded: { $cause }. Try again, or install Node.js 22 yourself.
error-agent-incomplete = An agent needs a name with a letter or a digit in it, and a command, each on one line.
error-agent-exists = There is already an agent “{ $id }”. Choose another name.
error-sign-in-gone = The agent no longer offers that way to sign in. Check it again.
error-login-shell-failed = Your shell { $shell } didn’t report its environment, so agents get Sightline’s own: { $cause }
error-login-shell-timed-out = Your shell { $shell } didn’t start within { $seconds } seconds, so agents get Sightline’s own environment. Look for something that waits in its startup files.

error-interrupted = Interrupted: Sightline or this tab was closed before the agent had finished.
error-thread-panicked = Sightline hit an internal error in this thread, and stopped its agent. What was saved is still here.
error-agent-can-start = The agent couldn’t start earlier. What it lacked is there now.
error-nothing-to-retry = There is nothing to send again.
error-thread-busy = The agent is still working. Wait for it, or stop it first.
error-thread-begun = This chat has begun with its agent. Start a new chat to use another.
error-thread-missing = That chat no longer exists.
error-thread-unknown = There is no thread with the id “{ $id }”. “sightline threads” lists them.
error-thread-not-chat = That can only be done in a chat, and this is a terminal or a sub-agent.
error-thread-is-subagent = { $id } is a sub-agent, and is deleted only with its thread, { $parent }.
error-deletion-unfinished = The thread is deleted, but some of its text may still be in the data folder. Sightline tries again every hour and at each start. { $cause }
error-agent-copy-kept = The thread is deleted, but { $agent } failed to delete its own copy. { $cause }
error-title-invalid = A title is one line of 1 to { $limit } characters.
error-query-too-long = A search can have up to { $limit } characters.
error-tab-invalid = What was stored about a tab is damaged, or doesn’t fit its thread.
error-project-unavailable = The project’s folder { $path } isn’t available: { $cause }
error-project-missing = That project is no longer known. Open its folder again.
error-queue-full = Up to { $limit } messages can wait. Remove one, or wait until one has gone.
error-subagent-failed = The sub-agent failed. { $cause }
error-queued-gone = That message is no longer in the queue.
error-command-goes-alone = A slash command carries no chips or attachments, and this message has some. Send the command as a message of its own.
error-attachment-too-large = { $name } is too large to attach: the limit is { $mebibytes } MiB. If it is in the project, add it to the chat context instead.
error-attachment-not-file = { $name } isn’t a file, so it can’t be attached. A folder of the project can be added to the chat context.
error-attachment-refused =
    { $agent } doesn’t take { $kind ->
        [image] images
        [audio] audio
        [file] attached files
       *[binary] attached files other than images, PDFs and text in UTF-8
    }. Remove { $name } to send this message. A file in the project can be added to the chat context instead.
error-too-many-attachments = A message can have up to { $limit } attachments.
error-in-no-project = { $path } isn’t inside any project. Open its project in Sightline first.
error-message-empty = There is nothing to send. Type a message first.
error-message-too-long = A message can have up to { $limit } characters. Save the text in a file and add that to the chat context.
error-approval-gone = The agent is no longer waiting for that answer.
error-too-early = This request is dangerous, so it can only be allowed { $seconds } seconds after its card was first shown.
error-asked-too-late = The agent asked for an approval after its turn had ended, and was turned down: { $request }
error-grant-misses = That doesn’t cover this request. Keep the words that were offered.
error-grant-only-for-chat = In production, Always allow lasts only for this chat and 30 minutes.
error-context-invalid = These can’t be used as they are: { $parts }. Each is one line, a type is plain words, and a route begins with /.
error-rules-changed = The project’s rules have changed again. Look at them once more.
error-link-unknown = Sightline only opens links that begin with sightline://chat.
error-link-too-long = A link can have up to { $limit } bytes.
error-answer-invalid =
    “{ $field }” needs { $expected ->
        [number] a number
        [integer] a whole number
       *[answer] an answer
    }.
error-answer-too-small =
    { $measure ->
        [length] The length of “{ $field }”
        [choices] The number of choices in “{ $field }”
       *[value] “{ $field }”
    } must be at least { $bound }.
error-answer-too-large =
    { $measure ->
        [length] The length of “{ $field }”
        [choices] The number of choices in “{ $field }”
       *[value] “{ $field }”
    } must be at most { $bound }.

error-snapshot-slow = The project’s files couldn’t be copied within { $seconds } seconds. The first copy of a large project takes longer, and goes on in the background.
error-project-too-large = The project has more than { $entries } files that aren’t ignored. List what needs no undo in .gitignore.
error-history-full = There is no room for a copy of the project’s files. Free some space on the disk that holds Sightline’s data folder.
error-changes-pending = What it changed is still being worked out, and will show in the Changes tab.
error-turn-gone = The copies that this needs are no longer kept.
error-diff-gone = This diff is out of date. Open it again.
error-not-changed = { $path } has no changes here any more.
error-plan-outdated = { $path } has changed since the preview, so nothing was changed. Look at it again.
error-in-the-way = Something else is at { $path } now, so nothing was changed. Move it away, or leave that file out.
error-large-in-the-way = { $path } is now larger than { $mebibytes } MiB, so an undo can’t keep a copy of it. Move it away, and the earlier version can be restored.
error-database-open = A program has the database { $path } open. Stop that program first.
error-database-needs-undo = { $path } is a database, and can only go back together with its journal. Tick it in Undo turn.
error-revert-overlaps = Later changes to { $path } overlap these, so nothing was reverted. Undo turn shows both versions.
error-reverted-already = { $path } is already without this change.
error-file-filtered = { $path } is stored through the repository’s filter “{ $filter }”, which Sightline doesn’t run. Use git to compare or restore it.
error-undo-cut-short = Sightline ended in the middle of an undo in { $path }. The files are back as they were before that undo.
error-undo-half-done = An undo failed, and some files couldn’t be put back as they were before it. Sightline has them, and tries again when it next starts. { $cause }
error-too-many-comments = A message holds at most { $limit } comments. Send these first.

error-git-missing = Git isn’t installed, or isn’t on your PATH.
error-git-too-old = Sightline needs git 2.31 or later, in which a repository’s own programs can be switched off.
error-git-failed = Git failed: { $cause }
error-no-repository = { $path } isn’t in a git repository.
error-no-remote = The repository has no remote to push to. Add one with “git remote add”.
error-head-detached = No branch is checked out. Switch to one first.
error-command-failed = “{ $command }” failed ({ $cause }).
error-commit-empty = A commit needs a message and at least one file.
error-commit-conflicted = { $path } still has conflict markers. Resolve the conflict, then commit.
error-commit-partial = Git commits all of a merge or none of it, so { $path } must be ticked too.
error-commit-interrupted = Sightline ended during a commit in { $path }. Nothing was committed, and your files are as they were.
error-merge-empty = Nothing was merged: { $branch } has no commit that { $into } lacks. Commit its changes first.
error-merge-unfinished = A merge is unfinished in { $path }. Commit it there, or run “git merge --abort”.
error-merge-interrupted = Sightline ended while it merged { $branch }. Nothing was merged, and { $path } is as it was.
error-branch-invalid = Git doesn’t take “{ $name }” as a branch’s name.
error-branch-exists = There is a branch “{ $name }” already. Choose another name.
error-setup-failed = The worktree was made, but setting it up didn’t finish. { $cause }
error-worktree-changed = The worktree has changed since you looked, so it wasn’t removed. Look at it again.

error-no-terminal = { $agent } has no terminal interface that Sightline knows. Name it as “terminal” in the agent’s settings.
error-no-terminal-resume = Sightline doesn’t know how { $agent } resumes a conversation in a terminal. Name that as “terminal_resume” in the agent’s settings.
error-terminal-not-found =
    The terminal can’t start: the command { $command } wasn’t found, or isn’t executable.
    PATH at start-up: { $path }
error-terminal-failed = The terminal can’t start { $command }: { $cause }
error-terminal-not-running = The terminal isn’t running. Start it first.
error-path-has-controls = { $path } can’t be put at a prompt, because its name has a control character. Rename it first.

error-process-missing = That process isn’t in the list any more.
error-process-running = The process is still running. Stop it first.
error-process-command-empty = There is no command to run.
error-process-command-invalid = A command can’t be longer than { $kibibytes } KiB, or contain a NUL character.
error-process-limit = This project has reached the limit of running processes ({ $limit }). Stop one first.
error-process-not-started = The command can’t start in { $folder }: { $cause }
error-process-not-movable = The command has ended, so it can’t move to the background.
error-scripts-unreadable = The scripts in { $file } can’t be read: { $cause }

error-sandbox-off = The sandbox is turned off for this project.
error-sandbox-not-for-agent = { $agent } runs outside the sandbox. To confine it, set sandbox = true for it in the settings.
error-hooks-untrusted = A git hook is new or has changed. Look at it, and trust it, before it runs.
error-sandbox-unsupported = Sightline has no sandbox for this system.
error-sandbox-untested = The sandbox for macOS has never been run, so it is off. To try it, set enabled = true under [sandbox] in the settings.
error-sandbox-missing = The sandbox needs bubblewrap, which isn’t installed. Install your system’s bubblewrap package.
error-sandbox-forbidden = This system doesn’t let bubblewrap make namespaces. Containers often don’t, and Ubuntu needs an AppArmor profile for it. { $cause }
error-sandbox-failed = The sandbox didn’t start: { $cause }
error-sandbox-unsound = The sandbox isn’t used, because it failed its test “{ $check }” on this system.
error-sandbox-misconfigured = The sandbox didn’t start, because a mistake in the settings could leave visible what you have hidden. Correct the settings first.
error-sandbox-hides-project = The sandbox hides { $path }, so nothing can work in it there.

error-link-refused = { $address } wasn’t opened: only web and mail links are.
error-open-failed = Can’t open { $address }: { $cause }

error-settings-unreadable = Can’t read { $file }: { $cause }
error-settings-not-text = { $file }, line { $line }: not valid { $encoding }. Save the file as UTF-8; until then none of it applies.
error-settings-syntax = { $file }, line { $line }: { $cause }. Until that is mended, none of the file applies.
error-settings-unknown-key = { $file }, line { $line }: “{ $key }” is not a setting. Check its spelling and its section.
error-settings-repeated-key = { $file }, line { $line }: “{ $key }” repeats an earlier key in another spelling. Remove one of them.
error-settings-wrong-type =
    { $file }, line { $line }: “{ $key }” must be { $expected ->
        [list] a list of quoted strings, such as ["one", "two"]
        [table] a section or a table
        [provider] "anthropic", "openai", "gemini", "ollama" or "openai-compatible"
        [variable] the name of an environment variable, and not the key itself
        [address] an address in quotes that begins with http:// or https://
        [count] a whole number above 0
        [switch] true or false, without quotes
       *[text] some text in quotes
    }.
error-settings-wrong-entry =
    { $file }, line { $line }: “{ $entry }” must be { $expected ->
        [host] a host, such as "shop.example", "*.shop.example" or "localhost:5432"
        [item] a path without wildcards, such as "~/private", or a variable, such as "$NPM_TOKEN"
       *[path] a path without wildcards or variables, such as "~/datasets"
    }.
error-settings-no-command = { $file }, line { $line }: the agent “{ $agent }” needs a command.
error-settings-unknown-agent = { $file }, line { $line }: default_agent names “{ $agent }”, but there is no such agent.
error-settings-unknown-model = { $file }, line { $line }: default_model names “{ $model }”, but there is no such model.
error-settings-model-incomplete = { $file }, line { $line }: the model “{ $model }” needs a value for { $key }.
error-settings-server-unclear = { $file }, line { $line }: the MCP server “{ $server }” needs either a command or a url.
error-settings-server-invalid = { $file }, line { $line }, the MCP server “{ $server }”: { $cause }
error-setting-refused =
    Nothing was saved: “{ $key }” { $expected ->
        [address] must be an address that begins with http:// or https://
        [variable] must be the name of an environment variable, and not the key itself
        [variables] must have NAME=value on each line
        [count] must be a whole number above 0
        [command] needs a command
        [provider] needs a provider
        [model] needs the model’s name
        [base_url] needs an address
        [server] needs either a command or an address, and not both
        [known] isn’t known
       *[other] can’t have that value
    }.
error-settings-in-the-way = { $file } has a mistake that must be mended first, so it wasn’t changed.
error-preferences-set-aside = The preferences file was damaged, so the defaults apply. It was kept as { $file }.
error-preferences-restored = The preferences file was damaged, so its backup applies, with the eye off. It was kept as { $file }.

error-rules-not-text = { $file }, line { $line }: not valid { $encoding }. Save the file as UTF-8.
error-rules-syntax = { $file }, line { $line }: { $cause }.
error-rules-wrong-type =
    { $file }, line { $line }: “{ $key }” must be { $expected ->
        [list] a list, in square brackets
        [switch] true or false
        [path] a path without a wildcard
        [table] a section or a table
       *[text] some text in quotes
    }.
error-rules-missing-key = { $file }, line { $line }: this entry needs “{ $key }”.
error-rules-unknown-tier = { $file }, line { $line }: “{ $value }” is not a tier. Use dev, staging or prod.
error-rules-unknown-risk = { $file }, line { $line }: “{ $value }” is not a risk. Use safe, guarded or dangerous.
error-rules-fixed-tier = { $file }, line { $line }: the environment “{ $id }” is built in, and its tier can’t be changed.
error-input-unreadable = Can’t read the input: { $cause }

error-data-folder-unusable = Can’t use the data folder { $path }: { $cause }
error-data-folder-rewritten = The data folder { $path }, or the database in it, was removed while Sightline was running. Your chats, undo history and settings have been written there again. Worktrees and installed agents that were removed with it can’t be brought back. To start afresh, quit Sightline before you remove the folder.
error-data-folder-gone = The data folder { $path } was removed, and Sightline can’t write it again yet. It keeps trying; export the chats that you need before you quit. { $cause }
error-database-replaced = Another database took the place of Sightline’s while it was running, and was left as it is. The chats of this window are now saved in { $file }. To use them at the next start, quit and rename that file to sightline.db.
error-database-unusable = Can’t open { $path }: { $cause }. The file was left as it is; move it away to start without its chats.
error-database-newer = { $path } was written by a newer Sightline, and was left as it is. Update Sightline, or choose another folder with --data-dir.
error-database-restored =
    The database was damaged ({ $cause }), so Sightline started from its backup, made { $minutes ->
        [0] less than a minute
        [one] a minute
       *[other] { $minutes } minutes
    } ago. The damaged file is kept as { $file }.
error-database-lost = The database was damaged ({ $cause }) and has no good backup, so Sightline started without its chats. The damaged file is kept as { $file }.
error-database-damaged = The database is damaged ({ $cause }). Export what is recent, then restart Sightline, which goes back to its latest backup.
error-history-set-aside = The undo history was damaged ({ $cause }), so earlier turns can’t be undone. The damaged file is kept as { $file }.
error-storage-frozen = The data folder’s disk is full or read-only ({ $cause }). You can read and copy your chats, but nothing is saved until you mend that and restart Sightline.
error-storage-failed = Sightline can’t read or save its data: { $cause }
error-instance-unreachable = Another Sightline is using { $path } but doesn’t answer: { $cause }
error-bad-request = Sightline didn’t understand a request from its own window: { $cause }
error-data-folder-in-use = Another Sightline is using { $path }. Quit it, or choose another data folder.
error-version-mismatch = This client speaks version { $client } of Sightline’s protocol, and the host speaks version { $host }. Update the older one.
error-handshake-missing = This client sent a command before it had connected to Sightline.
error-device-invalid = A device’s id must have 1 to { $limit } lower-case letters, digits or hyphens.
error-command-forbidden = This client may not use “{ $command }”, which needs the scope “{ $scope }”.
error-client-unavailable = That needs a window, and none is connected.
error-client-failed = The window couldn’t do that: { $cause }

## These are the causes that Sightline words itself. Other causes come from the system or an agent.

cause-not-absolute = the path must be complete, from the root or the drive
cause-bad-name = a name can’t be blank, “.” or “..”, or contain a slash
cause-not-a-file = it is not a regular file
cause-over-one-mebibyte = it is larger than 1 MiB
cause-no-answer = it doesn’t answer
cause-empty-file = the file is empty or missing
cause-database-read = another program is reading the database
cause-not-file = it isn’t a file
cause-no-home = this user has no home folder
cause-shell-ended = it ended before it ran the command
cause-output-closed = it closed its output
cause-display-unreachable = the display doesn’t answer. Check DISPLAY or WAYLAND_DISPLAY.
cause-no-session = it gave no id for the conversation
cause-no-node-build = there is no build for this system
cause-checksum = the file doesn’t match its checksum
cause-no-command = The command { $command } wasn’t found.
cause-server-silent = It didn’t answer within { $seconds } s.
cause-server-closed = It closed the connection.
cause-server-version = It speaks no version of MCP that Sightline knows, only { $versions }.
cause-server-pages = Its list of tools has more than { $pages } pages.
cause-header-name = a header’s name may hold only letters, digits and hyphens, as in Authorization.
cause-header-reserved = Sightline sets the header { $header } itself.
cause-header-lines = the header { $header } holds a line break or another control character.
cause-header-variable = a variable in the header { $header } must be written as ${"{"}NAME{"}"}.
cause-header-masked = the header { $header } needs its real value in place of the mask.
cause-needs-key = “{ $key }” applies only together with “{ $needed }”.
cause-port-invalid = callback_port must be a number from 1 to 65535.
cause-variable-unset = the variable { $variable } isn’t set in your login shell.
cause-variable-lines = the variable { $variable } holds a line break or another control character.
cause-sign-in-denied = access was denied in the browser.
cause-sign-in-state = the browser’s answer belongs to another sign-in (its state doesn’t match).
cause-sign-in-issuer = the browser’s answer came from another authorisation server than the one that was asked.
cause-sign-in-timed-out = the browser didn’t answer within { $minutes } minutes.
cause-sign-in-not-offered = the server offers no OAuth sign-in. Give it a key under headers in the settings.
cause-sign-in-no-registration = the server doesn’t register apps by itself. Register one with it, and put its client_id in the settings.
cause-sign-in-insecure = { $address } isn’t a safe address for a sign-in. Only https is, or http if the MCP server is on this machine.
cause-sign-in-port = port { $port } can’t be opened for the browser’s answer: { $reason }
cause-answer-too-large = the server’s answer is too large.
cause-server-said = the server answered “{ $answer }”.
cause-no-keychain = There is none.

## How a project file would loosen the guardrails

loosening-rule-added = “{ $subject }” is rated { $level }.
loosening-rule-removed = The rule “{ $subject }” is removed or weakened.
loosening-tier-lowered = The environment “{ $subject }” counts as { $level }.
loosening-target-added = A command that names { $subject } is rated in { $level }.
loosening-target-removed = { $subject } is no longer a target in { $level }.
loosening-sandbox-off = The sandbox is turned off.
loosening-sandbox-optional = The sandbox is no longer required.
loosening-sandbox-host = Agents may connect to { $subject }.
loosening-sandbox-writable = Agents may write to { $subject }.
loosening-sandbox-visible = Agents may read { $subject }.

sandbox-appeared = { $path } has appeared while the sandbox ran. Such a file can run code outside the sandbox, so look at it before you go on.
sandbox-set-aside = A command created a file that can run code outside the sandbox. It was renamed to { $path }; rename it back if you want it.
sandbox-removed = { $path } was removed, because it would make git read settings that the sandbox can change.
sandbox-unsearched = { $path } has too many files for the sandbox to search them all. Secret files deep inside it may be readable.
sandbox-project-on-path = { $path } is on PATH, but stays writable because it is the project.
sandbox-stopped = The sandbox was stopped, because it could not keep protecting your files: { $cause }
sandbox-keychain = The sandbox hides your desktop’s keychain. If the agent keeps its login there, have it use a file (Codex: cli_auth_credentials_store = "file") and sign in again, or turn the sandbox off for this project.
sandbox-blocked-read-only = Sightline’s sandbox keeps { $subject } read-only, because it is outside the project.
sandbox-blocked-protected = Sightline’s sandbox keeps { $subject } read-only, because programs outside the sandbox run or obey what is there.
sandbox-blocked-hidden = Sightline’s sandbox hides { $subject }, because it may be secret or private.
sandbox-blocked-masked = { $subject } holds secrets. In Sightline’s sandbox they are masked, and the file can’t be changed.
sandbox-blocked-socket = Sightline’s sandbox hides { $subject }, which is the socket of a program outside it.
sandbox-blocked-variable = Sightline’s sandbox withholds { $subject }, because it holds a secret.
