# Model-translated from en-US. The glossary is in docs/languages.md.

app-name = Sightline
chat-window = Sightline 聊天
chat-untitled = 智能体聊天
terminal-title = 终端
subagent-title = 子智能体
continue-message = 请从被打断的地方继续。

built-in-name = 内置智能体
built-in-mode =
    { $id ->
        [plan] 只读
       *[default] 工作
    }
built-in-effort =
    { $id ->
        [low] 低强度
        [medium] 中等强度
        [high] 高强度
       *[default] 默认强度
    }
built-in-call =
    { $tool ->
        [read_file] 读取 { $subject }
        [list_folder] 列出 { $subject }
        [find_files] 查找 { $subject }
        [search_files] 搜索 { $subject }
        [edit_file] 编辑 { $subject }
        [write_file] 写入 { $subject }
        [plan] 更新计划
        [subagent] 委派：{ $subject }
        [show_capabilities] 列出工具
       *[run_command] { $subject }
    }
built-in-retrying = { $seconds } 秒后重试（{ $attempt }/{ $of }）：{ $why }
built-in-reset =
    { $count } { $unit ->
        [hours] 小时
        [minutes] 分钟
       *[seconds] 秒
    }后
built-in-compacting = 正在总结之前的消息以腾出空间…
built-in-empty-reply = 模型给出了空回复。
built-in-empty-summary = 模型对之前的消息给出了空摘要。
built-in-images-dropped = 模型不接受图片或 PDF，因此之前的图片和 PDF 已被略去。
sign-in-page-done = 你已登录“{ $server }”。可以关闭此标签页并返回 Sightline。
awake-reason = 智能体正在工作
sign-in-title = 登录 { $agent }
question-other = 其他

summary-opening = 这项工作是我和 { $agent } 一起开始的。以下是那段对话的摘要；磁盘上的文件保持它留下的样子。
summary-asked = 我的提问：
summary-replied = { $agent } 的回复：
summary-left-out = （此处略去 { $count } 轮问答）
summary-files = 它编辑过的文件：
summary-plan = 它的计划：
summary-closing = 请从这里继续。

notify-finished = 智能体已完成。
notify-failed = 智能体本轮失败了。
notify-waiting = 智能体在等待你的回答。
notify-bell = 终端需要你的关注。
notify-open = 打开

comment-on-line = 关于 { $path } 第 { $line } 行：
comment-on-removed = 关于 { $path } 中已删除的原第 { $line } 行：

export-user = 你
export-thought = 思考过程
export-tool = **{ $title }** ({ $state })
export-subagent = 子智能体 **{ $title }**，会话 { $id }
export-stopped = 已被你停止。
export-no-reply = 智能体结束了本轮，但没有回复。
export-token-limit = 回复已达到模型的长度上限。
export-step-limit = 智能体已达到单轮的步数上限。
export-declined = 智能体拒绝继续。
export-forgotten = 智能体无法恢复此对话，因此不知道之前的消息。
export-content-left-out = 智能体发送了图片或其他内容，此处已略去。
export-terminal-left-out = 终端中的对话此处已略去。

delete-worktree = 工作树 { $path } 及其分支 { $branch } 会保留。
delete-continuation = 聊天“{ $title }”会保留。它从这里接续而来，并以一份摘要开头。
delete-agent-copy = { $agent } 自己的副本会保留，因为 Sightline 无法让它删除。
delete-agent-archive = { $agent } 自己的副本会保留，因为它只会把副本移入其归档。
delete-damaged = 已损坏的文件 { $path } 也会连同其中的其他内容一起删除。

cli-about = 面向编程智能体的桌面工作台
cli-folder = 要打开的项目（会准备好一个聊天），或 sightline://chat 链接
cli-data-dir = 将设置、聊天、偏好和日志保存在 DIR 中
cli-add = 将文件和文件夹添加到正在运行的应用的聊天上下文
cli-add-paths = 已打开过的项目中的文件和文件夹
cli-not-running = 没有使用数据文件夹 { $path } 的 Sightline 在运行。请启动它并打开项目。
cli-doctor = 显示已找到或缺少的智能体、PATH、数据文件夹以及设置中的错误
cli-threads = 从新到旧列出所有会话：id、智能体、标题、项目和最后更改时间
cli-export = 以 Markdown 格式输出一个会话
cli-export-id = 会话的 id，来自“sightline threads”
cli-delete = 永久删除会话及其子智能体和撤销历史
cli-delete-yes = 不先询问。没有终端时从不询问
cli-delete-question = 永久删除这 { $count } 个会话？[y/N]
cli-yes-answers = y yes 是
cli-delete-declined = 未删除任何内容。
cli-sandbox = 在限制智能体的沙箱中运行命令，并以该命令的状态退出
cli-sandbox-project = 命令可以修改的项目
cli-sandbox-command = 程序及其参数，写在 -- 之后
cli-risk = 将命令评为 safe、guarded 或 dangerous，但不运行它
cli-risk-env = 按 dev（默认）、staging、prod 或项目的某个环境评级。其他名称一律视为 prod
cli-risk-project = 命令将在其中运行的项目
cli-risk-command = 命令，作为一个带引号的参数；或用 - 对输入的每一行评级
cli-json = 输出 JSON
cli-host-about = 无窗口的 Sightline
cli-stdio = 通过标准输入和输出为客户端提供服务，每行一个 JSON 帧
cli-model-servers = 查找本地模型的位置：由包含 name、provider 和 address 的对象组成的数组
cli-types = 输出协议的 TypeScript 类型
cli-write-failed = 无法写入输出：{ $cause }
cli-folder-with-command = 不能同时给出文件夹和命令。
cli-no-display = 没有可用于打开窗口的显示器：DISPLAY 和 WAYLAND_DISPLAY 均未设置。请在桌面会话中启动 Sightline。
cli-window-failed = 无法打开窗口：{ $cause }

doctor-version = Sightline { $version }
doctor-data-folder = 数据文件夹：{ $path }
doctor-settings = 设置：{ $path }
doctor-no-settings = 设置：{ $path }（不存在，因此使用默认值）
doctor-path = PATH：{ $path }
doctor-sandbox = 沙箱：可用
doctor-sandbox-off = 沙箱：可用，但已在设置中关闭
doctor-no-sandbox = 沙箱：不可用。{ $reason }
doctor-agents = 智能体：
doctor-found = 已找到：{ $name }，位于 { $path }
doctor-missing = 未找到：{ $name }，命令 { $command }
doctor-installable = 未找到：{ $name }，命令 { $command }。安装方法：{ $install }
doctor-built-in = 就绪：{ $name }
doctor-no-model = 没有模型：{ $name }。请在窗口中添加，或写在设置的 [models] 下
doctor-default-agent = 默认智能体：{ $agent }
doctor-no-agent = 未找到任何智能体。请安装上述之一，或在设置中添加你自己的智能体。

sandbox-refused = Sightline 的沙箱拒绝了到 { $endpoint } 的连接。用户可以在设置的 [sandbox] 下用 hosts = ["{ $endpoint }"] 允许它。
sandbox-refused-socket = Sightline 的沙箱拒绝了到 { $path } 的连接，它是沙箱外程序的套接字。
sandbox-unreachable = Sightline 的沙箱无法连接到 { $endpoint }：{ $cause }
sandbox-proxy-unsupported = 你的代理协议是 { $scheme }，而沙箱中只能使用 http 和 socks5
sandbox-proxy-request = 这是 Sightline 沙箱的代理。请求必须是 CONNECT，或给出完整的 http:// 地址。
sandbox-hidden-note = Sightline 的沙箱隐藏了这里的内容。如有需要，请让用户允许访问。
sandbox-sign-failed = 在沙箱外签名失败：{ $cause }
sandbox-sign-refused = 只能为提交和标签签名
