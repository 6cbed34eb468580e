# Model-translated from en-US. The glossary is in docs/languages.md.

## Everywhere

add = 添加
cancel = 取消
choice = { $what }：{ $name }
no = 否
yes = 是
check-again = 重新检查
close = 关闭 { $name }
copied = 已复制
create = 创建
dismiss = 忽略
loading = 正在加载…
open = 打开
retry = 重试
unexpected = 窗口出现了问题：{ $cause }

## The window

welcome-title = 欢迎使用 Sightline
welcome-text = 打开一个项目，指出其中的文件，然后和编程智能体一起讨论。
open-folder = 打开文件夹
recent = 最近的项目
project-choice = 项目：{ $name }
sidebar = 侧边栏
resize-sidebar = 侧边栏宽度
panes = 面板
files = 文件
threads = 会话
chat = 聊天
appearance = 外观
theme =
    { $theme ->
        [light] 浅色
        [dark] 深色
       *[system] 跟随系统主题
    }
density =
    { $density ->
        [touch] 宽松，适合触控
        [compact] 紧凑，适合鼠标
       *[automatic] 根据设备调整间距
    }
branch = 位于分支 { $name }

## Actions, the palette and the menu bar of macOS

palette = 命令面板
palette-search = 查找操作
palette-nothing = 没有包含这些词的操作。
palette-tab = 转到标签页
palette-this-tab = 当前标签页
action-search-names = 按名称搜索文件
action-search-contents = 在文件中搜索
action-find = 在打开的文件中查找
action-save = 保存打开的文件
action-add-file = 将打开的文件添加到聊天上下文
action-refresh = 刷新文件
action-collapse = 折叠所有文件夹
action-message = 转到消息框
action-stop = 停止智能体
action-oldest-card = 转到最早的待处理卡片
action-eye =
    { $on ->
        [true] 停止共享我的视图
       *[false] 共享我的视图
    }
action-spoken-terminals =
    { $on ->
        [true] 关闭终端的屏幕阅读器支持
       *[false] 开启终端的屏幕阅读器支持
    }
action-tools = 显示此聊天的工具
action-undo-turn = 撤销最近一轮…
action-next-tab = 下一个标签页
action-previous-tab = 上一个标签页
action-tab-right = 向右移动标签页
action-tab-left = 向左移动标签页
action-close-tab = 关闭标签页
action-show = 显示{ $pane }
action-zoom-in = 放大窗口内容
action-zoom-out = 缩小窗口内容
action-zoom-reset = 重置缩放
quit = 退出 Sightline
quit-busy-title = 还有 { $count } 个标签页正在工作，仍要退出吗？
quit-busy-text = 其中正在运行的任务将被停止。对话和草稿会保留。
quit-busy-yes = 停止并退出
quit-processes-title = 还有 { $count } 个进程正在运行，仍要退出吗？
quit-processes-text = 以下各项都将被停止。对话和草稿会保留。
quit-unsaved-title = 要退出并丢弃未保存的内容吗？
quit-unsaved-text = 这些标签页中最新的文本无法写入磁盘。请释放一些空间，或先复制文本。
quit-unsaved-yes = 仍然退出
menu =
    { $id ->
        [file] 文件
        [edit] 编辑
        [view] 显示
        [chat] 聊天
        [window] 窗口
        [help] 帮助
       *[app] Sightline
    }
menu-role =
    { $role ->
        [services] 服务
        [hide] 隐藏 Sightline
        [hide-others] 隐藏其他
        [show-all] 全部显示
        [undo] 撤销
        [redo] 重做
        [cut] 剪切
        [copy] 拷贝
        [paste] 粘贴
        [select-all] 全选
        [minimize] 最小化
        [maximize] 缩放
       *[fullscreen] 全屏幕
    }

## Settings and Help

settings = 设置
language = 语言
language-system = 跟随系统语言
theme-label = 主题
density-label = 间距
zoom = 缩放
settings-file = 设置文件
settings-file-text = 以下内容会立即保存到 { $file }。文件中的注释会保留，你手动做的修改也会显示在这里。
settings-edit = 编辑 settings.toml
settings-broken = 文件中有错误，无法读取。修正后，其中的设置会显示在这里。
settings-built-in = 内置智能体
settings-keys = 密钥与检查
settings-add =
    { $section ->
        [agents] 添加智能体
        [models] 手动添加模型
       *[mcp] 添加 MCP 服务器
    }
setting =
    { $key ->
        [default_agent] 默认智能体
        [default_model] 默认模型
        [editor] 编辑器
        [roles] 角色，每行一个
        [max_entries] 选择器最多列出的文件夹数
        [timeout_seconds] 工具无响应的时限（秒）
        [max_attempts] 工具调用的尝试次数
        [name] 名称
        [command] 命令
        [args] 参数，每行一个
        [env] 环境变量，每行一个“名称=值”
        [terminal] 终端命令及参数，每行一个
        [terminal_resume] 在终端中恢复会话的命令，每行一项
        [provider] 提供商
        [model] 模型
        [base_url] 地址（非默认地址时填写）
        [api_key_env] 存放密钥的环境变量
        [headers] 标头，每行一个“名称: 值”
        [client_id] 客户端 ID
        [client_secret_env] 存放客户端密钥的变量
        [scopes] 权限范围，每行一个
        [callback_port] 接收浏览器响应的端口
       *[url] 地址（代替命令）
    }
setting-editor-hint = 程序及其参数，每行一个。{"{"}path{"}"} 和 {"{"}line{"}"} 会被自动替换。
setting-headers-hint = 可从变量中读取密钥，例如 Authorization: Bearer ${"{"}SHOP_TOKEN{"}"}
setting-oauth = 登录详情（多数服务器不需要）
setting-first-found = 最先找到的一个
setting-first-listed = 列表中的第一个
setting-locked = 此项只能在文件中修改，因为按行显示无法保留其中的空白。
setting-saved = 已保存
setting-edit = 编辑 { $name }
setting-remove-text = 它将从 settings.toml 中移除。
setting-id = ID
setting-id-hint =
    { $section ->
        [agents] 一个简短的名称。如果是已知智能体（如 claude），则只更改你填写的字段。
       *[other] 一个简短的名称，供其他设置引用。
    }
setting-id-invalid = 请填写一个尚未使用的 ID。
setting-blank = 请至少填写一个字段。
help = 帮助
help-version = Sightline { $version }
help-releases = 发行版本
command-add = 添加“sightline”命令
command-added =
    { $found ->
        [true] “sightline”命令位于 { $folder }。
       *[false] “sightline”命令位于 { $folder }。请把该文件夹加入 PATH。
    }
help-command = 命令行
help-command-text = 借助“sightline”命令，可以从终端或编辑器打开文件夹，或把文件添加到聊天。
help-shortcuts = 快捷键
diagnostics = 诊断信息
diagnostics-text = 用于报告问题的信息：版本、智能体、模型以及设置中的错误。其中不含密钥、环境变量、参数、聊天或日志。
diagnostics-copy = 复制诊断信息
diagnostics-show = 将复制的内容

## The folder picker

picker-path = 路径
picker-path-placeholder = 输入或粘贴路径
picker-browse = 浏览
picker-crumbs = 上级文件夹
picker-home = 主文件夹
picker-drives = 驱动器
picker-filter = 按名称筛选
picker-hidden = 显示隐藏项
picker-folders = 文件夹
picker-empty = 这里没有文件夹
picker-no-match = 没有匹配的文件夹
picker-truncated = 列表不完整。请按名称筛选以找到其余内容。
picker-new-name = 新文件夹的名称
picker-system = 系统对话框…
new-folder = 新建文件夹

## Files

folder-empty = 空文件夹
actions-for = { $name } 的操作
add-to-context = 添加到聊天上下文
added-to-context = 已将 { $name } 添加到聊天上下文
added-to-terminal = 已将 { $name } 的路径放入终端
open-in-editor = 在我的编辑器中打开
reveal = 在文件夹中显示
copy-path = 复制路径
copy-paths = 复制路径
new-file = 新建文件
rename = 重命名
rename-title = 重命名 { $name }
name = 名称
in-folder = 位于 { $folder }
move = 移动
move-title =
    将 { $count ->
        [1] { $name }
       *[other] { $count } 项
    } 移动到
move-here = 移动到这里
moved =
    已将 { $count ->
        [1] { $name }
       *[other] { $count } 项
    } 移动到 { $folder }
download = 下载
download-title =
    将 { $count ->
        [1] { $name }
       *[other] { $count } 项
    } 的副本保存到
download-here = 保存到这里
copying = 正在复制…
moving = 正在移动…
deleting = 正在移到回收站…
copied-as = 已复制为 { $names }
delete = 删除
delete-title =
    要将 { $count ->
        [1] { $name }
       *[other] { $count } 项
    } 移到回收站吗？
delete-text = 系统回收站中的内容可以还原。未保存的修改仍留在各自的标签页中。
delete-yes = 移到回收站
select = 选择
selection = 所选内容
selected = 已选择 { $count } 项
select-done = 结束选择
dragged =
    { $count ->
        [1] { $name }
       *[other] { $count } 项
    }
project-actions = 项目操作
refresh = 刷新
collapse-all = 全部折叠
git-mark =
    { $mark ->
        [added] 已添加
        [deleted] 已删除
        [conflicted] 有冲突
        [untracked] 未跟踪
        [ignored] 已忽略
        [inside] 包含更改
       *[modified] 已修改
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

search-files = 搜索文件
search-clear = 清除搜索
search-in = 搜索范围
search-names = 名称
search-contents = 内容
search-regex = 正则表达式
search-results = 搜索结果
search-stop = 停止搜索
searching = 正在搜索…
search-nothing = 未找到结果。被忽略的文件不在搜索范围内。
search-stopped = 已停止，可能还有更多结果。
search-truncated = 还有更多结果。请继续输入以缩小范围。
search-count = { $files } 个文件中的 { $lines } 行
search-line = 第 { $line } 行：{ $text }

## The viewer

viewer = 查看器
resize-viewer = 查看器宽度
open-files = 打开的文件
unsaved = 有未保存的修改
save = 保存
find = 查找
show-source = 显示源码
show-rendered = 显示渲染结果
contents-of = { $name } 的内容
file-unshown = 无法显示此文件
file-missing = 此文件已不在磁盘上
open-in-default-app = 用默认应用打开
changed-on-disk = { $name } 在磁盘上已被更改，而你有未保存的修改。
deleted-on-disk = { $name } 已不在磁盘上，而你有未保存的修改。
undone-on-disk = 撤销操作更改了 { $name }，而你未保存的修改无法随之调整。保存你的版本会恢复已撤销的内容。
keep-mine = 保存我的版本
take-theirs = 放弃我的修改
discard-title = 要放弃对 { $name } 的修改吗？
discard-text = 这些文本没有其他副本。
close-edited-title = 要保存对 { $name } 的修改吗？
close-edited-discard = 不保存
image-size = { $width } × { $height } 像素
image-broken = 这不是该格式的有效图片。
image-actual-size = 按实际大小显示
pdf-page = 第 { $number } 页，共 { $count } 页
pdf-locked = 此文件受密码保护。
pdf-broken = 这不是有效的 PDF：{ $cause }
zoom-in = 放大
zoom-out = 缩小

## The editor's own panels. In the two messages that have one, $ stands for a number.

editor-replace-with = 替换为
editor-next = 下一个
editor-previous = 上一个
editor-all = 全选
editor-match-case = 区分大小写
editor-by-word = 全字匹配
editor-replace = 替换
editor-replace-all = 全部替换
editor-close = 关闭面板
editor-go-to-line = 转到行
editor-go = 转到
editor-control-character = 控制字符
editor-current-match = 当前匹配项
editor-on-line = 所在行
editor-replaced-all = 已替换 $ 处
editor-replaced = 已替换第 $ 行的匹配项

## Tabs and threads

chats = 聊天
new-chat = 新建聊天
chat-untitled = 智能体聊天
more-tabs = 更多标签页
tab-actions = 此标签页的操作
tab-left = 左移
tab-right = 右移
close-others = 关闭其他标签页
reopen-tab = 重新打开已关闭的标签页
select-in-threads = 在会话列表中选中
copy-thread-id = 复制会话 ID
rename-thread = 重命名会话
archive = 归档
unarchive = 取消归档
delete-threads = { $count ->
        [1] 删除会话…
       *[other] 删除所选会话…
    }
delete-threads-checking = 正在检查哪些内容会保留…
delete-threads-title = { $count ->
        [1] 删除“{ $title }”？
       *[other] 删除 { $count } 个会话？
    }
delete-threads-text = { $count ->
        [1] 此会话
       *[other] 这些会话
    }的消息、附件、子智能体和撤销历史将被永久删除（包括备份中的），其中正在运行的一切都会结束。项目中的文件保持不变。
delete-threads-others = 以及另外 { $count } 个
deleting-threads = 正在删除…
deleted-threads = 已删除 { $count } 个会话。
export =
    { $format ->
        [json] 导出为 JSON
       *[text] 导出为 Markdown
    }
exported = 已保存为 { $name }
exporting = 正在导出…
importing = 正在导入…
undo-working = 正在写入文件…
close-busy-title =
    { $count ->
        [1] 要停止这里正在运行的任务吗？
       *[other] 要停止 { $count } 个标签页中正在运行的任务吗？
    }
close-busy-text =
    { $place ->
        [shell] 终端中仍有命令在运行，它将被结束。
       *[chat] 智能体或它启动的命令可能仍在工作，将被停止。对话会保留。
    }
close-busy-yes = 停止并关闭
tabs-closed =
    { $count ->
        [1] 标签页“{ $title }”已关闭。它的会话和草稿已保留。
       *[other] 已关闭 { $count } 个标签页。它们的会话和草稿已保留。
    }
reopen = 重新打开
project-gone = 找不到 { $name }
locate = 定位…
locate-title = { $name } 现在在哪里？
locate-here = 使用此文件夹
chats-split = 在单独的窗口中显示聊天
chats-join = 在此窗口中显示聊天
chats-elsewhere = 聊天在单独的窗口中
chats-show = 显示聊天
no-chat-title = 没有打开的聊天
no-chat-text = 新建一个，或在“会话”中选择以前的聊天。
no-chat-start = 开始聊天
threads-empty-title = 还没有会话
threads-empty-text = 你的对话会列在这里。
search-messages = 搜索所有消息
search-no-message = 没有包含这些词的消息。
group-threads = 分组或导入会话
group-by-project = 按项目
group-by-status = 按状态
thread-group =
    { $status ->
        [needs-you] 等你处理
        [running] 运行中
        [unread] 未读
        [archived] 已归档
       *[rest] 更早
    }
thread-hint = { $title }，位于 { $project }
activity =
    { $badge ->
        [waiting] 等待你的回答
        [failed] 失败
        [working] 工作中
        [unread] 未读
       *[ready] 就绪
    }
age-now = 刚刚
age-minutes = { $count } 分钟
age-hours = { $count } 小时

## Terminals

new-terminal = 新建终端
new-agent-terminal = 在终端中运行 { $agent }
continue = 继续
continue-in-terminal = 在终端中继续
continue-in-chat = 在聊天中继续
leave-terminal-title = 要离开终端吗？
leave-terminal-text = 如果智能体仍在那里工作，它将被停止。随后聊天会补上那里的对话内容。
terminal-reading = 此会话正在终端中继续。
terminal-return = 返回终端
terminal-input = 终端
terminal-too-much = 输出过多，无法朗读。请逐行浏览以收听。
terminal-actions = 终端操作
terminal-asleep-title = 此终端尚未运行
terminal-asleep-text = 重启后，在你使用它之前不会启动任何程序。
terminal-start = 启动
terminal-again = 重新启动
terminal-exited = 已结束，退出码 { $status }
terminal-copy = 复制
terminal-paste = 粘贴
terminal-to-chat = 将所选内容发送到聊天
terminal-key =
    { $key ->
        [escape] Esc
        [tab] Tab
        [interrupt] Ctrl+C
        [up] ↑
       *[down] ↓
    }

## Background processes

processes = 进程
processes-earlier = 另有 { $count } 个已结束
processes-running-elsewhere = { $count } 个正在其他项目中运行
processes-failed-elsewhere = { $count } 个在其他项目中失败
processes-dismiss-ended = 移除已结束的
process-status =
    { $status ->
        [stopping] 正在停止…
        [stopped] 已停止
        [finished] 已完成
        [failed] 失败，退出码 { $code }
        [ended] 已结束
       *[running] 运行中
    }
process-age =
    { $unit ->
        [day] { $count } 天
        [hour] { $count } 小时
        [minute] { $count } 分钟
       *[second] { $count } 秒
    }
process-ended-ago =
    { $unit ->
        [day] { $count } 天前
        [hour] { $count } 小时前
        [minute] { $count } 分钟前
       *[now] 刚刚
    }
process-started = 启动于 { $time }
process-by-user = 由你启动
process-sandboxed = 在沙箱中
process-by-agent = 由 { $agent } 启动
process-in-project = 位于 { $name }
process-open-port = 在浏览器中打开 { $address }
process-stop = 停止 { $command }
process-restart = 重启 { $command }
process-dismiss = 移除 { $command }
process-log-of = 显示 { $command } 的日志
process-stop-this = 停止进程
process-restart-this = 重启进程
process-dismiss-this = 移除进程
process-show-log = 显示日志
process-move = 移到后台
process-ends-with-chat = 关闭所属聊天的标签页时，它会随之结束。
process-output = 输出
process-to-end = 跟随最新输出
process-log-cut = 较早的输出已丢弃。
process-log-failed = 无法显示日志
process-log-waiting = 进程打印的内容会显示在这里。
process-log-empty-title = 没有输出
process-log-empty-text = 进程已结束，没有打印任何内容。
process-no-log-title = 没有可显示的日志
process-no-log-text = 启动此进程的智能体不提供它的输出。重启后将由 Sightline 运行它并显示日志。
process-restart-with-log = 重启并显示日志
process-rerun-title = 再次运行此命令？
process-rerun-text = { $agent } 已运行过一次。整条命令都会再次运行，而不只是留在后台的部分。
process-rerun-yes = 再次运行
tool-process =
    { $status ->
        [stopping] 正在停止…
        [stopped] 已停止
        [finished] 已在后台完成
        [failed] 在后台失败，退出码 { $code }
        [ended] 曾在后台运行，现已结束
       *[running] 正在后台运行
    }
run = 运行
run-open = 运行脚本或命令…
run-title = 在 { $project } 中运行
run-field = 脚本或命令
run-choices = 要运行的内容
run-typed = 按输入运行
run-already = 运行中
run-more = 输入文字以查找其余 { $count } 个脚本。
run-empty-title = 此项目没有脚本
run-empty-text = 输入任意命令，它会在后台运行。package.json、Makefile、justfile 或 Cargo.toml 中的脚本会显示在这里。

## The composer

message = 消息
message-placeholder = 提问或描述任务。输入 @ 可添加文件
message-placeholder-busy = 写下一条消息，它会排队等候
send = 发送
send-blank = 请先输入消息
send-later = 在智能体完成后发送
stop = 停止
context = 上下文
chip-pin = 固定 { $path }
chip-pin-hint = 为后续消息保留
chip-remove = 移除 { $path }
chips-more = 还有 { $count } 个
chip-missing = 不存在
chip-missing-hint = { $path } 已被重命名、移动或删除。智能体仍会收到此路径。
agent = 智能体
agent-none = 没有智能体
agent-missing = 未找到命令 { $command }
agent-in-new-chat = 将新建一个聊天
mode = 模式
choice-kind =
    { $kind ->
        [model] 模型
        [effort] 推理强度
       *[other] { $name }
    }
choice-more = 智能体的更多选项
continue-with = 用 { $agent } 继续
continue-with-hint = 从一份可编辑的摘要开始
continue-with-other = 用其他智能体继续
usage = 上下文用量
usage-fill = 上下文共 { $size } 个 token，已用 { $used } 个
usage-cost = 智能体报告的费用
connection-label = 连接
connection =
    { $type ->
        [connecting] 正在连接…
        [idle] 空闲
        [streaming] 正在输出
        [awaiting] 等待确认
        [error] 错误
        [reconnecting] 正在重新连接（{ $attempt }/{ $of }）
        [disconnected] 已断开
       *[asleep] 未运行
    }
attach = 添加附件
attachment-hint = { $name }，{ $kilobytes } kB。其内容会随消息一起发送。
complete-paths = 文件和文件夹
complete-commands = 智能体的命令

## The queue

queue = 排队中的消息
queue-waiting = { $count } 条排队中
queue-paused = { $count } 条排队中，已暂停
queue-editing = { $count } 条排队中，等待你完成编辑
queue-resume = 继续
queue-resume-all = 继续处理队列
queue-actions = 此消息的操作
queue-send-now = 立即发送
queue-preview = 显示或隐藏随附内容
queue-edit = 编辑
queue-text = 排队中的文本
queue-up = 上移
queue-down = 下移
queue-remove = 移除

## The eye

share-view = 共享视图
view-preview = 随下一条消息共享
view-recipient = 发给 { $agent }
view-switch = 共享我屏幕上的内容
view-on-hint = 你的视图正在共享。按下眼睛图标可停止。
view-off-hint = 你的视图未共享。按下眼睛图标可共享。
view-unchanged = 已共享过，不再重复发送：
view-withheld = 可能含有机密，因此未共享：{ $name }
view-nothing = 没有隐藏文本。
view-alone = 斜杠命令会单独发送。上下文标记、附件和视图将留到下一条消息。
view-alone-escape = 如果这不是命令，请在前面加一个空格。
view-chip = 视图
view-chip-unchanged = 视图未变

## The transcript

conversation = 对话
chat-empty-title = 问问关于 { $project } 的事
chat-empty-mouse = 要让智能体关注某个文件或文件夹，请右键单击它并选择“添加到聊天上下文”。
chat-empty-touch = 要让智能体关注某个文件或文件夹，请点按它的 ⋯ 按钮并选择“添加到聊天上下文”。
chat-unreadable = 无法打开此聊天
to-end = 转到最新消息
you = 你
copy-reply = 复制回复
attached = 已附加
hidden-block = 随此消息发送的内容
thinking = 正在思考
thought = 思考过程
progress-starting = 正在启动 { $agent }…
progress-working = 正在工作…
progress-copying = 正在复制项目文件以便撤销，完成前不会有任何更改…
progress-stopping = 正在停止…
progress-silent =
    已有 { $minutes ->
        [0] { $seconds } 秒
       *[other] { $minutes } 分 { $seconds } 秒
    }没有响应
plan = 计划
plan-progress = 已完成 { $done } 项，共 { $count } 项
plan-status =
    { $status ->
        [completed] 已完成
        [in_progress] 进行中
       *[pending] 待办
    }
plan-approval = 计划审批
plan-approval-title = { $agent } 提出了计划
question = 问题
question-title = { $agent } 提问
question-answer = 回答
question-skip = 跳过
question-state =
    { $state ->
        [answered] 已回答
        [skipped] 已跳过
       *[cancelled] 未回答
    }
unknown-update = Sightline 无法识别的更新：{ $kind }
tool-count =
    { $count } { $kind ->
        [read] 次读取
        [edit] 次编辑
        [search] 次搜索
        [execute] 条命令
       *[other] 次工具调用
    }
tool-untitled = 工具调用
tool-output-cut = （仅保留了输出的末尾。）
tool-shortened = 此调用过大，无法完整保留。这里省略了部分内容。
tool-lines-left-out = 还有 { $count } 行已省略。
tool-verb =
    { $kind ->
        [read] 读取
        [edit] { $state ->
            [done] 已编辑
           *[other] 编辑
        }
       *[execute] { $state ->
            [done] 已运行
           *[other] 运行
        }
    }
tool-state =
    { $state ->
        [done] 已完成
        [failed] 失败
        [denied] 已被你取消
        [refused] 已拒绝：缺少角色
        [cancelled] 未完成
       *[running] 运行中
    }
tool-retrying = 正在重试（{ $attempt }/{ $of }）
tool-timed-out =
    { $state ->
        [cancelled] 超时后已取消（{ $seconds } 秒）
       *[other] 已超时（{ $seconds } 秒）
    }
timed-out = 超时的调用
timed-out-text = 它一直没有响应，已被结束。可能已执行了一部分。
approval = 审批
approval-once = “允许”只让 { $agent } 执行这一次，不会解除任何沙箱限制。
approval-tall = 此请求很长，请从头读起。
approval-lifts = “允许”可能会在 { $agent } 的沙箱之外运行此操作。
approval-inside = “允许”会让 { $agent } 在沙箱内执行这一次。
approval-outside = “允许”会在沙箱外运行此命令，它可以使用你的所有文件、密钥和网络。
approval-way-out = 在沙箱外
approval-only-always = 智能体未提供“仅此一次”的选项，而 Sightline 从不回答“始终允许”。
forced-own-rule = 你在 { $file } 中的规则“{ $rule }”要求对此先行询问。
forced-planning = 此操作会做出更改，而 { $agent } 目前只应制定计划。
forced-mask = 此操作会把“[masked value]”写入文件，可能覆盖它所代表的机密。
forced-script = 此操作可能更改 { $file }，而钩子或服务器会不经询问就运行它。
allow = 允许
allow-in = 允许（{ $seconds }）
deny = 拒绝
close-card = 关闭
always = 始终允许…
always-pattern = 今后允许的内容
always-text = 末尾的 * 代表其后的任意词。它对所有智能体生效，但绝不适用于危险请求。
always-chat = 在此聊天中
always-project = 在此项目中
always-half-hour = 在此聊天中，30 分钟内
instead = 改为这样做…
instead-placeholder = 它应该改做什么？
instead-send = 拒绝并发送
role-missing =
    此操作需要{ $count ->
        [1] 角色
       *[other] 这些角色：
    } { $roles }，而你没有，因此已拒绝 { $agent }。
role-alternatives = 替代方案
role-local = 角色来自你自己的设置，并不是身份验证。
level =
    { $level ->
        [safe] 安全
        [dangerous] 危险
       *[guarded] 需谨慎
    }
access =
    { $access ->
        [read] 读取
       *[write] 写入
    }
outcome =
    { $by ->
        [safe] 因安全而放行
        [mode] 由“{ $detail }”放行
        [sandbox] 在沙箱内放行
        [grant] 始终允许：{ $detail }
        [allowed] 你已允许
        [granted] 你已设为今后允许：{ $detail }
        [denied] 你已拒绝
        [refused] 已拒绝：需要 { $detail }
       *[none] 未回答
    }
badge-production =
    { $id ->
        [prod] 生产环境
       *[other] 生产环境 { $id }
    }
failure = 失败
failure-returned = 你的消息已退回下方的输入框。
failure-reworded = “发送”会发送输入框中现在的内容。“重试”会按原样发送你的消息：
failure-requeued = 你的消息已退回队列最前面。
failure-resend = “重试”会再次发送你的上一条消息。
failure-continue = 智能体可以从这里继续。
failure-ran = 它的工具已经运行过，因此不会重发你的消息。智能体可以从这里继续。
subagent = 子智能体
subagent-state =
    { $state ->
        [running] 正在工作
        [failed] 失败
       *[stopped] 已停止
    }
subagent-note = 子智能体只接收启动它的智能体发来的消息。
subagent-parent = 打开该会话
notice-from-terminal = 在终端中：
notice-terminal-untold = { $agent } 无法复述终端中的对话，因此这里不显示。
notice-stopped = 已被你停止。
notice-unprompted = { $agent } 自行继续了工作。
notice-subagent-stopped = 它在完成之前被停止了。
notice-no-reply = { $agent } 结束了本轮，但没有回复。
notice-token-limit = 回复已达到模型的长度上限。
notice-step-limit = { $agent } 已达到单轮的步数上限。
notice-declined = { $agent } 拒绝继续。
notice-forgotten = { $agent } 无法恢复此对话，因此不知道之前的消息。
notice-may-not-ask = { $agent } 没有已知会先询问的模式，因此它可能不经询问就编辑文件和运行命令。
notice-compacted = 为腾出空间，{ $agent } 已用摘要替换了之前的消息。
notice-content-not-shown = { $agent } 发送了 Sightline 不显示的图片或其他内容。

## Markdown

copy-code = 复制代码
markdown-image = 图片：{ $description }
markdown-no-heading = 此文件中没有标题“{ $name }”。
markdown-checked = 已完成
markdown-unchecked = 未完成
link-title = 要打开此链接吗？
link-open = 在浏览器中打开

## Getting an agent

get-agent-any = 添加模型或安装智能体，即可开始聊天
get-agent-model = 内置智能体需要一个模型
get-agent-this = 未找到 { $agent }
get-agent-text = Sightline 会把智能体安装到自己的数据文件夹中，必要时一并安装 Node.js。在此期间你的草稿会保留。
get-agent-path = 已搜索的文件夹
get-agent-found = 已找到 { $agent }
get-agent-still-missing = 仍未找到
agents = 智能体
agent-needs-model = 无需安装。它需要 API 密钥或本地模型。
models = 模型
models-page = 模型与 MCP 服务器
models-none = 内置智能体还没有模型。
model-add = 添加模型
model-added = 已将 { $model } 添加到内置智能体
model-look = 查找本地模型
model-local =
    { $count ->
        [0] { $server } 正在运行，但还没有模型。
       *[other] { $server } 正在运行。请选择要添加的模型：
    }
model-local-none = Ollama、LM Studio 和 llama.cpp 都未在默认端口上响应。请启动其中一个后重新查找，或在下方填写地址。
model-provider = 提供商
provider =
    { $id ->
        [anthropic] Anthropic
        [openai] OpenAI
        [gemini] Google Gemini
        [ollama] Ollama
       *[other] 兼容 OpenAI
    }
model-address = 地址
model-address-example = http://127.0.0.1:1234/v1
model-key = API 密钥
model-key-note =
    { $needed ->
        [true] 密钥保存在系统钥匙串中。
       *[other] 仅在服务器要求时填写。密钥保存在系统钥匙串中。
    }
model-key-noticed = 留空则使用 { $variable } 中的密钥。
model-key-for = { $model } 的 API 密钥
model-key-enter = 输入密钥
model-key-from = 来自 { $variable }
model-name = 模型
model-list = 列出模型
model-offered = 可用的模型
model-offered-none = 它没有提供任何模型。
model-asking = 正在查询…
model-checking = 正在检查…
model-ready = 未发现问题
model-remove = 移除
model-remove-title = 要移除 { $model } 吗？
model-remove-text = 它将从 settings.toml 中移除；如果没有其他模型在用，它的密钥也会从钥匙串中删除。
servers = MCP 服务器
server-starting = 正在检查…
servers-text =
    { $count ->
        [0] 还没有服务器。请在 { $file } 的 [mcp] 下添加。
       *[other] 它们来自 { $file } 的 [mcp]，会提供给每个智能体。
    }
server-sign-in =
    { $state ->
        [waiting] 请在浏览器中完成登录。
        [signed-in] 已登录
        [signed-in-for-this-run] 已登录，但 Sightline 退出后失效，因为没有钥匙串可以保存
        [needs-scope] 需要更多权限。请重新登录以授予。
       *[needed] 未登录
    }
server-ready = 运行正常，有 { $count } 个工具
server-failed = 未能启动：{ $error }
tools = 工具
tools-all = 此聊天的对象类型不在项目的 [affinity] 中，所以没有工具因此被排除。
tools-narrowed = 此聊天针对“{ $type }”类型的对象。模型只能使用 .sightline/project.toml 为该类型列出的工具。
tools-unknown = 该条目列出了这里不存在的工具：{ $names }
tools-outside = 这适用于 settings.toml 中的服务器和 Sightline 自带的工具。{ $agent } 还有自己的工具，不受这里的限制。
tool-about =
    { $name ->
        [read_file] 读取文件或查看图片
        [list_folder] 列出文件夹内容
        [find_files] 按名称查找文件
        [search_files] 搜索文件中的文本
        [edit_file] 替换文件中的文本
        [write_file] 创建或替换文件
        [run_command] 运行命令
        [plan] 显示任务清单
        [subagent] 把任务交给子智能体
        [show_capabilities] 告诉模型哪些工具可用
        [start_process] 启动后台进程，例如开发服务器
        [read_process] 读取后台进程的最新输出
        [list_processes] 列出项目的后台进程
        [stop_process] 停止后台进程
        [run_outside_sandbox] 在沙箱外运行一条命令
       *[other] Sightline 自带的工具
    }
tool-offered =
    { $reason ->
        [always] 已启用：始终提供
        [listed] 已启用：已为“{ $type }”列出
        [not-listed] 未启用：未为“{ $type }”列出
        [not-read-only] 未启用：聊天处于只读模式
       *[with-all] 已启用：工具范围未受限制
    }
agents-manage = 管理智能体
agents-text = 每个外部智能体都使用自己的登录、指令、技能和 MCP 服务器，与在终端中一样。
agent-found = 已找到
agent-ready = 就绪
agent-signed-in = 已登录：{ $account }
agent-signed-out = 未登录
agent-needs-adapter = 已找到你的 { $cli }。它需要适配器才能在这里使用。
agent-key = 你的环境变量中设置了 { $key }，因此 { $agent } 会按该密钥计费，而不使用订阅。
agent-install = 安装
agent-install-adapter = 安装适配器
agent-install-own = 安装由 Sightline 更新的副本
agent-update = 更新
agent-up-to-date = { $agent } 已是最新版本
agent-roll-back = 切换到 { $version }
agent-remove = 移除此副本
agent-remove-hint = 之后将重新使用 PATH 中的那一个
agent-work =
    { $work ->
        [node] 正在下载 Node.js… { $count }%
        [packages] { $count ->
            [0] 正在安装…
           *[other] 正在安装… 已获取 { $count } 个软件包
        }
        [signing-in] 正在登录。如果打开了浏览器，请在其中完成。
       *[checking] 正在检查…
    }
agent-add = 添加你自己的智能体
agent-add-text = 任何支持 ACP 的程序均可。它会被添加到 { $file }。
agent-command = 命令
agent-arguments = 参数，每行一个
sign-in = 登录
sign-out = 退出登录
sign-in-by = 登录：{ $method }
sign-in-key = API 密钥
sign-in-key-text = { $agent } 会保存此密钥，取代当前的登录。Sightline 不会保存它。留空则使用环境变量中的密钥。
import-open = 导入它的对话
import-from = 从 { $agent } 导入
import-title = 从 { $agent } 导入对话
import-text =
    { $count ->
        [0] 它在 { $project } 中没有尚未导入的对话。
       *[other] 这些对话是在 Sightline 之外、于 { $project } 中开始的。
    }

## Trust

trust = 信任
trust-title = 要信任 { $project } 为智能体所做的配置吗？
trust-text = 智能体启动时会应用这些文件，并可能不经询问就运行其中的命令。
trust-once = 以后只会就新增或更改的内容再次询问你。
trust-yes = 信任并启动
trust-findings = 项目所做的配置
trust-cut = 仅显示了开头。请打开文件查看其余内容。
trust-kind =
    用于 { $agent } 的{ $kind ->
        [hook] 钩子
        [server] 一个 MCP 服务器
        [program] 程序
        [script] 脚本
        [allow] 允许规则
        [unreadable] 无法检查的文件
       *[setting] 设置
    }

## An agent's log

show-log = 显示智能体的日志
log = 日志
log-title = 日志：{ $title }
log-only-stderr = 仅显示它打印的内容
log-copy = 复制日志
log-empty-title = 暂无内容
log-empty-text = 此标签页打开期间，智能体的 stderr 和消息会显示在这里。这些内容都不会被保存。
log-source =
    { $source ->
        [sent] 发给智能体
        [received] 来自智能体
       *[stderr] 智能体打印
    }

## Guardrails

guardrails = 安全护栏
guard-mode =
    { $mode ->
        [ask-first] 先询问
        [only-dangerous] 仅危险时询问
       *[edit-freely] 自由编辑
    }
guard-mode-hint =
    { $mode ->
        [ask-first] 只放行安全的请求
        [only-dangerous] 除危险、影响他人或无法理解的请求外，全部放行
       *[edit-freely] 项目内的编辑也会放行
    }
guard-mode-sandboxed = 项目内的编辑也会放行，留在沙箱内且不危险的命令同样放行
guard-mode-production = 生产环境中不可用
guard-limits = 安全护栏做不到的事
guard-limits-text =
    它们用于防止失误。沙箱会限制被允许的命令能触及的范围；在沙箱外，该命令可以做你能做的任何事。

    只有智能体主动询问的操作才会经过它们。没有沙箱时，Codex 不经询问运行的命令可以读取任何文件，包括机密。终端标签页完全不经过它们。

    角色只是你自己的本地设置，并不是身份验证。
production = 生产环境
tab-production = 处于生产环境
environment = 环境
environment-none = 未选环境
environment-note = 环境用于告诉智能体和安全护栏你正在哪里工作。它不会切换任何凭据。
steps = 步骤
step =
    { $step ->
        [tools] 工具
        [confirmation] 确认
       *[result] 结果
    }
step-state =
    { $state ->
        [active] 进行中
        [done] 已完成
        [blocked] 受阻
       *[idle] 空闲
    }
context-none = 无上下文
context-title = 此聊天针对的对象
context-text = 无论眼睛图标是否开启，它都会随每条消息发给智能体。
context-part =
    { $part ->
        [objectType] 类型
        [objectId] ID
        [objectName] 名称
       *[route] 路由
    }
context-example =
    { $part ->
        [objectType] dashboard、dataset、migration 或其他
        [route] /dashboards/42
       *[other] {""}
    }
context-linked = 它的链接指定了环境 { $id }。在清除上下文之前，对请求的评级至少与该环境一样严格。
context-clear = 清除
link-left-out = 链接的这些部分格式有误或无法识别，已被略去：{ $parts }
link-folder-title = 要打开此文件夹吗？
link-folder-text = 有链接请求在你从未打开过的文件夹中开始聊天。任何网页都能生成这样的链接。
rules-broken =
    { $error }
    在修正之前，出错前的规则仍然有效，并且每个请求都会显示卡片。
rules-open = 打开文件
loosen-notice = 项目规则有 { $count } 处放宽了安全护栏，在你接受之前不会生效。
loosen-review = 查看
loosen-title = 要接受对规则的这些更改吗？
loosen-text = .sightline/project.toml 随项目提供，智能体也能写入它。其中收紧的部分已经生效。
loosen-accept = 接受
bypass-mode = 在“{ $mode }”模式下，{ $agent } 可能不经询问就行动，安全护栏无法察觉。
bypass-files = { $files } 中的设置可能让 { $agent } 不经询问就行动，安全护栏无法察觉。

## The sandbox

sandbox = 沙箱
sandbox-open = 沙箱…
sandbox-status =
    { $status ->
        [on] 在沙箱中
        [off] 未使用沙箱
       *[unknown] 尚未启动
    }
sandbox-on-text = 智能体及其命令只能修改此项目以及下方允许的内容。已知的密钥和登录信息对它们不可见，连接新主机需要你同意。
sandbox-unknown-text = 智能体启动后即可知道沙箱在这里是否可用。
sandbox-missing = 此聊天未使用沙箱，因此命令会显示卡片。{ $reason }
sandbox-switch = 在 { $project } 中使用沙箱
sandbox-required = 项目文件 .sightline/project.toml 要求使用沙箱。
sandbox-outdated =
    { $place ->
        [terminal] 你的更改将在智能体下次启动时生效。
       *[chat] 你的更改将从下一条消息起生效，届时智能体会重新启动。
    }
sandbox-blocked = 已阻止
sandbox-blocked-count = 已阻止 { $count } 项
sandbox-has-blocked =
    { $kind ->
        [write] 沙箱阻止了对 { $target } 的修改。
       *[read] 沙箱向智能体隐藏了 { $target }。
    }
sandbox-has-blocked-more = 另外还阻止了 { $count } 项。
sandbox-offer = 允许…
sandbox-opens = 允许后将开放 { $offer }。
sandbox-no-offer = 只有你允许在沙箱外运行的命令才能这样做。
sandbox-for-chat = 在此聊天中允许
sandbox-for-project = 在此项目中允许
sandbox-forget = 忽略 { $target }
sandbox-allowed = 已允许
sandbox-allowed-text = 项目、专用临时文件夹、软件包下载以及智能体自己的服务始终被允许。
sandbox-needs = { $agent } 自身所需
sandbox-source =
    { $source ->
        [settings] 来自你的设置
        [project-file] 来自 .sightline/project.toml
        [project] 用于此项目
       *[chat] 用于此聊天
    }
grant-kind =
    { $kind ->
        [host] 连接
        [read] 读取
        [write] 修改
       *[outside] 在沙箱外运行
    }
network = 网络
network-text = 沙箱中的一个程序想要连接此主机。
network-note = 允许后，沙箱中的任何命令都可以不经询问向那里发送数据，或更改那里的内容。
network-command = 此终端中的智能体想要运行此命令。
network-once = 允许一次
network-chat = 在此聊天中始终允许
network-project = 在此项目中始终允许

## Approvals in the sidebar

approvals = 审批
approvals-waiting = 等你处理
approvals-empty-title = 没有待处理的事项
approvals-empty-text = 所有聊天的卡片和问题都会显示在这里。
grants = 始终允许
grant-project = 在项目 { $project } 中
grant-chat = 在聊天“{ $title }”中
grant-until = 在聊天“{ $title }”中，直到 { $time }
grant-revoke = 收回 { $pattern }
history = 历史记录
history-all = 包括自动放行的请求
history-more = 显示更早的记录

## Changes

changes = 更改
changes-actions = 更改的操作
changes-unlisted = 无法列出更改
changes-empty-title = 没有更改
changes-empty-text =
    { $breadth ->
        [uncommitted] 所有内容都已提交。
       *[other] 此聊天中的某一轮更改文件后，它们会显示在这里。
    }
changed-files = 已更改的文件
breadths = 更改范围
breadth =
    { $breadth ->
        [turn] 单轮
        [thread] 会话
       *[uncommitted] 未提交
    }
files-changed = 更改了 { $count } 个文件
files-chosen = 已选 { $count } 个，共 { $of } 个
line-counts = 新增 { $added } 行，删除 { $removed } 行
change-from = 原为 { $path }
change-kind =
    { $kind ->
        [added] 已添加
        [deleted] 已删除
        [renamed] 已重命名
        [mode] 权限已更改
       *[modified] 已修改
    }
change-letter =
    { $kind ->
        [added] A
        [deleted] D
        [renamed] R
        [mode] P
       *[modified] M
    }
and-more = 还有 { $count } 项
only-the-end = 文本过长，完成前仅显示结尾部分。
show-more = 显示更多（还剩 { $count } 项）
uncovered = { $count } 项更改无法撤销
uncovered-path =
    { $path }：{ $why ->
        [ignored] 已忽略
        [too-large] 大于 16 MiB
        [unreadable] 无法读取
        [outside] 在项目之外
        [built] 由构建或安装生成
        [no-room] 内容过多，无法复制
        [database] 数据库服务器的数据
        [expired] 机密文件，其副本已过期
       *[internal] 仓库或 Sightline 自身的数据
    }
review = 查看
turn-changes = 本轮的更改
turn-number = 第 { $number } 轮
turn-earlier = 第 { $number } 轮：{ $count } 个文件
turn-gone = 已不再保留
turn-no-undo = 本轮无法撤销。{ $cause }

## A diff

diff-of = { $path } 的差异
diff-actions = 差异的操作
diff-unshown = 无法显示此差异
diff-whole = 显示整个文件
diff-only-changes = 仅显示更改
diff-open-file = 打开文件
diff-keys = 差异视图中的按键
diff-keys-text =
    ↑ 和 ↓：逐行移动
    N 和 P：下一个和上一个差异块
    Shift+N 和 Shift+P：下一个和上一个文件
    Enter：评论此行
    Delete：还原差异块
    S：并排显示，此时用 ← 和 → 选择一侧
    Esc：关闭
diff-line =
    { $side ->
        [added] 新增：
       *[removed] 删除：
    }
diff-cut = 此行在这里被截断
diff-ending =
    { $ending ->
        [crlf] CRLF
        [lf] LF
       *[none] 无行尾符
    }
diff-renamed = 由 { $path } 重命名而来。
diff-added =
    { $kind ->
        [link] 新链接。
        [folder] 新文件夹。
       *[file] 新文件。
    }
diff-deleted =
    { $kind ->
        [link] 链接已删除。
        [folder] 文件夹已删除。
       *[file] 文件已删除。
    }
diff-became =
    { $before ->
        [link] 链接
        [folder] 文件夹
       *[file] 文件
    }变成了{ $kind ->
        [link] 链接。
        [folder] 文件夹。
       *[file] 文件。
    }
diff-link = 链接指向了别处。
diff-mode = 权限从 { $before } 变为 { $after }。
diff-mark = 字节顺序标记从 { $before } 变为 { $after }。
diff-binary = 二进制文件：之前 { $before } 字节，之后 { $after } 字节。
diff-secret = 它可能含有机密，因此不显示其内容。
diff-outgrown = 它已变得过大，无法复制。
diff-no-lines = 没有不同的行。
side-by-side = 并排显示
hunk = 差异块 { $number }/{ $of }，第 { $line } 行
hunk-next = 下一个差异块
hunk-previous = 上一个差异块
hunk-revert = 还原差异块 { $number }
file-next = 下一个文件
file-previous = 上一个文件
file-revert = 还原文件
revert = 还原
reverted-file = 已还原 { $name }
reverted-hunk = 已还原 { $name } 的一个差异块
unrevert = 撤回…
unrevert-last = 撤回上一次还原…
comment = 评论
comment-add = 评论此行
comment-save = 添加到消息
comment-unfinished = 尚未添加
comment-remove = 移除对 { $place } 的评论
comments = 评论

## Undo

undo-turn = 撤销本轮
undo-thread = 撤销所有轮次…
undone = 已撤销
undone-partly = 已部分撤销
change-in-doubt = 可能不是智能体所做
redo = 重做
undo-title =
    { $why ->
        [redo] 要恢复这一轮的更改吗？
        [unrevert] 要撤回这次还原吗？
        [resend] 要先撤销这条消息带来的更改吗？
       *[undo] { $count ->
            [1] 要撤销这一轮吗？
           *[other] 要撤销 { $count } 轮吗？
        }
    }
undo-text =
    { $why ->
        [resend] 这些文件在你编辑的那条消息之后被更改过。撤销会保留你自己的更改。无论如何，智能体都记得这段对话。
       *[other] 此后所做的一切都会保留，这次操作也可以撤回。智能体会在你的下一条消息中得知此事。
    }
undo-yes =
    { $why ->
        [redo] 重做
        [unrevert] 撤回
        [resend] 撤销并发送
       *[undo] 撤销
    }
undo-done =
    { $why ->
        [redo] 已恢复
        [unrevert] 已恢复
       *[other] 已撤销
    }对 { $count } 个文件的更改
undo-changed-nothing = 没有更改任何文件
undo-files = 将更改的文件
undo-nothing = 这些更改相互抵消，无需任何操作。
undo-show = { $path } 中将发生的更改
undo-settled = 无需操作
undo-does =
    { $kind ->
        [added] 恢复
        [deleted] 删除
        [renamed] 移回
        [mode] 重置权限
       *[modified] 改回
    }
undo-moves = 它将回到 { $path }。
undo-origin =
    { $origin ->
        [older] 它早于本轮就已存在，可能是被移动到这里的，这也许是它唯一的副本。
        [repository] 它所在的仓库已被移动，撤销会把 .git 文件夹留在原处。请改为把文件夹移回去。
        [contested] 另一个聊天当时也在处理它，因此这可能是那个聊天的更改。
        [unwatched] 智能体没有报告，它可能是在 Sightline 关闭期间被更改的。
        [checkout] 它是 Git 写入的，例如 pull、checkout 或 stash。
        [tangled] 它的变化与智能体报告的不同：格式化工具或其他编辑器也写入过它。
        [attended] 它是在智能体的命令运行期间更改的，但当时有卡片等待你回答，或者你正在使用终端，因此可能是你自己的更改。
        [between] 它是在两轮之间更改的，可能来自后台命令，也可能是你自己的更改。
        [unexplained] 智能体没有报告，当时也没有运行命令，因此这可能是你自己的更改。
       *[unreported] 智能体没有报告，但它是在智能体的某条命令运行期间更改的。
    }
undo-shared = 本轮期间还有其他更改，它们会被保留。
undo-clash =
    { $clash ->
        [lines] 冲突：其中一些行此后又被更改过。除非勾选，否则它保持原样。
        [deleted] 冲突：它此后已被删除或移动。勾选后仍会恢复之前的版本。
        [only-copy] 它含有从另一个文件移出且不会放回的文本，因此这可能是唯一的副本。
        [taken] 冲突：那里现在是别的内容。勾选会将其替换。
        [database] 数据库会连同其日志整体恢复。勾选后，此后存入其中的内容也会丢弃。
       *[changed] 冲突：它此后又被更改过。勾选会连同这些更改一起放弃。
    }
undo-ways = { $path } 中重叠的部分
undo-unsaved = 你在 { $names } 中有未保存的修改。它们会被保留，并应用同样的更改。如果两者重叠，编辑器会在保存前询问你。
undo-way =
    { $way ->
        [restore] 这些地方也恢复为之前的行
       *[keep-later] 保留现在的行，撤销其余部分
    }
overlap-now = 现在，第 { $line } 行
overlap-restored = 之前
overlap-nothing = （无）
resend = 重新发送
resend-edit = 编辑并重新发送
resend-text = 编辑后的消息
resend-only = 不撤销，直接发送

## Commits and worktrees

hooks = Git 钩子
hooks-title = 信任这些 git 钩子吗？
hooks-text = Git 即将以你的身份在沙箱外运行它们。它们随项目而来，也可能是智能体写的。
hooks-compiled = 这是已编译的程序，因此无法显示其内容。
hooks-trust = 信任并继续
git-output = 输出
git-running = 正在运行…
commit = 提交
commit-open = 提交…
commit-title-on = 提交到 { $branch }
commit-message = 提交说明
commit-concludes = 此提交将完成一次合并、拣选或还原，因此会包含 git 跟踪的所有文件。
commit-doubt =
    { $doubt ->
        [secret] 这类文件通常含有机密。你可能需要把它加入 .gitignore。
        [unresolved] 它的冲突尚未解决，因此还不能提交。
        [markers] 它含有冲突标记。
        [unmerged] 它曾有冲突。勾选后将按磁盘上的现状提交。
       *[forgotten] 它将从仓库中移除，但保留在磁盘上。
    }
commit-done = 已提交 { $count } 个文件。
worktrees = 工作树
worktree-of = { $main } 的工作树
worktree-named = 工作树 { $branch }
worktree-go = 转到 { $name }
worktree-new = 在工作树中新建聊天…
worktree-new-title = 在工作树中开始
worktree-new-text = 聊天会获得自己的检出目录和分支，因此不会与其他工作冲突。未提交的更改不会带过去。
worktree-impossible = 工作树需要 git，以及至少有一次提交的仓库。
worktree-base = 起点
worktree-branch = 新分支
worktree-setup = 初始化命令
worktree-setup-example = 可选，例如 npm install
worktree-setup-text = 先把 .worktreeinclude 列出的文件复制到新工作树，然后在其中运行此命令。
worktree-create-and-run = 创建并运行
worktree-offer = “{ $title }”正在此文件夹中工作。使用单独的工作树，此聊天就不会妨碍它。
worktree-offer-yes = 使用工作树…
worktree-left-behind = 这些更改尚未提交，不会带过去：
worktree-remove = 移除工作树…
worktree-remove-title = 要移除工作树 { $branch } 吗？
worktree-remove-text = 这将永久删除 { $folder }。它的聊天会保留在 { $main } 下，但无法再撤销。
worktree-remove-running = 在其中运行的智能体和终端将被结束。
worktree-remove-processes = 这些进程将被停止：
worktree-remove-yes = 移除
worktree-remove-anyway = 移除并丢弃这些内容
losses-none = 它的所有工作都已合并或推送。它的分支也会被删除。
losses-uncommitted = 这些未提交的更改将会丢失：
losses-unsaved = 这些文件中未保存的修改将会丢失：
losses-stranded = 这些提交不在任何分支上，将会丢失：
losses-ignored = 这些被忽略的文件将被删除：
losses-unmerged = 这些提交尚未合并或推送，因此分支 { $branch } 会保留：
merge = 合并
merge-open = 合并回去…
merge-title = 将 { $branch } 合并到 { $into }
merge-text = 合并会先在内存中试运行。如有冲突，主检出目录不会被改动。
merge-done = { $branch } 已合并到 { $into }。
merge-conflicts =
    没有合并任何内容，主检出目录保持原样。{ $count ->
        [1] 此文件
       *[other] 这些文件
    }与 { $into } 冲突：
merge-markers =
    没有合并任何内容，主检出目录保持原样。{ $count ->
        [1] 此文件
       *[other] 这些文件
    }在提交时带有冲突标记：
merge-markers-request =
    以下文件提交到 { $branch } 时带有冲突标记：
    { $files }

    请在这个工作树中解决冲突并让双方的更改都能正常工作，然后提交。不要改动主检出目录。
merge-hand-over = 交给智能体
merge-request =
    将 { $branch } 合并到 { $into } 时，以下文件有冲突：
    { $files }

    请在这个工作树中将 { $into } 合并到 { $branch }，解决冲突并让双方的更改都能正常工作，然后提交。不要改动主检出目录。
push = 推送
push-open = 推送…
push-and-request = 推送并创建拉取请求
publish-title = 推送 { $branch }
publish-text = 它的提交将推送到 { $remote }。如果安装了 GitHub 的 gh，还可以创建拉取请求。
publish-done = { $branch } 已推送到 { $remote }。
