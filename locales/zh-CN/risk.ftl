# Model-translated from en-US. The glossary is in docs/languages.md.

## Safe

risk-read-only = 它只进行读取。
risk-queries = { $subject } 只进行查询。
risk-rule-safe = 项目规则“{ $subject }”将其评为安全。

## Guarded

risk-elevated = { $subject } 以其他用户的权限运行它。
risk-connects = { $subject } 会登录到另一个系统。
risk-sets-variable = 设置 { $subject } 可能改变程序的行为。
risk-reads-unknown = 它会读取 { $subject }，而运行之前无法知道该路径指向哪里。
risk-reads-outside = 它会读取项目之外的 { $subject }。
risk-network = 它会发出网络请求：{ $subject }。
risk-reads-environment = { $subject } 会读取环境变量，其中可能含有机密。
risk-reads-secrets = 它可能显示机密：{ $subject }。
risk-edits = 它会更改项目中的文件：{ $subject }。
risk-builds = { $subject } 会构建、检查或测试项目，这会运行项目的代码。
risk-runs-code = { $subject } 会运行未经检查的代码。
risk-unknown-program = 不清楚 { $subject } 会做什么。
risk-tool-reads = 工具 { $subject } 声称它只进行读取。
risk-tool-reads-anywhere = 工具 { $subject } 声称它只进行读取，但它可以访问互联网。
risk-tool-destroys = 工具 { $subject } 声称它可能销毁数据。
risk-unknown-tool = 不清楚工具 { $subject } 会做什么。
risk-installs = { $subject } 会安装或移除软件包。
risk-changes-repository = { $subject } 会更改仓库。
risk-changes-local = { $subject } 会更改这台电脑上的某些内容。
risk-stops-own-process = 此操作会停止此聊天的智能体启动的进程。
risk-stops-process = { $subject } 会停止正在运行的程序。
risk-removes-file = 它会从项目中删除 { $subject }。
risk-edits-secrets = 它会更改 { $subject }，其中通常存有机密。
risk-edits-autorun = 它会更改 { $subject }，这可能让命令不经询问就运行。
risk-sends-data = { $subject } 会向另一个系统发送数据。
risk-changes-data = { $subject } 会更改数据库。
risk-changes-remote = { $subject } 会更改远程系统。
risk-reads-many = { $subject } 涉及的文件太多，无法检查其中是否有机密。
risk-edits-temporary = 它会写入临时文件夹中的 { $subject }。
risk-edits-built = 它会更改 { $subject }；撤销不涵盖该内容，但构建或安装会重新生成它。
risk-removes-temporary = 它会从临时文件夹中删除 { $subject }。
risk-removes-built = 它会删除 { $subject }，构建或安装会重新生成该内容。
risk-removes-secrets = 它会删除 { $subject }，其中通常存有机密。
risk-names-production = 它会更改远程系统，而“{ $subject }”表明那可能是生产环境。
risk-changes-shared-branch = { $subject } 可能更改他人所依赖的分支或标签。
risk-sends-secrets = 它可能把机密发送到另一个系统：{ $subject }。
risk-not-understood = 请求中有一部分无法理解。
risk-rule-guarded = 项目规则“{ $subject }”将其评为需谨慎。

## Dangerous

risk-too-long = 它太长或嵌套太深，无法检查。
risk-production = { $subject } 会更改生产环境中的远程系统。
risk-looks-destructive = 从名称来看，{ $subject } 会销毁某些内容。
risk-edits-outside = 它会更改项目之外的 { $subject }。
risk-edits-protected = 它会更改 { $subject }，那里存放着仓库或项目规则。
risk-changes-access = { $subject } 会更改访问权限，这很难撤销。
risk-publishes = { $subject } 会发布或撤下一个版本，这很难撤销。
risk-disrupts-system = { $subject } 可能使系统停止或无法使用。
risk-removes-in-production = 它会在生产环境下删除 { $subject }。
risk-stops-many = { $subject } 会停止所有匹配的程序，其中可能包括你的其他工作。
risk-removes-unchecked = 它会在无法事先检查的文件夹中删除 { $subject }。
risk-moves-uncovered = 它会移动 { $subject }，撤销无法找回该内容。
risk-overwrites-uncovered = 它可能覆盖 { $subject }，撤销无法找回该内容。
risk-removes-uncovered = 它会删除 { $subject }，撤销无法找回该内容。
risk-removes-outside = 它会删除项目之外的 { $subject }。
risk-discards-work = { $subject } 会丢弃可能没有其他副本的工作。
risk-rewrites-history = { $subject } 会改写或删除历史。
risk-deletes-files = { $subject } 会永久删除或清空文件。
risk-destroys-resources = { $subject } 会销毁资源及其中的内容。
risk-destroys-data = { $subject } 会销毁已存储的数据。
risk-wipes-disk = { $subject } 可能抹掉磁盘或卷。
risk-runs-download = { $subject } 会运行下载的代码。
risk-rule-dangerous = 项目规则“{ $subject }”将其评为危险。
