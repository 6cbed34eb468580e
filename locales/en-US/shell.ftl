app-name = Sightline
chat-window = Sightline chats
chat-untitled = Agent Chat
terminal-title = Terminal
subagent-title = Sub-agent
continue-message = Continue from where you were interrupted.

built-in-name = Built-in agent
built-in-mode =
    { $id ->
        [plan] Read-only
       *[default] Work
    }
built-in-effort =
    { $id ->
        [low] Low effort
        [medium] Medium effort
        [high] High effort
       *[default] Usual effort
    }
built-in-call =
    { $tool ->
        [read_file] Read { $subject }
        [list_folder] List { $subject }
        [find_files] Find { $subject }
        [search_files] Search for { $subject }
        [edit_file] Edit { $subject }
        [write_file] Write { $subject }
        [plan] Update the plan
        [subagent] Delegate: { $subject }
        [show_capabilities] List the tools
       *[run_command] { $subject }
    }
built-in-retrying = Trying again in { $seconds } s ({ $attempt }/{ $of }): { $why }
built-in-reset =
    in { $count } { $unit ->
        [hours] hours
        [minutes] minutes
       *[seconds] { $count ->
            [one] second
           *[other] seconds
        }
    }
built-in-compacting = Summing up the earlier messages, to make room…
built-in-empty-reply = The model gave an empty reply.
built-in-empty-summary = The model gave an empty summary of the earlier messages.
built-in-images-dropped = The model takes no images or PDFs, so the earlier ones are left out.
sign-in-page-done = You are signed in to “{ $server }”. You can close this tab and go back to Sightline.
awake-reason = An agent is working
sign-in-title = Sign in to { $agent }
question-other = Other

summary-opening = I began this work with { $agent }. Here is a summary of that conversation; the files on disk are as it left them.
summary-asked = I asked:
summary-replied = { $agent } replied:
summary-left-out = (Exchanges left out here: { $count })
summary-files = Files that it edited:
summary-plan = Its plan:
summary-closing = Please go on from there.

notify-finished = The agent has finished.
notify-failed = The agent’s turn failed.
notify-waiting = The agent needs your answer.
notify-bell = The terminal asks for your attention.
notify-open = Open

comment-on-line = On { $path }, line { $line }:
comment-on-removed = On { $path }, the removed line that was line { $line }:

export-user = You
export-thought = Thought
export-tool = **{ $title }** ({ $state })
export-subagent = Sub-agent **{ $title }**, thread { $id }
export-stopped = Stopped by you.
export-no-reply = The agent ended its turn without a reply.
export-token-limit = The reply reached the model’s length limit.
export-step-limit = The agent reached its limit of steps for one turn.
export-declined = The agent declined to go on.
export-forgotten = The agent couldn’t restore this conversation, so it knew nothing of the earlier messages.
export-content-left-out = The agent sent an image or other content that is left out here.
export-terminal-left-out = What was said in the terminal is left out here.

delete-worktree = The worktree { $path } stays, with its branch { $branch }.
delete-continuation = The chat “{ $title }” stays. It was continued from here, and begins with a summary.
delete-agent-copy = { $agent }’s own copy stays, because Sightline can’t have it deleted.
delete-agent-archive = { $agent }’s own copy stays, because it only moves the copy to its archive.
delete-damaged = The damaged file { $path } is removed too, with whatever else is in it.

cli-about = A desktop workbench for coding agents
cli-folder = The project to open, with a chat ready for typing, or a sightline://chat link
cli-data-dir = Keep settings, chats, preferences and logs in DIR
cli-add = Add files and folders to the chat context in the running app
cli-add-paths = Files and folders inside a project that has been opened
cli-not-running = Sightline isn’t running with the data folder { $path }. Start it, and open the project.
cli-doctor = Show the agents found or missing, the PATH, the data folder and mistakes in the settings
cli-threads = List every thread, newest first: id, agent, title, project and when it last changed
cli-export = Print one thread as Markdown
cli-export-id = The thread’s id, from “sightline threads”
cli-delete = Delete threads for good, with their sub-agents and undo history
cli-delete-yes = Don’t ask first. Without a terminal it never asks
cli-delete-question = Delete { $count ->
        [one] this thread
       *[other] these { $count } threads
    } for good? [y/N]
cli-yes-answers = y yes
cli-delete-declined = Nothing was deleted.
cli-sandbox = Run a command in the sandbox that confines agents, and exit with its status
cli-sandbox-project = The project that it may change
cli-sandbox-command = The program and its arguments, after --
cli-risk = Rate a command as safe, guarded or dangerous, without running it
cli-risk-env = Rate it in dev (the default), staging, prod or an environment of the project. Any other name counts as prod
cli-risk-project = The project that it would run in
cli-risk-command = The command, as one quoted argument, or - to rate each line of the input
cli-json = Print JSON
cli-host-about = Sightline without a window
cli-stdio = Serve clients over standard input and output, one JSON frame a line
cli-model-servers = Where set-up looks for local models: an array of objects with name, provider and address
cli-types = Print the protocol’s TypeScript types
cli-write-failed = Can’t write the output: { $cause }
cli-folder-with-command = A folder can’t be given together with a command.
cli-no-display = There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set. Start Sightline from a desktop session.
cli-window-failed = Can’t open a window: { $cause }

doctor-version = Sightline { $version }
doctor-data-folder = Data folder: { $path }
doctor-settings = Settings: { $path }
doctor-no-settings = Settings: { $path } (absent, so the defaults apply)
doctor-path = PATH: { $path }
doctor-sandbox = Sandbox: works
doctor-sandbox-off = Sandbox: works, but is switched off in the settings
doctor-no-sandbox = Sandbox: none. { $reason }
doctor-agents = Agents:
doctor-found = found: { $name }, at { $path }
doctor-missing = not found: { $name }, command { $command }
doctor-installable = not found: { $name }, command { $command }. To get it: { $install }
doctor-built-in = ready: { $name }
doctor-no-model = no model: { $name }. Add one in the window, or under [models] in the settings
doctor-default-agent = Default agent: { $agent }
doctor-no-agent = No agent was found. Install one of the above, or add your own to the settings.

sandbox-refused = Sightline’s sandbox refused the connection to { $endpoint }. The user can allow it with hosts = ["{ $endpoint }"] under [sandbox] in the settings.
sandbox-refused-socket = Sightline’s sandbox refused the connection to { $path }, which is the socket of a program outside it.
sandbox-unreachable = Sightline’s sandbox couldn’t connect to { $endpoint }: { $cause }
sandbox-proxy-unsupported = your proxy’s scheme is { $scheme }, and only http and socks5 work in the sandbox
sandbox-proxy-request = This is the proxy of Sightline’s sandbox. A request must be CONNECT, or name a whole http:// address.
sandbox-hidden-note = Sightline’s sandbox hides what is here. If you need it, ask the user to allow it.
sandbox-sign-failed = Signing failed outside the sandbox: { $cause }
sandbox-sign-refused = only commits and tags are signed
