## Words that are used throughout the app

add = Add
cancel = Cancel
choice = { $what }: { $name }
no = No
yes = Yes
check-again = Check again
close = Close { $name }
copied = Copied
create = Create
dismiss = Dismiss
loading = Loading…
open = Open
retry = Retry
unexpected = Something went wrong in the window: { $cause }

## The window

welcome-title = Welcome to Sightline
welcome-text = Open a project, point at its files, and talk about them with a coding agent.
open-folder = Open folder
recent = Recent projects
project-choice = Project: { $name }
sidebar = Sidebar
resize-sidebar = Width of the sidebar
panes = Panes
files = Files
threads = Threads
chat = Chat
appearance = Appearance
theme =
    { $theme ->
        [light] Light
        [dark] Dark
       *[system] The system’s theme
    }
density =
    { $density ->
        [touch] Roomy, for touch
        [compact] Compact, for a mouse
       *[automatic] Spacing to suit the device
    }
branch = On the branch { $name }

## Actions, the palette and the menu bar of macOS

palette = Command palette
palette-search = Find an action
palette-nothing = No action has these words.
palette-tab = Go to tab
palette-this-tab = This tab
action-search-names = Search file names
action-search-contents = Search in files
action-find = Find in the open file
action-save = Save the open file
action-add-file = Add the open file to the chat context
action-refresh = Refresh the files
action-collapse = Collapse all folders
action-message = Go to the message box
action-stop = Stop the agent
action-oldest-card = Go to the oldest waiting card
action-eye =
    { $on ->
        [true] Stop sharing my view
       *[false] Share my view
    }
action-spoken-terminals =
    { $on ->
        [true] Turn off screen reader support in terminals
       *[false] Turn on screen reader support in terminals
    }
action-tools = Show this chat’s tools
action-undo-turn = Undo the latest turn…
action-next-tab = Next tab
action-previous-tab = Previous tab
action-tab-right = Move the tab right
action-tab-left = Move the tab left
action-close-tab = Close the tab
action-show = Show { $pane }
action-zoom-in = Zoom the window in
action-zoom-out = Zoom the window out
action-zoom-reset = Reset the zoom
quit = Quit Sightline
quit-busy-title =
    { $count ->
        [1] Quit while a tab is still working?
       *[other] Quit while { $count } tabs are still working?
    }
quit-busy-text = What runs there will be stopped. Conversations and drafts are kept.
quit-busy-yes = Stop and quit
quit-processes-title =
    { $count ->
        [1] Quit while a process is still running?
       *[other] Quit while { $count } processes are still running?
    }
quit-processes-text = Everything below will be stopped. Conversations and drafts are kept.
quit-unsaved-title = Quit and lose what isn’t saved?
quit-unsaved-text = The latest text in these tabs couldn’t be written to the disk. Free some space, or copy the text first.
quit-unsaved-yes = Quit anyway
menu =
    { $id ->
        [file] File
        [edit] Edit
        [view] View
        [chat] Chat
        [window] Window
        [help] Help
       *[app] Sightline
    }
menu-role =
    { $role ->
        [services] Services
        [hide] Hide Sightline
        [hide-others] Hide Others
        [show-all] Show All
        [undo] Undo
        [redo] Redo
        [cut] Cut
        [copy] Copy
        [paste] Paste
        [select-all] Select All
        [minimize] Minimize
        [maximize] Zoom
       *[fullscreen] Full Screen
    }

## Settings and Help

settings = Settings
language = Language
language-system = The system’s language
theme-label = Theme
density-label = Spacing
zoom = Zoom
settings-file = The settings file
settings-file-text = What follows is saved at once to { $file }. Your comments there are kept, and your own edits show here.
settings-edit = Edit settings.toml
settings-broken = The file has a mistake that keeps it from being read. Once that is mended, its settings show here.
settings-built-in = The built-in agent
settings-keys = Keys and checks
settings-add =
    { $section ->
        [agents] Add an agent
        [models] Add a model by hand
       *[mcp] Add an MCP server
    }
setting =
    { $key ->
        [default_agent] Default agent
        [default_model] Default model
        [editor] Editor
        [roles] Roles, one a line
        [max_entries] Most folders in the picker
        [timeout_seconds] Seconds a tool may be silent
        [max_attempts] Attempts at a tool call
        [name] Name
        [command] Command
        [args] Arguments, one a line
        [env] Variables, one NAME=value a line
        [terminal] Terminal command and arguments, one a line
        [terminal_resume] Terminal command that resumes, one part a line
        [provider] Provider
        [model] Model
        [base_url] Address, if not the usual one
        [api_key_env] Variable that holds the key
        [headers] Headers, one Name: value a line
        [client_id] Client ID
        [client_secret_env] Variable that holds the client’s secret
        [scopes] Scopes, one a line
        [callback_port] Port for the browser’s answer
       *[url] Address, in place of a command
    }
setting-editor-hint = The program and its arguments, one a line. {"{"}path{"}"} and {"{"}line{"}"} are filled in.
setting-headers-hint = Take a key from a variable, as in Authorization: Bearer ${"{"}SHOP_TOKEN{"}"}
setting-oauth = Sign-in details, which few servers need
setting-first-found = The first that is found
setting-first-listed = The first in the list
setting-locked = This can only be changed in the file, because lines can’t show its exact spacing.
setting-saved = Saved
setting-edit = Edit { $name }
setting-remove-text = It leaves settings.toml.
setting-id = ID
setting-id-hint =
    { $section ->
        [agents] A short name. That of a known agent, such as claude, changes only the fields that you fill in.
       *[other] A short name, by which other settings refer to it.
    }
setting-id-invalid = Give it an ID that isn’t in use yet.
setting-blank = Fill in at least one field.
help = Help
help-version = Sightline { $version }
help-releases = Releases
command-add = Add the “sightline” command
command-added =
    { $found ->
        [true] The “sightline” command is in { $folder }.
       *[false] The “sightline” command is in { $folder }. Add that folder to your PATH.
    }
help-command = Command line
help-command-text = With the “sightline” command, a terminal or an editor opens a folder or adds a file to the chat.
help-shortcuts = Shortcuts
diagnostics = Diagnostics
diagnostics-text = Facts for a bug report: versions, agents, models and mistakes in the settings. No keys, variables, arguments, chats or logs are in them.
diagnostics-copy = Copy diagnostics
diagnostics-show = What is copied

## The folder picker

picker-path = Path
picker-path-placeholder = Type or paste a path
picker-browse = Browse
picker-crumbs = Enclosing folders
picker-home = Home folder
picker-drives = Drives
picker-filter = Filter by name
picker-hidden = Show hidden
picker-folders = Folders
picker-empty = No folders in here
picker-no-match = No folder matches
picker-truncated = This list is incomplete. Filter by name to reach the rest.
picker-new-name = Name of the new folder
picker-system = System dialog…
new-folder = New folder

## Files

folder-empty = Empty folder
actions-for = Actions for { $name }
add-to-context = Add to chat context
added-to-context = Added { $name } to the chat context
added-to-terminal = Put the path of { $name } in the terminal
open-in-editor = Open in my editor
reveal = Reveal
copy-path = Copy path
copy-paths = Copy paths
new-file = New file
rename = Rename
rename-title = Rename { $name }
name = Name
in-folder = In { $folder }
move = Move
move-title = Move { $count ->
        [one] { $name }
       *[other] { $count } items
    } to
move-here = Move here
moved = Moved { $count ->
        [one] { $name }
       *[other] { $count } items
    } to { $folder }
download = Download
download-title = Save a copy of { $count ->
        [one] { $name }
       *[other] { $count } items
    } in
download-here = Save here
copying = Copying…
moving = Moving…
deleting = Moving to the trash…
copied-as = Copied as { $names }
delete = Delete
delete-title = Move { $count ->
        [one] { $name }
       *[other] { $count } items
    } to the trash?
delete-text = What is in the system’s trash can be restored. Unsaved edits stay in their tab.
delete-yes = Move to trash
select = Select
selection = Selection
selected = { $count } selected
select-done = End the selection
dragged = { $count ->
        [one] { $name }
       *[other] { $count } items
    }
project-actions = Actions for the project
refresh = Refresh
collapse-all = Collapse all
git-mark =
    { $mark ->
        [added] Added
        [deleted] Deleted
        [conflicted] In conflict
        [untracked] Untracked
        [ignored] Ignored
        [inside] Holds changes
       *[modified] Modified
    }
git-letter =
    { $mark ->
        [added] A
        [deleted] D
        [conflicted] !
        [untracked] U
        [inside] •
       *[modified] M
    }

## Search

search-files = Search files
search-clear = Clear the search
search-in = Search in
search-names = Names
search-contents = Contents
search-regex = Regular expression
search-results = Search results
search-stop = Stop searching
searching = Searching…
search-nothing = Nothing found. Ignored files aren’t searched.
search-stopped = Stopped, so there may be more.
search-truncated = There are more. Type more to narrow them down.
search-count =
    { $lines ->
        [one] 1 line
       *[other] { $lines } lines
    } in { $files ->
        [one] 1 file
       *[other] { $files } files
    }
search-line = Line { $line }: { $text }

## The viewer

viewer = Viewer
resize-viewer = Width of the viewer
open-files = Open files
unsaved = Unsaved edits
save = Save
find = Find
show-source = Show the source
show-rendered = Show it rendered
contents-of = Contents of { $name }
file-unshown = This file can’t be shown
file-missing = This file is no longer on disk
open-in-default-app = Open in the default app
changed-on-disk = { $name } has changed on disk, and you have unsaved edits.
deleted-on-disk = { $name } is no longer on disk, and you have unsaved edits.
undone-on-disk = An undo has changed { $name }, and your unsaved edits couldn’t follow it. Saving your version brings back what was undone.
keep-mine = Save my version
take-theirs = Discard my edits
discard-title = Discard your edits to { $name }?
discard-text = There is no other copy of this text.
close-edited-title = Save your edits to { $name }?
close-edited-discard = Don’t save
image-size = { $width } × { $height } pixels
image-broken = It isn’t a valid image of its kind.
image-actual-size = Show at actual size
pdf-page = Page { $number } of { $count }
pdf-locked = It is protected by a password.
pdf-broken = It isn’t a valid PDF: { $cause }
zoom-in = Zoom in
zoom-out = Zoom out

## The editor's own panels. In two of these messages, a bare $ stands for a number.

editor-replace-with = Replace with
editor-next = Next
editor-previous = Previous
editor-all = Select all
editor-match-case = Match case
editor-by-word = Whole words
editor-replace = Replace
editor-replace-all = Replace all
editor-close = Close the panel
editor-go-to-line = Go to line
editor-go = Go
editor-control-character = Control character
editor-current-match = Current match
editor-on-line = on line
editor-replaced-all = Replaced $ matches
editor-replaced = Replaced the match on line $

## Tabs and threads

chats = Chats
new-chat = New chat
chat-untitled = Agent Chat
more-tabs = More tabs
tab-actions = Actions for this tab
tab-left = Move left
tab-right = Move right
close-others = Close others
reopen-tab = Reopen closed tab
select-in-threads = Select in Threads
copy-thread-id = Copy thread ID
rename-thread = Rename the thread
archive = Archive
unarchive = Unarchive
delete-threads = Delete { $count ->
        [one] thread
       *[other] threads
    }…
delete-threads-checking = Checking what would stay…
delete-threads-title = Delete { $count ->
        [one] “{ $title }”
       *[other] { $count } threads
    }?
delete-threads-text = { $count ->
        [one] Its messages, attachments, sub-agents and undo history are removed for good, also from the backups, and whatever runs in it ends.
       *[other] Their messages, attachments, sub-agents and undo history are removed for good, also from the backups, and whatever runs in them ends.
    } Your project’s files stay as they are.
delete-threads-others = and { $count } more
deleting-threads = Deleting…
deleted-threads = { $count ->
        [one] The thread is deleted.
       *[other] { $count } threads are deleted.
    }
export =
    { $format ->
        [json] Export as JSON
       *[text] Export as Markdown
    }
exported = Saved as { $name }
exporting = Exporting…
importing = Importing…
undo-working = Writing the files…
close-busy-title =
    { $count ->
        [one] Stop what is running here?
       *[other] Stop what is running in { $count } tabs?
    }
close-busy-text =
    { $place ->
        [shell] A command is still running in the terminal, and will be ended.
       *[chat] The agent, or a command that it started, may still be working, and will be stopped. The conversation is kept.
    }
close-busy-yes = Stop and close
tabs-closed =
    { $count ->
        [one] The tab “{ $title }” was closed. Its thread and its draft are kept.
       *[other] { $count } tabs were closed. Their threads and drafts are kept.
    }
reopen = Reopen
project-gone = { $name } can’t be found
locate = Locate…
locate-title = Where is { $name } now?
locate-here = Use this folder
chats-split = Chats in their own window
chats-join = Chats in this window
chats-elsewhere = The chats are in their own window
chats-show = Show the chats
no-chat-title = No chat is open
no-chat-text = Start one, or pick an earlier one under Threads.
no-chat-start = Start a chat
threads-empty-title = No threads yet
threads-empty-text = Your conversations will be listed here.
search-messages = Search all messages
search-no-message = No message has these words.
group-threads = Group or import threads
group-by-project = By project
group-by-status = By status
thread-group =
    { $status ->
        [needs-you] Needs you
        [running] Running
        [unread] Unread
        [archived] Archived
       *[rest] Earlier
    }
thread-hint = { $title }, in { $project }
activity =
    { $badge ->
        [waiting] Needs your answer
        [failed] Failed
        [working] Working
        [unread] Unread
       *[ready] Ready
    }
age-now = now
age-minutes = { $count }m
age-hours = { $count }h

## Terminals

new-terminal = New terminal
new-agent-terminal = { $agent } in a terminal
continue = Continue
continue-in-terminal = Continue in terminal
continue-in-chat = Continue in chat
leave-terminal-title = Leave the terminal?
leave-terminal-text = If the agent is still working there, it will be stopped. The chat then catches up on what was said.
terminal-reading = This thread goes on in its terminal.
terminal-return = Back to the terminal
terminal-input = Terminal
terminal-too-much = Too much output to read out. Move through the lines to hear it.
terminal-actions = Actions for the terminal
terminal-asleep-title = This terminal isn’t running yet
terminal-asleep-text = Nothing starts after a restart until you turn to it.
terminal-start = Start
terminal-again = Start again
terminal-exited = Ended with status { $status }
terminal-copy = Copy
terminal-paste = Paste
terminal-to-chat = Send selection to chat
terminal-key =
    { $key ->
        [escape] Esc
        [tab] Tab
        [interrupt] Ctrl+C
        [up] ↑
       *[down] ↓
    }

## Background processes

processes = Processes
processes-earlier = { $count } more ended
processes-running-elsewhere = { $count } running in other projects
processes-failed-elsewhere = { $count } failed in other projects
processes-dismiss-ended = Dismiss ended
process-status =
    { $status ->
        [stopping] Stopping…
        [stopped] Stopped
        [finished] Finished
        [failed] Failed with status { $code }
        [ended] Ended
       *[running] Running
    }
process-age =
    { $unit ->
        [day] { $count }d
        [hour] { $count }h
        [minute] { $count }m
       *[second] { $count }s
    }
process-ended-ago =
    { $unit ->
        [day] { $count }d ago
        [hour] { $count }h ago
        [minute] { $count }m ago
       *[now] just now
    }
process-started = Started { $time }
process-by-user = by you
process-sandboxed = sandboxed
process-by-agent = by { $agent }
process-in-project = in { $name }
process-open-port = Open { $address } in the browser
process-stop = Stop { $command }
process-restart = Restart { $command }
process-dismiss = Dismiss { $command }
process-log-of = Show the log of { $command }
process-stop-this = Stop process
process-restart-this = Restart process
process-dismiss-this = Dismiss process
process-show-log = Show log
process-move = Move to background
process-ends-with-chat = It ends when its chat’s tab is closed.
process-output = Output
process-to-end = Follow the latest output
process-log-cut = Older output was dropped.
process-log-failed = The log can’t be shown
process-log-waiting = What the process prints shows here.
process-log-empty-title = No output
process-log-empty-text = The process ended without printing anything.
process-no-log-title = No log to show
process-no-log-text = The agent that started this process keeps its output to itself. If you restart it, Sightline runs it and shows its log.
process-restart-with-log = Restart with a log
process-rerun-title = Run this command again?
process-rerun-text = { $agent } ran it once. All of it runs again, not only the part that stayed in the background.
process-rerun-yes = Run again
tool-process =
    { $status ->
        [stopping] Stopping…
        [stopped] Stopped
        [finished] Finished in the background
        [failed] Failed in the background with status { $code }
        [ended] Ran in the background, and has ended
       *[running] Running in the background
    }
run = Run
run-open = Run a script or command…
run-title = Run in { $project }
run-field = Script or command
run-choices = What to run
run-typed = as typed
run-already = running
run-more = Type to find the other scripts ({ $count }).
run-empty-title = No scripts in this project
run-empty-text = Type any command, and it runs in the background. Scripts from a package.json, Makefile, justfile or Cargo.toml would show here.

## The composer

message = Message
message-placeholder = Ask or describe a task. @ adds a file
message-placeholder-busy = Write the next message. It waits its turn
send = Send
send-blank = Write a message first
send-later = Send when the agent has finished
stop = Stop
context = Context
chip-pin = Pin { $path }
chip-pin-hint = Keep for the following messages
chip-remove = Remove { $path }
chips-more = { $count } more
chip-missing = missing
chip-missing-hint = { $path } has been renamed, moved or deleted. The agent still gets this path.
agent = Agent
agent-none = No agent
agent-missing = The command { $command } wasn’t found
agent-in-new-chat = Starts a new chat
mode = Mode
choice-kind =
    { $kind ->
        [model] Model
        [effort] Effort
       *[other] { $name }
    }
choice-more = More choices for the agent
continue-with = Continue with { $agent }
continue-with-hint = From a summary that you can edit
continue-with-other = Continue with another agent
usage = Context used
usage-fill = { $used } of { $size } tokens of the context are used
usage-cost = The cost, as the agent reports it
connection-label = Connection
connection =
    { $type ->
        [connecting] Connecting…
        [idle] Idle
        [streaming] Streaming
        [awaiting] Awaiting confirmation
        [error] Error
        [reconnecting] Reconnecting ({ $attempt }/{ $of })
        [disconnected] Disconnected
       *[asleep] Not running
    }
attach = Attach files
attachment-hint = { $name }, { $kilobytes } kB. Its contents go with the message.
complete-paths = Files and folders
complete-commands = The agent’s commands

## The queue

queue = Queued messages
queue-waiting = { $count } queued
queue-paused = { $count } queued, paused
queue-editing = { $count } queued, waiting for your edit
queue-resume = Resume
queue-resume-all = Resume the queue
queue-actions = Actions for this message
queue-send-now = Send now
queue-preview = Show or hide what goes with it
queue-edit = Edit
queue-text = Queued text
queue-up = Move up
queue-down = Move down
queue-remove = Remove

## Sharing the view with the agent (the eye button)

share-view = Share view
view-preview = Shared with the next message
view-recipient = to { $agent }
view-switch = Share what is on my screen
view-on-hint = Your view is shared. Press the eye to stop.
view-off-hint = Your view isn’t shared. Press the eye to share it.
view-unchanged = Already shared, so not sent again:
view-withheld = Withheld, because it may hold secrets: { $name }
view-nothing = No hidden text.
view-alone = A slash command goes alone. Chips, attachments and the view wait for the next message.
view-alone-escape = If it isn’t one, put a space before it.
view-chip = View
view-chip-unchanged = Same view

## The transcript

conversation = Conversation
chat-empty-title = Ask about { $project }
chat-empty-mouse = To point the agent at a file or a folder, right-click it and choose Add to chat context.
chat-empty-touch = To point the agent at a file or a folder, tap its ⋯ button and choose Add to chat context.
chat-unreadable = This chat can’t be opened
to-end = Go to the latest message
you = You
copy-reply = Copy the reply
attached = Attached
hidden-block = What was sent with this message
thinking = Thinking
thought = Thought
progress-starting = Starting { $agent }…
progress-working = Working…
progress-copying = Copying the project’s files for Undo, before anything changes…
progress-stopping = Stopping…
progress-silent =
    Nothing heard for { $minutes ->
        [0] { $seconds } s
       *[other] { $minutes } min { $seconds } s
    }
plan = Plan
plan-progress = { $done } of { $count } done
plan-status =
    { $status ->
        [completed] Done
        [in_progress] In progress
       *[pending] To do
    }
plan-approval = Plan approval
plan-approval-title = { $agent } has a plan
question = Question
question-title = { $agent } asks
question-answer = Answer
question-skip = Skip
question-state =
    { $state ->
        [answered] Answered
        [skipped] Skipped
       *[cancelled] Not answered
    }
unknown-update = An update that Sightline doesn’t know: { $kind }
tool-count =
    { $count } { $kind ->
        [read]
            { $count ->
                [one] read
               *[other] reads
            }
        [edit]
            { $count ->
                [one] edit
               *[other] edits
            }
        [search]
            { $count ->
                [one] search
               *[other] searches
            }
        [execute]
            { $count ->
                [one] command
               *[other] commands
            }
       *[other]
            { $count ->
                [one] tool call
               *[other] tool calls
            }
    }
tool-untitled = Tool call
tool-output-cut = (Only the end of the output is kept.)
tool-shortened = This call is too large to keep whole. Parts of it are left out here.
tool-lines-left-out =
    { $count ->
        [one] 1 more line is left out.
       *[other] { $count } more lines are left out.
    }
tool-verb =
    { $kind ->
        [read] Read
        [edit]
            { $state ->
                [done] Edited
               *[other] Edit
            }
       *[execute]
            { $state ->
                [done] Ran
               *[other] Run
            }
    }
tool-state =
    { $state ->
        [done] Done
        [failed] Failed
        [denied] Cancelled by you
        [refused] Refused: a role is missing
        [cancelled] Not finished
       *[running] Running
    }
tool-retrying = Retrying ({ $attempt }/{ $of })
tool-timed-out =
    { $state ->
        [cancelled] Cancelled after it timed out ({ $seconds } s)
       *[other] Timed out ({ $seconds } s)
    }
timed-out = Timed-out call
timed-out-text = It was silent, so it was ended. Part of it may have been done.
approval = Approval
approval-once = Allow lets { $agent } do this once, and lifts no sandbox.
approval-tall = This request is long. Read it from its start.
approval-lifts = Allow may run this outside the sandbox of { $agent }.
approval-inside = Allow lets { $agent } do this once, inside the sandbox.
approval-outside = Allow runs this outside the sandbox, where it can use all your files, keys and network.
approval-way-out = Outside the sandbox
approval-only-always = The agent offers no one-time yes, and Sightline never answers “always”.
forced-own-rule = Your rule “{ $rule }” in { $file } says to ask about this.
forced-planning = This changes something, and { $agent } is only meant to plan.
forced-mask = This writes “[masked value]” into a file, perhaps over the secret that it stands for.
forced-script = This may change { $file }, which a hook or a server runs without asking.
allow = Allow
allow-in = Allow ({ $seconds })
deny = Deny
close-card = Close
always = Always allow…
always-pattern = What to allow from now on
always-text = A last * stands for any further words. It holds for every agent, and never for a dangerous request.
always-chat = For this chat
always-project = For this project
always-half-hour = For this chat, 30 minutes
instead = Do this instead…
instead-placeholder = What should it do instead?
instead-send = Deny and send
role-missing =
    This needs the { $count ->
        [one] role
       *[other] roles
    } { $roles }, which you don’t have, so { $agent } was refused.
role-alternatives = Alternatives
role-local = Roles come from your own settings, and are no authentication.
level =
    { $level ->
        [safe] Safe
        [dangerous] Dangerous
       *[guarded] Guarded
    }
access =
    { $access ->
        [read] Reads
       *[write] Writes
    }
outcome =
    { $by ->
        [safe] Passed as safe
        [mode] Passed by { $detail }
        [sandbox] Passed inside the sandbox
        [grant] Always allowed: { $detail }
        [allowed] Allowed by you
        [granted] Allowed by you from now on: { $detail }
        [denied] Denied by you
        [refused] Refused: needs { $detail }
       *[none] Not answered
    }
badge-production =
    { $id ->
        [prod] PRODUCTION
       *[other] PRODUCTION { $id }
    }
failure = Failure
failure-returned = Your message is back in the box below.
failure-reworded = Send takes what is in the box now. Retry sends your message as it was:
failure-requeued = Your message is back at the head of the queue.
failure-resend = Retry sends your last message again.
failure-continue = The agent can go on from here.
failure-ran = Its tools have run, so your message isn’t sent again. The agent can go on from here.
subagent = Sub-agent
subagent-state =
    { $state ->
        [running] working
        [failed] failed
       *[stopped] stopped
    }
subagent-note = A sub-agent takes its messages from the agent that started it.
subagent-parent = Open its thread
notice-from-terminal = In the terminal:
notice-terminal-untold = What was said in the terminal isn’t shown here, because { $agent } couldn’t tell it again.
notice-stopped = Stopped by you.
notice-unprompted = { $agent } went on by itself.
notice-subagent-stopped = It was stopped before it had finished.
notice-no-reply = { $agent } ended its turn without a reply.
notice-token-limit = The reply reached the model’s length limit.
notice-step-limit = { $agent } reached its limit of steps for one turn.
notice-declined = { $agent } declined to go on.
notice-forgotten = { $agent } couldn’t restore this conversation, so it knows nothing of the earlier messages.
notice-may-not-ask = { $agent } has no mode that is known to ask first, so it may edit files and run commands without asking.
notice-compacted = { $agent } replaced the earlier messages with a summary, to make room.
notice-content-not-shown = { $agent } sent an image or other content that Sightline doesn’t show.

## Markdown

copy-code = Copy code
markdown-image = Image: { $description }
markdown-no-heading = This file has no heading “{ $name }”.
markdown-checked = Done
markdown-unchecked = Not done
link-title = Open this link?
link-open = Open in browser

## Getting an agent

get-agent-any = Add a model or install an agent to start chatting
get-agent-model = The built-in agent needs a model
get-agent-this = { $agent } wasn’t found
get-agent-text = Sightline installs an agent into its own data folder, with Node.js if need be. Your draft is kept meanwhile.
get-agent-path = Folders searched
get-agent-found = Found { $agent }
get-agent-still-missing = Still not found
agents = Agents
agent-needs-model = Nothing to install. It needs an API key or a local model.
models = Models
models-page = Models and MCP servers
models-none = The built-in agent has no model yet.
model-add = Add a model
model-added = Added { $model } to the built-in agent
model-look = Look for local models
model-local =
    { $count ->
        [0] { $server } is running, and has no model yet.
       *[other] { $server } is running. Choose a model to add it:
    }
model-local-none = No Ollama, LM Studio or llama.cpp answers on its usual port. Start one and look again, or give its address below.
model-provider = Provider
provider =
    { $id ->
        [anthropic] Anthropic
        [openai] OpenAI
        [gemini] Google Gemini
        [ollama] Ollama
       *[other] OpenAI-compatible
    }
model-address = Address
model-address-example = http://127.0.0.1:1234/v1
model-key = API key
model-key-note =
    { $needed ->
        [true] It is kept in the system’s keychain.
       *[other] Only if the server asks for one. It is kept in the system’s keychain.
    }
model-key-noticed = Leave it empty to use the key in { $variable }.
model-key-for = API key for { $model }
model-key-enter = Enter a key
model-key-from = It comes from { $variable }
model-name = Model
model-list = List models
model-offered = Models on offer
model-offered-none = It offers no models.
model-asking = Asking…
model-checking = Checking…
model-ready = No problem found
model-remove = Remove
model-remove-title = Remove { $model }?
model-remove-text = It leaves settings.toml, and its key leaves the keychain unless another model uses it.
servers = MCP servers
server-starting = Checking…
servers-text =
    { $count ->
        [0] There are none. Add them under [mcp] in { $file }.
       *[other] They come from [mcp] in { $file }, and every agent gets them.
    }
server-sign-in =
    { $state ->
        [waiting] Finish signing in in your browser.
        [signed-in] Signed in
        [signed-in-for-this-run] Signed in until Sightline quits, because no keychain could keep it
        [needs-scope] Needs more access. Sign in again to give it.
       *[needed] Not signed in
    }
server-ready =
    { $count ->
        [one] Works, with one tool
       *[other] Works, with { $count } tools
    }
server-failed = Didn’t start: { $error }
tools = Tools
tools-all = This chat isn’t about a type of object that the project lists under [affinity], so no tool is left out for that.
tools-narrowed = This chat is about an object of type “{ $type }”. The model is offered only what .sightline/project.toml lists for that.
tools-unknown = The entry names tools that don’t exist here: { $names }
tools-outside = This applies to the servers in settings.toml and to Sightline’s own tools. { $agent } also has tools of its own, which nothing here narrows.
tool-about =
    { $name ->
        [read_file] Reads a file or looks at an image
        [list_folder] Lists a folder
        [find_files] Finds files by name
        [search_files] Searches the text of files
        [edit_file] Replaces text in a file
        [write_file] Creates or replaces a file
        [run_command] Runs a command
        [plan] Shows a checklist
        [subagent] Hands a task to a sub-agent
        [show_capabilities] Tells the model which tools are active
        [start_process] Starts a background process, such as a dev server
        [read_process] Reads a background process’s latest output
        [list_processes] Lists the project’s background processes
        [stop_process] Stops a background process
        [run_outside_sandbox] Runs one command outside the sandbox
       *[other] One of Sightline’s own tools
    }
tool-offered =
    { $reason ->
        [always] Active: always offered
        [listed] Active: listed for “{ $type }”
        [not-listed] Not active: not listed for “{ $type }”
        [not-read-only] Not active: the chat is in read-only mode
       *[with-all] Active: nothing narrows the tools
    }
agents-manage = Manage agents
agents-text = Each outside agent uses its own login, instructions, skills and MCP servers, as it does in a terminal.
agent-found = Found
agent-ready = Ready
agent-signed-in = Signed in: { $account }
agent-signed-out = Not signed in
agent-needs-adapter = Your { $cli } was found. It needs an adapter to work here.
agent-key = { $key } is set in your environment, so { $agent } bills that key and not a subscription.
agent-install = Install
agent-install-adapter = Install the adapter
agent-install-own = Install a copy that Sightline updates
agent-update = Update
agent-up-to-date = { $agent } is up to date
agent-roll-back = Switch to { $version }
agent-remove = Remove this copy
agent-remove-hint = One on your PATH is then used again
agent-work =
    { $work ->
        [node] Downloading Node.js… { $count }%
        [packages]
            { $count ->
                [0] Installing…
                [one] Installing… 1 package fetched
               *[other] Installing… { $count } packages fetched
            }
        [signing-in] Signing in. Finish in your browser if one opens.
       *[checking] Checking…
    }
agent-add = Add your own agent
agent-add-text = Any program that speaks ACP. It is added to { $file }.
agent-command = Command
agent-arguments = Arguments, one a line
sign-in = Sign in
sign-out = Sign out
sign-in-by = Sign in: { $method }
sign-in-key = API key
sign-in-key-text = { $agent } keeps the key, in the place of its present login. Sightline doesn’t. Leave it empty to use the key in your environment.
import-open = Import its conversations
import-from = Import from { $agent }
import-title = Import a conversation from { $agent }
import-text =
    { $count ->
        [0] It has none in { $project } that isn’t here already.
       *[other] These were begun in { $project }, outside Sightline.
    }

## Trust

trust = Trust
trust-title = Trust what { $project } sets up for agents?
trust-text = Agents act on these files as they start, and can run the commands in them without asking.
trust-once = You are asked again only about what is new or changed.
trust-yes = Trust and start
trust-findings = What the project sets up
trust-cut = Only the start is shown. Open the file to read the rest.
trust-kind =
    { $kind ->
        [hook] Hooks
        [server] An MCP server
        [program] A program
        [script] A script that runs
        [allow] Allow rules
        [unreadable] A file that can’t be checked,
       *[setting] A setting
    } for { $agent }

## An agent's log

show-log = Show the agent’s log
log = Log
log-title = Log: { $title }
log-only-stderr = Show only what it printed
log-copy = Copy the log
log-empty-title = Nothing yet
log-empty-text = The agent’s stderr and its messages show here while this tab is open. None of it is stored.
log-source =
    { $source ->
        [sent] To the agent
        [received] From the agent
       *[stderr] Printed by the agent
    }

## Guardrails

guardrails = Guardrails
guard-mode =
    { $mode ->
        [ask-first] Ask first
        [only-dangerous] Only dangerous asks
       *[edit-freely] Edit freely
    }
guard-mode-hint =
    { $mode ->
        [ask-first] Only safe requests pass
        [only-dangerous] All passes but what is dangerous, reaches other people or isn’t understood
       *[edit-freely] Edits inside the project pass too
    }
guard-mode-sandboxed = Edits inside the project pass too, and so do commands that stay in the sandbox and aren’t dangerous
guard-mode-production = Not in production
guard-limits = What guardrails can’t do
guard-limits-text =
    They guard against mistakes. The sandbox limits what an allowed command can reach; outside it, that command can do whatever you can.

    Only what an agent asks about passes through them. Without the sandbox, the commands that Codex runs unasked can read any file, secrets included. Terminal tabs don’t pass through them at all.

    Roles are your own local settings, and no authentication.
production = PRODUCTION
tab-production = In production
environment = Environment
environment-none = No environment
environment-note = The environment tells the agent and the guardrails where you are working. It switches no credentials.
steps = Steps
step =
    { $step ->
        [tools] Tools
        [confirmation] Confirmation
       *[result] Result
    }
step-state =
    { $state ->
        [active] active
        [done] done
        [blocked] blocked
       *[idle] idle
    }
context-none = No context
context-title = What this chat is about
context-text = It goes to the agent with each message, whether or not the eye is on.
context-part =
    { $part ->
        [objectType] Type
        [objectId] ID
        [objectName] Name
       *[route] Route
    }
context-example =
    { $part ->
        [objectType] dashboard, dataset, migration or another
        [route] /dashboards/42
       *[other] {""}
    }
context-linked = Its link named the environment { $id }. Until the context is cleared, requests are rated at least as strictly as there.
context-clear = Clear
link-left-out = These parts of the link were malformed or unknown, and were left out: { $parts }
link-folder-title = Open this folder?
link-folder-text = A link asks for a chat in a folder that you haven’t opened before. Any web page can make such a link.
rules-broken =
    { $error }
    Until it is mended, the rules from before the mistake still apply, and every request gets a card.
rules-open = Open the file
loosen-notice =
    The project’s rules loosen the guardrails in { $count ->
        [one] one way, which doesn’t
       *[other] { $count } ways, which don’t
    } apply until you accept.
loosen-review = Review
loosen-title = Accept these changes to the rules?
loosen-text = .sightline/project.toml comes with the project, and an agent can write it. What it tightens applies already.
loosen-accept = Accept
bypass-mode = In its mode “{ $mode }”, { $agent } may act without asking, out of the guardrails’ sight.
bypass-files = Settings in { $files } may let { $agent } act without asking, out of the guardrails’ sight.

## The sandbox

sandbox = Sandbox
sandbox-open = Sandbox…
sandbox-status =
    { $status ->
        [on] Sandboxed
        [off] Not sandboxed
       *[unknown] Not started yet
    }
sandbox-on-text = The agent and its commands can change only this project and what is allowed below. Known keys and logins are hidden from them, and a new host needs your yes.
sandbox-unknown-text = Whether the sandbox works here shows when the agent starts.
sandbox-missing = This chat isn’t sandboxed, so commands get cards. { $reason }
sandbox-switch = Use the sandbox in { $project }
sandbox-required = The project’s file .sightline/project.toml asks for the sandbox.
sandbox-outdated =
    { $place ->
        [terminal] Your change applies when the agent next starts.
       *[chat] Your change applies from your next message, which restarts the agent.
    }
sandbox-blocked = Blocked
sandbox-blocked-count = { $count } blocked
sandbox-has-blocked =
    { $kind ->
        [write] The sandbox blocked a change to { $target }.
       *[read] The sandbox kept { $target } from the agent.
    }
sandbox-has-blocked-more = It has blocked { $count } more.
sandbox-offer = Allow…
sandbox-opens = Allowing it opens { $offer }.
sandbox-no-offer = Only a command that you allow outside the sandbox can do this.
sandbox-for-chat = Allow in this chat
sandbox-for-project = Allow in this project
sandbox-forget = Dismiss { $target }
sandbox-allowed = Allowed
sandbox-allowed-text = The project, a private temporary folder, package downloads and the agent’s own service are always allowed.
sandbox-needs = What { $agent } needs for itself
sandbox-source =
    { $source ->
        [settings] From your settings
        [project-file] From .sightline/project.toml
        [project] For this project
       *[chat] For this chat
    }
grant-kind =
    { $kind ->
        [host] Connect to
        [read] Read
        [write] Change
       *[outside] Run outside the sandbox
    }
network = Network
network-text = A program in the sandbox wants to connect to this host.
network-note = Once you allow it, any command in the sandbox can send data there, or change what is there, without asking.
network-command = The agent in this terminal wants to run this command.
network-once = Allow once
network-chat = Always in this chat
network-project = Always in this project

## Approvals in the sidebar

approvals = Approvals
approvals-waiting = Waiting for you
approvals-empty-title = Nothing is waiting
approvals-empty-text = Cards and questions from all chats show here.
grants = Always allowed
grant-project = In the project { $project }
grant-chat = In the chat “{ $title }”
grant-until = In the chat “{ $title }”, until { $time }
grant-revoke = Revoke { $pattern }
history = History
history-all = Also what passed by itself
history-more = Show earlier ones

## Changes

changes = Changes
changes-actions = Actions for the changes
changes-unlisted = Can’t list the changes
changes-empty-title = No changes
changes-empty-text =
    { $breadth ->
        [uncommitted] Everything is committed.
       *[other] When a turn in this chat changes files, they show here.
    }
changed-files = Changed files
breadths = Which changes
breadth =
    { $breadth ->
        [turn] Turn
        [thread] Thread
       *[uncommitted] Uncommitted
    }
files-changed =
    { $count ->
        [one] 1 file changed
       *[other] { $count } files changed
    }
files-chosen = { $count } of { $of } chosen
line-counts = { $added } added, { $removed } removed
change-from = from { $path }
change-kind =
    { $kind ->
        [added] Added
        [deleted] Deleted
        [renamed] Renamed
        [mode] Permissions changed
       *[modified] Modified
    }
change-letter =
    { $kind ->
        [added] A
        [deleted] D
        [renamed] R
        [mode] P
       *[modified] M
    }
and-more = and { $count } more
only-the-end = This text is very long, so only its end shows until it is finished.
show-more = Show more ({ $count } left)
uncovered =
    { $count ->
        [one] 1 change that undo doesn’t cover
       *[other] { $count } changes that undo doesn’t cover
    }
uncovered-path =
    { $path }: { $why ->
        [ignored] ignored
        [too-large] larger than 16 MiB
        [unreadable] can’t be read
        [outside] outside the project
        [built] made by a build or an install
        [no-room] too much to copy
        [database] a database server’s data
        [expired] a secret file, whose copies have expired
       *[internal] a repository’s or Sightline’s own data
    }
review = Review
turn-changes = Changes of this turn
turn-number = Turn { $number }
turn-earlier =
    Turn { $number }: { $count ->
        [one] 1 file
       *[other] { $count } files
    }
turn-gone = No longer kept
turn-no-undo = This turn has no undo. { $cause }

## A diff

diff-of = Diff of { $path }
diff-actions = Actions for the diff
diff-unshown = Can’t show this diff
diff-whole = Show the whole file
diff-only-changes = Show only the changes
diff-open-file = Open the file
diff-keys = Keys in a diff
diff-keys-text =
    ↑ and ↓: from line to line
    N and P: the next and the previous hunk
    Shift+N and Shift+P: the next and the previous file
    Enter: comment on the line
    Delete: revert the hunk
    S: side by side, where ← and → choose the side
    Esc: close
diff-line =
    { $side ->
        [added] Added:
       *[removed] Removed:
    }
diff-cut = line cut here
diff-ending =
    { $ending ->
        [crlf] CRLF
        [lf] LF
       *[none] no line end
    }
diff-renamed = Renamed from { $path }.
diff-added =
    { $kind ->
        [link] A new link.
        [folder] A new folder.
       *[file] A new file.
    }
diff-deleted =
    { $kind ->
        [link] The link is deleted.
        [folder] The folder is deleted.
       *[file] The file is deleted.
    }
diff-became =
    { $before ->
        [link] A link
        [folder] A folder
       *[file] A file
    } has become { $kind ->
        [link] a link.
        [folder] a folder.
       *[file] a file.
    }
diff-link = The link leads somewhere else.
diff-mode = Its permissions go from { $before } to { $after }.
diff-mark = Its byte order mark goes from { $before } to { $after }.
diff-binary = A binary file. Size in bytes: { $before } before, { $after } after.
diff-secret = It may hold secrets, so its lines aren’t shown.
diff-outgrown = It has grown too large to be copied.
diff-no-lines = No line differs.
side-by-side = Side by side
hunk = Hunk { $number } of { $of }, line { $line }
hunk-next = Next hunk
hunk-previous = Previous hunk
hunk-revert = Revert hunk { $number }
file-next = Next file
file-previous = Previous file
file-revert = Revert the file
revert = Revert
reverted-file = Reverted { $name }
reverted-hunk = Reverted a hunk of { $name }
unrevert = Take back…
unrevert-last = Take back the last revert…
comment = Comment
comment-add = Comment on this line
comment-save = Add to message
comment-unfinished = not added yet
comment-remove = Remove the comment on { $place }
comments = Comments

## Undo

undo-turn = Undo turn
undo-thread = Undo every turn…
undone = Undone
undone-partly = Partly undone
change-in-doubt = Perhaps not the agent’s
redo = Redo
undo-title =
    { $why ->
        [redo] Bring the turn’s changes back?
        [unrevert] Take back the revert?
        [resend] Undo what came of this message first?
       *[undo] { $count ->
            [one] Undo this turn?
           *[other] Undo { $count } turns?
        }
    }
undo-text =
    { $why ->
        [resend] These files were changed after the message that you edited. Undoing keeps your own changes. The agent remembers the conversation either way.
       *[other] Everything done since is kept, and you can take this back too. The agent is told with your next message.
    }
undo-yes =
    { $why ->
        [redo] Redo
        [unrevert] Take back
        [resend] Undo and send
       *[undo] Undo
    }
undo-done =
    { $why ->
        [redo] Brought back
        [unrevert] Brought back
       *[other] Undid
    } the changes to { $count ->
        [one] 1 file
       *[other] { $count } files
    }
undo-changed-nothing = No file was changed
undo-files = Files to change
undo-nothing = These changes cancel out, so there is nothing to do.
undo-show = What changes in { $path }
undo-settled = nothing to do
undo-does =
    { $kind ->
        [added] restore
        [deleted] delete
        [renamed] move back
        [mode] reset permissions
       *[modified] change back
    }
undo-moves = It goes back to { $path }.
undo-origin =
    { $origin ->
        [older] It is older than this turn, so it may have been moved here, and this may be its only copy.
        [repository] Its repository was moved, and an undo would leave the .git folder behind. Move the folder back instead.
        [contested] Another chat was working on it at the same time, so this may be its work.
        [unwatched] Not reported by the agent, and it may have changed while Sightline was closed.
        [checkout] Git wrote it, as in a pull, a checkout or a stash.
        [tangled] It changed in another way than the agent reported: a formatter or another editor wrote to it too.
        [attended] It changed while a command of the agent’s ran, but you had a card to answer or were using a terminal, so it may be your own work.
        [between] It changed between turns, so a background command did this, or you did.
        [unexplained] The agent didn’t report it and was running no command, so this may be your own work.
       *[unreported] Not reported by the agent, but it changed while one of its commands ran.
    }
undo-shared = Something else changed it during the turn too. That is kept.
undo-clash =
    { $clash ->
        [lines] Conflict: some of the same lines have changed since. It stays as it is unless you tick it.
        [deleted] Conflict: it has been deleted or moved since. Tick it to have the earlier version anyway.
        [only-copy] It has text that was taken out of another file and isn’t going back there, so this may be the only copy.
        [taken] Conflict: something else is there now. Ticking it replaces that.
        [database] A database goes back whole, with its journal. Ticking it also discards whatever was stored in it since.
       *[changed] Conflict: it has changed since. Ticking it discards those changes too.
    }
undo-ways = Where they overlap in { $path }
undo-unsaved = You have unsaved edits in { $names }. They are kept, and get the same change. If they overlap it, the editor asks before it saves them.
undo-way =
    { $way ->
        [restore] Put the earlier lines back there too
       *[keep-later] Keep the lines that are there now, and undo the rest
    }
overlap-now = Now, at line { $line }
overlap-restored = Earlier
overlap-nothing = (nothing)
resend = Send again
resend-edit = Edit and send again
resend-text = Edited message
resend-only = Send without undoing

## Commits and worktrees

hooks = Git hooks
hooks-title = Trust these git hooks?
hooks-text = Git is about to run these as you, outside any sandbox. They came with the project, or an agent may have written them.
hooks-compiled = This is a compiled program, so its contents can’t be shown.
hooks-trust = Trust and continue
git-output = Output
git-running = Running…
commit = Commit
commit-open = Commit…
commit-title-on = Commit to { $branch }
commit-message = Commit message
commit-concludes = This commit concludes a merge, a cherry-pick or a revert, so it takes every file that git tracks.
commit-doubt =
    { $doubt ->
        [secret] Files like this hold secrets. You may want it in .gitignore.
        [unresolved] Its conflict isn’t resolved, so it can’t be committed yet.
        [markers] It has conflict markers.
        [unmerged] It was in conflict. Tick it to commit it as it is on disk.
       *[forgotten] It would leave the repository, and stay on disk.
    }
commit-done =
    { $count ->
        [one] 1 file is committed.
       *[other] { $count } files are committed.
    }
worktrees = Worktrees
worktree-of = Worktree of { $main }
worktree-named = Worktree { $branch }
worktree-go = Go to { $name }
worktree-new = New chat in a worktree…
worktree-new-title = Start in a worktree
worktree-new-text = The chat gets its own checkout and branch, so its work can’t collide with anything else. Uncommitted changes stay behind.
worktree-impossible = A worktree needs git, and a repository with at least one commit.
worktree-base = Start from
worktree-branch = New branch
worktree-setup = Set-up command
worktree-setup-example = Optional, such as npm install
worktree-setup-text = It runs in the new worktree, after the files that .worktreeinclude lists have been copied there.
worktree-create-and-run = Create and run
worktree-offer = “{ $title }” is working in this folder. In a worktree of its own, this chat won’t get in its way.
worktree-offer-yes = Use a worktree…
worktree-left-behind = These changes aren’t committed, and stay behind:
worktree-remove = Remove worktree…
worktree-remove-title = Remove the worktree { $branch }?
worktree-remove-text = This deletes { $folder } for good. Its chats stay, under { $main }, without their undo.
worktree-remove-running = The agents and terminals that run in it are ended.
worktree-remove-processes = These processes are stopped:
worktree-remove-yes = Remove
worktree-remove-anyway = Remove and lose these
losses-none = All of its work is merged or pushed. Its branch is deleted too.
losses-uncommitted = These uncommitted changes would be lost:
losses-unsaved = Unsaved edits to these files would be lost:
losses-stranded = These commits are on no branch, and would be lost:
losses-ignored = These ignored files would be deleted:
losses-unmerged = These commits aren’t merged or pushed, so the branch { $branch } is kept:
merge = Merge
merge-open = Merge back…
merge-title = Merge { $branch } into { $into }
merge-text = The merge is tried in memory first. If it conflicts, the main checkout isn’t touched.
merge-done = { $branch } is merged into { $into }.
merge-conflicts =
    Nothing was merged, and the main checkout is as it was. { $count ->
        [one] This file conflicts
       *[other] These files conflict
    } with { $into }:
merge-markers =
    Nothing was merged, and the main checkout is as it was. { $count ->
        [one] This file was
       *[other] These files were
    } committed with conflict markers:
merge-markers-request =
    These files were committed to { $branch } with conflict markers in them:
    { $files }

    Resolve the conflicts here in this worktree so that both sides’ changes work, and commit. Leave the main checkout alone.
merge-hand-over = Hand to the agent
merge-request =
    Merging { $branch } into { $into } conflicts in:
    { $files }

    Merge { $into } into { $branch } here in this worktree, resolve the conflicts so that both sides’ changes work, and commit. Leave the main checkout alone.
push = Push
push-open = Push…
push-and-request = Push and open a pull request
publish-title = Push { $branch }
publish-text = Its commits go to { $remote }. With GitHub’s gh installed, a pull request can be opened too.
publish-done = { $branch } is pushed to { $remote }.
