# Model-translated from en-US. The glossary is in docs/languages.md.

error-directory-unreadable = 无法读取文件夹 { $path }：{ $cause }
error-folder-remote =
    { $place ->
        [wsl] { $path } 位于 WSL 中，从外部启动的智能体无法在那里工作。请在 WSL 内运行 Linux 版 Sightline，或把项目克隆到本地磁盘。
        [share] { $path } 位于网络上，Windows 无法在那里启动智能体的命令。请把项目克隆或复制到本地磁盘。
       *[unmounted] { $path } 是网络地址。请先挂载，再打开挂载到的文件夹。
    }
error-directory-exists = { $path } 已存在。
error-directory-create-failed = 无法创建 { $path }：{ $cause }
error-outside-project = { $path } 指向项目之外。请将该文件夹作为单独的项目打开。
error-path-not-text = { $path } 的名称不是有效的 Unicode，无法传给智能体。请先重命名。
error-name-invalid = 不能使用“{ $name }”：名称不能为空，不能是“.”或“..”，也不能包含斜杠。
error-entry-exists = { $path } 已存在，因此未做任何更改。
error-into-itself = 不能把 { $path } 放到它自身里面。
error-file-failed =
    无法{ $action ->
        [create] 创建
        [move] 移动
        [copy] 复制
        [delete] 删除
        [save] 保存
        [open] 打开
       *[read] 读取
    } { $path }：{ $cause }
error-file-not-text = { $path } 不是有效的 { $encoding }，因此在这里是只读的。它的字节保持不变。
error-file-read-only = { $path } 被标记为只读。
error-file-changed = { $path } 在磁盘上已被更改，因此未保存。
error-file-too-large = { $path } 超过了 Sightline 能打开的 { $mebibytes } MiB 上限。
error-file-binary = { $path } 是二进制文件。
error-file-is-program = { $path } 是一个程序，打开就会运行它。请用“在文件夹中显示”找到它。
error-too-many-entries = { $path } 包含超过 { $limit } 项。请用文件管理器复制。
error-cancelled = 已取消。
error-watch-failed = 实时更新已关闭，请用“刷新”查看外部更改：{ $cause }
error-pattern-invalid = 无法搜索该内容：{ $cause }
error-no-editor = 未找到编辑器。请在 { $file } 中指定，例如：editor = ["code", "--goto", "{"{"}path{"}"}:{"{"}line{"}"}"]
error-editor-not-found =
    未找到你的编辑器命令 { $command }。
    已搜索的 PATH：{ $path }

error-no-agent =
    未找到任何智能体。请为内置智能体配置模型、安装一个智能体，或在 settings.toml 中添加你自己的。
    已查找的命令：{ $commands }
    已搜索的 PATH：{ $path }
error-agent-unknown = 此聊天使用智能体“{ $agent }”，但 { $file } 中没有定义它。请在那里添加；如果文件有错误，请修正。
error-agent-not-found =
    { $agent } 无法启动：命令 { $command } 未找到或不可执行。
    已搜索的 PATH：{ $path }
error-agent-launch-failed = { $agent } 无法启动：{ $cause }
error-agent-start-timed-out = { $agent } 在 { $seconds } 秒内没有响应，已被结束。请确认它的命令以 ACP 模式启动。
error-agent-exited = { $agent } 在完成之前退出了，退出码 { $status }。
error-agent-crashed =
    { $agent } 已退出，退出码 { $status }。它打印了：
    { $stderr }
error-agent-disconnected = 与 { $agent } 的连接已中断：{ $cause }
error-agent-line-too-long = { $agent } 发送了超过 { $mebibytes } MiB 的消息，已被结束。
error-agent-signed-out =
    { $agent } 未登录，或登录已过期。请登录后重试。
    它的说明：{ $cause }
error-agent-offline =
    { $agent } 无法连接到它的模型。请检查网络后重试。
    它的说明：{ $cause }
error-agent-limited =
    { $agent } 已达到用量上限，且未说明何时解除。
    它的说明：{ $cause }
error-agent-limited-until =
    { $agent } 已达到用量上限，重置时间：{ $reset }。
    它的说明：{ $cause }
error-agent-remark = { $agent }：{ $text }
error-agent-refused = { $agent } 报告了错误：{ $cause }
error-agent-restore-failed =
    { $agent } 无法恢复此对话：{ $cause }
    “重试”会再试一次；若仍失败，则在它不记得之前消息的情况下继续。
error-agent-mode-failed = 无法将 { $agent } 切换到“{ $mode }”模式，因此已将其结束：{ $cause }
error-agent-need-not-ask = 在生产环境中，{ $agent } 必须先询问再行动，而 { $files } 中的设置允许它不经询问就行动。请删除这些设置，或选择其他环境。
error-mode-need-not-ask = 在生产环境中，智能体必须先询问再行动，而无法确定“{ $mode }”模式会这样做。请选择其他模式、智能体或环境。
error-terminal-need-not-ask = 在生产环境中，智能体必须先询问再行动，而 Sightline 无法让 { $agent } 的终端界面做到这一点。请在聊天中继续，或选择其他环境。
error-agent-silent = { $agent } 已有 { $minutes } 分钟没有发送任何内容，已被结束。
error-agent-ignored-stop = { $agent } 未响应“停止”，已被结束。
error-agent-cannot-list = { $agent } 无法列出或复述它的对话。
error-choice-gone = { $agent } 不再提供“{ $value }”，因此改用它自己的选择。
error-choice-failed = { $agent } 无法切换到“{ $value }”。{ $cause }
error-server-not-remote = 你的设置中没有带 url 的 MCP 服务器“{ $server }”。
error-server-setting-invalid = MCP 服务器“{ $server }”无法按此设置使用：{ $cause }
error-server-refused-headers = MCP 服务器“{ $server }”未接受设置中的密钥（HTTP 401）。请检查它的 headers。
error-server-signed-out = MCP 服务器“{ $server }”需要登录。请在 Sightline 的“智能体”页面登录。
error-server-scope-missing = MCP 服务器“{ $server }”需要更多权限才能执行此操作。请在 Sightline 的“智能体”页面重新登录。
error-server-sign-in-failed = 登录“{ $server }”失败：{ $cause }
error-server-refresh-failed = 未能续期 MCP 服务器“{ $server }”的登录，已保留以便下次重试：{ $cause }
error-server-revoke-failed = Sightline 已删除“{ $server }”的令牌，但服务器未撤销它们：{ $cause }
error-server-failed = MCP 服务器“{ $server }”未能启动，因此缺少它的工具：{ $cause }
error-server-stopped = MCP 服务器“{ $server }”已停止响应，下次调用时会重试：{ $cause }
error-server-slow = MCP 服务器“{ $server }”启动缓慢。在它就绪之前，缺少它的工具。
error-tools-outdated = 此聊天的工具已更改，但智能体在重启前会沿用旧列表，而重启会结束它的后台工作或丢失对话。请停止它的进程，或开始新的聊天。
error-server-junk = MCP 服务器“{ $server }”发送了不符合 MCP 的内容，或内容过多。无法使用的部分已略过。
error-server-message-too-large = MCP 服务器“{ $server }”的一条消息超过 16 MiB，已被丢弃。该调用可能已经执行。
error-gateway-failed = 无法向智能体提供你的 MCP 服务器：{ $cause }
error-model-none = 内置智能体没有可用于此聊天的模型。请添加一个或另选一个。
error-model-key-missing = 没有 { $model } 的 API 密钥。请输入后重试。
error-model-key-unset = { $model } 的密钥应在 { $variable } 中，但该变量未设置。请在 shell 启动文件中设置它并重启 Sightline，或修改 settings.toml 中的 api_key_env。
error-model-key-wrong =
    API 密钥被拒绝。请输入有效的密钥后重试。
    { $cause }
error-model-unknown =
    提供商没有名为“{ $model }”的模型。请另选一个，或将它下载到你的本地服务器。
    { $cause }
error-model-unreachable =
    无法连接到模型。请启动它的服务器或检查网络，然后重试。
    { $cause }
error-model-unavailable =
    模型提供商出现故障。请稍后重试，或另选一个模型。
    { $cause }
error-model-cut-off =
    模型的回复中断了。已收到的部分会保留。
    { $cause }
error-model-overflow =
    内容超出了模型的上下文窗口。请少发一些，或选择窗口更大的模型。
    { $cause }
error-model-rejected =
    模型提供商拒绝了请求。
    { $cause }
error-model-address-invalid = 地址必须以 http:// 或 https:// 开头。
error-model-unnamed = 请选择模型，或输入它的名称。
error-keychain-failed =
    无法使用系统钥匙串，而 Sightline 不会把密钥存到别处。请解锁钥匙串，或把密钥放入环境变量，并在 settings.toml 中用 api_key_env 指定它。
    { $cause }
error-project-untrusted = { $path } 中有你尚未信任的智能体钩子、服务器或规则。
error-agent-not-installable = { $agent } 运行的是你在设置中指定的命令，因此 Sightline 不会安装它。
error-install-failed =
    安装失败，未做任何更改。
    { $cause }
error-node-download-failed = 无法下载 Node.js：{ $cause }。请重试，或自行安装 Node.js 22。
error-agent-incomplete = 智能体需要一个含有字母或数字的名称和一条命令，且都只能占一行。
error-agent-exists = 已有名为“{ $id }”的智能体。请换一个名称。
error-sign-in-gone = 智能体不再提供这种登录方式。请重新检查它。
error-login-shell-failed = 你的 shell { $shell } 未报告其环境变量，因此智能体将使用 Sightline 自己的：{ $cause }
error-login-shell-timed-out = 你的 shell { $shell } 未在 { $seconds } 秒内启动，因此智能体将使用 Sightline 自己的环境变量。请检查它的启动文件中是否有会等待的内容。

error-interrupted = 已中断：智能体完成之前，Sightline 或此标签页被关闭了。
error-thread-panicked = Sightline 在此会话中遇到内部错误，已停止其智能体。已保存的内容仍然保留。
error-agent-can-start = 智能体先前未能启动。它所缺的内容现已就绪。
error-nothing-to-retry = 没有可重新发送的内容。
error-thread-busy = 智能体仍在工作。请等它完成，或先停止它。
error-thread-begun = 此聊天已经用当前智能体开始了。要换用其他智能体，请新建聊天。
error-thread-missing = 该聊天已不存在。
error-thread-unknown = 没有 id 为“{ $id }”的会话。可用“sightline threads”列出会话。
error-thread-not-chat = 此操作只能在聊天中进行，而这是终端或子智能体。
error-thread-is-subagent = { $id } 是子智能体，只能随其所属会话 { $parent } 一起删除。
error-deletion-unfinished = 会话已删除，但数据文件夹中可能仍留有它的部分文本。Sightline 会每小时以及每次启动时重试。{ $cause }
error-agent-copy-kept = 会话已删除，但 { $agent } 未能删除它自己的副本。{ $cause }
error-title-invalid = 标题须为一行，长度为 1 到 { $limit } 个字符。
error-query-too-long = 搜索内容最多 { $limit } 个字符。
error-tab-invalid = 某个标签页的存储数据已损坏，或与它的会话不符。
error-project-unavailable = 项目文件夹 { $path } 不可用：{ $cause }
error-project-missing = 已找不到该项目的记录。请重新打开它的文件夹。
error-queue-full = 最多可有 { $limit } 条消息排队。请移除一条，或等其中一条发出。
error-subagent-failed = 子智能体失败了。{ $cause }
error-queued-gone = 该消息已不在队列中。
error-command-goes-alone = 斜杠命令不能带上下文标记或附件，而这条消息带有这些内容。请单独发送该命令。
error-attachment-too-large = { $name } 太大，无法作为附件：上限为 { $mebibytes } MiB。如果它在项目中，请改为添加到聊天上下文。
error-attachment-not-file = { $name } 不是文件，无法作为附件。项目中的文件夹可以添加到聊天上下文。
error-attachment-refused =
    { $agent } 不接受{ $kind ->
        [image] 图片
        [audio] 音频
        [file] 附件
       *[binary] 图片、PDF 和 UTF-8 文本以外的附件
    }。请移除 { $name } 后再发送此消息。项目中的文件可以改为添加到聊天上下文。
error-too-many-attachments = 一条消息最多可有 { $limit } 个附件。
error-in-no-project = { $path } 不在任何项目中。请先在 Sightline 中打开它所在的项目。
error-message-empty = 没有可发送的内容。请先输入消息。
error-message-too-long = 一条消息最多 { $limit } 个字符。请将文本保存为文件，再添加到聊天上下文。
error-approval-gone = 智能体已不再等待这个回答。
error-too-early = 此请求有危险，因此要在卡片首次显示 { $seconds } 秒后才能允许。
error-asked-too-late = 智能体在本轮结束后才请求审批，已被拒绝：{ $request }
error-grant-misses = 这没有涵盖当前请求。请保留原先提供的那些词。
error-grant-only-for-chat = 在生产环境中，“始终允许”只在此聊天中有效，且仅限 30 分钟。
error-context-invalid = 以下内容无法直接使用：{ $parts }。每项须为一行，类型须为普通词语，路由须以 / 开头。
error-rules-changed = 项目规则又被更改了。请再看一遍。
error-link-unknown = Sightline 只打开以 sightline://chat 开头的链接。
error-link-too-long = 链接最多 { $limit } 字节。
error-answer-invalid =
    “{ $field }”需要填写{ $expected ->
        [number] 数字
        [integer] 整数
       *[answer] 回答
    }。
error-answer-too-small =
    { $measure ->
        [length] “{ $field }”的长度
        [choices] “{ $field }”的选项数
       *[value] “{ $field }”
    }不能小于 { $bound }。
error-answer-too-large =
    { $measure ->
        [length] “{ $field }”的长度
        [choices] “{ $field }”的选项数
       *[value] “{ $field }”
    }不能大于 { $bound }。

error-snapshot-slow = 未能在 { $seconds } 秒内复制完项目文件。大型项目的首次复制耗时较长，将在后台继续。
error-project-too-large = 项目中未被忽略的文件超过 { $entries } 个。请把不需要撤销的内容列入 .gitignore。
error-history-full = 没有空间存放项目文件的副本。请在 Sightline 数据文件夹所在的磁盘上腾出空间。
error-changes-pending = 仍在分析它所做的更改，结果将显示在“更改”中。
error-turn-gone = 所需的副本已不再保留。
error-diff-gone = 此差异已过时。请重新打开。
error-not-changed = { $path } 在这里已没有更改。
error-plan-outdated = { $path } 在预览之后被更改了，因此未做任何更改。请重新查看。
error-in-the-way = { $path } 处现在是别的内容，因此未做任何更改。请将它移走，或不选该文件。
error-large-in-the-way = { $path } 现在大于 { $mebibytes } MiB，撤销无法保留它的副本。将它移走后即可恢复之前的版本。
error-database-open = 有程序正打开着数据库 { $path }。请先停止该程序。
error-database-needs-undo = { $path } 是数据库，只能连同其日志一起恢复。请在撤销本轮时勾选它。
error-revert-overlaps = { $path } 后来的更改与这些更改重叠，因此未还原任何内容。“撤销本轮”会显示两个版本。
error-reverted-already = { $path } 中已经没有这项更改。
error-undo-cut-short = Sightline 在 { $path } 的撤销过程中退出了。文件已恢复到那次撤销之前的状态。
error-undo-half-done = 撤销失败，且部分文件未能恢复到撤销之前的状态。Sightline 保存着它们，将在下次启动时重试。{ $cause }
error-too-many-comments = 一条消息最多可有 { $limit } 条评论。请先发送这些评论。

error-git-missing = Git 未安装，或不在你的 PATH 中。
error-git-failed = Git 失败：{ $cause }
error-no-repository = { $path } 不在 git 仓库中。
error-no-remote = 仓库没有可推送的远程仓库。请用“git remote add”添加。
error-head-detached = 当前未检出任何分支。请先切换到一个分支。
error-command-failed = “{ $command }”失败（{ $cause }）。
error-commit-empty = 提交需要说明和至少一个文件。
error-commit-conflicted = { $path } 中仍有冲突标记。请先解决冲突，再提交。
error-commit-partial = Git 只能完整地提交一次合并，因此也必须勾选 { $path }。
error-commit-interrupted = Sightline 在 { $path } 中提交时意外退出。没有提交任何内容，你的文件保持原样。
error-merge-empty = 没有合并任何内容：{ $branch } 没有 { $into } 所缺少的提交。请先提交它的更改。
error-merge-unfinished = { $path } 中有一次未完成的合并。请在那里提交它，或运行“git merge --abort”。
error-merge-interrupted = Sightline 在合并 { $branch } 时意外退出。没有合并任何内容，{ $path } 保持原样。
error-branch-invalid = Git 不接受“{ $name }”作为分支名。
error-branch-exists = 已有名为“{ $name }”的分支。请换一个名称。
error-setup-failed = 工作树已创建，但初始化未完成。{ $cause }
error-worktree-changed = 工作树在你查看之后被更改了，因此未移除。请重新查看。

error-no-terminal = { $agent } 没有 Sightline 已知的终端界面。请在智能体设置中用“terminal”指定。
error-no-terminal-resume = Sightline 不知道 { $agent } 如何在终端中恢复对话。请在智能体设置中用“terminal_resume”指定。
error-terminal-not-found =
    终端无法启动：命令 { $command } 未找到或不可执行。
    启动时的 PATH：{ $path }
error-terminal-failed = 终端无法启动 { $command }：{ $cause }
error-terminal-not-running = 终端未在运行。请先启动它。
error-path-has-controls = { $path } 的名称含有控制字符，无法放到命令行中。请先重命名。

error-process-missing = 该进程已不在列表中。
error-process-running = 进程仍在运行。请先停止它。
error-process-command-empty = 没有要运行的命令。
error-process-command-invalid = 命令不能超过 { $kibibytes } KiB，也不能包含 NUL 字符。
error-process-limit = 此项目中运行的进程数已达上限（{ $limit }）。请先停止一个。
error-process-not-started = 无法在 { $folder } 中启动命令：{ $cause }
error-process-not-movable = 命令已结束，无法移到后台。
error-scripts-unreadable = 无法读取 { $file } 中的脚本：{ $cause }

error-sandbox-off = 此项目已关闭沙箱。
error-sandbox-not-for-agent = { $agent } 在沙箱之外运行。要隔离它，请在设置中为它写上 sandbox = true。
error-hooks-untrusted = 有 git 钩子是新增的或已更改。请先查看并信任它，然后才能运行。
error-sandbox-unsupported = Sightline 没有适用于此系统的沙箱。
error-sandbox-untested = macOS 沙箱从未实际运行过，因此处于关闭状态。如需试用，请在设置的 [sandbox] 下设置 enabled = true。
error-sandbox-missing = 沙箱需要 bubblewrap，但它尚未安装。请安装系统的 bubblewrap 软件包。
error-sandbox-forbidden = 此系统不允许 bubblewrap 创建命名空间。容器中通常如此，Ubuntu 则需要相应的 AppArmor 配置文件。{ $cause }
error-sandbox-failed = 沙箱未能启动：{ $cause }
error-sandbox-unsound = 沙箱在此系统上未通过“{ $check }”测试，因此不予使用。
error-sandbox-misconfigured = 沙箱未启动，因为设置中的错误可能使你隐藏的内容仍然可见。请先更正设置。
error-sandbox-hides-project = 沙箱会隐藏 { $path }，因此无法在沙箱内的该位置工作。

error-link-refused = 未打开 { $address }：只能打开网页链接和邮件链接。
error-open-failed = 无法打开 { $address }：{ $cause }

error-settings-unreadable = 无法读取 { $file }：{ $cause }
error-settings-not-text = { $file } 第 { $line } 行：不是有效的 { $encoding }。请将文件保存为 UTF-8；在此之前整个文件都不生效。
error-settings-syntax = { $file } 第 { $line } 行：{ $cause }。在修正之前，整个文件都不生效。
error-settings-unknown-key = { $file } 第 { $line } 行：“{ $key }”不是设置项。请检查拼写和所在的节。
error-settings-repeated-key = { $file } 第 { $line } 行：“{ $key }”与前面的键重复，只是写法不同。请删除其中一个。
error-settings-wrong-type =
    { $file } 第 { $line } 行：“{ $key }”必须是{ $expected ->
        [list] 由带引号的字符串组成的列表，例如 ["one", "two"]
        [table] 节或表
        [provider] 以下之一："anthropic"、"openai"、"gemini"、"ollama" 或 "openai-compatible"
        [variable] 环境变量的名称，而不是密钥本身
        [address] 以 http:// 或 https:// 开头、带引号的地址
        [count] 大于 0 的整数
        [switch] 不带引号的 true 或 false
       *[text] 带引号的文本
    }。
error-settings-wrong-entry =
    { $file } 第 { $line } 行：“{ $entry }”必须是{ $expected ->
        [host] 主机，例如 "shop.example"、"*.shop.example" 或 "localhost:5432"
        [item] 不含通配符的路径（例如 "~/private"）或变量（例如 "$NPM_TOKEN"）
       *[path] 不含通配符和变量的路径，例如 "~/datasets"
    }。
error-settings-no-command = { $file } 第 { $line } 行：智能体“{ $agent }”需要一条命令。
error-settings-unknown-agent = { $file } 第 { $line } 行：default_agent 指定了“{ $agent }”，但没有这个智能体。
error-settings-unknown-model = { $file } 第 { $line } 行：default_model 指定了“{ $model }”，但没有这个模型。
error-settings-model-incomplete = { $file } 第 { $line } 行：模型“{ $model }”需要填写 { $key }。
error-settings-server-unclear = { $file } 第 { $line } 行：MCP 服务器“{ $server }”需要 command 或 url 二者之一。
error-settings-server-invalid = { $file } 第 { $line } 行，MCP 服务器“{ $server }”：{ $cause }
error-setting-refused =
    未保存任何内容：“{ $key }”{ $expected ->
        [address] 必须是以 http:// 或 https:// 开头的地址
        [variable] 必须是环境变量的名称，而不是密钥本身
        [variables] 的每一行都必须是“名称=值”
        [count] 必须是大于 0 的整数
        [command] 需要一条命令
        [provider] 需要提供商
        [model] 需要模型名称
        [base_url] 需要地址
        [server] 需要命令或地址，且只能填其一
        [known] 无法识别
       *[other] 不能使用该值
    }。
error-settings-in-the-way = { $file } 中有必须先修正的错误，因此未更改它。
error-preferences-set-aside = 偏好文件已损坏，因此使用默认值。原文件已保留为 { $file }。

error-rules-not-text = { $file } 第 { $line } 行：不是有效的 { $encoding }。请将文件保存为 UTF-8。
error-rules-syntax = { $file } 第 { $line } 行：{ $cause }。
error-rules-wrong-type =
    { $file } 第 { $line } 行：“{ $key }”必须是{ $expected ->
        [list] 用方括号括起的列表
        [switch] true 或 false
        [path] 不含通配符的路径
        [table] 节或表
       *[text] 带引号的文本
    }。
error-rules-missing-key = { $file } 第 { $line } 行：此条目需要“{ $key }”。
error-rules-unknown-tier = { $file } 第 { $line } 行：“{ $value }”不是环境级别。请使用 dev、staging 或 prod。
error-rules-unknown-risk = { $file } 第 { $line } 行：“{ $value }”不是风险等级。请使用 safe、guarded 或 dangerous。
error-rules-fixed-tier = { $file } 第 { $line } 行：环境“{ $id }”是内置的，其级别不能更改。
error-input-unreadable = 无法读取输入：{ $cause }

error-data-folder-unusable = 无法使用数据文件夹 { $path }：{ $cause }
error-data-folder-rewritten = 数据文件夹 { $path } 或其中的数据库在 Sightline 运行期间被删除。你的聊天、撤销历史和设置已重新写入该位置。随之删除的工作树和已安装的智能体无法恢复。若要从头开始，请先退出 Sightline 再删除该文件夹。
error-data-folder-gone = 数据文件夹 { $path } 已被删除，Sightline 暂时无法重新写入。它会继续尝试；退出前请导出你需要的聊天。{ $cause }
error-database-replaced = Sightline 运行期间，它的数据库被另一个数据库取代，后者已保持原样。此窗口的聊天现在保存在 { $file }。若要在下次启动时使用，请退出后将该文件重命名为 sightline.db。
error-database-unusable = 无法打开 { $path }：{ $cause }。文件保持原样；将它移走即可在没有其中聊天的情况下启动。
error-database-newer = { $path } 由更新版本的 Sightline 写入，已保持原样。请更新 Sightline，或用 --data-dir 选择其他文件夹。
error-database-restored =
    数据库已损坏（{ $cause }），因此 Sightline 从{ $minutes ->
        [0] 不到一分钟
       *[other] 约 { $minutes } 分钟
    }前的备份启动。损坏的文件已保留为 { $file }。
error-database-lost = 数据库已损坏（{ $cause }），且没有可用的备份，因此 Sightline 在没有聊天记录的情况下启动。损坏的文件已保留为 { $file }。
error-database-damaged = 数据库已损坏（{ $cause }）。请导出最近的内容，然后重启 Sightline，它会回到最新的备份。
error-storage-failed = Sightline 无法读取或保存它的数据：{ $cause }
error-instance-unreachable = 另一个 Sightline 正在使用 { $path }，但没有响应：{ $cause }
error-bad-request = Sightline 无法理解来自自己窗口的请求：{ $cause }
error-data-folder-in-use = 另一个 Sightline 正在使用 { $path }。请退出它，或选择其他数据文件夹。
error-version-mismatch = 此客户端使用 Sightline 协议的第 { $client } 版，而主机使用第 { $host } 版。请更新较旧的一方。
error-handshake-missing = 此客户端在连接到 Sightline 之前发送了命令。
error-device-invalid = 设备 ID 必须由 1 到 { $limit } 个小写字母、数字或连字符组成。
error-command-forbidden = 此客户端不能使用“{ $command }”，该命令需要“{ $scope }”权限范围。
error-client-unavailable = 此操作需要窗口，但当前没有已连接的窗口。
error-client-failed = 窗口无法完成此操作：{ $cause }

## Causes that Sightline words itself. The others come from the system or an agent.

cause-not-absolute = 路径必须完整，从根目录或驱动器开始
cause-bad-name = 名称不能为空，不能是“.”或“..”，也不能包含斜杠
cause-not-a-file = 它不是普通文件
cause-over-one-mebibyte = 它大于 1 MiB
cause-no-answer = 它没有响应
cause-empty-file = 文件为空或不存在
cause-database-read = 另一个程序正在读取数据库
cause-not-file = 它不是文件
cause-no-home = 此用户没有主文件夹
cause-shell-ended = 它在运行命令之前就结束了
cause-output-closed = 它关闭了输出
cause-display-unreachable = 显示器没有响应。请检查 DISPLAY 或 WAYLAND_DISPLAY。
cause-no-session = 它没有给出对话的 id
cause-no-node-build = 没有适用于此系统的版本
cause-checksum = 文件与其校验和不符
error-agent-flooded =
    { $agent } { $what ->
        [message] 在一条回复中发送了超过 { $limit } MiB
        [steps] 在一轮中发送了超过 { $limit } 个步骤
       *[turn] 在一轮中发送了超过 { $limit } MiB
    }，因此已被终止。
error-file-filtered = { $path } 通过仓库的过滤器“{ $filter }”存储，而 Sightline 不会运行它。请用 git 比较或恢复该文件。
error-git-too-old = Sightline 需要 git 2.31 或更高版本，这样才能停用仓库自带的程序。
error-preferences-restored = 偏好文件已损坏，因此使用其备份，且眼睛已关闭。原文件已保留为 { $file }。
error-history-set-aside = 撤销历史已损坏（{ $cause }），因此之前的轮次无法撤销。损坏的文件已保留为 { $file }。
error-storage-frozen = 数据文件夹所在的磁盘已满或为只读（{ $cause }）。你可以阅读和复制聊天，但在解决该问题并重启 Sightline 之前，不会保存任何内容。
cause-no-command = 未找到命令 { $command }。
cause-server-silent = 它在 { $seconds } 秒内没有响应。
cause-server-closed = 它关闭了连接。
cause-server-version = 它不支持 Sightline 已知的任何 MCP 版本，只支持 { $versions }。
cause-server-pages = 它的工具列表超过 { $pages } 页。
cause-header-name = 标头名称只能包含字母、数字和连字符，例如 Authorization。
cause-header-reserved = 标头 { $header } 由 Sightline 自行设置。
cause-header-lines = 标头 { $header } 含有换行符或其他控制字符。
cause-header-variable = 标头 { $header } 中的变量必须写成 ${"{"}NAME{"}"}。
cause-header-masked = 标头 { $header } 需要真实的值，而不是遮盖文本。
cause-needs-key = “{ $key }”只能与“{ $needed }”一起使用。
cause-port-invalid = callback_port 必须是 1 到 65535 之间的数字。
cause-variable-unset = 你的登录 shell 中未设置变量 { $variable }。
cause-variable-lines = 变量 { $variable } 含有换行符或其他控制字符。
cause-sign-in-denied = 已在浏览器中拒绝授权。
cause-sign-in-state = 浏览器的响应属于另一次登录（state 不匹配）。
cause-sign-in-issuer = 浏览器的响应并非来自所请求的授权服务器。
cause-sign-in-timed-out = 浏览器未在 { $minutes } 分钟内响应。
cause-sign-in-not-offered = 该服务器不提供 OAuth 登录。请在设置的 headers 中为它提供密钥。
cause-sign-in-no-registration = 该服务器不会自动注册应用。请先注册一个，再把它的 client_id 写入设置。
cause-sign-in-insecure = { $address } 不是安全的登录地址。只能使用 https；MCP 服务器在本机时才可使用 http。
cause-sign-in-port = 无法打开端口 { $port } 以接收浏览器的响应：{ $reason }
cause-answer-too-large = 服务器的响应过大。
cause-server-said = 服务器的回答是“{ $answer }”。
cause-no-keychain = 系统没有钥匙串。

loosening-rule-added = “{ $subject }”被评为 { $level }。
loosening-rule-removed = 规则“{ $subject }”被移除或削弱。
loosening-tier-lowered = 环境“{ $subject }”被视为 { $level }。
loosening-target-added = 提到 { $subject } 的命令按 { $level } 评级。
loosening-target-removed = { $subject } 不再是 { $level } 中的目标。
loosening-sandbox-off = 沙箱将被关闭。
loosening-sandbox-optional = 不再强制使用沙箱。
loosening-sandbox-host = 智能体可以连接 { $subject }。
loosening-sandbox-writable = 智能体可以写入 { $subject }。
loosening-sandbox-visible = 智能体可以读取 { $subject }。

sandbox-appeared = 沙箱运行期间出现了 { $path }。这类文件可以在沙箱外运行代码，请先查看再继续。
sandbox-set-aside = 某条命令创建了可在沙箱外运行代码的文件。它已被重命名为 { $path }；如需保留，请改回原名。
sandbox-removed = 已删除 { $path }，因为它会让 git 读取沙箱可以修改的设置。
sandbox-unsearched = { $path } 中的文件太多，沙箱无法全部检查。位于深层的机密文件可能仍可读取。
sandbox-project-on-path = { $path } 在 PATH 中，但它就是项目本身，因此仍可写入。
sandbox-stopped = 沙箱已停止，因为它无法继续保护你的文件：{ $cause }
sandbox-keychain = 沙箱会隐藏桌面的钥匙串。如果智能体把登录信息存在那里，请让它改用文件（Codex：cli_auth_credentials_store = "file"）并重新登录，或为此项目关闭沙箱。
sandbox-blocked-read-only = { $subject } 在项目之外，因此在 Sightline 的沙箱中是只读的。
sandbox-blocked-protected = 沙箱外的程序会运行或遵循 { $subject } 中的内容，因此它在 Sightline 的沙箱中是只读的。
sandbox-blocked-hidden = { $subject } 可能是机密或私人内容，因此被 Sightline 的沙箱隐藏。
sandbox-blocked-masked = { $subject } 含有机密。在 Sightline 的沙箱中，这些机密已被遮盖，且该文件无法修改。
sandbox-blocked-socket = Sightline 的沙箱隐藏了 { $subject }，它是沙箱外程序的套接字。
sandbox-blocked-variable = { $subject } 含有机密，因此 Sightline 的沙箱不提供它。
